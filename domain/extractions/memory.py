"""What the predictors know of a subject: the profile's figures, kept in a form that grows a round at a time."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from ..profiles.averages import Averages
from ..profiles.events import ProfileUpdated
from ..profiles.preferences import option_words

Context = tuple[str, str]
"""A category or a trigger, and its name."""
Mass = dict[str, float]


class PastRound(Struct, frozen=True):
    update: ProfileUpdated
    options: tuple[str, ...] = ()
    chosen: int | None = None


class WordRecord(Struct):
    """How often an option with a word was chosen, and how often chance would have it."""

    offered: int = 0
    chosen: int = 0
    expected: float = 0.0


class Memory:
    def __init__(self, rounds: Iterable[PastRound] = ()) -> None:
        self.averages = Averages()
        self.chosen: Mass = {}
        self.contexts: dict[Context, Mass] = {}
        self.words: dict[str, WordRecord] = {}
        for each in rounds:
            self.add(each)

    @property
    def n(self) -> int:
        return self.averages.n

    def add(self, past: PastRound) -> None:
        update = past.update
        self.averages.add(update)
        if update.driver and update.weight:
            contexts = contexts_of(update.category, update.triggers)
            for mass in (self.chosen, *(self.contexts.setdefault(each, {}) for each in contexts)):
                mass[update.driver] = mass.get(update.driver, 0.0) + update.weight
        if past.chosen is not None and past.chosen < len(past.options):
            words = telling_words(past.options)
            for word, times in Counter(word for each in words for word in each).items():
                record = self.words.setdefault(word, WordRecord())
                record.offered += 1
                record.chosen += word in words[past.chosen]
                record.expected += times / len(words)


def contexts_of(category: str | None, triggers: Iterable[str]) -> list[Context]:
    return [*([("category", category)] if category else []), *(("trigger", each) for each in sorted(triggers))]


def telling_words(options: tuple[str, ...]) -> list[list[str]]:
    """Each option's words, without those that all of them have."""
    words = [option_words(option) for option in options]
    common = words[0].intersection(*words)
    return [sorted(each - common) for each in words]
