"""What one labelled item adds to a profile."""

from ..classification.classifier import Classifier
from ..classification.events import Classified, ItemEvent, Label
from ..hashing import digest
from .events import Basis, ProfileUpdated

ENGINE = "profile-1"


def profile_update(
    classifier: Classifier,
    item: ItemEvent,
    label: Classified,
    *,
    item_position: int,
    classification: int,
    supersedes: int | None,
) -> ProfileUpdated | None:
    """None for an item without a subject."""
    if item.subject is None:
        return None
    pack, facts = classifier.pack, item.facts
    driver_field, trigger_field = pack.driver_field, pack.trigger_field
    stated = next(iter(as_tuple(label.labels.get(driver_field or ""))), None)
    tag = _spelled(classifier, driver_field, _chosen_tag(item))
    driver, basis = _chosen_driver(tag, stated, label, driver_field)
    if facts.triggers is None:
        triggers = as_tuple(label.labels.get(trigger_field or ""))
    else:
        triggers = tuple(sorted({_spelled(classifier, trigger_field, each) or each for each in facts.triggers}))
    alpha, weight = pack.profile.alpha, float(pack.profile.weights.get(facts.game_type or "", 1))
    authentic = stated == tag if stated and tag else None
    delta = [label.labels, label.source, f"{alpha:.6f}", f"{weight:.6f}", driver, basis, authentic, triggers]
    return ProfileUpdated(
        task=item.task,
        version=label.version,
        subject=item.subject,
        item=item.item,
        order=item.order,
        labels=label.labels,
        source=label.source,
        alpha=float(alpha),
        weight=weight,
        driver=driver,
        basis=basis,
        authentic=authentic,
        triggers=triggers,
        category=facts.category,
        mode=facts.mode,
        classification=classification,
        item_position=item_position,
        supersedes=supersedes,
        engine=ENGINE,
        trace_hash=digest([ENGINE, label.trace_hash, item.subject, facts.category, facts.mode, *delta]),
    )


def as_tuple(label: Label) -> tuple[str, ...]:
    return (label,) if isinstance(label, str) else label or ()


def _chosen_tag(item: ItemEvent) -> str | None:
    tags, chosen = item.facts.option_drivers or (), item.facts.chosen
    return tags[chosen] if chosen is not None and chosen < len(tags) else None


def _spelled(classifier: Classifier, field: str | None, tag: str | None) -> str | None:
    """An author's tag in the pack's spelling, when the pack has it."""
    return (classifier.replies.vocabularies[field].find(tag) or tag) if field and tag else tag


def _chosen_driver(
    tag: str | None, stated: str | None, label: Classified, field: str | None
) -> tuple[str | None, Basis | None]:
    if tag:
        return tag, "option"
    if stated and label.source in ("model", "imported"):
        return stated, "model"
    keyword = stated or next(iter(as_tuple(label.keywords.get(field or ""))), None)
    return keyword, "keyword" if keyword else None
