"""The shape and the gates of an identity pack."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, StringConstraints, model_validator

from ..errors import suggest
from ..packs.events import Gate
from ..packs.kinds import Checked, InvalidPackError, PackKind
from ..packs.validation import PackId, Strict, parse
from .identity import MEASURES, measure_of

_OPTIONAL_TABLES = ("axis_hedges", "axis_priority", "language_axis_hedges")


def _readable(phrase: str) -> str:
    if not phrase.strip() or phrase.splitlines() != [phrase]:
        raise ValueError("a phrase is 1 to 64 characters on one line, and not blank")
    return phrase


Phrase = Annotated[str, StringConstraints(min_length=1, max_length=64), AfterValidator(_readable)]
AxisId = Annotated[str, StringConstraints(pattern=r"^[A-Za-z][A-Za-z0-9_-]{0,63}$")]
Language = Annotated[str, StringConstraints(pattern=r"^[a-z]{2,3}(-[A-Za-z0-9]{2,8})?$")]
Share = Annotated[float, Field(ge=0, le=1)]


class ValueAxis(Strict):
    axis_id: AxisId
    weight: Annotated[float, Field(ge=0, le=1000)] = 1.0


class AxisHedge(Strict):
    strong: Phrase
    soft: Phrase
    qualifier: Phrase


class SurfacePreferences(Strict):
    hedge_threshold_strong: Share = 0.40
    hedge_threshold_soft: Share = 0.50
    qualified_band_high: Share = 0.75
    claim_strength: Literal["balanced", "qualified", "affirmative"] = "balanced"
    preferred_hedge_strong: Phrase = "It seems that"
    preferred_hedge_soft: Phrase = "Perhaps"
    preferred_qualifier: Phrase = "In some cases,"
    axis_hedges: dict[AxisId, AxisHedge] = {}
    axis_priority: list[AxisId] = []
    language_axis_hedges: dict[Language, dict[AxisId, AxisHedge]] = {}

    @model_validator(mode="after")
    def _thresholds_rise(self) -> Self:
        bands = [self.hedge_threshold_strong, self.hedge_threshold_soft, self.qualified_band_high]
        if bands != sorted(bands):
            raise ValueError(
                "the thresholds are out of order: hedge_threshold_strong <= hedge_threshold_soft <= "
                f"qualified_band_high must hold, and they are {', '.join(map(str, bands))}"
            )
        return self


class IdentityPack(Strict):
    kind: Literal["identity"]
    id: PackId
    description: Annotated[str, StringConstraints(max_length=2000)] = ""
    alignment_threshold: Share = 0.45
    value_axes: Annotated[list[ValueAxis], Field(min_length=1, max_length=50)] = Field(
        default_factory=lambda: [ValueAxis(axis_id=name) for name in MEASURES]
    )
    surface_preferences: SurfacePreferences = Field(default_factory=SurfacePreferences)


def check(raw: Mapping[str, Any]) -> Checked:
    pack = parse(IdentityPack, raw)
    if problems := list(_problems(pack)):
        raise InvalidPackError(problems)
    # Defaults are written out, so that the body alone says how a sentence was hedged.
    unused = {name for name in _OPTIONAL_TABLES if not getattr(pack.surface_preferences, name)}
    return Checked(pack.id, pack.model_dump(mode="json", exclude={"surface_preferences": unused}), _report(pack))


def _problems(pack: IdentityPack) -> Iterator[str]:
    preferences = pack.surface_preferences
    declared = Counter(axis.axis_id for axis in pack.value_axes)
    for axis, times in declared.items():
        if times > 1:
            yield f'value_axes: "{axis}" is declared {times} times; keep one'
    if not any(axis.weight for axis in pack.value_axes):
        yield "value_axes: every weight is 0; give at least one axis a weight"
    if "en" in preferences.language_axis_hedges:
        yield "surface_preferences.language_axis_hedges.en: English phrases go in axis_hedges; move them"
    known = sorted(set(declared).union(preferences.axis_hedges, *preferences.language_axis_hedges.values()))
    for axis in preferences.axis_priority:
        if axis not in known:
            yield f'surface_preferences.axis_priority: "{axis}" is not an axis of this pack.{suggest(axis, known)}'


def _report(pack: IdentityPack) -> tuple[Gate, ...]:
    preferences = pack.surface_preferences
    axes = (
        f"{axis.axis_id} × {axis.weight:g}" + ("" if measure_of(axis.axis_id) else " (nothing measures it)")
        for axis in pack.value_axes
    )
    declared = {axis.axis_id for axis in pack.value_axes}
    hedged = (axis + ("" if axis in declared else " (undeclared)") for axis in sorted(preferences.axis_hedges))
    bands = (
        f"strong under {preferences.hedge_threshold_strong:g}, soft under {preferences.hedge_threshold_soft:g}, "
        f"band to {preferences.qualified_band_high:g}, {preferences.claim_strength}"
    )
    return (
        Gate("axes", ", ".join(axes)),
        Gate("thresholds", bands),
        Gate("axis hedges", ", ".join(hedged) or "none, so the generic phrases are used"),
    )


def template(pack_id: str) -> str:
    return f"""\
# An identity pack. Edit it, run `onrecord pack ratify` on this file, then pass --identity {pack_id}.
kind = "identity"
id = "{pack_id}"
description = ""
# An axis that scores under this deviates.
alignment_threshold = 0.45
# Alignment is the geometric mean of the axes' scores, by these weights.
value_axes = [
    {{ axis_id = "truthfulness", weight = 1.0 }},
    {{ axis_id = "coherence", weight = 1.0 }},
    {{ axis_id = "reverence", weight = 1.0 }},
]

[surface_preferences]
# Under the first the strong phrase is prefixed, and under the second the soft one.
hedge_threshold_strong = 0.40
hedge_threshold_soft = 0.50
# Under this the qualifier is, but only when claim_strength is "qualified" rather than "balanced" or "affirmative".
qualified_band_high = 0.75
claim_strength = "balanced"
# The generic phrases, for when no deviating axis has its own. A phrase is 1 to 64 characters.
preferred_hedge_strong = "It seems that"
preferred_hedge_soft = "Perhaps"
preferred_qualifier = "In some cases,"
# When several axes deviate, the first listed here speaks; failing that, the first in the alphabet.
axis_priority = []

[surface_preferences.axis_hedges.truthfulness]
strong = "Evidence is thin that"
soft = "It is hard to confirm that"
qualifier = "Where evidence is partial,"

# For another language, write the same three phrases under a heading such as
# [surface_preferences.language_axis_hedges.he.truthfulness]
"""


KIND = PackKind("identity-gates-1", check, template)
