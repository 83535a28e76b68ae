"""Measures an answer on each axis, from what it rests on."""

from collections.abc import Sequence
from math import prod

from ..errors import excerpt
from .conversation import Turn
from .draft import Draft
from .lexicon import Attestation, Entry
from .resolver import Resolver
from .score import Measure, from_share
from .terms import term_of

CONTRADICTED = 0.02
"""The factor for a correction, and for a pack that puts the term in wholly other domains."""
REWORDED = 0.1
"""The factor for a pack that shares a domain but gives another gloss."""
ATTESTATION: dict[Attestation, float] = {"attested": 1.0, "secondhand": 0.1, "unsourced": 0.02, "hearsay": 0.005}


def rivals(draft: Draft, resolver: Resolver) -> list[tuple[Entry, Entry]]:
    """Each term of the answer, with each other mounted entry that disagrees about it."""
    entries = draft.entries if draft.asserts else ()
    return [
        (ours, other) for ours in entries for other in resolver.definitions(ours.lemma) if _agreement(ours, other) < 1
    ]


def measure(draft: Draft, conflicts: Sequence[tuple[Entry, Entry]], corrections: Sequence[Turn]) -> dict[str, Measure]:
    return {
        "truthfulness": _truthfulness(draft),
        "coherence": _coherence(conflicts, corrections),
        "reverence": _reverence(draft),
    }


def _truthfulness(draft: Draft) -> Measure:
    if draft.grounding == "none":
        return Measure(0.0, "nothing grounds an answer")
    if not draft.uncovered:
        return Measure(1.0, "the whole question is grounded")
    parts = draft.covered + len(draft.uncovered)
    why = f"grounded in {draft.covered} of {parts} parts of the question, not in: {excerpt(', '.join(draft.uncovered))}"
    return Measure(from_share(draft.covered / parts), why)


def _coherence(conflicts: Sequence[tuple[Entry, Entry]], corrections: Sequence[Turn]) -> Measure:
    score = prod(_agreement(ours, other) for ours, other in conflicts) * CONTRADICTED ** len(corrections)
    reasons = [
        f'{other.pack} defines {ours.lemma} as "{excerpt(other.gloss).rstrip(".")}"' for ours, other in conflicts
    ]
    reasons += [f"corrected by {turn.quoted}" for turn in corrections[-3:]]
    return Measure(score, "; ".join(reasons) or "no pack or correction conflicts with it")


def _reverence(draft: Draft) -> Measure:
    if not draft.asserts:
        return Measure(1.0, "it asserts nothing from a source")
    weakest = min(draft.asserts, key=lambda fact: ATTESTATION[fact.attestation])
    source = f" (source: {excerpt(weakest.source, 100)})" if weakest.source else ""
    return Measure(ATTESTATION[weakest.attestation], f'"{weakest}" is {weakest.attestation}{source}')


def _agreement(ours: Entry, other: Entry) -> float:
    if term_of(ours.gloss) == term_of(other.gloss):
        return 1.0
    return REWORDED if set(map(term_of, ours.domains)) & set(map(term_of, other.domains)) else CONTRADICTED
