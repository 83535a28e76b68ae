"""What a noise or style audit finds in its probes."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..classification.events import Classified
from ..classification.replies import Reading
from ..hashing import digest
from .events import Audit, AuditRecorded, Finding, Probed, Wording
from .rates import rate, wilson

ENGINE = "audit-1"
WORDINGS: dict[Audit, tuple[Wording, ...]] = {"noise": ("again",), "style": ("hedged", "decisive")}
Pair = tuple[Classified | Probed, Probed]
"""The labels of a text as it was written, and of a probe of it."""


def answered(probe: Probed, reading: Reading | None, failure: str | None) -> Probed:
    """`probe` with what its reply says. The reply's digest keys the hash, so that it confirms no guess."""
    labels, confidence = (reading.labels, reading.confidence) if reading else ({}, {})
    inputs = [ENGINE, probe.pack, probe.wording, probe.phrasing, probe.texts.get("reply")]
    trace_hash = digest([*inputs, labels, confidence, failure])
    return replace(probe, labels=labels, confidence=confidence, failure=failure, engine=ENGINE, trace_hash=trace_hash)


def concluded(audit: AuditRecorded, pairs: Sequence[Pair], fields: Sequence[str]) -> AuditRecorded:
    """`audit` with the findings that its pairs give."""
    findings = tuple(
        _finding(field, wording, [pair for pair in pairs if pair[1].wording == wording])
        for field in sorted(fields)
        for wording in WORDINGS[audit.audit]
    )
    return replace(audit, findings=findings, engine=ENGINE, trace_hash=digest([ENGINE, audit.pack, findings]))


def flipped_fields(pair: Pair) -> list[str]:
    return [field for field, label in pair[1].labels.items() if pair[0].labels.get(field) != label]


def _finding(field: str, wording: Wording, pairs: Sequence[Pair]) -> Finding:
    flipped = sum(field in flipped_fields(pair) for pair in pairs)
    # Confidence has four digits. Whole numbers add up the same in any order.
    shifts = [
        round(10_000 * (probe.confidence[field] - base.confidence[field]))
        for base, probe in pairs
        if field in base.confidence and field in probe.confidence
    ]
    shift = rate(sum(shifts), 10_000 * len(shifts)) if shifts else None
    return Finding(field, wording, len(pairs), flipped, rate(flipped, len(pairs)), wilson(flipped, len(pairs)), shift)
