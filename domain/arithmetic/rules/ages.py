"""Wordings that only ages and populations have."""

from ..chart import Construction

rule = Construction("ages")
