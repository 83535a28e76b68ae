"""A worker's share of a job that workers on other hosts may be running too."""

import math
import threading
import time
from collections.abc import Generator, Iterable, Sequence
from contextlib import contextmanager, suppress
from itertools import islice

from ...domain.errors import StorageError
from ...ledger import postgres_leases
from ...ledger.postgres_leases import Leases
from ...ledger.postgres_mirror import Mirror

LOOK_AHEAD = 200
"""How many ids a claim offers beyond those it wants, since other workers have taken some."""
POLL_SECONDS = 0.05
RENEWALS_PER_LEASE = 5
MAX_BUDGET_WAIT_SECONDS = 120
MAX_START_SECONDS = 30
"""Workers started together share one budget, even if one has spent it before another is ready."""


class LeasedShare:
    def __init__(self, leases: Leases, ids: Iterable[str], cap: float | None) -> None:
        self._leases = leases
        self._cap = math.inf if cap is None else cap
        self._ids = iter(ids)
        self._wanted: list[str] = []
        self._spent = self._reserved = 0.0
        self._calls = 0

    def claim(self, most: int) -> Sequence[str] | None:
        """None when nothing is free. `wait_for_more` then tells whether anything will be."""
        while True:
            self._wanted += islice(self._ids, max(0, most + LOOK_AHEAD - len(self._wanted)))
            if claimed := self._leases.claim(self._wanted, most):
                mine = set(claimed)
                self._wanted = [item for item in self._wanted if item not in mine]
                return claimed
            if not self._wanted:
                return None
            self._wanted.clear()

    def finish(self, ids: Sequence[str]) -> None:
        if ids:
            self._leases.finish(ids)

    def wait_for_more(self) -> bool:
        """Wait until the others are done (False) or one has left items behind (True). Finish every claim first."""
        while self._leases.others_busy():
            if self._leases.any_orphan():
                return True
            time.sleep(POLL_SECONDS)
        return False

    def reserve(self, usd: float) -> bool:
        """With no call of its own to attend to, it waits for what the others' calls may give back."""
        deadline = time.monotonic() + (0 if self._calls else MAX_BUDGET_WAIT_SECONDS)
        while (outcome := self._leases.reserve(self._spent, self._reserved + usd, self._cap)) == "not yet":
            if time.monotonic() >= deadline:
                break
            time.sleep(POLL_SECONDS)
        if outcome == "granted":
            self._reserved += usd
            self._calls += 1
        return outcome == "granted"

    def settle(self, reserved: float, spent: float) -> None:
        self._calls -= 1
        self._reserved = self._reserved - reserved if self._calls else 0.0
        self._spent += spent
        self._leases.settle(self._spent, self._reserved)


@contextmanager
def leased_share(mirror: Mirror, job: str, ids: Iterable[str], cap: float | None) -> Generator[LeasedShare]:
    leases = Leases(mirror.server, job)
    leases.join(started_ago=min(MAX_START_SECONDS, time.monotonic() - mirror.idle_since))
    stop = threading.Event()
    renewing = threading.Thread(target=_renew, args=(leases, stop), daemon=True)
    renewing.start()
    try:
        yield LeasedShare(leases, ids, cap)
    finally:
        stop.set()
        with suppress(StorageError):  # The lease then runs out by itself.
            leases.leave()
        renewing.join(timeout=1)
        mirror.idle_since = time.monotonic()


def _renew(leases: Leases, stop: threading.Event) -> None:
    """In a thread of its own, so that neither a slow model nor a long write loses the lease."""
    while not stop.wait(postgres_leases.LEASE_SECONDS / RENEWALS_PER_LEASE):
        with suppress(StorageError):  # The run meets the same fault at its next step, and reports it.
            leases.renew()
