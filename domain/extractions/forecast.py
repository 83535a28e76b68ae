"""What a predictor gives, and the ensemble of the two."""

from collections.abc import Mapping, Sequence
from math import fsum

from msgspec import Struct

from .events import Pick

DIGITS = 4


class Forecast(Struct, frozen=True):
    """A chance for each option, the option picked, and why."""

    chances: tuple[float, ...]
    pick: Pick
    reason: str


def normalised(weights: Sequence[float]) -> tuple[float, ...]:
    total = fsum(weights)
    return tuple(weight / total for weight in weights)


def best(chances: Sequence[float]) -> Pick:
    """Of options that tie, the first."""
    rounded = [round(chance, DIGITS) for chance in chances]
    return Pick(rounded.index(max(rounded)), max(rounded))


def sure_of(option: int, confidence: float, options: int, reason: str) -> Forecast:
    """A forecast that spreads its doubt evenly over the other options."""
    chance = max(confidence, 1 / options)
    chances = tuple(chance if index == option else (1 - chance) / (options - 1) for index in range(options))
    return Forecast(chances, Pick(option, round(confidence, DIGITS)), reason)


class TrackRecord:
    """How often each predictor has been right and wrong about one subject."""

    def __init__(self) -> None:
        self._counts: dict[tuple[str, bool], int] = {}

    def add(self, correct: Mapping[str, bool]) -> None:
        for outcome in correct.items():
            self._counts[outcome] = self._counts.get(outcome, 0) + 1

    def odds(self, predictor: str) -> float:
        """One of each is assumed, so that a predictor with no record has even odds."""
        return (self._counts.get((predictor, True), 0) + 1) / (self._counts.get((predictor, False), 0) + 1)


def ensemble(members: Mapping[str, Forecast], record: TrackRecord) -> tuple[Forecast | None, dict[str, float]]:
    """The members' chances averaged, each weighing its odds of being right, and those weights."""
    if not members:
        return None, {}
    weights = dict(zip(members, normalised([record.odds(name) for name in members]), strict=True))
    shown = {name: round(weight, DIGITS) for name, weight in weights.items()}
    if len(members) == 1:
        return next(iter(members.values())), shown
    weighted = [[weights[name] * chance for chance in member.chances] for name, member in members.items()]
    chances = tuple(map(fsum, zip(*weighted, strict=True)))
    pick = best(chances)
    backers = [member.reason for member in members.values() if member.pick.option == pick.option]
    return Forecast(chances, pick, backers[0] if backers else "It ranks high with both predictors."), shown
