"""Lift a tombstone, so that an erased subject's or item's rows can be recorded again."""

from msgspec import Struct

from ..domain import erasure
from ..domain.erasure import TombstoneLifted
from ..domain.errors import InputError, excerpt
from .forget import only_task, require_one, tombstones
from .store import Store


class Readmission(Struct, frozen=True):
    subject: str | None
    item: str | None
    position: int


def readmit(store: Store, subject: str | None, item: str | None = None, task: str | None = None) -> Readmission:
    """The erased words do not come back: only rows that are read from now on are recorded."""
    require_one(subject, item, task)
    kind, name = ("item", item or "") if subject is None else ("subject", subject)
    store.head()
    with store.writing():
        standing = tombstones(store, kind, name, task)
        if not standing:
            raise InputError(
                f'The {kind} "{excerpt(name)}" has no tombstone to lift. `onrecord log --type texts.erased` lists '
                "the erasures. Nothing was recorded."
            )
        items = () if item is None else ((only_task(item, list(standing)), item),)
        [record] = store.append([(erasure.STREAM, TombstoneLifted(subject=subject, items=items))])
    return Readmission(subject, item, record.position)
