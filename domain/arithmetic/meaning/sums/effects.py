"""What one fact does to one stock. A place that the clause names decides first, then who acts, then the verb."""

from collections.abc import Iterable
from enum import Enum, auto

from ...refusals import RefusedError, ambiguous
from ..keys import CHANGES, GAINS, LOSSES, Fact
from ..written import asked_words, words_of
from .holding import Stock
from .labels import fit
from .matching import is_way_of, within
from .routes import Side, goals, is_motion, relocates, sources
from .timing import happens

Change = tuple[Fact, int]


class Effect(Enum):
    """What is `SET_APART`, as by packing or planting, has gone only if nothing else explains a remainder.

    `NONE` is no proof that the fact is beside the point: its number stays unused, and the gates judge that.
    """

    IN = auto()
    OUT = auto()
    SET_APART = auto()
    NONE = auto()


def changes_to(stock: Stock, facts: Iterable[Fact]) -> list[Change]:
    """The facts that add to the stock (1) or take from it (-1)."""
    effects = {fact: _effect(stock, fact) for fact in facts}
    apart = {fact.key.verb for fact, effect in effects.items() if effect is Effect.SET_APART}
    unexplained = _presumes_a_loss(stock) and Effect.OUT not in effects.values()
    signs = {Effect.IN: 1, Effect.OUT: -1}
    if stock.remainder or (unexplained and len(apart) == 1):
        signs[Effect.SET_APART] = -1
    return [(fact, signs[effect]) for fact, effect in effects.items() if effect in signs]


def _presumes_a_loss(stock: Stock) -> bool:
    """To speak of what is "left" is to say that some have gone. To ask what someone "still" has is not."""
    if "start" in stock.key.marks:
        return any(state.marked("left") for state in stock.states)
    return stock.asks_left and not (stock.key.owner_family == "person" and "still" in asked_words(stock.story))


def _effect(stock: Stock, fact: Fact) -> Effect:
    if not happens(stock.story, fact, stock.key, stock.states):
        return Effect.NONE
    if stock.states and _is_made_of_them(stock, fact):
        raise ambiguous("direction of a change", "These may be made out of the things that are held.", fact.place)
    if _changes_something_else(stock, fact):
        return Effect.NONE
    if fact.has("mirror"):
        return _other_side(stock, fact)
    if _introduces(stock, fact):
        return Effect.IN
    if (routed := _by_route(stock, fact)) is not None:
        return routed
    if is_way_of(fact.key.verb, "give back", stock.story.lexicon) and not stock.is_own(fact):
        return _given_back(stock, fact)
    if stock.is_anothers(fact):
        return _unaffected(stock, fact)
    stock.require_one_place(fact)
    if fact.key.role in CHANGES:
        stock.require_on_the_scene(fact)
    return _by_verb(stock, fact)


def _when(holds: object, effect: Effect) -> Effect:
    return effect if holds else Effect.NONE


def _unaffected(stock: Stock, fact: Fact) -> Effect:
    stock.story.set_aside.add(fact)
    return Effect.NONE


def _changes_something_else(stock: Stock, fact: Fact) -> bool:
    """Buying or eating adds nothing to a weight, lending changes nothing that is owned, and ordering is not getting."""
    key, lexicon = fact.key, stock.story.lexicon
    deed = fact.parents[0].key if fact.has("mirror") else key
    if stock.key.verb == "own" and (deed.verb in ("borrow", "rent", "use") or is_way_of(deed.verb, "lend", lexicon)):
        return True
    if any(state.key.attribute for state in stock.states) and key.role in ("buy", "sell", "transfer"):
        return True
    if stock.key.attribute and stock.personal and is_way_of(key.verb, "consume", lexicon):
        return True
    if key.role in ("make", "buy") and stock.states:
        means = fact.has("product") and fact.parents[1].has("receiver")
        if means or (key.verb == "rent" and key.tagged("to")):
            return True
    awaited = not stock.is_own(fact) or any(one.key.verb == "get" for one in stock.story.facts)
    return key.verb == "order" and awaited and bool(stock.states or stock.is_own(fact))


def _is_made_of_them(stock: Stock, fact: Fact) -> bool:
    """To bake 2 trays of 6 buns is to gain buns, but to make 2 necklaces of 6 beads is not to gain beads."""
    if fact.key.role != "make" or not fact.has("product"):
        return False
    if fact.parents[1].key.role != "have":
        return fact.parents[0].has("receiver") and not fact.parents[0].key.sort.dimension
    vessel = stock.story.lexicon.is_a(fact.parents[0].key.sort.head, "container")
    return fact.key.verb in ("make", "create") or not vessel


