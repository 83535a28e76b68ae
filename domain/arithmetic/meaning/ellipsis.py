"""Fills in what a sentence leaves out, so that each clause stands alone, and puts its clauses in time order."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..lexicon import Lexicon
from ..refusals import unsupported
from ..syntax import RESPECTIVELY, Clause, Part, Thing, Verb, has_amount
from .gapping import (
    as_announced,
    as_before,
    is_announced,
    lacks_noun,
    opening_of,
    respectively,
    share_the_end,
    within_question,
)
from .sequence import in_time_order

__all__ = ["complete", "has_amount"]


def complete(clauses: Sequence[Clause], lexicon: Lexicon) -> list[Clause]:
    done: list[Clause] = []
    listed: list[int] = []
    for index, clause in enumerate(clauses):
        if done and (longer := _continuing(clause, done[-1])):
            done[-1] = longer
            continue
        previous = next((other for other in reversed(done) if other.form not in ("aside", "relative")), None)
        if clause.form == "participle":
            whole = _with_main_subject(clause, clauses[:index], done, clauses[index + 1 :])
        else:
            whole = _filled(clause, previous, done, lexicon)
        if whole.form == "fragment" and previous:
            listed = [*(listed or [done.index(previous)]), len(done)]
        elif whole.form not in ("relative", "restated"):
            _end_list(done, listed, lexicon)
            listed = []
        done += [piece for one in _with_premises(whole) for piece in _with_sequel(one, lexicon)]
    _end_list(done, listed, lexicon)
    if any(RESPECTIVELY in clause.parts for clause in done):
        raise unsupported("respectively", done[-1].place)
    return [piece for clause in in_time_order(done) for piece in _split(_with_whole(clause), lexicon)]


def _continuing(clause: Clause, last: Clause) -> Clause | None:
    """`last` with the words of `clause`, where they are no clause of their own."""
    if clause.form == "continued" and last.form != "aside":
        return replace(last, parts=last.parts + clause.parts, place=(last.place[0], clause.place[1]))
    if clause.form == "fragment" and last.form == "question":
        return within_question(clause, last)
    if clause.form == "fragment" and clause.link == ":" and is_announced(last):
        return as_announced(clause, last)
    return None


def _filled(clause: Clause, previous: Clause | None, done: list[Clause], lexicon: Lexicon) -> Clause:
    """The clause with the subject or verb that it leaves out. `previous` is the last main clause."""
    if clause.form == "relative":
        return _with_antecedent(clause, done)
    if clause.form == "full" and clause.subject is None:
        return _same_subject(clause, done[-1] if done and done[-1].form == "aside" else previous)
    if previous and _is_also_left(clause, previous, lexicon):
        parts = (Part("object", thing=clause.subject, place=clause.place), Part("mark", "left"))
        return as_before(Clause(None, None, parts, "fragment", clause.link, clause.place), previous)
    if clause.form not in ("fragment", "continued"):
        return clause
    if previous is None or previous.form == "question" or clause.form == "continued":
        raise unsupported("phrase without a clause", clause.place)
    return as_before(clause, previous)


def _end_list(done: list[Clause], listed: list[int], lexicon: Lexicon) -> None:
    share_the_end(done, listed, lexicon)
    if listed and RESPECTIVELY in done[listed[-1]].parts:
        for index, clause in zip(listed, respectively([done[index] for index in listed]), strict=True):
            done[index] = clause


def _is_also_left(clause: Clause, previous: Clause, lexicon: Lexicon) -> bool:
    """In "she had 9 games and 4 files left" the files do not go anywhere."""
    things, others = clause.subject, previous.parts[-1].thing if previous.parts else None
    if clause.link != "and" or not _just_left(clause.verb) or previous.verb is None or clause.parts:
        return False
    if not (things and others and has_amount(things) and has_amount(others) and previous.verb.lemma in ("have", "be")):
        return False
    alive = any(lexicon.is_kind_of(things.head, kind) for kind in ("person", "animal"))
    alike = (things.head, things.words) == (others.head, others.words) or lexicon.is_kind_of(things.head, others.head)
    return bool(things.head) and not (alive or alike or lexicon.is_a(things.head, "role"))


def _just_left(verb: Verb | None) -> bool:
    return verb is not None and (verb.lemma, verb.tense, verb.passive) == ("leave", "past", False)


def _with_premises(clause: Clause) -> list[Clause]:
    """ "Bo, who has 9 pens, buys 2" is two clauses."""
    premises = [part.clause for part in clause.parts if part.role == "premise" and part.clause]
    if not premises:
        return [clause]
    parts = tuple(part for part in clause.parts if part.role != "premise")
    added = any(part.role == "premise" and part.word == "to" for part in clause.parts)
    if added and not (clause.verb and clause.verb.lemma in ("add", "buy", "get")):
        raise unsupported("amount that is not added to", clause.place)
    if added and clause.verb and clause.verb.lemma == "add":
        clause = replace(clause, verb=replace(clause.verb, lemma="get"))
    return [*(_as_premise(premise, clause) for premise in premises), replace(clause, parts=parts)]


def _with_sequel(clause: Clause, lexicon: Lexicon) -> list[Clause]:
    """ "Bo sold all but 3" goes on to say that he has 3 left."""
    last = clause.parts[-1] if clause.parts else Part("")
    if last.role != "sequel" or last.clause is None or clause.verb is None:
        return [clause]
    if lexicon.verb_class.get(clause.verb.lemma) not in ("lose", "transfer", "sell", "pay"):
        raise unsupported("all but some", clause.place)
    return [replace(clause, parts=clause.parts[:-1]), replace(last.clause, subject=clause.subject)]


def _as_premise(premise: Clause, main: Clause) -> Clause:
    """In "Ann adds 5 eggs to the 12 she has", the main clause says who she is and what the 12 are."""
    counted = [part.thing for part in main.parts if part.role == "object" and part.thing and has_amount(part.thing)]
    parts = premise.parts
    if counted and parts and parts[0].thing and not parts[0].thing.head:
        parts = (replace(parts[0], thing=replace(parts[0].thing, head=counted[0].head, plural=True)), *parts[1:])
    speaker = main.subject if main.subject and main.subject.kind == "name" else None
    return replace(premise, parts=parts, speaker=speaker)


def _with_antecedent(clause: Clause, done: list[Clause]) -> Clause:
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
        if len(amounts) == 1 and thing.kind != "name":
            return replace(as_before(clause, before), form="restated")
    marks = thing.marks | {"antecedent"}
    return replace(
        clause, subject=replace(thing, amount=None, size=None, determiner=thing.determiner or "the", marks=marks)
    )


def _with_standards(clause: Clause) -> list[Clause]:
    inner = [part.clause for part in clause.parts if part.role == "standard" and part.clause]
    return [clause, *(_with_standards(inner[0]) if inner else ())]


def _same_subject(clause: Clause, previous: Clause | None) -> Clause:
    if previous is None or previous.subject is None or previous.verb is None or clause.verb is None:
        raise unsupported("left-out subject", clause.place)
    other_speaker = previous.speaker is not None and previous.subject.head not in ("he", "she", "they")
    denied = previous.verb.negated and clause.link != "but" and clause.verb.tense != "past"
    if denied or previous.form == "question" or other_speaker:
        raise unsupported("left-out subject", clause.place)
    verb = clause.verb
    if verb.tense == "present" and not verb.mood:
        verb = replace(verb, mood=previous.verb.mood)
    parts = opening_of(previous, clause) + clause.parts
    return replace(clause, subject=_named_again(previous.subject), verb=verb, parts=parts)


def _named_again(subject: Thing) -> Thing:
    return replace(subject, amount=None, determiner="the") if has_amount(subject) else subject


def _with_main_subject(
    clause: Clause, written: Sequence[Clause], done: list[Clause], later: Sequence[Clause]
) -> Clause:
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
    if some is None or some.head or whole.parts or (some.whole and some.whole.kind != "pronoun"):
        if clause.form == "question":
            return clause
        raise unsupported("whole that nothing is a part of", opener.place)
    taken = replace(some, whole=whole)
    if some is clause.subject:
        return replace(clause, subject=taken, parts=parts)
    return replace(clause, parts=tuple(replace(part, thing=taken) if part.thing is some else part for part in parts))


def _split(clause: Clause, lexicon: Lexicon) -> list[Clause]:
    """A listed subject gives one clause a member."""
    subject = clause.subject
    if (
        subject
        and subject.members
        and all(member.amount for member in subject.members)
        and subject.head != "difference"
    ):
        model = subject.members[-1]
        members = [
            replace(member, head=model.head, words=(*member.words, member.head), plural=True)
            if lacks_noun(member, lexicon) and model.words
            else member
            for member in subject.members
        ]
        if clause.form == "question" and clause.verb and clause.verb.lemma == "cost":
            goods = tuple(Part("phrase", "for", member, place=clause.place) for member in members)
            return [replace(clause, subject=Thing("it", kind="pronoun"), parts=clause.parts + goods + subject.parts)]
        if any(has_amount(part.thing) for part in clause.parts) and not any(
            part.word == "each" for part in clause.parts
        ):
            raise unsupported("one amount for a listed subject", clause.place)
        return [replace(clause, subject=replace(member, parts=subject.parts)) for member in members]
    return [clause]
