"""What each noise and style audit found in each field."""

from .base import Projection, Table

AUDITS = Table(
    "audits",
    "What each noise or style audit found, by field and wording.",
    {"position": int, "audit": str, "version": str, "field": str, "n": int, "flipped": int},
    key=("position", "field"),
)

PROJECTION = Projection("audits", 2, tables=(AUDITS,))
