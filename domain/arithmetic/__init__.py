"""The word-problem solver."""
