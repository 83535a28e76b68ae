"""The gates of a grammar pack."""

from collections.abc import Mapping
from typing import Any, Literal

from ..packs.events import Gate
from ..packs.kinds import Checked, PackKind
from ..packs.validation import PackId, Strict, canonical_body, parse


class GrammarPack(Strict):
    kind: Literal["grammar"]
    id: PackId
    description: str = ""
    verbs: dict[str, list[str]] = {}


def check(raw: Mapping[str, Any]) -> Checked:
    pack = parse(GrammarPack, raw)
    return Checked(pack.id, canonical_body(pack), (Gate("verbs", f"{sum(map(len, pack.verbs.values()))} verbs"),))


KIND = PackKind("grammar-gates-1", check, lambda name: f'kind = "grammar"\nid = "{name}"\n')
