"""Cautions about whether the derivation arrives at what the question asks for."""

from collections.abc import Iterator
from itertools import pairwise

from ..lexer import Token
from . import prices_reading as read
from .answered import Answered, Caution
from .prices_reading import refusal, says

_FAMILIES = tuple(
    read.word_set(verbs)
    for verbs in (
        "buy pay spend cost order purchase rent charge need owe",
        "earn make get receive sell charge work collect raise pay",
        "get receive find collect pick harvest gather buy make win earn give order catch yield produce",
        "make bake cook produce create build prepare grow yield",
        "need require use take make bake want put contain spend",
        "travel drive walk run ride fly go cover swim bike jog",
        "write type",
        "eat consume drink",
    )
)
"""Verbs that can tell of one and the same amount."""
_STATES = read.word_set("have own hold contain weigh carry store sit live leave remain keep change begin start")
_USING_UP = read.word_set("eat drink consume lose spend use burn")
_GENERAL = read.word_set("item thing everything total trip piece purchase")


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
    if read.only_grows(answered) and not any(read.worked(answered, "comparison")):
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
    for step, left, _ in read.worked(answered, "the rest"):
        for token in (token for quote in step.quotes for token in read.within(answered, quote)):
            if token.text in ("rest", "remainder", "remaining"):
                yield token, read.sources(answered, left)


def _only_adds_up(answered: Answered) -> bool:
    return read.only_grows(answered) and not any("/" in equation.right for equation in answered.certificate.equations)


def deed_never_told(answered: Answered) -> None:
    """Sums and products of what someone has or earns do not say what they eat or save."""
    asked = read.asking(answered)
    told = {token.verb for token in read.telling(answered)} - {"", "be", "do"}
    if not _only_adds_up(answered) or says(asked, "long", "time", "hours", "minutes"):
        return
    related = told.union(*(family for family in _FAMILIES if family & told))
    deeds = {token.verb for token in asked if token.verb in read.verbs(asked) and not token.is_a("verbal-noun")}
    deeds |= read.verbs(asked[-2:]) | read.verbs(asked) & {"drive", "need"}
    only_used_up = bool(told) and told <= _USING_UP and read.verbs(asked) == {"have"}
    if only_used_up or (deeds - _STATES and not read.verbs(asked) & (related - _STATES)):
        raise refusal("not_stated", "deed never told", "The problem does not say how much of this is done.", asked)


def circumstance_never_told(answered: Answered) -> None:
    """A total does not say how much of it is "for lunch", "on gas" or "outside the boxes"."""
    asked, told = read.asking(answered), read.telling(answered)
    known = {token.noun for token in told} | _GENERAL
    assumed = " ".join(answered.certificate.assumptions).lower()
    if not _only_adds_up(answered):
        return
    words = [token for token in asked if token.text not in ("the", "his", "her", "their")]
    for lead, token in pairwise(words):
        names_a_thing = token.is_a("noun") and not any(map(token.is_a, ("unit", "calendar", "adjective")))
        is_new = names_a_thing and token.noun not in known and token.text not in assumed
        narrows = lead.text in ("for", "on", "with", "from") or (lead.text == "a" and says(asked, "have"))
        if (narrows and is_new) or (lead.text == "outside" and not says(told, "outside")):
            reason = "The question asks about this, and the problem says nothing of it."
            raise refusal("not_stated", "question about something new", reason, [lead, token])


def moment_ignored(answered: Answered) -> None:
    """An amount that only grows is not the amount at its start, nor the part that came later."""
    asked = read.asking(answered)
    moments = [
        token for token in asked if token.value == "start" or token.text in ("already", "earlier", "later", "extra")
    ]
    if any(read.worked(answered, "change of state", "state after changes")):
        moments += [token for token in asked if token.text == "yesterday"]
    last = answered.certificate.steps[-1].rule
    if moments and _only_adds_up(answered) and last in ("sum of parts", "change of state", "state after changes"):
        reason = "The question asks about one moment, and the derivation adds up all of them."
        raise refusal("ambiguous", "moment ignored", reason, moments[:1])


def owner_counted_among_relatives(answered: Answered) -> None:
    """Amy is not one of "her friends"."""
    asked = read.asking(answered)
    groups = [two for one, two in pairwise(asked) if one.text in ("his", "her") and two.plural]
    if not groups or says(asked, "and", "he", "she") or any(token.is_a("name") for token in asked):
        return
    for terms in read.summands(answered):
        for number in filter(None, (read.stated_at(answered, term) for term in terms)):
            clause = read.clause_of(answered, number)
            is_own = clause[0].is_a("name") and clause[0] == answered.sentences[0][0] and not says(clause, "'s")
            if is_own and groups[0].noun not in read.things(clause):
                reason = "The derivation counts this person's own amount among those of the group."
                raise refusal("ambiguous", "owner counted in a group", reason, groups[:1])


CAUTIONS: tuple[Caution, ...] = (
    nothing_taken_away,
    difference_never_taken,
    total_of_one_amount,
    total_smaller_than_a_part,
    denial_of_something_untold,
    rest_of_nothing,
    rest_of_other_parts,
    deed_never_told,
    circumstance_never_told,
    moment_ignored,
    owner_counted_among_relatives,
)
