"""Cautions about prices, rates and parts."""

from .answered import Caution

CAUTIONS: tuple[Caution, ...] = ()
