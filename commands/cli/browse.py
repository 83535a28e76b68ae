"""`browse`."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

import click

from .options import ledger_command
from .output import Output, say

if TYPE_CHECKING:
    from ..api.ledger import Ledger


@click.command()
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="Default: 8001, or a free one if that is taken."
)
@click.option("--open", "in_browser", is_flag=True, help="Open it in the web browser.")
@ledger_command()
def browse(ledger: Ledger, out: Output, port: int | None, in_browser: bool) -> None:
    """Explore the ledger in Datasette: read-only, and only from this machine."""

    def announce(url: str) -> None:
        out.result({"url": url}, lambda _: say(f"The ledger is at {url} (read-only). Ctrl-C stops it."))
        sys.stdout.flush()
        if in_browser:
            click.launch(url)

    ledger.browse(port=port, ready=announce)
