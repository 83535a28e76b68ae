"""An item as it was read, and how it relates to what is on the record."""

from msgspec import Struct, json
from msgspec.structs import asdict, replace

from ..errors import excerpt
from ..hashing import digest
from .events import Details, Facts, ItemEvent

MAX_TEXT_BYTES = 1_000_000
_DETAILS = json.Decoder(Details)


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


class Known(Struct, frozen=True):
    """An item as the ledger has it."""

    event: ItemEvent
    position: int
    text: str
    details: Details


def read_details(stored: str | None) -> Details:
    """An item's `details` text. One that is absent or erased reads as empty."""
    return _DETAILS.decode(stored or "{}")


def fingerprint(subject: str | None, at: str | None, scenario: str | None, text: str, repeat: int) -> str:
    """How a row without an id is known again. It is not salted, so it is kept only where an erasure removes it."""
    return digest([subject, at, scenario, text, repeat])[:32]


def derived_id(number: int, text_digest: str) -> str:
    return f"{number:06d}-{text_digest[:6]}"


def same_text(a: str, b: str) -> bool:
    """Line endings aside, which change on the way through a spreadsheet."""
    return a == b or a.replace("\r\n", "\n") == b.replace("\r\n", "\n")


def clash(row: Incoming, subject: str | None, text: str) -> BadRow | None:
    """Whether a row with a known id is more likely another file's item. It may give the same text its first subject."""
    if row.subject in (None, subject) or (subject is None and same_text(row.text, text)):
        return None
    owner = "no subject" if subject is None else f'the subject "{excerpt(subject)}"'
    return BadRow(
        row.place,
        f'the id "{excerpt(row.id or "")}" is already recorded with {owner}, so two files may share ids. '
        "Pass --id-prefix to keep them apart.",
    )


def merged(known: Known, facts: Facts, details: Details) -> tuple[Facts, Details]:
    """New values over the known ones. A column that a file leaves out or empty takes nothing away."""
    old_facts, old_details = known.event.facts, known.details
    details = replace(old_details, **_given(details) | {"extra": old_details.extra | details.extra})
    changes = _given(facts) | {"gold": old_facts.gold | facts.gold}
    if facts.chosen is None and (details.options, details.choice) != (old_details.options, old_details.choice):
        options = details.options or ()
        changes["chosen"] = options.index(details.choice) if details.choice in options else None
    return replace(old_facts, **changes), details


def _given(values: Struct) -> dict[str, object]:
    return {name: value for name, value in asdict(values).items() if value is not None}
