"""Puzzles about "a number". Here there is no scene: every sentence must be read in full."""

from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from ..algebra import ONE, Expr, total
from ..chart import Construction
from ..lexer import Token
from ..syntax import Number
from .spotting import Exercise, Topic

rule = Construction("number puzzles")


class Value(NamedTuple):
    """`op` is a sign with two `args`, "written" with a `number`, or the name of an unknown."""

    op: str
    args: "tuple[Value, ...]" = ()
    number: Number | None = None


class Said(NamedTuple):
    """An equation has both sides, and a question only the left. A `run` is the count of consecutive numbers."""

    left: Value | None = None
    right: Value | None = None
    run: Number | None = None
    parity: str = ""


NUMBER, LARGER, SMALLER = Value("the number"), Value("the larger number"), Value("the smaller number")
Sentence = tuple[Said, ...]


@rule("Atom -> <count>", "24")
def written(token: Token) -> Value:
    return Value("written", number=token.number)


@rule("Atom -> a|the|that|this certain|same|unknown|original? number", "a certain number")
@rule("Atom -> it|itself", "itself")
def the_number() -> Value:
    return NUMBER


@rule("Atom -> the larger|greater|bigger|largest|greatest|biggest number|one|integer? Among?", "the larger number")
def larger(_: object) -> Value:
    return LARGER


@rule("Atom -> the smaller|lesser|smallest|least number|one|integer? Among?", "the smallest of them")
def smaller(_: object) -> Value:
    return SMALLER


@rule("Among -> of them|these", "of them")
@rule("Among -> of the|these <count>? numbers|integers?", "of the three numbers")
def among(*_: Token | None) -> bool:
    return True


@rule("Term -> <multiple> of? Term", "twice the number")
@rule("Term -> <count>|<fraction> times of? Term", "5 times the number")
@rule("Term -> <fraction>|<percent> of Term", "a third of the number")
def scaled(token: Token, value: Value) -> Value:
    return Value("*", (written(token), value))


@rule("Term -> the sum of Value and Term", "the sum of a number and 2")
def sum_of(first: Value, second: Value) -> Value:
    return Value("+", (first, second))


@rule("Term -> the product of Value and Term", "the product of 4 and a number")
def product_of(first: Value, second: Value) -> Value:
    return Value("*", (first, second))


@rule("Term -> the difference between|of Value and Term", "the difference between a number and 4")
def difference_of(first: Value, second: Value) -> Value | None:
    """With the written number first, it could be taken either way."""
    return None if first.op == "written" else Value("-", (first, second))


@rule("Term -> the sum of <count> numbers", "the sum of two numbers")
@rule("Term -> their sum", "their sum")
def sum_of_both(*count: Token) -> Value | None:
    return Value("+", (LARGER, SMALLER)) if all(one.text == "two" for one in count) else None


@rule("Term -> the difference between|of <count> numbers", "the difference of two numbers")
@rule("Term -> their difference", "their difference")
def difference_of_both(*count: Token) -> Value | None:
    return Value("-", (LARGER, SMALLER)) if all(one.text == "two" for one in count) else None


@rule(
    "Term -> the greatest|highest common factor|divisor of Listed+ ,? and Atom", "the greatest common factor of 4 and 6"
)
def common_factor(first: tuple[Value, ...], last: Value) -> Value | None:
    return _of_whole_numbers("gcd", (*first, last))


@rule("Term -> the least|lowest common multiple of Listed+ ,? and Atom", "the least common multiple of 4 and 6")
def common_multiple(first: tuple[Value, ...], last: Value) -> Value | None:
    return _of_whole_numbers("lcm", (*first, last))


def _of_whole_numbers(function: str, values: tuple[Value, ...]) -> Value | None:
    whole = all(one.number and one.number.value.denominator == 1 and one.number.value > 0 for one in values)
    return Value(function, values) if whole else None


@rule("Listed -> ,? Atom", ", 7")
@rule("Term -> Atom", "7")
@rule("Value -> Term", "twice a number")
def unchanged(value: Value) -> Value:
    return value


@rule("Value -> Atom [more|greater|larger|less|smaller|fewer] than Term", "3 less than twice a number")
@rule("Value -> Term [subtracted|added] from|to Term", "5 subtracted from a number")
def offset(amount: Value, word: Token, base: Value) -> Value:
    return Value("+" if word.text in ("more", "greater", "larger", "added") else "-", (base, amount))


@rule("Value -> Term Sign Term", "a number increased by 4")
def operated(first: Value, sign: str, second: Value) -> Value:
    return Value(sign, (first, second))


@rule("Sign -> [plus|minus]", "plus")
@rule("Sign -> [increased|decreased|reduced|diminished|multiplied|divided] by", "divided by")
@rule("Sign -> [added] with", "added with")
def sign(word: Token) -> str:
    return {"plus": "+", "increased": "+", "added": "+", "multiplied": "*", "divided": "/"}.get(word.text, "-")


