"""Times a whole `ask` process with a 100,000-term glossary mounted, against one with the built-in packs.

python tests/benchmarks/glossary_ask.py
"""

import csv
import random
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

TERMS = 100_000
RUNS = 9
MAX_RATIO = 1.5
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]


def cpu_seconds(*arguments, expect=""):
    def used():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    command = [sys.executable, "-m", "onrecord", *map(str, arguments)]
    output = subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout
    assert expect in output, output
    return used() - before


def write_glossary(path):
    chance = random.Random(0)

    def words(count):
        return " ".join("".join(chance.choices(SYLLABLES, k=chance.randint(3, 5))) for _ in range(count))

    terms = set()
    while len(terms) < TERMS:
        terms.add(words(chance.randint(1, 4)))
    rows = [(term, words(12), f"{words(1)};{words(1)}") for term in sorted(terms)]
    with path.open("w", newline="") as stream:
        csv.writer(stream).writerows([("term", "definition", "domains"), *rows])
    return rows[TERMS // 2][0]


def main(folder):
    small, large = folder / "small.db", folder / "large.db"
    term = write_glossary(folder / "glossary.csv")
    print(
        f"pack import: {cpu_seconds('pack', 'import', folder / 'glossary.csv', '--id', 'big', '--ledger', large):.1f} s"
    )
    for ledger in (small, large):
        cpu_seconds("ask", "truth", "--ledger", ledger)
    questions = {
        "a built-in term": ("What is a parent?", "en_core_relations_v1"),
        "a glossary term": (f"What is {term}?", "pack-grounded (big)"),
        "a misspelt term": (f"What is x{term[1:]}?", term),
    }
    worst = 0
    for name, (question, expected) in questions.items():
        # Alternating the two spreads any drift in the machine over both.
        pairs = [
            (
                cpu_seconds("ask", "What is a parent?", "--ledger", small),
                cpu_seconds("ask", question, "--ledger", large, expect=expected),
            )
            for _ in range(RUNS)
        ]
        builtin, mounted = map(median, zip(*pairs, strict=True))
        worst = max(worst, mounted / builtin)
        print(f"{name}: {builtin * 1000:.0f} ms built in, {mounted * 1000:.0f} ms mounted, {mounted / builtin:.2f}x")
    return worst > MAX_RATIO


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(main(Path(temporary)))
