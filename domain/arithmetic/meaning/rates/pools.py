"""All there is of something to divide up."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...refusals import RefusedError, ambiguous
from ..keys import CLOCK, END, GAINS, LOSSES, NO_WORDS, Fact, Key, Sort, Words
from ..questions.scope import question_words, rises_and_falls, words_at
from ..story import Story
from ..sums.labels import by_labels
from ..sums.matching import within
from ..sums.stocks import held
from ..sums.totals import add_up
from .goals import still_to_go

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
    changed = any(other.key.role in LOSSES or other.has("listed") for other in story.facts)
    return opens and not (wanted or changed)


def available(story: Story, sort: Sort, barred: frozenset[Fact], asked: Key, divisor: Fact) -> Fact | None:
    """The amount that `divisor`, a rate or a count of sharers, divides: one that is named, or what is held, or all."""
    rate = divisor if divisor.key.pers else None
    facts = _of_the_person(story, supplies(story, sort, barred), asked)
    if rate and (rest := still_to_go(story, facts, asked, rate)):
        return rest
    facts = _named(story, _meant_for(story, facts, asked, rate) if rate else facts, divisor)
    if rate and _covers_only_some(facts, rate):
        raise _unclear(story)
    if not facts or all(_went_elsewhere(fact, asked, rate) for fact in facts):
        return None
    key = Key(replace(sort, content=NO_WORDS, mass=bool(sort.dimension)))
    given = [fact for fact in facts if fact.has("asked")]
    last = max(facts, key=lambda fact: fact.moment)
    if not given and last.has("part") and (last.key.role == "share" or last.amount.kind == "rest"):
        if rate and any(_is_in_one_already(fact, rate.key.pers[0]) for fact in facts if fact is not last):
            raise _unclear(story)
        return last
    if not given and rises_and_falls(facts):
        if used := _used_up(story, facts, asked, divisor):
            return used
        if any(fact.key.role in LOSSES and fact in divisor.siblings for fact in facts):
            raise _unclear(story)
        if not _is_a_plain_stock(story, facts, asked, divisor):
            raise _unclear(story)
        return held(story, replace(key, marks=frozenset(("left",)), tense="future"), END, story.question, barred)
    facts = [fact for fact in given if fact.parents] or given or facts
    if len(facts) > 1 and not _are_alike(facts):
        raise _unclear(story)
    return _those_who_came(story, facts) or add_up(story, key, facts, story.question)


def _is_in_one_already(fact: Fact, group: Sort) -> bool:
    """Those "in the back row" take up a row too."""
    return not group.words and any(tag.head == group.head for tag in fact.key.tagged("place"))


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
    """Whether things went at the rate, and the question is how often they did."""
    spending = bool(divisor.key.pers) and divisor.key.role not in ("have", "share")
    return spending and asked.tense == "past" and not asked.mood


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
    kept = [fact for fact in facts if _is_a_supply(fact, content)] or facts
    if not asked.mood:
        stated = (fact for fact in kept if not fact.has("product"))
        kept = [fact for fact in stated if any(per in tag.words for tag in fact.key.tags)] or kept
    story.set_aside.update(fact for fact in facts if fact not in kept and fact.key.role in ("have", "cost"))
    return kept


def _is_a_supply(fact: Fact, content: Words) -> bool:
    price_tag = fact.key.role == "cost" and fact.has("any one")
    measurement = bool(content and fact.key.attribute) and not content <= fact.key.sort.content
    return not (price_tag or measurement)


def _of_the_person(story: Story, facts: list[Fact], asked: Key) -> list[Fact]:
    """Of several people's amounts, those of the one that the question names."""
    owners = {fact.key.person for fact in facts if fact.is_state or fact.key.role in GAINS} - {""}
    doers = {fact.key.person for fact in facts} - {""} if len({fact.key.verb for fact in facts}) == 1 else owners
    several = asked.owner_family == "person" and len(doers) > 1
    return by_labels(story, replace(asked, tags=()), facts) if several else facts


def _named(story: Story, facts: list[Fact], divisor: Fact) -> list[Fact]:
    """The yellow balls, the first chapter, those of Monday: amounts that the question or the dividing picks out."""
    if len(facts) < 2 or rises_and_falls(facts):
        return facts
    sizes = all(fact.key.attribute and fact.moment != divisor.moment for fact in facts)
    words = question_words(story) | (words_at(story, divisor.place) if sizes else set[str]())
    said = {fact: _telling_words(fact) for fact in facts}
    common = frozenset[str].intersection(*said.values())
    named = [fact for fact in facts if not words.isdisjoint(said[fact] - common)]
    if named and len(named) < len(facts):
        if not all(said[fact] - common for fact in facts):
            raise _unclear(story)
        story.set_aside.update(fact for fact in facts if fact not in named)
    return named or facts


def _telling_words(fact: Fact) -> Words:
    """The words for what kind, where and when an amount is, as against who does what with it."""
    key = fact.key
    tags = [tag for tag in key.labels if tag.family not in ("person", "group", "doing", "which")]
    words = {key.sort.head, *key.sort.words, *key.sort.content}.union(*(tag.words for tag in tags))
    return frozenset(part for word in words for part in word.split())


def _covers_only_some(facts: Sequence[Fact], rate: Fact) -> bool:
    """The price of plaid fabric says nothing of the plain, nor that of spoons of what plates and spoons came to."""
    said = _telling_words(rate) | {word for per in rate.key.pers for word in (per.head, *per.words)}
    if len({_telling_words(fact) & said - {fact.key.sort.head} for fact in facts if not fact.has("part")}) > 1:
        return not rises_and_falls(facts)
    goods = [member for fact in facts if fact.key.is_money for tag in fact.key.tags for member in tag.members]
    return len({member.head in said for member in goods}) > 1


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
    return doing, bool(key.mood), sized, key.owner.text if key.owner and _is_a_property(key) else ""


def _is_a_property(key: Key) -> bool:
    """The sizes of different rooms or roads are not one supply."""
    measured = key.sort.dimension in ("length", "area") and key.role == "have" and key.owner_family == "thing"
    return bool(key.attribute) or measured or key.role == "other"


def _unclear(story: Story) -> RefusedError:
    return ambiguous("which amount is divided", "It is not clear which amount is divided up.", story.question)
