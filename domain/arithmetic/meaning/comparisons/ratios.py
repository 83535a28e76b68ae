"""Sharing in a ratio: "Al and Bo share 30 sweets in the ratio 2:3" is a total and a comparison."""

from msgspec.structs import replace

from ...refusals import unsupported
from ...rules.ratios import as_number, scale_between
from ...syntax import MEASURE_NOUNS, Amount, Clause, Part, Thing, Verb, has_amount
from ..story import Story

_AMONG = ("between", "among", "amongst")


def in_shares(clause: Clause, story: Story) -> list[Clause]:
    """The clause as it is, or what the sharers get in all and then how each share compares with the first."""
    ratio = next((part for part in clause.parts if part.role == "ratio" and part.thing), None)
    if ratio is None or ratio.thing is None:
        return [clause]
    terms = [one.amount.number for one in ratio.thing.members if one.amount and one.amount.number]
    if len(terms) == 2 and (compared := _side_by_side(clause, ratio, scale_between(*terms))):
        return [compared]
    shared, *others = [part for part in clause.parts if part is not ratio] or [ratio]
    among = [part.thing for part in others if part.word in _AMONG]
    group = among[0] if among else clause.subject
    verb = clause.verb or Verb("be")
    sharing = story.lexicon.verb_class.get(verb.lemma) == "share" and not (verb.negated or verb.passive)
    named = group is not None and len(group.members) == len(terms) and all(one.kind == "name" for one in group.members)
    if group is None or not (sharing and named) or shared.role != "object" or len(others) > len(among):
        raise unsupported("ratio", ratio.place)
    if not has_amount(shared.thing):
        raise unsupported("ratio", ratio.place)
    gets = replace(clause, subject=group, verb=Verb("get", verb.tense), parts=(shared, Part("mark", "total")))
    standard = Part("standard", "as", clause=Clause(group.members[0]), place=ratio.place)
    shares = [Part("object", thing=Thing(amount=scale_between(term, terms[0])), place=ratio.place) for term in terms]
    pairs = zip(group.members[1:], shares[1:], strict=True)
    return [gets, *(replace(gets, subject=member, parts=(share, standard)) for member, share in pairs)]


def _side_by_side(clause: Clause, ratio: Part, amount: Amount) -> Clause | None:
    """ "The ages of Al and Bo are in the ratio 2:3" and "Al and Bo have pens in the ratio 2:3" only compare."""
    named, others = clause.subject or Thing(), tuple(part for part in clause.parts if part is not ratio)
    lemma = clause.verb.lemma if clause.verb and not clause.verb.negated else ""
    listed = named.content.members if named.content and named.head in MEASURE_NOUNS else ()
    sides = [replace(named, plural=False, content=one) for one in listed]
    sides = sides or [replace(as_number(one), parts=named.parts) for one in named.members if one.kind == "noun"]
    if lemma == "be" and len(sides) == 2 and not others:
        compared = Part("object", thing=Thing(amount=amount, whole=sides[1]), place=ratio.place)
        return replace(clause, subject=sides[0], parts=(compared,))
    things = others[0].thing if len(others) == 1 and others[0].role == "object" else None
    if lemma == "have" and things and len(things.members) == 2 and not named.members:
        standard = Part("standard", "as", clause=Clause(things.members[1]), place=ratio.place)
        return replace(clause, parts=(replace(others[0], thing=replace(things.members[0], amount=amount)), standard))
    if lemma == "have" and len(named.members) == 2 and things and not (things.amount or things.determiner):
        standard = Part("standard", "as", clause=Clause(named.members[1]), place=ratio.place)
        compared = replace(others[0], thing=replace(things, amount=amount))
        return replace(clause, subject=named.members[0], parts=(compared, standard))
    return None
