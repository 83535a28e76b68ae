"""The greatest common factor: stocks that are split, with nothing left, into groups that are all alike.

The factor is the number of groups if each group holds some of every stock, and the size of a group if each holds one.
"""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from ...algebra import Expr
from ...lexer import Token
from ..spotting import Exercise, Phrase, Topic, Words, head, is_whole, nouns, texts
from .counts import EACH, amounts_in, is_listed_with_another, lists_an_unknown, numbers_in, with_counts

rule = with_counts("common factors")

_BEFORE_A_PART = ("for", "by", "only", "among", "amongst", "between", "to", "at", "in", "on")
_LOSING = ("lose", "depart", "pay", "cost", "sell")
_GAINING = ("gain", "take", "buy", "transfer")
_CUTTING = ("cut", "cuts", "divide", "divided", "split", "pieces", "strips", "tile", "tiles", "measure", "fill", "bags")
_FITTING = ("equal", "exactly", "tile", "tiles", "squares")
_TAKING = ("take", "takes", "need", "needs", "use", "uses", "require", "requires", "can", "could")
_USING = ("use", "cut", "leave", "go", "waste", "break", "sell")


@rule("Phrase -> the most Things", "the most bouquets")
@rule("Phrase -> as many identical|equal? Things as Possible", "as many teams as possible")
def most(things: Words, *_: bool) -> Phrase:
    return Phrase("most", words=things)


@rule("Phrase -> Most Word? length|size|width|height|capacity|weight|measure|volume|side", "largest team size")
@rule("Phrase -> longest|largest|biggest|widest possible?", "longest")
@rule("Phrase -> as long|large|big|wide as Possible", "as long as possible")
def largest(*_: object) -> Phrase:
    return Phrase("largest")


@rule("Phrase -> some? identical|identically|alike|matching", "identical")
@rule("Phrase -> be|is|are|look|looks all? exactly? the same", "are the same", cost=1)
@rule("Phrase -> same combination|mix|mixture|way|contents|assortment|selection|set", "same combination")
@rule("Phrase -> same|equal number|numbers|amount|amounts of each|both", "same number of each")
def alike() -> Phrase:
    return Phrase("alike")


@rule("Phrase -> is|are|be all? the same type|kind|color|flavor", "are the same kind")
@rule("Phrase -> one|single|same type|kind|color|colour|flavor|flavour|sort|variety", "one kind", cost=-1)
@rule("Phrase -> only <ordinal>? Things or only? <ordinal>? Things", "only girls or only boys")
@rule("Phrase -> without|not|never Gap? mix|mixing|mixed", "without mixing")
@rule("Phrase -> either Things or Things", "either plums or pears")
@rule("Phrase -> separately", "separately")
@rule("Phrase -> in|into separate", "in separate")
def unmixed(*_: object) -> Phrase:
    return Phrase("unmixed")


@rule("Phrase -> Count by Count", "4 feet by 6 feet")
def rectangle(length: Phrase, width: Phrase) -> Phrase:
    """The second number is kept among the words."""
    side = Token("", 0, 0, frozenset(), number=width.number)
    same_unit = head(length.words) in ("", head(width.words))
    return Phrase("rectangle" if same_unit else "size", length.number, width.words, (side,))


def read(exercise: Exercise) -> Expr:
    exercise.require(2 <= numbers_in(exercise) <= 5)
    exercise.spot("another", "much", "many", "smaller")
    stocks = _stocks(exercise)
    _require_unchanged(exercise, stocks)
    _require_all_shared(exercise, stocks)
    extremes = exercise.found("most", "largest")
    exercise.require(extremes and len({(one.kind, head(one.words)) for one in extremes}) == 1)
    extreme = extremes[-1]
    asked = exercise.asked("how many") if exercise.found("how many") else extreme
    exercise.require(extreme.kind == "largest" or asked.place[0] >= exercise.story.question[0])
    if extreme.kind == "largest" or _is_per_group(exercise, extreme) or _covers(exercise, head(extreme.words), stocks):
        return _size(exercise, stocks, extreme, asked)
    return _groups(exercise, stocks, extreme, asked)


def _stocks(exercise: Exercise) -> list[Phrase]:
    """Two to four amounts, each a whole stock, and all of them counts or all in one unit."""
    stocks = amounts_in(exercise, "rectangle")
    stocks += [one._replace(number=one.per[0].number) for one in stocks if one.kind == "rectangle"]
    exercise.require(2 <= len(stocks) <= 4 and all(is_whole(one) and _is_a_stock(exercise, one) for one in stocks))
    units = {head(one.words) if exercise.lexicon.dimension(head(one.words)) else "" for one in stocks if one.words}
    exercise.require(len(units) <= 1 and not {"time", "money"} & set(map(exercise.lexicon.dimension, units)))
    return stocks


