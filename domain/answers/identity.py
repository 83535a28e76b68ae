"""An identity pack, as hedging and scoring read it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

DEFAULT_IDENTITY = "default_general_v1"
MEASURES = ("truthfulness", "coherence", "reverence")

Band = Literal["strong", "soft", "qualifier"]
Phrases = Mapping[str, str]
"""A phrase for each band."""


def measure_of(axis: str) -> str | None:
    """What an axis is scored by. A prefix, as in `a_truthfulness`, only changes how it sorts."""
    name = axis.rpartition("_")[2]
    return name if name in MEASURES else None


@dataclass(frozen=True)
class Identity:
    """A ratified body, read in place so that answering need not load the validator."""

    body: Mapping[str, Any]

    @property
    def id(self) -> str:
        return self.body["id"]

    @property
    def weights(self) -> dict[str, float]:
        return {axis["axis_id"]: axis["weight"] for axis in self.body["value_axes"]}

    @property
    def threshold(self) -> float:
        """An axis that scores under this deviates."""
        return self.body["alignment_threshold"]

    @property
    def axis_priority(self) -> list[str]:
        return self._preferences.get("axis_priority", [])

    @property
    def languages(self) -> list[str]:
        """The languages besides English that this pack has axis hedges for."""
        return list(self._preferences.get("language_axis_hedges", {}))

    @property
    def generic_phrases(self) -> Phrases:
        return {
            "strong": self._preferences["preferred_hedge_strong"],
            "soft": self._preferences["preferred_hedge_soft"],
            "qualifier": self._preferences["preferred_qualifier"],
        }

    def axis_hedges(self, lang: str) -> Mapping[str, Phrases]:
        if lang == "en":
            return self._preferences.get("axis_hedges", {})
        return self._preferences.get("language_axis_hedges", {}).get(lang, {})

    def band(self, alignment: float) -> Band | None:
        """None leaves a sentence bare."""
        preferences = self._preferences
        if alignment < preferences["hedge_threshold_strong"]:
            return "strong"
        if alignment < preferences["hedge_threshold_soft"]:
            return "soft"
        if alignment < preferences["qualified_band_high"] and preferences["claim_strength"] == "qualified":
            return "qualifier"
        return None

    @property
    def _preferences(self) -> Mapping[str, Any]:
        return self.body["surface_preferences"]
