"""Sends a question to the composer for its intent, or discloses that nothing grounds it."""

from collections.abc import Callable

from . import chains, composers, recall
from .conversation import Conversation
from .draft import Draft
from .intent import Intent, Reading, readings, without_courtesies
from .resolver import Resolver
from .terms import words_of

DISCLOSURE = "I don't know — insufficient grounding for that yet."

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
    if resolver.resolve(plain) and (
        draft := composers.definition(Reading("definition", plain), resolver, conversation)
    ):
        return "definition", draft
    ways = list(readings(_with_terms_joined(plain, resolver))) or [Reading("unknown")]
    intent = ways[0].intent
    # A question about the user is theirs to have answered: "who is my sister" does not ask what a sister is.
    personal = intent in ("definition", "recall", "verification") and {"my", "our"} & set(plain.split())
    if personal and (draft := recall.from_statements(plain, conversation)):
        return "recall", draft
    for reading in (*(way for way in ways if way.intent == intent), *list(readings(plain))[:1]):
        if reading.intent in COMPOSERS and (draft := COMPOSERS[reading.intent](reading, resolver, conversation)):
            return reading.intent, draft
    if conversation.name is not None and "?" not in question and _states_something(ways):
        return "statement", recall.statement(plain, resolver)
    if intent != "word_problem" and (draft := recall.from_statements(plain, conversation)):
        return "recall", draft
    return "unknown" if intent == "statement" else intent, _disclosure(ways[0], plain, resolver)


def _with_terms_joined(plain: str, resolver: Resolver) -> str:
    """Makes one word of a term such as "profit and loss", so that no pattern splits it."""
    for piece in resolver.scan(plain):
        if " " in piece.text:
            plain = f" {plain} ".replace(f" {piece.text} ", f" {piece.text.replace(' ', '_')} ").strip()
    return plain


def _states_something(ways: list[Reading]) -> bool:
    """Also true of "remember my name is Ana", which opens like a request to recall."""
    return ways[0].intent in ("statement", "recall") and not ways[0].form and ways[-1].intent == "statement"


def _disclosure(reading: Reading, plain: str, resolver: Resolver) -> Draft:
    if reading.intent == "word_problem":
        notes = ("This reads as a word problem, which `onrecord solve` and `onrecord chat` take.",)
        return Draft(text=DISCLOSURE, grounding="none", notes=notes)
    nearest = tuple(resolver.nearest(f"{reading.subject} {reading.other}".strip() or plain))
    text = f"{DISCLOSURE} Nearest known terms: {', '.join(nearest)}." if nearest else DISCLOSURE
    return Draft(text=text, grounding="none", nearest=nearest)
