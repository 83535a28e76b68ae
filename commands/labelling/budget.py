"""Keeps a run under its cap: each call first sets aside the most that it could cost."""

from typing import Protocol

from msgspec.structs import replace

from ...domain.classification.events import Call
from ...domain.classification.request import Request
from ...domain.classification.request_size import most_fixed_tokens
from ...providers.prices import Pricing


class Budget(Protocol):
    def reserve(self, usd: float) -> bool:
        """Set `usd` aside, unless that would pass the cap."""
        ...

    def settle(self, reserved: float, spent: float) -> None:
        """Give back what a call set aside, and count what it cost."""
        ...


class OwnBudget:
    """The budget of one process. Pass the same one to several steps to cap them together."""

    def __init__(self, cap: float | None) -> None:
        self._cap = cap
        self._taken = 0.0

    def reserve(self, usd: float) -> bool:
        if self._cap is not None and self._taken + usd > self._cap:
            return False
        self._taken += usd
        return True

    def settle(self, reserved: float, spent: float) -> None:
        self._taken += spent - reserved


class Meter:
    """Prices the calls of one run, which differ only in their text."""

    def __init__(self, pricing: Pricing | None, template: Request, max_tokens: int) -> None:
        self._pricing = pricing
        self._max_tokens = max_tokens
        self._fixed_tokens = most_fixed_tokens(template)
        self._counted = False
        self._overrun = 0.0

    def worst_case(self, request: Request) -> float:
        if self._pricing is None:
            return 0.0
        tokens = self._fixed_tokens + len(request.user.encode())
        plain = Call(tokens_in=tokens, tokens_out=self._max_tokens)
        return max(self._pricing(plain), self._pricing(replace(plain, tokens_cache_written=tokens)), self._overrun)

    def priced(self, call: Call, reserved: float) -> Call:
        """The call with its cost, which stays unknown without a price or without the server's count of tokens."""
        if call.tokens_in:
            # Any call's input holds the fixed part, so its count is a closer bound than the part's bytes.
            self._fixed_tokens = min(self._fixed_tokens, call.tokens_in) if self._counted else call.tokens_in
            self._counted = True
        if call.cost_usd is None and self._pricing is not None and (call.tokens_in or _is_free(self._pricing)):
            call = replace(call, cost_usd=round(self._pricing(call), 10))
        if (call.cost_usd or 0) > reserved:
            self._overrun = max(self._overrun, call.cost_usd or 0)
        return call


def _is_free(pricing: Pricing) -> bool:
    return pricing(Call(tokens_in=1, tokens_out=1)) == 0
