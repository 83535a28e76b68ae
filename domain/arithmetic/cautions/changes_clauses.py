"""A rough second reading of a problem: its clauses, and the part that each number plays in the equations.

It shares nothing with the reader but the tokens, so the two seldom make the same mistake.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from ..certificate import Equation, Span, Step
from ..lexer import Token
from ..refusals import Place
from .answered import Answered

POSSESSIVES = frozenset(("his", "her", "their", "its", "my", "our", "your", "'s"))
PRONOUNS = frozenset(("he", "she", "they", "it", "i", "we", "you", "him", "her", "them", "me", "us"))
STATES = frozenset(("have", "be", "hold", "contain", "own"))
_DETERMINERS = frozenset(("the", "a", "each", "every", "of", "per", "many", "much", "some")) | POSSESSIVES - {"her"}
_AUXILIARIES = frozenset(("be", "do", "have"))
_ASKING = frozenset(("how", "what", "calculate", "find", "determine", "compute"))
_SIGNED_NAME = re.compile(r"([+-]?) ?(\w+)")


@dataclass(frozen=True)
class Clause:
    """`verb` is the verb that carries the meaning: "bought" in "has bought", "buy" in "wants to buy"."""

    tokens: tuple[Token, ...]
    verbs: tuple[Token, ...]

    @property
    def place(self) -> Place:
        return self.tokens[0].start, self.tokens[-1].end

    @cached_property
    def verb(self) -> str:
        """Empty for a clause without a verb."""
        counted = next((token.start for token in self.tokens if token.number), self.place[1])
        leading = [token for token in self.verbs if token.start < counted] or self.verbs
        full = [token.verb for token in leading if token.verb not in _AUXILIARIES]
        return (full or [token.verb for token in leading] or [""])[-1]

    @cached_property
    def subject(self) -> tuple[Token, ...]:
        """Whatever stands before the first verb."""
        return tuple(token for token in self.tokens if self.verbs and token.start < self.verbs[0].start)

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(token.text for token in self.tokens)

    @cached_property
    def names(self) -> frozenset[str]:
        return names_in(self.tokens)

    @property
    def is_past(self) -> bool:
        return bool(self.verbs) and self.verbs[0].is_a("past") and not self.verbs[0].is_a("present")

    def before(self, token: Token) -> tuple[Token, ...]:
        return tuple(other for other in self.tokens if other.start < token.start)

    def after(self, token: Token) -> tuple[Token, ...]:
        return tuple(other for other in self.tokens if other.start > token.start)


@dataclass(frozen=True)
class Term:
    """A stated amount that an equation adds (`sign` 1) or takes away (-1)."""

    number: Token
    clause: Clause
    sign: int
    unit: str


@dataclass(frozen=True)
class Sum:
    """`terms` leaves out amounts that were worked out. `first` is None when the first amount is one of those."""

    first: Term | None
    terms: tuple[Term, ...]
    unit: str
    is_answer: bool

    @property
    def changes(self) -> tuple[Term, ...]:
        return tuple(term for term in self.terms if term is not self.first)


class Outline:
    def __init__(self, answered: Answered) -> None:
        self.answered = answered
        self.certificate = answered.certificate
        self.tokens = [token for sentence in answered.sentences for token in sentence]
        self.clauses = [clause for sentence in answered.sentences for clause in _clauses(sentence)]
        asking = [clause for clause in self.clauses if clause.words & _ASKING]
        self.question = (asking or self.clauses)[-1]
        self.statements = [clause for clause in self.clauses if clause is not self.question]
        self.asked = [token for token in self.tokens if token.start >= self.question.place[0]]
        self.stocks = list(self._sums("change of state"))
        self.totals = list(self._sums("sum of parts"))

    def steps(self, *rules: str) -> list[Step]:
        return [step for step in self.certificate.steps if step.rule in rules]

    def asks(self, mark: str) -> bool:
        """Whether the question has a word of this mark, such as "left", "start" or "total"."""
        return any(token.is_a("mark") and token.value == mark for token in self.question.tokens)

    @cached_property
    def counted(self) -> list[Clause]:
        """The statements from which the equations take a number."""
        return [clause for clause in self.statements if self.counts(clause.tokens)]

    @cached_property
    def only_adds_and_compares(self) -> bool:
        """No rate, share or change turns one kind of amount into another."""
        plain = self.steps("stated amount", "sum of parts", "comparison", "same amount", "difference")
        return len(plain) == len(self.certificate.steps)

    def clause_of(self, token: Token) -> Clause:
        return next(clause for clause in self.clauses if token.start < clause.place[1])

    def within(self, span: Span) -> list[Token]:
        return [token for token in self.tokens if token.start < span.end and span.start < token.end]

    def counts(self, tokens: Sequence[Token]) -> bool:
        """Whether the equations take a number from these words."""
        return any(map(self.answered.uses, tokens))

    def quotes(self, tokens: Sequence[Token]) -> bool:
        """Whether a step of the derivation rests on any of these words."""
        spans = (span for step in self.certificate.steps for span in step.quotes)
        return any(span.start < tokens[-1].end and tokens[0].start < span.end for span in spans)

    def subject_of(self, clause: Clause) -> tuple[Token, ...]:
        """A clause such as "and sold 3" has the subject of the one before it."""
        for earlier in reversed(self.clauses[: self.clauses.index(clause) + 1]):
            if any(is_thing(token) or token.number or token.text in PRONOUNS | {"there"} for token in earlier.subject):
                return earlier.subject
        return ()

    def _sums(self, rule: str) -> Iterator[Sum]:
        equations = self.certificate.equations
        for equation in (equations[index] for step in self.steps(rule) for index in step.equations):
            if not set(equation.right) & set("()*/"):
                terms = [self._term(name, sign) for sign, name in _SIGNED_NAME.findall(equation.right)]
                stated = tuple(term for term in terms if term)
                yield Sum(terms[0], stated, self._unit(equation.left), equation.left == self.certificate.target)

    def _term(self, name: str, sign: str) -> Term | None:
        for given in self.certificate.givens:
            if given.span and Equation(name, given.name, "value") in self.certificate.equations:
                number = self.within(given.span)[0]
                return Term(number, self.clause_of(number), -1 if sign == "-" else 1, self._unit(name))
        return None

    def _unit(self, name: str) -> str:
        return next((variable.unit or "" for variable in self.certificate.variables if variable.name == name), "")


def is_thing(token: Token) -> bool:
    return token.is_a("name") or (token.is_a("noun") and not token.is_a("time"))


def names_in(tokens: Sequence[Token]) -> frozenset[str]:
    return frozenset(token.text for token in tokens if token.is_a("name"))


def things_in(tokens: Sequence[Token]) -> frozenset[str]:
    return frozenset(token.noun for token in tokens if is_thing(token) or token.is_a("verbal-noun"))


def noun_phrase(tokens: Sequence[Token]) -> list[Token]:
    """The leading words that name one thing, without their determiners."""
    phrase: list[Token] = []
    for token in tokens:
        if token.text in _DETERMINERS | POSSESSIVES - {"of"} and token.text not in ("of", "each", "every", "per"):
            continue
        if token.text in ("more", "new", "other", "additional", "extra"):
            continue
        if not any(map(token.is_a, ("noun", "name", "verbal-noun", "ordinal"))):
            break
        phrase.append(token)
    return phrase


def _clauses(sentence: Sequence[Token]) -> Iterator[Clause]:
    """Cuts at commas and linking words, wherever both sides have a verb."""
    pieces: list[list[Token]] = [[]]
    for token in sentence:
        if token.text in (",", ";", "how", "what") or token.is_a("link"):
            pieces.append([])
        pieces[-1].append(token)
    verbs = _verbs(sentence)
    groups: list[list[Token]] = [[]]
    for piece in filter(None, pieces):
        asking = piece[0].text == "and" and any(token.text in _ASKING for token in groups[-1])
        if (verbs.intersection(piece) or piece[0].text in _ASKING) and verbs.intersection(groups[-1]) and not asking:
            groups.append([])
        groups[-1] += piece
    for group in groups:
        yield Clause(tuple(group), tuple(token for token in group if token in verbs))


def _verbs(sentence: Sequence[Token]) -> frozenset[Token]:
    pairs = zip((None, *sentence), sentence, strict=False)
    return frozenset(token for before, token in pairs if token.verb and not _is_noun(token, before, sentence[-1]))


def _is_noun(token: Token, before: Token | None, last: Token) -> bool:
    if not token.is_a("verb") and not token.is_a("guessed"):
        return True
    if before and before.text in ("many", "much") and token.is_a("verbal-noun"):
        return True
    if token.is_a("mark"):
        return before is None or not (is_thing(before) or before.text in PRONOUNS - {"it", "them"})
    if token.is_a("ordinal") or (token is last and token.is_a("verbal-noun") and before and before.text == "and"):
        return True
    if before is None or token.verb in _AUXILIARIES:
        return False
    if before.text in _DETERMINERS - {"each", "many", "much", "some"}:
        return True
    governed = before.is_a("preposition") and before.text != "to"
    return token.is_a("verbal-noun") and (governed or before.text == "her" or before.is_a("contrast"))
