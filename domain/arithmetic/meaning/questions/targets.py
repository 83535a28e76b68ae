"""Finds the variable that a question asks for."""

import dataclasses
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from msgspec.structs import replace

from ...refusals import RefusedError, unsupported
from ..comparisons.ages import age
from ..keys import CHANGES, CLOCK, LOSSES, Fact, Key, Sort
from ..money.balances import balance, not_stated
from ..rates.inverses import by_rates, by_wording
from ..story import Story
from ..sums.labels import by_labels
from ..sums.matching import by_verb, of_sort
from ..sums.stocks import amount_of
from ..sums.totals import add_up, alternatives, members
from .asking import Question
from .averages import average
from .differences import difference, the_other
from .missing import complement, missing_change, missing_part
from .proportions import proportion
from .shortfall import is_shortfall, shortfall
from .sides import prices_several

_GETTING = ("have", "need", "spend", "use", "buy", "get", "collect", "make", "produce", "harvest")


def target(story: Story, question: Question) -> Fact:
    found = _amount_asked(story, question)
    if "dozens" not in question.thing.marks:
        return found
    dozens = found.value / story.defined(Fraction(12), "1 dozen = 12 things")
    value = story.derive(Key(Sort("dozen")), dozens, "divide", "unit conversion", story.question)
    return dataclasses.replace(found, value=value, parents=(found,))


def _amount_asked(story: Story, question: Question) -> Fact:
    key = question.keys[0]
    story.wanted = list(question.keys)
    _require_supported(story, question)
    if question.thing.marks & {"percent", "fraction"}:
        return proportion(story, question, _sum(story, question, question.keys))
    if worded := by_wording(story, question):
        return worded
    if question.thing.head in ("change", "profit"):
        return balance(story, question)
    if question.compared or question.amount.direction:
        return _gap(story, question)
    if len(question.keys) == 1 and is_shortfall(story, question, key):
        return shortfall(story, question, key)
    if "average" in key.marks:
        return average(story, question, lambda one: _sum(story, question, [one]))
    found = _sum(story, question, question.keys)
    if "need" in (key.mood, key.role) and _is_already_done(found):
        raise not_stated(story, key)
    return found


def _require_supported(story: Story, question: Question) -> None:
    """ "About how many" has an exact answer for a sum, but may expect a quotient to be rounded either way."""
    key, marks = question.keys[0], question.thing.marks
    keys = [key, *(fact.key for fact in story.facts)]
    unread = {
        "pattern": "pattern" in key.marks,
        "area or perimeter": any(one.attribute in ("area", "perimeter") for one in keys),
        "estimate": "roughly" in marks and any(one.pers for one in keys),
        "comparison of balances": bool(question.compared) and question.thing.head in ("change", "profit"),
        "what would have been": bool(question.amount.direction) and _is_contrary_to_fact(story),
        "rounding": question.rounded and "percent" not in marks,
        "more without than": bool(question.aim) and len(question.keys) > 1,
    }
    if construction := next((name for name, holds in unread.items() if holds), None):
        raise unsupported(construction, story.question)


def _is_contrary_to_fact(story: Story) -> bool:
    """ "How much more would he have made" compares with something that did not happen."""
    asking = story.tokens_in(story.question)
    perfect = any(
        one.text == "have" and other.is_a("participle") and not other.is_a("mark") for one, other in pairwise(asking)
    )
    return perfect and any(token.text in ("would", "could") for token in asking)


def _gap(story: Story, question: Question) -> Fact:
    """ "How many more": than something named, than the one other amount, or than are needed."""
    key = question.keys[0]
    if not question.compared and question.amount.direction > 0 and (more := _some_more(story, key)):
        return more
    if not (question.compared or key.mood or key.role == "need") and (other := the_other(story, key)):
        question.compared = [[other]]
    if question.compared:
        return difference(story, question, lambda keys: _side(story, question, keys))
    if len(question.keys) > 1:
        raise unsupported("more without than", story.question)
    return shortfall(story, question, key)


def _some_more(story: Story, key: Key) -> Fact | None:
    """After "then he picked some more", the question "how many more did he pick" asks for those."""
    deeds = [fact for fact in of_sort(story, key) if fact.key.verb == key.verb and fact.key.owner == key.owner]
    vague = [fact for fact in deeds if fact.amount.kind == "vague"]
    if len(vague) != 1 or vague[0] is not deeds[-1] or key.mood or key.tags or key.role not in CHANGES:
        return None
    said = any(token.text == "more" for token in story.tokens_in(vague[0].place))
    return vague[0] if said else None


def _is_already_done(found: Fact) -> bool:
    """The pages that were read are not those that must be read."""
    stated = [fact.key for fact in found.basis]
    past = all(key.tense == "past" and not key.mood and key.role == "progress" for key in stated)
    return past and not found.has("product") and found.key.role == "progress"


def _side(story: Story, question: Question, keys: Sequence[Key]) -> Fact:
    """One side of a comparison, which may itself be what is still needed."""
    if len(keys) == 1 and is_shortfall(story, question, keys[0]):
        begun = any(fact.key.role not in ("need", "have") and not fact.key.mood for fact in of_sort(story, keys[0]))
        if begun:
            return shortfall(story, question, keys[0])
    return _sum(story, question, keys)


