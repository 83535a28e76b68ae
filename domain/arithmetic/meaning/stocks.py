"""Stocks: what someone holds at a moment, from what they held and what has happened since."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from ..algebra import Expr
from ..refusals import Place, RefusedError, ambiguous
from .keys import END, START, Fact, Key, Tag
from .matching import GAINS, LOSSES, by_labels, fit, of_sort, overlaps, usual, within
from .story import Story
from .totals import add_up, in_unit, members, outermost, unit_of

Change = tuple[Fact, int]


def held(story: Story, key: Key, moment: float, place: Place, without: Iterable[Fact] = ()) -> Fact | None:
    """The stock at `moment`. With the mark "remaining", every part named so far counts as taken from it."""
    without = tuple(without)
    facts = of_sort(story, key, without)
    states = by_labels(story, key, [fact for fact in facts if fact.is_state and fact.key.mood != "need"])
    holders = list(
        dict.fromkeys(
            fact.key.owner
            for fact in states or facts
            if fact.key.owner and "mirror" not in fact.flags and (states or fact.key.role in GAINS)
        )
    )
    people = [holder for holder in holders if holder.family == "person"]
    if (
        (key.owner is None or not key.owner.words)
        and len(people) > 1
        and len(people) == len(holders)
        and any(not fact.is_state for fact in facts)
    ):
        everyone = dict.fromkeys(
            [
                *people,
                *(
                    fact.key.owner
                    for fact in facts
                    if fact.key.owner
                    and fact.key.owner.family == "person"
                    and fact.key.role in GAINS
                    and "mirror" not in fact.flags
                ),
            ]
        )
        stocks = [held(story, replace(key, owner=holder), moment, place, without) for holder in everyone]
        return add_up(story, key, [stock for stock in stocks if stock], place) if all(stocks) else None
    holder = (
        key.owner
        if key.owner and key.owner.family == "person"
        else holders[0]
        if len(holders) == 1
        else key.owner
        if key.owner and key.owner.words
        else None
    )
    changes = _changes(story, key, holder, states, without)
    if not changes and not states:
        return None
    base = [fact for fact in states if not is_later(story, fact, states, changes)]
    if "remaining" in key.marks:
        base = [fact for fact in base if fact.moment < moment or fact.moment == START]
    base = outermost(story, base, place)
    changes = [(fact, sign) for fact, sign in changes if fact.moment < moment and fact not in base]
    if not base:
        base = _opening(story, key, holder, changes, moment, place, states)
    if not changes:
        return add_up(story, key, base, place) if base else None
    return _apply(story, replace(key, owner=key.owner or holder), base, changes, place)


def is_later(story: Story, state: Fact, states: Sequence[Fact], changes: Sequence[Change]) -> bool:
    """Whether a state reports the outcome of changes, and so is not where the stock starts."""
    if "part" in state.flags and "left" not in state.key.marks:
        return False
    near = [
        fact
        for fact in (*states, *(fact for fact, _ in changes))
        if fact.moment < state.moment and overlaps(fact.key.sort, state.key.sort, story.lexicon)
    ]
    if any(not fact.is_state for fact in near):
        return True
    return bool(state.key.marks & {"left", "now", "then"}) and any(
        fact.key.person == state.key.person
        and not fact.key.marks & {"left", "now"}
        and (fact.key.owner == state.key.owner or not state.key.owner or state.key.owner.family == "group")
        and fact.key.tense != "present"
        or ("left" in state.key.marks and fact.key.person == state.key.person and "left" not in fact.key.marks)
        for fact in near
    )


def _opening(
    story: Story, key: Key, holder: Tag | None, changes: list[Change], moment: float, place: Place, states: list[Fact]
) -> list[Fact]:
    """Where nothing says what was held at first: nothing if the story opens by getting some, else an unknown."""
    first = changes[0] if changes else None
    if (
        first
        and first[1] > 0
        and "further" not in first[0].key.marks
        and first[0].key.role != "arrive"
        and moment != START
    ):
        lone = len(changes) == 1 and "now" in key.marks
        if not lone and (key.sort.dimension != "money" or first[0].key.role == "gain"):
            return []
    if not states and not changes:
        return []
    sort = key.sort if key.sort.head and not key.sort.mass else (states[0] if states else changes[0][0]).key.sort
    start = Key(
        usual(story, sort),
        owner=holder,
        tags=states[0].key.tags if states else (),
        marks=frozenset(("start",)),
        tense="past",
    )
    return [story.add(Fact(start, story.variable(start), START, place, flags={"unstated"}))]


def _apply(story: Story, key: Key, base: list[Fact], changes: list[Change], place: Place) -> Fact:
    facts = [*base, *(fact for fact, _ in changes)]
    key = unit_of(story, key, facts)
    for sign in (1, -1):
        same = [fact for fact, own in changes if own == sign]
        kept = outermost(story, same, place)
        changes = [(fact, own) for fact, own in changes if own != sign or fact in kept]
    if "remaining" in key.marks or any(sign < 0 for _, sign in changes):
        key = replace(key, marks=key.marks | {"left"})
    value = in_unit(story, add_up(story, replace(key, marks=frozenset(("start",))), base, place), key) if base else None
    for fact, sign in changes:
        amount = in_unit(story, fact, key)
        value = amount if value is None else value + amount if sign > 0 else value - amount
    story.sums.append((key, facts))
    signs = {sign for _, sign in changes}
    moved = any("mirror" in fact.flags or fact.key.role == "transfer" for fact, _ in changes)
    operation = "accumulate" if len(signs) > 1 else "transfer" if moved else "add" if signs == {1} else "subtract"
    assumption = "" if base else f"There were none of {story.describe(Key(key.sort))} beforehand."
    if value is None or not value.args:
        return changes[0][0]
    variable = story.derive(key, value, operation, "change of state", place, assumption=assumption)
    return Fact(key, variable, changes[-1][0].moment, place, parents=tuple(facts), flags={"stock"})


def _changes(story: Story, key: Key, holder: Tag | None, states: list[Fact], without: Sequence[Fact]) -> list[Change]:
    wanted = usual(story, key.sort)
    if not wanted.head and not wanted.dimension and states:
        wanted = states[0].key.sort
    changes: list[Change] = []
    for fact in sorted(story.facts, key=lambda fact: fact.moment):
        other = fact.key
        if (
            other.pers
            or fact.flags & {"merged", "sample", "quotient"}
            or not fact.basis.isdisjoint(without)
            or other.attribute == "age"
        ):
            continue
        if ("asked" in fact.flags and not fact.parents) or not overlaps(other.sort, wanted, story.lexicon):
            continue
        sign = _effect(story, key, fact, holder, states)
        if sign and not within(other.sort, wanted, story.lexicon):
            kinds = {
                one.key.sort for one in story.facts if one.is_state and within(one.key.sort, other.sort, story.lexicon)
            }
            if len(kinds) != 1 or not states:
                raise ambiguous("change of an unnamed kind", "This does not say which kind it concerns.", fact.place)
        if sign:
            changes.append((fact, sign))
    if key.tags and not states:
        kept = by_labels(story, replace(key, owner=None), [fact for fact, _ in changes])
        return [(fact, sign) for fact, sign in changes if fact in kept or (kept and sign < 0)]
    return changes


def _effect(story: Story, key: Key, fact: Fact, holder: Tag | None, states: list[Fact]) -> int:
    """What a fact does to the holder's stock: 1, -1, or 0 where it does nothing or that is not known."""
    other = fact.key
    remaining = "remaining" in key.marks
    if other.negated and not (remaining and "part" in fact.flags):
        return 0
    if other.mood and not (remaining or key.tense == "future" or key.mood) and not fact.is_state:
        return 0
    own = holder is not None and (
        holder.same(other.owner)
        or other.person == holder.head != ""
        or (
            holder.possessor
            and other.person == holder.possessor
            and fact.key.owner
            and fact.key.owner.family == "person"
        )
    )
    own = (
        own
        or (other.owner is not None and not other.owner.words)
        or (
            holder is not None
            and holder.family == "group"
            and other.owner is not None
            and other.owner.family == "group"
        )
    )
    if "mirror" in fact.flags:
        return (1 if other.role == "gain" else -1) if own and holder and holder.same(other.owner) else 0
    if not own and other.owner and _has_own_stock(story, fact, states):
        story.set_aside.add(fact)
        return 0
    if _elsewhere(story, key, fact, states):
        return 0
    taken = "part" in fact.flags
    if fact.is_state or other.role in ("plain", "progress", "share", "need", "cost", "tender"):
        return _neutral_effect(story, key, fact, states, bool(own))
    if other.role == "other":
        reason = f'The reader does not know what "{other.verb}" does to an amount. A grammar pack can teach it.'
        raise RefusedError("unknown_verb", "unknown verb", reason, fact.place)
    if other.role in ("arrive", "depart"):
        return (
            (1 if other.role == "arrive" else -1)
            if other.owner is None
            and not (
                taken and other.role == "arrive" and "further" not in other.marks and fact.thing and fact.thing.whole
            )
            else 0
        )
    further = "further" in other.marks
    if other.role in LOSSES:
        handed = any(tag.family == "to" and holder and tag.words == holder.words for tag in other.tags)
        mine = (
            own
            or other.owner is None
            or taken
            or holder is None
            or holder.family != "person"
            or (other.role == "lose" and "left" in key.marks)
        )
        return -1 if mine and not handed else 0
    if taken and fact.thing and fact.thing.whole:
        return -1 if remaining or other.role in ("take", "buy") else 0
    placed = any(tag.family == "place" for state in states for tag in state.key.tags)
    if own:
        doubtful = (
            other.role == "add"
            or other.verb in ("cook", "prepare", "take")
            or (other.role == "take" and placed and other.verb in ("pick", "harvest", "pluck"))
        )
        return (
            1
            if further or not states or not doubtful or (other.role == "add" and placed and other.verb == "add")
            else 0
        )
    if any(tag.family == "from" for tag in other.tags) and holder and holder.family == "person":
        return 0
    if holder and holder.family == "person" and other.owner:
        return -1 if other.role == "take" and (remaining or "left" in key.marks) else 0
    if other.role in ("take", "buy") and states:
        return -1 if not further or other.role == "take" else 1 if other.owner else 0
    return 1 if other.role in ("make", "add") or further or not states else -1 if remaining else 0


