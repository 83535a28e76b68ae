"""CPU time and peak memory of reading items, by format and size: python tests/benchmarks/reading_files.py"""

import csv
import json
import multiprocessing
import resource
import tempfile
import time
from pathlib import Path

from onrecord.commands.intake.items import read_items
from onrecord.commands.intake.options import ReadOptions

COLUMNS = ["id", "subject", "at", "text", "gold_intent"]


def write(path, count):
    rows = (
        [f"r{n}", f"s{n % 500}", "2026-03-04T09:30:00Z", f"Order {n} came late, and I want my money back.", "refund"]
        for n in range(count)
    )
    if path.suffix == ".xlsx":
        import openpyxl

        book = openpyxl.Workbook(write_only=True)
        sheet = book.create_sheet()
        sheet.append(COLUMNS)
        for row in rows:
            sheet.append(row)
        book.save(path)
        return
    objects = (json.dumps(dict(zip(COLUMNS, row, strict=True))) for row in rows)
    with path.open("w", newline="") as file:
        if path.suffix == ".csv":
            csv.writer(file).writerows([COLUMNS, *rows])
        else:
            file.write("\n".join(objects) if path.suffix == ".jsonl" else f"[{','.join(objects)}]")


def measure(path):
    start = time.process_time()
    count = sum(1 for _ in read_items(path, ReadOptions()))
    rate = count / (time.process_time() - start)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"{path.suffix:7}{count:>9,} rows{rate:>9,.0f} a second{peak:>5} MB", flush=True)


def in_own_process(job, *arguments):
    process = multiprocessing.Process(target=job, args=arguments)
    process.start()
    process.join()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for suffix in ("csv", "jsonl", "json", "xlsx"):
            for count in (20_000, 200_000):
                path = Path(folder, f"items.{suffix}")
                in_own_process(write, path, count)
                in_own_process(measure, path)
