"""Cautions about what was bought, and what it cost."""

from collections.abc import Iterator
from itertools import pairwise

from ...lexer import Token
from . import prices_reading as read
from .answered import Answered, Caution
from .prices_reading import Words, refusal, says

_BUYING = frozenset(("buy", "order", "purchase", "rent", "pay", "spend", "get", "pick", "choose", "take"))
_PAYING = frozenset(("pay", "cost", "spend", "earn"))
_ADJUSTMENTS = read.word_set(
    "fee shipping tip surcharge deposit postage voucher off sale extra split share deal promotion cashback "
    "reimburse reimbursed fine penalty bonus"
)
_SUMS_OF_MONEY = read.word_set("bill note tip bonus allowance raise budget gift prize profit")
_PACKAGES = read.word_set("pack package packet box bag carton case can bundle set roll crate tray bottle jar")


def _added_prices(answered: Answered) -> Iterator[tuple[Token, Words]]:
    """Each amount of money that goes into a sum as it is written, with its clause."""
    for terms in read.summands(answered):
        for token in filter(None, (read.stated_at(answered, term) for term in terms)):
            if token.is_a("money") or says(read.clause_of(answered, token), "dollars", "cents"):
                yield token, read.clause_of(answered, token)


def _only_quotes(before: Words) -> bool:
    """Whether the words before a price only quote it, as in "a pen costs" or "the shop charges"."""
    quoting = any(token.verb in ("cost", "be", "charge") for token in before) or says(before, "sells", "sell")
    is_tied = says(before, "that", "which") != says(before, "there") or says(before, "it")
    return quoting and not is_tied and not read.verbs(before) & _BUYING


def price_of_something_not_bought(answered: Answered) -> None:
    """A quoted price joins a sum only when the thing is bought or asked about, or when nothing else is bought."""
    asked = read.asking(answered)
    purchases = [clause for clause in read.clauses(answered) if _is_a_deed(clause) and asked[0] not in clause]
    wanted = {token.noun for clause in (*purchases, asked) for token in clause}
    for price, clause in _added_prices(answered):
        before = [token for token in clause if token.start < price.start]
        if not _only_quotes(before) or _is_a_deed(clause):
            continue
        priced = read.things(before)
        is_dated = says(before, "last", "ago", "previously", "originally")
        if (purchases and not priced & wanted) or is_dated:
            reason = "This gives a price, but nothing says that it was paid."
            raise refusal("not_stated", "price of something not bought", reason, clause)


def _is_a_deed(clause: Words) -> bool:
    return bool(read.verbs(clause) & (_BUYING | {"have", "want", "need", "earn", "lose"})) or says(clause, "sold")


def price_tag_without_a_purchase(answered: Answered) -> None:
    """In "a $30 vase" the verb decides whether any money moves."""
    for clause in read.clauses(answered):
        for article, price, thing in zip(clause, clause[1:], clause[2:], strict=False):
            tagged = article.text == "a" and price.is_a("money") and answered.uses(price) and read.is_thing(thing)
            moves_money = read.verbs(clause) & (_BUYING - {"get", "take"} | {"charge", "sell", "give", "cost"})
            wished = "want" in read.verbs(clause) and "need" in read.verbs(read.asking(answered))
            if tagged and not (moves_money or wished) and thing.noun not in _SUMS_OF_MONEY:
                reason = "This names a price, but does not say who pays it, or whether anyone does."
                raise refusal("ambiguous", "price without a payment", reason, clause)


def payment_added_to_its_price(answered: Answered) -> None:
    """A payment that names no thing of its own may be the payment for what was just priced."""
    for price, clause in _added_prices(answered):
        earlier = [token for token in read.tokens(answered) if token.start < clause[0].start]
        was_priced = read.verbs(earlier) & {"buy", "cost", "purchase"} and any(map(answered.uses, earlier))
        bare = "pay" in read.verbs(clause) and not says(clause, "for", "on", "to", "more", "another", "fee", "tip")
        subtracted = any("-" in equation.right for equation in answered.certificate.equations)
        if was_priced and bare and not subtracted:
            reason = "This may be the payment for what was already priced, and not a further cost."
            raise refusal("ambiguous", "payment beside a price", reason, [price])


