"""Replay the whole ledger."""

from collections import Counter

from msgspec import Struct

from ...domain.errors import OnrecordError
from ...domain.events import Event, Record
from ...domain.packs.events import PackRatified
from ...ledger.codec import UnknownTypeError, UnreadableEventError, decode
from ..store import Store
from ..verify import verify
from . import answers, audits, evals, extractions, labels, packs, solves
from .base import Check, Finding, NotDerivableError, Past

CHECKS: dict[type[Event], Check] = {
    **packs.CHECKS,
    **labels.CHECKS,
    **audits.CHECKS,
    **extractions.CHECKS,
    **solves.CHECKS,
    **evals.CHECKS,
    **answers.CHECKS,
}
MAX_LISTED = 1000


class Difference(Struct, frozen=True):
    position: int
    type: str
    detail: str


class Replay(Struct, frozen=True):
    """`checked` is the sum of the four counts after it. Each list holds the first thousand."""

    ok: bool
    checked: int
    identical: int
    mismatched: int
    engine_changed: int
    erased: int
    first_bad: int | None
    altered: str | None
    """What `verify` found, when the history itself was changed."""
    mismatches: list[Difference]
    deltas: list[Difference]


def replay(store: Store) -> Replay:
    """Altered history fails, and so does another result from the same engine. One from a newer engine is a delta."""
    counts: Counter[str] = Counter()
    listed: dict[str, list[Difference]] = {"mismatched": [], "engine_changed": []}
    with store.file.reading():
        chain = verify(store)
        past = Past(store, _pack_positions(store))
        with store.progress("Replaying", chain.events) as advance:
            # Nothing after an alteration can be trusted, so the altered event is the last one read.
            for page in store.log.chain.pages(until=chain.first_bad or store.head()):
                for position, _, _, kind, at, body, _ in page:
                    finding = _check(past, position, kind, at, body, altered=position == chain.first_bad)
                    counts[finding.outcome] += 1
                    if finding.outcome in listed and len(listed[finding.outcome]) < MAX_LISTED:
                        listed[finding.outcome].append(Difference(position, str(kind), finding.detail))
                advance(len(page))
    mismatches = listed["mismatched"]
    return Replay(
        ok=chain.ok and not mismatches,
        checked=counts.total(),
        identical=counts["identical"],
        mismatched=counts["mismatched"],
        engine_changed=counts["engine_changed"],
        erased=counts["erased"],
        first_bad=mismatches[0].position if mismatches else chain.first_bad,
        altered=chain.problem,
        mismatches=mismatches,
        deltas=listed["engine_changed"],
    )


def _check(past: Past, position: int, kind: str, at: str, body: str, *, altered: bool) -> Finding:
    try:
        event = decode(position, kind, body)
        finding = CHECKS[type(event)](past, Record(position, at, event), event)
    except (OnrecordError, NotDerivableError) as error:
        if isinstance(error, UnknownTypeError) and not altered:
            raise
        return Finding("mismatched", str(error))
    if altered and finding.outcome != "mismatched":
        return Finding("mismatched", finding.detail or "it is not what was written")
    return finding


def _pack_positions(store: Store) -> dict[str, int]:
    positions: dict[str, int] = {}
    for page in store.log.chain.pages(topics=[PackRatified.TYPE]):
        for position, _, _, kind, _, body, _ in page:
            try:
                pack = decode(position, kind, body)
            except UnreadableEventError:
                continue  # Reported when replay reaches it.
            if isinstance(pack, PackRatified):
                positions.setdefault(pack.sha, position)
    return positions
