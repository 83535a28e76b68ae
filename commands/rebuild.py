"""Make the projections again from the events."""

from collections.abc import Sequence

from msgspec import Struct

from ..domain.errors import InputError, excerpt, suggest
from .store import Store


class Rebuild(Struct, frozen=True):
    events: int
    projections: dict[str, str]
    """A digest of each projection's rows."""


def rebuild(store: Store, names: Sequence[str] = ()) -> Rebuild:
    """Rebuild the named projections, or all. A table's or a view's name stands for its projection."""
    everything = store.runner.projections
    owners = {part.name: each for each in everything for part in (each, *each.tables, *each.views)}
    for name in names:
        if name not in owners:
            raise InputError(
                f'"{excerpt(name)}" is not a projection.{suggest(name, owners)} '
                f"The projections: {', '.join(each.name for each in everything)}."
            )
    chosen = [each for each in everything if not names or each in map(owners.get, names)]
    store.reconcile()
    store.head()
    store.runner.rebuild(chosen)
    with store.reading():
        return Rebuild(store.head(), store.runner.digests(chosen))
