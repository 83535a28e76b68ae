"""What each audit found."""

from collections.abc import Sequence

from ..domain.events import Record
from ..domain.statistics.events import AuditRecorded, DriftRecorded
from .base import Projection, Table, Tables

AUDITS = Table(
    "audits",
    "What each noise or style audit found: of `n` items, how many flipped in this field under this wording.",
    {
        "position": int,
        "audit": str,
        "task": str,
        "version": str,
        "field": str,
        "wording": str,
        "n": int,
        "flipped": int,
        "flip_rate": float,
        "confidence_shift": float,
        "recorded_at": str,
    },
    key=("position", "field", "wording"),
)
FLAGS = Table(
    "drift_flags",
    "Each shift that a drift audit flagged: a rate was `rate_during` in these windows and `rate_before` in the others.",
    {
        "position": int,
        "number": int,
        "task": str,
        "version": str,
        "signal": str,
        "measure": str,
        "field": str,
        "label": str,
        "first_window": str,
        "last_window": str,
        "rate_before": float,
        "rate_during": float,
        "p_value": float,
        "recorded_at": str,
    },
    key=("position", "number"),
)


def fold(tables: Tables, records: Sequence[Record]) -> None:
    for record in records:
        if isinstance(audit := record.event, AuditRecorded):
            about = (record.position, audit.audit, audit.task, audit.version)
            for each in audit.findings:
                found = (each.field, each.wording, each.n, each.flipped, each.flip_rate, each.confidence_shift)
                tables.put(AUDITS, (*about, *found, record.recorded_at))
        elif isinstance(audit, DriftRecorded):
            for number, flag in enumerate(audit.flags):
                what = (audit.task, audit.version, flag.signal, flag.measure, flag.field, flag.label)
                when = (None if index is None else audit.windows[index] for index in (flag.first, flag.last))
                figures = (flag.before, flag.during, flag.p_value)
                tables.put(FLAGS, (record.position, number, *what, *when, *figures, record.recorded_at))


PROJECTION = Projection("audits", 3, tables=(AUDITS, FLAGS), handles=(AuditRecorded, DriftRecorded), fold=fold)
