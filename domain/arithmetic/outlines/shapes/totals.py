"""Several amounts of one doing, and a question about them all."""

from ...algebra import Expr
from ...meaning.keys import GAINS, GROWING
from ..amounts import Amount, Words
from ..outline import Outline
from .lists import require_closed_lists
from .matching import common_noun, is_about_them, same_doing, takes_in_all
from .members import require_members
from .remarks import gaps, opens_with_some


def read_total(outline: Outline) -> Expr:
    asked, amounts = outline.asked, outline.amounts
    outline.allow(*(("both",) if _asks_about_both(outline) else ()))
    outline.require(asked.marks <= {"total", "now"} and not asked.chunk.says("difference"))
    outline.require(not (asked.direction or asked.is_negated or asked.is_part or asked.per))
    noun = common_noun(outline, amounts)
    outline.require(not gaps(outline, noun, stock=asked.is_state) and asked.verb.mood == amounts[0].verb.mood)
    require_members(outline, amounts)
    require_closed_lists(outline)
    outline.require(
        takes_in_all(outline, amounts) and is_about_them(outline, [_doer(outline, one, noun) for one in amounts])
    )
    return outline.derive("the total", noun, outline.sum_of(amounts, noun), "add", "sum of parts")


def _asks_about_both(outline: Outline) -> bool:
    """ "On both days" is a sum, and "how many like both" is not."""
    clause = outline.asked.clause
    return len(outline.amounts) == 2 and not clause.says("and") and any(one.head.plural for _, one in clause.phrases)


def _doer(outline: Outline, amount: Amount, noun: str) -> Words:
    """Who does with the amount what the question asks about. Refuses if nobody is said to."""
    asked, verb = outline.asked, amount.verb
    if amount.dimension == "money" and verb.role in ("buy", "sell"):
        outline.require(asked.verb.role in (("pay",) if verb.role == "buy" else ("gain", "make")))
        outline.require(amount.lead == "for" or amount.factor)
        return amount.who
    lasting = amount.lead == "for" and amount.dimension == "time"
    outline.require(not amount.lead or asked.clause.says(amount.lead) or lasting)
    outline.require(not (amount.dimension and amount.is_state) or amount.attributes <= asked.attributes)
    if same_doing(asked.verb, verb, outline.lexicon):
        return amount.who
    if asked.verb.lemma == "get" and verb.role == "transfer" and amount.clause.receiver:
        return amount.receivers
    if amount.is_state and asked.is_subject and asked.verb.plain in ("live", "stand", "sit", "grow"):
        return amount.who
    outline.require(asked.is_state and _were_all_got(outline) and not opens_with_some(outline, noun))
    return amount.who


def _were_all_got(outline: Outline) -> bool:
    """What was got, or seen, in just one way is what there is."""
    verbs = {amount.verb for amount in outline.amounts}
    got = all(verb.role in GAINS and verb.lemma not in ("order", *GROWING) for verb in verbs)
    there = all(amount.is_subject and amount.verb.role in ("have", "plain", "progress") for amount in outline.amounts)
    return (got and len({verb.lemma for verb in verbs}) == 1) or (there and not outline.asked.who)
