"""The eval_scoreboard read model."""

from .base import Projection

PROJECTION = Projection("eval_scoreboard", 1)
