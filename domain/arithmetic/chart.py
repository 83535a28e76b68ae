"""A top-down chart parser over declarative rules.

A rule reads `Category -> item item ...`. An item is a `Category`, a `<class>` of token, or words such as
`more|fewer`, and may end in `?`, `*` or `+`. The rule's function receives each category and class, each word written
in `[brackets]`, and the place of the whole match if the rule ends in `@`. It returns a value, or None to decline.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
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
    """Rules by category, with the tokens each can begin with, so that the parser tries few of them."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        self.rules = tuple(rules)
        self.words = frozenset(label for rule in self.rules for item in rule.items for label in item.labels)
        self._first: dict[str, frozenset[str]] = {}
        while True:
            before = dict(self._first)
            for rule in self.rules:
                self._first[rule.category] = self._first.get(rule.category, frozenset()) | self._openers(rule)
            if before == self._first:
                break
        self._by_category: dict[str, list[tuple[Rule, frozenset[str]]]] = {}
        for rule in self.rules:
            self._by_category.setdefault(rule.category, []).append((rule, self._openers(rule)))

    def candidates(self, category: str, token: Token) -> list[Rule]:
        if token.labels.isdisjoint(self._first.get(category, ())):
            return []
        return [rule for rule, first in self._by_category[category] if not first.isdisjoint(token.labels)]

    def _openers(self, rule: Rule) -> frozenset[str]:
        labels = frozenset[str]()
        for item in rule.items:
            labels |= self._first.get(item.category, item.labels)
            if item.repeat not in ("?", "*"):
                break
        return labels


class Chart:
    """The parse of one sentence. `reached` is the first token that no rule got past."""

    def __init__(self, table: RuleTable, tokens: Sequence[Token]) -> None:
        self.table = table
        self.tokens = tokens
        self.reached = 0
        self._cells: dict[tuple[str, int], Cell] = {}
        self._steps = 0
        self._depth = 0

    def readings(self, category: str) -> list[Any]:
        """Every cheapest way to read all the tokens as `category`."""
        return self._cell(category, 0).get(len(self.tokens), (0, []))[1]

    def apply(self, rule: Rule, start: int, cell: Cell) -> None:
        """Add to `cell` what `rule` builds from `start`."""
        paths: list[tuple[int, int, tuple[Any, ...]]] = [(start, rule.cost, ())]
        for item in rule.items:
            paths = [
                (end, cost + more, (*values, value) if item.passed else values)
                for position, cost, values in paths
                for end, (more, found) in self._match(item, position).items()
                for value in found
            ]
            if not paths:
                return
            self._count(len(paths))
        for end, cost, values in paths:
            if end > start and cost <= cell.get(end, (cost,))[0]:
                place = [(self.tokens[start].start, self.tokens[end - 1].end)] if rule.placed else []
                if (value := rule.build(*values, *place)) is not None:
                    _keep(cell, end, cost, value)

    def _cell(self, category: str, start: int) -> Cell:
        cell = self._cells.get((category, start))
        if cell is None:
            cell = self._cells[category, start] = {}
            self._depth += 1
            for rule in self.table.candidates(category, self.tokens[start]) if start < len(self.tokens) else ():
                self.apply(rule, start, cell)
            self._depth -= 1
            if category in ("Joined", "Opening"):
                self.reached = max([self.reached, *cell])
        return cell

    def _once(self, item: Item, start: int) -> Cell:
        if item.category:
            return self._cell(item.category, start)
        if start < len(self.tokens) and not item.labels.isdisjoint(self.tokens[start].labels):
            return {start + 1: (0, [self.tokens[start]])}
        return {}

    def _match(self, item: Item, start: int) -> Cell:
        if not item.repeat:
            return self._once(item, start)
        if item.repeat == "?":
            return {start: (0, [None]), **self._once(item, start)}
        runs: Cell = {start: (0, [()])}
        position = start
        while position <= max(runs):
            cost, rows = runs.get(position, (0, []))
            for end, (more, found) in self._once(item, position).items() if rows else ():
                self._count(len(rows) * len(found))
                for row in rows:
                    for value in found:
                        _keep(runs, end, cost + more, (*row, value))
            position += 1
        if item.repeat == "+":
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