def _other_side(stock: Stock, fact: Fact) -> Effect:
    """What is given to the holder, or taken from them."""
    owner = fact.key.owner
    holds = owner is not None and (owner.same(stock.holder) or stock.is_home(owner))
    return _when(holds, Effect.IN if fact.key.role == "gain" else Effect.OUT)


def _introduces(stock: Stock, fact: Fact) -> bool:
    """With nothing held, "she researched 42 schools" or "used 20 tiles; 3 are red" says how many there are."""
    key, alike = fact.key, stock.alike(fact)
    dated = bool(stock.key.person or stock.key.marks & {"left", "start", "now"})
    if stock.states or dated or fact.has("part") or key.is_money or sources(key):
        return False
    others = [one for one in alike if one.key.verb != key.verb]
    if any(one.is_outcome or one.moment < fact.moment for one in others):
        return False
    if "question" in stock.key.marks:
        return key.role == "other" and fact.has("product") and not others
    if key.role == "other":
        return all(one.has("part") for one in others)
    return (key.role == "sell" or key.verb == "use") and bool(others) and all(one.is_state for one in others)


def _by_route(stock: Stock, fact: Fact) -> Effect | None:
    """None where the clause names no place that settles it."""
    key = fact.key
    moved = relocates(key, stock.story.lexicon) or is_motion(stock.story, fact)
    if not (moved or key.role in CHANGES) or key.role == "pay":
        return None
    source, goal = stock.ends_of(fact)
    if source is Side.HERE:
        return Effect.NONE if goal is Side.HERE else _taken_out(stock, fact)
    if goal is Side.HERE:
        return _put_in(stock, fact)
    fetched = stock.personal and stock.is_own(fact) and key.role in GAINS
    if source is Side.RIVAL and not fetched:
        return Effect.NONE if moved and goal is Side.UNSAID else _unaffected(stock, fact)
    if goal is Side.RIVAL and not (fact.has("part") or key.role in LOSSES or stock.personal):
        return Effect.NONE if stock.asks_left or key.verb == "move" else _unaffected(stock, fact)
    stock.require_nearby(fact)
    return None


def _taken_out(stock: Stock, fact: Fact) -> Effect:
    """What someone takes from their own box has left the box, but they still have it."""
    kept = fact.key.role not in LOSSES and stock.personal and stock.is_own(fact)
    return Effect.SET_APART if kept and not stock.key.tagged("place") else Effect.OUT


def _put_in(stock: Stock, fact: Fact) -> Effect:
    """What is given to a place counts by its other side, and what is only shifted was there already."""
    key = fact.key
    mirrored = any(one.has("mirror") and one.place == fact.place for one in stock.story.facts)
    anothers = stock.key.owner_family == "person" and key.owner is not None and not stock.is_own(fact)
    between = is_way_of(key.verb, "move", stock.story.lexicon) and len(stock.states) > 1
    inside = bool(key.tagged("to") and key.tagged("place")) and not (fact.marked("further") or sources(key))
    shifted = (
        between
        or (inside and is_way_of(key.verb, "move", stock.story.lexicon))
        or (fact.has("part") and not fact.marked("further"))
    )
    altered = key.role == "make" and key.verb != "grow"
    return _when(not (mirrored or anothers or shifted or altered), Effect.IN)


def _given_back(stock: Stock, fact: Fact) -> Effect:
    """What another returns, naming no one, goes back to the stock that it was lent or taken from."""
    lexicon = stock.story.lexicon
    if goals(fact.key, lexicon):
        return Effect.NONE
    earlier = [one for one in stock.alike(fact) if one.moment < fact.moment and not one.has("mirror")]
    lent = [
        one for one in earlier if one.key.verb in ("borrow", "take out") or is_way_of(one.key.verb, "lend", lexicon)
    ]
    if len(lent) == 1 and _effect(stock, lent[0]) is Effect.OUT:
        return Effect.IN
    raise ambiguous("direction of a change", "This does not say whom the things go back to.", fact.place)


def _by_verb(stock: Stock, fact: Fact) -> Effect:
    key = fact.key
    if stock.remainder and fact.has("part") and key.role == "other":
        return Effect.OUT
    if not stock.remainder and relocates(key, stock.story.lexicon):
        return _relocation(stock, fact)
    if key.role == "other":
        reason = f'The reader does not know what "{key.verb}" does to an amount. A grammar pack can teach it.'
        raise RefusedError("unknown_verb", "unknown verb", reason, fact.place)
    if key.role in ("arrive", "depart"):
        return _coming_or_going(stock, fact)
    if key.role in LOSSES:
        return _loss(stock, fact)
    return _gain(stock, fact) if key.role in GAINS else _neutral(stock, fact)


