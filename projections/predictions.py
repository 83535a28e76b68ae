"""The predictions read model."""

from .base import Projection

PROJECTION = Projection("predictions", 1)
