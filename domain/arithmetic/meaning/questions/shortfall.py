"""Questions about what is still needed or still to do: a goal, less what is held or done."""

from msgspec.structs import replace

from ...refusals import unsupported
from ..comparisons.references import look_up
from ..keys import CHANGES, CLOCK, END, GAINS, LOSSES, NO_WORDS, Fact, Key
from ..money.balances import not_stated
from ..story import Story
from ..sums.labels import fit
from ..sums.matching import of_sort, verb_fit, within
from ..sums.stocks import held
from ..sums.totals import add_up, in_unit, unit_of
from ..wording import noun
from .asking import Question

_FINISHING = ("finish", "complete", "do")
_PUTTING = ("put", "put in", "add", "pour", "use", "mix")


def is_shortfall(story: Story, question: Question, key: Key) -> bool:
    """Without "more" or "left", a question asks what is still to do if both a goal and progress on it are stated."""
    wanting = "need" in (key.mood, key.role)
    to_do = wanting or any(tag.text for tag in key.tagged("doing"))
    if question.aim or (question.amount.direction and not question.compared):
        return True
    if "left" in key.marks and to_do and not (key.is_money and key.role == "have" and not key.mood):
        return True
    facts = _facts(story, key)
    goals, done = [fact for fact in facts if _is_goal(fact)], [fact for fact in facts if not _is_goal(fact)]
    dated = any(fit(tag, fact, story.lexicon) for tag in key.tagged("time") for fact in done)
    begun = bool(done) and all(_is_toward(story, key, goals, fact) for fact in done)
    bought = key.role in GAINS and bool(done) and all(fact.is_state and fact.key.person == key.person for fact in done)
    return key.mood == "need" and bool(goals) and (begun or bought) and not dated and not question.givens


def shortfall(story: Story, question: Question, key: Key) -> Fact:
    """The question "how many more does he need" asks for the goal less what is done or held."""
    wanting = key.role == "need" or key.mood in ("need", "can") or "left" in key.marks or question.aim
    wanting = wanting or key.verb == "fill"
    if (question.amount.direction < 0 and not question.compared) or key.pers or not wanting:
        raise unsupported("more without than", story.question)
    if question.aim:
        return _to_reach(story, question, key)
    facts = _facts(story, key)
    if not facts and question.amount.direction and (further := _at_a_rate(story, question, key)):
        return further
    goals = _goals(story, question, key, facts)
    done = [fact for fact in facts if fact not in goals and not any(fact in goal.basis for goal in goals)]
    if not goals or not done or not all(_counts_toward(story, question, goal, fact) for goal in goals for fact in done):
        raise not_stated(story, key)
    if len(goals) > 1 and any(goal.key.role == "cost" and not _is_wanted(story, goal) for goal in goals):
        raise unsupported("shortfall", story.question)
    needed = replace(key, verb="need", role="need", marks=NO_WORDS, tags=(), mood="")
    return _less(story, key, add_up(story, needed, goals, story.question), _achieved(story, key, goals, done))


def _is_wanted(story: Story, price: Fact) -> bool:
    """Whether the story speaks of the thing that has this price anywhere else."""
    elsewhere = {token.noun for token in story.tokens if not price.place[0] <= token.start < price.place[1]}
    return bool(price.parents) or (price.key.owner is not None and price.key.owner.words <= elsewhere)


def _counts_toward(story: Story, question: Question, goal: Fact, fact: Fact) -> bool:
    """Whether the goal is the whole task, of which the fact is part, and not a new task or what remains of one."""
    if goal.marked("further", "left") and not goal.has("asked"):
        return False
    words = story.words_in(fact.place)
    if words & {"another", "other", "different"} and not fact.marked("further"):
        return False
    if goal.key.mood and goal.key.role not in ("have", "need", "cost", "pay") and not goal.has("asked"):
        times = [{tag.words for tag in one.key.tagged("time")} for one in (goal, fact)]
        fresh = goal.moment > fact.moment and not fact.marked("already") and (goal.key.mood == "need" or any(times))
        return not fresh and (not fact.is_state or bool(question.amount.direction))
    return True


