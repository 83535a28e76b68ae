"""onrecord puts every language decision on the record. Start with `onrecord.open`.

Names are imported when first used, so that the command line starts fast.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .commands.activate import Activation as Activation
    from .commands.answering.ask import Answer as Answer
    from .commands.api.ledger import Ledger as Ledger
    from .commands.api.ledger import open as open
    from .commands.classify import SingleRun as SingleRun
    from .commands.comparing.drift import Drift as Drift
    from .commands.comparing.flips import Flip as Flip
    from .commands.comparing.gold import GoldRecorded as GoldRecorded
    from .commands.comparing.results import Diff as Diff
    from .commands.comparing.results import FieldDiff as FieldDiff
    from .commands.comparing.stability import Stability as Stability
    from .commands.copy import Copy as Copy
    from .commands.disagreements import Disagreements as Disagreements
    from .commands.evaluation.results import Evaluation as Evaluation
    from .commands.evaluation.scoreboard import ScoreboardRow as ScoreboardRow
    from .commands.explain import Explanation as Explanation
    from .commands.extracting.audit import ExtractionAudit as ExtractionAudit
    from .commands.extracting.backtest import Backtest as Backtest
    from .commands.extracting.predict import Prediction as Prediction
    from .commands.extracting.sync import SyncScore as SyncScore
    from .commands.extracting.tag import Tagging as Tagging
    from .commands.extracting.write import Prose as Prose
    from .commands.forget import Erasure as Erasure
    from .commands.intake.options import ReadOptions as ReadOptions
    from .commands.labelling.estimate import Estimate as Estimate
    from .commands.labelling.limits import Limits as Limits
    from .commands.labelling.run import Run as Run
    from .commands.labels import LabelRow as LabelRow
    from .commands.log import LogEntry as LogEntry
    from .commands.ratify import Ratification as Ratification
    from .commands.readmit import Readmission as Readmission
    from .commands.rebuild import Rebuild as Rebuild
    from .commands.replay.run import Replay as Replay
    from .commands.solve import Solution as Solution
    from .commands.verify import Verification as Verification
    from .domain.arithmetic.certificate import Certificate as Certificate
    from .domain.classification.events import Call as Call
    from .domain.classification.request import Request as Request
    from .domain.errors import InputError as InputError
    from .domain.errors import OnrecordError as OnrecordError
    from .domain.errors import ProviderError as ProviderError
    from .domain.errors import StorageError as StorageError
    from .domain.profiles.profile import Profile as Profile
    from .ledger.address import WriteLostError as WriteLostError
    from .providers.base import CallError as CallError
    from .providers.base import Reply as Reply
    from .providers.prices import Price as Price
    from .providers.registry import register_provider as register_provider

_HOMES = {
    "Activation": ".commands.activate",
    "Answer": ".commands.answering.ask",
    "Backtest": ".commands.extracting.backtest",
    "Call": ".domain.classification.events",
    "CallError": ".providers.base",
    "Certificate": ".domain.arithmetic.certificate",
    "Copy": ".commands.copy",
    "Diff": ".commands.comparing.results",
    "Disagreements": ".commands.disagreements",
    "Drift": ".commands.comparing.drift",
    "Erasure": ".commands.forget",
    "Estimate": ".commands.labelling.estimate",
    "Evaluation": ".commands.evaluation.results",
    "Explanation": ".commands.explain",
    "ExtractionAudit": ".commands.extracting.audit",
    "FieldDiff": ".commands.comparing.results",
    "Flip": ".commands.comparing.flips",
    "GoldRecorded": ".commands.comparing.gold",
    "InputError": ".domain.errors",
    "LabelRow": ".commands.labels",
    "Ledger": ".commands.api.ledger",
    "Limits": ".commands.labelling.limits",
    "LogEntry": ".commands.log",
    "OnrecordError": ".domain.errors",
    "Prediction": ".commands.extracting.predict",
    "Price": ".providers.prices",
    "Profile": ".domain.profiles.profile",
    "Prose": ".commands.extracting.write",
    "ProviderError": ".domain.errors",
    "Ratification": ".commands.ratify",
    "ReadOptions": ".commands.intake.options",
    "Readmission": ".commands.readmit",
    "Rebuild": ".commands.rebuild",
    "Replay": ".commands.replay.run",
    "Reply": ".providers.base",
    "Request": ".domain.classification.request",
    "Run": ".commands.labelling.run",
    "ScoreboardRow": ".commands.evaluation.scoreboard",
    "SingleRun": ".commands.classify",
    "Solution": ".commands.solve",
    "Stability": ".commands.comparing.stability",
    "StorageError": ".domain.errors",
    "SyncScore": ".commands.extracting.sync",
    "Tagging": ".commands.extracting.tag",
    "Verification": ".commands.verify",
    "WriteLostError": ".ledger.address",
    "open": ".commands.api.ledger",
    "register_provider": ".providers.registry",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'onrecord' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name], __name__), name)


def __dir__() -> list[str]:
    return list(_HOMES)
