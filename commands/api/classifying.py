"""`Ledger` methods for labelling items."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .base import Methods

if TYPE_CHECKING:
    from ..classify import SingleRun
    from ..intake.options import Source
    from ..labelling.run import Run


class ClassifyingMethods(Methods):
    def classify(self, source: Source, *, prompt: str | None = None, task: str | None = None, **reading: Any) -> Run:
        """Record and label the items of a file, or of an iterable of mappings.

        `reading` takes the fields of `ReadOptions`, such as `map={"category": "gold_intent"}` or `skip_bad_rows=True`.
        """
        from ..classify import classify
        from ..intake.options import ReadOptions

        return classify(self.store, source, ReadOptions(**reading), prompt, task)

    def classify_text(
        self, text: str, *, prompt: str | None = None, task: str | None = None, **columns: object
    ) -> SingleRun:
        """Record and label one item. `columns` are those of a file: `subject`, `id`, `at` and so on."""
        from ..classify import classify_one

        return classify_one(self.store, {"text": text, **columns}, prompt, task)

    def backfill(self, prompt: str | None = None, *, task: str | None = None) -> Run:
        """Label every item of the version's task that it lacks."""
        from ..backfill import backfill

        return backfill(self.store, prompt, task)
