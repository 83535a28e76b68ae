"""Fills in what a sentence leaves out, so that each clause stands alone, and puts its clauses in time order."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..lexicon import Lexicon
from ..refusals import unsupported
from ..syntax import Clause, Part, Thing, Verb

_FRONTED = Part("mark", "fronted")


def complete(clauses: Sequence[Clause], lexicon: Lexicon) -> list[Clause]:
    done: list[Clause] = []
    listed: list[int] = []
    for clause in clauses:
        previous = next((other for other in reversed(done) if other.form not in ("aside", "relative")), None)
        if clause.form == "continued" and done and done[-1].form != "aside":
            done[-1] = replace(
                done[-1], parts=done[-1].parts + clause.parts, place=(done[-1].place[0], clause.place[1])
            )
            continue
        if clause.form == "relative":
            clause = _with_antecedent(clause, done)
        elif clause.form == "fragment" and previous:
            listed = [*(listed or [done.index(previous)]), len(done)]
            clause = _as_before(clause, previous)
        elif clause.form == "full" and clause.subject is None:
            clause = _same_subject(clause, previous, done)
        elif clause.form in ("fragment", "continued"):
            raise unsupported("phrase without a clause", clause.place)
        if listed and clause.form not in ("fragment", "relative"):
            _share_the_end(done, listed, lexicon)
            listed = []
        done.append(clause)
    _share_the_end(done, listed, lexicon)
    return _in_time_order([piece for clause in done for piece in _split(clause, lexicon)])


def has_amount(thing: Thing | None) -> bool:
    """Whether it gives an amount in so many words, which "a pen" does not."""
    amount = thing.amount if thing else None
    return amount is not None and not (amount.number and amount.number.form == "implied" and not amount.direction)


def _with_antecedent(clause: Clause, done: list[Clause]) -> Clause:
    before = done[-1] if done else clause
    parts = [part for other in _with_standards(before) for part in (Part("", thing=other.subject), *other.parts)]
    things = [part.thing for part in parts if part.thing]
    if before.form == "aside" or not things or clause.verb is None:
        raise unsupported("relative clause", clause.place)
    thing = things[-1]
    if clause.verb.lemma == "be" and any(
        part.role == "standard" or (part.thing and part.thing.whole) for part in clause.parts
    ):
        amounts = [part for part in before.parts if has_amount(part.thing)]
        if len(amounts) == 1 and thing.kind != "name":
            return replace(_as_before(clause, before), form="restated")
    marks = thing.marks | {"antecedent"}
    return replace(
        clause, subject=replace(thing, amount=None, size=None, determiner=thing.determiner or "the", marks=marks)
    )


def _with_standards(clause: Clause) -> list[Clause]:
    inner = [part.clause for part in clause.parts if part.role == "standard" and part.clause]
    return [clause, *(_with_standards(inner[0]) if inner else ())]


def _same_subject(clause: Clause, previous: Clause | None, done: list[Clause]) -> Clause:
    if previous is None or done[-1].form == "aside" or previous.verb is None or clause.verb is None:
        raise unsupported("left-out subject", clause.place)
    verb = clause.verb
    if previous.verb.negated or previous.form == "question":
        raise unsupported("left-out subject", clause.place)
    if verb.tense == "present" and not verb.mood:
        verb = replace(verb, mood=previous.verb.mood)
    subject = previous.subject
    if subject and subject.amount and has_amount(subject):
        subject = replace(subject, amount=None, determiner="the")
    return replace(clause, subject=subject, verb=verb, parts=_opening(previous, clause) + clause.parts)


def _opening(previous: Clause, clause: Clause) -> tuple[Part, ...]:
    """What opened the clause before holds for this one too, unless it has an opening of its own."""
    if _FRONTED in clause.parts or _FRONTED not in previous.parts or clause.link == "then":
        return ()
    parts = previous.parts[: previous.parts.index(_FRONTED) + 1]
    return tuple(part for part in parts if part.role != "doing" and not has_amount(part.thing))


def _as_before(fragment: Clause, previous: Clause) -> Clause:
    """ "And 4 pears" takes the subject, the verb and what stood between the verb and the amount."""
    if previous.form == "question":
        raise unsupported("list inside a question", fragment.place)
    body = previous.parts[previous.parts.index(_FRONTED) + 1 :] if _FRONTED in previous.parts else previous.parts
    first = next(
        (index for index, part in enumerate(body) if part.thing and part.thing.amount and part.word != "dative"), None
    )
    if has_amount(previous.subject) and (first is None or not has_amount(body[first].thing)):
        raise unsupported("list after a counted subject", fragment.place)
    if first is None:
        raise unsupported("amount without a verb", fragment.place)
    parts = list(fragment.parts)
    lead = next(index for index, part in enumerate(parts) if part.thing and part.thing.amount)
    parts[lead] = replace(parts[lead], role=body[first].role, word=body[first].word)
    own = {part.word for part in parts}
    kept = [part for part in body[:first] if not (part.word == "dative" and "to" in own) and part.role != "mark"]
    if body[first].role == "doing":
        parts[lead] = replace(parts[lead], clause=body[first].clause)
    parts[lead:lead] = kept
    subject = fragment.subject or previous.subject
    if fragment.subject and any(part.word == "dative" for part in kept):
        raise unsupported("left-out verb after a receiver", fragment.place)
    return replace(fragment, subject=subject, verb=previous.verb, parts=_opening(previous, fragment) + tuple(parts))


def _share_the_end(done: list[Clause], listed: list[int], lexicon: Lexicon) -> None:
    """In "2 red and 3 blue pens on Monday", the noun and the closing words belong to every member."""
    if not listed:
        return
    last = done[listed[-1]]
    at = _amount_at(last)
    ending = last.parts[at + 1 :]
    priced = any(has_amount(part.thing) for part in ending)
    each = any(
        part.word == "each" or part.role == "per" or (part.thing and part.thing.determiner == "each") for part in ending
    )
    for index in listed[:-1]:
        clause, position = done[index], _amount_at(done[index])
        parts = list(clause.parts)
        thing, model = parts[position].thing, last.parts[at].thing
        if thing and model and _lacks_noun(thing, lexicon) and model.words:
            parts[position] = replace(
                parts[position], thing=replace(thing, head=model.head, words=(*thing.words, thing.head), plural=True)
            )
        if (
            all(part.role == "particle" for part in parts[position + 1 :])
            and _FRONTED not in last.parts[len(_opening(clause, Clause())) :]
        ):
            if priced and not each:
                ending = (*ending, Part("mark", "shared"))
                done[listed[-1]] = replace(last, parts=(*last.parts, Part("mark", "shared")))
            elif last.subject == clause.subject and (priced or _FRONTED not in clause.parts):
                parts += [part for part in ending if part.role != "standard" or _compare_alike(thing, model)]
        done[index] = replace(clause, parts=tuple(parts))


def _compare_alike(thing: Thing | None, model: Thing | None) -> bool:
    """Whether one "than" or "as" can serve both: "3 more pens and 2 fewer cups than Bo"."""
    kinds = {one.amount.kind for one in (thing, model) if one and one.amount}
    return len(kinds) == 1 and _compares(thing)


def _compares(thing: Thing | None) -> bool:
    return bool(
        thing and thing.amount and (thing.amount.direction or (thing.amount.kind == "scale" and not thing.whole))
    )


def _amount_at(clause: Clause) -> int:
    start = clause.parts.index(_FRONTED) + 1 if _FRONTED in clause.parts else 0
    found = [
        at for at, part in enumerate(clause.parts) if part.thing and part.thing.amount and "dative" not in part.word
    ]
    return next((at for at in found if at >= start), found[0])


def _lacks_noun(thing: Thing, lexicon: Lexicon) -> bool:
    """A singular word after a number above one is a modifier: "2 apple and 4 pecan pies"."""
    number = thing.amount.number if thing.amount else None
    many = number is None or number.value > 1 or lexicon.is_a(thing.head, "contrast")
    return many and bool(thing.head) and not thing.plural and not thing.content and not lexicon.dimension(thing.head)


def _split(clause: Clause, lexicon: Lexicon) -> list[Clause]:
    """A listed subject gives one clause a member, and "after eating 3" is a clause of its own."""
    subject = clause.subject
    if (
        subject
        and subject.members
        and all(member.amount for member in subject.members)
        and subject.head != "difference"
    ):
        model = subject.members[-1]
        members = [
            replace(member, head=model.head, words=(*member.words, member.head), plural=True)
            if _lacks_noun(member, lexicon) and model.words
            else member
            for member in subject.members
        ]
        if any(has_amount(part.thing) for part in clause.parts) and not any(
            part.word == "each" for part in clause.parts
        ):
            raise unsupported("one amount for a listed subject", clause.place)
        return [replace(clause, subject=replace(member, parts=subject.parts)) for member in members]
    for index, part in enumerate(clause.parts):
        if (
            part.role == "doing"
            and part.word == "after"
            and has_amount(part.thing)
            and part.clause
            and part.clause.verb
        ):
            fronted = _FRONTED in clause.parts[index:]
            end = clause.parts.index(_FRONTED) if fronted else len(clause.parts)
            inner = (Part("object", thing=part.thing, place=part.place), *clause.parts[index + 1 : end])
            event = Clause(subject, Verb(part.clause.verb.lemma, "past"), inner, place=part.place)
            rest = (*clause.parts[:index], *clause.parts[end:], Part("mark", "then"))
            return [event, *_split(replace(clause, parts=rest), lexicon)]
    return [clause]


def _in_time_order(clauses: list[Clause]) -> list[Clause]:
    ordered: list[Clause] = []
    for index, clause in enumerate(clauses):
        earlier = clause.link == "after" if index else False
        if earlier and ordered[-1].form != "question":
            main = ordered.pop()
            ordered += [clause, replace(main, parts=(*main.parts, Part("mark", "then")))]
        elif index == 1 and clauses[0].link == "before" and clause.form != "question":
            ordered.insert(0, clause)
        elif index == 1 and clauses[0].link == "after" and clause.form != "aside":
            ordered.append(replace(clause, parts=(*clause.parts, Part("mark", "then"))))
        else:
            ordered.append(clause)
    return ordered
