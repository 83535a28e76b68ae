"""How often a hedge or a booster flips the driver, under both built-in versions.

python tests/benchmarks/accuracy_style.py ../shared/data/classify/values_train.jsonl [PHRASINGS]

A phrasing has `{}` for the text, or two of them for its halves. The figure is honest only while the normaliser has not
been fitted to the phrasings: after improving it from them, write new ones.
"""

import json
import random
import sys
import tempfile
from pathlib import Path

import onrecord

TEXTS = 200
TEXTS_PER_PHRASING = 2
SEED = 1
UNSEEN = Path(__file__).with_name("unseen_phrasings.tsv")
VERSIONS = ("cd-baseline", "cd-2026-06-01-verbal-style-norm")


def reworded(phrasing, text):
    if not phrasing.startswith("{") and not text.startswith("I "):
        text = text[0].lower() + text[1:]
    if not phrasing.endswith("}"):
        text = text.rstrip(". ")
    if phrasing.count("{}") == 1:
        return phrasing.format(text)
    words = text.split()
    return phrasing.format(" ".join(words[: len(words) // 2]), " ".join(words[len(words) // 2 :]))


def report(version, style, pairs):
    flipped = sum(plain.labels["driver"] != other.labels["driver"] for plain, other in pairs)
    moved = sum((plain.labels, plain.confidence) != (other.labels, other.confidence) for plain, other in pairs)
    tagged = sum(other.verbal_style in (style, "mixed") for _, other in pairs)
    print(
        f"{version}, {style}: of {len(pairs)} rewordings {flipped / len(pairs):.1%} flip the driver, "
        f"{moved / len(pairs):.1%} move any label or confidence, {tagged / len(pairs):.1%} are tagged"
    )


def main(path, phrasings=UNSEEN):
    chance = random.Random(SEED)
    with Path(path).open(encoding="utf-8") as file:
        texts = chance.sample([json.loads(line)["text"].strip() for line in file], TEXTS)
    cases = [
        (style, number, reworded(phrasing, texts[number]))
        for style, phrasing in (line.split("\t") for line in Path(phrasings).read_text(encoding="utf-8").splitlines())
        for number in chance.sample(range(TEXTS), TEXTS_PER_PHRASING)
    ]
    items = [{"id": str(number), "text": text} for number, text in enumerate([*texts, *(case[2] for case in cases)])]
    with tempfile.TemporaryDirectory() as folder, onrecord.open(Path(folder, "style.db")) as ledger:
        for version in VERSIONS:
            ledger.classify(items, prompt=version)
            rows = ledger.labels(prompt=version)
            for style in ("hedged", "decisive"):
                pairs = zip(cases, rows[TEXTS:], strict=True)
                report(version, style, [(rows[number], row) for (kind, number, _), row in pairs if kind == style])


if __name__ == "__main__":
    main(*sys.argv[1:])
