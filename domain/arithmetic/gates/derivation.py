"""The gates that concern numbers: complete, grounded and determined. Each can only refuse."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

from ..algebra import Expr, InconsistentError, Solution
from ..lexer import Token
from ..meaning.keys import Fact
from ..meaning.reading import Sentence
from ..meaning.story import Relation, Story
from ..numerals import exact
from ..refusals import Place, RefusedError, ambiguous


@dataclass
class Derivation:
    """A solved reading. `names` are the givens and variables that the answer rests on, and `used` their facts."""

    story: Story
    solution: Solution
    asked: Fact
    relations: list[Relation]
    names: set[str]
    used: list[Fact]
    sentences: Sequence[Sequence[Token]] = ()

    @cached_property
    def stated(self) -> list[Fact]:
        """The facts in use that the story gives outright."""
        return [fact for fact in self.used if not fact.parents and not fact.has("unstated")]

    @cached_property
    def asking(self) -> list[Token]:
        return self.story.tokens_in(self.story.question)

    @cached_property
    def telling(self) -> list[Token]:
        start, end = self.story.question
        return [token for token in self.story.tokens if not start <= token.start < end]

    @cached_property
    def rules(self) -> set[str]:
        return {relation.rule for relation in self.relations}

    @property
    def divides(self) -> bool:
        return any(relation.operation == "divide" for relation in self.relations)

    @property
    def answer(self) -> Fraction:
        return self.solution.values[self.asked.value.op]

    def behind(self, term: Expr) -> set[str]:
        """The variables and givens that a term is worked out from."""
        names = set(term.names())
        while more := {name for one in self.relations if one.left.op in names for name in one.right.names()} - names:
            names |= more
        return names

    def sentence_at(self, start: int) -> Sequence[Token]:
        return next((sentence for sentence in self.sentences if start < sentence[-1].end), self.sentences[-1])

    def takes_a_number_from(self, tokens: Iterable[Token]) -> bool:
        starts = {known.place[0] for name, known in self.story.knowns.items() if name in self.names and known.place}
        return any(token.start in starts for token in tokens)

    def words_outside(self, tokens: Sequence[Token]) -> set[str]:
        return forms(one for one in self.story.tokens if not tokens[0].start <= one.start < tokens[-1].end)


def forms(tokens: Iterable[Token]) -> set[str]:
    """Every word, as written and in its plain forms."""
    return {word for token in tokens for word in (*token.text.split(), token.text, token.noun, token.verb)} - {""}


def lineage(fact: Fact) -> list[Fact]:
    return [fact, *(ancestor for parent in fact.parents for ancestor in lineage(parent))]


def summands(expr: Expr) -> list[Expr]:
    return [term for side in expr.args for term in summands(side)] if expr.op in ("+", "-") else [expr]


def is_someone(token: Token) -> bool:
    return not token.plural and any(map(token.is_a, ("name", "role", "male", "female")))


def untold(derivation: Derivation, reason: str) -> RefusedError:
    return ambiguous("untold premise", reason, derivation.story.question)


def place_of(tokens: Sequence[Token]) -> Place:
    return tokens[0].start, tokens[-1].end


def require_all_read(sentences: Sequence[Sentence]) -> None:
    """Complete, first half: a rule has consumed every quantity, multiplier and operating word."""
    for tokens, parses, stuck in sentences:
        if not parses and any(token.number or token.is_a("operator") for token in tokens):
            reason = "No rule reads this wording, and the sentence holds a quantity that the answer may depend on."
            place = (tokens[min(stuck, len(tokens) - 1)].start, tokens[-1].end)
            raise RefusedError("unread_quantity", construction_at(tokens, stuck), reason, place)


def construction_at(tokens: Sequence[Token], stuck: int) -> str:
    """A name for what stopped the parser. It quotes only words of the grammar, never the problem's own."""
    token = next((token for token in tokens[stuck:] if token.is_a("operator")), tokens[min(stuck, len(tokens) - 1)])
    if token.is_a("operator") or token.is_a("quantifier"):
        return f'"{token.text}"'
    kinds = ("number", "preposition", "link", "verb", "name", "noun")
    return next((f"unread {kind} phrase" for kind in kinds if token.is_a(kind)), "unread wording")


def require_determined(story: Story, asked: Fact) -> Derivation:
    """Determined: the facts agree, the target has one value, and no amount is negative or a fraction of a thing."""
    try:
        solution = _solved(story.relations, {name: known.value for name, known in story.knowns.items()})
    except InconsistentError as error:
        place = story.relations[error.equation].places[0]
        raise RefusedError("contradiction", "contradiction", "Read this way, the facts disagree.", place) from None
    if asked.value.op not in solution.values:
        reason = f"The facts given do not fix {story.unknowns[asked.value.op].meaning}."
        raise RefusedError("underdetermined", "missing fact", reason, story.question)
    relations = [story.relations[index] for index in sorted(solution.support(asked.value.op))]
    names = {name for relation in relations for side in (relation.left, relation.right) for name in side.names()}
    if open_names := sorted(names - solution.values.keys()):
        reason = f"The facts given do not fix {story.unknowns[open_names[0]].meaning}."
        raise RefusedError("underdetermined", "missing fact", reason, story.question)
    for name, unknown in story.unknowns.items():
        value = solution.values.get(name, Fraction(0))
        if value < 0 or (unknown.whole and value.denominator > 1 and name in names):
            what = "negative" if value < 0 else "a fraction"
            place = next(
                (relation.places[0] for relation in story.relations if relation.left.op == name), story.question
            )
            construction = "negative amount" if value < 0 else "fraction of a thing"
            raise RefusedError(
                "impossible_amount", construction, f"Read this way, {unknown.meaning} would be {what}.", place
            )
    return Derivation(
        story, solution, asked, relations, names, [fact for fact in story.facts if fact.value.op in names]
    )


