"""Puzzles about "a number", "two numbers" or "two pieces". Every sentence but an opening remark is read in full."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import dropwhile, pairwise

from ...algebra import ONE, Expr, InconsistentError, Solution, total
from ...chart import Chart
from ...lexer import Token
from ...numerals import ORDINALS
from ...refusals import Place
from ..spotting import Exercise, Topic
from . import values as names
from .rules import Said, Sentence, rule
from .values import NUMBER, RESULT, Value

Equation = tuple[Value, Value, Place]

_OF_A_PAIR = {names.THE_ONE: 0, Value("first"): 0, names.OTHER: 1, Value("second"): 1}
_BEARING = ("number", "operator", "quantifier", "guessed")
_OF_A_RESULT = (RESULT, names.SUM, names.PRODUCT, names.DIFFERENCE)
_OF_DIGITS = (names.TENS, names.ONES, names.REVERSED)


def read(exercise: Exercise) -> Expr:
    equations, asked = _equations(exercise)
    puzzle = Puzzle(exercise, [side for one in equations for side in one[:2]] + [asked])
    readings = [order for order in puzzle.orders if puzzle.holds(equations, order)]
    exercise.require(len(readings) == 1)
    story, (order,) = exercise.story, readings
    for left, right, place in equations:
        story.relate(puzzle.lower(left, order), puzzle.lower(right, order), "compare_additive", "comparison", place)
    target = puzzle.lower(asked, order)
    _confirm_counts(exercise, puzzle.count)
    if target.op in story.unknowns:
        return target
    result = exercise.variable("the amount asked for", puzzle.unit)
    story.relate(result, target, "add", "the amount asked for", story.question)
    return result


def _said(exercise: Exercise) -> list[tuple[Said, Place]]:
    """Each sentence is read as the fewest things that it can be said to say."""
    charts = list(dropwhile(_is_a_remark, exercise.charts))
    _require_one_puzzle(exercise, [token for chart in charts for token in chart.tokens])
    found: list[tuple[Said, Place]] = []
    for chart in charts:
        parses: list[Sentence] = chart.readings("Sentence")
        shortest = [one for one in parses if len(one) == min(map(len, parses))]
        exercise.require(len(shortest) == 1)
        found += [(said, (chart.tokens[0].start, chart.tokens[-1].end)) for said in shortest[0]]
    return found


def _is_a_remark(chart: Chart) -> bool:
    """ "Al is playing a game." """
    bears = any(token.noun == "digit" or any(map(token.is_a, _BEARING)) for token in chart.tokens)
    return not bears and chart.tokens[-1].text != "?" and not chart.readings("Sentence")


def _require_one_puzzle(exercise: Exercise, tokens: Sequence[Token]) -> None:
    """One person and one "a number", and no "then" to show that a remark was a step."""
    words = [token.text for token in tokens]
    introduced = list(pairwise(words)).count(("a", "number"))
    people = {token.text for token in exercise.tokens if token.is_a("name")} - TOPIC.rules.words - {"mr", "mrs", "ms"}
    exercise.require(len(people) < 2 and (introduced < 2 or "machine" in words) and "then" not in words[:4])


def _equations(exercise: Exercise) -> tuple[list[Equation], Value]:
    """Steps make up one result. Once that has been given or asked for, no step may follow."""
    equations: list[Equation] = []
    asked: list[Value] = []
    result, closed = RESULT, False
    for said, place in _said(exercise):
        if said.kind == "reversal" and result == RESULT:
            result = said.right
        elif said.kind == "step":
            exercise.require(not closed)
            result = _stepped(exercise, result, said)
        elif said.kind != "nothing":
            of_the_result = result != RESULT and said.left in _OF_A_RESULT
            exercise.require(not (closed and of_the_result))
            closed, left = closed or of_the_result, result if of_the_result else said.left
            if said.kind == "question":
                asked.append(left)
            else:
                # Only a right side may divide by an unknown.
                equations.append((said.right, left, place) if left.op == "/" else (left, said.right, place))
    if not asked and exercise.question[-1].text == "?" and exercise.asks("what", "which"):
        asked.append(NUMBER)
    exercise.require(len(asked) == 1 and (closed or result in (RESULT, NUMBER)))
    return equations, asked[0]


def _stepped(exercise: Exercise, so_far: Value, step: Said) -> Value:
    """After the first step, "the number" could be the first one or the result, so neither side may say it."""
    if so_far == RESULT:
        so_far = NUMBER if step.left == RESULT else step.left
    exercise.require(step.left in (RESULT, so_far))
    exercise.require(so_far == NUMBER or step.left == so_far or NUMBER not in _names_in(step.right))
    return Value(step.sign, (so_far, step.right)) if step.sign else so_far


class Puzzle:
    """The unknowns: one number, its two digits, or some `members`, smallest first, that are a pair or a run."""

    def __init__(self, exercise: Exercise, values: Sequence[Value]) -> None:
        self.exercise, self.story = exercise, exercise.story
        named = {name for value in values for name in _names_in(value)}
        units = {token.noun for token in exercise.tokens if token.is_a("unit")}
        exercise.require(len(units) <= 1)
        self.unit = next(iter(units), "")
        self.count, self.parity = _run_in(exercise)
        self.meanings: dict[Value, Expr] = {}
        self.members: list[Expr] = []
        self.orders: list[dict[Value, Expr]] = [{}]
        if named & set(_OF_DIGITS):
            self._digits()
        elif NUMBER in named:
            exercise.require(not exercise.says("consecutive", "digit"))
            self.meanings[NUMBER] = exercise.variable(NUMBER.op)
        elif exercise.says("consecutive"):
            self._run()
        elif named:
            self._pair(unordered=not named.isdisjoint(_OF_A_PAIR))

    def _digits(self) -> None:
        exercise = self.exercise
        exercise.require(
            any(one.text in ("two", "2") and other.text in ("-", "digit") for one, other in pairwise(exercise.tokens))
        )
        tens, ones = (exercise.variable(name.op, whole=True) for name in _OF_DIGITS[:2])
        ten = self.lower(names.defined("ten"), {})
        self.meanings |= {
            names.TENS: tens,
            names.ONES: ones,
            NUMBER: ten * tens + ones,
            names.REVERSED: ten * ones + tens,
        }

    def _run(self) -> None:
        step = self.story.defined(Fraction(2), f"from one {self.parity} number to the next = 2") if self.parity else ONE
        first = self.exercise.variable("the smallest number", whole=True)
        self._name([total([first, *[step] * index]) for index in range(self.count)])
        self.meanings |= {Value(rank): member for rank, member in zip(ORDINALS, self.members, strict=False)}
        self.meanings[Value("last")] = self.members[-1]
        if self.count % 2:
            self.meanings[names.MIDDLE] = self.members[self.count // 2]

    def _pair(self, *, unordered: bool) -> None:
        """Which of "one" and "the other" is the larger is found by trying both."""
        noun = "piece" if self.unit else "number"
        self._name([self.exercise.variable(f"the {size} {noun}", self.unit) for size in ("smaller", "larger")])
        if unordered:
            ways = (self.members, self.members[::-1])
            self.orders = [{name: way[at] for name, at in _OF_A_PAIR.items()} for way in ways]

    def _name(self, members: list[Expr]) -> None:
        self.members = members
        self.meanings |= {names.SMALLER: members[0], names.LARGER: members[-1], names.SUM: total(members)}
        if len(members) == 2:
            self.meanings |= {names.PRODUCT: members[1] * members[0], names.DIFFERENCE: members[1] - members[0]}

    def lower(self, value: Value, order: dict[Value, Expr]) -> Expr:
        if value.number:
            return self.story.number(value.number)
        if value.op == "defined":
            word = value.args[0].op
            return self.story.defined(Fraction(names.DEFINED[word]), f'"{word}" = {names.DEFINED[word]}')
        if value.args:
            return Expr(value.op, tuple(self.lower(arg, order) for arg in value.args))
        self.exercise.require(value in self.meanings or value in order)
        return (self.meanings | order)[value]

    def holds(self, equations: Sequence[Equation], order: dict[Value, Expr]) -> bool:
        """Whether the solution is as the words say: the larger is larger, a digit is below ten, an odd number odd."""
        sides = [(self.lower(left, order), self.lower(right, order)) for left, right, _ in equations]
        try:
            values = Solution(sides, {name: known.value for name, known in self.story.knowns.items()}).values
        except InconsistentError:
            return False
        found = [values[name] for name in self.story.unknowns if name in values]
        if len(found) < len(self.story.unknowns):
            return not order
        if names.TENS in self.meanings:
            return 0 < found[0] < 10 and found[1] < 10
        return (
            found[0] % 2 == (self.parity == "odd")
            if self.parity
            else found == sorted(set(found)) and min(found, default=0) >= 0
        )


def _names_in(value: Value) -> set[Value]:
    if value.number or value.op == "defined":
        return set()
    return {name for arg in value.args for name in _names_in(arg)} if value.args else {value}


def _run_in(exercise: Exercise) -> tuple[int, str]:
    """The 3 and the "odd" of "3 consecutive odd numbers". Without a run, the numbers are two."""
    tokens: list[Token] = exercise.tokens
    runs = {
        (before.number and before.number.value, after.text if after.text in ("even", "odd") else "")
        for before, word, after in zip([tokens[-1], *tokens], tokens, tokens[1:], strict=False)
        if word.text == "consecutive"
    }
    count, parity = runs.pop() if runs else (Fraction(2), "")
    exercise.require(not runs and count in range(2, 10))
    return int(count or 0), parity


def _confirm_counts(exercise: Exercise, count: int) -> None:
    """The numbers that no equation took are those of "two numbers" and "the larger one"."""
    used = {known.place for known in exercise.story.knowns.values()}
    for token in exercise.tokens:
        if token.number and (token.start, token.end) not in used:
            exercise.require(token.number.value == count or token.text == "one")
            exercise.story.confirm(token.number)


_CUES = "number numbers integers common pieces parts machine add added subtract subtracted multiply divide"
TOPIC = Topic(rule, frozenset(_CUES.split()), read)
