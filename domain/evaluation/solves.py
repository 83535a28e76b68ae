"""Between the solver's certificates and the events that hold them."""

from collections.abc import Sequence

import msgspec

from ..arithmetic.certificate import Certificate, Refusal, trace_hash
from ..arithmetic.events import ProblemSolved
from ..arithmetic.solver import ENGINE, Grammar, solve


def solved(question: str, grammar: Grammar, packs: Sequence[str], problem_id: str | None = None) -> ProblemSolved:
    """Solve `question` under `grammar`, which was loaded from the packs with these hashes."""
    certificate = solve(question, grammar)
    return ProblemSolved(
        id=problem_id,
        question=question,
        answer=certificate.answer,
        certificate=msgspec.json.decode(msgspec.json.encode(certificate)),
        packs=tuple(packs),
        engine=ENGINE,
        trace_hash=trace_hash(certificate, question, ENGINE, *packs),
    )


def certificate_of(event: ProblemSolved) -> Certificate:
    return msgspec.convert(event.certificate, Certificate)


def refusal_of(event: ProblemSolved) -> Refusal | None:
    return msgspec.convert(event.certificate.get("refusal"), Refusal | None)
