"""Rewrites the many ways of wording a comparison into one."""

from collections.abc import Callable

from msgspec.structs import replace

from ...lexer import Token
from ...refusals import ambiguous, unsupported
from ...syntax import MEASURE_NOUNS, Clause, Part, Thing, Verb, has_amount, states_amount
from ..story import Story

_HELPING = ("do", "have")
_LOCATING = ("in", "on", "at")


def plain_comparison(clause: Clause, story: Story) -> Clause:
    _refuse_bargain(clause)
    clause = each_thing(clause, lambda thing: _as_mass(_as_measured(thing, story)))
    clause = _share_as_comparison(_age_as_comparison(clause), story)
    parts = tuple(_as_compound(part, clause, story) if part.role == "standard" else part for part in clause.parts)
    clause = replace(clause, parts=parts)
    return _attribute_from_standard(_share_setting(clause, story), story)


def restating(clause: Clause, before: list[Clause]) -> Clause:
    """ "That is 3 more than Bo has" says again, as a comparison, the one amount of the sentence before."""
    subject, verb = clause.subject, clause.verb
    pointing = subject and subject.kind == "pronoun" and subject.head in ("that", "this")
    if not (pointing and verb and verb.lemma == "be" and standard_of(clause) and clause.form == "full"):
        return clause
    if verb.negated or verb.mood:
        raise unsupported("negated amount", clause.place)
    stating = [one for one in before if states_amount(one)]
    own = next((part for part in clause.parts if part.role == "object" and part.thing), None)
    if own is None or own.thing is None or not stating or stating != before[-1:] or has_amount(stating[0].subject):
        raise unsupported('"that" for one of several amounts', clause.place)
    first, *others = [part for part in stating[0].parts if has_amount(part.thing)]
    if others and not (first.thing and first.thing.head == own.thing.head):
        raise unsupported('"that" for one of several amounts', clause.place)
    kept = [part for part in stating[0].parts if part not in others and part.role != "standard"]
    parts = [replace(first, thing=own.thing, place=own.place) if part is first else part for part in kept]
    parts += [part for part in clause.parts if part is not own]
    return replace(stating[0], parts=tuple(parts), form="restated", link="", place=clause.place)


def _refuse_bargain(clause: Clause) -> None:
    """To buy something "10% cheaper" changes its own price, and is no second amount."""
    amounts = [part.thing.amount for part in clause.parts if part.thing and part.thing.amount]
    cheaper = any(amount.attribute == "price" and amount.direction and amount.kind != "asked" for amount in amounts)
    if cheaper and clause.verb and clause.verb.lemma not in ("be", "cost") and not standard_of(clause):
        raise unsupported("cheaper without than", clause.place)


def _as_measured(thing: Thing, story: Story) -> Thing:
    """ "5 points higher" is 5 points more, "5 minutes faster" 5 minutes less, and "shorter" may oppose "taller"."""
    amount, lexicon = thing.amount, story.lexicon
    if amount is None:
        return thing
    dimension = lexicon.dimension(thing.head)
    number = amount.number if amount.kind == "scale" and amount.direction else None
    if number and number.form == "fraction" and dimension:
        reason = "This may be a fraction of the unit or of the other amount."
        raise ambiguous("a fraction more", reason, (number.start, number.end))
    if amount.attribute == "speed" and amount.direction and dimension == "time":
        return replace(thing, amount=replace(amount, attribute="", direction=-amount.direction))
    if amount.attribute == "speed" and (amount.direction or amount.kind == "scale"):
        raise unsupported("comparison of speeds")
    if amount.attribute == "height" and amount.direction and _is_not_a_height(thing, story):
        return replace(thing, amount=replace(amount, attribute=""))
    if amount.attribute == "length" and amount.direction < 0 and dimension != "time" and _is_about_height(story):
        return replace(thing, amount=replace(amount, attribute="height"))
    return thing


def _is_not_a_height(thing: Thing, story: Story) -> bool:
    if thing.head:
        return story.lexicon.dimension(thing.head) != "length"
    return all(story.lexicon.dimension(token.noun) != "length" for token in story.tokens)


def _is_about_height(story: Story) -> bool:
    nouns = story.lexicon.attribute_nouns
    named = {nouns.get(token.noun) for token in story.tokens}
    named |= {token.adjective.attribute for token in story.tokens if token.adjective and token.adjective.direction > 0}
    return "height" in named and "length" not in named


def _as_mass(thing: Thing) -> Thing:
    """ "20% more lemonade" is in whatever unit lemonade comes in."""
    amount = thing.amount
    if amount and amount.kind == "scale" and amount.direction and thing.head and not thing.plural:
        return replace(thing, amount=replace(amount, mass=True))
    return thing


def _age_as_comparison(clause: Clause) -> Clause:
    """To be "half the age Ann was 10 years ago" is to be half as old as she was then."""
    thing = clause.parts[-1].thing if clause.parts else None
    whole = thing.whole if thing else None
    if thing is None or thing.amount is None or whole is None or whole.head != "age" or not whole.parts:
        return clause
    if (said := whole.parts[0].clause) is None or said.subject is None or whole.parts[0].role != "relative":
        return clause
    old = replace(clause.parts[-1], thing=Thing(amount=replace(thing.amount, attribute="age")))
    standard = Part("standard", "as", clause=replace(said, parts=whole.parts[1:]), place=old.place)
    return replace(clause, parts=(*clause.parts[:-1], old, standard))


