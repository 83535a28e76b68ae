"""The cognition lane."""

from .lane import Lane, Report


def _run() -> Report:
    from .answer_cases import score_lane

    return score_lane("cognition")


LANES: tuple[Lane, ...] = (
    Lane("cognition", "answers", "Questions about knowing and reasoning, as people type them", _run),
)
