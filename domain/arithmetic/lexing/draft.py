"""A problem's words in one row, for the steps that reword it."""

from collections.abc import Iterator

from ..lexicon import Lexicon
from ..numerals import NUMBER_WORDS
from .pieces import Piece
from .tokens import CLOSED


class Draft:
    """All the pieces of a problem in one row, with a full stop between sentences, and what is to replace some."""

    def __init__(self, groups: list[list[Piece]], lexicon: Lexicon) -> None:
        self.pieces = [piece for group in groups for piece in (*group, Piece(".", group[-1].end, group[-1].end))]
        self.words = [piece.text for piece in self.pieces]
        self.lexicon = lexicon
        self._places: dict[str, list[int]] = {}
        for at, word in enumerate(self.words):
            self._places.setdefault(word, []).append(at)
        self.edits: dict[int, tuple[str, ...]] = {}

    def word(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else "."

    def places(self, *words: str) -> list[int]:
        return sorted(at for word in set(words) for at in self._places.get(word, ()))

    def sentence_before(self, at: int) -> list[str]:
        start = max((stop for stop in self.places(".") if stop < at), default=-1)
        return self.words[start + 1 : at]

    def noun_at(self, at: int) -> list[str]:
        """The open-class words from `at` on. Only the first may also be a verb."""
        end = at
        while self._is_open(self.word(end)) and (end == at or self.word(end) not in self.lexicon.verb_forms):
            end += 1
        return self.words[at:end]

    def is_counted(self, noun: list[str]) -> bool:
        """Whether these words name one thing, and not a unit or a time."""
        head = noun[-1] if noun else ""
        abstract = self.lexicon.dimension(head) or self.lexicon.is_a(head, "time") or head in ("time", "way")
        return bool(noun) and self.lexicon.singular(head) == head and not abstract

    def groups(self) -> Iterator[list[Piece]]:
        group: list[Piece] = []
        for at, piece in enumerate(self.pieces):
            if piece.text == ".":
                yield group
                group = []
            else:
                group += (
                    [Piece(word, piece.start, piece.end) for word in self.edits[at]] if at in self.edits else [piece]
                )

    def _is_open(self, word: str) -> bool:
        lexicon = self.lexicon
        closed = word in NUMBER_WORDS or word in lexicon.marks or not CLOSED.isdisjoint(lexicon.classes.get(word, ()))
        inflected = word in lexicon.verb_forms and "base" not in lexicon.verb_forms[word][1]
        return word[0].isalpha() and not closed and not inflected
