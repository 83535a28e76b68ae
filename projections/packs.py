"""Every ratified pack, a row for each revision. The body stays in the event at `position`."""

from collections.abc import Sequence

from ..domain.events import Record
from ..domain.packs.events import PackRatified
from .base import Projection, Table, Tables

PACKS = Table(
    "packs",
    "Each revision of each ratified pack. Its body is in the event at `position`.",
    {
        "id": str,
        "revision": int,
        "kind": str,
        "sha": str,
        "task": str,
        "model": str,
        "origin": str,
        "source": str,
        "latest": int,
        "position": int,
        "ratified_at": str,
    },
    key=("id", "revision"),
    indexes=(("sha",),),
)


def fold(tables: Tables, records: Sequence[Record]) -> None:
    for record in records:
        if isinstance(pack := record.event, PackRatified):
            tables.run("UPDATE {packs} SET latest = 0 WHERE id = ?", (pack.id,))
            about = (pack.kind, pack.sha, pack.body.get("task"), pack.body.get("model"), pack.origin, pack.source)
            tables.put(PACKS, (pack.id, pack.revision, *about, 1, record.position, record.recorded_at))


PROJECTION = Projection("packs", 1, tables=(PACKS,), handles=(PackRatified,), fold=fold)
