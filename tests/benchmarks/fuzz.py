"""Coverage-guided fuzzing of one parser. It needs `pip install atheris`.

python tests/benchmarks/fuzz.py {items,packs,replies,problems} FOLDER [--seconds 120] [--seed 1]

FOLDER keeps the corpus, so a later run goes on from it, and one input for each distinct failure, with its traceback.
"""

import argparse
import json
import os
import random
import re
import sys
import tomllib
import traceback
from pathlib import Path

import atheris

MAX_INPUT_BYTES = 8000
HANG_SECONDS = 60
WORDS = [
    *("null", "true", "NaN", "nan", "inf", "-0.0", "1e999", "1e-999", "9" * 30, "0", "-1", "1/0", "0.0", "0%"),
    *("\\u0000", "\\ud800", "\ufeff", "\u2028", "\x00", "²", "½", "٣", "İ", "ß", "[]", "{}", '""', "[[", "```"),
    *("0001-01-01T00:00:00+23:59", "9999-12-31T23:59:59-23:59", "1979-05-27", "31/02/2026", "24:00:60"),
]
"""Values that parsers get wrong, and that mutation is slow to reach."""
VALUES = [None, True, 0, -1, 2**63, 10**400, 1e308, 1e-320, 0.5, float("nan"), "", " ", "x" * 300, [], {}, [[]], [None]]


def mutate(data, max_size, seed):
    """Most changes to bytes only break the syntax, so two in three change a value or a word."""
    rng = random.Random(seed)
    if rng.random() < 1 / 3:
        return atheris.Mutate(data, max_size)
    prefix, text = (data[:1], data[1:]) if data[:1] < b"\t" else (b"", data)
    try:
        tree = json.loads(text) if text.startswith((b"{", b"[")) else tomllib.loads(text.decode())
        changed = json.dumps(with_other_value(tree, rng)).encode()
    except (ValueError, TypeError, IndexError, RecursionError):
        changed = with_other_words(text, rng)
    return (prefix + changed)[:max_size]


def with_other_value(tree, rng):
    places = list(places_in(tree))
    (parent, key), (other, other_key) = rng.choice(places), rng.choice(places)
    borrowed = json.loads(json.dumps(other[other_key]))
    match rng.randrange(6):
        case 0:
            del parent[key]
        case 1 if isinstance(parent, dict):
            parent[rng.choice([str(other_key), str(borrowed)[:40], key.upper(), rng.choice(WORDS)])] = parent[key]
        case 2 if isinstance(parent[key], str):
            parent[key] = atheris.Mutate(parent[key].encode(), 200).decode(errors="replace")
        case 3:
            parent[key] = borrowed
        case _:
            parent[key] = rng.choice([*VALUES, *WORDS])
    return tree


def places_in(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places_in(value[key])


def with_other_words(text, rng):
    words = re.findall(rb"\w+|\W", text) or [b""]
    at, start = rng.randrange(len(words)), rng.randrange(len(words))
    if rng.random() < 0.3:
        at = rng.choice([n for n, word in enumerate(words) if word.isdigit()] or [at])
    new = rng.choice([[], [rng.choice(WORDS).encode()], words[start : start + 1], words[start : start + 14]])
    words[at : at + rng.randrange(2)] = new
    return b"".join(words)


def keeping_failures(target, folder):
    """libFuzzer stops at the first exception. This goes on, and keeps the shortest input for each place."""
    shortest = {}

    def attempt(data):
        try:
            target(data)
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            name = re.sub(r"\W", "_", f"{type(error).__name__} {Path(frame.filename).stem} {frame.lineno}")
            if name not in shortest:
                print(f"FAILURE {folder / name}.txt", file=sys.stderr)
            if len(data) < shortest.get(name, MAX_INPUT_BYTES + 1):
                shortest[name] = len(data)
                (folder / f"{name}.input").write_bytes(data)
                (folder / f"{name}.txt").write_text(traceback.format_exc(), errors="backslashreplace")

    return attempt


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("target", choices=["items", "packs", "replies", "problems"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seconds", type=int, default=120)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "faults"))
    with atheris.instrument_imports(include=["onrecord", "tomllib"], enable_loader_override=False):
        from fuzz_targets import TARGETS

        import onrecord.commands.intake.workbook  # noqa: F401

        target, seeds = TARGETS[options.target]
        inputs = seeds()

    folder = options.folder.resolve() / options.target
    for part in ("corpus", "failures"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    os.chdir(folder)
    for number, data in enumerate(inputs):
        Path(f"corpus/seed-{number}").write_bytes(data)
    escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in WORDS)
    Path("words").write_text("".join(f'"{word}"\n' for word in escaped))
    limits = [f"-max_total_time={options.seconds}", f"-max_len={MAX_INPUT_BYTES}", f"-timeout={HANG_SECONDS}"]
    flags = [*limits, f"-seed={options.seed}", "-dict=words", "-artifact_prefix=failures/", "-print_final_stats=1"]
    atheris.Setup([sys.argv[0], "corpus", *flags], keeping_failures(target, folder / "failures"), custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
