"""One stock and what happens to it. The question is what there is at the end, what there was, or one change."""

from collections.abc import Sequence

from ...algebra import Expr
from ...meaning.questions.missing import NOTHING_ELSE
from ..amounts import Amount
from ..clauses import Clause
from ..outline import Outline
from .lists import lists_in, require_closed_lists
from .matching import common_noun, is_scenery, same_doing
from .members import require_members
from .remarks import gaps, opens_with_some, touches
from .stocks import Stock, is_held

_NOT_HELD = frozenset(("worth", "fit", "short"))
_IN_ORDER = frozenset((",", ";", "and", "then", "but", "if", "when", "while", "after", "so"))


def read_change(outline: Outline) -> Expr:
    asked, amounts = outline.asked, outline.amounts
    outline.allow()
    outline.require(asked.is_a_fact and not (asked.direction or asked.chunk.says("difference")))
    noun, stock = common_noun(outline, amounts), stock_of(outline, amounts)
    still_at_it = is_held(amounts[0]) and is_held(asked) and asked.verb.lemma == amounts[0].verb.lemma
    if not (still_at_it or (asked.is_state and asked.verb.lemma != "own")):
        return _missing_change(stock, noun)
    outline.require(stock.holds(asked) and not gaps(outline, noun) and _names_no_other_place(stock))
    return _start(stock, noun) if asked.marked("start") or outline.question_says("before") else _end(stock, noun)


def stock_of(outline: Outline, amounts: Sequence[Amount]) -> Stock:
    for amount in amounts:
        outline.require(amount.is_a_fact)
        outline.require(not is_held(amount) or not (amount.direction or amount.lead or "that" in amount.clause.links))
        outline.require(amount.verb.plain != "hold" or outline.told.isdisjoint(("full", "capacity", "most")))
        outline.require(not any(chunk.says("another") for chunk in amount.clause.subject if chunk.kind == "thing"))
        outline.require(_NOT_HELD.isdisjoint(one.verb or one.text for one in amount.clause.tokens))
        listed = [members for members in lists_in(amount.clause) if members[0] not in amount.clause.subject]
        outline.require(
            not any(
                one.head.text in outline.asked.words or one.lemmas & outline.asked.words
                for members in listed
                for one in members
            )
        )
    require_closed_lists(outline)
    return Stock(outline, amounts)


def _names_no_other_place(stock: Stock) -> bool:
    """A place that only a change names is where the stock is, if the things were taken from there."""
    outline = stock.outline
    sources = [chunk for one in stock.told for lead, chunk in one.clause.phrases if lead in ("from", "off")]
    elsewhere = frozenset[str]().union(*(one.words for one in stock.told)).difference(*(one.lemmas for one in sources))
    words = outline.asked.setting - stock.home - {"before", "after", "end"}
    return all(is_scenery(outline, word) and word not in elsewhere for word in words)


def _opening(stock: Stock) -> list[Amount]:
    """The amounts that the story begins with: what is held, or one clause's list of what is got."""
    outline, first = stock.outline, stock.told[0]
    opening = [one for one in stock.told if one.clause.main is first.clause.main or one in stock.pooled]
    require_members(outline, opening)
    outline.require(len({(outline.asked.setting | outline.asked.kind) & one.words for one in opening}) == 1)
    got = stock.sign(first) > 0 and stock.is_own(first) and not opens_with_some(outline, first.noun)
    outline.require((is_held(first) or got) and not (first.marked("now", "left") or first.is_part))
    return opening


def _after(stock: Stock, start: Expr, events: Sequence[Amount], noun: str) -> Expr:
    outline = stock.outline
    for event in events:
        sign, clause = stock.sign(event), event.clause
        outline.require(sign and not (event.is_earlier or event.marked("total", "start", "left", "already")))
        outline.require(clause.links <= _IN_ORDER and (event.verb.finite or "after" in clause.links))
        outline.require(all(members[0] in clause.subject for members in lists_in(clause)))
        outline.require(
            not (event.is_part and clause.head) or any(one.clause is clause.head and one.is_part for one in events)
        )
        value = outline.stated(event, noun)
        start = start + value if sign > 0 else start - value
    return start


def held_at_the_end(stock: Stock, noun: str) -> Expr:
    outline, opening = stock.outline, _opening(stock)
    events = stock.told[len(opening) :]
    outline.require(events and all(_follows(one, opening[0], outline.asked) for one in events))
    outline.require(not outline.question_says("after") or len(events) == 1)
    return _after(stock, outline.sum_of(opening, noun), events, noun)


