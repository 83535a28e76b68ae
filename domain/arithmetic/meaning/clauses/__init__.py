"""Brings each clause to a plain form in which it stands alone."""
