"""A last look at an answered problem, from its words and its certificate alone.

Each caution names a kind of wording on which a derivation can look whole and still be wrong. It can only refuse.
"""

from collections.abc import Sequence

from ...certificate import Certificate
from ...lexer import Token
from . import changes, prices
from .answered import Answered, Caution

CAUTIONS: tuple[Caution, ...] = (*changes.CAUTIONS, *prices.CAUTIONS)


def require_safe(question: str, sentences: Sequence[Sequence[Token]], certificate: Certificate) -> None:
    answered = Answered(question, sentences, certificate)
    for caution in CAUTIONS:
        caution(answered)
