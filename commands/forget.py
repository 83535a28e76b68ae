"""Erase a subject's words, or one item's."""

from collections.abc import Sequence

from msgspec import Struct

from ..domain import erasure
from ..domain.erasure import TextsErased
from ..domain.errors import InputError, StorageError, excerpt, suggest
from ..domain.hashing import canonical
from ..domain.packs.events import PackRatified
from .store import Store

Key = tuple[str, str]
"""An item's task and id."""
MAX_SUGGESTED_FROM = 5000

_WITH_WORDS = """SELECT position FROM events
WHERE EXISTS (SELECT 1 FROM texts WHERE texts.position = events.position AND salt IS NOT NULL) AND (
  json_extract(body, '$.subject') = ?1
  OR (json_extract(body, '$.subject') = ?2 AND json_extract(body, '$.item') IS NULL)
  OR (json_extract(body, '$.task'), json_extract(body, '$.item'))
     IN (SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]') FROM json_each(?3))
) ORDER BY position"""
_NAMED_IN = """SELECT task FROM (SELECT task, item FROM predictions UNION ALL SELECT task, item FROM scenario_tags)
WHERE item = ? AND coalesce(task = ?, 1)"""


class Erasure(Struct, frozen=True, kw_only=True):
    subject: str | None
    item: str | None
    items: int
    events: int
    """How many events lost their texts."""
    position: int | None
    """Where the erasure is recorded. None in a dry run."""
    new: bool
    """False when an earlier run recorded it, and this one only scrubbed the files again."""
    scrubbed: bool
    """False while old bytes may be left, because a reader held them. Run `forget` again once it has gone."""
    packs: tuple[str, ...]
    """The packs that quote an erased text."""
    remains: list[str]


class _Plan(Struct, frozen=True):
    event: TextsErased
    recorded_at: int | None
    """The position of an earlier erasure that left nothing more to erase."""
    may_return: bool = False


def forget(
    store: Store, subject: str | None, item: str | None = None, task: str | None = None, *, dry_run: bool = False
) -> Erasure:
    """Record the erasure and null the texts in one write, then scrub the files. Safe to run again at any point."""
    require_one(subject, item, task)
    store.head()
    if dry_run:
        with store.reading():
            return _report(store, _plan(store, subject, item, task), item, None, scrubbed=False)
    with store.writing():
        plan = _plan(store, subject, item, task)
        position = plan.recorded_at
        if position is None:
            store.log.chain.erase_texts(plan.event.positions)
            position = store.append([(erasure.STREAM, plan.event)])[0].position
    try:
        with store.progress("Scrubbing", None):
            scrubbed = store.scrub()
    except StorageError as error:
        raise StorageError(
            f"The erasure is recorded at position {position}, but old bytes may be left until the same `forget` "
            f"runs to its end. {error}"
        ) from error
    return _report(store, plan, item, position, scrubbed=scrubbed)


def require_one(subject: str | None, item: str | None, task: str | None) -> None:
    if (subject is None) == (item is None):
        raise InputError("Name either a subject, or one item with --item ID. Nothing was recorded.")
    if subject is not None and task is not None:
        raise InputError("--task goes with --item: a subject is the same person in every task. Nothing was recorded.")


def only_task(item: str, tasks: Sequence[str]) -> str:
    if len(tasks) > 1:
        raise InputError(f'The tasks {", ".join(tasks)} each have an item "{excerpt(item)}". Choose one with --task.')
    return tasks[0]


def tombstones(store: Store, kind: str, name: str, task: str | None = None) -> dict[str, int]:
    """The position of each standing erasure of a subject or an item, by task. A subject's has an empty task."""
    sql = "SELECT task, position FROM tombstones WHERE kind = ? AND name = ? AND coalesce(task = ?, 1) ORDER BY 1"
    return dict(store.query(sql, (kind, name, task)))


def _plan(store: Store, subject: str | None, item: str | None, task: str | None) -> _Plan:
    return _plan_item(store, item or "", task) if subject is None else _plan_subject(store, subject)


