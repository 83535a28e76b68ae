"""What one fact does to one stock. A place that the clause names decides first, then who acts, then the verb."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from ..refusals import RefusedError, ambiguous
from .keys import CHANGES, GAINS, LOSSES, Fact, Key, Tag
from .labels import fit
from .matching import is_way_of, overlaps, within
from .routes import Side, goals, is_motion, is_same_place, places_of, relocates, side_of, sources
from .story import Story
from .timing import happens

Change = tuple[Fact, int]


class Effect(Enum):
    """What is `SET_APART`, as by packing or planting, has gone only if nothing else explains a remainder."""

    IN = auto()
    OUT = auto()
    SET_APART = auto()
    NONE = auto()


def _somewhere_else(fact: Fact) -> RefusedError:
    reason = "This may change the things of another place or person than the one asked about."
    return ambiguous("change somewhere else", reason, fact.place)


@dataclass
class Stock:
    """The things that `key` names, as `holder` has them. `states` are the facts that say how many that is."""

    story: Story
    key: Key
    holder: Tag | None
    states: list[Fact]

    @property
    def remainder(self) -> bool:
        """Whether every part named so far counts as taken, as it does for "the rest"."""
        return "remaining" in self.key.marks

    @property
    def asks_left(self) -> bool:
        return bool(self.key.marks & {"left", "remaining"})

    @property
    def personal(self) -> bool:
        return self.holder is not None and self.holder.family == "person"

    @property
    def _presumes_a_loss(self) -> bool:
        """To ask what is "left" is to say that some have gone. To ask what someone "still" has is not."""
        start, end = self.story.question
        still = any(token.text == "still" for token in self.story.tokens if start <= token.start < end)
        if any(state.marked("left") for state in self.states) and "start" in self.key.marks:
            return True
        return self.asks_left and not (still and self.key.owner_family == "person")

    @cached_property
    def homes(self) -> list[Tag]:
        """The places and containers that the stock is in."""
        keys = [state.key for state in self.states] or ([] if self.personal else [self.key])
        measured = [tag for key in keys if key.attribute for tag in key.tagged("what")]
        return places_of([*keys, Key(self.key.sort, owner=self.holder)]) + measured

    def changes(self, facts: Iterable[Fact]) -> list[Change]:
        """The facts that add to the stock (1) or take from it (-1)."""
        effects = {fact: self._effect(fact) for fact in facts}
        apart = {fact.key.verb for fact, effect in effects.items() if effect is Effect.SET_APART}
        signs = {Effect.IN: 1, Effect.OUT: -1}
        if self.remainder or (self._presumes_a_loss and len(apart) == 1 and Effect.OUT not in effects.values()):
            signs[Effect.SET_APART] = -1
        return [(fact, signs[effect]) for fact, effect in effects.items() if effect in signs]

    def _effect(self, fact: Fact) -> Effect:
        other = fact.key
        if not happens(fact, self.key, self.states):
            return Effect.NONE
        if fact.has("mirror"):
            return self._other_side(fact)
        if self._introduces(fact):
            return Effect.IN
        if (routed := self._by_route(fact)) is not None:
            return routed
        if is_way_of(other.verb, "give back", self.story.lexicon) and not self._is_own(fact):
            return self._given_back(fact)
        if self._is_anothers(fact):
            return self._unaffected(fact)
        self._require_one_place(fact)
        if fact.key.role in CHANGES and not self._is_on_the_scene(fact):
            raise _somewhere_else(fact)
        return self._by_verb(fact)

    def _introduces(self, fact: Fact) -> bool:
        """With nothing held, "she researched 42 schools" or "used 20 tiles; 3 are red" says how many there are."""
        other = fact.key
        timeless = not (self.key.person or self.key.marks & {"left", "start", "now"} or other.is_money)
        if (
            self.states
            or not timeless
            or fact.has("part")
            or sources(other)
            or (other.role not in ("other", "sell") and other.verb != "use")
        ):
            return False
        alike = [one for one in self.story.facts if self._is_alike(one, fact) and not one.key.pers and one is not fact]
        if any(one.is_outcome or (one.moment < fact.moment and one.key.verb != other.verb) for one in alike):
            return False
        others = [one for one in alike if one.key.verb != other.verb]
        if other.role == "other":
            return (all(one.has("part") for one in others) and "question" not in self.key.marks) or (
                not others and fact.has("product")
            )
        return bool(others) and all(one.is_state for one in others) and "question" not in self.key.marks

    def _unaffected(self, fact: Fact) -> Effect:
        self.story.set_aside.add(fact)
        return Effect.NONE

    def _other_side(self, fact: Fact) -> Effect:
        """What is given to the holder, or taken from them."""
        owner = fact.key.owner
        if owner and (owner.same(self.holder) or any(is_same_place(owner, home) for home in self.homes)):
            return Effect.IN if fact.key.role == "gain" else Effect.OUT
        return Effect.NONE

    def _by_route(self, fact: Fact) -> Effect | None:
        """None where the clause names no place that settles it."""
        other, lexicon = fact.key, self.story.lexicon
        moved = relocates(other, lexicon) or is_motion(self.story, fact)
        if not (moved or other.role in CHANGES) or other.role == "pay":
            return None
        rivals = self._rivals(fact)
        source, goal = (side_of(tags, self.homes, rivals) for tags in (sources(other), goals(other, lexicon)))
        if source is Side.HERE:
            return Effect.NONE if goal is Side.HERE else self._taken_out(fact)
        if goal is Side.HERE:
            return self._put_in(fact)
        if source is Side.RIVAL and not self._reaches_holder(fact):
            return self._unaffected(fact) if goal is not Side.UNSAID or not moved else Effect.NONE
        if goal is Side.RIVAL and not fact.has("part") and other.role not in LOSSES and not self.personal:
            return self._unaffected(fact) if not self.asks_left and other.verb != "move" else Effect.NONE
        self._require_nearby(fact, source, goal)
        return None

    def _reaches_holder(self, fact: Fact) -> bool:
        return self.personal and self._is_own(fact) and fact.key.role in GAINS

    def _taken_out(self, fact: Fact) -> Effect:
        """What someone takes from their own box has left the box, but they still have it."""
        kept = fact.key.role not in LOSSES and self.personal and self._is_own(fact)
        return Effect.SET_APART if kept and not self.key.tagged("place") else Effect.OUT

    def _put_in(self, fact: Fact) -> Effect:
        """What is given to a place counts by its other side, and a part of the stock was there already."""
        mirrored = any(one.has("mirror") and one.place == fact.place for one in self.story.facts)
        anothers = self.personal and fact.key.owner and not self._is_own(fact) and self.key.owner_family == "person"
        shifted = is_way_of(fact.key.verb, "move", self.story.lexicon) and len(self.states) > 1
        if mirrored or anothers or shifted or (fact.has("part") and not fact.marked("further")):
            return Effect.NONE
        return Effect.IN if fact.key.role != "make" or fact.key.verb == "grow" else Effect.NONE

    def _require_nearby(self, fact: Fact, source: Side, goal: Side) -> None:
        """Those who get off the train do not leave the bus, and eating Dee's apples leaves Eli his own."""
        other, holder = fact.key, self.holder.head if self.holder else ""
        owners = [tag.possessor or tag.head.rpartition("'s ")[0] for tag in sources(other)]
        owners += (
            [fact.whole.owner.head] if fact.whole and fact.whole.owner_family == "person" and fact.whole.owner else []
        )
        placed = bool(self.homes) and not self.personal
        foreign = source is Side.ELSEWHERE and (placed or holder not in owners)
        departs = other.role in ("lose", "depart", "transfer") and foreign and (placed or self._is_own(fact))
        arrives = other.role == "arrive" and goal is Side.ELSEWHERE and not self._is_scene(fact)
        borrowed = other.role == "lose" and self.personal and self._is_own(fact) and set(owners) - {"", holder}
        if (self.states or placed) and (departs or arrives or borrowed):
            raise _somewhere_else(fact)

    def _is_on_the_scene(self, fact: Fact) -> bool:
        """Whether another's deed can only concern this stock: it is in no other place, and by no rival holder."""
        other, doer = fact.key, fact.key.owner
        if doer is None or not self.states or self._is_own(fact) or fact.has("part") or self.personal:
            return True
        places = [tag for tag in other.tagged("place") if not any(is_same_place(tag, home) for home in self.homes)]
        if places and self.homes and not relocates(other, self.story.lexicon):
            return False
        peer = self.holder is not None and doer.family == "thing" and not doer.plural
        if (
            peer
            and self.holder
            and (doer.head == self.holder.head or other.role in ("sell", "transfer", "make", "buy"))
        ):
            return any(is_same_place(doer, home) for home in self.homes)
        return other.role != "make" or fact.marked("further") or doer.plural or doer.head.startswith("' ")

    def _is_scene(self, fact: Fact) -> bool:
        """Whether those who arrive come to a place that the story or the question is about."""
        named = goals(fact.key, self.story.lexicon)
        asked = any(is_same_place(tag, place) for tag in named for place in places_of([self.key]))
        told = all(tag.head == "group" or self.story.mentions(tag.head, fact.place[0]) for tag in named)
        opens = all(fact.place < state.place for state in self.states)
        return asked or ((told or opens) and not self.homes)

    def _given_back(self, fact: Fact) -> Effect:
        """What another returns, naming no one, goes back to the stock that it was lent or taken from."""
        earlier = [one for one in self.story.facts if one.moment < fact.moment and not one.has("mirror")]
        lexicon = self.story.lexicon
        lent = [
            one for one in earlier if one.key.verb in ("borrow", "take out") or is_way_of(one.key.verb, "lend", lexicon)
        ]
        if goals(fact.key, lexicon):
            return Effect.NONE
        if len(lent) == 1 and self._effect(lent[0]) is Effect.OUT:
            return Effect.IN
        raise ambiguous("direction of a change", "This does not say whom the things go back to.", fact.place)

    def _by_verb(self, fact: Fact) -> Effect:
        other, own = fact.key, self._is_own(fact)
        if self.remainder and fact.has("part") and other.role == "other":
            return Effect.OUT
        if is_motion(self.story, fact) and self.homes and not self.remainder:
            return self._motion(fact)
        if relocates(other, self.story.lexicon) and not self.remainder:
            return self._relocation(fact, own=own)
        if other.role == "other":
            reason = f'The reader does not know what "{other.verb}" does to an amount. A grammar pack can teach it.'
            raise RefusedError("unknown_verb", "unknown verb", reason, fact.place)
        if other.role in CHANGES and self._concerns_something_else(fact):
            return Effect.NONE
        if other.role in ("arrive", "depart"):
            return self._coming_or_going(fact)
        if other.role in LOSSES:
            return self._loss(fact, own=own)
        return self._gain(fact, own=own) if other.role in GAINS else self._neutral(fact)

    def _motion(self, fact: Fact) -> Effect:
        """Where no place settles it, "3 more fly in" are newcomers, and "3 go inside" may have left."""
        if sources(fact.key):
            return Effect.NONE
        if not fact.marked("further"):
            within_reach = fact.key.tagged("to") and fact.key.verb not in ("go back", "fall")
            return Effect.NONE if within_reach else Effect.SET_APART
        earlier = [one for one in self.story.facts if one.moment < fact.moment and not one.is_state]
        follows = any(self._is_alike(one, fact) for one in earlier)
        return Effect.NONE if follows or goals(fact.key, self.story.lexicon) else Effect.IN

    def _relocation(self, fact: Fact, *, own: bool) -> Effect:
        """Things are put, brought or planted, and not into a place that is known to hold the stock."""
        other, further = fact.key, fact.marked("further")
        bound = bool(goals(other, self.story.lexicon))
        if not self.states and not fact.has("part"):
            opens = not any(self._is_alike(one, fact) and one.moment < fact.moment for one in self.story.facts)
            if opens or (other.role == "add" and further):
                return Effect.IN if own or not self.personal else Effect.NONE
        if other.role == "add" and not fact.has("part") and self._is_addition(fact, own=own, bound=bound):
            return Effect.IN
        if self.personal:
            pocketed = any(tag.possessor for tag in goals(other, self.story.lexicon)) and not self.homes
            return Effect.SET_APART if own and not further and not pocketed else Effect.NONE
        away = own or is_way_of(other.verb, "move", self.story.lexicon) or not self.key.tagged("place")
        return Effect.SET_APART if not further and away and (bound or own) else Effect.NONE

    def _is_addition(self, fact: Fact, *, own: bool, bound: bool) -> bool:
        """Adding seeds to a pot, or planting them, may use up those that a person holds."""
        if self.personal:
            return own and (fact.marked("further") or (bool(self.homes) and fact.key.verb == "add" and not bound))
        return self.key.sort.dimension != "time" and not (bound and self.homes)

    def _coming_or_going(self, fact: Fact) -> Effect:
        other = fact.key
        if other.owner and not other.owner.plural:
            shed = other.role == "depart" and other.verb.endswith(" away") and not other.sort.dimension
            return self._loss(fact, own=self._is_own(fact)) if shed else Effect.NONE
        if other.role == "depart" or (self.remainder and fact.has("part")):
            return Effect.OUT
        return Effect.NONE if fact.has("part") and not fact.marked("further") else Effect.IN

    def _concerns_something_else(self, fact: Fact) -> bool:
        """Buying berries adds nothing to a weight, nor coming by bus to a class, and ordering is not getting."""
        other, lexicon = fact.key, self.story.lexicon
        if any(state.key.attribute for state in self.states) and other.role in ("buy", "sell", "transfer", "take"):
            return True
        if self.key.attribute and self.personal and is_way_of(other.verb, "consume", lexicon):
            return True
        if fact.has("product") and other.role in ("make", "buy") and fact.parents[1].has("receiver") and self.states:
            return True
        if other.verb == "order":
            return any(one.key.verb == "get" for one in self.story.facts)
        if other.role != "arrive" or not (other.tagged("by") or (self.personal and not fact.marked("further"))):
            return False
        return not any(fit(tag, state, lexicon) for tag in other.tags for state in self.states)

    def _is_own(self, fact: Fact) -> bool:
        holder, owner = self.holder, fact.key.owner
        if owner is None or holder is None:
            return owner is not None and not owner.words
        if holder.same(owner) or (owner.family == "group" and (not owner.words or holder.family == "group")):
            return True
        return owner.family == "person" and holder.possessor == owner.head

    def _loss(self, fact: Fact, *, own: bool) -> Effect:
        """Anyone may eat or break the things, but only their holder gives them, or a part that is named."""
        other = fact.key
        receivers = other.tagged("to")
        if any(self.holder and tag.words == self.holder.words for tag in receivers):
            return Effect.NONE
        if own or fact.has("part"):
            return Effect.OUT
        if other.verb == "drop":
            return Effect.NONE
        if other.role == "transfer":
            return (
                Effect.OUT if (self.asks_left and not self.personal) or (receivers and not other.owner) else Effect.NONE
            )
        if other.owner is None:
            habit = other.tense == "present" and self.key.tense == "present" and not self.key.marks & {"left", "now"}
            return Effect.NONE if habit and not self.remainder else Effect.OUT
        return self._loss_by_another(fact) if self.personal else Effect.OUT

    def _loss_by_another(self, fact: Fact) -> Effect:
        """A goat that eats figs eats the holder's. Another person may have figs of their own."""
        other = fact.key
        if other.role != "lose" or other.verb in ("lose", "give away"):
            return Effect.NONE
        anyones = self.asks_left and self.key.owner_family != "person"
        outside = other.owner_family == "thing" and other.verb != "use" and not other.tagged("place", "from")
        return Effect.OUT if anyones or outside or other.verb == "take away" else Effect.SET_APART

    def _gain(self, fact: Fact, *, own: bool) -> Effect:
        other, further = fact.key, fact.marked("further")
        takes = other.role in ("take", "buy") or other.verb == "adopt"
        if fact.has("part") and not further:
            source = fact.whole.owner if fact.whole else None
            if source and not source.same(self.holder) and (own or not source.same(other.owner)):
                return Effect.NONE
            return Effect.OUT if self.remainder or (takes and not own) else Effect.SET_APART if takes else Effect.NONE
        if own:
            return self._own_gain(fact)
        if self.personal and other.owner:
            taken = other.role == "take" and not sources(other) and self.asks_left
            return Effect.OUT if taken else Effect.NONE
        if takes and (self.states or (other.owner is None and self.personal)):
            restocked = other.owner is not None and other.role == "buy"
            return (
                Effect.NONE
                if sources(other) and self.homes
                else Effect.OUT
                if not further
                else Effect.IN
                if restocked
                else Effect.NONE
            )
        fresh = other.role in ("make", "add") or further or not self.states
        return Effect.IN if fresh and self.key.sort.dimension != "time" else Effect.NONE

    def _own_gain(self, fact: Fact) -> Effect:
        """Cooking may use up what is held, and picking takes from the garden that held it."""
        other = fact.key
        earlier = [one for one in self.story.facts if one.moment < fact.moment]
        if other.verb == "save" and any(one.key.verb in ("earn", "get") for one in earlier):
            return Effect.NONE
        if fact.marked("further") or not self.states:
            return Effect.IN
        uses = other.role == "add" or other.verb in ("cook", "prepare", "take", "inflate", "blow up")
        placed = bool(self.homes) or any(sources(state.key) for state in self.states)
        reaps = placed and other.verb in ("pick", "harvest", "pluck") and not sources(other)
        return Effect.SET_APART if uses or reaps else Effect.IN

    def _neutral(self, fact: Fact) -> Effect:
        other = fact.key
        if other.role in ("cost", "tender"):
            return Effect.OUT if other.verb == "cost" and self.asks_left else Effect.NONE
        if self.remainder:
            return self._out_of_the_whole(fact)
        if "left" in self.key.marks and other.verb == "finish" and self.states:
            return Effect.OUT
        if other.verb in ("cut", "share", "serve") and self.states and not fact.marked("equally", "further"):
            return Effect.SET_APART if self._is_own(fact) or not self.personal else Effect.NONE
        only_left = all(state.marked("left") or state.has("unstated") for state in self.states)
        if other.role == "progress" and only_left and not fact.has("agents"):
            return Effect.SET_APART if self._is_own(fact) or not self.personal else Effect.NONE
        worked = other.role == "progress" and not self.personal and not fact.has("agents") and other.owner is not None
        to_do = not any(key.tagged("place") for key in (self.key, *(state.key for state in self.states)))
        return Effect.SET_APART if worked and to_do and self.states and not self._is_own(fact) else Effect.NONE

    def _out_of_the_whole(self, fact: Fact) -> Effect:
        lexicon = self.story.lexicon
        earlier = [
            one for one in self.story.facts if one.moment < fact.moment and not one.key.pers and not one.has("implied")
        ]
        wholes = [one for one in earlier if not one.has("part") and within(fact.key.sort, one.key.sort, lexicon)]
        wholes += [one for one in self.states if one is not fact and not within(one.key.sort, fact.key.sort, lexicon)]
        if not wholes:
            return Effect.NONE if self.states or fact.is_state else Effect.IN
        narrower = any(not within(one.key.sort, fact.key.sort, lexicon) for one in wholes)
        nested = (
            fact.whole is not None
            and not within(wholes[0].key.sort, fact.whole.sort, lexicon)
            and not within(self.key.sort, fact.whole.sort, lexicon)
        )
        if nested or (fact.whole and fact.whole.tags) or fact.marked("left"):
            return Effect.NONE
        return Effect.OUT if fact.has("part") or narrower or not fact.is_state else Effect.NONE

    def _is_alike(self, one: Fact, other: Fact) -> bool:
        return overlaps(one.key.sort, other.key.sort, self.story.lexicon)

    def _is_anothers(self, fact: Fact) -> bool:
        """Whether someone else acts on things of their own."""
        other, source = fact.key, fact.whole.owner if fact.whole else None
        if source and self.holder and not any(map(source.same, (self.holder, other.owner))) and other.role in LOSSES:
            return self.personal and source.family == "person"
        if other.owner is None or other.role == "other" or self._is_own(fact):
            return False
        if fact.has("part") and not (fact.whole and fact.whole.owner and not fact.whole.owner.same(self.holder)):
            return False
        return any(
            one.key.owner == other.owner
            and one not in self.states
            and (one.is_state or (one.key.role in GAINS and one is not fact))
            and self._is_alike(one, fact)
            for one in self.story.facts
        )

    def _rivals(self, fact: Fact) -> list[Fact]:
        """The other stocks that the fact could be a change to."""
        held = [one for one in self.story.facts if one.is_state and not one.key.pers and not one.has("part")]
        if not any(one.key.tagged("place") for one in held if not one.is_outcome):
            held = [one for one in held if not (one.is_outcome and one.key.owner and one.key.owner.same(self.holder))]
        return [
            one
            for one in held
            if one not in self.states and self._is_alike(one, fact) and one.key.person in (fact.key.person, "")
        ]

    def _require_one_place(self, fact: Fact) -> None:
        """With such things in two places, a change must say that it is to this one."""
        lexicon = self.story.lexicon
        if fact.is_state or not self.states:
            return
        places = places_of(one.key for one in self._rivals(fact))
        elsewhere = [tag for tag in places if not any(fit(tag, state, lexicon) for state in self.states)]
        here = any(fit(tag, fact, lexicon) for tag in self.homes)
        if elsewhere and (not here or any(fit(tag, fact, lexicon) for tag in elsewhere)):
            reason = "This may change the amount in more than one place."
            raise ambiguous("change in one of several places", reason, fact.place)
