"""A percentage off one price, or off a whole bill."""

from ..algebra import ONE
from ..refusals import RefusedError, unsupported
from .frames import Frame
from .keys import Fact, Key
from .story import Discount, Story


def note_discount(frame: Frame, story: Story) -> bool:
    """Takes in a clause that says nothing but that there is a discount: "it is 25% off", "she gets a 10% discount"."""
    slots = [slot for slot in frame.slots if slot.thing.head == "discount"]
    if not slots:
        return False
    number, verb = slots[0].amount.number, frame.verb
    plain = frame.sense in ("have", "get", "offer", "give") and not (verb.negated or verb.mood or frame.pers)
    if number is None or not plain or len(frame.slots) > 1 or slots[0].pers or frame.clause.link in ("if", "when"):
        raise unsupported("discount", frame.clause.place)
    tags = [
        *(tag for tag in frame.tags if tag.family != "to"),
        *([frame.owner] if frame.owner and verb.lemma == "be" else []),
    ]
    story.discounts.append(Discount(number, frozenset(tag.head for tag in tags), frame.clause.place))
    return True


def discounted(story: Story, key: Key, found: Fact) -> Fact:
    """What is paid, when the one discount follows the prices and is plainly on all of them."""
    if not story.discounts:
        raise RefusedError(
            "not_stated", "discount", "The problem does not say how large the discount is.", story.question
        )
    (number, goods, place), *others = story.discounts
    members = found.parents if found.has("sum") else (found,)
    paying = key.is_money and (key.role == "pay" or (key.role == "cost" and key.marks & {"now", "discounted"}))
    listed = all(fact.key.role in ("cost", "pay") and fact.place[0] < place[0] for fact in members)
    on_all = all(head in fact.said() or head in ("total", "purchase", "bill") for head in goods for fact in members)
    if others or key.pers or not (paying and listed and on_all) or any(fact.key.verb == "spend" for fact in members):
        raise unsupported("discount", place)
    value = found.value * (ONE - story.number(number))
    return story.result(found.key, value, ("percent", "discount"), found, meaning="the price after the discount")
