"""Times `solve --file` in one process and on every core, and shows how its memory grows with the file.

python tests/benchmarks/solve_files.py ../shared/data/math/gsm8k_study.jsonl
"""

import hashlib
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def measure(problems, ledger, *options):
    """Wall seconds, CPU seconds with the workers', the largest process in MB, and a hash of the output."""
    command = [sys.executable, "-m", "onrecord", "solve", "--file", problems, "--ledger", ledger, "--nl", *options]
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        output = hashlib.file_digest(process.stdout, "sha256").hexdigest()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("solve failed")
    return time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, output[:12]


def main(path):
    lines = Path(path).read_bytes().splitlines(keepends=True)
    print(f"{'problems':>9}{'jobs':>6}{'wall s':>9}{'CPU ms each':>13}{'MB':>6}  output")
    with tempfile.TemporaryDirectory() as folder:
        tenth = Path(folder, "tenth.jsonl")
        tenth.write_bytes(b"".join(lines[::10]))
        runs = ((tenth, len(lines[::10]), "all"), (path, len(lines), "1"), (path, len(lines), "all"))
        for number, (problems, count, jobs) in enumerate(runs):
            options = () if jobs == "all" else ("--jobs", jobs)
            wall, cpu, megabytes, output = measure(problems, Path(folder, f"{number}.db"), *options)
            print(f"{count:>9}{jobs:>6}{wall:>9.1f}{1000 * cpu / count:>13.2f}{megabytes:>6.0f}  {output}")


if __name__ == "__main__":
    main(sys.argv[1]) if sys.argv[1:] else sys.exit(__doc__)
