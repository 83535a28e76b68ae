"""`Ledger` methods for lanes and the scoreboard."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .base import Methods

if TYPE_CHECKING:
    from ..evaluation.lanes import LaneEntry, PinCheck
    from ..evaluation.results import Evaluation
    from ..evaluation.scoreboard import ScoreboardRow
    from ..intake.options import Source


class EvalMethods(Methods):
    def eval_run(
        self,
        source: Source,
        *,
        prompt: str | None = None,
        errata: Source | None = None,
        totals_only: bool = False,
        lane: str | None = None,
        jobs: int | None = None,
        **options: Any,
    ) -> Evaluation:
        """Score a built-in lane, a file or an iterable of mappings, and record the run.

        With `prompt`, that version is scored on gold labels. `options` takes the fields of `ReadOptions` and `Limits`.
        """
        from ..evaluation.run import run_eval
        from ..intake.options import ReadOptions
        from ..labelling.limits import DEFAULT_LIMITS, Limits

        limits = Limits(**{name: options.pop(name) for name in vars(DEFAULT_LIMITS) if name in options})
        return run_eval(
            self.store,
            source,
            ReadOptions(**options),
            prompt=prompt,
            errata=errata,
            totals_only=totals_only,
            lane=lane,
            jobs=jobs,
            limits=limits,
        )

    def eval_scoreboard(self, lane: str | None = None, *, every_run: bool = False) -> list[ScoreboardRow]:
        """The last run of each lane under each engine and prompt version, or every run."""
        from ..evaluation.scoreboard import scoreboard

        return scoreboard(self.store, lane, every_run=every_run)

    def eval_verify(self, *lanes: str) -> PinCheck:
        """Hold the named built-in lanes, or all, to their pinned reports. Needs no ledger, and records nothing."""
        from ..evaluation.lanes import verify_lanes

        return verify_lanes(lanes)

    def eval_list(self) -> list[LaneEntry]:
        """The built-in lanes."""
        from ..evaluation.lanes import list_lanes

        return list_lanes()
