"""Commands for audits."""

import click

COMMANDS: tuple[click.Command, ...] = ()
