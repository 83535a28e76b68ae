"""The table of providers. A module is imported when first needed, since each is slow to load."""

from importlib import import_module

from ..domain.classification.prompt import PromptPack
from ..domain.errors import InputError, suggest
from ..domain.progress import Progress
from .base import Provider

PROVIDERS = {"keyword": ".keyword", "local": ".local"}
"""By the part of a pack's `model` before the colon. Each module has `build(pack, progress)`."""


def build_provider(pack: PromptPack, progress: Progress) -> Provider:
    name = pack.model.partition(":")[0]
    if name not in PROVIDERS:
        raise InputError(f'{pack.version}: there is no provider "{name}".{suggest(name, PROVIDERS)}')
    return import_module(PROVIDERS[name], __package__).build(pack, progress)
