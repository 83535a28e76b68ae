"""Refuses an answer that leaves out, or takes in, more than the comparisons of the story allow."""

from itertools import pairwise, product

from msgspec.structs import replace

from ...refusals import ambiguous, unsupported
from ..keys import NO_WORDS, Fact
from ..story import Aside, Story
from ..sums.labels import fit
from ..sums.matching import within


def require_contrast(story: Story, asked: Fact) -> None:
    """With a flight twice as long as a crossing, "how long does he travel" is not the flight alone."""
    for fact, base in story.standards.items():
        if (fact.twin or fact) not in _added_up(asked) or fact.key.attribute == "age":
            continue
        if asked.basis.isdisjoint((base.twin or base).basis) and not _is_picked_out(story, fact, base):
            reason = "The question may be about this amount alone, or about it and the one it is compared with."
            raise ambiguous("compared amount without its base", reason, fact.place)
        if base.key.attribute and asked.has("stock") and base in asked.basis and fact.key.verb not in ("lose", "gain"):
            raise ambiguous(
                "change of a measure", "Nothing says that this changes what it is compared with.", fact.place
            )
        if base.basis <= asked.basis and asked.has("sum") and base.key.tagged("before") and fact.key.tagged("after"):
            raise ambiguous("before and after", "An amount before and after a change cannot be added.", fact.place)


def require_division(story: Story, asked: Fact) -> None:
    """That all cost "the same" is of use to a question about each. Any other question may need more from it."""
    of_each = asked.has("quotient") or any(key.pers for key in story.wanted)
    if story.alike and not (of_each and any(relation.operation == "divide" for relation in story.relations)):
        raise unsupported('"same"', story.alike[0])


def require_full_totals(story: Story) -> None:
    """A total is the sum of the amounts compared only if it can hold no others."""
    totals = [one.left for one in story.relations if one.rule == "stated total"]
    for whole in (fact for fact in story.facts if fact.value in totals and story.standards):
        if _names_another_kind(story, whole) or any(_is_wider(story, whole, *pair) for pair in story.standards.items()):
            raise ambiguous("total of more", "This total may hold more than the amounts compared.", whole.place)


def _names_another_kind(story: Story, whole: Fact) -> bool:
    """The green pens of "red, blue and green pens", where only the red and the blue have amounts."""
    lexicon, head = story.lexicon, whole.key.sort.head
    said = set[str]().union(*(fact.said() for fact in story.facts))
    nouns = {token.noun for token in story.tokens} - said
    kinds = any(lexicon.is_a(noun, "colour") or (head != "person" and lexicon.is_kind_of(noun, head)) for noun in nouns)
    return kinds or any(listed & said and listed - said for listed in map(_listed, story.asides))


def _listed(aside: Aside) -> set[str]:
    """The nouns that stand beside an "and" or a comma."""
    pairs = [pair for pair in pairwise(aside.tokens) if any(token.text in ("and", ",") for token in pair)]
    return {token.noun for pair in pairs for token in pair if token.is_a("noun")}


def _is_wider(story: Story, whole: Fact, fact: Fact, base: Fact) -> bool:
    """The total for "the school", where both amounts are of one class."""
    places = [tag for tag in fact.key.tagged("place") if fit(tag, base, story.lexicon)]
    elsewhere = any(not fit(tag, fact, story.lexicon) for tag in whole.key.tagged("place"))
    return elsewhere and any(not fit(tag, whole, story.lexicon) for tag in places)


def require_widest_whole(story: Story) -> None:
    """If half of the female cows are pregnant, the cows that are not include the males."""
    wholes = [fact.taken_of for fact in story.facts if fact.taken_of and fact.taken_of.has("part")]
    for key, whole in product(story.wanted, wholes):
        if key.negated and not within(key.sort, replace(whole.key.sort, also=NO_WORDS), story.lexicon):
            raise ambiguous("part of a part", "This may be about the whole or about the part just named.", whole.place)


def _added_up(fact: Fact) -> set[Fact]:
    return {fact}.union(*map(_added_up, fact.parents if fact.has("sum", "stock") else ()))


def _is_picked_out(story: Story, fact: Fact, base: Fact) -> bool:
    if fact.key.sort.dimension != base.key.sort.dimension or base.value == fact.value:
        return True
    own, shared = _words(fact), _words(base)
    if "other" in own and "other" not in story.words_in(story.question):
        return False
    asked = story.tokens_in(story.question)
    single = fact.key.owner.head if fact.key.owner and not fact.key.owner.plural else ""
    named = {
        word for token in asked if not (token.plural and token.noun == single) for word in (token.text, token.noun)
    }
    named |= {token.verb for token in asked} | {word for key in story.wanted for word in (key.person, key.sort.head)}
    if not (own - shared).isdisjoint(named):
        return True
    later = base.key.tense == "past" != fact.key.tense and fact.is_state
    return later or any(key.person and key.person == fact.key.person != base.key.person for key in story.wanted)


def _words(fact: Fact) -> set[str]:
    said = fact.said() | {fact.key.verb, fact.key.attribute} | {tag.possessor for tag in fact.key.labels}
    return {word.removesuffix("'s") for name in said for word in (name, *name.split())} - {"", "'"}
