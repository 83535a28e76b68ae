"""Score the solver on word problems with known answers."""

from contextlib import closing

from msgspec.structs import replace

from ...domain.arithmetic.solver import ENGINE
from ...domain.errors import InputError
from ...domain.evaluation.events import RunRecorded
from ...domain.evaluation.word_problems import MathTally
from ..problem_files import ProblemFile
from ..solve import current_solver, record_solves
from ..solver_pool import solve_batches, worker_count
from ..store import Store
from .results import Evaluation, conclude, record_pages


def score_problems(store: Store, problems: ProblemFile, run: RunRecorded, jobs: int | None) -> Evaluation:
    """`run` says what is being scored. Each solve is recorded too, unless it keeps only totals."""
    tally = MathTally()
    pages: list[int] = []
    with closing(problems):
        if not problems.count:
            raise InputError(f"{run.lane} holds no problem to score. Nothing was recorded.")
        workers = worker_count(problems.count, jobs)
        solver = current_solver(store)
        batches = solve_batches(solver, problems.batches(), workers)
        with closing(batches), store.progress("Solving", problems.count) as advance:
            for batch, solves in batches:
                if run.totals_only:
                    for problem, solve in zip(batch, solves, strict=True):
                        tally.add(problem, solve)
                else:
                    with store.writing():
                        cases = zip(batch, solves, record_solves(store, solves), strict=True)
                        pages += record_pages(store, run.lane, [tally.add(*case) for case in cases])
                advance(len(batch))
    return conclude(store, tally.close(replace(run, engine=ENGINE, packs=solver.packs, pages=tuple(pages))))
