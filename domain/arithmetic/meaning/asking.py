"""Reads the question: the key it asks about, the amounts it gives, and the moment it means."""

from dataclasses import dataclass, field
from fractions import Fraction

from msgspec.structs import replace

from ..algebra import ONE, Expr
from ..refusals import unsupported
from ..syntax import Amount, Clause, Number, Thing
from .cast import Cast, content_words
from .frames import Frame, frame_of
from .keys import CHANGES, END, START, Fact, Key, Sort
from .matching import overlaps
from .nominals import is_nominal, plain_clause
from .standards import Reading, readings_of
from .statements import record
from .story import Story


@dataclass
class Question:
    """`keys` are added up, and `compared` taken from them. `givens` are the amounts that the question itself states."""

    thing: Thing
    keys: list[Key]
    givens: list[Fact]
    whole: Sort | None = None
    compared: list[Reading] = field(default_factory=list[Reading])
    moment: float = END

    @property
    def amount(self) -> Amount:
        return self.thing.amount or Amount("asked")


def ask(clause: Clause, others: list[Clause], when: Expr | None, cast: Cast, moment: float) -> Question:
    """`others` are the clauses of the same sentence, and `when` the time that one of them names."""
    story, named = cast.story, clause.subject
    story.question = cast.place = clause.place
    if named and named.head == "difference":
        return _difference(clause, named, cast, moment)
    frame = frame_of(plain_clause(clause, cast), cast)
    asked, *givens = record(frame, cast, moment) if frame.slots else [None]
    if (
        asked is None
        or asked.thing is None
        or asked.amount.kind != "asked"
        or any(one and one.amount.kind == "asked" for one in givens)
    ):
        raise unsupported("question", clause.place)
    if named and named.possessor and frame.verb.lemma == "be" and asked.thing == Thing(amount=Amount("asked")):
        raise unsupported("asked noun", clause.place)
    thing, key = asked.thing, _asked_key(asked, frame, story)
    key = replace(key, shift=when) if when and key.attribute == "age" else key
    sorts = [cast.sort(replace(member, amount=thing.amount)) for member in thing.members]
    sorts += [replace(key.sort, content=content_words(one)) for one in (thing.content.members if thing.content else ())]
    stated = [given for given in givens if given and not _restates(story, given)]
    question = Question(
        thing, [replace(key, sort=sort) for sort in sorts or [key.sort]], stated, asked.whole and asked.whole.sort
    )
    question.givens += [
        _one_of(story, per, key, asked) for per in (*key.pers, *asked.maybe_per) if _is_unit(per, frame, stated)
    ]
    _settle_moment(story, question, others)
    if asked.standard and asked.standard.clause:
        question.compared = readings_of(asked.standard.clause, key, cast)
        _share_setting(question)
    return question


def _difference(clause: Clause, named: Thing, cast: Cast, moment: float) -> Question:
    first, second = named.members
    if not is_nominal(first):
        first = Thing("number", determiner="the", content=first)
    if not is_nominal(second):
        second = replace(first, content=second, parts=()) if first.content else second
    question = ask(replace(clause, subject=first), [], None, cast, moment)
    question.compared = readings_of(Clause(second), question.keys[0], cast)
    return question


def _asked_key(asked: Fact, frame: Frame, story: Story) -> Key:
    key, sort = asked.key, asked.key.sort
    if frame.unit:
        sort = replace(sort, head=frame.unit, dimension=story.lexicon.dimension(frame.unit), mass=False)
    elif not sort.head and not sort.dimension and sort.mass:
        sort = Sort(dimension=_open_dimension(story, key, asked.amount.attribute), mass=True)
    key = replace(
        key,
        sort=sort,
        marks=(key.marks - {"remaining"}) | {"question"} | ({"left"} if "remaining" in key.marks else set[str]()),
    )
    if frame.sense == "take" and "together" in story.text[story.question[0] : story.question[1]].split():
        raise unsupported("work done together", story.question)
    if key.role == "cost" and "start" in key.marks:
        raise unsupported("original price", story.question)
    if key.is_money and key.role in ("make", "take", "sell", "buy"):
        return replace(key, role="pay" if key.role == "buy" else "gain")
    if key.is_money and frame.verb.lemma == "be" and key.owner_family == "thing" and "left" not in key.marks:
        return replace(key, verb="cost", role="cost")
    if sort.dimension == "time" and key.role in ("take", "pay"):
        return replace(key, verb="spend", role="plain")
    return key


