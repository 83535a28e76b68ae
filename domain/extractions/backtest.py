"""Predicts each recorded round from the rounds before it, and from nothing else."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress

from msgspec import Struct

from ..classification.classifier import Classifier
from ..classification.events import Order
from ..classification.replies import BadReplyError, Reading
from ..profiles.events import ProfileUpdated
from .forecast import Forecast, TrackRecord, ensemble
from .memory import Memory, PastRound
from .model_predictor import embedded_forecast
from .rule import rule_forecast
from .scenes import Question, plain

OptionReader = Callable[[Sequence[str]], list[Reading]]
"""The embedded model's reading of each option."""


class Step(Struct, frozen=True):
    """One of a subject's items. It has no `update` until the version has labelled it."""

    item: str
    order: Order
    question: Question
    chosen: int | None
    update: ProfileUpdated | None


class Vote(Struct, frozen=True):
    """A choice, as the commonest-choice baseline sees it."""

    order: Order
    scenario: str
    options: tuple[str, ...]
    chosen: int


def walk(steps: Iterable[Step]) -> Iterator[tuple[Step, Memory]]:
    """Each round that has a choice, with the memory of those before it. The memory moves on with the next round."""
    memory = Memory()
    for step in sorted(steps, key=lambda each: each.order):
        options = step.question.scene.options
        if step.chosen is not None and len(options) > 1:
            yield step, memory
        if step.update is not None:
            memory.add(PastRound(step.update, options, step.chosen))


def forecasts(
    classifier: Classifier, steps: Iterable[Step], read: OptionReader | None
) -> Iterator[tuple[Step, dict[str, Forecast]]]:
    """What each predictor that has a pick would have said of one subject's rounds."""
    record = TrackRecord()
    for step, memory in walk(steps):
        members: dict[str, Forecast] = {}
        if rule := rule_forecast(classifier, memory, step.question):
            members["rule"] = rule
        if read is not None:
            with suppress(BadReplyError):
                readings = read(step.question.scene.options)
                members["model"] = embedded_forecast(classifier, memory, step.question, readings)
        together, _ = ensemble(members, record)
        yield step, members | ({"ensemble": together} if together else {})
        record.add({name: each.pick.option == step.chosen for name, each in members.items()})


def vote_of(step: Step) -> Vote:
    """Rounds are of one scenario when they have the same words for it and the same options, in any order."""
    scene = step.question.scene
    options = tuple(map(plain, scene.options))
    return Vote(step.order, "\n".join([scene.scenario or "", *sorted(options)]), options, step.chosen or 0)


def commonest_credit(votes: Sequence[Vote]) -> dict[Order, tuple[float, float]]:
    """What guessing the scenario's commonest choice earns in each round: among earlier rounds, and among all."""
    everyone = Counter((vote.scenario, vote.options[vote.chosen]) for vote in votes)
    so_far: Counter[tuple[str, str]] = Counter()
    credit: dict[Order, tuple[float, float]] = {}
    for vote in sorted(votes, key=lambda each: each.order):
        keys = [(vote.scenario, option) for option in vote.options]
        before, ever = ([counts[key] for key in keys] for counts in (so_far, everyone))
        credit[vote.order] = _credit(before, vote.chosen), _credit(ever, vote.chosen)
        so_far[keys[vote.chosen]] += 1
    return credit


def _credit(counts: list[int], chosen: int) -> float:
    """Options that tie share it, so a scenario never seen before earns chance."""
    return 1 / counts.count(max(counts)) if counts[chosen] == max(counts) else 0.0
