"""Start a pack from its kind's template."""

import re

from ..domain.errors import InputError, excerpt
from ..domain.packs.kinds import KINDS, kind_named
from ..domain.packs.validation import ID_PATTERN


def new_pack(kind: str, pack_id: str) -> str:
    if kind not in KINDS:
        raise InputError(f'"{excerpt(kind)}" is not a kind of pack. Use one of {", ".join(KINDS)}.')
    if not re.fullmatch(ID_PATTERN, pack_id):
        raise InputError(f'"{excerpt(pack_id)}" cannot name a pack. Use letters, digits, dots, dashes and underscores.')
    return kind_named(kind).template(pack_id)
