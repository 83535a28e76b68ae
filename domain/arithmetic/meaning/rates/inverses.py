"""Picks the way to an amount that no fact gives as it stands: a bill, a share or a chain of rates."""

from msgspec.structs import replace

from ...algebra import Expr
from ..keys import Fact, Key
from ..money.balances import balance, is_change, is_handed_over, not_stated
from ..money.bills import adjust_prices
from ..money.receipts import missing_line, price_from_what_is_left
from ..questions.asking import Question
from ..questions.scope import question_words
from ..story import Story
from ..sums.matching import overlaps
from ..sums.totals import add_up
from ..wording import noun
from .activities import activities, agree
from .chains import along_rates
from .products import only_product
from .sharing import equal_share
from .spans import rate_on_a_difference


def by_wording(story: Story, question: Question) -> Fact | None:
    """The amount for a question whose very wording calls for a remainder, a conversion or a part of a bill."""
    if bill := adjust_prices(story, question):
        return bill
    if question.compared or len(question.keys) > 1:
        return None
    if is_change(question.keys[0]) and any(map(is_handed_over, story.facts)):
        return balance(story, question)
    ways = (
        _converted,
        _speed,
        missing_line,
        price_from_what_is_left,
        rate_on_a_difference,
        _further_count,
    )
    return next(filter(None, (way(story, question) for way in ways)), None)


def _further_count(story: Story, question: Question) -> Fact | None:
    """The question "how many more days" is about what remains of a goal or a supply."""
    key = question.keys[0]
    stated = any(overlaps(fact.key.sort, key.sort, story.lexicon) for fact in story.facts if not fact.key.pers)
    if question.amount.direction <= 0 or question.aim or question.givens or stated or key.pers:
        return None
    return _of_what_remains(story, key, [])


def _of_what_remains(story: Story, key: Key, givens: list[Fact]) -> Fact | None:
    found = _chained(story, key, givens)
    pools = [fact.parents[0] for fact in story.facts if fact.has("quotient")]
    return found if any(pool.has("to go", "stock") or pool.marked("left") for pool in pools) else None


def _converted(story: Story, question: Question) -> Fact | None:
    """The question "how many minutes are in 3 hours" gives the only amount there is."""
    key = question.keys[0]
    if story.facts != question.givens or len(story.facts) != 1 or key.role != "have" or key.pers or key.labels:
        return None
    given = story.facts[0]
    if given.key.sort.head == key.sort.head or not story.lexicon.ratio(given.key.sort.head, key.sort.head):
        return None
    return add_up(story, key, [given], story.question)


def _speed(story: Story, question: Question) -> Fact | None:
    """The question "how fast" names no units, so they are those of the one distance and the hours it took."""
    key = question.keys[0]
    if key.attribute != "speed" or key.sort.head or any(fact.key.pers for fact in story.facts):
        return None
    units = {fact.key.sort.dimension: fact.key.sort for fact in story.facts}
    done = activities((fact.key for fact in story.facts), story.lexicon)
    same = len(done) < 2 and agree(activities((key,), story.lexicon), done, story.lexicon)
    plain = len(story.facts) == 2 and units.keys() == {"length", "time"} and not (question.amount.direction or key.mood)
    timed = same and plain and units["time"].head in ("hour", "second")
    if timed and (found := equal_share(story, replace(key, sort=units["length"], attribute=""), units["time"])):
        return found
    raise not_stated(story, key)


def by_rates(story: Story, question: Question, key: Key) -> Fact | None:
    """The one product that the story leads to, an equal share, or the amount at the end of a chain of rates."""
    if key.marks & {"start", "further"} or key.negated or ("left" in key.marks and key.mood != "can"):
        return None
    givens = [given for given in question.givens if not _is_setting(given)]
    if "left" in key.marks:
        return _of_what_remains(story, key, givens)
    return only_product(story, key, givens) or _shared(story, key, givens) or _chained(story, key, givens)


def _is_setting(given: Fact) -> bool:
    """Whether an amount in the question is only "a cake" that something is for."""
    return given.has("implied") and not given.key.sort.dimension and given.key.role != "have"


def _shared(story: Story, key: Key, givens: list[Fact]) -> Fact | None:
    ones = [given for given in givens if given.number and given.number.value == 1]
    pers = key.pers or tuple(given.key.sort for given in ones[:1])
    found = equal_share(story, key, pers[0]) if len(pers) == 1 else None
    for given in ones if found else ():
        story.confirm(given.number)
    return found


def _chained(story: Story, key: Key, givens: list[Fact]) -> Fact | None:
    found = along_rates(story, key, givens)
    if found is None or not _is_told(story, key):
        return None
    return _in_whole_things(story, key, add_up(story, replace(key, pers=()), [found], story.question))


def _is_told(story: Story, key: Key) -> bool:
    """A count says nothing of how many were lost or given, unless the story tells of that."""
    parting = key.role in ("lose", "transfer", "depart", "sell") and key.verb != "use"
    return not parting or bool(key.mood) or story.mentions(key.verb.split()[0], story.question[0])


def _in_whole_things(story: Story, key: Key, found: Fact) -> Fact:
    """As many as can be made, or enough to hold everything. Where the wording says neither, the count must be exact."""
    if key.sort.dimension:
        story.set_whole(found.value, whole=found.key.sort.head in ("day", "week", "month", "year"))
        return found
    rounding = _rounding(story, key)
    if not rounding or found.key.role != "quotient":
        return found
    meaning = f"the exact number of {noun(key.sort, story.lexicon)}"
    story.unknowns[found.value.op] = story.unknowns[found.value.op]._replace(meaning=meaning, whole=False)
    return story.result(key, Expr(rounding, (found.value,)), ("divide", "whole things"), found)


def _rounding(story: Story, key: Key) -> str:
    words = question_words(story)
    full, enough = not words.isdisjoint(("full", "completely", "complete")), "need" in (key.role, key.mood)
    if enough:
        return "" if full else "ceil"
    return "floor" if full or (key.mood == "can" and "all" not in words) else ""
