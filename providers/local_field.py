"""One field's classifier: its scores turned into labels and confidences."""

from dataclasses import dataclass

import numpy as np

from .local_scoring import Array, Lessons, Scorer, fit, unit

FOLDS = 5
MAX_HELD_OUT = 200
"""In each fold."""
USUAL_SLOPE = 14.0
SLOPES = np.geomspace(4, 48, 40)
USUAL_THRESHOLD = 0.35
CLEARANCE = 0.17
"""How far above the usual score of a wrong label the threshold starts."""
THRESHOLDS = np.linspace(0.1, 0.9, 81)
PRIOR_WEIGHT = 10.0
"""How strongly a handful of examples is kept from moving the slope and the threshold."""


@dataclass(frozen=True)
class FieldModel:
    scorer: Scorer
    slope: float
    """Log-odds for each unit of score."""
    threshold: float
    """The score from which a label of a `many` field applies."""

    def one(self, vector: Array) -> tuple[int, float]:
        """The best label's index, and the probability that it is right."""
        scores = self.scorer.score(self.scorer.project(vector))
        return int(scores.argmax()), float(1 / np.exp(self.slope * (scores - scores.max())).sum())

    def several(self, vector: Array) -> tuple[list[int], float]:
        """The indexes of the labels that apply, and the probability that the closest call went the right way."""
        point = self.scorer.project(vector)
        scores = self.scorer.score(point)
        if scores.max() >= self.threshold:
            # Two topics dilute each other, so the others are scored again with the first taken out.
            first = self.scorer.means[scores.argmax()]
            scores = np.maximum(scores, self.scorer.score(unit(point - (point * first).sum() * first)))
        margin = np.abs(scores - self.threshold).min()
        return np.flatnonzero(scores >= self.threshold).tolist(), float(1 / (1 + np.exp(-self.slope * margin)))


def learn(lessons: Lessons, *, many: bool) -> FieldModel:
    scorer = fit(lessons, many=many)
    if not lessons.is_example.any():
        return FieldModel(scorer, USUAL_SLOPE, USUAL_THRESHOLD)
    scores, right = _held_out_scores(lessons, many=many)
    if many:
        return FieldModel(scorer, USUAL_SLOPE, _best_threshold(scores, right))
    return FieldModel(scorer, _best_slope(scores, right), USUAL_THRESHOLD)


def _held_out_scores(lessons: Lessons, *, many: bool) -> tuple[Array, Array]:
    """Examples scored by a fit that has not seen them, and a mask of the labels that each is listed under."""
    # An example under several labels is held out of all of them together.
    texts = np.unique(lessons.vectors[:, :8], axis=0, return_inverse=True)[1].ravel()
    listed = np.unique(texts[lessons.is_example])
    scores: list[Array] = []
    right: list[Array] = []
    for fold in range(min(FOLDS, len(listed))):
        chosen = listed[fold::FOLDS][:MAX_HELD_OUT]
        held = np.isin(texts, chosen) & lessons.is_example
        rows = np.searchsorted(chosen, texts[held])
        vectors = np.zeros((len(chosen), lessons.vectors.shape[1]), dtype=np.float32)
        vectors[rows] = lessons.vectors[held]
        scores.append(fit(lessons.only(~held), many=many).score_all(vectors))
        right.append(np.zeros(scores[-1].shape, dtype=bool))
        right[-1][rows, lessons.labels[held]] = True
    return np.concatenate(scores), np.concatenate(right)


def _best_slope(scores: Array, right: Array) -> float:
    """The slope at which the best label's probability best foretells whether it is right."""
    gaps = scores - scores.max(axis=1, keepdims=True)
    hit = right[np.arange(len(scores)), scores.argmax(axis=1)]

    def cost(slope: float) -> float:
        confidence: Array = np.clip(1 / np.exp(slope * gaps).sum(axis=1), 1e-3, 1 - 1e-3)
        surprise = -np.log(np.where(hit, confidence, 1 - confidence)).sum()
        return surprise + PRIOR_WEIGHT * np.log(slope / USUAL_SLOPE) ** 2

    return float(min(SLOPES, key=cost))


def _best_threshold(scores: Array, right: Array) -> float:
    """The threshold with the fewest labels wrongly given or withheld."""
    # Where the labels resemble each other, a text about one scores well on all.
    usual = USUAL_THRESHOLD if right.all() else max(USUAL_THRESHOLD, float(scores[~right].mean()) + CLEARANCE)

    def cost(threshold: float) -> float:
        return ((scores >= threshold) != right).sum() + PRIOR_WEIGHT * USUAL_SLOPE * (threshold - usual) ** 2

    return float(min(THRESHOLDS, key=cost))
