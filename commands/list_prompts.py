"""List the prompt versions, with how far each has got."""

from msgspec import Struct

from ..packs.loader import builtin_packs
from .store import Store
from .versions import coverage, find_classifier


class PromptEntry(Struct, frozen=True):
    version: str
    task: str
    model: str
    sha: str
    active: bool
    items: int
    labelled: int
    fallbacks: int


def list_prompts(store: Store, task: str | None = None) -> list[PromptEntry]:
    """By task, oldest first. Built-in versions that this ledger has not used come last in theirs."""
    sql = "SELECT id FROM packs WHERE kind = 'prompt' AND latest ORDER BY position"
    ratified: list[str] = [version for (version,) in store.query(sql)] if store.exists() else []
    shipped = [name for name, path in builtin_packs().items() if path.parent.name == "prompt"]
    entries = [prompt_entry(store, version) for version in dict.fromkeys(ratified + shipped)]
    return sorted((entry for entry in entries if task in (None, entry.task)), key=lambda entry: entry.task)


def prompt_entry(store: Store, version: str) -> PromptEntry:
    classifier = find_classifier(store, version)
    about = (version, classifier.task, classifier.pack.model, classifier.sha)
    if not store.exists():
        return PromptEntry(*about, False, 0, 0, 0)
    active = bool(store.query("SELECT 1 FROM tasks WHERE active = ?", (version,)))
    covered = coverage(store, classifier.task, version)
    return PromptEntry(*about, active, covered.items, covered.labelled, covered.fallbacks)
