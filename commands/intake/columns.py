"""Which column holds which field."""

import re
import shlex
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence

from ...domain.errors import InputError, excerpt, suggest
from .cells import RowError, checked, is_blank
from .limits import MAX_COLUMNS, MAX_NAME_CHARACTERS

IGNORE = "ignore"
EXTRA = "extra"
SET_ASIDE = "extra:"
"""Goes before the name of a column that must not be read as the field it is named after."""
_MAX_SHOWN = 12
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060"))


def normalised(name: str) -> str:
    """` Game Type ` and `game-type` are both `game_type`."""
    plain = unicodedata.normalize("NFKC", name[:MAX_NAME_CHARACTERS]).translate(_INVISIBLE).casefold()
    return re.sub(r"[\s-]+", "_", plain.strip())


def _spelling(name: str) -> str:
    """What `user_id`, `userId` and `User ID:` have in common."""
    return normalised(name).replace("_", "").strip("#*:") or name.strip()


class Columns:
    """The fields a reader wants, their other names, and the user's --map."""

    def __init__(
        self,
        required: Sequence[str],
        aliases: Mapping[str, Sequence[str]],
        mapped: Mapping[str, str],
        keep_blank: Sequence[str] = (),
    ) -> None:
        self.required, self.keep_blank = tuple(required), tuple(keep_blank)
        self._fields = {_spelling(field): field for field in (*required, *aliases)}
        self._aliases = {_spelling(alias): field for field, names in aliases.items() for alias in names}
        self._mapped = {_spelling(column): self.field_named(field) for column, field in mapped.items()}
        self._typed = {_spelling(column): column for column in mapped}
        for field, count in Counter(self._mapped.values()).items():
            if count > 1 and field not in (IGNORE, EXTRA):
                raise InputError(f"--map: {count} columns are mapped to {_quoted(field)}. Keep one.")

    def field_named(self, name: str) -> str:
        spelling = _spelling(name)
        return self._fields.get(spelling) or self._aliases.get(spelling) or normalised(name)

    def recognised(self, names: Sequence[str]) -> set[str]:
        """The wanted fields that these column names would give."""
        found = (
            self._mapped.get(key) or self._fields.get(key) or self._aliases.get(key) for key in map(_spelling, names)
        )
        return {field for field in found if field}

    def has_required(self, names: Sequence[str]) -> bool:
        return self.recognised(names).issuperset(self.required)

    def resolve(self, names: Sequence[str]) -> list[str | None]:
        """The name to give each column's cells, or None to drop them."""
        if len(names) > MAX_COLUMNS:
            raise RowError(f"there are {len(names):,} columns, and the limit is {MAX_COLUMNS:,}.")
        try:
            checked(list(names))
        except RowError as error:
            raise RowError(f"a column's name {error}") from None
        spellings = [_spelling(name) for name in names]
        mapped = {self._mapped[key] for key in spellings if key in self._mapped}
        named = {self._fields[key] for key in spellings if key in self._fields and key not in self._mapped}
        fields = [self._field_of(name, mapped, named) for name in names]
        _refuse_clashes(names, fields)
        return fields

    def _field_of(self, name: str, mapped: set[str], named: set[str]) -> str | None:
        """--map comes first, then a field's own name, then its other names."""
        spelling, plain = _spelling(name), normalised(name)
        if field := self._mapped.get(spelling):
            return {IGNORE: None, EXTRA: SET_ASIDE + plain}.get(field, field)
        if (field := self._aliases.get(spelling)) and field not in mapped | named:
            return field
        field = self._fields.get(spelling, plain)
        return SET_ASIDE + plain if field in mapped else field

    def missing(self, names: Sequence[str]) -> str | None:
        """Why a file with these columns cannot be read, if it cannot."""
        present = set(map(_spelling, names))
        for spelling, column in self._typed.items():
            if spelling not in present:
                field = self._mapped[spelling]
                swapped = f" The column comes first: --map {shlex.quote(f'{field}={column}')}."
                hint = swapped if _spelling(field) in present else suggest(column, names)
                return f"--map names the column {_quoted(column)}, but the columns are {_listed(names)}.{hint}"
        return self.missing_required(names)

    def missing_required(self, names: Sequence[str]) -> str | None:
        found = self.recognised(names)
        for field in self.required:
            if field not in found:
                return (
                    f'there is no "{field}" column among {_listed(names)}. '
                    f"Name the one that holds it with --map COLUMN={field}."
                )
        return None

    def cells(self, fields: Sequence[str | None], values: Sequence[object]) -> dict[str, object]:
        """One row's cells that are not blank, by field."""
        cells: dict[str, object] = {}
        for field, value in zip(fields, values, strict=False):
            if field is not None and (field in self.keep_blank or not is_blank(value)):
                try:
                    cells[field] = checked(value)
                except RowError as error:
                    raise RowError(f"{_quoted(field)} {error}") from None
        for field in self.required:
            if field not in cells:
                raise RowError(f'"{field}" is empty. Fill it in or remove the row.')
        return cells


def _refuse_clashes(names: Sequence[str], fields: Sequence[str | None]) -> None:
    first: dict[str, str] = {}
    for name, field in zip(names, fields, strict=True):
        if field is None:
            continue
        if field not in first:
            first[field] = name
        elif _spelling(first[field]) == _spelling(name):
            raise RowError(f"two columns are named {_quoted(name)}. Rename one.")
        else:
            choice = shlex.quote(f"{excerpt(first[field])}={field}")
            both = f"{_quoted(first[field])} and {_quoted(name)}"
            raise RowError(f'{both} could each be the "{field}" column. Choose one, as in --map {choice}.')


def _quoted(name: str) -> str:
    return '"' + excerpt(name, 40).encode(errors="replace").decode() + '"'


def _listed(names: Sequence[str]) -> str:
    named = [name for name in names if name.strip()]
    more = f" and {len(named) - _MAX_SHOWN} more" if len(named) > _MAX_SHOWN else ""
    return (", ".join(map(_quoted, named[:_MAX_SHOWN])) or "none") + more
