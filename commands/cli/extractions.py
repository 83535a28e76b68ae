"""Commands for extractions."""

import click

COMMANDS: tuple[click.Command, ...] = ()
AUDIT_COMMANDS: tuple[click.Command, ...] = ()
