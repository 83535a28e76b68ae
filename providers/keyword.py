"""The `keyword` model. It has no reply of its own: the keyword detector, which sees every item, gives the labels."""

from collections.abc import Sequence

from ..domain.classification.events import Call
from ..domain.classification.prompt import PromptPack
from ..domain.progress import Progress
from .base import Provider, Reply


class _Keywords:
    batch = 500

    def label(self, texts: Sequence[str]) -> list[Reply]:
        return [Reply(text=None, call=Call())] * len(texts)


def build(pack: PromptPack, progress: Progress) -> Provider:
    return _Keywords()
