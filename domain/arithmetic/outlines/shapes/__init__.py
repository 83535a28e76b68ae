"""The shapes that a short story can have. Each takes in every number of an outline, or refuses."""

from collections.abc import Callable

from ...algebra import Expr
from ..outline import Outline
from .changes import read_change
from .differences import read_comparison, read_difference
from .products import multiplied_out, read_product
from .quotients import read_groups, read_share
from .remainders import read_others, read_part
from .shortfalls import read_shortfall
from .totals import read_total

Shape = Callable[[Outline], Expr]


def read_with_products(outline: Outline) -> Expr:
    """A total or a change, some of whose amounts are told as groups: "3 boxes of 5 pens, and 2 loose ones"."""
    plain = multiplied_out(outline)
    if plain is None:
        raise outline.refusal()
    return read_total(plain) if len({one.verb.lemma for one in plain.amounts}) == 1 else read_change(plain)


SHAPES: tuple[Shape, ...] = (
    *(read_total, read_change, read_difference, read_comparison, read_others, read_part, read_shortfall),
    *(read_product, read_groups, read_share, read_with_products),
)
