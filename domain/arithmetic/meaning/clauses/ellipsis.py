"""Fills in what a sentence leaves out, so that each clause stands alone, and puts its clauses in time order."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...lexicon import Lexicon
from ...refusals import unsupported
from ...syntax import RESPECTIVELY, Clause, Part, Thing, has_amount
from .continuations import lengthened
from .dependents import clause_role, require_lasting, unfolded, with_antecedent, with_main_subject
from .gapping import as_before, is_also_left, opening_of, parallel_to
from .lists import for_each_subject, with_common_words
from .sequence import in_time_order


def complete(clauses: Sequence[Clause], lexicon: Lexicon) -> list[Clause]:
    """`lists` holds, for each list, where its members stand among the clauses that are `done`."""
    done: list[Clause] = []
    lists: list[list[int]] = []
    for index, clause in enumerate(clauses):
        if done and (longer := lengthened(clause, done[-1])):
            require_lasting(longer, lexicon)
            done[-1] = longer
            continue
        model = parallel_to(clause, done, clauses[index + 1 :], lexicon)
        if clause.form == "participle":
            whole = with_main_subject(clause, clauses[:index], done, clauses[index + 1 :])
        else:
            whole = _filled(clause, None if model is None else done[model], done, lexicon)
        if whole.form == "fragment" and model is not None:
            if not (lists and lists[-1][-1] == model):
                lists.append([model])
            lists[-1].append(len(done))
        done += unfolded(whole, lexicon)
    for members in lists:
        for index, clause in zip(members, with_common_words([done[at] for at in members], lexicon), strict=True):
            done[index] = clause
    if any(RESPECTIVELY in clause.parts for clause in done):
        raise unsupported("respectively", done[-1].place)
    return [piece for clause in in_time_order(done) for piece in for_each_subject(clause, lexicon)]


def _filled(clause: Clause, previous: Clause | None, done: list[Clause], lexicon: Lexicon) -> Clause:
    """The clause with the subject or verb that it leaves out. `previous` is the last main clause."""
    if clause.link == "but" and previous and _is_an_errand(previous):
        raise unsupported("errand that may have failed", clause.place)
    if clause.form == "relative":
        return with_antecedent(clause, done, lexicon)
    if clause.form == "full" and clause.subject is None:
        return _same_subject(clause, None if done and done[-1].form == "aside" else previous)
    if previous and is_also_left(clause, previous, lexicon):
        parts = (Part("object", thing=clause.subject, place=clause.place), Part("mark", "left"))
        return as_before(Clause(None, None, parts, "fragment", clause.link, clause.place), previous, lexicon)
    if previous and _is_part_of_a_loss(clause, previous, lexicon):
        raise unsupported("part of what is already gone", clause.place)
    if clause.form not in ("fragment", "continued"):
        return clause
    if previous is None or previous.form == "question" or clause.form == "continued":
        raise unsupported("phrase without a clause", clause.place)
    return as_before(clause, previous, lexicon)


def _is_an_errand(clause: Clause) -> bool:
    """ "Went to buy 5" is taken as bought, unless a "but" follows."""
    if clause.verb and clause.verb.lemma in ("buy", "get"):
        return not clause.verb.marks.isdisjoint(("went to", "goes to", "decided to"))
    tasks = [part.clause.verb for part in clause.parts if part.word == "to" and part.clause and has_amount(part.thing)]
    return any(verb and verb.lemma in ("buy", "get") for verb in tasks)


def _is_part_of_a_loss(clause: Clause, previous: Clause, lexicon: Lexicon) -> bool:
    """In "he sold 12 pens, of which Bo bought 5" the 5 are not lost a second time."""
    things = (clause.subject, *(part.thing for part in clause.parts))
    pointing = any(thing and thing.whole and thing.whole.kind == "pronoun" for thing in things)
    lost = clause_role(previous, lexicon) in ("lose", "transfer", "sell", "pay")
    whole = any(has_amount(part.thing) and part.thing and not part.thing.whole for part in previous.parts)
    return clause.link == "," and pointing and lost and whole and previous.form != "fragment"


def _same_subject(clause: Clause, previous: Clause | None) -> Clause:
    """ "And ate 3" has the subject of the clause before, and is said of each if that is."""
    if previous is None or previous.subject is None or previous.verb is None or clause.verb is None:
        raise unsupported("left-out subject", clause.place)
    other_speaker = previous.speaker is not None and previous.subject.head not in ("he", "she", "they")
    denied = previous.verb.negated and clause.link != "but" and clause.verb.tense != "past"
    if denied or previous.form == "question" or other_speaker:
        raise unsupported("left-out subject", clause.place)
    verb = clause.verb
    if verb.tense == "present" and not verb.mood:
        verb = replace(verb, mood=previous.verb.mood)
    if "each" in previous.verb.marks:
        verb = replace(verb, marks=verb.marks | {"each"})
    parts = opening_of(previous, clause) + clause.parts
    return replace(clause, subject=_named_again(previous.subject), verb=verb, parts=parts)


def _named_again(subject: Thing) -> Thing:
    return replace(subject, amount=None, determiner="the") if has_amount(subject) else subject
