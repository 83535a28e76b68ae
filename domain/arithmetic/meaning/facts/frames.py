"""Sorts the parts of one clause into its amounts, their owner, and the setting they hold in."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from ...refusals import Place, ambiguous, unsupported
from ...syntax import Amount, Clause, Part, Thing, Verb, after_opening, has_amount, states_amount
from ..clauses.voice import active, role_of, sense
from ..keys import Tag
from .cast import THEY, Cast, content_words

_FAMILIES: dict[str, str] = {
    **dict.fromkeys(("in", "on", "at", "into", "onto", "inside", "within", "throughout", "across"), "place"),
    **dict.fromkeys(("during", "after", "before"), "time"),
    **dict.fromkeys(("dative", "among", "between"), "to"),
}
_DIRECTIONS = {"up": "down", "down": "up", "inside": "outside", "outside": "inside", "here": "", "home": ""}
_MEASURING = {"weigh": "weight", "measure": "", "stand": "height", "last": "", "be": "", "turn": ""}


@dataclass(eq=False)
class Slot:
    """One amount of a clause. `word` is its preposition, or subject, object, size, or members (of a group)."""

    thing: Thing
    word: str
    place: Place
    after: Thing | None = None
    """The noun phrase just before it."""
    pers: list[Thing] = field(default_factory=list[Thing])
    each: bool = False

    @property
    def amount(self) -> Amount:
        return self.thing.amount or Amount("vague")


@dataclass
class Frame:
    """`sense` is the verb with its particle, and `role` its class."""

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
    """Objects without an amount."""
    shifts: list[Part] = field(default_factory=list[Part])
    standard: Part | None = None
    unit: str = ""

    @property
    def is_question(self) -> bool:
        return self.clause.form == "question"

    @property
    def counted_subject(self) -> Slot | None:
        return next((slot for slot in self.slots if slot.word == "subject"), None)

    @property
    def about_a_person(self) -> bool:
        """Whether this is "Tom is 12" or the like."""
        return self.verb.lemma in ("be", "turn") and self.owner is not None and self.owner.family == "person"


def frame_of(clause: Clause, cast: Cast) -> Frame:
    cast.place = clause.place
    _meet_those_named_first(clause, cast)
    clause = active(clause, cast.lexicon)
    verb = clause.verb or Verb("be")
    frame = Frame(clause, verb, marks=set(verb.marks) | ({"then"} if clause.link == "then" else set[str]()))
    if "repaired" in verb.marks:
        cast.story.assume(f'The verb after "did" or "does" is a slip for "{verb.lemma}".')
    frame.sense, parts = sense(clause, cast.lexicon)
    if frame.sense == "remain":
        frame.sense, frame.marks = "be", frame.marks | {"left"}
    frame.role = role_of(frame.sense, cast.lexicon)
    if _was_done(frame, cast):
        frame.verb = replace(verb, mood="")
    if clause.subject and not _is_dummy(clause.subject, frame):
        _add_subject(frame, _as_rest(_meant(clause.subject, frame, cast)), cast)
    add_parts(frame, parts, cast)
    if _gives_a_measure(frame):
        frame.attribute = _MEASURING[frame.sense]
        frame.sense = frame.role = "have"
    return frame


def _meet_those_named_first(clause: Clause, cast: Cast) -> None:
    """After "Bo saw that" or "on Bo's birthday", a subject "he" can be Bo."""
    if clause.speaker and cast.is_person(clause.speaker):
        cast.lead(cast.tag(clause.speaker))
    for part in clause.parts[: after_opening(clause)]:
        if part.thing and part.thing.possessor and part.thing.possessor.kind == "name":
            cast.tag(part.thing.possessor)


def _gives_a_measure(frame: Frame) -> bool:
    """ "Is 12" and "weighs 5 pounds" say what the subject has, as "3 are red" does not."""
    measured = any(slot.word == "object" for slot in frame.slots) and (frame.sense != "turn" or frame.about_a_person)
    only_subject = [slot.word for slot in frame.slots] == ["subject"]
    return frame.sense in _MEASURING and not only_subject and (measured or frame.sense == "be")


def _was_done(frame: Frame, cast: Cast) -> bool:
    """What someone "had to throw away" is gone, unless the story comes back to the duty."""
    verb, tokens = frame.verb, cast.story.tokens
    forced = "had to" in verb.marks and frame.role in ("lose", "transfer") and not frame.is_question
    return forced and sum(token.verb == verb.lemma for token in tokens) == 1


def _is_dummy(subject: Thing, frame: Frame) -> bool:
    """The "there" of "there are" and the "it" of "it takes" stand for nothing."""
    purpose = any(part.role == "doing" or part.word in ("dative", "for") for part in frame.clause.parts)
    impersonal = frame.sense in ("take", "rain", "snow") or (frame.sense == "cost" and (purpose or frame.is_question))
    journey = frame.sense == "be" and {"from", "to"} <= {part.word for part in frame.clause.parts}
    return subject.head == "there" or (subject.head == "it" and (impersonal or journey))


def _meant(subject: Thing, frame: Frame, cast: Cast) -> Thing:
    """In "they cost $2" the things are meant, and "one pen costs $2" is about any pen.

    In "each had 4 roses and 2 lilies" the lilies go with the same things as the roses.
    """
    if frame.clause.form == "fragment" and subject.determiner == "each" and not subject.head and cast.story.facts:
        return replace(subject, head=next((per.head for per in cast.story.facts[-1].key.pers), ""))
    if subject.head in THEY and frame.sense in ("cost", "come in"):
        things = [replace(thing, amount=None, size=None, determiner="the") for thing in cast.things if thing.plural]
        return things[-1] if things else subject
    number = subject.amount.number if subject.amount else None
    single = number is not None and number.value == 1 and subject.head and not subject.determiner
    measured = any(has_amount(part.thing) for part in frame.clause.parts) and not frame.is_question
    if measured and subject.amount and subject.amount.kind == "vague":
        raise unsupported("amount of only some", frame.clause.place)
    if not (single and number and measured and subject.amount == Amount("number", number)):
        return subject
    held = frame.sense == "have" or (frame.sense == "hold" and not frame.verb.mood and frame.clause.link != "if")
    if held and any(fact.is_state and fact.key.sort.head == subject.head for fact in cast.story.facts):
        raise ambiguous(
            "one of several", "This may be said of each of them or of one in particular.", frame.clause.place
        )
    cast.story.confirm(number)
    return replace(subject, determiner="a", amount=Amount("number", replace(number, form="implied")))


def _as_rest(thing: Thing) -> Thing:
    """The phrase "the remaining pens" is an amount: the rest of the pens."""
    if "remaining" not in thing.marks or thing.amount or thing.determiner != "the" or not thing.plural:
        return thing
    return Thing(amount=Amount("rest"), whole=replace(thing, parts=()), parts=thing.parts)


def _add_subject(frame: Frame, subject: Thing, cast: Cast) -> None:
    frame.subject, place = subject, frame.clause.place
    named = any((subject.head, subject.amount, subject.words, subject.members, subject.possessor))
    if subject.kind == "noun" and not named and subject.determiner != "each":
        raise unsupported("left-out subject", place)
    frame.marks |= subject.marks & {"total"}
    counted = has_amount(subject) and subject.kind != "pronoun"
    if subject.determiner == "each":
        frame.pers.append(subject)
    if counted:
        frame.slots.append(Slot(subject, "subject", place))
    elif has_amount(subject) or any(map(has_amount, subject.members)):
        frame.slots.append(Slot(subject, "members", place))
    if not counted and subject.determiner != "each":
        frame.owner = cast.tag(subject)
        cast.lead(frame.owner)
    if subject.size:
        frame.slots.append(Slot(subject.size, "size", place, subject))
    cast.note(subject)
    add_parts(frame, subject.parts, cast)


def add_parts(frame: Frame, parts: tuple[Part, ...], cast: Cast) -> None:
    """`last` is the noun phrase that the next part follows. A member of a list follows what the first one did."""
    last: Thing | None = None
    for part in parts:
        if part.role == "member":
            last = next(slot.after for slot in reversed(frame.slots) if slot.word == part.word)
        if part.role == "mark":
            _add_mark(frame, part.word)
        elif part.role == "standard":
            _add_standard(frame, part, cast)
        elif part.role == "relative" and part.clause:
            if _is_part_of_anothers(part.clause, frame, cast):
                raise unsupported("part of another's amount", part.place)
            frame.tags += _relative_tags(part.clause, frame, cast)
        elif part.role == "per" and part.thing:
            _add_per(frame, part.thing, part.place)
        elif part.role == "particle" and _tells_apart(part.word, frame, cast):
            frame.tags.append(Tag("place", frozenset((part.word,)), part.word, part.word))
        elif part.word in ("ago", "hence"):
            frame.shifts.append(part)
        elif part.thing and _is_purchase(frame, part, cast):
            _add_thing(frame, replace(part, role="phrase", word="for"), part.thing, last, cast)
        elif part.role == "doing" and part.clause and part.clause.verb:
            _add_doing(frame, part, part.clause.verb.lemma, last, cast)
        elif part.thing:
            _add_thing(frame, part, part.thing, last, cast)
        last = part.thing or last


def _is_part_of_anothers(relative: Clause, frame: Frame, cast: Cast) -> bool:
    """ "Ann took half of the cards that Bo added"."""
    other, partial = relative.subject, any(slot.thing.whole for slot in frame.slots)
    if other is None or other.kind != "name" or not partial:
        return False
    return cast.tag(other) != frame.owner and not frame.is_question and frame.role != "have"


def _add_doing(frame: Frame, part: Part, verb: str, last: Thing | None, cast: Cast) -> None:
    """ "To bake a cake" says what for, and "before baking" when."""
    family = part.word if part.word in ("before", "after") else "doing"
    words = frozenset((verb,) if family == "doing" else (verb, family))
    frame.tags.append(Tag(family, words, f"to {verb}" if part.word == "to" else "", verb))
    if part.thing:
        _add_thing(frame, replace(part, word=f"doing {verb}"), part.thing, last, cast)


def _tells_apart(particle: str, frame: Frame, cast: Cast) -> bool:
    """Whether "up" or "home" marks this amount off from another, as it does where the story also says "down"."""
    words = [token.text for token in cast.story.tokens]
    contrasted = particle in _DIRECTIONS and (words.count(particle) > 1 or _DIRECTIONS[particle] in words)
    return contrasted and frame.role in ("have", "plain", "progress")


def _is_purchase(frame: Frame, part: Part, cast: Cast) -> bool:
    """What it costs "to buy 3 pens" is what it costs for 3 pens."""
    verb = part.clause.verb if part.role == "doing" and part.word == "to" and part.clause else None
    return verb is not None and frame.sense == "cost" and cast.lexicon.verb_class.get(verb.lemma) == "buy"


def _add_standard(frame: Frame, part: Part, cast: Cast) -> None:
    """In "3 less than that on food" the food belongs to the amount, since "that" is complete as it is.

    After plain numbers, the "as" of "8 friends dressed as pirates" compares nothing.
    """
    compared = part.clause
    counted = bool(frame.slots) and all(slot.amount.kind == "number" for slot in frame.slots)
    if counted and part.word == "as" and compared and not compared.verb and not states_amount(compared):
        add_parts(frame, (Part("phrase", "as", compared.subject), *compared.parts), cast)
        return
    frame.standard = part
    if compared and compared.subject and compared.subject.head == "that" and not compared.verb:
        frame.standard = replace(part, clause=replace(compared, parts=()))
        add_parts(frame, compared.parts, cast)


def _add_mark(frame: Frame, mark: str) -> None:
    if mark == "each" and frame.slots and frame.slots[-1].word not in ("subject", "members"):
        next(slot for slot in reversed(frame.slots) if slot.word != "size" or slot is frame.slots[0]).each = True
    elif mark:
        frame.marks.add(mark)


def _add_per(frame: Frame, thing: Thing, place: Place) -> None:
    """A rate belongs to the amount before it, or to the clause's chief amount if there is none yet."""
    slots = [slot for slot in frame.slots if slot.word not in ("members", "size") and slot.thing.determiner != "each"]
    slots = [slot for slot in slots if has_amount(slot.thing) or slot.word == "object"]
    more = any(has_amount(part.thing) and part.place[0] > place[0] for part in frame.clause.parts)
    (slots[-1].pers if slots and not (slots[-1].word == "subject" and more) else frame.pers).append(thing)


