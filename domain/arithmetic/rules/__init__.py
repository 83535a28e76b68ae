"""The phrase grammar, grouped by construction. Each rule carries an example, which runs as a test."""

from . import (
    adjustments,
    amounts,
    clauses,
    comparatives,
    nominals,
    nouns,
    parts,
    questions,
    rates,
    ratios,
    revisions,
    sentences,
    subordinate,
    verbs,
)

CONSTRUCTIONS = (
    nouns.rule,
    amounts.rule,
    adjustments.rule,
    comparatives.rule,
    verbs.rule,
    parts.rule,
    clauses.rule,
    rates.rule,
    ratios.rule,
    revisions.rule,
    sentences.rule,
    subordinate.rule,
    questions.rule,
    nominals.rule,
)
RULES = tuple(rule for construction in CONSTRUCTIONS for rule in construction.rules)
