"""The tables of providers, by the part of a pack's `model` before the colon. Each module loads when first needed."""

import re
from importlib import import_module
from inspect import iscoroutinefunction

from ..domain.classification.prompt import PromptPack
from ..domain.errors import InputError, excerpt, suggest
from ..domain.progress import Progress
from .base import HostedModel, Provider
from .custom import Ask, CustomModel
from .prices import Price

PROVIDERS = {"keyword": ".keyword", "local": ".local"}
"""Models in this process. Each module has `build(pack, progress)`."""
HOSTED = {"anthropic": ".anthropic", "openai": ".openai"}
"""Each module has `build(model_id)`."""
_registered: dict[str, CustomModel] = {}


def register_provider(name: str, ask: Ask, *, price: Price | None = None) -> None:
    """Let packs name `<name>:<model id>` as their model, in this process.

    `ask` takes a `Request` and returns the reply: JSON text, a mapping, or a `Reply` with its tokens. It is called from
    several threads. It raises `CallError` to be tried again, and `ProviderError` to stop the run.
    """
    if not re.fullmatch(r"[a-z][a-z0-9_-]{0,39}", name) or name in (*PROVIDERS, *HOSTED, "external"):
        raise InputError(f'"{excerpt(name)}" cannot name a provider. Use a lower-case word that is not built in.')
    if not callable(ask) or iscoroutinefunction(ask):
        raise InputError(f'The provider "{name}" must be a plain function. It is called from threads of its own.')
    _registered[name] = CustomModel(ask, price)


def is_hosted(model: str) -> bool:
    """Whether the model is sent a request for each text."""
    return model != "external" and model.partition(":")[0] not in PROVIDERS


def build_provider(pack: PromptPack, progress: Progress) -> Provider:
    return import_module(PROVIDERS[pack.model.partition(":")[0]], __package__).build(pack, progress)


def registered_model(model: str) -> HostedModel | None:
    return _registered.get(model.partition(":")[0])


def build_hosted(model: str) -> HostedModel:
    name, _, model_id = model.partition(":")
    if name not in HOSTED or not model_id:
        raise InputError(
            f'"{excerpt(model)}" is not a hosted model.{suggest(name, [*HOSTED, *_registered])} Use anthropic:<id>, '
            "openai:<id>, or a provider that your program registers with onrecord.register_provider."
        )
    return import_module(HOSTED[name], __package__).build(model_id)
