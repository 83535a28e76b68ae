"""A question may name the one product of a story in other words: the charms "used" are those the bracelets "take"."""

from collections.abc import Sequence

from msgspec.structs import replace

from .keys import Fact, Key
from .matching import of_sort
from .pools import is_about
from .story import Story
from .totals import add_up

_GETTING_THROUGH = ("answer", "do", "finish", "go", "read", "solve")
_USING = frozenset(("need", "take", "use", "put", "add", "consume"))


def only_product(story: Story, key: Key, givens: Sequence[Fact]) -> Fact | None:
    """The sum of the products of the key's sort, if nothing else is of that sort."""
    plain = replace(key, pers=())
    facts = [fact for fact in of_sort(story, plain) if not fact.has("sample", "mirror")]
    facts = [fact for fact in facts if fact.has("asked") == bool(givens)]
    basis = frozenset[Fact]().union(*(fact.basis for fact in facts))
    if not facts or not all(fact.has("product") for fact in facts) or not basis.issuperset(givens):
        return None
    nouns = {given.key.sort.head for given in givens}
    plain = replace(plain, tags=tuple(tag for tag in key.tags if tag.head not in nouns))
    if not (all(_is_asked_of(story, plain, fact) for fact in facts) and _adds_nothing(story, plain, basis)):
        return None
    return add_up(story, plain, facts, story.question)


def _is_asked_of(story: Story, key: Key, fact: Fact) -> bool:
    if key.is_money:
        return _is_paid_or_earned(story, key, fact)
    return not key.attribute and _is_same_doing(key, fact) and is_about(story, key, fact.basis)


def _is_same_doing(key: Key, fact: Fact) -> bool:
    """What things take is used, what is handed to each is given, and a weight is sold or carried with what weighs."""
    verbs = {base.key.verb for base in fact.basis if not base.has("asked")}
    count, rate = fact.parents
    needed = key.verb in _USING and (rate.key.verb in _USING or (rate.is_state and count.key.role == "make"))
    handed = key.verb.startswith("give") and rate.key.verb == "get" and (count.has("receiver") or not key.owner)
    handed = handed or (key.mood == "need" and key.verb in ("buy", "get", "make", "have") and _is_meant_as_gifts(rate))
    to_get_through = key.mood == "need" and key.verb in _GETTING_THROUGH and fact.is_state and not key.sort.dimension
    return needed or handed or to_get_through or key.verb in verbs


def _is_meant_as_gifts(rate: Fact) -> bool:
    return rate.key.role == "transfer" and (rate.key.mood == "wish" or rate.key.tense == "future")


def _is_paid_or_earned(story: Story, key: Key, fact: Fact) -> bool:
    """What customers pay, a shop earns, and what a shop gets for things is their price."""
    if not is_about(story, key, fact.basis):
        return False
    if key.role == fact.key.role and key.verb == fact.key.verb:
        return True
    if key.role == "cost":
        return not key.person and any(base.key.role == "sell" for base in fact.basis) and fact.has("asked")
    served = fact.key.role == "cost" and fact.parents[0].key.verb in story.lexicon.broader.get("work", ())
    if served and key.verb in ("earn", "make", "raise") and key.person == fact.key.person != "":
        return True
    by_customers = fact.key.role == "pay" and fact.parents[0].has("agents") and fact.key.owner is None
    return by_customers and key.verb in ("earn", "make", "get", "collect") and key.owner_family == "thing"


def _adds_nothing(story: Story, key: Key, basis: frozenset[Fact]) -> bool:
    """Whether the question's words for places and receivers are all the story's. Things may be for a new purpose."""
    purposeless = (
        not key.is_money and not any(fact.key.tagged("for") for fact in basis) and key.role in ("have", "need", "make")
    )
    tags = [tag for tag in key.labels if tag.family not in ("time", "person", "group")]
    tags = [tag for tag in tags if not (tag.family == "for" and purposeless)]
    return all(story.mentions(word, story.question[0]) for tag in tags for word in tag.words)
