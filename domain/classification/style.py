"""Verbal style: how sure a speaker sounds, apart from what they say."""

from typing import Literal

Style = Literal["hedged", "decisive", "mixed", "neutral"]


def normalize(text: str) -> tuple[str, Style]:
    """`text` without its hedges and boosters, and the style that they gave it."""
    from . import style_normalizer  # Its patterns take a tenth of a second to compile, and most versions need none.

    return style_normalizer.normalize(text)
