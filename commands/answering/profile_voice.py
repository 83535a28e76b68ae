"""The identity that a profile's sentences are hedged in."""

from ...domain.answers.identity import DEFAULT_IDENTITY
from ...domain.answers.profile_hedging import Hedger
from ..pack_lookup import show_pack
from ..store import Store


def hedger(store: Store, identity: str | None = None) -> Hedger:
    """Records nothing, and needs no ledger for a built-in pack."""
    return Hedger(show_pack(store, identity or DEFAULT_IDENTITY, "identity").body)
