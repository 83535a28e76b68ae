"""Reads a pack from TOML, JSON or a folder. A pack is data: nothing in it is imported or run."""

import json
import tomllib
from collections.abc import Iterable
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, cast

from ..domain.errors import InputError

MAX_PACK_BYTES = 50_000_000
MAX_DEPTH = 16
MANIFESTS = ("manifest.toml", "manifest.json")
_SUFFIXES = (".toml", ".json", ".jsonl")


def read_pack(path: Path) -> dict[str, Any]:
    """A file is the whole pack. In a folder the manifest is, and each other data file is the key of its name."""
    try:
        files = pack_files(path)
        if sum(file.stat().st_size for file in files) > MAX_PACK_BYTES:
            raise InputError(f"{path}: a pack may be at most 50 MB. Split it or use fewer examples.")
        pack = _read(files[0])
        if not isinstance(pack, dict):
            raise InputError(f"{files[0]}: a pack is a table of keys, beginning with `kind`. See `onrecord pack new`.")
        pack = cast(dict[str, Any], pack)
        for file in files[1:]:
            if file.stem in pack:
                raise InputError(f'{file}: the pack already has the key "{file.stem}". Keep one of the two.')
            pack[file.stem] = _read(file)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}. Check the path.") from error
    check_values(pack, str(path))
    return pack


def pack_files(path: Path) -> list[Path]:
    """The manifest first."""
    if path.name in MANIFESTS:
        path = path.parent
    if not path.is_dir():
        return [path]
    files = sorted(file for file in path.iterdir() if file.suffix in _SUFFIXES and not file.name.startswith("."))
    if not any(file.name in MANIFESTS for file in files):
        raise InputError(f"{path}: this folder has no manifest.toml. Name the pack files in it one by one.")
    return sorted(files, key=lambda file: file.name not in MANIFESTS)


@cache
def builtin_packs() -> dict[str, Path]:
    """Each built-in pack by id. Its kind is the name of the folder it is in."""
    return {
        path.name if path.is_dir() else path.stem: path
        for path in sorted(Path(__file__).parent.glob("*/*"))
        if path.suffix == ".toml" or (path / MANIFESTS[0]).exists()
    }


@cache
def builtin_source(pack_id: str) -> str:
    """A digest of a built-in pack's files, far cheaper than validating them."""
    files = pack_files(builtin_packs()[pack_id])
    return sha256(b"".join(sha256(file.read_bytes()).digest() for file in files)).hexdigest()


def check_values(pack: object, place: str) -> None:
    """Refuse what JSON in SQL cannot hold: deep nesting, NUL and lone surrogates."""
    level: list[object] = [pack]
    for _ in range(MAX_DEPTH):
        strings = "".join(value for value in level if isinstance(value, str))
        try:
            strings.encode()
        except UnicodeEncodeError:
            raise InputError(f"{place}: a string holds half of a surrogate pair. Remove that escape.") from None
        if "\0" in strings:
            raise InputError(f"{place}: a string holds a NUL character. Remove it.")
        level = [child for value in level for child in _children(value)]
    if level:
        raise _too_deep(place)


def _children(value: object) -> Iterable[object]:
    if isinstance(value, dict):
        table = cast(dict[object, object], value)
        return (*table, *table.values())
    return cast(list[object], value) if isinstance(value, list) else ()


def _read(file: Path) -> object:
    with file.open("rb") as stream:
        content = stream.read(MAX_PACK_BYTES + 1)
    if len(content) > MAX_PACK_BYTES:
        raise InputError(f"{file}: a pack may be at most 50 MB. Split it or use fewer examples.")
    place = str(file)
    try:
        text = content.decode(json.detect_encoding(content)).replace("\r\n", "\n").replace("\r", "\n")
        if file.suffix.lower() == ".jsonl":
            rows: list[object] = []
            for number, line in enumerate(text.split("\n"), 1):
                place = f"{file}, line {number}"
                if line.strip():
                    rows.append(_JSON.decode(line))
            return rows
        if file.suffix.lower() == ".json" or text.lstrip().startswith("{"):
            return _JSON.decode(text)
        return tomllib.loads(text)
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError(f"{file}, line {line}: this is not UTF-8. Save the file as UTF-8 and try again.") from None
    except RecursionError:
        raise _too_deep(place) from None
    except ValueError as error:
        raise InputError(f"{place}: {error}. Correct the syntax; nothing was recorded.") from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    table: dict[str, object] = {}
    for key, value in pairs:
        if key in table:
            raise ValueError(f'the key "{key[:80]}" appears twice')
        table[key] = value
    return table


_JSON = json.JSONDecoder(object_pairs_hook=_without_repeats)


def _too_deep(place: str) -> InputError:
    return InputError(f"{place}: values are nested more than {MAX_DEPTH} deep, which no pack needs. Flatten them.")
