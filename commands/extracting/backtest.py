"""Predict every recorded round from those before it. It calls no hosted model and records nothing."""

import logging
from collections.abc import Iterable, Sequence
from math import fsum

from msgspec import Struct

from ...domain.classification.classifier import Classifier
from ...domain.classification.events import Order
from ...domain.classification.replies import Reading
from ...domain.errors import InputError, ProviderError, excerpt, suggest
from ...domain.extractions.backtest import OptionReader, Step, Vote, commonest_credit, forecasts, vote_of
from ...domain.extractions.exchange import is_embedded
from ...domain.extractions.forecast import Forecast
from ..labelling.limits import DEFAULT_LIMITS
from ..store import Store
from ..versions import profile_classifier
from .consulting import Consultant
from .rounds import load_steps, subjects_with_choices

MAX_KEPT_READINGS = 20_000
_log = logging.getLogger("onrecord")


class TestedRound(Struct, frozen=True, gc=False):
    """What was chosen, and each predictor's pick. Options count from 0."""

    item: str
    subject: str
    options: int
    chosen: int
    rule: int | None
    model: int | None
    ensemble: int | None
    confidence: float | None


class Backtest(Struct, frozen=True, kw_only=True):
    """Every accuracy is over the same `n` rounds: those with enough before them for the rule predictor."""

    task: str
    version: str
    subjects: int
    rounds: int
    n: int
    accuracy: dict[str, float | None]
    """By predictor. The model's is None unless it is the embedded one."""
    chance: float | None
    commonest: float | None
    """Of guessing the choice most made in the same scenario in earlier rounds, anyone's."""
    commonest_hindsight: float | None
    """The same from all rounds, this one too: the best that any guess which ignores the subject could do."""
    confidence: float | None
    """The ensemble's mean confidence, to hold against its accuracy."""


def backtest(store: Store, subject: str | None, prompt: str | None, task: str | None) -> Backtest:
    classifier = profile_classifier(store, prompt, task)
    tested, votes = _test(store, classifier, subject)
    credit = commonest_credit(votes)
    counted = {order: each for order, each in tested.items() if each.rule is not None}
    rounds = counted.values()
    return Backtest(
        task=classifier.task,
        version=classifier.version,
        subjects=len({each.subject for each in tested.values()}),
        rounds=len(tested),
        n=len(counted),
        accuracy={
            "rule": _mean(each.rule == each.chosen for each in rounds),
            "model": _mean(
                (each.rule if each.model is None else each.model) == each.chosen
                for each in (rounds if any(each.model is not None for each in rounds) else ())
            ),
            "ensemble": _mean(each.ensemble == each.chosen for each in rounds),
        },
        chance=_mean(1 / each.options for each in rounds),
        commonest=_mean(credit[order][0] for order in counted),
        commonest_hindsight=_mean(credit[order][1] for order in counted),
        confidence=_mean(each.confidence or 0.0 for each in rounds),
    )


def backtest_rounds(store: Store, subject: str | None, prompt: str | None, task: str | None) -> list[TestedRound]:
    tested, _ = _test(store, profile_classifier(store, prompt, task), subject)
    return [tested[order] for order in sorted(tested)]


def _test(store: Store, classifier: Classifier, only: str | None) -> tuple[dict[Order, TestedRound], list[Vote]]:
    """One subject's rounds or everyone's. The votes are everyone's either way."""
    tested: dict[Order, TestedRound] = {}
    votes: list[Vote] = []
    with store.reading():
        subjects = subjects_with_choices(store, classifier.task)
        _require_rounds(store, classifier, subjects, only)
        read = _option_reader(store, classifier)
        for subject in subjects:
            steps = load_steps(store, classifier.task, classifier.version, subject)
            votes += (vote_of(step) for step in steps if step.chosen is not None and step.question.scene.options)
            if only in (None, subject):
                tested |= {step.order: _row(subject, step, said) for step, said in forecasts(classifier, steps, read)}
    return tested, votes


def _require_rounds(store: Store, classifier: Classifier, subjects: dict[str, int], only: str | None) -> None:
    version = classifier.version
    if not subjects:
        raise InputError(
            f'The task "{classifier.task}" has no rounds. Classify items that have a subject, options and a choice.'
        )
    if only is not None and only not in subjects:
        raise InputError(f'No subject "{excerpt(only)}" has a round with a choice.{suggest(only, subjects)}')
    if not store.query("SELECT 1 FROM profiles WHERE version = ? LIMIT 1", (version,)):
        raise InputError(f"{version} has no profiles yet. Run `onrecord backfill --prompt {version}`.")


def _option_reader(store: Store, classifier: Classifier) -> OptionReader | None:
    if not is_embedded(classifier.pack):
        return None
    consultant = Consultant(store, classifier, DEFAULT_LIMITS)
    kept: dict[str, Reading] = {}

    def read(options: Sequence[str]) -> list[Reading]:
        if len(kept) > MAX_KEPT_READINGS:
            kept.clear()
        if new := [option for option in options if option not in kept]:
            kept.update(zip(new, consultant.readings(new), strict=True))
        return [kept[option] for option in options]

    try:
        read(["a first option, to load the model"])
    except ProviderError as error:
        _log.warning("%s Only the rule predictor is tested.", error)
        return None
    return read


def _row(subject: str, step: Step, said: dict[str, Forecast]) -> TestedRound:
    rule, model, together = (said[name].pick.option if name in said else None for name in ("rule", "model", "ensemble"))
    confidence = said["ensemble"].pick.confidence if said else None
    options = len(step.question.scene.options)
    return TestedRound(step.item, subject, options, step.chosen or 0, rule, model, together, confidence)


def _mean(values: Iterable[float]) -> float | None:
    listed = list(values)
    return round(fsum(listed) / len(listed), 6) if listed else None
