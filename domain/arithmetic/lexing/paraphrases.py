"""Puts a few turns of phrase into plainer words that mean the same. Each new word keeps the place of the old."""

from itertools import pairwise

from ..lexicon import Lexicon
from ..numerals import starts_amount
from .draft import Draft
from .omissions import restore
from .pieces import Piece
from .vagueness import mark_vague

_PADDED = {
    ("exact", "same"): 0,
    ("same", "exact"): 1,
    ("per", "each"): 1,
    ("per", "every"): 1,
    ("most", "recent"): 0,
    ("the", "the"): 0,
    ("some", "others"): 1,
}
"""Pairs of words, and which of the two adds nothing."""
_SET_PHRASES = {("thank", "you"): "thank-you", ("every", "one"): "each", ("free", "up"): "clear"}


def paraphrased(groups: list[list[Piece]], lexicon: Lexicon) -> list[list[Piece]]:
    text = Draft(groups, lexicon)
    for rewrite in (
        _one_spelling,
        _needless_hyphens,
        _a_single,
        _padding,
        _set_phrases,
        _plural_modifiers,
        mark_vague,
        restore,
        _by_the_dozen,
        _pieces_of_things,
        _at_capacity,
        _once,
        _one_saturday,
        _enough,
        _a_score,
    ):
        rewrite(text)
    return list(text.groups()) if text.edits else groups


def _one_spelling(text: Draft) -> None:
    """ "Bottlecaps", "bottle-caps" and "bottle caps" in one problem are the same things."""
    singular = text.lexicon.singular
    single = {singular(word.replace("-", "")): at for at, word in enumerate(text.words) if len(word) > 5}
    spaced = {
        joined: at
        for at, (first, second) in enumerate(pairwise(text.words))
        if (joined := singular(first + second)) in single and len(first) > 1 and len(second) > 1
    }
    for at, word in enumerate(text.words):
        plain = word.replace("-", "")
        first = text.word(spaced.get(singular(plain), -1))
        if first != "." and plain.startswith(first) and text.noun_at(at):
            text.edits[at] = (first, plain.removeprefix(first))
        elif word != plain and singular(plain) in single and singular(plain) in map(singular, text.words):
            text.edits[at] = (plain,)


def _needless_hyphens(text: Draft) -> None:
    """ "Two-dozen", "a half-hour" and "third-graders" need none."""
    for at, word in enumerate(text.words):
        after = text.word(at + 1)
        halved = text.word(at - 1) == "half" and text.lexicon.dimension(after) and not text.noun_at(at + 2)
        mixed = "-and-a-" in "".join(text.words[max(at - 4, 0) : at + 5])
        if word == "-" and (after in ("dozen", "times") or halved or mixed):
            text.edits[at] = ()
        elif word == "x" and text.word(at - 1)[0].isdigit() and after in ("as", "the", "more"):
            text.edits[at] = ("times",)
        elif word.endswith(("-grade", "-grader", "-graders")):
            text.edits[at] = tuple(word.split("-"))


def _a_single(text: Draft) -> None:
    """ "A single pen" is one pen, and "a very large box" a large box."""
    for at in text.places("single"):
        if text.word(at - 1) == "a" and text.word(at - 2) in text.lexicon.verb_forms and text.noun_at(at + 1):
            text.edits |= {at - 1: ("one",), at: ()}
    for at in text.places("very", "really"):
        if text.lexicon.is_a(text.word(at + 1), "contrast") and text.words.count(text.word(at + 1)) == 1:
            text.edits[at] = ()


def _set_phrases(text: Draft) -> None:
    """ "Thank you notes" have nobody in them, and to "free up" space is to clear it."""
    for at, pair in enumerate(pairwise(text.words)):
        if pair in _SET_PHRASES and text.word(at + 2) not in (".", ","):
            text.edits |= {at: (_SET_PHRASES[pair],), at + 1: ()}


def _plural_modifiers(text: Draft) -> None:
    """ "Kids meals" is one noun after "of" or "how many", or if it is also written "kid meals"."""
    singular, pairs = text.lexicon.singular, list(pairwise(text.words))
    for at, (first, second) in enumerate(pairs):
        plurals = singular(first) != first and singular(second) != second and len(text.noun_at(at)) > 1
        whole = any(text.words[one + 1 : one + 3] == [first, second] for one in text.places("of", "many") if plurals)
        if plurals and ((whole and pairs.count((first, second)) > 1) or (singular(first), second) in pairs):
            text.edits[at] = (singular(first),)


