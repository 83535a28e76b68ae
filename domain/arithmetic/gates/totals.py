"""A total counts nothing twice, and leaves out nothing of its kind."""

from ..meaning.keys import Fact
from ..meaning.written import share_a_sentence
from ..refusals import ambiguous
from .derivation import Derivation, forms


def require_clear_totals(derivation: Derivation) -> None:
    _require_the_nearest_whole(derivation)
    members = list(derivation.asked.parents) if derivation.asked.has("sum") else []
    tests = (_holds_its_own_part, _has_two_prices, _outnumbers_both, _leaves_out_a_kind, _has_several_owners)
    if members and any(test(derivation, members) for test in tests):
        raise ambiguous("stranger in a sum", "It is not clear which amounts the total takes in.", members[-1].place)


def _require_the_nearest_whole(derivation: Derivation) -> None:
    """In "another has 180 pupils and 50% walk" the half is of the 180, and not of both schools."""
    wholes = {fact.taken_of for fact in derivation.used}
    for fact in derivation.stated:
        members = fact.taken_of.parents if fact.taken_of and fact.taken_of.has("sum") else ()
        beside = {share_a_sentence(derivation.story, member, fact) for member in members}
        if len(beside) > 1 and not wholes.isdisjoint(members):
            raise ambiguous("share of which whole", "This may be a share of the nearest amount alone.", fact.place)


def _holds_its_own_part(_: Derivation, members: list[Fact]) -> bool:
    return any(one.has("part") and one.taken_of in members for one in members)


def _has_two_prices(_: Derivation, members: list[Fact]) -> bool:
    """A lamp's price, and "3/4 of that price" for the same lamp."""
    prices = [one for one in members if one.key.role == "cost" and one.key.owner]
    shares = [one.key.owner for one in prices if one.amount.kind == "scale"]
    return any(one.key.owner in shares and one.number for one in prices)


def _outnumbers_both(derivation: Derivation, members: list[Fact]) -> bool:
    goods = {one.key.owner for one in members if one.key.role == "cost" and one.key.owner}
    return "both" in forms(derivation.asking) and len(goods) > 2


def _leaves_out_a_kind(derivation: Derivation, members: list[Fact]) -> bool:
    """Where "10 of them were gray", and the others are worked out from those, the gray ones count too."""
    kinds = {one.key.sort.words for one in members if one.key.sort.words}
    parts = [one for one in derivation.story.standards.values() if one.has("part") and one.number]
    left_out = any(one.key.sort.words and one.key.sort.words not in kinds for one in parts if one in derivation.stated)
    return left_out and len(kinds) > 1 and not any(key.sort.words for key in derivation.story.wanted)


def _has_several_owners(derivation: Derivation, members: list[Fact]) -> bool:
    """What is left "of his money" is one person's."""
    words = [token.text for token in derivation.asking]
    own = words[2:4] in (["of", "his"], ["of", "her"]) and "and" not in words
    return own and len({member.key.person for member in members} - {""}) > 1
