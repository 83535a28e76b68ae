"""Clauses that hold more than one statement: an amount inside a standard, or "2 of each"."""

from msgspec.structs import replace

from ..refusals import unsupported
from ..syntax import Clause, Part, Thing, has_amount
from .keys import GAINS
from .story import Story


def unpacked(clause: Clause, story: Story) -> list[Clause]:
    return _with_stated_standard(clause) or _for_each_kind(clause, story) or [clause]


def _with_stated_standard(clause: Clause) -> list[Clause]:
    """ "Than Bo's 2 miles" says how far Bo runs."""
    standard = next((part for part in clause.parts if part.role == "standard"), None)
    compared = standard.clause if standard else None
    named = compared.subject if compared and not compared.verb and not compared.parts else None
    if standard is None or named is None or clause.form == "question" or clause.verb is None:
        return []
    if not (has_amount(named) and named.possessor and named.possessor.kind == "name") or named.whole:
        return []
    other, stated = named.possessor, replace(named, possessor=None, determiner="")
    premise = Clause(other, clause.verb, (Part("object", thing=stated, place=standard.place),), place=standard.place)
    parts = tuple(replace(part, clause=Clause(other)) if part is standard else part for part in clause.parts)
    return [replace(clause, parts=parts), premise]


def _for_each_kind(clause: Clause, story: Story) -> list[Clause]:
    """After "9 apples and 6 pears", "she ate 2 of each" is 2 apples and 2 pears."""
    part = next((part for part in clause.parts if part.role == "object" and _is_of_each(part.thing)), None)
    if part is None or part.thing is None or part.thing.whole is None or clause.form == "question":
        return []
    told = [fact for fact in story.facts if not fact.has("implied", "mirror") and not fact.key.is_money]
    sorts, kind = list(dict.fromkeys(fact.key.sort for fact in told)), part.thing.whole.head
    listed = len({(fact.key.owner, fact.key.verb) for fact in told}) == 1 and len(sorts) == len(told) > 1
    held = all((fact.is_state or fact.key.role in GAINS) and not fact.key.pers for fact in told)
    plain = all(not sort.content and (not kind or story.lexicon.is_kind_of(sort.head, kind)) for sort in sorts)
    if not (listed and held and plain) or sum(has_amount(one.thing) for one in clause.parts) > 1:
        raise unsupported("some of each", clause.place)
    things = [Thing(sort.head, tuple(sorted(sort.words)), plural=True, amount=part.thing.amount) for sort in sorts]
    rows = [tuple(replace(one, thing=thing) if one is part else one for one in clause.parts) for thing in things]
    return [replace(clause, parts=row, place=(clause.place[0], part.place[0])) for row in rows]


def _is_of_each(thing: Thing | None) -> bool:
    whole = thing.whole if thing and thing.amount and thing.amount.kind == "number" else None
    return whole is not None and whole.determiner == "each" and not (whole.words or whole.content)
