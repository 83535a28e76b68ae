"""A top-down chart parser over declarative rules.

A rule reads `Category -> item item ...`. An item is a `Category`, a `<class>` of token, or words such as
`more|fewer`, and may end in `?`, `*` or `+`. The rule's function receives each category and class, each word written
in `[brackets]`, and the place of the whole match if the rule ends in `@`. It returns a value, or None to decline.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, NamedTuple, TypeVar

from .lexer import Token
from .refusals import RefusedError

MAX_STEPS = 40_000
MAX_DEPTH = 60

Build = TypeVar("Build", bound=Callable[..., object])
Cell = dict[int, tuple[int, list[Any]]]
"""For each end position: the lowest cost of reaching it, and every value of that cost."""


class Item(NamedTuple):
    category: str
    labels: frozenset[str]
    repeat: str
    passed: bool


@dataclass(frozen=True)
class Rule:
    """A reading with a `cost` is kept only where no cheaper one covers the same words."""

    name: str
    construction: str
    category: str
    items: tuple[Item, ...]
    placed: bool
    example: str
    cost: int
    build: Callable[..., object]


Step = tuple[int, str, str, bool]
"""An item as the parser runs it: the mask of the tokens it can begin with, then its category, repeat and `passed`."""
Path = tuple[int, int, tuple[Any, ...]]
"""A rule matched in part: the position reached, the cost, and the values for the rule's function."""


class Plan(NamedTuple):
    """A rule is tried only at one of its `openers`, and only if each of its `needs` lies somewhere ahead."""

    rule: Rule
    steps: tuple[Step, ...]
    openers: int
    needs: tuple[int, ...]