def _end(stock: Stock, noun: str) -> Expr:
    outline, asked = stock.outline, stock.outline.asked
    dated = asked.marked("left", "now", "then", "total") or outline.question_says("after", "end")
    outline.require(dated or asked.verb.tense != "past")
    outline.require(not asked.marked("left") or any(stock.sign(one) < 0 for one in stock.told))
    return outline.derive("the amount at the end", noun, held_at_the_end(stock, noun), "accumulate", "change of state")


def _follows(event: Amount, state: Amount, asked: Amount) -> bool:
    """Whether the change comes after the opening amount, and no later than the question's moment."""
    if event.verb.tense == "future":
        return asked.verb.tense == "future"
    one_sentence = event.clause.sentence == state.clause.sentence
    if one_sentence and ("after" in event.clause.links or event.clause.tokens[0].is_a("ing")):
        return False
    stepping_back = state.verb.tense != "past" and event.verb.tense == "past"
    return not stepping_back or asked.verb.tense == "future" or bool(asked.marks)


def _outcome(stock: Stock) -> Amount:
    """The last amount, which must say what there is after the others."""
    outline, (first, *_, last) = stock.outline, stock.told
    later = last.marked("left", "now", "then") or "after" in outline.told
    later |= first.verb.tense == "past" and last.verb.tense != "past"
    outline.require(is_held(last) and later and not last.marked("start", "already") and last.clause.head is None)
    outline.require(
        all(last.kind <= one.kind | outline.asked.kind for one in stock.told if is_held(one))
        and last.noun in ("", first.noun, outline.asked.noun)
    )
    return last


def _link(stock: Stock, end: Expr, noun: str) -> None:
    outline, last = stock.outline, _outcome(stock)
    outline.story.relate(outline.stated(last, noun), end, "accumulate", "state after changes", last.clause.place)


def _start(stock: Stock, noun: str) -> Expr:
    outline, events = stock.outline, stock.told[:-1]
    told = [one for one in outline.remarks if outline.is_opening(one) and touches(outline, one, noun)]
    outline.require(len(events) == 1 or outline.asked.marked("start"))
    outline.require(
        len(told) < 2 and not any(one.verb and one.verb.role in ("lose", "sell", "transfer") for one in told)
    )
    outline.require(all(one.verb.tense != "future" for one in events) or stock.told[-1].verb.tense == "future")
    start = outline.variable("the amount at first", noun)
    _link(stock, _after(stock, start, events, noun), noun)
    return start


def _missing_change(stock: Stock, noun: str) -> Expr:
    """The change asked about is the one that is told with no number, or else the only thing that can have happened."""
    outline, asked, opening = stock.outline, stock.outline.asked, _opening(stock)
    events, untold = stock.told[len(opening) : -1], _untold(stock, noun)
    told = [one for one in outline.vague if one.clause in untold]
    sign = (stock.sign(told[0]) if told else 0) or stock.sign(asked)
    outline.require(sign and len(untold) < 2 and (untold or not events) and asked.marks <= {"total"})
    outline.require(len(opening) < len(stock.told) and not any(stock.sign(one) == sign for one in events))
    outline.require(all(_is_the_change_asked(outline, clause) for clause in untold))
    outline.require(all(one.verb.plain != asked.verb.plain for one in opening))
    between = [clause for clause in outline.remarks if not outline.is_opening(clause)] or outline.remarks
    outline.require(asked.setting <= stock.home.union(*(one.setting for one in between)))
    outline.require(not any(lists_in(clause) for clause in between) or not asked.setting)
    outline.story.assume(NOTHING_ELSE)
    change = outline.variable("the change asked about", noun)
    end = _after(stock, outline.sum_of(opening, noun), events, noun)
    _link(stock, end + change if sign > 0 else end - change, noun)
    return change


def _untold(stock: Stock, noun: str) -> list[Clause]:
    """Making pies is how apples were "used", and buying a toy how money was "spent"."""
    outline = stock.outline
    general = outline.asked.verb.plain in ("use", "spend")
    return [one for one in gaps(outline, noun) if not general or (one.amounts or touches(outline, one, noun))]


def _is_the_change_asked(outline: Outline, clause: Clause) -> bool:
    asked, verb = outline.asked, clause.verb
    if verb is None or verb.mood or clause.says("not"):
        return False
    return same_doing(asked.verb, verb, outline.lexicon) and (asked.who in (clause.who, frozenset()) or not clause.who)
