"""The phrase grammar, grouped by construction. Each rule carries an example, which runs as a test."""

from . import amounts, clauses, comparatives, nouns, parts, questions, verbs

CONSTRUCTIONS = tuple(module.rule for module in (nouns, amounts, comparatives, verbs, parts, clauses, questions))
RULES = tuple(rule for construction in CONSTRUCTIONS for rule in construction.rules)