@rule("Equals -> is|equals|gives|becomes", "is")
@rule("Equals -> is equal to", "is equal to")
@rule("Equals -> is the same as", "is the same as")
@rule("SumTo -> add up? to", "add up to")
@rule("SumTo -> have a total of", "have a total of")
@rule("Outcome -> ,? then? the result|answer|sum is", "the result is")
@rule("Outcome -> ,? then? it|you|we|i gives|becomes|get", ", we get")
def equals() -> bool:
    return True


@rule("Said -> Value Equals Value", "twice a number is 8")
def equation(left: Value, _: bool, right: Value) -> Said:
    return Said(left, right)


@rule("Said -> when|if Term is Sign Term Outcome Value", "when a number is divided by 3, the result is 4")
def outcome(first: Value, how: str, second: Value, _: bool, right: Value) -> Said:
    return Said(Value(how, (first, second)), right)


@rule("Said -> when|if Term is [added|subtracted] to|from Term Outcome Value", "if 3 is added to it, we get 9")
def outcome_of_offset(amount: Value, word: Token, base: Value, _: bool, right: Value) -> Said:
    return Said(offset(amount, word, base), right)


@rule(
    "Said -> the sum of <count> consecutive [even|odd]? natural|whole? numbers|integers is Atom",
    "the sum of 3 consecutive numbers is 9",
)
def consecutive(count: Token, parity: Token | None, right: Value) -> Said:
    return Said(None, right, count.number, parity.text if parity else "")


@rule(
    "Said -> <count> consecutive [even|odd]? natural|whole? numbers|integers SumTo Atom",
    "3 consecutive numbers add up to 9",
)
def consecutive_adding_up(count: Token, parity: Token | None, _: bool, right: Value) -> Said:
    return consecutive(count, parity, right)


@rule("Said -> find|determine|calculate Value", "find the number")
@rule("Said -> what is Value", "what is the number")
def question(value: Value) -> Said:
    return Said(value)


@rule("Said -> write|form|create a? algebraic? equation", "write an equation")
def instruction() -> Said:
    return Said()


@rule("Next -> ,? and|then? Said", "and their difference is 4")
def following(said: Said) -> Said:
    return said


@rule("Sentence -> if? Said Next* ??", "twice a number is 8, find the number")
def sentence(first: Said, others: Sentence) -> Sentence:
    return (first, *others)


def read(exercise: Exercise) -> Expr:
    story = exercise.story
    unknowns: dict[str, Expr] = {}
    asked: list[Value] = []

    def lower(value: Value) -> Expr:
        if value.number:
            return story.number(value.number)
        if not value.args and value.op not in unknowns:
            unknowns[value.op] = exercise.variable(value.op)
        return Expr(value.op, tuple(map(lower, value.args))) if value.args else unknowns[value.op]

    introduced = [one for one, other in pairwise(exercise.tokens) if one.text == "a" and other.text == "number"]
    exercise.require(len(introduced) < 2)
    counts = {Fraction(2)}
    for chart in exercise.charts:
        parses: list[Sentence] = chart.readings("Sentence")
        exercise.require(len(parses) == 1)
        place = (chart.tokens[0].start, chart.tokens[-1].end)
        for said in parses[0]:
            if said.run and said.right:
                counts = {said.run.value}
                _relate_run(exercise, said, lower(SMALLER), lower(LARGER), lower(said.right))
            elif said.left and said.right:
                story.relate(lower(said.left), lower(said.right), "compare_additive", "comparison", place)
            elif said.left:
                asked.append(said.left)
    exercise.require(len(asked) == 1 and (NUMBER.op not in unknowns or len(unknowns) == 1))
    target = lower(asked[0])
    _confirm_counts(exercise, counts)
    if target.op in story.unknowns:
        return target
    result = exercise.variable("the amount asked for")
    story.relate(result, target, "add", "the amount asked for", story.question)
    return result


def _relate_run(exercise: Exercise, said: Said, first: Expr, last: Expr, given: Expr) -> None:
    story, count = exercise.story, said.run.value if said.run else Fraction(0)
    exercise.require(count.denominator == 1 and 2 <= count <= 9)
    step = story.defined(Fraction(2), f"from one {said.parity} number to the next = 2") if said.parity else ONE
    if said.parity:
        exercise.require(said.right and said.right.number)
        lowest = story.knowns[given.op].value / count - (count - 1)
        exercise.require(lowest % 2 == (said.parity == "odd"))
    terms = [total([first, *[step] * index]) for index in range(int(count))]
    story.relate(given, total(terms), "add", "stated total", story.question)
    story.relate(last, terms[-1], "add", "comparison", story.question)
    story.set_whole(first, whole=True)


def _confirm_counts(exercise: Exercise, counts: set[Fraction]) -> None:
    """The numbers that no equation took are those of "two numbers" and "the larger one"."""
    used = {known.place for known in exercise.story.knowns.values()}
    for token in exercise.tokens:
        if token.number and (token.start, token.end) not in used:
            exercise.require(token.number.value in counts or token.text == "one")
            exercise.story.confirm(token.number)


TOPIC = Topic(rule, frozenset(("number", "numbers", "integers", "common")), read)
