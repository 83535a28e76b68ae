"""Hedge a sentence at a given alignment. It records nothing, and needs no ledger for a built-in identity."""

import logging
from collections.abc import Collection

from ...domain.answers.answer import check_text
from ...domain.answers.hedging import Hedged, hedge
from ...domain.answers.identity import DEFAULT_IDENTITY, Identity
from ...domain.errors import InputError, excerpt, suggest
from ..pack_lookup import show_pack
from ..store import Store

_log = logging.getLogger("onrecord")


def say(
    store: Store,
    text: str,
    alignment: float,
    deviation: Collection[str] = (),
    identity: str | None = None,
    lang: str = "en",
    names: Collection[str] = (),
) -> Hedged:
    check_text(text, "sentence")
    if not 0 <= alignment <= 1:
        raise InputError(f"--alignment: {alignment} is not between 0 and 1.")
    voice = Identity(show_pack(store, identity or DEFAULT_IDENTITY, "identity").body)
    known = sorted({*voice.weights, *voice.axis_hedges("en"), *voice.axis_hedges(lang)})
    for axis in sorted(set(deviation).difference(known)):
        _log.warning('%s has no axis "%s", so it chooses no phrase.%s', voice.id, excerpt(axis), suggest(axis, known))
    return hedge(voice, text, alignment, deviation, lang=lang, names=names)
