"""Lists: a later member ("and 4 pears") takes what it leaves out from the clause that it is parallel to."""

from msgspec.structs import replace

from ..lexicon import Lexicon
from ..refusals import unsupported
from ..syntax import FRONTED, RESPECTIVELY, Amount, Clause, Part, Thing, Verb, after_opening, any_amount, has_amount


def opening_of(previous: Clause, clause: Clause) -> tuple[Part, ...]:
    """What opened the clause before holds for this one too, unless it has an opening of its own."""
    if FRONTED in clause.parts or clause.link == "then":
        return ()
    parts = previous.parts[: after_opening(previous)]
    return tuple(part for part in parts if part.role != "doing" and not has_amount(part.thing))


def as_before(fragment: Clause, previous: Clause) -> Clause:
    """ "And 4 pears" takes the subject, the verb and what stood between the verb and the amount."""
    body, start = previous.parts[after_opening(previous) :], after_opening(fragment)
    opening, own = fragment.parts[:start], fragment.parts[start:]
    first = next((at for at, part in enumerate(body) if _is_counted(part) and part.word != "dative"), None)
    if has_amount(previous.subject) and (first is None or not has_amount(body[first].thing)):
        return _as_subject(fragment, previous)
    if first is None:
        raise unsupported("amount without a verb", fragment.place)
    if sum(part.role == "object" for part in own) > 1:
        raise unsupported("list of unlike phrases", fragment.place)
    if _is_another_object(body, first, own[0]):
        kept = _before_the_like(body, own, fragment, priced=False)
    elif fragment.form != "fragment" or (own[0].role == "object" and _is_counted(own[0])):
        kept, own = _in_place_of(body, first, own)
    else:
        kept = _before_the_like(body, own, fragment)
    if fragment.subject and fragment.subject.amount and (previous.verb or Verb("")).lemma not in ("cost", "be"):
        raise unsupported("list of unlike phrases", fragment.place)
    if fragment.subject and any(part.word == "dative" for part in kept):
        kept = tuple(replace(part, thing=fragment.subject) if part.word == "dative" else part for part in kept)
        fragment = replace(fragment, subject=None)
    if fragment.subject and any(part.thing and part.thing.kind == "name" for part in kept):
        raise unsupported("left-out verb after a name", fragment.place)
    if fragment.subject and len(own) == 1:
        own += tuple(part for part in body[first + 1 :] if part.role == "per")
    parts = (*opening_of(previous, fragment), *opening, *kept, *own)
    return replace(fragment, subject=fragment.subject or previous.subject, verb=previous.verb, parts=parts)


Parts = tuple[Part, ...]


def _is_counted(part: Part) -> bool:
    return part.thing is not None and part.thing.amount is not None


def _is_another_object(body: Parts, first: int, lead: Part) -> bool:
    """After "bought shoes for $9", "and 2 hats" goes with the shoes and not with their price."""
    priced = body[first].word in ("for", "at") and _is_money(body[first])
    return priced and lead.role == "object" and _is_counted(lead) and not _is_money(lead) and bool(first)


def _is_money(part: Part) -> bool:
    return part.thing is not None and part.thing.head in ("dollar", "cent", "euro")


def _in_place_of(body: Parts, first: int, own: Parts) -> tuple[Parts, Parts]:
    """A bare amount plays the part of the first amount before it. Returns the parts taken over, and its own."""
    model, lead = body[first], next(at for at, part in enumerate(own) if _is_counted(part))
    amount = replace(own[lead], role=model.role, word=model.word, clause=model.clause)
    receiver = any(part.word == "to" for part in own)
    kept = tuple(part for part in body[:first] if part.role != "mark" and not (part.word == "dative" and receiver))
    return kept, (*own[:lead], amount, *own[lead + 1 :])


def _before_the_like(body: Parts, own: Parts, fragment: Clause, *, priced: bool = True) -> Parts:
    """ "And shoes for $9" or "and for 3 hours" repeats the end of a clause, and takes what came before that."""
    shapes = [(part.role, part.word) for part in body]
    amount = next(part for part in own if _is_counted(part))
    alike = any(part.word == amount.word and has_amount(part.thing) for part in body)
    if (priced and not alike) or (own[0].role, own[0].word) not in shapes:
        raise unsupported("list of unlike phrases", fragment.place)
    kept = body[: shapes.index((own[0].role, own[0].word))]
    if any_amount(kept) or any(_is_counted(part) and part.role == "object" for part in kept):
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


def within_question(fragment: Clause, question: Clause) -> Clause:
    """In "how much will he pay for 3 pens and 2 hats" each member is given in the question."""
    named, (lead, *others) = question.subject, fragment.parts
    nominal = named is not None and bool(named.parts) and has_amount(named.parts[-1].thing)
    parts = named.parts if named and nominal else question.parts
    model = parts[-1]
    stated = all(has_amount(part.thing) and not _is_unnumbered(part) for part in (model, lead))
    if fragment.subject or lead.role != "object" or not stated or any(part.role != "mark" for part in others):
        raise unsupported("list inside a question", fragment.place)
    parts = (*parts, replace(model, thing=lead.thing, place=lead.place), *others)
    question = replace(question, place=(question.place[0], fragment.place[1]))
    return (
        replace(question, subject=replace(named, parts=parts)) if named and nominal else replace(question, parts=parts)
    )


def _is_unnumbered(part: Part) -> bool:
    return part.thing is None or part.thing.amount is None or part.thing.amount.kind != "number"


