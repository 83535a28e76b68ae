"""What each group of `Ledger` methods stands on."""

import os

from ..store import Store

PathLike = str | os.PathLike[str]


class Methods:
    store: Store
