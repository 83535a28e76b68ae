"""The phrase grammar, grouped by construction. Each rule carries an example, which runs as a test."""

from . import (
    adjustments,
    ages,
    amounts,
    clauses,
    comparatives,
    likeness,
    nominals,
    nouns,
    parts,
    questions,
    rates,
    ratios,
    revisions,
    sentences,
    standards,
    subordinate,
    verbs,
    wholes,
)

CONSTRUCTIONS = (
    nouns.rule,
    amounts.rule,
    adjustments.rule,
    comparatives.rule,
    standards.rule,
    likeness.rule,
    ages.rule,
    wholes.rule,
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
