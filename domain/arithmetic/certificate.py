"""What a solve leaves behind. Events store these shapes, so a field is only ever added, with a default."""

from typing import Literal

from msgspec import Struct

from ..hashing import digest

STAGES = ("limits", "no_branch", "complete", "accounted", "grounded", "determined", "unanimous")
"""Where a refusal can arise, in order: the input limits, reading (no branch was built), then each gate."""

R_CLASSES = {
    "R1": "derived amounts",
    "R2": "inverse targets",
    "R3": "subsets and partitions",
    "R4": "accumulation and remainders",
    "R5": "rates and durations",
    "R6": "percent and fractions",
    "R7": "world knowledge",
}


class Span(Struct, frozen=True):
    """`text` is `question[start:end]`."""

    start: int
    end: int
    text: str


class Given(Struct, frozen=True):
    """A number the equations use. It is written at `span`, or it is the pack's definition `entry`."""

    name: str
    value: str
    span: Span | None = None
    entry: str | None = None


class Variable(Struct, frozen=True):
    """`value` is None when the facts leave it open. A `whole` variable counts things."""

    name: str
    meaning: str
    value: str | None
    unit: str | None = None
    whole: bool = False


class Equation(Struct, frozen=True):
    """Each side is arithmetic over the names of givens and variables. `relation` names its form."""

    left: str
    right: str
    relation: str


class Step(Struct, frozen=True):
    """One line of the derivation. `equations` are indexes into the certificate's equations."""

    text: str
    quotes: tuple[Span, ...]
    rule: str
    operation: str
    equations: tuple[int, ...] = ()


class Hypothesis(Struct, frozen=True):
    """Words that can be read in several ways, all of which give the answer."""

    span: Span
    readings: tuple[str, ...]


class Refusal(Struct, frozen=True):
    """`stage` is one of `STAGES`, and `construction` a short name for the wording that blocked the reader."""

    code: str
    stage: str
    r_class: str | None
    reason: str
    span: Span | None
    construction: str


class Certificate(Struct, frozen=True):
    """Numbers are exact strings: `28`, `2.5`, `1/3`. `unused` are numbers that were read and concern something else."""

    status: Literal["answered", "refused"]
    answer: str | None = None
    unit: str | None = None
    steps: tuple[Step, ...] = ()
    givens: tuple[Given, ...] = ()
    variables: tuple[Variable, ...] = ()
    equations: tuple[Equation, ...] = ()
    target: str | None = None
    unused: tuple[Span, ...] = ()
    assumptions: tuple[str, ...] = ()
    hypotheses: tuple[Hypothesis, ...] = ()
    branches_enumerated: int = 0
    refusal: Refusal | None = None


def trace_hash(certificate: Certificate, question: str, *pins: str) -> str:
    """The same in any process. `pins` are what else decided the result: the engine and each pack's hash."""
    return digest({"certificate": certificate, "question": question.encode(errors="replace").decode(), "pins": pins})
