"""A whole and some of it. The question is what remains: the others, the part not told, or what is still needed."""

from collections.abc import Sequence

from ...algebra import Expr
from ...meaning.facts.periods import TURNS
from ...meaning.keys import GAINS
from ..amounts import Amount, Words
from ..outline import Outline
from ..people import THEY, UNCLEAR
from .matching import common_noun, counts, is_scenery, same_doing
from .members import require_members
from .remarks import gaps, lists_in, require_closed_lists


def _less(outline: Outline, wholes: Sequence[Amount], parts: Sequence[Amount], noun: str, meaning: str) -> Expr:
    outline.require(
        all(one.is_alone and not (one.per or one.lead) for one in outline.amounts) and not outline.asked.per
    )
    require_members(outline, wholes)
    value = outline.sum_of(wholes, noun) - outline.sum_of(parts, noun)
    return outline.derive(meaning, noun, value, "subtract", "complement")


def read_others(outline: Outline) -> Expr:
    """After "9 of them came", those that did not come are the rest, and the other way about."""
    asked, (*wholes, part) = outline.asked, outline.amounts
    outline.allow()
    noun = common_noun(outline, outline.amounts)
    outline.require(
        asked.is_negated != part.is_negated and not (asked.direction or part.is_further or asked.marks or part.marks)
    )
    outline.require(not any(one.is_negated or one.is_part or one.marked("left") for one in wholes))
    of_them = part.is_part or (
        len(wholes) == 1 and (not part.noun or (wholes[0].is_state and part.noun == wholes[0].noun == noun))
    )
    outline.require(
        of_them and all(part.kind <= one.kind for one in wholes) and len({one.verb.lemma for one in wholes}) == 1
    )
    same = same_doing(asked.verb, part.verb, outline.lexicon) and asked.verb.passive == part.verb.passive
    outline.require(same and asked.who == part.who and UNCLEAR not in asked.who and not gaps(outline, noun))
    said = asked.setting - wholes[0].words
    outline.require(said == part.setting - wholes[0].words - part.who and (said or not asked.is_state))
    require_closed_lists(outline)
    return _less(outline, wholes, [part], noun, "the others")


def read_part(outline: Outline) -> Expr:
    """A total is told, and all its parts but the one asked about."""
    asked = outline.asked
    outline.allow("other", "else")
    wholes = [one for one in outline.amounts if one.marked("total") or len(one.who) > 1 or one.who == {THEY}]
    parts = [one for one in outline.amounts if one not in wholes]
    outline.require(len(wholes) == 1 and parts and not (asked.direction or asked.is_negated or asked.marks))
    whole, noun = wholes[0], common_noun(outline, outline.amounts)
    for amount in outline.amounts:
        alike = same_doing(amount.verb, asked.verb, outline.lexicon) or same_doing(
            asked.verb, amount.verb, outline.lexicon
        )
        outline.require(alike and not (amount.verb.mood or amount.is_further or amount.is_negated))
        outline.require(amount.marks <= {"total", "then"} and UNCLEAR not in amount.who | asked.who)
    outline.require(all(one.who == asked.who != whole.who for one in gaps(outline, noun, stock=False)))
    outline.require(
        all(one.noun in ("", whole.noun) for one in parts)
        and all(one.who == asked.who != whole.who or outline.is_opening(one.clause) for one in outline.vague)
    )
    outline.require(_is_the_last_person(outline, whole, parts) or _is_the_last_purpose(outline, whole, parts))
    return _less(outline, wholes, parts, noun, "the part not told")


def _is_the_last_person(outline: Outline, whole: Amount, parts: Sequence[Amount]) -> bool:
    """ "Together they scored 13", in a story of just two people."""
    shares = [outline.asked, *parts]
    names = frozenset[str]().union(*(one.who for one in shares))
    everyone = whole.who if len(whole.who) > 1 else frozenset(outline.people.genders)
    others = any(token.plural and outline.lexicon.is_kind_of(token.noun, "person") for token in outline.story.tokens)
    alike = all(one.setting <= whole.setting | one.who and one.kind <= whole.kind | parts[0].kind for one in shares)
    together = whole.who == {THEY} or len(whole.who) > 1
    return (
        together and alike and not others and names == everyone and len(names) == len(shares) and whole.marked("total")
    )


