"""When a failed call is tried again."""

import random

from ...providers.base import CallError

FIRST_WAIT = 0.5
MAX_WAIT = 30.0
"""Also the cap on a server's Retry-After."""
MAYBE_CHARGED = frozenset({"timeout", "connection_lost", "bad_response"})
"""The server may have done the work, so the budget keeps what the call set aside."""


def wait_before_retry(error: CallError, attempts: int, retries: int, *, answered: bool) -> float | None:
    """Seconds to wait after `attempts` failed attempts, or None to give up. `answered`: any call of the run was."""
    too_far_off = error.wait is not None and error.wait > MAX_WAIT
    never_up = error.reason == "unreachable" and not answered
    if too_far_off or never_up or error.reason in ("timeout", "bad_response"):
        retries = min(retries, 1)
    elif error.reason == "rate_limited" and error.wait is not None:
        # A server that names a time is working, and the calls that it lets through may be those of other items.
        retries *= 2
    if not error.retry or attempts > retries:
        return None
    back_off = FIRST_WAIT * random.uniform(0.5, 1)
    return min(back_off * 2 ** (attempts - 1) if error.wait is None else max(error.wait, back_off), MAX_WAIT)
