"""What a caution is shown."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ...certificate import Certificate
from ...lexer import Token


@dataclass(frozen=True)
class Answered:
    question: str
    sentences: Sequence[Sequence[Token]]
    certificate: Certificate

    def uses(self, token: Token) -> bool:
        """Whether the equations take a number from this token."""
        spans = (given.span for given in self.certificate.givens)
        return any(span and span.start < token.end and token.start < span.end for span in spans)


Caution = Callable[[Answered], None]
"""Raises `RefusedError`, or has no objection."""
