"""Coverage-guided fuzzing of one parser. It needs `pip install atheris`.

python tests/benchmarks/fuzz.py {items,packs,replies,problems} FOLDER [--seconds 120] [--seed 1]

FOLDER keeps the corpus, so a later run goes on from it, and one input for each distinct failure, with its traceback.
"""

import argparse
import os
import re
import sys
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
    atheris.Setup([sys.argv[0], "corpus", *flags], keeping_failures(target, folder / "failures"))
    atheris.Fuzz()


if __name__ == "__main__":
    main()
