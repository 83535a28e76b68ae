"""Whose a stock is, where it is, and what an amount does to it."""

from collections.abc import Sequence
from itertools import takewhile

from ...meaning.keys import GAINS
from ..amounts import Amount, Words
from ..chunks import Chunk
from ..outline import Outline
from ..people import ONLY_THEY, THEY, UNCLEAR
from .matching import PICKING

_AWAY = ("away", "off", "out")
_SOURCES = ("from", "off")
_GOALS = ("into", "onto", "on", "in", "inside", "to")
_PARTING = ("lose", "transfer", "sell", "pay")
_RESTING = ("sit", "stand", "live", "perch", "rest", "wait", "sleep", "graze")
_TWO_WAYS = ("order", "drop", "rent", "save")


def is_held(amount: Amount) -> bool:
    """ "9 ducks were swimming" says how many there are."""
    verb = amount.verb
    staying = amount.is_subject and (
        (verb.role == "progress" and verb.ongoing)
        or (verb.role == "plain" and (verb.ongoing or verb.plain in _RESTING))
    )
    return amount.is_state or (staying and not (amount.is_further or amount.is_part or verb.particle in _AWAY))


def _pooled(outline: Outline, told: Sequence[Amount]) -> list[Amount]:
    """The opening amounts of several people, where the question is about them all."""
    opening = list(takewhile(lambda one: is_held(one) and bool(one.who) and not one.marked("left", "now"), told))
    names = frozenset[str]().union(*(one.who for one in opening))
    together = outline.asked.who in (names, ONLY_THEY) and all(map(outline.people.is_someone, names))
    return opening if together and len(names) == len(opening) > 1 else []


