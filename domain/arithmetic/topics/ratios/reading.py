"""One ratio, one amount that is given and one that is asked for.

The sentences are not parsed. Every word of the given and of the question must be accounted for by the ratio.
"""

from ...algebra import Expr, total
from ...syntax import Number
from ..spotting import Exercise, Topic
from .checks import require_one_story
from .mentions import Mention, Signs
from .rules import rule
from .statement import Statement, divided_up


def read(exercise: Exercise) -> Expr:
    statement, number, given_words, asked_words = divided_up(exercise)
    given, asked = Mention(statement, given_words), Mention(statement, asked_words)
    known = given.as_shared_out(number) if given_words == statement.words else given.read()
    wanted = asked.read()
    exercise.require(known != wanted and (statement.marks or len(known) == 1 or len(wanted) == 1))
    require_one_story(statement, given, asked)
    for at, term in enumerate(statement.ratio.numbers):
        exercise.story.confirm(None if at in known | wanted else term)
    return _scaled(asked, wanted, _one_part(given, known, number), given.unit)


def _one_part(given: Mention, signs: Signs, number: Number) -> Expr:
    """What 1 in the ratio stands for. "For every 5 cars" says nothing of a part of the 5."""
    statement, story = given.statement, given.exercise.story
    unit, place = _unit(given, signs, given.unit), (given.words[0].start, given.words[-1].end)
    given.exercise.require(given.unit or not unit)
    whole = statement.ratio.rate and not all(term.unit for term in statement.terms)
    part = given.exercise.variable("the number of such sets" if statement.ratio.rate else "one part", whole=whole)
    amount = story.convert(story.number(number), given.unit, unit, place)
    story.relate(part, amount / _parts(statement, signs), "divide", "ratio", statement.ratio.place, place)
    return part


def _scaled(asked: Mention, signs: Signs, part: Expr, given_unit: str) -> Expr:
    exercise, story = asked.exercise, asked.exercise.story
    unit = _unit(asked, signs, given_unit)
    exercise.require(asked.unit or not unit or not asked.says("many"))
    wanted = asked.unit or unit
    result = exercise.variable("the amount asked for", wanted or asked.thing, whole=not asked.lexicon.dimension(wanted))
    value = story.convert(_parts(asked.statement, signs) * part, unit, wanted, story.question)
    story.relate(result, value, "multiply", "ratio", asked.statement.ratio.place, story.question)
    return result


def _parts(statement: Statement, signs: Signs) -> Expr:
    numbers = {at: statement.exercise.story.number(statement.ratio.numbers[at]) for at in signs}
    added = total([numbers[at] for at, sign in signs.items() if sign > 0])
    return next((added - numbers[at] for at, sign in signs.items() if sign < 0), added)


def _unit(mention: Mention, signs: Signs, given_unit: str) -> str:
    """The unit in which the ratio holds: that of its terms, or else that of the given."""
    statement = mention.statement
    unit, *others = {statement.terms[at].unit if statement.ratio.rate else given_unit for at in signs}
    mention.exercise.require(not others and (mention.unit in ("", unit) or mention.lexicon.ratio(mention.unit, unit)))
    return unit


TOPIC = Topic(rule, frozenset(("ratio", "every", "parts")), read)
