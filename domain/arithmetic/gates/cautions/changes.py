"""A caution about what happens between the amounts."""

from collections.abc import Sequence

from ...lexer import Token
from ...meaning.questions.missing import NOTHING_ELSE
from ...refusals import RefusedError
from .answered import Answered, Caution


def remark_among_the_facts(answered: Answered) -> None:
    """Once counting has begun, a sentence that no step rests on is there for a reason."""
    if NOTHING_ELSE in answered.certificate.assumptions:
        return
    counted = False
    for sentence in answered.sentences[:-1]:
        if counted and sentence[-1].text != "?" and not _bears_on_the_answer(answered, sentence):
            reason = "This may change an amount, and the answer would take no account of it."
            place = (sentence[0].start, sentence[-1].end)
            raise RefusedError("unaccounted_event", "remark among the facts", reason, place)
        counted = counted or any(map(answered.uses, sentence))


def _bears_on_the_answer(answered: Answered, sentence: Sequence[Token]) -> bool:
    """Whether the sentence states an amount, which the gates have judged, or a step quotes it."""
    spans = (span for step in answered.certificate.steps for span in step.quotes)
    quoted = any(span.start < sentence[-1].end and sentence[0].start < span.end for span in spans)
    divided = any(step.operation == "divide" for step in answered.certificate.steps)
    shares = divided and any(token.verb in ("share", "split", "divide", "distribute") for token in sentence)
    return quoted or shares or any(token.number or token.is_a("vague") or token.text == "more" for token in sentence)


CAUTIONS: tuple[Caution, ...] = (remark_among_the_facts,)
