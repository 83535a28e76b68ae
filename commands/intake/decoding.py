"""A file's bytes as text."""

import codecs
import io
import re
from collections.abc import Generator
from contextlib import contextmanager
from typing import BinaryIO, TextIO

from ...domain.errors import InputError, excerpt

_CHUNK = 1 << 16
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_WIDE = ["utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be"]
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19\x1c-\x1e]")
# What other code pages look like when read as Windows-1252. charset-normalizer cannot judge a few short rows.
_MISREAD = re.compile(
    r"""\ufffd                                       # a byte that Windows-1252 lacks
    | [À-ÿ]{4} | [‚ƒ][^\x00-\x7f]                    # another script
    | [a-z][À-ÖØ-ÞŠŽŸ]                               # a capital inside a word
    | [a-zà-ÿ][¡¢£¤¥¦§¨ª¬¯±³¶¸¹¼½¾¿ƒ†‡ˆ‰˜]+[a-zà-ÿ]  # a sign inside a word
    """,
    re.VERBOSE,
)
_BROKEN = "\udcff"
_KEEP_GOING = "onrecord.broken"

# A lone surrogate marks the place of bad bytes, so that only their row is refused.
codecs.register_error(_KEEP_GOING, lambda error: (_BROKEN, getattr(error, "end", 0)))


@contextmanager
def decoded(stream: BinaryIO, name: str, encoding: str | None) -> Generator[TextIO]:
    """The file as seekable text with its line ends as they are, and without a byte-order mark."""
    encoding = encoding or _detect(stream, name)
    stream.seek(0)
    try:
        is_utf8 = codecs.lookup(encoding).name == "utf-8"
        text = io.TextIOWrapper(stream, "utf-8-sig" if is_utf8 else encoding, _KEEP_GOING, newline="")
    except (LookupError, ValueError):
        raise InputError(f"--encoding: {excerpt(encoding)!r} is not known. Try utf-8, utf-16 or cp1252.") from None
    try:
        yield text
    except UnicodeError:
        raise InputError(f"{name}: this is not {encoding} text. Name its encoding with --encoding.") from None
    finally:
        text.detach()


def _detect(stream: BinaryIO, name: str) -> str:
    stream.seek(0)
    head = stream.read(_CHUNK)
    for mark, encoding in _MARKS.items():
        if head.startswith(mark):
            return encoding
    if len(_CONTROL.findall(head)) > max(3, len(head) // 20):
        return _wide_encoding(head, name)
    return "utf-8" if _is_mostly_utf8(stream) else _legacy_encoding(stream, name)


def _wide_encoding(head: bytes, name: str) -> str:
    from charset_normalizer import from_bytes

    for match in from_bytes(head, cp_isolation=_WIDE, threshold=1.0):
        if "\x00" not in str(match) and re.search(r"[A-Za-z]{2}.*[\r\n}]", str(match)[:5000]):
            return match.encoding
    raise InputError(f"{name}: this is not a text file. Save it as CSV, JSON or xlsx, or name its --encoding.")


def _is_mostly_utf8(stream: BinaryIO) -> bool:
    """Other encodings seldom form a valid UTF-8 sequence, so a few bad bytes among good ones are damage."""
    stream.seek(0)
    decoder = codecs.getincrementaldecoder("utf-8")(_KEEP_GOING)
    beyond_ascii = broken = 0
    while chunk := stream.read(_CHUNK):
        text = decoder.decode(chunk)
        beyond_ascii += len(text) - len(text.encode("ascii", "ignore"))
        broken += text.count(_BROKEN)
    cut_off = len(decoder.decode(b"", final=True))
    return 2 * (broken + cut_off) <= beyond_ascii + cut_off


def _legacy_encoding(stream: BinaryIO, name: str) -> str:
    """Windows-1252 where that reads well. Other code pages are too alike to pick one without asking."""
    sample = _lines_beyond_ascii(stream)
    western = sample.decode("cp1252", "replace")
    if 20 * len(_MISREAD.findall(western)) <= len(re.findall(r"[^\x00-\x7f]+", western)):
        return "cp1252"
    from charset_normalizer import from_bytes

    best = from_bytes(sample, cp_exclusion=_WIDE).best()
    guess = best.encoding if best else "cp1252"
    raise InputError(f"{name}: this is not UTF-8. Name its encoding, perhaps --encoding {guess}, or save it as UTF-8.")


def _lines_beyond_ascii(stream: BinaryIO) -> bytes:
    stream.seek(0)
    sample = bytearray()
    while len(sample) < _CHUNK and (line := stream.readline(_CHUNK)):
        if not line.isascii():
            sample += line
    return bytes(sample)
