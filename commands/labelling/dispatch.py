"""Calls a hosted model for many texts at once, within the limits.

One thread decides everything: what starts, what it may cost, what is tried again. Each call waits for the network in a
thread of its own, which touches nothing else.
"""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from queue import Empty, SimpleQueue
from typing import Generic, TypeVar

from msgspec.structs import replace

from ...domain.classification.events import Call
from ...domain.classification.request import Request
from ...domain.errors import ProviderError
from ...providers.base import CallError, Reply
from .budget import Budget, Meter
from .callers import Callers
from .limits import Limits
from .models import Endpoint
from .retrying import MAYBE_CHARGED, wait_before_retry

Key = TypeVar("Key")
TICK_SECONDS = 0.1
LANDING_SECONDS = 1.5
"""How long a run that is stopping waits for calls that it has paid for."""
OUTAGE = 8
"""So many items failing with no answer in between are the server's fault."""
OUTAGE_AT_THE_END = 3
"""The same for the last items of a run, after which no answer could come."""
LOOK_AHEAD = 500
"""Before it calls a streak of failures an outage, a run tries the item this much further on, or its last."""
MAX_WAITING = 500
KEEP_GOING_HINT = " If the texts are at fault, --keep-going records them as failed and goes on."
_Flight = tuple[int, int]
"""One attempt: its task's number, and which attempt it is."""


@dataclass(eq=False)
class _Task(Generic[Key]):
    key: Key
    request: Request
    number: int
    attempts: int = 0
    due: float = 0.0
    """When it may be tried again, or while in flight, when it is given up."""
    reserved: float = 0.0
    error: CallError | None = None


