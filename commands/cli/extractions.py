"""Commands for extractions."""

import click

COMMANDS: tuple[click.Command, ...] = ()
