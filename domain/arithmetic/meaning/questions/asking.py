"""Reads the question: the key it asks about, the amounts it gives, and the moment it means."""

from dataclasses import dataclass, field
from fractions import Fraction

from msgspec.structs import replace

from ...algebra import ONE, Expr
from ...refusals import unsupported
from ...syntax import Amount, Clause, Number, Part, Thing
from ..clauses.nominals import is_nominal, plain_clause
from ..comparisons.standards import Reading, readings_of
from ..facts.cast import Cast, content_words
from ..facts.frames import Frame, frame_of
from ..facts.statements import record
from ..keys import CHANGES, END, START, Fact, Key, Sort, Tag
from ..story import Story
from ..sums.matching import overlaps
from .phrasings import definite, reworded


@dataclass
class Question:
    """`keys` are added up, and `compared` taken from them. `givens` are the amounts that the question itself states."""

    thing: Thing
    keys: list[Key]
    givens: list[Fact]
    whole: Sort | None = None
    compared: list[Reading] = field(default_factory=list[Reading])
    moment: float = END
    rounded: bool = False
    aim: Fact | list[Reading] | None = None
    """What is to be held in the end: the 4 of "to have 4 left", or what "to have as many as Bo" names."""

    @property
    def amount(self) -> Amount:
        return self.thing.amount or Amount("asked")


def ask(clause: Clause, others: list[Clause], when: Expr | None, cast: Cast, moment: float) -> Question:
    """`others` are the clauses of the same sentence, and `when` the time that one of them names."""
    story = cast.story
    story.question = cast.place = clause.place
    if clause.subject and clause.subject.head == "difference":
        return _difference(clause, clause.subject, cast, moment)
    aimed = next((part.clause for part in clause.parts if part.role == "aim"), None)
    clause = reworded(replace(clause, parts=tuple(part for part in clause.parts if part.role != "aim")))
    frame = frame_of(plain_clause(clause, cast), cast)
    facts = record(frame, cast, moment) if frame.slots else []
    thing = _asked_thing(story, clause, frame, facts)
    asked, key = facts[0], _asked_key(facts[0], frame, story)
    key = replace(key, shift=when) if when and key.attribute == "age" else key
    stated = [given for given in facts[1:] if not _restates(story, given)]
    ones = [_one_of(story, per, key, asked) for per in (*key.pers, *asked.maybe_per) if _is_unit(per, frame, stated)]
    keys = [_timed(story, replace(key, sort=sort), others) for sort in _sorts_asked(thing, key.sort, cast)]
    question = Question(thing, keys, stated + ones, asked.whole and asked.whole.sort, rounded="rounded" in frame.marks)
    question.aim = readings_of(aimed, Key(key.sort, owner=key.owner), cast) if aimed else _aim(story, question, others)
    if asked.standard and asked.standard.clause:
        question.compared = _compared(asked.standard.clause, keys[0], cast)
        _share_setting(question)
    question.moment = START if "start" in question.keys[0].marks else END
    return question


def _asked_thing(story: Story, clause: Clause, frame: Frame, facts: list[Fact]) -> Thing:
    """What is asked for, which must be the one chief amount of the clause, and one that the story can tell of."""
    asked = [fact for fact in facts if fact.amount.kind == "asked"]
    if len(asked) != 1 or asked[0] is not facts[0] or (thing := asked[0].thing) is None:
        raise unsupported("question", clause.place)
    possessed = clause.subject and clause.subject.possessor and frame.verb.lemma == "be"
    told = any(fact.key.owner == asked[0].key.owner and fact.key.role == "have" for fact in story.facts)
    if possessed and thing == Thing(amount=Amount("asked")) and not told:
        raise unsupported("asked noun", clause.place)
    if thing.marks & {"other", "further"} and not (asked[0].amount.direction or frame.verb.mood or facts[1:]):
        raise unsupported("qualified amount", clause.place)
    return thing


def _sorts_asked(thing: Thing, sort: Sort, cast: Cast) -> list[Sort]:
    """ "Cats and dogs" and "cups of flour and sugar" each ask for two amounts."""
    sorts = [cast.sort(replace(member, amount=thing.amount)) for member in thing.members]
    sorts += [replace(sort, content=content_words(one)) for one in (thing.content.members if thing.content else ())]
    return sorts or [sort]


def _aim(story: Story, question: Question, others: list[Clause]) -> Fact | None:
    """The amount of "to have 4 left" or of "so that she has 4 left"."""
    key = question.keys[0]
    places = [clause.place for clause in others if clause.link == "so"]
    aims = [fact for fact in story.facts if fact.place in places and fact.is_state and fact.number]
    purpose = any(tag.head in ("have", "reach") and tag.text for tag in key.tagged("doing"))
    aims += [given for given in question.givens if purpose and overlaps(given.key.sort, key.sort, story.lexicon)]
    if len(aims) != 1 or key.mood != "need" or aims[0].key.person not in ("", key.person):
        return None
    aims[0].key = replace(aims[0].key, mood="wish")
    return aims[0]


def _compared(standard: Clause, host: Key, cast: Cast) -> list[Reading]:
    """The other side has its own moment: "than before", "than she has now"."""
    words = {part.word for part in standard.parts} | (standard.verb.marks if standard.verb else set[str]())
    later = bool(words & {"now", "left", "after"}) or (standard.verb is not None and standard.verb.tense == "present")
    host = replace(host, marks=host.marks - {"start"}) if later else host
    if host.role in CHANGES and standard.verb is None and words & {"now", "left"} and not standard.subject:
        host = replace(host, verb="have", role="have", tags=())
    host = replace(host, tags=tuple(tag for tag in host.tags if tag.family != "before"))
    earlier = {"before"} if Part("mark", "before") in [replace(part, place=(0, 0)) for part in standard.parts] else ()
    return [
        [_timed(cast.story, replace(key, marks=key.marks.union(earlier)), []) for key in keys]
        for keys in readings_of(standard, host, cast)
    ]


