"""The answers read model."""

from .base import Projection

PROJECTION = Projection("answers", 1)
