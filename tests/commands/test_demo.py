import shlex
from pathlib import Path

import pytest

from onrecord import ProviderError
from onrecord.providers import local
from support import prompt_pack


@pytest.fixture
def _no_model(monkeypatch):
    def unavailable(pack, progress):
        raise ProviderError("The model cannot be downloaded.")

    monkeypatch.setattr(local, "build", unavailable)


@pytest.mark.usefixtures("embedded_model")
def test_the_demo_walks_the_loop_in_a_ledger_of_its_own(cli):
    shown = cli.json("demo")
    assert (shown["ledger"], shown["model"]) == ("onrecord-demo.db", "local")
    assert shown["classified"]["classified"] == shown["backfilled"]["classified"] >= 200
    assert shown["diff"]["fields"]["driver"]["flipped"] > 0
    assert shown["replayed"]["identical"] == shown["verified"]["events"]
    assert shown["rolled_back"]["version"] == "cd-baseline"
    assert not Path("onrecord.db").exists()


@pytest.mark.usefixtures("_no_model")
def test_without_the_model_it_goes_on_with_keywords_and_what_it_suggests_works(cli):
    result = cli("demo")
    assert "cannot be downloaded" in result.stderr
    assert "keywords alone" in result.stdout
    suggested = [line for line in result.stdout.partition("Try next:")[2].splitlines() if "--ledger" in line]
    assert len(suggested) == 5
    for line in suggested:
        cli(*shlex.split(line)[1:])
    assert cli.json("demo")["classified"]["classified"] == 0


def test_the_demo_leaves_a_real_ledger_alone(cli, ledger):
    ledger.pack_ratify(prompt_pack())
    ledger.classify_text("a refund")
    head = ledger.verify().head
    assert "made-up" in cli("demo", "--ledger", "onrecord.db", code=2).stderr
    assert ledger.verify().head == head
