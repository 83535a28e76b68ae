"""The embedded classifier. It learns each label from its name, descriptions and examples, and needs no key."""

import os
import re
from collections.abc import Sequence
from functools import lru_cache

# Read when numpy loads. The matrices are small, and on a busy machine OpenBLAS's threads spin for seconds.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import msgspec
import numpy as np

from ..domain.classification.events import Call
from ..domain.classification.prompt import FieldSpec, LabelSpec, PromptPack
from ..domain.hashing import digest
from ..domain.progress import Progress
from .base import Provider, Reply
from .local_cache import Cache
from .local_encoder import Encoder
from .local_field import FieldModel, learn
from .local_files import locate
from .local_scoring import Array, Lessons

METHOD = "anchors-3"
"""Part of every cache key. Change it with anything that changes a vector or a fit."""
TEXTS_PER_STEP = 256

_WORD_BREAK = re.compile(r"[\s_-]+|(?<=[a-z])(?=[A-Z][a-z])")
_encoder = lru_cache(maxsize=1)(Encoder)


def build(pack: PromptPack, progress: Progress) -> Provider:
    return LocalModel(pack, progress)


class LocalModel:
    batch = 64

    def __init__(self, pack: PromptPack, progress: Progress) -> None:
        self._encoder = _encoder(locate(pack.model, progress))
        self._cache = Cache(f"{METHOD} {self._encoder.name}")
        self._fields = [
            (name, sorted(field.labels), field.many, self._fitted(name, field, progress))
            for name, field in sorted(pack.fields.items())
        ]

    def label(self, texts: Sequence[str]) -> list[Reply]:
        call = Call(answered_by=self._encoder.name)
        return [Reply(text=self._answer(vector), call=call) for vector in self._encoder.embed(texts)] if texts else []

    def _answer(self, vector: Array) -> str:
        answer: dict[str, object] = {}
        for name, labels, many, model in self._fields:
            if many:
                indexes, confidence = model.several(vector)
                answer[name] = [labels[index] for index in indexes]
            else:
                index, confidence = model.one(vector)
                answer[name] = labels[index]
            answer[f"{name}_confidence"] = round(confidence, 2)
        return msgspec.json.encode(answer).decode()

    def _fitted(self, name: str, field: FieldSpec, progress: Progress) -> FieldModel:
        anchors = [
            (text, index, is_example)
            for index, label in enumerate(sorted(field.labels))
            for text, is_example in _anchor_texts(label, field.labels[label])
        ]
        key = digest([field.many, anchors])
        if model := self._cache.field(key):
            return model
        texts, labels, is_example = zip(*anchors, strict=True)
        vectors = self._vectors(texts, f"Learning {name}", progress)
        model = learn(Lessons(vectors, np.array(labels), np.array(is_example)), many=field.many)
        self._cache.keep_field(key, model)
        return model

    def _vectors(self, texts: Sequence[str], title: str, progress: Progress) -> Array:
        """Kept step by step, so that an interrupted run resumes."""
        known = self._cache.vectors(texts)
        # Texts of like length share the encoder's runs.
        missing = sorted(set(texts) - known.keys(), key=len)
        with progress(title, len(missing)) as advance:
            for start in range(0, len(missing), TEXTS_PER_STEP):
                step = missing[start : start + TEXTS_PER_STEP]
                fresh = dict(zip(step, self._encoder.embed(step), strict=True))
                self._cache.keep_vectors(fresh)
                known |= fresh
                advance(len(step))
        return np.stack([known[text] for text in texts])


def _anchor_texts(label: str, spec: LabelSpec) -> list[tuple[str, bool]]:
    """What a label is learnt from, each with whether it is an example. Order and repeats in the pack do not count."""
    guidance = [_WORD_BREAK.sub(" ", label), *sorted(set(spec.description))]
    return [(text, False) for text in guidance] + [(text, True) for text in sorted(set(spec.examples))]
