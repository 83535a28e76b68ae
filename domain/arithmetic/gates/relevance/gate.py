"""Goes through the numbers and amounts that a derivation leaves out, and refuses unless each may be."""

from collections.abc import Sequence

from ...lexer import Token
from ...meaning.keys import CHANGES, Fact
from ...refusals import Place, RefusedError
from ..derivation import Derivation
from .grounds import is_irrelevant
from .unnumbered import is_missed
from .usage import Usage


def require_all_used(derivation: Derivation) -> list[Place]:
    """Returns the numbers that are about something else."""
    story, usage = derivation.story, Usage(derivation)
    used = {known.place for name, known in story.knowns.items() if name in derivation.names} | story.checked
    idle = [fact for fact in story.facts if fact not in derivation.used]
    unused = [one for one in story.tokens if one.is_a("label") or (one.number and (one.start, one.end) not in used)]
    for token in unused:
        if token.number and (token.start, token.end) not in used and not _may_go_unused(usage, token, idle):
            reason = "The answer would not use this number, and nothing shows that it is about something else."
            raise RefusedError("unused_quantity", "unused number", reason, (token.start, token.end))
    for fact in idle:
        unnumbered = fact.amount.number is None or fact.has("implied")
        acting = {one.key.person for one in derivation.stated if one.key.role in CHANGES} - {""}
        involved = fact.amount.kind == "vague" and fact.key.role in CHANGES and fact.key.person in acting
        if (
            unnumbered
            and (fact not in story.set_aside or (involved and derivation.asked.has("stock")))
            and is_missed(usage, fact)
        ):
            reason = "The answer would leave this amount out."
            raise RefusedError("unused_quantity", "unused amount", reason, fact.place)
    _require_work(derivation, any_unused=bool(unused))
    return [(token.start, token.end) for token in unused]


def _may_go_unused(usage: Usage, token: Token, idle: list[Fact]) -> bool:
    facts = [fact for fact in idle if fact.amount.number and fact.amount.number.start == token.start]
    if not facts:
        return _stands_for_a_noun(usage.story.tokens, token)
    return all(_counts_members(usage.derivation, fact) or is_irrelevant(usage, fact) for fact in facts)


def _stands_for_a_noun(tokens: Sequence[Token], token: Token) -> bool:
    """The "one" of "the blue one"."""
    before = [other for other in tokens if other.end <= token.start][-2:]
    described = len(before) == 2 and any(map(before[1].is_a, ("contrast", "ordinal", "comparative")))
    return token.text == "one" and described and before[0].text in ("the", "each")


def _counts_members(derivation: Derivation, fact: Fact) -> bool:
    """Whether the number only says how many members a sum has: "the three girls", "in the two days"."""
    head = fact.key.sort.head
    measure = fact.key.sort.dimension and head not in ("day", "week", "month", "year")
    if fact.number is None or fact.number.value < 2 or fact.key.pers or measure:
        return False
    rated = any(per.head == head for other in derivation.used for per in other.key.pers if other.bound is None)
    if (fact.key.role in CHANGES or (rated and fact.key.role != "have")) and not fact.has("asked"):
        return False
    for _, members in derivation.story.sums:
        owners = {member.key.owner for member in members}
        settings = {frozenset(tag.words for tag in member.key.tags) for member in members}
        sizes = (len(settings),) if fact.key.sort.dimension else (len(owners), len(settings))
        if fact.number.value in sizes and _are_such(derivation, fact, members):
            return all(member in derivation.used or member.value.op in derivation.names for member in members)
    return False


def _are_such(derivation: Derivation, count: Fact, members: list[Fact]) -> bool:
    """Whether the members are one for each of what is counted. "18 on the next two days" is a single member."""
    head = count.key.sort.head
    beside = not count.has("asked") and any(member.place == count.place for member in members)
    if beside or count.key.sort.words & {"next", "following", "other"}:
        return False
    named = all(any(head in tag.words for tag in one.key.labels) and not one.has("product") for one in members)
    timed = count.key.sort.dimension == "time" and all(one.key.tagged("time") for one in members)
    people = derivation.story.lexicon.is_kind_of(head, "person")
    people = people and all(one.key.owner_family == "person" for one in members)
    return count.has("definite") or named or timed or people


def _require_work(derivation: Derivation, *, any_unused: bool) -> None:
    """An answer that only repeats one number must be exactly what was asked, and picked out from others."""
    asked, story = derivation.asked, derivation.story
    implied = {
        (fact.number.start, fact.number.end)
        for fact in story.facts
        if fact.number and fact.has("implied") and not fact.key.sort.dimension
    }
    idle = {*implied, None} if any_unused and derivation.rules == {"stated amount", "unit conversion"} else implied
    if sum(story.knowns[name].place not in idle for name in derivation.names if name in story.knowns) > 1:
        return
    if len(derivation.relations) > 1 or not _is_asked_word_for_word(derivation):
        reason = "The answer would only repeat this amount, which is unlikely to be what is asked."
        raise RefusedError("unused_quantity", "answer that repeats a given", reason, asked.place)


def _is_asked_word_for_word(derivation: Derivation) -> bool:
    asked, story = derivation.asked, derivation.story
    question = [token for token in story.tokens if token.start >= story.question[0]]
    words = {token.text for token in question}
    if any(token.value in ("total", "left") or token.text in ("after", "since") for token in question):
        return False
    if sum(bool(token.number) for token in story.tokens) <= 1:
        echoed = all(one.number or one.text in words or one.verb == "have" for one in derivation.telling)
        return "dozen" in story.text or (echoed and asked.is_state and "now" not in words)
    rivals = [fact for fact in story.facts if fact is not asked and fact.amount.number and not fact.key.pers]
    rivals = [fact for fact in rivals if fact.number or fact.standard]
    alike = any(fact.key.sort.head == asked.key.sort.head or fact.key.verb == asked.key.verb for fact in rivals)
    if asked.marked("total", "further") or not alike:
        return False
    if asked.is_state:
        own = asked.key.owner_family == "person" and asked.key.person in words and not asked.key.sort.dimension
        still = all(fact.is_state and not fact.key.pers for fact in story.facts)
        return own and still and words.isdisjoint(("need", "left", "more"))
    same_deed = all(key.verb == asked.key.verb and not key.mood for key in story.wanted)
    happened = asked.key.role in CHANGES or (asked.key.role == "progress" and asked.key.tense == "past")
    stated = [fact for fact in story.facts if not fact.parents and not fact.has("unstated")]
    return same_deed and happened and not asked.key.mood and all(map(_is_a_plain_count, stated))


def _is_a_plain_count(fact: Fact) -> bool:
    """ "248 living abroad" is not: its noun is left out, or misread."""
    number = fact.amount.number
    return (
        number is not None
        and fact.thing is not None
        and (fact.thing.plural or number.value == 1 or not fact.thing.head)
    )
