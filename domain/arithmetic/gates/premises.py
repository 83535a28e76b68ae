"""What the question takes for granted has been told: its deed, its people and places, a loss, several amounts."""

from collections.abc import Sequence

from ..algebra import Expr
from ..lexer import Token
from ..meaning.keys import CHANGES, GAINS, GROWING, Fact
from ..refusals import ambiguous
from ..syntax import MEASURE_NOUNS
from .derivation import Derivation, forms, is_someone, untold

_LIGHT_DEEDS = ("use", "make", "take", "need", "get", "put")
_FILLING = ("fill", "pack", "prepare", "form", "create", "complete", "bring", "hold")
_REMAINING = frozenset(("left", "leftover", "remaining", "keep", "remain", "stay", "still"))
_DETERMINERS = ("a", "the", "his", "her", "their", "its")
_SUMMING_UP = frozenset(("collection", "change", "transaction", "money", "sale", "end", *MEASURE_NOUNS))


def require_premises(derivation: Derivation) -> None:
    _require_a_deed(derivation)
    _require_no_new_fate(derivation)
    _require_known_words(derivation)
    _require_an_actual_amount(derivation)
    _require_several(derivation)
    _require_a_price(derivation)
    _require_a_start(derivation)
    asked, facts = forms(derivation.asking), derivation.story.facts
    all_used = all(fact in derivation.used for fact in facts if fact.number and not fact.has("implied"))
    if asked & _REMAINING and all_used and not _tells_of_a_loss(derivation):
        raise untold(derivation, "This asks what is left, and nothing is said to be taken away.")
    if "share of a whole" in derivation.rules and derivation.answer > (100 if "fraction" not in asked else 1):
        raise untold(derivation, "Read this way, the part would be larger than the whole.")
    if "extra" in asked and derivation.asked.has("sum") and all(fact.is_state for fact in derivation.used):
        raise untold(derivation, "This asks how many are extra, and nothing says how many are needed.")
    whole, part = (*derivation.asked.parents, None, None)[:2]
    if "complement" in derivation.rules and whole and part and whole.has("stock") and part.key.role == "arrive":
        raise untold(derivation, "Those that come are not some of those that were left.")
    if "complement" in derivation.rules and _gains_more_afterward(derivation):
        raise untold(derivation, "More are got afterward, and the problem does not say of which kind.")


def _require_a_deed(derivation: Derivation) -> None:
    """What there merely is, in boxes or not, is not what was used, nor who "passed the test"."""
    stated, wanted, told = derivation.stated, derivation.story.wanted, forms(derivation.telling)
    if not derivation.asked.has("product") or any(not fact.is_state or fact.has("asked") for fact in stated):
        return
    owned = any(fact.key.person for fact in stated)
    for key in (key for key in wanted if key.role != "have" and not key.is_money and key.mood != "can"):
        done = not (key.mood or key.owner or key.tense == "future" or key.verb in ("live", "be"))
        if (owned and key.verb in _LIGHT_DEEDS) or (done and key.verb.partition(" ")[0] not in told):
            raise untold(derivation, "The problem says what there is, and not what was done with it.")


def _require_no_new_fate(derivation: Derivation) -> None:
    """The boxes that the figs fill are not the boxes that are sold or thrown away."""
    told, held = forms(derivation.telling), all(fact.is_state for fact in derivation.stated)
    fates = [key for key in derivation.story.wanted if key.role in ("lose", "sell") and key.mood != "can"]
    unheard = any(key.verb not in _LIGHT_DEEDS and key.verb.split()[0] not in told for key in fates)
    packed = any(fact.key.verb == "hold" for fact in derivation.stated)
    deeds = [key for key in derivation.story.wanted if key.role in ("other", "progress", "add", "make", "plain")]
    unheard = unheard or (packed and any(key.verb.split()[0] not in (*told, *_LIGHT_DEEDS, *_FILLING) for key in deeds))
    if unheard and held and "total over rate" in derivation.rules:
        raise untold(derivation, "The problem says what there is, and not what becomes of it.")


def _require_an_actual_amount(derivation: Derivation) -> None:
    """Prices and rates alone give no total: that bikes have 2 wheels and trikes 3 is not to see 5 wheels."""
    asked = forms(derivation.asking)
    if any(key.pers for key in derivation.story.wanted) or any(fact.has("asked") for fact in derivation.used):
        return
    if all(_is_generic(derivation, fact, asked) for fact in derivation.stated) and "difference" not in derivation.rules:
        raise untold(derivation, "The problem says what holds for each one, and not how many there are.")


