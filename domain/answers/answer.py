"""Turns a question into the event that answers it: compose, score, hedge, hash."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from msgspec import Struct

from ..errors import InputError
from ..hashing import digest
from . import evidence
from .conversation import Conversation, Turn
from .draft import Draft
from .events import AnswerGiven, Gloss, PackPin
from .hedging import check_language, choose_hedge
from .identity import Identity
from .lexicon import Chain
from .resolver import Resolver
from .routing import DISCLOSURE, compose
from .score import Score, combine

ENGINE = "answers-2"
"""Changes whenever the same question, packs and conversation could give another answer."""
MAX_QUESTION = 2000
MAX_STATEMENTS = 2


@dataclass(frozen=True)
class Setting:
    """The packs that a question is put to."""

    identity: Identity
    identity_sha: str
    resolver: Resolver
    packs: tuple[PackPin, ...]
    unloaded: tuple[str, ...] = ()
    lang: str = "en"


class Solved(Struct, frozen=True):
    """What the solver made of a word problem. `answer` is None when it refused."""

    position: int
    answer: str | None
    reason: str | None
    steps: tuple[str, ...]
    trace_hash: str


Solver = Callable[[str], Solved]


def check_text(text: str, what: str) -> None:
    if not text.strip():
        raise InputError(f"The {what} is empty. Type one, in quotes.")
    if len(text) > MAX_QUESTION:
        raise InputError(f"The {what} has {len(text):,} characters, and the limit is {MAX_QUESTION:,}. Shorten it.")
    if "\0" in text or any("\ud800" <= character <= "\udfff" for character in text):
        raise InputError(f"The {what} holds a NUL or bytes that are not UTF-8. Check its encoding.")


def answer(
    question: str, setting: Setting, conversation: Conversation, turn: int = 1, solver: Solver | None = None
) -> AnswerGiven:
    check_language(setting.identity, setting.lang)
    intent, draft = compose(question, setting.resolver, conversation)
    solved = solver(question) if solver and intent == "word_problem" else None
    if solved:
        draft = _reporting(solved)
    corrections = conversation.corrections_of(
        [fact.claim for fact in (*draft.asserts, *draft.entries) if draft.asserts]
    )
    stated = conversation.statements_about([entry.lemma for entry in draft.entries if draft.asserts])[-MAX_STATEMENTS:]
    conflicts = evidence.rivals(draft, setting.resolver)
    score = combine(setting.identity, evidence.measure(draft, conflicts, corrections))
    # A disclosure asserts nothing that could be hedged, and a lemma keeps the case that its pack gave it.
    hedge = (
        choose_hedge(setting.identity, score.alignment, score.deviation_axes, setting.lang) if draft.asserts else None
    )
    surface = " ".join(
        filter(None, (hedge and hedge.phrase, draft.text, _session_evidence(draft, stated, corrections)))
    )
    glosses = _glosses(draft)
    used = {fact.pack for fact in (*draft.entries, *draft.asserts, *(other for _, other in conflicts))}
    about = draft.turns[0] if draft.turns else None
    # Only the packs that had a say are hashed, so mounting an unrelated one changes no hash.
    given = (ENGINE, question, setting.lang, setting.identity_sha, [pin for pin in setting.packs if pin.id in used])
    found = (intent, surface, glosses, score.alignment, score.deviation_axes, solved and solved.trace_hash)
    return AnswerGiven(
        question=question,
        surface=surface,
        intent=intent,
        grounding_source=draft.grounding,
        alignment=score.alignment,
        deviation_axes=score.deviation_axes,
        terms=tuple(entry.lemma for entry in draft.entries),
        glosses=glosses,
        nearest=draft.nearest,
        notes=draft.notes + _weaknesses(draft, score),
        hedge=hedge,
        axes=score.axes,
        alignment_threshold=score.threshold,
        lang=setting.lang,
        identity=PackPin(setting.identity.id, setting.identity_sha),
        packs=setting.packs,
        unloaded=setting.unloaded,
        conversation=conversation.name,
        turn=turn,
        claims=about.claims if about and intent == "correction" else tuple(fact.claim for fact in draft.asserts),
        evidence=tuple(sorted({each.position for each in (*draft.turns, *stated, *corrections)})),
        corrects=about.position if about and intent == "correction" else None,
        withdraws=about.position if about and intent == "withdrawal" else None,
        solve=solved.position if solved else None,
        engine=ENGINE,
        trace_hash=digest((given, found)),
    )


def _reporting(solved: Solved) -> Draft:
    if solved.answer is None:
        return Draft(text=f"{DISCLOSURE} The solver refused: {(solved.reason or '').rstrip('.')}.", grounding="none")
    steps = tuple(f"{number}. {step}" for number, step in enumerate(solved.steps, 1))
    return Draft(text=f"The answer is {solved.answer}.", grounding="solver", notes=steps)


def _session_evidence(draft: Draft, stated: Sequence[Turn], corrections: Sequence[Turn]) -> str:
    if not draft.asserts:
        return ""
    parts = [f"in turn {turn.number} you said {turn.quoted}" for turn in stated]
    if corrections:
        parts.append("a recorded correction" if len(corrections) == 1 else f"{len(corrections)} recorded corrections")
    return f"Session evidence: {'; '.join(parts)}." if parts else "No session evidence yet."


def _glosses(draft: Draft) -> tuple[Gloss, ...]:
    if not draft.asserts or isinstance(draft.asserts[0], Chain):
        return ()
    return tuple(Gloss(entry.lemma, entry.gloss, entry.pack) for entry in draft.entries)


def _weaknesses(draft: Draft, score: Score) -> tuple[str, ...]:
    """Said even when the identity leaves the sentence bare."""
    return tuple(f"Weak on {each.axis}: {each.why}." for each in score.axes if each.score < 1 and draft.asserts)
