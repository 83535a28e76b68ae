"""The hash chain. docs/ledger-format.md describes it for other programs."""

import re
from hashlib import sha256

from ..domain.errors import InputError

GENESIS = "0" * 64

Row = tuple[int, str, int, str, str, str, str]
"""position, stream, stream_version, type, recorded_at, body, hash"""
TextRow = tuple[int, str, str | None, str | None]
"""position, name, salt, text"""


def link_of(previous: str, row: Row) -> str:
    """An event's hash: the previous hash and every other column, each as `<length in bytes>:<UTF-8>`."""
    position, stream, stream_version, kind, at, body, _ = row
    number, version = str(position), str(stream_version)
    framed = (
        f"{len(previous)}:{previous}{len(number)}:{number}{len(stream)}:{stream}{len(version)}:{version}"
        f"{len(kind)}:{kind}{len(at)}:{at}{len(body)}:{body}"
    )
    if framed.isascii():  # A character is then a byte, which saves encoding each column on its own.
        return sha256(framed.encode()).hexdigest()
    columns = [column.encode() for column in (previous, number, stream, version, kind, at, body)]
    return sha256(b"".join(b"%d:%b" % (len(column), column) for column in columns)).hexdigest()


def format_head(position: int, event_hash: str) -> str:
    return f"{position}:{event_hash}"


def parse_head(head: str) -> tuple[int, str]:
    found = re.fullmatch(r"([0-9]{1,18}):([0-9a-f]{64})", head.strip().lower())
    if found is None:
        raise InputError("--head: this is not a head. Pass the whole POSITION:HASH string that `verify` printed.")
    return int(found[1]), found[2]
