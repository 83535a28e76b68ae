"""`eval run`: find out what is to be scored, and hand it on."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from ...domain.errors import InputError, excerpt, suggest
from ...domain.evaluation.events import RunRecorded
from ...evals.lane import Lane
from ...evals.registry import LANES
from ..intake.options import ReadOptions, Source
from ..labelling.limits import Limits
from ..problem_files import read_errata, read_problems
from ..store import Store
from .results import Evaluation, conclude, record_pages
from .score_problems import score_problems

MAX_LANE_NAME = 200


def run_eval(
    store: Store,
    source: Source,
    reading: ReadOptions,
    *,
    prompt: str | None,
    errata: Source | None,
    totals_only: bool,
    lane: str | None,
    jobs: int | None,
    limits: Limits,
) -> Evaluation:
    builtin = LANES.get(source) if isinstance(source, str) else None
    if builtin and (prompt or lane):
        option = "--prompt" if prompt else "--lane"
        raise InputError(f'{option} goes with a file, and "{source}" is a built-in lane. Name a file as ./{source}.')
    if errata is not None and (prompt or (builtin and not builtin.problems)):
        raise InputError("--errata corrects the answers of word problems, and these are not. Leave it out.")
    if builtin and not builtin.problems:
        return _score_lane(store, builtin, totals_only)

    name = builtin.name if builtin else _lane_name(source, lane)
    source = builtin.problems if builtin and builtin.problems else source
    run = RunRecorded(lane=name, kind="math", engine="", cases=0, file_sha=_file_sha(source), totals_only=totals_only)
    if prompt is not None:
        from .score_prompt import score_prompt  # Loads the classifiers, which word problems do not need.

        return score_prompt(store, source, reading, prompt, run, limits)
    problems = read_problems(source, reading, {} if errata is None else read_errata(errata))
    return score_problems(store, problems, run, jobs)


def _score_lane(store: Store, lane: Lane, totals_only: bool) -> Evaluation:
    report = lane.run()
    with store.writing():
        pages = () if totals_only else tuple(record_pages(store, lane.name, report.results))
        return conclude(store, replace(lane.summary(report), pages=pages, totals_only=totals_only))


def _lane_name(source: Source, chosen: str | None) -> str:
    """A file is known by its name without the folder, so that it is the same lane from wherever it is run."""
    path = _path(source)
    if path is not None and not path.suffix and not os.path.lexists(path):
        raise InputError(
            f'"{excerpt(str(path))}" is neither a file nor a built-in lane.{suggest(str(path), LANES)} '
            "`onrecord eval list` shows the lanes."
        )
    if chosen is None:
        name = path.name.encode(errors="replace").decode() if path else "unnamed"
        return f"./{name}" if name in LANES else name
    if chosen in LANES:
        raise InputError(f'--lane: "{chosen}" is a built-in lane. Choose another name.')
    if not chosen.strip() or not chosen.isprintable() or len(chosen) > MAX_LANE_NAME:
        raise InputError(f"--lane: a name is 1 to {MAX_LANE_NAME} printable characters. Choose another.")
    return chosen


def _file_sha(source: Source) -> str | None:
    """The SHA-256 of a regular file. A pipe can be read only once, and `cases_sha` covers what came down it."""
    path = _path(source)
    with suppress(OSError):  # The reader reports it.
        if path is not None and path.is_file():
            with path.open("rb") as stream:
                return hashlib.file_digest(stream, "sha256").hexdigest()
    return None


def _path(source: Source) -> Path | None:
    return Path(source) if isinstance(source, str | os.PathLike) and source != "-" else None
