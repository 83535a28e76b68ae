"""A diff as text."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...domain.errors import excerpt
from .output import cell, percent, say, table, warn

if TYPE_CHECKING:
    from ..comparing.movers import Mover
    from ..comparing.results import Diff, FieldDiff

TEXT_WIDTH = 70


def print_diff(result: Diff, rows: int = 5, *, brief: bool = False) -> None:
    """The verdict first. Each table shows up to `rows` rows; `brief` leaves out shares, slices and the packs."""
    from ..comparing import wording

    say(f"{result.verdict.replace('_', ' ').upper()}: {result.summary}")
    say(wording.scope(result))
    for name, field in result.fields.items():
        say(f"\n{name}: {field.verdict}")
        for title, fact in wording.field_facts(field):
            say(f"  {title:<18} {cell(fact)}")
        if field.flipped and rows:
            _print_flips(field, rows)
            if not brief:
                _print_shares(field, rows)
                _print_slices(field, rows)
    if result.profiles.compared:
        say(f"\nProfiles: {wording.profile_line(result)}")
        shown = {each.subject: each for each in result.profiles.most_moved[:rows] + result.profiles.top_changes[:rows]}
        for mover in list(shown.values())[: rows if brief else None]:
            _print_mover(mover)
    if result.predictions:
        say(f"\nProfiles predict choices: {result.predictions.verdict}")
        for title, fact in wording.prediction_facts(result.predictions):
            say(f"  {title:<18} {fact}")
    if result.pack_changes and not brief:
        say("\nWhat differs in the packs:")
        for change in result.pack_changes[:rows]:
            say("  {}: {}".format(*wording.pack_change(change)))
        _print_more(len(result.pack_changes) - rows, f". {wording.pack_totals(result.pack_changes)}".rstrip())


def print_warnings(result: Diff) -> None:
    for warning in result.warnings:
        warn(f"Warning: {warning}")


def _print_flips(field: FieldDiff, rows: int) -> None:
    from ..comparing.wording import label

    flips = [each for each in field.from_to if each.a != each.b]
    say()
    table(("from", "to", "items"), ((label(each.a), label(each.b), f"{each.n:,}") for each in flips[:rows]), indent=2)
    _print_more(len(flips) - rows, " kinds of flip")
    say()
    for flip in field.examples[:rows]:
        outcome = f" ({flip.outcome.replace('_', ' ')})" if flip.outcome else ""
        say(f'  {cell(flip.id)}: {label(flip.a)} → {label(flip.b)}{outcome}  "{excerpt(flip.text, TEXT_WIDTH)}"')


def _print_shares(field: FieldDiff, rows: int) -> None:
    shifts = [
        (each.label, f"{percent(each.share_a)} → {percent(each.share_b)}", f"{each.gained:,}", f"{each.lost:,}")
        for each in field.shares
        if each.gained or each.lost
    ]
    say()
    table(("label", "share", "gained", "lost"), shifts[:rows], indent=2)


def _print_slices(field: FieldDiff, rows: int) -> None:
    width = 5 if field.gold else 3
    lines = [
        (f"{name}: {each.value}", f"{each.n:,}", percent(each.flip_rate), each.fixed, each.broken)[:width]
        for name, groups in field.slices.items()
        if len(groups) > 1
        for each in groups[:rows]
    ]
    if lines:
        say()
        table(("slice", "items", "flipped", "fixed", "broken")[:width], lines, indent=2)


def _print_mover(mover: Mover) -> None:
    from ..comparing.wording import label, move

    furthest = next(iter(mover.fields))
    say(f"  {cell(mover.subject)}: {move(mover)}")
    for flip in [each for each in mover.items if each.field == furthest][:2]:
        say(f'    {cell(flip.id)}: {label(flip.a)} → {label(flip.b)}  "{excerpt(flip.text, TEXT_WIDTH)}"')


def _print_more(more: int, what: str) -> None:
    if more > 0:
        say(f"  ... and {more:,} more{what}")
