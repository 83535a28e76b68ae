"""Scores predictions in the write that records the choice they waited for."""

from collections.abc import Sequence

import msgspec

from ...domain.classification.events import Details, Facts, ItemEvent
from ...domain.classification.items import Known
from ...domain.events import Record
from ...domain.extractions.events import Predicted, PredictionScored
from ...domain.extractions.prediction import scored
from ...domain.extractions.scenes import Scene, choice_of, round_key
from ..intake.choices import named_option
from ..store import Store
from ..versions import version_stream

_ANY = "SELECT 1 FROM predictions WHERE status IN ('open', 'scored', 'void') AND task = ? LIMIT 1"
_FOR_ITEM = """SELECT position, version, subject FROM predictions
WHERE status IN ('open', 'scored', 'void') AND task = ? AND item = ?"""
_FOR_ROUND = """SELECT position, version, subject FROM predictions
WHERE subject = ? AND status = 'open' AND round_key = ? AND +task = ? AND +item IS NULL"""


def chosen_among(scene: Scene, facts: Facts, details: Details) -> int | None:
    """The choice is found by its words, so the item may list the options in another order, or not at all."""
    choice = choice_of(facts, details)
    return named_option(choice, scene.options) if choice else None


class Scorer:
    """For one page of items. With no predictions on the record it costs one look-up."""

    def __init__(self, store: Store, task: str) -> None:
        self.store, self.task = store, task
        self.db = store.file.connection
        self.any = bool(self.db.execute(_ANY, (task,)).fetchall())
        self.arrivals: dict[str, tuple[Details, bool]] = {}
        """The items that bring a choice, each with whether it is the first and not a correction."""

    def see(self, item: str, known: Known | None, facts: Facts, details: Details) -> None:
        if self.any and (choice := choice_of(facts, details)) is not None:
            before = choice_of(known.event.facts, known.details) if known else None
            if choice != before:
                self.arrivals[item] = details, before is None

    def commit(self, records: Sequence[Record]) -> None:
        for record in records if self.arrivals else ():
            if isinstance(item := record.event, ItemEvent) and item.item in self.arrivals:
                details, first = self.arrivals[item.item]
                waiting = self._waiting(item, details, first=first)
                scores = [self._score(positions, item, details, record.position) for positions in waiting]
                # One item at a time, so that a prediction without an id is not given to two of them.
                if scores:
                    self.store.append([(version_stream(score.version), score) for score in scores])

    def _waiting(self, item: ItemEvent, details: Details, *, first: bool) -> list[list[int]]:
        """The positions of each version's predictions of this round."""
        rows = self.db.execute(_FOR_ITEM, (self.task, item.item)).fetchall()
        if first and details.options:
            rows += self.db.execute(_FOR_ROUND, (item.subject, round_key(details.options), self.task)).fetchall()
        groups: dict[tuple[str, str], list[int]] = {}
        for position, version, subject in sorted(rows):
            groups.setdefault((version, subject), []).append(position)
        return list(groups.values())

    def _score(self, positions: list[int], item: ItemEvent, details: Details, item_position: int) -> PredictionScored:
        scene = msgspec.json.decode(self.store.log.texts(positions[-1])["scene"] or "{}", type=Scene)
        prediction, chosen = self.store.event(positions[-1], Predicted), chosen_among(scene, item.facts, details)
        return scored(prediction, item, chosen, positions=positions, item_position=item_position)
