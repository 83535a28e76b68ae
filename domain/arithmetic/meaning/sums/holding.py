"""A stock: whose it is, where it is kept, and whether some deed is near enough to concern it."""

from dataclasses import dataclass
from functools import cached_property

from ...refusals import RefusedError, ambiguous
from ..keys import GAINS, LOSSES, Fact, Key, Tag
from ..story import Story
from ..written import share_a_sentence
from .labels import fit
from .matching import overlaps
from .routes import Side, goals, is_same_place, places_of, relocates, side_of, sources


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

    @cached_property
    def homes(self) -> list[Tag]:
        """The places and containers that the stock is in."""
        keys = [state.key for state in self.states] or ([] if self.personal else [self.key])
        measured = [tag for key in keys if key.attribute for tag in key.tagged("what")]
        return places_of([*keys, Key(self.key.sort, owner=self.holder)]) + measured

    def is_home(self, tag: Tag) -> bool:
        return any(is_same_place(tag, home) for home in self.homes)

    def ends_of(self, fact: Fact) -> tuple[Side, Side]:
        """Where the fact's things come from and go to."""
        rivals = self._rivals(fact)
        source = side_of(sources(fact.key), self.homes, rivals)
        return source, side_of(goals(fact.key, self.story.lexicon), self.homes, rivals)

    def alike(self, fact: Fact) -> list[Fact]:
        """The other amounts of such things."""
        others = [one for one in self.story.facts if one is not fact and not one.key.pers]
        return [one for one in others if overlaps(one.key.sort, fact.key.sort, self.story.lexicon)]

    def is_own(self, fact: Fact) -> bool:
        """Whether it is the holder who acts."""
        holder, doer = self.holder, fact.key.owner
        if doer is None or holder is None:
            return doer is not None and not doer.words
        if holder.same(doer) or (doer.family == "group" and (not doer.words or holder.family == "group")):
            return True
        return doer.family == "person" and holder.possessor == doer.head

    def is_anothers(self, fact: Fact) -> bool:
        """Whether the things are someone else's: they are said to be, or whoever acts has some of their own."""
        key, whose = fact.key, fact.whole.owner if fact.whole else None
        if whose and self.holder and not any(map(whose.same, (self.holder, key.owner))) and key.role in LOSSES:
            return self.personal and whose.family == "person"
        if key.owner is None or key.role == "other" or self.is_own(fact):
            return False
        if fact.has("part") and (whose is None or whose.same(self.holder)):
            return False
        theirs = [one for one in self.alike(fact) if one.key.owner == key.owner and one not in self.states]
        return any(one.is_state or one.key.role in GAINS for one in theirs)

    def _rivals(self, fact: Fact) -> list[Fact]:
        """The other stocks that the fact could be a change to. The holder's own later amount is not one."""
        held = [one for one in self.alike(fact) if one.is_state and not one.has("part") and one not in self.states]
        if not any(one.key.tagged("place") for one in (*held, *self.states) if not one.is_outcome):
            held = [one for one in held if not (one.is_outcome and one.key.owner and one.key.owner.same(self.holder))]
        return [one for one in held if one.key.person in (fact.key.person, "")]

    def require_one_place(self, fact: Fact) -> None:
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

    def require_nearby(self, fact: Fact) -> None:
        """Those who get off the train do not leave the bus, nor do those who join the choir join the camp."""
        source, goal = self.ends_of(fact)
        placed = bool(self.homes) and not self.personal
        leaves = fact.key.role in ("lose", "depart", "transfer") and self._leaves_another(fact, source, placed=placed)
        arrives = fact.key.role == "arrive" and goal is Side.ELSEWHERE and not self._arrives_at_the_scene(fact)
        if (self.states or placed) and (leaves or arrives):
            raise _somewhere_else(fact)

    def _leaves_another(self, fact: Fact, source: Side, *, placed: bool) -> bool:
        """Eating Dee's apples, or taking money out of the bank, leaves Eli what he has."""
        if placed or not self.is_own(fact):
            return placed and source is Side.ELSEWHERE
        holder = self.holder.head if self.holder else ""
        owners = {tag.possessor or tag.head.rpartition("'s ")[0] for tag in sources(fact.key)}
        if fact.whole and fact.whole.owner_family == "person":
            owners.add(fact.whole.person)
        borrowed = fact.key.role == "lose" and self.personal and bool(owners - {"", holder})
        return borrowed or (source is Side.ELSEWHERE and holder not in owners)

    def _arrives_at_the_scene(self, fact: Fact) -> bool:
        """Whether they come to a place that the question is about, or that the story is set in."""
        named = goals(fact.key, self.story.lexicon)
        asked = any(is_same_place(tag, place) for tag in named for place in places_of([self.key]))
        told = all(tag.head == "group" or self.story.mentions(tag.head, fact.place[0]) for tag in named)
        opens = all(fact.place < state.place for state in self.states)
        return asked or ((told or opens) and not self.homes)

    def require_on_the_scene(self, fact: Fact) -> None:
        """An outsider changes what a place holds only if they act nowhere else, and keep no such stock themselves."""
        key, doer = fact.key, fact.key.owner
        if self._is_introduced_anew(fact):
            raise _somewhere_else(fact)
        if doer is None or not self.states or self.personal or self.is_own(fact) or fact.has("part"):
            return
        purposes = [tag for tag in key.tags if key.verb in ("use", "spend") and tag.text.startswith("on ")]
        placed_elsewhere = bool(self.homes) and not all(
            self.is_home(tag) or tag in purposes for tag in key.tagged("place")
        )
        if (placed_elsewhere and not relocates(key, self.story.lexicon)) or self._keeps_a_stock(doer, fact):
            raise _somewhere_else(fact)

    def _is_introduced_anew(self, fact: Fact) -> bool:
        """ "A nearby farm", in a later sentence, is not the farm that was told of."""
        same = [state for state in self.states if state.key.owner and state.key.owner.same(fact.key.owner)]
        earlier = [state for state in same if state.place < fact.place]
        return fact.has("any one") and not all(share_a_sentence(self.story, state, fact) for state in earlier)

    def _keeps_a_stock(self, doer: Tag, fact: Fact) -> bool:
        """A cafe that sells cakes is not the bakery, and Ann bakes for herself where "the baker" does not."""
        if self.holder and doer.family == "thing" and not doer.plural:
            trades = doer.head == self.holder.head or fact.key.role in ("sell", "transfer", "make", "buy")
            return trades and not self.is_home(doer)
        if self.holder and self.holder.possessor and doer.family == "person":
            return True
        staff = doer.plural or doer.head.startswith("' ")
        return fact.key.role == "make" and not (staff or fact.marked("further"))


def _somewhere_else(fact: Fact) -> RefusedError:
    reason = "This may change the things of another place or person than the one asked about."
    return ambiguous("change somewhere else", reason, fact.place)
