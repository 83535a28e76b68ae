"""The grounds on which a number may go unused. Each must hold positively: doubt leaves the number to refuse."""

from .bearing import could_bear, is_a_difference, is_of_other_things, stated
from .contrast import is_another_kind, is_ruled_out
from .gates import Derivation
from .meaning.cast import THEY
from .meaning.keys import GAINS, LOSSES, Fact, Key, Sort, Tag
from .meaning.matching import overlaps, verb_fit
from .meaning.story import Story
from .refusals import Place

MAX_GIVENS = 3
_DISTRIBUTIVE = frozenset(("each", "every", "everyone", "everybody", "apiece", "both"))


def is_irrelevant(derivation: Derivation, fact: Fact) -> bool:
    """Whether a fact that was read in full is plainly about another owner, time, deed or kind of thing."""
    if _is_a_stranger(derivation, fact) or _names_a_setting(derivation, fact):
        return True
    if not _is_plainly_stated(derivation, fact) or not _is_simple(derivation):
        return False
    if is_of_other_things(derivation, fact):
        return _only_introduces(derivation, fact) or not could_bear(derivation, fact)
    if fact.key.negated or any(other.has("loose") for other in derivation.used):
        return False
    if any(ground(derivation, fact) for ground in _PLAIN_GROUNDS):
        return True
    if fact.key.pers and not (is_a_difference(derivation) and not derivation.asked.key.pers):
        return _is_an_idle_rate(derivation, fact)
    return _is_set_apart(derivation, fact)


def _is_simple(derivation: Derivation) -> bool:
    """In a long chain of steps, or among fractions, a number left over is far likelier a misreading than an aside."""
    story = derivation.story
    forms = {token.number.form for token in story.tokens if token.number}
    givens = [name for name in derivation.names if name in story.knowns and story.knowns[name].place]
    written = {(token.start, token.end) for token in story.tokens if token.number}
    steps = sum(story.knowns[name].place in written for name in givens)
    rated = [fact.place for fact in story.facts if fact.key.pers or fact.marked("equally")]
    unread = _words_outside(story, [*rated, story.question]) & _DISTRIBUTIVE and not derivation.asked.key.pers
    counted = {fact.key.sort.head for fact in derivation.used if fact.number}
    if any(fact.amount.kind == "scale" and fact.key.sort.head not in counted for fact in derivation.used):
        return False
    return steps <= MAX_GIVENS and forms.isdisjoint(("fraction", "percent")) and not unread


def _is_plainly_stated(derivation: Derivation, fact: Fact) -> bool:
    if fact.amount.kind != "number":
        return False
    priced_together = fact.has("shared") and any(other.key.is_money for other in derivation.used)
    unclear = fact.has("asked", "restated") or priced_together or " or " in fact.key.sort.head
    return not unclear and not (fact.key.is_money and fact.thing and fact.thing.content)


def _is_a_stranger(derivation: Derivation, fact: Fact) -> bool:
    """Someone named only here has things named only here, and the question is about no group or kind."""
    story, key, asked = derivation.story, fact.key, derivation.asked.key
    if key.owner_family != "person" or not fact.is_state or key.sort.dimension or key.pers or fact.siblings:
        return False
    elsewhere = _words_outside(story, [fact.place])
    named = any(token.is_a("name") and token.text == key.person for token in story.tokens)
    shared = not elsewhere.isdisjoint((key.person, key.sort.head, *THEY))
    kinds = elsewhere & (story.lexicon.categories | story.lexicon.words["general"])
    per_thing = any(not per.dimension for other in derivation.used for per in other.key.pers if other.bound is None)
    return named and fact.number is not None and not (shared or kinds or per_thing) and asked.owner_family == "person"


def _names_a_setting(derivation: Derivation, fact: Fact) -> bool:
    """ "In the first three innings" only says when, in a story that merely adds and takes away what happened."""
    story, sort, number = derivation.story, fact.key.sort, fact.number
    if number is None or not fact.has("definite") or sort.dimension or not is_of_other_things(derivation, fact):
        return False
    plain = all(one.number and not one.key.pers and one.key.tense == "past" for one in stated(derivation) if one.thing)
    before = {token.text for token in story.tokens if number.start - 20 < token.end <= number.start}
    if not plain or not before & {"during", "in", "from"} or _words_outside(story, []) & _DISTRIBUTIVE:
        return False
    if fact.has("asked"):
        return len({one.key.labels for one in stated(derivation)}) == 1 and len(derivation.used) > 1
    return any(story.lexicon.is_a(word, "ordinal") for word in sort.words) and not derivation.asked.key.pers


