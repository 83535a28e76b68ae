"""A rate holds for the amounts that it is used with: the same goods, the same setting, and here and now."""

from itertools import combinations, pairwise

from ..meaning.keys import FORMERLY, Fact, Tag
from ..meaning.written import share_a_sentence, words_after, words_of
from ..refusals import RefusedError, ambiguous
from .derivation import Derivation, forms

_SETTINGS = ("place", "for", "during")
_BULK = ("weight", "volume", "length")
_PACKAGES = frozenset(("pack", "package", "packet", "box", "bag", "carton", "case", "bundle", "set", "roll", "crate"))


def require_paired(derivation: Derivation) -> None:
    for fact in derivation.used:
        if fact.has("product") and len(fact.parents) == 2:
            count, rate = fact.parents
            _require_one_setting(derivation, count, rate)
            _require_its_own_things(derivation, count, rate)
            _require_a_rate_for_each_part(derivation, fact)
            _require_contents(derivation, rate)
            _require_the_sample_too(derivation, count, rate)
            _require_whole_packages(derivation, count, rate)
        _require_said_of_each(derivation, fact)
        _require_the_rate_of_its_goods(fact)
        _require_a_standard_of_one_period(derivation, fact)
    for fact in derivation.stated:
        former = fact.key.is_money and fact.key.pers and fact.marked("start")
        if (fact.key.role == "cost" or former) and not fact.has("asked"):
            _require_a_live_price(derivation, fact)
        if fact.key.pers:
            _require_more_than_the_first(derivation, fact)
    _require_a_price_of_its_own(derivation)
    _require_a_rate_for_each_count(derivation)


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
    objects = {tag.head for tag in count.key.tagged("what") if tag.plural} if count.key.sort.dimension else set[str]()
    others = {tag.head for one in derivation.stated if one is not count for tag in one.key.tagged("what")}
    if objects and rate.key.sort.head in others - objects:
        raise _not_given("This time is spent on other things than the rate is given for.", count)
    for stated in rate.basis:
        limits = [tag for tag in _limits(stated) if not tag.words <= theirs]
        named = [tag.words for one in count.basis for tag in _limits(one)]
        named += [one.key.sort.content for one in count.basis if one.key.sort.dimension and one.key.sort.content]
        if limits and any(not words <= ours for words in named):
            raise _not_given("The rate is given for other things, or another setting, than this.", count)


def _require_its_own_things(derivation: Derivation, count: Fact, rate: Fact) -> None:
    """What holds for "Bo's bags" is not known of Al's bags."""
    theirs = _words_behind(derivation, count)
    kind = rate.key.owner.words if rate.key.owner and not rate.key.owner.head else frozenset[str]()
    if rate.key.owner_family == "thing" and kind and count.key.sort.words and kind.isdisjoint(count.said()):
        raise _not_given("The rate is given for another kind of thing.", count)
    products = [one for one in derivation.used if one.has("product") and one.parents[1] is rate]
    doers = {one.parents[0].key.person for one in products if one.parents[0].key.verb == count.key.verb}
    if rate.key.person in doers and count.key.person not in ("", rate.key.person):
        raise _not_given("The rate is given for someone else's things.", count)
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


def _require_a_rate_for_each_count(derivation: Derivation) -> None:
    """Of two counts that are told alike, both have a rate, or the question picks out the one that has."""
    story, asked, found = derivation.story, forms(derivation.asking), derivation.asked
    rated = {fact.parents[0] for fact in story.facts if fact.has("product")}
    unrated = [fact for fact in story.facts if fact not in rated and _is_a_count(fact)]
    products = [fact for fact in (found, *found.parents) if fact.has("product")]
    earners = {word for key in story.wanted if key.owner and key.role == "gain" for word in key.owner.words}
    for product in products:
        count = product.parents[0]
        for other in (one for one in unrated if _is_a_count(count) and share_a_sentence(story, count, one)):
            alike = (other.key.verb, other.key.person) == (count.key.verb, count.key.person)
            covered = product.key.sort.dimension or asked & story.lexicon.kinds.get(other.key.sort.head, set[str]())
            telling = product.said() - other.said() - earners - {product.key.sort.head}
            if alike and covered and asked.isdisjoint(telling):
                raise _not_given("The question may cover these too, and no rate is given for them.", other)


def _is_a_count(fact: Fact) -> bool:
    plain = not (fact.parents or fact.key.pers or fact.key.sort.dimension)
    return plain and fact.amount.number is not None and not fact.has("implied", "sample", "part", "merged", "asked")


def _require_a_price_of_its_own(derivation: Derivation) -> None:
    """In "3 toys, 2 packs at $5 each and 5 shirts at $6 each" neither price is that of the toys."""
    prices = [fact for fact in derivation.stated if fact.key.is_money and fact.key.pers and fact.number]
    for first, between, last in combinations(prices, 3):
        if first.number == last.number != between.number:
            raise _not_given("No price is given for these.", first)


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
    former = ("used", "to") in pairwise(words) or (FORMERLY.intersection(words) and not changed)
    for_some = words[0] in ("some", "most", "several", "many") and "cost" in forms(tokens)
    reduction = "off" in [token.text for token in words_after(story, price)[:2]] and not story.discounts
    if former or for_some or reduction:
        raise _not_given("This price may not be the one that was paid.", price)
    in_bulk = any(per.dimension in _BULK for per in price.key.pers)
    if in_bulk and owner and owner.family == "thing" and owner.words.isdisjoint(derivation.words_outside(tokens)):
        raise _not_given("This is the price of something that the problem never mentions again.", price)


def _require_the_sample_too(derivation: Derivation, count: Fact, rate: Fact) -> None:
    """After $65 for 5 doors and then "3 more", all the doors are not the 3."""
    done = any(one.key.verb == count.key.verb and one.key.tense == "past" for one in rate.parents)
    if done and count.marked("further") and not count.has("asked") and "more" not in forms(derivation.asking):
        raise _not_given("The question may cover the first ones too.", count)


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


def _require_a_standard_of_one_period(derivation: Derivation, fact: Fact) -> None:
    """After "$9 a day for 4 days", the fifth day's "third of that" is of one day's pay."""
    standard = fact.taken_of or derivation.story.standards.get(fact)
    periods = {per.head for per in standard.parents[1].key.pers} if standard and standard.has("product") else set[str]()
    if any(tag.head in periods and not tag.plural for tag in fact.key.tagged("time")):
        raise ambiguous("each or all", "This may compare with one of them, or with them all.", fact.place)


def _require_the_rate_of_its_goods(fact: Fact) -> None:
    """Where "each player buys a shirt for $14", the $14 are paid once for each player."""
    if fact.key.is_money and not fact.key.pers and any(one.key.pers and one.has("implied") for one in fact.siblings):
        raise ambiguous("each or one", "This may be paid for each of them, or once.", fact.place)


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
