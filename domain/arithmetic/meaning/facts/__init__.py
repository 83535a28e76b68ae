"""From plain clauses to facts: what is counted, whose it is, when, and per what."""
