"""`Ledger` methods for prompt versions."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any

from ...domain.errors import InputError
from .base import Methods, PathLike

if TYPE_CHECKING:
    from ..activate import Activation
    from ..intake.options import Source
    from ..list_prompts import PromptEntry
    from ..new_prompt import Draft
    from ..show_prompt import PromptDetail


class PromptMethods(Methods):
    def prompt_new(
        self,
        version: str,
        *,
        from_version: str | None = None,
        labels_from: Source | None = None,
        examples: int | None = None,
        task: str | None = None,
        model: str | None = None,
        output: PathLike | None = None,
        force: bool = False,
        **reading: Any,
    ) -> Draft:
        """A commented pack to edit, from another version or from a labelled file, written to `output` if given."""
        from msgspec.structs import replace

        from .. import new_prompt
        from ..files import write_new
        from ..intake.options import ReadOptions

        if labels_from is not None and from_version is None:
            body = new_prompt.draft_from_labels(labels_from, ReadOptions(**reading), examples)
        elif from_version is not None and labels_from is None and examples is None:
            body = new_prompt.draft_from_version(self.store, from_version)
        else:
            raise InputError("Pass either --from VERSION, or --labels-from FILE with or without --examples N.")
        draft = new_prompt.new_prompt(self.store, version, body, task=task, model=model)
        if output is None:
            return draft
        path = os.fspath(output)
        write_new(path, new_prompt.as_json_pack(draft) if path.lower().endswith(".json") else draft.text, force=force)
        return replace(draft, path=path)

    def prompt_list(self, *, task: str | None = None) -> list[PromptEntry]:
        """Every prompt version, with whether it is active and how many items it has labelled."""
        from ..list_prompts import list_prompts

        return list_prompts(self.store, task)

    def prompt_show(self, version: str, *, text: str | None = None) -> PromptDetail:
        """One prompt version in full, with the exact request that a hosted model is sent for `text`."""
        from ..show_prompt import show_prompt

        return show_prompt(self.store, version, text)

    def prompt_activate(self, version: str, *, allow_partial: bool = False) -> Activation:
        """Read labels and profiles under `version` from now on. Activating an earlier one is the rollback."""
        from ..activate import activate

        return activate(self.store, version, allow_partial=allow_partial)
