"""Commands for solving."""

import click

COMMANDS: tuple[click.Command, ...] = ()
