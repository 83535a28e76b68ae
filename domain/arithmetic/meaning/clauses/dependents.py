"""Makes a clause of its own out of each relative clause, participle and other phrase that says as much as one."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...lexicon import Lexicon
from ...refusals import unsupported
from ...syntax import Clause, Part, Thing, after_opening, has_amount
from ..keys import CHANGES, GAINS, LOSSES
from .gapping import as_before
from .voice import role_of, sense

_PARTING = ("lose", "transfer", "sell")


def unfolded(clause: Clause, lexicon: Lexicon) -> list[Clause]:
    """The clause among those that it carries, in order."""
    require_lasting(clause, lexicon)
    events = _side_events(clause, lexicon)
    clause = replace(clause, parts=tuple(part for part in clause.parts if part not in events))
    pieces = [piece for one in _with_premises(_with_whole(clause)) for piece in _with_sequel(one, lexicon)]
    return [*(Clause(form="aside", place=event.place) for event in events), *pieces]


def _side_events(clause: Clause, lexicon: Lexicon) -> list[Part]:
    """ "After paying for lunch" is a change without a number, which the `accounted` gate must see as an aside."""
    if clause.form != "full" or clause_role(clause, lexicon) not in CHANGES:
        return []
    opening = clause.parts[: after_opening(clause)]
    doings = [part for part in clause.parts if part.role == "doing" and not has_amount(part.thing)]
    timed = [
        part for part in doings if part.word in ("after", "before", "while") or (not part.word and part in opening)
    ]
    return [part for part in timed if part.clause and clause_role(part.clause, lexicon) in CHANGES]


def clause_role(clause: Clause, lexicon: Lexicon) -> str:
    return role_of(sense(clause, lexicon)[0], lexicon)


def require_lasting(clause: Clause, lexicon: Lexicon) -> None:
    """ "Bought 5 pens which she gave to Bo" and "lost 5 which she later found" undo their own change."""
    role = clause_role(clause, lexicon)
    for part in clause.parts:
        inner = part.clause if part.role == "relative" else None
        if inner is None or inner.verb is None or inner.verb.mood or inner.verb.tense != "past":
            continue
        same_doer = inner.verb.passive or (inner.subject is not None and inner.subject.kind == "pronoun")
        again = "then" in inner.verb.marks or any(one.thing and one.thing.head == "them" for one in inner.parts)
        if (role in GAINS and same_doer and clause_role(inner, lexicon) in _PARTING) or (role in LOSSES and again):
            raise unsupported("change that is undone", part.place)


def _with_premises(clause: Clause) -> list[Clause]:
    """ "Bo, who has 9 pens, buys 2" is two clauses."""
    premises = [part.clause for part in clause.parts if part.role == "premise" and part.clause]
    if not premises:
        return [clause]
    parts = tuple(part for part in clause.parts if part.role != "premise")
    return [*premises, replace(clause, parts=parts)]


def _with_sequel(clause: Clause, lexicon: Lexicon) -> list[Clause]:
    """ "Bo sold all but 3" goes on to say that he has 3 left."""
    last = clause.parts[-1] if clause.parts else Part("")
    if last.role != "sequel" or last.clause is None or clause.verb is None:
        return [clause]
    if lexicon.verb_class.get(clause.verb.lemma) not in LOSSES:
        raise unsupported("all but some", clause.place)
    return [replace(clause, parts=clause.parts[:-1]), replace(last.clause, subject=clause.subject)]


def with_antecedent(clause: Clause, done: list[Clause], lexicon: Lexicon) -> Clause:
    """A relative clause is about the last thing named, or says the amount before it in another way."""
    before = done[-1] if done else clause
    parts = [part for other in _with_standards(before) for part in (Part("", thing=other.subject), *other.parts)]
    things = [part.thing for part in parts if part.thing]
    if before.form == "aside" or not things or clause.verb is None:
        raise unsupported("relative clause", clause.place)
    thing = things[-1]
    if clause.link == "measuring" and (thing.plural or has_amount(thing) or not thing.determiner):
        raise unsupported("measure after an amount", clause.place)
    if clause.verb.lemma == "be" and any(
        part.role == "standard" or (part.thing and part.thing.whole) for part in clause.parts
    ):
        amounts = [part for part in before.parts if has_amount(part.thing)]
        ages = any(part.thing and part.thing.amount and part.thing.amount.attribute == "age" for part in clause.parts)
        if len(amounts) == 1 and thing.kind != "name" and not ages:
            return replace(as_before(clause, before, lexicon), form="restated")
    marks = thing.marks | {"antecedent"}
    return replace(
        clause, subject=replace(thing, amount=None, size=None, determiner=thing.determiner or "the", marks=marks)
    )


def _with_standards(clause: Clause) -> list[Clause]:
    inner = [part.clause for part in clause.parts if part.role == "standard" and part.clause]
    return [clause, *(_with_standards(inner[0]) if inner else ())]


def with_main_subject(clause: Clause, written: Sequence[Clause], done: list[Clause], later: Sequence[Clause]) -> Clause:
    """ "After eating 3" and ", earning $5" have the subject of the clause that they depend on."""
    if clause.link == "and" and not any(other.form == "participle" for other in written):
        raise unsupported("participle in a list", clause.place)
    earlier = [other for other in done if other.form != "relative"]
    main = earlier[-1] if earlier else next((other for other in later if other.form in ("full", "question")), None)
    who = main.subject if main else None
    if main is None or main.verb is None or clause.verb is None or who is None:
        raise unsupported("participle without a subject", clause.place)
    if who.head != "there" and not _can_act(who, main):
        raise unsupported("participle without a subject", clause.place)
    if clause.link == "," and not _adds_to(clause, main):
        raise unsupported("participle that may restate its clause", clause.place)
    verb = replace(clause.verb, tense="past")
    if clause.link != "after":
        verb = replace(verb, tense=main.verb.tense, mood=main.verb.mood)
    return replace(clause, subject=who, verb=verb, form="full")


def _can_act(who: Thing, main: Clause) -> bool:
    """Whether the subject of `main` is a doer, as that of "3 were sold" is not."""
    active = main.verb is not None and not (main.verb.passive or main.verb.negated)
    return active and not has_amount(who) and who.determiner != "each"


def _adds_to(clause: Clause, main: Clause) -> bool:
    """Whether ", earning $5" is about other things than its main clause, and is done just once."""
    ours, theirs = (
        {part.thing.head for part in one.parts if part.thing and part.thing.amount} for one in (clause, main)
    )
    repeated = any(part.role == "per" or part.word == "each" for part in main.parts)
    return not repeated and (not theirs or (ours.isdisjoint(theirs) and "" not in ours | theirs))


def _with_whole(clause: Clause) -> Clause:
    """ "Of the boys, half swim" is "half of the boys swim"."""
    opener = next((part for part in clause.parts if part.word == "out of" and not has_amount(part.thing)), None)
    if opener is None or opener.thing is None:
        return clause
    whole, parts = opener.thing, tuple(part for part in clause.parts if part is not opener)
    things = [clause.subject, *(part.thing for part in parts)]
    some = next((thing for thing in things if has_amount(thing)), None)
    if some is None or some.head or (some.whole and some.whole.kind != "pronoun"):
        if clause.form == "question":
            return clause
        raise unsupported("whole that nothing is a part of", opener.place)
    taken = replace(some, whole=replace(whole, parts=()), parts=whole.parts + some.parts)
    if some is clause.subject:
        return replace(clause, subject=taken, parts=parts)
    return replace(clause, parts=tuple(replace(part, thing=taken) if part.thing is some else part for part in parts))
