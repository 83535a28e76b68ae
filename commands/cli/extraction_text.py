"""Predictions, tags, prose and the audit of extractions, as text."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING

from ...domain.errors import excerpt
from .output import cell, count, percent, say, table, warn

if TYPE_CHECKING:
    from ...domain.extractions.bumps import Bump
    from ..extracting.audit import ExtractionAudit
    from ..extracting.backtest import Backtest, TestedRound
    from ..extracting.predict import Prediction
    from ..extracting.sync import SyncScore
    from ..extracting.tag import TaggedRow, Tagging
    from ..extracting.write import Prose

SHOWN_SCENARIOS = 10
WIDTH = 110
_WHO_HAS_A_PROFILE = "`onrecord profile` lists the subjects that have a profile."
_FAILURES = {"no_model": "this version has no model that predicts", "no_profile": "there is no profile to go by"}


def print_prediction(result: Prediction) -> None:
    basis = f"{count(result.n, 'earlier round')} under {result.version}"
    if result.ensemble is None:
        say(f"No prediction for {cell(result.subject)}: {basis}, and the rule predictor needs 3.")
    else:
        say(f"{cell(result.subject)} will choose: {cell(result.option)}")
        say(f"Confidence {percent(result.confidence)}, from {basis}.\n")
        own = {"rule": result.rule, "model": None if result.fallback else result.model}
        table(
            ("predictor", "weight", "option", "confidence", "reason"),
            (
                (name, percent(result.weights[name]), excerpt(pick.option, 30), percent(pick.confidence), pick.reason)
                for name, pick in own.items()
                if pick
            ),
        )
        say()
    if result.failure:
        say(f"The model predictor gave no pick: {_FAILURES.get(result.failure, result.failure)}.")
    if result.status == "late":
        say(f"Recorded at position {result.position}. The item's choice is known already, so this will not count.")
    else:
        awaited = f"item {cell(result.item)}" if result.item else "the subject's next round with these options"
        say(f"Recorded at position {result.position}" + (f", to be scored by {awaited}." if result.ensemble else "."))
    if not result.n:
        warn(_WHO_HAS_A_PROFILE)


def print_sync(scores: Iterable[SyncScore]) -> None:
    rows = [(each.subject, each.version, each.predictor, each.n, percent(each.accuracy)) for each in scores]
    if rows:
        table(("subject", "version", "predictor", "n", "accuracy"), rows)
    else:
        say("No prediction has been scored here. `onrecord predict` makes one; `onrecord backtest` tries past rounds.")


def print_backtest(result: Backtest) -> None:
    say(f"{result.version}: {count(result.rounds, 'round')} of {count(result.subjects, 'subject')}.")
    if not result.n:
        say("None has 3 labelled rounds of its subject before it, so none could be predicted.")
        return
    say(f"The {result.n:,} with 3 or more before them were predicted from those alone.\n")
    rows = [
        *result.accuracy.items(),
        ("chance", result.chance),
        ("the scenario's commonest choice so far", result.commonest),
        ("the same with hindsight", result.commonest_hindsight),
    ]
    table(("predictor", "accuracy"), ((name, percent(accuracy)) for name, accuracy in rows))
    say(f"\nThe ensemble's mean confidence was {percent(result.confidence)}.")
    if result.accuracy["model"] is None:
        say("A backtest runs only the embedded model, so here the ensemble is the rule predictor.")


def print_tested_rounds(rounds: Iterable[TestedRound]) -> None:
    say("Options count from 0.")
    table(
        ("item", "subject", "chosen", "rule", "model", "ensemble", "confidence"),
        ((x.item, x.subject, x.chosen, x.rule, x.model, x.ensemble, percent(x.confidence)) for x in rounds),
    )


def print_tagging(result: Tagging) -> None:
    scenes = {(row.scenario, row.options): row for row in result.rows}
    for row in islice(scenes.values(), SHOWN_SCENARIOS):
        _print_scene(row)
    if len(scenes) > SHOWN_SCENARIOS:
        say(f"... and {len(scenes) - SHOWN_SCENARIOS:,} more. --json gives every row.\n")
    others = {"cached": result.cached, "failed": result.failed, "with nothing to tag": result.skipped}
    others |= {"erased": result.erased, "rejected": result.rejected}
    counts = "".join(f", {number:,} {name}" for name, number in others.items() if number)
    cost = "unknown" if result.cost_usd is None else f"${result.cost_usd:,.4f}"
    say(f"{count(result.scenarios, 'scenario')} under {result.version}: {count(result.tagged, 'row')} tagged{counts}.")
    say(f"The tags of {count(result.amended, 'recorded item')} changed. Cost: {cost}.")
    if reasons := sorted({row.failure for row in result.rows if row.failure}):
        warn(f"Failed rows got no tag from the tagger ({', '.join(reasons)}). The same command tries them again.")


def _print_scene(row: TaggedRow) -> None:
    say(f"{excerpt(row.scenario or row.id or 'Options', 80)}  [triggers: {cell(row.triggers)}]")
    drivers, given = row.option_drivers or (), row.given.option_drivers or ()
    for index, option in enumerate(row.options):
        driver = cell(drivers[index] if index < len(drivers) else None)
        author = " (author)" if index < len(given) and given[index] else ""
        say(f"  {driver + author:<24} {excerpt(option, 80)}")
    say()


def print_prose(result: Prose) -> None:
    """Only the text goes to standard output, so that it can be piped into a prompt."""
    for line in result.lines:
        say(cell(line))
    if not result.n:
        warn(_WHO_HAS_A_PROFILE)
    elif result.failure not in (None, "no_model"):
        warn(f"The model's text could not be used ({result.failure}), so this is the {result.source} one.")


def print_audit(audit: ExtractionAudit) -> None:
    for each in audit.extractions:
        say(f"{each.name}  [{each.visibility}]  task {each.task}, version {each.version}")
        say(f"  mechanism: {each.mechanism}; fallback: {each.fallback}")
        rates = f"n={each.n:,}, missing {percent(each.missing_rate)}, fallback {percent(each.fallback_rate)}"
        say(f"  output: {rates if each.n else 'none yet'}")
        _print_names("downstream", each.downstream)
        say()
    if audit.bump:
        _print_bump(audit.bump)
    else:
        say("--prompt VERSION shows what a bump would move, and --mermaid draws the graph.")


def print_mermaid(audit: ExtractionAudit) -> None:
    say(audit.mermaid)


def _print_bump(bump: Bump) -> None:
    say(f"A bump from {bump.against} to {bump.version}:" if bump.against else f"A bump from {bump.version}:")
    _print_names("can move", bump.moves)
    _print_names("cannot move", bump.unmoved)
    for field, names in bump.by_field.items():
        _print_names(f"{field} reaches", names)


def _print_names(title: str, names: list[str]) -> None:
    say(
        textwrap.fill(f"{title}: {', '.join(names) or 'nothing'}", WIDTH, initial_indent="  ", subsequent_indent="    ")
    )
