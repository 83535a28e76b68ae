"""Tells names from other words that begin with a capital."""

from itertools import pairwise

from ..lexicon import Lexicon
from ..numerals import NUMBER_WORDS, starts_amount
from .pieces import Piece
from .tokens import CLOSED

_COMMANDS = ("calculate", "determine", "compute")


def names_in(groups: list[list[Piece]], lexicon: Lexicon) -> frozenset[str]:
    """A capital shows a name, except on a sentence's first word, which needs other evidence."""
    lower = {lexicon.singular(piece.text) for group in groups for piece in group if not piece.capital}
    names = {piece.text for group in groups for piece in group[1:] if piece.capital and piece.text in lexicon.genders}
    for group in groups:
        names |= {piece.text for piece in group[1:] if _may_be_a_name(piece, lexicon)}
        if _opens_with_a_name(group, lower, lexicon):
            names.add(group[0].text)
    months = {
        piece.text
        for group in groups
        for before, piece in pairwise(group)
        if lexicon.is_a(piece.text, "time") and before.text in ("in", "of", "during")
    }
    return frozenset(name for name in names - months - NUMBER_WORDS if not _is_counted(name, groups, lexicon))


def _is_counted(name: str, groups: list[list[Piece]], lexicon: Lexicon) -> bool:
    """After "12 DVDs", "the DVDs" and "each DVD" are things and not people."""
    plural = lexicon.plural(lexicon.singular(name))
    return name not in lexicon.genders and any(
        word == plural and (starts_amount(before) or before == "many") and lexicon.singular(after) == after
        for words in ([piece.text for piece in group] for group in groups)
        for before, word, after in zip(words, words[1:], [*words[2:], ""], strict=False)
    )


def _may_be_a_name(piece: Piece, lexicon: Lexicon) -> bool:
    word = piece.text
    closed = word in lexicon.marks or lexicon.classes.get(word, frozenset[str]()) & {*CLOSED, "ordinal"}
    return (
        piece.capital and not closed and (word in lexicon.genders or not lexicon.is_a(lexicon.singular(word), "time"))
    )


def _opens_with_a_name(group: list[Piece], lower: set[str], lexicon: Lexicon) -> bool:
    """ "Drew baked" opens with one. "Apples cost" does not, nor does a word that is in lower case elsewhere."""
    word, following = group[0].text, group[1].text if len(group) > 1 else ""
    forms = lexicon.verb_forms.get(following, ("", frozenset[str]()))[1]
    leads_a_verb = following in ("'s", "and", "can") or bool(forms & {"past", "present"} and "base" not in forms)
    if word in ("will", "may"):
        return group[-1].text != "?" or leads_a_verb
    if word in _COMMANDS or not _may_be_a_name(group[0], lexicon):
        return False
    singular = lexicon.singular(word)
    plural = singular != word and following in ("are", "were", "cost", "sell", "come", "have")
    verbal = word in lexicon.verb_forms and (word.endswith(("ing", "s")) or not leads_a_verb)
    return word in lexicon.genders or not (singular in lower or verbal or plural)
