"""Amounts that are the same as another, or as each other."""

from ..chart import Construction

rule = Construction("likeness")
