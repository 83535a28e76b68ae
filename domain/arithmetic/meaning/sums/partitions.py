"""Ties a whole to parts that the story does not call parts of it."""

from msgspec.structs import replace

from ..comparisons.remainders import is_plain_count
from ..keys import CHANGES, GAINS, Fact
from ..story import Story
from .matching import overlaps, within


def mark_parts(story: Story) -> None:
    """In "she kept 12 and sold the rest" the 12 are a part of the one amount told before, as the rest are."""
    for rest in [fact for fact in story.facts if fact.amount.kind == "rest" and fact.whole]:
        sort = (rest.whole or rest.key).sort
        told = [one for one in story.facts if is_plain_count(one) and one.moment < rest.moment and not one.parents]
        told = [one for one in told if within(one.key.sort, sort, story.lexicon)]
        if len(told) < 2 or story.adjoins(told[0], rest) or not story.adjoins(told[1], rest):
            continue
        whole, *parts = told
        if all(_comes_out_of(part, whole, rest) for part in parts):
            for part in parts:
                part.key = replace(part.key, role="plain") if part.is_state else part.key
                part.flags.add("part")
                part.taken_of = whole


def _comes_out_of(part: Fact, whole: Fact, rest: Fact) -> bool:
    """What is kept comes out of what is held, and what is spent on rides out of what is spent in all."""
    key, other = part.key, whole.key
    if part.number is None or part.amount.direction or key.owner != other.owner or key.marks:
        return False
    if key.verb == "keep":
        return other.role in ("have", *GAINS)
    in_all = whole.marked("total") or all(tag.text.startswith("at ") for tag in other.tags)
    itemised = bool(key.tags) and not any(tag.text.startswith("at ") for tag in key.tags)
    return key.verb == other.verb == rest.key.verb and key.role == "pay" and in_all and itemised


def place_wholes(story: Story) -> None:
    """In "a third of the guests are men. There are 60 guests", the 60 are there before they are divided."""
    for part in story.facts:
        if part.whole is None or part.key.role in CHANGES:
            continue
        sort, own = part.whole.sort, part.key.sort
        if own.head == sort.head:
            part.key = replace(part.key, sort=replace(own, words=own.words | sort.words))
        stated = [one for one in story.facts if one.key.sort == sort and not one.has("part") and not one.key.pers]
        changed = any(one.key.role in CHANGES and overlaps(one.key.sort, sort, story.lexicon) for one in story.facts)
        if len(stated) == 1 and stated[0].is_state and stated[0].moment > part.moment and not changed:
            stated[0].moment = part.moment - 0.1


def link_halves(story: Story) -> None:
    """Where all that is said of an unknown whole is that some are men and some women, they make it up."""
    for whole in dict.fromkeys(fact.taken_of for fact in story.facts if fact.taken_of):
        parts = [one for one in story.facts if one is not whole and not one.parents and not one.has("merged", "asked")]
        parts = [one for one in parts if not one.key.pers and within(one.key.sort, whole.key.sort, story.lexicon)]
        if whole.has("unstated") and len(parts) == 2 and all(one.is_state for one in parts):
            own, theirs = ({one.key.sort.head, *one.key.sort.words} for one in parts)
            if len(own - theirs) == 1 and {story.lexicon.opposites.get(word) for word in own - theirs} == theirs - own:
                story.relate(whole.value, parts[0].value + parts[1].value, "add", "stated total", parts[1].place)


def link_listed_kinds(story: Story) -> None:
    """ "35 ducks and swans" are the ducks and the swans that the story compares."""
    for whole in story.facts:
        kinds = whole.key.sort.head.split(" or ")
        parts = [one for one in story.facts if one.key.sort.head in kinds and one is not whole and not one.twin]
        alike = all((one.key.verb, one.key.person) == (whole.key.verb, whole.key.person) for one in parts)
        plain = not any(one.key.pers or one.key.tagged("time") for one in (whole, *parts)) and not whole.key.tags
        if len(kinds) == len(parts) == 2 and alike and plain and story.standards.get(parts[0]) is parts[1]:
            story.relate(whole.value, parts[0].value + parts[1].value, "add", "stated total", whole.place)
