"""What is counted as a change of a stock changes that stock, after it was stated, and by the amount that is read."""

from itertools import pairwise

from ..meaning.keys import CHANGES, GAINS, LOSSES, Fact
from ..meaning.written import word_before, words_of
from .actuality import is_notional, is_still_to_get, not_held
from .derivation import Derivation, forms

_REGAINING = ("gain back", "win back", "earn back", "regain")
_PIECES = frozenset(("piece", "length", "strip", "section", "part"))
_ON_ONESELF = ("wallet", "pocket", "purse")


def require_real_changes(derivation: Derivation) -> None:
    if derivation.rules.isdisjoint(("change of state", "state after changes")):
        return
    of_products = (_is_never_paid, _is_only_a_range, _is_the_size_of_another_thing)
    of_stated = (
        *(_is_a_chore, _is_got_for_another, _is_lost_by_another, _stays_with_its_owner, _only_sounds_like_one),
        *(
            _is_elsewhere,
            _came_before,
            _comes_later,
            _is_more_by_a_share,
            _is_another_measure,
            _is_added_to_nothing,
            _has_a_sequel,
        ),
    )
    for fact in (fact for fact in derivation.used if fact.has("product") or not fact.parents):
        if any(test(derivation, fact) for test in (of_products if fact.parents else of_stated)):
            raise not_held(fact)


def _held(derivation: Derivation) -> list[Fact]:
    return [fact for fact in derivation.stated if fact.is_state and not fact.key.pers]


def _holder(derivation: Derivation) -> str:
    """Whose stock it is, if the facts and the question are about just one person's."""
    people = {fact.key.person for fact in _held(derivation)} | {key.person for key in derivation.story.wanted}
    return people.pop() if len(people) == 1 and _held(derivation) else ""


def _is_a_chore(derivation: Derivation, fact: Fact) -> bool:
    """Things "to buy" are no stock, unless they open the story and the question is how many of them are left."""
    opening = all(fact.moment <= one.moment for one in derivation.stated)
    return is_still_to_get(derivation, fact) and not (opening and "left" in forms(derivation.asking))


def _is_got_for_another(derivation: Derivation, fact: Fact) -> bool:
    """What Tom buys for Ann may never be his, though he pays for it. What he earns working for her is."""
    key, holder = fact.key, _holder(derivation)
    if not holder or key.person != holder or key.role not in GAINS:
        return False
    if derivation.asked.key.is_money and (key.role == "buy" or "work" in forms(derivation.story.tokens_in(fact.place))):
        return False
    return any(tag.head != holder and tag.head in derivation.story.lexicon.genders for tag in key.tagged("to", "for"))


def _is_lost_by_another(derivation: Derivation, fact: Fact) -> bool:
    """What Ann loses "of hers", and what Tom spends "of Ann's money", was never Tom's."""
    holder, genders, words = _holder(derivation), derivation.story.lexicon.genders, words_of(derivation.story, fact)
    if not holder or fact.key.role not in LOSSES:
        return False
    if fact.key.person != holder:
        return fact.key.role == "lose" and "hers" in words and genders.get(holder) == "male"
    return words[-4:-3] == ["of"] and words[-2:] == ["'s", "money"] and words[-3] != holder


def _stays_with_its_owner(derivation: Derivation, fact: Fact) -> bool:
    """What he takes from his own bag, or saves "of it", "for later" or "on a shirt", is no gain and no loss."""
    key, holder, lexicon = fact.key, _holder(derivation), derivation.story.lexicon
    verb, words = key.verb.partition(" ")[0], words_of(derivation.story, fact)
    if verb == "save" and fact.number:
        return "later" in words or ("of", "it") in pairwise(words) or ("on" in words and bool(key.tagged("place")))
    placed = any(one.tagged("place") for one in (*derivation.story.wanted, *(held.key for held in _held(derivation))))
    sources = [tag.head for tag in key.tagged("from", "out") if holder and tag.possessor == holder]
    own = any(one in _ON_ONESELF or lexicon.is_a(one, "container") for one in sources)
    return own and not placed and verb in ("get", "take", "pull")


def _only_sounds_like_one(derivation: Derivation, fact: Fact) -> bool:
    """ "Finds 7 torn", "loses by 7", "gets it washed for $7", "rents it out for $7", "finds a picture of 7"."""
    key, tokens = fact.key, derivation.story.tokens_in(fact.place)
    noticed = key.verb == "find" and any(tag.head == last.verb for tag in key.tagged("doing") for last in tokens[-1:])
    margin = key.verb in ("win", "lose") and word_before(derivation.story, fact) == "by"
    serviced = key.verb == "get" and key.is_money and bool(key.tagged("which")) and "for" in forms(tokens)
    let = key.role == "cost" and {"rent", "out"} <= forms(tokens)
    return noticed or margin or serviced or let or is_notional(derivation, fact)


