"""A recorded solve, as a conversation reports it."""

from ..arithmetic.events import ProblemSolved
from ..evaluation.solves import certificate_of
from .answer import Solved


def as_solved(position: int, solve: ProblemSolved) -> Solved:
    certificate = certificate_of(solve)
    reason = certificate.refusal.reason if certificate.refusal else None
    return Solved(position, solve.answer, reason, tuple(step.text for step in certificate.steps), solve.trace_hash)
