"""Turn a glossary into a lexicon pack, ratify it and mount it."""

import re

from msgspec import Struct

from ...domain.errors import InputError, excerpt
from ...domain.packs.ratification import examine
from ...domain.packs.validation import ID_PATTERN
from ...packs.loader import builtin_packs
from ..intake.options import ReadOptions, Source
from ..pack_lookup import use_pack
from ..ratify import record_pack
from ..store import Store
from .glossary import read_glossary
from .mount import change_mounts, mounted_packs


class Overlap(Struct, frozen=True):
    """Terms that another mounted pack also defines. `wins` is whether that pack is searched first."""

    pack: str
    wins: bool
    terms: tuple[str, ...]


class PackImport(Struct, frozen=True):
    id: str
    kind: str
    sha: str
    new: bool
    revision: int
    terms: int
    rejected: int
    mounted: bool
    overlaps: tuple[Overlap, ...]
    example: str


def import_pack(
    store: Store, glossary: Source, pack_id: str, reading: ReadOptions, *, source: str | None = None, mount: bool = True
) -> PackImport:
    """Where some rows name a source, the others are unsourced. Where none does, the glossary is its own source."""
    if not re.fullmatch(ID_PATTERN, pack_id):
        raise InputError(f'--id: "{excerpt(pack_id)}" cannot name a pack. Use letters, digits, dots and dashes.')
    if pack_id in builtin_packs():
        raise InputError(f'--id: "{pack_id}" names a built-in pack. Choose another id. Nothing was recorded.')
    entries, rejected = read_glossary(glossary, reading)
    if source is None and not any(entry["source"] for entry in entries):
        source = f"the {pack_id} glossary"  # Not the file's name, which would change the hash of the same terms.
    pack = examine({"kind": "lexicon", "id": pack_id, "source": source or "", "lexicon": entries})
    with store.writing():
        done = record_pack(store, pack)
        mounted = change_mounts(store, "mount", [pack_id]).mounted if mount else mounted_packs(store)
        overlaps = _overlaps(store, pack_id, mounted) if pack_id in mounted else ()
    counts = (len(entries), rejected)
    return PackImport(
        done.id,
        done.kind,
        done.sha,
        done.new,
        done.revision,
        *counts,
        pack_id in mounted,
        overlaps,
        entries[0]["lemma"],
    )


def _overlaps(store: Store, pack_id: str, mounted: tuple[str, ...]) -> tuple[Overlap, ...]:
    found: list[Overlap] = []
    for place, other in enumerate(mounted):
        if other == pack_id:
            continue
        use_pack(store, other, "lexicon")
        rows = store.query(
            "SELECT DISTINCT ours.lemma FROM lexicon_terms theirs CROSS JOIN lexicon_terms ours USING (term) "
            "WHERE ours.pack = ? AND theirs.pack = ? ORDER BY 1",
            (pack_id, other),
        )
        if rows:
            found.append(Overlap(other, place < mounted.index(pack_id), tuple(lemma for (lemma,) in rows)))
    return tuple(found)
