"""From parsed clauses to equations: who has what, what refers to what, and what is asked."""
