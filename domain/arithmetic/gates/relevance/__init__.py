"""The second half of the completeness gate: every amount is used, or is provably about something else."""

from .gate import require_all_used

__all__ = ["require_all_used"]
