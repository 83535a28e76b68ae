"""Show one prompt version in full."""

from typing import Any

from msgspec import structs

from ..domain.classification.pack_text import pack_as_toml
from ..domain.classification.prompt import PromptPack
from ..domain.classification.request import labelling_template
from ..providers.custom import plain_body
from ..providers.registry import HOSTED, build_hosted, is_hosted
from .list_prompts import PromptEntry, prompt_entry
from .store import Store
from .versions import find_classifier

STAND_IN = "(the item's text)"


class PromptDetail(PromptEntry, frozen=True):
    body: dict[str, Any]
    text: str
    """The pack as TOML."""
    request: dict[str, Any] | None
    """Exactly what a hosted model is sent. None for the others."""
    system: str | None
    """The request's fixed text."""


def show_prompt(store: Store, version: str, text: str | None = None) -> PromptDetail:
    pack = find_classifier(store, version).pack
    hosted = is_hosted(pack.model)
    return PromptDetail(
        **structs.asdict(prompt_entry(store, version)),
        body=pack.model_dump(mode="json", exclude_defaults=True),
        text=pack_as_toml(pack),
        request=_request(pack, STAND_IN if text is None else text) if hosted else None,
        system=labelling_template(pack).system if hosted else None,
    )


def _request(pack: PromptPack, text: str) -> dict[str, Any]:
    request = structs.replace(labelling_template(pack), text=text)
    return build_hosted(pack.model).body(request) if pack.model.partition(":")[0] in HOSTED else plain_body(request)
