"""`Ledger` methods for grounded answers."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING, Any

from .base import Methods

if TYPE_CHECKING:
    from ...domain.answers.hedging import Hedged
    from ..answering.ask import Answer
    from ..answering.conversations import ConversationEntry
    from ..answering.import_pack import PackImport
    from ..answering.mount import Mounts
    from ..intake.options import Source


class AnsweringMethods(Methods):
    def ask(self, question: str, *, identity: str | None = None, lang: str = "en") -> Answer:
        """Answer from the mounted lexicon packs, or disclose that they do not ground it. Either is recorded."""
        from ..answering.ask import ask

        return ask(self.store, question, identity, lang)

    def chat(
        self, message: str, *, conversation: str | None = None, identity: str | None = None, lang: str = "en"
    ) -> Answer:
        """One turn. With no `conversation` it starts one; pass the answer's `conversation` to go on with it."""
        from ..answering.ask import chat

        return chat(self.store, message, conversation, identity, lang)

    def conversations(self) -> list[ConversationEntry]:
        """Every conversation, the one last spoken in first."""
        from ..answering.conversations import list_conversations

        return list_conversations(self.store)

    def conversation(self, name: str | None = None) -> ConversationEntry:
        """The conversation with this name, or else the latest."""
        from ..answering.conversations import find_conversation

        return find_conversation(self.store, name)

    def say(
        self,
        text: str,
        *,
        alignment: float,
        deviation: str | Collection[str] = (),
        identity: str | None = None,
        lang: str = "en",
        names: str | Collection[str] = (),
    ) -> Hedged:
        """Hedge `text` as an identity would. `names` keep their capital after the hedge. Records nothing."""
        from ..answering.say import say

        return say(self.store, text, alignment, _several(deviation), identity, lang, _several(names))

    def pack_import(
        self, glossary: Source, pack_id: str, *, source: str | None = None, mount: bool = True, **reading: Any
    ) -> PackImport:
        """Ratify and mount a glossary: a file or rows with `term`, `definition` and `domains`.

        `reading` takes the fields of `ReadOptions`, such as `sheet="Terms"`.
        """
        from ..answering.import_pack import import_pack
        from ..intake.options import ReadOptions

        return import_pack(self.store, glossary, pack_id, ReadOptions(**reading), source=source, mount=mount)

    def pack_mounts(self) -> Mounts:
        """The lexicon packs that answer, in the order that they are searched."""
        from ..answering.mount import Mounts, mounted_packs

        return Mounts(mounted_packs(self.store))

    def pack_mount(self, *packs: str, first: bool = False) -> Mounts:
        """Let ratified lexicon packs answer: after those already mounted, or before them with `first`."""
        from ..answering.mount import change_mounts

        return change_mounts(self.store, "mount", packs, first=first)

    def pack_unmount(self, *packs: str) -> Mounts:
        """Stop packs from answering. They stay ratified, and their earlier answers still replay."""
        from ..answering.mount import change_mounts

        return change_mounts(self.store, "unmount", packs)

    def pack_reorder(self, *packs: str) -> Mounts:
        """Search these mounted packs first, in this order. The others follow as they were."""
        from ..answering.mount import change_mounts

        return change_mounts(self.store, "reorder", packs)


def _several(given: str | Collection[str]) -> Collection[str]:
    return [given] if isinstance(given, str) else given
