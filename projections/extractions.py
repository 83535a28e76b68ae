"""The extractions read model."""

from .base import Projection

PROJECTION = Projection("extractions", 1)
