"""Amounts that are given in terms of others: comparisons, parts, ratios and ages."""
