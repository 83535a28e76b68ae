"""A lexicon pack's index, read from the ledger's tables a term at a time."""

import sqlite3
from collections.abc import Sequence
from typing import TypeVar

import msgspec

from ...domain.answers.lexicon import NEIGHBOURS, Chain, Entry, Procedure

Value = TypeVar("Value")
_ENTRY = "SELECT entry FROM lexicon_terms LEFT JOIN lexicon_entries USING (pack, lemma) WHERE pack = ? AND term = ?"


class UnloadableError(Exception):
    """A mounted pack cannot be read. The answer goes on without it."""

    def __init__(self, pack: str, cause: str) -> None:
        super().__init__(cause)
        self.pack = pack


class StoredIndex:
    """Good for the transaction that `connection` is in."""

    def __init__(self, connection: sqlite3.Connection, pack: str, sha: str) -> None:
        self.pack = pack
        self._connection = connection
        self._entries: dict[str, Entry | None] = {}
        found = connection.execute(
            "SELECT longest_term, problem FROM lexicon_packs WHERE pack = ? AND sha = ?", (pack, sha)
        ).fetchone()
        longest, problem = found or (0, "it is not indexed")
        if problem:
            raise UnloadableError(pack, problem)
        self.longest: int = longest

    def entry(self, term: str) -> Entry | None:
        if term not in self._entries:
            found = self._column(_ENTRY, term)
            self._entries[term] = self._decoded(found[0], Entry) if found else None
        return self._entries[term]

    def chains(self, term: str) -> Sequence[Chain]:
        return self._decoded(self._facts("chains", term), list[Chain])

    def procedures(self, term: str) -> Sequence[Procedure]:
        return self._decoded(self._facts("procedures", term), list[Procedure])

    def neighbours(self, term: str) -> set[str]:
        return {
            neighbour
            for column, key in (("term", term), ("backwards", term[::-1]))
            for side, direction in (("<", "DESC"), (">=", "ASC"))
            for neighbour in self._column(
                f"SELECT term FROM lexicon_terms WHERE pack = ? AND {column} {side} ? "
                f"ORDER BY {column} {direction} LIMIT {NEIGHBOURS}",
                key,
            )
        }

    def _facts(self, kind: str, term: str) -> str:
        found = self._column("SELECT facts FROM lexicon_facts WHERE pack = ? AND kind = ? AND term = ?", kind, term)
        return found[0] if found else "[]"

    def _column(self, sql: str, *parameters: str) -> list[str]:
        return [value for (value,) in self._connection.execute(sql, (self.pack, *parameters))]

    def _decoded(self, stored: str, kind: type[Value]) -> Value:
        try:
            return msgspec.json.decode(stored, type=kind)
        except (msgspec.MsgspecError, TypeError):
            raise UnloadableError(self.pack, "its index is damaged") from None
