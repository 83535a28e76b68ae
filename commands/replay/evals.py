"""Replays eval runs."""

from ...domain.evaluation.events import RunRecorded
from ...domain.evaluation.report import signed
from ...domain.events import Event, Record
from .base import Check, Finding, Past, compare


def _run(past: Past, record: Record, run: RunRecorded) -> Finding:
    return compare(run, signed(run))


CHECKS: dict[type[Event], Check] = {RunRecorded: _run}
