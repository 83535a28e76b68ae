"""What a rate still has to cover: "she needs $50 and has $20; she saves $5 a week"."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..keys import GAINS, NO_WORDS, Fact, Key
from ..story import Story
from ..sums.totals import add_up, in_unit, unit_of
from ..wording import noun


def still_to_go(story: Story, facts: Sequence[Fact], asked: Key, rate: Fact) -> Fact | None:
    """The goal less what is held or done, if those are all the facts and the question is what it takes to get there."""
    goals = [fact for fact in facts if _is_a_goal(fact, rate)]
    reached = [fact for fact in facts if fact not in goals]
    if not (goals and reached and _asks_what_it_takes(asked)) or len({goal.key.role for goal in goals}) > 1:
        return None
    people = {asked.person, rate.key.person, *(fact.key.person for fact in facts)} - {""}
    if len(people) > 1 or not all(_counts_toward(fact, goals[0], rate) for fact in reached):
        return None
    key = unit_of(Key(replace(rate.key.sort, content=NO_WORDS, mass=bool(rate.key.sort.dimension))), facts)
    goal, got = (add_up(story, key, side, story.question) for side in (goals, reached))
    value = in_unit(story, goal, key) - in_unit(story, got, key)
    meaning = f"the {noun(key.sort, story.lexicon)} still to go"
    found = story.result(replace(key, role="need"), value, ("subtract", "shortfall"), goal, got, meaning=meaning)
    found.flags |= {"to go"} | goal.flags & {"asked"}
    return found


def _is_a_goal(fact: Fact, rate: Fact) -> bool:
    """A price is a goal for one who earns or saves at the rate, and so is the sum in "to have $50"."""
    key = fact.key
    priced = key.is_money and rate.key.role == "gain" and (key.role == "cost" or (key.role == "pay" and bool(key.mood)))
    return priced or _is_to_be_had(fact) or key.role == "need" or key.mood in ("need", "wish")


def _is_to_be_had(fact: Fact) -> bool:
    return fact.has("asked") and fact.key.is_money and any(tag.head == "have" for tag in fact.key.tagged("doing"))


def _asks_what_it_takes(asked: Key) -> bool:
    taking = "need" in (asked.role, asked.mood) or asked.verb == "spend"
    return taking and asked.tense != "past" and asked.mood != "can"


def _counts_toward(fact: Fact, goal: Fact, rate: Fact) -> bool:
    """Things held or got count toward things needed, and pages read toward pages to read."""
    key = fact.key
    if key.mood or fact.has("part") or fact.marked("left", "further", "total") or key.tense == "future":
        return False
    if goal.key.is_money and goal.has("asked"):
        return rate.key.role == "gain" and fact.is_state and (goal.key.verb == "have" or _is_to_be_had(goal))
    if goal.key.role not in ("need", "cost", "pay", "have", *GAINS):
        return key.verb in (goal.key.verb, "finish") and key.tense == "past"
    to_hold = goal.key.verb in (key.verb, "need", "want", "cost", "pay", "have", "save", "raise")
    return to_hold and rate.key.role in ("have", *GAINS) and (fact.is_state or key.role in GAINS)
