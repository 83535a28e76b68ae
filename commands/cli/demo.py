"""`demo`."""

from __future__ import annotations

import shlex
import sys
from typing import TYPE_CHECKING

import click

from .classifying import print_run
from .diff_text import print_diff
from .history import print_replay
from .options import ledger_command
from .output import Output, count, percent, say

if TYPE_CHECKING:
    from ..api.ledger import Ledger
    from ..demo import Demo


@click.command()
@ledger_command(default="onrecord-demo.db")
def demo(ledger: Ledger, out: Output) -> None:
    """Walk through a prompt change on made-up rounds, with no API key."""
    result = ledger.demo()
    out.result(result, _print_demo)
    sys.exit(0 if result.replayed.ok and result.verified.ok else 1)


def _print_demo(result: Demo) -> None:
    before, after = result.classified.version, result.backfilled.version
    say(f"This demo uses {count(result.classified.items, 'made-up decision round')} and the ledger {result.ledger}.")
    if result.model == "keyword":
        say("The local model could not be loaded, so both versions use keywords alone.")
    _step(1, "Classify the reasons that people gave", f"classify ROUNDS --prompt {before}")
    print_run(result.classified)
    _step(2, "Label them again with a version that treats hedging as style", f"backfill --prompt {after}")
    print_run(result.backfilled)
    _step(3, "See what changed", f"diff {before} {after}")
    print_diff(result.diff, rows=3, brief=True)
    _step(4, "Get a second opinion from keywords", f"disagreements --prompt {after}")
    if compared := result.disagreements.compared:
        say(f"The model and the keywords differ on {percent(result.disagreements.rate)} of {count(compared, 'label')}.")
    else:
        say("There is no model to compare the keywords with.")
    _step(5, "Switch to the new version", f"prompt activate {after}")
    say(f"Labels and profiles are now read under {result.activated.version}.")
    _step(6, "Prove the record", "rebuild", "replay", "verify")
    say(f"Rebuilt {count(len(result.rebuilt.projections), 'projection')} from {count(result.rebuilt.events, 'event')}.")
    print_replay(result.replayed)
    say(result.verified.problem or f"The chain holds. Head: {result.verified.head}")
    _step(7, "Roll back, with no call to a model", f"prompt activate {before}")
    say(f"Labels and profiles are read under {result.rolled_back.version} again.")
    say("\nTry next:")
    for command in (
        f"explain {result.item}",
        f"profile {result.subject}",
        f"diff {before} {after} --html diff.html",
        f"audit style --prompt {before}",
        "solve 'Mia has 7 pens. Leo has 3 times as many pens. How many pens do they have together?'",
    ):
        say(f"  onrecord {command} --ledger {shlex.quote(result.ledger)}")
    say("Then on your own texts:\n  onrecord classify YOUR_FILE.csv")


def _step(number: int, title: str, *commands: str) -> None:
    say(f"\n== {number}. {title}")
    for command in commands:
        say(f"$ onrecord {command}")


COMMANDS: tuple[click.Command, ...] = (demo,)
