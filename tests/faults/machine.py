"""A state machine that mixes commands, kills and reopenings, and holds the ledger to `Model` after each."""

import json
import shutil
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from killing import Moment, run_steps
from ledger_model import LABELS, MODELS, Model
from pretend import bytes_of, pack, register_model

import onrecord

OWNERS = {"i0": "ann", "i1": "ann", "i2": "ann", "i3": "bob", "i4": "bob", "i5": None}
SUBJECTS = ("ann", "bob")
QUESTIONS = ("Ana has 3 pears. She buys 4 more pears. How many pears does Ana have?", "How long is a piece of string?")
COUNTED = (
    *("item.recorded.v1", "item.amended.v1", "classification.recorded.v1", "classification.failed.v1"),
    *("prediction.recorded.v1", "prose.written.v1"),
    *("prompt.activated.v1", "tombstone.lifted.v1", "math.solved.v1", "answer.given.v1"),
)

labels = st.sampled_from(list(LABELS.values()))
versions = st.sampled_from(list(MODELS))
labelling_versions = st.sampled_from(["first", "twin", "words"])
failures = st.sampled_from([{"refund"}, set(), {"delivery", "praise"}, set(LABELS.values())])
names = st.permutations([*SUBJECTS, *OWNERS])
drafts = st.dictionaries(
    st.sampled_from(list(OWNERS)),
    st.tuples(st.sampled_from(list(LABELS)), st.integers(1, 3), st.none() | labels, st.integers(0, 5)),
    min_size=1,
)
kills = st.none() | st.one_of(
    st.builds(Moment, st.just("COMMIT"), st.integers(1, 3)),
    st.builds(Moment, st.sampled_from(["BEGIN", "INSERT"]), st.integers(1, 20)),
)
late_kills = kills | st.builds(Moment, st.sampled_from(["VACUUM", "ALTER", "DROP", "UPDATE"]), st.integers(1, 2))

now_and_then = precondition(lambda self: self.steps % 3 == 0)
"""For commands that touch no item, which would otherwise crowd out those that do."""


@dataclass
class Attempt:
    """A command that returned has had its whole effect. One that was killed had that of the events it left."""

    acknowledged: bool
    left: list[tuple[str, str | None]]

    def took(self, kind, item=None):
        return self.acknowledged or any(
            found.startswith(kind) and item in (None, found_item) for found, found_item in self.left
        )


