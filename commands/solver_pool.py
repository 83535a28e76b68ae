"""Solves batches of problems on every core, in order.

The workers are plain child processes. `multiprocessing` would either fork a caller that may have threads, or import
the caller's script again, which breaks one that has no `__main__` guard.
"""

import logging
import os
import subprocess
import sys
from collections import deque
from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from functools import cached_property
from queue import SimpleQueue
from typing import IO, Any, cast

import msgspec

from ..domain.arithmetic.events import ProblemSolved
from ..domain.arithmetic.solver import Grammar, load_grammar
from ..domain.errors import InputError
from ..domain.evaluation.solves import solved
from ..domain.evaluation.word_problems import Problem

PROBLEMS_PER_WORKER = 150
"""With fewer than this each, starting workers takes longer than they save."""
MAX_JOBS = 64
BATCHES_AHEAD = 2
"""For each worker. It bounds memory, however long the file is."""
_WORKER = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"

Batch = list[Problem]
_log = logging.getLogger(__name__)


class Solver:
    """The solver under a list of grammar packs, given by their hashes and bodies."""

    def __init__(self, packs: Sequence[str], bodies: Sequence[dict[str, Any]]) -> None:
        self.packs = tuple(packs)
        self.bodies = bodies

    @cached_property
    def grammar(self) -> Grammar:
        return load_grammar(self.bodies)

    def solve(self, question: str, problem_id: str | None = None) -> ProblemSolved:
        return solved(question, self.grammar, self.packs, problem_id)

    def solve_batch(self, batch: Batch) -> list[ProblemSolved]:
        return [self.solve(problem.question, problem.id) for problem in batch]


def worker_count(problems: int, jobs: int | None) -> int:
    if jobs is None:
        cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
        return max(1, min(cores, MAX_JOBS, problems // PROBLEMS_PER_WORKER))
    if not 1 <= jobs <= MAX_JOBS:
        raise InputError(f"--jobs: {jobs} is not between 1 and {MAX_JOBS}. Leave it out to use every core.")
    return jobs


def solve_batches(
    solver: Solver, batches: Iterable[Batch], workers: int
) -> Generator[tuple[Batch, list[ProblemSolved]]]:
    """Each batch with its solves, in the order given. The results do not depend on `workers`."""
    if workers == 1:
        yield from ((batch, solver.solve_batch(batch)) for batch in batches)
        return
    idle: SimpleQueue[_Worker] = SimpleQueue()

    def delegate(batch: Batch) -> list[ProblemSolved] | None:
        worker = idle.get()
        try:
            return worker.solve(batch)
        finally:
            idle.put(worker)

    waiting: deque[tuple[Batch, Future[list[ProblemSolved] | None]]] = deque()
    warned = False

    def oldest() -> tuple[Batch, list[ProblemSolved]]:
        nonlocal warned
        batch, future = waiting.popleft()
        solves = future.result()
        if solves is None and not warned:
            _log.warning("A solver process stopped or could not start. Its share is being solved in this one.")
            warned = True
        return batch, solves or solver.solve_batch(batch)

    # The workers are stopped first, which frees any thread that is waiting on one.
    with ThreadPoolExecutor(workers) as threads, ExitStack() as running:
        for _ in range(workers):
            idle.put(running.enter_context(closing(_Worker(solver))))
        for batch in batches:
            waiting.append((batch, threads.submit(delegate, batch)))
            if len(waiting) > workers * BATCHES_AHEAD:
                yield oldest()
        while waiting:
            yield oldest()


class _Worker:
    """A child that reads the packs as one line of JSON, then answers each line of problems with a line of solves."""

    def __init__(self, solver: Solver) -> None:
        self._opening = _line((solver.packs, solver.bodies))
        self._process: subprocess.Popen[bytes] | None = None
        with suppress(OSError):
            self._process = subprocess.Popen(
                [sys.executable or "", "-c", _WORKER, *map(str, sys.path)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,  # Ctrl-C is the parent's to handle.
            )

    def solve(self, batch: Batch) -> list[ProblemSolved] | None:
        """None if the child is gone. A fault in the solver then shows when the parent tries the batch."""
        if self._process is None:
            return None
        to_child, from_child = cast(IO[bytes], self._process.stdin), cast(IO[bytes], self._process.stdout)
        try:
            to_child.write(self._opening + _line(batch))
            to_child.flush()
            self._opening = b""
            return msgspec.json.decode(from_child.readline(), type=list[ProblemSolved])
        except (OSError, ValueError, msgspec.DecodeError):
            self.close()
            return None

    def close(self) -> None:
        if (process := self._process) is not None:
            self._process = None
            process.kill()
            process.wait()
            for pipe in (process.stdout, process.stdin):
                with suppress(OSError):
                    cast(IO[bytes], pipe).close()


def serve() -> None:
    """A worker's whole life. It ends with its input, so it cannot outlive the parent."""
    solver = Solver(*msgspec.json.decode(sys.stdin.buffer.readline()))
    for line in sys.stdin.buffer:
        sys.stdout.buffer.write(_line(solver.solve_batch(msgspec.json.decode(line, type=list[Problem]))))
        sys.stdout.buffer.flush()


def _line(value: object) -> bytes:
    return msgspec.json.encode(value) + b"\n"
