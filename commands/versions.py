"""Finds the prompt version that a command means."""

from ..domain.classification.classifier import Classifier
from ..domain.classification.prompt import PromptPack
from ..domain.classification.tasks import Coverage
from ..domain.errors import InputError, excerpt, suggest
from .pack_lookup import pack_body, show_pack, use_pack
from .store import Store

DEFAULT_TASK = "driver"
DEFAULT_VERSION = "cd-2026-06-01-verbal-style-norm"
NOTE_TASK = "note_stance"
BUILTIN_DEFAULTS = {DEFAULT_TASK: DEFAULT_VERSION, NOTE_TASK: "note-stance-v1"}


def find_classifier(store: Store, prompt: str | None = None, task: str | None = None) -> Classifier:
    """The named version, else the task's active one. Records nothing, and needs no ledger for a built-in version."""
    version = prompt or default_version(store, task)
    rows = (
        store.query("SELECT sha FROM packs WHERE id = ? AND latest AND kind = 'prompt'", (version,))
        if store.exists()
        else []
    )
    if rows:
        classifier = pinned_classifier(store, rows[0][0])
    else:
        shown = show_pack(store, version, "prompt")
        classifier = store.cache.setdefault(shown.sha, Classifier(PromptPack.model_validate(shown.body), shown.sha))
    if task is not None and classifier.task != task:
        raise InputError(f'{version} is a version of the task "{classifier.task}", not "{excerpt(task)}". Drop --task.')
    return classifier


def profile_classifier(store: Store, prompt: str | None, task: str | None) -> Classifier:
    """The version to predict, tag or write under. It is the note task's only when that is asked for."""
    classifier = find_classifier(store, prompt, task)
    if classifier.task == NOTE_TASK and prompt is None and task is None:
        return find_classifier(store, None, DEFAULT_TASK)
    return classifier


def pinned_classifier(store: Store, sha: str) -> Classifier:
    if sha not in store.cache:
        store.cache[sha] = Classifier(PromptPack.model_validate(pack_body(store, sha)), sha)
    return store.cache[sha]


def pin(store: Store, classifier: Classifier) -> None:
    """Make sure that the pack is on the record as it was loaded. Call it in the write that uses it."""
    if use_pack(store, classifier.version, "prompt").sha != classifier.sha:
        raise InputError(f"{classifier.version} was ratified with other content during this run. Run it again.")


def version_stream(version: str) -> str:
    """Whatever is recorded under a version goes here, and the first event freezes the version's pack."""
    return f"version:{version}"


def default_version(store: Store, task: str | None = None) -> str:
    """The active version. Before any is, a task's first ratified one; in an empty ledger, the built-in default."""
    active: dict[str, str] = {}
    first: dict[str, str] = {}
    if store.exists():
        active = dict(store.query("SELECT task, active FROM tasks"))
        sql = "SELECT task, id FROM packs WHERE kind = 'prompt' AND latest AND origin = 'user' ORDER BY position DESC"
        first = dict(store.query(sql))
    if task is not None:
        known = BUILTIN_DEFAULTS | first | active
        if task not in known:
            raise InputError(
                f'--task: there is no task "{excerpt(task)}".{suggest(task, known)} '
                f"The tasks: {', '.join(sorted(known))}."
            )
        return known[task]
    candidates = active or first or {DEFAULT_TASK: DEFAULT_VERSION}
    # Notes are about another task's profiles, so they never make the choice ambiguous.
    candidates = {name: version for name, version in candidates.items() if name != NOTE_TASK} or candidates
    if len(candidates) > 1:
        raise InputError(f"This ledger has several tasks: {', '.join(sorted(candidates))}. Choose one with --task.")
    return next(iter(candidates.values()))


def coverage(store: Store, task: str, version: str) -> Coverage:
    with store.reading():
        [(items,)] = store.query("SELECT count(*) FROM items WHERE task = ?", (task,))
        [(labels, fallbacks)] = store.query(
            "SELECT count(*), total(source = 'keyword_fallback') FROM classifications WHERE version = ? AND NOT stale",
            (version,),
        )
    return Coverage(items, labels - int(fallbacks), int(fallbacks))
