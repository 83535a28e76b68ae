"""A total counts nothing twice, and leaves out nothing of its kind."""

from itertools import permutations

from ..meaning.keys import Fact
from ..meaning.written import share_a_sentence
from ..refusals import ambiguous
from .derivation import Derivation, forms


def require_clear_totals(derivation: Derivation) -> None:
    _require_the_nearest_whole(derivation)
    _require_one_occasion(derivation)
    members = list(derivation.asked.parents) if derivation.asked.has("sum") else []
    tests = (
        _holds_its_own_part,
        _has_two_prices,
        _outnumbers_both,
        _leaves_out_a_kind,
        _has_several_owners,
        _goes_both_ways,
        _adds_demand_to_supply,
    )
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


def _require_one_occasion(derivation: Derivation) -> None:
    """ "She spent some money. Then she bought" tells of two outlays, and not of one and its details."""
    for fact in (fact for fact in derivation.stated if fact.amount.kind == "vague" and not fact.is_state):
        following = derivation.sentence_at(derivation.sentence_at(fact.place[0])[-1].end + 1)
        if fact is derivation.asked and "stated total" in derivation.rules and following[0].value == "then":
            raise ambiguous("stranger in a sum", "What follows may come on top of this amount.", fact.place)


def _holds_its_own_part(_: Derivation, members: list[Fact]) -> bool:
    return any(one.has("part") and one.taken_of in members for one in members)


def _has_two_prices(_: Derivation, members: list[Fact]) -> bool:
    """A lamp's price, and "3/4 of that price" for the same lamp."""
    prices = [one for one in members if one.key.role == "cost" and one.key.owner]
    shares = [one.key.owner for one in prices if one.amount.kind == "scale"]
    return any(one.key.owner in shares and one.number for one in prices)


def _outnumbers_both(derivation: Derivation, members: list[Fact]) -> bool:
    goods = {one.key.owner for one in members if one.key.role == "cost" and one.key.owner}
    singles = {one.parents[0].key.sort for one in members if one.has("product") and one.parents[0].has("implied")}
    return "both" in forms(derivation.asking) and max(len(goods), len(singles)) > 2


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


def _goes_both_ways(derivation: Derivation, members: list[Fact]) -> bool:
    """The floors that one goes up and down are not the floors that there are."""
    ways = {tag.head for member in members for tag in member.key.tagged("place")}
    return {"up", "down"} <= ways and all(key.role == "have" for key in derivation.story.wanted)


def _adds_demand_to_supply(_: Derivation, members: list[Fact]) -> bool:
    """The milk that customers want comes out of the milk that the cows give, and is not added to it."""
    keys = [[fact.key for fact in member.basis] for member in members]
    made = [{key.sort.head for key in own if key.role == "make"} for own in keys]
    wanted = [{key.sort.head for key in own if key.verb in ("want", "order")} for own in keys]
    return any(made[one] & wanted[two] for one, two in permutations(range(len(members)), 2))
