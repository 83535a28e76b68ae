"""Mount, unmount and reorder lexicon packs."""

import json
from collections.abc import Sequence

from msgspec import Struct

from ...domain.answers import mounts
from ...domain.answers.events import MountAction
from ..pack_lookup import show_pack, use_pack
from ..store import Store


class Mounts(Struct, frozen=True):
    """The mounted packs, in the order that they are searched."""

    mounted: tuple[str, ...]
    changed: bool = False


def mounted_packs(store: Store) -> tuple[str, ...]:
    rows = store.query("SELECT packs FROM lexicon_mounts ORDER BY position DESC LIMIT 1") if store.exists() else []
    return tuple(json.loads(rows[0][0])) if rows else mounts.DEFAULT_MOUNTS


def change_mounts(store: Store, action: MountAction, packs: Sequence[str], *, first: bool = False) -> Mounts:
    if not store.exists():
        # A slip must not leave an empty ledger behind.
        mounts.decide(mounts.DEFAULT_MOUNTS, action, packs)
        for pack in packs:
            show_pack(store, pack, "lexicon")
    with store.writing():
        for pack in packs if action == "mount" else ():
            use_pack(store, pack, "lexicon")
        event = mounts.decide(mounted_packs(store), action, packs, first=first)
        if event is not None:
            store.append([("mounts", event)])
        return Mounts(mounted_packs(store), changed=event is not None)
