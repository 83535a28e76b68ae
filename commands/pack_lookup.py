"""Find packs: ratified ones, and built-in ones that are not on this ledger yet."""

from typing import Any

from msgspec import Struct

from ..domain.errors import InputError, StorageError, excerpt, suggest
from ..domain.packs.events import Gate, PackRatified
from ..packs.loader import builtin_packs, builtin_source
from .ratify import examine_builtin, record_pack
from .store import Store


class PackEntry(Struct, frozen=True):
    """`revision` and `position` are None for a built-in pack that this ledger has not used."""

    id: str
    kind: str
    sha: str
    origin: str
    revision: int | None
    position: int | None
    ratified_at: str | None


class PackDetail(PackEntry, frozen=True):
    gates: tuple[Gate, ...]
    body: dict[str, Any]


_ENTRY = "SELECT id, kind, sha, origin, revision, position, ratified_at FROM packs"


def list_packs(store: Store) -> list[PackEntry]:
    entries = [PackEntry(*row) for row in store.query(f"{_ENTRY} WHERE latest")] if store.exists() else []
    for pack_id in builtin_packs().keys() - {entry.id for entry in entries}:
        pack = examine_builtin(pack_id)
        entries.append(PackEntry(pack.id, pack.kind, pack.sha, pack.origin, None, None, None))
    return sorted(entries, key=lambda entry: (entry.kind, entry.id))


def show_pack(store: Store, pack_id: str, kind: str | None = None, revision: int | None = None) -> PackDetail:
    """A pack with its body. Records nothing, and needs no ledger for a built-in pack."""
    entry = _ratified(store, pack_id, revision)
    if entry is not None:
        pack = store.event(entry.position or 0, PackRatified)
    elif revision is not None:
        raise InputError(f'This ledger has no revision {revision} of "{excerpt(pack_id)}". See `onrecord pack list`.')
    elif pack_id in builtin_packs():
        pack = examine_builtin(pack_id)
        entry = PackEntry(pack.id, pack.kind, pack.sha, pack.origin, None, None, None)
    else:
        raise _unknown(store, pack_id, kind)
    _check_kind(entry, kind)
    place = (entry.revision, entry.position, entry.ratified_at)
    return PackDetail(pack.id, pack.kind, pack.sha, pack.origin, *place, pack.gates, pack.body)


def use_pack(store: Store, pack_id: str, kind: str) -> PackEntry:
    """The latest revision, for a decision to pin. A built-in pack ratifies itself here, and again when it changes."""
    entry = _ratified(store, pack_id)
    if pack_id in builtin_packs() and (entry is None or _superseded(store, entry)):
        pack = examine_builtin(pack_id)
        _check_kind(pack, kind)
        if entry is None or entry.sha != pack.sha:
            record_pack(store, pack)
            entry = _ratified(store, pack_id)
    if entry is None:
        raise _unknown(store, pack_id, kind)
    _check_kind(entry, kind)
    return entry


def pack_body(store: Store, sha: str) -> dict[str, Any]:
    """The canonical body that an event pinned by its hash."""
    for (position,) in store.query("SELECT position FROM packs WHERE sha = ? LIMIT 1", (sha,)):
        return store.event(position, PackRatified).body
    raise StorageError(f"The pack {sha} is not on this ledger. Run `onrecord verify`, then `onrecord rebuild`.")


def _superseded(store: Store, entry: PackEntry) -> bool:
    """Whether this release ships other files for a built-in pack. A prompt version never changes."""
    if entry.origin != "builtin" or entry.kind == "prompt":
        return False
    return store.query("SELECT source FROM packs WHERE id = ? AND latest", (entry.id,)) != [(builtin_source(entry.id),)]


def _ratified(store: Store, pack_id: str, revision: int | None = None) -> PackEntry | None:
    if not store.exists():
        return None
    rows = store.query(f"{_ENTRY} WHERE id = ? AND coalesce(revision = ?, latest)", (pack_id, revision))
    return PackEntry(*rows[0]) if rows else None


def _check_kind(pack: PackEntry | PackRatified, kind: str | None) -> None:
    if kind is not None and pack.kind != kind:
        raise InputError(f'"{pack.id}" is a pack of the kind {pack.kind}, not {kind}. See `onrecord pack list`.')


def _unknown(store: Store, pack_id: str, kind: str | None) -> InputError:
    known = [name for name, path in builtin_packs().items() if kind in (None, path.parent.name)]
    if store.exists():
        known += [name for (name,) in store.query("SELECT id FROM packs WHERE coalesce(kind = ?, 1)", (kind,))]
    what = "prompt version" if kind == "prompt" else f"{kind or ''} pack".strip()
    if pack_id.lower().endswith((".toml", ".json")):
        return InputError(
            f'"{excerpt(pack_id)}" looks like a file, not the name of a {what}. '
            "Record it with `onrecord pack ratify FILE`, then use the name that it prints."
        )
    where = f"in {store.file.name}" if store.exists() else f"built in, and there is no ledger at {store.file.name}"
    return InputError(
        f'No {what} "{excerpt(pack_id)}" is {where}.{suggest(pack_id, known)} '
        "`onrecord pack list` shows what there is, and `onrecord pack ratify FILE` adds one."
    )
