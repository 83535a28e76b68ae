"""Brings the clauses of a sentence to the plainest wording that means the same."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...refusals import unsupported
from ...rules.likeness import AT_ONCE
from ...syntax import Clause, has_amount
from ..story import Story
from .plain_comparisons import plain_comparison, restating
from .plain_shares import plain_share


def paraphrased(clauses: Sequence[Clause], before: list[Clause], story: Story) -> list[Clause]:
    """`before` are the clauses of the sentence before, which an opening "that" may stand for."""
    plain = [_plain(clause, story) for clause in clauses]
    return [restating(clause, before) for clause in plain[:1]] + plain[1:]


def _plain(clause: Clause, story: Story) -> Clause:
    if AT_ONCE in clause.parts and any(story.lexicon.dimension(token.noun) == "time" for token in story.tokens):
        raise unsupported("things done at the same time", clause.place)
    if clause.form == "restated" and "not" in story.words_in(clause.place):
        raise unsupported("negated amount", clause.place)
    return plain_share(plain_comparison(_as_sale(clause, story), story), story)


def _as_sale(clause: Clause, story: Story) -> Clause:
    """ "There were 72 shoes sold" says that 72 shoes were sold."""
    sold = next((part for part in clause.parts if part.role == "doing" and not (part.word or part.thing)), None)
    things = [part for part in clause.parts if part.role == "object" and has_amount(part.thing)]
    existing = clause.subject is not None and clause.subject.head == "there" and clause.form == "full"
    if not (existing and clause.verb and things and sold and sold.clause and sold.clause.verb):
        return clause
    lemma = sold.clause.verb.lemma
    if story.lexicon.verb_class.get(lemma) not in ("buy", "sell"):
        return clause
    parts = tuple(part for part in clause.parts if part not in (sold, things[0]))
    return replace(clause, subject=things[0].thing, verb=replace(clause.verb, lemma=lemma, passive=True), parts=parts)
