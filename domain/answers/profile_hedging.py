"""Hedges a sentence about a profile by the evidence behind it."""

from collections.abc import Collection, Mapping
from typing import Any

from .hedging import Hedged, hedge
from .identity import Identity
from .score import Measure, Score, combine, from_share

ENOUGH_ITEMS = 8
CLEAR_SHARE = 0.75
ITEMS_TO_SCATTER = 5
"""With fewer, labels that differ show only that the items are few."""


class Hedger:
    """Speaks as the identity pack with this canonical body."""

    def __init__(self, body: Mapping[str, Any]) -> None:
        self.identity = Identity(body)

    def score(self, *, n: int, top_share: float, fallback_share: float = 0.0) -> Score:
        """`top_share` of the `n` items carry the commonest label, and `fallback_share` a stand-in label."""
        agreement = from_share(top_share / CLEAR_SHARE) if n >= ITEMS_TO_SCATTER else 1.0
        measures = {
            "truthfulness": Measure(from_share(n / ENOUGH_ITEMS), f"{n} of the {ENOUGH_ITEMS} items needed"),
            "coherence": Measure(agreement, f"{top_share:.0%} of items have the top label"),
            "reverence": Measure(from_share(1 - fallback_share), f"{fallback_share:.0%} of labels are fallbacks"),
        }
        return combine(self.identity, measures)

    def hedge(
        self, sentence: str, *, n: int, top_share: float, fallback_share: float = 0.0, names: Collection[str] = ()
    ) -> Hedged:
        """Pass the subject in `names`, so that it keeps its capital."""
        score = self.score(n=n, top_share=top_share, fallback_share=fallback_share)
        return hedge(self.identity, sentence, score.alignment, score.deviation_axes, names=names)
