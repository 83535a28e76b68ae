"""Puts back the nouns that "one" and "the other" stand for, and the commas of a list."""

from itertools import pairwise

from ..numerals import read_numeral, starts_amount
from .draft import Draft

_RANKS = ("first", "second", "third", "fourth", "fifth")
_OWNERS = ("the", "his", "her", "their", "'s")


def restore(text: Draft) -> None:
    """Notes in the draft each word that was left out."""
    for step in (_one_and_another, _the_old_one, _commas):
        step(text)


def _one_and_another(text: Draft) -> None:
    """ "From one tree ... from another" is "from the first tree ... from the second tree"."""
    ones = [(at, *found) for at in text.places("one") if _is_not_an_object(text, at) and (found := _one_of(text, at))]
    if len(ones) != 1:
        return
    first, end, noun = ones[0]
    others = [
        at
        for at in text.places("another", "other")
        if at > first and text.noun_at(at + 1)[-1:] in ([], noun[-1:]) and _is_one_other(text, at)
    ]
    uncounted = any(text.lexicon.is_a(text.word(at - 1), "vague") for at in text.places(text.lexicon.plural(noun[-1])))
    ranked = text.places(*_RANKS[: len(others) + 1])
    if not 0 < len(others) < len(_RANKS) or uncounted or min(ranked, default=len(text.words)) < others[-1]:
        return
    text.edits |= dict.fromkeys(range(first, end), ()) | {first: ("the", "first", *noun)}
    for rank, at in zip(_RANKS[1:], others, strict=False):
        article = ("the",) if text.word(at) == "another" else ()
        text.edits[at] = (*article, rank, *(() if text.noun_at(at + 1) else noun))
        text.edits |= {at + 1: ()} if text.word(at + 1) == "one" else {}


def _one_of(text: Draft, at: int) -> tuple[int, list[str]] | None:
    """Where "one box" or "one of the boxes" ends, and its noun. The owner in "one of his bags" is dropped."""
    if text.word(at + 1) != "of":
        noun = text.noun_at(at + 1)
        return (at + 1 + len(noun), noun) if text.is_counted(noun) else None
    start = at + 3 + (text.word(at + 3) == "'s")
    noun = text.noun_at(start) or [text.word(start)]
    one = [*noun[:-1], text.lexicon.singular(noun[-1])]
    paired = text.word(start - 1) in _OWNERS and one != noun and not text.places("another")
    return (start + len(noun), one) if paired and text.is_counted(one) else None


def _is_not_an_object(text: Draft, at: int) -> bool:
    before = text.word(at - 1)
    return before in (".", ",", "if", "and", "while", "but") or text.lexicon.is_a(before, "preposition")


def _is_one_other(text: Draft, at: int) -> bool:
    """ "Another" or "the other", but not "another 3" or "the other boys"."""
    after = text.word(at + 1)
    counted = after == "$" or (after != "one" and read_numeral(text.words, at + 1) is not None)
    several = text.lexicon.singular(after) != after and after not in text.lexicon.verb_forms
    start = at - (text.word(at) == "other")
    return text.word(start) in ("the", "another") and _is_not_an_object(text, start) and not (counted or several)


def _the_old_one(text: Draft) -> None:
    """After "the new bridge", "the old one" is a bridge, if no other noun has had such a word before it."""
    for at in text.places("one"):
        if text.word(at - 2) not in (*_OWNERS, "a", "each") or at in text.edits or not _tells_which(text, at - 1):
            continue
        ranked = text.lexicon.is_a(text.word(at - 1), "ordinal")
        nouns = {
            tuple(noun)
            for other in range(at - 2)
            if _tells_which(text, other) and text.lexicon.is_a(text.word(other), "ordinal") == ranked
            if text.word(other - 1) in (*_OWNERS, "a") and text.is_counted(noun := text.noun_at(other + 1))
        }
        if len(nouns) == 1:
            text.edits[at] = nouns.pop()


def _tells_which(text: Draft, at: int) -> bool:
    word, lexicon = text.word(at), text.lexicon
    return word in lexicon.comparatives or any(lexicon.is_a(word, name) for name in ("ordinal", "contrast", "position"))


def _commas(text: Draft) -> None:
    """ "4 dogs 7 fish and 3 cats" is a list of three."""
    for last in text.places("and"):
        if not _starts_a_member(text, last + 1) and text.word(last + 1) != "some":
            continue
        starts = [at for at in range(last - len(text.sentence_before(last)), last) if _starts_a_member(text, at)]
        for previous, at in reversed(list(pairwise(starts))):
            if not _ends_a_member(text, previous, at) or not _ends_a_member(text, at, last):
                break
            if not _may_belong_together(text, previous, at):
                text.edits[at] = (",", *text.edits.get(at, (text.word(at),)))


def _starts_a_member(text: Draft, at: int) -> bool:
    return starts_amount(text.word(at)) and not starts_amount(text.word(at - 1)) and text.word(at - 1) != "-"


def _ends_a_member(text: Draft, start: int, end: int) -> bool:
    """Whether the words from a number up to `end` are one amount and its setting, ending in a noun."""
    words, lexicon = text.words[start:end], text.lexicon
    verbal = any(word in lexicon.verb_forms and not text.noun_at(start + at) for at, word in enumerate(words[:-1]))
    linked = any(word in (",", "each", "per", "than", "as", "times") or lexicon.is_a(word, "link") for word in words)
    last = words[-1]
    follows_a_subject = last in lexicon.verb_forms and len(words) > 2 and lexicon.singular(words[-2]) != words[-2]
    nominal = text.noun_at(end - 1) or lexicon.is_a(last, "ordinal") or lexicon.singular(last) != last
    ends_well = bool(nominal) and not follows_a_subject and not lexicon.is_a(last, "function")
    return len(words) > 1 and ends_well and not verbal and not linked


def _may_belong_together(text: Draft, first: int, second: int) -> bool:
    """ "3 friends 5 pens" may be a gift to them, and "3 boards 5 feet" a size."""
    lexicon = text.lexicon
    one, other = ("dollar" if text.word(at) == "$" else lexicon.singular(text.word(at + 1)) for at in (first, second))
    verb = lexicon.verb_forms.get(text.word(first - 1), ("",))[0]
    last = lexicon.singular(text.word(second - 1))
    alive = lexicon.is_kind_of(last, "person") or lexicon.is_kind_of(last, "animal") or last not in lexicon.kinds
    receives = alive and lexicon.is_a(verb, "two-object") and second - first < 4 and text.word(first) != "$"
    measured = lexicon.dimension(other) or other in ("more", "less", "fewer")
    return receives or (bool(measured) and one != other)
