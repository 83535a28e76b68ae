"""Decides whether a pack is new, a revision, or nothing to record."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import msgspec

from ..errors import InputError
from ..hashing import canonical, digest
from .events import Origin, PackRatified
from .kinds import kind_named


@dataclass(frozen=True)
class Standing:
    """The latest revision under a pack's id."""

    kind: str
    revision: int
    sha: str
    used: bool


def examine(raw: Mapping[str, Any], origin: Origin = "user", source: str | None = None) -> PackRatified:
    """Validate a pack and run its gates. The result is the event it would be as a first revision."""
    kind = kind_named(raw.get("kind"))
    checked = kind.check(raw)
    body = msgspec.json.decode(canonical(checked.body))
    sha = digest(body)
    return PackRatified(
        id=checked.id,
        kind=raw["kind"],
        revision=1,
        sha=sha,
        origin=origin,
        source=source,
        gates=checked.gates,
        engine=kind.engine,
        trace_hash=digest([checked.id, raw["kind"], sha, checked.gates, kind.engine]),
        body=body,
    )


def decide(pack: PackRatified, standing: Standing | None) -> PackRatified | None:
    if standing is None:
        return pack
    if standing.sha == pack.sha:
        return None
    if standing.kind != pack.kind:
        raise InputError(f'"{pack.id}" already names a {standing.kind} pack. Choose another id. Nothing was recorded.')
    if standing.used:
        raise InputError(
            f'The prompt version "{pack.id}" is in use with other content, and a used version never changes. '
            "Give the pack a new `version` and ratify it again. Nothing was recorded."
        )
    return msgspec.structs.replace(pack, revision=standing.revision + 1)
