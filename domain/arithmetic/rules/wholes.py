"""Wholes that a share is taken of, and pairs with one price between them."""

from ..chart import Construction

rule = Construction("wholes")
