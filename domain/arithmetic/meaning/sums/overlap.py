"""Whether one amount is counted within another, or the two are surely about different things."""

from ...lexicon import Lexicon
from ..facts.periods import is_stage_of, may_contain
from ..keys import CHANGES, LOSSES, NO_WORDS, Fact, Key
from .labels import fit, rivals
from .matching import overlaps, within


def covers(whole: Fact, part: Fact, lexicon: Lexicon) -> bool:
    """Whether `part` is counted within `whole` already."""
    one, other = whole.key, part.key
    if whole is part or not within(other.sort, one.sort, lexicon) or (whole.has("part") and not part.has("part")):
        return False
    if part.taken_of not in (None, whole) and one.role in LOSSES and not whole.marked("total"):
        return False
    if part.has("part") and one.role in (other.role, "have"):
        return whole.moment <= part.moment and (not whole.has("part") or not within(one.sort, other.sort, lexicon))
    grouped = one.owner is not None and one.owner.plural and other.owner_family == "person" and one.role != "cost"
    grouped = grouped and bool(one.owner and (not one.owner.members or other.owner in one.owner.members))
    if one.owner and other.owner and not grouped and not one.owner.same(other.owner) and other.role != "cost":
        return False
    if whole.marked("total") and not part.marked("total") and not whole.parents and not whole.has("listed"):
        dates = [tag for tag in one.tagged("time") if tag.members or lexicon.is_a(tag.head, "calendar")]
        return all(any(fit(day, part, lexicon) for day in tag.members or (tag,)) for tag in dates)
    if whole.marked("further") or part.marked("further") or whole.parents:
        return False
    telling = [tag for tag in one.tags if not (one.is_money and tag.text.startswith("at "))]
    if not all(fit(tag, part, lexicon) for tag in telling):
        return False
    itemised = one.role in ("have", "pay") and len(other.tags) > len(telling)
    return not within(one.sort, other.sort, lexicon) or grouped or itemised


def distinct(one: Fact, other: Fact, lexicon: Lexicon) -> bool:
    """Whether two facts are surely about different things: they are said alike, and differ in some one respect."""
    first, second = one.key, other.key
    if _may_be_the_same(one, other, lexicon):
        return False
    if not overlaps(first.sort, second.sort, lexicon):
        return not (_describe_in_two_respects(one, other, lexicon) or _cut_across(one, other, lexicon))
    if _may_belong(first, second, lexicon) or _may_belong(second, first, lexicon):
        return False
    if _may_sum_up(one, other) or _may_sum_up(other, one):
        return False
    if _different_owners(first, second):
        return True
    if one.has("part") and other.has("part") and "rest" in (one.amount.kind, other.amount.kind):
        return True
    if one.has("product") and other.has("product"):
        return _distinct_products(one, other, lexicon)
    if one.marked("further") or other.marked("further") or _continues_list(one, other):
        return not _is_one_stock_twice(first, second, lexicon)
    if _may_restate(one, other) or _is_one_stock_twice(first, second, lexicon):
        return False
    alike = one.has("product") == other.has("product")
    if _different_settings(one, other, lexicon):
        return alike or first.is_money or first.verb == second.verb
    if not alike and _are_two_events(one, other):
        return True
    if one.is_state or other.is_state or not alike:
        return first.is_money and first.role == "gain" and bool(first.tags or second.tags)
    changes = first.role in CHANGES and second.role in CHANGES and first.sort.dimension != "time"
    return one.moment != other.moment and (changes or (first.owner, first.role) == (second.owner, second.role))


def _describe_in_two_respects(one: Fact, other: Fact, lexicon: Lexicon) -> bool:
    """The 4 that "are tall" may be among the 9 that "are yellow"."""
    own, theirs = (fact.key.sort.words | fact.key.sort.content for fact in (one, other))
    described = one.has("agents") and other.has("agents") and one.key.sort.head == other.key.sort.head
    qualities = [word for word in own ^ theirs if lexicon.classes.get(word, NO_WORDS) & {"contrast", "colour"}]
    coloured = {lexicon.is_a(word, "colour") for word in qualities}
    return described and coloured == {True, False} and "rest" not in (one.amount.kind, other.amount.kind)


