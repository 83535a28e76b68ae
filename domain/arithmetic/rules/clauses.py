"""One clause: what opens it, its predicate, and how these go with a subject."""

from itertools import takewhile

from msgspec.structs import replace

from ..chart import Construction
from ..lexer import Token
from ..refusals import Place
from ..syntax import (
    FRONTED,
    Amount,
    Clause,
    Part,
    Thing,
    Verb,
    any_amount,
    has_amount,
)
from .parts import PERIODS, Parts

rule = Construction("clauses")


def row(*groups: Parts | Part | None) -> Parts:
    """The parts that are there, in order."""
    return tuple(part for group in groups if group for part in ((group,) if isinstance(group, Part) else group))


@rule("Opener -> Adjunct Comma?", "on Monday,")
def opener(part: Part, comma: Token | None) -> Part | None:
    timed = part.thing is not None and part.thing.head in PERIODS
    if part.role == "per" and not (comma or timed or (part.thing and part.thing.amount)):
        return None
    if part.thing and part.thing.head in ("his", "her") and not comma:
        return None
    if (part.role, part.word) in (("phrase", "out"), ("mark", "left")):
        return None
    return None if part.role in ("particle", "relative") or part.word in ("a", "each", "of") else part


@rule("Opener -> <vague>|a little|short? <time>|while|moment|moments|time later ,?", "a few minutes later,", cost=-1)
def soon_after(*_: Token) -> Part:
    return Part("mark", "then")


@rule("Opener -> [outside|inside] , @", "outside,")
def opening_side(word: Token, place: Place) -> Part:
    return Part("particle", word.text, place=place)


@rule("Opener -> back [at|in] Single ,? @", "back at the camp,")
def opening_back(word: Token, thing: Thing, place: Place) -> Part:
    return Part("phrase", word.text, thing, place=place)


@rule("Opener -> there|here ,", "there,")
def idle_opener() -> Part:
    return Part("mark")


@rule("Opener -> out of Whole ,? @", "out of the 20 pens,")
@rule("Opener -> of Whole ,? @", "of the 20 pens,", cost=1)
def opening_whole(thing: Thing, place: Place) -> Part:
    return Part("phrase", "out of", thing, place=place)


@rule("Opener -> out? of Whole Relative Adjunct* ,? @", "of the 20 boys who came to the fair,", cost=2)
def opening_whole_that(thing: Thing, relative: Part, parts: Parts, place: Place) -> Part | None:
    """Where they are all counted, what is said of them only sets the scene."""
    if any_amount(parts) or _is_negated(relative):
        return None
    return opening_whole(thing if has_amount(thing) else replace(thing, parts=(relative, *parts)), place)


def _is_negated(relative: Part) -> bool:
    return bool(relative.clause and relative.clause.verb and relative.clause.verb.negated)


@rule("Opener -> for Single Relative , @", "for every car she washes,", cost=-3)
def opening_rate(thing: Thing, relative: Part, place: Place) -> Part | None:
    return Part("phrase", "for", replace(thing, parts=(relative,)), place=place) if thing.determiner == "each" else None


@rule("Predicate -> Verb Complement? Standard?", "has 3 more than Bo")
def predicate(verb: Verb, found: Parts | None, standard: Part | None) -> Clause | None:
    parts = found or ()
    if (verb.lemma == "be" and not parts) or (verb.lemma == "leave" and verb.passive):
        return None
    if parts and (_mistakes_receiver(verb, parts) or _mistakes_particle(verb, parts)):
        return None
    amounts = [part.thing.amount for part in parts if part.thing and part.thing.amount]
    if standard and standard.word == "as" and amounts and all(amount.kind == "number" for amount in amounts):
        return None
    return Clause(None, verb, row(parts, standard))


def _mistakes_receiver(verb: Verb, parts: Parts) -> bool:
    """In "gave her 3 pens" she is the receiver, and in "sold her 3 pens" she may be either that or their owner."""
    first, thing = parts[0], parts[0].thing or Thing()
    if "two objects" not in verb.marks:
        return first.word == "dative"
    hers = first.role == "object" and thing.amount and thing.possessor and thing.possessor.head == "her"
    return bool(hers) and verb.lemma != "sell" and not any(part.word == "to" for part in _before_any_doing(parts))


def _before_any_doing(parts: Parts) -> Parts:
    return tuple(takewhile(lambda part: part.role != "doing", parts))


def _mistakes_particle(verb: Verb, parts: Parts) -> bool:
    """The "in" of "put in 3 coins" belongs to the verb, and that of "ran in 3 races" to the races."""
    first, phrasal = parts[0], verb.lemma in ("put", "take", "turn", "bring") and not verb.passive
    if first.role == "particle":
        placed = len(parts) > 1 and parts[1].role == "phrase" and parts[1].word not in ("on", "for", "", "of")
        return first.word in ("in", "on") and len(parts) > 1 and not (phrasal or placed)
    if first.word == "over" and verb.lemma in ("knock", "hand", "tip"):
        return has_amount(first.thing)
    counted = first.thing is not None and has_amount(first.thing) and first.thing.head not in (*PERIODS, "minute")
    return first.role == "phrase" and first.word == "in" and phrasal and counted


@rule("Predicate -> Verb Simple <count> <unit> Adjunct* @", "rides her bike 19 miles", cost=3)
def with_measure(verb: Verb, thing: Thing, number: Token, unit: Token, parts: Parts, place: Place) -> Clause | None:
    """How far or how long is the amount, and the bike only says how."""
    if thing.kind != "noun" or thing.plural or not unit.plural or "two objects" in verb.marks:
        return None
    measure = Thing(unit.noun, plural=True, amount=Amount("number", number.number))
    return Clause(
        None, verb, (Part("phrase", "on", thing, place=place), Part("object", "", measure, None, place), *parts)
    )


@rule("Predicate -> [let|lets] Quantity go Adjunct* @", "let 3 go")
def let_go(word: Token, thing: Thing, parts: Parts, place: Place) -> Clause:
    verb = Verb("release", "past" if word.text == "let" else "present")
    return Clause(None, verb, (Part("object", thing=thing, place=place), *parts))


@rule("Clause -> Opener* Subject Predicate @", "on Monday Tom ate 3 apples")
def clause(openers: Parts, who: Thing, said: Clause, place: Place) -> Clause | None:
    if who.head == "that" and openers and openers[-1].word == "out of":
        return None
    return Clause(who, said.verb, fronted(openers) + said.parts, place=place)


@rule("Clause -> Share ,? Single Verb Adjunct* @", "the rest he gave to Bo", cost=1)
def object_first(thing: Thing, who: Thing, verb: Verb, parts: Parts, place: Place) -> Clause | None:
    pointing = thing.whole is None or thing.whole.kind == "pronoun"
    if not pointing or who.kind == "noun" or who.head in ("that", "them", "it") or verb.lemma in ("be", "have"):
        return None
    return Clause(who, verb, (Part("object", thing=thing, place=place), *parts), place=place)


def fronted(openers: Parts) -> Parts:
    """The openers that say anything, and the mark of where they end."""
    telling = tuple(part for part in openers if part.word or part.role != "mark")
    return (*telling, FRONTED) if telling else ()
