"""The latest revision of each lexicon pack, indexed by term, so that a question never has to parse a pack."""

from collections.abc import Sequence

from ..domain.answers.events import MountsChanged
from ..domain.answers.lexicon import PackIndex
from ..domain.events import Record
from ..domain.hashing import digest
from ..domain.packs.events import PackRatified
from .base import Projection, Table, Tables, as_json

PACKS = Table(
    "lexicon_packs",
    "Each lexicon pack that has been indexed. `problem` says why one could not be.",
    {"pack": str, "sha": str, "lemmas": int, "longest_term": int, "problem": str},
    key=("pack",),
)
ENTRIES = Table(
    "lexicon_entries",
    "Each lemma of each lexicon pack, with its gloss and domains in `entry`.",
    {"pack": str, "lemma": str, "entry": str},
    key=("pack", "lemma"),
)
TERMS = Table(
    "lexicon_terms",
    "Each spelling that leads to a lemma. `backwards` finds terms that are misspelt at the start.",
    {"pack": str, "term": str, "backwards": str, "lemma": str},
    key=("pack", "term"),
    indexes=(("pack", "backwards"),),
)
FACTS = Table(
    "lexicon_facts",
    "The chains and the procedures of each term, in their pack's order.",
    {"pack": str, "kind": str, "term": str, "facts": str},
    key=("pack", "kind", "term"),
)
MOUNTS = Table(
    "lexicon_mounts",
    "The mounted packs, in order, after each change. With no row, the built-in ones are mounted.",
    {"position": int, "packs": str},
    key=("position",),
)


def fold(tables: Tables, records: Sequence[Record]) -> None:
    for record in records:
        event = record.event
        if isinstance(event, MountsChanged):
            tables.put(MOUNTS, (record.position, as_json(event.after)))
        elif isinstance(event, PackRatified) and event.kind == "lexicon":
            _index(tables, event)


def _index(tables: Tables, pack: PackRatified) -> None:
    for table in (ENTRIES, TERMS, FACTS):
        tables.run(f"DELETE FROM {{{table.name}}} WHERE pack = ?", (pack.id,))
    index = _readable(pack)
    if index is None:
        tables.put(PACKS, (pack.id, pack.sha, 0, 0, "its body is not the one that was ratified"))
        return
    entries = {entry.lemma: entry for entry in index.entries.values()}
    tables.put(PACKS, (pack.id, pack.sha, len(entries), index.longest, None))
    for lemma in sorted(entries):
        tables.put(ENTRIES, (pack.id, lemma, as_json(entries[lemma])))
    for term in sorted(index.entries):
        tables.put(TERMS, (pack.id, term, term[::-1], index.entries[term].lemma))
    for kind, by_term in (("chains", index.chains_by_term), ("procedures", index.procedures_by_term)):
        for term, facts in by_term.items():
            tables.put(FACTS, (pack.id, kind, term, as_json(facts)))


def _readable(pack: PackRatified) -> PackIndex | None:
    """One damaged pack must not stop a rebuild, or the answers that other packs give."""
    try:
        return PackIndex(pack.body) if digest(pack.body) == pack.sha else None
    except (KeyError, TypeError, AttributeError):
        return None


PROJECTION = Projection(
    "lexicon", 1, tables=(PACKS, ENTRIES, TERMS, FACTS, MOUNTS), handles=(PackRatified, MountsChanged), fold=fold
)
