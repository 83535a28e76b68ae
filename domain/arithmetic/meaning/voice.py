"""Brings a clause to its plain form: active, with its verb's particle, and with no "number of" phrase."""

from msgspec.structs import replace

from ..lexicon import Lexicon
from ..refusals import unsupported
from ..syntax import Clause, Part, Verb
from .ellipsis import has_amount
from .keys import CHANGES

_NEUTRAL_PARTICLES = (
    "to",
    "with",
    "for",
    "through",
    "up",
    "down",
    "over",
    "around",
    "home",
    "in",
    "on",
    "there",
    "here",
    "along",
    "outside",
    "inside",
)


def active(clause: Clause, lexicon: Lexicon) -> Clause:
    """Reads "3 were eaten by Bo" as "Bo ate 3", "Bo was given 3" as "Bo got 3" and "is made of 3" as "has 3"."""
    verb, subject = clause.verb, clause.subject
    if verb is None or subject is None or not verb.passive:
        return clause
    verb = replace(verb, passive=False)
    held = next((part for part in clause.parts if part.word in ("with", "of", "into") and part.thing), None)
    role = lexicon.verb_class.get(verb.lemma)
    if held and has_amount(held.thing) and not has_amount(subject) and (role not in CHANGES or role == "make"):
        counted = subject.determiner in ("each", "a") or not subject.plural
        if counted or held.word != "into":
            parts = tuple(replace(part, role="object", word="") if part is held else part for part in clause.parts)
            return replace(clause, verb=replace(verb, lemma="have"), parts=parts)
    if verb.lemma == "leave":
        return replace(clause, verb=replace(verb, lemma="be", marks=verb.marks | {"left"}))
    if any(part.role == "object" for part in clause.parts):
        if verb.lemma not in ("give", "pay", "award", "send", "hand"):
            raise unsupported("passive with an object", clause.place)
        parts = tuple(replace(part, word="from") if part.word == "by" else part for part in clause.parts)
        return replace(clause, verb=replace(verb, lemma="get"), parts=parts)
    if verb.lemma in ("make", "turn", "convert") and held and held.word == "into":
        verb = replace(verb, lemma="use")
    agent = next((part for part in clause.parts if part.word == "by" and part.role == "phrase"), None)
    rest = [part for part in clause.parts if part is not agent]
    rest.insert(after_opening(clause), Part("object", "", subject, place=clause.place))
    return replace(clause, subject=agent.thing if agent else None, verb=verb, parts=tuple(rest))


def after_opening(clause: Clause) -> int:
    return next((index + 1 for index, part in enumerate(clause.parts) if part.word == "fronted"), 0)


def sense(clause: Clause, lexicon: Lexicon) -> tuple[str, tuple[Part, ...]]:
    """The verb with its particle, where that changes what it does, and the parts that remain."""
    written, parts = (clause.verb or Verb("be")).lemma, clause.parts
    direct = any(part.role == "object" for part in parts)
    for index in range(after_opening(clause), len(parts)):
        part, phrase = parts[index], f"{written} {parts[index].word}"
        role = lexicon.verb_class.get(phrase)
        if role and part.role == "particle":
            return phrase, parts[:index] + parts[index + 1 :]
        if role and part.role == "phrase" and role in ("have", "need") and not direct:
            return phrase, (*parts[:index], replace(part, role="object", word=""), *parts[index + 1 :])
        if role and part.role == "phrase" and part.word != "in" and direct != (role in ("arrive", "depart")):
            return phrase, (*parts[:index], replace(part, word="at"), *parts[index + 1 :])
    lemma = lexicon.synonyms.get(written, written)
    lemma = lemma if lemma in lexicon.verb_class else written
    for part in parts:
        telling = part.role == "particle" and part.word not in _NEUTRAL_PARTICLES
        if telling and lexicon.verb_class.get(lemma) not in ("lose", "sell", "share"):
            return f"{lemma} {part.word}", parts
    return lemma, parts
