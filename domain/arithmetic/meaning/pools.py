"""All there is of something to divide up, and whether a question is about that."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from ..refusals import Place, RefusedError, ambiguous
from .goals import still_to_go
from .keys import CLOCK, END, GAINS, LOSSES, NO_WORDS, Fact, Key, Sort, Words
from .labels import by_labels
from .matching import within
from .stocks import held
from .story import Story
from .totals import add_up

_REMAINING = ("left", "rest", "remaining", "still", "more")


def supplies(story: Story, sort: Sort, barred: frozenset[Fact]) -> list[Fact]:
    """The amounts of a sort that do not rest on any `barred` fact."""
    return [fact for fact in story.facts if _is_of(story, fact, sort) and fact.basis.isdisjoint(barred)]


def _is_of(story: Story, fact: Fact, sort: Sort) -> bool:
    key = fact.key
    if key.pers or key.negated or key.attribute == "age" or fact.has("merged", "sample", "mirror", "quotient"):
        return False
    if not key.sort.dimension and ((fact.has("implied") and not fact.has("asked")) or _only_introduces(story, fact)):
        return False
    if sort.dimension == "time" and sort.head and (key.sort.head in CLOCK) != (sort.head in CLOCK):
        return False
    plain = replace(sort, content=sort.content if key.sort.content else NO_WORDS)
    return within(key.sort, plain, story.lexicon) or within(key.sort, sort, story.lexicon)


def _only_introduces(story: Story, fact: Fact) -> bool:
    """An opening "Tom baked some pies" names the things that are counted later."""
    opens = fact.amount.kind == "vague" and fact is story.facts[0] and not fact.siblings
    wanted = fact.key.role == "need" or fact.key.mood
    return (
        opens and not wanted and all(other.key.role not in LOSSES and not other.has("listed") for other in story.facts)
    )


def available(story: Story, sort: Sort, barred: frozenset[Fact], asked: Key, divisor: Fact) -> Fact | None:
    """The amount that `divisor`, a rate or a count of sharers, divides: one that is named, or what is held, or all."""
    rate = divisor if divisor.key.pers else None
    facts = _of_the_person(story, supplies(story, sort, barred), asked)
    if rate and (rest := still_to_go(story, facts, asked, rate)):
        return rest
    facts = _named(story, _meant_for(story, facts, asked, rate) if rate else facts, divisor)
    if not facts or all(_went_elsewhere(fact, asked, rate) for fact in facts):
        return None
    key = Key(replace(sort, content=NO_WORDS, mass=bool(sort.dimension)))
    given = [fact for fact in facts if fact.has("asked")]
    last = max(facts, key=lambda fact: fact.moment)
    if not given and last.has("part") and (last.key.role == "share" or last.amount.kind == "rest"):
        return last
    if not given and _rises_and_falls(facts):
        if used := _used_up(story, facts, asked, divisor):
            return used
        if not _is_a_plain_stock(story, facts, asked, divisor):
            raise _unclear(story)
        return held(story, replace(key, marks=frozenset(("left",)), tense="future"), END, story.question, barred)
    facts = [fact for fact in given if fact.parents] or given or facts
    if len(facts) > 1 and not _are_alike(facts):
        raise _unclear(story)
    return _those_who_came(story, facts) or add_up(story, key, facts, story.question)


def _used_up(story: Story, facts: Sequence[Fact], asked: Key, divisor: Fact) -> Fact | None:
    """With "each game took 3", "how many did he play" is about the one amount that was spent on nothing else."""
    losses = [fact for fact in facts if fact.key.role in LOSSES]
    if not _is_spent_at(divisor, asked) or len(losses) != 1 or not question_words(story).isdisjoint(_REMAINING):
        return None
    loss = losses[0]
    aimless = all(tag.text.startswith("at ") and not loss.key.is_money for tag in loss.key.tags)
    alike = loss.key.verb in ("spend", "use") or loss.key.verb.split()[0] == divisor.key.verb.split()[0]
    if not (loss.number and aimless and alike) or loss.siblings:
        return None
    story.set_aside.update(fact for fact in facts if fact.is_state)
    return loss


def _is_spent_at(divisor: Fact, asked: Key) -> bool:
    return (
        bool(divisor.key.pers)
        and divisor.key.role not in ("have", "share")
        and asked.tense == "past"
        and not asked.mood
    )


def _is_a_plain_stock(story: Story, facts: Sequence[Fact], asked: Key, divisor: Fact) -> bool:
    """Whether no loss, and no amount left afterwards, may tell of the dividing itself, and nothing is a capacity."""
    losses = [fact for fact in facts if fact.key.role in LOSSES]
    words = question_words(story) - {asked.verb}
    divided = any(loss.marked("equally") or loss.key.verb.split()[0] in words for loss in losses)
    afterwards = any(fact.is_state and fact.marked("left", "now") and fact.moment > divisor.moment for fact in facts)
    capacity = any(fact.has("product") and {"implied", "receiver"} <= fact.parents[0].flags for fact in facts)
    return not (divided or capacity or _is_spent_at(divisor, asked) or (afterwards and not asked.mood))


def _those_who_came(story: Story, facts: Sequence[Fact]) -> Fact | None:
    """Of 47 who were invited, 17 "did not show up"."""
    absent = [fact for fact in story.facts if fact.key.negated and fact.has("part") and fact.number]
    if len(facts) != 1 or len(absent) != 1 or facts[0].key.verb != "invite":
        return None
    if absent[0].key.role != "arrive" and absent[0].key.verb != "attend":
        return None
    key = Key(facts[0].key.sort, "come", "arrive", tense="past")
    return story.result(key, facts[0].value - absent[0].value, ("subtract", "complement"), facts[0], absent[0])


def _went_elsewhere(fact: Fact, asked: Key, rate: Fact | None) -> bool:
    """What was lost is not there to share out, and what the children ate does not tell how many adults ate."""
    key = fact.key
    if key.role not in ("lose", "depart") or fact.has("asked"):
        return False
    if rate and fact.has("product") and fact.parents[1].key.verb == rate.key.verb:
        return not any(per.dimension for per in (*rate.key.pers, *fact.parents[1].key.pers))
    handed_on = key.verb.split()[0] in ("use", "give", "hand", "pass", "consume", "drink", "eat")
    return not handed_on and key.verb not in (asked.verb, rate.key.verb if rate else "")


def _meant_for(story: Story, facts: list[Fact], asked: Key, rate: Fact) -> list[Fact]:
    """Tokens spent "on rides" are those that a rate per ride divides. A price tag or a body weight is no supply."""
    per, content = rate.key.pers[0].head, rate.key.sort.content
    tests = (
        lambda fact: fact.key.role != "cost" or not fact.has("any one"),
        lambda fact: (bool(content) and content <= fact.key.sort.content) or not (content and fact.key.attribute),
        lambda fact: not asked.mood and any(tag.words & {per} for tag in fact.key.tags) and not fact.has("product"),
    )
    for test in tests:
        if kept := [fact for fact in facts if test(fact)]:
            story.set_aside.update(fact for fact in facts if fact not in kept and fact.key.role in ("have", "cost"))
            facts = kept
    return facts


def _of_the_person(story: Story, facts: list[Fact], asked: Key) -> list[Fact]:
    """Of several people's amounts, those of the one that the question names."""
    owners = {fact.key.person for fact in facts if fact.is_state or fact.key.role in GAINS} - {""}
    doers = {fact.key.person for fact in facts} - {""} if len({fact.key.verb for fact in facts}) == 1 else owners
    several = asked.owner_family == "person" and len(doers) > 1
    return by_labels(story, replace(asked, tags=()), facts) if several else facts


