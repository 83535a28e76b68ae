"""What `diff` gives."""

from typing import Literal

from msgspec import Struct

from ...domain.classification.tasks import Coverage
from ...domain.errors import InputError
from ...domain.statistics.accuracy import Gold
from ...domain.statistics.changes import LabelShift, Slice, Transition
from ...domain.statistics.pack_changes import PackChange
from ...domain.statistics.verdicts import Change, NoiseFloor, Verdict
from ..extracting.predict_better import PredictionDiff
from .flips import Flip
from .movers import ProfileImpact


class Shift(Struct, frozen=True):
    """A figure under each version. None where a version gives nothing to work it out from."""

    a: float | None
    b: float | None


class FieldDiff(Struct, frozen=True, kw_only=True):
    verdict: Verdict
    change: Change
    """What the flips alone say, whether or not there is gold."""
    compared: int
    missing: int
    """Compared items for which an import left this field empty."""
    flipped: int
    flip_rate: float
    many: bool
    gold: Gold | None
    noise_floor: NoiseFloor | None
    confidence: Shift
    disagreement_rate: Shift
    labels_added: list[str]
    labels_removed: list[str]
    from_to: list[Transition]
    shares: list[LabelShift]
    slices: dict[str, list[Slice]]
    examples: list[Flip]


class Diff(Struct, frozen=True, kw_only=True):
    """Each of the task's `items` is one of `compared`, `missing` and `fallbacks`."""

    verdict: Verdict
    summary: str = ""
    a: str
    b: str
    task: str
    position: int
    """The last event that the comparison saw."""
    items: int
    compared: int
    missing: int
    fallbacks: int
    flipped: int
    """Items that flipped in any field."""
    profiles_moved: int
    warnings: tuple[str, ...] = ()
    coverage: dict[str, Coverage]
    cost_usd: Shift
    """Of the compared items' labels. A reused reply cost nothing."""
    fields: dict[str, FieldDiff]
    fields_added: list[str]
    fields_removed: list[str]
    profiles: ProfileImpact
    predictions: PredictionDiff | None = None
    """Whether the profiles predict recorded choices better. None without rounds. It leaves `verdict` as it is."""
    pack_changes: list[PackChange]

    def fails(self, on: Literal["worse", "changed"]) -> bool:
        """Whether a gate should stop this change. One that compared nothing has shown nothing, and fails."""
        if on not in ("worse", "changed"):
            raise InputError(f'A gate fails on "worse" or "changed", not on "{on}".')
        if self.verdict == "worse" or not any(field.compared for field in self.fields.values()):
            return True
        beyond_noise = self.verdict == "better" or any(field.change == "changed" for field in self.fields.values())
        return on == "changed" and (beyond_noise or bool(self.fields_added or self.fields_removed))
