"""The whole loop on bundled, made-up rounds."""

import json
import logging
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from ..domain.errors import InputError, ProviderError
from .activate import Activation
from .comparing.results import Diff
from .disagreements import Disagreements
from .labelling.run import Run, provider_for
from .rebuild import Rebuild
from .replay.run import Replay
from .verify import Verification
from .versions import DEFAULT_TASK, DEFAULT_VERSION, find_classifier

if TYPE_CHECKING:
    from .api.ledger import Ledger

BASELINE = "cd-baseline"
ROUNDS = Path(__file__).with_name("demo_rounds.jsonl")
_log = logging.getLogger("onrecord")


class Demo(Struct, frozen=True, kw_only=True):
    ledger: str
    model: str
    """`keyword` when the local model could not be loaded."""
    classified: Run
    backfilled: Run
    diff: Diff
    disagreements: Disagreements
    activated: Activation
    rebuilt: Rebuild
    replayed: Replay
    verified: Verification
    rolled_back: Activation
    item: str
    subject: str | None
    """An item and its subject to look at next."""


def demo(ledger: "Ledger") -> Demo:
    """Running it again on the same ledger repeats the walk and labels nothing twice."""
    _refuse_real_work(ledger)
    before, after = _versions(ledger)
    classified = ledger.classify(ROUNDS, prompt=before)
    ledger.prompt_activate(before, allow_partial=True)
    backfilled = ledger.backfill(after)
    old, new = ledger.labels(prompt=before), ledger.labels(prompt=after)
    flipped = next((a for a, b in zip(old, new, strict=False) if a.labels["driver"] != b.labels["driver"]), old[0])
    return Demo(
        ledger=ledger.store.file.name,
        model=find_classifier(ledger.store, before).pack.model,
        classified=classified,
        backfilled=backfilled,
        diff=ledger.diff(before, after),
        disagreements=ledger.disagreements(prompt=after, examples=0),
        activated=ledger.prompt_activate(after),
        rebuilt=ledger.rebuild(),
        replayed=ledger.replay(),
        verified=ledger.verify(),
        rolled_back=ledger.prompt_activate(before, allow_partial=True),
        item=flipped.id,
        subject=flipped.subject,
    )


def _versions(ledger: "Ledger") -> tuple[str, str]:
    try:
        provider_for(ledger.store, find_classifier(ledger.store, BASELINE))
    except ProviderError as error:
        _log.warning("%s\nThe demo goes on with the keyword model.", error)
        return _with_keywords(ledger, BASELINE), _with_keywords(ledger, DEFAULT_VERSION)
    return BASELINE, DEFAULT_VERSION


def _with_keywords(ledger: "Ledger", version: str) -> str:
    body = ledger.pack_show(version).body | {"version": f"{version}-keyword", "model": "keyword"}
    return ledger.pack_ratify(body)[0].id


def _refuse_real_work(ledger: "Ledger") -> None:
    """A ledger is append-only, so made-up rounds could never be taken out of a real one."""
    store = ledger.store
    if not store.exists() or not store.query("SELECT 1 FROM items LIMIT 1"):
        return
    ids = json.dumps([json.loads(line)["id"] for line in ROUNDS.read_text(encoding="utf-8").splitlines()])
    if not store.query(
        "SELECT 1 FROM items WHERE task = ? AND id IN (SELECT value FROM json_each(?))", (DEFAULT_TASK, ids)
    ):
        raise InputError(
            f"{store.file.name} holds other items, and the demo's made-up rounds would stay among them for good. "
            "Name a new ledger: onrecord demo --ledger onrecord-demo.db"
        )
