"""The library's one entry point."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self

from ...domain.progress import Progress, silent
from ..store import Store
from .answering import AnsweringMethods
from .audits import AuditMethods
from .base import PathLike
from .classifying import ClassifyingMethods
from .custody import CustodyMethods
from .evals import EvalMethods
from .extractions import ExtractionMethods
from .history import HistoryMethods
from .labels import LabelMethods
from .packs import PackMethods
from .prompts import PromptMethods
from .solving import SolvingMethods

if TYPE_CHECKING:
    from ..demo import Demo


class Ledger(
    PackMethods,
    PromptMethods,
    ClassifyingMethods,
    LabelMethods,
    AuditMethods,
    ExtractionMethods,
    SolvingMethods,
    EvalMethods,
    AnsweringMethods,
    HistoryMethods,
    CustodyMethods,
):
    """Every command as a method: `onrecord pack ratify` is `pack_ratify`. One ledger may serve many threads."""

    def __init__(self, location: PathLike | None = None, *, progress: Progress = silent) -> None:
        self.store = Store(location, progress)

    def demo(self) -> Demo:
        """Walk through a prompt change on bundled, made-up rounds. It refuses a ledger that holds other items."""
        from ..demo import demo

        return demo(self)

    def close(self) -> None:
        self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


def open(location: PathLike | None = None, *, progress: Progress = silent) -> Ledger:
    """The ledger at `location`, else at ONRECORD_LEDGER, else ./onrecord.db. The first write creates it."""
    return Ledger(location, progress=progress)
