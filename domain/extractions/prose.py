"""Words about a subject. A hosted model may reword each claim; the figures, the hedges and the staleness are ours."""

import re
from collections.abc import Mapping, Sequence
from datetime import date

from msgspec import Struct
from msgspec.structs import replace

from ..answers.profile_hedging import Hedger
from ..classification.classifier import Classifier
from ..classification.replies import BadReplyError, json_object
from ..hashing import digest
from ..profiles.profile import Update
from .claims import Claim, claims_for
from .events import ProseKind, ProseWritten
from .exchange import Answer, Prompt, as_data, prompt_for, sentence

ENGINE = "prose-1"
_PERCENTAGE = re.compile(r"\d+ ?%")
_NOTHING: dict[ProseKind, str] = {
    "learning_note": "The last round changed nothing in the profile.",
    "context_block": "No label has been given yet, so assume nothing.",
    "headlines": "Nothing stands out yet.",
}


class Staleness(Struct, frozen=True):
    """`last_item_at` is the latest item's own time, else when it was labelled."""

    last_item_at: str | None
    days: int | None
    stale: bool


def prose_prompt(classifier: Classifier, kind: ProseKind, lines: int) -> Prompt:
    reply = (
        "The data holds findings, as `line_1` and so on. Under the same key, reword each as one short sentence. "
        "Add nothing, give no figure and do not hedge: the figures and the hedges are added afterwards."
    )
    properties = {f"line_{number}": {"type": "string"} for number in range(1, lines + 1)}
    return prompt_for([getattr(classifier.pack.extractions, kind), reply], properties)


def prose_data(claims: Sequence[Claim]) -> str:
    return as_data({f"line_{number}": f"{each.words} ({each.figures})." for number, each in enumerate(claims, 1)})


def reworded(claims: Sequence[Claim], answer: Answer) -> list[Claim]:
    """The claims in the model's words. Raises `BadReplyError` when those cannot be shown."""
    values = json_object(answer.usable())
    found: list[Claim] = []
    for number, claim in enumerate(claims, 1):
        words = sentence(values, f"line_{number}")
        if "authentic" in words.casefold() and "authentic" not in claim.words.casefold():
            raise BadReplyError("withheld_topic", "the reply speaks of authenticity")
        if not set(_PERCENTAGE.findall(words)) <= set(_PERCENTAGE.findall(claim.words + claim.figures)):
            raise BadReplyError("invented_figure", "the reply gives a figure that it was not given")
        found.append(replace(claim, words=words.rstrip(".")))
    return found


def written(
    draft: ProseWritten, classifier: Classifier, hedger: Hedger, updates: Sequence[Update], replies: Mapping[str, str]
) -> tuple[ProseWritten, list[str]]:
    """`draft` with its source, and the lines of the prose."""
    claims = claims_for(draft.kind, classifier, updates)
    event = replace(draft, source="fixed", failure=None, engine=ENGINE)
    try:
        claims, event = reworded(claims, Answer(draft.asked, replies.get("reply"))), replace(event, source="model")
    except BadReplyError as error:
        event = replace(event, failure=error.reason)
        if shorter := _shorter(draft, claims, replies.get("shorter_reply")):
            claims, event = shorter, replace(event, source="shorter")
    fallbacks = sum(each.event.source == "keyword_fallback" for each in updates) / max(1, len(updates))
    lines = [
        hedger.hedge(
            f"{each.words} ({each.figures}).",
            n=each.n,
            top_share=each.share,
            fallback_share=fallbacks,
            names=(draft.subject,),
        ).surface
        for each in claims
    ]
    if not updates:
        lines = [f"Nothing is on record for {draft.subject} under {draft.version} (n=0)."]
    elif draft.kind == "context_block":
        lines = [_heading(draft, classifier, updates), *(lines or [_NOTHING[draft.kind]])]
    said = [draft.texts.get(name) for name in ("reply", "shorter_reply")]
    rests_on = [draft.pack, draft.identity, [each.event.trace_hash for each in updates], *said]
    trace_hash = digest([ENGINE, draft.kind, *rests_on, event.source, event.failure])
    return replace(event, trace_hash=trace_hash), lines or [_NOTHING[draft.kind]]


def staleness(classifier: Classifier, updates: Sequence[Update], as_of: str) -> Staleness:
    if not updates:
        return Staleness(None, None, False)
    latest = max(each.event.order[0] or each.recorded_at for each in updates)
    days = max(0, (date.fromisoformat(as_of) - date.fromisoformat(latest[:10])).days)
    return Staleness(latest, days, days > classifier.pack.extractions.stale_after_days)


def _shorter(draft: ProseWritten, claims: Sequence[Claim], reply: str | None) -> list[Claim]:
    try:
        return reworded(claims[:1], Answer(draft.asked_shorter, reply)) if draft.asked_shorter else []
    except BadReplyError:
        return []


def _heading(draft: ProseWritten, classifier: Classifier, updates: Sequence[Update]) -> str:
    age = staleness(classifier, updates, draft.as_of)
    day = (age.last_item_at or "")[:10]
    days = "1 day" if age.days == 1 else f"{age.days} days"
    waiting = f" Not yet labelled: {draft.unlabelled} more." if draft.unlabelled else ""
    return (
        f"Profile of {draft.subject} under {draft.version}: n={len(updates)}, last item {day} "
        f"({days} old on {draft.as_of}, {'stale' if age.stale else 'fresh'}).{waiting}"
    )
