"""Lists: a later member ("and 4 pears") takes what it leaves out from the clause that it is parallel to."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...lexicon import Lexicon
from ...refusals import unsupported
from ...syntax import FRONTED, Clause, Part, Thing, Verb, after_opening, any_amount, has_amount, is_counted

Parts = tuple[Part, ...]


def parallel_to(clause: Clause, done: list[Clause], later: Sequence[Clause], lexicon: Lexicon) -> int | None:
    """Which earlier clause this one goes on from: the last main one, unless a relative clause counts such things."""
    main = next((at for at in reversed(range(len(done))) if done[at].form not in ("aside", "relative")), None)
    if clause.form != "fragment" or clause.subject or not done:
        return main
    holder = done[-1].subject
    if main and holder and holder.determiner == "each" and holder.head == _noun(clause.parts[0]):
        return main - 1
    if done[-1].form != "relative":
        return main
    held, lead = done[-1].parts[-1:], clause.parts[0]
    if not (held and _is_a_count(held[0], lexicon) and _is_a_count(lead, lexicon)):
        return main
    if main is not None and not any_amount(done[main].parts) and clause.link == ",":
        return len(done) - 1
    if any_amount(clause.parts[1:]) or (later and later[0].form == "relative"):
        return main
    if _noun(held[0]) != _noun(lead) and not lexicon.is_a(_noun(held[0]), "contrast"):
        raise unsupported("list after a relative clause", clause.place)
    return len(done) - 1


def _noun(part: Part) -> str:
    return part.thing.head if part.thing else ""


def _is_a_count(part: Part, lexicon: Lexicon) -> bool:
    return has_amount(part.thing) and part.role != "per" and not lexicon.dimension(_noun(part))


def opening_of(previous: Clause, clause: Clause) -> Parts:
    """What opened the clause before holds for this one too. Only a rate outlasts "then" or another opening."""
    opening = previous.parts[: after_opening(previous)]
    if FRONTED in clause.parts or clause.link == "then":
        rated = any(part.role == "per" for part in clause.parts)
        return tuple(part for part in opening if part.role == "per" and not rated)
    restated = {part.word for part in clause.parts if part.role == "phrase" and not has_amount(part.thing)}
    restated -= {part.word for part in previous.parts[len(opening) :]}
    kept = (part for part in opening if part.role != "doing" and not has_amount(part.thing))
    return tuple(part for part in kept if part.role != "phrase" or part.word not in restated)


def as_before(fragment: Clause, previous: Clause, lexicon: Lexicon) -> Clause:
    """ "And 4 pears" takes the subject, the verb and what stood between the verb and the amount."""
    body, start = previous.parts[after_opening(previous) :], after_opening(fragment)
    opening, own = fragment.parts[:start], fragment.parts[start:]
    first = next((at for at, part in enumerate(body) if is_counted(part) and part.word != "dative"), None)
    if has_amount(previous.subject) and (first is None or not has_amount(body[first].thing)):
        return _as_subject(fragment, previous)
    if first is None:
        raise unsupported("amount without a verb", fragment.place)
    if _names_a_subject(own[0], body):
        return as_before(replace(fragment, subject=own[0].thing, parts=own[1:]), previous, lexicon)
    if sum(part.role == "object" for part in own) > 1 or _is_doubtful(fragment, previous, body[first:], lexicon):
        raise unsupported("list of unlike phrases", fragment.place)
    if _is_another_object(body, first, own[0]):
        kept = _before_the_like(body, own, fragment, priced=False)
    elif fragment.form != "fragment" or (own[0].role == "object" and is_counted(own[0])):
        kept, own = _in_place_of(body, first, own)
    else:
        kept = _before_the_like(body, own, fragment)
    if fragment.subject and any(part.word == "dative" for part in kept):
        kept = tuple(replace(part, thing=fragment.subject) if part.word == "dative" else part for part in kept)
        fragment = replace(fragment, subject=None)
    if fragment.subject and any(part.thing and part.thing.kind == "name" for part in kept):
        raise unsupported("left-out verb after a name", fragment.place)
    if fragment.subject and len(own) == 1:
        own += tuple(part for part in body[first + 1 :] if part.role == "per")
    parts = (*opening_of(previous, fragment), *opening, *kept, *own)
    return replace(fragment, subject=fragment.subject or previous.subject, verb=previous.verb, parts=parts)


def _names_a_subject(lead: Part, body: Parts) -> bool:
    """After "Bo stands at 6 feet", the sister of "and his sister at 4 feet" does the standing."""
    definite = lead.role == "object" and lead.thing is not None and lead.thing.determiner == "the"
    return definite and not is_counted(lead) and has_amount(body[0].thing) and body[0].role == "phrase"


def _is_doubtful(fragment: Clause, previous: Clause, counted: Parts, lexicon: Lexicon) -> bool:
    """It may go with the pens of "3 boxes of 5 pens, ...", or break down the pages of "12 pages, 5 at night".

    After an amount with no noun, as in "20 of them and a sackful", "a" may stand for any number.
    """
    own = fragment.parts[after_opening(fragment) :]
    model, lead, inner = counted[0], own[0], counted[-1]
    if fragment.form != "fragment" or fragment.subject or lead.role != "object":
        return False
    if _is_no_count(lead, lexicon) or (model.role == "doing" and len(counted) > 1 and not any_amount(own)):
        return True
    if not _noun(model) and is_counted(lead) and not has_amount(lead.thing):
        return True
    may_go_inside = len(counted) > 1 and _is_a_count(inner, lexicon) and _is_a_count(lead, lexicon)
    if may_go_inside and not any_amount(own[1:]) and _noun(lead) != _noun(model):
        return True
    to_several = inner.role == "phrase" and inner.thing is not None and inner.thing.plural and inner.word == "to"
    unqualified = (len(counted) == 1 and not after_opening(previous)) or to_several or fragment.link == ":"
    days = any(lexicon.is_a(_noun(part), "calendar") for part in own)
    unqualified = unqualified or (days and any(_noun(part) in ("week", "month", "year") for part in previous.parts))
    alike = _noun(lead) in ("", _noun(model)) and not (lead.thing and lead.thing.words)
    told_apart = any(part.role in ("phrase", "doing") for part in own) or bool(lead.thing and lead.thing.whole)
    return fragment.link in (",", ":") and previous.form != "fragment" and unqualified and alike and told_apart


def _is_no_count(part: Part, lexicon: Lexicon) -> bool:
    """The words after the number in "and 248 living abroad" describe things, and do not name them."""
    thing = part.thing or Thing()
    return not thing.plural and _is_a_count(part, lexicon) and any(word.endswith("ing") for word in thing.words[:1])


def _is_another_object(body: Parts, first: int, lead: Part) -> bool:
    """After "bought shoes for $9", "and 2 hats" goes with the shoes and not with their price."""
    priced = body[first].word in ("for", "at") and _is_money(body[first])
    return priced and lead.role == "object" and is_counted(lead) and not _is_money(lead) and bool(first)


def _is_money(part: Part) -> bool:
    return part.thing is not None and part.thing.head in ("dollar", "cent", "euro")


def _in_place_of(body: Parts, first: int, own: Parts) -> tuple[Parts, Parts]:
    """A bare amount plays the part of the first amount before it. Returns the parts taken over, and its own."""
    model, lead = body[first], next(at for at, part in enumerate(own) if is_counted(part))
    amount = replace(own[lead], role=model.role, word=model.word, clause=model.clause)
    receiver = any(part.word == "to" for part in own)
    kept = tuple(part for part in body[:first] if part.role != "mark" and not (part.word == "dative" and receiver))
    return kept, (*own[:lead], amount, *own[lead + 1 :])


def _before_the_like(body: Parts, own: Parts, fragment: Clause, *, priced: bool = True) -> Parts:
    """ "And shoes for $9" or "and for 3 hours" repeats the end of a clause, and takes what came before that."""
    shapes = [(part.role, part.word) for part in body]
    amount = next(part for part in own if is_counted(part))
    alike = any(part.word == amount.word and has_amount(part.thing) for part in body)
    if (priced and not alike) or (own[0].role, own[0].word) not in shapes:
        raise unsupported("list of unlike phrases", fragment.place)
    kept = body[: shapes.index((own[0].role, own[0].word))]
    if any_amount(kept) or any(is_counted(part) and part.role == "object" for part in kept):
        raise unsupported("list of unlike phrases", fragment.place)
    return tuple(part for part in kept if part.role != "mark")


def _as_subject(fragment: Clause, previous: Clause) -> Clause:
    """After "20 were in Europe", the amount of "and 10 in Asia" is a subject."""
    lead, *own = fragment.parts
    before = [(part.role, part.word) for part in previous.parts[after_opening(previous) :]]
    parallel = bool(own) and [(part.role, part.word) for part in own] == before[-len(own) :]
    if fragment.subject or lead.role != "object" or not has_amount(lead.thing) or not parallel or any_amount((*own,)):
        raise unsupported("list after a counted subject", fragment.place)
    kept = previous.parts[: -len(own)]
    return replace(previous, subject=lead.thing, parts=(*kept, *own), link=fragment.link, place=fragment.place)


def is_also_left(clause: Clause, previous: Clause, lexicon: Lexicon) -> bool:
    """In "she had 9 games and 4 files left" the files do not go anywhere."""
    things, others = clause.subject, previous.parts[-1].thing if previous.parts else None
    if clause.link != "and" or not _just_left(clause.verb) or previous.verb is None or clause.parts:
        return False
    if not (things and others and has_amount(things) and has_amount(others) and previous.verb.lemma in ("have", "be")):
        return False
    alive = any(lexicon.is_kind_of(things.head, kind) for kind in ("person", "animal"))
    alike = (things.head, things.words) == (others.head, others.words) or lexicon.is_kind_of(things.head, others.head)
    return bool(things.head) and not (alive or alike or lexicon.is_a(things.head, "role"))


def _just_left(verb: Verb | None) -> bool:
    return verb is not None and (verb.lemma, verb.tense, verb.passive) == ("leave", "past", False)
