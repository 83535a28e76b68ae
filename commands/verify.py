"""Check that the ledger is what was written."""

from msgspec import Struct, structs

from ..ledger.chain import parse_head
from ..ledger.verification import lenient_text, verify_chain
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
    edited = _edited_projections(store) if chain.ok and projections else ()
    if not edited:
        return chain
    problem = f"The events are whole, but they do not give what is in {', '.join(edited)}. Run `onrecord rebuild`."
    return structs.replace(chain, ok=False, problem=problem, edited_projections=edited)


def last_position(store: Store) -> int:
    """As `Store.head`, even where the last event's hash was altered past reading."""
    with store.file.reading() as connection, lenient_text(connection):
        return store.head()


def walk_chain(store: Store, kept: tuple[int, str] | None = None) -> Verification:
    with store.progress("Verifying", last_position(store)) as advance:
        report = verify_chain(store.log.chain, kept, advance)
    if report.fault is None:
        return Verification(True, report.events, report.head, None, None, report.erased)
    problem = f"Event {report.fault.position}: {report.fault.problem}."
    return Verification(False, report.events, report.head, report.fault.position, problem, report.erased)


def _edited_projections(store: Store) -> tuple[str, ...]:
    # Only current projections are compared, so a checkpoint that was set back would hide an edit.
    with store.reading():
        pass
    return tuple(store.runner.edited())
