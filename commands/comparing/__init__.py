"""Comparing prompt versions, and auditing one."""
