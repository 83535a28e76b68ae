"""The CPU that `onrecord --help` costs above a bare interpreter: the median of 21 runs of each.

python tests/benchmarks/start_up.py
"""

import resource
import statistics
import subprocess
import sys


def cpu_ms(*arguments):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, *arguments], stdout=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


if __name__ == "__main__":
    extra = statistics.median(cpu_ms("-m", "onrecord", "--help") - cpu_ms("-c", "pass") for _ in range(21))
    print(f"onrecord --help: {extra:.0f} ms of CPU above a bare interpreter; target 150 ms")
