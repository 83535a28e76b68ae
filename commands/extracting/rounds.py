"""Reads rounds: from what a user gives, and from the record."""

from collections.abc import Callable, Mapping
from typing import cast

from ...domain.classification.events import ItemEvent
from ...domain.classification.items import Incoming, read_details
from ...domain.errors import InputError
from ...domain.extractions.backtest import Step
from ...domain.extractions.memory import PastRound
from ...domain.extractions.scenes import Question, scene_of, tags_of
from ...domain.profiles.events import ProfileUpdated
from ...ledger.codec import decode
from ..intake.items import item_from
from ..store import Store

_STEPS = """SELECT i.position, e.type, e.body, t.text, u.position, p.type, p.body FROM items AS i
JOIN events AS e ON e.position = i.position
LEFT JOIN texts AS t ON t.position = i.position AND t.name = 'details'
LEFT JOIN profile_updates AS u ON u.subject = i.subject AND u.version = ? AND u.item = i.id
LEFT JOIN events AS p ON p.position = u.position
WHERE i.subject = ? AND i.task = ? ORDER BY i.order_at DESC, i.number DESC LIMIT ?"""
_WITH_CHOICES = """SELECT i.subject, count(*) FROM items AS i JOIN events AS e USING (position)
WHERE i.task = ? AND i.subject NOT NULL AND instr(e.body, '"chosen":') GROUP BY 1 ORDER BY 1"""


def round_from(cells: Mapping[str, object], place: str) -> Incoming:
    """A round that has no reason yet, checked as an item's columns are. It must have a subject."""
    row = item_from({"text": place, **{name: value for name, value in cells.items() if value is not None}}, place)
    if row.subject is None:
        raise InputError(f"{place}: the subject is empty. Name one; `onrecord profile` lists them.")
    return row


def past_round(update: ProfileUpdated, item: ItemEvent, texts_at: Callable[[int], dict[str, str | None]]) -> PastRound:
    """`item` is the event that the update points to."""
    if item.facts.chosen is None:
        return PastRound(update)
    return PastRound(
        update, read_details(texts_at(update.item_position).get("details")).options or (), item.facts.chosen
    )


def subjects_with_choices(store: Store, task: str) -> dict[str, int]:
    """How many rounds with a choice each subject has."""
    return dict(store.query(_WITH_CHOICES, (task,)))


def load_steps(store: Store, task: str, version: str, subject: str, latest: int = -1) -> list[Step]:
    """All of a subject's items, or the `latest` few. Triggers are the tags alone: a reason comes after its choice."""
    steps: list[Step] = []
    for position, kind, body, details, *stored in store.query(_STEPS, (version, subject, task, latest)):
        item = cast(ItemEvent, decode(position, kind, body))
        update = cast(ProfileUpdated, decode(*stored)) if stored[0] else None
        question = Question(scene_of(read_details(details)), tags_of(item.facts), item.facts.category)
        steps.append(Step(item.item, item.order, question, item.facts.chosen, update))
    return steps