def respectively(clauses: list[Clause]) -> list[Clause]:
    """ "Ann and Bo have 3 and 4 pens respectively" pairs the members of one group with the amounts."""
    things = [clauses[0].subject, *(part.thing for part in clauses[-1].parts)]
    groups = [thing for thing in things if thing and thing.members]
    if len(groups) != 1 or len(groups[0].members) != len(clauses) or groups[0].amount:
        raise unsupported("respectively", clauses[-1].place)
    return [_of_member(clause, groups[0], one) for clause, one in zip(clauses, groups[0].members, strict=True)]


def _of_member(clause: Clause, group: Thing, member: Thing) -> Clause:
    if group not in (clause.subject, *(part.thing for part in clause.parts)):
        raise unsupported("respectively", clause.place)
    parts = tuple(replace(part, thing=member) if part.thing == group else part for part in clause.parts)
    subject = member if clause.subject == group else clause.subject
    return replace(clause, subject=subject, parts=tuple(part for part in parts if part != RESPECTIVELY))


def is_announced(previous: Clause) -> bool:
    """Whether the clause only announces a list: "he bought the following:", "she has some pets:"."""
    last = previous.parts[-1].thing if previous.parts else None
    if last is None or previous.parts[-1].role != "object" or has_amount(previous.subject):
        return False
    vague = last.amount is not None and last.amount.kind == "vague" and not last.words
    return ("following" in last.words or vague) and not any_amount(previous.parts[:-1])


def as_announced(fragment: Clause, previous: Clause) -> Clause:
    """The first member of an announced list stands in the place of the words that announce it."""
    return replace(previous, parts=previous.parts[:-1] + fragment.parts, place=(previous.place[0], fragment.place[1]))


def share_the_end(done: list[Clause], listed: list[int], lexicon: Lexicon) -> None:
    """In "2 red and 3 blue pens on Monday", the noun and the closing words belong to every member."""
    if not listed or not all(_amounts_at(done[index]) for index in listed):
        return
    last = done[listed[-1]]
    at = _amount_at(last)
    ending = last.parts[at + 1 :]
    priced = any(has_amount(part.thing) for part in ending)
    each = any(
        part.word == "each" or part.role == "per" or (part.thing and part.thing.determiner == "each") for part in ending
    )
    own_price = [any(has_amount(part.thing) for part in done[one].parts[_amount_at(done[one]) + 1 :]) for one in listed]
    if own_price[0] and priced and any(done[one].parts[-1].role == "object" for one in listed):
        raise unsupported("list in which only some have a price", last.place)
    for index in listed[:-1]:
        clause, position = done[index], _amount_at(done[index])
        parts = list(clause.parts)
        thing, model = parts[position].thing, last.parts[at].thing
        if thing and model and lacks_noun(thing, lexicon) and model.words:
            parts[position] = replace(
                parts[position], thing=replace(thing, head=model.head, words=(*thing.words, thing.head), plural=True)
            )
        elif thing and model and _is_bare(thing) and len(parts) == position + 1 and _opens_alike(done, listed):
            parts[position] = replace(parts[position], thing=replace(model, amount=_measured_as(thing, model)))
        if (
            all(part.role == "particle" for part in parts[position + 1 :])
            and FRONTED not in last.parts[len(opening_of(clause, Clause())) :]
        ):
            if priced and not each:
                ending = (*ending, Part("mark", "shared"))
                done[listed[-1]] = replace(last, parts=(*last.parts, Part("mark", "shared")))
            elif last.subject == clause.subject and (priced or FRONTED not in clause.parts):
                parts += [part for part in ending if part.role != "standard" or _compare_alike(thing, model)]
        if _is_periodic(ending, lexicon) and not _is_periodic(tuple(parts), lexicon):
            raise unsupported("rate at the end of a list", last.place)
        done[index] = replace(clause, parts=tuple(parts))


def _is_bare(thing: Thing) -> bool:
    return thing.amount is not None and thing == Thing(amount=Amount("number", thing.amount.number))


def _opens_alike(done: list[Clause], listed: list[int]) -> bool:
    """Whether the list is like "3, 4 and 5 pens", where only the last number has a noun."""
    *others, last = (done[index].parts[_amount_at(done[index])].thing or Thing() for index in listed)
    plain = last.amount is not None and last.amount.kind == "number" and not last.amount.direction
    return plain and all(_is_bare(one) or one.head == last.head for one in others) and not (last.words or last.marks)


def _measured_as(thing: Thing, model: Thing) -> Amount | None:
    return model.amount and thing.amount and replace(model.amount, number=thing.amount.number)


def _is_periodic(parts: Parts, lexicon: Lexicon) -> bool:
    return any(part.role == "per" and part.thing and lexicon.is_a(part.thing.head, "time") for part in parts)


def _compare_alike(thing: Thing | None, model: Thing | None) -> bool:
    """Whether one "than" or "as" can serve both: "3 more pens and 2 fewer cups than Bo"."""
    kinds = {one.amount.kind for one in (thing, model) if one and one.amount}
    return len(kinds) == 1 and _compares(thing)


def _compares(thing: Thing | None) -> bool:
    return bool(
        thing and thing.amount and (thing.amount.direction or (thing.amount.kind == "scale" and not thing.whole))
    )


def _amount_at(clause: Clause) -> int:
    found = _amounts_at(clause)
    return next((at for at in found if at >= after_opening(clause)), found[0])


def _amounts_at(clause: Clause) -> list[int]:
    return [at for at, part in enumerate(clause.parts) if part.thing and part.thing.amount and part.word != "dative"]


def lacks_noun(thing: Thing, lexicon: Lexicon) -> bool:
    """A singular word after a number above one is a modifier: "2 apple and 4 pecan pies"."""
    number = thing.amount.number if thing.amount else None
    many = number is None or number.value > 1 or lexicon.is_a(thing.head, "contrast")
    return many and bool(thing.head) and not thing.plural and not thing.content and not lexicon.dimension(thing.head)
