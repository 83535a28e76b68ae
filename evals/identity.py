"""The identity lane."""

from .lane import Lane, Report


def _run() -> Report:
    from .answer_cases import score_lane

    return score_lane("identity")


LANES: tuple[Lane, ...] = (
    Lane("identity", "answers", "The hedge that each identity pack gives each band and axis", _run),
)
