"""The second half of the completeness gate: every amount is used, or is provably about something else."""

from .bearing import could_bear, is_a_difference, is_of_other_things, sorts_in_use, stated
from .contrast import is_another_kind, is_ruled_out
from .gates import Derivation
from .lexer import Token
from .meaning.cast import THEY
from .meaning.keys import CHANGES, GAINS, LOSSES, Fact, Sort
from .meaning.matching import overlaps, verb_fit, within
from .meaning.story import Story
from .refusals import Place, RefusedError, ambiguous


def require_all_used(derivation: Derivation) -> list[Place]:
    """Returns the numbers that are about something else."""
    story, used = derivation.story, derivation.used
    places = {known.place for name, known in story.knowns.items() if name in derivation.names} | story.checked
    idle = [fact for fact in story.facts if fact not in used]
    unused: list[Place] = []
    for token in story.tokens:
        place = (token.start, token.end)
        if token.is_a("label"):
            unused.append(place)
        if token.number is None or place in places:
            continue
        facts = [fact for fact in idle if fact.amount.number and fact.amount.number.start == token.start]
        if not facts or not all(
            _counts_members(derivation, fact, token) or _irrelevant(derivation, fact) for fact in facts
        ):
            reason = "The answer would not use this number, and nothing shows that it is about something else."
            raise RefusedError("unused_quantity", "unused number", reason, place)
        unused.append(place)
    for fact in idle:
        if (
            (fact.amount.number is None or fact.has("implied"))
            and fact not in story.set_aside
            and _matters(derivation, fact)
        ):
            raise RefusedError(
                "unused_quantity", "unused amount", "The answer would leave this amount out.", fact.place
            )
    _require_work(derivation)
    _require_known_kinds(derivation)
    _require_nested_kinds(derivation)
    return unused


def _require_known_kinds(derivation: Derivation) -> None:
    """A sum over a kind, such as "insects", may not pass over things that the pack does not place."""
    lexicon = derivation.story.lexicon
    for key, members in derivation.story.sums:
        if key.sort.head not in lexicon.categories or all(fact.key.sort.head == key.sort.head for fact in members):
            continue
        verbs = {fact.key.verb for fact in members if not fact.parents}
        for fact in derivation.used:
            sort = fact.key.sort
            placed = sort.dimension or fact.key.pers or fact.has("asked") or within(sort, Sort(key.sort.head), lexicon)
            if fact.key.verb in verbs and not placed and "question" in key.marks:
                reason = f"Whether these are {lexicon.plural(key.sort.head)} is general knowledge. A pack can teach it."
                raise RefusedError("world_knowledge", "unlisted kind", reason, fact.place)


def _require_nested_kinds(derivation: Derivation) -> None:
    """Whoever writes "3 birds and 4 storks" does not count storks as birds."""
    for key, members in derivation.story.sums:
        counted = [fact for fact in members if fact.number and not fact.has("part") and fact in derivation.used]
        named = {fact.key.verb for fact in counted if fact.key.sort.head == key.sort.head}
        for fact in counted:
            if key.sort.head in derivation.story.lexicon.kinds.get(fact.key.sort.head, ()) and fact.key.verb in named:
                raise ambiguous("kind beside its own kind", "These may or may not be meant to count.", fact.place)


