"""Write a learning note, a context block or headlines. Nothing reads what is written, so no aggregate changes."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from ...domain.answers.identity import DEFAULT_IDENTITY
from ...domain.answers.profile_hedging import Hedger
from ...domain.classification.classifier import Classifier
from ...domain.classification.replies import BadReplyError
from ...domain.extractions.claims import Claim, claims_for
from ...domain.extractions.events import ProseKind, ProseWritten, cost_of
from ...domain.extractions.exchange import ABSENT, Answer
from ...domain.extractions.prose import prose_data, prose_prompt, reworded, staleness, written
from ...domain.profiles.profile import Update
from ...ledger.recorder import now
from ...providers.registry import is_hosted
from ..labelling.limits import Limits
from ..pack_lookup import pack_body, show_pack, use_pack
from ..profile import load_updates
from ..store import Store
from ..versions import pin, profile_classifier, version_stream
from .consulting import OVER_BUDGET, UNAVAILABLE, Consultant, is_erased, sealed_texts
from .rounds import round_from


class Prose(Struct, frozen=True, kw_only=True):
    kind: ProseKind
    subject: str
    task: str
    version: str
    text: str
    lines: list[str]
    n: int
    unlabelled: int
    last_item_at: str | None
    days_old: int | None
    stale: bool
    source: str
    """`model`, `shorter` (the model's second try) or `fixed`."""
    fallback: bool
    failure: str | None
    cost_usd: float | None
    position: int
    trace_hash: str


def write_prose(
    store: Store,
    kind: ProseKind,
    subject: str,
    prompt: str | None,
    task: str | None,
    identity: str | None,
    limits: Limits,
) -> Prose:
    """There is always a text, even for a subject with nothing on the record."""
    subject = round_from({"subject": subject}, "The subject").subject or ""
    classifier = profile_classifier(store, prompt, task)
    identity = show_pack(store, identity or DEFAULT_IDENTITY, "identity").id
    updates, unlabelled = _profile(store, classifier, subject)
    first, second = _consult(Consultant(store, classifier, limits), kind, claims_for(kind, classifier, updates))
    with store.writing():
        if is_erased(store, classifier.task, subject):
            updates, unlabelled, first, second = [], 0, ABSENT, None
        said = {"reply": first.reply, "shorter_reply": second and second.reply}
        replies = {name: text for name, text in said.items() if text is not None}
        texts, sealed = sealed_texts(replies)
        pin(store, classifier)
        draft = ProseWritten(
            texts=texts,
            task=classifier.task,
            version=classifier.version,
            pack=classifier.sha,
            model=classifier.pack.extraction_model,
            asked=first.asked,
            asked_shorter=second and second.asked,
            kind=kind,
            subject=subject,
            identity=use_pack(store, identity, "identity").sha,
            updates=tuple(each.position for each in updates),
            unlabelled=unlabelled,
            as_of=now()[:10],
        )
        event, lines = written(draft, classifier, Hedger(pack_body(store, draft.identity)), updates, replies)
        prose, sealed_prose = sealed_texts({"prose": "\n".join(lines)})
        event = replace(event, texts=texts | prose)
        [record] = store.append([(version_stream(classifier.version), event)], [*sealed, *sealed_prose])
    return _result(event, classifier, updates, lines, record.position)


def _profile(store: Store, classifier: Classifier, subject: str) -> tuple[list[Update], int]:
    """The subject's updates, and how many of their items have none."""
    if not store.exists():
        return [], 0
    with store.reading():
        updates = sorted(load_updates(store, subject, classifier.version), key=lambda each: each.position)
        [(items,)] = store.query(
            "SELECT count(*) FROM items WHERE subject = ? AND task = ?", (subject, classifier.task)
        )
    return updates, items - len(updates)


def _consult(consultant: Consultant, kind: ProseKind, claims: Sequence[Claim]) -> tuple[Answer, Answer | None]:
    """The model's answer, and for a learning note that it failed to write, its answer when asked for one line."""
    classifier = consultant.classifier
    if not claims or not is_hosted(classifier.pack.extraction_model):
        return ABSENT, None
    [first] = consultant.ask(prose_prompt(classifier, kind, len(claims)), [prose_data(claims)])
    try:
        reworded(claims, first)
    except BadReplyError:
        if kind == "learning_note" and first not in (UNAVAILABLE, OVER_BUDGET):
            return first, consultant.ask(prose_prompt(classifier, kind, 1), [prose_data(claims[:1])])[0]
    return first, None


def _result(
    event: ProseWritten, classifier: Classifier, updates: list[Update], lines: list[str], position: int
) -> Prose:
    age = staleness(classifier, updates, event.as_of)
    return Prose(
        kind=event.kind,
        subject=event.subject,
        task=event.task,
        version=event.version,
        text="\n".join(lines),
        lines=lines,
        n=len(updates),
        unlabelled=event.unlabelled,
        last_item_at=age.last_item_at,
        days_old=age.days,
        stale=age.stale,
        source=event.source,
        fallback=event.source != "model",
        failure=event.failure,
        cost_usd=cost_of(event.asked, event.asked_shorter),
        position=position,
        trace_hash=event.trace_hash,
    )
