"""Show one prompt version in full."""

from typing import Any

from msgspec import structs

from ..domain.classification.pack_text import pack_as_toml
from .list_prompts import PromptEntry, prompt_entry
from .store import Store
from .versions import find_classifier


class PromptDetail(PromptEntry, frozen=True):
    body: dict[str, Any]
    text: str
    """The pack as TOML."""


def show_prompt(store: Store, version: str) -> PromptDetail:
    pack = find_classifier(store, version).pack
    body = pack.model_dump(mode="json", exclude_defaults=True)
    return PromptDetail(**structs.asdict(prompt_entry(store, version)), body=body, text=pack_as_toml(pack))
