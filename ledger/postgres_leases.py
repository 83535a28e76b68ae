"""Who is working on which item of a job, and what they have spent. These rows are not part of the record.

Every time is the server's, so the workers' clocks need not agree. Every step is safe to repeat after a lost connection.
"""

import time
import uuid
from collections.abc import Callable, Sequence
from typing import Any, Literal

from .postgres import Cursor, Result, Server

LEASE_SECONDS = 10.0
"""A worker that is silent for this long is taken for dead."""

# Nobody could renew while the server was down, so a restart renews everyone.
_LAST_ALIVE = """CASE WHEN gone THEN seen_at
ELSE greatest(seen_at, pg_postmaster_start_time()) + make_interval(secs => %(lease)s) END"""
_ALIVE = f"NOT gone AND {_LAST_ALIVE} > clock_timestamp()"
_ONGOING = f"""SELECT 1 FROM lease_holders
WHERE job = %(job)s AND {_LAST_ALIVE} > clock_timestamp() - make_interval(secs => %(started_ago)s) LIMIT 1"""
_RENEW = """INSERT INTO lease_holders VALUES (%(job)s, %(worker)s, clock_timestamp(), false, 0, 0)
ON CONFLICT (job, worker) DO UPDATE SET seen_at = clock_timestamp()"""
_ORPHANS = f"""SELECT item FROM leases WHERE job = %(job)s AND NOT done AND worker IN (
SELECT worker FROM lease_holders WHERE job = %(job)s AND worker != %(worker)s AND (gone OR %(judge)s) AND NOT ({_ALIVE})
) LIMIT %(most)s"""
_CLAIMED = "SELECT item FROM leases WHERE job = %(job)s AND NOT done AND worker = %(worker)s AND claim = %(claim)s"
_TAKE_OVER = f"""UPDATE leases SET worker = %(worker)s, claim = %(claim)s
WHERE job = %(job)s AND NOT done AND item IN ({_ORPHANS}) RETURNING item"""
_TAKE_NEW = """INSERT INTO leases SELECT %(job)s, wanted.item, %(worker)s, %(claim)s, false
FROM unnest(%(wanted)s::text[]) WITH ORDINALITY AS wanted(item, place)
WHERE (SELECT 1 FROM leases WHERE job = %(job)s AND item = wanted.item) IS NULL
ORDER BY place LIMIT %(most)s RETURNING item"""
_ACCOUNT = """UPDATE lease_holders SET spent_usd = %(spent)s, reserved_usd = %(reserved)s
WHERE job = %(job)s AND worker = %(worker)s"""
# What a dead worker had set aside stays counted, since its calls may have been charged.
_OTHERS = f"""SELECT coalesce(sum(spent_usd + reserved_usd), 0), coalesce(sum(reserved_usd) FILTER (WHERE {_ALIVE}), 0)
FROM lease_holders WHERE job = %(job)s AND worker != %(worker)s"""

Outcome = Literal["granted", "not yet", "refused"]


class Leases:
    """One worker's part in one job. A job, with its budget, lasts for as long as any of its workers does."""

    def __init__(self, server: Server, job: str) -> None:
        self._server = server
        self._names: dict[str, Any] = {"job": job, "worker": uuid.uuid4().hex, "lease": LEASE_SECONDS}
        self._claims = 0

    def join(self, started_ago: float) -> None:
        """Join the job, or begin it afresh. Its budget carries on if it was going when this worker started."""

        def join(cursor: Cursor) -> None:
            if not self._run(cursor, _ONGOING, started_ago=0):
                self._run(cursor, "DELETE FROM leases WHERE job = %(job)s")
            if not self._run(cursor, _ONGOING, started_ago=started_ago):
                self._run(cursor, "DELETE FROM lease_holders WHERE job = %(job)s")
            self._run(cursor, _RENEW)

        self._alone(join)

    def renew(self) -> None:
        self._query(_RENEW)

    def leave(self) -> None:
        """Frees at once whatever this worker has not finished."""
        sql = "UPDATE lease_holders SET gone = true, seen_at = now() WHERE job = %(job)s AND worker = %(worker)s"
        self._query(sql)

    def claim(self, wanted: Sequence[str], most: int) -> list[str]:
        """Up to `most` items: a dead worker's if there are any, else the first of `wanted` that nobody has had."""
        self._claims += 1
        values = {"claim": self._claims, "wanted": list(wanted), "most": most}

        def claim(cursor: Cursor) -> list[Any]:
            return (
                self._run(cursor, _CLAIMED, **values)
                or self._run(cursor, _TAKE_OVER, judge=self._may_judge(), **values)
                or self._run(cursor, _TAKE_NEW, **values)
            )

        return [item for (item,) in self._alone(claim)]

    def finish(self, items: Sequence[str]) -> None:
        self._query("UPDATE leases SET done = true WHERE job = %(job)s AND item = ANY(%(items)s)", items=list(items))

    def others_busy(self) -> bool:
        return bool(
            self._query("SELECT 1 FROM leases WHERE job = %(job)s AND NOT done AND worker != %(worker)s LIMIT 1")
        )

    def any_orphan(self) -> bool:
        return bool(self._query(_ORPHANS, judge=self._may_judge(), most=1))

    def reserve(self, spent: float, reserved: float, cap: float) -> Outcome:
        """Raise this worker's totals, unless all workers' together would pass `cap`."""

        def reserve(cursor: Cursor) -> Outcome:
            [(others, in_flight)] = self._run(cursor, _OTHERS)
            excess = others + spent + reserved - cap
            if excess > 0:
                return "not yet" if excess < in_flight else "refused"
            self._run(cursor, _ACCOUNT, spent=spent, reserved=reserved)
            return "granted"

        return self._alone(reserve)

    def settle(self, spent: float, reserved: float) -> None:
        self._query(_ACCOUNT, spent=spent, reserved=reserved)

    def _may_judge(self) -> bool:
        """After an outage of its own, a worker gives the others a whole lease in which to come back."""
        return time.monotonic() - self._server.restored_at > LEASE_SECONDS

    def _alone(self, step: Callable[[Cursor], Result]) -> Result:
        def run() -> Result:
            with self._server.session() as cursor:
                self._run(cursor, "SELECT pg_advisory_xact_lock(hashtextextended(current_schema() || %(job)s, 0))")
                return step(cursor)

        return self._server.retrying(run)

    def _run(self, cursor: Cursor, sql: str, **values: object) -> list[Any]:
        cursor.execute(sql.encode(), self._names | values)
        return cursor.fetchall() if cursor.description else []

    def _query(self, sql: str, **values: object) -> list[Any]:
        return self._server.query(sql, self._names | values)
