"""Brings a clause to its plain form: active, and with its particle as part of the verb."""

from msgspec.structs import replace

from ...lexicon import Lexicon
from ...refusals import unsupported
from ...syntax import Clause, Part, Thing, Verb, after_opening, has_amount
from ..keys import CHANGES

_STRANDED = ("to", "with", "for", "through", "by", "in", "on")
_NEUTRAL_PARTICLES = (*_STRANDED, "up", "down", "over", "around", "home", "there", "here", "along", "outside", "inside")
_DIRECTION = {"depart": "from", "lose": "from", "arrive": "into", "add": "into"}
_RECEIVED = {"pay": "get", "assign": "have", "feed": "eat", "charge": "pay", "bill": "pay", "fine": "pay"}
"""What one who is paid, assigned or fed something does."""


def active(clause: Clause, lexicon: Lexicon) -> Clause:
    """Reads "3 were eaten by Bo" as "Bo ate 3", "Bo was given 3" as "Bo got 3" and "is made of 3" as "has 3"."""
    verb, subject = clause.verb, clause.subject
    if verb is None or subject is None or not verb.passive:
        return clause
    verb = replace(verb, passive=False)
    held = next((part for part in clause.parts if part.word in ("with", "of", "into") and part.thing), None)
    if held and _is_contents(held, subject, role_of(verb.lemma, lexicon)):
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


def _is_contents(held: Part, subject: Thing, role: str) -> bool:
    """ "Is filled with 3" and "is cut into 3" say what the subject has. "The pies are cut into 3" may not."""
    if not has_amount(held.thing) or has_amount(subject) or (role in CHANGES and role != "make"):
        return False
    return subject.determiner in ("each", "a") or not subject.plural or held.word != "into"


def _as_receiver(clause: Clause, verb: Verb, lexicon: Lexicon) -> Clause:
    """A passive that keeps an object says what its subject gets, eats or pays, or how far it goes."""
    measured = all(part.thing and lexicon.dimension(part.thing.head) for part in clause.parts if part.role == "object")
    if (
        measured
        and verb.lemma in lexicon.broader.get("travel", ())
        and not any(part.word == "by" for part in clause.parts)
    ):
        return clause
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
    if written in ("take", "bring") and {"back", "to"} <= {part.word for part in parts}:
        return "return", tuple(part for part in parts if part.word != "back")
    for index in range(after_opening(clause), len(parts)):
        phrase = f"{written} {parts[index].word.replace('inside', 'in')}"
        left = _without_particle(parts[index], lexicon.verb_class.get(phrase), lexicon, direct=direct)
        if left is not None:
            return phrase, (*parts[:index], *left, *parts[index + 1 :])
    lemma = lexicon.synonyms.get(written, written)
    lemma = lemma if lemma in lexicon.verb_class else written
    for part in parts:
        telling = part.role == "particle" and part.word not in _NEUTRAL_PARTICLES
        if telling and lexicon.verb_class.get(lemma) not in ("lose", "sell", "share"):
            return f"{lemma} {part.word}", parts
    return lemma, parts


def _without_particle(part: Part, role: str | None, lexicon: Lexicon, *, direct: bool) -> tuple[Part, ...] | None:
    """What is left of a part whose first word belongs to a verb of this `role`, or None if it does not belong."""
    if role is None or (part.thing and lexicon.is_a(part.thing.head, "time")):
        return None
    if part.role != "phrase":
        return () if part.role == "particle" and (direct or role != "have") else None
    brought_in = part.word == "in" and role in ("add", "gain", "take") and has_amount(part.thing)
    if not direct and (role in ("have", "need") or brought_in):
        return (replace(part, role="object", word=""),)
    if part.word in ("in", "inside") or direct == (role in ("arrive", "depart")):
        return None
    return (replace(part, word=_DIRECTION.get(role, "at")),)


def _is_inward(part: Part, *, direct: bool) -> bool:
    """What is dropped or tossed "in" is put in, not lost."""
    return part.word == "in" and (part.role == "particle" or (has_amount(part.thing) and not direct))


def role_of(verb: str, lexicon: Lexicon) -> str:
    """The class of a verb. What is "lost or given away" is gone either way."""
    roles = {lexicon.verb_class.get(one, "other") for one in verb.split(" or ")}
    return min(roles) if len(roles) == 1 else "lose" if roles <= {"lose", "transfer", "sell"} else "other"
