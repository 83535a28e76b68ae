"""Threads that wait on the network."""

import threading
from collections.abc import Callable
from queue import SimpleQueue


class Callers:
    """A pool that grows whenever all its threads are busy.

    The standard one joins its threads at exit, so a server that hangs would hold up Ctrl-C.
    """

    def __init__(self) -> None:
        self._calls: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._idle = threading.Semaphore(0)
        self._threads = 0

    def start(self, call: Callable[[], None]) -> None:
        self._calls.put(call)
        if not self._idle.acquire(blocking=False):
            self._threads += 1
            threading.Thread(target=self._serve, name="onrecord-call", daemon=True).start()

    def close(self) -> None:
        """Each thread ends when its call does."""
        for _ in range(self._threads):
            self._calls.put(None)

    def _serve(self) -> None:
        while call := self._calls.get():
            call()
            self._idle.release()