def _relative_tags(clause: Clause, frame: Frame, cast: Cast) -> list[Tag]:
    verb = clause.verb or Verb("be")
    if verb.negated and frame.role == "lose" and not frame.is_question and not states_amount(clause):
        return [Tag("which", frozenset((f"not {verb.lemma}",)))]
    if verb.negated or states_amount(clause):
        raise unsupported("relative clause", cast.place)
    tags = [Tag("what", content_words(part.thing)) for part in clause.parts if part.thing]
    return (
        tags
        if verb.lemma in ("be", "have") and "start" not in verb.marks
        else [Tag("which", frozenset((verb.lemma,)), "", verb.lemma), *tags]
    )


def _add_thing(frame: Frame, part: Part, thing: Thing, last: Thing | None, cast: Cast) -> None:
    word, thing = "object" if part.role == "object" else part.word, _as_rest(thing)
    dimension = "" if thing.words else cast.lexicon.dimension(thing.head)
    if word == "in" and dimension and thing.plural and not thing.amount and not thing.determiner:
        frame.unit = thing.head
        return
    if (
        word in ("over", "under")
        and (has_amount(thing) or (dimension and thing.amount))
        and _lacks_an_object(frame, part)
    ):
        raise unsupported("bound", part.place)
    one = thing.amount and thing.amount.number and thing.amount.kind == "number" and thing.amount.number.value == 1
    if word in ("in", "within") and one and dimension == "time" and thing.head != "year" and not frame.is_question:
        cast.story.confirm(thing.amount.number if thing.amount else None)
        _add_per(frame, replace(thing, amount=None), part.place)
        return
    if thing.amount and thing.amount.kind == "even" and frame.clause.parts[-1].role != "standard":
        frame.marks.add("equally")
    if thing.determiner == "each":
        _add_per(frame, thing, part.place)
    single = thing.amount is not None and (dimension or thing.size or (word == "object" and frame.sense != "be"))
    if has_amount(thing) or single:
        frame.slots.append(Slot(thing, word, part.place, last))
        frame.marks |= thing.marks & {"total", "equally"}
    elif thing.determiner != "each":
        _add_tag(frame, word, thing, cast)
    if thing.size:
        frame.slots.append(Slot(thing.size, "size", part.place, thing))
    if any(map(has_amount, thing.members)):
        frame.slots.append(Slot(thing, "members", part.place))
    cast.note(thing)
    add_parts(frame, thing.parts, cast)