def _named(story: Story, facts: list[Fact], divisor: Fact) -> list[Fact]:
    """The yellow balls, the first chapter, those of Monday: amounts that the question or the dividing picks out."""
    if len(facts) < 2 or _rises_and_falls(facts):
        return facts
    sizes = all(fact.key.attribute and fact.moment != divisor.moment for fact in facts)
    words = question_words(story) | (words_at(story, divisor.place) if sizes else set[str]())
    said = {fact: _telling_words(story, fact) for fact in facts}
    common = frozenset[str].intersection(*said.values())
    named = [fact for fact in facts if not words.isdisjoint(said[fact] - common)]
    if named and len(named) < len(facts):
        if not all(said[fact] - common for fact in facts):
            raise _unclear(story)
        story.set_aside.update(fact for fact in facts if fact not in named)
    return named or facts


def _telling_words(story: Story, fact: Fact) -> Words:
    people = {fact.key.person, *(fact.key.owner.words if fact.key.owner and fact.key.owner_family != "thing" else ())}
    words = {word for word in fact.said() - people if story.lexicon.verb_class.get(word) is None}
    return frozenset(part for word in words for part in word.split())


def _rises_and_falls(facts: Sequence[Fact]) -> bool:
    had = any(fact.is_state or fact.key.role in GAINS for fact in facts)
    return had and any(fact.key.role in LOSSES for fact in facts)


