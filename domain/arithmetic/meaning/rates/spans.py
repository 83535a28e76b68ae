"""A rate that is for the difference of two counts: the tickets used, the pies still to bake, the games that work."""

from collections.abc import Callable

from msgspec.structs import replace

from ..keys import GAINS, NO_WORDS, Fact, Key
from ..questions.asking import Question
from ..questions.scope import is_about, question_words
from ..story import Story
from ..sums.matching import overlaps
from ..sums.totals import add_up
from .applying import counts_for

_UNFINISHED = ("still", "finish", "complete", "more", "longer", "left")


def rate_on_a_difference(story: Story, question: Question) -> Fact | None:
    """The story has one rate and two counts for it, and the question is about those in the first and not the second."""
    key = question.keys[0]
    stated = [fact for fact in story.facts if fact.number and not fact.parents and not fact.has("implied")]
    rates = [fact for fact in stated if len(fact.key.pers) == 1 and overlaps(fact.key.sort, key.sort, story.lexicon)]
    counts = [fact for fact in stated if not fact.key.pers]
    if len(rates) != 1 or len(counts) != 2 or len(stated) != 3 or key.pers or question.givens or key.negated:
        return None
    rate, per = rates[0], rates[0].key.pers[0]
    if per.dimension or not all(counts_for(story, fact.key.sort, replace(per, words=NO_WORDS)) for fact in counts):
        return None
    readings: tuple[Callable[[Story, Key, Fact, Fact, Fact], bool], ...] = (_are_used_up, _are_to_do, _are_the_others)
    pairs = [pair for pair in (counts, counts[::-1]) if any(fits(story, key, rate, *pair) for fits in readings)]
    if len(pairs) != 1 or not is_about(story, replace(key, tags=tuple(key.tagged("time"))), stated):
        return None
    return _multiplied(story, key, rate, *pairs[0])


def _unnumbered(story: Story, count: Fact) -> list[Fact]:
    facts = (fact for fact in story.facts if not (fact.number or fact.parents or fact.has("unstated")))
    return [fact for fact in facts if overlaps(fact.key.sort, count.key.sort, story.lexicon)]


def _are_used_up(story: Story, key: Key, rate: Fact, had: Fact, left: Fact) -> bool:
    """She had 13 and has 4 left: those gone were sold if she "earned", and were used if she "spent" on using them."""
    ordered = (
        (had.is_state or had.key.role in GAINS) and left.is_state and left.marked("left") and not had.marked("left")
    )
    if not ordered or key.marks & {"left", "start"} or key.mood == "need" or rate.key.pers[0].words - had.said():
        return False
    verbs = {fact.key.verb for fact in _unnumbered(story, had)}
    if key.role == "pay":
        doings = {tag.head for tag in key.tagged("doing")}
        return not verbs and any(tag.head in doings for tag in left.key.tagged("after"))
    selling = verbs == {"sell"} or (
        not verbs and any(token.noun == "sale" or token.verb == "sell" for token in story.tokens)
    )
    return key.verb in ("earn", "make") and key.is_money and selling


def _are_to_do(story: Story, key: Key, rate: Fact, goal: Fact, done: Fact) -> bool:
    """She needs 5 and has made 3, and the question is what she "still" needs, or needs "to finish"."""
    wanted = goal.key.role == "need" or goal.key.mood == "need"
    got = (done.is_state or done.key.role in GAINS) if goal.key.role == "need" else done.key.verb == goal.key.verb
    if not (wanted and got) or done.key.mood or goal.marked("further") or goal.amount.direction:
        return False
    asks = "need" in (key.role, key.mood) or key.verb == "spend"
    whole = goal.marked("total") or goal.moment < done.moment
    spends = rate.key.role != "gain" and not rate.key.pers[0].words - goal.said()
    return (
        asks and whole and spends and not question_words(story).isdisjoint(_UNFINISHED) and not _unnumbered(story, goal)
    )


def _are_the_others(story: Story, key: Key, rate: Fact, whole: Fact, others: Fact) -> bool:
    """Of 10 games 2 do not work, and the rate is for "the working games" or "each that works"."""
    if not (others.key.negated and others.has("part") and whole.is_state) or _unnumbered(story, whole):
        return False
    words = {*rate.key.pers[0].words, *(tag.head for tag in rate.key.tagged("which"))}
    verbs = {story.lexicon.verb_forms.get(word, (word,))[0] for word in words}
    return others.key.verb in verbs and key.role in ("gain", "make") and rate.key.role == "gain"


def _multiplied(story: Story, key: Key, rate: Fact, first: Fact, second: Fact) -> Fact:
    things = story.lexicon.plural(first.key.sort.head)
    between = Key(first.key.sort, "", "quotient")
    count = story.result(
        between,
        first.value - second.value,
        ("subtract", "difference"),
        first,
        second,
        meaning=f"the {things} in question",
    )
    amount = replace(key, sort=rate.key.sort, tags=(), marks=NO_WORDS)
    found = story.result(amount, count.value * rate.value, ("apply_rate", "rate times count"), count, rate)
    for fact in (second, *_unnumbered(story, first)):
        fact.flags.add("merged")
    story.set_aside.update(fact for fact in story.facts if fact.has("product") or fact.amount.kind == "vague")
    return add_up(story, key, [found], story.question)
