"""A question may name the one product of a story in other words: the charms "used" are those the bracelets "take"."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..keys import NO_WORDS, Fact, Key
from ..questions.scope import is_about
from ..story import Story
from ..sums.matching import of_sort
from ..sums.totals import add_up

_GETTING_THROUGH = ("answer", "do", "finish", "go", "read", "solve")
_USING = frozenset(("need", "take", "use", "put", "add", "consume"))


def only_product(story: Story, key: Key, givens: Sequence[Fact]) -> Fact | None:
    """The sum of the products of the key's sort, if nothing else of that sort could be meant."""
    plain = replace(key, pers=())
    facts = [fact for fact in _of_the_kind(story, plain) if fact.has("asked") == bool(givens)]
    if key.verb == "use" and all(fact.amount.kind != "vague" for fact in story.facts):
        stocks = [fact for fact in facts if fact.is_state and fact.number and not fact.marked("left", "now")]
        story.set_aside.update(stocks)
        facts = [fact for fact in facts if fact not in stocks]
    basis = frozenset[Fact]().union(*(fact.basis for fact in facts))
    if not facts or not all(fact.has("product") for fact in facts) or not basis.issuperset(givens):
        return None
    nouns = {given.key.sort.head for given in givens}
    plain = replace(plain, tags=tuple(tag for tag in key.tags if tag.head not in nouns))
    if not (all(_is_asked_of(story, plain, fact) for fact in facts) and _adds_nothing(story, plain, facts)):
        return None
    return add_up(story, plain, facts, story.question)


def _of_the_kind(story: Story, key: Key) -> list[Fact]:
    """The "bicycle wheels" are the wheels on the bicycles."""
    facts = of_sort(story, key)
    if not facts and key.sort.words:
        bare = of_sort(story, replace(key, sort=replace(key.sort, words=NO_WORDS)))
        facts = [fact for fact in bare if key.sort.words <= fact.said()]
        story.set_aside.update(fact for fact in bare if facts and fact not in facts)
    return [fact for fact in facts if not fact.has("sample", "mirror")]


def _is_asked_of(story: Story, key: Key, fact: Fact) -> bool:
    if key.is_money:
        return _is_paid_or_earned(story, key, fact)
    return (
        not key.attribute
        and (_is_same_doing(key, fact) or _sets_the_scene(story, key, fact))
        and is_about(story, key, fact.basis)
    )


def _is_same_doing(key: Key, fact: Fact) -> bool:
    """What things take is used, what a book holds is to be read, and a weight is sold or carried with what weighs."""
    count, rate = fact.parents
    used = key.verb in _USING and (rate.key.verb in _USING or (rate.is_state and count.key.role == "make"))
    to_get_through = key.mood == "need" and key.verb in _GETTING_THROUGH and fact.is_state and not key.sort.dimension
    told = any(base.key.verb == key.verb for base in fact.basis if not base.has("asked"))
    return used or to_get_through or told or _is_handed_out(key, count, rate)


def _sets_the_scene(story: Story, key: Key, fact: Fact) -> bool:
    """After "he was hanging up his caps", the caps on the racks that he filled are those that he hung up."""
    opening = min(base.place[0] for base in fact.basis)
    arranged = fact.parents[0].key.role == "share" and key.role in ("other", "share", "progress", "add")
    return arranged and not key.mood and story.mentions(key.verb.split()[0], opening)


def _is_handed_out(key: Key, count: Fact, rate: Fact) -> bool:
    """What each guest gets is given, what is given to each they get, and what is meant for each is needed."""
    if rate.key.verb == "feed":
        return key.verb in ("eat", "get") and any(tag.same(key.owner) for tag in rate.key.tagged("to"))
    if rate.key.role == "need":
        return key.mood == "need" and key.verb in ("buy", "get", "make", "print", "order", "prepare")
    if rate.key.verb == "get":
        return key.verb.startswith("give") and (count.has("receiver") or not key.owner)
    meant = rate.key.mood == "wish" or rate.key.tense == "future"
    needed = meant and key.mood == "need" and key.verb in ("buy", "get", "make", "have")
    got = key.verb == "get" and key.owner is not None and key.owner.head == count.key.sort.head
    return rate.key.role == "transfer" and (needed or got)


def _is_paid_or_earned(story: Story, key: Key, fact: Fact) -> bool:
    """What customers pay, a shop earns, and what a shop gets for things is their price."""
    if not is_about(story, key, fact.basis):
        return False
    if key.role == fact.key.role and key.verb == fact.key.verb:
        return True
    if key.role == "have" and fact.key.role == "pay" and not key.owner:
        return fact.has("asked") and not any(per.dimension for per in fact.parents[1].key.pers)
    if key.role == "cost":
        return not key.person and any(base.key.role == "sell" for base in fact.basis) and fact.has("asked")
    by_customers = fact.key.role == "pay" and fact.parents[0].has("agents") and fact.key.owner is None
    return by_customers and key.verb in ("earn", "make", "get", "collect") and key.owner_family == "thing"


def _adds_nothing(story: Story, key: Key, facts: Sequence[Fact]) -> bool:
    """Whether the question's words for places and receivers are the story's, and pick out none of several products."""
    basis = [base for fact in facts for base in fact.basis]
    purposeless = not any(fact.key.tagged("for") for fact in basis) and key.role in ("have", "need", "make")
    tags = [tag for tag in key.labels if tag.family not in ("time", "person", "group")]
    tags = [tag for tag in tags if not (tag.family == "for" and purposeless and not key.is_money)]
    words = [word for tag in tags for word in tag.words]
    picks = any(
        len({word in fact.said() for fact in facts}) > 1 for tag in tags if tag != key.owner for word in tag.words
    )
    return not picks and all(story.mentions(word, story.question[0]) for word in words)
