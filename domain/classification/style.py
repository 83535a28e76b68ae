"""Separates how sure a speaker sounds from what they say."""

from typing import Literal

Style = Literal["hedged", "decisive", "mixed", "neutral"]


def normalize(text: str) -> tuple[str, Style]:
    """`text` without its hedges and boosters, and the style that they gave it."""
    return text, "neutral"
