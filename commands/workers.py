"""Runs tasks on every core, and gives their results in order.

The workers are plain child processes. `multiprocessing` would either fork a caller that may have threads, or import
the caller's script again, which breaks one that has no `__main__` guard.
"""

import logging
import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import islice
from queue import SimpleQueue
from typing import IO, Any, TypeVar, cast

MAX_WORKERS = 64
_WORKER = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"

Task = TypeVar("Task")
Result = TypeVar("Result")
_log = logging.getLogger("onrecord")


def cores() -> int:
    return min(MAX_WORKERS, len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1)


@contextmanager
def in_parallel(
    work: Callable[[Task], Result], tasks: Iterable[Task], workers: int, ahead: int = 2
) -> Generator[Iterator[tuple[Task, Result]]]:
    """Each task with `work(task)`. The results do not depend on `workers`.

    `work` is pickled once for each worker, which keeps it between tasks. The first `ahead` tasks for each worker start
    at once, and no more than that ever wait in memory.
    """
    remaining = iter(tasks)
    if workers <= 1:
        yield ((task, work(task)) for task in remaining)
        return
    idle: SimpleQueue[_Worker] = SimpleQueue()
    waiting: deque[tuple[Task, Future[tuple[Result] | None]]] = deque()

    def delegate(task: Task) -> tuple[Result] | None:
        worker = idle.get()
        try:
            return worker.run(task)
        finally:
            idle.put(worker)

    def start(number: int) -> None:
        waiting.extend((task, threads.submit(delegate, task)) for task in islice(remaining, number))

    def results() -> Iterator[tuple[Task, Result]]:
        warned = False
        while waiting:
            task, future = waiting.popleft()
            done = future.result()
            start(1)
            if done is None:
                done = (work(task),)
                if not warned:
                    _log.warning("A worker process stopped or could not start. Its share is being done in this one.")
                warned = True
            yield task, done[0]

    # The workers are stopped first, which frees any thread that is waiting on one.
    with ThreadPoolExecutor(workers) as threads, ExitStack() as running:
        for _ in range(workers):
            idle.put(running.enter_context(closing(_Worker(work))))
        start(workers * ahead)
        yield results()


class _Worker:
    """A child that reads the work, then answers each task. Pickles pass only through the pipes between the two."""

    def __init__(self, work: object) -> None:
        self._opening = pickle.dumps(work)
        self._process: subprocess.Popen[bytes] | None = None
        with suppress(OSError):
            self._process = subprocess.Popen(
                [sys.executable or "", "-c", _WORKER, *map(str, sys.path)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,  # Ctrl-C is the parent's to handle.
            )

    def run(self, task: object) -> tuple[Any] | None:
        """None if the child is gone. A fault in the work then shows when the parent tries the task."""
        if (process := self._process) is None:
            return None
        to_child, from_child = cast(IO[bytes], process.stdin), cast(IO[bytes], process.stdout)
        try:
            to_child.write(self._opening + pickle.dumps(task))
            to_child.flush()
            self._opening = b""
            return (pickle.load(from_child),)
        except (OSError, ValueError, EOFError, pickle.UnpicklingError):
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
    with suppress(EOFError):
        work = pickle.load(sys.stdin.buffer)
        while True:
            sys.stdout.buffer.write(pickle.dumps(work(pickle.load(sys.stdin.buffer))))
            sys.stdout.buffer.flush()
