"""Judges the solver's answers against known ones, and audits its refusals."""

import re
from collections import Counter
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from ..arithmetic.events import ProblemSolved
from .events import CaseResult, Outcome, RefusalAudit, RunRecorded
from .report import Tally, fingerprint, score_of

MUSTS = ("solve", "refuse", "not_be_wrong")
ROUNDING = Fraction(5, 1000)
UNCLASSED = "other"
_NUMBER = re.compile(r"[-+]?(\d{1,99}/0{0,9}[1-9]\d{0,99}|(\d{1,99}(\.\d{0,99})?|\.\d{1,99})([eE][-+]?\d{1,2})?)")
_GROUPED = re.compile(r"[-+]?\d{1,3}(,\d{3})+(\.\d+)?")


class Problem(Struct, frozen=True):
    """`must` is `solve` or `refuse`, or None where either a right answer or a refusal will do."""

    id: str
    question: str
    expected: str | None = None
    must: str | None = None
    erratum: str | None = None


def read_answer(cell: str) -> str | None:
    """The number in a known answer, which may be worked as GSM8K's are. None if it is not one number."""
    text = cell.rpartition("####")[2].strip().replace("−", "-").replace("$", "", 1).removesuffix("%").strip()
    if _GROUPED.fullmatch(text):
        text = text.replace(",", "")
    return text if _NUMBER.fullmatch(text) else None


def matches(answer: str, expected: str) -> bool:
    """A decimal may have been rounded, so it matches within 0.005. Whole numbers and fractions match exactly."""
    known = Fraction(expected)
    may_be_rounded = "/" not in expected and known.denominator != 1
    return abs(Fraction(answer) - known) <= (ROUNDING if may_be_rounded else 0)


def outcome_of(answer: str | None, expected: str | None, must: str | None) -> Outcome:
    if answer is None:
        return "refused"
    return "correct" if must != "refuse" and expected is not None and matches(answer, expected) else "wrong"


def judge(problem: Problem, solve: ProblemSolved, position: int | None = None) -> CaseResult:
    return CaseResult(
        id=problem.id,
        outcome=outcome_of(solve.answer, problem.erratum or problem.expected, problem.must),
        expected=problem.expected,
        got=solve.answer,
        must=problem.must,
        erratum=problem.erratum,
        fingerprint=fingerprint(solve.question),
        trace_hash=solve.trace_hash,
        basis=position,
    )


def is_missed(result: CaseResult) -> bool:
    return result.must == "solve" and result.outcome == "refused"


class MathTally:
    """A `Tally` that also keeps the score before errata and the refusal audit."""

    def __init__(self) -> None:
        self._tally = Tally()
        self._raw: Counter[Outcome] = Counter()
        self._stages: Counter[str] = Counter()
        self._classes: Counter[str] = Counter()
        self._codes: Counter[str] = Counter()
        self._missed = self._errata = 0

    def add(self, problem: Problem, solve: ProblemSolved, position: int | None = None) -> CaseResult:
        result = judge(problem, solve, position)
        self._tally.add(result)
        self._raw[outcome_of(solve.answer, problem.expected, problem.must)] += 1
        self._missed += is_missed(result)
        self._errata += problem.erratum is not None
        if refusal := solve.certificate.get("refusal"):
            self._stages[refusal["stage"]] += 1
            self._classes[refusal["r_class"] or UNCLASSED] += 1
            self._codes[refusal["code"]] += 1
        return result

    def close(self, run: RunRecorded) -> RunRecorded:
        metrics = {"refusal_rate": self._raw["refused"] / max(1, self._raw.total())}
        metrics |= {name: count for name, count in (("missed", self._missed), ("errata", self._errata)) if count}
        audit = RefusalAudit(ranked(self._stages), ranked(self._classes), ranked(self._codes))
        raw = score_of(self._raw) if self._errata else None
        return self._tally.close(replace(run, metrics=metrics, refusals=audit, raw=raw))


def ranked(counts: Counter[str]) -> tuple[tuple[str, int], ...]:
    return tuple(sorted(counts.items(), key=lambda pair: (-pair[1], pair[0])))
