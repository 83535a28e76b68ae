import json
import random
from datetime import date, timedelta

import pytest
from comparisons import LABELS, ratify
from loopback import MODELS, Answer, Loopback

from onrecord.domain.statistics.rewording import PHRASINGS
from support import ROOT, sql, tamper

WORDS = {"refund": "refund", "delivery": "parcel", "praise": "thanks"}
UNTOUCHED = ("SELECT * FROM profiles", "SELECT * FROM classifications", "SELECT * FROM tasks")


def meant(call):
    return next(label for label, word in WORDS.items() if word in call.text)


@pytest.fixture
def server(monkeypatch):
    with Loopback() as running:
        running.point_at(monkeypatch).respond = lambda call: Answer({"intent": meant(call), "intent_confidence": 0.8})
        yield running


def items(start, stop, labels=LABELS, **columns):
    """Thirty a day, of thirty subjects."""
    return [
        {
            "id": f"i{n}",
            "text": f"{WORDS[labels[n % len(labels)]]} {n}",
            "subject": f"s{n % 29}",
            "at": str(date(2026, 3, 1) + timedelta(days=n // 30)),
        }
        | columns
        for n in range(start, stop)
    ]


@pytest.fixture
def hosted(ledger, server):
    ratify(ledger, "a", MODELS["openai"])
    ledger.classify(items(0, 60), prompt="a")
    server.calls.clear()


def test_noise_asks_again_and_diff_weighs_flips_against_it(cli, ledger, server, hosted):
    def wavering(every):
        return lambda call: Answer({"intent": "praise" if int(call.text.split()[1]) % every == 0 else meant(call)})

    for version, every in (("b", 12), ("c", 1)):
        ratify(ledger, version, MODELS["openai"], instructions=f"Be {version}.")
        server.respond = wavering(every)
        ledger.backfill(version)
    assert ledger.diff("a", "b").verdict == "changed"
    before = [sql(statement) for statement in UNTOUCHED]
    server.calls.clear()
    server.respond = wavering(15)
    result = cli.json("audit", "noise", "--prompt", "a")
    assert (len(server.calls), result["compared"], result["flipped"]) == (60, 60, 4)
    assert [sql(statement) for statement in UNTOUCHED] == before
    assert (ledger.diff("a", "b").verdict, ledger.diff("a", "c").verdict) == ("within_noise", "changed")
    cli("diff", "a", "b", "--fail-on", "changed")
    [row] = cli.json("eval", "scoreboard")
    assert (row["lane"], row["version"], row["metrics"]["flip_rate"]) == ("audit noise", "a", 0.066667)


def test_style_reports_flips_and_the_shift_in_confidence(cli, ledger, server, hosted):
    hedges = [phrasing.replace("{}", "").strip() for phrasing in PHRASINGS["hedged"]]

    def swayed(call):
        hedged = any(hedge in call.text for hedge in hedges)
        return Answer({"intent": "praise" if hedged else meant(call), "intent_confidence": 0.5 if hedged else 0.9})

    server.respond = swayed
    found = [(f.wording, f.n, f.flipped, f.confidence_shift) for f in ledger.audit_style("a").findings]
    assert found == [("hedged", 60, 40, -0.3), ("decisive", 60, 0, 0.1)]
    assert "40 of 120 texts (33.3%)" in cli("audit", "style").stdout


def test_no_phrasing_of_the_audit_is_written_into_the_normaliser():
    sources = [path.read_text(encoding="utf-8").lower() for path in ROOT.glob("domain/classification/style*.py")]
    phrases = [each.replace("{}", "").strip(" ,.:").lower() for group in PHRASINGS.values() for each in group]
    assert sources
    assert [phrase for phrase in phrases if any(phrase in source for source in sources)] == []


def test_a_seed_fixes_the_sample_and_its_wording(ledger, server, hosted):
    def asked(seed):
        server.calls.clear()
        ledger.audit_style(sample=5, seed=seed)
        return sorted(server.texts)

    assert asked(1) == asked(1) != asked(2)


def test_a_version_that_labelled_nothing_can_be_audited_and_stays_unused(ledger, hosted):
    ratify(ledger, "k", "keyword")
    result = ledger.audit_style("k", sample=10)
    assert (result.compared, result.flipped) == (20, 0)
    assert sql("SELECT count(*) FROM classifications WHERE version = 'k'") == [(0,)]
    assert ledger.replay().ok


def test_an_audit_stays_within_its_budget(cli, server, hosted):
    result = cli.json("audit", "style", "--max-cost", "0.002", "--concurrency", "1", code=1)
    assert result["stopped"] == "budget"
    assert 0 < result["cost_usd"] <= 0.002
    assert 0 < result["compared"] == len(server.calls) < 120
    assert "Stopped at the budget" in cli("audit", "noise", "--max-cost", "0", code=1).stdout


def test_failed_calls_are_recorded_and_are_no_flips(cli, ledger, server, hosted):
    server.respond = lambda call: Answer("nonsense" if meant(call) == "praise" else {"intent": meant(call)})
    result = cli.json("audit", "noise", code=1)
    assert (result["compared"], result["flipped"], result["reasons"]) == (40, 0, {"not_json": 20})
    assert ledger.replay().ok


def test_audits_replay_and_rebuild_and_their_replies_can_be_erased(cli, ledger, server, hosted):
    server.respond = lambda call: Answer({"intent": "refund", "why": f"echo of {call.text}."})
    for audit in ("noise", "style", "drift"):
        cli("audit", audit)
    assert ledger.replay().ok
    echoes = "SELECT count(*) FROM texts WHERE text LIKE '%parcel 28%'"
    assert sql(echoes) == [(4,)]
    cli("forget", "s28", "--yes")
    assert sql(echoes) == [(0,)]
    assert ledger.replay().ok
    assert ledger.verify(projections=True).ok


@pytest.mark.parametrize(
    ("kind", "edit", "detail"),
    [
        ("audit.probed.v1", "'$.labels.intent', 'other'", "labels was recorded"),
        ("audit.recorded.v1", "'$.findings[0].flipped', 9", "findings was recorded"),
        ("audit.drift_recorded.v1", "'$.series[0].hits[1]', 0", "flags was recorded"),
    ],
)
def test_replay_derives_each_audit_again(cli, ledger, hosted, kind, edit, detail):
    ledger.audit_noise(sample=3)
    ledger.audit_drift()
    tamper(f"UPDATE events SET body = json_set(body, {edit}) WHERE type = ?", (kind,))
    assert detail in cli.json("replay", code=1)["mismatches"][0]["detail"]


def test_bad_usage_of_audits_says_what_to_do(cli, ledger):
    assert "ledger" in cli("audit", "noise", code=2).stderr
    ratify(ledger, "k", "keyword")
    ratify(ledger, "outside")
    assert "onrecord classify" in cli("audit", "style", "--prompt", "k", code=2).stderr
    assert "backfill" in cli("audit", "drift", "--prompt", "k", code=2).stderr
    assert "no model to call" in cli("audit", "noise", "--prompt", "outside", code=2).stderr
    assert "--sample" in cli("audit", "noise", "--prompt", "k", "--sample", "0", code=2).stderr


def flags(result):
    return {(flag.signal, flag.measure) for flag in result.flags}


def test_a_steady_classifier_raises_no_flag(cli, ledger, hosted):
    ledger.classify(items(60, 120))
    result = ledger.audit_drift()
    assert (result.verdict, result.by, [window.items for window in result.windows]) == ("steady", "day", [30] * 4)
    first = result.windows[0]
    assert (first.name, first.coverage, first.fallback_rate, first.disagreement_rate) == ("2026-03-01", 1, 0, 0)
    assert first.shares == {"intent": dict.fromkeys(LABELS, 0.333333)}
    assert cli("audit", "drift", "--check", "--by", "week").stdout.startswith("STEADY")
    assert [row["lane"] for row in cli.json("eval", "scoreboard")] == ["audit drift"]


def test_an_outage_is_missing_signal_and_not_contaminated(cli, ledger, server, hosted):
    healthy, server.respond = server.respond, lambda call: Answer("")
    ledger.classify(items(60, 90))
    server.respond = healthy
    ledger.classify(items(90, 120))
    [flag] = ledger.audit_drift().flags
    assert (flag.signal, flag.message) == ("missing", "the fallback rate rose from 0.0% to 100.0% in 2026-03-03")
    assert cli("audit", "drift", "--check", code=1).stdout.startswith("MISSING")


def test_items_that_were_never_labelled_are_missing_signal(ledger, hosted):
    ratify(ledger, "k", "keyword")
    ledger.classify(items(60, 120), prompt="k")
    assert flags(ledger.audit_drift("a")) == {("missing", "coverage")}


def test_a_model_that_turns_biased_is_contaminated_signal(ledger, server, hosted):
    server.respond = lambda call: Answer({"intent": "praise"})
    ledger.classify(items(60, 120))
    result = ledger.audit_drift()
    assert flags(result) == {("contaminated", "disagreement"), ("contaminated", "share")}
    assert result.flags[0].windows == ("2026-03-03", "2026-03-04")
    assert sql("SELECT first_window FROM drift_flags WHERE measure = 'disagreement'") == [("2026-03-03",)]


def test_people_writing_about_other_things_is_no_fault(cli, ledger, hosted):
    ledger.classify(items(60, 120, labels=["praise"]))
    assert flags(ledger.audit_drift()) == {("population", "share")}
    cli("audit", "drift", "--check")


def test_a_fall_in_alignment_is_flagged(ledger):
    ratify(ledger, "k", "keyword")
    offered = {"labels": ["refund"], "options": ["x", "y"], "option_drivers": ["refund", "praise"]}
    ledger.classify(items(0, 60, choice="x", **offered) + items(60, 120, choice="y", **offered), prompt="k")
    result = ledger.audit_drift()
    assert [window.alignment_rate for window in result.windows] == [1, 1, 0, 0]
    assert flags(result) == {("contaminated", "alignment")}


def test_another_model_answering_is_flagged(ledger, server, hosted):
    choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": '{"intent": "refund"}'}}
    server.respond = lambda call: Answer(raw=json.dumps({"model": "newer", "choices": [choice]}).encode())
    ledger.classify(items(60, 61))
    [flag] = ledger.audit_drift().flags
    assert (flag.signal, flag.measure) == ("contaminated", "model")
    assert "then newer (1 item" in flag.message


def test_new_subjects_with_habits_of_their_own_are_no_drift(ledger):
    ratify(ledger, "k", "keyword")
    habits = random.Random(0).choices(LABELS, k=24)
    rows = [{"text": WORDS[habit], "subject": f"s{n}"} for n, habit in enumerate(habits) for _ in range(25)]
    ledger.classify(rows, prompt="k")
    result = ledger.audit_drift()
    assert (result.by, result.windows[-1].name, result.flags) == ("items", "541-600", [])
