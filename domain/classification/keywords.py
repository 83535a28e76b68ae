"""The keyword detector: a second opinion on every item, and the stand-in when a model fails."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence

from .events import Label
from .prompt import PromptPack

# Scripts written without spaces give one token a character, so that a keyword is found inside a sentence.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_LETTER = rf"[^\W_{_UNSPACED}]"
_TOKEN = re.compile(rf"{_LETTER}+(?:'(?!s\b){_LETTER}+)*|[^\s_-]")

MAX_SUGGESTED = 20
MIN_SHARE = 0.6
"""Of a word's uses, the share that one label must have for the word to be suggested."""

_Keyword = tuple[tuple[str, ...], bool, str, str]
"""Its tokens, whether the last may have any ending, its field and its label."""


def tokens_of(text: str) -> list[str]:
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).replace("’", "'")
    return _TOKEN.findall(text.casefold())


def suggested_keywords(texts: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    """For each label, the words of its name and texts that mostly it uses, the most frequent first."""
    uses = {
        label: Counter(word for text in (label, *own) for word in set(tokens_of(text)) if word.isalpha())
        for label, own in texts.items()
    }
    everywhere = Counter[str]()
    for own_uses in uses.values():
        everywhere.update(own_uses)
    suggested: dict[str, list[str]] = {}
    for label, own_uses in uses.items():
        telling = sorted((-number, word) for word, number in own_uses.items() if number >= MIN_SHARE * everywhere[word])
        suggested[label] = [word for _, word in telling[:MAX_SUGGESTED]]
    return suggested


class KeywordDetector:
    """A keyword matches whole words in any case; one that ends in `*` matches any ending."""

    def __init__(self, pack: PromptPack) -> None:
        self._many = {name: field.many for name, field in pack.fields.items()}
        self._by_word: dict[str, list[_Keyword]] = {}
        self._by_stem: dict[str, list[_Keyword]] = {}
        for name, field in sorted(pack.fields.items()):
            for label, spec in sorted(field.labels.items()):
                written = {(tuple(tokens_of(k.strip().rstrip("*"))), k.strip().endswith("*")) for k in spec.keywords}
                for tokens, open_ended in sorted(written):
                    if tokens:
                        index = self._by_stem if open_ended and len(tokens) == 1 else self._by_word
                        index.setdefault(tokens[0], []).append((tokens, open_ended, name, label))
        self._stems = tuple(self._by_stem)
        self._stem_lengths = sorted({len(stem) for stem in self._stems})

    def detect(self, text: str) -> dict[str, tuple[Label, float]]:
        """For each field with a match: its label, and a confidence that grows with the matches for it.

        The label with most matches wins; of several, the one matched first.
        """
        found: dict[str, tuple[Label, float]] = {}
        for name, hits in self._hits(tokens_of(text) if self._by_word or self._by_stem else []).items():
            total = hits.total()
            if self._many[name]:
                found[name] = tuple(sorted(hits)), round(total / (total + 1), 4)
            else:
                label = max(hits, key=hits.__getitem__)
                found[name] = label, round(hits[label] / (total + 1), 4)
        return found

    def _hits(self, tokens: list[str]) -> dict[str, Counter[str]]:
        hits: dict[str, Counter[str]] = {}
        for start, token in enumerate(tokens):
            candidates = self._by_word.get(token, ())
            if token.startswith(self._stems):
                stems = (token[:length] for length in self._stem_lengths if length <= len(token))
                candidates = [*candidates, *(each for stem in stems for each in self._by_stem.get(stem, ()))]
            for words, open_ended, name, label in candidates:
                if _matches(words, open_ended, tokens[start : start + len(words)]):
                    hits.setdefault(name, Counter())[label] += 1
        return hits


def _matches(words: tuple[str, ...], open_ended: bool, window: list[str]) -> bool:
    if len(window) != len(words) or tuple(window[:-1]) != words[:-1]:
        return False
    return window[-1].startswith(words[-1]) if open_ended else window[-1] == words[-1]
