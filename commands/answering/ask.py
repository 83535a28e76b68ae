"""Answer a question from the mounted packs, alone or as a turn of a conversation, and record it."""

import logging
import sqlite3
from dataclasses import replace
from functools import partial

from msgspec.structs import asdict

from ...domain.answers.answer import Setting, Solved, Solver, answer, check_text
from ...domain.answers.events import AnswerGiven, PackPin
from ...domain.answers.hedging import check_language
from ...domain.answers.identity import DEFAULT_IDENTITY, Identity
from ...domain.answers.resolver import Resolver
from ...domain.arithmetic.events import ProblemSolved
from ...domain.errors import InputError
from ..pack_lookup import pack_body, show_pack, use_pack
from ..store import Store
from .conversations import check_name, load_conversation, unused_name
from .mount import mounted_packs
from .stored_index import StoredIndex, UnloadableError

_log = logging.getLogger("onrecord")


class Answer(AnswerGiven, frozen=True, kw_only=True):
    """An answer, and its place in the ledger."""

    position: int


def ask(store: Store, question: str, identity: str | None = None, lang: str = "en") -> Answer:
    _check(store, question, None, identity, lang)
    return _take_turn(store, question, None, identity, lang, None)


def chat(store: Store, message: str, conversation: str | None, identity: str | None = None, lang: str = "en") -> Answer:
    """With no `conversation`, start one."""
    _check(store, message, conversation, identity, lang)
    with store.writing():
        name = conversation or unused_name(store)
        return _take_turn(store, message, name, identity, lang, partial(_solve, store))


def check_options(store: Store, conversation: str | None, identity: str | None, lang: str) -> None:
    if conversation is not None:
        check_name(conversation)
    check_language(Identity(show_pack(store, identity or DEFAULT_IDENTITY, "identity").body), lang)


def _check(store: Store, question: str, conversation: str | None, identity: str | None, lang: str) -> None:
    """Before the write, so that a slip leaves no empty ledger behind."""
    check_text(question, "question")
    check_options(store, conversation, identity, lang)


def _take_turn(
    store: Store, question: str, name: str | None, identity: str | None, lang: str, solver: Solver | None
) -> Answer:
    with store.writing() as connection:
        setting = _setting(store, connection, identity or DEFAULT_IDENTITY, lang)
        conversation = load_conversation(store, name)
        turn = conversation.turns[-1].number + 1 if conversation.turns else 1
        event = None
        while event is None:  # Each failure takes one pack away, so this ends.
            try:
                event = answer(question, setting, conversation, turn, solver)
            except UnloadableError as error:
                setting = _without(setting, error.pack, error)
        (record,) = store.append([("questions" if name is None else f"conversation:{name}", event)])
    return Answer(**asdict(event), position=record.position)


def _setting(store: Store, connection: sqlite3.Connection, identity: str, lang: str) -> Setting:
    sha = use_pack(store, identity, "identity").sha
    setting = Setting(Identity(pack_body(store, sha)), sha, Resolver(()), (), lang=lang)
    for pack in mounted_packs(store):
        try:
            pin = PackPin(pack, use_pack(store, pack, "lexicon").sha)
            indexes = (*setting.resolver.indexes, StoredIndex(connection, pack, pin.sha))
            setting = replace(setting, resolver=Resolver(indexes), packs=(*setting.packs, pin))
        except (InputError, OSError, UnloadableError) as error:
            setting = _without(setting, pack, error)
    return setting


def _without(setting: Setting, pack: str, error: Exception) -> Setting:
    _log.warning(
        "The lexicon pack %s cannot be loaded, so this answer does without it: %s. "
        "Run `onrecord verify` and `onrecord rebuild`, or `onrecord pack unmount %s`.",
        *(pack, str(error).rstrip("."), pack),
    )
    return replace(
        setting,
        resolver=Resolver(index for index in setting.resolver.indexes if index.pack != pack),
        packs=tuple(pin for pin in setting.packs if pin.id != pack),
        unloaded=(*setting.unloaded, pack),
    )


def _solve(store: Store, question: str) -> Solved:
    # The solver is slow to load, and most turns do not need it.
    from ...domain.answers.word_problems import as_solved
    from ..solve import solve

    position = solve(store, question).position
    return as_solved(position, store.event(position, ProblemSolved))
