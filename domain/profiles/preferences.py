"""Option preferences, from the options' words alone. No classifier has a say in them."""

from collections.abc import Iterable

from msgspec import Struct

from ..classification.keywords import tokens_of
from .averages import DIGITS
from .profile import Rate

MAX_WORDS = 50
_FILLERS = "the and for with that this from your you its into but are was has have them they their than then"
_IGNORED = frozenset(_FILLERS.split())


class Round(Struct, frozen=True):
    position: int
    recorded_at: str
    options: tuple[str, ...]
    chosen: int


def option_words(option: str) -> set[str]:
    return {token for token in tokens_of(option) if token.isalnum() and _telling(token)}


def option_preferences(rounds: Iterable[Round]) -> dict[str, Rate]:
    """The words that most often set options apart, each with how often an option that had it was chosen."""
    offers: dict[str, list[tuple[Round, bool]]] = {}
    for each in rounds:
        if each.chosen < len(each.options):
            words = [option_words(option) for option in each.options]
            for word in set[str]().union(*words) - words[0].intersection(*words):
                offers.setdefault(word, []).append((each, word in words[each.chosen]))
    rates = {word: _rate(seen) for word, seen in offers.items()}
    return dict(sorted(rates.items(), key=lambda pair: (-pair[1].n, -pair[1].rate, pair[0]))[:MAX_WORDS])


def _telling(token: str) -> bool:
    return (len(token) > 2 or not token.isascii()) and token not in _IGNORED


def _rate(seen: list[tuple[Round, bool]]) -> Rate:
    latest = max((each for each, _ in seen), key=lambda each: each.position)
    return Rate(len(seen), latest.position, latest.recorded_at, round(sum(hit for _, hit in seen) / len(seen), DIGITS))
