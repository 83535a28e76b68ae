"""What a built-in lane is."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..domain.evaluation.events import CaseResult, RefusalAudit, RunRecorded
from ..domain.evaluation.report import Tally


@dataclass(frozen=True)
class Report:
    """What a lane found. `packs` are the hashes of the packs that it ran under."""

    engine: str
    packs: tuple[str, ...]
    results: Sequence[CaseResult]
    metrics: Mapping[str, float] = field(default_factory=dict[str, float])
    refusals: RefusalAudit | None = None


@dataclass(frozen=True)
class Lane:
    name: str
    kind: str
    about: str
    run: Callable[[], Report]
    """Scores the lane under the built-in packs. It needs no ledger, and gives the same report every time."""
    problems: Path | None = None
    """The file of a lane of word problems, which `eval run` scores like any other, under the ledger's packs."""

    def summary(self, report: Report) -> RunRecorded:
        run = RunRecorded(
            lane=self.name,
            kind=self.kind,
            engine=report.engine,
            packs=report.packs,
            cases=0,
            metrics=dict(report.metrics),
            refusals=report.refusals,
        )
        return Tally(report.results).close(run)
