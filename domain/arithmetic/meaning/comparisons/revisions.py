"""A price, a wage or a count that goes up or down. The new amount takes the place of the old."""

from msgspec.structs import replace

from ...algebra import ONE, Expr
from ...refusals import RefusedError, ambiguous, unsupported
from ...rules.revisions import REVISED
from ...syntax import MEASURE_NOUNS, Clause, Thing
from ..facts.cast import Cast, content_words
from ..facts.frames import Frame, add_parts
from ..keys import Fact
from ..story import Story

_AFTERWARDS = ("new", "final", "now", "current", "currently", "after")
_BEFOREHAND = ("original", "initial", "old", "before", "more", "less", "extra", "additional", "save", "last")


def revise(clause: Clause, cast: Cast, moment: float) -> None:
    """With a time of its own the new amount stands beside the old one, as "in May" stands beside "in April"."""
    story, cast.place = cast.story, clause.place
    stated = next(part for part in clause.parts if part.role == "object")
    step = stated.thing or Thing()
    named = clause.subject or Thing()
    setting = Frame(clause, clause.verb or REVISED)
    add_parts(
        setting, tuple(part for part in (*named.parts, *clause.parts) if part is not stated and part.word != "of"), cast
    )
    times = [tag for tag in setting.tags if tag.family == "time"]
    if setting.slots or setting.pers or setting.shifts or len(times) < len(setting.tags) or "start" in setting.marks:
        raise unsupported("increase or decrease", clause.place)
    old = _revised(clause, named, cast)
    key = replace(old.key, marks=old.key.marks - {"start"}, tense="present")
    if times and old.key.tagged("time") and not old.key.is_money:
        key = replace(key, tense=old.key.tense, tags=(*(tag for tag in key.tags if tag.family != "time"), *times))
    else:
        key = replace(key, tags=(*(tag for tag in key.tags if tag.family != "time"), *times))
        _require_only_afterwards(story, old, clause)
        old.flags.add("merged")
    operation = "percent" if step.amount and step.amount.kind == "scale" else "compare_additive"
    value = story.derive(key, _stepped(story, old, step, clause), operation, "increase or decrease", clause.place)
    flags = old.flags & {"any one"} | {"revised"}
    story.add(Fact(key, value, moment, clause.place, flags=flags, maybe_per=old.maybe_per, bound=old.bound))


def _stepped(story: Story, old: Fact, step: Thing, clause: Clause) -> Expr:
    amount, sort = step.amount, old.key.sort
    alike = step.head in ("", sort.head) or "" != sort.dimension == story.lexicon.dimension(step.head)
    if amount is None or amount.number is None or not alike:
        raise unsupported("increase or decrease", clause.place)
    given = story.number(amount.number)
    if amount.kind == "scale":
        return old.value * (ONE + given if amount.direction > 0 else ONE - given)
    given = story.convert(given, step.head, sort.head, clause.place)
    return old.value + given if amount.direction > 0 else old.value - given


def _revised(clause: Clause, named: Thing, cast: Cast) -> Fact:
    """The one amount so far that the subject can name."""
    story = cast.story
    facts = [fact for fact in story.facts if not fact.has("merged", "implied", "mirror") and not fact.key.mood]
    if clause.verb and "pay" in clause.verb.marks:
        earner = cast.tag(named)
        facts = [fact for fact in facts if _is_pay(fact, story) and earner.head in fact.said()]
    elif named.kind != "pronoun":
        facts = [fact for fact in facts if _is_named(fact, named, cast)]
    if len(facts) != 1 or not (facts[0].number or facts[0].has("revised")) or facts[0].key.attribute == "age":
        raise RefusedError("no_reference", "increase of what", "Nothing says which amount changes.", clause.place)
    return facts[0]


def _is_pay(fact: Fact, story: Story) -> bool:
    paid = fact.key.role == "gain" and (bool(fact.key.pers) or "salary" in story.text[slice(*fact.place)])
    return fact.key.is_money and (paid or any(story.lexicon.is_a(word, "funds") for word in fact.said()))


def _is_named(fact: Fact, named: Thing, cast: Cast) -> bool:
    """ "The price" is a cost, "his salary" pay, and "the number of hens" or "the rent" says what its amount does."""
    lexicon, key = cast.lexicon, fact.key
    words = content_words(named)
    if named.possessor and named.possessor.kind != "pronoun":
        words |= cast.tag(named.possessor).words
    if lexicon.attribute_nouns.get(named.head) == "price":
        fits = key.role == "cost"
    elif lexicon.is_a(named.head, "funds"):
        fits = _is_pay(fact, cast.story)
    elif named.head in MEASURE_NOUNS:
        counted = named.head == "number" or (named.head, key.sort.head) == ("population", "person")
        fits = counted or key.attribute == named.head
    else:
        fits = key.is_money and key.role in ("cost", "have") and named.head in fact.said()
    return fits and words - {named.head} <= fact.said()


def _require_only_afterwards(story: Story, old: Fact, clause: Clause) -> None:
    """The old amount is dropped, so nothing may have been done at it, and the question must be about the new one."""
    done = [fact for fact in story.facts if fact is not old and fact.key.role not in ("cost", "have")]
    later = [token for token in story.tokens if token.start >= clause.place[1]]
    buying = any(story.lexicon.verb_class.get(token.verb) == "buy" for token in later)
    looks_back = any(token.value in ("start", "before") or token.text in _BEFOREHAND for token in later)
    afterwards = buying or any(token.text in _AFTERWARDS for token in later)
    if any(not fact.has("merged") for fact in done) or looks_back or not afterwards:
        raise ambiguous("before or after", "The question may need the amount from before the change.", clause.place)
