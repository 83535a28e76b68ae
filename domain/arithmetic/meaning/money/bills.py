"""Applies discounts, tax and tips to the prices that they are on."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...algebra import ONE, Expr
from ...refusals import RefusedError, unsupported
from ..keys import NO_WORDS, Fact, Key, Tag
from ..questions.asking import Question
from ..questions.scope import is_about, question_words, said_of, words_at
from ..story import Discount, Story
from ..sums.totals import add_up, in_unit
from .balances import is_handed_over

_FULL_PRICE = frozenset(("original", "originally", "before", "without", "regular", "normal", "normally", "usual"))
_REDUCED_PRICE = frozenset(("pay", "spend", "sale", "discounted", "now", "only"))
_OFF_THE_BILL = frozenset(("coupon", "total", "bill", "tax", "purchase", "order"))
_FINAL_PRICE = frozenset(("sale", "discounted", "final", "new", "buy"))
_KINDS = {
    **dict.fromkeys(("discount", "discounted", "coupon", "after the discount", "with the discount"), "discount"),
    **dict.fromkeys(("tax", "taxes"), "tax"),
    **dict.fromkeys(("tip", "gratuity"), "tip"),
    "after the discount is applied": "discount",
}
_AFTER = {"discount": "after the discount", "tax": "with tax", "tip": "with the tip"}


def adjust_prices(story: Story, question: Question) -> Fact | None:
    """Puts the adjusted bill in place of the prices. Returns the answer if the question is simply about that bill."""
    _require_named(story)
    if not story.discounts:
        return None
    adjustments = sorted(story.discounts, key=lambda one: one.kind != "discount")
    costs = _costs(story)
    covered = _covered(story, adjustments[0], costs)
    if not (covered and _combine(adjustments) and _is_asked_after(story, question, covered)):
        raise _unclear(adjustments[0])
    key = replace(covered[0].key, tags=covered[0].key.tags if len(covered) == 1 else (), marks=NO_WORDS)
    bill = full = add_up(story, key, covered, adjustments[0].place)
    for adjustment in adjustments:
        scope = _covered(story, adjustment, costs)
        if scope != covered or not all(_is_before(story, adjustment, price) for price in _prices(covered)):
            raise _unclear(adjustment)
        bill = _adjusted(story, bill, adjustment, covered)
    for fact in covered:
        fact.flags.add("merged")
    story.add(bill)
    answer = _answer(story, question, full, bill) if covered == costs else None
    key = question.keys[0]
    if answer is None and key.role in ("pay", "cost") and (covered == costs or "total" not in key.marks):
        raise _unclear(adjustments[0])
    return answer


def _require_named(story: Story) -> None:
    """A question about the price "after tax" needs a tax."""
    named = {_KINDS[word] for word in question_words(story) if word in _KINDS}
    told = {one.kind for one in story.discounts}
    tipping = any(token.noun == "tip" and token.start < story.question[0] for token in story.tokens)
    if missing := sorted(named - told - ({"tip"} if tipping else set[str]())):
        reason = f"The problem does not say how large the {missing[0]} is."
        raise RefusedError("not_stated", "discount", reason, story.question)


def _unclear(adjustment: Discount) -> RefusedError:
    return unsupported("discount", adjustment.place)


def _combine(adjustments: Sequence[Discount]) -> bool:
    """Tax is on the discounted price. What a tip or a second discount is then taken of is not agreed."""
    return len(adjustments) == 1 or [one.kind for one in adjustments] == ["discount", "tax"]


def _costs(story: Story) -> list[Fact]:
    """What each purchase comes to. Where the question names a purchase, those are the ones."""
    money = [fact for fact in story.facts if fact.key.is_money and not fact.has("sample", "mirror", "merged")]
    costs = [fact for fact in money if not fact.key.pers and fact.key.role in ("pay", "cost")]
    costs = [fact for fact in costs if not is_handed_over(fact) and not (fact.has("asked") and not fact.parents)]
    return [fact for fact in costs if fact.has("asked")] or costs


def _prices(costs: Sequence[Fact]) -> list[Fact]:
    return [base for fact in costs for base in fact.basis if base.key.is_money]


def _covered(story: Story, adjustment: Discount, costs: list[Fact]) -> list[Fact]:
    """The goods it names, else the price in its own clause, else the whole bill if it stands apart from every price."""
    start, end = adjustment.place
    if adjustment.goods:
        return [fact for fact in costs if adjustment.goods <= said_of(fact)]
    own = [fact for fact in costs if any(start <= price.place[0] < end for price in _prices([fact]))]
    if len(costs) == 1:
        return costs
    sentences = {_sentence(story, price.place[0]) for price in _prices(costs)}
    words = words_at(story, adjustment.place)
    last = all(price.place[0] <= start for price in _prices(costs))
    if adjustment.kind == "tax" and last and sentences == {_sentence(story, start)}:
        return costs
    if own:
        return own if adjustment.kind == "discount" and not any(fact.has("listed") for fact in own[-1].basis) else []
    apart = _sentence(story, start) > max(sentences, default=0) and words.isdisjoint(("it", "they", "them"))
    named = not words.isdisjoint(("total", "bill", "everything", "all"))
    return costs if apart and (adjustment.kind != "tip" or len(sentences) == 1 or named) else []


def _sentence(story: Story, position: int) -> int:
    """How many sentences end before a position."""
    gaps = zip(story.tokens, story.tokens[1:], strict=False)
    return sum("." in story.text[one.end : two.start] or one.text == "?" for one, two in gaps if two.start <= position)


def _is_before(story: Story, adjustment: Discount, price: Fact) -> bool:
    """Whether a price is the one before the adjustment. What was "paid", or is a "sale" price, is already adjusted."""
    words, payer = words_at(story, price.place), price.key.person if price.key.role == "pay" else ""
    if price.has("unstated") or price.marked("discounted") or len({adjustment.person, payer} - {""}) > 1:
        return False
    if adjustment.kind != "discount":
        income = any(fact.key.is_money and fact.key.role == "gain" and not fact.has("asked") for fact in story.facts)
        return not (price.marked("total") or income)
    label = price.thing is not None and any(other.thing and other.thing.size == price.thing for other in price.siblings)
    quoted = price.key.role == "cost" and price.place != adjustment.place
    earlier = price.place[1] <= adjustment.place[0]
    return bool(words & _FULL_PRICE) or (words.isdisjoint(_REDUCED_PRICE) and (earlier or label or quoted))


def _is_asked_after(story: Story, question: Question, covered: Sequence[Fact]) -> bool:
    """Whether the question is about money after the adjustment, and names all that it covers or none of it."""
    words = question_words(story)
    shared = frozenset[str].intersection(*map(said_of, covered))
    named = {not words.isdisjoint(said_of(fact) - shared) for fact in covered}
    plurals = {token.noun for token in story.tokens if token.plural and token.start >= story.question[0]}
    uncounted = any(fact.has("any one") and fact.said() & plurals for fact in covered)
    people = {one.person for one in story.discounts} | {fact.key.person for fact in covered if fact.key.role == "pay"}
    one_payer = len((people | {question.keys[0].person}) - {""}) < 2
    return one_payer and len(named) < 2 and words.isdisjoint(_FULL_PRICE) and not (question.compared or uncounted)


def _adjusted(story: Story, bill: Fact, adjustment: Discount, covered: Sequence[Fact]) -> Fact:
    size, off = story.number(adjustment.number), adjustment.kind == "discount"
    if adjustment.number.form == "percent":
        value, operation = bill.value * (ONE - size if off else ONE + size), "percent"
    else:
        size = story.convert(size, "dollar", bill.key.sort.head, adjustment.place)
        if times := _times(story, adjustment, covered):
            size *= times
        value, operation = (bill.value - size, "subtract") if off else (bill.value + size, "add")
    variable = story.variable(bill.key, f"the cost {_AFTER[adjustment.kind]}")
    story.relate(variable, value, operation, adjustment.kind, adjustment.place)
    flags = covered[0].flags & {"asked"}
    return Fact(bill.key, variable, covered[-1].moment, adjustment.place, parents=(bill,), flags=flags)


def _times(story: Story, adjustment: Discount, covered: Sequence[Fact]) -> Expr | None:
    """How often "$2 off" applies, if more than once. Off several things it says "each", or is plainly off the bill."""
    counts = [fact.parents[0] for fact in covered if fact.has("product") and not fact.parents[0].has("implied")]
    if adjustment.apiece:
        plain = len(covered) == 1 and not any(count.key.sort.dimension or count.parents for count in counts)
    else:
        granted = bool(adjustment.person) and not adjustment.goods
        plain = not counts or granted or bool(words_at(story, adjustment.place) & _OFF_THE_BILL)
    if not plain:
        raise _unclear(adjustment)
    return counts[0].value if adjustment.apiece and counts else None


def _answer(story: Story, question: Question, full: Fact, bill: Fact) -> Fact | None:
    """The bill itself, or the difference that the one adjustment makes: the tax, the tip, or what is saved."""
    key, kinds = question.keys[0], [one.kind for one in story.discounts]
    if not _is_about_the_bill(story, question, bill):
        return None
    named = [kind for kind in kinds if kind in question_words(story) and "discounted" not in key.marks]
    if named or key.verb == "save":
        asked = kinds == (named or ["discount"]) and (key.is_money or question.thing.head in kinds)
        return _difference(story, full, bill, kinds[0]) if asked and len(kinds) == 1 else None
    priced = key.role == "cost" and (kinds == ["discount"] or key.marks & {"total", "discounted"})
    return bill if key.is_money and (key.role == "pay" or priced) else None


def _is_about_the_bill(story: Story, question: Question, bill: Fact) -> bool:
    """Whether the question brings in no other goods, amounts, people or times."""
    key, known = question.keys[0], _FINAL_PRICE | _AFTER.keys()
    words = {word for tag in key.labels if tag.family != "person" for word in tag.words} - known
    told = all(story.mentions(word, story.question[0]) for word in words)
    given = {given for given in question.givens if not given.has("implied")}
    if question.amount.direction or not (told and given <= bill.basis) or (key.pers and not bill.has("asked")):
        return False
    return is_about(story, replace(key, tags=tuple(key.tagged("time")), owner=_payer(story, key)), bill.basis)


def _payer(story: Story, key: Key) -> Tag | None:
    """Where the story names nobody, whoever the question names is the buyer."""
    named = any(fact.key.person for fact in story.facts if not fact.has("asked"))
    return key.owner if named else None


def _difference(story: Story, full: Fact, bill: Fact, kind: str) -> Fact:
    more, less = (full, bill) if kind == "discount" else (bill, full)
    key = Key(bill.key.sort, "cost", "cost")
    value = in_unit(story, more, key) - in_unit(story, less, key)
    return story.result(key, value, ("subtract", kind), more, less, meaning=f"the {kind}")
