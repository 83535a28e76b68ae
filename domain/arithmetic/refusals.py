"""The reasons to refuse. Reading raises `RefusedError`, and `solve` turns it into a certificate."""

Place = tuple[int, int]
"""The start and end of some words in the question."""

STAGE_OF = {
    "empty": "limits",
    "too_long": "limits",
    "not_english": "limits",
    "number_too_large": "limits",
    "too_complex": "limits",
    "no_question": "no_branch",
    "unread_wording": "no_branch",
    "unsupported_meaning": "no_branch",
    "no_reference": "no_branch",
    "unread_quantity": "complete",
    "unused_quantity": "complete",
    "unaccounted_event": "accounted",
    "unknown_verb": "accounted",
    "open_sum": "accounted",
    "world_knowledge": "grounded",
    "unit_mismatch": "grounded",
    "failed_check": "grounded",
    "not_stated": "determined",
    "underdetermined": "determined",
    "contradiction": "determined",
    "impossible_amount": "determined",
    "ambiguous": "unanimous",
    "too_many_readings": "unanimous",
}


class RefusedError(Exception):
    """`construction` is a short name for the wording at fault, by which an audit groups refusals."""

    def __init__(self, code: str, construction: str, reason: str, place: Place | None = None) -> None:
        super().__init__(reason)
        self.code = code
        self.construction = construction
        self.reason = reason
        self.place = place


def unsupported(construction: str, place: Place | None = None) -> RefusedError:
    """The words parse, but the reader has no safe meaning for them."""
    reason = f"The reader has no safe meaning for this wording ({construction})."
    return RefusedError("unsupported_meaning", construction, reason, place)


def ambiguous(construction: str, reason: str, place: Place | None = None) -> RefusedError:
    return RefusedError("ambiguous", construction, reason, place)
