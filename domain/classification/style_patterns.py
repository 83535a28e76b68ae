"""The pieces from which patterns of hedges and boosters are written."""

import re

from .style_words import ADVERBS


def any_of(lines: str) -> str:
    """A group with one alternative for each line, the longest first. A line indented further continues the last."""
    alternatives = [line.strip() for line in re.sub(r"\n {8,}", "", lines).strip().splitlines()]
    return "(?:" + "|".join(sorted(alternatives, key=len, reverse=True)) + ")"


def phrases(lines: str) -> re.Pattern[str]:
    """Matches any line's pattern, as whole words in any case."""
    return re.compile(rf"(?<![\w'-]){any_of(lines)}(?![\w'%-])", re.IGNORECASE)


def lowercase_phrases(lines: str) -> re.Pattern[str]:
    """Like `phrases`, for text already in lower case. A long list is searched much faster this way."""
    return re.compile(rf"(?<![\w'-]){any_of(lines)}(?![\w'%-])")


_DEGREES = (
    "pretty|fairly|reasonably|almost|somewhat|half|kind of|sort of|kinda|mostly|(?:a hundred|one hundred|100) per ?cent"
)
LY = rf"(?:(?:{'|'.join(sorted(ADVERBS - {'so', 'too', 'all'}))}|{_DEGREES}) ){{0,3}}"
"""Up to three adverbs, each with its space."""
I_AM = r"(?:i'?m|i am)"
IT_IS = r"(?:it'?s|it is)"
THAT_IS = r"(?:(?:it|that)'?s|(?:it|that|this) is)"
THERE_IS = r"(?:there'?s|there is|there can be)"
CANNOT = r"(?:can'?t|cannot|can not|couldn't|could not|won't|will not|wouldn't|would not|don'?t|do not)"
MAY = r"(?:may|might|could|can)"
SURELY = any_of("""
    definitely|certainly|surely|undoubtedly|unquestionably|undeniably|indisputably|doubtless(?:ly)?|obviously
    unequivocally|categorically|assuredly|decidedly|incontrovertibly|irrefutably|inarguably|unarguably|indubitably
    absolutely|manifestly|patently|self-evidently|unmistakably|emphatically|incontestably
""")
