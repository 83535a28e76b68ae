"""`profile`."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain, islice
from typing import TYPE_CHECKING

import click

from .options import POSITION, ledger_command, prompt_option, task_option
from .output import Output, cell, count, say, table

if TYPE_CHECKING:
    from ...domain.profiles.profile import Pattern, Profile
    from ..api.ledger import Ledger

SHOWN = 8


@click.command()
@click.argument("subject", required=False)
@prompt_option
@task_option
@click.option("--at", type=POSITION, metavar="POSITION", help="As it stood at this position of the ledger.")
@click.option("--identity", metavar="ID", help="The identity pack that hedges its sentences.")
@ledger_command(rows=True)
def profile(
    ledger: Ledger,
    out: Output,
    subject: str | None,
    prompt: str | None,
    task: str | None,
    at: int | None,
    identity: str | None,
) -> None:
    """Show one subject's profile, or a line for each subject."""
    profiles = ledger.iter_profiles(subject, prompt=prompt, task=task, at=at, identity=identity)
    out.rows(profiles, lambda rows: _print_profiles(rows, in_full=subject is not None, at=at))


def _print_profiles(profiles: Iterable[Profile], *, in_full: bool, at: int | None) -> None:
    remaining = iter(profiles)
    first = next(remaining, None)
    if first is None and at is not None:
        say(f"No profile yet at position {at}. `onrecord log --type profile` shows the positions of the updates.")
    elif first is None:
        say("No profiles here. A profile needs labelled items that have a subject.")
    elif in_full:
        _print_profile(first)
    else:
        say(f"Profiles under {first.version}. `onrecord profile SUBJECT` shows one in full.")
        tops = [
            (each.subject, each.n, {field: _top(shares, 1) for field, shares in each.distributions.items()})
            for each in chain([first], remaining)
        ]
        fields = sorted({field for _, _, top in tops for field in top})
        table(("subject", "n", *fields), ((subject, n, *map(top.get, fields)) for subject, n, top in tops))


def _print_profile(shown: Profile) -> None:
    fallbacks = f", {shown.fallbacks:,} of them keyword fallbacks" if shown.fallbacks else ""
    say(f"{cell(shown.subject)} under {shown.version}: {count(shown.n, 'item')}{fallbacks}.")
    say(f"Last updated by event {shown.position} at {shown.updated_at}.\n")
    for sentence in shown.sentences:
        say(cell(sentence))
    say()
    rows = [(name, shown.fields[name].n, _top(shares, 4)) for name, shares in shown.distributions.items()]
    table(("field", "n", "moving average"), rows)
    _print_patterns("category", shown.category_patterns)
    _print_patterns("mode", shown.modes)
    exposure = {name: f"{name} ({rate.rate:.0%} of items)" for name, rate in shown.trigger_exposure.items()}
    _print_patterns("trigger", {exposure[name]: rule for name, rule in shown.context_rules.items()})
    if shown.authenticity:
        rate, n = shown.authenticity.rate, shown.authenticity.n
        say(f"\nAuthenticity: the stated driver matches the chosen option's tag in {rate:.0%} of {count(n, 'round')}.")
    if repeated := [(word, rate) for word, rate in shown.option_preferences.items() if rate.n > 1][:SHOWN]:
        say()
        table(
            ("word in an option", "offered", "chosen"), [(word, rate.n, f"{rate.rate:.0%}") for word, rate in repeated]
        )


def _print_patterns(title: str, patterns: dict[str, Pattern]) -> None:
    if patterns:
        say()
        rows = [(name, pattern.n, _top(pattern.shares, 3)) for name, pattern in islice(patterns.items(), SHOWN)]
        table((title, "n", "chosen driver"), rows)


def _top(shares: dict[str, float], number: int) -> str:
    return ", ".join(f"{label} {share:.0%}" for label, share in islice(shares.items(), number)) or "-"