def _neutral_effect(story: Story, key: Key, fact: Fact, states: list[Fact], own: bool) -> int:
    other = fact.key
    if other.role == "cost":
        return -1 if key.marks & {"left", "remaining"} and other.verb == "cost" else 0
    if other.role == "tender":
        return 0
    if other.verb in ("put", "place") and any(
        fit(tag, fact, story.lexicon) == 2
        for state in states
        for tag in state.key.labels
        if tag.family in ("place", "thing")
    ):
        return 1
    if "remaining" in key.marks:
        wholes = [
            one
            for one in story.facts
            if one.moment < fact.moment
            and "part" not in one.flags
            and not one.key.pers
            and within(fact.key.sort, one.key.sort, story.lexicon)
        ]
        narrower = any(not within(one.key.sort, other.sort, story.lexicon) for one in wholes)
        nested = (
            fact.thing
            and fact.thing.whole
            and fact.thing.whole.kind == "noun"
            and fact.thing.whole.head not in ("", key.sort.head)
            and any(
                one.key.sort.head == fact.thing.whole.head and "part" in one.flags
                for one in story.facts
                if one.moment < fact.moment
            )
        )
        if (
            wholes
            and not nested
            and "left" not in other.marks
            and ("part" in fact.flags or narrower or not fact.is_state)
        ):
            return -1
        return 1 if not wholes and not states and not fact.is_state else 0
    if "left" in key.marks and other.verb in ("finish", "complete") and states:
        return -1
    if (
        "further" in other.marks
        and other.role == "plain"
        and any(state.key.verb == other.verb for state in story.facts)
    ):
        return 0
    return 0


