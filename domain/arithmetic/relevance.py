"""The second half of the completeness gate: every amount is used, or is provably about something else."""

from .gates import Derivation
from .lexer import Token
from .meaning.cast import THEY
from .meaning.keys import CHANGES, Fact, Sort
from .meaning.matching import overlaps, within
from .refusals import Place, RefusedError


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


def _sorts_in_use(derivation: Derivation) -> list[Sort]:
    return [sort for fact in (derivation.asked, *derivation.used) for sort in (fact.key.sort, *fact.key.pers)]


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
    related = any(overlaps(key.sort, sort, lexicon) for sort in _sorts_in_use(derivation))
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
    """Whether a fact that was read in full is plainly about another owner, time, doing or kind of thing."""
    story, used = derivation.story, derivation.used
    if _is_a_stranger(derivation, fact):
        return True
    doubtful = (
        fact.has("asked", "restated", "shared", "company", "definite")
        or fact.marked("total", "remaining")
        or fact.key.negated
    )
    if (
        doubtful
        or fact.amount.kind != "number"
        or any(other.has("loose") or other.amount.kind in ("scale", "rest") for other in used)
    ):
        return False
    if fact.amount.direction and fact.standard is None and not fact.marked("further"):
        return False
    if " or " in fact.key.sort.head or (fact.key.is_money and fact.thing and fact.thing.content):
        return False
    if fact in story.set_aside and not fact.key.pers:
        return not any(other in used for other in fact.siblings) and not fact.marked("left")
    return _of_other_things(derivation, fact)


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


def _of_other_things(derivation: Derivation, fact: Fact) -> bool:
    story, asked, lexicon = derivation.story, derivation.asked.key, derivation.story.lexicon
    sort, sorts = fact.key.sort, _sorts_in_use(derivation)
    nouns = {word for other in sorts for word in (other.head, *other.content)} - {""}
    if any(
        overlaps(sort, other, lexicon) or sort.head[:5] == other.head[:5] for other in sorts
    ) or not nouns.isdisjoint(_words(fact)):
        return False
    open_kind = asked.sort.head in lexicon.categories or lexicon.is_a(asked.sort.head, "general")
    exact = any(other.key.sort.head == asked.sort.head for other in derivation.used) or bool(
        derivation.asked.parents and not derivation.asked.has("sum")
    )
    if (
        (open_kind and not exact)
        or asked.is_money
        or sort.head == "occasion"
        or fact.key.role == "other"
        or fact.has("part")
    ):
        return False
    told = {word for other in derivation.used for tag in other.key.tags for word in tag.words}
    if any(lexicon.is_kind_of(sort.head, token.noun) for token in story.tokens if token.start >= story.question[0]):
        return False
    if (
        any(one.has("product") and one.key.verb == fact.key.verb != "have" for one in derivation.used)
        and asked.role != "have"
    ):
        return False
    totalled = any(relation.rule == "stated total" for relation in derivation.relations)
    if totalled or told & {sort.head, fact.key.verb} or any(sort.head in choice.readings for choice in story.choices):
        return False
    timed = any(other.dimension == "time" for other in sorts)
    if (sort.dimension == "time" and (timed or fact.key.verb != "spend")) or any(
        other in derivation.used for other in fact.siblings
    ):
        return False
    multiplies = any(
        per.head == sort.head
        for other in story.facts
        for per in (*other.key.pers, *other.maybe_per)
        if other in derivation.used
    )
    mentioned = [token for token in story.tokens if token.noun == sort.head and token.start >= fact.place[1]]
    idle = [other.place for other in story.facts if other not in derivation.used and other.key.sort.head == sort.head]
    return not multiplies and all(any(start <= token.start < end for start, end in idle) for token in mentioned)


def _words(fact: Fact) -> set[str]:
    """What is said of the amount itself, apart from what it is a rate of."""
    return fact.said() - {word for per in fact.key.pers for word in (per.head, *per.words, *per.content)}
