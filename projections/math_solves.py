"""The math_solves read model."""

from .base import Projection

PROJECTION = Projection("math_solves", 1)
