"""The table of built-in lanes."""

from . import cognition, identity
from .lane import Lane
from .word_problems import word_problems

LANES: dict[str, Lane] = {
    lane.name: lane
    for lane in (
        word_problems("r1", "Derived amounts"),
        word_problems("r2", "Inverse targets"),
        word_problems("r3", "Subsets and partitions"),
        word_problems("r4", "Accumulation and remainders"),
        word_problems("r5", "Rates and durations"),
        word_problems("r6", "Percent and fractions"),
        word_problems("r7", "World knowledge, which must be refused"),
        word_problems("multi-step", "Several classes in one problem"),
        word_problems("traps", "Wording that invites a wrong answer"),
        word_problems("regressions", "Misreadings that must stay closed"),
        *cognition.LANES,
        *identity.LANES,
    )
}
