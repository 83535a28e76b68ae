import json
from pathlib import Path

import pytest
from loopback import MODELS, Loopback

from onrecord.commands.labelling import retrying
from support import prompt_pack


@pytest.fixture
def server(_own_folder, monkeypatch):
    monkeypatch.setattr(retrying, "FIRST_WAIT", 0.005)
    with Loopback() as running:
        yield running.point_at(monkeypatch)


@pytest.fixture(params=list(MODELS))
def protocol(request):
    return request.param


@pytest.fixture
def version(ledger, server):
    """Ratifies a version of the support task, by default `hosted` on OpenAI's protocol."""

    def ratify(model="openai", name="hosted", **changes):
        Path(f"{name}.json").write_text(json.dumps(prompt_pack(name, MODELS.get(model, model), **changes)))
        ledger.pack_ratify(f"{name}.json")
        return name

    return ratify


@pytest.fixture
def items(ledger, version):
    """Records so many items, `refund 0` and on, under the keyword version `plain`."""

    def record(count):
        rows = [{"id": number, "text": f"refund {number}", "subject": f"s{number % 3}"} for number in range(count)]
        ledger.classify(rows, prompt=version("keyword", "plain"))

    return record