def _has_own_stock(story: Story, fact: Fact, states: list[Fact]) -> bool:
    if "part" in fact.flags and not (fact.thing and fact.thing.whole and fact.thing.whole.possessor):
        return False
    return any(
        other.key.owner == fact.key.owner
        and other not in states
        and (other.is_state or (other.key.role in GAINS and other is not fact))
        and overlaps(other.key.sort, fact.key.sort, story.lexicon)
        for other in story.facts
    )


def _elsewhere(story: Story, key: Key, fact: Fact, states: list[Fact]) -> bool:
    """Whether the change is to a stock in another place."""
    others = [
        one
        for one in story.facts
        if one.is_state
        and one not in states
        and not one.key.pers
        and overlaps(one.key.sort, fact.key.sort, story.lexicon)
        and one.key.person == fact.key.person
        and "part" not in one.flags
    ]
    places = [tag for one in others for tag in one.key.labels if tag.family in ("place", "thing")]
    places = [tag for tag in places if not any(fit(tag, state, story.lexicon) for state in states)]
    if not places or fact.is_state or not states:
        return False
    here = [tag for state in states for tag in state.key.labels if tag.family in ("place", "thing")]
    if any(fit(tag, fact, story.lexicon) for tag in here) and not any(fit(tag, fact, story.lexicon) for tag in places):
        return False
    raise ambiguous("change in one of several places", "This may change the amount in more than one place.", fact.place)


