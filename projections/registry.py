"""The table of projections."""

from . import (
    activations,
    answers,
    audits,
    classifications,
    disagreements,
    eval_scoreboard,
    extractions,
    items,
    lexicon,
    math_solves,
    packs,
    predictions,
    profiles,
)
from .base import Projection

PROJECTIONS: tuple[Projection, ...] = (
    packs.PROJECTION,
    items.PROJECTION,
    classifications.PROJECTION,
    disagreements.PROJECTION,
    activations.PROJECTION,
    profiles.PROJECTION,
    audits.PROJECTION,
    predictions.PROJECTION,
    extractions.PROJECTION,
    math_solves.PROJECTION,
    eval_scoreboard.PROJECTION,
    answers.PROJECTION,
    lexicon.PROJECTION,
)
