"""The difference between two prompt packs."""

from collections.abc import Iterator
from typing import Any, cast

from msgspec import Struct

from ..classification.prompt import PromptPack


class PackChange(Struct, frozen=True):
    """One key that differs. For a list, `a` and `b` hold only the entries that the other pack lacks."""

    path: tuple[str, ...]
    a: Any
    b: Any


def pack_changes(a: PromptPack, b: PromptPack) -> list[PackChange]:
    """Settings first, then what differs in the fields."""
    before, after = (pack.model_dump(mode="json", exclude={"version"}) for pack in (a, b))
    return sorted(_changes((), before, after), key=lambda change: (change.path[0] == "fields", change.path))


def _changes(path: tuple[str, ...], a: Any, b: Any) -> Iterator[PackChange]:
    if a == b:
        return
    if isinstance(a, dict) and isinstance(b, dict):
        before, after = cast(dict[str, Any], a), cast(dict[str, Any], b)
        for key in before.keys() | after.keys():
            yield from _changes((*path, key), before.get(key), after.get(key))
    elif isinstance(a, list) and isinstance(b, list):
        old, new = dict.fromkeys(cast(list[str], a)), dict.fromkeys(cast(list[str], b))
        yield PackChange(path, [each for each in old if each not in new], [each for each in new if each not in old])
    else:
        yield PackChange(path, a, b)