def _require_work(derivation: Derivation) -> None:
    """An answer that only repeats one number must be exactly what was asked."""
    asked, story = derivation.asked, derivation.story
    implied = {
        (fact.number.start, fact.number.end)
        for fact in story.facts
        if fact.number and fact.has("implied") and not fact.key.sort.dimension
    }
    if sum(story.knowns[name].place not in implied for name in derivation.names if name in story.knowns) > 1:
        return
    asks_total = any(token.value == "total" for token in story.tokens if token.start >= story.question[0])
    exact = asked.key.role in CHANGES and not asked.has("loose") and not asks_total and not asked.key.mood
    named = [token.text for token in story.tokens if token.start >= story.question[0]]
    held = (
        asked.is_state
        and asked.key.owner_family == "person"
        and asked.key.person in named
        and not asked.key.sort.dimension
    )
    held = (
        held
        and all(fact.is_state and not fact.key.pers for fact in story.facts)
        and not {"need", "left", "more"} & set(named)
    )
    exact = (exact and all(fact.number for fact in story.facts if not fact.parents)) or held or len(story.facts) == 1
    if not exact or asks_total or len(derivation.relations) > 1:
        reason = "The answer would only repeat this amount, which is unlikely to be what is asked."
        raise RefusedError("unused_quantity", "answer that repeats a given", reason, asked.place)


def _counts_members(derivation: Derivation, fact: Fact, token: Token) -> bool:
    """Whether the number only says how many members a sum has: "the three girls", "in the two days"."""
    head = fact.key.sort.head
    if (
        token.number is None
        or fact.number is None
        or fact.key.pers
        or (fact.key.sort.dimension and head not in ("day", "week", "month", "year"))
    ):
        return False
    if fact.key.role in CHANGES and not fact.has("asked"):
        return False
    for _, members in derivation.story.sums:
        owners = {member.key.owner for member in members}
        settings = {frozenset(tag.words for tag in member.key.tags) for member in members}
        named = all(any(head in tag.words for tag in member.key.labels) for member in members) and not any(
            member.has("product") for member in members
        )
        timed = fact.key.sort.dimension == "time" and all(member.key.tagged("time") for member in members)
        people = head == "person" or derivation.story.lexicon.is_kind_of(head, "person")
        people = people and all(member.key.owner_family == "person" for member in members)
        if (
            token.number.value in (len(owners), len(settings))
            and token.number.value > 1
            and (fact.has("definite") or named or timed or people)
        ):
            return all(member in derivation.used or member.value.op in derivation.names for member in members)
    return False


def _matters(derivation: Derivation, fact: Fact) -> bool:
    """Whether an amount with no number of its own ("some", "a hat", "the rest") is missing from the answer."""
    story, asked, used = derivation.story, derivation.asked, derivation.used
    key, lexicon = fact.key, derivation.story.lexicon
    if fact.parents or fact.has("unstated"):
        return _is_left_out(derivation, fact)
    if fact.has("implied"):
        return _single_matters(derivation, fact)
    first = all(other.moment > fact.moment for other in used if not other.has("unstated"))
    if fact.amount.kind == "rest":
        return (
            bool(asked.key.pers)
            or (key.role in CHANGES and asked.key.role == "have")
            or any(other.moment > fact.moment and not other.has("asked") for other in used)
        )
    if fact.amount.kind != "vague" or key.pers:
        return True
    if asked.key.is_money and key.role in ("buy", "sell") and not first:
        return True
    related = any(overlaps(key.sort, sort, lexicon) for sort in sorts_in_use(derivation))
    divided = any(other.has("quotient") and overlaps(other.key.sort, key.sort, lexicon) for other in used)
    summed = any(fact in members for _, members in story.sums)
    return related and not divided and (summed or not first or (fact.is_state and "left" in asked.key.marks))


def _is_left_out(derivation: Derivation, fact: Fact) -> bool:
    """A derived amount of the kind asked for, which the answer neither uses nor has a reason to pass over."""
    asked = derivation.asked
    if fact.key.pers or fact.has("mirror", "sample", "quotient") or not asked.has("sum", "stock", "product"):
        return False
    if any(parent.has("implied") or parent.amount.kind == "vague" for parent in fact.parents):
        return False
    elsewhere = any(one.has("asked") for one in asked.basis) != fact.has("asked")
    same_doing = fact.key.role == asked.key.role or asked.key.role == "have"
    return within(fact.key.sort, asked.key.sort, derivation.story.lexicon) and same_doing and not elsewhere


