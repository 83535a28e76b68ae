"""A rate holds for the amounts that it is used with: the same goods, the same setting, and here and now."""

from itertools import pairwise, permutations

from ..meaning.keys import Fact, Tag
from ..meaning.written import share_a_sentence, words_of
from ..refusals import RefusedError, ambiguous
from .derivation import Derivation, forms

_SETTINGS = ("place", "for", "during")
_BULK = ("weight", "volume", "length")
_ADDING = frozenset(("sum of parts", "change of state", "shortfall"))
_FORMERLY = frozenset(("originally", "previously", "formerly"))
_PACKAGES = frozenset(("pack", "package", "packet", "box", "bag", "carton", "case", "bundle", "set", "roll", "crate"))


def require_paired(derivation: Derivation) -> None:
    for fact in derivation.used:
        if fact.has("product") and len(fact.parents) == 2:
            count, rate = fact.parents
            _require_one_setting(derivation, count, rate)
            _require_its_own_things(derivation, count, rate)
            _require_a_rate_for_each_part(derivation, fact)
            _require_contents(derivation, rate)
            _require_whole_packages(derivation, count, rate)
        _require_said_of_each(derivation, fact)
    for fact in derivation.stated:
        if fact.key.role == "cost" and not fact.has("asked"):
            _require_a_live_price(derivation, fact)
        if fact.key.pers:
            _require_more_than_the_first(derivation, fact)
    _require_a_price_of_its_own(derivation)
    _require_a_pool(derivation)
    _require_no_schedule_as_divisor(derivation)
    _require_no_posts(derivation)


def _not_given(reason: str, fact: Fact) -> RefusedError:
    return ambiguous("rate for something else", reason, fact.place)


def _require_one_setting(derivation: Derivation, count: Fact, rate: Fact) -> None:
    """A speed "on the highway" is not that "in the city", nor a price "for plums" that of figs."""
    ours, theirs = (_words_behind(derivation, fact) for fact in (rate, count))
    if ours & {"which", "that", "it", "them", "they"}:
        return
    if any(word in derivation.story.lexicon.comparatives for word in count.key.sort.words - ours):
        raise _not_given("These are said to differ from the ones that the rate is given for.", count)
    kinds = [{word for word in words if derivation.story.lexicon.is_a(word, "contrast")} for words in (ours, theirs)]
    if rate.key.is_money and all(kinds) and kinds[0].isdisjoint(kinds[1]):
        raise _not_given("The price is given for another kind of thing.", count)
    for stated in rate.basis:
        limits = [tag for tag in _limits(stated) if not tag.words <= theirs]
        named = [tag.words for one in count.basis for tag in _limits(one)]
        named += [one.key.sort.content for one in count.basis if one.key.sort.dimension and one.key.sort.content]
        if limits and any(not words <= ours for words in named):
            raise _not_given("The rate is given for other things, or another setting, than this.", count)


def _require_its_own_things(derivation: Derivation, count: Fact, rate: Fact) -> None:
    """What holds for "Bo's bags" is not known of Al's bags."""
    theirs = _words_behind(derivation, count)
    for stated in rate.basis - count.basis:
        sentence = derivation.sentence_at(stated.place[0])
        nouns = {per.head for per in (*stated.key.pers, *stated.maybe_per)}
        for name, mark, noun in zip(sentence, sentence[1:], sentence[2:], strict=False):
            owned = name.is_a("name") and mark.text == "'s" and noun.noun in nouns and noun.plural
            if owned and count.key.person and name.text not in {*theirs, *count.key.person.split()}:
                raise _not_given("The rate is given for someone else's things.", count)


def _require_more_than_the_first(derivation: Derivation, rate: Fact) -> None:
    """What holds for "the first suit", or "the first half", is not known of the rest."""
    sentence = derivation.sentence_at(rate.place[0])
    first = ("the", "first") in pairwise(token.text for token in sentence)
    others = [one for one in derivation.stated if derivation.sentence_at(one.place[0]) is not sentence]
    counted = any(not one.key.pers and not one.has("sample") for one in others)
    sequel = {"first", "second", "rest", "next", "remaining", "last"} & derivation.words_outside(sentence)
    if first and counted and not sequel and "second" not in forms(sentence):
        raise _not_given("This is said of the first only.", rate)


