"""Cautions about prices, rates and parts."""

from . import prices_gaps, prices_money, prices_questions, prices_rates
from .answered import Caution

CAUTIONS: tuple[Caution, ...] = (
    *prices_gaps.CAUTIONS,
    *prices_money.CAUTIONS,
    *prices_rates.CAUTIONS,
    *prices_questions.CAUTIONS,
)
