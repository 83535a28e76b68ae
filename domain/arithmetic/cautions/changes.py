"""Cautions about who has what, and when."""

from . import changes_omissions, changes_questions, changes_stocks, changes_times
from .answered import Answered, Caution
from .changes_clauses import Outline

CHECKS = (*changes_omissions.CHECKS, *changes_stocks.CHECKS, *changes_times.CHECKS, *changes_questions.CHECKS)


def who_has_what_and_when(answered: Answered) -> None:
    outline = Outline(answered)
    for check in CHECKS:
        check(outline)


CAUTIONS: tuple[Caution, ...] = (who_has_what_and_when,)
