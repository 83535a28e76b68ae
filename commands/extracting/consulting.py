"""Turns to a version's model for an extraction. A model that cannot be used is an answer too, never an error."""

import logging
from collections.abc import Mapping, Sequence
from itertools import islice

from ...domain.classification.classifier import Classifier
from ...domain.classification.replies import Reading
from ...domain.errors import InputError, ProviderError, excerpt
from ...domain.events import Sealed
from ...domain.extractions.events import Asked
from ...domain.extractions.exchange import Answer, Prompt, bundled, parameters_of
from ...ledger.application import seal
from ...providers.base import Reply
from ..forget import tombstones
from ..labelling.asking import ask_each, label_texts
from ..labelling.budget import OwnBudget
from ..labelling.limits import Limits
from ..store import Store

UNAVAILABLE = Answer(Asked(fault="unavailable"))
OVER_BUDGET = Answer(Asked(fault="budget"))
_log = logging.getLogger("onrecord")


class Consultant:
    """One command's use of a model, under one budget. Once the model proves unusable it is not asked again."""

    def __init__(self, store: Store, classifier: Classifier, limits: Limits) -> None:
        self.store, self.classifier, self.limits = store, classifier, limits
        self.budget = OwnBudget(limits.max_cost)
        self.unavailable = False

    def ask(self, prompt: Prompt, texts: Sequence[str]) -> list[Answer]:
        """A hosted model's answer for each text."""
        if not self.unavailable:
            pack = self.classifier.pack
            try:
                replies = ask_each(
                    self.store,
                    pack.extraction_model,
                    prompt.system,
                    texts,
                    prompt.schema,
                    parameters=parameters_of(pack),
                    limits=self.limits,
                    budget=self.budget,
                )
                return [Answer(Asked(each.call, each.fault), each.text) if each else OVER_BUDGET for each in replies]
            except ProviderError as error:
                self._give_up(error)
        return [UNAVAILABLE] * len(texts)

    def read(self, groups: Sequence[Sequence[str]]) -> list[Answer]:
        """The embedded model's labels for each group of texts, as one answer."""
        if not self.unavailable:
            try:
                replies = iter(self._embedded([text for group in groups for text in group]))
                answers = [list(islice(replies, len(group))) for group in groups]
                return [Answer(Asked(each[0].call), bundled([reply.text for reply in each])) for each in answers]
            except ProviderError as error:
                self._give_up(error)
        return [UNAVAILABLE] * len(groups)

    def readings(self, texts: Sequence[str]) -> list[Reading]:
        """Raises `ProviderError` when the embedded model cannot be loaded."""
        return [self.classifier.replies.read(reply.text) for reply in self._embedded(texts)]

    def _embedded(self, texts: Sequence[str]) -> list[Reply]:
        classifier, model = self.classifier, self.classifier.pack.extraction_model
        if model != classifier.pack.model:
            classifier = Classifier(classifier.pack.model_copy(update={"model": model}), f"{classifier.sha} {model}")
        return [trial.reply for trial in label_texts(self.store, classifier, texts).results if trial]

    def _give_up(self, error: ProviderError) -> None:
        self.unavailable = True
        _log.warning("%s The fallback stands in.", error)


def sealed_texts(words: Mapping[str, str | None]) -> tuple[dict[str, str], list[Sealed]]:
    """The digests for an event's `texts`, and the texts to append with it."""
    sealed = {name: seal(text) for name, text in words.items() if text is not None}
    return {name: each.digest for name, each in sealed.items()}, list(sealed.values())


def is_erased(store: Store, task: str, subject: str | None, item: str | None = None) -> bool:
    if not store.exists():
        return False
    return bool((subject and tombstones(store, "subject", subject)) or (item and tombstones(store, "item", item, task)))


def refuse_erased(store: Store, task: str, subject: str, item: str | None = None) -> None:
    if is_erased(store, task, subject, item):
        what = f'The subject "{excerpt(subject)}"' + (f' or the item "{excerpt(item)}"' if item else "")
        raise InputError(f"{what} was erased, so nothing was recorded. `onrecord readmit` lifts its tombstone.")
