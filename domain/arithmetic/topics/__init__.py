"""Kinds of exercise that are not stories of amounts, such as "the greatest number of identical groups".

Each has a small grammar of its own, and answers only if its phrases take in every number and operating word.
"""

from . import factors, multiples, puzzles, series, shapes
from .spotting import Topic

TOPICS: tuple[Topic, ...] = (factors.TOPIC, multiples.TOPIC, puzzles.TOPIC, series.TOPIC, shapes.TOPIC)
