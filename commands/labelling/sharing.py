"""One worker's share of a run: which items it takes, and what it may spend."""

from collections.abc import Generator, Iterable, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Protocol

from ..store import Store
from .budget import Budget, OwnBudget
from .limits import Limits


class Share(Budget, Protocol):
    """Used from one thread, and never inside a transaction. `reserve` and `settle` are called only under a cap."""

    def claim(self, most: int) -> Sequence[str] | None:
        """Up to `most` ids for this worker. None when none is free."""
        ...

    def finish(self, ids: Sequence[str]) -> None:
        """These are on the record: as labels, as failures, or from before."""
        ...

    def wait_for_more(self) -> bool:
        """With every claim finished: wait until the others are done (False) or one has left items behind (True)."""
        ...


class WholeRun(OwnBudget):
    """The share of a worker that has no company."""

    def __init__(self, ids: Iterable[str], cap: float | None) -> None:
        super().__init__(cap)
        self._ids = iter(ids)

    def claim(self, most: int) -> Sequence[str] | None:
        return list(islice(self._ids, most)) or None

    def finish(self, ids: Sequence[str]) -> None:
        """Nobody else needs to know."""

    def wait_for_more(self) -> bool:
        return False


@contextmanager
def share_of(store: Store, job: str | None, ids: Iterable[str], limits: Limits) -> Generator[Share]:
    """Workers that name the same `job` have the same `ids`. It is None for a run that cannot be shared."""
    if store.mirror is None or job is None:
        yield WholeRun(ids, limits.max_cost)
        return
    from .leasing import leased_share  # It needs psycopg.

    with leased_share(store.mirror, job, ids, limits.max_cost) as share:
        yield share
