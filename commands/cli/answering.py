"""`ask`, `chat` and `say`."""

from __future__ import annotations

import shlex
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING

import click

from ...domain.errors import InputError
from .lexicons import PACK_COMMANDS
from .options import ledger_command
from .output import Output, count, say, table, warn

if TYPE_CHECKING:
    from ..answering.ask import Answer
    from ..answering.conversations import ConversationEntry
    from ..api.ledger import Ledger

__all__ = ["COMMANDS", "PACK_COMMANDS"]

FAREWELLS = ("quit", "exit", "bye", "goodbye", "/quit", "/exit")
identity_option = click.option("--identity", metavar="ID", help="The identity pack. Default: default_general_v1.")
lang_option = click.option("--lang", default="en", metavar="L", help="The language of hedges: en (default), he or grc.")
explain_option = click.option("--explain", is_flag=True, help="Show the score on each axis, and the evidence for it.")


@click.command()
@click.argument("words", nargs=-1, required=True, metavar="TEXT")
@identity_option
@lang_option
@explain_option
@ledger_command()
def ask(ledger: Ledger, out: Output, words: tuple[str, ...], identity: str | None, lang: str, explain: bool) -> None:
    """Answer a question from the mounted packs, hedging what is weak.

    It takes definitions, comparisons, "how do I", "why" and "does" questions, and corrections of its last answer.
    """
    answer = ledger.ask(" ".join(words), identity=identity, lang=lang)
    out.result(answer, lambda _: _print_answer(answer, explain=explain))


@click.command()
@click.option("--conversation", metavar="NAME", help="Start or go on with this conversation. Default: a new one.")
@click.option("--resume", is_flag=False, flag_value="", metavar="[NAME]", help="Go on with this one, or the latest.")
@click.option("--list", "listing", is_flag=True, help="List the conversations instead.")
@identity_option
@lang_option
@explain_option
@ledger_command(rows=True)
def chat(
    ledger: Ledger,
    out: Output,
    conversation: str | None,
    resume: str | None,
    listing: bool,
    identity: str | None,
    lang: str,
    explain: bool,
) -> None:
    """Hold a conversation that remembers what was said, and solves word problems.

    It answers each line of standard input, until that ends or a line says quit.
    """
    if listing:
        out.rows(ledger.conversations(), _print_conversations)
        return
    if resume is not None:
        if conversation is not None:
            raise click.UsageError("Choose one of --resume and --conversation.")
        found = ledger.conversation(resume or None)
        conversation = found.conversation
        warn(f"Resuming {conversation} after {count(found.turns, 'turn')}.")
    _check_options(ledger, conversation, identity, lang)
    spoken = False

    def print_each(answers: Iterable[Answer]) -> None:
        for answer in answers:
            _print_answer(answer, explain=explain)

    def reply(line: str) -> Answer:
        nonlocal conversation, spoken
        answer = ledger.chat(line, conversation=conversation, identity=identity, lang=lang)
        conversation, spoken = answer.conversation, True
        return answer

    out.rows(_turns(reply), print_each)
    sys.stdout.flush()
    if spoken and conversation:
        warn(f"To go on: onrecord chat --resume {shlex.quote(conversation)}")


def _check_options(ledger: Ledger, conversation: str | None, identity: str | None, lang: str) -> None:
    """A bad option ends the chat before anything is typed."""
    from ..answering.ask import check_options

    check_options(ledger.store, conversation, identity, lang)


def _turns(reply: Callable[[str], Answer]) -> Iterator[Answer]:
    """A line that cannot be used is reported, and the conversation goes on."""
    for number, line in enumerate(_lines(), 1):
        if line.lower().rstrip(".!") in FAREWELLS:
            break
        if not line:
            continue
        try:
            answer = reply(line)
        except InputError as error:
            warn(f"Line {number} was not recorded. {error}")
            continue
        yield answer
        sys.stdout.flush()


def _lines() -> Iterator[str]:
    if not sys.stdin.isatty():
        yield from (line.decode("utf-8-sig", "surrogateescape").strip() for line in sys.stdin.buffer)
        return
    with suppress(ImportError):
        import_module("readline")  # Gives `input` line editing and history.
    warn("Ask about a term, or type a word problem. Ctrl-D or quit ends the chat.")
    with suppress(EOFError):
        while True:
            yield input("> " if sys.stdout.isatty() else "").strip()
    warn("")


@click.command("say")
@click.argument("words", nargs=-1, required=True, metavar="TEXT")
@click.option("--alignment", type=float, required=True, metavar="X", help="From 0, ungrounded, to 1.")
@click.option("--deviation", multiple=True, metavar="AXIS", help="An axis that deviates. Repeatable.")
@click.option("--name", "names", multiple=True, metavar="NAME", help="A name that must keep its capital. Repeatable.")
@identity_option
@lang_option
@ledger_command()
def say_hedged(
    ledger: Ledger,
    out: Output,
    words: tuple[str, ...],
    alignment: float,
    deviation: tuple[str, ...],
    names: tuple[str, ...],
    identity: str | None,
    lang: str,
) -> None:
    """Show how an identity pack hedges a sentence. Records nothing."""
    text = " ".join(words)
    hedged = ledger.say(text, alignment=alignment, deviation=deviation, identity=identity, lang=lang, names=names)
    out.result(hedged, lambda _: say(hedged.surface))


def _print_answer(answer: Answer, *, explain: bool) -> None:
    say(answer.surface)
    for each in answer.glosses:
        say(each.gloss if len(answer.glosses) == 1 else f"{each.lemma}: {each.gloss}")
    for note in answer.notes:
        say(note)
    say(f"grounding_source = {answer.grounding_source}")
    if explain:
        _print_score(answer)


def _print_score(answer: Answer) -> None:
    say()
    rows = ((a.axis, f"{a.score:.3g}", f"{a.weight:g}", "yes" if a.deviates else "no", a.why) for a in answer.axes)
    table(("axis", "score", "weight", "deviates", "evidence"), rows)
    say(f"\nalignment = {answer.alignment:g}, the weighted geometric mean of the scores")
    say(f"identity = {answer.identity.id}, under which an axis deviates below {answer.alignment_threshold:g}")
    hedge = answer.hedge
    say(f"hedge = {hedge.band}, {hedge.axis or 'generic'}" if hedge else "hedge = none")
    say(f"intent = {answer.intent}")
    say(f"trace_hash = {answer.trace_hash} (event {answer.position})")


def _print_conversations(entries: Iterable[ConversationEntry]) -> None:
    rows = ((entry.conversation, entry.turns, entry.last_at, entry.last_question) for entry in entries)
    table(("conversation", "turns", "last turn", "last question"), rows)


COMMANDS: tuple[click.Command, ...] = (ask, chat, say_hedged)
