"""Stocks: what someone holds at a moment, from what they held and what has happened since."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from ..algebra import Expr
from ..refusals import Place, ambiguous
from .effects import Stock
from .keys import CHANGES, END, GAINS, START, Fact, Key, Tag
from .labels import by_labels
from .matching import of_sort, overlaps, usual, within
from .story import Story
from .totals import add_up, in_unit, members, outermost, unit_of

Change = tuple[Fact, int]


def amount_of(story: Story, key: Key, moment: float, place: Place, without: Iterable[Fact] = ()) -> Fact | None:
    """Whatever the key names, for one owner and one setting."""
    if key.role == "have" and not key.pers and not key.negated:
        stock = held(story, key, moment, place, without)
        if stock is not None or key.marks & {"left", "start", "remaining"}:
            return stock
    facts = members(story, key, without)
    if key.role == "have" and any(fact.key.role in CHANGES and fact.moment > moment for fact in facts):
        return None
    return add_up(story, key, facts, place) if facts else None


def held(story: Story, key: Key, moment: float, place: Place, without: Iterable[Fact] = ()) -> Fact | None:
    """The stock at `moment`. With the mark "remaining", every part named so far counts as taken from it."""
    without = tuple(without)
    facts = of_sort(story, key, without)
    states = by_labels(story, key, [fact for fact in facts if fact.is_state and fact.key.mood != "need"])
    holders = _holders(states or [fact for fact in facts if fact.key.role in GAINS])
    several = len(holders) > 1 and all(holder.family == "person" for holder in holders)
    if several and (key.owner is None or not key.owner.words) and not all(fact.is_state for fact in facts):
        return _held_by_all(story, key, moment, place, without)
    named = key.owner if key.owner and key.owner.words else None
    holder = holders[0] if len(holders) == 1 and key.owner_family != "person" else named
    stock = Stock(story, key, holder, states)
    changes = _changes(stock, without)
    base = outermost(story, [fact for fact in states if not is_later(story, fact, states, changes)], place)
    changes = [(fact, sign) for fact, sign in changes if fact not in base and (fact.moment < moment or fact.is_state)]
    base = base or _opening(stock, changes, moment, place)
    if not changes:
        return add_up(story, key, base, place) if base else None
    return _apply(story, replace(key, owner=key.owner or holder), base, changes, place)


def _holders(facts: Sequence[Fact]) -> list[Tag]:
    return list(dict.fromkeys(fact.key.owner for fact in facts if fact.key.owner and not fact.has("mirror")))


def _held_by_all(story: Story, key: Key, moment: float, place: Place, without: Sequence[Fact]) -> Fact | None:
    """Several people's stocks together. What "they" do is done once, to the sum."""
    facts = of_sort(story, key, without)
    joint = [
        fact
        for fact in facts
        if fact.key.owner_family != "person" and fact.key.role in CHANGES and not fact.has("mirror")
    ]
    people = [
        holder
        for holder in _holders([fact for fact in facts if fact.is_state or fact.key.role in GAINS])
        if holder.family == "person"
    ]
    stocks = [held(story, replace(key, owner=person), moment, place, (*without, *joint)) for person in people]
    base = [stock for stock in stocks if stock]
    if len(base) < len(stocks):
        return None
    stock = Stock(story, key, None, base)
    changes = [(fact, sign) for fact in joint if fact.moment < moment and (sign := stock.effect(fact))]
    return _apply(story, key, base, changes, place) if changes else add_up(story, key, base, place)


def is_later(story: Story, state: Fact, states: Sequence[Fact], changes: Sequence[Change]) -> bool:
    """Whether a state reports the outcome of changes, and so is not where the stock starts."""
    if state.has("part") and not state.marked("left") and state.key.verb != "keep":
        return False
    earlier = [fact for fact in (*states, *(fact for fact, _ in changes)) if fact.moment < state.moment]
    earlier = [fact for fact in earlier if overlaps(fact.key.sort, state.key.sort, story.lexicon)]
    if any(not fact.is_state for fact in earlier):
        return True
    same = [fact for fact in earlier if not fact.marked("left", "now") and state.key.person in (fact.key.person, "")]
    same = [fact for fact in same if within(fact.key.sort, state.key.sort, story.lexicon) or state.marked("left")]
    return any(state.marked("left", "then") or (state.marked("now") and fact.key.tense == "past") for fact in same)


def _opening(stock: Stock, changes: list[Change], moment: float, place: Place) -> list[Fact]:
    """Where nothing says what was held at first: nothing if the story opens by getting some, else an unknown."""
    story, key, states = stock.story, stock.key, stock.states
    if not states and not changes:
        return []
    first, sign = changes[0] if changes else (states[0], 0)
    from_nothing = sign > 0 and not first.marked("further") and first.key.role != "arrive" and moment != START
    if from_nothing and not (len(changes) == 1 and "now" in key.marks):
        return []
    sort = key.sort if key.sort.head and not key.sort.mass else (states[0] if states else first).key.sort
    tags = tuple(states[0].key.tagged("place")) if states else ()
    start = Key(usual(story, sort), owner=stock.holder, tags=tags, marks=frozenset(("start",)), tense="past")
    return [story.unstated(start, START, place)]


