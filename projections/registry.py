"""The table of projections."""

from . import answers, audits, eval_scoreboard, extractions, lexicon, math_solves, packs, predictions
from .base import Projection

PROJECTIONS: tuple[Projection, ...] = (
    packs.PROJECTION,
    audits.PROJECTION,
    predictions.PROJECTION,
    extractions.PROJECTION,
    math_solves.PROJECTION,
    eval_scoreboard.PROJECTION,
    answers.PROJECTION,
    lexicon.PROJECTION,
)