def _share_as_comparison(clause: Clause, story: Story) -> Clause:
    """Having "half the pens that Tom has", or "twice Monday's pens", is having so many times as many."""
    at = next((at for at, part in enumerate(clause.parts) if part.role == "object" and _is_share(part.thing)), None)
    if at is None or clause.verb is None or any(part.role == "standard" for part in clause.parts):
        return clause
    part, after = clause.parts[at], clause.parts[at + 1 :]
    thing = part.thing or Thing()
    whole, relative = thing.whole or Thing(), after[0].clause if after and after[0].role == "relative" else None
    verb = relative.verb if relative and relative.subject else None
    left = verb is not None and ("left" in verb.marks or any(one.word == "left" for one in after))
    if relative and verb and verb.lemma in (clause.verb.lemma, "do") and not left:
        compared, after = replace(relative, parts=after[1:]), ()
    elif whole.possessor and story.lexicon.is_a(whole.possessor.head, "time") and is_multiple(thing):
        compared = Clause(whole.possessor)
    else:
        return clause
    counted = replace(whole, determiner="", possessor=None, amount=thing.amount)
    standard = Part("standard", "as", clause=compared, place=part.place)
    return replace(clause, parts=(*clause.parts[:at], replace(part, thing=counted), *after, standard))


def _is_share(thing: Thing | None) -> bool:
    whole = thing.whole if thing and thing.amount and thing.amount.kind == "scale" else None
    plain = whole is not None and whole.kind == "noun" and whole.plural and not (whole.amount or whole.marks)
    return plain and whole is not None and whole.head not in MEASURE_NOUNS


def _as_compound(standard: Part, clause: Clause, story: Story) -> Part:
    """In "than her tomato plant" no tomato plants anything, or the verb would agree with it."""
    compared = standard.clause or Clause()
    subject, verb = compared.subject, compared.verb
    if subject is None or verb is None or compared.parts or subject.kind != "noun" or subject.plural:
        return standard
    last = _last_word(standard, story)
    counted = any(part.thing and part.thing.head == last.noun for part in clause.parts)
    if verb != Verb(verb.lemma, marks=verb.marks) or not (counted or last.text == verb.lemma) or last.text in _HELPING:
        return standard
    return replace(
        standard,
        clause=Clause(replace(subject, head=last.noun, plural=last.plural, words=(*subject.words, subject.head))),
    )


def _last_word(part: Part, story: Story) -> Token:
    return next(token for token in reversed(story.tokens) if token.end <= part.place[1])


def _share_setting(clause: Clause, story: Story) -> Clause:
    """In "twice as many cows as pigs on the farm" both are on the farm, and likewise with "every day"."""
    standard = standard_of(clause)
    compared = standard.clause if standard else None
    if standard is None or compared is None or compared.verb or clause.form == "question":
        return clause
    named = compared.subject
    if named is None or named.amount or named.determiner or story.lexicon.is_a(named.head, "time"):
        return clause
    kinds = {_setting_kind(part, story) for part in clause.parts}
    open_kinds = {"place", "per", *(("time",) if named.plural and named.kind == "noun" else ())} - kinds
    shared = tuple(part for part in compared.parts if _setting_kind(part, story) in open_kinds)
    own = replace(compared, parts=tuple(part for part in compared.parts if part not in shared))
    others = tuple(part for part in clause.parts if part is not standard)
    return replace(clause, parts=(*others, *shared, replace(standard, clause=own))) if shared else clause


def _setting_kind(part: Part, story: Story) -> str:
    if part.thing is None:
        return ""
    if has_amount(part.thing):
        return "per" if part.word == "in" and story.lexicon.dimension(part.thing.head) == "time" else ""
    if part.role == "per":
        return "per"
    if part.role != "phrase" or part.word not in _LOCATING:
        return ""
    return "time" if story.lexicon.is_a(part.thing.head, "time") else "place"


def _attribute_from_standard(clause: Clause, story: Story) -> Clause:
    """To be "3 more than twice his age" is to be that old."""
    standard = standard_of(clause)
    inner = standard.clause.subject if standard and standard.clause else None
    if inner is None or clause.verb is None or clause.verb.lemma != "be":
        return clause
    attribute = inner.amount.attribute if inner.amount else ""
    attribute = attribute or story.lexicon.attribute_nouns.get((inner.whole or inner).head, "")

    def measured(part: Part) -> Part:
        thing = part.thing if part.role == "object" else None
        if thing is None or thing.amount is None or thing.amount.attribute or not thing.amount.direction:
            return part
        return replace(part, thing=replace(thing, amount=replace(thing.amount, attribute=attribute)))

    return replace(clause, parts=tuple(map(measured, clause.parts))) if attribute else clause


def standard_of(clause: Clause) -> Part | None:
    return next((part for part in clause.parts if part.role == "standard"), None)


def is_multiple(thing: Thing) -> bool:
    return bool(thing.amount and thing.amount.number and thing.amount.number.form == "multiple")


def each_thing(clause: Clause, change: Callable[[Thing], Thing]) -> Clause:
    """Changes the subject and the noun phrase of each part, and those of the standard."""
    parts = tuple(
        replace(part, clause=each_thing(part.clause, change))
        if part.role == "standard" and part.clause
        else replace(part, thing=change(part.thing))
        if part.thing
        else part
        for part in clause.parts
    )
    return replace(clause, subject=clause.subject and change(clause.subject), parts=parts)
