"""Finds terms across the mounted lexicon packs. The first pack that has one wins."""

from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher, get_close_matches

from msgspec import Struct

from .lexicon import Chain, Entry, Index, Procedure
from .small_words import GRAMMAR_WORDS, LIGHT_WORDS
from .terms import spellings, term_of, unaccented, words_of

MAX_NEAREST = 3
MAX_MISSPELT = 8
"""Only this many of a question's words are searched for near terms."""
NEAR = 0.78


class Piece(Struct, frozen=True):
    """A known term, or one unknown word, and where it starts among the words scanned."""

    text: str
    start: int
    entry: Entry | None

    @property
    def light(self) -> bool:
        """Whether an answer may leave it out and still be whole."""
        return self.text in LIGHT_WORDS


class Resolver:
    """Reads its indexes and nothing else."""

    def __init__(self, indexes: Iterable[Index]) -> None:
        self.indexes = tuple(indexes)

    def resolve(self, text: str) -> Entry | None:
        """The entry for the whole of `text`."""
        return self._resolve(words_of(text))

    def resolve_in(self, pack: str, text: str) -> Entry | None:
        return Resolver(index for index in self.indexes if index.pack == pack).resolve(text)

    def definitions(self, lemma: str) -> list[Entry]:
        """Each mounted pack's entry under this very lemma, in mount order."""
        term = term_of(lemma)
        return [entry for index in self.indexes if (entry := index.entry(term)) and term_of(entry.lemma) == term]

    def chains(self, entry: Entry) -> list[Chain]:
        return [chain for index in self.indexes for chain in index.chains(term_of(entry.lemma))]

    def procedures(self, entry: Entry) -> list[Procedure]:
        return [procedure for index in self.indexes for procedure in index.procedures(term_of(entry.lemma))]

    def scan(self, text: str) -> list[Piece]:
        """The terms and unknown words of `text` from left to right, taking the longest term at each place."""
        words = words_of(text)
        pieces: list[Piece] = []
        start = 0
        while start < len(words):
            length, entry = self._longest_term(words, start)
            if entry or words[start] not in GRAMMAR_WORDS:
                pieces.append(Piece(" ".join(words[start : start + length]), start, entry))
            start += length
        return pieces

    def nearest(self, text: str) -> list[str]:
        """The lemma most like an unknown part of `text`, then those that it names, then other near ones."""
        pieces = [piece for piece in self.scan(text) if not piece.light]
        unknown = [piece.text for piece in pieces if piece.entry is None][:MAX_MISSPELT]
        whole = [" ".join(piece.text for piece in pieces)] if unknown and 1 < len(pieces) <= MAX_MISSPELT else []
        near = sorted(found for term in (*whole, *unknown) for found in self._near(unaccented(term)))
        entries = [*(self.resolve(term) for _, term in near[:1]), *(piece.entry for piece in pieces)]
        entries += [self.resolve(term) for _, term in near[1:]]
        return list(dict.fromkeys(entry.lemma for entry in entries if entry))[:MAX_NEAREST]

    def _near(self, term: str) -> list[tuple[float, str]]:
        """Near terms, each after its distance."""
        around = sorted({each for index in self.indexes for each in index.neighbours(term)})
        longer = [each for each in around if each.startswith(f"{term} ") or each.endswith(f" {term}")]
        close = get_close_matches(term, around, MAX_NEAREST, NEAR) + longer[:MAX_NEAREST]
        return [(1 - SequenceMatcher(None, each, term).ratio(), each) for each in close]

    def _longest_term(self, words: list[str], start: int) -> tuple[int, Entry | None]:
        longest = max((index.longest for index in self.indexes), default=0)
        for length in range(min(longest, len(words) - start), 0, -1):
            span = words[start : start + length]
            if not GRAMMAR_WORDS.issuperset(span) and (entry := self._resolve(span)):
                return length, entry
        return 1, None

    def _resolve(self, words: Sequence[str]) -> Entry | None:
        """Two words that no pack has may be one that was typed apart, as in "grand-mother"."""
        if (entry := self._as_spelt(words)) or len(words) != 2 or not GRAMMAR_WORDS.isdisjoint(words):
            return entry
        return self._as_spelt(["".join(words)])

    def _as_spelt(self, words: Sequence[str]) -> Entry | None:
        indexes = [index for index in self.indexes if index.longest >= len(words)]
        for term in spellings(words):
            for index in indexes:
                if entry := index.entry(term):
                    # A form that only a later pack lists still leads to the first pack with its lemma.
                    return next(iter(self.definitions(entry.lemma)), entry)
        return None
