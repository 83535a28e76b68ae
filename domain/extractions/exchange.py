"""What the extractions send to a model, and what they get back."""

from collections.abc import Mapping, Sequence

import msgspec
from pydantic import JsonValue

from ..classification.classifier import Classifier
from ..classification.prompt import PromptPack
from ..classification.replies import BadReplyError, Reading
from ..classification.request import Parameters, Schema
from ..hashing import canonical
from .events import Asked

MAX_SENTENCE = 600
NO_MODEL = "no_model"


class Answer(msgspec.Struct, frozen=True):
    asked: Asked
    reply: str | None = None

    def usable(self) -> str | None:
        """Raises `BadReplyError` after a fault, whatever text came with it."""
        if self.asked.fault is not None:
            raise BadReplyError(self.asked.fault, self.asked.fault)
        return self.reply


ABSENT = Answer(Asked(fault=NO_MODEL))


class Prompt(msgspec.Struct, frozen=True):
    """All of a request but its data."""

    system: str
    schema: Schema


def prompt_for(parts: Sequence[str], properties: Mapping[str, Schema]) -> Prompt:
    """Its schema is flat, and only in the keywords that every server's strict mode takes."""
    system = "\n\n".join([*filter(None, parts), "Reply with one JSON object and nothing else."])
    schema = {"type": "object", "properties": properties, "required": [*properties], "additionalProperties": False}
    return Prompt(system, schema)


def as_data(value: object) -> str:
    return msgspec.json.encode(value).decode()


def parameters_of(pack: PromptPack) -> Parameters:
    """A limit on tokens that suits a label would cut prose short, and one model's settings may not suit another."""
    own = pack.parameters if pack.extraction_model == pack.model else {}
    return {name: value for name, value in own.items() if not name.endswith("_tokens")} | pack.extractions.parameters


def is_embedded(pack: PromptPack) -> bool:
    return pack.extraction_model.partition(":")[0] == "local"


def bundled(replies: Sequence[str | None]) -> str:
    """The embedded model's replies for the parts of one scene, as one reply."""
    return canonical(replies).decode()


def unbundled(classifier: Classifier, reply: str | None) -> list[Reading]:
    return [classifier.replies.read(each) for each in msgspec.json.decode(reply or "[]", type=list[str])]


def sentence(values: Mapping[str, JsonValue], key: str) -> str:
    """A model's words on one line, without what could not be stored or shown."""
    value = values.get(key)
    if not isinstance(value, str):
        raise BadReplyError("missing_field", f'the reply has no "{key}"')
    words = " ".join("".join(each if each.isprintable() else " " for each in value).split())
    if not 0 < len(words) <= MAX_SENTENCE:
        raise BadReplyError("bad_length", f'"{key}" is empty or too long')
    return words


def confidence(values: Mapping[str, JsonValue], key: str) -> float:
    value = values.get(key)
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 1:
        raise BadReplyError("missing_field", f'the reply has no "{key}" from 0 to 1')
    return float(value)
