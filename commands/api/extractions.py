"""`Ledger` methods for predictions, tags and summaries."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..labelling.limits import DEFAULT_LIMITS, Limits
from .base import Methods

if TYPE_CHECKING:
    from ...domain.extractions.events import ProseKind
    from ..extracting.audit import ExtractionAudit
    from ..extracting.backtest import Backtest, TestedRound
    from ..extracting.predict import Prediction
    from ..extracting.sync import SyncScore
    from ..extracting.tag import Tagging
    from ..extracting.write import Prose
    from ..intake.options import Source


class ExtractionMethods(Methods):
    def predict(
        self,
        subject: str,
        options: Sequence[str] = (),
        *,
        item: str | None = None,
        scenario: str | None = None,
        category: str | None = None,
        triggers: Sequence[str] | None = None,
        option_drivers: Sequence[str | None] | None = None,
        prompt: str | None = None,
        task: str | None = None,
        **limits: Any,
    ) -> Prediction:
        """Predict a choice. It is scored when `item` brings the choice, or else the next round with these options."""
        from ..extracting.predict import predict

        cells = {"subject": subject, "id": item, "scenario": scenario, "category": category}
        lists = {"options": options, "triggers": triggers, "option_drivers": option_drivers}
        return predict(
            self.store, cells | {name: _listed(each) for name, each in lists.items()}, prompt, task, Limits(**limits)
        )

    def sync(
        self, subject: str | None = None, *, prompt: str | None = None, task: str | None = None
    ) -> list[SyncScore]:
        """How often each predictor was right, by subject and prompt version."""
        from ..extracting.sync import sync_scores

        return sync_scores(self.store, subject, prompt, task)

    def backtest(self, subject: str | None = None, *, prompt: str | None = None, task: str | None = None) -> Backtest:
        """Predict each recorded round from the earlier ones, beside two baselines. Records nothing."""
        from ..extracting.backtest import backtest

        return backtest(self.store, subject, prompt, task)

    def backtest_rounds(
        self, subject: str | None = None, *, prompt: str | None = None, task: str | None = None
    ) -> list[TestedRound]:
        """The backtest's picks, round by round."""
        from ..extracting.backtest import backtest_rounds

        return backtest_rounds(self.store, subject, prompt, task)

    def tag(self, source: Source, *, prompt: str | None = None, task: str | None = None, **options: Any) -> Tagging:
        """Tag the scenarios of a file, or of mappings. `options` takes the fields of `Limits` and `ReadOptions`."""
        from ..extracting.tag import tag
        from ..intake.options import ReadOptions

        limits = Limits(**{name: options.pop(name) for name in vars(DEFAULT_LIMITS) if name in options})
        return tag(self.store, source, ReadOptions(**options), prompt, task, limits)

    def summarize(self, subject: str, **options: Any) -> Prose:
        """A profile in a few lines for another program's prompt, with its n and its staleness.

        `options` takes `prompt`, `task`, `identity` and the fields of `Limits`.
        """
        return self._write("context_block", subject, **options)

    def insights(self, subject: str, **options: Any) -> Prose:
        """The few things that stand out in a profile. `options` are those of `summarize`."""
        return self._write("headlines", subject, **options)

    def learning_note(self, subject: str, **options: Any) -> Prose:
        """What a subject's last round changed. `options` are those of `summarize`."""
        return self._write("learning_note", subject, **options)

    def audit_extractions(self, prompt: str | None = None, *, task: str | None = None) -> ExtractionAudit:
        """Each extraction with its live rates and all that depends on it. With `prompt`, what a bump would move."""
        from ..extracting.audit import audit_extractions

        return audit_extractions(self.store, prompt, task)

    def _write(
        self,
        kind: ProseKind,
        subject: str,
        *,
        prompt: str | None = None,
        task: str | None = None,
        identity: str | None = None,
        **limits: Any,
    ) -> Prose:
        from ..extracting.write import write_prose

        return write_prose(self.store, kind, subject, prompt, task, identity, Limits(**limits))


def _listed(values: Sequence[str | None] | None) -> object:
    """One string is left to be parted at `|`, as in a file."""
    return values if values is None or isinstance(values, str) else list(values)
