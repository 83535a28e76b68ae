"""A round as it is put to a subject: the scenario, the options and their tags."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING

from msgspec import Struct

from ..classification.events import Details, Facts
from ..hashing import digest
from .events import ScenarioTagged, Tags

if TYPE_CHECKING:
    from ..classification.classifier import Classifier

MAX_OPTIONS = 50
NO_TAGS = Tags()


class Scene(Struct, frozen=True, omit_defaults=True):
    """The words of a round, stored as the erasable text `scene`."""

    scenario: str | None = None
    options: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        """How the same scene is known again. It is not salted, so it is kept only where an erasure removes it."""
        return digest([self.scenario, self.options])[:32]

    @property
    def parts(self) -> list[str]:
        """Each option, then the scenario if there is one."""
        return [*self.options, self.scenario] if self.scenario else [*self.options]


class Question(Struct, frozen=True):
    """All that a predictor may know of the round that it predicts: never the choice, nor the reason given for it."""

    scene: Scene
    tags: Tags = NO_TAGS
    category: str | None = None


def scene_of(details: Details) -> Scene:
    return Scene(details.scenario, details.options or ())


def tags_of(facts: Facts) -> Tags:
    return Tags(facts.triggers, facts.option_drivers)


def overlay(over: Tags, under: Tags) -> Tags:
    """Each tag of `over`, and `under`'s where it has none."""
    drivers = tuple(a or b for a, b in zip_longest(over.option_drivers or (), under.option_drivers or ()))
    return Tags(under.triggers if over.triggers is None else over.triggers, drivers if any(drivers) else None)


def offered_by(tagging: ScenarioTagged) -> Tags:
    """The tags for any round with this scene. An author's tags on one subject's round are for that round alone."""
    return overlay(tagging.given, tagging.found) if tagging.subject is None else tagging.found


def spelled(classifier: Classifier, field: str | None, tag: str) -> str:
    """A tag in the pack's spelling, when the pack has it."""
    return (classifier.replies.vocabularies[field].find(tag) or tag) if field else tag


def given_drivers(classifier: Classifier, question: Question) -> list[str | None]:
    """One tag or None for each option."""
    options = len(question.scene.options)
    tags = [*(question.tags.option_drivers or ()), *[None] * options][:options]
    return [tag and spelled(classifier, classifier.pack.driver_field, tag) for tag in tags]


def plain(option: str) -> str:
    return " ".join(option.casefold().split())


def choice_of(facts: Facts, details: Details) -> str | None:
    """The words of what was chosen."""
    options = details.options or ()
    return options[facts.chosen] if facts.chosen is not None and facts.chosen < len(options) else details.choice


def round_key(options: Sequence[str]) -> str:
    """The same for the same options in any order. It is not salted, so it is kept only where an erasure removes it."""
    return digest(sorted(map(plain, options)))[:32]