def _cut_across(one: Fact, other: Fact, lexicon: Lexicon) -> bool:
    """The "new children" may be among the "boys", unless a list sets them side by side."""
    first, second = one.key.sort.head, other.key.sort.head
    nested = second in lexicon.kinds.get(first, ()) or first in lexicon.kinds.get(second, ())
    return (
        nested
        and one.is_state
        and other.is_state
        and not (one.has("listed", "product") or other.has("listed", "product"))
    )


def _may_belong(member: Key, group: Key, lexicon: Lexicon) -> bool:
    """What Ed's class collected may include what Ed collected."""
    return member.owner_family == "person" and group.owner is not None and lexicon.is_kind_of(group.owner.head, "group")


def _is_a_running_total(fact: Fact) -> bool:
    """What she has read "so far", or "by the evening", includes what she read before."""
    return fact.marked("already") or any(tag.text.startswith("by ") for tag in fact.key.tagged("time", "by"))


def _are_two_events(one: Fact, other: Fact) -> bool:
    """Giving 3 friends 4 each is one event, and eating 5, or giving half of the rest, is another."""
    if not {one.key.role, other.key.role} <= {*CHANGES} or one.key.is_money or one.key.sort.dimension == "time":
        return False
    plain = other if one.has("product") else one
    verbs = {fact.key.verb.partition(" ")[0] for fact in (one, other)}
    deeds = one.key.role != other.key.role and len(verbs) == 2 and not verbs & {"get", "use", "make", "take"}
    return deeds or plain.has("part")


def _may_be_the_same(one: Fact, other: Fact, lexicon: Lexicon) -> bool:
    """Whether one follows from the other, falls within its time, or is the plan that the other carries out."""
    first, second = one.key, other.key
    products = one.has("product") and other.has("product")
    if one.value == other.value or not (products or one.basis.isdisjoint(other.basis) or one.has("stock")):
        return True
    if products and one.has("loose") and other.has("loose") and first.role == "progress":
        return True
    if _is_some_of(one, other) or _is_some_of(other, one):
        return True
    if (first.owner, first.sort) != (second.owner, second.sort):
        return False
    if first.verb == second.verb and _is_planned(first) != _is_planned(second):
        return True
    return _may_take_in(one, other, lexicon) or _may_take_in(other, one, lexicon)


def _is_some_of(part: Fact, earlier: Fact) -> bool:
    """Whoever picked roses, and "picked 3 of them before lunch", picked no more for that."""
    named = part.has("part") and part.number is not None and part.thing is not None and part.thing.whole is not None
    again = (part.key.verb, part.key.owner) == (earlier.key.verb, earlier.key.owner) and part.key.role not in LOSSES
    return named and again and not earlier.has("part") and earlier.moment < part.moment


def _may_take_in(wide: Fact, narrow: Fact, lexicon: Lexicon) -> bool:
    """The pages read "that week" take in Monday's, and the books "in the room" those "on the shelf"."""
    one, other = wide.key, narrow.key
    if any(tag.words < label.words for tag in one.tagged("time") for label in other.tagged("time")):
        return True
    later = max(wide, narrow, key=lambda fact: fact.moment)
    if one.verb == other.verb and _is_a_running_total(later) and not (later.marked("further") or later.has("listed")):
        return True
    if wide.parents or narrow.parents or later.has("listed") or later.marked("then", "further") or later.standard:
        return False
    if wide.is_state and narrow.is_state and one.owner is None:
        return any(tag.text.startswith("in ") for tag in one.tagged("place")) and _is_on_something(other)
    itemised = later is narrow and not one.tags and bool(other.tagged("time")) and one.tense == other.tense == "past"
    return one.verb == other.verb and (itemised or may_contain(one, other, lexicon) or is_stage_of(other, one, lexicon))


def _is_on_something(key: Key) -> bool:
    return bool(key.tagged("place")) and not any(tag.text.startswith("in ") for tag in key.tagged("place"))


