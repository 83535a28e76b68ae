"""`solve`."""

from __future__ import annotations

import sys
from collections.abc import Generator, Iterable
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from ...domain.errors import excerpt
from .options import ledger_command
from .output import Output, cell, count, say, table, warn
from .reading import table_options

if TYPE_CHECKING:
    from ...domain.arithmetic.certificate import Span
    from ..api.ledger import Ledger
    from ..intake.options import ReadOptions
    from ..solve import Solution

CONTEXT = 40
"""How many characters are shown on each side of a marked phrase."""
MAX_MARKED = 200

jobs_option = click.option("--jobs", type=int, metavar="N", help="Solve in N processes. Default: one on each core.")


@contextmanager
def starting_over() -> Generator[None]:
    """For work that does not resume after Ctrl-C, as labelling does."""
    try:
        yield
    except KeyboardInterrupt:
        warn("Interrupted. What was recorded is kept, and the same command starts again from the first row.")
        sys.exit(130)


@click.command()
@click.argument("text", required=False)
@click.option("--file", type=click.Path(allow_dash=True), metavar="FILE", help="Solve each `question` in a file, or -.")
@jobs_option
@table_options
@ledger_command(rows=True)
def solve(
    ledger: Ledger, out: Output, text: str | None, file: str | None, jobs: int | None, reading: ReadOptions
) -> None:
    """Answer a word problem with steps you can check, or refuse and say why.

    Put TEXT in single quotes if it holds a $ sign, which the shell would otherwise take.
    """
    if (text is None) == (file is None):
        raise click.UsageError("Give either a problem in quotes or --file FILE.")
    if file is not None:
        with starting_over():
            out.rows(ledger.solve_each(file, jobs=jobs, **vars(reading)), _print_solutions)
    elif out.format in ("nl", "csv"):
        out.rows([ledger.solve(text or "")], _print_solutions)
    else:
        out.result(ledger.solve(text or ""), print_solution)


def print_solution(solution: Solution) -> None:
    if refusal := solution.refusal:
        say(f"Refused. {refusal.reason}")
        if refusal.span and refusal.span.text.strip():
            say(f"\n  {_marked(solution.question, refusal.span)}")
        r_class = f", class {refusal.r_class}" if refusal.r_class else ""
        say(f"\nCode {refusal.code}, stage {refusal.stage}{r_class}.")
    else:
        say(f"Answer: {_amount(solution)}\n")
        for number, step in enumerate(solution.steps, 1):
            say(f"{number:>2}. {step.text}")
            if step.quotes:
                say("    from " + ", ".join(f'"{cell(quote.text)}"' for quote in step.quotes))
        say()
        for assumption in solution.assumptions:
            if not any(assumption in step.text for step in solution.steps):
                say(f"Assumed: {assumption}")
        for hypothesis in solution.hypotheses:
            say(f'"{cell(hypothesis.span.text)}" gives the same answer as: {" or ".join(hypothesis.readings)}')
        if solution.unused:
            say("Not needed: " + ", ".join(f'"{cell(span.text)}"' for span in solution.unused))
    say(f"Recorded as event {solution.position}, trace {solution.trace_hash[:16]}.")


def _marked(question: str, span: Span) -> str:
    """Marks within the line stay in place when a terminal wraps it, as a row of carets under it would not."""
    before, after = question[: span.start], question[span.end :]
    before = "…" + before[-CONTEXT:] if len(before) > CONTEXT else before
    after = after[:CONTEXT] + "…" if len(after) > CONTEXT else after
    return cell(f"{before}[[{excerpt(span.text, MAX_MARKED)}]]{after}")


def _amount(solution: Solution) -> str:
    return f"{solution.answer} {solution.unit or ''}".strip()


def _print_solutions(solutions: Iterable[Solution]) -> None:
    totals = {"answered": 0, "refused": 0}

    def row(solution: Solution) -> tuple[object, ...]:
        totals[solution.status] += 1
        return solution.id, solution.status, solution.reason or _amount(solution)

    table(("id", "status", "answer or reason"), map(row, solutions))
    say(f"\n{count(sum(totals.values()), 'problem')}: {totals['answered']:,} answered, {totals['refused']:,} refused.")


COMMANDS: tuple[click.Command, ...] = (solve,)
