"""The options of commands that may call a hosted model."""

import functools
from typing import Any

import click

from ...providers.prices import Price
from ..labelling.limits import DEFAULT_LIMITS, Limits
from .options import Handler

_OPTIONS = (
    click.option("--max-cost", type=float, metavar="USD", help="Never spend more than this, calls in flight included."),
    click.option(
        "--price",
        metavar="IN,OUT[,CACHED[,WRITTEN]]",
        help="Dollars for a million tokens, such as 0.15,0.60. Default: the model's list price.",
    ),
    click.option(
        "--concurrency", type=int, metavar="N", help=f"Calls at a time. Default: {DEFAULT_LIMITS.concurrency}."
    ),
    click.option("--rate-limit", type=float, metavar="N", help="The most calls a minute. Default: no limit."),
    click.option(
        "--timeout", type=float, metavar="SECONDS", help=f"For each call. Default: {DEFAULT_LIMITS.timeout:g}."
    ),
    click.option(
        "--retries", type=int, metavar="N", help=f"After a busy or failing server. Default: {DEFAULT_LIMITS.retries}."
    ),
    click.option(
        "--keep-going", is_flag=True, help="Record a streak of server errors as failed items, not as an outage."
    ),
)


def limit_options(handler: Handler) -> Handler:
    """Add the options of `Limits`, and pass them as `limits`. Put it above `ledger_command`."""

    @functools.wraps(handler)
    def run(**arguments: Any) -> None:
        given = {name: value for name in vars(DEFAULT_LIMITS) if (value := arguments.pop(name)) is not None}
        if "price" in given:
            given["price"] = Price.parse(given["price"])
        handler(limits=Limits(**given), **arguments)

    command: Handler = run
    for option in reversed(_OPTIONS):
        command = option(command)
    return command
