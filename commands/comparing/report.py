"""A diff as one HTML page that needs no network."""

import os
from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256
from importlib.resources import files
from itertools import islice
from string import Template
from typing import TextIO

import msgspec

from ...domain.errors import excerpt
from ..store import Store
from .flips import Flip, all_flips
from .markup import joined
from .outputs import output_file
from .report_sections import packs_section, sections
from .results import Diff
from .sides import Sides
from .wording import label

MAX_FLIPS = 200_000
MAX_TEXT = 500


def write_report(store: Store, diff: Diff, path: str | os.PathLike[str]) -> None:
    """The page holds subjects' words, which a later `forget` cannot reach."""
    page, style, script = (_asset(f"report.{suffix}") for suffix in ("html", "css", "js"))
    opening, closing = page.split("$flips")
    values = {
        "title": joined([f"{diff.a} → {diff.b}: {diff.verdict}"]),
        "sections": sections(diff),
        "packs": packs_section(diff),
        "tables": _json({name: [(label(t.a), label(t.b), t.n) for t in f.from_to] for name, f in diff.fields.items()}),
        "total": sum(field.flipped for field in diff.fields.values()),
        "style": style,
        "script": script,
        "script_hash": b64encode(sha256(script.encode()).digest()).decode(),
    }
    with store.reading():
        flips = all_flips(store, Sides(store, diff.a, diff.b))
        with output_file(path, replace=True) as stream:
            stream.write(Template(opening).substitute(values))
            _write_flips(stream, islice(flips, MAX_FLIPS))
            stream.write(Template(closing).substitute(values))


def _write_flips(stream: TextIO, flips: Iterable[Flip]) -> None:
    stream.write("[")
    for number, flip in enumerate(flips):
        about = (flip.id, flip.subject or "", flip.field, label(flip.a), label(flip.b))
        gold = ("|".join(flip.gold or ()), flip.outcome or "")
        stream.write((",\n" if number else "") + _json((*about, *gold, excerpt(flip.text, MAX_TEXT))))
    stream.write("]")


def _json(value: object) -> str:
    """JSON that cannot end the script element that holds it."""
    return msgspec.json.encode(value).decode().replace("<", "\\u003c")


def _asset(name: str) -> str:
    return files(__package__ or "").joinpath(name).read_text(encoding="utf-8")
