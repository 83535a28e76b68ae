"""Takes in a discount, a tax or a tip, with the goods it is on. It must plainly apply to this purchase."""

from ...refusals import Place, unsupported
from ...syntax import Number, Thing
from ..facts.frames import Frame, Slot
from ..keys import NO_WORDS, Words
from ..story import Discount, Story

_GRANTING = ("have", "be", "get", "offer", "give", "use", "pay", "leave", "add", "charge", "tip", "apply", "go", "mark")
_WHOLE_BILL = ("total", "purchase", "bill", "order", "price", "cost", "everything", "item", "meal", "amount")
_LIMITING = ("if", "when", "only", "first", "second", "third", "next", "last", "other", "some", "over", "who", "one")


def note_discount(frame: Frame, story: Story) -> bool:
    """Takes "25% off" or "a 10% tip" out of the clause. Returns whether that was all the clause had to say."""
    _read_as_takings(frame)
    slots = [slot for slot in frame.slots if _kind(frame, slot)]
    if not slots:
        return False
    slot, number = slots[0], slots[0].amount.number
    others = [other for other in frame.slots if other is not slot]
    if number is None or len(slots) > 1 or not _is_granted(frame, story, alone=not others):
        raise unsupported("discount", frame.clause.place)
    per = [*slot.pers, *(() if others else frame.pers)]
    if any(thing.amount or story.lexicon.dimension(thing.head) for thing in per):
        raise unsupported("discount", frame.clause.place)
    goods = NO_WORDS if others else _goods(frame, story) | {thing.head for thing in per if thing.head}
    person = frame.owner.head if frame.owner and frame.owner.family == "person" and not _grants(frame) else ""
    apiece = bool(per or slot.each) and not _is_percent(number)
    story.discounts.append(Discount(number, goods, frame.clause.place, _kind(frame, slot), person, apiece))
    frame.slots.remove(slot)
    return not others


def _read_as_takings(frame: Frame) -> None:
    """A shop that "makes $7 off each cap" gives no discount."""
    for slot in frame.slots if frame.sense in ("make", "earn") else ():
        if slot.thing.head == "discount" and slot.amount.number and not _is_percent(slot.amount.number):
            slot.thing = Thing("dollar", plural=True, amount=slot.amount)


def _kind(frame: Frame, slot: Slot) -> str:
    if "adjustment" in slot.thing.marks:
        return slot.thing.head
    number = slot.amount.number
    return "tip" if frame.sense == "tip" and number and _is_percent(number) and not slot.thing.head else ""


def _is_percent(number: Number) -> bool:
    return number.form == "percent"


def _grants(frame: Frame) -> bool:
    return frame.sense in ("offer", "give", "charge", "add")


def _is_granted(frame: Frame, story: Story, *, alone: bool) -> bool:
    """Whether nothing makes it a condition, a wish, or an offer to only some people or things."""
    if frame.verb.negated or frame.verb.mood in ("can", "wish") or _is_limited(story, frame.clause.place):
        return False
    to_some = any(tag.plural for tag in frame.tags if tag.family in ("to", "for", "with"))
    thing = frame.owner is not None and frame.owner.family == "thing"
    several = frame.subject is not None and frame.subject.plural and frame.verb.lemma == "have"
    for_a_class = thing and (frame.sense in ("get", "pay") or several)
    words = [token.text for token in story.tokens_in(frame.clause.place)]
    if words[0] in ("that", "this", "which") and not {"after", "with"}.isdisjoint(words):
        return False  # The price that was told has it in already.
    return not alone or (frame.sense in _GRANTING and not (to_some or for_a_class))


def _is_limited(story: Story, clause: Place) -> bool:
    """Whether its sentence says "if", "only" or the like. The "if" before a question only supposes it."""
    start = story.text.rfind(". ", 0, clause[0]) + 1
    sentence = story.text[start : clause[1]] + story.text[clause[1] :].partition(". ")[0]
    place = clause if "?" in sentence else (start, start + len(sentence))
    return any(token.text in _LIMITING for token in story.tokens_in(place))


def _goods(frame: Frame, story: Story) -> Words:
    """The words for what it is on. A shop, "the total" and a pronoun name nothing in particular."""
    subject = frame.subject
    priced = frame.sense in ("have", "be", "go", "mark") and frame.verb.lemma != "have"
    tags = [tag for tag in frame.tags if tag.text.startswith(("on ", "off ", "for ")) and tag.head != "sale"]
    if priced and frame.owner and subject and subject.kind == "noun":
        tags.append(frame.owner)
    if any(tag.family == "time" for tag in frame.tags) and story.facts:
        raise unsupported("discount", frame.clause.place)
    return NO_WORDS.union(*(tag.words for tag in tags if tag.head not in _WHOLE_BILL))
