"""What an amount is compared with: whatever follows "than" or "as"."""

from ..chart import Construction

rule = Construction("standards")
