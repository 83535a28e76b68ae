"""Applies every metamorphic edit to each problem that the solver answers in the given files.

python tests/benchmarks/metamorphic_study.py ../shared/data/math/*_study.jsonl
"""

import json
import sys
from collections import Counter
from functools import lru_cache
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from metamorphic import EDITS, Solved, verdict

from onrecord.domain.arithmetic.certificate import Certificate
from onrecord.domain.arithmetic.solver import solve
from onrecord.evals.word_problems import builtin_grammar


@lru_cache(maxsize=200)
def answer(question):
    try:
        return solve(question, builtin_grammar()[0])
    except Exception as error:
        print(f"The solver raised {error!r}: {question}")
        return Certificate("refused")


def main(paths):
    counts = {edit.__name__: Counter() for edit in EDITS}
    answered = 0
    for path in paths:
        for row in map(json.loads, Path(path).read_bytes().splitlines()):
            solved = Solved(row["question"], answer(row["question"]), answer)
            if solved.certificate.answer is None:
                continue
            answered += 1
            for edit in EDITS:
                for variant in edit(solved):
                    found = verdict(solved, variant)
                    if found not in ("held", "refused"):
                        print(f"{row.get('id')} {edit.__name__} {found}")
                        found = "failed"
                    counts[edit.__name__][found] += 1
    print(f"\n{answered} answered problems\n{'edit':<32}{'held':>8}{'refused':>9}{'failed':>8}")
    counts["all"] = sum(counts.values(), Counter())
    for name, count in counts.items():
        print(f"{name:<32}{count['held']:>8}{count['refused']:>9}{count['failed']:>8}")
    return 1 if counts["all"]["failed"] else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]) if sys.argv[1:] else __doc__)
