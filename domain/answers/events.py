"""The events of grounded answers."""

from typing import Literal

from msgspec import Struct

from ..events import Event
from .conversation import Turn
from .draft import Grounding
from .hedging import Hedge
from .intent import Intent
from .score import AxisScore

MountAction = Literal["mount", "unmount", "reorder"]


class PackPin(Struct, frozen=True):
    id: str
    sha: str


class Gloss(Struct, frozen=True):
    lemma: str
    gloss: str
    pack: str


class AnswerGiven(Event, frozen=True, kw_only=True):
    """One turn: a question, its answer, and everything that decided it."""

    TYPE = "answer.given.v1"
    question: str
    surface: str
    intent: Intent
    grounding_source: Grounding
    alignment: float
    deviation_axes: tuple[str, ...]
    terms: tuple[str, ...]
    glosses: tuple[Gloss, ...]
    nearest: tuple[str, ...]
    notes: tuple[str, ...]
    hedge: Hedge | None
    axes: tuple[AxisScore, ...]
    alignment_threshold: float
    lang: str
    identity: PackPin
    packs: tuple[PackPin, ...]
    """The lexicon packs that were mounted, in order."""
    unloaded: tuple[str, ...]
    """Mounted packs that could not be loaded, and so had no say."""
    conversation: str | None
    turn: int
    claims: tuple[str, ...]
    """A short hash of each thing it asserts. For a correction, of each thing it disputes."""
    evidence: tuple[int, ...]
    """The positions of the earlier turns that it drew on."""
    corrects: int | None
    withdraws: int | None
    solve: int | None
    """The positions of the turn corrected, the correction withdrawn, and the solve that it reports."""
    engine: str
    trace_hash: str

    def as_turn(self, position: int) -> Turn:
        return Turn(position, self.turn, self.intent, self.question, self.surface, self.terms, self.claims)


class MountsChanged(Event, frozen=True, kw_only=True):
    TYPE = "lexicon.mounts_changed.v1"
    action: MountAction
    packs: tuple[str, ...]
    """The packs that the user named."""
    first: bool = False
    before: tuple[str, ...]
    after: tuple[str, ...]


EVENTS: tuple[type[Event], ...] = (AnswerGiven, MountsChanged)
