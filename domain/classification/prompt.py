"""The shape of a prompt pack. A version pins everything that shapes a label."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from ..packs.validation import PackId, Strict

MAX_FIELDS = 32
MAX_LABELS = 2000


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("it is empty; write something or remove it")
    return text


def _field_name(name: str) -> str:
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,49}", name):
        raise ValueError(
            "a field's name is up to 50 lower-case letters, digits and underscores, starting with a letter"
        )
    return name


def _label_name(name: str) -> str:
    if not 0 < len(name) <= 200 or name != name.strip() or "|" in name or not name.isprintable():
        raise ValueError('a label is 1 to 200 printable characters, with no "|" and no space at either end')
    return name


def _model_name(name: str) -> str:
    if not re.fullmatch(r"keyword|external|local|(?!keyword:|external:)[a-z][a-z0-9_-]{0,39}:\S{1,200}", name):
        raise ValueError(
            "use local, keyword, external, anthropic:<model id>, openai:<model id> or <provider>:<model id>"
        )
    if "://" in name:
        raise ValueError("a base URL comes from the environment, never from a pack")
    return name


Phrase = Annotated[str, AfterValidator(_not_blank)]
FieldName = Annotated[str, AfterValidator(_field_name)]
LabelName = Annotated[str, AfterValidator(_label_name)]
ModelName = Annotated[str, AfterValidator(_model_name)]
Share = Annotated[float, Field(ge=0, le=1)]


class LabelSpec(Strict):
    description: Annotated[list[Phrase], BeforeValidator(_as_list)] = []
    examples: list[Phrase] = []
    keywords: list[Phrase] = []


class FieldSpec(Strict):
    description: str = ""
    many: bool = False
    fallback: str | None = None
    keywords_stand_in: bool = True
    """When the model fails. False leaves it to `fallback` alone."""
    labels: Annotated[dict[LabelName, LabelSpec], Field(min_length=1, max_length=MAX_LABELS)]


class ProfileSpec(Strict):
    alpha: Annotated[float, Field(gt=0, le=1)] = 0.2
    weights: dict[str, Annotated[float, Field(ge=0, le=100)]] = {}
    """By game type. Any other item weighs 1."""
    driver_field: str | None = None
    """The field that patterns and rules are about. Default: `driver` if there is one, else the first with one label."""
    trigger_field: str | None = None
    """Default: `triggers` if there is one."""


class ExtractionSpec(Strict):
    """The prompts and settings of what is drawn from profiles and scenarios. A released default never changes."""

    model: ModelName | None = None
    """Default: the version's own."""
    parameters: dict[str, str | int | float | bool] = {}
    """Laid over the version's own."""
    new_subject_rounds: Annotated[int, Field(ge=0, le=200)] = 5
    new_subject_confidence: Share = 0.6
    """The most that the model predictor may claim of a subject with fewer than `new_subject_rounds` rounds."""
    tag_confidence: Share = 0.5
    """Below this the tagger gives no tag."""
    stale_after_days: Annotated[int, Field(ge=0, le=36500)] = 30
    predictor: Phrase = "Predict which option this person will choose. Go by their profile, not by what you would do."
    tagger: Phrase = "Tag a scenario with what presses on the choice, and each option with what would lead one to it."
    learning_note: Phrase = "Tell a person, plainly and without praise or blame, what their last round changed."
    context_block: Phrase = "Brief another program on a person, in plain statements that give it no orders."
    headlines: Phrase = "Write short, plain headlines on what stands out in a person's choices."


class PromptPack(Strict):
    kind: Literal["prompt"]
    version: PackId
    task: PackId
    model: ModelName
    instructions: str = ""
    normalize_verbal_style: bool = False
    max_examples: Annotated[int, Field(ge=0, le=1000)] = 5
    """The most examples of one label that a hosted model is sent. The local model learns from all."""
    parameters: dict[str, str | int | float | bool] = {}
    """Settings for the model, such as `max_tokens` or `temperature`."""
    profile: ProfileSpec = ProfileSpec()
    extractions: ExtractionSpec = ExtractionSpec()
    fields: Annotated[dict[FieldName, FieldSpec], Field(min_length=1, max_length=MAX_FIELDS)]

    @property
    def driver_field(self) -> str | None:
        single = sorted(name for name, field in self.fields.items() if not field.many)
        return self.profile.driver_field or ("driver" if "driver" in single else next(iter(single), None))

    @property
    def extraction_model(self) -> str:
        return self.extractions.model or self.model

    @property
    def trigger_field(self) -> str | None:
        return self.profile.trigger_field or ("triggers" if "triggers" in self.fields else None)
