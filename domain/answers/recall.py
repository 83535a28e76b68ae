"""Answers that come from the conversation itself."""

from collections.abc import Sequence

from .composers import definition
from .conversation import Conversation, Turn
from .draft import Draft
from .intent import Reading
from .resolver import Resolver
from .small_words import GRAMMAR_WORDS
from .terms import spellings, stem, words_of

MAX_RECALLED = 5
_NOT_A_TOPIC = GRAMMAR_WORDS | {"remember", "recall", "remind", "called", "tell", "know"}


def recall(reading: Reading, resolver: Resolver, conversation: Conversation) -> Draft | None:
    """Recalling a term that was never spoken of gives its definition."""
    said = [turn for turn in conversation.remembered if turn.intent != "recall"]
    if reading.form == "answer":
        last = tuple(conversation.remembered[-1:])
        return Draft(text=last[0].surface, grounding="session", turns=last) if last else None
    if reading.form in ("first", "last"):
        return _quoting(said[:1] if reading.form == "first" else said[-1:])
    if reading.form == "turns":
        about = _mentioning(reading.subject, said) if reading.subject else said
        return _quoting(about) or definition(reading, resolver, conversation)
    return definition(reading, resolver, conversation)


def from_statements(question: str, conversation: Conversation) -> Draft | None:
    """What the user stated, or said in a standing correction, that has every word the question asks about."""
    standing = {turn.position for turn in conversation.corrections}
    stated = [turn for turn in conversation.remembered if turn.intent == "statement" or turn.position in standing]
    return _quoting(_mentioning(question, stated))


def withdrawal(reading: Reading, resolver: Resolver, conversation: Conversation) -> Draft | None:
    if not conversation.corrections:
        return None
    turn = conversation.corrections[-1]
    notes = (f"That was turn {turn.number}, {turn.quoted}.",)
    return Draft(text="Your latest correction is withdrawn.", grounding="session", turns=(turn,), notes=notes)


def statement(question: str, resolver: Resolver) -> Draft:
    entries = tuple(dict.fromkeys(piece.entry for piece in resolver.scan(question) if piece.entry))
    text = "Noted for this conversation, though there is insufficient grounding to confirm it."
    return Draft(text=text, grounding="none", entries=entries)


def _mentioning(subject: str, turns: Sequence[Turn]) -> list[Turn]:
    wanted = [_stems([word]) for word in words_of(subject) if word not in _NOT_A_TOPIC]
    if not wanted:
        return []
    return [turn for turn in turns if (has := _stems(words_of(turn.question))) and all(has & each for each in wanted)]


def _stems(words: Sequence[str]) -> set[str]:
    return {stem(spelling) for word in words for spelling in spellings([word])}


def _quoting(turns: Sequence[Turn]) -> Draft | None:
    shown = tuple(turns[-MAX_RECALLED:])
    if not shown:
        return None
    quotes = "; ".join(f"in turn {turn.number} you said {turn.quoted}" for turn in shown)
    return Draft(text=f"From this conversation: {quotes}.", grounding="session", turns=shown)
