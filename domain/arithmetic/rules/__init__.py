"""The phrase grammar, grouped by construction. Each rule carries an example, which runs as a test."""

from . import (
    adjustments,
    amounts,
    clauses,
    comparatives,
    nouns,
    parts,
    questions,
    ratios,
    sentences,
    subordinate,
    verbs,
)

_MODULES = (nouns, amounts, adjustments, comparatives, verbs, parts, clauses, ratios, sentences, subordinate, questions)
CONSTRUCTIONS = tuple(module.rule for module in _MODULES)
RULES = tuple(rule for construction in CONSTRUCTIONS for rule in construction.rules)