def _require_a_rate_for_each_part(derivation: Derivation, product: Fact) -> None:
    """The beds in "the rest" of the rooms are not the beds in all of them."""
    rest = product.parents[0]
    totalled = product is derivation.asked and any("total" in key.marks for key in derivation.story.wanted)
    picked = forms(derivation.asking) & {"rest", "remaining", "other", *rest.key.sort.words}
    if totalled and rest.amount.kind == "rest" and rest.is_state and not picked:
        raise _not_given("The question covers them all, and the rate is given for the rest only.", rest)


def _require_a_price_of_its_own(derivation: Derivation) -> None:
    """In "3 toys, 2 packs at $5 each and 5 shirts at $6 each" neither price is that of the toys."""
    prices = [fact for fact in derivation.stated if fact.key.is_money and fact.key.pers and fact.number]
    for one, other, third in permutations(prices, 3) if len(prices) < 6 else ():
        if one.number == other.number != third.number and one.moment < third.moment < other.moment:
            raise _not_given("No price is given for these.", one)


def _require_a_pool(derivation: Derivation) -> None:
    """What is divided by a rate is what that rate uses up or builds up."""
    stated, wanted = derivation.stated, derivation.story.wanted
    rates = [fact for fact in stated if fact.key.pers or fact.has("sample")]
    amounts = [fact for fact in stated if fact not in rates]
    if "total over rate" not in derivation.rules or len(amounts) != 1 or not rates or derivation.rules & _ADDING:
        return
    pool, foreseen = amounts[0], any(key.mood or key.tense == "future" for key in wanted)
    redone = len(rates) == 2 and rates[0].key.verb == rates[1].key.verb and wanted[0].verb == pool.key.verb != "have"
    redone = redone and rates[0].key.sort == rates[1].key.sort and not foreseen
    if redone or (
        foreseen and (_is_needed_for_other_things(rates) or (len(rates) == 1 and _is_already_got(pool, rates[0])))
    ):
        raise _not_given("Nothing says how much there is to use up, or to reach.", pool)


def _is_needed_for_other_things(rates: list[Fact]) -> bool:
    """The sauce that the sandwiches take is not the sauce that there is for burgers."""
    kinds = {(rate.key.sort.head, rate.key.role) for rate in rates}
    measured = any(rate.key.sort.dimension in ("money", "time") or rate.has("asked") for rate in rates)
    return len(rates) == 2 and len(kinds) == 1 and rates[0].key.role in ("have", "need") and not measured


def _is_already_got(pool: Fact, rate: Fact) -> bool:
    """The $48 that he has, or the pages that he read, are no goal for what he earns or reads each week."""
    if pool.key.mood or pool.has("asked") or not pool.key.person or not any(per.dimension for per in rate.key.pers):
        return False
    held = pool.is_state and rate.key.role in ("gain", "buy") and not pool.key.tagged("doing")
    return held or (pool.key.verb == rate.key.verb and bool(pool.key.tagged("time")))


def _words_behind(derivation: Derivation, fact: Fact) -> set[str]:
    return forms(token for one in fact.basis for token in derivation.story.tokens_in(one.place))


def _limits(fact: Fact) -> list[Tag]:
    """What the amount is said to be for, or where it holds."""
    return [tag for tag in fact.key.tagged(*_SETTINGS) if tag.text and not fact.is_state]


