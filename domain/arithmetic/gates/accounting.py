"""The accounted gate: words without a number leave the tracked amounts alone."""

from collections.abc import Sequence

from ..lexer import Token
from ..meaning.keys import CHANGES
from ..refusals import RefusedError
from .derivation import Derivation
from .membership import is_someone, require_members

_SHARING = ("share", "split", "divide", "distribute")
_MOVING = ("come", "get", "go", "arrive", "return", "reach", "walk")


def require_accounted(derivation: Derivation) -> None:
    first = min((fact.place[0] for fact in derivation.used if not fact.has("implied", "unstated")), default=0)
    for tokens in (aside.tokens for aside in derivation.story.asides if aside.tokens):
        if tokens[-1].end > first:
            _check_remark(derivation, tokens)
        else:
            _check_opening(derivation, tokens)
    _check_way_back(derivation)
    _check_occasion(derivation)
    require_members(derivation, first)


def _unaccounted(reason: str, tokens: Sequence[Token], construction: str = "event without a number") -> RefusedError:
    return RefusedError("unaccounted_event", construction, reason, (tokens[0].start, tokens[-1].end))


def _check_way_back(derivation: Derivation) -> None:
    """ "How long does he need to get there and return" asks about a second leg that has no length of its own."""
    story = derivation.story
    asking = [token for token in story.tokens if token.start >= story.question[0]]
    joined = [index for index, token in enumerate(asking) if token.text == "and"]
    back = [token for token in asking[joined[0] :] if token.verb == "return" or token.text == "back"] if joined else []
    if back and any(fact.key.sort.dimension == "length" for fact in derivation.used):
        raise _unaccounted("This asks about a way back, and no number is read for it.", back)


def _check_occasion(derivation: Derivation) -> None:
    """What someone does each day "when she is tired" is not done every day."""
    story = derivation.story
    asked = {token.text for token in story.tokens if token.start >= story.question[0]}
    habits = [fact for fact in derivation.used if any(per.dimension == "time" for per in fact.key.pers)]
    for tokens in (aside.tokens for aside in story.asides if aside.tokens):
        opener = story.text[: tokens[0].start].split()[-1:]
        conditional = [word.lower() for word in opener] in (["when"], ["whenever"])
        governs = any(0 < fact.place[0] - tokens[-1].end < 3 and fact.key.tense == "present" for fact in habits)
        if conditional and governs and tokens[-1].text not in asked:
            raise _unaccounted("This rate holds only on some occasions, and nothing says how many.", tokens)


def _check_opening(derivation: Derivation, tokens: Sequence[Token]) -> None:
    """After "Al has pens", what he buys is not all that he has."""
    held = [key.sort.head for key in derivation.story.wanted if key.role == "have" and not key.pers]
    verb = next((index for index, token in enumerate(tokens) if token.verb in ("have", "own")), len(tokens))
    had = any(token.noun in held for token in tokens[verb:] if token.noun)
    stated = [fact for fact in derivation.used if not fact.parents and not fact.key.pers and not fact.has("implied")]
    if had and stated and all(fact.key.role in CHANGES for fact in stated):
        raise _unaccounted("This says that there were some to begin with, but not how many.", tokens)


def _check_remark(derivation: Derivation, tokens: Sequence[Token]) -> None:
    """A remark among the facts may set the scene, but may not do anything to what is being counted."""
    singles = [fact.place for fact in (*derivation.used, *derivation.asked.basis) if fact.has("implied")]
    if any(start <= tokens[0].start < end for start, end in singles) or _is_homecoming(derivation, tokens):
        return
    operating = [token for token in tokens if any(map(token.is_a, ("quantifier", "vague", "period", "comparative")))]
    if any(token.text not in ("all", "each", "everyone") for token in operating):
        raise _unaccounted("This remark may change an amount, and no rule reads it.", tokens, "unread remark")
    verbs = [token for index, token in enumerate(tokens) if token.verb and not _is_noun(tokens, index)]
    divided = any(relation.operation == "divide" for relation in derivation.relations)
    if not divided and any(token.verb in _SHARING for token in verbs):
        raise _unaccounted("This shares something out, but gives no number.", tokens)
    if any(check(derivation, tokens, verbs) for check in (_changes_things, _moves_money, _goes_on)):
        raise _unaccounted("This may change an amount, but gives no number.", tokens)


