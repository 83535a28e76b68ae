"""Multiplying by a rate, and dividing by one."""