def _single_matters(derivation: Derivation, fact: Fact) -> bool:
    asked, used, key = derivation.asked, derivation.used, fact.key
    if any(other in used for other in fact.siblings) and not fact.has("asked"):
        return False
    if fact.has("asked"):
        return bool(key.sort.dimension) and not any(
            per.head == key.sort.head for one in (asked, *used) for per in one.key.pers
        )
    if key.sort.dimension or key.pers:
        return True
    unpriced = (
        asked.key.is_money and key.role in ("buy", "sell") and not any(key.sort.head in other.said() for other in used)
    )
    return unpriced or (overlaps(key.sort, asked.key.sort, derivation.story.lexicon) and not asked.key.sort.dimension)


def _irrelevant(derivation: Derivation, fact: Fact) -> bool:
    """Whether a fact that was read in full is plainly about another owner, time, deed or kind of thing."""
    if _is_a_stranger(derivation, fact):
        return True
    if not _is_plainly_stated(derivation, fact):
        return False
    if is_of_other_things(derivation, fact):
        return not could_bear(derivation, fact)
    if fact.key.negated:
        return False
    if fact.key.pers and not is_a_difference(derivation):
        return _is_an_unwanted_rate(derivation, fact)
    return _is_set_apart(derivation, fact) and not (fact.key.pers and any(key.pers for key in derivation.story.wanted))


def _is_plainly_stated(derivation: Derivation, fact: Fact) -> bool:
    priced_together = fact.has("shared") and any(other.key.is_money for other in derivation.used)
    unclear = fact.has("asked", "restated") or priced_together or " or " in fact.key.sort.head
    return not unclear and not (fact.key.is_money and fact.thing and fact.thing.content)


def _is_firm(derivation: Derivation) -> bool:
    """A guess at what a general verb stands for needs every number to bear it out."""
    return not any(fact.has("loose") for fact in derivation.used)


def _is_set_apart(derivation: Derivation, fact: Fact) -> bool:
    """An amount of the very things in use must be ruled out by the question, and be apart from each one in use."""
    story, sort = derivation.story, fact.key.sort
    used = [other for other in derivation.used if _is_alike(story, other.key.sort, sort) and not other.key.pers]
    wanted = [key for key in story.wanted if _is_alike(story, key.sort, sort) or not key.sort.head]
    if any(other in derivation.used for other in fact.siblings) or fact.marked("remaining") or not used:
        return False
    if any(other.amount.kind == "rest" for other in used) or _is_a_standard(derivation, fact):
        return False
    if not _is_firm(derivation):
        return False
    if derivation.asked.has("stock") and not fact.is_state and any(other.key.owner == fact.key.owner for other in used):
        return all(is_another_kind(sort, other.key.sort, story.lexicon) for other in used)
    if any(per.head == sort.head for other in (derivation.asked, *derivation.used) for per in other.key.pers):
        return _is_not_the_count(derivation, fact, used)
    if any(other.has("quotient") for other in (derivation.asked, *derivation.used)) or derivation.asked.key.pers:
        return all(is_another_kind(sort, other.key.sort, story.lexicon) for other in used)
    if _is_outside_a_comparison(derivation, fact):
        return True
    inputs = [other for other in used if not other.parents and (other.is_state or not derivation.asked.has("stock"))]
    stated_keys = [other.key for other in inputs if not _is_wanted(story, other)]
    return bool(wanted) and all(is_ruled_out(story, fact, key, used) for key in (*wanted, *stated_keys))


def _is_outside_a_comparison(derivation: Derivation, fact: Fact) -> bool:
    """ "How many more did he win than lose" names both its amounts word for word, so the games tied are neither."""
    story, sides = derivation.story, stated(derivation)
    if not is_a_difference(derivation) or any(side.is_state for side in sides):
        return False
    asked = {tag.words for key in story.wanted for tag in key.tags}
    narrower = [{tag.words for tag in side.key.tagged("time")} - asked for side in sides]
    verbatim = {side.key.verb for side in sides} == {key.verb for key in story.wanted} and narrower[0] == narrower[-1]
    elsewhen = narrower[0] and fact.key.tagged("time") and fact.moment > sides[0].moment
    return verbatim and not elsewhen and all(verb_fit(key, fact, story.lexicon) < 2 for key in story.wanted)


