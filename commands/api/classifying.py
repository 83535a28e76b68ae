"""`Ledger` methods for labelling items."""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, overload

from ...domain.errors import InputError
from ..labelling.limits import DEFAULT_LIMITS, Limits
from .base import Methods

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from ..classify import SingleRun
    from ..intake.options import Source
    from ..labelling.estimate import Estimate
    from ..labelling.run import Run

ASYNC_THREADS = 64
MISSPELT = 0.85
"""A keyword this like an option is a slip: `promt` is, and `prompt_id` is a column."""
GivenLabels = Mapping[str, str | Sequence[str]] | str


class ClassifyingMethods(Methods):
    @overload
    def classify(self, source: Source, *, dry_run: Literal[False] = False, **options: Any) -> Run: ...
    @overload
    def classify(self, source: Source, *, dry_run: Literal[True], **options: Any) -> Estimate: ...
    def classify(
        self,
        source: Source,
        *,
        dry_run: bool = False,
        prompt: str | None = None,
        task: str | None = None,
        sample: int | None = None,
        seed: int = 0,
        **options: Any,
    ) -> Run | Estimate:
        """Record and label the items of a file, or of an iterable of mappings.

        `options` takes the fields of `Limits`, such as `max_cost=5`, and those of `ReadOptions`, such as
        `map={"category": "gold_intent"}` or `skip_bad_rows=True`.
        """
        from ..classify import classify, estimate_classify
        from ..intake.options import ReadOptions
        from ..labelling.selection import Sample

        limits = _take_limits(options)
        use_case = estimate_classify if dry_run else classify
        return use_case(self.store, source, ReadOptions(**options), prompt, task, limits, Sample(sample, seed))

    def classify_text(
        self, text: str, *, prompt: str | None = None, task: str | None = None, **options: Any
    ) -> SingleRun:
        """Record and label one item. When a hosted model fails, keywords stand in and the result's `fallback` is true.

        `options` takes the fields of `Limits`, and the columns of a file: `subject`, `id`, `at` and so on.
        """
        from ..classify import classify_one

        limits = _take_limits(options)
        return classify_one(self.store, _cells(text, options), prompt, task, limits)

    async def aclassify_text(self, text: str, **options: Any) -> SingleRun:
        """`classify_text` for asyncio. If the caller is cancelled, the item is still recorded and labelled."""
        return await _off_the_loop(lambda: self.classify_text(text, **options))

    @overload
    def backfill(self, prompt: str | None = None, *, dry_run: Literal[False] = False, **options: Any) -> Run: ...
    @overload
    def backfill(self, prompt: str | None = None, *, dry_run: Literal[True], **options: Any) -> Estimate: ...
    def backfill(
        self,
        prompt: str | None = None,
        *,
        dry_run: bool = False,
        task: str | None = None,
        sample: int | None = None,
        seed: int = 0,
        **options: Any,
    ) -> Run | Estimate:
        """Label every item of the version's task that it lacks. `options` takes the fields of `Limits`."""
        from ..backfill import backfill, estimate_backfill
        from ..labelling.selection import Sample

        use_case = estimate_backfill if dry_run else backfill
        return use_case(self.store, prompt, task, Limits(**options), Sample(sample, seed))

    def import_labels(
        self, source: Source, *, prompt: str | None = None, task: str | None = None, **reading: Any
    ) -> Run:
        """`onrecord import`: record items with the labels in their `label_<field>` columns."""
        from ..import_labels import import_labels
        from ..intake.options import ReadOptions

        return import_labels(self.store, source, ReadOptions(**reading), prompt, task)

    def record_label(
        self, text: str, labels: GivenLabels, *, prompt: str | None = None, task: str | None = None, **columns: object
    ) -> SingleRun:
        """Record one item with labels that the application got itself: by field, or one label for the only field."""
        from ..import_labels import import_one

        return import_one(self.store, _cells(text, columns), labels, prompt, task)

    async def arecord_label(self, text: str, labels: GivenLabels, **options: Any) -> SingleRun:
        """`record_label` for asyncio."""
        return await _off_the_loop(lambda: self.record_label(text, labels, **options))


def _take_limits(options: dict[str, Any]) -> Limits:
    return Limits(**{name: options.pop(name) for name in vars(DEFAULT_LIMITS) if name in options})


def _cells(text: str, columns: Mapping[str, object]) -> dict[str, object]:
    """Any keyword can be a column, so a misspelt one would be recorded under the wrong version, or with no cap."""
    from difflib import get_close_matches

    for name in columns.keys() - {"subject"}:
        near = get_close_matches(name, ["prompt", "subject", *vars(DEFAULT_LIMITS)], n=1, cutoff=MISSPELT)
        meant = "prompt" if name == "version" else next(iter(near), name)
        if meant != name:
            raise InputError(f'There is no option "{name}". Did you mean "{meant}"? Nothing was recorded.')
    return {"text": text, **columns}


async def _off_the_loop(work: Callable[[], SingleRun]) -> SingleRun:
    import asyncio

    return await asyncio.shield(asyncio.get_running_loop().run_in_executor(_threads(), work))


@functools.cache
def _threads() -> Executor:
    """The loop's own pool has a few threads for each core, and calls that wait on a server would fill it."""
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(ASYNC_THREADS, "onrecord")
