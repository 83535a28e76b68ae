"""Which version of a task is active."""

from msgspec import Struct

from ..errors import InputError
from ..events import Event
from .events import PromptActivated


class Task(Struct, frozen=True):
    name: str
    active: str | None = None


class Coverage(Struct, frozen=True):
    """Of a task's items, how many a version has labelled. A fallback stands in for a label and is counted apart."""

    items: int
    labelled: int
    fallbacks: int


def evolve(task: Task, event: Event) -> Task:
    return Task(task.name, event.version) if isinstance(event, PromptActivated) else task


def activate(task: Task, version: str, coverage: Coverage, *, allow_partial: bool = False) -> list[PromptActivated]:
    if task.active == version:
        return []
    if coverage.labelled < coverage.items and not allow_partial:
        fallbacks = f" ({coverage.fallbacks:,} more have only a keyword fallback)" if coverage.fallbacks else ""
        raise InputError(
            f"{version} has labelled {coverage.labelled:,} of {coverage.items:,} items{fallbacks}, so its profiles are "
            f"partial. Run `onrecord backfill --prompt {version}`, or pass --allow-partial. Nothing was recorded."
        )
    return [
        PromptActivated(
            task=task.name, version=version, previous=task.active, labelled=coverage.labelled, items=coverage.items
        )
    ]
