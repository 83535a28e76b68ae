"""Kinds of exercise that are not stories of amounts, such as "the greatest number of identical groups".

Each has a small grammar of its own, and answers only if its phrases take in every number and operating word.
"""

from . import cash, series, shapes
from .groups import factors, grouping, multiples
from .puzzles import reading as puzzles
from .ratios import reading as ratios
from .spotting import Topic

TOPICS: tuple[Topic, ...] = tuple(
    module.TOPIC for module in (cash, factors, multiples, grouping, puzzles, ratios, series, shapes)
)
