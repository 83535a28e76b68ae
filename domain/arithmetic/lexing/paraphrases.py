"""Puts a few turns of phrase into plainer words that mean the same. Each new word keeps the place of the old."""

from collections.abc import Iterator
from itertools import pairwise

from ..lexicon import Lexicon
from ..numerals import NUMBER_WORDS, read_numeral, starts_amount
from .pieces import Piece
from .tokens import CLOSED

_RANKS = ("first", "second", "third", "fourth", "fifth")
_CONTRASTING = frozenset(("another", "other", "others", "rest", "remaining", *_RANKS))
_PADDED = {("exact", "same"): 0, ("same", "exact"): 1, ("per", "each"): 1, ("per", "every"): 1, ("most", "recent"): 0}
"""Pairs of words, and which of the two adds nothing."""


class _Text:
    """All the pieces of a problem in one row, with a full stop between sentences, and what is to replace some."""

    def __init__(self, groups: list[list[Piece]], lexicon: Lexicon) -> None:
        self.pieces = [piece for group in groups for piece in (*group, Piece(".", group[-1].end, group[-1].end))]
        self.words = [piece.text for piece in self.pieces]
        self.lexicon = lexicon
        self.edits: dict[int, tuple[str, ...]] = {}

    def word(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else "."

    def places(self, *words: str) -> list[int]:
        return [at for at, word in enumerate(self.words) if word in words]

    def sentence_before(self, at: int) -> list[str]:
        start = max((stop for stop in self.places(".") if stop < at), default=-1)
        return self.words[start + 1 : at]

    def noun_at(self, at: int) -> list[str]:
        """The open-class words from `at` on. Only the first may also be a verb."""
        end = at
        while self._is_open(self.word(end)) and (end == at or self.word(end) not in self.lexicon.verb_forms):
            end += 1
        return self.words[at:end]

    def is_counted(self, noun: list[str]) -> bool:
        """Whether these words name one thing, and not a unit or a time."""
        head = noun[-1] if noun else ""
        abstract = self.lexicon.dimension(head) or self.lexicon.is_a(head, "time") or head in ("time", "way")
        return bool(noun) and self.lexicon.singular(head) == head and not abstract

    def groups(self) -> Iterator[list[Piece]]:
        group: list[Piece] = []
        for at, piece in enumerate(self.pieces):
            if piece.text == ".":
                yield group
                group = []
            else:
                group += (
                    [Piece(word, piece.start, piece.end) for word in self.edits[at]] if at in self.edits else [piece]
                )

    def _is_open(self, word: str) -> bool:
        lexicon = self.lexicon
        closed = word in NUMBER_WORDS or word in lexicon.marks or not CLOSED.isdisjoint(lexicon.classes.get(word, ()))
        inflected = word in lexicon.verb_forms and "base" not in lexicon.verb_forms[word][1]
        return word[0].isalpha() and not closed and not inflected


def paraphrased(groups: list[list[Piece]], lexicon: Lexicon) -> list[list[Piece]]:
    text = _Text(groups, lexicon)
    for rewrite in (
        _one_spelling,
        _needless_hyphens,
        _a_single,
        _padding,
        _one_and_another,
        _any_one,
        _by_the_dozen,
        _pieces_of_things,
        _at_capacity,
        _once,
        _enough,
        _counting_oneself,
        _a_score,
    ):
        rewrite(text)
    return list(text.groups()) if text.edits else groups


def _one_spelling(text: _Text) -> None:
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


def _needless_hyphens(text: _Text) -> None:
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


def _a_single(text: _Text) -> None:
    """ "A single pen" is one pen, and "a very large box" a large box."""
    for at in text.places("single"):
        if text.word(at - 1) == "a" and text.word(at - 2) in text.lexicon.verb_forms and text.noun_at(at + 1):
            text.edits |= {at - 1: ("one",), at: ()}
    for at in text.places("very", "really"):
        if text.lexicon.is_a(text.word(at + 1), "contrast") and text.words.count(text.word(at + 1)) == 1:
            text.edits[at] = ()


def _padding(text: _Text) -> None:
    """ "The exact same" is the same, and "per each" is per."""
    for at, pair in enumerate(pairwise(text.words)):
        if pair in _PADDED:
            text.edits[at + _PADDED[pair]] = ()


def _one_and_another(text: _Text) -> None:
    """ "From one tree ... from another" is "from the first tree ... from the second tree"."""
    ones = [at for at in text.places("one") if text.is_counted(text.noun_at(at + 1)) and _is_not_an_object(text, at)]
    if len(ones) != 1 or text.places("first", "second"):
        return
    first, noun = ones[0], text.noun_at(ones[0] + 1)
    if any(text.lexicon.is_a(text.word(at - 1), "vague") for at in text.places(text.lexicon.plural(noun[-1]))):
        return
    others = [
        at
        for at in text.places("another", "other")
        if at > first and text.noun_at(at + 1)[-1:] in ([], noun[-1:]) and _is_one_other(text, at)
    ]
    if not 0 < len(others) < len(_RANKS) or (len(others) > 1 and text.places("third", "fourth")):
        return
    text.edits[first] = ("the", "first")
    for rank, at in zip(_RANKS[1:], others, strict=False):
        article = ("the",) if text.word(at) == "another" else ()
        stated = text.noun_at(at + 1) or text.word(at + 1) == "one"
        text.edits[at] = (*article, rank, *(() if stated else noun))


def _is_not_an_object(text: _Text, at: int) -> bool:
    before = text.word(at - 1)
    return before in (".", ",", "if", "and", "while", "but") or text.lexicon.is_a(before, "preposition")


def _is_one_other(text: _Text, at: int) -> bool:
    """ "Another" or "the other", but not "another 3" or "the other boys"."""
    after = text.word(at + 1)
    counted = after == "$" or (after != "one" and read_numeral(text.words, at + 1) is not None)
    several = text.lexicon.singular(after) != after and after not in text.lexicon.verb_forms
    start = at - (text.word(at) == "other")
    return text.word(start) in ("the", "another") and _is_not_an_object(text, start) and not (counted or several)


def _any_one(text: _Text) -> None:
    """ "12 cans fit in one row" is about each row, if no other is set against it."""
    if not _CONTRASTING.isdisjoint(text.words):
        return
    for at in text.places("one"):
        before = text.sentence_before(at)
        general = not {"there", "fit", "fits", "can"}.isdisjoint(before)
        counted = any(read_numeral(before, start) for start in range(len(before)))
        noun = text.noun_at(at + 1)
        alone = sum(text.words[other + 1 : other + 1 + len(noun)] == noun for other in text.places("one")) == 1
        if text.word(at - 1) in ("in", "on") and general and counted and alone and text.is_counted(noun):
            text.edits[at] = ("each",)


def _by_the_dozen(text: _Text) -> None:
    """ "$3 a dozen" is "$3 per dozen", and "2 dozens of eggs" is "2 dozen eggs"."""
    for at in text.places("dozen", "dozens"):
        price = at - 2 - (text.word(at - 2) == "for")
        priced = text.word(price - 1) == "$" or text.word(price) in ("dollars", "cents")
        if text.word(at - 1) == "a" and priced and text.word(at + 1) not in ("of", *text.noun_at(at + 1)):
            text.edits |= dict.fromkeys(range(price + 1, at), ()) | {at - 1: ("per",)}
        elif text.word(at + 1) == "of" and text.noun_at(at + 2):
            text.edits[at + 1] = ()


def _pieces_of_things(text: _Text) -> None:
    """ "20 pieces of folders" are 20 folders, where nothing is cut up and no other pieces are spoken of."""
    places = text.places("piece", "pieces")
    cut = any(text.lexicon.verb_forms.get(word, ("",))[0] in ("cut", "slice", "break", "chop") for word in text.words)
    if cut or not all(text.words[at : at + 2] == ["pieces", "of"] and _names_several(text, at + 2) for at in places):
        return
    text.edits |= {at + offset: () for at in places for offset in (0, 1)}


def _names_several(text: _Text, at: int) -> bool:
    noun = text.noun_at(at + 2 * (text.word(at) == "$")) or [text.word(at)]
    return text.lexicon.singular(noun[-1]) != noun[-1]


def _at_capacity(text: _Text) -> None:
    """What "can hold up to 8" can hold 8, if it is capacity that is asked about."""
    question = text.words[max(text.places("how", "what"), default=0) :]
    for at in text.places("can", "could") if {"can", "could", "need", "needed", "fill"} & {*question} else ():
        at += 1 + (text.word(at + 1) == "only")
        for bound in (["up", "to"], ["at", "most"], ["a", "maximum", "of"]):
            if text.lexicon.is_a(text.word(at), "holding") and text.words[at + 1 : at + 1 + len(bound)] == bound:
                text.edits |= dict.fromkeys(range(at + 1, at + 1 + len(bound)), ())


def _once(text: _Text) -> None:
    """ "Once he got home" is after he did."""
    for at in text.places("once"):
        if text.word(at - 1) in (".", ",") and text.word(at + 1) in ("he", "she", "they", "the", "his", "her"):
            text.edits[at] = ("after",)


def _enough(text: _Text) -> None:
    """To make "enough wax to make 12 candles" is to make the wax for them. To have enough may be to have more."""
    for at in text.places("enough"):
        noun, before = text.noun_at(at + 1), text.sentence_before(at)
        aimed = not {"to", "needs", "need", "makes", "make"}.isdisjoint(before) and "not" not in before
        if noun and text.word(at + 1 + len(noun)) in ("to", "for") and aimed:
            text.edits[at] = ()


def _counting_oneself(text: _Text) -> None:
    """ "25 men, including himself" are 25, unless they are those that he is "with"."""
    for at in text.places("including"):
        before = text.sentence_before(at)
        whole = text.word(at + 1) in ("himself", "herself", "him", "her") and text.word(at + 2) in (".", ",")
        if whole and any(map(starts_amount, before)) and {"not", "with", "friends", "other"}.isdisjoint(before):
            text.edits |= dict.fromkeys(range(at - (text.word(at - 1) == ","), at + 2), ())


def _a_score(text: _Text) -> None:
    """To get "a 95 on the test" is to get 95 points."""
    for at in text.places("a"):
        scored = text.word(at - 1) in ("got", "gets", "scored", "scores", "received", "earned")
        if scored and text.word(at + 1).isdigit() and text.word(at + 2) in ("on", "in", "."):
            text.edits |= {at: (), at + 1: (text.word(at + 1), "points")}
