"""Solve word problems, and record each answer or refusal."""

from collections.abc import Generator, Sequence
from contextlib import closing
from typing import Literal

from msgspec import Struct

from ..domain.arithmetic.certificate import Hypothesis, Refusal, Span, Step
from ..domain.arithmetic.events import ProblemSolved
from ..domain.arithmetic.solver import BUILTIN_GRAMMAR
from ..domain.errors import InputError
from ..domain.evaluation.solves import certificate_of
from .pack_lookup import pack_body, use_pack
from .problem_files import ProblemFile
from .solver_pool import Solver, solve_batches, worker_count
from .store import Store


class Solution(Struct, frozen=True):
    """An answer with its steps, or a refusal with its reason. The whole certificate is in the event at `position`."""

    id: str | None
    question: str
    status: Literal["answered", "refused"]
    answer: str | None
    """Exact: `28`, `2.5` or `1/3`."""
    unit: str | None
    reason: str | None
    refusal: Refusal | None
    steps: tuple[Step, ...]
    assumptions: tuple[str, ...]
    hypotheses: tuple[Hypothesis, ...]
    unused: tuple[Span, ...]
    branches_enumerated: int
    engine: str
    packs: tuple[str, ...]
    trace_hash: str
    position: int


def solve(store: Store, question: str) -> Solution:
    if any(character == "\0" or "\ud800" <= character <= "\udfff" for character in set(question)):
        raise InputError("The question holds a NUL or half of a surrogate pair. Remove it; nothing was recorded.")
    event = current_solver(store).solve(question)
    (position,) = record_solves(store, [event])
    return _solution(event, position)


def solve_file(store: Store, problems: ProblemFile, jobs: int | None = None) -> Generator[Solution]:
    """Each solution in the file's order, once it is on the record."""
    with closing(problems):
        workers = worker_count(problems.count, jobs)
        batches = solve_batches(current_solver(store), problems.batches(), workers)
        with closing(batches), store.progress("Solving", problems.count) as advance:
            for _, events in batches:
                positions = record_solves(store, events)
                advance(len(events))
                yield from map(_solution, events, positions)


def current_solver(store: Store) -> Solver:
    """The built-in grammar, then every other ratified one by id, so the order of ratifying changes no hash."""
    builtin = use_pack(store, BUILTIN_GRAMMAR, "grammar")
    others = store.query(
        "SELECT sha FROM packs WHERE kind = 'grammar' AND latest AND id != ? ORDER BY id", (builtin.id,)
    )
    packs = (builtin.sha, *(sha for (sha,) in others))
    if ("solver", packs) not in store.cache:
        store.cache["solver", packs] = Solver(packs, [pack_body(store, sha) for sha in packs])
    return store.cache["solver", packs]


def record_solves(store: Store, events: Sequence[ProblemSolved]) -> list[int]:
    return [record.position for record in store.append([("solves", event) for event in events])]


def _solution(event: ProblemSolved, position: int) -> Solution:
    certificate = certificate_of(event)
    return Solution(
        id=event.id,
        question=event.question,
        status=certificate.status,
        answer=certificate.answer,
        unit=certificate.unit,
        reason=certificate.refusal.reason if certificate.refusal else None,
        refusal=certificate.refusal,
        steps=certificate.steps,
        assumptions=certificate.assumptions,
        hypotheses=certificate.hypotheses,
        unused=certificate.unused,
        branches_enumerated=certificate.branches_enumerated,
        engine=event.engine,
        packs=event.packs,
        trace_hash=event.trace_hash,
        position=position,
    )
