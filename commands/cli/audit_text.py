"""Audits as text."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...domain.errors import excerpt
from .output import cell, count, percent, say, table

if TYPE_CHECKING:
    from ..comparing.drift import Drift, Window
    from ..comparing.stability import Stability

EXAMPLES = 5
MAX_FLAGS = 12
_SIGNALS = {
    "contaminated": "labels keep coming but may no longer mean the same, so profiles can be wrong with no error shown. "
    "Read recent labels with `onrecord disagreements`, and test the version on gold with `onrecord eval run`.",
    "missing": "items have no label from the model, so profiles are thin or rest on keywords. "
    "`onrecord backfill` labels those that were skipped or failed.",
    "population": "the keyword detector sees the same shift, so it is what people write that changed.",
}


def print_stability(result: Stability) -> None:
    from ..comparing.wording import label

    asked = "labelled again" if result.audit == "noise" else "reworded as hedged or decisive"
    flips = f"{result.flipped:,} of {count(result.compared, 'text')} ({percent(result.flip_rate)})"
    say(f"{result.version}: a label flipped for {flips} when {asked}.")
    cost = "unknown" if result.cost_usd is None else f"${result.cost_usd:,.4f}"
    say(f"Sample: {count(result.sample, 'item')}, seed {result.seed}. Cost: {cost}. Recorded at {result.position}.")
    if result.failed:
        reasons = ", ".join(f"{n:,} {reason}" for reason, n in result.reasons.items())
        say(f"{count(result.failed, 'call')} failed, and count in no rate: {reasons}.")
    if result.stopped:
        say("Stopped at the budget: one more call could have passed --max-cost.")
    if not result.compared:
        return
    say()
    _print_findings(result)
    if result.examples:
        say()
    for flip in result.examples[:EXAMPLES]:
        change = f"{flip.field} {label(flip.before)} → {label(flip.after)}"
        say(f'  {cell(flip.id)}: {change}  "{excerpt(flip.text, 160)}"')
    if result.audit == "noise":
        say(f"\n`onrecord diff` now weighs flips from or to {result.version} against this noise floor.")
    elif result.flipped and not result.noise_floors:
        say(f"\n`onrecord audit noise --prompt {result.version}` shows how many would flip with no rewording.")


def _print_findings(result: Stability) -> None:
    floors = result.noise_floors if result.audit == "style" else {}
    headers = ("field", "wording", "flipped", "rate", "95% interval", "confidence shift", "noise floor")
    rows = [
        (
            each.field,
            each.wording,
            f"{each.flipped:,} of {each.n:,}",
            percent(each.flip_rate),
            " to ".join(map(percent, each.interval)),
            None if each.confidence_shift is None else f"{each.confidence_shift:+.3f}",
            percent(floors[each.field].flip_rate) if each.field in floors else None,
        )
        for each in result.findings
    ]
    width = len(headers) - (not floors)
    table(headers[:width], (row[:width] for row in rows))


def print_drift(result: Drift) -> None:
    scope = f"{result.version}, over {count(result.items, 'item')} in {count(len(result.windows), 'window')}"
    if result.flags:
        say(f"{result.verdict.upper()}: {count(len(result.flags), 'flag')} for {scope}.")
    else:
        say(f"STEADY: no real shift in {scope}." + (" One window cannot show one." if len(result.windows) < 2 else ""))
    for signal, meaning in _SIGNALS.items():
        flags = [flag for flag in result.flags if flag.signal == signal]
        if flags:
            say(f"\n{signal.capitalize()} {'shift' if signal == 'population' else 'signal'}: {meaning}")
        for flag in flags[:MAX_FLAGS]:
            say(f"  - {cell(flag.message)}")
        if len(flags) > MAX_FLAGS:
            say(f"  ... and {len(flags) - MAX_FLAGS:,} more. --json lists them.")
    say()
    headers = (
        "window" if result.by == "items" else result.by,
        "items",
        "coverage",
        "fallbacks",
        "disagreement",
        "alignment",
        "sync",
    )
    width = len(headers) - all(window.sync_rate is None for window in result.windows)
    table(headers[:width], (_rates(window)[:width] for window in result.windows))
    for field in sorted({field for window in result.windows for field in window.shares}):
        _print_shares(result, field)
    if result.models:
        say(f"\nAnswered by: {', '.join(f'{cell(each.model)} ({each.items:,})' for each in result.models)}.")


def _rates(window: Window) -> tuple[str, ...]:
    rates = (window.coverage, window.fallback_rate, window.disagreement_rate, window.alignment_rate, window.sync_rate)
    return (window.name, f"{window.items:,}", *map(percent, rates))


def _print_shares(result: Drift, field: str) -> None:
    """The flagged labels, then the commonest."""
    shares = [window.shares.get(field, {}) for window in result.windows]
    flagged = {flag.label for flag in result.flags if flag.field == field}
    totals = {label: sum(each.get(label, 0) for each in shares) for window in shares for label in window}
    labels = sorted(totals, key=lambda label: (label not in flagged, -totals[label], label))[:4]
    rows = [
        (window.name, *(percent(each.get(label, 0) if each else None) for label in labels))
        for window, each in zip(result.windows, shares, strict=True)
    ]
    say()
    table((field, *labels), rows)