def place_states(story: Story) -> None:
    """Moves what was held "at first" to the start, and settles states whose time the wording leaves open."""
    for fact in story.facts:
        if not fact.is_state or fact.key.pers or "part" in fact.flags:
            continue
        near = [
            other
            for other in story.facts
            if other.key.role in (*GAINS, *LOSSES)
            and other.key.person in (fact.key.person, "")
            and overlaps(other.key.sort, fact.key.sort, story.lexicon)
        ]
        before = [other for other in near if other.moment < fact.moment]
        marks = fact.key.marks
        if marks & {"start", "before"} or ("already" in marks and before):
            fact.moment = START
        elif before and fact.key.tense == "past" and not marks & {"left", "now", "then"}:
            fact.moment = story.choose([fact.moment, START], ["after the changes", "before the changes"], fact.place)
        elif (
            not before
            and marks & {"left", "now"}
            and fact.key.tense == "present"
            and any(other.key.tense == "past" for other in near)
        ):
            fact.moment = END - 1


def link_states(story: Story) -> None:
    """A state that follows changes is what those changes led to."""
    for fact in list(story.facts):
        if (
            not fact.is_state
            or fact.key.pers
            or fact.key.attribute == "age"
            or fact.flags & {"merged", "sample", "unstated", "asked"}
            or fact.key.mood
        ):
            continue
        key = replace(
            fact.key, marks=fact.key.marks & {"left"}, tags=tuple(tag for tag in fact.key.tags if tag.family == "place")
        )
        earlier = [
            other
            for other in story.facts
            if other.moment < fact.moment
            and not other.key.pers
            and overlaps(other.key.sort, fact.key.sort, story.lexicon)
        ]
        if not earlier or ("part" in fact.flags and "left" not in fact.key.marks):
            continue
        aside = set(story.set_aside)
        states = by_labels(story, key, [other for other in of_sort(story, key) if other.is_state])
        holders = [other.key.owner for other in states if other.key.owner]
        changes = _changes(
            story,
            key,
            key.owner or next(iter(holders), None),
            [state for state in states if state.moment < fact.moment],
            (fact,),
        )
        if is_later(story, fact, states, changes):
            stock = held(story, key, fact.moment, fact.place, (fact,))
            if stock is not None:
                story.relate(
                    fact.value, in_unit(story, stock, fact.key), "accumulate", "state after changes", fact.place
                )
        story.set_aside = aside


def amount_of(story: Story, key: Key, moment: float, place: Place, without: Iterable[Fact] = ()) -> Fact | None:
    """Whatever the key names, for one owner and one setting."""
    if key.role == "have" and not key.pers and not key.negated:
        stock = held(story, key, moment, place, without)
        if stock is not None or key.marks & {"left", "start", "remaining"}:
            return stock
    facts = members(story, key, without)
    return add_up(story, key, facts, place) if facts else None


def unknown_value(story: Story, key: Key, moment: float, place: Place) -> Fact:
    """A fact for an amount that is spoken of but never stated."""
    value: Expr = story.variable(key)
    return story.add(Fact(key, value, moment, place, flags={"unstated"}))