def _require_a_live_price(derivation: Derivation, price: Fact) -> None:
    """What things "used to cost" is not their price, and a price by the pound is for goods that are named again."""
    story, tokens, owner = derivation.story, derivation.story.tokens_in(price.place), price.key.owner
    words = words_of(story, price)
    changed = bool(story.discounts) or any(fact.standard or fact.amount.kind == "scale" for fact in derivation.used)
    former = ("used", "to") in pairwise(words) or (_FORMERLY.intersection(words) and not changed)
    for_some = words[0] in ("some", "most", "several", "many") and "cost" in forms(tokens)
    if former or for_some:
        raise _not_given("This price may not be the one that was paid.", price)
    in_bulk = any(per.dimension in _BULK for per in price.key.pers)
    if in_bulk and owner and owner.family == "thing" and owner.words.isdisjoint(derivation.words_outside(tokens)):
        raise _not_given("This is the price of something that the problem never mentions again.", price)


def _require_contents(derivation: Derivation, rate: Fact) -> None:
    """What a bus "can hold" is not what is on it."""
    story = derivation.story
    room = any(one.key.mood == "can" and one.is_state for one in rate.basis)
    present = all(key.role == "have" and not key.mood and key.tense != "future" for key in story.wanted)
    if room and present and forms(story.tokens).isdisjoint(("full", "fully", "capacity", "fill")):
        raise _not_given("This says how many fit, and not how many there are.", rate)


def _require_whole_packages(derivation: Derivation, count: Fact, rate: Fact) -> None:
    """Things priced by the pack are bought in whole packs."""
    if not rate.key.is_money or len(rate.basis) < 2 or rate.has("product"):
        return
    values = derivation.solution.values
    packed = any(token.text in _PACKAGES for one in rate.basis for token in derivation.story.tokens_in(one.place))
    sizes = [values.get(one.value.op) for one in rate.basis if one.key.sort.head == count.key.sort.head]
    if packed and any(size and values.get(count.value.op, 0) % size for size in sizes):
        reason = "The price is for a whole package, and the amount wanted is not a whole number of them."
        raise ambiguous("part of a package", reason, rate.place)


def _require_said_of_each(derivation: Derivation, fact: Fact) -> None:
    """What is put in "one coop" of four is not in each, and what is "in it" after "each box" is not in one only."""
    used, words = derivation.used, words_of(derivation.story, fact)
    counted = {one.key.sort.head for one in used if one.moment < fact.moment and not one.parents}
    placed = fact.has("sample") and fact.key.role == "share" and "one" in words and "can" not in words
    in_one = placed and any(one.key.sort.head in counted and one.has("receiver") for one in fact.siblings)
    rates = [one for one in derivation.stated if one.key.pers or one.has("sample")]
    after_each = any(one.place < fact.place and share_a_sentence(derivation.story, one, fact) for one in rates)
    told = fact in derivation.stated and fact not in rates and fact.place[1] <= derivation.story.question[0]
    in_it = after_each and told and "it" in words[1:]
    if in_one or in_it:
        raise ambiguous("each or one", "This may be said of each of them, or of one only.", fact.place)


def _require_no_schedule_as_divisor(derivation: Derivation) -> None:
    """ "5 days a week" says how often a thing is done, and is no time over which a weekly amount is spread."""
    weekly = {per.head for key in derivation.story.wanted for per in (*key.pers, *derivation.asked.key.pers)}
    for fact in derivation.stated:
        schedule = fact.key.sort.head == "day" and any(per.head in weekly for per in fact.key.pers)
        if schedule and "equal shares" in derivation.rules:
            raise _not_given("No amount is given for each of these days.", fact)


def _require_no_posts(derivation: Derivation) -> None:
    """A row has one more post than it has gaps."""
    tokens, lexicon = derivation.story.tokens, derivation.story.lexicon
    for every, number, unit in zip(tokens, tokens[1:], tokens[2:], strict=False):
        spaced = (
            every.text == "every" and number.number and unit.noun in ("meter", "foot", "yard", "inch", "centimeter")
        )
        if spaced or (
            unit.text in ("apart", "between") and lexicon.dimension(number.noun) == "length" and derivation.divides
        ):
            reason = "The count of things spaced along a line depends on its ends, which are not described."
            raise ambiguous("things spaced along a line", reason, (every.start, unit.end))
