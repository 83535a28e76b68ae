"""Simulated subjects with planted drivers, and a small task to play them in."""

import random

REASONS = {
    "safety": "I wanted to be safe",
    "thrill": "I did it for the thrill",
    "care": "I wanted to help",
    "status": "It brings prestige",
}
DRIVERS = tuple(REASONS)


def game_pack(version="game-v1", model="keyword", **changes):
    """`tone` is a further classifier in the same call."""
    drivers = {"safety": ["safe"], "thrill": ["thrill"], "care": ["help"], "status": ["prestige"]}
    fields = {
        "driver": {"labels": {name: {"keywords": words} for name, words in drivers.items()}},
        "triggers": {"many": True, "labels": {"hurry": {"keywords": ["hurry"]}, "money": {"keywords": ["cash"]}}},
        "tone": {"labels": {"glad": {"keywords": ["gladly"]}, "sad": {"keywords": ["sadly"]}}},
    }
    return {"kind": "prompt", "version": version, "task": "game", "model": model, "fields": fields} | changes


def simple_round(item, driver="safety", subject="ann", **columns):
    """The options name no keyword, and no two rounds share a word."""
    options = [f"{name[::-1]}{item}" for name in DRIVERS]
    row = {"id": item, "subject": subject, "text": REASONS[driver], "options": options, "option_drivers": DRIVERS}
    return row | {"choice": options[DRIVERS.index(driver)]} | columns


def planted_rounds(subjects, rounds, *, seed=0, loyalty=0.7, reasons=REASONS, tagged=True):
    """Everyone plays the same scenarios, each of four options. With the chance `loyalty` a subject takes the option
    of their planted driver, if it is on offer; else any. Drivers are planted unevenly, so that a scenario has a
    commonest choice. One reason in five states a driver at random."""
    chance, drivers = random.Random(seed), list(reasons)
    planted = chance.choices(drivers, [2, *[1] * (len(drivers) - 1)], k=subjects)
    for number in range(rounds):
        offered = chance.sample(drivers, 4)
        options = [f"way{number}{letter}" for letter in "abcd"]
        for subject, driver in enumerate(planted):
            taken = driver if driver in offered and chance.random() < loyalty else chance.choice(offered)
            stated = taken if chance.random() < 0.8 else chance.choice(drivers)
            yield {
                "id": f"s{subject}-r{number}",
                "subject": f"s{subject}",
                "scenario": f"scenario {number}",
                "options": options,
                "option_drivers": offered if tagged else None,
                "choice": options[offered.index(taken)],
                "text": reasons[stated],
            }


def predict_round(ledger, row, **options):
    asked = {"item": row["id"], "scenario": row.get("scenario"), "option_drivers": row.get("option_drivers")}
    return ledger.predict(row["subject"], row["options"], **asked | options)


def play(ledger, rows, together=1):
    """Predict each round, then record it, `together` at a time."""
    rows = list(rows)
    for start in range(0, len(rows), together):
        for row in rows[start : start + together]:
            predict_round(ledger, row)
        ledger.classify(rows[start : start + together])


def sync_score(ledger):
    scores = [each for each in ledger.sync() if each.predictor == "ensemble"]
    return sum(each.correct for each in scores) / sum(each.n for each in scores)
