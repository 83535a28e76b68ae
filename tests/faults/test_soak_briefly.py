"""Short forms of tests/benchmarks/soak.py. tests/stores/ has those for a read-only folder and for wrong files."""

import os

import pytest

if not hasattr(os, "fork"):
    pytest.skip("these tests fork", allow_module_level=True)

from bad_storage import fill_the_disk
from crowd import write_together
from kill_rounds import JOBS, kill_repeatedly
from machine import explore


@pytest.fixture(autouse=True)
def _own_providers(monkeypatch):
    monkeypatch.setattr("onrecord.providers.registry._registered", {})


def test_any_mix_of_commands_and_kills_leaves_what_the_model_expects():
    happened = explore(ledgers=5, steps=30, from_seed=1)
    assert happened["kills"] and happened["profile.updated.v1"]


@pytest.mark.parametrize("job", JOBS)
def test_a_killed_command_run_again_ends_as_if_it_was_never_killed(job, tmp_path):
    assert kill_repeatedly(job, 2, tmp_path, seed=1).during.total() == 2


def test_eight_writers_beside_a_reader_and_a_rebuild_all_succeed(tmp_path):
    assert write_together(6, tmp_path)["rebuilds"]


def test_a_disk_that_fills_during_any_command_harms_nothing(tmp_path):
    assert fill_the_disk(5, tmp_path, seed=1)["stopped"]
