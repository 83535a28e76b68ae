"""The events of the scoreboard: a run, and the pages of cases that it scored."""

from typing import Literal

from msgspec import Struct

from ..events import Event

Outcome = Literal["correct", "refused", "wrong"]


class Score(Struct, frozen=True):
    correct: int
    refused: int
    wrong: int

    def __str__(self) -> str:
        return f"{self.correct}/{self.refused}/{self.wrong}"


class CaseResult(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """How one case went. It cannot be erased, so it holds none of a subject's words, nor a hash of them."""

    id: str
    field: str | None = None
    """The field of an item. Its `expected` and `got` are JSON lists of labels."""
    many: bool = False
    """Whether the field takes several labels."""
    outcome: Outcome
    expected: str | None = None
    got: str | None = None
    must: str | None = None
    """`solve` or `refuse`, where a word problem demands one."""
    erratum: str | None = None
    """The answer that replaces `expected`, which is known to be wrong."""
    fingerprint: str | None = None
    """A short hash of what was asked. Two runs are compared on a case only if it is the same in both."""
    trace_hash: str | None = None
    basis: int | None = None
    """The position of the event that gave `got`."""


class RefusalAudit(Struct, frozen=True):
    """Refusals counted three ways, each with the commonest first."""

    stages: tuple[tuple[str, int], ...]
    classes: tuple[tuple[str, int], ...]
    codes: tuple[tuple[str, int], ...]


class CasesScored(Event, frozen=True, kw_only=True):
    """A page of a run's cases. Pages keep each event small however long the lane is."""

    TYPE = "eval.cases_scored.v1"
    lane: str
    results: tuple[CaseResult, ...]


class RunRecorded(Event, frozen=True, kw_only=True):
    """One line of the scoreboard."""

    TYPE = "eval.run_recorded.v1"
    lane: str
    kind: str
    """What was scored: `math`, `prompt`, `answers` or `audit`."""
    engine: str
    version: str | None = None
    """The prompt version, where one was scored."""
    packs: tuple[str, ...] = ()
    cases: int
    score: Score | None = None
    """After errata. None for a run that only measures."""
    raw: Score | None = None
    """Before errata, where any were given."""
    metrics: dict[str, float] = {}
    refusals: RefusalAudit | None = None
    cost_usd: float | None = 0.0
    """What this run spent on calls to a model. None when the price is unknown."""
    file_sha: str | None = None
    cases_sha: str | None = None
    results_sha: str | None = None
    totals_only: bool = False
    pages: tuple[int, ...] = ()
    """The positions of its `CasesScored` events."""
    basis: int | None = None
    """The position of the event that a measuring run took its metrics from."""
    report_sha: str = ""


EVENTS: tuple[type[Event], ...] = (CasesScored, RunRecorded)