def _words_outside(story: Story, places: list[Place]) -> set[str]:
    tokens = [token for token in story.tokens if not any(start <= token.start < end for start, end in places)]
    return {word for token in tokens for word in (token.text, token.noun)} - {""}


def _words_within(story: Story, places: list[Place]) -> set[str]:
    tokens = [token for token in story.tokens if any(start <= token.start < end for start, end in places)]
    return {word for token in tokens for word in (token.text, token.noun)} - {""}


def _is_alike(story: Story, one: Sort, other: Sort) -> bool:
    return overlaps(one, other, story.lexicon) or one.head == other.head or "" != one.dimension == other.dimension


def _only_introduces(derivation: Derivation, fact: Fact) -> bool:
    """ "There are three trees" is no part of how tall the shortest is, given the height of the tallest."""
    head, rules = fact.key.sort.head, {relation.rule for relation in derivation.relations}
    owners = [other.key.owner for other in derivation.used if other.key.owner and head in other.key.owner.head]
    singled_out = bool(owners) and all(not owner.plural and owner.words != {head} for owner in owners)
    one = all(key.owner and not key.owner.plural and "total" not in key.marks for key in derivation.story.wanted)
    return singled_out and one and not fact.key.pers and rules <= {"stated amount", "comparison", "same amount"}


def _is_a_bystanders(derivation: Derivation, fact: Fact) -> bool:
    """What is held or done by someone or something that the problem names only once, and does not ask about."""
    story, key, owner = derivation.story, fact.key, fact.key.owner
    if (
        owner is None
        or not owner.head
        or owner.plural
        or key.pers
        or fact.siblings
        or not fact.number
        or fact.has("part")
    ):
        return False
    later = _words_within(story, [(fact.place[1], len(story.text))])
    if owner.head.split()[-1] in _words_outside(story, [fact.place]) or owner.head in ("male", "female"):
        return False
    asked = [
        one for wanted in story.wanted for one in (wanted.owner.members or (wanted.owner,) if wanted.owner else ())
    ]
    if owner.family == "thing":
        deeds = all(wanted.role not in ("have", "need") and not wanted.mood for wanted in story.wanted)
        capacity = key.verb == "hold" or key.attribute == "age"
        return capacity and "it" not in later and (deeds or (key.attribute == "age" and _are_people(asked)))
    own_affair = fact.is_state or key.role == "progress" or key.verb == "spend"
    same_deed = all(wanted.verb == key.verb for wanted in story.wanted)
    unrelated = not key.tagged("to", "for", "from", "with") and later.isdisjoint(THEY)
    return _are_people(asked) and (own_affair or same_deed) and unrelated and not _is_needed(story)


def _are_people(owners: list[Tag]) -> bool:
    return bool(owners) and all(owner.family == "person" for owner in owners)


def _is_needed(story: Story) -> bool:
    """What one needs may be for others, or be met by what they have."""
    return any(key.role == "need" or key.mood for key in story.wanted)


def _passes_between_others(derivation: Derivation, fact: Fact) -> bool:
    """What Bo gives Ann is nothing to what Cy has."""
    wanted, people = derivation.story.wanted, [fact.key.owner, *fact.key.tagged("to")]
    if fact.key.role != "transfer" or len(people) != 2 or not fact.number or fact.has("part"):
        return False
    holders = {key.person for key in wanted} | {other.key.person for other in derivation.used if other.is_state}
    others = all(one and one.head and not one.plural and one.head not in holders for one in people)
    return others and all(key.role == "have" and key.owner_family == "person" for key in wanted)


def _is_another_property(derivation: Derivation, fact: Fact) -> bool:
    """A width is no part of a length, nor an age of a time that is stated."""
    alike = [other for other in stated(derivation) if _is_alike(derivation.story, other.key.sort, fact.key.sort)]
    attributes = {other.key.attribute for other in (*alike, derivation.asked)}
    if fact.key.attribute == "age":
        return "age" not in attributes and any(other.key.sort.head == "year" and not other.key.pers for other in alike)
    return fact.key.attribute in ("width", "depth") and attributes in ({"length"}, {"height"})


