"""Turns a text and a reply into a classification. Live classifying, backfill and replay all come through here."""

from msgspec import Struct

from ..hashing import digest
from .events import Call, Classified, Labels, Source
from .keywords import KeywordDetector
from .prompt import PromptPack
from .replies import Reading, ReplyReader
from .style import normalize

ENGINE = "classify-1"
"""Changes whenever the same text, pack and reply could give another classification."""

_NOT_SENT = {
    "version": True,
    "profile": True,
    "extractions": True,
    "fields": {"__all__": {"fallback": True, "keywords_stand_in": True, "labels": {"__all__": {"keywords"}}}},
}


class Target(Struct, frozen=True):
    """One revision of one item."""

    item: str
    subject: str | None
    text: str
    text_position: int
    text_digest: str


class Evidence(Struct, frozen=True, kw_only=True):
    """What labels are read from: a reply, or for the keyword sources nothing."""

    source: Source
    reply: str | None = None
    reply_digest: str | None = None
    call: Call | None = None
    reused: int | None = None
    failure: int | None = None


class Classifier:
    """One prompt version, ready for use."""

    def __init__(self, pack: PromptPack, sha: str) -> None:
        self.pack = pack
        self.sha = sha
        self.version = pack.version
        self.task = pack.task
        self.replies = ReplyReader(pack)
        self.keywords = KeywordDetector(pack)
        self._request_basis = digest(pack.model_dump(mode="json", exclude=_NOT_SENT, exclude_defaults=True))

    def model_input(self, text: str) -> str:
        """An embedding cannot be told to ignore style, so it gets the text without it. Others get it as typed."""
        embedded = self.pack.model.partition(":")[0] == "local"
        return normalize(text)[0] if embedded and self.pack.normalize_verbal_style else text

    def request_key(self, target: Target) -> str:
        """The same for versions that would send the same request. It is keyed by the text's salt."""
        return digest([self._request_basis, target.text_digest])[:24]

    def classify(self, target: Target, evidence: Evidence, supersedes: int | None = None) -> Classified:
        """Raises `BadReplyError` when the evidence is a reply that gives no valid labels."""
        plain, style = normalize(target.text) if self.pack.normalize_verbal_style else (target.text, None)
        matched = self.keywords.detect(plain)
        keywords: Labels = {name: label for name, (label, _) in matched.items()}
        if evidence.source in ("model", "imported"):
            reading = self.replies.read(evidence.reply, partial=evidence.source == "imported")
        else:
            if evidence.source == "keyword_fallback":
                matched = {name: each for name, each in matched.items() if self.pack.fields[name].keywords_stand_in}
            labels = {name: matched[name][0] if name in matched else self._stand_in(name) for name in self.pack.fields}
            reading = Reading(labels, {name: matched[name][1] if name in matched else 0.0 for name in labels})
        style = reading.style or style
        answered_by = evidence.call.answered_by if evidence.call else None
        inputs = [ENGINE, self.sha, self.pack.model, answered_by, target.text_digest, evidence.reply_digest]
        return Classified(
            texts={"reply": evidence.reply_digest} if evidence.reply_digest else {},
            task=self.task,
            item=target.item,
            subject=target.subject,
            version=self.version,
            pack=self.sha,
            model=self.pack.model,
            text_position=target.text_position,
            call=evidence.call,
            source=evidence.source,
            labels=reading.labels,
            confidence=reading.confidence,
            keywords=keywords,
            verbal_style=style,
            request=self.request_key(target) if evidence.source == "model" else None,
            reused=evidence.reused,
            failure=evidence.failure,
            supersedes=supersedes,
            engine=ENGINE,
            trace_hash=digest([*inputs, evidence.source, reading.labels, reading.confidence, keywords, style]),
        )

    def _stand_in(self, name: str) -> str | tuple[str, ...] | None:
        field = self.pack.fields[name]
        if field.many:
            return (field.fallback,) if field.fallback else ()
        return field.fallback
