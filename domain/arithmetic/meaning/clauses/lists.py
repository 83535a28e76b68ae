"""What the members of a list have in common: a noun, closing words, or the verb of a listed subject."""

from msgspec.structs import replace

from ...lexicon import Lexicon
from ...refusals import unsupported
from ...syntax import FRONTED, RESPECTIVELY, Amount, Clause, Part, Thing, Verb, after_opening, any_amount
from .gapping import Parts, opening_of

_SHARED = Part("mark", "shared")


def with_common_words(members: list[Clause], lexicon: Lexicon) -> list[Clause]:
    """In "2 red and 3 blue pens on Monday", the noun and the closing words belong to every member."""
    if not all(map(_amounts_at, members)):
        return members
    *others, last = members
    ending = _ending(last)
    if any_amount(_ending(others[0])) and any_amount(ending) and any(one.parts[-1].role == "object" for one in others):
        raise unsupported("list in which only some have a price", last.place)
    others = [_with_noun(clause, members, lexicon) for clause in others]
    sharing = [clause for clause in others if _leaves_end_open(clause, last)]
    if sharing and any_amount(ending) and not _is_apiece(ending):
        last = replace(last, parts=(*last.parts, _SHARED))
    else:
        others = [_with_ending(clause, last) if clause in sharing else clause for clause in others]
    if _is_periodic(ending, lexicon) and not all(_is_periodic(clause.parts, lexicon) for clause in others):
        raise unsupported("rate at the end of a list", last.place)
    return _respectively([*others, last]) if RESPECTIVELY in last.parts else [*others, last]


def _ending(clause: Clause) -> Parts:
    return clause.parts[_amount_at(clause) + 1 :]


def _listed(clause: Clause) -> Thing:
    return clause.parts[_amount_at(clause)].thing or Thing()


def _is_apiece(ending: Parts) -> bool:
    return any(
        one.word == "each" or one.role == "per" or (one.thing and one.thing.determiner == "each") for one in ending
    )


def _leaves_end_open(clause: Clause, last: Clause) -> bool:
    """Whether this member ends at its amount, and the last has no opening that would set it apart."""
    apart = FRONTED in last.parts[len(opening_of(clause, Clause())) :]
    return all(part.role == "particle" for part in _ending(clause)) and not apart


def _with_ending(clause: Clause, last: Clause) -> Clause:
    ending = _ending(last)
    if last.subject != clause.subject or (FRONTED in clause.parts and not any_amount(ending)):
        return clause
    alike = _compare_alike(_listed(clause), _listed(last))
    return replace(clause, parts=(*clause.parts, *(part for part in ending if part.role != "standard" or alike)))


def _with_noun(clause: Clause, members: list[Clause], lexicon: Lexicon) -> Clause:
    thing, model, at = _listed(clause), _listed(members[-1]), _amount_at(clause)
    if _is_bare(thing) and not _ending(clause) and _names_once(members):
        thing = replace(model, amount=_measured_as(thing, model))
    else:
        thing = _named_as(thing, model, lexicon)
    return replace(clause, parts=(*clause.parts[:at], replace(clause.parts[at], thing=thing), *_ending(clause)))


def _named_as(thing: Thing, model: Thing, lexicon: Lexicon) -> Thing:
    lacking = _lacks_noun(thing, lexicon) and model.words
    return replace(thing, head=model.head, words=(*thing.words, thing.head), plural=True) if lacking else thing


def for_each_subject(clause: Clause, lexicon: Lexicon) -> list[Clause]:
    """ "3 boys and 4 girls came" gives one clause a member, and "what do 3 pens and 2 hats cost" one question."""
    subject = clause.subject
    if not (subject and subject.members and all(one.amount for one in subject.members)) or subject.head == "difference":
        return [clause]
    members = [_named_as(member, subject.members[-1], lexicon) for member in subject.members]
    if clause.form == "question" and clause.verb and clause.verb.lemma == "cost":
        goods = tuple(Part("phrase", "for", member, place=clause.place) for member in members)
        return [replace(clause, subject=Thing("it", kind="pronoun"), parts=clause.parts + goods + subject.parts)]
    if any_amount(clause.parts) and clause.verb and clause.verb.lemma in ("share", "split", "divide"):
        there = replace(clause, subject=Thing("there", kind="pronoun"), verb=Verb("be", clause.verb.tense))
        counts = [replace(there, parts=(Part("object", thing=member, place=clause.place),)) for member in members]
        return [*counts, replace(clause, subject=Thing("they", kind="pronoun", plural=True))]
    if any_amount(clause.parts) and not any(part.word == "each" for part in clause.parts):
        raise unsupported("one amount for a listed subject", clause.place)
    return [replace(clause, subject=replace(member, parts=subject.parts)) for member in members]


def _respectively(clauses: list[Clause]) -> list[Clause]:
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


def _is_bare(thing: Thing) -> bool:
    return thing.amount is not None and thing == Thing(amount=Amount("number", thing.amount.number))


def _names_once(members: list[Clause]) -> bool:
    """Whether the list is like "3, 4 and 5 pens", where only the last number has a noun."""
    *others, last = map(_listed, members)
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


def _lacks_noun(thing: Thing, lexicon: Lexicon) -> bool:
    """A singular word after a number above one is a modifier: "2 apple and 4 pecan pies"."""
    number = thing.amount.number if thing.amount else None
    many = number is None or number.value > 1 or lexicon.is_a(thing.head, "contrast")
    return many and bool(thing.head) and not thing.plural and not thing.content and not lexicon.dimension(thing.head)
