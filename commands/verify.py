"""Check that the ledger is what was written."""

from msgspec import Struct, structs

from ..ledger.chain import parse_head
from ..ledger.verification import verify_chain
from .store import Store


class Verification(Struct, frozen=True):
    ok: bool
    events: int
    head: str
    first_bad: int | None
    """The position of the first event that is not what was written."""
    problem: str | None
    erased: int
    edited_projections: tuple[str, ...] = ()


def verify(store: Store, head: str | None = None, *, projections: bool = False) -> Verification:
    """Walk the chain. `head` is one kept from an earlier run: only that shows a cut tail or a rewritten chain."""
    kept = None if head is None else parse_head(head)
    store.reconcile()
    chain = walk_chain(store, kept)
    edited = tuple(store.runner.edited()) if chain.ok and projections else ()
    if not edited:
        return chain
    problem = f"The events are whole, but they do not give what is in {', '.join(edited)}. Run `onrecord rebuild`."
    return structs.replace(chain, ok=False, problem=problem, edited_projections=edited)


def walk_chain(store: Store, kept: tuple[int, str] | None = None) -> Verification:
    with store.progress("Verifying", store.head()) as advance:
        report = verify_chain(store.log.chain, kept, advance)
    if report.fault is None:
        return Verification(True, report.events, report.head, None, None, report.erased)
    problem = f"Event {report.fault.position}: {report.fault.problem}."
    return Verification(False, report.events, report.head, report.fault.position, problem, report.erased)