def _apply(story: Story, key: Key, base: list[Fact], changes: list[Change], place: Place) -> Fact:
    kept = [
        fact for sign in (1, -1) for fact in outermost(story, [fact for fact, own in changes if own == sign], place)
    ]
    changes = [(fact, sign) for fact, sign in changes if fact in kept]
    if not base and len(changes) == 1:
        return changes[0][0]
    facts, signs = [*base, *(fact for fact, _ in changes)], {sign for _, sign in changes}
    key = replace(unit_of(key, facts), marks=key.marks | ({"left"} if -1 in signs else set[str]()))
    value: Expr | None = None
    if base:
        value = in_unit(
            story, add_up(story, replace(key, marks=key.marks & {"question"} | {"start"}), base, place), key
        )
    for fact, sign in changes:
        amount = in_unit(story, fact, key)
        value = amount if value is None else value + amount if sign > 0 else value - amount
    story.sums.append((key, facts))
    moved = any(fact.has("mirror") or fact.key.role == "transfer" for fact, _ in changes)
    operation = "accumulate" if len(signs) > 1 else "transfer" if moved else "add" if 1 in signs else "subtract"
    assumption = "" if base else "There were none beforehand."
    variable = story.derive(key, value or facts[0].value, operation, "change of state", place, assumption=assumption)
    return Fact(key, variable, changes[-1][0].moment, place, parents=tuple(facts), flags={"stock"})


def _changes(stock: Stock, without: Sequence[Fact]) -> list[Change]:
    story, key, lexicon = stock.story, stock.key, stock.story.lexicon
    wanted = usual(story, key.sort)
    if not wanted.head and not wanted.dimension and stock.states:
        wanted = stock.states[0].key.sort
    changes: list[Change] = []
    for fact in sorted(story.facts, key=lambda fact: fact.moment):
        other = fact.key
        if (
            other.pers
            or fact.has("merged", "sample", "quotient")
            or fact in without
            or not fact.basis.isdisjoint(without)
        ):
            continue
        if (
            (fact.has("asked") and not fact.parents)
            or other.attribute == "age"
            or not overlaps(other.sort, wanted, lexicon)
        ):
            continue
        sign = stock.effect(fact)
        if sign and not within(other.sort, wanted, lexicon):
            kinds = {
                one.key.sort
                for one in story.facts
                if not one.key.pers and one.moment < fact.moment and within(one.key.sort, other.sort, lexicon)
            }
            if (
                len(kinds - {other.sort}) != 1
                or other.sort.head != wanted.head
                or (sign > 0 and not fact.marked("further"))
            ):
                raise ambiguous("change of an unnamed kind", "This does not say which kind it concerns.", fact.place)
        if sign:
            changes.append((fact, sign))
    if key.tags and not stock.states:
        kept = by_labels(story, replace(key, owner=None), [fact for fact, _ in changes])
        return [(fact, sign) for fact, sign in changes if fact in kept or (kept and sign < 0)]
    return changes


def place_states(story: Story) -> None:
    """Moves what was held "at first" to the start, and tries both ways where the wording leaves the time open."""
    for fact in story.facts:
        if not fact.is_state or fact.key.pers or fact.has("part", "merged"):
            continue
        near = [
            other for other in story.facts if other.key.role in CHANGES and other.key.person in (fact.key.person, "")
        ]
        near = [other for other in near if overlaps(other.key.sort, fact.key.sort, story.lexicon)]
        before = any(other.moment < fact.moment for other in near)
        if fact.marked("start", "before") or (fact.marked("already") and before):
            fact.moment = START
        elif before and not fact.marked("left", "now", "then") and (fact.key.tense == "past" or fact.key.is_money):
            fact.moment = story.choose([fact.moment, START], ["after the changes", "before the changes"], fact.place)
        elif not before and fact.marked("left", "now") and fact.key.tense == "present":
            fact.moment = END - 1 if any(other.key.tense == "past" for other in near) else fact.moment


def link_states(story: Story) -> None:
    """A state that follows changes is what those changes led to."""
    for fact in list(story.facts):
        key = fact.key
        if (
            not fact.is_state
            or key.pers
            or key.mood
            or key.attribute == "age"
            or fact.has("merged", "sample", "unstated", "asked")
        ):
            continue
        key = replace(key, marks=key.marks & {"left"}, tags=tuple(key.tagged("place")))
        if not any(
            other.moment < fact.moment and overlaps(other.key.sort, key.sort, story.lexicon) for other in story.facts
        ):
            continue
        states = by_labels(story, key, [other for other in of_sort(story, key) if other.is_state])
        earlier = [state for state in states if state.moment < fact.moment]
        changes = _changes(Stock(story, key, key.owner or next(iter(_holders(states)), None), earlier), (fact,))
        if is_later(story, fact, states, changes) and (stock := held(story, key, fact.moment, fact.place, (fact,))):
            story.relate(fact.value, in_unit(story, stock, fact.key), "accumulate", "state after changes", fact.place)