def _difference(clause: Clause, named: Thing, cast: Cast, moment: float) -> Question:
    first, *others = map(definite, named.members)
    if not is_nominal(first):
        first = Thing("number", determiner="the", content=first)
    question = ask(replace(clause, subject=first), [], None, cast, moment)
    if not others:
        return _between_owners(question, cast)
    second = others[0]
    if not is_nominal(second) and first.content and second.kind != "setting":
        second = replace(first, content=second, parts=())
    standard = Clause(parts=second.parts) if second.kind == "setting" else Clause(second)
    question.compared = _compared(standard, question.keys[0], cast)
    return question


def _between_owners(question: Question, cast: Cast) -> Question:
    """ "The difference between their ages" needs just two owners to be about."""
    key = question.keys[0]
    told = dict.fromkeys(fact.key.owner for fact in cast.story.facts if fact.key.owner and fact.key.owner.words)
    owners = (key.owner.members if key.owner else ()) or tuple({**told, **dict.fromkeys(cast.people.values())})
    if len(owners) != 2 or len(question.keys) > 1:
        raise unsupported("difference", cast.story.question)
    question.keys, question.compared = [replace(key, owner=owners[0])], [[replace(key, owner=owners[1])]]
    return question


def _asked_key(asked: Fact, frame: Frame, story: Story) -> Key:
    key, sort = asked.key, asked.key.sort
    words = {token.verb or token.text for token in story.tokens_in(story.question)}
    if frame.unit:
        sort = replace(sort, head=frame.unit, dimension=story.lexicon.dimension(frame.unit), mass=False)
    elif not sort.head and not sort.dimension and sort.mass:
        sort = Sort(dimension=_open_dimension(story, key, asked.amount.attribute), mass=True)
    renamed = {"remaining": "left", "left": "now" if "end" in words else "left"}
    marks = frozenset(renamed.get(mark, mark) for mark in (*key.marks, "question"))
    key = replace(key, sort=sort, marks=marks, tags=tuple(tag for tag in key.tags if not _points_back(story, tag)))
    if frame.sense == "take" and sort.dimension == "time" and "together" in words:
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


def _points_back(story: Story, tag: Tag) -> bool:
    """ "In that time" and "at these places" say no more than the story has."""
    vague = (
        len(tag.words) == 1
        and tag.head in ("time", "period", "place")
        and tag.text.startswith(("in ", "at ", "during "))
    )
    return vague and not story.mentions(tag.head, story.question[0])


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


def _timed(story: Story, key: Key, others: list[Clause]) -> Key:
    """A question is about the start or the end. "Before" and "after" some change must come to one of the two."""
    alike = [fact for fact in story.facts if overlaps(fact.key.sort, key.sort, story.lexicon)]
    facts = [fact for fact in alike if not fact.has("mirror")]
    changes = [fact for fact in facts if fact.key.role in CHANGES]
    earlier = [tag for tag in key.tags if tag.family == "before" or "before" in tag.words]
    if key.role != "have" and earlier and all(any(tag in fact.key.tags for fact in facts) for tag in earlier):
        return key
    linked = [clause for clause in others if clause.link == "before"]
    before = bool(earlier or linked) or "before" in key.marks
    if before and (key.role != "have" or not _is_the_start(facts, earlier, linked)):
        raise unsupported("before one of several changes", story.question)
    after = {tag.head for tag in key.tagged("after")}
    after |= {clause.verb.lemma for clause in others if clause.link == "after" and clause.verb}
    verbs = [fact.key.verb.split()[0] for fact in changes]
    if not after.isdisjoint(verbs[:-1]) and verbs[-1] not in after:
        raise unsupported("after one of several changes", story.question)
    if not before:
        return key
    return replace(key, marks=key.marks - {"before", "now", "left"} | {"start"}, tags=() if earlier else key.tags)


def _is_the_start(facts: list[Fact], earlier: list[Tag], linked: list[Clause]) -> bool:
    """Whether "before the fair", "before he sold them" or a bare "before" is ahead of every change."""
    changes = [fact for fact in facts if fact.key.role in CHANGES]
    named = {word for tag in earlier for word in tag.words} - {"before"}
    named |= {clause.verb.lemma for clause in linked if clause.verb}
    if not changes:
        states = [fact for fact in facts if fact.is_state]
        return len(states) == 2 and (states[1].marked("left", "now", "then") or named <= states[1].said())
    if len(changes) == 1:
        return True
    if not earlier and not linked:
        return len([fact for fact in facts if fact.is_state and fact.number]) < 2
    return bool(named) and named <= {changes[0].key.verb.split()[0], *changes[0].said()}


def _share_setting(question: Question) -> None:
    """In "more pens than Bo on Monday" the day holds for both sides."""
    other, key = question.compared[0][0], question.keys[0]
    for given in question.givens:
        given.key = replace(given.key, owner=None) if given.key.sort.dimension == "time" else given.key
    if (other.owner, other.sort) != (key.owner, key.sort):
        extra = tuple(tag for tag in other.tags if not key.tagged(tag.family))
        question.keys = [
            replace(one, tags=one.tags + extra, marks=one.marks | (other.marks & {"start"})) for one in question.keys
        ]