def _is_an_idle_price(derivation: Derivation, fact: Fact) -> bool:
    """The price of something that is named nowhere else, in a story that says what is bought."""
    story, owner = derivation.story, fact.key.owner
    if fact.key.role != "cost" or fact.key.pers or owner is None or owner.family != "thing" or not fact.number:
        return False
    elsewhere, asked = _words_outside(story, [fact.place]), _words_within(story, [story.question])
    prices = [other for other in stated(derivation) if other.key.role == "cost"]
    goods = {other.key.owner.head for other in prices if other.key.owner} | {
        per.head for other in prices for per in other.key.pers
    }
    buying = [other.place for other in story.facts if other.key.role in ("buy", "pay")]
    buying += [(aside.tokens[0].start, aside.tokens[-1].end) for aside in story.asides if aside.tokens]
    chosen = bool(goods) and (goods <= asked or goods <= _words_within(story, buying))
    open_ended = asked & {"everything", "all", "total"} or any(
        story.lexicon.is_a(word, "expense") for word in owner.words
    )
    return chosen and elsewhere.isdisjoint(owner.words - goods) and bool(owner.words - goods) and not open_ended


def _is_an_idle_comparison(derivation: Derivation, fact: Fact) -> bool:
    """ "Ann is 4 years older than Max" only fixes Max's age, where nothing else speaks of Max."""
    story, standard = derivation.story, fact.standard
    other = standard.clause.subject if standard and standard.clause else None
    if standard is None or other is None or other.kind == "pronoun" or other.members or not other.head:
        return False
    single = all(key.owner and not key.owner.plural and "total" not in key.marks for key in story.wanted)
    parts = standard.clause.parts if standard.clause else ()
    nouns = {other.head.split()[-1], *([other.alias.head] if other.alias else [])}
    return single and not parts and not other.plural and nouns.isdisjoint(_words_outside(story, [standard.place]))


def _is_an_idle_rate(derivation: Derivation, fact: Fact) -> bool:
    """A rate for other things than the question names or anybody buys, or another's rate."""
    story = derivation.story
    rates = [one for one in stated(derivation) if one.key.pers and _is_alike(story, one.key.sort, fact.key.sort)]
    if not rates:
        return False
    things, theirs = _things_per(fact.key), set[str]().union(*(_things_per(rate.key) for rate in rates))
    if things == theirs:
        wanted = [key for key in story.wanted if _is_alike(story, key.sort, fact.key.sort)]
        keys = [*wanted, *(rate.key for rate in rates)]
        return bool(wanted) and all(is_ruled_out(story, fact, key, []) for key in keys)
    if any(per.dimension for other in (fact, *rates) for per in other.key.pers) or fact.key.role in ("pay", "buy"):
        return False
    counted = [
        other
        for other in story.facts
        if things - theirs <= other.said() and not other.key.pers and not other.has("implied")
    ]
    named = theirs <= _words_within(story, [story.question])
    changes = _words_within(story, [other.place for other in stated(derivation) if other.key.role in LOSSES])
    if counted and (any(rate.key.verb != fact.key.verb for rate in rates) or changes & (things - theirs)):
        return False
    if counted:
        return (
            named and "total" not in derivation.asked.key.marks and not things & _words_within(story, [story.question])
        )
    idle = [other.place for other in story.facts if other not in derivation.used and other.key.pers]
    bought = any(other.key.role == "buy" for other in stated(derivation)) and fact.key.is_money
    return bool(things - theirs) and _words_outside(story, idle).isdisjoint(things - theirs) and (named or bought)


def _things_per(key: Key) -> set[str]:
    return {word for per in key.pers for word in (per.head, *per.words, *per.content)}


def _is_set_apart(derivation: Derivation, fact: Fact) -> bool:
    """An amount of the very things in use must be ruled out by the question, and be apart from each one in use."""
    story, sort, steps = derivation.story, fact.key.sort, (derivation.asked, *derivation.used)
    used = [other for other in derivation.used if _is_alike(story, other.key.sort, sort) and not other.key.pers]
    if not used or _is_tied_to_the_answer(derivation, fact, used):
        return False
    if all(is_another_kind(sort, other.key.sort, story.lexicon) for other in used) and not _is_open(story, sort, used):
        return True
    if derivation.asked.has("stock") and not fact.is_state and any(other.key.owner == fact.key.owner for other in used):
        return False
    if any(per.head == sort.head for other in steps for per in other.key.pers):
        return _is_not_the_count(derivation, fact, used)
    if derivation.asked.key.pers or any(other.has("quotient") for other in steps):
        return _is_not_divided(derivation, fact, used)
    wanted = [key for key in story.wanted if _is_alike(story, key.sort, sort) or not key.sort.head]
    keys = [*wanted, *(other.key for other in used if _was_looked_up(derivation, other))]
    ruled_out = bool(wanted) and all(is_ruled_out(story, fact, key, used) for key in keys)
    return ruled_out or _is_outside_a_comparison(derivation, fact)


