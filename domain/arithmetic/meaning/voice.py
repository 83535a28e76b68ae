"""Brings a clause to its plain form: active, with its verb's particle, and with no "number of" phrase."""

from msgspec.structs import replace

from ..lexicon import Lexicon
from ..refusals import unsupported
from ..syntax import Clause, Part, Thing, Verb, after_opening, any_amount, has_amount
from .keys import CHANGES

_STRANDED = ("to", "with", "for", "through", "by", "in", "on")
_NEUTRAL_PARTICLES = (*_STRANDED, "up", "down", "over", "around", "home", "there", "here", "along", "outside", "inside")
_RECEIVED = {"pay": "get", "assign": "have", "feed": "eat", "charge": "pay", "bill": "pay", "fine": "pay"}
"""What one who is paid, assigned or fed something does."""


def active(clause: Clause, lexicon: Lexicon) -> Clause:
    """Reads "3 were eaten by Bo" as "Bo ate 3", "Bo was given 3" as "Bo got 3" and "is made of 3" as "has 3"."""
    verb, subject = clause.verb, clause.subject
    if verb is None or subject is None:
        return clause
    if not verb.passive:
        return _as_duty(clause, subject, verb) if verb.lemma in ("ask", "tell", "want") else clause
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
        return _as_receiver(replace(clause, verb=verb), verb, lexicon)
    if verb.lemma in ("make", "turn", "convert") and held and held.word == "into":
        verb = replace(verb, lemma="use")
    agent = next((part for part in clause.parts if part.word == "by" and part.role == "phrase"), None)
    rest = [part for part in clause.parts if part is not agent]
    rest.insert(after_opening(clause), Part("object", "", subject, place=clause.place))
    return replace(clause, subject=agent.thing if agent else None, verb=verb, parts=tuple(rest))


def _as_duty(clause: Clause, asker: Thing, verb: Verb) -> Clause:
    """Reads "her mom asked her to buy 3" as "she needs to buy 3"."""
    start = after_opening(clause)
    asked, task, *_ = (*clause.parts[start:], Part(""), Part(""))
    who, doing = asked.thing, task.clause.verb if task.clause and task.word == "to" else None
    if asked.role != "object" or who is None or doing is None or verb.negated or not has_amount(task.thing):
        return clause
    doer = asker.possessor if who.head in ("him", "her") else who if who.kind == "name" else None
    if doer is None:
        return clause
    parts = (*clause.parts[:start], Part("object", thing=task.thing, place=task.place), *clause.parts[start + 2 :])
    return replace(clause, subject=doer, verb=Verb(doing.lemma, verb.tense, "need"), parts=parts)


def _as_receiver(clause: Clause, verb: Verb, lexicon: Lexicon) -> Clause:
    """A passive that keeps an object says what its subject gets, eats or pays, or how far it goes."""
    measured = all(part.thing and lexicon.dimension(part.thing.head) for part in clause.parts if part.role == "object")
    if measured and verb.lemma in lexicon.broader["travel"] and not any(part.word == "by" for part in clause.parts):
        return clause
    colours = [part for part in clause.parts if part.thing and lexicon.is_a(part.thing.head, "colour")]
    if verb.lemma in ("paint", "color", "dye") and colours and not any_amount(clause.parts):
        return replace(clause, verb=replace(verb, lemma="be"))
    lemma = "get" if lexicon.verb_class.get(verb.lemma) == "transfer" else _RECEIVED.get(verb.lemma)
    if lemma is None:
        raise unsupported("passive with an object", clause.place)
    source = "to" if lemma == "pay" else "from"
    parts = tuple(replace(part, word=source) if part.word == "by" else part for part in clause.parts)
    return replace(clause, verb=replace(verb, lemma=lemma), parts=parts)


def sense(clause: Clause, lexicon: Lexicon) -> tuple[str, tuple[Part, ...]]:
    """The verb with its particle, where that changes what it does, and the parts that remain."""
    written, parts = (clause.verb or Verb("be")).lemma, clause.parts
    direct = any(part.role == "object" for part in parts)
    if written in ("drop", "toss", "throw") and any(_is_inward(part, direct=direct) for part in parts):
        written = "put"
    for index in range(after_opening(clause), len(parts)):
        part, phrase = parts[index], f"{written} {parts[index].word.replace('inside', 'in')}"
        timed = part.thing is not None and lexicon.is_a(part.thing.head, "time")
        role = None if timed else lexicon.verb_class.get(phrase)
        if role and part.role == "particle" and (direct or role != "have"):
            return phrase, parts[:index] + parts[index + 1 :]
        brought_in = part.word == "in" and role in ("add", "gain", "take") and has_amount(part.thing)
        if role and part.role == "phrase" and (role in ("have", "need") or brought_in) and not direct:
            return phrase, (*parts[:index], replace(part, role="object", word=""), *parts[index + 1 :])
        if (
            role
            and part.role == "phrase"
            and part.word not in ("in", "inside")
            and direct != (role in ("arrive", "depart"))
        ):
            word = "from" if role in ("depart", "lose") else "into" if role in ("arrive", "add") else "at"
            return phrase, (*parts[:index], replace(part, word=word), *parts[index + 1 :])
    lemma = lexicon.synonyms.get(written, written)
    lemma = lemma if lemma in lexicon.verb_class else written
    for part in parts:
        telling = part.role == "particle" and part.word not in _NEUTRAL_PARTICLES
        if telling and lexicon.verb_class.get(lemma) not in ("lose", "sell", "share"):
            return f"{lemma} {part.word}", parts
    return lemma, parts


def _is_inward(part: Part, *, direct: bool) -> bool:
    """What is dropped or tossed "in" is put in, not lost."""
    return part.word == "in" and (part.role == "particle" or (has_amount(part.thing) and not direct))


def role_of(verb: str, lexicon: Lexicon) -> str:
    """The class of a verb. What is "lost or given away" is gone either way."""
    roles = {lexicon.verb_class.get(one, "other") for one in verb.split(" or ")}
    return min(roles) if len(roles) == 1 else "lose" if roles <= {"lose", "transfer", "sell"} else "other"
