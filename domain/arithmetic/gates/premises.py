"""What the question takes for granted has been told: its deed, its people and places, a loss, several amounts."""

from collections.abc import Sequence

from ..algebra import Expr
from ..lexer import Token
from ..meaning.keys import CHANGES, GAINS
from ..syntax import MEASURE_NOUNS
from .derivation import Derivation, forms, not_stated

_LIGHT_DEEDS = ("use", "make", "take", "need", "get", "put")
_REMAINING = frozenset(("left", "leftover", "remaining", "keep", "remain", "stay"))
_SEVERAL = frozenset(("both", "everything", "combined", "together", "altogether", "and"))
_DETERMINERS = ("a", "the", "his", "her", "their", "its")
_SUMMING_UP = frozenset(("collection", "change", "transaction", "money", "sale", "end", *MEASURE_NOUNS))


def require_premises(derivation: Derivation) -> None:
    _require_a_deed(derivation)
    _require_known_words(derivation)
    asked, facts = forms(derivation.asking), derivation.story.facts
    all_used = all(fact in derivation.used for fact in facts if fact.number and not fact.has("implied"))
    if asked & _REMAINING and all_used and not _tells_of_a_loss(derivation):
        raise not_stated(derivation, "This asks what is left, and nothing is said to be taken away.")
    if asked & _SEVERAL and all_used and len(derivation.relations) == 1:
        raise not_stated(derivation, "This asks about several amounts, and only one is given.")
    if "extra" in asked and derivation.asked.has("sum") and all(fact.is_state for fact in derivation.used):
        raise not_stated(derivation, "This asks how many are extra, and nothing says how many are needed.")
    if "complement" in derivation.rules and _gains_more_afterward(derivation):
        raise not_stated(derivation, "More are got afterward, and the problem does not say of which kind.")


def _require_a_deed(derivation: Derivation) -> None:
    """What there merely is, in boxes or not, is not what was used, nor who "passed the test"."""
    stated, wanted, told = derivation.stated, derivation.story.wanted, forms(derivation.telling)
    if not derivation.asked.has("product") or any(not fact.is_state or fact.has("asked") for fact in stated):
        return
    owned = any(fact.key.person for fact in stated)
    for key in (key for key in wanted if key.role != "have" and not key.is_money and key.mood != "can"):
        done = not (key.mood or key.owner or key.tense == "future" or key.verb in ("live", "be"))
        if (owned and key.verb in _LIGHT_DEEDS) or (done and key.verb.partition(" ")[0] not in told):
            raise not_stated(derivation, "The problem says what there is, and not what was done with it.")


def _tells_of_a_loss(derivation: Derivation) -> bool:
    """Whether anything is taken away, divided or solved for backward, or is said to be left."""
    relations = derivation.relations
    forward = sorted(one.left.op for one in relations) == sorted(derivation.names & derivation.story.unknowns.keys())
    grows = forward and all(_only_grows(relation.right) for relation in relations)
    return not grows or any(token.value == "left" for token in derivation.telling)


def _only_grows(expr: Expr) -> bool:
    return not expr.args or (expr.op in ("+", "*") and all(map(_only_grows, expr.args)))


def _gains_more_afterward(derivation: Derivation) -> bool:
    last, head = max(fact.moment for fact in derivation.stated), derivation.asked.key.sort.head
    later = [fact.key for fact in derivation.story.facts if fact.moment > last and fact.key.sort.head == head]
    return any(key.role in GAINS for key in later)


def _require_known_words(derivation: Derivation) -> None:
    """The question brings in nothing new: no "raise", no "trip", and no one that the story has not met."""
    told, asking = forms(derivation.telling), derivation.asking
    for at, token in enumerate(asking):
        if told.isdisjoint(forms([token])) and _is_news(derivation, _preposition_of(asking[:at]), token):
            raise not_stated(derivation, f'The question speaks of "{token.text}", and the problem says nothing of it.')


def _preposition_of(before: Sequence[Token]) -> str:
    """The preposition whose phrase the next word is in, if it is in one."""
    lead = next((one for one in reversed(before) if one.text not in _DETERMINERS and not one.is_a("contrast")), None)
    return lead.text if lead and lead.is_a("preposition") else ""


def _is_news(derivation: Derivation, preposition: str, token: Token) -> bool:
    """Whether the word does more than name the amount that is asked for, or give its purpose."""
    lexicon, stated = derivation.story.lexicon, derivation.stated
    if token.is_a("name") and token.text in lexicon.genders and not preposition:
        solved_for = any(token.noun in fact.said() for fact in derivation.used)
        return any(fact.key.person for fact in stated) and not solved_for
    if token.is_a("calendar") or token.is_a("ordinal"):
        return preposition == "after"
    if not any(map(token.is_a, ("noun", "verbal-noun", "name"))) or token.is_a("unit") or token.is_a("ing"):
        return False
    if preposition == "after":
        changed = any(fact.key.role in CHANGES and not fact.key.pers for fact in stated)
        return not (changed and (token.noun in _SUMMING_UP or lexicon.is_a(token.noun, "collective")))
    return preposition in ("at", "on", "in", "from", "with") and not _sums_up(derivation, token)


def _sums_up(derivation: Derivation, token: Token) -> bool:
    """ "In the bucket", "on the trip", "on fruit" after apples; but not "on food" after pens and soccer."""
    lexicon, noun = derivation.story.lexicon, token.noun
    if any(lexicon.is_kind_of(one.noun, noun) for one in derivation.telling):
        return True
    itemised = all(fact.key.tags and fact.key.role == "pay" for fact in derivation.stated)
    gathers = lexicon.is_a(noun, "collective") and not (itemised and noun in lexicon.categories)
    counted = any(noun == fact.key.sort.head for fact in (derivation.asked, *derivation.used))
    return gathers or counted or noun in _SUMMING_UP or token.is_a("time") or lexicon.is_a(noun, "container")