def _plan_subject(store: Store, subject: str) -> _Plan:
    items: list[Key] = store.query("SELECT task, id FROM items WHERE subject = ? ORDER BY 1, 2", (subject,))
    event = _erasing(store, items, subject=subject)
    if items or event.positions:
        return _Plan(event, None)
    for position in tombstones(store, "subject", subject).values():
        return _Plan(store.event(position, TextsErased), position)
    if store.query("SELECT 1 FROM events WHERE json_extract(body, '$.subject') = ? LIMIT 1", (subject,)):
        return _Plan(event, None)
    known = store.query("SELECT DISTINCT subject FROM items WHERE subject NOTNULL LIMIT ?", (MAX_SUGGESTED_FROM,))
    raise InputError(
        f'{store.file.name} has no subject "{excerpt(subject)}".{suggest(subject, (name for (name,) in known))} '
        "`onrecord profile` lists the subjects, and --item ID erases one item. Nothing was erased."
    )


def _plan_item(store: Store, item: str, task: str | None) -> _Plan:
    sql = "SELECT task, subject, fingerprint NOTNULL FROM items WHERE id = ? AND coalesce(task = ?, 1) ORDER BY 1"
    live = {found: (owner, derived) for found, owner, derived in store.query(sql, (item, task))}
    erased = tombstones(store, "item", item, task)
    # A prediction or a tagged row holds a round's words before its item arrives, which it may never do.
    awaited = {found for (found,) in store.query(_NAMED_IN, (item, task))}
    if not (live or awaited or erased):
        where = f' in the task "{excerpt(task)}"' if task else ""
        raise InputError(
            f'{store.file.name} has no item "{excerpt(item)}"{where}. `onrecord labels` lists the ids. '
            "Nothing was erased."
        )
    # Erased ones count too, or running this again would move on to another task's item.
    task = only_task(item, sorted({*live, *awaited, *erased}))
    if task not in live and task not in awaited:
        return _Plan(store.event(erased[task], TextsErased), erased[task])
    owner, derived = live.get(task, (None, False))
    return _Plan(_erasing(store, [(task, item)], prose_about=owner), None, may_return=bool(derived))


def _erasing(
    store: Store, items: Sequence[Key], *, subject: str | None = None, prose_about: str | None = None
) -> TextsErased:
    """Prose, a prediction or a tagged row that names only the subject may hold any of their items, so it goes too."""
    found = store.query(_WITH_WORDS, (subject, prose_about, canonical(items).decode()))
    positions = tuple(position for (position,) in found)
    return TextsErased(subject=subject, items=tuple(items), positions=positions, packs=_quoting(store, positions))


def _quoting(store: Store, positions: Sequence[int]) -> tuple[str, ...]:
    sql = "SELECT DISTINCT text FROM texts WHERE name = 'text' AND position IN (SELECT value FROM json_each(?))"
    texts = [text for (text,) in store.query(sql, (canonical(positions).decode(),))]
    packs = store.query("SELECT id, position FROM packs WHERE origin != 'builtin'") if texts else []
    return tuple(sorted({pack for pack, at in packs if erasure.quotes(store.event(at, PackRatified).body, texts)}))


def _report(store: Store, plan: _Plan, item: str | None, position: int | None, *, scrubbed: bool) -> Erasure:
    event = plan.event
    return Erasure(
        subject=event.subject,
        item=item,
        items=len(event.items),
        events=len(event.positions),
        position=position,
        new=plan.recorded_at is None,
        scrubbed=scrubbed,
        packs=event.packs,
        remains=_remains(store, plan),
    )


def _remains(store: Store, plan: _Plan) -> list[str]:
    packs = ", ".join(plan.event.packs)
    remains = [
        "The subject's id and the items' ids, with their labels, gold labels, times and categories, in the events.",
        f"Examples copied into packs: erased words are still in {packs}, and a ratified pack cannot change."
        if packs
        else "Examples copied into packs, though no pack on this ledger quotes an erased text.",
        "Anything typed into `solve`, `ask` or `chat`.",
        "Backups, copies and exports made before now, the files you read from, and what a hosted model was sent.",
    ]
    if store.mirror:
        remains += [
            "PostgreSQL's own logs, write-ahead log, replicas and backups.",
            "Each other reader's local file, until its next command catches up.",
        ]
    if plan.may_return:
        remains.append("This row had no id of its own, so reading its file again records it anew. Remove it there.")
    return remains
