"""Scores a vector against one field's labels.

Each label has anchors: the vectors of its name, descriptions and examples. Directions in which the examples of one
label vary are shrunk, since they say little about the label. A label's score then blends the similarity to its nearest
anchors with the similarity to their mean. Fitting is closed-form: no seed, no iterations.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

RIDGE = 2.0
"""How far the examples' covariance is pulled towards a sphere, in units of its mean variance."""
SHARPNESS = 20.0
"""How much the nearest anchor outweighs a label's others."""
MEAN_SHARE = 1 / 3
SPARSE_BONUS = 0.45
"""More anchors mean nearer ones. Without a bonus, a label with few would lose to any with many."""


@dataclass(frozen=True)
class Lessons:
    """A field's anchors, sorted by label. Every label has at least one, its name, which comes first."""

    vectors: Array
    labels: Array
    is_example: Array

    def only(self, kept: Array) -> "Lessons":
        return Lessons(self.vectors[kept], self.labels[kept], self.is_example[kept])


@dataclass(frozen=True)
class Scorer:
    centre: Array
    whitening: Array
    anchors: Array
    counts: Array
    means: Array

    def project(self, vector: Array) -> Array:
        # einsum, unlike BLAS, adds in one order whatever the number of threads.
        return unit(np.einsum("i,ij->j", vector - self.centre, self.whitening))

    def score(self, point: Array) -> Array:
        """One score for each label, for a point from `project`."""
        return self._blend(np.einsum("ij,j->i", self.anchors, point), np.einsum("ij,j->i", self.means, point))

    def score_all(self, vectors: Array) -> Array:
        """Faster than `score`, but the last bits depend on the batch."""
        points = unit((vectors - self.centre) @ self.whitening)
        return self._blend(points @ self.anchors.T, points @ self.means.T)

    def _blend(self, to_anchors: Array, to_means: Array) -> Array:
        pooled = np.add.reduceat(np.exp(SHARPNESS * to_anchors), _starts(self.counts), axis=-1)
        sparseness = self.counts**-0.25
        bonus = SPARSE_BONUS * (sparseness - sparseness.mean())
        return (1 - MEAN_SHARE) * np.log(pooled) / SHARPNESS + MEAN_SHARE * to_means + bonus


def fit(lessons: Lessons, *, many: bool) -> Scorer:
    counts = np.bincount(lessons.labels)
    means = _sums(lessons.vectors, counts) / counts[:, None].astype(np.float32)
    # What all labels share cannot choose between them, but it does tell whether any of them applies.
    centre = means.sum(axis=0) / (len(counts) + 2) * (0 if many else 1)
    whitening = _whitening((lessons.vectors - means[lessons.labels])[lessons.is_example])
    anchors = unit((lessons.vectors - centre) @ whitening)
    return Scorer(centre, whitening, anchors, counts, unit(_sums(anchors, counts)))


def unit(vectors: Array) -> Array:
    return vectors / np.maximum(np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True)), 1e-12)


def _whitening(deviations: Array) -> Array:
    rows, size = deviations.shape
    if not deviations.any():
        return np.eye(size, dtype=np.float32)
    variances, axes = np.linalg.eigh((deviations.T @ deviations).astype(np.float64))
    # Fewer examples than dimensions give a poor covariance, so it is trusted less.
    ridge = (RIDGE + size / rows) * variances.mean()
    return (axes * np.sqrt(ridge / (variances + ridge))).astype(np.float32)


def _sums(vectors: Array, counts: Array) -> Array:
    return np.add.reduceat(vectors, _starts(counts), axis=0)


def _starts(counts: Array) -> Array:
    return np.cumsum(counts) - counts
