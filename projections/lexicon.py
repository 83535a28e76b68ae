"""The lexicon read model."""

from .base import Projection

PROJECTION = Projection("lexicon", 1)