def _is_homecoming(derivation: Derivation, tokens: Sequence[Token]) -> bool:
    """ "Her aunt came over" and "when she got home" change no count, unless people or distances are counted."""
    lexicon = derivation.story.lexicon
    sorts = [fact.key.sort for fact in (derivation.asked, *derivation.used)]
    people = any(lexicon.is_kind_of(sort.head, "person") or lexicon.is_a(sort.head, "role") for sort in sorts)
    if people or any(sort.dimension not in ("", "money") for sort in sorts) or len(tokens) not in (3, 4):
        return False
    who, verb, where = tokens[-3:]
    return (
        (who.text in ("he", "she", "i") or is_someone(who)) and verb.verb in _MOVING and where.text in ("home", "over")
    )


def _is_noun(tokens: Sequence[Token], index: int) -> bool:
    after = tokens[index - 1].text if index else ""
    return tokens[index].is_a("verbal-noun") and after in ("the", "a", "his", "her", "their", "'s", "of")


def _changes_things(derivation: Derivation, tokens: Sequence[Token], verbs: list[Token]) -> bool:
    """Of a stock, only verbs known to be harmless are let through. Of another amount, those about other things too."""
    story, asked, classes = derivation.story, derivation.asked, derivation.story.lexicon.verb_class
    facts = (asked, *derivation.used)
    tracked = {word for fact in facts for word in (fact.key.sort.head, *fact.key.sort.content)} - {""}
    named = any(token.noun in tracked or token.noun == "money" for token in tokens)
    touches = named or any(token.text in ("them", "it", "they", "those", "these", "hers", "all") for token in tokens)
    stock = any(relation.rule in ("change of state", "state after changes") for relation in derivation.relations)
    stock = stock or (asked.is_state and not asked.key.pers and not any(fact.has("quotient") for fact in facts))
    in_question = tokens[0].start >= story.question[0] or "?" in story.text[tokens[-1].end :].partition(". ")[0]
    told = {token.verb for token in story.tokens if token.start >= story.question[0]}
    told |= set[str]() if stock and not in_question else {fact.key.verb.partition(" ")[0] for fact in facts}
    if named and stock and not in_question and any(token.verb == "have" for token in verbs[-1:]):
        return True
    retold = in_question and bool(verbs) and all(token.verb in told for token in verbs)
    if stock and not retold and tokens[-1].text in ("in", "out", "off", "away", "on"):
        return True
    divided = any(relation.operation == "divide" for relation in derivation.relations)
    risky = [
        token for token in verbs if classes.get(token.verb, "other") in (*CHANGES, "other") and token.verb not in told
    ]
    risky = [token for token in risky if not (divided and classes.get(token.verb) == "transfer")]
    return (touches or stock) and bool(risky or not verbs)


def _moves_money(derivation: Derivation, tokens: Sequence[Token], verbs: list[Token]) -> bool:
    story = derivation.story
    paying = any(story.lexicon.verb_class.get(token.verb) in ("buy", "pay", "sell") for token in verbs)
    priced = {
        word for fact in derivation.used for tag in fact.key.labels if tag.family != "person" for word in tag.words
    }
    priced |= {fact.key.sort.head for fact in derivation.used}
    named = any(token.noun in priced or token.text in ("them", "it") for token in tokens)
    billed = any(story.lexicon.is_a(token.noun, "expense") or token.verb in ("deliver", "ship") for token in tokens)
    billed = billed and not any(token.verb in _SHARING for token in verbs)
    return derivation.asked.key.is_money and (billed or (paying and not named)) and tokens[0].start < story.question[0]


def _goes_on(derivation: Derivation, tokens: Sequence[Token], verbs: list[Token]) -> bool:
    """Whether what was measured is done some more: "then she walked back"."""
    measured = {
        fact.key.verb for fact in derivation.used if fact.key.sort.dimension in ("length", "time") and not fact.is_state
    }
    onward = any(
        token.text in ("then", "back", "later", "also") or token.verb in ("return", "continue") for token in tokens
    )
    return onward and bool(measured) and any(token.verb in {*measured, "return", "go", "come"} for token in verbs)
