"""The gates that a reading must pass. Each can only refuse."""

from collections.abc import Sequence

from ..explanation import certify
from ..lexer import Token
from ..refusals import Place
from .accounting import require_accounted
from .cautions import require_safe
from .derivation import Derivation, require_grounded
from .omissions import require_numbered
from .relevance import require_all_used
from .selection import require_selected


def require_sound(derivation: Derivation, sentences: Sequence[Sequence[Token]]) -> list[Place]:
    """Passes a solved reading through every gate. Returns the numbers that are about something else."""
    unused = require_all_used(derivation)
    require_accounted(derivation)
    require_selected(derivation)
    require_numbered(derivation, sentences)
    require_grounded(derivation)
    story = derivation.story
    require_safe(story.text, sentences, certify(story, derivation.solution, derivation.asked, unused))
    return unused