def _may_sum_up(whole: Fact, part: Fact) -> bool:
    """A stated total may take in any amount of its kind, unless that is another person's or of another time or deed."""
    one, other = whole.key, part.key
    if (
        whole.parents
        or not whole.marked("total")
        or part.marked("total", "further")
        or part.has("listed")
        or whole.has("listed")
    ):
        return False
    people = one.person and other.person and one.person != other.person
    times = one.tagged("time") and other.tagged("time") and one.tagged("time") != other.tagged("time")
    things = one.owner_family == other.owner_family == "thing" and _are_two_of_a_kind(one, other)
    return not (people or times or things or (one.role in CHANGES and other.role in CHANGES and one.verb != other.verb))


def _are_two_of_a_kind(one: Key, other: Key) -> bool:
    """The red box and the blue box, but not the house and its first floor."""
    return bool(one.owner and other.owner and one.owner.head == other.owner.head) and _different_owners(one, other)


def _may_restate(one: Fact, other: Fact) -> bool:
    """What someone had yesterday and has today is one stock, and the same sum paid again may be one payment."""
    first, second = one.key, other.key
    dated = bool(first.tagged("time") and second.tagged("time")) and first.tense != second.tense
    equal = one.number is not None and other.number is not None and one.number.value == other.number.value
    one_itemised = bool(first.tagged("what")) != bool(second.tagged("what"))
    return (one.is_state and first.owner_family == "person" and dated) or (first.is_money and equal and one_itemised)


def _is_one_stock_twice(one: Key, other: Key, lexicon: Lexicon) -> bool:
    """ "She had 18 pens in the morning and 11 in the evening". Customers, though, come and go."""
    visitors = lexicon.is_kind_of(one.sort.head, "person") or lexicon.is_a(one.sort.head, "role")
    times = [key.tagged("time") for key in (one, other)]
    held = one.verb == other.verb == "have" and one.owner is not None and not one.sort.dimension
    return held and not visitors and all(times) and (one.owner, one.sort) == (other.owner, other.sort)


def _is_planned(key: Key) -> bool:
    return key.tense == "future" or key.mood in ("wish", "need")


def _different_owners(first: Key, second: Key) -> bool:
    one, other = first.owner, second.owner
    if one is None or other is None or one.same(other) or not (one.words and other.words):
        return False
    if one.family != other.family:
        thing, person = (one, other) if other.family == "person" else (other, one)
        return not thing.plural and (first.role != "have" or first.attribute != "") and thing.possessor != person.head
    nested = one.words < other.words or other.words < one.words
    return not nested or any(word.startswith("other ") for word in one.words ^ other.words)


def _distinct_products(one: Fact, other: Fact, lexicon: Lexicon) -> bool:
    (count, rate), (other_count, other_rate) = one.parents, other.parents
    if count is not other_count:
        return distinct(count, other_count, lexicon) or distinct(other_count, count, lexicon)
    if rate.key == other_rate.key and "scale" in (rate.amount.kind, other_rate.amount.kind):
        return False
    dated = rate.key.tagged("time") or other_rate.key.tagged("time")
    if rate.key.role == "cost" and (dated or any(one.has("shared") for one in (*rate.basis, *other_rate.basis))):
        return False
    return (
        _different_settings(rate, other_rate, lexicon)
        or _continues_list(rate, other_rate)
        or not overlaps(rate.key.sort, other_rate.key.sort, lexicon)
    )


def _continues_list(one: Fact, other: Fact) -> bool:
    return (
        any(fact.has("listed") and fact.moment > min(one.moment, other.moment) for fact in (*one.basis, *other.basis))
        and one.key.verb == other.key.verb
    )


def _different_settings(one: Fact, other: Fact, lexicon: Lexicon) -> bool:
    """Whether each has a tag that the other lacks, and the two tags answer the same question."""
    own = [tag for tag in one.key.labels if not fit(tag, other, lexicon)]
    theirs = [tag for tag in other.key.labels if not fit(tag, one, lexicon)]
    return any(rivals(tag, label) or one.key.is_money for tag in own for label in theirs)