def _is_a_stock(exercise: Exercise, one: Phrase) -> bool:
    """Not the size of one group, as in "each bag holds 3 pens", nor their number, as in "among 3 friends"."""
    before, _ = exercise.clause_of(one)
    words = [word.text for word in before if not word.is_a("function")]
    held = one.kind == "lone size" and not texts(exercise.story.tokens_in(one.place)).isdisjoint(_TAKING)
    governed = texts(before).intersection(EACH) or set(words[-1:]).intersection(_BEFORE_A_PART)
    following = [word for word in exercise.after(one.place) if word.text not in (",", "and")][:1]
    listed = one.words and one.words[0].is_a("unit") and any(word.number for word in following)
    return not ((one.kind == "size" and not listed) or held or governed)


def _require_unchanged(exercise: Exercise, stocks: Sequence[Phrase]) -> None:
    """Nothing is lost, left over or handed out singly, and the question is about no other time."""
    told = exercise.before(exercise.story.question)
    exercise.require(texts(word for word in exercise.question if word.is_a("day") or word.is_a("time")) <= texts(told))
    singly = (word for one, word in pairwise(exercise.after(stocks[-1].place)) if one.text in ("a", "an"))
    exercise.require(not any(_covers(exercise, word.noun, stocks) for word in singly if word.is_a("noun")))
    exercise.require(not any(token.value == "left" or token.text in ("extra", "spare") for token in exercise.scene))
    losses = [token for token in exercise.scene if exercise.lexicon.verb_class.get(token.verb) in _LOSING]
    exercise.require(all(token.verb in _USING and token.text != "sold" for token in losses if not token.is_a("noun")))

    idle = [chart.tokens for chart in exercise.charts if set(chart.tokens) <= set(exercise.after(stocks[-1].place))]
    gains = [word for words in idle if set(words) <= set(exercise.scene) for word in words if not word.is_a("base")]
    exercise.require(not any(exercise.lexicon.verb_class.get(word.verb) in _GAINING for word in gains))


def _require_all_shared(exercise: Exercise, stocks: Sequence[Phrase]) -> None:
    """The groups take in every stock and nothing else. What is said of them names all of the stocks or none."""
    asked = {word for one in exercise.found("how many") for word in one.words}
    later = nouns([word for word in exercise.after(stocks[-1].place) if word not in asked])
    kinds = [one.words for one in stocks if "ones" not in texts(one.words)]
    named = {bool(nouns(words) - {"of"} & later or exercise.lexicon.dimension(head(words))) for words in kinds}
    listed = all(texts(exercise.between(*two)) <= {",", "and"} for two in pairwise(stocks))
    exercise.require(named == {True} or (named == {False} and (len(stocks) == 2 or listed)))
    known = {word for one in stocks for word in nouns(one.words)}
    exercise.require(not is_listed_with_another(exercise, stocks) and not lists_an_unknown(exercise, known))
    for vague in exercise.found("some"):
        before, _ = exercise.clause_of(vague)
        receiving = before[-1:] and before[-1].is_a("preposition")
        exercise.require(receiving or vague.place < stocks[0].place or head(vague.words) in nouns(exercise.question))
    if not exercise.found("all used"):
        exercise.story.assume("Everything is used.")


def _covers(exercise: Exercise, noun: str, stocks: Sequence[Phrase]) -> bool:
    """Whether the noun names the things of the stocks, and not something that they are shared out to."""
    lexicon = exercise.lexicon
    receiving = any(one.text in EACH and other.noun == noun for one, other in pairwise(exercise.tokens))
    return lexicon.is_a(noun, "general") or any(
        lexicon.is_kind_of(head(one.words), noun)
        or (noun in nouns(one.words) and not receiving)
        or (lexicon.is_kind_of(noun, "person") and lexicon.is_kind_of(head(one.words), "person"))
        for one in stocks
    )


def _is_per_group(exercise: Exercise, asked: Phrase) -> bool:
    """Whether the question goes on "in each row" or "on a shelf", and not "with the same in each"."""
    words = (token.text for token in exercise.after(asked.place))
    clause = list(takewhile(lambda word: word not in ("with", "using", "if", "so", "such", "and", ",", "?"), words))
    return any(
        word in EACH or (word in ("in", "on", "into") and following in ("a", "an", "one"))
        for word, following in pairwise([*clause, ""])
    )


