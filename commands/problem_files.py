"""Reads word problems and errata. A whole file is checked before any of it is solved."""

import logging
import sqlite3
from collections.abc import Callable, Iterator, Mapping

import msgspec

from ..domain.classification.items import BadRow
from ..domain.errors import MAX_LISTED, InputError, excerpt
from ..domain.evaluation.word_problems import MUSTS, Problem, read_answer
from .intake.cells import RowError, as_text
from .intake.limits import MAX_NAME_CHARACTERS
from .intake.options import ReadOptions, Source
from .intake.rows import Row, read_rows

BATCH = 50
BATCH_BYTES = 1_000_000
NO_ANSWER = ("none", "null", "refuse", "refused", "unanswerable")
"""Ways to write that a problem has no answer, so that it must be refused."""
_ALIASES = {"question": ("problem",), "id": (), "answer": (), "must": ()}
_log = logging.getLogger(__name__)


class ProblemFile:
    """Checked problems. They wait in an unnamed temporary database, so memory does not grow with the file."""

    def __init__(self) -> None:
        self._db = sqlite3.connect("", check_same_thread=False)
        self._db.executescript("PRAGMA journal_mode = OFF; CREATE TABLE problems (key TEXT UNIQUE, problem BLOB)")
        self.count = 0

    def add(self, problem: Problem, *, unique: bool) -> None:
        key = problem.id if unique else None
        try:
            self._db.execute("INSERT INTO problems VALUES (?, ?)", (key, msgspec.msgpack.encode(problem)))
        except sqlite3.IntegrityError:
            raise RowError(f'the id "{excerpt(problem.id)}" is also on an earlier row. Give each its own.') from None
        self.count += 1

    def batches(self) -> Iterator[list[Problem]]:
        batch: list[Problem] = []
        size = 0
        for (stored,) in self._db.execute("SELECT problem FROM problems ORDER BY rowid"):
            batch.append(msgspec.msgpack.decode(stored, type=Problem))
            size += len(stored)
            if len(batch) == BATCH or size > BATCH_BYTES:
                yield batch
                batch, size = [], 0
        if batch:
            yield batch

    def close(self) -> None:
        self._db.close()


def read_problems(source: Source, reading: ReadOptions, errata: Mapping[str, str] | None = None) -> ProblemFile:
    """With `errata`, even an empty table, the problems are to be scored: each needs a known answer and its own id."""
    problems = ProblemFile()

    def take(row: Row, number: int) -> None:
        problem = Problem(f"{reading.id_prefix or ''}{_id(row) or number}", as_text(row.cells["question"]))
        problems.add(problem if errata is None else _with_answer(problem, row, errata), unique=errata is not None)

    try:
        rows = read_rows(source, reading, required=("question",), aliases=_ALIASES, keep_blank=("question", "answer"))
        _take_all(rows, take, reading.skip_bad_rows, "correct the input, or pass --skip-bad-rows")
    except BaseException:
        problems.close()
        raise
    return problems


def read_errata(source: Source) -> dict[str, str]:
    """The right answer for each id. An erratum counts only with a written solution."""
    errata: dict[str, str] = {}

    def take(row: Row, number: int) -> None:
        problem_id, answer = _id(row), _number(row)
        if errata.setdefault(problem_id, answer) != answer:
            raise RowError(f'an earlier row gives "{excerpt(problem_id)}" another answer. Keep one.')

    aliases = {"solution": ("working", "reason", "note", "why", "explanation")}
    rows = read_rows(source, ReadOptions(), required=("id", "answer", "solution"), aliases=aliases)
    try:
        _take_all(rows, take, False, "correct them")
    except InputError as error:
        raise InputError(f"--errata, whose rows need `id`, `answer` and a written `solution`: {error}") from None
    return errata


def _take_all(rows: Iterator[Row | BadRow], take: Callable[[Row, int], None], skip: bool, way_out: str) -> None:
    listed: list[str] = []
    bad = 0
    for number, row in enumerate(rows, 1):
        try:
            if isinstance(row, BadRow):
                raise RowError(row.problem)
            take(row, number)
        except RowError as error:
            bad += 1
            if bad <= MAX_LISTED:
                listed.append(f"{row.place}: {error}")
    counted = "1 row" if bad == 1 else f"{bad:,} rows"
    if bad and not skip:
        raise InputError(f"{counted} cannot be used. Nothing was recorded: {way_out}.", listed)
    if bad:
        _log.warning("Skipped %s.%s", counted, "".join(f"\n  {line}" for line in listed))


def _id(row: Row) -> str:
    problem_id = as_text(row.cells.get("id")).strip()
    if len(problem_id) > MAX_NAME_CHARACTERS:
        raise RowError(f"the id is longer than {MAX_NAME_CHARACTERS:,} characters. Shorten it.")
    return problem_id


def _with_answer(problem: Problem, row: Row, errata: Mapping[str, str]) -> Problem:
    must = as_text(row.cells.get("must")).strip().lower()
    if must and must not in MUSTS:
        raise RowError(f'"must" is "{excerpt(must)}". Use one of {", ".join(MUSTS)}, or leave it empty.')
    answer = row.cells.get("answer", "")
    if must == "refuse" or (must != "solve" and (answer is None or as_text(answer).strip().lower() in NO_ANSWER)):
        return Problem(problem.id, problem.question, must="refuse")
    if not as_text(answer).strip():
        raise RowError('there is no "answer" to score against. Give a number, or `refuse` if the problem has none.')
    return Problem(
        problem.id, problem.question, _number(row), must if must == "solve" else None, errata.get(problem.id)
    )


def _number(row: Row) -> str:
    number = read_answer(as_text(row.cells["answer"]))
    if number is None:
        raise RowError('"answer" is not one number. Write it as 28, 2.5 or 1/3, or as working that ends in `#### 28`.')
    return number
