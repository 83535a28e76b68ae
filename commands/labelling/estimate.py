"""What a run would call and cost. It makes no call, records nothing, and needs no key."""

from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from ...domain.classification.classifier import Classifier
from ...domain.classification.events import Call
from ...domain.classification.items import fingerprint
from ...domain.classification.request_size import likely_fixed_tokens, likely_reply_tokens, likely_tokens
from ...providers.registry import is_hosted
from ..store import Store
from .limits import Limits
from .models import Endpoint, labelling_endpoint
from .pending import PAGE, pending
from .staging import Stage, Staged

LEAST_CACHED_TOKENS = 1024
"""Providers do not cache a shorter start, and some models need more."""


class Estimate(Struct, frozen=True, kw_only=True):
    """It has the counts of a `Run`, so that one reader serves both. Token counts are guesses from the texts' size."""

    version: str
    task: str
    model: str
    dry_run: bool = True
    items: int
    classified: int = 0
    cached: int
    failed: int = 0
    rejected: int = 0
    calls: int
    """Items that need the model."""
    tokens_in: int = 0
    tokens_out: int = 0
    cost_usd: float | None = 0.0
    """With no help from the provider's cache. None when the price is unknown."""
    cost_usd_with_cache: float | None = 0.0
    """If the provider serves the prompt's fixed part from its cache."""


def estimate(store: Store, classifier: Classifier, texts: Iterable[str | None], limits: Limits) -> Estimate:
    """`texts` has an entry for each item: None for one that needs no call."""
    pack = classifier.pack
    endpoint = labelling_endpoint(store, classifier, limits) if is_hosted(pack.model) else None
    items = calls = text_tokens = 0
    for text in texts:
        items += 1
        if text is not None:
            calls += 1
            text_tokens += likely_tokens(text)
    counts = Estimate(
        version=pack.version, task=pack.task, model=pack.model, items=items, cached=items - calls, calls=calls
    )
    return _priced(counts, endpoint, text_tokens) if endpoint and calls else counts


def _priced(counts: Estimate, endpoint: Endpoint, text_tokens: int) -> Estimate:
    fixed = likely_fixed_tokens(endpoint.template)
    reply = min(likely_reply_tokens(endpoint.template.schema), endpoint.max_tokens)
    counts = replace(counts, tokens_in=fixed * counts.calls + text_tokens, tokens_out=reply * counts.calls)
    if endpoint.pricing is None:
        return replace(counts, cost_usd=None, cost_usd_with_cache=None)
    # Priced as so many average calls, because some rates rise with the size of one call.
    average = Call(tokens_in=round(counts.tokens_in / counts.calls), tokens_out=reply)
    plain = endpoint.pricing(average)
    cached = endpoint.pricing(replace(average, tokens_cached=fixed)) if fixed >= LEAST_CACHED_TOKENS else plain
    return replace(
        counts,
        cost_usd=round(plain * counts.calls, 8),
        cost_usd_with_cache=round(plain + cached * (counts.calls - 1), 8),
    )


def recorded_texts(store: Store, classifier: Classifier, ids: Iterable[str]) -> Iterator[str | None]:
    """For each recorded item, the text that the model would be sent."""
    return (job.target.text if job and job.reply is None else None for job in pending(store, classifier, ids))


def staged_texts(store: Store, classifier: Classifier, stage: Stage) -> Iterator[str | None]:
    """The same for rows that are not recorded yet. Those of an erased subject or item are left out."""
    rows = (staged for page in stage.pages() for staged in page)
    if not store.exists():
        yield from (staged.row.text for staged in rows)
        return
    while page := list(islice(rows, PAGE)):
        with store.reading():
            page = [staged for staged in page if not _erased(store, classifier.task, staged)]
            kept = [(staged.row.text, _unchanged_id(store, classifier.task, staged)) for staged in page]
            known = [item for _, item in kept if item is not None]
            needed = dict(zip(known, recorded_texts(store, classifier, known), strict=True))
        yield from (text if item is None else needed[item] for text, item in kept)


def _erased(store: Store, task: str, staged: Staged) -> bool:
    sql = "SELECT 1 FROM tombstones WHERE kind = ? AND task = ? AND name = ?"
    return any(store.query(sql, key) for key in (("subject", "", staged.row.subject), ("item", task, staged.row.id)))


def _unchanged_id(store: Store, task: str, staged: Staged) -> str | None:
    """The row's id, if it is recorded with this very text."""
    row = staged.row
    key = row.id or fingerprint(row.subject, row.facts.at, row.details.scenario, row.text, staged.repeat or 0)
    found = store.query(
        "SELECT i.id FROM items AS i JOIN texts AS t ON t.position = i.text_position AND t.name = 'text' "
        f"WHERE i.{'id' if row.id else 'fingerprint'} = ? AND +i.task = ? AND t.text = ?",
        (key, task, row.text),
    )
    return found[0][0] if found else None
