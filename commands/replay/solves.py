"""Replays solves: checks each certificate, reads each question again, and tells what today's solver changes."""

from contextlib import suppress
from typing import TYPE_CHECKING, cast

import msgspec

from ...domain.arithmetic.certificate import Certificate, trace_hash
from ...domain.arithmetic.events import ProblemSolved
from ...domain.errors import StorageError, excerpt
from ...domain.events import Event, Record
from ...domain.packs.events import PackRatified
from ...packs.loader import builtin_source
from ..ratify import examine_builtin
from .base import IDENTICAL, Check, Finding, Past, compare

if TYPE_CHECKING:
    from ..solver_pool import Solver


def _solve(past: Past, record: Record, event: ProblemSolved) -> Finding:
    from ...domain.arithmetic.solver import ENGINE

    bodies = [past.pack_body(sha) for sha in event.packs]
    if fault := _inconsistency(event):
        return Finding("mismatched", fault)
    faults = _certificate_faults(event)
    if event.engine != ENGINE:
        # An older engine's rules are gone, and its packs may no longer load, so it can only be compared with today's.
        change = _change(event, _todays_solver(past).solve(event.question))
        doubt = Finding("engine_changed", f"today's checker rejects its certificate: {faults[0]}") if faults else None
        return change or doubt or IDENTICAL
    if faults:
        return Finding("mismatched", f"its certificate does not hold: {faults[0]}")
    if ("solver", event.packs) not in past.cache:
        from ..solver_pool import Solver

        past.cache["solver", event.packs] = Solver(event.packs, bodies)
    finding = compare(event, past.cache["solver", event.packs].solve(event.question, event.id))
    today = _todays_solver(past)
    if finding == IDENTICAL and today.packs != event.packs:
        return _change(event, today.solve(event.question)) or finding
    return finding


def _inconsistency(event: ProblemSolved) -> str | None:
    """What holds under any engine: the hash and the answer are the stored certificate's."""
    stored = cast(Certificate, event.certificate)  # As plain JSON it hashes as it did when it was made.
    if trace_hash(stored, event.question, event.engine, *event.packs) != event.trace_hash:
        return "its trace_hash is not that of its question, certificate, engine and packs"
    if event.answer != event.certificate.get("answer"):
        return "its answer is not the one in its certificate"
    return None


def _certificate_faults(event: ProblemSolved) -> list[str]:
    from ...domain.arithmetic.checker import check
    from ...domain.evaluation.solves import certificate_of

    try:
        return check(certificate_of(event), event.question)
    except msgspec.ValidationError as error:
        return [str(error)]


def _change(was: ProblemSolved, now: ProblemSolved) -> Finding | None:
    if was.answer == now.answer:
        return None
    kind = "gained" if was.answer is None else "lost" if now.answer is None else "changed"
    cause = "today's grammar" if was.engine == now.engine else f"{now.engine}, after {was.engine}"
    before, after = was.answer or "refused", now.answer or "refused"
    detail = f'{kind}: "{excerpt(was.question)}" was {before}, and is {after} under {cause}'
    return Finding("engine_changed", detail, kind)


def _todays_solver(past: Past) -> "Solver":
    """What `solve` would use now, found without recording anything."""
    if "today's solver" not in past.cache:
        from ...domain.arithmetic.solver import BUILTIN_GRAMMAR
        from ..solver_pool import Solver

        latest = _latest_grammars(past)
        builtin = latest.pop(BUILTIN_GRAMMAR, None)
        if builtin is None or (builtin.origin == "builtin" and builtin.source != builtin_source(BUILTIN_GRAMMAR)):
            builtin = examine_builtin(BUILTIN_GRAMMAR)
        packs = [builtin, *(latest[name] for name in sorted(latest))]
        past.cache["today's solver"] = Solver([pack.sha for pack in packs], [pack.body for pack in packs])
    return past.cache["today's solver"]


def _latest_grammars(past: Past) -> dict[str, PackRatified]:
    latest: dict[str, PackRatified] = {}
    for _, position in past.ratifications:
        with suppress(StorageError):  # Reported when replay reaches it.
            pack = past.event(position, PackRatified)
            if pack.kind == "grammar":
                latest[pack.id] = pack
    return latest


CHECKS: dict[type[Event], Check] = {ProblemSolved: _solve}
