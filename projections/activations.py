"""Which version of each task was active when."""

from collections.abc import Sequence

from ..domain.classification.events import PromptActivated
from ..domain.events import Record
from .base import Projection, Table, Tables, View

ACTIVATIONS = Table(
    "activations",
    "Each time a prompt version became the active one of its task.",
    {"position": int, "task": str, "version": str, "previous": str, "activated_at": str},
    key=("position",),
)
TASKS = View(
    "tasks",
    "Each task in use, with its active prompt version.",
    "SELECT task, version AS active, max(position) AS position FROM activations GROUP BY task",
    key=("task",),
)


def fold(tables: Tables, records: Sequence[Record]) -> None:
    for record in records:
        if isinstance(event := record.event, PromptActivated):
            tables.put(ACTIVATIONS, (record.position, event.task, event.version, event.previous, record.recorded_at))


PROJECTION = Projection("activations", 1, tables=(ACTIVATIONS,), views=(TASKS,), handles=(PromptActivated,), fold=fold)
