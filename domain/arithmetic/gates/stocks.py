"""A stock holds what the question picks out, of one holder, and misses nothing that happened to it."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, permutations

from ..meaning.keys import GAINS, LOSSES, Fact
from ..refusals import RefusedError, ambiguous
from .derivation import Derivation, forms, summands
from .selection import telling_words

_POOLING = ("change of state", "sum of parts", "what remains")
_UP_TO = ("after", "by", "until", "end", "before", "through")


def require_whole_stocks(derivation: Derivation) -> None:
    pools = list(_pools(derivation))
    for rule, pool in pools:
        if rule != "sum of parts":
            _require_one_holder(derivation, pool)
            _require_the_same_whole(pool)
        if not _is_a_standard(derivation, pool):
            _require_those_named(derivation, pool)
    _require_every_change(derivation, [pool for rule, pool in pools if rule != "sum of parts"])
    _require_both_ends(derivation)
    _require_the_place_asked(derivation)
    _require_one_direction(derivation)


def _pools(derivation: Derivation) -> Iterator[tuple[str, list[Fact]]]:
    """The facts that each sum or stock is made up of, in the order of its terms."""
    facts = {fact.value.op: fact for fact in reversed(derivation.used)}
    for relation in (one for one in derivation.relations if one.rule in _POOLING):
        yield (
            relation.rule,
            [facts[name] for term in summands(relation.right) for name in sorted(term.names()) if name in facts],
        )


def _stranger(reason: str, fact: Fact) -> RefusedError:
    return ambiguous("stranger in a sum", reason, fact.place)


def _require_one_holder(derivation: Derivation, pool: Sequence[Fact]) -> None:
    """What Abe's bees made is no part of what Bess has, beside what her own bees made."""
    asked = {word for key in derivation.story.wanted for word in re.split("[ ']", key.person)} - {""}
    got = {fact: fact.key.owner for fact in pool if fact.key.role in ("have", "add", *GAINS) and fact.key.owner}
    own = [fact for fact, owner in got.items() if fact.key.person in asked or (owner.words and owner.words <= asked)]
    if len({owner for owner in got.values() if owner.family == "thing" and owner.head in asked}) > 1:
        raise _stranger("Nothing says that these are the same person's.", pool[0])
    for fact in (fact for fact in got if fact not in own and not fact.key.tagged("to", "for")):
        if any(one.key.verb == fact.key.verb and one.key.owner_family == fact.key.owner_family for one in own):
            raise _stranger("Nothing says that these are the same person's.", fact)


def _is_a_standard(derivation: Derivation, pool: Sequence[Fact]) -> bool:
    """Whether the sum is a stated total, or what another amount is compared with or is a share of."""
    story = derivation.story
    wholes = [*story.standards.values(), *(fact.taken_of for fact in story.facts if fact.taken_of)]
    compared = any(set(pool) <= set(whole.parents) and whole.has("sum") for whole in wholes)
    return compared or not derivation.rules.isdisjoint(("stated total", "share of a whole"))


def _require_those_named(derivation: Derivation, pool: Sequence[Fact]) -> None:
    """The bags filled "on Monday" take none of Tuesday's rolls, nor the seeds "at the small pond" the big pond's."""
    asked, sentence = forms(derivation.asking), forms(derivation.sentences[-1])
    held = all(key.role == "have" and key.tagged("time") and not key.negated for key in derivation.story.wanted)
    cumulative = held or not asked.isdisjoint(_UP_TO)
    if not asked.isdisjoint(("all", "both", "their", "they", "than")):
        return
    later = [fact for fact in derivation.stated if all(fact.place[0] >= one.place[1] for one in pool)]
    dividing = [fact.place for fact in later if fact.amount.kind == "rest" or fact.marked("equally")]
    asked = asked.union(
        sentence if "only" in sentence else (), *(forms(derivation.story.tokens_in(at)) for at in dividing)
    )
    known = [fact for fact in pool if (fact.number or fact.has("product")) and not fact.has("part", "mirror")]
    for verb in dict.fromkeys(fact.key.verb for fact in known):
        alike = [fact for fact in known if fact.key.verb == verb]
        dated = not cumulative and all(fact.key.tagged("time") for fact in alike)
        words = [telling_words(fact, dated=dated) for fact in alike]
        own = [one - words[0].intersection(*words) for one in words]
        named = [not one.isdisjoint(asked) for one in own]
        if any(named) and not all(named) and all(own):
            raise _stranger("The question names some of these amounts, and not this one.", alike[named.index(False)])


def _require_every_change(derivation: Derivation, stocks: Sequence[Sequence[Fact]]) -> None:
    """What was taken out to leave "the rest" is not there at the end either."""
    for earlier, later in permutations(stocks, 2):
        behind = set[str]().union(*(derivation.behind(fact.value) for fact in later[1:] if fact.has("part")))
        missed = [fact for fact in earlier if fact not in later and fact.value.op in behind]
        if missed and earlier[0] is later[0]:
            raise ambiguous("change left out", "This may or may not be among what is left.", missed[0].place)


def _require_both_ends(derivation: Derivation) -> None:
    """What one hands to another changes both sides of a comparison between them."""
    if "difference" not in derivation.rules or derivation.asked.marked("start"):
        return
    for side, other in pairwise((*derivation.asked.parents, *derivation.asked.parents[:1])):
        owner = side.key.owner
        moves = [fact for fact in other.parents if other.has("stock") and fact.moment > side.moment]
        if owner and side.is_state and not side.parents:
            for fact in moves:
                if any(tag.words and tag.words <= owner.words for tag in fact.key.tagged("to", "from")):
                    raise ambiguous("change left out", "This changes the other amount too.", fact.place)


def _require_the_place_asked(derivation: Derivation) -> None:
    """What is left after some are used "for a tower" is not what is in the tower."""
    asked = {tag.head for key in derivation.story.wanted for tag in key.tagged("place")}
    facts = derivation.asked.parents if derivation.asked.has("stock") else ()
    homes = {word for fact in facts if fact.key.role not in LOSSES for word in fact.said()}
    for fact in (fact for fact in facts if fact.key.role in LOSSES):
        if any(tag.head in asked - homes for tag in fact.key.tagged("for", "to")):
            raise _stranger("These go to the place that is asked about, and not out of it.", fact)


def _require_one_direction(derivation: Derivation) -> None:
    """The weight of the crates that are dropped off is not added to that of the crates that were there."""
    for whole in (fact for fact in (derivation.asked, *derivation.used) if fact.has("sum") and fact.is_state):
        counts = [member.parents[0] for member in whole.parents if member.has("product")]
        if len({count.key.role in LOSSES for count in counts}) > 1:
            raise _stranger("Some of these are there, and some have gone.", counts[-1])


def _require_the_same_whole(pool: Sequence[Fact]) -> None:
    """A share of this year's singers does not come out of last year's, nor a share of "those left" out of all."""
    for fact in pool[1:]:
        whole = fact.taken_of
        if whole is None or whole.parents or not whole.number or not fact.has("part"):
            continue
        rival = whole not in pool and (whole.key.sort, whole.key.owner) == (pool[0].key.sort, pool[0].key.owner)
        if rival or (fact.marked("left") and not fact.is_state):
            raise ambiguous("share of which whole", "It is not clear what this is a share of.", fact.place)
