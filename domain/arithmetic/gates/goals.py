"""What is still needed is one goal less what truly brings it nearer."""

from ..meaning.keys import GAINS, Fact
from ..meaning.written import words_of
from ..refusals import ambiguous
from .actuality import carriers, is_notional, is_only_in_mind, not_held
from .derivation import Derivation, forms


def require_real_progress(derivation: Derivation) -> None:
    if "shortfall" not in derivation.rules or len(derivation.asked.parents) != 2:
        return
    goal, done = derivation.asked.parents
    if _takes_in_other_wishes(derivation, goal) or _takes_in_a_neighbour(goal, done):
        raise ambiguous("stranger in a sum", "It is not clear which amounts count toward the goal.", goal.place)
    if done.place[0] >= derivation.story.question[0] and not done.parents:
        return  # "So that she will have 22 left" is what to get down to, and no progress.
    for fact in _members(done):
        if _is_not_held(derivation, fact) or _is_of_no_use(derivation, goal, fact) or _is_spent_elsewhere(goal, fact):
            raise not_held(fact)


def _members(side: Fact) -> tuple[Fact, ...]:
    return side.parents if side.has("sum") else (side,)


def _aim_of(goal: Fact) -> set[str]:
    return goal.said().union(*(fact.said() for fact in goal.basis))


def _takes_in_other_wishes(derivation: Derivation, goal: Fact) -> bool:
    """What is lacking "for the bicycle" does not include the lantern."""
    asked = forms(derivation.asking)
    goods = [{tag.head for tag in one.key.labels if tag.family in ("thing", "what")} for one in _members(goal)]
    return len({asked.isdisjoint(heads) for heads in goods if heads}) > 1 and "all" not in asked


def _takes_in_a_neighbour(goal: Fact, done: Fact) -> bool:
    """Beside the tiles that a pool has, those that Oscar has do not finish it."""
    owners = {one.key.owner for one in _members(done) if one.is_state and one.key.owner}
    own = goal.key.owner_family == "thing" and goal.key.owner in owners
    return own and any(owner.family == "person" for owner in owners)


def _is_not_held(derivation: Derivation, fact: Fact) -> bool:
    """ "Has room for 12", "can carry 12", "used to have 12", "has a debt of $12"."""
    told = [one for one in carriers(fact) if not one.key.pers or is_notional(derivation, one)]
    former = fact.marked("start") and "used" in words_of(derivation.story, fact)
    return fact.is_state and (former or any(one.key.mood == "can" or is_only_in_mind(derivation, one) for one in told))


def _is_of_no_use(derivation: Derivation, goal: Fact, fact: Fact) -> bool:
    """Broken ones, and those bought for someone else."""
    lexicon, key, aim = derivation.story.lexicon, fact.key, _aim_of(goal)
    others = {tag.head for tag in key.tagged("for") if key.role in GAINS} - aim - {key.person}
    return any(name in lexicon.genders for name in others) or any(
        lexicon.is_a(word, "spoiled") for word in key.sort.words - aim
    )


def _is_spent_elsewhere(goal: Fact, fact: Fact) -> bool:
    """Money that is paid toward a price counts. Money that is just "spent", or paid for a hat, does not."""
    if fact.key.role != "pay" or goal.key.role == "need" or not goal.key.is_money:
        return False
    goods = {tag.head for tag in fact.key.tagged("what", "for")}
    return bool(goods - _aim_of(goal)) or (fact.key.verb == "spend" and goal.key.role == "cost")
