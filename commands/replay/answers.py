"""Replays answers and mounts."""

from functools import partial
from typing import Any

from ...domain.answers import mounts
from ...domain.answers.answer import Setting, Solved, answer
from ...domain.answers.conversation import Conversation, Turn
from ...domain.answers.events import AnswerGiven, MountsChanged, PackPin
from ...domain.answers.identity import Identity
from ...domain.answers.lexicon import PackIndex
from ...domain.answers.resolver import Resolver
from ...domain.answers.word_problems import as_solved
from ...domain.arithmetic.events import ProblemSolved
from ...domain.events import Event, Record
from ...domain.hashing import digest
from .base import Check, Finding, NotDerivableError, Past, compare


def _answer(past: Past, record: Record, event: AnswerGiven) -> Finding:
    resolver = Resolver(_index(past, pin) for pin in event.packs)
    identity = Identity(_body(past, event.identity))
    setting = Setting(identity, event.identity.sha, resolver, event.packs, event.unloaded, event.lang)
    turns = [_turn(past, position, event) for position in event.evidence]
    conversation = Conversation(event.conversation, turns, [turn for turn in turns if turn.intent == "correction"])
    solver = None if event.solve is None else partial(_solved, past, event.solve)
    return compare(event, answer(event.question, setting, conversation, event.turn, solver))


def _body(past: Past, pin: PackPin) -> dict[str, Any]:
    body = past.pack_body(pin.sha)
    if digest(body) != pin.sha:
        raise NotDerivableError(f"it pins {pin.id}, whose body is not the one that was ratified")
    return body


def _index(past: Past, pin: PackPin) -> PackIndex:
    if ("lexicon", pin.sha) not in past.cache:
        past.cache["lexicon", pin.sha] = PackIndex(_body(past, pin))
    return past.cache["lexicon", pin.sha]


def _turn(past: Past, position: int, later: AnswerGiven) -> Turn:
    said = past.event(position, AnswerGiven)
    if said.conversation != later.conversation or said.turn >= later.turn:
        raise NotDerivableError(f"it draws on event {position}, which is not an earlier turn of its conversation")
    return said.as_turn(position)


def _solved(past: Past, position: int, question: str) -> Solved:
    solve = past.event(position, ProblemSolved)
    if solve.question != question:
        raise NotDerivableError(f"it reports the solve at {position}, which is of another question")
    return as_solved(position, solve)


def _mounts(past: Past, record: Record, event: MountsChanged) -> Finding:
    derived = mounts.decide(event.before, event.action, event.packs, first=event.first)
    return Finding("mismatched", "it would have changed nothing") if derived is None else compare(event, derived)


CHECKS: dict[type[Event], Check] = {AnswerGiven: _answer, MountsChanged: _mounts}
