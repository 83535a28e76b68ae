"""Sorts the parts of one clause into its amounts, their owner, and the setting they hold in."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from ..refusals import Place, unsupported
from ..syntax import Clause, Part, Thing, Verb
from .cast import THEY, Cast, content_words
from .ellipsis import has_amount
from .keys import NO_WORDS, Sort, Tag

_FAMILIES = dict.fromkeys(("in", "on", "at", "into", "onto", "inside", "within", "throughout", "across"), "place")
_FAMILIES |= dict.fromkeys(("during", "after", "before"), "time") | {"dative": "to", "among": "to", "between": "to"}
_NEUTRAL_PARTICLES = ("up", "down", "over", "around", "home", "in", "on", "there", "here", "along", "outside", "inside")
_MEASURING = {"weigh": "weight", "measure": "", "stand": "height", "last": "", "be": ""}


@dataclass
class Slot:
    """One amount of a clause. `word` is its preposition, or "subject" or "object"."""

    thing: Thing
    word: str
    place: Place
    pers: list[Thing] = field(default_factory=list[Thing])
    each: bool = False
    after: Thing | None = None
    """The noun phrase just before it."""


@dataclass
class Frame:
    clause: Clause
    verb: Verb
    sense: str = ""
    role: str = ""
    subject: Thing | None = None
    owner: Tag | None = None
    attribute: str = ""
    slots: list[Slot] = field(default_factory=list[Slot])
    tags: list[Tag] = field(default_factory=list[Tag])
    marks: set[str] = field(default_factory=set[str])
    pers: list[Thing] = field(default_factory=list[Thing])
    """Rates named ahead of any amount, as in "every day he eats 3"."""
    singulars: list[Thing] = field(default_factory=list[Thing])
    """Phrases such as "a cake", which may turn out to mean each one."""
    objects: list[Thing] = field(default_factory=list[Thing])
    shifts: list[Part] = field(default_factory=list[Part])
    standard: Part | None = None
    unit: str = ""


def frame_of(clause: Clause, cast: Cast) -> Frame:
    cast.place = clause.place
    clause = _active(clause, cast)
    frame = Frame(clause, clause.verb or Verb("be"), marks=set(clause.verb.marks if clause.verb else ()))
    frame.sense, parts = _sense(frame.verb, clause.parts, cast)
    frame.role = cast.lexicon.verb_class.get(frame.sense, "other")
    if clause.subject:
        _add_subject(frame, clause.subject, cast)
    add_parts(frame, parts, cast)
    if frame.sense in _MEASURING and not (frame.slots and frame.slots[0].word == "subject" and len(frame.slots) == 1):
        frame.attribute = _MEASURING[frame.sense]
        if any(slot.word == "object" for slot in frame.slots) or frame.sense in ("be", "weigh"):
            frame.sense = frame.role = "have"
    if clause.link == "then":
        frame.marks.add("then")
    return frame


def _active(clause: Clause, cast: Cast) -> Clause:
    """ "3 were eaten by Bo" is "Bo ate 3", and "Bo was given 3" is "Bo got 3"."""
    verb, subject = clause.verb, clause.subject
    if verb is None or subject is None or not verb.passive:
        return clause
    active = replace(verb, passive=False)
    if verb.lemma == "leave" or (
        verb.lemma in ("make", "fill", "pack", "load")
        and not has_amount(subject)
        and _first(clause, "with", "of", "from")
    ):
        parts = tuple(
            replace(part, role="object", word="")
            if part is _first(clause, "with", "of", "from") and has_amount(part.thing)
            else part
            for part in clause.parts
        )
        marks = verb.marks | ({"left"} if verb.lemma == "leave" else set[str]())
        return replace(
            clause, verb=replace(active, lemma="have" if parts != clause.parts else "be", marks=marks), parts=parts
        )
    if verb.lemma in ("give", "pay", "award", "send", "hand") and any(part.role == "object" for part in clause.parts):
        parts = tuple(replace(part, word="from") if part.word == "by" else part for part in clause.parts)
        return replace(clause, verb=replace(active, lemma="get"), parts=parts)
    if any(
        part.role == "object" and not (part.thing and part.thing.amount and part.thing.amount.kind == "asked")
        for part in clause.parts
    ):
        raise unsupported("passive with an object", clause.place)
    agent = _first(clause, "by")
    if agent and agent.role != "phrase":
        agent = None
    rest = tuple(part for part in clause.parts if part is not agent)
    at = next((index + 1 for index, part in enumerate(rest) if part.word == "fronted"), 0)
    patient = Part("object", "passive", subject, place=clause.place)
    return replace(clause, subject=agent.thing if agent else None, verb=active, parts=(*rest[:at], patient, *rest[at:]))


def _first(clause: Clause, *words: str) -> Part | None:
    return next((part for part in clause.parts if part.word in words and part.thing), None)


def _sense(verb: Verb, parts: tuple[Part, ...], cast: Cast) -> tuple[str, tuple[Part, ...]]:
    """The verb with its particle, where that changes what it does, and the parts that remain."""
    lexicon = cast.lexicon
    lemma = lexicon.synonyms.get(verb.lemma, verb.lemma) if verb.lemma != "package" else verb.lemma
    start = next((index + 1 for index, part in enumerate(parts) if part.word == "fronted"), 0)
    direct = any(part.role == "object" for part in parts)
    for index, part in enumerate(parts[start:], start):
        phrase = f"{verb.lemma} {part.word}"
        intransitive = lexicon.verb_class.get(phrase) in ("arrive", "depart", "have", "need")
        if (
            phrase in lexicon.verb_class
            and part.role in ("particle", "phrase")
            and (intransitive != direct or part.role == "particle")
        ):
            if part.role == "particle":
                return phrase, parts[:index] + parts[index + 1 :]
            if lexicon.verb_class[phrase] in ("have", "need"):
                return phrase, (*parts[:index], replace(part, role="object", word=""), *parts[index + 1 :])
            if part.word != "in":
                return phrase, (*parts[:index], replace(part, word="at"), *parts[index + 1 :])
    for part in parts:
        if (
            part.role == "particle"
            and part.word not in _NEUTRAL_PARTICLES
            and lexicon.verb_class.get(lemma) not in ("lose", "sell", "share")
        ):
            return f"{lemma} {part.word}", parts
    return lemma, parts


def _add_subject(frame: Frame, subject: Thing, cast: Cast) -> None:
    dummy = subject.head == "it" and (
        frame.sense == "take"
        or (
            frame.sense == "cost"
            and any(part.role == "doing" or part.word in ("dative", "for") for part in frame.clause.parts)
        )
    )
    if subject.head == "there" or dummy:
        return
    if subject.head == "it" and frame.sense == "cost" and frame.clause.form == "question":
        return
    if (
        subject.head in THEY
        and frame.sense in ("cost", "come in", "sell")
        and not any(part.role == "object" for part in frame.clause.parts if frame.sense == "sell")
    ):
        subject = next(
            (
                replace(thing, amount=None, determiner="the")
                for thing in reversed(cast.things)
                if thing.plural and not cast.lexicon.dimension(thing.head)
            ),
            subject,
        )
    frame.subject = subject
    frame.marks |= subject.marks & {"total"}
    counted = has_amount(subject) and subject.kind != "pronoun"
    if subject.determiner == "each":
        frame.pers.append(subject)
    if counted:
        frame.slots.append(Slot(subject, "subject", frame.clause.place))
    elif subject.amount and subject.kind == "pronoun":
        frame.slots.append(Slot(subject, "members", frame.clause.place))
    for member in subject.members:
        if has_amount(member):
            frame.slots.append(Slot(member, "members", frame.clause.place))
    if not counted and subject.determiner != "each":
        frame.owner = cast.tag(subject)
        cast.lead(frame.owner)
        if subject.possessor and frame.owner.family == "thing" and frame.owner.possessor:
            cast.lead(cast.people[frame.owner.possessor])
    elif subject.possessor:
        cast.tag(subject.possessor)
    if subject.size:
        frame.slots.append(Slot(subject.size, "size", frame.clause.place, after=subject))
    _note(subject, cast)
    add_parts(frame, subject.parts, cast)


def _note(thing: Thing, cast: Cast) -> None:
    if thing.kind == "noun" and thing.head and not cast.is_person(thing):
        cast.things.append(thing)


def add_parts(frame: Frame, parts: tuple[Part, ...], cast: Cast) -> None:
    last: Thing | None = None
    for part in parts:
        thing = part.thing
        if part.role == "mark":
            _add_mark(frame, part)
        elif part.role == "standard":
            frame.standard = part
        elif part.role == "relative" and part.clause:
            frame.tags += _relative_tags(part.clause, cast)
        elif part.role == "per" and thing:
            _add_per(frame, thing, part.place)
        elif part.word in ("ago", "hence"):
            frame.shifts.append(part)
        elif part.role == "doing" and part.clause and part.clause.verb:
            verb = part.clause.verb.lemma
            family = part.word if part.word in ("before", "after") else "doing"
            frame.tags.append(Tag(family, frozenset((verb,)), f"to {verb}" if part.word == "to" else "", verb))
            if thing:
                _add_thing(frame, replace(part, word=f"{part.word} {verb}".strip()), thing, last, cast)
        elif thing:
            _add_thing(frame, part, thing, last, cast)
        last = thing or last


def _add_mark(frame: Frame, part: Part) -> None:
    if part.word == "each" and frame.slots and frame.slots[-1].word not in ("subject", "members"):
        frame.slots[-1].each = True
    elif part.word == "fronted":
        frame.pers += [
            per for slot in frame.slots if slot.word != "subject" and slot.thing.head == "" for per in slot.pers
        ]
    elif part.word:
        frame.marks.add(part.word)


def _add_per(frame: Frame, thing: Thing, place: Place) -> None:
    """A rate belongs to the amount before it."""
    slots = [slot for slot in frame.slots if slot.word not in ("members", "size") and slot.thing.determiner != "each"]
    slots = [slot for slot in slots if has_amount(slot.thing) or slot.word == "object"]
    (
        slots[-1].pers if slots and (slots[-1].word != "subject" or not _more_amounts(frame, place)) else frame.pers
    ).append(thing)


def _more_amounts(frame: Frame, place: Place) -> bool:
    return any(has_amount(part.thing) and part.place[0] > place[0] for part in frame.clause.parts)


def _relative_tags(clause: Clause, cast: Cast) -> list[Tag]:
    verb = clause.verb or Verb("be")
    if verb.negated or any(has_amount(part.thing) for part in clause.parts):
        raise unsupported("relative clause", cast.place)
    tags = [Tag("what", content_words(part.thing)) for part in clause.parts if part.thing]
    if clause.subject:
        cast.tag(clause.subject)
    return tags if verb.lemma in ("be", "have") else [Tag("which", frozenset((verb.lemma,)), "", verb.lemma), *tags]


def _add_thing(frame: Frame, part: Part, thing: Thing, last: Thing | None, cast: Cast) -> None:
    lexicon = cast.lexicon
    word = "object" if part.role == "object" else part.word
    if word == "dative or subject":
        raise unsupported("left-out verb after a receiver", part.place)
    unit = lexicon.dimension(thing.head) and not thing.words
    if word == "in" and unit and thing.plural and not thing.amount and not thing.determiner:
        frame.unit = thing.head
        return
    one = thing.amount and thing.amount.number and thing.amount.number.value == 1 and thing.amount.kind == "number"
    if (
        word in ("in", "within")
        and one
        and unit
        and lexicon.dimension(thing.head) == "time"
        and frame.verb.tense != "future"
        and not has_amount(thing)
    ):
        _add_per(frame, replace(thing, amount=None), part.place)
        return
    if thing.determiner == "each":
        _add_per(frame, thing, part.place)
    if (
        has_amount(thing)
        or (thing.amount and (word == "object" or unit or thing.size) and frame.sense != "be")
        or (thing.amount and unit)
    ):
        frame.slots.append(Slot(thing, word, part.place, after=last))
        frame.marks |= thing.marks & {"total"}
    elif thing.determiner != "each":
        _add_tag(frame, word, thing, cast)
    if thing.size:
        frame.slots.append(Slot(thing.size, "size", part.place, after=thing))
    if thing.members and any(has_amount(member) for member in thing.members):
        frame.slots += [Slot(member, "members", part.place) for member in thing.members if has_amount(member)]
    _note(thing, cast)
    add_parts(frame, thing.parts, cast)


def _add_tag(frame: Frame, word: str, thing: Thing, cast: Cast) -> None:
    if thing.determiner == "a":
        frame.singulars.append(thing)
    if word == "object":
        frame.objects.append(thing)
    if thing.kind == "pronoun" and not cast.is_person(thing):
        return
    reflexive = thing.head.endswith("self")
    tag = cast.tag(thing, frame.owner if thing.kind == "pronoun" and not reflexive else None)
    if word == "dative" and frame.sense in ("take", "cost"):
        frame.owner = tag
        cast.lead(tag)
        return
    if thing.determiner == "another" or "other" in thing.marks:
        tag = replace(tag, words=tag.words | {f"other {cast.place[0]}"})
    members = tag.members or (tag,)
    timed = all(cast.lexicon.is_a(member.head, "time") for member in members)
    family = (
        "time"
        if timed and word not in ("to", "from")
        else _FAMILIES.get(word, "what" if " " in word or word == "object" or word in cast.lexicon.verb_class else word)
    )
    if word in ("before", "after"):
        tag = replace(tag, words=tag.words | {word})
    shown = {"object": "", "dative": "to"}.get(word, word if family != "what" else "")
    text = tag.text.removeprefix("the ") if thing.determiner != "the" else tag.text
    members = tuple(replace(member, family=family) for member in tag.members)
    frame.tags.append(replace(tag, family=family, text=f"{shown} {text}".strip(), members=members))


def per_sort(thing: Thing, cast: Cast) -> Sort:
    """What a rate is per. Any day will do for "every morning"."""
    sort = cast.sort(thing)
    if sort.head in ("morning", "night", "evening", "afternoon"):
        return Sort("day", dimension="time")
    return replace(sort, words=NO_WORDS) if sort.dimension and not thing.words else sort