def _lacks_an_object(frame: Frame, part: Part) -> bool:
    """Whether this part is the first thing said after the verb, as in "took over an hour"."""
    opening = frame.clause.parts[: after_opening(frame.clause)]
    return not frame.objects and part not in opening and all(slot.word != "object" for slot in frame.slots)


def _add_tag(frame: Frame, word: str, thing: Thing, cast: Cast) -> None:
    if "average" in thing.marks or (cast.lexicon.is_a(thing.head, "operator") and thing.head != "half"):
        raise unsupported("operating word without an amount", cast.place)
    if ("all" in thing.marks and thing.members) or (thing.plural and cast.lexicon.is_a(thing.head, "calendar")):
        raise unsupported("both of two, or a weekly habit", cast.place)
    if "all" in thing.marks and frame.is_question:
        frame.marks.add("total")
    if thing.determiner == "a":
        frame.singulars.append(thing)
    if word == "object":
        frame.objects.append(thing)
    alone = word in ("with", "for") and list(cast.people.values()) == [frame.owner]
    if thing.kind == "pronoun" and (not cast.is_person(thing) or (alone and thing.head in ("him", "her"))):
        return
    tag = cast.tag(thing, frame.owner if thing.kind == "pronoun" and not thing.head.endswith("self") else None)
    if word == "dative" and frame.sense in ("take", "cost"):
        frame.owner = tag if frame.sense == "take" or frame.owner is None else frame.owner
        cast.lead(tag)
        return
    tag = _as_setting(tag, word, thing, cast)
    frame.tags = [*(other for other in frame.tags if not _supersedes(tag, other, cast)), tag]


def _as_setting(tag: Tag, word: str, thing: Thing, cast: Cast) -> Tag:
    """The tag in the family that its preposition, or its being a time, puts it in."""
    family = "what" if word == "object" or word.startswith("doing") else _FAMILIES.get(word, word)
    if all(cast.lexicon.is_a(member.head, "time") for member in tag.members or (tag,)) and word not in ("to", "from"):
        family = "time"
    words = tag.words | ({word} & {"before", "after"})
    text = tag.text if thing.determiner == "the" else tag.text.removeprefix("the ")
    lead = "" if family == "what" else "to" if word == "dative" else word
    members = tuple(replace(one, family=family, text=f"{lead} {one.text.removeprefix('the ')}") for one in tag.members)
    return replace(tag, family=family, words=words, text=f"{lead} {text}" if lead else "", members=members)


def _supersedes(tag: Tag, earlier: Tag, cast: Cast) -> bool:
    """A clause's own day replaces the one it took over from the clause before."""
    dates = cast.lexicon.is_a(tag.head, "calendar") and cast.lexicon.is_a(earlier.head, "calendar")
    return tag.family == earlier.family == "time" and (tag.head == earlier.head or dates)
