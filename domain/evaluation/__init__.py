"""Scored runs of eval lanes."""
