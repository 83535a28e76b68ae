"""Read profiles, as they are or as they were."""

from collections.abc import Iterator
from typing import cast

import msgspec

from ..domain.classification.events import ItemEvent
from ..domain.classification.items import read_details
from ..domain.errors import InputError, excerpt, suggest
from ..domain.events import Record
from ..domain.profiles.events import ProfileUpdated
from ..domain.profiles.preferences import Round, option_preferences
from ..domain.profiles.profile import Profile, Update, build_profile
from ..domain.profiles.sentences import sentences
from .answering.profile_voice import hedger
from .store import Store
from .versions import find_classifier


def read_profiles(
    store: Store, subject: str | None, prompt: str | None, task: str | None, at: int | None, identity: str | None
) -> Iterator[Profile]:
    """One subject's profile, or everyone's. With `at`, as it stood there, under the version then active."""
    head = store.head()
    if at is not None and not 0 <= at <= head:
        raise InputError(f"--at: the ledger ends at position {head}. `onrecord log` shows the positions.")
    classifier = find_classifier(store, prompt, task)
    version = classifier.version
    if prompt is None and at is not None:
        version = _active_at(store, classifier.task, at) or version
    if subject is not None:
        _require_subject(store, subject, version)
    sql = "SELECT subject FROM profiles WHERE version = ? ORDER BY subject"
    subjects = [subject] if subject is not None else [name for (name,) in store.query(sql, (version,))]
    voice = hedger(store, identity)
    profiles = filter(None, (load_profile(store, name, version, at) for name in subjects))
    return (msgspec.structs.replace(profile, sentences=sentences(profile, voice)) for profile in profiles)


def load_profile(store: Store, subject: str, version: str, at: int | None = None) -> Profile | None:
    with store.reading():
        updates = load_updates(store, subject, version, at)
        if not updates:
            return None
        profile = build_profile(updates)
        preferences = option_preferences(load_rounds(store, subject, profile.task, at))
    return msgspec.structs.replace(profile, option_preferences=preferences)


def load_updates(store: Store, subject: str, version: str, at: int | None = None) -> list[Update]:
    """The update that stands for each of the subject's items, or that stood at position `at`."""
    sql = "SELECT position FROM profile_updates WHERE subject = ? AND version = ?"
    records = (_as_of(store, position, at, "supersedes") for (position,) in store.query(sql, (subject, version)))
    return [Update(each.position, each.recorded_at, cast(ProfileUpdated, each.event)) for each in records if each]


def load_rounds(store: Store, subject: str, task: str, at: int | None = None) -> Iterator[Round]:
    """The subject's items that have options and a choice."""
    for (position,) in store.query("SELECT position FROM items WHERE subject = ? AND task = ?", (subject, task)):
        record = _as_of(store, position, at, "previous")
        if record is not None and (chosen := cast(ItemEvent, record.event).facts.chosen) is not None:
            details = read_details(store.log.texts(record.position).get("details"))
            yield Round(record.position, record.recorded_at, details.options or (), chosen)


def _as_of(store: Store, position: int, at: int | None, earlier: str) -> Record | None:
    """Follow an event's pointer to the one before it, back to position `at`."""
    record = store.log.record(position)
    while at is not None and record.position > at:
        before: int | None = getattr(record.event, earlier)
        if before is None or before >= record.position:
            return None
        record = store.log.record(before)
    return record


def _active_at(store: Store, task: str, at: int) -> str | None:
    """Before the first activation, the version that was about to have it."""
    rows = store.query("SELECT position, version FROM activations WHERE task = ? ORDER BY position", (task,))
    return next((version for position, version in reversed(rows) if position <= at), rows[0][1] if rows else None)


def _require_subject(store: Store, subject: str, version: str) -> None:
    versions = [name for (name,) in store.query("SELECT version FROM profiles WHERE subject = ?", (subject,))]
    if version in versions:
        return
    if store.query("SELECT 1 FROM tombstones WHERE kind = 'subject' AND task = '' AND name = ?", (subject,)):
        raise InputError(f'The subject "{excerpt(subject)}" was erased, and has no profile.')
    if versions:
        raise InputError(
            f'"{excerpt(subject)}" has no profile under {version}, only under {", ".join(versions)}. '
            f"Choose one with --prompt, or run `onrecord backfill --prompt {version}`."
        )
    known = [name for (name,) in store.query("SELECT DISTINCT subject FROM profiles LIMIT 5000")]
    raise InputError(
        f'No subject "{excerpt(subject)}" has a profile.{suggest(subject, known)} `onrecord profile` lists them.'
    )
