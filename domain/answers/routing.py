"""Sends a question to the composer for its intent, or discloses that nothing grounds it."""

import re
from collections.abc import Callable
from itertools import islice

from msgspec.structs import replace

from . import chains, composers, recall
from .conversation import Conversation
from .draft import Draft
from .intent import Intent, Reading, readings, without_courtesies
from .resolver import Resolver
from .terms import term_of, words_of

DISCLOSURE = "I don't know — insufficient grounding for that yet."
WHAT_TO_ASK = (
    'Ask about a term of a mounted pack: "what is X", "compare X and Y", "why does X matter" or "how do I X". '
    "`onrecord pack import` adds your own terms."
)
_PRONOUN = re.compile(r"\b(?:it|that|this)\b")
_HAVE_A_TOPIC = ("definition", "recall", "comparison", "procedure", "cause", "verification")

Composer = Callable[[Reading, Resolver, Conversation], Draft | None]
COMPOSERS: dict[Intent, Composer] = {
    "definition": composers.definition,
    "recall": recall.recall,
    "comparison": composers.comparison,
    "correction": composers.correction,
    "withdrawal": recall.withdrawal,
    "procedure": composers.procedure,
    "cause": chains.cause,
    "verification": chains.verification,
}


def compose(question: str, resolver: Resolver, conversation: Conversation) -> tuple[Intent, Draft]:
    plain = without_courtesies(" ".join(words_of(question)))
    ways = _ways_to_read(plain, resolver)
    first = ways[0]
    # A question about the user is theirs to have answered: "who is my sister" does not ask what a sister is.
    personal = first.intent in ("definition", "recall", "verification") and {"my", "our"} & set(plain.split())
    if personal and not first.form and (draft := recall.from_statements(plain, conversation)):
        return "recall", draft
    if composed := _composed(ways, resolver, conversation):
        return composed
    if "?" in question and first.intent in ("statement", "unknown"):
        draft = chains.verification(Reading("verification", plain), resolver, conversation)
        if draft and not draft.uncovered:
            return "verification", draft
    if conversation.name is not None and "?" not in question and _states_something(plain):
        return "statement", recall.statement(plain, resolver)
    if first.intent != "word_problem" and (draft := recall.from_statements(plain, conversation)):
        return "recall", draft
    if composed := _following_on(plain, resolver, conversation):
        return composed
    unread = first.intent == "statement" or first.form.startswith("named")
    return "unknown" if unread else first.intent, _disclosure(first, plain, resolver)


def _ways_to_read(plain: str, resolver: Resolver) -> list[Reading]:
    """The readings of the likeliest intent, then the likeliest reading that may split a term."""
    if resolver.resolve(plain):
        return [Reading("definition", plain)]
    ways = list(readings(_with_terms_joined(plain, resolver))) or [Reading("unknown")]
    return [*(way for way in ways if way.intent == ways[0].intent), *islice(readings(plain), 1)]


def _composed(ways: list[Reading], resolver: Resolver, conversation: Conversation) -> tuple[Intent, Draft] | None:
    for reading in ways:
        if reading.intent in COMPOSERS and (draft := COMPOSERS[reading.intent](reading, resolver, conversation)):
            return reading.intent, draft
    return None


def _following_on(plain: str, resolver: Resolver, conversation: Conversation) -> tuple[Intent, Draft] | None:
    """Reads "it" as the topic of the turn before, and says so."""
    last = conversation.remembered[-1] if conversation.remembered else None
    if last is None or last.intent not in _HAVE_A_TOPIC or not last.terms or not _PRONOUN.search(plain):
        return None
    spelt_out = _PRONOUN.sub(term_of(last.terms[0]), plain, count=1)
    ways = [way for way in _ways_to_read(spelt_out, resolver) if way.intent in _HAVE_A_TOPIC]
    composed = _composed(ways, resolver, conversation)
    # In "is it raining" and "what time is it" the word stands for nothing, and the rest is left ungrounded.
    if composed is None or (composed[1].uncovered and composed[0] != "verification"):
        return None
    intent, draft = composed
    return intent, replace(
        draft, turns=(last,), notes=(f"Taken to be about {last.terms[0]}, from turn {last.number}.",)
    )


def _with_terms_joined(plain: str, resolver: Resolver) -> str:
    """Makes one word of a term such as "profit and loss", so that no pattern splits it."""
    for piece in resolver.scan(plain):
        if " " in piece.text:
            plain = f" {plain} ".replace(f" {piece.text} ", f" {piece.text.replace(' ', '_')} ").strip()
    return plain


def _states_something(plain: str) -> bool:
    """Also true of "remember my name is Ana", which opens like a request to recall."""
    ways = list(readings(plain)) or [Reading("unknown")]
    return ways[0].intent in ("statement", "recall") and not ways[0].form and ways[-1].intent == "statement"


def _disclosure(reading: Reading, plain: str, resolver: Resolver) -> Draft:
    if reading.intent == "word_problem":
        notes = ("This reads as a word problem, which `onrecord solve` and `onrecord chat` take.",)
        return Draft(text=DISCLOSURE, grounding="none", notes=notes)
    nearest = tuple(resolver.nearest(f"{reading.subject} {reading.other}".strip() or plain))
    text = f"{DISCLOSURE} Nearest known terms: {', '.join(nearest)}." if nearest else DISCLOSURE
    notes = (WHAT_TO_ASK,) if reading.intent == "unknown" or not nearest else ()
    return Draft(text=text, grounding="none", nearest=nearest, notes=notes)
