"""What a run may spend, and how hard it may press a server."""

import math
from dataclasses import dataclass

from ...domain.errors import InputError
from ...providers.prices import Price

MAX_CONCURRENCY = 256
MAX_RETRIES = 20
MAX_TIMEOUT = 3600


@dataclass(frozen=True, kw_only=True)
class Limits:
    """They bear on hosted models only."""

    max_cost: float | None = None
    """US dollars for the whole run, calls in flight included."""
    price: Price | None = None
    """In place of the list price."""
    concurrency: int = 8
    rate_limit: float | None = None
    """Calls a minute, retries included."""
    timeout: float = 60
    """Seconds for each call."""
    retries: int = 4
    keep_going: bool = False
    """Blame the items, never the server, for errors that could be the fault of either."""

    def __post_init__(self) -> None:
        checks = {
            "--max-cost: give 0 or more dollars.": self.max_cost is None or 0 <= self.max_cost < math.inf,
            "--price: from Python, pass onrecord.Price(input, output).": self.price is None or callable(self.price),
            f"--concurrency: give 1 to {MAX_CONCURRENCY}.": 1 <= self.concurrency <= MAX_CONCURRENCY,
            "--rate-limit: give more than 0 calls a minute.": self.rate_limit is None or self.rate_limit > 0,
            f"--timeout: give more than 0 seconds, up to {MAX_TIMEOUT}.": 0 < self.timeout <= MAX_TIMEOUT,
            f"--retries: give 0 to {MAX_RETRIES}.": 0 <= self.retries <= MAX_RETRIES,
        }
        if problems := [problem for problem, holds in checks.items() if not holds]:
            raise InputError(" ".join(problems))


DEFAULT_LIMITS = Limits()
