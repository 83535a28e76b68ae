"""Check that the ledger is what was written."""

from msgspec import Struct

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
    with store.progress("Verifying", store.head()) as advance:
        report = verify_chain(store.log.chain, kept, advance)
    if report.fault is not None:
        problem = f"Event {report.fault.position}: {report.fault.problem}."
        return Verification(False, report.events, report.head, report.fault.position, problem, report.erased)
    edited = tuple(store.runner.edited()) if projections else ()
    problem = f"The events are whole, but they do not give what is in {', '.join(edited)}. Run `onrecord rebuild`."
    return Verification(
        not edited, report.events, report.head, None, problem if edited else None, report.erased, edited
    )
