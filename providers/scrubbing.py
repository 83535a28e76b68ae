"""Makes what a server sent fit to keep: no key, and nothing that a ledger cannot store."""

import os
import re

from ..domain.errors import excerpt

HIDDEN = "[hidden]"
MIN_SECRET = 6
"""A shorter value is a stand-in for a server that needs no key, and hiding it would garble ordinary words."""
MAX_MESSAGE = 300
_SECRET_VARIABLE = re.compile(r"_(API_KEY|ADMIN_KEY|TOKEN|SECRET)$")
_PASSWORD_IN_URL = re.compile(r"://[^/\s:@]*:([^/\s]+)@")
_LOOKS_SECRET = re.compile(r"\bsk-[\w*.-]{4,}|(?<=://)[^/\s]+(?=@)")
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def storable(text: str) -> str:
    return _UNSTORABLE.sub("\ufffd", text)


class Scrubber:
    """Hides the keys that the environment holds, and any `others`."""

    def __init__(self, *others: str | None) -> None:
        found = [other or "" for other in others]
        for name, value in os.environ.items():
            if _SECRET_VARIABLE.search(name):
                found.append(value)
            elif name.endswith("_BASE_URL"):
                found += _PASSWORD_IN_URL.findall(value)
            elif name.endswith("_CUSTOM_HEADERS"):
                found += [line.partition(":")[2].removeprefix(" Bearer") for line in value.splitlines()]
        secrets = {secret.strip() for secret in found if len(secret.strip()) >= MIN_SECRET}
        self._secrets = sorted(secrets, key=len, reverse=True)

    def text(self, text: str, public: str = "") -> str:
        """`text` as it came, but for keys. A stand-in key that is also a word of `public` is no secret."""
        for secret in self._secrets:
            if secret in text and secret not in public:
                text = text.replace(secret, HIDDEN)
        return storable(text)

    def message(self, text: str) -> str:
        """One short line. Servers also quote keys in part, so whatever looks like one goes too."""
        return excerpt(_LOOKS_SECRET.sub(HIDDEN, self.text(text)[: MAX_MESSAGE * 8]), MAX_MESSAGE)
