"""Questions about a share of a whole: "what percentage of the pens are red", "what fraction is left"."""

from fractions import Fraction

from ...algebra import Expr
from ...numerals import exact
from ..keys import END, GAINS, LOSSES, START, Fact, Key, Sort
from ..money.balances import not_stated
from ..story import Story
from ..sums.matching import of_sort, within
from ..sums.stocks import amount_of
from ..sums.totals import in_unit
from .asking import Question

_HALF = Fraction(1, 2)


def proportion(story: Story, question: Question, part: Fact) -> Fact:
    key, sort = question.keys[0], question.whole
    whole = _whole(story, key, sort, part) if sort and (sort.head or sort.dimension) else None
    if whole is None or part.marked("further"):
        raise not_stated(story, Key(sort or key.sort))
    share = in_unit(story, part, whole.key) / whole.value
    how, amount = ("percent", "share of a whole"), Key(Sort(mass=True))
    if "percent" not in question.thing.marks:
        return _with_unit(story, story.result(amount, share, how, part, whole, meaning="the fraction"), "")
    share *= story.defined(Fraction(100), "a whole = 100 percent")
    found = _with_unit(story, story.result(amount, share, how, part, whole, meaning="the percentage"), "percent")
    if not question.rounded:
        return found
    nearest = Expr("floor", (found.value + story.defined(_HALF, f"halfway to the next percent = {exact(_HALF)}"),))
    found = story.result(amount, nearest, ("percent", "rounding"), found, meaning="the nearest whole percentage")
    return _with_unit(story, found, "percent")


def _with_unit(story: Story, found: Fact, unit: str) -> Fact:
    story.unknowns[found.value.op] = story.unknowns[found.value.op]._replace(unit=unit)
    return found


def _whole(story: Story, key: Key, sort: Sort, part: Fact) -> Fact | None:
    """What there was, if the part is what went or is left. Else what there is, which must include the part."""
    taken = "left" in key.marks or key.role in LOSSES
    whole = _the_supply(story, key, sort) if taken else None
    if taken and whole is None and any(fact.key.role in GAINS for fact in of_sort(story, Key(sort))):
        return None
    whole = whole or amount_of(story, Key(sort), START if taken else END, story.question)
    if whole is None or whole.value == part.value or not within(part.key.sort, whole.key.sort, story.lexicon):
        return None
    if whole.has("stock") and part.key.role == "take" and part.basis <= whole.basis:
        return None
    if whole.has("sum") and not (part.basis < whole.basis and _are_told_apart(whole.parents)):
        return None
    return whole if part.has("stock") or not whole.basis <= part.basis else None


def _are_told_apart(members: tuple[Fact, ...]) -> bool:
    """Red and blue pens make up a whole. "200 juniors" and "140 juniors play sports" do not."""
    return len({(one.key.sort.head, one.key.sort.words, one.key.person) for one in members}) == len(members)


def _the_supply(story: Story, key: Key, sort: Sort) -> Fact | None:
    """The one amount that is made or got, and that all the others are taken from."""
    facts = [fact for fact in of_sort(story, Key(sort)) if not fact.has("mirror")]
    supplies = [fact for fact in facts if fact.key.role in ("have", *GAINS)]
    rest = [fact for fact in facts if fact not in supplies]
    if len(supplies) != 1 or not all(fact.key.role in LOSSES for fact in rest) or supplies[0].marked("left", "now"):
        return None
    first = all(supplies[0].moment < fact.moment for fact in rest)
    return supplies[0] if first and not key.tagged("time") else None
