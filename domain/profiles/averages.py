"""The exponential moving average of each field."""

from collections.abc import Iterable

from msgspec import Struct

from ..classification.events import Order
from .events import ProfileUpdated

Distributions = dict[str, dict[str, float]]
DIGITS = 6


class Averages(Struct):
    """The unrounded state. The same updates in the same order give the same bits, whenever they are added."""

    n: int = 0
    last: Order = ("", 0)
    mass: Distributions = {}

    def add(self, update: ProfileUpdated) -> None:
        """Move each field `alpha × weight` of the way to the item's label. Several labels share the step."""
        self.n += 1
        self.last = update.order
        step = min(1.0, update.alpha * update.weight)
        keep = 1.0 - step
        for field, label in update.labels.items():
            if label and step:
                mass = {name: value * keep for name, value in self.mass.get(field, {}).items()}
                names = (label,) if isinstance(label, str) else label
                for name in names:
                    mass[name] = mass.get(name, 0.0) + step / len(names)
                self.mass[field] = mass

    def distributions(self) -> Distributions:
        """Each field's shares, largest first. Dividing by the mass so far keeps early items from counting less."""
        return {field: shares(mass) for field, mass in sorted(self.mass.items())}


def averages_of(updates: Iterable[ProfileUpdated]) -> Averages:
    """Fold a subject's current updates in the items' own order, whatever order they arrived in."""
    averages = Averages()
    for update in sorted(updates, key=lambda each: each.order):
        averages.add(update)
    return averages


def shares(mass: dict[str, float]) -> dict[str, float]:
    ranked = sorted(mass.items(), key=lambda pair: (-pair[1], pair[0]))
    total = 0.0
    for _, value in ranked:  # `sum` rounds differently from one Python version to the next.
        total += value
    return {name: round(value / total, DIGITS) for name, value in ranked} if total else {}
