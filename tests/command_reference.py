"""Writes docs/commands.md from the commands' own help. Run it with `make docs`."""

import inspect

import click

from onrecord.commands.cli.main import SECTIONS
from onrecord.commands.cli.reading import read_options
from support import ROOT

PAGE = ROOT / "docs" / "commands.md"
FORMATS = ("--json", "--nl", "--csv")
INTRODUCTION = """# Commands

Generated from the commands' help by `make docs`. Every command takes `--ledger PATH_OR_URL` (else `ONRECORD_LEDGER`,
else `./onrecord.db`). Results go to standard output; progress and warnings go to standard error. The
[guide](guide.md#exit-codes) lists the exit codes.
"""


def leaves(command, path=()):
    path = (*path, command.name)
    if isinstance(command, click.Group):
        for child in command.commands.values():
            yield from leaves(child, path)
    else:
        yield path, command


def option_table(options):
    context = click.Context(click.Command("onrecord"))
    records = [record for option in options if (record := option.get_help_record(context))]
    rows = ["| " + " | ".join(c.replace("|", "\\|") for c in (f"`{name}`", about)) + " |" for name, about in records]
    return ["| Option | Meaning |", "|---|---|", *rows, ""] if rows else []


def reference():
    reading = click.command()(read_options(lambda: None)).params
    shared = {option.opts[0]: option.help for option in reading}
    lines = [INTRODUCTION]
    for title, commands in SECTIONS.items():
        lines += [f"## {title}", ""]
        for path, command in (leaf for each in commands for leaf in leaves(each)):
            arguments = [
                piece for piece in command.collect_usage_pieces(click.Context(command)) if piece != "[OPTIONS]"
            ]
            lines += [f"### `onrecord {' '.join([*path, *arguments])}`", ""]
            lines += [inspect.cleandoc(command.help).replace("\b\n", ""), ""]
            options = [option for option in command.params if isinstance(option, click.Option)]
            reads = [option for option in options if shared.get(option.opts[0], 0) == option.help]
            lines += option_table(o for o in options if o not in reads and o.opts[0] not in ("--ledger", *FORMATS))
            also = [f"`{option.opts[0]}`" for option in options if option in reads or option.opts[0] in FORMATS]
            lines += [f"Also: {', '.join(also)}.", ""] if also else []
    return "\n".join([*lines, "## Options for reading files", "", *option_table(reading)])


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
