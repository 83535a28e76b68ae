"""Reads an HTTP error: is it the fault of one item, of the whole run, or too early to say?"""

import math
import re
import time
from collections.abc import Mapping
from email.utils import parsedate_to_datetime

from ..domain.classification.events import Call
from ..domain.errors import ProviderError
from .base import CallError, Reply

_QUOTA = re.compile(
    r"insufficient.(quota|credit|funds|balance)|quota.{0,20}exhausted|exhausted.{0,20}quota"
    r"|billing_|credit balance|(usage|spend|spending).limit",
    re.IGNORECASE,
)
_TOO_LONG = re.compile(r"context.(length|window|size)|too (long|large)|too many tokens|above_max_length", re.IGNORECASE)
_FILTERED = re.compile(r"content.(filter|policy|management)|usage policy|invalid_prompt|moderation", re.IGNORECASE)
_BAD_KEY = re.compile(r"(invalid|incorrect).(x.)?api.key|api.key.not.valid", re.IGNORECASE)
_NO_MODEL = re.compile(r"model.{0,220}(not.found|does not exist)|(invalid|unknown).model", re.IGNORECASE)
_BAD_SETTING = re.compile(
    r"unsupported.(parameter|value)|response_format|output_config|json_schema|max_tokens(: | is too large)",
    re.IGNORECASE,
)


def read_error(status: int, headers: Mapping[str, str], said: str, *, model: str, prefix: str) -> Reply:
    """The failed reply of an item at fault. Any other error is raised. `prefix` starts the provider's variables."""
    cause = f"HTTP {status}: {said}"
    client_error = 400 <= status < 500
    wait = _retry_after(headers)
    # Some servers call their rate limit a quota, but they also say when to come back.
    out_of_quota = status == 429 and wait is None and "quota" in said.casefold()
    if status == 402 or out_of_quota or (client_error and _QUOTA.search(said)):
        raise ProviderError(f"{model}: the quota or credit is used up ({cause}). Check the account's plan and billing.")
    if status in (400, 403, 422) and _FILTERED.search(said):
        return Reply(text=None, call=Call(), fault="refused", error=cause)
    if status in (401, 403) or (client_error and _BAD_KEY.search(said)):
        raise ProviderError(f"{model}: authentication failed or access was denied ({cause}). Check {prefix}_API_KEY.")
    if status in (404, 405, 501) or (client_error and _NO_MODEL.search(said)):
        raise ProviderError(
            f"{model}: the model was not found ({cause}). Check the model id in the pack, and {prefix}_BASE_URL."
        )
    if status in (400, 422) and _BAD_SETTING.search(said):
        raise ProviderError(
            f"{model}: the server does not take this request ({cause}). Check the pack's parameters, and that the "
            "model can reply to a JSON schema."
        )
    if status == 413 or (status != 429 and status < 502 and _TOO_LONG.search(said)):
        return Reply(text=None, call=Call(), fault="too_long", error=cause)
    passing = status in (408, 409, 429) or status >= 500
    retry = {"true": True, "false": False}.get(headers.get("x-should-retry", ""), passing)
    reason = "rate_limited" if status == 429 else "server_error" if passing else "bad_request"
    raise CallError(cause, reason=reason, retry=retry, wait=wait)


def _retry_after(headers: Mapping[str, str]) -> float | None:
    """Seconds, from milliseconds, seconds or a date."""
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        try:
            seconds = float(headers.get(name, "")) * unit
        except ValueError:
            continue
        return None if math.isnan(seconds) else max(seconds, 0)
    try:
        return max(parsedate_to_datetime(headers.get("retry-after", "")).timestamp() - time.time(), 0)
    except (ValueError, OverflowError):
        return None
