"""Reads a model's reply against a pack's vocabulary. Every model's reply passes through here."""

import re
from typing import get_args

from msgspec import Struct
from pydantic import JsonValue, TypeAdapter, ValidationError

from ..errors import excerpt
from .events import Label, Labels
from .prompt import PromptPack
from .style import Style
from .vocabulary import Vocabulary, label_key

_OBJECT = TypeAdapter(dict[str, JsonValue])
_FENCED = re.compile(r"```[A-Za-z]*(.*?)```", re.DOTALL)
_STYLES = Vocabulary(get_args(Style))
READER_REASONS = frozenset({"empty", "not_json", "missing_field", "outside_vocabulary", "not_one_label"})
"""The failures that the reply alone shows, and that replay can therefore derive again."""


class Reading(Struct, frozen=True):
    labels: Labels
    confidence: dict[str, float]
    style: str | None = None


class BadReplyError(Exception):
    """`reason` is a fixed code, safe to keep in an event. The message may quote the reply, so it is erasable."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(message)
        self.reason = reason


class ReplyReader:
    def __init__(self, pack: PromptPack) -> None:
        self.pack = pack
        self.vocabularies = {name: Vocabulary(field.labels) for name, field in sorted(pack.fields.items())}

    def read(self, reply: str | None, *, partial: bool = False) -> Reading:
        """With `partial`, a field may be left out, as in labels that a user brings."""
        values = json_object(reply)
        labels: Labels = {}
        confidence: dict[str, float] = {}
        for name in self.vocabularies:
            value = values.get(name)
            if value is None and not partial:
                raise BadReplyError("missing_field", f'the reply has no "{name}"')
            labels[name] = None if value is None else self._label(name, value)
            sure = values.get(f"{name}_confidence")
            if isinstance(sure, int | float) and not isinstance(sure, bool) and 0 <= sure <= 1:
                confidence[name] = round(float(sure), 4)
        style = values.get("verbal_style") if self.pack.normalize_verbal_style else None
        return Reading(labels, confidence, _STYLES.find(style) if isinstance(style, str) else None)

    def _label(self, name: str, value: JsonValue) -> Label:
        found: set[str] = set()
        for written in value if isinstance(value, list) else [value]:
            label = self.vocabularies[name].find(str(written)) if isinstance(written, str | int) else None
            if label is None:
                raise BadReplyError("outside_vocabulary", f'"{excerpt(str(written))}" is not a label of "{name}"')
            found.add(label)
        if self.pack.fields[name].many:
            return tuple(sorted(found))
        if len(found) != 1:
            raise BadReplyError("not_one_label", f'"{name}" takes one label, and was given {len(found)}')
        return found.pop()


def json_object(reply: str | None) -> dict[str, JsonValue]:
    body = (reply or "").strip()
    if not body:
        raise BadReplyError("empty", "the reply is empty")
    if not body.startswith("{") and (fenced := _FENCED.search(body)):
        body = fenced[1]
    try:
        values = _OBJECT.validate_json(body)
    except ValidationError:
        raise BadReplyError("not_json", "the reply is not one whole JSON object") from None
    return {key if key.isidentifier() and key.islower() else label_key(key): value for key, value in values.items()}
