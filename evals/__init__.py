"""Lanes: their cases, scoring and pinned reports."""
