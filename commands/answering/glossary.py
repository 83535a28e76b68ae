"""Reads a glossary's rows as the entries of a lexicon pack."""

import logging
import re
import unicodedata
from typing import Any

from pydantic import ValidationError

from ...domain.answers.lexicon_kind import EntryRow
from ...domain.answers.terms import term_of
from ...domain.classification.items import BadRow
from ...domain.errors import InputError, excerpt
from ...domain.packs.validation import problems_of
from ...packs.loader import MAX_PACK_BYTES
from ..intake.cells import RowError, as_list, as_text, undefused
from ..intake.options import ReadOptions, Source
from ..intake.rows import Row, read_rows

DEFAULT_DOMAIN = "glossary"
MAX_ROWS = 500_000
_ALIASES = {
    "term": ("lemma", "terms", "word", "name", "concept", "acronym"),
    "definition": ("gloss", "definitions", "meaning", "description"),
    "domains": ("domain", "semantic_domains", "category", "categories", "tags"),
    "forms": ("aliases", "synonyms"),
    "pos": ("part_of_speech",),
    "source": (),
    "attestation": (),
}
_COLUMN_OF_KEY = {"lemma": "term", "gloss": "definition", "semantic_domains": "domains"}
_BRACKETED = re.compile(r"([^()]+) \(([^()]+)\)")
_log = logging.getLogger("onrecord")


def read_glossary(source: Source, reading: ReadOptions) -> tuple[list[dict[str, Any]], int]:
    """The entries, and how many rows were skipped. A row that repeats another exactly counts once."""
    entries: dict[str, tuple[str, dict[str, Any]]] = {}
    problems: list[str] = []
    size = 0
    for number, row in enumerate(read_rows(source, reading, required=("term", "definition"), aliases=_ALIASES), 1):
        if number > MAX_ROWS or size > MAX_PACK_BYTES:
            raise InputError(f"{row.place}: a pack holds at most {MAX_ROWS:,} terms and 50 MB. Split the glossary.")
        try:
            entry = _entry(row)
            place, first = entries.setdefault(term_of(entry["lemma"]), (row.place, entry))
            if first != entry:
                raise RowError(f'"{excerpt(entry["lemma"])}" is also defined at {place}. Merge the two.')
            size += len(str(entry))
        except RowError as error:
            problems.append(f"{row.place}: {error}")
    _settle(problems, skip=reading.skip_bad_rows)
    if not entries:
        raise InputError("The glossary has no terms. Give it rows with a term and a definition. Nothing was recorded.")
    return [entry for _, entry in entries.values()], len(problems)


def _settle(problems: list[str], *, skip: bool) -> None:
    rows = "1 row" if len(problems) == 1 else f"{len(problems):,} rows"
    if problems and not skip:
        raise InputError(
            f"{rows} cannot be used. Nothing was recorded: correct them or pass --skip-bad-rows.", problems
        )
    if problems:
        _log.warning("%s", InputError(f"Skipped {rows}.", problems))


def _entry(row: Row | BadRow) -> dict[str, Any]:
    if isinstance(row, BadRow):
        raise RowError(row.problem)
    text = {name: _text(row.cells.get(name)) for name in _ALIASES}
    entry = {
        "lemma": text["term"],
        "forms": _parts(row.cells.get("forms")) + _abbreviated(text["term"]),
        "pos": text["pos"] or "noun",
        "semantic_domains": _parts(row.cells.get("domains")) or [DEFAULT_DOMAIN],
        "gloss": text["definition"],
        "source": text["source"],
        "attestation": text["attestation"].lower() or "attested",
    }
    try:
        EntryRow.model_validate(entry)
    except ValidationError as error:
        key, _, message = problems_of(error)[0].partition(": ")
        name = key.partition(".")[0]
        raise RowError(f'"{_COLUMN_OF_KEY.get(name, name)}": {message}.') from None
    return entry


def _text(cell: object) -> str:
    return unicodedata.normalize("NFC", undefused(as_text(cell))).strip()


def _parts(cell: object) -> list[str]:
    parts = (part.strip() for each in as_list(cell) for part in re.split(r"[;,\r\n]", _text(each)))
    return list(dict.fromkeys(filter(None, parts)))


def _abbreviated(term: str) -> list[str]:
    """`Net revenue retention (NRR)` answers to either half, and `churn (monthly)` to the first."""
    found = _BRACKETED.fullmatch(term)
    if found is None:
        return []
    halves = found.groups() if any(half.isupper() for half in found.groups()) else found.groups()[:1]
    return [half for half in halves if term_of(half)]
