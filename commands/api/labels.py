"""`Ledger` methods for reading labels and profiles."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from .base import Methods

if TYPE_CHECKING:
    from ...domain.profiles.profile import Profile
    from ..disagreements import Disagreement, Disagreements
    from ..explain import Explanation
    from ..labels import LabelRow


class LabelMethods(Methods):
    def labels(
        self, *, prompt: str | None = None, task: str | None = None, subject: str | None = None
    ) -> list[LabelRow]:
        """Each item's labels under a version, in the order of recording."""
        return list(self.iter_labels(prompt=prompt, task=task, subject=subject))

    def iter_labels(
        self, *, prompt: str | None = None, task: str | None = None, subject: str | None = None
    ) -> Iterator[LabelRow]:
        """`labels`, without holding them all in memory."""
        from ..labels import read_labels

        return read_labels(self.store, prompt, task, subject)

    def profile(
        self,
        subject: str | None = None,
        *,
        prompt: str | None = None,
        task: str | None = None,
        at: int | None = None,
        identity: str | None = None,
    ) -> list[Profile]:
        """One subject's profile, or everyone's; with `at`, as it stood at that position."""
        return list(self.iter_profiles(subject, prompt=prompt, task=task, at=at, identity=identity))

    def iter_profiles(
        self,
        subject: str | None = None,
        *,
        prompt: str | None = None,
        task: str | None = None,
        at: int | None = None,
        identity: str | None = None,
    ) -> Iterator[Profile]:
        """`profile`, without holding them all in memory."""
        from ..profile import read_profiles

        return read_profiles(self.store, subject, prompt, task, at, identity)

    def explain(self, item: str, *, task: str | None = None) -> Explanation:
        """An item's whole history."""
        from ..explain import explain

        return explain(self.store, item, task)

    def disagreements(self, *, prompt: str | None = None, task: str | None = None, examples: int = 5) -> Disagreements:
        """How often the model and the keyword detector differ, with `examples` for each field."""
        from ..disagreements import disagreements

        return disagreements(self.store, prompt, task, examples)

    def iter_disagreements(self, *, prompt: str | None = None, task: str | None = None) -> Iterator[Disagreement]:
        """Every disagreement."""
        from ..disagreements import disagreement_rows

        return disagreement_rows(self.store, prompt, task)
