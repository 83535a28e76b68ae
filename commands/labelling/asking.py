"""Asks models without recording anything: for audits, evaluations and extractions, which keep their own events."""

from collections.abc import Sequence

from msgspec import Struct

from ...domain.classification.classifier import Classifier, Evidence, Target
from ...domain.classification.replies import BadReplyError, Reading
from ...domain.classification.request import Parameters, Schema, request_template
from ...domain.errors import InputError
from ...providers.base import Reply
from ...providers.registry import is_hosted
from ..store import Store
from .budget import Budget, OwnBudget
from .dispatch import Dispatcher
from .limits import DEFAULT_LIMITS, Limits
from .models import Endpoint, endpoint_for, labelling_endpoint, provider_for, require_model


class Trial(Struct, frozen=True):
    """One text under one version. It has a `reading` or a `failure`; no keyword fallback stands in."""

    reply: Reply
    reading: Reading | None
    failure: str | None = None


class Trials(Struct, frozen=True):
    results: list[Trial | None]
    """One for each text, in order. None where the budget ran out first."""
    cost_usd: float | None
    stopped: bool


def label_texts(
    store: Store,
    classifier: Classifier,
    texts: Sequence[str],
    limits: Limits = DEFAULT_LIMITS,
    *,
    budget: Budget | None = None,
) -> Trials:
    """Label each text afresh, even one that repeats. Raises `ProviderError` for a fault of the whole run."""
    require_model(classifier)
    title = f"Asking {classifier.version}"
    inputs = [classifier.model_input(text) for text in texts]
    if is_hosted(classifier.pack.model):
        replies = _hosted_replies(store, labelling_endpoint(store, classifier, limits), inputs, limits, budget, title)
    else:
        replies = _local_replies(store, classifier, inputs, title)
    results = [reply and read_trial(classifier, text, reply) for text, reply in zip(texts, replies, strict=True)]
    return Trials(results, total_cost(replies), None in results)


def read_trial(classifier: Classifier, text: str, reply: Reply) -> Trial:
    """Pure, so a replay check can call it on a recorded reply."""
    if reply.fault is not None:
        return Trial(reply, None, reply.fault)
    evidence = Evidence(source="keyword" if classifier.pack.model == "keyword" else "model", reply=reply.text)
    try:
        label = classifier.classify(Target("", None, text, 0, ""), evidence)
    except BadReplyError as error:
        return Trial(reply, None, error.reason)
    return Trial(reply, Reading(label.labels, label.confidence, label.verbal_style))


def ask(
    store: Store,
    model: str,
    system: str,
    text: str,
    schema: Schema,
    *,
    parameters: Parameters | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> Reply:
    """One structured call to a hosted `model`. `text` is marked off as data. The caller checks the reply's JSON."""
    [reply] = ask_each(store, model, system, [text], schema, parameters=parameters, limits=limits)
    if reply is None:
        raise InputError("--max-cost: this call could cost more than that, so it was not made. Raise the cap.")
    return reply


def ask_each(
    store: Store,
    model: str,
    system: str,
    texts: Sequence[str],
    schema: Schema,
    *,
    parameters: Parameters | None = None,
    limits: Limits = DEFAULT_LIMITS,
    budget: Budget | None = None,
) -> list[Reply | None]:
    """`ask` for many texts at once. None where the budget ran out first."""
    endpoint = endpoint_for(store, model, request_template(model, system, schema, parameters or {}), limits)
    return _hosted_replies(store, endpoint, texts, limits, budget, f"Asking {model}")


def total_cost(replies: Sequence[Reply | None]) -> float | None:
    """None when any is unknown."""
    costs = [reply.call.cost_usd for reply in replies if reply is not None]
    return None if None in costs else round(sum(cost or 0.0 for cost in costs), 8)


def _hosted_replies(
    store: Store, endpoint: Endpoint, texts: Sequence[str], limits: Limits, budget: Budget | None, title: str
) -> list[Reply | None]:
    replies: list[Reply | None] = [None] * len(texts)
    with store.progress(title, len(texts)) as advance:

        def deliver(index: int, reply: Reply) -> None:
            replies[index] = reply
            advance(1)

        Dispatcher(endpoint, limits, budget or OwnBudget(limits.max_cost), deliver).run(enumerate(texts))
    return replies


def _local_replies(store: Store, classifier: Classifier, texts: Sequence[str], title: str) -> list[Reply | None]:
    replies: list[Reply | None] = []
    provider = provider_for(store, classifier)
    with store.progress(title, len(texts)) as advance:
        for start in range(0, len(texts), provider.batch):
            replies += provider.label(texts[start : start + provider.batch])
            advance(len(replies) - start)
    return replies