def _size(exercise: Exercise, stocks: Sequence[Phrase], extreme: Phrase, asked: Phrase) -> Expr:
    """Each stock is split up by itself, into pieces or groups of one size for all."""
    things = {frozenset(nouns(one.words)) for one in stocks}
    unit = head(stocks[-1].words) if exercise.lexicon.dimension(head(stocks[-1].words)) else ""
    equal = exercise.found("equal", "equal size", "all used") or exercise.says(*_FITTING)
    if unit:
        exercise.require((equal or exercise.says("identical")) and exercise.says(*_CUTTING))
        exercise.require(_measures_a_piece(exercise, stocks, extreme, unit))
    else:
        exercise.require(exercise.found("unmixed") or (equal and len(things) == 1 and not exercise.found("alike")))
    exercise.require(nouns([token for token in exercise.question if token.is_a("unit")]) <= {unit})
    noun = head(asked.words) or head(stocks[-1].words)
    exercise.require(not any(head(one.words) in exercise.lexicon.kinds.get(noun, ()) for one in stocks))
    if asked.words:
        of_all = not _names_one_stock(asked, stocks) and (asked is extreme or _covers(exercise, noun, stocks))
        exercise.require(_is_per_group(exercise, asked) and (noun == unit if unit else of_all))
    else:
        measured = exercise.asks("long", "wide", "length", "size", "width", "height", "capacity", "side", "longest")
        exercise.require(measured or extreme.place[0] >= exercise.story.question[0])
        exercise.require(not exercise.asks("number", "total", "area"))
    return _factor(exercise, stocks, "the size of each piece" if unit else "the size of each group", noun)


def _measures_a_piece(exercise: Exercise, stocks: Sequence[Phrase], extreme: Phrase, unit: str) -> bool:
    """Not "the longest rope" of those that are cut, nor the weight of a length, nor of "the same number of pieces"."""
    wholes = nouns([word for word in exercise.before(stocks[-1].place) if word.is_a("noun")]) - {"piece", "tile"}
    following = exercise.after(extreme.place)[:1]
    weighed = exercise.asks("weight") and exercise.lexicon.dimension(unit) != "weight"
    counted = "number" in texts(exercise.before(exercise.story.question))
    return not (weighed or counted) and not any(word.noun in wholes or word.text == "is" for word in following)


def _names_one_stock(asked: Phrase, stocks: Sequence[Phrase]) -> list[Phrase]:
    named = [one for one in stocks if nouns(asked.words) <= nouns(one.words)]
    return named if len(named) == 1 else []


def _groups(exercise: Exercise, stocks: Sequence[Phrase], extreme: Phrase, asked: Phrase) -> Expr:
    """Each group has its share of every stock. The question is how many groups there are, or what one share is."""
    exercise.require(not exercise.found("unmixed") and not exercise.says("only"))
    alike = {"identical", "equal"} & exercise.story.words_in(extreme.place)
    exercise.require(alike or (exercise.found("alike", "equal") and _names_the_groups(exercise, extreme)))
    kinds = {frozenset(nouns(one.words)) for one in stocks}
    exercise.require(len(kinds) == len(stocks) or exercise.found("alike") or exercise.says("identical"))
    exercise.require(all(one.words and exercise.lexicon.dimension(head(one.words)) != "length" for one in stocks))
    group = head(extreme.words)
    groups = _factor(exercise, stocks, f"the greatest number of {exercise.lexicon.plural(group)}", group)
    if head(asked.words) == group:
        exercise.require(not _is_per_group(exercise, asked))
        return groups
    named, rest = _names_one_stock(asked, stocks), exercise.rest_of_clause(asked)
    exercise.require(named and _is_per_group(exercise, asked) and "and" not in texts(rest))
    exercise.require(group in nouns(rest) or rest[-1].text in ("each", "one", "get", "have"))
    noun = head(named[0].words)
    meaning = f"the {exercise.lexicon.plural(noun)} in each {group}"
    return exercise.count(meaning, noun, exercise.given(named[0]) / groups, ("divide", "equal shares"), asked)


def _names_the_groups(exercise: Exercise, extreme: Phrase) -> bool:
    """The groups have been spoken of, or else the stocks are shared out into groups that have no name yet."""
    others = [word for word in exercise.tokens if not extreme.place[0] <= word.start < extreme.place[1]]
    named = any(one.text in ("identical", *EACH) and other.is_a("noun") for one, other in pairwise(others))
    shared = any(exercise.lexicon.verb_class.get(word.verb) == "share" for word in others) or exercise.found("all used")
    return bool(nouns(extreme.words) & nouns(others) - {"of"} or (shared and not named))


def _factor(exercise: Exercise, stocks: Sequence[Phrase], meaning: str, unit: str) -> Expr:
    value = Expr("gcd", tuple(map(exercise.given, stocks)))
    return exercise.count(meaning, unit, value, ("divide", "greatest common factor"), *stocks)


_CUES = ("greatest", "largest", "biggest", "maximum", "highest", "longest", "widest", "most", "possible", "identical")
TOPIC = Topic(rule, frozenset(_CUES), read)
