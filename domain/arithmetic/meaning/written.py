"""The written words behind a fact or a question, for the few that no key keeps."""

from .keys import Fact
from .story import Story


def words_of(story: Story, fact: Fact) -> list[str]:
    """The words of the fact's clause."""
    return [token.text for token in story.tokens if fact.place[0] <= token.start < fact.place[1]]


def asked_words(story: Story) -> list[str]:
    return [token.text for token in story.tokens if story.question[0] <= token.start < story.question[1]]


def word_before(story: Story, fact: Fact) -> str:
    """The word just ahead of the fact's number."""
    number = fact.amount.number
    return next((token.text for token in reversed(story.tokens) if number and token.end <= number.start), "")
