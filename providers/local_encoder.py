"""Turns texts into unit vectors with an ONNX sentence encoder."""

import os
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from typing import Any

import numpy as np

from .local_files import ModelFiles, unusable
from .local_scoring import Array, unit

WINDOW_TOKENS = 126
MAX_WINDOWS = 16
TOKENS_PER_RUN = 512
MAX_THREADS = 8

Window = tuple[int, ...]


class Encoder:
    """A text's vector has the same bits in any company: nothing is padded, and each run has one thread."""

    def __init__(self, files: ModelFiles) -> None:
        self.name = files.name
        # onnxruntime reports home unless this is set before it is imported.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        try:
            runtime: Any = import_module("onnxruntime")
            tokenizers: Any = import_module("tokenizers")
            options = runtime.SessionOptions()
            options.intra_op_num_threads = 1
            options.log_severity_level = 4
            self._session = runtime.InferenceSession(str(files.weights), options, providers=["CPUExecutionProvider"])
            self._tokenizer = tokenizers.Tokenizer.from_file(str(files.tokenizer)).compile()
            self._inputs: list[str] = [given.name for given in self._session.get_inputs()]
            outputs = [given.name for given in self._session.get_outputs()]
            self._output: str = "sentence_embedding" if "sentence_embedding" in outputs else outputs[0]
            self._marks: Window = tuple(self._tokenizer.encode("", padding=None, truncation=None).ids)
            self._run(self._windows("a trial"))
        except Exception as error:  # Both libraries raise plain `Exception` subclasses of their own.
            why = f"{files.weights} or its tokenizer is damaged, or is not a sentence encoder ({str(error)[:200]})"
            raise unusable(files.name, why) from error

    def embed(self, texts: Sequence[str]) -> Array:
        """One row for each text: the mean over its windows."""
        windows = [self._windows(text) for text in texts]
        runs = _equal_length_runs([window for group in windows for window in group])
        pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_THREADS))
        try:
            vectors: dict[Window, Array] = {}
            for run, rows in zip(runs, pool.map(self._run, runs), strict=True):
                vectors.update(zip(run, rows, strict=True))
        finally:
            pool.shutdown(cancel_futures=True)
        return np.stack([unit(np.mean([vectors[window] for window in group], axis=0)) for group in windows])

    def _windows(self, text: str) -> list[Window]:
        """Equal parts that fit the model. Of a very long text, `MAX_WINDOWS` spread from its start to its end."""
        ids: list[int] = self._tokenizer.encode(text, add_special_tokens=False, padding=None, truncation=None).ids
        parts = max(1, -(-len(ids) // WINDOW_TOKENS))
        kept = range(parts) if parts <= MAX_WINDOWS else np.linspace(0, parts - 1, MAX_WINDOWS, dtype=int).tolist()
        return [
            (*self._marks[:1], *ids[part * len(ids) // parts : (part + 1) * len(ids) // parts], *self._marks[1:])
            for part in kept
        ]

    def _run(self, windows: Sequence[Window]) -> Array:
        ids = np.array(windows, dtype=np.int64)
        known = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        (states,) = self._session.run([self._output], {name: known[name] for name in self._inputs})
        return np.stack([state.mean(axis=0) if state.ndim == 2 else state for state in states]).astype(np.float32)


def _equal_length_runs(windows: Sequence[Window]) -> list[list[Window]]:
    by_length: defaultdict[int, list[Window]] = defaultdict(list)
    for window in dict.fromkeys(windows):
        by_length[len(window)].append(window)
    runs: list[list[Window]] = []
    for length, group in by_length.items():
        size = max(1, TOKENS_PER_RUN // max(length, 1))
        runs += [group[start : start + size] for start in range(0, len(group), size)]
    return runs
