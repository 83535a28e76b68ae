"""Prefixes a sentence with the phrase that names what is weak about it."""

from collections.abc import Collection, Iterable

from msgspec import Struct

from ..errors import InputError, excerpt
from .casing import continue_sentence
from .identity import Band, Identity, Phrases

CANONICAL_PHRASES: dict[str, Phrases] = {
    "he": {"strong": "נראה כי", "soft": "אולי", "qualifier": "במקרים מסוימים,"},
    "grc": {"strong": "δοκεῖ ὅτι", "soft": "ἴσως", "qualifier": "ἐνίοτε,"},
}


class Hedge(Struct, frozen=True):
    """`axis` is None for a generic phrase."""

    band: Band
    phrase: str
    axis: str | None


class Hedged(Struct, frozen=True):
    """A sentence as an identity says it. `hedge` is None when it stays bare."""

    surface: str
    alignment: float
    deviation_axes: tuple[str, ...]
    hedge: Hedge | None
    identity: str
    lang: str


def check_language(identity: Identity, lang: str) -> None:
    known = sorted({"en", *CANONICAL_PHRASES, *identity.languages})
    if lang not in known:
        raise InputError(f'--lang: {identity.id} has no phrases in "{excerpt(lang)}". Use one of {", ".join(known)}.')


def choose_hedge(identity: Identity, alignment: float, deviating: Iterable[str], lang: str = "en") -> Hedge | None:
    check_language(identity, lang)
    band = identity.band(alignment)
    if band is None:
        return None
    by_axis = identity.axis_hedges(lang)
    matching = by_axis.keys() & deviating
    for axis in (*identity.axis_priority, *sorted(matching)):
        if axis in matching:
            return Hedge(band, by_axis[axis][band], axis)
    return Hedge(band, CANONICAL_PHRASES.get(lang, identity.generic_phrases)[band], None)


def hedge(
    identity: Identity,
    sentence: str,
    alignment: float,
    deviating: Iterable[str] = (),
    *,
    lang: str = "en",
    names: Collection[str] = (),
) -> Hedged:
    """`names` keep their capital at the start of the sentence, even when they are also ordinary words."""
    axes = tuple(sorted(set(deviating)))
    chosen = choose_hedge(identity, alignment, axes, lang)
    surface = sentence if chosen is None else f"{chosen.phrase} {continue_sentence(sentence.lstrip(), names)}"
    return Hedged(surface, alignment, axes, chosen, identity.id, lang)