def _relocation(stock: Stock, fact: Fact) -> Effect:
    """Things are put, brought or planted, and not into a place that is known to hold the stock."""
    key, own, further = fact.key, stock.is_own(fact), fact.marked("further")
    bound = goals(key, stock.story.lexicon)
    if not stock.states and not fact.has("part"):
        opens = all(one.moment >= fact.moment for one in stock.alike(fact))
        if opens or (key.role == "add" and further):
            return _when(own or not stock.personal, Effect.IN)
    joins = bool(stock.states) and all(state.marked("already") and not state.key.labels for state in stock.states)
    if not fact.has("part") and (joins or (key.role == "add" and _is_an_addition(stock, fact))):
        return Effect.IN
    if stock.personal:
        pocketed = any(tag.possessor for tag in bound) and not stock.homes
        return _when(own and not (further or pocketed), Effect.SET_APART)
    away = is_way_of(key.verb, "move", stock.story.lexicon) or not stock.key.tagged("place")
    return _when(not further and (own or (bound and away)), Effect.SET_APART)


def _is_an_addition(stock: Stock, fact: Fact) -> bool:
    """Adding seeds to a pot, or planting them, may use up those that a person holds."""
    bound = goals(fact.key, stock.story.lexicon)
    if not stock.personal:
        return stock.key.sort.dimension != "time" and not (bound and stock.homes)
    to_the_same_place = bool(stock.homes) and fact.key.verb == "add" and not bound
    return stock.is_own(fact) and (fact.marked("further") or to_the_same_place)


def _coming_or_going(stock: Stock, fact: Fact) -> Effect:
    """Those who come "by bus", or to no place that a person's stock is in, need not be newcomers to it."""
    key = fact.key
    if key.owner and not key.owner.plural:
        carried_off = key.role == "depart" and key.verb.endswith(" away") and not key.sort.dimension
        return _loss(stock, fact) if carried_off else Effect.NONE
    if key.role == "depart":
        return Effect.OUT
    named = any(fit(tag, state, stock.story.lexicon) for tag in key.tags for state in stock.states)
    if not named and (key.tagged("by") or (stock.personal and not fact.marked("further"))):
        return Effect.NONE
    some_of_them = fact.has("part") and (stock.remainder or (fact.thing is not None and fact.thing.whole is not None))
    if some_of_them and not fact.marked("further"):
        return _when(stock.remainder, Effect.OUT)
    return Effect.IN


def _loss(stock: Stock, fact: Fact) -> Effect:
    """Anyone may eat or break the things, but only their holder gives them, or a part that is named."""
    key, receivers = fact.key, fact.key.tagged("to")
    if any(stock.holder and tag.words == stock.holder.words for tag in receivers):
        return Effect.NONE
    if key.owner is None and _only_describes(stock, fact):
        return Effect.NONE
    if key.verb == "drop" and (fact.marked("further") or not (stock.is_own(fact) or fact.has("part"))):
        return Effect.NONE
    if stock.is_own(fact) or fact.has("part"):
        return _when(stock.is_own(fact) or "own" not in words_of(stock.story, fact), Effect.OUT)
    if key.role == "transfer":
        return _when((stock.asks_left and not stock.personal) or (receivers and not key.owner), Effect.OUT)
    return _loss_by_another(stock, fact) if key.owner and stock.personal else Effect.OUT


def _only_describes(stock: Stock, fact: Fact) -> bool:
    """Chairs that "are broken" are still chairs, unless the question is what is left."""
    if stock.asks_left or "now" in stock.key.marks:
        return False
    spoiled = any(stock.story.lexicon.is_kind_of(word, "bad") for word in words_of(stock.story, fact))
    return spoiled or (fact.key.tense == stock.key.tense == "present" and not fact.has("part"))


def _loss_by_another(stock: Stock, fact: Fact) -> Effect:
    """A goat that eats figs eats the holder's. Another person may have figs of their own."""
    key = fact.key
    if key.role != "lose" or key.verb in ("lose", "give away"):
        return Effect.NONE
    anyones = stock.asks_left and stock.key.owner_family != "person"
    pest = key.owner_family == "thing" and key.verb != "use" and not key.tagged("place", "from")
    return Effect.OUT if anyones or pest or key.verb == "take away" else Effect.SET_APART