def _as_one_group(story: Story, key: Key) -> Key | None:
    """The key to use where "Tom and Ann", or "Monday and Tuesday", are not given an amount each."""
    aside = set(story.set_aside)
    facts = of_sort(story, key)
    apart = any(members(story, replace(one, marks=one.marks | {"exactly"})) for one in alternatives(key))
    story.set_aside = aside
    if not apart and not any(one.words <= fact.said() for tag in key.tags for one in tag.members for fact in facts):
        return key
    joint = any(fact.key.owner_family == "group" and fact.key.role in CHANGES for fact in facts)
    if joint and key.owner and key.role == "have":
        return replace(key, owner=replace(key.owner, words=frozenset[str](), members=()))
    return None


def _sum(story: Story, question: Question, keys: Sequence[Key]) -> Fact:
    singles = [one for key in keys for one in alternatives(key)]
    if len(keys) == 1 < len(singles) and keys[0].attribute != "age" and (group := _as_one_group(story, keys[0])):
        return _one(story, question, group)
    found = [_one(story, question, one) for one in singles]
    if len(found) == 1:
        return found[0]
    same = len({key.sort.dimension or key.sort.head for key in keys}) == 1
    sort = replace(keys[0].sort, words=frozenset[str](), content=frozenset[str]()) if same else Sort("item")
    return add_up(story, replace(keys[0], sort=sort), found, story.question)


def _one(story: Story, question: Question, key: Key) -> Fact:
    """The amount as stated or as it follows; failing that, each inverse that the wording allows."""
    if key.attribute == "age":
        return _ages(story, key)
    found = _forward(story, question, key) or _called_for(story, question, key)
    if "left" in key.marks and key.role == "have" and not (found and _has_changed(found)):
        reason = "The problem does not say what is taken away."
        raise RefusedError("not_stated", "nothing was taken", reason, story.question)
    if "left" in key.marks and key.role == "progress" and found and found.number and not found.marked("left"):
        raise not_stated(story, key)
    found = (
        found
        or complement(story, key)
        or by_rates(story, question, key)
        or missing_change(story, key)
        or missing_part(story, key)
    )
    if found is None or prices_several(key, found):
        raise not_stated(story, key)
    return found


def _called_for(story: Story, question: Question, key: Key) -> Fact | None:
    """What the recipe calls for is what the cook needs."""
    facts = of_sort(story, key)
    impersonal = all(fact.key.role == "need" and not fact.key.person and not fact.has("any one") for fact in facts)
    if key.role != "need" or not key.person or not impersonal or len({fact.key.owner for fact in facts}) != 1:
        return None
    return _forward(story, question, replace(key, owner=None))


def _has_changed(found: Fact) -> bool:
    return (
        found.has("stock")
        or found.marked("left")
        or found.amount.kind == "rest"
        or (found.has("sum") and any(map(_has_changed, found.parents)))
    )


def _ages(story: Story, key: Key) -> Fact:
    if key.owner and not key.owner.plural:
        return age(story, key, story.question)
    if (
        len(story.ages) < 2
        or len({owner.family for owner in story.ages}) > 1
        or (key.owner and key.owner.family == "thing" and len(story.ages) > 2 and not story.checked)
    ):
        raise not_stated(story, key)
    return add_up(
        story,
        key,
        [age(story, replace(key, owner=owner), story.question) for owner in list(story.ages)],
        story.question,
    )


def _forward(story: Story, question: Question, key: Key) -> Fact | None:
    """With amounts of its own, a question is about what follows from them."""
    facts = of_sort(story, replace(key, pers=()))
    derived = [fact for fact in facts if fact.has("asked")]
    stocked = key.role == "have" and any(fact.is_state and not fact.has("asked", "sample") for fact in facts)
    if derived and not (stocked and any(not fact.is_state for fact in derived)):
        return _from_givens(story, question, key, derived)
    for given in question.givens:
        named = {tag.words for fact in facts for tag in fact.key.tagged("time") if tag.head == given.key.sort.head}
        if not derived and given.number and given.number.value == len(named) > 1:
            given.flags.add("definite")
    if not derived and not key.pers and any(map(_scales, question.givens)):
        return None
    return amount_of(story, key, question.moment, story.question)


def _scales(given: Fact) -> bool:
    """Whether the answer must follow from this amount in the question: "for 3 boxes", "in a minute"."""
    return not given.has("definite") and (not given.has("implied") or given.key.sort.head in CLOCK)


def _from_givens(story: Story, question: Question, key: Key, derived: list[Fact]) -> Fact | None:
    nouns = {given.key.sort.head for given in question.givens}
    owner = None if key.owner and key.owner.head in nouns else key.owner
    plain = replace(key, pers=(), owner=owner, tags=tuple(tag for tag in key.tags if tag.head not in nouns))
    units = {given for given in question.givens if any(per.head == given.key.sort.head for per in key.pers)}
    labelled = by_labels(story, plain, [fact for fact in derived if units <= fact.basis])
    facts = by_verb(story, plain, labelled)
    one_doing = len({fact.key.verb for fact in labelled}) == 1 and not key.negated and not key.is_money
    one_doing &= key.role != "have" or all(fact.key.role not in LOSSES for fact in labelled)
    if not facts and one_doing and key.verb in _GETTING and key.owner in (None, labelled[0].key.owner):
        facts = labelled
    return add_up(story, plain, facts, story.question) if facts else None
