"""Puts a few turns of phrase into plainer words that mean the same. Each new word keeps the place of the old."""

from itertools import pairwise

from ..lexicon import Lexicon
from ..numerals import starts_amount
from .draft import Draft
from .idle import IDLE_WORDS
from .omissions import restore
from .pieces import Piece
from .vagueness import mark_vague

_PLAINER = {
    ("exact", "same"): "same",
    ("same", "exact"): "same",
    ("per", "each"): "per",
    ("per", "every"): "per",
    ("every", "one"): "each",
    ("some", "others"): "some",
    ("most", "recent"): "recent",
    ("thank", "you"): "thank-you",
    ("free", "up"): "clear",
    ("there", "he"): "he",
    ("there", "she"): "she",
    ("there", "they"): "they",
}


def paraphrased(groups: list[list[Piece]], lexicon: Lexicon) -> list[list[Piece]]:
    """The sentences after every rewording. Each step sees the words as they were written."""
    text = Draft(groups, lexicon)
    for rewrite in (_one_spelling, _needless_hyphens, _plainer_pairs, mark_vague, restore, _by_the_dozen, *IDLE_WORDS):
        rewrite(text)
    return list(text.groups()) if text.edits else groups


def _plainer_pairs(text: Draft) -> None:
    """ "The exact same" is the same, "a different tray" is another, and "6 such boxes" are 6 boxes."""
    for at, (first, second) in enumerate(pairwise(text.words)):
        if (first, second) in _PLAINER and (first != "there" or text.word(at - 1) == "."):
            text.edits |= {at: (_PLAINER[first, second],), at + 1: ()}
        elif (first, second) == ("a", "different") and text.word(at + 2) not in ("number", "amount"):
            text.edits |= {at: ("another",), at + 1: ()}
        elif (first, second) in (("those", "left"), ("those", "remaining")) and text.word(at - 1) == "of":
            text.edits |= {at: ("the",), at + 1: ("rest",)}
        elif second == "such" and starts_amount(first):
            text.edits[at + 1] = ()


def _one_spelling(text: Draft) -> None:
    """ "Bottlecaps", "bottle-caps" and "bottle caps" in one problem are the same things."""
    spaced = {(first + second).removesuffix("s"): first for first, second in pairwise(text.words) if len(first) > 1}
    for at, word in enumerate(text.words):
        if len(word) < 5:
            continue
        plain = word.replace("-", "")
        stem = plain.removesuffix("s")
        if len(plain) > 5 and stem in spaced and len(stem) > len(spaced[stem]) + 1 and text.noun_at(at):
            text.edits[at] = (spaced[stem], plain.removeprefix(spaced[stem]))
        elif plain not in (word, "") and text.places(stem, f"{stem}s"):
            text.edits[at] = (plain,)


def _needless_hyphens(text: Draft) -> None:
    """ "Two-dozen", "a half-hour" and "one-and-a-half" need none, and "2x as many" is 2 times as many."""
    for at in text.places("-"):
        after = text.word(at + 1)
        halved = text.word(at - 1) == "half" and text.lexicon.dimension(after) and not text.noun_at(at + 2)
        mixed = "-and-a-" in "".join(text.words[max(at - 4, 0) : at + 5])
        if after in ("dozen", "times") or halved or mixed:
            text.edits[at] = ()
    for at in text.places("x"):
        if text.word(at - 1)[0].isdigit() and text.word(at + 1) in ("as", "the", "more"):
            text.edits[at] = ("times",)


def _by_the_dozen(text: Draft) -> None:
    """ "$3 a dozen" is "$3 per dozen", and "2 dozens of eggs" is "2 dozen eggs"."""
    for at in text.places("dozen", "dozens"):
        price = at - 2 - (text.word(at - 2) == "for")
        priced = text.word(price - 1) == "$" or text.word(price) in ("dollars", "cents")
        if text.word(at - 1) == "a" and priced and text.word(at + 1) not in ("of", *text.noun_at(at + 1)):
            text.edits |= dict.fromkeys(range(price + 1, at), ()) | {at - 1: ("per",)}
        elif text.word(at + 1) == "of" and text.noun_at(at + 2):
            text.edits[at + 1] = ()
