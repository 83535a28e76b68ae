"""Every answer, as a turn of its conversation."""

from collections.abc import Sequence

from ..domain.answers.events import AnswerGiven
from ..domain.events import Record
from .base import Projection, Table, Tables, as_json

ANSWERS = Table(
    "answers",
    "Each question and its answer. `conversation` is null for `ask`; `corrects` and `withdrawn_by` are positions.",
    {
        "position": int,
        "conversation": str,
        "turn": int,
        "question": str,
        "surface": str,
        "intent": str,
        "grounding_source": str,
        "alignment": float,
        "deviation_axes": str,
        "terms": str,
        "claims": str,
        "corrects": int,
        "withdrawn_by": int,
        "identity": str,
        "trace_hash": str,
        "answered_at": str,
    },
    key=("position",),
    indexes=(("conversation", "turn"), ("conversation", "intent")),
)


def fold(tables: Tables, records: Sequence[Record]) -> None:
    for record in records:
        if not isinstance(answer := record.event, AnswerGiven):
            continue
        said = (answer.conversation, answer.turn, answer.question, answer.surface, answer.intent)
        grounds = (answer.grounding_source, answer.alignment, as_json(answer.deviation_axes), as_json(answer.terms))
        disputes = (as_json(answer.claims), answer.corrects, None)
        proof = (answer.identity.id, answer.trace_hash, record.recorded_at)
        tables.put(ANSWERS, (record.position, *said, *grounds, *disputes, *proof))
        if answer.withdraws is not None:
            tables.run("UPDATE {answers} SET withdrawn_by = ? WHERE position = ?", (record.position, answer.withdraws))


PROJECTION = Projection("answers", 1, tables=(ANSWERS,), handles=(AnswerGiven,), fold=fold)
