"""`Ledger` methods for packs."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .base import Methods, PathLike

if TYPE_CHECKING:
    from ..pack_lookup import PackDetail, PackEntry
    from ..ratify import PackSource, Ratification


class PackMethods(Methods):
    def pack_ratify(self, *packs: PackSource) -> list[Ratification]:
        """Check and record packs, given as paths or as mappings. The same content twice records nothing."""
        from ..ratify import ratify

        return ratify(self.store, packs)

    def pack_list(self) -> list[PackEntry]:
        """The latest revision of every pack, built-in ones included."""
        from ..pack_lookup import list_packs

        return list_packs(self.store)

    def pack_show(self, pack_id: str, *, revision: int | None = None) -> PackDetail:
        """A pack's canonical body and gate report."""
        from ..pack_lookup import show_pack

        return show_pack(self.store, pack_id, revision=revision)

    def pack_new(self, kind: str, pack_id: str, *, output: PathLike | None = None, force: bool = False) -> str:
        """A commented pack in TOML to edit, also written to `output` if given."""
        from ..files import write_new
        from ..new_pack import new_pack

        text = new_pack(kind, pack_id)
        if output is not None:
            write_new(output, text, force=force)
        return text
