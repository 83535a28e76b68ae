"""Ways to look at the words and the equations of an answered problem."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from ...certificate import Span, Step
from ...lexer import Token
from ...refusals import Place, RefusedError
from .answered import Answered

Words = Sequence[Token]

DETERMINERS = frozenset(("a", "the", "his", "her", "their", "its", "my", "each", "every", "this", "that", "'s"))
_AUXILIARIES = ("be", "do")


def refusal(code: str, construction: str, reason: str, words: Words) -> RefusedError:
    return RefusedError(code, construction, reason, place(words))


def place(words: Words) -> Place:
    return words[0].start, words[-1].end


def tokens(answered: Answered) -> list[Token]:
    return [token for sentence in answered.sentences for token in sentence]


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def says(words: Words, *texts: str) -> bool:
    return any(token.text in texts for token in words)


def within(answered: Answered, span: Span) -> list[Token]:
    return [token for token in tokens(answered) if span.start <= token.start < span.end]


def sentence_of(answered: Answered, token: Token) -> Words:
    return next(sentence for sentence in answered.sentences if token in sentence)


def asking(answered: Answered) -> Words:
    """The words that ask, without a condition before or after them."""
    sentence = next((words for words in reversed(answered.sentences) if says(words, "?")), answered.sentences[-1])
    start = next((at for at, token in enumerate(sentence) if token.text in ("how", "what")), 0)
    conditions = (at for at in range(start + 1, len(sentence)) if sentence[at].text in ("if", "assuming", "given that"))
    return sentence[start : next(conditions, None)]


def telling(answered: Answered) -> list[Token]:
    start, end = place(asking(answered))
    return [token for token in tokens(answered) if not start <= token.start < end]


def is_verb(words: Words, at: int) -> bool:
    before = words[at - 1] if at else None
    after_determiner = before is not None and before.text in DETERMINERS - {"each", "that", "her"}
    return bool(words[at].verb) and words[at].is_a("verb") and not after_determiner


def verbs(words: Words) -> set[str]:
    return {token.verb for at, token in enumerate(words) if is_verb(words, at) and token.verb not in _AUXILIARIES}


def is_thing(token: Token) -> bool:
    """A noun that names something other than a unit, a time or money."""
    measure = token.is_a("unit") or token.is_a("time") or token.noun in ("money", "price", "cost", "amount", "number")
    return (token.is_a("noun") or token.is_a("verbal-noun")) and not measure


def things(words: Words) -> set[str]:
    return {
        token.noun
        for at, token in enumerate(words)
        if is_thing(token) and (token.is_a("noun") or not is_verb(words, at))
    }


def clauses(answered: Answered) -> Iterator[Words]:
    """Each sentence, cut at a link or comma that has a verb on both sides."""
    for sentence in answered.sentences:
        cuts = [at for at, token in enumerate(sentence) if token.is_a("link") or token.text in (",", ";", "how")]
        start = 0
        for cut, following in zip(cuts, [*cuts[1:], len(sentence)], strict=False):
            if _has_verb(sentence[start:cut]) and _has_verb(sentence[cut:following]):
                yield sentence[start:cut]
                start = cut
        yield sentence[start:]


def _has_verb(words: Words) -> bool:
    return any(is_verb(words, at) for at in range(len(words)))


def clause_of(answered: Answered, token: Token) -> Words:
    return next(clause for clause in clauses(answered) if token in clause)


def is_quoted(answered: Answered, token: Token) -> bool:
    """Whether some step of the derivation rests on this word."""
    return any(quote.start <= token.start < quote.end for step in answered.certificate.steps for quote in step.quotes)


def asks_money(answered: Answered) -> bool:
    return (answered.certificate.unit or "").startswith(("dollar", "cent", "euro"))


def names_in(side: str) -> list[str]:
    return re.findall(r"\b[a-z]\d+\b", side)


def worked(answered: Answered, *rules: str) -> Iterator[tuple[Step, str, str]]:
    """Each equation of the steps that follow these rules, as its step and its two sides."""
    for step in answered.certificate.steps:
        if step.rule in rules:
            for index in step.equations:
                equation = answered.certificate.equations[index]
                yield step, equation.left, equation.right


def sources(answered: Answered, name: str) -> set[str]:
    """The name, and every name that its value is worked out from."""
    found, waiting = {name}, [name]
    while waiting:
        current = waiting.pop()
        sides = (equation.right for equation in answered.certificate.equations if equation.left == current)
        new = {other for side in sides for other in names_in(side)} - found
        found |= new
        waiting += new
    return found


def numbers_behind(answered: Answered, name: str) -> list[Token]:
    """The written numbers that a value is worked out from."""
    behind = sources(answered, name)
    spans = (given.span for given in answered.certificate.givens if given.name in behind and given.span)
    return [token for span in spans for token in within(answered, span)[:1]]


def stated_at(answered: Answered, name: str) -> Token | None:
    """The number that gives a value outright, with no arithmetic."""
    for _, left, right in worked(answered, "stated amount"):
        if left == name and right in names_in(right):
            return next(iter(numbers_behind(answered, right)), None)
    return None


def summands(answered: Answered) -> Iterator[list[str]]:
    """The terms of each sum or running balance."""
    for _, _, right in worked(answered, "sum of parts", "change of state", "state after changes"):
        if len(terms := names_in(right)) > 1:
            yield terms


def value_of(answered: Answered, name: str) -> Fraction | None:
    values = (variable.value for variable in answered.certificate.variables if variable.name == name)
    value = next(values, None)
    return None if value is None else Fraction(value)


def is_direct(answered: Answered) -> bool:
    """Whether each value follows from earlier ones, so that none is solved for backwards."""
    lefts = sorted(equation.left for equation in answered.certificate.equations)
    return lefts == sorted(variable.name for variable in answered.certificate.variables)


def only_grows(answered: Answered) -> bool:
    """Whether the answer comes straight from sums and products, with nothing taken away or solved for."""
    sides = (equation.right for equation in answered.certificate.equations)
    return is_direct(answered) and not any(re.search(r"-|mod|%", side) for side in sides)
