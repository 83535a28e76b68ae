"""Says "some" for every other way of giving no number, so that a missing amount is never taken for a thing."""

from itertools import pairwise

from ..numerals import starts_amount
from .draft import Draft

_EXACT = frozenset(
    ("equal", "even", "odd", "same", "total", "whole", "identical", "equivalent", "average", "combined", "different")
)
_SPECIFYING = frozenset(("the", "his", "her", "their", "its", "'s", "each", "a", "many", "some", "no", "any", "more"))


def mark_vague(text: Draft) -> None:
    """Notes in the draft where "some" is meant."""
    for at in text.places("a"):
        if text.word(at - 1) != "in":
            _an_amount(text, at)
            _a_heap(text, at)
    for at in text.places("part", "loads", "tons", "heaps"):
        if text.word(at + 1) == "of" and text.word(at - 1) not in _SPECIFYING and _is_unmeasured(text, at):
            text.edits |= {at: ("some",)} | ({} if text.word(at) == "part" else {at + 1: ()})
    for at in text.places("additional", "assorted", "countless", "extra", "multiple", "n"):
        if _is_indefinite(text, at):
            text.edits[at] = ("some", "more") if text.word(at) in ("extra", "additional") else ("some",)
    for at in text.places(",", "and"):
        if _lacks_its_number(text, at + 1):
            text.edits[at + 1] = ("some", text.word(at + 1))


def _an_amount(text: Draft, at: int) -> None:
    """ "A large number of pens" is some pens, "a share of them" some of them, and "a fixed amount" some."""
    lexicon = text.lexicon
    head = next((end for end in (at + 1, at + 2) if lexicon.is_a(text.word(end), "indefinite-amount")), None)
    described = text.word(at + 1) if head == at + 2 else ""
    if head is None or described in _EXACT or starts_amount(described) or lexicon.is_a(described, "function"):
        return
    following = text.word(head + 2)
    if text.word(head + 1) == "of" and not starts_amount(following):
        partitive = following in (*_SPECIFYING, "them", "it", "those", "these")
        if partitive or text.word(head) not in ("share", "portion", "part", "chunk"):
            text.edits |= dict.fromkeys(range(at, head + 1 + (not partitive)), ()) | {at: ("some",)}
    elif text.word(head) in ("amount", "little") and text.word(head + 1) in (".", ",", "and", "on", "in", "for", "to"):
        text.edits |= dict.fromkeys(range(at, head + 1), ()) | {at: ("some",)}


def _a_heap(text: Draft, at: int) -> None:
    """To buy "a stack of comics" is to buy some, if no more is said of stacks."""
    lexicon, heap, before = text.lexicon, text.word(at + 1), text.word(at - 1)
    if not lexicon.is_a(heap, "heap") or text.word(at + 2) != "of" or len(text.places(heap, lexicon.plural(heap))) > 1:
        return
    if _is_plural(text, at + 3) and (before in lexicon.verb_forms or before in ("and", ",")):
        text.edits |= {at: ("some",), at + 1: (), at + 2: ()}


def _is_unmeasured(text: Draft, at: int) -> bool:
    """ "Tons of fans" and "part of them", as against "3 metric tons of sand" and "is part of the team"."""
    counted = any(starts_amount(word) or word == "many" for word in text.words[max(at - 3, 0) : at])
    alone = text.words.count(text.word(at)) == 1 and text.word(at).removesuffix("s") not in text.words[:at]
    described = text.word(at - 1) in ("is", "are", "was", "were", "as", "be") or text.noun_at(at - 1)[1:]
    return alone and not counted and not described


def _is_indefinite(text: Draft, at: int) -> bool:
    """ "Countless pens", "extra pens" or "N pens", right after a verb or at the start of a clause."""
    before = text.word(at - 1)
    packed = text.word(at + 2) == "of" and text.lexicon.singular(text.word(at + 1)) != text.word(at + 1)
    return (before in (".", ",", "and") or before in text.lexicon.verb_forms) and (packed or _is_plural(text, at + 1))


def _is_plural(text: Draft, at: int) -> bool:
    noun = "".join(text.noun_at(at)[-1:])
    return text.lexicon.singular(noun) != noun or text.lexicon.plurals.get(noun) == noun


def _lacks_its_number(text: Draft, at: int) -> bool:
    """The last "rolls" of "3 rolls to Al and rolls to Bo", or the "money" of "$3 for mowing and money for raking"."""
    word = text.word(at)
    if text.word(at + 1) in (".", ",", "and") or text.word(at - 3) in ("many", "as", "than", "the", "more"):
        return False
    before = text.sentence_before(at)
    if word in ("money", "cash"):
        return "$" in before or "dollars" in before
    counted = any(starts_amount(number) and noun == word for number, noun in pairwise(before))
    return counted and text.lexicon.singular(word) != word and not starts_amount(text.word(at + 1))
