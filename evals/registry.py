"""The table of built-in lanes."""

from . import cognition, identity
from .lane import Lane

LANES: dict[str, Lane] = {lane.name: lane for lane in (*cognition.LANES, *identity.LANES)}
