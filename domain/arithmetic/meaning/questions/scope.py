"""Whether a question is about some facts: the words it uses, and the people and times that it names."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from ...refusals import Place
from ..keys import END, GAINS, LOSSES, NO_WORDS, Fact, Key, Words
from ..story import Story
from ..sums.labels import by_labels

_UNNAMED = frozenset(("you", "male", "female"))


def question_words(story: Story) -> set[str]:
    return words_at(story, story.question)


def words_at(story: Story, place: Place) -> set[str]:
    """Every word in a place, as written and in its plain forms."""
    return {word for token in story.tokens_in(place) for word in (token.text, token.noun, token.verb)} - {""}


def said_of(fact: Fact) -> Words:
    """The words that tell an amount from others, and those of the amounts that it comes from."""
    return NO_WORDS.union(*(base.said() for base in (fact, *fact.basis)))


def rises_and_falls(facts: Sequence[Fact]) -> bool:
    had = any(fact.is_state or fact.key.role in GAINS for fact in facts)
    return had and any(fact.key.role in LOSSES for fact in facts)


def is_about(story: Story, key: Key, facts: Iterable[Fact]) -> bool:
    """Whether a question names no other person and no other time than these facts do."""
    facts = list(facts)
    return _same_people(story, key, facts) and _same_times(story, key, facts)


def _same_people(story: Story, key: Key, facts: Sequence[Fact]) -> bool:
    """Prices are anyone's, and so are the losses from someone's stock."""
    owner, stated = key.owner, [fact for fact in facts if not fact.has("asked")]
    if owner is None or not owner.words or not (key.person or owner.members) or not stated:
        return True
    asked = {member.head for member in owner.members} or {key.person}
    doers = [fact.key for fact in stated if not _is_a_price(fact.key)]
    doers = [one for one in doers if one.pers or one.role not in LOSSES or not rises_and_falls(facts)]
    told = {one.person for one in doers} | {member.head for one in doers if one.owner for member in one.owner.members}
    if told <= {""}:
        return all(story.mentions(name.split()[-1], story.question[0]) for name in asked - _UNNAMED)
    return told - {""} == asked


def _is_a_price(key: Key) -> bool:
    return key.is_money and bool(key.pers) and not key.pers[0].dimension


def _same_times(story: Story, key: Key, facts: Sequence[Fact]) -> bool:
    """The "harvest season" is the "5 weeks of harvest". A "last day" that the story never names is another time."""
    ordinals = [word for tag in key.tags for word in tag.words if story.lexicon.is_a(word, "ordinal")]
    if not all(story.mentions(word, story.question[0]) for word in ordinals):
        return False
    spans = NO_WORDS.union(*(fact.key.sort.content for fact in facts if fact.key.sort.dimension == "time"))
    asked = tuple(tag for tag in key.tagged("time") if not (spans and tag.words - {"season", "period"} == spans))
    told = tuple(tag for fact in facts for tag in fact.key.tagged("time"))
    whole = Fact(replace(key, owner=None, tags=told), facts[0].value, END, story.question, parents=tuple(facts))
    return bool(by_labels(story, replace(key, owner=None, tags=asked), [whole]))
