"""What a ledger should hold, in dictionaries. It shares no code with onrecord."""

from collections import Counter
from dataclasses import dataclass, replace

LABELS = {"refund": "refund", "parcel": "delivery", "thanks": "praise"}
"""The label of each keyword. Every text begins with one."""
MODELS = {"words": "keyword", "first": "pretend:m", "twin": "pretend:m", "given": "external"}
"""By version. `first` and `twin` send the same request, so each reuses the other's replies."""
TWINS = {"first": "twin", "twin": "first"}


def keyword_label(text):
    return LABELS[text.split()[0]]


def model_label(text):
    """Never the keyword's label, so that a fallback cannot pass for a reply."""
    labels = list(LABELS.values())
    return labels[labels.index(keyword_label(text)) - 1]


@dataclass(frozen=True)
class Item:
    text: str
    subject: str | None
    at: str
    gold: str | None
    number: int


@dataclass(frozen=True)
class Label:
    name: str
    source: str
    item: Item
    """The item as it was when its text was last the one labelled."""
    stale: bool = False


class Model:
    def __init__(self):
        self.alphas = {}
        self.used = set()
        self.active = None
        self.items = {}
        self.labels = {version: {} for version in MODELS}
        self.tombstones = set()
        self.erasures = Counter()
        """How often each id was erased."""
        self.events = Counter()

    def admitted(self, rows):
        return [row for row in rows if not self.tombstones & {row["id"], row["subject"]}]

    def clashes(self, row):
        """A known item may gain its first subject, but not along with new text."""
        known = self.items.get(row["id"])
        return bool(known and row["subject"] and not known.subject and known.text != row["text"])

    def record(self, row):
        key, old = row["id"], self.items.get(row["id"])
        new = Item(row["text"], row["subject"], row["at"], row["gold_intent"], self.events["item.recorded.v1"])
        if old:
            new = replace(new, subject=new.subject or old.subject, gold=new.gold or old.gold, number=old.number)
        if new == old:
            return
        self.items[key] = new
        revised = old is None or new.text != old.text
        self.events["item.recorded.v1" if revised else "item.amended.v1"] += 1
        for labels in self.labels.values():
            if (label := labels.get(key)) and not label.stale:
                labels[key] = replace(label, stale=True) if revised else replace(label, item=new)

    def standing(self, version, key):
        """A fallback only stands in for a label."""
        label = self.labels[version].get(key)
        return label if label and not label.stale and label.source != "keyword_fallback" else None

    def classify(self, version, key, failing):
        text = self.items[key].text
        if self.standing(version, key):
            return
        if MODELS[version] == "keyword":
            self._label(version, key, keyword_label(text), "keyword")
        elif keyword_label(text) in failing and not self.standing(TWINS[version], key):
            self.events["classification.failed.v1"] += 1
            self._label(version, key, keyword_label(text), "keyword_fallback")
        else:
            self._label(version, key, model_label(text), "model")

    def import_label(self, key, name):
        if not (label := self.standing("given", key)) or label.name != name:
            self._label("given", key, name, "imported")

    def activate(self, version):
        self.events["prompt.activated.v1"] += version != self.active
        self.active = version

    def covers(self, version):
        return all(self.standing(version, key) for key in self.items)

    def owned_by(self, name):
        """The ids of a subject's items, or the one id."""
        return [key for key, item in self.items.items() if name in (key, item.subject)]

    def forget(self, name):
        for key in self.owned_by(name):
            self.erasures[key] += 1
            for table in (self.items, *self.labels.values()):
                table.pop(key, None)
        self.tombstones.add(name)

    def label_rows(self, version):
        current = [(key, label) for key, label in self.labels[version].items() if not label.stale]
        current.sort(key=lambda pair: pair[1].item.number)
        return [(key, label.item.subject, label.item.text, label.name, label.source) for key, label in current]

    def profiles(self, version):
        """Each subject's count and shares. A revised item counts under its old label until it has a new one."""
        histories = {}
        for label in sorted(self.labels[version].values(), key=lambda label: (label.item.at, label.item.number)):
            if label.item.subject:
                histories.setdefault(label.item.subject, []).append(label.name)
        return {subject: (len(names), _shares(names, self.alphas[version])) for subject, names in histories.items()}

    def _label(self, version, key, name, source):
        self.labels[version][key] = Label(name, source, self.items[key])
        self.events["classification.recorded.v1"] += 1
        self.used.add(version)
        self.activate(self.active or version)


def _shares(names, alpha):
    weights = Counter()
    for age, name in enumerate(reversed(names)):
        weights[name] += (1 - alpha) ** age
    return {name: weight / weights.total() for name, weight in weights.items()}