def adjustment_left_out(answered: Answered) -> None:
    """A fee, a tip, a reduction or a split that no step rests on still changes what is paid."""
    if not read.asks_money(answered):
        return
    first = min((token.start for token in read.tokens(answered) if answered.uses(token)), default=0)
    for token in read.telling(answered):
        adjusts = token.start > first and {token.text, token.noun, token.verb} & _ADJUSTMENTS
        divided = any("/" in equation.right for equation in answered.certificate.equations)
        if adjusts and not (divided and token.verb in ("split", "share")):
            clause = read.clause_of(answered, token)
            if not any(answered.uses(word) or read.is_quoted(answered, word) for word in clause):
                reason = "This may change what is paid, and the derivation leaves it out."
                raise refusal("unaccounted_event", "adjustment to a price", reason, clause)


def price_that_may_not_hold(answered: Answered) -> None:
    for clause in read.clauses(answered):
        if any(token.is_a("money") and answered.uses(token) for token in clause):
            formerly = any(one.text == "used" and two.text == "to" for one, two in pairwise(clause))
            for_some = says(clause[:1], "some", "most", "several", "many") and "cost" in read.verbs(clause)
            if formerly or for_some:
                reason = "This price may not be the one that was paid."
                raise refusal("not_stated", "price that may not hold", reason, clause)


def price_left_off_the_bill(answered: Answered) -> None:
    """What "a sundae" costs may take in any price that is given, if the story never says what a sundae is."""
    unused = {span.start for span in answered.certificate.unused}
    idle = [token for token in read.telling(answered) if token.is_a("money") and token.start in unused]
    told = {token.noun for token in read.telling(answered)}
    new = [
        token
        for token in read.asking(answered)
        if token.is_a("noun") and read.is_thing(token) and token.noun not in told
    ]
    if (
        idle
        and new
        and read.asks_money(answered)
        and read.verbs(read.clause_of(answered, idle[0])) <= {"cost", "charge", "sell"}
    ):
        raise refusal(
            "open_sum", "price left off the bill", "This price may be a part of what is asked about.", idle[:1]
        )


def part_of_a_package(answered: Answered) -> None:
    """Things priced by the pack are bought in whole packs."""
    for step, rate, right in read.worked(answered, "rate from a sample"):
        sample = [token for quote in step.quotes for token in read.within(answered, quote)]
        is_package = any(token.noun in _PACKAGES and not token.plural for token in sample)
        if not is_package or not any(token.is_a("money") for token in sample):
            continue
        size = read.value_of(answered, read.names_in(right)[-1])
        for _, _, product in read.worked(answered, "rate times count"):
            factors = read.names_in(product)
            counts = (read.value_of(answered, name) for name in factors if name != rate and rate in factors)
            if size and any(count and count % size for count in counts):
                reason = "The price is for a whole package, and the amount wanted is not a whole number of them."
                raise refusal("ambiguous", "part of a package", reason, sample)


def cost_without_any_price(answered: Answered) -> None:
    asked = read.asking(answered)
    wants_money = [token.text for token in asked[:2]] == ["how", "much"] and not says(asked, "time", "longer")
    if not (wants_money and asked[2:] and asked[2].is_a("function") and read.verbs(asked) & _PAYING):
        return
    if not read.asks_money(answered) and not any(token.is_a("money") for token in read.tokens(answered)):
        raise refusal("not_stated", "cost without a price", "This asks for money, and no price is given.", asked)


def total_given_for_a_part(answered: Answered) -> None:
    """What one named thing cost is not the sum of what other things cost."""
    asked = read.asking(answered)
    if not read.asks_money(answered) or answered.certificate.steps[-1].rule != "sum of parts":
        return
    wanted = {token.noun for token in asked if token.is_a("noun") and read.is_thing(token)}
    if not wanted or says(asked, "and", "all", "both", "these", "those") or any(t.value == "total" for t in asked):
        return
    told = read.telling(answered)
    is_member = any(
        token.noun in wanted and says(told[max(at - 2, 0) : at], "and", ",") and says(told[at - 1 : at], "a")
        for at, token in enumerate(told)
    )
    is_new = says(asked, "on", "for") and not says(asked, *read.DETERMINERS) and not wanted & {t.noun for t in told}
    if (
        len(wanted) == 1
        and read.is_direct(answered)
        and (is_member or (is_new and not answered.certificate.assumptions))
    ):
        reason = "This asks what one thing cost, and the derivation adds up the cost of others."
        raise refusal("not_stated", "total given for a part", reason, asked)


CAUTIONS: tuple[Caution, ...] = (
    price_of_something_not_bought,
    price_tag_without_a_purchase,
    payment_added_to_its_price,
    adjustment_left_out,
    price_that_may_not_hold,
    price_left_off_the_bill,
    part_of_a_package,
    cost_without_any_price,
    total_given_for_a_part,
)
