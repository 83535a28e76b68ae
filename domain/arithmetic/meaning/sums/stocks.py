"""Stocks: what someone holds at a moment, from what they held and what has happened since."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import combinations

from msgspec.structs import replace

from ...algebra import Expr
from ...refusals import Place, RefusedError, ambiguous
from ..keys import CHANGES, GAINS, START, Fact, Key, Sort, Tag
from ..story import Story
from ..written import asked_words
from .effects import Change, changes_to
from .holding import Stock
from .labels import by_labels
from .matching import of_sort, overlaps, usual, within
from .routes import is_same_place, sources
from .timing import is_later, is_opening_meant, require_clear_moment
from .totals import add_up, in_unit, members, outermost, unit_of

_LEFT = frozenset(("left", "left over", "leftover", "remain", "remains", "remained", "remaining"))


def amount_of(story: Story, key: Key, moment: float, place: Place, without: Iterable[Fact] = ()) -> Fact | None:
    """Whatever the key names, for one owner and one setting."""
    moment = START if {"start", "question"} <= key.marks else moment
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
    if not (states or key.person):
        _require_apart_from_what_was_made(facts, key)
    if several and (key.owner is None or not key.owner.words) and not all(fact.is_state for fact in facts):
        return _held_by_all(story, key, moment, place, without)
    named = key.owner if key.owner and key.owner.words else None
    holder = holders[0] if len(holders) == 1 and key.owner_family != "person" else named
    stock = Stock(story, key, holder, states)
    changes = _changes(stock, without)
    events = [fact for fact, _ in changes]
    first = [fact for fact in states if not is_later(story, fact, states, events)]
    if restated := _restated(story, first, states, events, moment):
        first, changes = [restated], [(fact, sign) for fact, sign in changes if fact.moment > restated.moment]
    base = outermost(story, first, place)
    _require_no_capacity(base, events)
    changes = [(fact, sign) for fact, sign in changes if fact not in base and (fact.moment < moment or fact.is_state)]
    if base and all(fact.has("part") for fact in base):
        changes = [(fact, sign) for fact, sign in changes if fact.moment > base[0].moment]
    if is_opening_meant(key, base, [fact for fact, _ in changes]):
        changes = []
    require_clear_moment(story, key, base, [fact for fact, _ in changes])
    _require_both_sides(stock, changes)
    base = base or _opening(stock, changes, moment, place)
    if not changes:
        return add_up(story, key, base, place) if base else None
    if key in story.wanted and not _LEFT.isdisjoint(asked_words(story)) and all(sign > 0 for _, sign in changes):
        return None
    return _apply(story, replace(key, owner=key.owner or holder), base, changes, place)


def _require_both_sides(stock: Stock, changes: list[Change]) -> None:
    """Someone who only gives or is given things may have others, so their stock cannot be compared or added."""
    story, passed = stock.story, [fact for fact, _ in changes if fact.has("mirror")]
    if stock.key.owner is None and "total" in stock.key.marks and not stock.key.tags:
        passed += [fact for fact, _ in changes if fact.key.role == "transfer" and fact.key.tagged("to")]
    if "question" not in stock.key.marks or not passed:
        return
    holders = {
        one.key.person for one in story.facts if one.is_state or (one.key.role in GAINS and not one.has("mirror"))
    }
    others = {tag.head for fact in passed for tag in fact.key.tagged("from", "to")}
    together = stock.key.owner_family in ("group", "") and not (stock.key.tags or others <= holders)
    if together or (len(story.wanted) > 1 and not stock.states and stock.key.person not in holders):
        reason = "The problem does not say how many this person had before."
        raise RefusedError("not_stated", "no starting amount", reason, passed[0].place)


def _require_no_capacity(base: Sequence[Fact], events: Sequence[Fact]) -> None:
    """What an album "has room for" is not what is in it."""
    for fact in base:
        room = any(tag.head in ("room", "space", "capacity") for tag in fact.key.tagged("what"))
        if room and not fact.parents and (events or len(base) > 1):
            raise ambiguous("capacity as a stock", "This is what there is room for, not what there is.", fact.place)


def _require_apart_from_what_was_made(facts: Sequence[Fact], key: Key) -> None:
    """What a customer picks up, after a bakery has baked some, adds nothing to what is left."""
    for made, got in combinations(facts, 2):
        taken = made.key.role == "make" and got.key.role in ("take", "buy") and made.key.owner != got.key.owner
        if taken and key.marks & {"left", "remaining"} and not got.has("part"):
            raise ambiguous("direction of a change", "These may be some of those that were made.", got.place)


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
    changes = changes_to(stock, (fact for fact in joint if fact.moment < moment))
    return _apply(story, key, base, changes, place) if changes else add_up(story, key, base, place)


def _opening(stock: Stock, changes: list[Change], moment: float, place: Place) -> list[Fact]:
    """Where nothing says what was held at first: nothing if the story opens by getting some, else an unknown."""
    story, key, states = stock.story, stock.key, stock.states
    if not states and not changes:
        return []
    first, sign = changes[0] if changes else (states[0], 0)
    from_nothing = sign > 0 and not _adds_to_others(first) and moment != START and not _asks_start(story, key)
    if from_nothing and not (len(changes) == 1 and "now" in key.marks):
        return []
    sort = key.sort if key.sort.head and not key.sort.mass else (states[0] if states else first).key.sort
    tags = tuple(states[0].key.tagged("place")) if states else ()
    start = Key(usual(story, sort), owner=stock.holder, tags=tags, marks=frozenset(("start",)), tense="past")
    return [story.unstated(start, START, place)]


def _adds_to_others(gain: Fact) -> bool:
    """Whether there must have been some already: "3 more", "joined them", "for his collection"."""
    collected = any(tag.head == "collection" for tag in gain.key.tags)
    return collected or gain.marked("further") or gain.key.role == "arrive"


def _asks_start(story: Story, key: Key) -> bool:
    wanted = [one for one in story.wanted if "start" in one.marks and one.role == "have"]
    return any(overlaps(one.sort, key.sort, story.lexicon) and key.person in (one.person, "") for one in wanted)


def _apply(story: Story, key: Key, base: list[Fact], changes: list[Change], place: Place) -> Fact:
    kept = [
        fact for sign in (1, -1) for fact in outermost(story, [fact for fact, own in changes if own == sign], place)
    ]
    changes = [(fact, sign) for fact, sign in changes if fact in kept]
    if not base and len(changes) == 1:
        only = changes[0][0]
        return add_up(story, key, [only], place) if key.sort.dimension and key.sort.head else only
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


def _restated(story: Story, first: list[Fact], states: list[Fact], events: list[Fact], moment: float) -> Fact | None:
    """The later of two plain amounts of one stock, where nothing tells what happened between them."""
    later = [fact for fact in states if fact not in first and fact.moment < moment]
    if len(first) != 1 or len(later) != 1 or not (_is_plain(first[0]) and _is_plain(later[0])):
        return None
    whole = within(first[0].key.sort, later[0].key.sort, story.lexicon)
    return later[0] if whole and all(event.moment > later[0].moment for event in events) else None


def _is_plain(fact: Fact) -> bool:
    return fact.number is not None and not fact.amount.direction and not fact.has("part")


def _changes(stock: Stock, without: Sequence[Fact]) -> list[Change]:
    story, key = stock.story, stock.key
    wanted = usual(story, key.sort)
    if not wanted.head and not wanted.dimension and stock.states:
        wanted = stock.states[0].key.sort
    facts = [
        fact for fact in story.facts if _is_event(fact, without) and overlaps(fact.key.sort, wanted, story.lexicon)
    ]
    first = min((state.moment for state in stock.states), default=START)
    facts = [fact for fact in facts if fact.moment > first or within(fact.key.sort, wanted, story.lexicon)]
    if not any(within(fact.key.sort, wanted, story.lexicon) for fact in (*facts, *stock.states)):
        return []
    changes = changes_to(stock, sorted(facts, key=lambda fact: fact.moment))
    for fact, sign in changes:
        if not within(fact.key.sort, wanted, story.lexicon) and not _is_understood(story, fact, sign, wanted):
            raise ambiguous("change of an unnamed kind", "This does not say which kind it concerns.", fact.place)
    tags = tuple(tag for tag in key.tags if not (tag.possessor and tag.head == "collection"))
    if tags and not stock.states:
        kept = by_labels(story, replace(key, owner=None, tags=tags), [fact for fact, _ in changes])
        return [(fact, sign) for fact, sign in changes if fact in kept or (kept and sign < 0)]
    return changes


def _is_event(fact: Fact, without: Sequence[Fact]) -> bool:
    """Whether the fact is a plain amount of the story, and so could change a stock."""
    skipped = fact in without or not fact.basis.isdisjoint(without)
    given = fact.has("asked") and not fact.parents
    return not (
        skipped or given or fact.key.pers or fact.key.attribute == "age" or fact.has("merged", "sample", "quotient")
    )


def _is_understood(story: Story, change: Fact, sign: int, wanted: Sort) -> bool:
    """Whether "5 boxes" can only be candy boxes, since the story has had no others."""
    sort, lexicon = change.key.sort, story.lexicon
    earlier = [fact.key.sort for fact in story.facts if not fact.key.pers and fact.moment < change.moment]
    kinds = {one for one in earlier if within(one, sort, lexicon)} - {sort}
    only = bool(kinds) and all(within(kind, wanted, lexicon) for kind in kinds)
    if sort.head == "person" and wanted.head not in lexicon.opposites:
        return only and (sign < 0 or change.key.verb == "join")
    return only and sort.head == wanted.head and (sign < 0 or change.marked("further"))


def link_states(story: Story) -> None:
    """A state that follows changes is what those changes led to. Where they are unclear, it stands alone."""
    for fact in list(story.facts):
        key = fact.key
        stated = fact.is_state and not fact.has("merged", "sample", "unstated", "asked")
        if stated and not (key.pers or key.mood or key.attribute == "age"):
            with suppress(RefusedError):
                _link(story, fact)


def _link(story: Story, state: Fact) -> None:
    lexicon = story.lexicon
    alike = [fact for fact in story.facts if fact is not state and overlaps(fact.key.sort, state.key.sort, lexicon)]
    if not any(fact.moment < state.moment for fact in alike):
        return
    placed = not state.marked("left", "now") or any(_names_a_place(fact, state) for fact in alike)
    key = replace(
        state.key, marks=state.key.marks & {"left", "now"}, tags=tuple(state.key.tagged("place") if placed else ())
    )
    states = by_labels(story, key, [fact for fact in of_sort(story, key) if fact.is_state])
    earlier = [fact for fact in states if fact.moment < state.moment]
    changes = _changes(Stock(story, key, key.owner or next(iter(_holders(states)), None), earlier), (state,))
    if not is_later(story, state, states, [fact for fact, _ in changes]):
        return
    known = len(story.facts)
    stock = held(story, key, state.moment, state.place, (state,))
    wanted = any(overlaps(one.sort, key.sort, lexicon) for one in story.wanted)
    if len(story.facts) > known and not wanted:
        return
    if stock and not (_is_plain(stock) and _is_plain(state) and not _is_asked(story, state)):
        story.relate(state.value, in_unit(story, stock, state.key), "accumulate", "state after changes", state.place)


def _names_a_place(fact: Fact, state: Fact) -> bool:
    """Whether the fact keeps such things in some place, or takes them from where the state has them."""
    places = state.key.tagged("place")
    taken = any(is_same_place(tag, place) for tag in sources(fact.key) for place in places)
    return taken or (fact.is_state and bool(fact.key.tagged("place")))


def _is_asked(story: Story, state: Fact) -> bool:
    """Whether the question is about such things, so that a change left untold could bear on the answer."""
    return any(key.role != "have" and overlaps(key.sort, state.key.sort, story.lexicon) for key in story.wanted)