class Dispatcher(Generic[Key]):
    """Hands each text's reply to `deliver`, in the thread that calls `run`.

    An item whose retries ran out is held until another is answered, which shows that the fault was its own. So a
    server that is down raises `ProviderError`, and fails no item. `failed_before` spares an item that proof.
    """

    def __init__(
        self,
        endpoint: Endpoint,
        limits: Limits,
        budget: Budget,
        deliver: Callable[[Key, Reply], None],
        failed_before: Callable[[Key, str], bool] = lambda key, reason: False,
    ) -> None:
        self._endpoint, self._limits, self._budget = endpoint, limits, budget
        self._deliver, self._failed_before = deliver, failed_before
        self._meter = Meter(endpoint.pricing, endpoint.template, endpoint.max_tokens)
        self._landed: SimpleQueue[tuple[_Flight, Reply | BaseException]] = SimpleQueue()
        self._flying: dict[_Flight, _Task[Key]] = {}
        self._waiting: list[_Task[Key]] = []
        self._held: list[_Task[Key]] = []
        self._failing: set[_Task[Key]] = set()
        """Those that failed since the last answer."""
        self._taken = self._last_answered = 0
        """Tasks are numbered from 1 as they are taken."""
        self._counted = self._drained = self._spent = False
        self._not_before = 0.0
        self._work: Iterator[tuple[Key, str]] = iter(())
        self._passed_over: deque[tuple[Key, str]] = deque()
        self._looking_ahead = False

    def run(self, work: Iterable[tuple[Key, str]], tick: Callable[[], None] = lambda: None) -> bool:
        """Whether all was done, rather than stopped by the budget."""
        self._endpoint.check_price(self._limits)
        self._work, self._drained = iter(work), False
        callers = Callers()
        try:
            while True:
                pause = self._launch(callers)
                if self._spent or not (self._flying or self._waiting or self._wants_more() or self._look_ahead()):
                    break
                self._collect(pause)
                tick()
        except (KeyboardInterrupt, ProviderError):
            self._land()
            raise
        finally:
            callers.close()
        if not self._spent:
            self._judge_held()
        return not self._spent

    def _launch(self, callers: Callers) -> float:
        """Start every call that may start. Gives the seconds until it is worth looking again."""
        # Under a cap the first call goes alone, to learn how this server counts tokens.
        width = self._limits.concurrency if self._counted or self._limits.max_cost is None else 1
        while len(self._flying) < width and (task := self._next_task()):
            if (early := self._not_before - time.monotonic()) > 0:
                return min(early, TICK_SECONDS)
            self._endpoint.model.connect()
            if self._limits.max_cost is not None:
                task.reserved = self._meter.worst_case(task.request)
                if not self._budget.reserve(task.reserved):
                    self._spent = not self._flying
                    break
            self._start(task, callers)
        return TICK_SECONDS

    def _next_task(self) -> _Task[Key] | None:
        now = time.monotonic()
        task = next((task for task in self._waiting if task.due <= now), None)
        if task is not None or not self._wants_more():
            return task
        entry = self._passed_over.popleft() if self._passed_over else next(self._work, None)
        if entry is None:
            self._drained = True
            return None
        return self._take(*entry)

    def _take(self, key: Key, text: str) -> _Task[Key]:
        self._taken += 1
        self._waiting.append(_Task(key, self._endpoint.request(text), self._taken))
        return self._waiting[-1]

    def _look_ahead(self) -> bool:
        """Neighbours in a file tend to share a fault, so one call goes to a distant item. Whether there is one."""
        if self._drained or self._looking_ahead or self._held_for("rate_limited"):
            return False
        self._passed_over.extend(islice(self._work, LOOK_AHEAD - len(self._passed_over)))
        if not self._passed_over:
            self._drained = True
            return False
        self._looking_ahead = True
        self._take(*self._passed_over.pop())
        return True

    def _wants_more(self) -> bool:
        return not self._drained and len(self._failing) < OUTAGE and len(self._waiting) < MAX_WAITING

    def _start(self, task: _Task[Key], callers: Callers) -> None:
        now = time.monotonic()
        self._waiting.remove(task)
        task.attempts += 1
        # An SDK's timeout is for each read, so a server that trickles its reply would never reach it.
        task.due = now + self._limits.timeout + TICK_SECONDS
        if self._limits.rate_limit:
            self._not_before = now + 60 / self._limits.rate_limit
        flight = task.number, task.attempts
        self._flying[flight] = task
        callers.start(lambda: self._call(flight, task.request))

    def _call(self, flight: _Flight, request: Request) -> None:
        started = time.monotonic()
        try:
            reply = self._endpoint.model.ask(request, self._limits.timeout)
            latency_ms = round((time.monotonic() - started) * 1000)
            outcome = replace(reply, call=replace(reply.call, latency_ms=latency_ms))
        except BaseException as error:  # It is raised again in the thread that decides.
            outcome = error
        self._landed.put((flight, outcome))

    def _collect(self, seconds: float) -> None:
        with suppress(Empty):
            self._settle(*self._landed.get(timeout=seconds))
            while True:
                self._settle(*self._landed.get_nowait())
        now = time.monotonic()
        for flight in [flight for flight, task in self._flying.items() if task.due < now]:
            self._settle(flight, CallError(f"the call timed out after {self._limits.timeout:g} s", reason="timeout"))

    def _settle(self, flight: _Flight, outcome: Reply | BaseException) -> None:
        task = self._flying.pop(flight, None)
        if task is None:
            return
        if isinstance(outcome, Reply):
            call = self._meter.priced(outcome.call, task.reserved)
            self._charge(task, call.cost_usd)
            self._last_answered = max(self._last_answered, task.number)
            self._counted |= call.cost_usd is None or call.tokens_in > 0 or outcome.fault is None
            self._failing.clear()
            self._looking_ahead = False
            self._deliver(task.key, replace(outcome, call=call))
            self._release_held()
        elif isinstance(outcome, CallError):
            self._charge(task, None if outcome.reason in MAYBE_CHARGED else 0.0)
            self._retry_or_hold(task, outcome)
        else:
            self._charge(task, 0.0)
            raise outcome from None

    def _charge(self, task: _Task[Key], cost_usd: float | None) -> None:
        if self._limits.max_cost is not None:
            self._budget.settle(task.reserved, task.reserved if cost_usd is None else cost_usd)

    def _retry_or_hold(self, task: _Task[Key], error: CallError) -> None:
        task.error = error
        own_fault = self._is_own_fault(task, error)
        if not own_fault:
            self._failing.add(task)
        retries = 0 if self._looking_ahead else self._limits.retries
        wait = wait_before_retry(error, task.attempts, retries, answered=self._last_answered > 0)
        if wait is not None:
            task.due = time.monotonic() + wait
            self._waiting.append(task)
            if error.reason == "rate_limited":
                # The limit is the account's, so every call waits.
                self._not_before = max(self._not_before, task.due)
        elif own_fault:
            self._fail(task)
        elif error.reason == "unreachable":
            raise self._outage(error)
        else:
            self._held.append(task)

    def _is_own_fault(self, task: _Task[Key], error: CallError) -> bool:
        if error.reason == "unreachable":
            return False
        taken_on_trust = self._limits.keep_going and error.reason != "rate_limited"
        return taken_on_trust or self._failed_before(task.key, error.reason)

    def _held_for(self, reason: str) -> bool:
        return all(task.error and task.error.reason == reason for task in self._held)

    def _judge_held(self) -> None:
        """Nothing is left that could be answered, so the rest of the run is all the evidence there is."""
        if self._held and (error := self._held[-1].error):
            at_the_end = sum(task.number > self._last_answered for task in self._held)
            if self._held_for("bad_request"):
                # The server is up, and requests differ only in their text.
                items_at_fault = self._last_answered > 0 or len(self._held) == 1
            else:
                items_at_fault = self._last_answered > 0 and at_the_end < OUTAGE_AT_THE_END
            if not (self._drained and items_at_fault):
                raise self._outage(error)
        self._release_held()

    def _release_held(self) -> None:
        while self._held:
            self._fail(self._held.pop(0))

    def _fail(self, task: _Task[Key]) -> None:
        self._failing.discard(task)
        if error := task.error:
            self._deliver(task.key, Reply(text=None, call=Call(), fault=error.reason, error=str(error)))

    def _outage(self, error: CallError) -> ProviderError:
        state = "rejects the requests" if error.reason == "bad_request" else "is unavailable"
        advice = "Lower --concurrency or set --rate-limit" if error.reason == "rate_limited" else "Check the server"
        message = f"{self._endpoint.name} {state}: {str(error).rstrip('.')}. {advice}, then try again."
        if error.reason in ("unreachable", "rate_limited"):
            return ProviderError(message)
        return ProviderError(message + KEEP_GOING_HINT)

    def _land(self) -> None:
        self._held.clear()
        deadline = time.monotonic() + LANDING_SECONDS
        while self._flying and (left := deadline - time.monotonic()) > 0:
            with suppress(ProviderError):
                self._collect(left)
            self._held.clear()
