"""What each extraction and each signal reads. A test changes an output, and holds that just its readers change."""

from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct

from ..classification.prompt import PromptPack
from .exchange import is_embedded

Visibility = Literal["observable", "silent", "terminal"]
"""Whether a fault shows against the real choice, spreads with no sign, or stops at the reader."""
CLASSIFIER = "classifier"
TAGGER = "scenario_tagger"
PROSE = ("learning_note", "context_block", "headlines")


class Node(Struct, frozen=True):
    """A signal, or with a `visibility`, an extraction."""

    name: str
    reads: tuple[str, ...] = ()
    visibility: Visibility | None = None
    mechanism: str = ""
    fallback: str = ""


class Graph(Struct, frozen=True):
    """One task's nodes, each after those that it reads."""

    task: str
    nodes: tuple[Node, ...]

    @property
    def extractions(self) -> list[Node]:
        return [node for node in self.nodes if node.visibility]

    def title(self, node: Node) -> str:
        return f"{self.task}_classifier" if node.name == CLASSIFIER else node.name

    def downstream(self, changed: Iterable[str]) -> list[str]:
        """Everything that reads one of these, however indirectly."""
        reached = set(changed)
        found: list[str] = []
        for node in self.nodes:
            if node.name not in reached and reached.intersection(node.reads):
                reached.add(node.name)
                found.append(node.name)
        return found


def graph_of(pack: PromptPack, *, profiles_only: bool = False) -> Graph:
    """Any prompt pack has one, so a user's own task needs no code. `profiles_only` is for a task without rounds."""
    labels = [Node(f"labels.{name}", (CLASSIFIER,)) for name in sorted(pack.fields)]
    averages = [Node(f"distributions.{name}", (f"labels.{name}",)) for name in sorted(pack.fields)]
    nodes = [Node(CLASSIFIER, (), "silent", _mechanism(pack.model), _classifier_fallback(pack)), *labels, *averages]
    if pack.model != "keyword":
        checked = (
            name for name, field in sorted(pack.fields.items()) if any(x.keywords for x in field.labels.values())
        )
        nodes.append(Node("classifier_disagreements", tuple(f"labels.{name}" for name in checked)))
    if not profiles_only:
        nodes += [*_patterns(pack), *_predictors(pack), *_prose(pack)]
    return Graph(pack.task, tuple(nodes))


def _patterns(pack: PromptPack) -> list[Node]:
    stated = (f"labels.{pack.driver_field}",) if pack.driver_field else ()
    mentioned = (f"labels.{pack.trigger_field}",) if pack.trigger_field else ()
    return [
        Node(TAGGER, (), "silent", _mechanism(pack.extraction_model), "null; the author's tag wins"),
        Node("option_drivers", (TAGGER,) if pack.driver_field else ()),
        Node("scenario_triggers", (TAGGER,) if pack.trigger_field else ()),
        Node("chosen_drivers", (*stated, "option_drivers")),
        Node("category_patterns", ("chosen_drivers",)),
        Node("modes", ("chosen_drivers",)),
        Node("trigger_exposure", (*mentioned, "scenario_triggers")),
        Node("context_rules", ("chosen_drivers", "trigger_exposure")),
        Node("authenticity", (*stated, "option_drivers")),
        Node("option_preferences"),
        Node("sentences", (*_averages(pack), "context_rules")),
    ]


def _predictors(pack: PromptPack) -> list[Node]:
    stated = (f"distributions.{pack.driver_field}",) if pack.driver_field else ()
    patterns = ("chosen_drivers", "category_patterns", "context_rules", "option_preferences")
    tags = ("option_drivers", "scenario_triggers")
    reads, mechanism = ("rule_predictor",), "no model"
    if is_embedded(pack):
        single = tuple(f"distributions.{name}" for name, field in sorted(pack.fields.items()) if not field.many)
        reads, mechanism = (*single, "option_drivers"), _mechanism(pack.extraction_model)
    elif _is_hosted(pack):
        reads, mechanism = (*_averages(pack), *patterns, *tags), pack.extraction_model
    return [
        Node("rule_predictor", (*stated, *patterns, *tags), "observable", "rules", "null under 3 rounds"),
        Node("model_predictor", reads, "observable", mechanism, "the rule predictor, else null"),
        Node("ensemble", ("rule_predictor", "model_predictor")),
        Node("sync_score", ("ensemble",)),
    ]


def _prose(pack: PromptPack) -> list[Node]:
    mechanism = pack.extraction_model if _is_hosted(pack) else "no model"
    whole = (*_averages(pack), "chosen_drivers", "category_patterns", "context_rules")
    return [
        Node("learning_note", _averages(pack), "terminal", mechanism, "shorter output, then fixed prose"),
        Node("context_block", whole, "terminal", mechanism, "deterministic text, never null"),
        Node("headlines", whole, "terminal", mechanism, "deterministic prose"),
    ]


def _averages(pack: PromptPack) -> tuple[str, ...]:
    return tuple(f"distributions.{name}" for name in sorted(pack.fields))


def _is_hosted(pack: PromptPack) -> bool:
    return not is_embedded(pack) and pack.extraction_model not in ("keyword", "external")


def _mechanism(model: str) -> str:
    return {"keyword": "keywords", "external": "labels made elsewhere", "local": "embedded model"}.get(model, model)


def _classifier_fallback(pack: PromptPack) -> str:
    fields = pack.fields.values()
    keywords = any(field.keywords_stand_in and spec.keywords for field in fields for spec in field.labels.values())
    labels = ", ".join(sorted({field.fallback for field in fields if field.fallback}))
    return ", else ".join(filter(None, ["keywords" if keywords else "", labels or "null"]))


def mermaid(graphs: Mapping[str, Graph]) -> str:
    """A flowchart with a box for each task. Names of tasks and fields hold no character that Mermaid reads."""
    lines = ["flowchart LR"]
    for number, (task, graph) in enumerate(graphs.items()):
        ids = {node.name: f"t{number}n{index}" for index, node in enumerate(graph.nodes)}
        lines.append(f'  subgraph t{number}["{task}"]')
        for node in graph.nodes:
            shape = f'[["{graph.title(node)} ({node.visibility})"]]' if node.visibility else f'["{node.name}"]'
            lines.append(f"    {ids[node.name]}{shape}")
        lines += [f"    {ids[source]} --> {ids[node.name]}" for node in graph.nodes for source in node.reads]
        lines.append("  end")
    return "\n".join(lines)