def _open_dimension(story: Story, key: Key, attribute: str) -> str:
    """What "how much" or "how long" measures, where no noun says."""
    facts = [fact for fact in story.facts if fact.key.attribute != "age"]
    dimensions = {sort.dimension for fact in facts for sort in (fact.key.sort, *fact.key.pers)} - {""}
    if attribute == "length":
        return "time" if key.role != "have" or "length" not in dimensions else "length"
    if (
        "money" in dimensions
        and not attribute
        and key.role in ("pay", "cost", "gain", "make", "have", "need", "transfer")
    ):
        return "money"
    return (
        min(dimensions)
        if len(dimensions) == 1 and (attribute or dimensions != {"time"} or key.verb in ("take", "spend"))
        else ""
    )


def _restates(story: Story, given: Fact) -> bool:
    """A number that the question only repeats from the story is confirmed and dropped."""
    number = given.number
    if number is None or given.has("implied") or given.key.pers:
        return False
    alike = [
        fact
        for fact in story.facts
        if not fact.has("asked") and fact.number and fact.key.sort.head == given.key.sort.head and not fact.key.pers
    ]
    if not any(fact.number and fact.number.value == number.value for fact in alike) or not (
        len(alike) == 1 or given.has("definite")
    ):
        return False
    story.confirm(number)
    story.facts[:] = [fact for fact in story.facts if given not in fact.basis]
    return True


def _is_unit(per: Sort, frame: Frame, givens: list[Fact]) -> bool:
    """Whether the question is about any one such thing: "each box", "a pen", but not "the pen"."""
    subject = frame.subject
    particular = subject is not None and subject.head == per.head and subject.determiner not in ("a", "each")
    return not particular and all(given.key.sort.head != per.head for given in givens)


def _one_of(story: Story, per: Sort, key: Key, asked: Fact) -> Fact:
    one = Key(per, owner=key.owner if key.owner_family == "person" else None)
    thing = Thing(per.head, amount=Amount("number", Number(Fraction(1), 0, 0, "implied")))
    value = story.variable(one, f"the {story.lexicon.plural(per.head)} asked about")
    story.relate(value, ONE, "state", "one of them", asked.place)
    return story.add(Fact(one, value, asked.moment, asked.place, thing, flags={"asked", "implied"}))


def _settle_moment(story: Story, question: Question, others: list[Clause]) -> None:
    """A question is about the start or the end. "Before" and "after" some change must come to one of the two."""
    key = question.keys[0]
    changes = [
        fact
        for fact in story.facts
        if fact.key.role in CHANGES and not fact.has("mirror") and overlaps(fact.key.sort, key.sort, story.lexicon)
    ]
    earlier = [tag for tag in key.tags if tag.family == "before" or "before" in tag.words]
    before = bool(earlier) or "before" in key.marks or any(clause.link == "before" for clause in others)
    if before and (key.role != "have" or len(changes) != 1):
        raise unsupported("before one of several changes", story.question)
    after = {tag.head for tag in key.tagged("after")} | {
        clause.verb.lemma for clause in others if clause.link == "after" and clause.verb
    }
    verbs = [fact.key.verb.split()[0] for fact in changes]
    if not after.isdisjoint(verbs[:-1]) and verbs[-1] not in after:
        raise unsupported("after one of several changes", story.question)
    if before or "start" in key.marks:
        question.moment = START
        question.keys = [
            replace(one, marks=one.marks | {"start"}, tags=() if earlier else one.tags) for one in question.keys
        ]


def _share_setting(question: Question) -> None:
    """In "more pens than Bo on Monday" the day holds for both sides."""
    other, key = question.compared[0][0], question.keys[0]
    if (other.owner, other.sort) != (key.owner, key.sort):
        extra = tuple(tag for tag in other.tags if not key.tagged(tag.family))
        question.keys = [
            replace(one, tags=one.tags + extra, marks=one.marks | (other.marks & {"start"})) for one in question.keys
        ]
        question.moment = START if "start" in other.marks else question.moment
