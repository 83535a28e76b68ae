"""Change and profit, and the refusal for an amount that is not stated."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...refusals import RefusedError, ambiguous, unsupported
from ..keys import Fact, Key, Sort
from ..questions.asking import Question
from ..story import Story
from ..sums.matching import of_sort
from ..sums.totals import add_up, in_unit


def not_stated(story: Story, key: Key) -> RefusedError:
    counted = all(fact.key.sort.head != key.sort.head for fact in story.facts)
    held = any(
        key.sort.head in fact.key.sort.content or story.lexicon.is_a(fact.key.sort.head, "world")
        for fact in story.facts
    )
    daily = any(per.head == "day" for fact in story.facts for per in fact.key.pers)
    month = daily and any(story.lexicon.is_a(tag.head, "calendar") and not tag.head.endswith("day") for tag in key.tags)
    if month or (counted and (held or story.lexicon.is_a(key.sort.head, "world"))):
        reason = "This needs a number from general knowledge, which the solver does not use. State it in the problem."
        return RefusedError("world_knowledge", "world knowledge", reason, story.question)
    return RefusedError(
        "not_stated", "amount not stated", f"The problem does not give {story.describe(key)}.", story.question
    )


def balance(story: Story, question: Question) -> Fact:
    """Change is what was handed over less the cost, and profit what was earned less the cost."""
    name = "profit" if question.thing.head == "profit" else "change"
    if question.compared or question.amount.direction:
        raise unsupported(f"comparison of {name}", story.question)
    money = Key(Sort("dollar", dimension="money"), owner=question.keys[0].owner)
    given = [fact for fact in question.givens if fact.key.is_money]
    facts = [fact for fact in of_sort(story, money) if not fact.has("sample", "mirror")] + given
    if name == "profit":
        incoming = [fact for fact in facts if fact.key.role == "gain"]
    else:
        incoming = [fact for fact in facts if fact in given or is_handed_over(fact)]
    costs = [fact for fact in facts if fact not in incoming and (fact.key.role in ("pay", "cost") or _is_a_tip(fact))]
    if name == "profit" and any(_is_for_sale(story, fact) or _is_a_tip(fact) for fact in costs):
        raise not_stated(story, Key(Sort(name, mass=True)))
    if costs and any(_is_no_sale(story, fact, costs) if name == "profit" else _is_no_tender(fact) for fact in incoming):
        raise ambiguous("deed that is not told", f"This money may have no part in the {name}.", story.question)
    if _is_a_strangers(story, question):
        raise ambiguous("deed that is not told", f"This asks for the {name} of someone else.", story.question)
    if not incoming or not costs or question.keys[0].pers or len({fact.key.role for fact in incoming}) > 1:
        raise not_stated(story, Key(Sort(name, mass=True)))
    if all(fact.key.sort.head == "cent" for fact in facts):
        money = replace(money, sort=facts[0].key.sort)
    elif any(fact.key.sort.head == "cent" for fact in costs):
        raise ambiguous(
            "unit of the answer", "The amounts are in several units, and none is asked for.", story.question
        )
    paid = add_up(story, replace(money, verb="pay", role="pay"), costs, story.question)
    got = add_up(story, replace(incoming[0].key, sort=money.sort, tags=()), incoming, story.question)
    value = in_unit(story, got, money) - in_unit(story, paid, money)
    return story.result(money, value, ("subtract", name), got, paid, meaning=f"the {name}")


def _is_a_strangers(story: Story, question: Question) -> bool:
    """Whether Ava does all the trading, and the question is about a "customer" or "factory" that is new."""
    owner, people = question.keys[0].owner, story.lexicon.genders
    told = {token.noun for token in story.tokens if token.end <= story.question[0]}
    traders = {fact.key.person for fact in story.facts if fact.key.role in ("buy", "sell")}
    head = owner.head.lstrip("' ") if owner and not owner.possessor else ""
    return bool(traders) and traders <= people.keys() and head not in ("", *told, *people, "male", "female", "you")


def _is_no_sale(story: Story, income: Fact, costs: Sequence[Fact]) -> bool:
    """Money that is found, given, earned at work or by someone else, "$5 more", or the price of another thing."""
    key, payers = income.key, {cost.key.person for cost in costs} - {""}
    if income.marked("further") or (key.person and payers and key.person not in payers):
        return True
    if income.parents:
        return False
    if all(token.verb != "sell" for token in story.tokens):
        return key.verb != "earn" or bool(key.tagged("place"))
    traded = [fact for fact in story.facts if fact.key.role in ("buy", "sell", "make") and not fact.key.is_money]
    single = len(costs) == 1 and len(traded) <= 2 and all(fact.has("implied") for fact in traded)
    sold, bought = ({tag.words for tag in one.key.tagged("what", "for")} for one in (income, costs[0]))
    return single and bool(sold and bought) and sold != bought


def _is_no_tender(handed: Fact) -> bool:
    """What is left, banked or lent, or is given to "his sister" or to charity, is not handed to the seller."""
    key = handed.key
    others = any(tag.possessor or "'s" in tag.head or tag.head == "charity" for tag in key.tagged("to"))
    banked = any(tag.head in ("bank", "account") for tag in key.tagged("place"))
    return banked or handed.marked("left") or (key.role == "transfer" and (others or key.verb in ("lend", "donate")))


def is_handed_over(fact: Fact) -> bool:
    """Whether money is given to the seller, or brought to pay with, and is not the cost of anything in particular."""
    key = fact.key
    named = [tag for tag in key.tagged("for", "what") if tag.head not in ("item", "everything")]
    bare = key.verb == "pay" and not (fact.parents or fact.siblings or named)
    return (key.role in ("tender", "transfer", "have") and not _is_a_tip(fact)) or bare


def _is_a_tip(fact: Fact) -> bool:
    return any("tip" in tag.words for tag in fact.key.tags)


def is_change(key: Key) -> bool:
    """Whether money is got back, or got "in change"."""
    returned = key.verb == "get back" or any("change" in tag.words for tag in key.tags)
    return returned and key.role == "gain" and key.is_money


def _is_for_sale(story: Story, cost: Fact) -> bool:
    """What a seller's own goods "cost" may be the price they are sold at, unless another price is given for that."""
    if cost.key.role != "cost" or not cost.has("product") or cost.parents[0].key.role not in ("have", "make", "sell"):
        return False
    goods = cost.parents[0].key.sort.head
    return not any(fact.key.role == "gain" and goods in fact.said() for fact in story.facts if fact.key.is_money)
