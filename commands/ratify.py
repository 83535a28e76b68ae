"""Put packs on the record."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct

from ..domain.errors import InputError
from ..domain.packs import ratification
from ..domain.packs.events import Gate, PackRatified
from ..domain.packs.kinds import InvalidPackError
from ..packs.loader import builtin_packs, builtin_source, check_values, read_pack
from .store import Store

PackSource = str | os.PathLike[str] | Mapping[str, Any]


class Ratification(Struct, frozen=True):
    id: str
    kind: str
    sha: str
    new: bool
    revision: int
    gates: tuple[Gate, ...]


def ratify(store: Store, sources: Sequence[PackSource]) -> list[Ratification]:
    """Check every pack, then record those that are new: all of them or none."""
    packs: list[PackRatified] = []
    errors: list[InputError] = []
    for source in sources:
        try:
            packs.append(_examine(source))
        except InputError as error:
            errors.append(error)
    if errors:
        raise errors[0] if len(errors) == 1 else InputError("\n".join(map(str, errors)))
    with store.writing():
        return [record_pack(store, pack) for pack in packs]


def record_pack(store: Store, pack: PackRatified) -> Ratification:
    with store.writing():
        standing = _standing(store, pack.id)
        event = ratification.decide(pack, standing)
        if event is not None:
            store.append([(f"pack:{pack.id}", event)])
    revision = (event or standing or pack).revision
    return Ratification(pack.id, pack.kind, pack.sha, event is not None, revision, pack.gates)


def examine_builtin(pack_id: str) -> PackRatified:
    return ratification.examine(read_pack(builtin_packs()[pack_id]), "builtin", builtin_source(pack_id))


def _examine(source: PackSource) -> PackRatified:
    if isinstance(source, Mapping):
        place, raw = "The pack", dict(source)
        check_values(raw, place)
    else:
        place, raw = os.fspath(source), read_pack(Path(source))
    try:
        pack = ratification.examine(raw)
    except InvalidPackError as error:
        raise InvalidPackError(list(error.problems), place) from None
    if pack.id not in builtin_packs():
        return pack
    shipped = examine_builtin(pack.id)
    if shipped.sha == pack.sha:
        return shipped
    if shipped.kind == "prompt" or shipped.kind != pack.kind:
        raise InputError(
            f'{place}: "{pack.id}" names a built-in {shipped.kind} pack, which never changes. '
            "Give this one another name. Nothing was recorded."
        )
    return pack


def _standing(store: Store, pack_id: str) -> ratification.Standing | None:
    for kind, revision, sha in store.query("SELECT kind, revision, sha FROM packs WHERE id = ? AND latest", (pack_id,)):
        # Whatever is recorded under a prompt version goes to the stream of its name.
        used = kind == "prompt" and store.log.chain.stream_version(f"version:{pack_id}") > 0
        return ratification.Standing(kind, revision, sha, used)
    return None