class Stock:
    """`holder` is empty for things that are just somewhere, and `home` holds the words for where they are."""

    def __init__(self, outline: Outline, told: Sequence[Amount]) -> None:
        self.outline, self.lexicon, self.told = outline, outline.lexicon, told
        states = [amount for amount in told if is_held(amount)]
        self.pooled = _pooled(outline, told)
        self.holder: Words = frozenset[str]().union(*(one.who for one in self.pooled or states[:1] or told[:1]))
        self.personal = bool(self.holder) and all(map(outline.people.is_someone, self.holder))
        self.home: Words = frozenset[str]().union(*(one.words - one.kind - {one.noun} for one in states or told[:1]))
        outline.require(UNCLEAR not in self.holder and all(self.holds(one) for one in states if one not in self.pooled))

    def is_own(self, amount: Amount) -> bool:
        """The "they" or "it" after "a shop had" is the shop, and "the shop" is the pet shop."""
        who, holder = amount.who, self.holder
        if not (who and holder) or (amount is not self.told[0] and any(one.says("a") for one in amount.clause.subject)):
            return False
        stands_in = who <= {THEY, "it"} and (not self.personal or len(holder) > 1)
        shorter = not self.personal and all(any(name.endswith(f" {one}") for name in holder) for one in who)
        return who == holder or stands_in or shorter or (holder == ONLY_THEY and len(who) > 1)

    def holds(self, state: Amount) -> bool:
        """Whether a state, told or asked about, is of this stock."""
        if state.who:
            return self.is_own(state) or (not self.personal and state.who <= self.home)
        return not self.personal or len(self.outline.people.genders) <= len(self.holder) or state.marked("left")

    def sign(self, amount: Amount) -> int:
        """1 or -1 for what the amount does to the stock, and 0 where that is not certain."""
        verb = amount.verb
        paid = amount.dimension == "money" and verb.role == "buy" and (amount.lead == "for" or bool(amount.factor))
        if amount.factor and verb.role == "sell" and amount.dimension == "money":
            return int(self.is_own(amount) and not (verb.mood or amount.is_negated))
        if paid:
            return -int(self.is_own(amount) and not (verb.mood or amount.is_negated))
        if amount.is_negated or verb.mood or amount.lead or amount.direction < 0 or UNCLEAR in amount.who:
            return 0
        if verb.lemma in _TWO_WAYS or (self.holder == amount.receivers and verb.role != "transfer"):
            return 0
        if not amount.who:
            return self._sign_of_subject(amount)
        return self._sign_of_own(amount) if self.is_own(amount) else self._sign_of_another(amount)

    def _is_home(self, chunk: Chunk) -> bool:
        if chunk.is_someone:
            return self.outline.people.meet(chunk) in (*self.home, "it", THEY)
        picks = any(self.lexicon.is_a(word, name) for word in chunk.lemmas - self.home for name in PICKING)
        return chunk.head.noun in self.home and not picks and not chunk.says("a", "other")

    def _names(self, amount: Amount, leads: Sequence[str]) -> set[bool]:
        """For each place that one of these prepositions governs: whether it is where the stock is."""
        places = [chunk for lead, chunk in amount.clause.phrases if lead in leads and not chunk.head.is_a("time")]
        return set(map(self._is_home, places))

    def _is_only_about_home(self, amount: Amount) -> bool:
        leads = [lead for lead, _ in amount.clause.phrases if lead not in ("at", "during", "after", "for")]
        return False not in self._names(amount, leads) and not amount.clause.says("inside", "outside", "home")

    def _puts(self, amount: Amount) -> bool:
        return amount.verb.role == "add" or amount.verb.plain in ("put", *self.lexicon.broader["put"])

    def _sign_of_subject(self, amount: Amount) -> int:
        """The things themselves come or go, or something is done to them."""
        verb = amount.verb
        if verb.passive or verb.role == "lose":
            gone = verb.role in ("lose", "sell", "pay") or (verb.role in ("buy", "take") and not self.personal)
            if gone and (verb.tense == "past" or self.outline.asked.marked("left", "now")):
                return -int(False not in self._names(amount, _SOURCES) and (verb.passive or not amount.clause.phrases))
            return int(self._puts(amount) and not amount.is_part and self._is_only_about_home(amount))
        moves = verb.plain in self.lexicon.broader["move about"]
        if verb.role == "depart" or (moves and verb.particle in _AWAY):
            return -int(False not in self._names(amount, ("", *_SOURCES)))
        further = amount.is_further and (moves or verb.plain == self.told[0].verb.plain)
        joins = not self.personal and (
            further
            or (
                moves
                and verb.particle in ("in", "on")
                and all(one.head.is_a("time") for _, one in amount.clause.phrases)
            )
        )
        arrives = (verb.role == "arrive" or joins) and not amount.is_part and verb.particle not in _AWAY
        return int(arrives and self._is_only_about_home(amount))

    def _sign_of_own(self, amount: Amount) -> int:
        verb, source = amount.verb, self._names(amount, _SOURCES)
        if verb.role in _PARTING:
            return -int(False not in source and self.outline.people.owner(amount.chunk) in ("", *self.holder))
        if amount.is_part or True in source:
            asked = self.outline.asked
            of_the_place = not asked.who and (bool(asked.setting) or asked.clause.says("there"))
            return -int(verb.role == "take" and source == {True} and of_the_place)
        if self._puts(amount):
            goal, fresh = self._names(amount, _GOALS), amount.is_further or "new" in amount.kind
            return int(fresh and (goal == {True} or (not goal and verb.role == "add")))
        uses = verb.plain in ("take", *self.lexicon.broader["transform"]) and not amount.is_further
        altered = verb.role == "make" and bool(amount.factor or self._names(amount, ("into", "on", "onto")))
        return int(verb.role in GAINS and verb.role != "arrive" and not (uses or altered))

    def _sign_of_another(self, amount: Amount) -> int:
        verb, source, goal = amount.verb, self._names(amount, _SOURCES), self._names(amount, _GOALS)
        owner = self.outline.people.owner(amount.chunk)
        if self.personal:
            if verb.role == "transfer" or verb.lemma == "pay":
                return int(self.holder == amount.receivers)
            earlier = [one for one in self.told if one.clause.place < amount.clause.place]
            untouched = all(is_held(one) or self.sign(one) > 0 for one in earlier)
            theirs = (amount.is_part and (owner in self.holder or (untouched and not owner))) or source == {True}
            return -int(theirs and (verb.role == "lose" or verb.plain in ("take", "steal")))
        if verb.role in ("lose", "sell", "take", "buy"):
            keeper = amount.who <= self.home - self.holder and verb.role in ("lose", "sell")
            anyones = self.outline.asked.marked("left") and not self.holder
            named = amount.is_part or source == {True} or keeper or anyones
            return -int(named and not (False in source or amount.is_further or goal) and owner in ("", *self.home))
        placed = goal == {True} or (not goal and amount.is_further)
        return int(self._puts(amount) and placed and not (amount.is_part or source))
