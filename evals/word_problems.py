"""Lanes of word problems: a file in cases/ each, with `id`, `question`, `answer` and `must` on every line."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from ..domain.evaluation.events import RunRecorded
from ..domain.evaluation.word_problems import MathTally, Problem
from ..domain.packs.ratification import examine
from ..packs.loader import builtin_packs, read_pack
from .lane import Lane, Report

if TYPE_CHECKING:
    from ..domain.arithmetic.solver import Grammar

CASES = Path(__file__).parent / "cases"


def word_problems(name: str, about: str) -> Lane:
    path = CASES / f"{name}.jsonl"
    return Lane(name, "math", about, lambda: _run(path), problems=path)


def lane_problems(path: Path) -> list[Problem]:
    rows = msgspec.json.Decoder().decode_lines(path.read_bytes())
    return [
        Problem(row["id"], row["question"], row["answer"], None if row["must"] == "not_be_wrong" else row["must"])
        for row in rows
    ]


@cache
def builtin_grammar() -> tuple["Grammar", str]:
    """The built-in grammar alone, with its pack's hash."""
    from ..domain.arithmetic.solver import BUILTIN_GRAMMAR, load_grammar

    pack = examine(read_pack(builtin_packs()[BUILTIN_GRAMMAR]))
    return load_grammar([pack.body]), pack.sha


def _run(path: Path) -> Report:
    from ..domain.arithmetic.solver import ENGINE
    from ..domain.evaluation.solves import solved

    grammar, sha = builtin_grammar()
    tally = MathTally()
    results = [tally.add(problem, solved(problem.question, grammar, [sha])) for problem in lane_problems(path)]
    totals = tally.close(RunRecorded(lane=path.stem, kind="math", engine=ENGINE, cases=0))
    return Report(ENGINE, (sha,), results, totals.metrics, totals.refusals)
