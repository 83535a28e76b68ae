"""`Ledger` methods for comparing and auditing versions."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from .base import Methods

if TYPE_CHECKING:
    from ..comparing.drift import Drift
    from ..comparing.flips import Flip
    from ..comparing.gold import GoldRecorded
    from ..comparing.results import Diff
    from ..comparing.stability import Stability
    from ..intake.options import Source


class AuditMethods(Methods):
    def diff(self, a: str, b: str, *, top: int = 10, seed: int = 0) -> Diff:
        """Compare version `b` with `a` on the items that both labelled. Calls no model and records nothing."""
        from ..comparing.diff import diff

        return diff(self.store, a, b, top=top, seed=seed)

    def flips(self, a: str, b: str) -> Iterator[Flip]:
        """Each field of each item whose label differs between two versions, in the order of recording."""
        from ..comparing.flips import read_flips

        return read_flips(self.store, a, b)

    def write_flips(self, a: str, b: str, path: str | os.PathLike[str], *, force: bool = False) -> int:
        """Write the flips as CSV with columns for gold labels, and give the number of items."""
        from ..comparing.flips_file import write_flips

        return write_flips(self.store, a, b, path, force=force)

    def write_report(self, diff: Diff, path: str | os.PathLike[str]) -> None:
        """Write a diff as one HTML page that needs no network."""
        from ..comparing.report import write_report

        write_report(self.store, diff, path)

    def gold(self, source: Source, *, task: str | None = None, **reading: Any) -> GoldRecorded:
        """Record the `gold_<field>` columns of a file, or of mappings, for the items that `id` names."""
        from ..comparing.gold import record_gold
        from ..intake.options import ReadOptions

        return record_gold(self.store, source, ReadOptions(**reading), task)

    def audit_noise(
        self, prompt: str | None = None, *, task: str | None = None, sample: int = 200, seed: int = 0, **limits: Any
    ) -> Stability:
        """Label a sample again and record the flip rate. `limits` takes the fields of `Limits`, such as `max_cost`."""
        from ..comparing.stability import audit_stability
        from ..labelling.limits import Limits

        return audit_stability(self.store, "noise", prompt, task, sample, seed, Limits(**limits))

    def audit_style(
        self, prompt: str | None = None, *, task: str | None = None, sample: int = 200, seed: int = 0, **limits: Any
    ) -> Stability:
        """Label a sample reworded as hedged and as decisive, and record the flips and the shift in confidence."""
        from ..comparing.stability import audit_stability
        from ..labelling.limits import Limits

        return audit_stability(self.store, "style", prompt, task, sample, seed, Limits(**limits))

    def audit_drift(self, prompt: str | None = None, *, task: str | None = None, by: str | None = None) -> Drift:
        """Record a version's rates over time and the real shifts in them. `by` is a period, or "items"."""
        from ..comparing.drift import audit_drift

        return audit_drift(self.store, prompt, task, by)

    def browse(self, *, port: int | None = None, ready: Callable[[str], None] = print) -> None:
        """Serve the ledger read-only on 127.0.0.1 until interrupted. `ready` is given the address."""
        from ..browse import browse

        browse(self.store, port, ready)
