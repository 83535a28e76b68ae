"""The ways of stating a ratio. Each gives its numbers, and the words for its terms where it has any."""

from typing import NamedTuple

from ...chart import Construction
from ...lexer import Token
from ...refusals import Place
from ...syntax import Number
from ..spotting import Words

rule = Construction("ratio")


Numbers = tuple[Number, ...]


class Ratio(NamedTuple):
    """A `rate` is said with "for every", and each of its `terms` begins with its number."""

    numbers: Numbers
    terms: tuple[Words, ...] = ()
    rate: bool = False
    place: Place = (0, 0)


@rule("Numbers -> <count> Against+", "2:3")
def numbers(first: Token, others: Words) -> Numbers:
    return tuple(token.number for token in (first, *others) if token.number)


@rule("Against -> :|to <count>", ":3")
@rule("Piece -> [<plain>|loss|area|perimeter]", "red")
def piece(token: Token) -> Token | None:
    return None if token.text in ("to", "is", "are", "how", "what", ",", ":", "?") or token.is_a("link") else token


@rule("Side -> Piece+", "songs he kept")
@rule("To -> to Side", "to dogs")
@rule("Comma -> , Side", ", dogs")
def side(words: Words) -> Words:
    return words


@rule("Sides -> ratio of Side To+", "ratio of cats to dogs")
def sides(first: Words, others: tuple[Words, ...]) -> tuple[Words, ...]:
    return (first, *others)


@rule("Ratio -> Sides ,? Being? Numbers @", "ratio of cats to dogs is 2:3")
def stated(terms: tuple[Words, ...], _: object, given: Numbers, place: Place) -> Ratio | None:
    swallowed = terms[-1][-1].verb == "be" or terms[-1][-1].text in ("of", "as", "at", "will", "should", "must")
    return None if swallowed else Ratio(given, terms, place=place)


@rule("Being -> is|was|are|were|of|as|at", "is")
@rule("Being -> to|will|should|must be", "to be")
def being() -> bool:
    return True


@rule("Ratio -> Numbers Sides @", "2:3 ratio of cats to dogs")
def stated_first(given: Numbers, terms: tuple[Words, ...], place: Place) -> Ratio:
    return Ratio(given, terms, place=place)


@rule("Ratio -> ratio of? Numbers of|for Side To+ @", "ratio 2:3 of cats to dogs")
def stated_before(given: Numbers, first: Words, others: tuple[Words, ...], place: Place) -> Ratio:
    return Ratio(given, (first, *others), place=place)


@rule("Ratio -> the|a <noun> to <noun> ratio Setting? Being Numbers @", "the cat to dog ratio is 2:3")
def compound(first: Token, second: Token, _: object, __: object, given: Numbers, place: Place) -> Ratio:
    return Ratio(given, ((first,), (second,)), place=place)


@rule("Setting -> in|at|on|for|of Side", "in the shop")
def setting(words: Words) -> Words:
    return words


@rule("Ratio -> in the|a? ratio of? Numbers @", "in the ratio 2:3")
@rule("Ratio -> in a Numbers ratio @", "in a 2:3 ratio")
@rule("Ratio -> their|the ratio is|was Numbers @", "their ratio is 2:3")
def bare(given: Numbers, place: Place) -> Ratio:
    """The terms are listed elsewhere in the sentence, if at all."""
    return Ratio(given, place=place)


@rule("Ratio -> ratio between|of Side Comma* ,? and Side Being Numbers @", "ratio between cats and dogs is 2:3")
def between(
    first: Words, middle: tuple[Words, ...], last: Words, _: object, given: Numbers, place: Place
) -> Ratio | None:
    listed = not any(word.text == "of" for word in first) and last[-1].verb != "be"
    return Ratio(given, (first, *middle, last) if listed else (), place=place)


@rule("Ratio -> ratio between|of the? <count>? Side Being Numbers @", "ratio of two numbers is 2:3", cost=1)
def of_several(_: object, things: Words, __: object, given: Numbers, place: Place) -> Ratio | None:
    return Ratio(given, place=place) if things[-1].plural else None


@rule("Parts -> <count> part|parts of? Item", "3 parts water")
@rule("Counted -> <count> Side", "3 red pens")
def counted(number: Token, words: Words) -> Words:
    return (number, *words)


@rule("Counted -> <money> Side?", "$3")
def money(number: Token, words: Words | None) -> Words:
    return (number, *(words or ()))


@rule("MoreParts -> ,? to|and|with? Parts", "to 3 parts water")
def more_parts(words: Words) -> Words:
    return words


@rule("Ratio -> Parts MoreParts+ @", "1 part syrup to 3 parts water")
def in_parts(first: Words, others: tuple[Words, ...], place: Place) -> Ratio:
    listed = (first, *others)
    return Ratio(numbers(first[0], tuple(one[0] for one in others)), tuple(one[1:] for one in listed), place=place)


@rule("Ratio -> <plain>* Counted for|to|with every|each Counted @", "Al has 2 cats for every 3 dogs")
def for_every(before: Words, first: Words, second: Words, place: Place) -> Ratio:
    """Each term is what is counted, and then the other words of its clause."""
    return Ratio(numbers(first[0], second[:1]), ((*first, *before), second), rate=True, place=place)


@rule("Ratio -> for every|each Counted Then Counted @", "for every 2 cats, there are 3 dogs")
def for_every_first(first: Words, then: Words, second: Words, place: Place) -> Ratio:
    return for_every((), first, (*second, *then), place)


@rule("Then -> , Side", ", she bakes")
@rule("Then -> he|she|they|you|we Side", "she bakes")
@rule("Then -> ,? there are|is|were|was", ", there are")
def then(words: Words = ()) -> Words:
    return words


@rule("Word -> [<noun>|<verbal-noun>|<participle>|<adjective>|loss]", "red")
def word(token: Token) -> Token | None:
    return None if any(map(token.is_a, ("function", "quantifier", "mark", "preposition", "modal"))) else token


@rule("Item -> Word+", "red pens")
def item(words: Words) -> Words | None:
    """It stops at a plural, and takes a word that may be a verb only as its first or its last."""
    runs_on = any(one.plural and one.text.endswith("s") for one in words[:-1])
    verbal = any(not one.is_a("noun") and not one.is_a("mostly-noun") for one in words[1:-1])
    finite = any(one.is_a("past") and not one.is_a("noun") for one in words[1:])
    return None if runs_on or verbal or finite else words


@rule("Member -> the|a|his|her|their|its? Item", "a cat")
def member(words: Words) -> Words:
    return words


@rule("Member -> <name>+ Owned?", "Al's pens")
def named(names: Words, owned: Words | None) -> Words:
    return (*names, *(owned or ()))


@rule("Owned -> 's Item", "'s pens")
@rule("Later -> , Member", ", dogs")
def later(words: Words) -> Words:
    return words


@rule("List -> Member Later* ,? and Member", "cats, dogs and hens")
def listed(first: Words, middle: tuple[Words, ...], last: Words) -> tuple[Words, ...]:
    return (first, *middle, last)
