"""Amounts that are the same as another, or as each other."""

from ..chart import Construction
from ..lexer import Token
from ..refusals import Place
from ..syntax import Amount, Clause, Part, Thing, Verb, states_amount

rule = Construction("likeness")

ALIKE, AT_ONCE = Part("mark", "alike"), Part("mark", "at once")


@rule(
    "Predicate -> Verb the same [age|height|length|width|depth|weight|distance|price|size]? Standard @",
    "is the same age as Bo",
)
def same_as(verb: Verb, attribute: Token | None, compared: Part, place: Place) -> Clause | None:
    thing = Thing(amount=Amount("scale", attribute=attribute.text if attribute else "", mass=True))
    return Clause(None, verb, (Part("object", thing=thing, place=place), compared)) if compared.word == "as" else None


@rule("Verb -> [is|are|was|were] equal|equivalent to", "is equal to")
def equal_to(word: Token) -> Verb:
    return Verb("be", "past" if word.is_a("past") else "present")


@rule(
    "Clause -> Opener* Subject Verb [all]? at|for? the same Alike? Adjunct* @",
    "each hat sold for the same price",
    cost=1,
)
def all_alike(
    openers: tuple[Part, ...],
    who: Thing,
    verb: Verb,
    every: Token | None,
    _: Token | None,
    parts: tuple[Part, ...],
    place: Place,
) -> Clause | None:
    """A remark that each is like the others, which only a division can use."""
    said = Clause(who, verb, (*openers, *parts, ALIKE), place=place)
    each = who.determiner == "each" or every or "all" in who.marks | verb.marks
    each = each or any(part.role == "per" or (part.thing and part.thing.determiner == "each") for part in parts)
    return said if each and not verb.negated and not states_amount(said) and not who.members else None


@rule("Adjunct -> at|of the same Alike", "at the same price")
def alike(word: Token) -> Part:
    return AT_ONCE if word.text == "time" else ALIKE


@rule("Alike -> [price|size|length|weight|distance|time|value]", "price")
def alike_in(word: Token) -> Token:
    return word
