"""CPU time of the solver alone, without a ledger: python tests/benchmarks/solver_speed.py PROBLEMS.jsonl"""

import json
import statistics
import sys
import time
from pathlib import Path

from onrecord.domain.arithmetic.solver import BUILTIN_GRAMMAR, load_grammar, solve
from onrecord.packs.loader import builtin_packs, read_pack


def main(path):
    grammar = load_grammar([read_pack(builtin_packs()[BUILTIN_GRAMMAR])])
    times = []
    for line in Path(path).read_text(encoding="utf-8").splitlines():
        question = json.loads(line)["question"]
        started = time.process_time()
        solve(question, grammar)
        times.append((time.process_time() - started) * 1000)
    mean, median = statistics.mean(times), statistics.median(times)
    print(f"{len(times)} problems: mean {mean:.1f} ms, median {median:.1f} ms, slowest {max(times):.0f} ms")


if __name__ == "__main__":
    main(sys.argv[1])
