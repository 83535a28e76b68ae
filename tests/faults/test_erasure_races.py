"""A subject is forgotten while a model is still answering about them."""

import threading
from contextlib import suppress

import pytest
from pretend import bytes_of, filled, pack

import onrecord

SCENE = {"scenario": "The zebrafish order is late", "options": ["Take a zebrafish refund", "Wait for the parcel"]}
ROUNDS = [
    {"id": f"i{n}", "subject": "ann", "text": f"refund my zebrafish {n}", "choice": "Wait for the parcel", **SCENE}
    for n in range(5)
]
COMMANDS = {
    "classify": lambda ledger: ledger.classify([ROUNDS[0] | {"text": "a new zebrafish"}]),
    "classify one": lambda ledger: ledger.classify_text("another zebrafish", subject="ann"),
    "backfill": lambda ledger: ledger.backfill("twin"),
    "audit noise": lambda ledger: ledger.audit_noise(),
    "audit style": lambda ledger: ledger.audit_style(),
    "eval": lambda ledger: ledger.eval_run([row | {"gold_intent": "refund"} for row in ROUNDS], prompt="twin"),
    "predict": lambda ledger: ledger.predict("ann", **SCENE),
    "tag": lambda ledger: ledger.tag(ROUNDS),
    "summarize": lambda ledger: ledger.summarize("ann"),
}


@pytest.mark.parametrize("name", COMMANDS)
def test_a_reply_that_arrives_after_the_erasure_is_not_kept(ledger, monkeypatch, name):
    monkeypatch.setattr("onrecord.providers.registry._registered", {})
    erasures, one_at_a_time = [], threading.Lock()

    def answer(request):
        return filled(request.schema, 0, "Fond of zebrafish.") | {"aside": "zebrafish"}

    def forget_then_answer(request):
        with one_at_a_time, onrecord.open("onrecord.db") as other:
            if not erasures:
                erasures.append(other.forget("ann"))
        return answer(request)

    onrecord.register_provider("pretend", answer, price=onrecord.Price(0, 0))
    ledger.pack_ratify(pack("first"), pack("twin") | {"instructions": "Another request."})
    ledger.classify(ROUNDS, prompt="first")
    onrecord.register_provider("pretend", forget_then_answer, price=onrecord.Price(0, 0))
    with suppress(onrecord.InputError):
        COMMANDS[name](ledger)
    assert erasures[0].scrubbed and b"zebrafish" not in bytes_of("onrecord.db")
    assert ledger.profile() == []
    assert ledger.verify(projections=True).ok and ledger.replay().ok