def _gain(stock: Stock, fact: Fact) -> Effect:
    """One's gain is another's loss, where the things are taken or bought."""
    key, own, further = fact.key, stock.is_own(fact), fact.marked("further")
    takes = key.role in ("take", "buy") or key.verb == "adopt"
    if fact.has("part") and not further:
        return _part_got(stock, fact, takes=takes)
    if own:
        return _own_gain(stock, fact)
    if key.role == "buy" and any(one.key.role == "sell" and one.key.owner == key.owner for one in stock.story.facts):
        raise ambiguous("direction of a change", "Whoever also sells these may be buying them in.", fact.place)
    if stock.personal and key.owner:
        return _when(key.role == "take" and not sources(key) and stock.asks_left, Effect.OUT)
    if takes and (stock.states or key.owner is None):
        if further:
            return _when(key.owner and key.role == "buy", Effect.IN)
        if stock.states or stock.personal or key.verb == "adopt":
            return _when(not (sources(key) and stock.homes), Effect.OUT)
    fresh = key.role in ("make", "add") or further or not stock.states
    return _when(fresh and stock.key.sort.dimension != "time", Effect.IN)


def _part_got(stock: Stock, fact: Fact, *, takes: bool) -> Effect:
    """ "Bo bought 3 of them" leaves fewer. "She picked 3 of them" may only say how she came by them."""
    own, whose = stock.is_own(fact), fact.whole.owner if fact.whole else None
    if whose and not whose.same(stock.holder) and (own or not whose.same(fact.key.owner)):
        return Effect.NONE
    if stock.remainder or (takes and not own):
        return Effect.OUT
    return _when(takes and fact.key.role != "buy", Effect.SET_APART)


def _own_gain(stock: Stock, fact: Fact) -> Effect:
    """Cooking may use up what is held, picking takes from the garden that held it, and savings were income first."""
    key, lexicon = fact.key, stock.story.lexicon
    earlier = [one for one in stock.story.facts if one.moment < fact.moment]
    if key.verb == "save" and any(one.key.verb in ("earn", "get") for one in earlier):
        return Effect.NONE
    if any(tag.text == f"to {key.verb}" for state in stock.states for tag in state.key.tags):
        return Effect.SET_APART
    if fact.marked("further") or not stock.states:
        return Effect.IN
    uses = key.role == "add" or key.verb == "take" or is_way_of(key.verb, "transform", lexicon)
    placed = bool(stock.homes) or any(sources(state.key) for state in stock.states)
    reaps = placed and is_way_of(key.verb, "reap", lexicon) and not sources(key)
    attached = key.role == "make" and any(tag.text.startswith("on") for tag in key.tagged("place"))
    return Effect.SET_APART if uses or reaps else _when(not attached, Effect.IN)


def _neutral(stock: Stock, fact: Fact) -> Effect:
    """A verb that changes nothing still counts off what is left to pay, to read or to share."""
    key = fact.key
    if key.role in ("cost", "tender"):
        looked_at = fact.has("product") and fact.parents[0].key.role == "plain"
        return _when(key.verb == "cost" and stock.asks_left and not looked_at, Effect.OUT)
    if stock.remainder:
        return _out_of_the_whole(stock, fact)
    if "left" in stock.key.marks and key.verb == "finish" and stock.states:
        return Effect.OUT
    at_hand = stock.is_own(fact) or not stock.personal
    if key.verb in ("cut", "share", "serve"):
        return _when(at_hand and stock.states and not fact.marked("equally", "further"), Effect.SET_APART)
    if key.role != "progress" or fact.has("agents"):
        return Effect.NONE
    if all(state.marked("left") or state.has("unstated") for state in stock.states):
        return _when(at_hand, Effect.SET_APART)
    placed = any(one.tagged("place") for one in (stock.key, *(state.key for state in stock.states)))
    return _when(key.owner and not (stock.personal or placed or stock.is_own(fact)), Effect.SET_APART)


def _out_of_the_whole(stock: Stock, fact: Fact) -> Effect:
    """For "the rest", whatever names some of an earlier whole is taken from it. The first amount is that whole."""
    lexicon, sort = stock.story.lexicon, fact.key.sort
    earlier = [one for one in stock.alike(fact) if one.moment < fact.moment and not one.has("implied", "part")]
    wholes = [one for one in earlier if within(sort, one.key.sort, lexicon)]
    wholes += [one for one in stock.states if one is not fact and not within(one.key.sort, sort, lexicon)]
    if not wholes:
        return _when(not (stock.states or fact.is_state), Effect.IN)
    if fact.marked("left") or _is_part_of_a_part(stock, fact, wholes[0]):
        return Effect.NONE
    narrower = any(not within(one.key.sort, sort, lexicon) for one in wholes)
    return _when(fact.has("part") or narrower or not fact.is_state, Effect.OUT)


def _is_part_of_a_part(stock: Stock, fact: Fact, whole: Fact) -> bool:
    if fact.whole is None:
        return False
    sorts = (whole.key.sort, stock.key.sort)
    return bool(fact.whole.tags) or not any(within(sort, fact.whole.sort, stock.story.lexicon) for sort in sorts)
