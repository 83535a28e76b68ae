"""Grounded answers: identity and lexicon packs, the resolver and the composers."""