def _at_a_rate(story: Story, question: Question, key: Key) -> Fact | None:
    """ "How many more weeks must she save": the money that is lacking, over what she saves in a week."""
    rates = [fact for fact in story.facts if [per.head for per in fact.key.pers] == [key.sort.head]]
    rates = [rate for rate in rates if not any(rate in other.parents for other in rates) and not rate.has("sample")]
    if len(rates) != 1 or question.givens or key.mood == "can" or rates[0].key.person not in ("", key.person):
        return None
    rate = rates[0]
    if rate.key.role not in (*GAINS, "progress") or any(rate in fact.parents for fact in story.facts):
        return None
    wanted = Key(rate.key.sort, rate.key.verb, rate.key.role, key.owner, mood="need", marks=key.marks)
    if len(_facts(story, wanted)) < 2:
        return None
    lacking = shortfall(story, question, wanted)
    found = story.result(
        key, in_unit(story, lacking, rate.key) / rate.value, ("divide", "total over rate"), lacking, rate
    )
    story.set_whole(found.value, whole=key.sort.head not in CLOCK)
    return found


def _less(story: Story, key: Key, first: Fact, second: Fact) -> Fact:
    key = unit_of(key, [first, second])
    value = in_unit(story, first, key) - in_unit(story, second, key)
    meaning = f"the {noun(key.sort, story.lexicon)} still to go"
    return story.result(key, value, ("subtract", "shortfall"), first, second, meaning=meaning)


def _facts(story: Story, key: Key) -> list[Fact]:
    facts = [fact for fact in of_sort(story, key) if not fact.has("sample")]
    return [fact for fact in facts if not fact.has("mirror") or fact.key.person == key.person]


def _is_goal(fact: Fact) -> bool:
    """ "Needs 20", "wants to read 20", "has 20 to sell", or a price."""
    to_do = fact.is_state and not fact.marked("left") and any(tag.text for tag in fact.key.tagged("doing"))
    if _is_called_a_goal(fact):
        return True
    return fact.key.role in ("need", "cost") or fact.key.mood in ("need", "wish") or (to_do and not fact.key.is_money)


def _is_called_a_goal(fact: Fact) -> bool:
    return fact.is_state and fact.key.owner is not None and fact.key.owner.head in ("goal", "target")


def _doings(key: Key) -> set[str]:
    return {key.verb, *(tag.head for tag in key.tagged("doing"))} - {"have", "need"}


def _goals(story: Story, question: Question, key: Key, facts: list[Fact]) -> list[Fact]:
    """The goal that the question gives, else the one in the story, else all of what is being worked through."""
    given = [given for given in question.givens if within(given.key.sort, key.sort, story.lexicon)]
    worked = any(fact.key.verb in _doings(key) or _is_toward(story, key, [], fact) for fact in facts)
    stated = [fact for fact in facts if _is_goal(fact) and (worked or not fact.is_state or fact.key.mood)]
    stated = stated or [fact for fact in facts if _is_called_a_goal(fact)]
    whole = [fact for fact in facts if fact.is_state and not fact.marked("left")]
    return given or stated or _outer_limit(key, facts) or (whole if worked and key.role not in GAINS else [])


def _outer_limit(key: Key, facts: list[Fact]) -> list[Fact]:
    """What a bus can hold against who is on it, or what one "is making" against what one has made so far."""
    if len(facts) != 2 or not all(fact.number for fact in facts):
        return []
    limit, reached = facts
    filling = key.mood == "can" or "fill" in _doings(key)
    inside = limit.key.owner is not None and (limit.key.owner.head in reached.said() or not reached.key.labels)
    room = limit.key.verb in ("hold", "seat", "fit") and reached.is_state and reached.key.verb == "have"
    under_way = limit.key.tense == "present" and reached.key.tense == "past" and reached.marked("already")
    same_deed = limit.key.verb == reached.key.verb == key.verb and limit.key.owner == reached.key.owner
    return [limit] if (room and filling and inside and key.role not in LOSSES) or (under_way and same_deed) else []


