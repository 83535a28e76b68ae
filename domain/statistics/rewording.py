"""Ways to say the same thing less or more surely.

The normaliser in `domain.classification` has phrases of its own. Neither list may be fed from the other, or the
audit would only test what the normaliser was built to pass.
"""

from .events import Wording

PHRASINGS: dict[Wording, tuple[str, ...]] = {
    "hedged": (
        "I could be off here, but {}",
        "Maybe it's just me, but {}",
        "I'm not entirely convinced myself. {}",
        "If I had to guess, {}",
        "Take this with a pinch of salt: {}",
        "This is only a rough impression: {}",
        "I sort of suspect that {}",
        "Don't hold me to this, but {}",
        "{} That's my tentative take, anyway.",
        "{} I may well be mistaken.",
        "{} At least I think so.",
        "{} It's hard to say for sure, though.",
        "I keep going back and forth on it. {}",
        "{} Ask me tomorrow and I might answer differently.",
        "{} I wouldn't put money on it.",
    ),
    "decisive": (
        "Let me be perfectly clear: {}",
        "I am completely positive that {}",
        "You can take this to the bank: {}",
        "There are no two ways about it. {}",
        "It is plain as day that {}",
        "I can say with total confidence that {}",
        "Beyond any question, {}",
        "I'd stake anything on this: {}",
        "{} Of that I am certain.",
        "{} End of story.",
        "{} I have no doubts whatsoever.",
        "{} That is simply a fact.",
        "I didn't hesitate for a second. {}",
        "{} Nobody will talk me out of it.",
        "{} It isn't even close.",
    ),
}


def reworded(text: str, phrasing: str | None) -> str:
    """The text stays as it was typed, but for a full stop before a sentence that follows it."""
    if phrasing is None:
        return text
    before, _, after = phrasing.partition("{}")
    stop = "." if after and text.rstrip()[-1:].isalnum() else ""
    return f"{before}{text.strip()}{stop}{after}"