def _are_alike(facts: Sequence[Fact]) -> bool:
    """Whether the amounts are all had or all done in one way, and none is a part, a comparison or a capacity."""
    ways = {_way(fact) for fact in facts}
    if all(fact.has("asked") for fact in facts):
        return len({way[0] for way in ways}) == 1 or not facts[0].key.sort.dimension
    compared = any(fact.key.sort.dimension and (fact.amount.kind != "number" or fact.standard) for fact in facts)
    indirect = any(fact.parents and not fact.parents[0].number for fact in facts)
    partial = any(fact.has("part") or fact.marked("left") for fact in facts)
    return len(ways) == 1 and not (compared or indirect or partial)


def _way(fact: Fact) -> tuple[Words, bool, bool, str]:
    """What is done with an amount, whether it is only meant, whether it is a thing's size, and whose property it is."""
    key = fact.key
    pastimes = (tag.head for tag in key.tagged("doing") if key.sort.dimension == "time")
    doing = frozenset(("" if key.role in (*GAINS, "have") else key.verb, *pastimes))
    sized = fact.has("product") and fact.parents[0].has("implied")
    return doing, bool(key.mood), sized, key.owner.text if key.owner and (key.attribute or key.role == "other") else ""


def _unclear(story: Story) -> RefusedError:
    return ambiguous("which amount is divided", "It is not clear which amount is divided up.", story.question)


def is_about(story: Story, key: Key, facts: Iterable[Fact]) -> bool:
    """Whether a question names no other person and no other time than these facts do."""
    facts = list(facts)
    return _same_people(story, key, facts) and _same_times(story, key, facts)


def _same_people(story: Story, key: Key, facts: Sequence[Fact]) -> bool:
    owner = key.owner
    if owner is None or not owner.words or not (key.person or owner.members):
        return True
    asked = {member.head for member in owner.members} or {key.person}
    doers = [fact.key for fact in facts if not _is_price(fact) and not fact.has("asked")]
    doers = [one for one in doers if one.pers or one.role not in LOSSES or not _rises_and_falls(facts)]
    told = {one.person for one in doers} | {one.head for key in doers if key.owner for one in key.owner.members}
    if all(fact.has("asked") for fact in facts):
        return True
    if told <= {""}:
        return all(
            name == "you" or story.mentions(name.split()[-1], story.question[0]) for name in asked - {"male", "female"}
        )
    return told - {""} == asked


def _is_price(fact: Fact) -> bool:
    return fact.key.is_money and bool(fact.key.pers) and not fact.key.pers[0].dimension


def _same_times(story: Story, key: Key, facts: Sequence[Fact]) -> bool:
    if any(
        story.lexicon.is_a(word, "ordinal") and not story.mentions(word, story.question[0])
        for tag in key.tags
        for word in tag.words
    ):
        return False
    spans = NO_WORDS.union(*(fact.key.sort.content for fact in facts if fact.key.sort.dimension == "time"))
    key = replace(key, tags=tuple(tag for tag in key.tags if not (spans and tag.words - {"season", "period"} == spans)))
    tags = tuple(tag for fact in facts for tag in fact.key.tagged("time"))
    whole = Fact(replace(key, owner=None, tags=tags), facts[0].value, END, story.question, parents=tuple(facts))
    return bool(by_labels(story, replace(key, owner=None, tags=tuple(key.tagged("time"))), [whole]))


def question_words(story: Story) -> set[str]:
    return words_at(story, story.question)


def words_at(story: Story, place: Place) -> set[str]:
    """Every word in a place, as written and in its plain forms."""
    tokens = (token for token in story.tokens if place[0] <= token.start < place[1])
    return {word for token in tokens for word in (token.text, token.noun, token.verb)} - {""}
