"""Words by which an amount is not what its noun and verb suggest. With no parse to weigh them, an outline refuses."""

from itertools import pairwise

from ..lexicon import Lexicon
from ..meaning.keys import CHANGES, GAINS, LOSSES
from .amounts import Amount


def is_doubtful(amount: Amount, asked: Amount, lexicon: Lexicon) -> bool:
    tests = (
        _is_not_held,
        _is_another_kind,
        _is_no_change,
        _is_for_some_only,
        _is_no_content,
        _is_no_price,
        _is_about_another,
        _is_asked_otherwise,
    )
    return any(test(amount, asked, lexicon) for test in tests)


def _words(amount: Amount) -> list[str]:
    return [token.text for token in amount.clause.tokens]


def _lemmas(amount: Amount) -> set[str]:
    return {word for token in amount.clause.tokens for word in (token.text, token.verb, token.noun)}


def _is_not_held(amount: Amount, asked: Amount, lexicon: Lexicon) -> bool:
    """ "Has room for 7", "has a goal of 7", "is able to hold 7", "has 7 to find"."""
    tokens, named = amount.clause.tokens, _lemmas(asked)
    governors = {noun.noun for noun, link in pairwise(tokens) if link.text == amount.lead in ("of", "for")} - named
    if any(noun in ("room", "space", "money") or lexicon.is_a(noun, "notional") for noun in governors):
        return asked.verb.mood != "can" or governors.isdisjoint(("room", "space", "capacity"))
    deeds = {verb.verb for to, verb in pairwise(tokens) if to.text == "to"} - named
    to_get = amount.dimension != "money" and any(lexicon.verb_class.get(deed) in ("buy", "gain") for deed in deeds)
    able = "able" in _words(amount) and not asked.verb.mood and not amount.per
    return amount.is_state and asked.is_state and not asked.marked("left") and (to_get or able)


def _is_another_kind(amount: Amount, asked: Amount, lexicon: Lexicon) -> bool:
    """Rubber ducks are no pets, and broken tiles are of no use."""
    words = amount.kind - asked.kind
    imitation = amount.noun != asked.noun and any(lexicon.is_a(word, "imitation") for word in words)
    living = asked.noun in ("animal", "pet", "fruit", "vegetable") or lexicon.is_kind_of(asked.noun, "animal")
    return (imitation and living) or (asked.verb.role == "need" and any(lexicon.is_a(one, "spoiled") for one in words))


def _is_no_change(amount: Amount, asked: Amount, lexicon: Lexicon) -> bool:
    """What is got for someone else or from one's own box, or "had" happened before a count in the present."""
    if amount.verb.role not in CHANGES or not (asked.is_state or asked.verb.role == "need"):
        return False
    pairs, clause = list(pairwise(amount.clause.tokens)), amount.clause
    others = {two.text for one, two in pairs if one.text == "for" or one.verb == amount.verb.plain} - amount.who
    theirs = asked.who == amount.who and any(name in lexicon.genders for name in others)
    sources = [chunk for lead, chunk in clause.phrases if lead == "from" and chunk.says("his", "her")]
    own = amount.verb.plain == "get" and any(lexicon.is_a(chunk.head.noun, "container") for chunk in sources)
    earlier = "had" in _words(amount) and not _lemmas(amount).isdisjoint(("before", "just", "earlier"))
    return earlier or (amount.verb.role in GAINS and (theirs or own))


def _is_for_some_only(amount: Amount, asked: Amount, _: Lexicon) -> bool:
    """ "Each extra pen", "each pen after the first", "used to read 6 a day", "each costs $6 a month"."""
    if amount.per is None:
        return False
    words, last = _words(amount), amount.clause.tokens[-1]
    further = not {"extra", "additional", "further"}.isdisjoint(set(words) - set(_words(asked)))
    recurring = "each" in words and words[-2:-1] == ["a"] and last.is_a("time") and last.noun != amount.per.noun
    first = "first" in words and "first" not in _words(asked) and not {"after", "for"}.isdisjoint(words)
    return further or recurring or first or ("used", "to") in pairwise(words)


def _is_no_content(amount: Amount, asked: Amount, lexicon: Lexicon) -> bool:
    """What each box lacks, needs, is worth or has taken out of it is not what is in it, nor what fills it."""
    if amount.per is None or amount.dimension:
        return False
    said, verb = _lemmas(amount) - _lemmas(asked), amount.verb
    lacking = not said.isdisjoint(("miss", "remove", "already")) or ("worth" in said and amount.noun != "point")
    wanted = verb.role == "need" or verb.mood in ("need", "wish") or verb.plain == "fit"
    there = asked.is_state and not asked.verb.mood and asked.verb.tense != "future" and asked.noun == amount.noun
    taken = (
        verb.role in (*LOSSES, "take") and verb.plain != asked.verb.plain and lexicon.is_a(amount.per.noun, "container")
    )
    emptied = taken and (asked.verb.role == "buy" or not said.isdisjoint(("from", "out", "break")))
    return lacking or (wanted and there) or emptied


def _is_no_price(amount: Amount, _: Amount, __: Lexicon) -> bool:
    """ "From $6" and "$6 to start"."""
    words = _words(amount)
    starting = ("to", "start") in pairwise(words)
    return amount.dimension == "money" and (starting or (amount.lead == "from" and amount.verb.role == "cost"))


def _is_about_another(amount: Amount, asked: Amount, lexicon: Lexicon) -> bool:
    """ "Ada's team", "another stall", "a wind of 18 miles an hour", or those who "arrive at the lake"."""
    tokens, named = amount.clause.tokens, _lemmas(asked)
    owned = {noun.noun for mark, noun in pairwise(tokens) if mark.text == "'s"} - named
    other = any(one.text == "another" and two.noun in named - {asked.noun} for one, two in pairwise(tokens))
    governors = {noun.noun for noun, link in pairwise(tokens) if link.text == amount.lead == "of"}
    wind = amount.per is not None and not governors.isdisjoint(("wind", "current"))
    goals = {chunk.head.noun for lead, chunk in amount.clause.phrases if lead == "at"} - named
    away = amount.verb.plain == "arrive" and bool(asked.setting) and any(not lexicon.is_a(one, "time") for one in goals)
    animal = any(chunk.nouns and lexicon.is_kind_of(chunk.head.noun, "animal") for chunk in amount.clause.subject)
    fed = animal and amount.verb.plain == asked.verb.plain == "eat" and any(one in lexicon.genders for one in asked.who)
    return fed or "team" in owned or (other and amount.is_state) or wind or away


def _is_asked_otherwise(amount: Amount, asked: Amount, _: Lexicon) -> bool:
    """What is so does not say what is wanted, could be spent or is given back, nor what was had last year what is."""
    if amount.clause is asked.clause or amount.verb.mood or amount.verb.role == "need":
        held = asked.verb.lemma == "have" and asked.verb.tense == "present" and not (asked.verb.mood or asked.marks)
        return held and amount.verb.lemma == "want" and amount.who == asked.who
    limit = asked.verb.mood == "can" and asked.verb.plain == "spend" and amount.verb.role == "buy"
    wish = asked.verb.mood == "wish" and amount.verb.plain == asked.verb.plain
    back = "back" in _words(asked) and asked.per is not None and "back" not in _words(amount)
    gone = amount.is_state and asked.direction != 0 and asked.verb.tense == "present" and "last" in _words(amount)
    foretold = amount.verb.tense == "future" != asked.verb.tense and asked.clause.says("than") and not asked.verb.mood
    return limit or wish or back or foretold or (gone and asked.clause.says("than") and "last" not in _words(asked))
