"""Grounded answers, conversations, and the packs they stand on."""