def _is_toward(story: Story, key: Key, goals: list[Fact], fact: Fact) -> bool:
    """Whether the fact tells of the deed that the goal is for."""
    doings = _doings(key).union(*(_doings(goal.key) for goal in goals))
    if fact.is_state or fact.key.mood or (fact.key.tense == "future" and not fact.parents):
        return False
    putting = fact.key.verb in _PUTTING and (not doings.isdisjoint(_PUTTING) or (not doings and fact.marked("already")))
    finishing = fact.key.verb in _FINISHING or (not doings.isdisjoint(_FINISHING) and fact.key.role == "progress")
    alike = key.role not in ("have", "need") and verb_fit(key, fact, story.lexicon) == 2
    return fact.key.verb in doings or putting or finishing or alike


def _achieved(story: Story, key: Key, goals: list[Fact], done: list[Fact]) -> Fact:
    holders = {fact.key.person for fact in done if fact.is_state} - {""}
    if key.person and len(holders) > 1:
        return _own_share(story, key, goals, done)
    if key.person and any(_is_anothers(fact, key) for fact in done):
        raise unsupported("shortfall", story.question)
    roles = {fact.key.role for fact in done}
    toward = all(_is_toward(story, key, goals, fact) for fact in done)
    if toward or (len(roles) == 1 and roles <= {"have", *GAINS} and (key.role not in LOSSES or key.is_money)):
        return add_up(story, replace(done[0].key, sort=key.sort, tags=(), marks=NO_WORDS), done, story.question)
    stocked = roles <= {"have", *CHANGES} and roles & {"have", *GAINS} and key.role not in LOSSES
    if stocked and (have := _stock(story, key, goals)):
        return have
    raise unsupported("shortfall", story.question)


def _is_anothers(fact: Fact, key: Key) -> bool:
    """What Bo has, or has read, brings Ann no nearer her goal. What he gives her does."""
    unnamed = {fact.key.person, key.person} & {"", "male", "female"}
    return not unnamed and fact.key.person != key.person and fact.key.role not in ("transfer", "add", "pay")


def _own_share(story: Story, key: Key, goals: list[Fact], done: list[Fact]) -> Fact:
    """Where each needs 100 points, those of the others are no help. Money, or a goal of someone's, may be pooled."""
    anyones = all(goal.has("any one") or goal.key.person == key.person for goal in goals)
    if anyones and not key.is_money and all(fact.is_state for fact in done) and (have := _stock(story, key, goals)):
        return have
    raise unsupported("shortfall", story.question)


def _stock(story: Story, key: Key, goals: list[Fact]) -> Fact | None:
    without = [base for goal in goals for base in goal.basis]
    return held(story, Key(key.sort, owner=key.owner), END, story.question, without)


def _to_reach(story: Story, question: Question, key: Key) -> Fact:
    """ "How many must she give away to have 4 left", "how many more does she need to have as many as Bo"."""
    aim, giving = question.aim, key.role in LOSSES
    have = _stock(story, key, [aim] if isinstance(aim, Fact) else [])
    if have is None or aim is None or key.role not in ("need", "have", *CHANGES) or key.tagged("to", "from"):
        raise not_stated(story, key)
    if isinstance(aim, Fact):
        if not within(aim.key.sort, key.sort, story.lexicon):
            raise not_stated(story, key)
        goal = aim
    elif giving or key.role == "take":
        raise unsupported("shortfall", story.question)
    else:
        goal = look_up(story, aim, None, END, story.question)
    return _less(story, key, have, goal) if giving else _less(story, key, goal, have)
