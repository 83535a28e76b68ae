"""List the built-in lanes, and hold them to their pins."""

from collections.abc import Sequence

from msgspec import Struct

from ...evals.pinning import LaneCheck, check_lane, lanes_named
from ...evals.registry import LANES


class LaneEntry(Struct, frozen=True):
    lane: str
    kind: str
    about: str


class PinCheck(Struct, frozen=True):
    ok: bool
    lanes: list[LaneCheck]


def list_lanes() -> list[LaneEntry]:
    return [LaneEntry(lane.name, lane.kind, lane.about) for lane in LANES.values()]


def verify_lanes(names: Sequence[str]) -> PinCheck:
    checks = [check_lane(lane) for lane in lanes_named(names)]
    return PinCheck(all(check.ok for check in checks), checks)
