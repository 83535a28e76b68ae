"""What is left over when things are put in equal groups, and how many more would make the groups come out even."""

from msgspec.structs import replace

from ...algebra import Expr
from ..keys import Fact, Key
from ..questions.asking import Question
from ..questions.scope import is_about, question_words
from ..story import Story
from ..sums.matching import overlaps, usual, within
from ..sums.totals import in_unit, unit_of
from ..wording import noun
from .chains import idle_rates
from .pools import available

_GROUPING = ("have", "share", "need", "cost", "take")


def left_over(story: Story, key: Key, *, to_fill: bool = False) -> Fact | None:
    """The remainder of the one amount over the one size or number of groups. With `to_fill`, what it lacks."""
    divisors = _sizes(story, key) or _groups(story, key)
    if len(divisors) != 1:
        return None
    divisor = divisors[0]
    pool = available(story, usual(story, key.sort), divisor.basis, key, divisor)
    if pool is None or not _is_plain(pool) or not is_about(story, key, pool.basis):
        return None
    key = unit_of(replace(key, pers=()), [pool])
    size = in_unit(story, divisor, key) if divisor.key.pers else divisor.value
    things = noun(key.sort, story.lexicon)
    over = Expr("mod", (in_unit(story, pool, key), size))
    found = story.result(key, over, ("divide", "remainder"), pool, divisor, meaning=f"the {things} left over")
    story.assume("As many as possible go into equal groups.")
    if not to_fill:
        return found
    short = Expr("mod", (size - found.value, size))
    return story.result(key, short, ("subtract", "remainder"), found, meaning=f"the {things} needed to come out even")


def _is_plain(pool: Fact) -> bool:
    stated = all(fact.number and not fact.has("part") and fact.key.role != "pay" for fact in pool.parents or (pool,))
    return stated and not pool.has("stock", "product")


def _sizes(story: Story, key: Key) -> list[Fact]:
    """The 8 of "8 in each bag", where nobody counts the bags. A day's worth needs "the last day" in the question."""
    rates = [rate for rate in idle_rates(story) if overlaps(rate.key.sort, key.sort, story.lexicon)]
    words = question_words(story)
    return [
        rate
        for rate in rates
        if not rate.has("product")
        and (
            (rate.key.role in _GROUPING and not rate.key.pers[0].dimension)
            or (rate.key.pers[0].head in words and not words.isdisjoint(("last", "final")))
        )
    ]


def _groups(story: Story, key: Key) -> list[Fact]:
    """The 5 of "among 5 friends equally"."""
    if not any(token.value == "equally" or token.text in ("equal", "same") for token in story.tokens):
        return []
    counts = [fact for fact in story.facts if fact.number and not fact.key.pers and not fact.key.sort.dimension]
    return [
        fact
        for fact in counts
        if not fact.has("implied", "company", "mirror") and not within(fact.key.sort, key.sort, story.lexicon)
    ]


def in_the_last_group(story: Story, question: Question) -> Fact | None:
    """The questions "how many are in the last box", "how many more for the last box" and "how many extra"."""
    key = question.keys[0]
    if question.givens or key.pers or key.negated or question.amount.direction < 0:
        return None
    last = [tag for tag in key.labels if sorted(tag.words - {tag.head}) in (["last"], ["final"])]
    sizes = _sizes(story, key)
    if len(last) == len(sizes) == 1 and story.lexicon.is_kind_of(last[0].head, sizes[0].key.pers[0].head):
        plain = replace(key, tags=(), owner=None if key.owner in last else key.owner)
        return _in_the_last(story, plain, sizes[0], more=bool(question.amount.direction))
    spare = "further" in key.marks and key.role == "have" and not question.amount.direction
    return left_over(story, key) if spare else None


def _in_the_last(story: Story, key: Key, size: Fact, *, more: bool) -> Fact | None:
    """A last group is full, and not empty, where the groups come out even."""
    told = key.verb in ("have", "put") or story.mentions(key.verb, story.question[0])
    if "left" in key.marks or not (more or told):
        return None
    short = left_over(story, key, to_fill=True)
    if short is None or more:
        return short
    value = in_unit(story, size, short.key) - short.value
    return story.result(short.key, value, ("subtract", "remainder"), size, short, meaning="the amount in the last one")
