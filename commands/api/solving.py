"""`Ledger` methods for word problems."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from .base import Methods

if TYPE_CHECKING:
    from ..intake.options import Source
    from ..solve import Solution


class SolvingMethods(Methods):
    def solve(self, question: str) -> Solution:
        """Answer a word problem or refuse, and record either."""
        from ..solve import solve

        return solve(self.store, question)

    def solve_file(self, source: Source, *, jobs: int | None = None, **reading: Any) -> list[Solution]:
        """Solve each `question` in a file, or in an iterable of mappings, on `jobs` cores or on all of them.

        `reading` takes the fields of `ReadOptions`, such as `map={"body": "question"}`.
        """
        return list(self.solve_each(source, jobs=jobs, **reading))

    def solve_each(self, source: Source, *, jobs: int | None = None, **reading: Any) -> Iterator[Solution]:
        """`solve_file` in bounded memory. The file is checked at once, and solved only as far as it is iterated."""
        from ..intake.options import ReadOptions
        from ..problem_files import read_problems
        from ..solve import solve_file

        return solve_file(self.store, read_problems(source, ReadOptions(**reading)), jobs)
