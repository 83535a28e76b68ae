"""One word of a problem, with its neighbours."""

from typing import NamedTuple

from ..lexicon import Lexicon
from ..numerals import NUMBER_WORDS
from ..syntax import MEASURE_NOUNS
from .pieces import Piece
from .tokens import CLOSED, Token, word_token

DETERMINERS = ("a", "the", "each", "every", "per", "his", "her", "their", "its", "my", "our", "your", "'s")
ASKING = frozenset(("how", "what", "calculate", "find", "determine"))
VERB_FORMS = frozenset(("<verb>", "<present>", "<base>", "<ing>", "<past>", "<participle>"))


class Spot(NamedTuple):
    """One word of a sentence. `earlier` are the words of the sentences before it, and `later` of those after."""

    pieces: list[Piece]
    words: list[str]
    at: int
    earlier: list[str]
    later: list[str]
    names: frozenset[str]
    lexicon: Lexicon

    @property
    def is_asked(self) -> bool:
        return not ASKING.isdisjoint(self.words[: self.at])

    @property
    def story(self) -> list[str]:
        return [*self.earlier, *self.words, *self.later]

    def word(self, offset: int = 0) -> str:
        return self.words[self.at + offset] if 0 <= self.at + offset < len(self.words) else ""

    def is_a(self, word_class: str, offset: int = 0) -> bool:
        return self.lexicon.is_a(self.word(offset), word_class)

    def as_word(self, text: str) -> Token:
        """The token of `text`, were that written here."""
        return word_token(text, self.pieces[self.at].start, self.pieces[self.at].end, self.lexicon)

    def as_only(self, *classes: str, text: str = "") -> Token:
        """A token with just these classes."""
        piece, text = self.pieces[self.at], text or self.word()
        return Token(text, piece.start, piece.end, frozenset(f"<{name}>" for name in classes), text)


def is_before_a_thing(spot: Spot) -> bool:
    """Whether the next word names a thing, where "number" or "percent" would name an amount."""
    noun = spot.lexicon.singular(spot.word(1))
    closed = any(spot.is_a(word_class, 1) for word_class in CLOSED)
    abstract = noun in MEASURE_NOUNS or noun in ("integer", "possible", "common", "whole", "digit", "multiple")
    measure = spot.lexicon.dimension(noun) and not (spot.word() == "consecutive" and spot.lexicon.is_a(noun, "time"))
    return noun[:1].isalnum() and not (closed or abstract or measure or noun in NUMBER_WORDS)
