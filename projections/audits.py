"""The audits read model."""

from .base import Projection

PROJECTION = Projection("audits", 1)
