"""Between the solver's certificates and the events that hold them."""

from collections.abc import Sequence

import msgspec

from ..arithmetic.certificate import Certificate, Refusal, trace_hash
from ..arithmetic.events import ProblemSolved
from ..arithmetic.solver import ENGINE, Grammar, solve


def solved(question: str, grammar: Grammar, packs: Sequence[str], problem_id: str | None = None) -> ProblemSolved:
    """Solve `question` under `grammar`, which was loaded from the packs with these hashes."""
    certificate = _certificate(question, grammar)
    return ProblemSolved(
        id=problem_id,
        question=question,
        answer=certificate.answer,
        certificate=msgspec.json.decode(msgspec.json.encode(certificate)),
        packs=tuple(packs),
        engine=ENGINE,
        trace_hash=trace_hash(certificate, question, ENGINE, *packs),
    )


def _certificate(question: str, grammar: Grammar) -> Certificate:
    """A fault on one problem is recorded as a refusal with its own code, so that it cannot end a whole file."""
    try:
        return solve(question, grammar)
    except (ArithmeticError, AttributeError, LookupError, RuntimeError, StopIteration, TypeError, ValueError) as error:
        fault = type(error).__name__
        reason = f"The solver itself failed on this wording ({fault}). Please report it, with the problem."
        return Certificate("refused", refusal=Refusal("solver_fault", "no_branch", None, reason, None, fault))


def certificate_of(event: ProblemSolved) -> Certificate:
    return msgspec.convert(event.certificate, Certificate)
