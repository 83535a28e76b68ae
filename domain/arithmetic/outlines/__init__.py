"""A second reader, for short stories: a total, a change, a part, a difference or equal groups.

It parses no sentence in full. It finds each amount with its noun, verb and subject, keeps the other words as a set, and
answers if the amounts and the question fit one of a few shapes. So it fails on other wordings than the story reader.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from ..algebra import Expr
from ..lexer import Token
from ..lexicon import Lexicon
from ..meaning.story import Story
from ..refusals import Place, RefusedError
from .outline import outline_of
from .pruning import pruned
from .shapes import SHAPES

MAX_NUMBERS = 5


def readings(
    question: str, split: Sequence[tuple[Token, ...]], lexicon: Lexicon
) -> Iterator[tuple[Story, Expr, list[Place]]]:
    """For each shape that fits: its equations, the variable asked for, and the numbers that are about other things."""
    tokens = [token for sentence in split for token in sentence]
    forms = [token.number.form for token in tokens if token.number]
    if not 1 < len(forms) <= MAX_NUMBERS or set(forms) != {"count"}:
        return
    try:
        outline = pruned(outline_of(Story(question, tokens, lexicon), split))
    except RefusedError:
        return
    unused = [(amount.number.start, amount.number.end) for amount in outline.idle if amount.number]
    for shape in SHAPES:
        story = Story(question, tokens, lexicon, checked=set(outline.story.checked), question=outline.story.question)
        story.assumptions += dict.fromkeys(token.assumption for token in tokens if token.assumption)
        with suppress(RefusedError):
            yield story, shape(replace(outline, story=story)), unused
