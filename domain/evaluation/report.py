"""Adds up a run a case at a time, and hashes what it found."""

from collections import Counter
from collections.abc import Iterable
from hashlib import sha256

from msgspec.structs import replace

from ..hashing import canonical, digest
from .events import CaseResult, Outcome, RunRecorded, Score

METRIC_DIGITS = 6


def fingerprint(case: object) -> str:
    return digest(case)[:12]


def score_of(outcomes: Counter[Outcome]) -> Score:
    return Score(outcomes["correct"], outcomes["refused"], outcomes["wrong"])


class Tally:
    """The totals and hashes of the cases added so far. Its size does not grow with them."""

    def __init__(self, results: Iterable[CaseResult] = ()) -> None:
        self._outcomes: Counter[Outcome] = Counter()
        self._cases, self._results = sha256(), sha256()
        for result in results:
            self.add(result)

    def add(self, result: CaseResult) -> None:
        # Ids and positions are left out: either can differ between two ledgers that scored the same cases.
        self._outcomes[result.outcome] += 1
        self._cases.update(canonical((result.fingerprint, result.field, result.expected, result.must, result.erratum)))
        self._results.update(canonical((result.outcome, result.got, result.trace_hash)))

    def close(self, run: RunRecorded) -> RunRecorded:
        """`run` with these totals and its report hash."""
        hashes = {"cases_sha": self._cases.hexdigest(), "results_sha": self._results.hexdigest()}
        return signed(replace(run, cases=self._outcomes.total(), score=score_of(self._outcomes), **hashes))


def signed(run: RunRecorded) -> RunRecorded:
    """`run` with its metrics rounded and its report hash, which covers no name, path, time or position."""
    metrics = {name: round(float(value), METRIC_DIGITS) for name, value in sorted(run.metrics.items())}
    scored = (run.kind, run.engine, run.version, run.packs, run.cases, run.cases_sha)
    found = (run.score, run.raw, metrics, run.refusals, run.results_sha)
    return replace(run, metrics=metrics, report_sha=digest((scored, found)))
