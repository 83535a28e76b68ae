"""What follows a verb as a whole: its particle, its one or two objects, and the parts after them."""

from itertools import pairwise

from msgspec.structs import replace

from ..chart import Construction
from ..lexer import Token
from ..refusals import Place
from ..syntax import (
    MEASURE_NOUNS,
    Part,
    Thing,
    Verb,
    has_amount,
    is_counted,
)
from .parts import PERIODS, Parts, is_adverb

rule = Construction("complements")

_PLACING = ("in", "on", "over", "around", "outside", "inside", "along")


@rule("Particle -> <particle> @", "away")
@rule("Particle -> [rid] of @", "rid of")
def verb_particle(word: Token, place: Place) -> Part:
    return Part("particle", word.text, place=place)


@rule("Complement -> Particle? <harmless>|<mark>? only|just|exactly? Object Adjunct*", "away 3 pens to Bo")
def one_object(before: Part | None, word: Token | None, first: Part, parts: Parts) -> Parts | None:
    thing = first.thing or Thing()
    if word and word.value:
        if word.text in ("remaining", "total", "left", "next", "combined", "leftover") or not thing.amount:
            return None
        parts = (*parts, Part("mark", word.value))
    placed = before and before.word in _PLACING and (not thing.amount or thing.head in PERIODS)
    if is_adverb(thing) or placed or is_miscompared(thing, parts) or not _follow_well((first, *parts)):
        return None
    if thing.whole and _is_cut_wrongly(thing.whole, parts):
        return None
    return (before, first, *parts) if before else (first, *parts)


def is_miscompared(thing: Thing, following: Parts) -> bool:
    """After "twice as many", "as" begins the standard and is no preposition."""
    return thing.amount is not None and thing.amount.kind == "scale" and any(part.word == "as" for part in following)


def _follow_well(parts: Parts) -> bool:
    """ "A bath" is a rate only after an amount, and "he has to pay $5" is no relative clause.

    In "in his house and spares in the car", the "and" begins a second member, which has no number, and
    so it does in "to Bo and Al too".
    """
    for earlier, part in pairwise(parts):
        if (part.role, part.word) == ("per", "a") and earlier.role == "doing" and not is_counted(earlier):
            return False
        if earlier.role == part.role == "phrase" and earlier.word == part.word and _is_group(earlier):
            return False
        if (earlier.word, part.role, part.word) == ("to", "mark", "") and _is_group(earlier):
            return False
        having = earlier.role == "relative" and earlier.clause and (earlier.clause.verb or Verb("")).lemma == "have"
        if having and (part.role, part.word) == ("doing", "to") and has_amount(part.thing):
            return False
    return True


def _is_group(part: Part) -> bool:
    return part.thing is not None and bool(part.thing.members) and not part.thing.amount


def _is_cut_wrongly(whole: Thing, following: Parts) -> bool:
    """In "half of the money he earned on a hat", "he earned" belongs to the money and the hat to the clause."""
    if whole.head not in MEASURE_NOUNS and whole.parts and whole.parts[0].role in ("phrase", "doing"):
        return bool(whole.parts[0].word) or whole.parts[-1].role == "phrase"
    relative = any(part.role == "relative" for part in (*whole.parts, *following))
    return whole.head in (*MEASURE_NOUNS, "money") and relative and bool(following)


@rule("Complement -> Object Particle? <harmless>? Quantity Adjunct* @", "Bo 3 pens", cost=1)
def two_objects(
    receiver: Part, between: Part | None, _: Token | None, thing: Thing, parts: Parts, place: Place
) -> Parts | None:
    if receiver.thing is None:
        return None
    bare = receiver.thing.kind == "noun" and not receiver.thing.determiner and not is_counted(receiver)
    if bare and not (receiver.thing.plural and thing.head == "dollar"):
        return None
    if receiver.thing.head == "dollar" or (is_counted(receiver) and not receiver.thing.head):
        return None
    given = Part("object", thing=thing, place=(receiver.place[1] + 1, parts[0].place[0] if parts else place[1]))
    return (replace(receiver, role="phrase", word="dative"), *([between] if between else []), given, *parts)


@rule("Complement -> Adjunct+", "for 3 hours")
def no_object(parts: Parts) -> Parts | None:
    return None if parts[0].word in ("up", "off", "down") and is_counted(parts[0]) else parts
