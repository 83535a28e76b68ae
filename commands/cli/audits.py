"""The `audit` group, and the commands that stand beside it."""

import click

from .diff import diff, gold

COMMANDS: tuple[click.Command, ...] = (diff, gold)
