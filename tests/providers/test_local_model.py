import json
import os
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

import onrecord
from onrecord.domain.classification.prompt import PromptPack
from onrecord.domain.errors import ProviderError
from onrecord.domain.progress import silent
from onrecord.providers import local, local_files
from onrecord.providers.local_encoder import Encoder
from support import COMMAND, ROOT, prompt_pack, run, write_jsonl

REFUNDS = ["I was charged twice", "Please return my payment", "Give me my money back", "Reverse this charge"]
DEFAULT = "cd-2026-06-01-verbal-style-norm"


@pytest.fixture(scope="module")
def files():
    try:
        return local_files.locate("local", silent)
    except ProviderError as error:
        pytest.skip(str(error))


@pytest.fixture
def cache(files, tmp_path, monkeypatch):
    monkeypatch.setenv("ONRECORD_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def embedded(monkeypatch):
    """Every text that the encoder is given."""
    texts, embed = [], Encoder.embed
    monkeypatch.setattr(Encoder, "embed", lambda self, given: texts.extend(given) or embed(self, given))
    return texts


def build(model="local", *, many=False, progress=silent, **labels):
    pack = prompt_pack(model=model)
    pack["fields"]["intent"] = {"many": many, "labels": pack["fields"]["intent"]["labels"] | labels}
    return local.build(PromptPack.model_validate(pack), progress)


def answers(model, *texts):
    return [json.loads(reply.text) for reply in model.label(texts)]


def intents(model, *texts):
    return [answer["intent"] for answer in answers(model, *texts)]


def ratify(path):
    with onrecord.open("onrecord.db") as ledger:
        ledger.pack_ratify(path)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def folder_with(files, name="model"):
    Path(name).mkdir()
    Path(name, "model.onnx").symlink_to(files.weights)
    Path(name, "tokenizer.json").write_bytes(files.tokenizer.read_bytes())
    return Path(name)


def test_labels_are_learnt_from_names_descriptions_and_examples(cache):
    model = build(forgotPassword={}, x17={"examples": ["The app crashes on launch", "The screen freezes"]})
    texts = ("I can't remember my password", "It keeps crashing", "Where is my package?")
    assert intents(model, *texts) == ["forgotPassword", "x17", "delivery"]
    assert model.label(["hello"])[0].call.answered_by == f"Xenova/all-MiniLM-L6-v2@{local_files.DEFAULT_REVISION}"


def test_a_label_without_examples_holds_its_own_beside_one_with_many(cache):
    examples = [f"{text} for order {number}" for text in REFUNDS for number in range(5)]
    model = build(refund={"examples": examples})
    assert intents(model, "Where is the parcel for my order?", "You billed me twice") == ["delivery", "refund"]


@pytest.mark.parametrize("refund", [{"description": "Wants money back"}, {"examples": REFUNDS}])
def test_a_many_field_gives_every_label_that_applies_or_none(cache, refund):
    model = build(many=True, refund=refund)
    texts = ("My parcel never came and I want a refund", "Mercury is the nearest planet to the sun")
    assert intents(model, *texts) == [["delivery", "refund"], []]


@pytest.mark.parametrize("many", [False, True])
@pytest.mark.parametrize(
    "labels", [{"refund": {}}, {"refund": {"examples": ["refund"]}, "_": {"examples": ["refund"]}}]
)
def test_the_smallest_taxonomies_give_a_proper_reply(cache, labels, many):
    pack = prompt_pack(model="local", fields={"intent": {"many": many, "labels": labels}})
    (answer,) = answers(local.build(PromptPack.model_validate(pack), silent), "refund")
    assert "refund" in answer["intent"]
    assert 0 <= answer["intent_confidence"] <= 1


def test_a_clear_text_gets_more_confidence_than_an_unrelated_one(cache):
    clear, unrelated = answers(build(), "I want a refund", "Mercury is a planet")
    assert clear["intent_confidence"] > 0.9 > unrelated["intent_confidence"]


def test_a_text_has_the_same_bits_in_any_batch(files):
    encoder = Encoder(files)
    texts = [*REFUNDS, "I was billed twice", "word " * 130, "", "日本語 🙂"]
    assert [row.tobytes() for row in encoder.embed(texts)] == [encoder.embed([text])[0].tobytes() for text in texts]


def test_a_long_text_is_read_past_its_opening(cache):
    text = "Where is my parcel? " * 15 + "I want a refund of my money. " * 1000
    assert intents(build(), text) == ["refund"]


def test_only_what_changed_is_embedded_or_fitted_again(cache, embedded, monkeypatch):
    first = answers(build(refund={"examples": REFUNDS}), "money back please")
    embedded.clear()
    build(refund={"examples": [*REFUNDS, "Cancel and repay"]})
    assert embedded == ["Cancel and repay"]
    monkeypatch.delattr(local, "learn")
    assert answers(build(refund={"examples": REFUNDS[::-1]}), "money back please") == first


def test_the_cache_keeps_nothing_of_an_item(cache):
    model = build()
    before = contents(cache)
    model.label(["a private complaint"])
    assert before
    assert contents(cache) == before


def test_a_damaged_or_unwritable_cache_only_costs_time(cache, monkeypatch):
    first = answers(build(), "money back please")
    for path, content in contents(cache).items():
        path.write_bytes(content[100:300])
    assert answers(build(), "money back please") == first
    Path("file").touch()
    monkeypatch.setenv("ONRECORD_CACHE", "file/cache")
    assert answers(build(), "money back please") == first


def test_processes_share_a_new_cache(cache):
    Path("pack.json").write_text(json.dumps(prompt_pack(model="local")))
    ratify("pack.json")
    command = [*COMMAND, "classify", "--prompt", "support-v1", "--text"]
    started = [subprocess.Popen([*command, text], stdout=subprocess.DEVNULL) for text in REFUNDS[:2]]
    assert [process.wait(timeout=120) for process in started] == [0, 0]
    assert len(list(cache.rglob("*.npz"))) == 1


def test_a_folder_can_hold_the_default_model_but_cannot_swap_it(cache, files, monkeypatch):
    folder = folder_with(files)
    monkeypatch.setenv("ONRECORD_MODEL_DIR", str(folder))
    assert build().label(["hello"])[0].call.answered_by == files.name
    with (folder / "tokenizer.json").open("a") as file:
        file.write("\n")
    with pytest.raises(ProviderError, match="does not hold revision"):
        build()


def test_another_model_is_named_by_its_folder_or_its_hub_id(cache, files):
    folder_with(files, "mine")
    assert build("local:./mine").label(["hello"])[0].call.answered_by.startswith("mine@sha256:")
    assert intents(build(f"local:{local_files.DEFAULT_REPOSITORY}@{local_files.DEFAULT_REVISION}"), "refund") == [
        "refund"
    ]


def test_a_missing_or_damaged_model_names_the_cause_and_the_keyword_model(cache, files):
    (folder_with(files, "broken") / "tokenizer.json").write_text("{")
    for model, cause in (("local:./absent", "must be a folder"), ("local:./broken", "damaged")):
        with pytest.raises(ProviderError, match=f"{cause}.*`keyword`"):
            build(model)


def test_without_a_network_only_an_uncached_model_is_refused(cache):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        offline = os.environ | {"HF_ENDPOINT": f"http://127.0.0.1:{unanswered.getsockname()[1]}", "NO_PROXY": "*"}
        Path("pack.json").write_text(json.dumps(prompt_pack(model="local")))
        ratify("pack.json")
        classify = ("classify", "--prompt", "support-v1", "--text")
        run(*classify, "refund", env=offline)
        empty = {"HF_HUB_CACHE": "empty", "ONRECORD_MODEL_DIR": "", "ONRECORD_DEBUG": ""}
        refused = run(*classify, "parcel", env=offline | empty, code=3)
    assert "download failed" in refused.stderr
    assert "`keyword`" in refused.stderr


def test_a_download_reports_its_progress_in_kilobytes():
    seen = []

    @contextmanager
    def progress(title, total):
        seen.append(total)
        yield seen.append

    with local_files._bar_class("Downloading", progress)(total=5000, initial=1000, unit="B") as bar:
        bar.update(1500)
        bar.update(2500)
    assert seen == [5, 1, 1, 3]


def test_wording_moves_the_baseline_and_not_the_default_version(cache, ledger):
    plain = "My sister is ill and needs me."
    texts = [plain, f"I'm not entirely sure, but {plain.lower()}", f"{plain[:-1]}, and there is no doubt about it."]
    write_jsonl("items.jsonl", [{"text": text} for text in texts])
    results = {}
    for version in ("cd-baseline", DEFAULT):
        ledger.classify("items.jsonl", prompt=version)
        rows = ledger.labels(prompt=version)
        results[version] = {json.dumps([row.labels, row.confidence]) for row in rows}
    assert [len(found) for found in results.values()] == [3, 1]
    assert [(row.labels["driver"], row.verbal_style) for row in rows] == [
        ("benevolence", style) for style in ("neutral", "hedged", "decisive")
    ]


def test_the_demo_rounds_are_marked_as_made_up_and_use_the_task_s_labels(ledger):
    fields = ledger.pack_show(DEFAULT).body["fields"]
    rounds = [json.loads(line) for line in (ROOT / "commands/demo_rounds.jsonl").read_text().splitlines()]
    assert len({each["id"] for each in rounds}) == len({each["text"] for each in rounds}) == len(rounds) > 200
    for each in rounds:
        assert "made up" in each["origin"]
        assert each["choice"] in each["options"]
        assert {each["gold_driver"], *each["option_drivers"]} <= fields["driver"]["labels"].keys()
        assert set(each["triggers"]) <= fields["triggers"]["labels"].keys()
