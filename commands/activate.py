"""Switch a task to another prompt version, forward or back. No model is called."""

from msgspec import Struct

from ..domain.classification import tasks
from ..domain.classification.tasks import Coverage, Task
from .store import Store
from .versions import coverage, find_classifier, pin


class Activation(Struct, frozen=True):
    version: str
    task: str
    previous: str | None
    changed: bool
    coverage: Coverage


def activate(store: Store, version: str, *, allow_partial: bool = False) -> Activation:
    """Make `version` the one that labels and profiles are read under."""
    classifier = find_classifier(store, version)
    with store.writing():
        pin(store, classifier)
        task = load_task(store, classifier.task)
        covered = coverage(store, task.name, version)
        events = tasks.activate(task, version, covered, allow_partial=allow_partial)
        store.append([(_stream(task.name), event) for event in events])
    return Activation(version, task.name, task.active, bool(events), covered)


def activate_if_first(store: Store, task: str, version: str) -> None:
    """A task's first version becomes active when it is first used."""
    if not store.query("SELECT 1 FROM tasks WHERE task = ?", (task,)):
        events = tasks.activate(Task(task), version, coverage(store, task, version), allow_partial=True)
        store.append([(_stream(task), event) for event in events])


def load_task(store: Store, name: str) -> Task:
    return store.log.load(_stream(name), tasks.evolve, Task(name))


def _stream(task: str) -> str:
    return f"task:{task}"
