"""Commands for prompts."""

import click

COMMANDS: tuple[click.Command, ...] = ()
