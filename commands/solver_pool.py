"""Solves batches of problems on every core, in order."""

from collections.abc import Generator, Iterable, Sequence
from functools import cached_property
from typing import Any

from ..domain.arithmetic.events import ProblemSolved
from ..domain.arithmetic.solver import Grammar, load_grammar
from ..domain.errors import InputError
from ..domain.evaluation.solves import solved
from ..domain.evaluation.word_problems import Problem
from .workers import MAX_WORKERS, cores, in_parallel

PROBLEMS_PER_WORKER = 150
"""With fewer than this each, starting workers takes longer than they save."""

Batch = list[Problem]


class Solver:
    """The solver under a list of grammar packs, given by their hashes and bodies."""

    def __init__(self, packs: Sequence[str], bodies: Sequence[dict[str, Any]]) -> None:
        self.packs = tuple(packs)
        self.bodies = bodies

    def __reduce__(self) -> tuple[object, ...]:
        """A worker loads the grammar for itself."""
        return Solver, (self.packs, self.bodies)

    @cached_property
    def grammar(self) -> Grammar:
        return load_grammar(self.bodies)

    def solve(self, question: str, problem_id: str | None = None) -> ProblemSolved:
        return solved(question, self.grammar, self.packs, problem_id)

    def solve_batch(self, batch: Batch) -> list[ProblemSolved]:
        return [self.solve(problem.question, problem.id) for problem in batch]


def worker_count(problems: int, jobs: int | None) -> int:
    if jobs is None:
        return max(1, min(cores(), problems // PROBLEMS_PER_WORKER))
    if not 1 <= jobs <= MAX_WORKERS:
        raise InputError(f"--jobs: {jobs} is not between 1 and {MAX_WORKERS}. Leave it out to use every core.")
    return jobs


def solve_batches(
    solver: Solver, batches: Iterable[Batch], workers: int
) -> Generator[tuple[Batch, list[ProblemSolved]]]:
    """Each batch with its solves, in the order given. The results do not depend on `workers`."""
    with in_parallel(solver.solve_batch, batches, workers) as results:
        yield from results