def _solved(relations: Sequence[Relation], givens: dict[str, Fraction]) -> Solution:
    return Solution([(relation.left, relation.right) for relation in relations], givens)


def require_grounded(derivation: Derivation) -> None:
    """Grounded: the answer's unit is beyond doubt, and each number that is used makes a difference to it."""
    answer = derivation.answer
    _require_the_unit(derivation, answer)
    _require_given(derivation)
    _require_effect(derivation, answer)
    require_no_rounding(derivation)


def require_no_rounding(derivation: Derivation) -> None:
    """Decimals without end, where no fraction is given or asked for, call for a rounding that is not stated."""
    story = derivation.story
    fractional = forms(derivation.asking) & {"fraction", "percent", "percentage", "average", "ratio", "part"}
    if "/" in exact(derivation.answer) and "/" not in story.text and not fractional:
        reason = "The division does not come out even, and the problem does not say how to round."
        raise ambiguous("uneven division", reason, story.question)


def _require_the_unit(derivation: Derivation, answer: Fraction) -> None:
    story, sort = derivation.story, derivation.asked.key.sort
    if sort.head == "cent" and answer >= 100 and "cent" not in story.text[story.question[0] : story.question[1]]:
        reason = "The answer could be in cents or in dollars."
        raise RefusedError("unit_mismatch", "unit of the answer", reason, story.question)
    rates = [fact.key for product in derivation.used for fact in product.parents if len(fact.key.pers) > 1]
    rates += [fact.key for fact in derivation.stated if fact.key.role == "cost"]
    if any(key.sort in key.pers for key in rates):
        reason = "Read this way, an amount would be a rate per itself."
        raise RefusedError("unit_mismatch", "rate per itself", reason, story.question)
    units = {key.sort.head for key in story.wanted if key.sort.dimension and key.sort.head and not key.sort.mass}
    counted = {fact.key.sort.head for fact in story.facts if fact.key.pers}
    units |= {two.noun for one, two in pairwise(derivation.asking) if one.text == "in" and two.noun in counted}
    if len(units) == 1 and sort.dimension and sort.head not in ("", *units):
        reason = "The answer would not be in the unit that is asked for."
        raise RefusedError("unit_mismatch", "unit of the answer", reason, story.question)


def _require_given(derivation: Derivation) -> None:
    """No step may rest on an amount that the story only hints at."""
    for fact in derivation.used:
        if _is_only_hinted(derivation, fact) or _is_a_multiple_of_nothing(derivation, fact):
            reason = "The answer would rest on an amount that is spoken of here but not given."
            raise RefusedError("not_stated", "amount not stated", reason, fact.place)


def _is_a_multiple_of_nothing(derivation: Derivation, fact: Fact) -> bool:
    """Two amounts that are each a multiple of the other come out as 0, which shows a standard was guessed wrongly."""
    return fact.amount.kind == "scale" and derivation.solution.values.get(fact.value.op) == 0


def _is_only_hinted(derivation: Derivation, fact: Fact) -> bool:
    """ "A shorter distance" is not 1, a speed "in the first half" needs that half's length, and strides do not add."""
    key = fact.key
    if fact.has("implied"):
        return not key.sort.head
    if fact.twin and fact.amount.kind == "scale" and fact.twin.marked("further") and key.role == "need":
        return True  # "Needs $7 more to have twice as much" gives neither amount.
    if fact.has("product") and key.pers and key.sort.dimension == "length":
        return any(other.has("quotient") for other in derivation.used) and not fact.parents[0].key.sort.dimension
    halves = [tag for tag in key.tags if tag.head == "half"]
    timed = any(per.dimension == "time" for per in key.pers)
    spans = [other for other in derivation.used if other.key.sort.dimension == "time" and not other.parents]
    return timed and any(all(tag not in span.key.tags for span in spans) for tag in halves)


def _require_effect(derivation: Derivation, answer: Fraction) -> None:
    story, rules = derivation.story, derivation.rules
    exact_counts = [derivation.solution.values[fact.value.op] for fact in derivation.used if fact.has("quotient")]
    if "whole things" in rules and min(answer, *exact_counts, 1) < 1:
        reason = "Read this way, there would be less than one."
        raise RefusedError("impossible_amount", "less than one", reason, story.question)
    if rules & {"whole things", "rounding"} or ("difference" in rules and answer):
        return
    givens = {name: known.value for name, known in story.knowns.items() if name in derivation.names}
    for name, value in givens.items():
        place = story.knowns[name].place
        if place and _answer_with(derivation, givens | {name: value + Fraction(1, 97)}) == answer:
            reason = "Read this way, this number would make no difference to the answer."
            raise RefusedError("unused_quantity", "number that cancels out", reason, place)


def _answer_with(derivation: Derivation, givens: dict[str, Fraction]) -> Fraction | None:
    try:
        return _solved(derivation.relations, givens).values.get(derivation.asked.value.op)
    except InconsistentError:
        return None
