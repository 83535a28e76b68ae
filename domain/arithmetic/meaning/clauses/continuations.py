"""Words after a comma or an "and" that make no clause of their own, and only lengthen the one before."""

from msgspec.structs import replace

from ...refusals import unsupported
from ...syntax import Clause, Part, Thing, any_amount, has_amount


def lengthened(clause: Clause, last: Clause) -> Clause | None:
    """`last` with the words of `clause`, where they are no clause of their own."""
    if clause.form == "continued" and last.form != "aside":
        return replace(last, parts=last.parts + clause.parts, place=(last.place[0], clause.place[1]))
    if clause.form == "fragment" and last.form == "question":
        return _within_question(clause, last)
    if clause.form == "fragment" and clause.link == ":" and _is_announced(last):
        return _as_announced(clause, last)
    return _within_phrase(clause, last) if clause.form == "fragment" else None


def _within_question(fragment: Clause, question: Clause) -> Clause:
    """In "how much will he pay for 3 pens and 2 hats" each member is given in the question."""
    named, (lead, *others) = question.subject, fragment.parts
    nominal = named is not None and bool(named.parts) and has_amount(named.parts[-1].thing)
    parts = named.parts if named and nominal else question.parts
    model = parts[-1] if parts else Part("")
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


def _within_phrase(fragment: Clause, previous: Clause) -> Clause | None:
    """In "5 tables with 2 men and 3 women at each table" the list is inside the phrase, and so is what ends it."""
    (lead, *ending), model = fragment.parts, previous.parts[-1] if previous.parts else Part("")
    counted = any(part.thing and part.thing.amount for part in previous.parts[:-1])
    if model.word not in ("with", "of") or not has_amount(model.thing) or not counted:
        return None
    apiece = bool(ending) and ending[-1].thing is not None and ending[-1].thing.determiner == "each"
    single = model.word == "with" and (previous.parts[-2].thing or Thing()).determiner == "a"
    inside = apiece or (single and has_amount(lead.thing) and all(part.word == "total" for part in ending))
    if fragment.subject or lead.role != "object" or any_amount((*ending,)) or not inside:
        return None
    parts = (*previous.parts, *ending, replace(lead, role="member", word=model.word), *ending)
    return replace(previous, parts=parts, place=(previous.place[0], fragment.place[1]))


def _is_announced(previous: Clause) -> bool:
    """Whether the clause only announces a list: "he bought the following:", "she has some pets:"."""
    last = previous.parts[-1].thing if previous.parts else None
    if last is None or previous.parts[-1].role != "object" or has_amount(previous.subject):
        return False
    vague = last.amount is not None and last.amount.kind == "vague" and not last.words
    return ("following" in last.words or vague) and not any_amount(previous.parts[:-1])


def _as_announced(fragment: Clause, previous: Clause) -> Clause:
    """The first member of an announced list stands in the place of the words that announce it."""
    return replace(previous, parts=previous.parts[:-1] + fragment.parts, place=(previous.place[0], fragment.place[1]))
