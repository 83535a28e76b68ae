"""Holds each built-in lane to its pinned report. `python -m onrecord.evals.pinning [LANE]...` writes the pins."""

import sys
from collections.abc import Sequence
from pathlib import Path

import msgspec
from msgspec import Struct

from ..domain.errors import InputError, OnrecordError, excerpt, suggest
from ..domain.evaluation.events import Score
from ..domain.evaluation.report import fingerprint
from .lane import Lane
from .registry import LANES

PINS = Path(__file__).parent / "pins"
COMMAND = "python -m onrecord.evals.pinning"
MAX_NAMED = 5


class Pin(Struct, frozen=True):
    engine: str
    packs: tuple[str, ...]
    score: Score | None
    report_sha: str
    cases_sha: str | None
    cases: dict[str, str]
    """For each id: a hash of the case, its outcome, and a hash of its result."""


class LaneCheck(Struct, frozen=True):
    lane: str
    ok: bool
    engine: str
    score: Score | None
    report_sha: str
    pinned_sha: str | None
    problem: str | None


def lanes_named(names: Sequence[str]) -> list[Lane]:
    """Every lane when no name is given."""
    for name in names:
        if name not in LANES:
            raise InputError(
                f'There is no built-in lane "{excerpt(name)}".{suggest(name, LANES)} `onrecord eval list` shows them.'
            )
    return [LANES[name] for name in names or LANES]


def check_lane(lane: Lane) -> LaneCheck:
    now, pinned = _measure(lane), _read(lane)
    problem = _wrong_answers(now) or _unannounced_change(now, pinned) or _stale(lane, now, pinned)
    pinned_sha = pinned.report_sha if pinned else None
    return LaneCheck(lane.name, problem is None, now.engine, now.score, now.report_sha, pinned_sha, problem)


def pin_lane(lane: Lane) -> Pin:
    """Write the lane's pin, unless that would hide a wrong answer or a change under the same engine version."""
    now = _measure(lane)
    if problem := _wrong_answers(now) or _unannounced_change(now, _read(lane)):
        raise OnrecordError(problem)
    PINS.mkdir(exist_ok=True)
    _path(lane).write_bytes(msgspec.json.format(msgspec.json.encode(now)) + b"\n")
    return now


def _measure(lane: Lane) -> Pin:
    report = lane.run()
    run = lane.summary(report)
    cases = {
        case.id: f"{fingerprint((case.fingerprint, case.expected, case.must))} {case.outcome} "
        + fingerprint((case.got, case.trace_hash))
        for case in report.results
    }
    return Pin(run.engine, run.packs, run.score, run.report_sha, run.cases_sha, cases)


def _wrong_answers(now: Pin) -> str | None:
    wrong = [case for case, line in now.cases.items() if line.split()[1] == "wrong"]
    return f"It answers wrongly: {_some(wrong)}." if wrong else None


def _unannounced_change(now: Pin, pinned: Pin | None) -> str | None:
    if pinned is None or (now.engine, now.packs) != (pinned.engine, pinned.packs):
        return None
    changed = [
        case
        for case, line in now.cases.items()
        if (was := pinned.cases.get(case, line)) != line and was.split()[:1] == line.split()[:1]
    ]
    if not changed:
        return None
    return f"Behaviour changed while the engine is still {now.engine}: {_some(changed)}. Undo it or raise the version."


def _stale(lane: Lane, now: Pin, pinned: Pin | None) -> str | None:
    if pinned == now:
        return None
    if pinned is None:
        cause = "It has no readable pin"
    elif pinned.engine != now.engine:
        cause = f"It was pinned under {pinned.engine}, at {pinned.score}"
    elif pinned.packs != now.packs:
        cause = f"A built-in pack changed since it was pinned at {pinned.score}"
    elif pinned.cases_sha != now.cases_sha:
        cause = "Its cases changed since it was pinned"
    else:
        cause = "Its report is not the pinned one"
    return f"{cause}. If that is meant, run `{COMMAND} {lane.name}`."


def _some(ids: list[str]) -> str:
    return ", ".join(ids[:MAX_NAMED]) + (f" and {len(ids) - MAX_NAMED} more" if ids[MAX_NAMED:] else "")


def _path(lane: Lane) -> Path:
    return PINS / f"{lane.name}.json"


def _read(lane: Lane) -> Pin | None:
    try:
        return msgspec.json.decode(_path(lane).read_bytes(), type=Pin)
    except (FileNotFoundError, msgspec.DecodeError):
        return None


def main(names: Sequence[str]) -> int:
    try:
        lanes = lanes_named(names)
    except InputError as error:
        print(error, file=sys.stderr)
        return error.exit_code
    code = 0
    for lane in lanes:
        try:
            print(f"{lane.name}: pinned at {pin_lane(lane).score}")
        except OnrecordError as error:
            print(f"{lane.name}: not pinned. {error}", file=sys.stderr)
            code = error.exit_code
    return code


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
