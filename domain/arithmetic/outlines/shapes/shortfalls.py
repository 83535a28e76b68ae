"""What is needed or is to be done, less what is held, got or done already."""

from itertools import pairwise

from ...algebra import Expr
from ...lexicon import Lexicon
from ...meaning.keys import GAINS
from ..amounts import Amount, Words
from ..outline import Outline
from ..people import UNCLEAR
from .lists import require_closed_lists
from .matching import common_noun, counts, is_scenery
from .remainders import less
from .remarks import gaps

_FINISHING = frozenset(("finish", "do"))


def read_shortfall(outline: Outline) -> Expr:
    asked = outline.asked
    goals = [amount for amount in outline.amounts if _is_wanted(amount) or _is_to_be_done(outline, amount)]
    done = [amount for amount in outline.amounts if amount not in goals]
    outline.require(len(goals) == 1 and _asks_what_is_lacking(asked, goals[0], outline.lexicon))
    outline.allow()
    goal, noun = goals[0], common_noun(outline, outline.amounts)
    outline.require(
        goal.marks <= {"total"} and not (goal.is_further or goal.is_part or goal.is_negated or gaps(outline, noun))
    )
    outline.require(UNCLEAR not in asked.who and (asked.who == goal.who or not (asked.who and goal.who)))
    outline.require(all(_is_toward(outline, goal, one) for one in done) and not any(one.is_state for one in done[1:]))
    # A goal that is set after a deed may be a new one.
    outline.require(goal.clause.place < done[0].clause.place or done[0].is_state or goal.marked("total"))
    tasks = _task(goal).union(*map(_task, done))
    outline.require(_task(asked) <= tasks | _FINISHING or asked.verb.role in GAINS)
    outline.require(all(word in goal.words | tasks or is_scenery(outline, word) for word in asked.setting))
    require_closed_lists(outline)
    return less(outline, goals, done, noun, "what is still needed")


def _is_wanted(amount: Amount) -> bool:
    return amount.verb.role == "need" or amount.verb.mood in ("need", "wish")


def _is_to_be_done(outline: Outline, amount: Amount) -> bool:
    """The pages of a book are all to be read, if the question is how many are left to read."""
    first, *others = outline.amounts
    tasked = bool(_task(amount) or _task(outline.asked))
    return amount is first and amount.is_state and tasked and all(one.verb.role == "progress" for one in others)


def _task(amount: Amount) -> Words:
    """The verbs of what is to be done with it: "needs to paint 9", "has 9 to paint"."""
    purposes = {verb.tokens[0].verb for chunk, verb in pairwise(amount.clause.chunks) if chunk.word == "to"}
    return frozenset((*purposes, amount.verb.plain)) - {"", "have", "need", "be"}


def _asks_what_is_lacking(asked: Amount, goal: Amount, lexicon: Lexicon) -> bool:
    """ "How many more does she need", "how many must she buy" of what is needed, or "how many are left to read"."""
    if asked.direction < 0 or asked.is_negated or not asked.marks <= {"left", "now"}:
        return False
    to_get = asked.verb.role in ("buy", "gain") and goal.verb.role == "need"
    wanted = _is_wanted(asked) and bool(asked.direction or asked.marked("left") or to_get)
    chore = any(lexicon.verb_class.get(verb) not in (*GAINS, "need", "share") for verb in _task(goal))
    return wanted or (asked.marked("left") and (chore or bool(_task(asked))))


def _is_toward(outline: Outline, goal: Amount, amount: Amount) -> bool:
    """Whether the amount is the needy one's own, and of the very doing that is called for, if there is one."""
    verb, asked = amount.verb, outline.asked
    happened = amount.is_a_fact and verb.tense != "future" and amount.direction >= 0 and not amount.is_earlier
    if (
        not happened
        or (amount.is_state and amount.chunk.says("extra"))
        or amount.marked("start", "total", "left")
        or not counts(outline, amount, goal)
    ):
        return False
    who = goal.who if any(map(outline.people.is_someone, goal.who)) else asked.who or amount.who
    if verb.role == "transfer" and goal.verb.role == "need":
        return who == amount.receivers
    supplied = goal.verb.role == "need" or goal.verb.plain == "use"
    held = supplied and (amount.is_state or verb.role in ("gain", "buy", "take"))
    done = verb.plain in (_task(goal) or _task(asked)) or (verb.plain in _FINISHING and bool(_task(goal)))
    for_another_time = any(outline.lexicon.is_a(word, "time") for word in goal.setting - amount.setting)
    return amount.who == who and (held or (done and not for_another_time))
