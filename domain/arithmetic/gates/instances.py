"""Where there are several of a kind, the one that is asked about is the one whose amounts are used."""

from itertools import pairwise

from ..meaning.keys import CHANGES, Fact, Tag
from ..meaning.written import words_of
from ..refusals import ambiguous
from .derivation import Derivation, forms, is_someone

_ANOTHER = frozenset(("next", "rival", "different", "nearby", "neighboring", "second", "third"))


def require_one_instance(derivation: Derivation) -> None:
    tests = (_is_asked_of_one_turn, _covers_unlike_ones, _is_a_relatives, _is_each_for_the_listed, _prices_one_part)
    for fact in derivation.used:
        multiplied = fact.has("product") and len(fact.parents) == 2
        if any(test(derivation, *fact.parents) for test in tests) if multiplied else _changes_another(derivation, fact):
            reason = "This may be about another one than is asked about."
            raise ambiguous("amount of a narrower kind", reason, fact.place)


def _changes_another(derivation: Derivation, fact: Fact) -> bool:
    """What goes into "a second jar", falls off "the next tree" or is cut from Dan's rope leaves the first as it was."""
    if not derivation.asked.has("stock") or fact.key.role not in (*CHANGES, "share") or fact.parents:
        return False
    held = [one for one in derivation.stated if one.is_state and not one.key.pers]
    said = forms(derivation.asking).union(*(one.said() for one in held))
    owners = {one.key.person for one in held} - {""}

    def is_another(tag: Tag) -> bool:
        theirs = tag.family == "from" and bool(owners) and tag.possessor == fact.key.person not in ("", *owners)
        return tag.family != "time" and tag.head in said and (theirs or bool(tag.words & _ANOTHER - said))

    return bool(held) and any(map(is_another, fact.key.labels))


def _is_asked_of_one_turn(derivation: Derivation, count: Fact, _: Fact) -> bool:
    """What is in "the first cabin", or run in "the last 3 days", is not that of them all."""
    told, asking = forms(derivation.telling), derivation.asking
    turns = [at for at, one in enumerate(asking) if one.is_a("ordinal") or one.text == "last"]
    picks = [at for at in turns if asking[at - 1].text == "the" and asking[at].text not in told]
    named = {token.noun for at in picks for token in asking[at + 1 : at + 3]}
    return count.key.sort.head in named and not count.has("asked")


def _covers_unlike_ones(derivation: Derivation, count: Fact, rate: Fact) -> bool:
    """ "The two bags", after a bag of rice and a bag of flour, are not two bags of rice."""
    sort = count.key.sort
    if not {"asked", "definite"} <= count.flags or sort.content or sort.words:
        return False
    pers = [per for one in derivation.story.facts for per in one.key.pers if per.head == sort.head and per.content]
    return len({per.content for per in pers}) > 1 and any(per.content for per in rate.key.pers)


def _is_a_relatives(derivation: Derivation, count: Fact, rate: Fact) -> bool:
    """What "each of her brother's boxes" holds is not known of her own."""
    sentence, head = derivation.sentence_at(rate.place[0]), count.key.sort.head
    runs = zip(sentence, sentence[1:], sentence[2:], strict=False)
    owning = [who for who, mark, noun in runs if mark.text == "'s" and noun.noun == head]
    owners = {who.noun for who in owning if is_someone(who) and not who.is_a("name")}
    return bool(owners and count.key.person) and owners.isdisjoint(forms(derivation.sentence_at(count.place[0])))


def _is_each_for_the_listed(derivation: Derivation, count: Fact, rate: Fact) -> bool:
    """ "7 each to Raj and Ella" is 7 for each of those two, and not for each box."""
    listed = any(tag.members for tag in rate.key.tagged("to"))
    return listed and ("each", "to") in pairwise(words_of(derivation.story, rate)) and count.moment < rate.moment


def _prices_one_part(derivation: Derivation, count: Fact, rate: Fact) -> bool:
    """The takings for half of the pies are not those for "all the pies", nor all there are if the rest are sold too."""
    if not (rate.key.is_money and count.has("part") and derivation.asked.has("product")) or count.taken_of is None:
        return False
    asked = forms(derivation.asking)
    parts = [one for one in derivation.story.facts if one.has("part") and not one.parents and one is not count]
    also_sold = any(one.key.verb == count.key.verb == "sell" for one in parts)
    picked = not asked.isdisjoint({"rest", "remaining", *(tag.head for tag in count.key.tags), *count.key.sort.words})
    everything = ("all", "the") in pairwise(token.text for token in derivation.asking) and "would" in asked
    return (also_sold and not picked) or (everything and count.amount.kind == "scale")
