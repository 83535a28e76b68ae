"""Answers a word problem with a certificate, or refuses."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from .certificate import Certificate, Refusal, Span

ENGINE = "arithmetic-1"
BUILTIN_GRAMMAR = "en_arithmetic_v1"


@dataclass(frozen=True)
class Grammar:
    bodies: tuple[Mapping[str, Any], ...]


def load_grammar(bodies: Sequence[Mapping[str, Any]]) -> Grammar:
    """The built-in pack's body first, then the packs that add words to it."""
    return Grammar(tuple(bodies))


def solve(question: str, grammar: Grammar) -> Certificate:
    span = Span(0, len(question[:20]), question[:20])
    refusal = Refusal("unread", "no_branch", None, "No rule reads these words.", span, "unread wording")
    return Certificate("refused", refusal=refusal)
