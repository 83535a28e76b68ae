"""Cautions about whether the derivation arrives at what the question asks for."""

from collections.abc import Iterator

from ...lexer import Token
from . import prices_reading as read
from .answered import Answered, Caution
from .prices_reading import refusal, says


def nothing_taken_away(answered: Answered) -> None:
    """A question about what is left supposes a loss. With none in the derivation, a fact is missing or misread."""
    asked = read.asking(answered)
    supposes_loss = says(asked, "left", "left over", "leftover", "remaining") or read.verbs(asked) & {
        "keep",
        "remain",
        "stay",
    }
    divided = any("/" in equation.right for equation in answered.certificate.equations)
    told = any(token.value == "left" for token in read.telling(answered))
    if supposes_loss and read.only_grows(answered) and not (divided or told or answered.certificate.unused):
        reason = "This asks what is left, and nothing is said to be taken away."
        raise refusal("not_stated", "remainder without a loss", reason, asked)


def difference_never_taken(answered: Answered) -> None:
    asked = read.asking(answered)
    compares = says(asked, "than", "difference") and not says(asked, "times")
    if not compares or len(answered.certificate.givens) < 2:
        return
    if read.only_grows(answered) and not any(
        (*read.worked(answered, "comparison"), *read.worked(answered, "difference"))
    ):
        reason = "This asks for a difference, and the derivation takes none."
        raise refusal("failed_check", "difference never taken", reason, asked)


def total_of_one_amount(answered: Answered) -> None:
    asked = read.asking(answered)
    several = says(asked, "both", "everything", "combined", "together", "altogether", "and", "in the end", "after that")
    certificate = answered.certificate
    if not several or len(certificate.givens) != 1 or len(certificate.equations) > 2 or certificate.unused:
        return
    if read.only_grows(answered) and certificate.answer == certificate.givens[0].value:
        reason = "This asks about several amounts, and only one is given."
        raise refusal("open_sum", "total of one amount", reason, asked)


def total_smaller_than_a_part(answered: Answered) -> None:
    asked, certificate = read.asking(answered), answered.certificate
    if not any(token.value == "total" for token in asked) or certificate.steps[-1].rule != "comparison":
        return
    compared = (token for quote in certificate.steps[-1].quotes for token in read.within(answered, quote))
    one_kind = any(token.is_a("contrast") for token in compared) and not any(token.is_a("contrast") for token in asked)
    if one_kind or not any(equation.left == certificate.target for equation in certificate.equations):
        reason = "This asks for a total, and the derivation ends at one side of a comparison."
        raise refusal("open_sum", "part given for a total", reason, asked)


def denial_of_something_untold(answered: Answered) -> None:
    asked, told = read.asking(answered), read.telling(answered)
    if says(asked, "not"):
        denied = asked[[token.text for token in asked].index("not") + 1 :]
        words = {token.verb or token.noun for token in denied if not token.is_a("function")} - {""}
        if words and not words & {word for token in told for word in (token.verb, token.noun)}:
            reason = "This asks how many do not, and nothing says how many do."
            raise refusal("not_stated", "denial of something untold", reason, asked)


def rest_of_nothing(answered: Answered) -> None:
    for rest, _ in _rests(answered):
        if read.only_grows(answered):
            raise refusal(
                "failed_check", "rest of nothing", "The derivation takes nothing away to find the rest.", [rest]
            )


def rest_of_other_parts(answered: Answered) -> None:
    """The rest is what remains after all the parts named before it, and after no others."""
    standards = {left: set(read.names_in(right)) for _, left, right in read.worked(answered, "comparison")}
    variables = {variable.name for variable in answered.certificate.variables}
    compared = set[str]().union(*standards.values())
    for rest, behind in _rests(answered):
        sides = [equation.right for equation in answered.certificate.equations if equation.left in behind]
        for whole, *parts in (read.names_in(side) for side in sides if "-" in side and read.names_in(side)):
            stated = (read.stated_at(answered, part) for part in parts if part not in compared)
            is_late = any(token and token.start > rest.start for token in stated)
            accounted = {*parts, *read.sources(answered, whole)}
            is_short = any((standards.get(part, set()) & variables) - accounted for part in parts)
            if is_late or is_short:
                reason = "It is not clear which parts come out of the whole before the rest."
                raise refusal("ambiguous", "parts before the rest", reason, [rest])


def _rests(answered: Answered) -> Iterator[tuple[Token, set[str]]]:
    """Each word for a remainder, with the names that its value is worked out from."""
    told = read.telling(answered)
    for step, left, _ in read.worked(answered, "the rest", "change of state"):
        for token in (token for quote in step.quotes for token in read.within(answered, quote)):
            if token.text in ("rest", "remainder", "remaining") and (step.rule == "the rest" or token in told):
                yield token, read.sources(answered, left)


CAUTIONS: tuple[Caution, ...] = (
    nothing_taken_away,
    difference_never_taken,
    total_of_one_amount,
    total_smaller_than_a_part,
    denial_of_something_untold,
    rest_of_nothing,
    rest_of_other_parts,
)
