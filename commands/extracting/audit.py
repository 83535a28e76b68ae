"""Each extraction, how it is doing, and everything that depends on it. It calls no model and records nothing."""

from msgspec import Struct, field

from ...domain.classification.classifier import Classifier
from ...domain.extractions.bumps import Bump, bump
from ...domain.extractions.graph import Graph, Node, Visibility, graph_of, mermaid
from ...domain.statistics.rates import rate
from ..store import Store
from ..versions import BUILTIN_DEFAULTS, DEFAULT_TASK, NOTE_TASK, coverage, default_version, find_classifier

_PREDICTIONS = "FROM predictions WHERE version = ?"
_COUNTS = {
    "rule_predictor": f"SELECT count(*), total(by_rule IS NULL), 0 {_PREDICTIONS}",
    "model_predictor": f"SELECT count(*), total(by_model IS NULL), total(failure NOT NULL AND by_model NOT NULL) "
    f"{_PREDICTIONS}",
    "scenario_tagger": """SELECT total(options), total(untagged), total(options * (failure NOT NULL)) FROM scenario_tags
WHERE position IN (SELECT max(position) FROM scenario_tags WHERE version = ? GROUP BY scene_key, item, subject)""",
    **{
        kind: f"SELECT count(*), 0, total(source != 'model') FROM prose WHERE kind = '{kind}' AND version = ?"
        for kind in ("learning_note", "context_block", "headlines")
    },
}
"""For each extraction: its outputs, how many are missing, and how many came from its fallback."""


class ExtractionReport(Struct, frozen=True, kw_only=True):
    """The rates are of `n` outputs: items for a classifier, options for the tagger. None when there are none."""

    name: str
    task: str
    version: str
    mechanism: str
    fallback: str
    visibility: Visibility = field(name="class")
    n: int
    missing_rate: float | None
    fallback_rate: float | None
    downstream: list[str]


class ExtractionAudit(Struct, frozen=True):
    extractions: list[ExtractionReport]
    graph: dict[str, dict[str, tuple[str, ...]]]
    """For each task, what each extraction and signal reads."""
    bump: Bump | None
    mermaid: str


def audit_extractions(store: Store, prompt: str | None, task: str | None) -> ExtractionAudit:
    """Every task under its active version. With `prompt`, that version's task under it, and what a bump would move."""
    named = find_classifier(store, prompt, task) if prompt or task else None
    classifiers = [find_classifier(store, None, name) for name in _tasks(store)] if task is None else []
    if named is not None:
        classifiers = [named, *(each for each in classifiers if each.task != named.task)]
    graphs = {each.task: graph_of(each.pack, profiles_only=each.task == NOTE_TASK) for each in classifiers}
    reports = [
        _report(store, classifier, graphs[classifier.task], node)
        for classifier in classifiers
        for node in graphs[classifier.task].extractions
    ]
    moved = None
    if named is not None and prompt:
        active = find_classifier(store, default_version(store, named.task))
        moved = bump(graphs[named.task], named.pack, None if active.sha == named.sha else active.pack)
    reads = {name: {node.name: node.reads for node in graph.nodes} for name, graph in graphs.items()}
    return ExtractionAudit(reports, reads, moved, mermaid(graphs))


def _tasks(store: Store) -> list[str]:
    """The built-in ones, and each that a ratified pack names."""
    own = store.query("SELECT DISTINCT task FROM packs WHERE kind = 'prompt' AND latest") if store.exists() else []
    tasks = {*BUILTIN_DEFAULTS, *(name for (name,) in own)}
    return sorted(tasks, key=lambda name: (name != DEFAULT_TASK, name != NOTE_TASK, name))


def _report(store: Store, classifier: Classifier, graph: Graph, node: Node) -> ExtractionReport:
    n, missing, fallbacks = _counts(store, classifier, node.name)
    return ExtractionReport(
        name=graph.title(node),
        task=classifier.task,
        version=classifier.version,
        mechanism=node.mechanism,
        fallback=node.fallback,
        visibility=node.visibility or "silent",
        n=n,
        missing_rate=rate(missing, n) if n else None,
        fallback_rate=rate(fallbacks, n) if n else None,
        downstream=graph.downstream([node.name]),
    )


def _counts(store: Store, classifier: Classifier, name: str) -> list[int]:
    if not store.exists():
        return [0, 0, 0]
    if name in _COUNTS:
        return [int(each) for each in store.query(_COUNTS[name], (classifier.version,))[0]]
    covered = coverage(store, classifier.task, classifier.version)
    return [covered.items, covered.items - covered.labelled - covered.fallbacks, covered.fallbacks]