def _is_elsewhere(derivation: Derivation, fact: Fact) -> bool:
    """Birds that "arrive at the lake" do not join those in the tree."""
    goals = {tag.head for tag in fact.key.tagged("place", "to")}
    if fact.key.verb not in ("arrive", "come") or not goals:
        return False
    housed = any(one.key.tagged("place") for one in _held(derivation))
    return housed and goals.isdisjoint(derivation.words_outside(derivation.sentence_at(fact.place[0])))


def _came_before(derivation: Derivation, fact: Fact) -> bool:
    """Those that "had flown away" were gone before the count, and what is gained "back" was lost before."""
    tokens = [token for token in derivation.story.tokens_in(fact.place) if not token.is_a("harmless")]
    perfect = any(one.text == "had" and two.verb == fact.key.verb.partition(" ")[0] for one, two in pairwise(tokens))
    counted = any(one.key.tense == "present" and one.moment < fact.moment for one in _held(derivation))
    unlost = fact.key.verb in _REGAINING and not any(one.key.role in LOSSES for one in derivation.stated)
    return unlost or (perfect and counted and fact.key.role in CHANGES)


def _comes_later(derivation: Derivation, fact: Fact) -> bool:
    """What she will spend "next week" she still has."""
    dated = any(not tag.words.isdisjoint(("next", "tomorrow")) for tag in fact.key.tagged("time"))
    now = all(key.tense == "present" and not (key.tags or key.mood) for key in derivation.story.wanted)
    return dated and now and fact.key.tense == "future" and fact.key.role in CHANGES


def _is_more_by_a_share(derivation: Derivation, fact: Fact) -> bool:
    """Whoever bakes 40 and then "a quarter more" may bake 10 or 50."""
    key = fact.key
    again = any(one is not fact and one.key.verb == key.verb for one in derivation.stated)
    bare = fact.standard is None and not key.tags and key.role in GAINS
    return again and bare and fact.amount.kind == "scale" and fact.amount.direction > 0


def _is_another_measure(derivation: Derivation, fact: Fact) -> bool:
    """A rope that is cut "to 6 feet", by "6 feet from both ends", or carried "6 feet away" is not 6 feet shorter."""
    key, sources = fact.key, fact.key.tagged("from")
    if not key.sort.dimension or key.is_money or fact.is_state:
        return False
    resulting = word_before(derivation.story, fact) in ("to", "it") and key.role not in ("transfer", *GAINS)
    twice = "both" in words_of(derivation.story, fact) and any(tag.plural for tag in sources)
    return resulting or twice or any(tag.is_other for tag in sources)


def _is_added_to_nothing(derivation: Derivation, fact: Fact) -> bool:
    """Whoever has 30 and "adds 6" does not have 24, unless they go into something."""
    if (
        not derivation.asked.has("stock")
        or fact.key.verb != "add"
        or fact.key.tags
        or not fact.key.person
        or fact.key.person != _holder(derivation)
    ):
        return False
    return any(one.number and derivation.answer < one.number.value for one in _held(derivation))


def _has_a_sequel(derivation: Derivation, fact: Fact) -> bool:
    """What is given to Omar, "who returns them", comes back, and 9 who get on "with their teacher" are 10."""
    key, lexicon = fact.key, derivation.story.lexicon
    undone = key.role in LOSSES and any(
        tag.head == "return" or "back" in key.verb.split() for tag in key.tagged("which")
    )
    company = any(
        lexicon.is_a(tag.head.lstrip("' "), "role") or tag.head in lexicon.genders for tag in key.tagged("with")
    )
    return undone or (company and key.role in ("arrive", "depart") and derivation.asked.key.sort.head == "person")


def _is_never_paid(derivation: Derivation, product: Fact) -> bool:
    """The worth of a gift is not spent."""
    words = forms(derivation.sentence_at(product.parents[0].place[0]))
    return product.key.role == "cost" and "worth" in words and not words.isdisjoint(("receive", "win", "inherit"))


def _is_only_a_range(_: Derivation, product: Fact) -> bool:
    """The miles in a full tank are not miles that were driven."""
    return product.key.role in GAINS and product.parents[0].key.verb == "hold"


def _is_the_size_of_another_thing(derivation: Derivation, product: Fact) -> bool:
    """The feet of "a 6 foot pole" are not feet of rope."""
    count, size = product.parents[0], product.parents[-1]
    if size.key.sort.dimension != "length" or not count.has("implied") or count.is_state:
        return False
    return count.key.sort.head not in derivation.words_outside(derivation.sentence_at(count.place[0])) | _PIECES
