"""The greatest common factor: stocks that are split, with nothing left, into as many like groups as they allow."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from ..algebra import Expr
from ..chart import Construction
from ..lexer import Token
from .spotting import Exercise, Phrase, Topic, Words, head, is_whole, nouns, with_things

rule = with_things(Construction("common factors"))

_BEFORE_A_PART = frozenset(("each", "every", "per", "for", "by", "only", "with"))
_LOSING = ("lose", "depart", "pay", "cost")


@rule("Phrase -> <count> Things", "12 red tulips")
def stock(number: Token, things: Words) -> Phrase:
    return Phrase("stock", number.number, things)


@rule("Phrase -> greatest|largest|biggest|maximum|highest possible? number of Things", "greatest number of teams")
@rule("Phrase -> the most Things", "the most bouquets")
@rule("Phrase -> at most ,? how many Things", "at most how many bouquets")
def most(things: Words) -> Phrase:
    return Phrase("most", words=things)


@rule("Phrase -> greatest|largest|maximum possible? number of identical Things", "greatest number of identical kits")
def most_alike(things: Words) -> Phrase:
    return Phrase("most alike", words=things)


@rule("Phrase -> greatest|longest|maximum|largest possible? length", "greatest possible length")
def longest() -> Phrase:
    return Phrase("longest")


@rule("Phrase -> how many Things", "how many guards")
def how_many(things: Words) -> Phrase:
    return Phrase("how many", words=things)


@rule("Phrase -> some? identical|identically|alike|matching", "identical")
@rule("Phrase -> be|is|are|look|looks exactly? the same", "are the same")
@rule("Phrase -> same combination|mix|way|contents|assortment", "same combination")
@rule("Phrase -> same|equal number|numbers|amount|amounts of each", "same number of each")
def alike() -> Phrase:
    return Phrase("alike")


@rule("Phrase -> same number|numbers|amount|size|length", "same number")
@rule("Phrase -> be|is|are exactly? the same size|length", "are the same size")
@rule("Phrase -> equal|equally|evenly", "evenly")
def equal() -> Phrase:
    return Phrase("equal")


@rule("Phrase -> only|just? <count> type|kind|color|flavor|sort", "only one kind", cost=-1)
def one_kind(number: Token) -> Phrase | None:
    return Phrase("unmixed", number.number) if number.text == "one" else None


@rule("Phrase -> only Things or only? Things", "only girls or only boys")
@rule("Phrase -> without mixing", "without mixing")
@rule("Phrase -> either Things or Things only", "either plums or pears only")
def one_or_the_other(*_: Words) -> Phrase:
    return Phrase("unmixed")


@rule("Phrase -> no|none|nothing|nobody|without|not having|have|want|leaving? to? have? any? Rest", "no pens left")
def nothing_left(*_: object) -> Phrase:
    return Phrase("all used")


@rule("Rest -> Things? will? is|are|be? left|leftover|leftovers|remainder|remaining|waste|wasted", "food left")
def rest(_: Words | None) -> bool:
    return True


@rule("Phrase -> among|with|to some", "among some")
@rule("Phrase -> some Things :", "some supplies:")
@rule("Phrase -> as every other", "as every other")
def scene(*_: Words) -> Phrase:
    return Phrase("scene")


@rule("Phrase -> each [one]", "each one")
def each_one(one: Token) -> Phrase:
    return Phrase("one", one.number)


def read(exercise: Exercise) -> Expr:
    exercise.spot()
    stocks = _stocks(exercise)
    exercise.require(exercise.found("alike", "most alike", "equal"))
    each_equal = len(exercise.found("equal")) == len(stocks)
    exercise.require(each_equal or exercise.found("alike", "most alike", "all used", "unmixed"))
    exercise.require(not any(token.text in ("left", "leftover", "extra", "spare") for token in exercise.scene))
    exercise.confirm_count([phrase for phrase in exercise.found("one", "unmixed") if phrase.number], 1)
    if not exercise.found("all used"):
        exercise.story.assume("Everything is used.")
    asked = exercise.asked("most", "most alike", "longest")
    if asked.kind == "longest":
        units = {head(one.words) for one in stocks}
        exercise.require(len(units) == 1 and exercise.lexicon.dimension(*units) == "length")
        exercise.require(nouns([token for token in exercise.question if token.is_a("unit")]) <= units)
        return _factor(exercise, stocks, "the length of each piece", *units)
    noun = head(asked.words)
    if exercise.found("unmixed"):
        exercise.require(_is_per_group(exercise, asked) and _covers(exercise, noun, stocks))
        exercise.require(not exercise.found("how many"))
        return _factor(exercise, stocks, f"the {exercise.lexicon.plural(noun)} in each group", noun)
    exercise.require(not exercise.says("only", "either", "or", "separately"))
    exercise.require(not any(_covers(exercise, noun, [one]) and not _is_receiver(exercise, noun) for one in stocks))
    groups = _factor(exercise, stocks, f"the greatest number of {exercise.lexicon.plural(noun)}", noun)
    if exercise.found("how many"):
        return _share(exercise, stocks, groups, noun)
    exercise.require(not _is_per_group(exercise, asked))
    return groups


def _stocks(exercise: Exercise) -> list[Phrase]:
    """Two to four amounts of different things, each a whole stock that nothing is taken from."""
    found = exercise.found("stock")
    counting = [one for one in found[:1] if len(found) > 2 and _is_spelled(exercise, one, found[1:])]
    stocks = found[len(counting) :]
    exercise.confirm_count(counting, len(stocks))
    exercise.require(2 <= len(stocks) <= 4 and all(map(is_whole, stocks)))
    lengths = all(exercise.lexicon.dimension(head(one.words)) == "length" for one in stocks)
    exercise.require(lengths or len({frozenset(nouns(one.words)) for one in stocks}) == len(stocks))
    exercise.require(all(_is_whole_stock(exercise, one) for one in stocks))
    exercise.require(not any(exercise.lexicon.verb_class.get(token.verb) in _LOSING for token in _verbs(exercise)))
    exercise.require(not _lists_another(exercise, stocks))
    exercise.require(all(_are_listed(exercise, *pair) for pair in pairwise(stocks)))
    people = {exercise.lexicon.is_kind_of(head(one.words), "person") for one in stocks}
    exercise.require(len(people) == 1 or len(exercise.found("equal")) == len(stocks))
    return stocks


def _are_listed(exercise: Exercise, one: Phrase, other: Phrase) -> bool:
    """Joined by "and", with nothing between but the same verb again: "Al has 6 pens and Bo has 9 clips"."""
    between = exercise.between(one, other)
    verbs = {token.verb for token in exercise.sentence_of(one) if token.end <= one.place[0]}
    joined = bool(between) and between[0].text in (",", "and")
    return joined and all(token.verb in verbs for token in between if token.is_a("verb") and not token.plural)


def _is_spelled(exercise: Exercise, one: Phrase, others: Sequence[Phrase]) -> bool:
    """The "two" of "two ribbons, of 12 cm and 18 cm" is in words where the amounts are in digits."""
    text = exercise.story.text
    return text[one.place[0]].isalpha() and all(text[other.place[0]].isdigit() for other in others)


def _is_whole_stock(exercise: Exercise, one: Phrase) -> bool:
    """Not the size of one group: "each bag holds 3 pens", "packs of 6 pens", "3 pens in each"."""
    sentence = exercise.sentence_of(one)
    before = [token for token in sentence if token.end <= one.place[0]]
    after = [token.text for token in sentence if token.start >= one.place[1]]
    packed = len(before) > 1 and before[-1].text == "of" and before[-2].plural and not one.words[0].is_a("unit")
    listing = bool(before) and before[-1].text in _BEFORE_A_PART
    distributed = any(token.text in ("each", "every", "per") for token in before) or {"each", "per"} & set(after[:2])
    return not (packed or listing or distributed or after[:1] == ["a"])


def _verbs(exercise: Exercise) -> list[Token]:
    """Those that could take things away, which "use" in "use them all" and "cut" in "cut into pieces" do not."""
    return [token for token in exercise.scene if token.verb not in ("", "use", "cut", "leave", "go")]


def _lists_another(exercise: Exercise, stocks: Sequence[Phrase]) -> bool:
    """Whether a list joins one of the stocks to something that has no number: "6 roses, 9 lilies and tulips"."""
    known = {word for one in stocks for word in nouns(one.words)}
    starts, ends = {one.place[0] for one in stocks}, {one.place[1] for one in stocks}
    for (first, link), (_, second) in pairwise(pairwise(exercise.tokens)):
        if link.text not in ("and", ","):
            continue
        for own, other in ((first, second), (second, first)):
            ours = own.end in ends or own.start in starts or (own.plural and own.noun in known)
            if ours and other.is_a("noun") and other.plural and other.noun not in known and other.end not in ends:
                return True
    return False


def _covers(exercise: Exercise, noun: str, stocks: Sequence[Phrase]) -> bool:
    lexicon = exercise.lexicon
    return lexicon.is_a(noun, "general") or all(
        any(lexicon.is_kind_of(word, noun) for word in nouns(one.words))
        or (lexicon.is_kind_of(noun, "person") and lexicon.is_kind_of(head(one.words), "person"))
        for one in stocks
    )


def _is_receiver(exercise: Exercise, noun: str) -> bool:
    return any(one.text == "each" and other.noun == noun for one, other in pairwise(exercise.tokens))


def _is_per_group(exercise: Exercise, asked: Phrase) -> bool:
    """Whether the question goes on "in each row" or "in a row"."""
    clause = list(takewhile(lambda word: word != "with", (token.text for token in exercise.rest_of_clause(asked))))
    return bool({"each", "every"} & set(clause)) or ("in", "a") in pairwise(clause)


def _factor(exercise: Exercise, stocks: Sequence[Phrase], meaning: str, unit: str) -> Expr:
    factor = exercise.variable(meaning, unit, whole=True)
    value = Expr("gcd", tuple(map(exercise.given, stocks)))
    exercise.story.relate(factor, value, "divide", "greatest common factor", *(one.place for one in stocks))
    return factor


def _share(exercise: Exercise, stocks: Sequence[Phrase], groups: Expr, group: str) -> Expr:
    """As in "if he makes the greatest number of teams, how many guards are on each team"."""
    asked = exercise.asked("how many")
    named = [one for one in stocks if nouns(asked.words) <= nouns(one.words)]
    exercise.require(len(named) == 1 and _is_per_group(exercise, asked) and _is_receiver(exercise, group))
    exercise.require(not any(token.text == "and" for token in exercise.question if token.start >= asked.place[1]))
    noun = head(named[0].words)
    share = exercise.variable(f"the {exercise.lexicon.plural(noun)} in each {group}", noun, whole=True)
    exercise.story.relate(share, exercise.given(named[0]) / groups, "divide", "equal shares", exercise.story.question)
    return share


TOPIC = Topic(rule, frozenset(("greatest", "largest", "biggest", "maximum", "highest", "longest", "most")), read)
