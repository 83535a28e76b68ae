"""Commands for evals."""

import click

COMMANDS: tuple[click.Command, ...] = ()
