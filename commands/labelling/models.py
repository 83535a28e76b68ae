"""The model behind a version, loaded once for each open ledger."""

import threading
from dataclasses import dataclass

from msgspec.structs import replace

from ...domain.classification.classifier import Classifier
from ...domain.classification.request import Request, labelling_template
from ...domain.errors import InputError
from ...providers.base import HostedModel, Provider
from ...providers.prices import Pricing
from ...providers.registry import build_hosted, build_provider, registered_model
from ..store import Store
from .limits import Limits

_loading = threading.Lock()


@dataclass(frozen=True)
class Endpoint:
    """A hosted model, with all of its request but the text."""

    name: str
    model: HostedModel
    template: Request
    max_tokens: int
    pricing: Pricing | None

    def request(self, text: str) -> Request:
        return replace(self.template, text=text)

    def check_price(self, limits: Limits) -> None:
        if limits.max_cost is not None and self.pricing is None:
            raise InputError(
                f"--max-cost: the price of {self.name} is unknown, so the cap cannot be kept. Give it with "
                "--price IN,OUT in dollars for a million tokens (0,0 for a free server). Nothing was recorded."
            )


def require_model(classifier: Classifier) -> None:
    if classifier.pack.model == "external":
        raise InputError(
            f"{classifier.version} holds labels made elsewhere and has no model to call. Bring labels in with "
            f"`onrecord import FILE --prompt {classifier.version}`, or choose another version with --prompt."
        )


def provider_for(store: Store, classifier: Classifier) -> Provider:
    """The model of a version that runs in this process."""
    key = ("provider", classifier.sha)
    if key not in store.cache:
        with _loading:
            if key not in store.cache:
                store.cache[key] = build_provider(classifier.pack, store.progress)
    return store.cache[key]


def labelling_endpoint(store: Store, classifier: Classifier, limits: Limits) -> Endpoint:
    key = ("template", classifier.sha)
    if key not in store.cache:
        store.cache[key] = labelling_template(classifier.pack)
    return endpoint_for(store, classifier.pack.model, store.cache[key], limits)


def endpoint_for(store: Store, name: str, template: Request, limits: Limits) -> Endpoint:
    """Needs neither the SDK nor a key."""
    model: HostedModel | None = registered_model(name) or store.cache.get(("hosted", name))
    if model is None:
        model = build_hosted(name)
        store.cache["hosted", name] = model
    return Endpoint(name, model, template, model.max_tokens(template), limits.price or model.pricing(template.model))
