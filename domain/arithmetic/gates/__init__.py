"""The gates that a reading must pass. Each can only refuse."""

from collections.abc import Sequence

from ..lexer import Token
from ..refusals import Place
from .accounting import require_accounted
from .actuality import require_actual
from .changes import require_real_changes
from .deeds import require_told_deeds
from .derivation import Derivation, require_grounded
from .division import require_divisible
from .durations import require_time_at_the_rate
from .earnings import require_the_money_asked
from .goals import require_real_progress
from .instances import require_one_instance
from .kinds import require_kinds
from .membership import require_members
from .omissions import require_numbered
from .pairing import require_paired
from .premises import require_premises
from .qualifiers import require_qualified
from .relevance import require_all_used
from .selection import require_selected
from .stocks import require_whole_stocks
from .times import require_timely
from .totals import require_clear_totals

_GATES = (
    require_accounted,
    require_numbered,
    require_members,
    require_clear_totals,
    require_whole_stocks,
    require_actual,
    require_real_changes,
    require_real_progress,
    require_kinds,
    require_paired,
    require_qualified,
    require_one_instance,
    require_time_at_the_rate,
    require_the_money_asked,
    require_divisible,
    require_premises,
    require_told_deeds,
    require_selected,
    require_timely,
    require_grounded,
)


def require_sound(derivation: Derivation, sentences: Sequence[Sequence[Token]]) -> list[Place]:
    """Passes a solved reading through every gate. Returns the numbers that are about something else."""
    derivation.sentences = sentences
    unused = require_all_used(derivation)
    for gate in _GATES:
        gate(derivation)
    return unused
