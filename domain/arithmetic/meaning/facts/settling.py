"""What can be settled only when every clause is in: left-out nouns and rates, restatements, and stated totals."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...algebra import total
from ..comparisons.terms import Term
from ..keys import CHANGES, GAINS, LOSSES, NO_WORDS, Fact, Key, Sort, Tag
from ..story import Story
from ..sums.labels import fit
from ..sums.matching import of_sort, overlaps, usual, within
from ..sums.overlap import covers
from ..sums.totals import add_up, alternatives, in_unit, members
from .periods import may_contain

Terms = Sequence[tuple[Fact, Term]]


def settle_nouns(story: Story, asked: list[Key]) -> None:
    """Where a noun is first named with words that nothing contrasts with, it keeps them when named without."""
    _drop_new(story, asked)
    by_head: dict[str, list[Fact]] = {}
    for fact in story.facts:
        by_head.setdefault(fact.key.sort.head, []).append(fact)
    for head, facts in by_head.items():
        sort = _fullest(story, facts)
        for key in asked:
            told = all(story.mentions(word, facts[0].place[1]) for word in key.sort.content)
            if (
                key.sort.head == head
                and told
                and (
                    len(facts) == 1
                    or (facts[0].is_state and all(_measures(fact, key.sort) for fact in facts if fact.is_state))
                )
                and not any(fact.key.sort.content or fact.key.sort.words for fact in facts)
            ):
                sort = replace(sort, content=key.sort.content, text=key.sort.text)
        if head and (sort.words or sort.content):
            story.usual[head] = sort
    for head, sort in list(story.usual.items()):
        if story.lexicon.is_a(head, "portion"):
            story.usual |= {
                noun: sort for noun in sort.content if len(sort.content) == 1 and not _is_counted(by_head.get(noun, []))
            }
    for fact in story.facts:
        if not fact.key.attribute or _measures(fact, usual(story, fact.key.sort)):
            fact.key = replace(fact.key, sort=usual(story, fact.key.sort))
        fact.whole = fact.whole and replace(fact.whole, sort=usual(story, fact.whole.sort))


def _measures(fact: Fact, sort: Sort) -> bool:
    """A rope that is 17 meters long is 17 meters of rope."""
    owner = fact.key.owner
    return bool(fact.key.attribute and owner and owner.family == "thing" and owner.head in sort.content)


def _drop_new(story: Story, asked: list[Key]) -> None:
    """Whatever is got is "new", so the word names no kind unless the question or a stock is told by it."""
    keys = [*asked, *(fact.key for fact in story.facts if fact.key.role not in CHANGES)]
    if any(key.sort.words & {"new", "old", "used"} for key in keys):
        return
    for fact in story.facts:
        idle = {"new"} if fact.key.role in GAINS else {"old"}
        fact.key = replace(fact.key, sort=replace(fact.key.sort, words=fact.key.sort.words - idle))


def _is_counted(facts: list[Fact]) -> bool:
    return any(fact.number and not fact.has("part") and not fact.amount.direction for fact in facts)


def _fullest(story: Story, facts: list[Fact]) -> Sort:
    first, sorts = facts[0].key.sort, [fact.key.sort for fact in facts]
    widest = max(sorts, key=lambda sort: len(sort.content))
    contents = {sort.content for sort in sorts} - {NO_WORDS}
    one_content = all(content <= widest.content for content in contents) and (
        len(contents) == 1 or first.content == widest.content
    )
    picking = any(story.lexicon.classes.get(word, NO_WORDS) & {"contrast", "ordinal"} for word in first.words)
    totalled = any(
        fact.marked("total") and fact.key.sort.words != first.words and fact.key.owner == facts[0].key.owner
        for fact in facts
    )
    one_kind = (
        not picking and not totalled and all(sort.words <= first.words for sort in sorts) and not facts[0].has("part")
    )
    content, text = (widest.content, widest.text) if one_content else (NO_WORDS, "")
    return Sort(first.head, first.words if one_kind else NO_WORDS, content, first.dimension, text=text)


def merge_restatements(story: Story, terms: Terms) -> None:
    """The clauses "Jen has 10 more ducks than hens" and "she has 150 ducks" give one amount twice."""
    named = [(fact, term.core) for fact, term in terms if not term.core.implicit and not fact.has("part")]
    compared = {
        fact for fact, term in named if not any("previous" in key.marks for keys in term.readings for key in keys)
    }
    shares = {
        fact
        for fact, _ in terms
        if fact.whole and (fact.key.sort != fact.whole.sort or fact.key.tags) and fact.key.role not in CHANGES
    }
    facts = [fact for fact in story.facts if not fact.has("mirror", "asked") and fact.key.attribute != "age"]
    for index, later in enumerate(facts):
        for first in facts[:index]:
            vague = first.amount.kind == "vague" and first.is_state and not first.key.pers
            alike = (
                bool({first, later} & compared)
                or vague
                or (first in shares and later.number is not None and not later.has("listed"))
            )
            restated = later.has("restated") and later.moment - first.moment == 1 and not first.has("implied")
            if (
                not first.has("merged")
                and not later.has("merged")
                and (restated or (alike and _same_amount(story, first, later)))
            ):
                _merge(story, first, later)


def _merge(story: Story, kept: Fact, dropped: Fact) -> None:
    for fact, other in ((kept, dropped), (dropped, kept)):
        if not fact.key.sort.head or fact.key.sort.mass:
            story.rekey(fact, replace(fact.key, sort=other.key.sort))
    dropped.flags.add("merged")
    dropped.twin = kept
    story.relate(kept.value, in_unit(story, dropped, kept.key), "state", "same amount", dropped.place)


def _same_amount(story: Story, first: Fact, later: Fact) -> bool:
    one, other, lexicon = first.key, later.key, story.lexicon
    nobodys = (one.owner is None or other.owner is None) and not one.person and not other.person
    if (
        not (nobodys or (one.owner and one.owner.same(other.owner)))
        or one.verb != other.verb
        or one.negated != other.negated
    ):
        return False
    if [per.head for per in one.pers] != [per.head for per in other.pers] or len(
        {one.attribute, other.attribute} - {""}
    ) > 1:
        return False
    if later.has("listed") and later.moment == first.moment + 1 and "" != one.sort.head != other.sort.head != "":
        return False
    open_sort = not one.sort.head or not other.sort.head or one.sort.mass or other.sort.mass
    same = within(one.sort, other.sort, lexicon) and within(other.sort, replace(one.sort, also=NO_WORDS), lexicon)
    if not (same or (open_sort and overlaps(one.sort, other.sort, lexicon))) or later.marked("then", "left", "further"):
        return False
    nested = all(fit(tag, later, lexicon) for tag in one.tags) or all(fit(tag, first, lexicon) for tag in other.tags)
    times = [{tag.words for tag in key.tagged("time")} for key in (one, other)]
    if not nested or times[0] != times[1] or first.marked("total") != later.marked("total"):
        return False
    between = [fact for fact in story.facts if first.moment < fact.moment < later.moment and fact.key.role in CHANGES]
    changed = any(
        overlaps(fact.key.sort, one.sort, lexicon) and fact.key.person in (one.person, "") for fact in between
    )
    return one.role != "have" or not (
        (changed and not later.marked("start")) or (later.marked("now") and one.tense == "past")
    )


def name_group_members(story: Story) -> None:
    """Each member of "Tom and Ann have 20", or of "20 in all on Monday and Friday", has an amount, stated or not."""
    for fact in list(story.facts):
        key = fact.key
        listed = _listed_tags(fact)
        grouped = key.owner is not None and bool(key.owner.members)
        if not (grouped or listed) or fact.parents or fact.has("asked", "merged") or key.attribute == "age":
            continue
        singles = [replace(one, marks=frozenset(("exactly",))) for one in alternatives(replace(key, tags=listed))]
        missing = [one for one in singles if not _parts(story, fact, one)]
        if len(missing) < len(singles):
            setting = tuple(tag for tag in key.tags if tag not in listed)
            for one in missing:
                story.unstated(replace(one, marks=NO_WORDS, tags=one.tags + setting), fact.moment, fact.place)
    story.set_aside.clear()


def _listed_tags(fact: Fact) -> tuple[Tag, ...]:
    """The days, places or purposes that a total is said to be made up of."""
    return tuple(tag for tag in fact.key.tags if tag.members) if fact.marked("total") else ()


def _parts(story: Story, whole: Fact, key: Key) -> list[Fact]:
    """The amounts of one member of a total. They must name the day or place that the member is."""
    named = [tag for tag in key.tags if any(tag in listed.members for listed in _listed_tags(whole))]
    found = [fact for fact in members(story, key, (whole,)) if all(fit(tag, fact, story.lexicon) for tag in named)]
    partial = len(found) == 1 and may_contain(key, found[0].key, story.lexicon)
    return [] if partial else found


def link_totals(story: Story) -> None:
    """A stated total is the sum of its parts, where the story names them all."""
    for fact in list(story.facts):
        key = fact.key
        if fact.parents or fact.has("merged", "unstated", "asked", "sample", "part", "split") or key.attribute == "age":
            continue
        grouped = key.owner is not None and key.owner.plural
        spent = key.is_money and key.role == "pay" and not key.tagged("what", "for")
        if not (fact.marked("total") or grouped or spent or _has_two_halves(story, fact)):
            continue
        plain = replace(
            key,
            marks=NO_WORDS,
            owner=None if grouped and key.owner and not key.owner.members else key.owner,
            tags=tuple(dict.fromkeys((*key.tagged("time"), *_listed_tags(fact)))),
        )
        singles = [
            [part for part in _parts(story, fact, one) if covers(fact, part, story.lexicon)]
            for one in alternatives(plain)
        ]
        parts = [part for found in singles for part in found]
        if key.role == "need" and any(part.key.role != "need" for part in parts):
            continue
        if not _are_all_named(story, fact, parts):
            continue
        if all(singles) and (len(parts) > 1 or parts[0].parents) and not _has_changed(story, plain, parts):
            if _listed_tags(fact) and len(parts) == len(singles):
                value = total([in_unit(story, part, key) for part in parts])
            else:
                value = in_unit(story, add_up(story, plain, parts, fact.place), key)
            story.relate(fact.value, value, "add", "stated total", fact.place)


def _are_all_named(story: Story, whole: Fact, parts: list[Fact]) -> bool:
    """The amounts of two boys do not make up what "three boys" have in all."""
    counts = [fact.number.value for fact in whole.siblings if fact.has("agents") and fact.number]
    unpriced = any(fact.has("implied") and fact.has("listed") and fact.key.role == "pay" for fact in story.facts)
    return not (unpriced and whole.key.is_money) and all(
        count == len({part.key.owner for part in parts}) for count in counts
    )


def _has_two_halves(story: Story, whole: Fact) -> bool:
    """Whether the story has just the boys and the girls of these pupils, so that they make up the whole."""
    lexicon, sort = story.lexicon, whole.key.sort
    parts = [fact for fact in of_sort(story, whole.key, (whole,)) if not within(sort, fact.key.sort, lexicon)]
    if len(parts) != 2 or not all(fact.is_state and not fact.has("part") for fact in (whole, *parts)):
        return False
    one, other = ({fact.key.sort.head, *fact.key.sort.words} for fact in parts)
    return len(one - other) == 1 and {lexicon.opposites.get(word) for word in one - other} == other - one


def _has_changed(story: Story, key: Key, parts: list[Fact]) -> bool:
    roles = (*LOSSES, *GAINS) if any(part.is_state for part in parts) else LOSSES
    return key.role == "have" and any(other.key.role in roles for other in of_sort(story, replace(key, owner=None)))
