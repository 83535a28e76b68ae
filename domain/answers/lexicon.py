"""What a lexicon pack holds, and its index."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, Literal, Protocol

from msgspec import Struct

from ..hashing import digest
from .terms import spellings, term_of, unaccented, words_of

Attestation = Literal["attested", "secondhand", "unsourced", "hearsay"]
NEIGHBOURS = 60
"""A misspelt word is compared with this many terms on each side of it, in each of two orders."""


class Sourced(Struct, frozen=True, gc=False):
    pack: str
    source: str
    attestation: Attestation

    @property
    def claim(self) -> str:
        """What a correction is held against. It changes when the pack says something else."""
        return digest(self)[:16]


class Entry(Sourced, frozen=True, gc=False):
    lemma: str
    pos: str
    domains: tuple[str, ...]
    gloss: str

    def __str__(self) -> str:
        return self.lemma


class Chain(Sourced, frozen=True, gc=False):
    subject: str
    relation: str
    object: str

    def __str__(self) -> str:
        return f"{self.subject} {self.relation} {self.object}"


class Procedure(Sourced, frozen=True, gc=False):
    topic: str
    goal: str
    steps: tuple[str, ...]

    def __str__(self) -> str:
        return f"how to {self.goal}"


class Index(Protocol):
    """One pack, looked up by term. The ledger's tables and `PackIndex` give the same results."""

    @property
    def pack(self) -> str: ...

    @property
    def longest(self) -> int:
        """The most words in any of its terms."""
        ...

    def entry(self, term: str) -> Entry | None: ...

    def chains(self, term: str) -> Sequence[Chain]:
        """Those with the term at either end, in the pack's order."""
        ...

    def procedures(self, term: str) -> Sequence[Procedure]: ...

    def neighbours(self, term: str) -> set[str]:
        """The terms that sort next to this one, read forwards and read backwards."""
        ...


class PackIndex:
    """The index of a canonical body, in memory."""

    def __init__(self, body: Mapping[str, Any]) -> None:
        self.pack: str = body["id"]
        self._source: str = body.get("source", "")
        self.entries: dict[str, Entry] = {}
        self.chains_by_term: dict[str, list[Chain]] = {}
        self.procedures_by_term: dict[str, list[Procedure]] = {}
        self._add_entries(body.get("lexicon", ()))
        for row in body.get("chains", ()):
            chain = Chain(*self._origin(row), row["subject"], row["relation"], row["object"])
            for term in self._lemma_terms(chain.subject) | self._lemma_terms(chain.object):
                self.chains_by_term.setdefault(term, []).append(chain)
        for row in body.get("procedures", ()):
            procedure = Procedure(*self._origin(row), row["topic"], row["goal"], tuple(row["steps"]))
            for term in self._lemma_terms(procedure.topic):
                self.procedures_by_term.setdefault(term, []).append(procedure)
        self.longest = max((term.count(" ") + 1 for term in self.entries), default=0)

    def entry(self, term: str) -> Entry | None:
        return self.entries.get(term)

    def chains(self, term: str) -> Sequence[Chain]:
        return self.chains_by_term.get(term, ())

    def procedures(self, term: str) -> Sequence[Procedure]:
        return self.procedures_by_term.get(term, ())

    def neighbours(self, term: str) -> set[str]:
        forwards, backwards = self._sorted
        return {*_around(forwards, term), *(each[::-1] for each in _around(backwards, term[::-1]))}

    @cached_property
    def _sorted(self) -> tuple[list[str], list[str]]:
        return sorted(self.entries), sorted(term[::-1] for term in self.entries)

    def _add_entries(self, rows: Sequence[Mapping[str, Any]]) -> None:
        """A lemma comes before another entry's form, and a form before a loose spelling."""
        forms: list[tuple[str, Entry]] = []
        loose: list[tuple[str, Entry]] = []
        for row in rows:
            domains = tuple(row["semantic_domains"])
            entry = Entry(*self._origin(row), row["lemma"], row.get("pos", "noun"), domains, row["gloss"])
            self.entries[term_of(entry.lemma)] = entry
            forms += [(term_of(form), entry) for form in row.get("forms", ())]
            if " " not in entry.lemma and not entry.lemma.isalnum():
                loose.append((term_of(entry.lemma).replace(" ", ""), entry))
        loose += [(unaccented(term), entry) for term, entry in (*self.entries.items(), *forms) if not term.isascii()]
        for term, entry in (*forms, *loose):
            self.entries.setdefault(term, entry)

    def _origin(self, row: Mapping[str, Any]) -> tuple[str, str, Attestation]:
        source = row.get("source") or self._source
        attestation = row.get("attestation", "attested")
        return self.pack, source, "unsourced" if attestation == "attested" and not source else attestation

    def _lemma_terms(self, text: str) -> set[str]:
        """The term of the lemma that `text` names here, or else each that it could name in another pack."""
        terms = list(spellings(words_of(text)))
        own = [term_of(self.entries[term].lemma) for term in terms if term in self.entries]
        return set(own[:1] or terms)


def _around(terms: list[str], term: str) -> list[str]:
    place = bisect_left(terms, term)
    return terms[max(0, place - NEIGHBOURS) : place + NEIGHBOURS]
