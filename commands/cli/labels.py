"""Commands for labels."""

import click

COMMANDS: tuple[click.Command, ...] = ()
