"""Hashes that come out the same in any process, locale and hash seed."""

from hashlib import sha256

import msgspec

_CANONICAL = msgspec.json.Encoder(order="sorted")


def canonical(value: object) -> bytes:
    """Compact UTF-8 JSON with sorted keys."""
    return _CANONICAL.encode(value)


def digest(value: object) -> str:
    """The SHA-256 of `value`'s canonical JSON. Round any float before it comes here."""
    return sha256(_CANONICAL.encode(value)).hexdigest()


def salted_digest(salt: str, text: str) -> str:
    """What an event holds in place of a text. Without the salt it confirms no guess."""
    key, words = salt.encode(), text.encode()
    return sha256(b"%d:%b%d:%b" % (len(key), key, len(words), words)).hexdigest()
