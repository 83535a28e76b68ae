"""The written words behind a fact or a question, for the few that no key keeps."""

import re

from ..lexer import Token
from .keys import Fact
from .story import Story

_SENTENCE_END = re.compile(r"[.?!](?!\d)")


def words_of(story: Story, fact: Fact) -> list[str]:
    """The words of the fact's clause."""
    return [token.text for token in story.tokens_in(fact.place)]


def words_after(story: Story, fact: Fact) -> list[Token]:
    """What follows the fact's number in its sentence."""
    number = fact.amount.number
    start = number.end if number else fact.place[1]
    end = _SENTENCE_END.search(story.text, start)
    return [token for token in story.tokens if start <= token.start < (end.start() if end else len(story.text))]


def share_a_sentence(story: Story, one: Fact, other: Fact) -> bool:
    start, end = sorted((one.place[0], other.place[0]))
    return _SENTENCE_END.search(story.text, start, end) is None


def asked_words(story: Story) -> list[str]:
    return [token.text for token in story.tokens_in(story.question)]


def word_before(story: Story, fact: Fact) -> str:
    """The word just ahead of the fact's number."""
    number = fact.amount.number
    return next((token.text for token in reversed(story.tokens) if number and token.end <= number.start), "")
