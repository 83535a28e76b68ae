"""An item as it was read, before it is on the record."""

from msgspec import Struct

from .events import Details, Facts

MAX_TEXT_BYTES = 1_000_000


class Incoming(Struct, frozen=True, kw_only=True):
    place: str
    """Where it was read, for messages: `rounds.csv, line 14`."""
    text: str
    id: str | None = None
    subject: str | None = None
    facts: Facts = Facts()
    """`at` is UTC, as 2026-03-04T09:30:00.000000Z, so that text order is time order."""
    details: Details = Details()
    labels: dict[str, tuple[str, ...]] = {}
    """The `label_<field>` columns, as written."""


class BadRow(Struct, frozen=True):
    """A row that cannot be used. `problem` gives the cause and the way out."""

    place: str
    problem: str

    def __str__(self) -> str:
        return f"{self.place}: {self.problem}"