def _is_alike(story: Story, one: Sort, other: Sort) -> bool:
    return overlaps(one, other, story.lexicon) or one.head == other.head or "" != one.dimension == other.dimension


def _is_wanted(story: Story, fact: Fact) -> bool:
    """Whether the question names the fact's owner, so that ruling out the question's amount covers this one."""
    return any(key.owner is None or key.owner.same(fact.key.owner) for key in story.wanted) and not fact.standard


def _is_a_standard(derivation: Derivation, fact: Fact) -> bool:
    """Whether a comparison in use names the fact's owner or time, and so may have been read only in part."""
    places = [other.standard.place for other in derivation.used if other.standard]
    named = {
        token.text for token in derivation.story.tokens if any(start <= token.start < end for start, end in places)
    }
    others = {word for other in derivation.used for word in other.said()}
    return not named.isdisjoint(fact.said() - others)


def _is_not_the_count(derivation: Derivation, fact: Fact, used: list[Fact]) -> bool:
    """ "Sold 15 for $7 each" says which ones the rate is for, and so not the 41 that were caught."""
    counts = [other for other in used if not other.parents]
    bound = {other.bound for other in derivation.used}
    if any(other.has("product") and other.parents[0] is fact for other in derivation.story.facts):
        return False
    sold = all(count in bound and count.key.role in LOSSES and count.moment > fact.moment for count in counts)
    return bool(counts) and sold and fact.key.role in ("have", *GAINS)


def _is_an_unwanted_rate(derivation: Derivation, fact: Fact) -> bool:
    """The price of something that nobody buys, or a rate for other things than the question names."""
    story = derivation.story
    things = {word for per in fact.key.pers for word in (per.head, *per.words)}
    rates = [
        other for other in stated(derivation) if other.key.pers and _is_alike(story, other.key.sort, fact.key.sort)
    ]
    if not rates or any(per.dimension for other in (fact, *rates) for per in other.key.pers):
        return False
    if fact.key.role in ("pay", "buy") or any(other.key.sort.head in things for other in story.facts):
        return False
    theirs = {word for rate in rates for per in rate.key.pers for word in (per.head, *per.words)}
    idle = [other.place for other in story.facts if other not in derivation.used and other.key.pers]
    elsewhere = {token.noun for token in story.tokens if not any(start <= token.start < end for start, end in idle)}
    asked = {token.noun for token in story.tokens if token.start >= story.question[0]}
    bought = any(other.key.role == "buy" for other in stated(derivation)) and fact.key.is_money
    return bool(things - theirs) and elsewhere.isdisjoint(things - theirs) and (theirs <= asked or bought)


def _is_a_stranger(derivation: Derivation, fact: Fact) -> bool:
    """Someone named only here has things named only here, and the question is about no group or kind."""
    story, key, asked = derivation.story, fact.key, derivation.asked.key
    if key.owner_family != "person" or not fact.is_state or key.sort.dimension or key.pers or fact.siblings:
        return False
    elsewhere = [token for token in story.tokens if not fact.place[0] <= token.start < fact.place[1]]
    named = any(token.is_a("name") and token.text == key.person for token in story.tokens)
    shared = any(token.text == key.person or token.noun == key.sort.head or token.text in THEY for token in elsewhere)
    kinds = {token.noun for token in elsewhere} & (story.lexicon.categories | story.lexicon.words["general"])
    per_thing = any(not per.dimension for other in derivation.used for per in other.key.pers if other.bound is None)
    return named and fact.number is not None and not (shared or kinds or per_thing) and asked.owner_family == "person"
