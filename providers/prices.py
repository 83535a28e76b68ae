"""What a call costs."""

from __future__ import annotations

import logging
import math
from collections.abc import Callable
from dataclasses import astuple, dataclass
from typing import TYPE_CHECKING

from ..domain.errors import InputError, excerpt

if TYPE_CHECKING:
    from ..domain.classification.events import Call

_log = logging.getLogger("onrecord")
Pricing = Callable[["Call"], float]
"""US dollars for a call's tokens."""


@dataclass(frozen=True)
class Price:
    """US dollars for a million tokens. Reading or writing the provider's cache costs as `input` unless given."""

    input: float
    output: float
    cached: float | None = None
    cache_write: float | None = None

    def __post_init__(self) -> None:
        if not all(rate is None or (math.isfinite(rate) and rate >= 0) for rate in astuple(self)):
            raise InputError("--price: each rate must be a number of dollars, 0 or more.")

    @classmethod
    def parse(cls, written: str) -> Price:
        try:
            return cls(*(float(rate.strip().removeprefix("$")) for rate in written.split(",")))
        except (TypeError, ValueError):
            raise InputError(
                f'--price: write "{excerpt(written)}" as IN,OUT in dollars for a million tokens, such as 0.15,0.60.'
            ) from None

    def __call__(self, call: Call) -> float:
        plain = call.tokens_in - call.tokens_cached - call.tokens_cache_written
        return (
            plain * self.input
            + call.tokens_cached * (self.input if self.cached is None else self.cached)
            + call.tokens_cache_written * (self.input if self.cache_write is None else self.cache_write)
            + call.tokens_out * self.output
        ) / 1_000_000


def list_pricing(provider: str, model: str) -> Pricing | None:
    """From the table that genai-prices ships, with no network. None for a model that it lacks."""
    try:
        from genai_prices import Usage, calc_price
    except ImportError:
        _log.warning("List prices come with an extra. Run: pip install 'onrecord[%s]'", provider)
        return None
    try:
        trial = calc_price(Usage(input_tokens=1000, output_tokens=1000), model, provider_id=provider)
    except LookupError:
        return None

    def price(call: Call) -> float:
        usage = Usage(
            input_tokens=call.tokens_in,
            cache_read_tokens=call.tokens_cached,
            cache_write_tokens=call.tokens_cache_written,
            output_tokens=call.tokens_out,
        )
        return float(calc_price(usage, model, provider_id=provider).total_price)

    return price if trial.total_price else None