class LedgerMachine(RuleBasedStateMachine):
    def __init__(self, tally):
        super().__init__()
        self.tally = tally
        self.folder = Path(tempfile.mkdtemp())
        self.path = self.folder / "0.db"
        self.ledger = onrecord.open(self.path)
        self.model = Model()
        self.head = None
        self.copies = self.steps = 0

    @initialize(drafted=drafts, failing=failures)
    def begin(self, drafted, failing):
        self.tally["ledgers"] += 1
        self.model.alphas = dict.fromkeys(MODELS, 0.2)
        self.ledger.pack_ratify(*map(pack, MODELS))
        self.classify(drafted, "first", failing, None)

    def teardown(self):
        try:
            if self.head:
                self.replay()
                assert self.ledger.verify(projections=True).ok
        finally:
            self.ledger.close()
            shutil.rmtree(self.folder)

    @now_and_then
    @rule(version=versions, alpha=st.sampled_from([0.2, 0.5]), kill=kills)
    def ratify(self, version, alpha, kill):
        def command(ledger):
            ledger.pack_ratify(pack(version, alpha))

        if version in self.model.used and alpha != self.model.alphas[version]:
            self.refuse(command)
        elif self.attempt(command, kill).took("pack.ratified"):
            self.model.alphas[version] = alpha

    @rule(drafted=drafts, version=labelling_versions, failing=failures, kill=kills)
    def classify(self, drafted, version, failing, kill):
        rows = self.rows(drafted)
        register_model(failing)
        attempt, keys = self.take_in(lambda ledger: ledger.classify(rows, prompt=version), rows, kill)
        for key in keys:
            if attempt.took("classification.recorded", key):
                self.model.classify(version, key, failing)

    @rule(drafted=drafts, label=labels, kill=kills)
    def import_labels(self, drafted, label, kill):
        rows = [row | {"label_intent": label} for row in self.rows(drafted)]
        attempt, keys = self.take_in(lambda ledger: ledger.import_labels(rows, prompt="given"), rows, kill)
        if attempt and (attempt.acknowledged or attempt.left):
            for key in keys:
                self.model.import_label(key, label)

    @rule(version=labelling_versions, failing=failures, kill=kills)
    def backfill(self, version, failing, kill):
        register_model(failing)
        attempt = self.attempt(lambda ledger: ledger.backfill(version), kill)
        for key in self.model.items:
            if attempt.took("classification.recorded", key):
                self.model.classify(version, key, failing)

    @rule(version=versions, partial=st.booleans(), kill=kills)
    def activate(self, version, partial, kill):
        def command(ledger):
            ledger.prompt_activate(version, allow_partial=partial)

        if not (partial or self.model.covers(version) or version == self.model.active):
            self.refuse(command)
        elif self.attempt(command, kill).took("prompt.activated"):
            self.model.activate(version)

    @precondition(lambda self: self.model.items)
    @rule(preferred=names, kill=late_kills)
    def forget(self, preferred, kill):
        name = next(name for name in preferred if self.model.owned_by(name) or name in self.model.tombstones)
        attempt = self.attempt(lambda ledger: ledger.forget(**naming(name)), kill)
        if attempt.took("texts.erased"):
            self.model.forget(name)
        if attempt.acknowledged:
            stored = bytes_of(self.path)
            erased = [secret(key, life) for key, lives in self.model.erasures.items() for life in range(lives)]
            assert [word for word in erased if word.encode() in stored] == []

    @rule(preferred=names, kill=kills)
    def readmit(self, preferred, kill):
        name = next((name for name in preferred if name in self.model.tombstones), preferred[0])

        def command(ledger):
            ledger.readmit(**naming(name))

        if name not in self.model.tombstones:
            self.refuse(command)
        elif self.attempt(command, kill).took("tombstone.lifted"):
            self.model.tombstones.remove(name)
            self.model.events["tombstone.lifted.v1"] += 1

    @rule(chosen=st.sampled_from([(), ("profiles",), ("items", "classifications")]), kill=late_kills)
    def rebuild(self, chosen, kill):
        incremental = self.digests()
        self.attempt(lambda ledger: ledger.rebuild(*chosen), kill)
        assert self.digests() == incremental

    @now_and_then
    @rule(kill=late_kills)
    def move_to_a_copy(self, kill):
        self.copies += 1
        destination, incremental = self.folder / f"{self.copies}.db", self.digests()
        if self.attempt(lambda ledger: ledger.copy(destination), kill).acknowledged or destination.exists():
            self.path = destination
            self.reopen()
        assert (self.ledger.verify().head, self.digests()) == (self.head, incremental)

    @now_and_then
    @rule(question=st.sampled_from(QUESTIONS), kill=kills)
    def solve(self, question, kill):
        self.count("math.solved.v1", lambda ledger: ledger.solve(question), kill)

    @now_and_then
    @rule(question=st.sampled_from(["What is truth?", "Why?"]), chatting=st.booleans(), kill=kills)
    def ask(self, question, chatting, kill):
        self.count("answer.given.v1", lambda ledger: (ledger.chat if chatting else ledger.ask)(question), kill)

    @now_and_then
    @rule(kill=kills)
    def evaluate(self, kill):
        cases = [{"question": question, "answer": 7} for question in QUESTIONS]
        attempt = self.attempt(lambda ledger: ledger.eval_run(cases, lane="pears"), kill)
        solves = sum(kind == "math.solved.v1" for kind, _ in attempt.left)
        assert solves in (0, len(cases))
        assert attempt.took("eval.run_recorded") == (attempt.left[-1:] == [("eval.run_recorded.v1", None)])
        self.model.events["math.solved.v1"] += solves

    @precondition(lambda self: any(self.model.standing("first", key) for key in self.model.items))
    @rule(audit=st.sampled_from(["audit_noise", "audit_style", "audit_drift"]), kill=kills)
    def audit(self, audit, kill):
        register_model()
        self.attempt(lambda ledger: getattr(ledger, audit)("first"), kill)

    @rule(key=st.sampled_from(list(OWNERS)[:-1]), version=labelling_versions, kill=kills)
    def predict(self, key, version, kill):
        def command(ledger):
            ledger.predict(OWNERS[key], item=key, prompt=version, **self.scene(key))

        register_model()
        if self.model.tombstones & {key, OWNERS[key]}:
            self.refuse(command)
        elif self.count("prediction.recorded.v1", command, kill):
            self.model.used.add(version)

    @rule(key=st.sampled_from(list(OWNERS)), version=labelling_versions, kill=kills)
    def tag(self, key, version, kill):
        register_model()
        row = {"id": key, "subject": OWNERS[key], **self.scene(key)}
        left = self.attempt(lambda ledger: ledger.tag([row], prompt=version), kill).left
        amended = [item for kind, item in left if kind == "item.amended.v1"]
        assert amended in ([], [key])
        self.model.events["item.amended.v1"] += len(amended)
        if any(kind == "scenario.tagged.v1" for kind, _ in left):
            self.model.used.add(version)

    @precondition(lambda self: self.model.profiles("first"))
    @rule(method=st.sampled_from(["summarize", "insights", "learning_note"]), kill=kills)
    def write_prose(self, method, kill):
        register_model()
        subject = min(self.model.profiles("first"))
        self.count("prose.written.v1", lambda ledger: getattr(ledger, method)(subject, prompt="first"), kill)

    @now_and_then
    @rule()
    def replay(self):
        found = self.ledger.replay()
        assert found.ok, found
        assert found.identical + found.erased == self.ledger.verify().events

    @now_and_then
    @rule()
    def reopen(self):
        self.ledger.close()
        self.ledger = onrecord.open(self.path)

    @invariant()
    def the_chain_extends_the_last_head(self):
        self.tally["steps"] += 1
        self.steps += 1
        found = self.ledger.verify(head=self.head)
        assert found.ok, found
        self.head = found.head

    @invariant()
    def no_event_is_lost_or_doubled(self):
        stored = dict(self.ledger.store.query("SELECT type, count(*) FROM events GROUP BY 1"))
        assert {kind: stored.get(kind, 0) for kind in COUNTED} == {kind: self.model.events[kind] for kind in COUNTED}
        assert self.ledger.store.query("SELECT active FROM tasks") == [(self.model.active,)]

    @invariant()
    def labels_and_profiles_are_the_models(self):
        for version in MODELS:
            rows = self.ledger.labels(prompt=version)
            found = [(row.id, row.subject, row.text, row.labels["intent"], row.source) for row in rows]
            assert found == self.model.label_rows(version)
            expected = {
                subject: (n, pytest.approx(shares, abs=1e-5))
                for subject, (n, shares) in self.model.profiles(version).items()
            }
            read = self.ledger.profile(prompt=version)
            assert {each.subject: (each.n, each.distributions["intent"]) for each in read} == expected
            stored = self.ledger.store.query(
                "SELECT subject, n, distributions FROM profiles WHERE version = ?", (version,)
            )
            assert {subject: (n, json.loads(shares)["intent"]) for subject, n, shares in stored} == expected

    def attempt(self, command, kill):
        before, acknowledged = self.ledger.store.head(), True
        if kill is None:
            command(self.ledger)
        else:
            self.reopen()
            acknowledged = bool(run_steps(self.path, [command], kill).acknowledged)
            self.tally["kills"] += not acknowledged
        sql = "SELECT type, json_extract(body, '$.item') FROM events WHERE position > ? ORDER BY position"
        left = self.ledger.store.query(sql, (before,))
        self.tally.update(kind for kind, _ in left)
        return Attempt(acknowledged, left)

    def refuse(self, command):
        self.tally["refusals"] += 1
        with pytest.raises(onrecord.InputError):
            command(self.ledger)
        assert self.ledger.verify().head == self.head

    def count(self, kind, command, kill):
        took = self.attempt(command, kill).took(kind)
        self.model.events[kind] += took
        return took

    def take_in(self, command, rows, kill):
        """Gives the attempt, and the ids that it was to label."""
        admitted = self.model.admitted(rows)
        if any(map(self.model.clashes, rows)):
            self.refuse(command)
            return None, []
        attempt = self.attempt(command, kill)
        if attempt.took("item."):
            for row in admitted:
                self.model.record(row)
        return attempt, [row["id"] for row in admitted]

    def rows(self, drafted):
        """Few ids, texts and days, so that revisions, amendments, ties and late items are common."""
        return [
            {
                "id": key,
                "subject": OWNERS[key] if named else None,
                "text": f"{keyword} {secret(key, self.model.erasures[key])}",
                "at": f"2026-03-0{day}",
                "gold_intent": gold,
                "choice": "Wait for the parcel",
                **self.scene(key),
            }
            for key, (keyword, day, gold, named) in drafted.items()
        ]

    def scene(self, key):
        word = secret(key, self.model.erasures[key])
        return {"scenario": f"The order {word} is late", "options": [f"Take a refund {word}", "Wait for the parcel"]}

    def digests(self):
        store = self.ledger.store
        with store.reading():
            return store.runner.digests(store.runner.projections)


def secret(key, life):
    """A word that only this item holds, until it is erased."""
    return f"secret{key}life{life}x"


def naming(name):
    return {"subject": name} if name in SUBJECTS else {"item": name}


def explore(ledgers, steps, from_seed):
    """Gives a count of what happened. A failure prints its steps, and the same seed finds it again."""
    tally = Counter()
    chosen = settings(
        max_examples=ledgers,
        stateful_step_count=steps,
        derandomize=False,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(seed(from_seed)(lambda: LedgerMachine(tally)), settings=chosen)
    return tally
