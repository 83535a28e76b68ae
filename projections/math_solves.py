"""Every solve, refusals too. The whole certificate is in the event at `position`."""

from collections.abc import Sequence
from typing import Any

from ..domain.arithmetic.events import ProblemSolved
from ..domain.events import Record
from .base import Projection, Table, Tables, as_json

SOLVES = Table(
    "math_solves",
    "Each word problem put to the solver, with its answer and steps or why it was refused.",
    {
        "position": int,
        "id": str,
        "question": str,
        "status": str,
        "answer": str,
        "unit": str,
        "steps": str,
        "stage": str,
        "code": str,
        "r_class": str,
        "construction": str,
        "reason": str,
        "branches_enumerated": int,
        "engine": str,
        "packs": str,
        "trace_hash": str,
        "recorded_at": str,
    },
    key=("position",),
)


def fold(tables: Tables, records: Sequence[Record]) -> None:
    for record in records:
        if isinstance(solve := record.event, ProblemSolved):
            certificate = solve.certificate
            refusal: dict[str, Any] = certificate.get("refusal") or {}
            steps = as_json([step["text"] for step in certificate.get("steps", ())])
            result = (certificate.get("status"), solve.answer, certificate.get("unit"), steps)
            why = [refusal.get(key) for key in ("stage", "code", "r_class", "construction", "reason")]
            trace = (certificate.get("branches_enumerated", 0), solve.engine, as_json(solve.packs), solve.trace_hash)
            tables.put(SOLVES, (record.position, solve.id, solve.question, *result, *why, *trace, record.recorded_at))


PROJECTION = Projection("math_solves", 1, tables=(SOLVES,), handles=(ProblemSolved,), fold=fold)
