"""Cautions about who has what, and when."""

from .answered import Caution

CAUTIONS: tuple[Caution, ...] = ()
