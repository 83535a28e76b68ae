"""A story told wholly by the month, or by the day, is about any one such period."""

from msgspec.structs import replace

from ..keys import Fact, Key
from ..questions.asking import Question
from ..story import Story


def settle_period(story: Story, question: Question) -> None:
    """In "she earns $900 a month and spends a third of it", the third is a month's too."""
    keys = [*(fact.key for fact in story.facts), *question.keys]
    periods = {per for key in keys for per in key.pers if per.dimension == "time"}
    if len(periods) != 1 or question.compared or question.aim or not _is_for_one(story, question):
        return
    period = periods.pop()
    others = {token.noun for token in story.tokens if token.is_a("time") or token.is_a("unit")} - {period.head}
    times = {noun for noun in others if story.lexicon.is_a(noun, "time") or story.lexicon.dimension(noun) == "time"}
    spans = {key.sort.head for key in keys if period in key.pers}
    plural = any(token.noun == period.head and token.plural for token in story.tokens)
    if plural or times - spans - {"night"} or period.head in spans:
        return
    story.facts[:] = [fact for fact in story.facts if not (fact.has("asked") and fact.key.sort == period)]
    question.givens = [given for given in question.givens if given in story.facts]
    for fact in story.facts:
        story.rekey(fact, _without(fact.key, period.head))
    question.keys = [_without(key, period.head) for key in question.keys]
    story.assume(f"All the amounts are for one {period.head}.")


def _is_for_one(story: Story, question: Question) -> bool:
    """Whether each number is a rate or is tied to one, and the question adds nothing up over time."""
    stated = [fact for fact in story.facts if not fact.has("asked", "implied", "mirror")]
    related = [fact for fact in stated if _is_related(fact)]
    rated = all(any(per.dimension for per in fact.key.pers) or fact in related or _is_outlay(fact) for fact in stated)
    key = question.keys[0]
    untimed = any(not fact.key.pers for fact in related) or not key.pers
    open_total = ("total" in key.marks or key.tense != "present") and not key.pers
    same_doing = bool(key.pers) or "left" in key.marks or any(fact.key.verb == key.verb for fact in stated)
    piling_up = any(fact.key.verb == "save" and fact.key.pers and fact.number for fact in stated)
    plain = all(one.has("implied") for one in question.givens) and not (open_total or piling_up)
    return bool(related) and rated and untimed and same_doing and plain


def _is_related(fact: Fact) -> bool:
    return fact.standard is not None or fact.amount.kind in ("scale", "rest")


def _is_outlay(fact: Fact) -> bool:
    return fact.key.is_money and fact.key.role == "pay" and fact.has("listed")


def _without(key: Key, period: str) -> Key:
    return replace(key, pers=tuple(per for per in key.pers if per.head != period))
