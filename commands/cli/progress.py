"""Progress bars, on a terminal's standard error and only for work that takes a while."""

import sys
import time
from collections.abc import Generator
from contextlib import ExitStack, contextmanager

from ...domain.progress import Advance, silent

QUIET_SECONDS = 0.4


@contextmanager
def progress_bar(title: str, total: int | None, /) -> Generator[Advance]:
    if not sys.stderr.isatty():
        with silent(title, total) as advance:
            yield advance
        return
    started, done = time.monotonic(), 0
    shown: Advance | None = None
    with ExitStack() as stack:

        def advance(steps: int, note: str = "", /) -> None:
            nonlocal done, shown
            done += steps
            elapsed = time.monotonic() - started
            if shown is None and elapsed > QUIET_SECONDS:
                shown, steps = stack.enter_context(_drawn(title, total)), done
            if shown is not None:
                shown(steps, f"{done / elapsed:,.0f}/s {note}")

        yield advance


@contextmanager
def _drawn(title: str, total: int | None) -> Generator[Advance]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        TextColumn("{task.fields[note]}", markup=False),
        TimeRemainingColumn(),
    )
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(title, total=total, note="")
        yield lambda steps, note="": bar.update(task, advance=steps, note=note)
