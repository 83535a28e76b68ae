"""`prompt`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

import click

from .options import ledger_command
from .output import Output, as_json, count, say, table
from .reading import read_options

if TYPE_CHECKING:
    from ..activate import Activation
    from ..api.ledger import Ledger
    from ..intake.options import ReadOptions
    from ..list_prompts import PromptEntry
    from ..new_prompt import Draft
    from ..show_prompt import PromptDetail


@click.group()
def prompt() -> None:
    """Write, list and switch prompt versions."""


@prompt.command()
@click.argument("version")
@click.option("--from", "source", metavar="VERSION", help="Start from this version.")
@click.option("--labels-from", type=click.Path(allow_dash=True), metavar="FILE", help="Start from a labelled file.")
@click.option("--examples", type=click.IntRange(0), metavar="N", help="Examples to keep for each label. Default: all.")
@click.option("--task", metavar="T", help="The task. Default: that of --from, or the name of the file's label field.")
@click.option("--model", metavar="M", help="local, keyword, external, anthropic:<model id> or openai:<model id>.")
@click.option("-o", "--output", type=click.Path(), metavar="FILE", help="Default: VERSION.toml; - prints it.")
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
@read_options
@ledger_command()
def new(
    ledger: Ledger,
    out: Output,
    version: str,
    source: str | None,
    labels_from: str | None,
    examples: int | None,
    task: str | None,
    model: str | None,
    output: str | None,
    force: bool,
    reading: ReadOptions,
) -> None:
    """Write a prompt pack to edit and ratify."""
    draft = ledger.prompt_new(
        version,
        from_version=source,
        labels_from=labels_from,
        examples=examples,
        task=task,
        model=model,
        output=None if output == "-" else output or f"{version}.toml",
        force=force,
        **vars(reading),
    )
    out.result(draft, _print_draft)


def _print_draft(draft: Draft) -> None:
    if draft.path is None:
        say(draft.text.rstrip())
        return
    fields = ", ".join(f"{name} ({count(number, 'label')})" for name, number in draft.labels.items())
    say(f"Wrote {draft.path}: task {draft.task}, model {draft.model}, {fields}, {count(draft.examples, 'example')}.")
    if draft.examples:
        say("Examples in a ratified pack cannot be erased, so take out any that are personal.")
    say(f"Edit it, then run: onrecord pack ratify {draft.path}")


@prompt.command("list")
@click.option("--task", metavar="TASK", help="Only this task's versions.")
@ledger_command(rows=True)
def list_prompts(ledger: Ledger, out: Output, task: str | None) -> None:
    """List the versions and how many items each has labelled."""
    out.rows(ledger.prompt_list(task=task), _print_prompts)


def _print_prompts(entries: Iterable[PromptEntry]) -> None:
    rows = (
        (e.task, e.version, "active" if e.active else "", e.model, f"{e.labelled:,} of {e.items:,}", e.fallbacks)
        for e in entries
    )
    table(("task", "version", "", "model", "labelled", "fallbacks"), rows)


@prompt.command()
@click.argument("version")
@click.option("--text", help="Show the request for this text.")
@ledger_command()
def show(ledger: Ledger, out: Output, version: str, text: str | None) -> None:
    """Print a version in full, or for a hosted model the exact request."""
    out.result(ledger.prompt_show(version, text=text), _print_prompt)


def _print_prompt(shown: PromptDetail) -> None:
    say(f"# {shown.version}{' (active)' if shown.active else ''}: {shown.labelled:,} of {shown.items:,} items labelled")
    say(f"# sha {shown.sha}")
    if shown.request is None:
        say(shown.text.partition("\n")[2].rstrip())
        return
    say(f"# Model {shown.model}. `onrecord pack show {shown.version}` prints the pack.")
    say(f"\n# The system prompt, laid out for reading\n{shown.system}")
    say(f"\n# The exact request\n{as_json(shown.request, indent=2)}")


@prompt.command()
@click.argument("version")
@click.option("--allow-partial", is_flag=True, help="Even if it has not labelled every item.")
@ledger_command()
def activate(ledger: Ledger, out: Output, version: str, allow_partial: bool) -> None:
    """Switch to a version, or roll back to one. Calls no model."""
    out.result(ledger.prompt_activate(version, allow_partial=allow_partial), print_activation)


def print_activation(result: Activation) -> None:
    state = "is now" if result.changed else "was already"
    covered = f"{result.coverage.labelled:,} of {count(result.coverage.items, 'item')} labelled"
    say(f"{result.version} {state} the active version of {result.task} ({covered}).")
    if result.changed and result.previous:
        say(f"To go back: onrecord prompt activate {result.previous}")


COMMANDS: tuple[click.Command, ...] = (prompt,)