def _is_open(story: Story, sort: Sort, used: list[Fact]) -> bool:
    """Whether the question leaves room for this kind too, by naming it or by not naming the one in use."""
    named = [key for key in story.wanted if _is_alike(story, key.sort, sort)]
    if named:
        return not all(is_another_kind(sort, key.sort, story.lexicon) for key in named)
    asked = _words_within(story, [story.question])
    own, theirs = (
        sort.words | sort.content,
        {word for one in used for word in one.key.sort.words | one.key.sort.content},
    )
    return not (theirs - own <= asked and asked.isdisjoint(own - theirs))


def _is_tied_to_the_answer(derivation: Derivation, fact: Fact, used: list[Fact]) -> bool:
    """It shares a clause with an amount in use, may come out of "the rest", or is named by a comparison in use."""
    if any(other in derivation.used for other in fact.siblings) or fact.marked("remaining"):
        return True
    standards = _words_within(derivation.story, [other.standard.place for other in derivation.used if other.standard])
    own = fact.said().difference(*(other.said() for other in derivation.used))
    return any(other.amount.kind == "rest" for other in used) or not standards.isdisjoint(own)


def _was_looked_up(derivation: Derivation, fact: Fact) -> bool:
    """Whether the answer came to this amount by a comparison, and not by the question's own words."""
    if fact.parents or fact.key.role == "need" or (derivation.asked.has("stock") and not fact.is_state):
        return False
    asked = any(key.owner is None or key.owner.same(fact.key.owner) for key in derivation.story.wanted)
    return not asked or fact.standard is not None


def _is_outside_a_comparison(derivation: Derivation, fact: Fact) -> bool:
    """ "How many more did he win than lose" names both its amounts word for word, so the games tied are neither."""
    story, sides = derivation.story, stated(derivation)
    if not is_a_difference(derivation):
        return False
    if any(side.is_state for side in sides):
        places = [{tag.words for tag in one.key.tagged("place")} for one in (fact, *sides)]
        return fact.is_state and all(places) and not any(places[0] & other for other in places[1:])
    asked = {tag.words for key in story.wanted for tag in key.tags}
    narrower = [{tag.words for tag in side.key.tagged("time")} - asked for side in sides]
    verbatim = {side.key.verb for side in sides} == {key.verb for key in story.wanted} and narrower[0] == narrower[-1]
    elsewhen = narrower[0] and fact.key.tagged("time") and fact.moment > sides[0].moment
    return verbatim and not elsewhen and all(verb_fit(key, fact, story.lexicon) < 2 for key in story.wanted)


def _is_not_the_count(derivation: Derivation, fact: Fact, used: list[Fact]) -> bool:
    """ "Sold 15 for $7 each" says which ones the rate is for, and so not the 41 that were caught."""
    counts = [other for other in used if not other.parents]
    bound = {other.bound for other in derivation.used}
    if any(other.has("product") and other.parents[0] is fact for other in derivation.story.facts):
        return False
    sold = all(count in bound and count.key.role in LOSSES and count.moment > fact.moment for count in counts)
    return bool(counts) and sold and fact.key.role in ("have", *GAINS)


def _is_not_divided(derivation: Derivation, fact: Fact, used: list[Fact]) -> bool:
    """ "She used 18 tokens on rides; how many rides did she go on" is not about the 50 she had, nor about Bo's."""
    story, pool = derivation.story, used[0]
    if len(used) > 1 or pool.parents or pool.key.tense != "past" or any(key.mood for key in story.wanted):
        return False
    own = all(key.tense == "past" and key.owner and key.owner.same(pool.key.owner) for key in story.wanted)
    return own and not pool.is_state and is_ruled_out(story, fact, pool.key, used)


_PLAIN_GROUNDS = (
    _is_a_bystanders,
    _passes_between_others,
    _is_another_property,
    _is_an_idle_price,
    _is_an_idle_comparison,
)
