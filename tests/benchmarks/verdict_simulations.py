"""How often the verdict and the drift flags are wrong, in seeded worlds where the truth is known.

python tests/benchmarks/verdict_simulations.py
"""

import sys
from collections import Counter
from pathlib import Path
from unittest.mock import patch

import numpy as np

sys.path.insert(0, str(Path(__file__).parent.parent))

from comparisons import simulated_drift, simulated_verdict

from onrecord.domain.statistics import paired

RUNS = 4000
SLOW_RUNS = 500
CLUSTERED = {"subjects": 100, "lean": 0.6}
WORLDS = {
    "equal": {},
    "equal, four fields": {"fields": 4},
    "equal, errors cluster in 100 subjects": CLUSTERED,
    "equal, errors cluster in 10 subjects": CLUSTERED | {"subjects": 10},
    "equal, errors cluster in 100 subjects, subjects ignored": CLUSTERED | {"clustered": False},
    "3 points better": {"gain": 0.03},
    "3 points better, 100 subjects": {"gain": 0.03, "subjects": 100},
    "3 points better, 20 subjects": {"gain": 0.03, "subjects": 20},
}


def main():
    print(f"2,000 items with 10% flips, {RUNS:,} runs each")
    for name, world in WORLDS.items():
        random = np.random.default_rng(0)
        with patch.object(paired, "RESAMPLES", 2):  # No verdict rests on the interval.
            found = Counter(simulated_verdict(random, 2000, 0.1, **world)[0] for _ in range(RUNS))
        print(f"  {name}: better {found['better'] / RUNS:.1%}, worse {found['worse'] / RUNS:.1%}")
    print(f"The 95% interval holds the true difference, {SLOW_RUNS} runs each")
    for name, world in {"independent": {}, "clustered": CLUSTERED}.items():
        random = np.random.default_rng(0)
        intervals = [simulated_verdict(random, 2000, 0.1, 0.03, **world)[1].interval for _ in range(SLOW_RUNS)]
        print(f"  {name}: {np.mean([low <= 0.03 <= high for low, high in intervals]):.1%}")
    print(f"Drift is flagged, over 2,000 items, 10 windows and 10 labels, {SLOW_RUNS} runs each")
    for name, world in {"steady": {}, "steady, subjects with habits": {"habit": 0.5}, "shift": {"shift": 0.1}}.items():
        random = np.random.default_rng(0)
        print(f"  {name}: {np.mean([bool(simulated_drift(random, **world)) for _ in range(SLOW_RUNS)]):.1%}")


if __name__ == "__main__":
    main()
