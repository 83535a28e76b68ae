"""Draft a prompt pack from another version or from a labelled file. Nothing is recorded."""

import heapq
import logging
import tomllib
from hashlib import sha256
from typing import Any

import msgspec

from ..domain.classification.items import BadRow
from ..domain.classification.keywords import suggested_keywords
from ..domain.classification.pack_text import pack_as_toml
from ..domain.classification.prompt import MAX_LABELS, PromptPack
from ..domain.classification.ratification import check
from ..domain.classification.vocabulary import label_key
from ..domain.errors import InputError, excerpt
from ..domain.hashing import canonical
from ..domain.packs.kinds import InvalidPackError
from ..packs.loader import MAX_PACK_BYTES, builtin_packs
from .intake.items import read_items
from .intake.options import ReadOptions, Source
from .store import Store
from .versions import find_classifier, version_stream

_log = logging.getLogger("onrecord")


class Draft(msgspec.Struct, frozen=True):
    version: str
    task: str
    model: str
    labels: dict[str, int]
    """How many labels each field has."""
    examples: int
    text: str
    path: str | None = None


def draft_from_version(store: Store, source: str) -> dict[str, Any]:
    return find_classifier(store, source).pack.model_dump(mode="json", exclude_defaults=True)


def draft_from_labels(source: Source, reading: ReadOptions, examples: int | None) -> dict[str, Any]:
    """A field for each `gold_<field>` or `label_<field>` column, and a label for each value in it."""
    fields: dict[str, dict[str, _Examples]] = {}
    problems: list[str] = []
    for row in read_items(source, reading):
        if isinstance(row, BadRow):
            problems.append(str(row))
            continue
        for field, labels in (row.labels | row.facts.gold).items():
            known = fields.setdefault(field, {})
            for label in labels:
                known.setdefault(label_key(label), _Examples(label, examples)).offer(row.text, len(labels))
            if len(known) > MAX_LABELS:
                raise InputError(
                    f'{row.place}: "{field}" has over {MAX_LABELS:,} values, so it is not a label. Check --map.'
                )
    if problems and not reading.skip_bad_rows:
        raise InputError("Some rows cannot be used. Correct them, or pass --skip-bad-rows.", problems)
    if problems:
        _log.warning("Skipped %d rows. The first: %s", len(problems), problems[0])
    if not fields:
        raise InputError(
            "The file has no labels: no column is named gold_<field>. Say which one holds them, "
            "as in --map category=gold_intent."
        )
    tables = {
        field: {"labels": {each.label: {"examples": each.chosen()} for each in known.values()}}
        for field, known in fields.items()
    }
    return {"kind": "prompt", "task": min(fields), "model": "local", "fields": tables}


def new_prompt(store: Store, version: str, draft: dict[str, Any], *, task: str | None, model: str | None) -> Draft:
    if version in builtin_packs() or (store.exists() and store.log.chain.stream_version(version_stream(version))):
        raise InputError(f'"{excerpt(version)}" is taken, and a used version never changes. Choose a new name.')
    body: dict[str, Any] = draft | {"version": version, "task": task or draft["task"], "model": model or draft["model"]}
    if body["model"] == "keyword":
        body["fields"] = {name: _with_keywords(field) for name, field in body["fields"].items()}
    try:
        pack = PromptPack.model_validate(check(body).body)
    except InvalidPackError as error:
        raise InputError("The new pack would not be valid, so it was not written.", error.problems) from None
    text = pack_as_toml(pack)
    if len(text.encode()) > MAX_PACK_BYTES:
        raise InputError("The pack would be over 50 MB. Keep fewer examples of each label with --examples N.")
    labels = {name: len(field.labels) for name, field in sorted(pack.fields.items())}
    examples = sum(len(spec.examples) for field in pack.fields.values() for spec in field.labels.values())
    return Draft(version, pack.task, pack.model, labels, examples, text)


def _with_keywords(field: dict[str, Any]) -> dict[str, Any]:
    """Without any keyword, the keyword model would label nothing."""
    labels: dict[str, dict[str, Any]] = field["labels"]
    if any(spec.get("keywords") for spec in labels.values()):
        return field
    words = suggested_keywords({label: spec.get("examples", ()) for label, spec in labels.items()})
    return field | {"labels": {label: spec | {"keywords": words[label]} for label, spec in labels.items()}}


def as_json_pack(draft: Draft) -> str:
    """For a file named `.json`, which can hold no comments."""
    return msgspec.json.format(canonical(tomllib.loads(draft.text))).decode() + "\n"


class _Examples:
    """A label's examples: those with fewest other labels, then by hash.

    So the choice does not depend on the file's order, and a larger number keeps those of a smaller one.
    """

    def __init__(self, label: str, limit: int | None) -> None:
        self.label, self.limit = label, limit
        self._heap: list[tuple[int, bytes, str]] = []
        self._texts: set[str] = set()

    def offer(self, text: str, labels: int) -> None:
        if text not in self._texts:
            self._texts.add(text)
            heapq.heappush(self._heap, (-labels, sha256(text.encode()).digest(), text))
            if self.limit is not None and len(self._heap) > self.limit:
                self._texts.remove(heapq.heappop(self._heap)[2])

    def chosen(self) -> list[str]:
        return [text for _, _, text in sorted(self._heap, reverse=True)]
