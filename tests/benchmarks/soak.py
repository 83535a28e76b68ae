"""The long form of tests/faults/. It stops at the first failure, and the same seed makes the same choices.

python tests/benchmarks/soak.py [PART ...] [--seed 1]
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "faults"))

from bad_storage import fill_the_disk, open_wrong_files, use_a_read_only_folder
from crowd import write_together
from kill_rounds import JOBS, kill_repeatedly
from machine import explore

KILLS = 200
PARTS = {
    "kills": lambda folder, seed: {job: kill_repeatedly(job, KILLS // len(JOBS), folder, seed) for job in JOBS},
    "writers": lambda folder, seed: write_together(250, folder),
    "full-disk": lambda folder, seed: fill_the_disk(100, folder, seed),
    "read-only": lambda folder, seed: use_a_read_only_folder(),
    "wrong-files": lambda folder, seed: open_wrong_files(100, folder, seed),
    "model": lambda folder, seed: explore(ledgers=50, steps=50, from_seed=seed),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part {', '.join(sorted(unknown))}")
    for name in options.parts or PARTS:
        began = time.monotonic()
        with tempfile.TemporaryDirectory() as folder:
            found = PARTS[name](Path(folder), options.seed)
        print(f"{name}: passed in {time.monotonic() - began:.0f} s", flush=True)
        for key, value in sorted(found.items()):
            print(f"  {key}: {value}", flush=True)


if __name__ == "__main__":
    main()