def _is_generic(derivation: Derivation, fact: Fact, asked: set[str]) -> bool:
    key, lexicon = fact.key, derivation.story.lexicon
    if key.pers or key.tense != "present":
        return bool(key.pers) and fact.bound is None
    if key.verb == "charge":
        return all(one.role == "gain" for one in derivation.story.wanted)
    kinds = {per.head for per in fact.maybe_per}
    particular = kinds & asked or "they" in asked or any(lexicon.is_a(kind, "role") for kind in kinds)
    bare = key.owner is not None and (key.owner.plural or bool(lexicon.dimension(key.owner.head)))
    return bool(kinds) and not particular and (fact.has("sample", "loose") or (bare and fact.has("any one")))


def _require_several(derivation: Derivation) -> None:
    """What "they" or "the shirts" come to in all is not what one of them does."""
    story, found, asked = derivation.story, derivation.asked, forms(derivation.asking)
    plural = [key for key in story.wanted if key.owner and key.owner.plural]
    if _asks_about_absent_others(derivation):
        raise untold(derivation, "This asks about several people, and only one has an amount.")
    if _shares_with_the_host(derivation):
        raise ambiguous("who shares", '"They" may take in more people than are counted.', story.question)
    single = found.has("unstated") and found.key.owner is not None and not found.key.owner.plural
    if plural and single and any("total" in key.marks or "sum" in asked for key in plural):
        raise untold(derivation, "This asks for a total, and the derivation ends at one side of a comparison.")


def _asks_about_absent_others(derivation: Derivation) -> bool:
    """Whether "they" are asked to do what one person, who is alone in the story, was said to do."""
    story, asked = derivation.story, forms(derivation.asking)
    names = {token.text for token in story.tokens if is_someone(token)}
    owners = {fact.key.owner for fact in story.facts if fact.key.owner and fact.key.owner.words}
    alone = len(names) == 1 and len(owners) == 1 and forms(derivation.telling).isdisjoint(("they", "their", "and"))
    same_deed = any(fact.key.person and fact.key.verb in asked - {"have", "be"} for fact in derivation.stated)
    return alone and same_deed and "they" in asked


def _shares_with_the_host(derivation: Derivation) -> bool:
    """After "Sal invites 3 friends", "they" who share are Sal too."""
    guests = [fact for fact in derivation.stated if fact.key.sort.head == "friend" and fact.key.person]
    shared = any(
        fact.key.role == "share" and "they" in derivation.story.words_in(fact.place) for fact in derivation.stated
    )
    return bool(guests) and shared and "members of a group" not in derivation.rules


def _require_a_price(derivation: Derivation) -> None:
    words = [token.verb or token.text for token in derivation.asking]
    paying = words[:2] == ["how", "much"] and not {"pay", "cost", "spend", "earn"}.isdisjoint(words)
    open_measure = paying and len(words) > 2 and any(map(derivation.asking[2].is_a, ("function", "modal")))
    priced = any(fact.key.is_money or fact.key.role in ("pay", "cost") for fact in derivation.story.facts)
    if open_measure and not priced:
        raise untold(derivation, "This asks for money, and no price is given.")


def _require_a_start(derivation: Derivation) -> None:
    """What "gains" or "grows" had some amount before."""
    rates = [fact for fact in derivation.stated if fact.key.pers]
    sized = any(key.attribute and key.role == "have" for key in derivation.story.wanted)
    if (
        sized
        and any(rate.key.verb == "grow" for rate in rates)
        and not any(one.key.attribute for one in derivation.stated)
    ):
        raise untold(derivation, "This asks for a size, and nothing says what it was before it grew.")
    raised = any("raise" in tag.words for rate in rates for tag in rate.key.tagged("what"))
    if raised and len([rate for rate in rates if rate.key.is_money]) == 1 and "raise" not in forms(derivation.asking):
        raise untold(derivation, "This gives a raise, and not the pay before it.")
    first = min(derivation.stated, key=lambda fact: fact.moment, default=None)
    held = all(key.role == "have" for key in derivation.story.wanted) and "change of state" in derivation.rules
    if held and first and first.key.verb in GROWING and not any(fact.is_state for fact in derivation.stated):
        raise untold(derivation, "This asks how much there is, and nothing says how much there was before it grew.")


def _tells_of_a_loss(derivation: Derivation) -> bool:
    """Whether anything is taken away, divided or solved for backward, or is said to be left."""
    relations = derivation.relations
    forward = sorted(one.left.op for one in relations) == sorted(derivation.names & derivation.story.unknowns.keys())
    grows = forward and all(_only_grows(one.right) for one in relations if one.rule != "comparison")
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
            raise untold(derivation, f'The question speaks of "{token.text}", and the problem says nothing of it.')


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
    if token.is_a("contrast") and token is derivation.asking[-1]:
        return "total over rate" in derivation.rules
    if token.is_a("calendar") or token.is_a("ordinal"):
        return preposition == "after"
    if preposition == "after" and token.is_a("ing"):
        role = lexicon.verb_class.get(token.verb)
        return role == "lose" and all(fact.key.role != role for fact in stated)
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
