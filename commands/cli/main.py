"""The `onrecord` command and its table of commands."""

import io
import sys
from typing import Any

import click

from . import (
    answering,
    audits,
    classifying,
    custody,
    demo,
    evals,
    extractions,
    history,
    labels,
    packs,
    prompts,
    solving,
)

SECTIONS: dict[str, tuple[click.Command, ...]] = {
    "Start": demo.COMMANDS,
    "Classify": (*classifying.COMMANDS, *prompts.COMMANDS, *packs.COMMANDS),
    "Inspect and compare": (*labels.COMMANDS, *audits.COMMANDS, *extractions.COMMANDS),
    "Answer with no model": (*solving.COMMANDS, *answering.COMMANDS, *evals.COMMANDS),
    "Keep the record": (*history.COMMANDS, *custody.COMMANDS),
}


class _Main(click.Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, commands in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(each.name or "", each.get_short_help_str(90)) for each in commands])

    def invoke(self, ctx: click.Context) -> Any:
        from .errors import reported

        with reported():
            return super().invoke(ctx)


@click.group(
    "onrecord",
    cls=_Main,
    commands=[command for commands in SECTIONS.values() for command in commands],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@click.version_option(package_name="onrecord")
def cli() -> None:
    """Put every language decision on the record. Start with `onrecord demo`."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    cli(prog_name="onrecord")
