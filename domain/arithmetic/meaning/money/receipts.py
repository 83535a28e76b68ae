"""The line of a bill that is not given: "she spent $20 on a $6 hat and 2 scarves; what did each scarf cost?"."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ..keys import NO_WORDS, Fact, Key, Sort, Words
from ..questions.asking import Question
from ..questions.scope import is_about, said_of
from ..rates.applying import counts_for
from ..rates.chains import idle_rates
from ..story import Story
from ..sums.matching import within
from ..sums.totals import add_up, in_unit, unit_of
from .balances import is_change, is_handed_over


class Receipt(NamedTuple):
    """`paid` is the total, or what was handed over and the change. `lines` are the costs that are known."""

    paid: Sequence[Fact]
    lines: Sequence[Fact]


def missing_line(story: Story, question: Question) -> Fact | None:
    """How many of one thing were bought, or what they cost, from the total and the cost of all the rest."""
    key = question.keys[0]
    goods = _goods_asked(question)
    if goods is None or question.amount.direction or key.mood or key.negated or key.marks & {"left", "start", "total"}:
        return None
    receipt = _receipt(story, goods)
    if receipt is None or (key.role == "sell" and receipt.paid[0].key.role != "gain"):
        return None
    if not _is_complete(story, receipt, goods):
        return None
    payer = replace(key, owner=key.owner if key.person else None, tags=tuple(key.tagged("time")))
    if not is_about(story, payer, [base for fact in (*receipt.paid, *receipt.lines) for base in fact.basis]):
        return None
    return _price(story, question, receipt, goods) if key.is_money else _count(story, key, receipt)


def _goods_asked(question: Question) -> Sort | None:
    key = question.keys[0]
    if not key.is_money:
        return key.sort if key.sort.head and key.role not in ("lose", "transfer") and not question.givens else None
    if (key.role not in ("pay", "cost") and not (key.role == "have" and key.pers and not key.owner)) or len(
        question.givens
    ) > 1:
        return None
    if question.givens:
        given = question.givens[0]
        return given.key.sort if given.number and given.number.value == 1 else None
    named = [tag for tag in key.labels if tag.family in ("thing", "for", "place") and tag.head]
    return Sort(named[0].head, named[0].words - {named[0].head}) if len(named) == 1 else None


def _is_known(fact: Fact) -> bool:
    return not any(base.has("unstated") or base.amount.kind == "vague" for base in fact.basis)


def _receipt(story: Story, goods: Sort) -> Receipt | None:
    money = [fact for fact in story.facts if fact.key.is_money and not fact.key.pers and _is_known(fact)]
    money = [fact for fact in money if not fact.has("sample", "mirror", "merged", "asked")]
    change = [fact for fact in money if is_change(fact.key)]
    if change:
        paid = [*(fact for fact in money if is_handed_over(fact) and not fact.is_state), *change]
    else:
        paid = [fact for fact in money if _is_a_total(story, fact)]
    lines = [fact for fact in money if fact not in paid and not fact.is_state]
    roles = ("gain", "cost") if paid and paid[0].key.role == "gain" else ("pay", "cost")
    if len(paid) != (2 if change else 1) or not (change or lines):
        return None
    apart = all(fact.key.role in roles and not _is_for(fact, goods) for fact in lines)
    return Receipt(paid, lines) if apart else None


def _is_for(fact: Fact, goods: Sort) -> bool:
    return {goods.head, *goods.words, *goods.content} <= said_of(fact)


def _is_a_total(story: Story, fact: Fact) -> bool:
    """Whether the sum is for several things: it says so, or names none, or a list of things follows it."""
    if fact.parents or fact.key.role not in ("pay", "gain", "cost"):
        return False
    unnamed = fact.key.verb == "spend" and not fact.siblings and not _named(story, fact)
    return fact.marked("total") or fact.has("shared") or unnamed or bool(_listed_after(story, fact))


def _listed_after(story: Story, total: Fact) -> list[Fact]:
    """The scarves of "spent $20 on a hat and 2 scarves"."""
    later = [fact for fact in story.facts if fact.has("listed") and fact.moment > total.moment and not fact.parents]
    return [fact for fact in later if fact.key.verb == total.key.verb and not fact.key.is_money and not fact.siblings]


def _named(story: Story, total: Fact) -> list[Words]:
    """The things that a total is said to be for. A shop, or "everything", names none."""
    tags = [tag for tag in total.key.tags if tag.family in ("what", "for", "place") and not tag.text.startswith("at ")]
    members = [member for tag in tags for member in tag.members or (tag,)]
    return [tag.words for tag in members if not story.lexicon.is_a(tag.head, "collective")]


def _purchases(story: Story, receipt: Receipt) -> list[Fact]:
    bought = [fact for fact in story.facts if fact.key.role in ("buy", "sell") and not fact.key.is_money]
    bought = [fact for fact in bought if not fact.parents and not fact.has("asked", "sample")]
    return [*bought, *_listed_after(story, receipt.paid[0])]


def _is_complete(story: Story, receipt: Receipt, goods: Sort) -> bool:
    """Whether the total is for the goods asked about, for each known line, and for nothing else."""
    total, purchases = receipt.paid[0], _purchases(story, receipt)
    named = _named(story, total) if len(receipt.paid) == 1 else []
    things = [
        *named,
        *(frozenset((one.key.sort.head, *one.key.sort.words, *one.key.sort.content)) for one in purchases),
    ]
    lines = [said_of(line) for line in receipt.lines]
    wanted = {goods.head, *goods.words, *goods.content}
    unpriced = [words for words in things if not any(words <= said for said in lines)]
    if not all(wanted <= words or (goods.head in words and words <= wanted) for words in unpriced):
        return False
    incurred = all(_is_incurred(story, line, things) for line in receipt.lines)
    if named:
        sentence = _sentence_of(story, total)
        return incurred and goods.head in sentence and all(_goods_of(line) & sentence for line in receipt.lines)
    unbought = {rate.key.pers[0].head for rate in idle_rates(story) if rate.key.is_money}
    return incurred and unbought <= {goods.head} and bool(unpriced or unbought)


def _is_incurred(story: Story, line: Fact, things: Sequence[Words]) -> bool:
    """A quoted price is on the bill only if the thing is counted, or just one is bought."""
    if line.key.role != "cost" or line.has("product"):
        return True
    several = line.has("any one") and any(
        token.plural and token.noun in line.said() - {"dollar", "cent"} for token in story.tokens
    )
    return not several and any(words <= said_of(line) for words in things)


def _goods_of(line: Fact) -> Words:
    heads = (tag.words for tag in line.key.labels if tag.family in ("what", "thing", "for"))
    return NO_WORDS.union(*heads)


def _sentence_of(story: Story, fact: Fact) -> Words:
    start = story.text.rfind(". ", 0, fact.place[0])
    end = story.text.find(". ", fact.place[1])
    return frozenset(token.noun for token in story.tokens if start < token.start and (end < 0 or token.start < end))


def _rest(story: Story, receipt: Receipt, goods: Sort) -> Fact:
    """What the total leaves for the goods asked about."""
    total, *others = receipt.paid
    key = unit_of(Key(Sort(dimension="money", mass=True), "cost", "cost"), [*receipt.paid, *receipt.lines])
    if receipt.lines:
        others.append(add_up(story, key, receipt.lines, story.question))
    value = in_unit(story, total, key)
    for other in others:
        value -= in_unit(story, other, key)
    for fact in receipt.paid:
        fact.flags.add("merged")
    meaning = f"the money for the {story.lexicon.plural(goods.head)}"
    return story.result(key, value, ("subtract", "rest of a bill"), total, *others, meaning=meaning)


def _price(story: Story, question: Question, receipt: Receipt, goods: Sort) -> Fact | None:
    key = question.keys[0]
    counts = [fact for fact in _purchases(story, receipt) if counts_for(story, fact.key.sort, goods)]
    plural = any(
        token.noun == goods.head and token.plural for token in story.tokens if token.start >= story.question[0]
    )
    if len(counts) > 1 or any(not count.number or count.key.sort.dimension for count in counts):
        return None
    several = any(count.number and count.number.value != 1 for count in counts)
    told_plural = any(token.noun == goods.head and token.plural for token in story.tokens)
    if not plural and (told_plural and not (several and question.givens)):
        return None
    rest = _rest(story, receipt, goods)
    unit = replace(unit_of(key, [rest]), pers=(goods,) if several and not plural else ())
    for fact in (*question.givens, *(counts if plural or not several else ())):
        story.confirm(fact.number)
        story.set_aside.add(fact)
    if not unit.pers:
        return add_up(story, unit, [rest], story.question)
    story.assume(f"Each {goods.head} costs the same.")
    return story.result(unit, in_unit(story, rest, unit) / counts[0].value, ("divide", "equal shares"), rest, counts[0])


def _count(story: Story, key: Key, receipt: Receipt) -> Fact | None:
    prices = [fact for fact in story.facts if fact.key.is_money and len(fact.key.pers) == 1 and _is_known(fact)]
    prices = [
        fact for fact in prices if counts_for(story, key.sort, fact.key.pers[0]) and not fact.has("mirror", "sample")
    ]
    counted = [fact for fact in story.facts if not fact.parents and counts_for(story, fact.key.sort, key.sort)]
    if len(prices) != 1 or key.pers or any(fact.amount.kind != "vague" for fact in counted):
        return None
    price, per = prices[0], prices[0].key.pers[0]
    rest = _rest(story, receipt, key.sort)
    story.set_aside.update(counted)
    count = story.result(
        Key(per, "", "quotient"),
        in_unit(story, rest, price.key) / price.value,
        ("divide", "total over rate"),
        rest,
        price,
    )
    return add_up(story, key, [count], story.question)


def price_from_what_is_left(story: Story, question: Question) -> Fact | None:
    """With "she had $12; after buying a comb she had $5", the comb cost the difference."""
    key = question.keys[0]
    if key.role != "cost" or key.owner is None or len(story.facts) != 2 or question.amount.direction or key.tags:
        return None
    before, after = story.facts
    had = (before.is_state or before.key.role == "gain") and not before.key.mood and before.key.tense == "past"
    same = (before.key.sort, before.key.owner) == (after.key.sort, after.key.owner) and not (
        before.key.pers or after.key.pers
    )
    bought = [tag.head for tag in after.key.tagged("after")] == ["buy"] and after.is_state
    only_that = [tag.words for tag in after.key.tagged("what")] == [key.owner.words]
    if not (had and same and bought and only_that and before.number and after.number) or not within(
        before.key.sort, key.sort, story.lexicon
    ):
        return None
    after.flags.add("merged")
    cost = story.result(
        replace(key, sort=before.key.sort), before.value - after.value, ("subtract", "rest of a bill"), before, after
    )
    return add_up(story, key, [cost], story.question)
