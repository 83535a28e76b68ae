"""Which lexicon packs answer, and in what order."""

from collections.abc import Sequence

from ..errors import InputError, excerpt, suggest
from .events import MountAction, MountsChanged

DEFAULT_MOUNTS = (
    "en_minimal_v1",
    "en_core_cognition_v1",
    "en_core_relations_v1",
    "he_logos_micro_v1",
    "grc_logos_micro_v1",
)
MAX_MOUNTS = 50


def decide(
    mounted: tuple[str, ...], action: MountAction, packs: Sequence[str], *, first: bool = False
) -> MountsChanged | None:
    """None when nothing would change. Reordering puts the named packs first; the rest keep their order."""
    named = tuple(dict.fromkeys(packs))
    rest = tuple(pack for pack in mounted if pack not in named)
    if action != "mount":
        _check_mounted(named, mounted)
    if action == "unmount":
        after = rest
    elif action == "reorder" or first:
        after = (*named, *rest)
    else:
        after = tuple(dict.fromkeys((*mounted, *named)))
    if len(after) > MAX_MOUNTS:
        raise InputError(f"At most {MAX_MOUNTS} packs can be mounted. Unmount one first. Nothing was recorded.")
    return (
        None
        if after == mounted
        else MountsChanged(action=action, packs=named, first=first, before=mounted, after=after)
    )


def _check_mounted(named: Sequence[str], mounted: Sequence[str]) -> None:
    for pack in named:
        if pack not in mounted:
            raise InputError(
                f'"{excerpt(pack)}" is not mounted.{suggest(pack, mounted)} '
                "`onrecord pack mounts` shows what is. Nothing was recorded."
            )
