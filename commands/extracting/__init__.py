"""Predictions, tags and prose, and the audit of what depends on them."""
