"""Packs: versioned data that shapes a decision, checked before it is used."""
