"""How long work reports on itself. The library is silent; the command line draws bars."""

from collections.abc import Generator
from contextlib import AbstractContextManager, contextmanager
from typing import Protocol


class Advance(Protocol):
    def __call__(self, steps: int, note: str = "", /) -> None: ...


class Progress(Protocol):
    def __call__(self, title: str, total: int | None, /) -> AbstractContextManager[Advance]: ...


@contextmanager
def silent(title: str, total: int | None, /) -> Generator[Advance]:
    yield lambda steps, note="": None