class Construction:
    """A named group of rules. Use it as a decorator, once for each pattern that a function builds."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.rules: list[Rule] = []

    def __call__(self, pattern: str, example: str, cost: int = 0) -> Callable[[Build], Build]:
        category, _, *written = pattern.split()
        items = tuple(_item(text) for text in written if text != "@")

        def register(build: Build) -> Build:
            self.rules.append(Rule(build.__name__, self.name, category, items, "@" in written, example, cost, build))
            return build

        return register


def _item(text: str) -> Item:
    repeat = text[-1] if text[-1] in "?*+" and len(text) > 1 else ""
    text = text.removesuffix(repeat)
    if text[0].isupper():
        return Item(text, frozenset(), repeat, True)
    return Item("", frozenset(text.strip("[]").replace("_", " ").split("|")), repeat, text[0] in "[<")


class RuleTable:
    """Rules by category, with the tokens each can begin with and those it must meet, so that the parser tries few.

    A set of labels is held as a mask, with one bit for each label that some rule names.
    """

    def __init__(self, rules: Iterable[Rule]) -> None:
        self.rules = tuple(rules)
        self.words = frozenset(label for rule in self.rules for item in rule.items for label in item.labels)
        self._bits = {label: 1 << index for index, label in enumerate(sorted(self.words))}
        self.first: dict[str, int] = {}
        while True:
            before = dict(self.first)
            for rule in self.rules:
                self.first[rule.category] = self.first.get(rule.category, 0) | self._openers(rule)
            if before == self.first:
                break
        self._plans: dict[str, list[Plan]] = {}
        for rule in self.rules:
            self._plans.setdefault(rule.category, []).append(self.plan(rule))
        self._candidates: dict[tuple[str, int], list[Plan]] = {}

    def mask(self, labels: Iterable[str]) -> int:
        return sum(self._bits.get(label, 0) for label in labels)

    def plan(self, rule: Rule) -> Plan:
        steps = tuple((self._starts(item), item.category, item.repeat, item.passed) for item in rule.items)
        needs = tuple(starts for starts, _, repeat, _ in steps[1:] if repeat not in ("?", "*"))
        return Plan(rule, steps, self._openers(rule), needs)

    def candidates(self, category: str, token: int) -> list[Plan]:
        found = self._candidates.get((category, token))
        if found is None:
            plans = self._plans.get(category, ())
            found = self._candidates[category, token] = [plan for plan in plans if plan.openers & token]
        return found

    def _starts(self, item: Item) -> int:
        return self.first.get(item.category, 0) if item.category else self.mask(item.labels)

    def _openers(self, rule: Rule) -> int:
        openers = 0
        for item in rule.items:
            openers |= self._starts(item)
            if item.repeat not in ("?", "*"):
                break
        return openers


class Chart:
    """The parse of one sentence. `reached` is the first token that no rule got past."""

    def __init__(self, table: RuleTable, tokens: Sequence[Token]) -> None:
        self.table = table
        self.tokens = tokens
        self.reached = 0
        self._masks = [*(table.mask(token.labels) for token in tokens), 0]
        self._ahead = list(accumulate(reversed(self._masks), int.__or__))[::-1]
        self._cells: dict[tuple[str, int], Cell] = {}
        self._steps = 0
        self._depth = 0

    def readings(self, category: str) -> list[Any]:
        """Every cheapest way to read all the tokens as `category`."""
        return self.cell(category, 0).get(len(self.tokens), (0, []))[1]

    def cell(self, category: str, start: int) -> Cell:
        """Every way to read some tokens from `start` on as `category`."""
        cell = self._cells.get((category, start))
        if cell is None:
            cell = self._cells[category, start] = {}
            self._depth += 1
            ahead = self._ahead[start]
            for plan in self.table.candidates(category, self._masks[start]):
                for needed in plan.needs:
                    if not needed & ahead:
                        break
                else:
                    self._run(plan, start, cell)
            self._depth -= 1
            if category in ("Joined", "Opening"):
                self.reached = max([self.reached, *cell])
        return cell

    def apply(self, rule: Rule, start: int, cell: Cell) -> None:
        """Add to `cell` what `rule` builds from `start`."""
        self._run(self.table.plan(rule), start, cell)

    def _run(self, plan: Plan, start: int, cell: Cell) -> None:
        rule = plan.rule
        paths: list[Path] = [(start, rule.cost, ())]
        for step in plan.steps:
            paths = self._extend(paths, step)
            if not paths:
                return
        self._count(len(paths))
        for end, cost, values in paths:
            if end > start and (end not in cell or cost <= cell[end][0]):
                place = [(self.tokens[start].start, self.tokens[end - 1].end)] if rule.placed else []
                if (value := rule.build(*values, *place)) is not None:
                    _keep(cell, end, cost, value)

    def _extend(self, paths: list[Path], step: Step) -> list[Path]:
        """Each path, continued over one more item of its rule. The parser spends most of its time here."""
        starts, category, repeat, passed = step
        longer: list[Path] = []
        for position, cost, values in paths:
            if repeat in ("?", "*"):
                longer.append((position, cost, (*values, None if repeat == "?" else ()) if passed else values))
            if not starts & self._masks[position]:
                continue
            if repeat in ("*", "+"):
                found = self._runs(step, position)
            elif category:
                found = self.cell(category, position)
            else:
                longer.append((position + 1, cost, (*values, self.tokens[position]) if passed else values))
                continue
            for end, (more, built) in found.items():
                for value in built:
                    longer.append((end, cost + more, (*values, value) if passed else values))
        if len(longer) > 1:
            self._count(len(longer))
        return longer

    def _runs(self, step: Step, start: int) -> Cell:
        """One or more of an item in a row."""
        starts, category, _, _ = step
        runs: Cell = {start: (0, [()])}
        position = furthest = start
        while position <= furthest:
            if position in runs and starts & self._masks[position]:
                cost, rows = runs[position]
                once = self.cell(category, position) if category else {position + 1: (0, [self.tokens[position]])}
                for end, (more, found) in once.items():
                    self._count(len(rows) * len(found))
                    furthest = max(furthest, end)
                    for row in rows:
                        for value in found:
                            _keep(runs, end, cost + more, (*row, value))
            position += 1
        del runs[start]
        return runs

    def _count(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MAX_STEPS or self._depth > MAX_DEPTH:
            reason = f"This sentence takes more than {MAX_STEPS:,} steps, or nests too deeply, to parse. Split it up."
            place = (self.tokens[0].start, self.tokens[-1].end)
            raise RefusedError("too_complex", "long or nested sentence", reason, place)


def _keep(cell: Cell, end: int, cost: int, value: object) -> None:
    best = cell.get(end)
    if best is None or cost < best[0]:
        cell[end] = (cost, [value])
    elif cost == best[0] and value not in best[1]:
        best[1].append(value)
