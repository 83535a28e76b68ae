"""Replay the whole ledger."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from ..store import Store
from ..verify import Verification, last_position, walk_chain
from ..workers import cores, in_parallel
from .spans import Difference, Findings, Span, SpanReplayer

MAX_LISTED = 1000
SPAN = 4000
EVENTS_A_WORKER = 8000
"""With fewer than this each, starting workers takes longer than they save."""
MAX_WORKERS = 4
"""Each takes about 70 MB."""
SPANS_AHEAD = 200


class Replay(Struct, frozen=True):
    """`checked` is the sum of the four counts after it. Each list holds a thousand at most."""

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
    """Where there are too many, answers that were gained are left out first."""
    solves: dict[str, int] = {}
    """How many answers today's solver has `gained`, `lost` and `changed`."""


def replay(store: Store) -> Replay:
    """Altered history fails, and so does another result from the same engine. One from a newer engine is a delta."""
    store.reconcile()
    head = last_position(store)
    workers = min(cores(), MAX_WORKERS, head // EVENTS_A_WORKER)
    # The workers start while this process walks the chain. What they find counts only if the chain holds.
    with in_parallel(SpanReplayer(store), _spans(head), workers, SPANS_AHEAD) as results:
        chain = walk_chain(store)
        if chain.first_bad is None:
            return _summary(store, chain, results, head)
    # Nothing after an alteration can be trusted, so the altered event is the last one read.
    with in_parallel(SpanReplayer(store, chain.first_bad), _spans(chain.first_bad), workers) as results:
        return _summary(store, chain, results, chain.first_bad)


def _spans(last: int) -> Iterable[Span]:
    return ((after, min(after + SPAN, last)) for after in range(0, last, SPAN))


def _summary(store: Store, chain: Verification, results: Iterable[tuple[Span, Findings]], total: int) -> Replay:
    counts: Counter[str] = Counter()
    mismatches: list[Difference] = []
    deltas: list[Difference] = []
    gains: list[Difference] = []
    solves = Counter({"gained": 0, "lost": 0, "changed": 0})
    with store.progress("Replaying", total) as advance:
        for (after, until), found in results:
            counts += found.counts
            mismatches += found.mismatches[: MAX_LISTED - len(mismatches)]
            solves.update(found.shifts.values())
            for delta in found.deltas:
                listed = gains if found.shifts.get(delta.position) == "gained" else deltas
                if len(listed) < MAX_LISTED:
                    listed.append(delta)
            advance(until - after)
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
        deltas=sorted([*deltas, *gains][:MAX_LISTED], key=lambda delta: delta.position),
        solves=dict(solves),
    )
