"""Commands for answering."""

import click

COMMANDS: tuple[click.Command, ...] = ()
PACK_COMMANDS: tuple[click.Command, ...] = ()