def _padding(text: Draft) -> None:
    """ "The exact same" is the same, "per each" is per, and "6 such boxes" are 6 boxes."""
    for at, pair in enumerate(pairwise(text.words)):
        if pair in _PADDED:
            text.edits[at + _PADDED[pair]] = ()
        elif pair[0] == "there" and text.word(at - 1) == "." and pair[1] in ("he", "she", "they", "mr", "mrs"):
            text.edits[at] = ()
        elif pair[1] == "such" and starts_amount(pair[0]):
            text.edits[at + 1] = ()


def _by_the_dozen(text: Draft) -> None:
    """ "$3 a dozen" is "$3 per dozen", and "2 dozens of eggs" is "2 dozen eggs"."""
    for at in text.places("dozen", "dozens"):
        price = at - 2 - (text.word(at - 2) == "for")
        priced = text.word(price - 1) == "$" or text.word(price) in ("dollars", "cents")
        if text.word(at - 1) == "a" and priced and text.word(at + 1) not in ("of", *text.noun_at(at + 1)):
            text.edits |= dict.fromkeys(range(price + 1, at), ()) | {at - 1: ("per",)}
        elif text.word(at + 1) == "of" and text.noun_at(at + 2):
            text.edits[at + 1] = ()


def _pieces_of_things(text: Draft) -> None:
    """ "20 pieces of folders" are 20 folders, where nothing is cut up and no other pieces are spoken of."""
    places = text.places("piece", "pieces")
    cut = any(text.lexicon.verb_forms.get(word, ("",))[0] in ("cut", "slice", "break", "chop") for word in text.words)
    if cut or not all(text.words[at : at + 2] == ["pieces", "of"] and _names_several(text, at + 2) for at in places):
        return
    text.edits |= {at + offset: () for at in places for offset in (0, 1)}


def _names_several(text: Draft, at: int) -> bool:
    noun = text.noun_at(at + 2 * (text.word(at) == "$")) or [text.word(at)]
    return text.lexicon.singular(noun[-1]) != noun[-1]


def _at_capacity(text: Draft) -> None:
    """What "can hold up to 8" can hold 8, if it is capacity that is asked about."""
    asked = max(text.places("how", "what"), default=0)
    question = text.words[asked:]
    for ending in (["at", "the", "same", "time"], ["at", "one", "time"]):
        if "can" in question and question[-2 - len(ending) : -2] == ending:
            text.edits |= dict.fromkeys(range(len(text.words) - 2 - len(ending), len(text.words) - 2), ())
    for at in text.places("can", "could") if {"can", "could", "need", "needed", "fill"} & {*question} else ():
        at += 1 + (text.word(at + 1) == "only")
        for bound in (["up", "to"], ["at", "most"], ["a", "maximum", "of"]):
            if text.lexicon.is_a(text.word(at), "holding") and text.words[at + 1 : at + 1 + len(bound)] == bound:
                text.edits |= dict.fromkeys(range(at + 1, at + 1 + len(bound)), ())


def _one_saturday(text: Draft) -> None:
    """ "One Saturday" and "one sunny morning" say when, and count nothing."""
    for at in text.places("one"):
        noun = text.noun_at(at + 1)
        weekday = any(word.endswith("day") and text.lexicon.is_a(word, "calendar") for word in noun[:1])
        opening = text.word(at - 1) == "." and text.word(at + 1 + len(noun)) == "," and len(noun) > 1
        if weekday and not text.lexicon.is_a(text.word(at - 1), "preposition"):
            text.edits[at] = ("on",)
        elif opening and noun[-1] in ("day", "morning", "afternoon", "evening", "night"):
            text.edits |= dict.fromkeys(range(at + 1, at + len(noun) + 1), ()) | {at: ("one", "day")}


def _once(text: Draft) -> None:
    """ "Once he got home" is after he did."""
    for at in text.places("once"):
        if text.word(at - 1) in (".", ",") and text.word(at + 1) in ("he", "she", "they", "the", "his", "her"):
            text.edits[at] = ("after",)


def _enough(text: Draft) -> None:
    """To make "enough wax to make 12 candles" is to make the wax for them. To have enough may be to have more."""
    for at in text.places("enough"):
        noun, before = text.noun_at(at + 1), text.sentence_before(at)
        aimed = not {"to", "needs", "need", "makes", "make"}.isdisjoint(before) and "not" not in before
        if noun and text.word(at + 1 + len(noun)) in ("to", "for") and aimed:
            text.edits[at] = ()


def _a_score(text: Draft) -> None:
    """To get "a 95 on the test" is to get 95 points."""
    for at in text.places("a"):
        scored = text.word(at - 1) in ("got", "gets", "scored", "scores", "received", "earned")
        if scored and text.word(at + 1).isdigit() and text.word(at + 2) in ("on", "in", "."):
            text.edits |= {at: (), at + 1: (text.word(at + 1), "points")}
