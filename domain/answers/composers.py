"""Definition, comparison, correction and procedure. Each gives None when the packs cannot ground the question."""

import re

from msgspec.structs import replace

from .chains import between
from .conversation import Conversation
from .draft import Draft, domains, left_out, tag
from .intent import Reading
from .lexicon import Entry, Procedure
from .resolver import Piece, Resolver
from .small_words import PREPOSITIONS
from .terms import stem, words_of

ANCHOR_PACK = "en_core_cognition_v1"


def definition(reading: Reading, resolver: Resolver, conversation: Conversation) -> Draft | None:
    entry, uncovered = _head_term(reading.subject, resolver)
    if entry is None:
        return None
    uncovered += left_out(resolver.scan(reading.other))
    text = f"{entry.lemma} — {tag([entry])}: {domains(entry, 3)}."
    return Draft(text=text, entries=(entry,), asserts=(entry,), uncovered=uncovered)


def comparison(reading: Reading, resolver: Resolver, conversation: Conversation) -> Draft | None:
    first, beside_first = _head_term(reading.subject, resolver)
    second, beside_second = _head_term(reading.other, resolver)
    if first is None or second is None:
        return None
    uncovered = beside_first + beside_second
    if reading.form == "related" and (chain := between(first, second, resolver)):
        return replace(chain, uncovered=uncovered)
    if first == second:
        text, both = f"{first.lemma} ({domains(first, 2)}) is the term on both sides", (first,)
    else:
        text = f"{first.lemma} ({domains(first, 2)}) contrasts with {second.lemma} ({domains(second, 2)})"
        both = (first, second)
    return Draft(text=f"{text} — {tag(both)}.", entries=both, asserts=both, covered=2, uncovered=uncovered)


def correction(reading: Reading, resolver: Resolver, conversation: Conversation) -> Draft:
    """The surface does not depend on the turn corrected, so the same words have the same hash in any ledger."""
    turns = tuple(conversation.turns[-1:])
    notes = tuple(
        f'Recorded against turn {turn.number}, {turn.quoted}. "I take that back" undoes it.' for turn in turns
    )
    notes = notes or ("There is no earlier turn to record it against.",)
    anchor = resolver.resolve_in(ANCHOR_PACK, "correction")
    if anchor is None:
        text = f"correction received, with insufficient grounding to say more: {ANCHOR_PACK} is not available."
        return Draft(text=text, grounding="none", turns=turns, notes=notes)
    text = f"correction received — {tag([anchor])}: {domains(anchor, 3)}."
    topics = [entry for entry in _terms(resolver.scan(reading.subject)) if entry.lemma != anchor.lemma]
    if topics:
        text += f" Noted topic: {topics[0].lemma} ({domains(topics[0], 2)})."
    return Draft(text=text, entries=(*topics[:1], anchor), turns=turns, notes=notes)


def procedure(reading: Reading, resolver: Resolver, conversation: Conversation) -> Draft | None:
    pieces = resolver.scan(reading.subject)
    if not (terms := _terms(pieces)):
        return None
    topic = terms[-1]
    asked = {stem(word) for word in words_of(reading.subject)}
    steps = max(resolver.procedures(topic), key=lambda each: len(asked & _goal_stems(each)), default=None)
    if steps is None:
        asserts, goal = (topic,), set[str]()
        guidance = "There are no ratified steps for it."
    else:
        asserts, goal = (steps,), _goal_stems(steps)
        numbered = " ".join(f"({number}) {step}" for number, step in enumerate(steps.steps, 1))
        guidance = f"Ratified steps to {steps.goal}: {numbered}" + ("" if numbered[-1] in ".!?" else ".")
    uncovered = left_out(piece for piece in pieces if piece.entry is None and stem(piece.text) not in goal)
    return Draft(
        text=f"{topic.lemma} — {tag([topic, *asserts])}: {domains(topic, 2)}. {guidance}",
        entries=(topic,),
        asserts=asserts,
        covered=sum(piece.entry is not None or stem(piece.text) in goal for piece in pieces),
        uncovered=uncovered,
    )


def _goal_stems(steps: Procedure) -> set[str]:
    return {stem(word) for word in words_of(steps.goal)}


def _terms(pieces: list[Piece]) -> list[Entry]:
    return [piece.entry for piece in pieces if piece.entry]


def _head_term(phrase: str, resolver: Resolver) -> tuple[Entry | None, tuple[str, ...]]:
    """The term that a phrase is about, and the rest of it. A parent company is no parent, so that gives None."""
    for whole in (phrase, re.sub(r"^(?:an?|the) ", "", phrase)):
        if entry := resolver.resolve(whole):
            return entry, ()
    pieces = resolver.scan(phrase)
    pieces = [piece for piece in pieces if not piece.light] or pieces
    if not pieces:
        return None, ()
    words = words_of(phrase)
    head = pieces[0]
    for piece in pieces[1:]:
        if PREPOSITIONS.intersection(words[head.start + len(head.text.split()) : piece.start + 1]):
            break
        head = piece
    return head.entry, left_out(piece for piece in pieces if piece != head)
