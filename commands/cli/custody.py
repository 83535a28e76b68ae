"""Commands for custody."""

import click

COMMANDS: tuple[click.Command, ...] = ()
