"""Puzzles about numbers that count nothing."""
