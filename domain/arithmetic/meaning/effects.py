"""What one fact does to one stock: adds to it (1), takes from it (-1), or nothing that is known (0)."""

from dataclasses import dataclass

from ..refusals import RefusedError, ambiguous
from .keys import CHANGES, GAINS, LOSSES, Fact, Key, Tag
from .labels import fit
from .matching import overlaps, within
from .story import Story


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
    def personal(self) -> bool:
        return self.holder is not None and self.holder.family == "person"

    def effect(self, fact: Fact) -> int:
        other = fact.key
        intended = (
            other.mood and not fact.is_state and not (self.remainder or self.key.tense == "future" or self.key.mood)
        )
        if intended or (other.negated and not (self.remainder and fact.has("part"))):
            return 0
        if fact.key.role in CHANGES and self._is_at_another_time(fact):
            return 0
        if fact.has("mirror"):
            return (1 if other.role == "gain" else -1) if self.holder and self.holder.same(other.owner) else 0
        own = self._is_own(fact)
        if not own and other.owner and other.role != "other" and self._has_own_stock(fact):
            self.story.set_aside.add(fact)
            return 0
        self._refuse_other_places(fact)
        if other.role == "other":
            reason = f'The reader does not know what "{other.verb}" does to an amount. A grammar pack can teach it.'
            raise RefusedError("unknown_verb", "unknown verb", reason, fact.place)
        if other.role in CHANGES and self._concerns_something_else(fact):
            return 0
        if other.role in ("arrive", "depart"):
            joining = other.role == "arrive"
            return (
                0
                if other.owner and not other.owner.plural
                else -1
                if not joining or (self.remainder and fact.has("part"))
                else int(not fact.has("part") or fact.marked("further"))
            )
        if other.role in LOSSES:
            return self._loss(fact, own=own)
        return self._gain(fact, own=own) if other.role in GAINS else self._neutral(fact)

    def _is_at_another_time(self, fact: Fact) -> bool:
        """What is yet to happen changes nothing now, and what happened yesterday is already in today's amount."""
        times = {word for tag in fact.key.tagged("time") for word in tag.words}
        if fact.key.tense == "future" or "tomorrow" in times or ("next" in times and fact.key.tense != "past"):
            return self.key.tense != "future" and not self.key.mood and not self.key.marks & {"left", "remaining"}
        if fact.key.tense == "past" and fact.key.role in GAINS and not fact.marked("further", "then"):
            times |= {"last" for state in self.states if state.key.verb == "own" and state.key.tense == "present"}
        earlier = bool(times & {"yesterday", "last"}) or (
            fact.marked("already") and not self.key.marks & {"left", "remaining"}
        )
        return earlier and any(
            (state.moment < fact.moment and not state.marked("start") and not state.key.tagged("time"))
            or state.key.tense == "present"
            for state in self.states
        )

    def _concerns_something_else(self, fact: Fact) -> bool:
        """Buying berries adds nothing to a weight, nor joining a club to a class, and ordering is not getting."""
        other, lexicon = fact.key, self.story.lexicon
        if any(state.key.attribute for state in self.states) and other.role in ("buy", "sell", "transfer", "take"):
            return True
        if fact.has("product") and other.role in ("make", "buy") and fact.parents[1].has("receiver") and self.states:
            return True
        if other.verb == "order":
            return any(one.key.verb == "get" for one in self.story.facts)
        if other.role != "arrive":
            return False
        named = other.tagged("what", "by")
        return bool(named or self.personal) and not any(
            fit(tag, state, lexicon) for tag in other.tags for state in self.states
        )

    def _is_own(self, fact: Fact) -> bool:
        holder, owner = self.holder, fact.key.owner
        if owner is None or holder is None:
            return owner is not None and not owner.words
        if holder.same(owner) or (owner.family == "group" and (not owner.words or holder.family == "group")):
            return True
        return owner.family == "person" and holder.possessor == owner.head

    def _loss(self, fact: Fact, *, own: bool) -> int:
        other = fact.key
        if any(self.holder and tag.words == self.holder.words for tag in other.tagged("to")):
            return 0
        asks_left = bool(self.key.marks & {"left", "remaining"})
        inward = any(tag.text.startswith("in") for tag in other.tagged("place")) and other.verb == "drop"
        if not own and other.owner and not fact.has("part") and not asks_left and (other.role == "transfer" or inward):
            return 0
        if other.owner is None and other.tense == "present" and not asks_left and "now" not in self.key.marks:
            return 0
        consumed = other.role == "lose" and "left" in self.key.marks
        return -1 if own or other.owner is None or fact.has("part") or not self.personal or consumed else 0

    def _gain(self, fact: Fact, *, own: bool) -> int:
        other, further = fact.key, fact.marked("further")
        if fact.has("part") and not further:
            others = fact.whole is not None and fact.whole.owner is not None and not fact.whole.owner.same(self.holder)
            leaves = other.role in ("take", "buy") and (not own or "left" in self.key.marks)
            return 0 if others else -1 if self.remainder or leaves else 0
        if own:
            return self._own_gain(fact)
        if self.personal and other.owner:
            taken = other.role == "take" and not other.tagged("from") and self.key.marks & {"left", "remaining"}
            return -1 if taken else 0
        if other.role in ("take", "buy") and (self.states or (other.owner is None and self.personal)):
            return -1 if not further else int(other.owner is not None and other.role == "buy")
        if self.key.sort.dimension == "time":
            return 0
        return 1 if other.role in ("make", "add") or further or not self.states else 0

    def _own_gain(self, fact: Fact) -> int:
        """Planting or cooking may use up what is held, and picking takes from the garden that held it."""
        other = fact.key
        if other.verb == "save" and any(
            one.key.verb in ("earn", "get") and one.moment < fact.moment for one in self.story.facts
        ):
            return 0
        if fact.marked("further") or not self.states:
            return 1
        placed = any(state.key.tagged("place") for state in self.states)
        if other.role == "add":
            return int(placed and other.verb == "add")
        return int(other.verb not in ("cook", "prepare", "take") and not (placed and other.verb in ("pick", "harvest")))

    def _neutral(self, fact: Fact) -> int:
        other, lexicon = fact.key, self.story.lexicon
        if other.role in ("cost", "tender"):
            return -1 if other.verb == "cost" and self.key.marks & {"left", "remaining"} else 0
        places = [tag for state in self.states for tag in state.key.labels if tag.family in ("place", "thing")]
        if other.verb in ("put", "place") and any(fit(tag, fact, lexicon) == 2 for tag in places):
            return int(not fact.has("part"))
        if self.remainder:
            return self._out_of_the_whole(fact)
        if other.verb in ("put", "place") and not self.states and not fact.has("part"):
            return int(
                all(
                    one.moment >= fact.moment for one in self.story.facts if overlaps(one.key.sort, other.sort, lexicon)
                )
            )
        return -1 if "left" in self.key.marks and other.verb in ("finish", "complete") and self.states else 0

    def _out_of_the_whole(self, fact: Fact) -> int:
        lexicon = self.story.lexicon
        earlier = [
            one for one in self.story.facts if one.moment < fact.moment and not one.key.pers and not one.has("implied")
        ]
        wholes = [one for one in earlier if not one.has("part") and within(fact.key.sort, one.key.sort, lexicon)]
        wholes += [one for one in self.states if one is not fact and not within(one.key.sort, fact.key.sort, lexicon)]
        if not wholes:
            return int(not self.states and not fact.is_state)
        narrower = any(not within(one.key.sort, fact.key.sort, lexicon) for one in wholes)
        nested = (
            fact.whole is not None
            and not within(wholes[0].key.sort, fact.whole.sort, lexicon)
            and not within(self.key.sort, fact.whole.sort, lexicon)
        )
        if nested or (fact.whole and fact.whole.tags) or fact.marked("left"):
            return 0
        return -1 if fact.has("part") or narrower or not fact.is_state else 0

    def _has_own_stock(self, fact: Fact) -> bool:
        if fact.has("part") and not (fact.whole and fact.whole.owner):
            return False
        return any(
            other.key.owner == fact.key.owner
            and other not in self.states
            and (other.is_state or (other.key.role in GAINS and other is not fact))
            and overlaps(other.key.sort, fact.key.sort, self.story.lexicon)
            for other in self.story.facts
        )

    def _refuse_other_places(self, fact: Fact) -> None:
        """With such things in two places, a change must say that it is to this one."""
        lexicon = self.story.lexicon
        if fact.is_state or not self.states:
            return
        others = [
            one
            for one in self.story.facts
            if one.is_state and one not in self.states and not one.key.pers and not one.has("part")
        ]
        others = [
            one
            for one in others
            if overlaps(one.key.sort, fact.key.sort, lexicon) and one.key.person in (fact.key.person, "")
        ]
        elsewhere = [tag for tag in _places(others) if not any(fit(tag, state, lexicon) for state in self.states)]
        here = any(fit(tag, fact, lexicon) for tag in _places(self.states))
        if elsewhere and (not here or any(fit(tag, fact, lexicon) for tag in elsewhere)):
            raise ambiguous(
                "change in one of several places", "This may change the amount in more than one place.", fact.place
            )


def _places(facts: list[Fact]) -> list[Tag]:
    return [tag for fact in facts for tag in fact.key.labels if tag.family in ("place", "thing")]