def _is_the_last_purpose(outline: Outline, whole: Amount, parts: Sequence[Amount]) -> bool:
    """ "On other things", or "to the last", after a first and a second."""
    asked = outline.asked
    if (
        not whole.marked("total")
        or any(one.who != asked.who for one in outline.amounts)
        or any(map(lists_in, outline.remarks))
    ):
        return False
    require_members(outline, parts)
    turns: list[Words] = [one.words.intersection(TURNS) for one in parts]
    in_turn = "last" in asked.setting and turns == [{turn} for turn in TURNS[: len(parts)]]
    return (in_turn or outline.question_says("other", "else")) and all(one.setting for one in parts)


def _is_a_goal(amount: Amount) -> bool:
    return amount.verb.role == "need" or amount.verb.mood in ("need", "wish")


def _task(amount: Amount) -> Words:
    """The verbs of what is to be done with it: "needs to paint 9", "has 9 to paint"."""
    clause = amount.clause
    purposes = {
        after.tokens[0].verb
        for chunk, after in zip(clause.chunks, clause.chunks[1:], strict=False)
        if chunk.word == "to"
    }
    return frozenset((*purposes, amount.verb.plain)) - {"", "have", "need", "be"}


def read_shortfall(outline: Outline) -> Expr:
    """What is needed or is to be done, less what is held, got or done already."""
    asked = outline.asked
    outline.allow()
    noun = common_noun(outline, outline.amounts)
    goals = [
        one
        for one in outline.amounts
        if _is_a_goal(one) or (one is outline.amounts[0] and _is_to_be_done(outline, one))
    ]
    done = [one for one in outline.amounts if one not in goals]
    outline.require(
        len(goals) == 1 and done and asked.direction >= 0 and not asked.is_negated and not gaps(outline, noun)
    )
    goal = goals[0]
    outline.require(
        (_is_a_goal(asked) and (asked.direction or asked.marked("left")))
        or (asked.marked("left") and _task(goal) | _task(asked))
    )
    outline.require(
        goal.marks <= {"total"} and not (goal.is_further or goal.is_part) and asked.marks <= {"left", "now"}
    )
    outline.require(UNCLEAR not in asked.who and (asked.who in (goal.who, frozenset()) or not goal.who))
    outline.require(all(_is_toward(outline, goal, one) for one in done) and not any(one.is_state for one in done[1:]))
    tasks = _task(goal).union(*(_task(one) for one in done))
    outline.require(_task(asked) <= tasks | {"finish", "do"} or asked.verb.role in GAINS)
    outline.require(all(word in goal.words | tasks or is_scenery(outline, word) for word in asked.setting))
    outline.require(goal.clause.place < done[0].clause.place or done[0].is_state)
    require_closed_lists(outline)
    return _less(outline, goals, done, noun, "what is still needed")


def _is_to_be_done(outline: Outline, amount: Amount) -> bool:
    """The pages of a book are all to be read, if the question is how many are left to read."""
    tasks, others = _task(amount) or _task(outline.asked), outline.amounts[1:]
    return amount.is_state and bool(tasks) and all(one.verb.role == "progress" for one in others)


def _is_toward(outline: Outline, goal: Amount, amount: Amount) -> bool:
    """Whether the amount is the needy one's own, and of the very doing that is called for, if there is one."""
    verb, asked = amount.verb, outline.asked
    if (
        verb.mood
        or verb.tense == "future"
        or amount.direction < 0
        or amount.is_negated
        or amount.marked("start", "total", "left")
    ):
        return False
    if not (
        counts(outline, amount, goal)
        and goal.kind <= amount.kind | asked.kind | (goal.kind if not amount.kind else set[str]())
    ):
        return False
    who = goal.who if outline.people.is_someone(min(goal.who, default="")) else asked.who or amount.who
    if verb.role == "transfer" and goal.verb.role == "need":
        return who == {amount.clause.receiver}
    timed = any(outline.lexicon.is_a(word, "time") for word in goal.setting - amount.setting)
    done = verb.plain in (_task(goal) or _task(asked)) or (verb.plain in ("finish", "do") and bool(_task(goal)))
    held = (amount.is_state or verb.role in ("gain", "buy", "take")) and (
        goal.verb.role == "need" or goal.verb.plain == "use"
    )
    return amount.who == who and (held or (done and not timed))
