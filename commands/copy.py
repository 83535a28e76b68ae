"""Copy a live ledger, row for row, to a file or to PostgreSQL."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout
from msgspec import Struct

from ..domain.errors import InputError, OnrecordError, StorageError
from ..ledger.address import is_postgres
from ..ledger.chain import Row, TextRow, parse_head
from ..ledger.recorder import LAST
from ..ledger.verification import ChainReport, verify_chain
from .store import Store

if TYPE_CHECKING:
    from ..ledger.postgres_recorder import ServerRecorder

_BESIDE = ("-wal", "-shm", "-journal")


class Copy(Struct, frozen=True):
    destination: str
    events: int
    head: str
    """The head of the copy, and of the source when the copy began."""


def copy(store: Store, destination: str | os.PathLike[str]) -> Copy:
    """Copy one snapshot, while writers go on. The destination gets all of it or nothing, and is never overwritten."""
    destination = os.fspath(destination)
    if not destination.strip():
        raise InputError("Name the copy: the path of a new file, or a postgresql:// URL.")
    to_server = is_postgres(destination)
    store.reconcile()
    store.head()
    return _to_server(store, destination) if to_server else _to_file(store, destination)


def _to_file(store: Store, destination: str) -> Copy:
    path = Path(destination).expanduser().resolve()
    _require_unused(path, destination)
    partial = Path(f"{path}.partial")
    try:
        with FileLock(f"{path}.lock", timeout=0):
            try:
                _remove(partial)
                # The copy holds the same words, so it is as private as its source.
                partial.touch(mode=(0o600 if store.mirror else store.file.path.stat().st_mode & 0o666) | 0o600)
                report = _fill(store, partial)
                _require_unused(path, destination)
                _publish(partial, path)
            finally:
                _remove(partial)
    except Timeout as error:
        raise StorageError(f"Another process is writing to {destination}. Choose another name.") from error
    except OSError as error:
        raise StorageError(
            f"{destination} cannot be written: {error.strerror}. Check its folder's permissions and space."
        ) from error
    return Copy(destination, report.events, report.head)


def _fill(store: Store, partial: Path) -> ChainReport:
    with closing(Store(partial, store.progress)) as target:
        with store.file.reading():
            report = _verified(store)
            with target.file.writing():
                target.log.chain.insert_rows(_rows(store, report), _texts(store))
        _verified(target, report.head)
        target.runner.repair()
    if Path(f"{partial}-wal").exists():
        raise StorageError(f"{partial} could not be finished. Check the free space; nothing was copied.")
    return report


def _to_server(store: Store, url: str) -> Copy:
    with closing(Store(url, store.progress)) as target:
        if target.mirror is None:
            raise InputError("The destination is not a postgresql:// URL.")
        remote = target.mirror.remote
        with store.file.reading():
            report = _verified(store)
            remote.create_table()
            if remote.head()[0]:
                raise _occupied(target.file.name)
            remote.server.retrying(lambda: _send(store, remote, report))
        target.reconcile()
        _verified(target, report.head)
        return Copy(target.file.name, report.events, report.head)


def _send(store: Store, remote: ServerRecorder, report: ChainReport) -> None:
    position, event_hash = parse_head(report.head)
    with remote.locked() as cursor:
        if remote.hash_at(cursor, position) == event_hash:
            return  # An attempt whose connection broke had committed.
        if remote.head(cursor)[0]:
            raise _occupied(remote.server.name)
        remote.insert_rows(cursor, _rows(store, report), _texts(store))


def _rows(store: Store, report: ChainReport) -> Iterator[Row]:
    def pages() -> Iterator[list[Row]]:
        with store.progress("Copying", report.events) as advance:
            for page in store.log.chain.pages():
                yield page
                advance(len(page))

    return chain.from_iterable(pages())


def _texts(store: Store) -> Iterator[TextRow]:
    return store.log.chain.texts(1, LAST)


def _verified(store: Store, head: str | None = None) -> ChainReport:
    with store.progress("Verifying", store.head()) as advance:
        report = verify_chain(store.log.chain, None if head is None else parse_head(head), advance)
    if report.fault is not None:
        outcome = "Nothing was copied." if head is None else "Do not use this copy."
        raise OnrecordError(
            f"{store.file.name} fails verification. Event {report.fault.position}: {report.fault.problem}. {outcome}"
        )
    return report


def _require_unused(path: Path, destination: str) -> None:
    if not path.parent.is_dir():
        raise InputError(f"{destination}: its folder does not exist. Make it, or choose another path.")
    if path.exists() and (not path.is_file() or path.stat().st_size):
        raise InputError(f"{destination} already exists, and a copy never overwrites. Choose the name of a new file.")
    for ending in _BESIDE:
        if Path(f"{path}{ending}").exists():
            raise InputError(
                f"{destination}{ending} is left from another database, and SQLite would lay it over the copy. "
                "Remove it, or choose another name."
            )


def _occupied(name: str) -> InputError:
    return InputError(f"{name} already holds a ledger, and a copy never overwrites. Choose an empty database.")


def _publish(partial: Path, path: Path) -> None:
    partial.replace(path)
    if os.name == "posix":
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _remove(partial: Path) -> None:
    for ending in ("", *_BESIDE, ".lock", ".rebuild.lock"):
        Path(f"{partial}{ending}").unlink(missing_ok=True)
