"""Writes a solved story as a certificate."""

from collections.abc import Sequence

from msgspec.structs import replace

from .algebra import Expr, Solution
from .certificate import Certificate, Equation, Given, Span, Step, Variable
from .meaning.keys import Fact
from .meaning.story import Relation, Story
from .numerals import exact
from .refusals import Place

_SIGNS = {"*": "×", "/": "÷", "-": "−"}
_RELATIONS = {
    "stated amount": "value",
    "one of them": "value",
    "comparison": "affine comparison",
    "difference": "affine comparison",
    "same amount": "affine comparison",
    "age at another time": "affine comparison",
    "change of state": "change of state",
    "state after changes": "change of state",
}
_FUNCTIONS = {"gcd": "greatest common factor", "lcm": "least common multiple", "sqrt": "square root"}
_ROUNDINGS = {"floor": "rounded down to whole ones", "ceil": "rounded up to whole ones"}


def span(text: str, place: Place) -> Span:
    return Span(place[0], place[1], text[place[0] : place[1]])


def certify(story: Story, solution: Solution, asked: Fact, unused: Sequence[Place]) -> Certificate:
    indexes = sorted(solution.support(asked.value.op))
    relations = [story.relations[index] for index in indexes]
    names = {name for relation in relations for side in (relation.left, relation.right) for name in side.names()}
    givens = tuple(
        Given(name, exact(known.value), span(story.text, known.place) if known.place else None, known.entry)
        for name, known in story.knowns.items()
        if name in names
    )
    variables = tuple(
        Variable(
            name,
            unknown.meaning,
            exact(solution.values[name]) if name in solution.values else None,
            unknown.unit or None,
            unknown.whole,
        )
        for name, unknown in story.unknowns.items()
        if name in names
    )
    assumptions = [*story.assumptions, *(relation.assumption for relation in relations if relation.assumption)]
    return Certificate(
        "answered",
        answer=exact(solution.values[asked.value.op]),
        unit=story.unknowns[asked.value.op].unit or None,
        steps=tuple(_steps(story, solution, indexes, names)),
        givens=givens,
        variables=variables,
        equations=tuple(
            Equation(relation.left.write(), relation.right.write(), _form(relation)) for relation in relations
        ),
        target=asked.value.op,
        unused=tuple(span(story.text, place) for place in sorted({*unused, *story.checked}) if place[1] > place[0]),
        assumptions=tuple(dict.fromkeys(assumptions)),
    )


def _form(relation: Relation) -> str:
    return _RELATIONS.get(relation.rule) or ("sum of parts" if relation.operation in ("add", "subtract") else "product")


def _steps(story: Story, solution: Solution, indexes: list[int], names: set[str]) -> list[Step]:
    """One step for each value, in the order they became known. Equations solved together are stated first."""
    steps: list[Step] = []
    known = set(story.knowns)
    shown: set[int] = set()
    for name in (name for name in solution.order if name in names):
        sources = solution.sources[name]
        if not set(sources) <= set(indexes):
            continue
        relation = story.relations[sources[0]]
        result = f"{story.unknowns[name].meaning}: {_with_unit(story, solution, name)}."
        if len(sources) > 1:
            unseen = [index for index in sources if index not in shown]
            steps += [
                _step(story, _stated(story, solution, story.relations[at], known) + ".", (at,), indexes)
                for at in unseen
            ]
            text = f"From these together, {result}"
        elif not relation.right.args and relation.right.op in story.unknowns:
            text = f"That is also {result}"
        elif relation.left.op == name:
            text = _worked(story, solution, relation)
        else:
            text = f"{_stated(story, solution, relation, known)}, which gives {result}"
        step = _step(story, text, sources, indexes)
        if text.startswith("That is also") and steps:
            # Two names for one amount make no step of their own.
            step = replace(steps[-1], equations=steps.pop().equations + step.equations)
        steps.append(step)
        known.add(name)
        shown.update(sources)
    if story.assumptions:
        assumed = " ".join(f"Assumed: {text[0].lower()}{text[1:]}" for text in dict.fromkeys(story.assumptions))
        steps[-1] = replace(steps[-1], text=f"{steps[-1].text} {assumed}")
    return steps


def _step(story: Story, text: str, sources: Sequence[int], indexes: list[int]) -> Step:
    relation = story.relations[sources[0]]
    rule, places = ("equations solved together", ()) if len(sources) > 1 else (relation.rule, relation.places)
    if relation.assumption and len(sources) == 1:
        text += f" Assumed: {relation.assumption[0].lower()}{relation.assumption[1:]}"
    quotes = tuple(span(story.text, place) for place in dict.fromkeys(places or (story.question,)))
    return Step(
        text[0].upper() + text[1:], quotes, rule, relation.operation, tuple(indexes.index(index) for index in sources)
    )


def _worked(story: Story, solution: Solution, relation: Relation) -> str:
    name, right = relation.left.op, relation.right
    result = _with_unit(story, solution, name)
    if right.op in _ROUNDINGS:
        result = f"{_write(story, solution, right.args[0])} {_ROUNDINGS[right.op]} is {result}"
    elif right.op in _FUNCTIONS:
        numbers = " and ".join(_write(story, solution, arg) for arg in right.args)
        result = f"the {_FUNCTIONS[right.op]} of {numbers} is {result}"
    elif right.op == "mod":
        result = f"{' ÷ '.join(_write(story, solution, arg) for arg in right.args)} leaves {result}"
    elif right.args:
        result = f"{_write(story, solution, right)} = {result}"
    entries = [entry for other in right.names() if other in story.knowns and (entry := story.knowns[other].entry)]
    return f"{story.unknowns[name].meaning}: {result}{''.join(f' ({entry})' for entry in dict.fromkeys(entries))}."


def _stated(story: Story, solution: Solution, relation: Relation, known: set[str]) -> str:
    return " = ".join(_write(story, solution, side, known) for side in (relation.left, relation.right))


def _write(story: Story, solution: Solution, expr: Expr, known: set[str] | None = None) -> str:
    def word(name: str) -> str:
        if known is not None and name not in known:
            return story.unknowns[name].meaning
        place = story.knowns[name].place if name in story.knowns else None
        written = story.text[place[0] : place[1]] if place else ""
        if written.endswith(("%", "percent")):
            return f"{exact(solution.values[name] * 100)}%"
        return (
            str(solution.values[name]) if "/" in written or written.lower() == "half" else exact(solution.values[name])
        )

    return expr.write(word, _SIGNS)


def _with_unit(story: Story, solution: Solution, name: str) -> str:
    value, (unit, per, rest) = exact(solution.values[name]), story.unknowns[name].unit.partition(" per ")
    return f"{value} {story.lexicon.singular(unit) if value == '1' else unit}{per}{rest}".strip()
