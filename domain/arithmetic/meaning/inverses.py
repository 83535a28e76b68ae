"""Questions that no product answers as it stands: counts and rates found by dividing, and what is left over."""

from .asking import Question
from .division import count_asked, rate_asked
from .keys import Fact, Key
from .story import Story


def by_wording(story: Story, question: Question) -> Fact | None:
    """The amount for a question whose very wording calls for a remainder, a conversion or a part of a bill."""
    del story, question


def by_rates(story: Story, question: Question, key: Key) -> Fact | None:
    """An equal share, or the amount that the rates lead to."""
    ones = [given for given in question.givens if given.number and given.number.value == 1]
    pers = key.pers or tuple(given.key.sort for given in ones[:1])
    found = None
    if len(pers) == 1 and (found := rate_asked(story, key, pers[0])):
        for given in ones:
            story.confirm(given.number)
    if found or key.marks & {"left", "start"} or key.negated:
        return found
    return count_asked(story, key)
