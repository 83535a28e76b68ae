"""Find conversations, and load what an answer may draw from one."""

import json
import re
from collections.abc import Sequence

from msgspec import Struct

from ...domain.answers.conversation import Conversation, Turn
from ...domain.errors import InputError, excerpt, suggest
from ..store import Store

MAX_REMEMBERED = 1000
"""The most turns, and the most corrections, that an answer looks back on."""


class ConversationEntry(Struct, frozen=True):
    conversation: str
    turns: int
    last_question: str
    last_at: str


def list_conversations(store: Store) -> list[ConversationEntry]:
    """The one last spoken in comes first."""
    rows = store.query(
        "SELECT conversation, turn, question, answered_at, max(position) FROM answers "
        "WHERE conversation IS NOT NULL GROUP BY conversation ORDER BY 5 DESC"
    )
    return [ConversationEntry(*row[:4]) for row in rows]


def find_conversation(store: Store, name: str | None = None) -> ConversationEntry:
    """The conversation to resume: the one named, or else the latest."""
    known = {entry.conversation: entry for entry in list_conversations(store)}
    if not known:
        raise InputError(f"--resume: {store.file.name} has no conversation yet. Start one with `onrecord chat`.")
    if name is not None and name not in known:
        raise InputError(
            f'--resume: there is no conversation "{excerpt(name)}".{suggest(name, known)} '
            "`onrecord chat --list` shows them."
        )
    return known[name or next(iter(known))]


def check_name(name: str) -> None:
    if not re.fullmatch(r"\w[\w .@+-]{0,99}", name):
        raise InputError(
            f'"{excerpt(name)}" cannot name a conversation. Use up to 100 letters, digits, spaces, dots and dashes.'
        )


def unused_name(store: Store) -> str:
    """Call it in the write that records the first turn, so that no other chat takes the same name."""
    taken = {name for (name,) in store.query("SELECT DISTINCT conversation FROM answers")}
    return next(name for number in range(1, len(taken) + 2) if (name := f"chat-{number}") not in taken)


def load_conversation(store: Store, name: str | None) -> Conversation:
    turns = _turns(store, "ORDER BY turn DESC LIMIT ?", (name, 1 if name is None else MAX_REMEMBERED))
    standing = "AND intent = 'correction' AND withdrawn_by IS NULL ORDER BY position DESC LIMIT ?"
    return Conversation(name, turns, _turns(store, standing, (name, MAX_REMEMBERED)))


def _turns(store: Store, newest_first: str, parameters: Sequence[object]) -> list[Turn]:
    columns = "position, turn, intent, question, surface, terms, claims"
    rows = store.query(f"SELECT {columns} FROM answers WHERE conversation IS ? {newest_first}", parameters)
    return [
        Turn(position, number, intent, question, surface, tuple(json.loads(terms)), tuple(json.loads(claims)))
        for position, number, intent, question, surface, terms, claims in reversed(rows)
    ]
