"""The least common multiple: cycles that come round together, and groups of different sizes that come out even."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise, takewhile

from ...algebra import Expr
from ...lexer import Token
from ...numerals import ORDINALS
from ...syntax import Number
from ..spotting import Exercise, Phrase, Topic, Words, head, is_whole, nouns, texts
from .counts import AMOUNTS, SIZES, amounts_in, lists_an_unknown, numbers_in, with_counts

rule = with_counts("common multiples")

_APART = ("later", "earlier", "ago", "last", "tomorrow", "opposite", "between", "wait", "second", "third", "apart")
_NOW = ("just", "now", "this", "start", "starts", "started", "begin", "began")
_NEXT = ("again", "next", "first", "until", "till", "before")
_LISTING = frozenset((",", "and", "or", "in", "into", "of", "among"))


@rule("Phrase -> Once? every Count", "every 6 days", cost=-1)
@rule("Phrase -> Once? at? intervals|interval of Count", "at intervals of 6 days", cost=-1)
def cycle(_: Token | None, amount: Phrase) -> Phrase:
    return amount._replace(kind="cycle", words=amount.words[:1])


@rule("Things -> [beat|beats]", "beats")
def beats(word: Token) -> Words:
    return (word,)


@rule("Phrase -> every [<ordinal>|second] Things", "every 6th caller", cost=-1)
def turn(rank: Token, things: Words) -> Phrase | None:
    digits = re.match(r"\d+", rank.text)
    value = int(digits[0]) if digits else ORDINALS.index(rank.text) + 1 if rank.text in ORDINALS else 0
    return Phrase("cycle", Number(Fraction(value), rank.start, rank.end, "ordinal"), things[:1]) if value else None


@rule("Once -> <multiple>", "once")
def once(word: Token) -> Token | None:
    return word if word.text == "once" else None


@rule("Phrase -> at|to the start|starting|beginning point|line|place", "at the starting line")
def start_line() -> Phrase:
    return Phrase("start line")


@rule("Phrase -> same time|moment|instant|day|night|date|week|month|year|place|spot|point|direction", "same day")
def together() -> Phrase:
    return Phrase("together")


@rule("Phrase -> how many more? <unit> later", "how many days later")
@rule("Phrase -> how long|soon|often", "how long")
@rule("Phrase -> how much time", "how much time", cost=-1)
def how_long(*unit: Token) -> Phrase:
    return Phrase("how many", words=unit)


@rule("Phrase -> Least number|amount|quantity|length|height|distance", "least number")
@rule("Phrase -> shortest possible?", "shortest")
def least(*_: bool) -> Phrase:
    return Phrase("fewest")


@rule("Phrase -> divisible by both?", "divisible by")
@rule("Phrase -> a multiple of both?", "a multiple of both")
def by_name() -> Phrase:
    return Phrase("by name")


@rule("Phrase -> as many Things as", "as many cups as")
@rule("Phrase -> one|a Things for each|every Things", "one lid for each cup")
def equal(*_: Words) -> Phrase:
    return Phrase("equal")


def read(exercise: Exercise) -> Expr:
    exercise.require(numbers_in(exercise) <= 5)
    exercise.spot("again", "until", "till", "another", "either", "respectively", "beat")
    sizes = _sizes(exercise)
    exercise.require(not any(token.value == "left" for token in exercise.scene))
    if exercise.found("by name"):
        return _by_name(exercise, sizes)
    if all(one.kind == "cycle" for one in sizes) or (exercise.found("start line") and _are_laps(exercise, sizes)):
        return _next_meeting(exercise, sizes)
    return _even_groups(exercise, sizes)


def _sizes(exercise: Exercise) -> list[Phrase]:
    """In "groups of 3, 4 or 6" and "every 3 and 4 days", each number is what its neighbour is."""
    for word in (word for word in exercise.tokens if word.text == "once"):
        exercise.story.confirm(word.number)
    sizes = amounts_in(exercise, "cycle")
    exercise.require(2 <= len(sizes) <= 4 and all(map(is_whole, sizes)))
    for at in range(1, len(sizes)):
        if sizes[at].kind == "count" and _are_listed(exercise, sizes[at - 1], sizes[at]):
            sizes[at] = sizes[at]._replace(kind=sizes[at - 1].kind, per=sizes[at - 1].per)
    listed = all(_are_listed(exercise, *two) for two in pairwise(sizes))
    return [one._replace(words=one.words or sizes[-1].words) for one in sizes] if listed else sizes


def _are_listed(exercise: Exercise, one: Phrase, other: Phrase) -> bool:
    between = texts(exercise.between(one, other))
    return bool(between) and between <= _LISTING and nouns(one.words) <= nouns(other.words)


def _by_name(exercise: Exercise, sizes: Sequence[Phrase]) -> Expr:
    """As in "the smallest number that is divisible by 4 and 6"."""
    named, *others = exercise.found("by name")
    exercise.require(not others and not exercise.between(named, sizes[0]) and not exercise.says("or"))
    exercise.require(all(_are_listed(exercise, *two) for two in pairwise(sizes)))
    exercise.require(not exercise.asked("fewest").words and not exercise.says("digit", "even", "square"))
    return _multiple(exercise, sizes, "the least common multiple", "")


def _are_laps(exercise: Exercise, sizes: Sequence[Phrase]) -> bool:
    timed = all(one.kind in AMOUNTS and exercise.lexicon.dimension(head(one.words)) == "time" for one in sizes)
    return timed and exercise.says("lap", "laps", "round", "around", "circular", "circuit", "loop")


def _next_meeting(exercise: Exercise, sizes: Sequence[Phrase]) -> Expr:
    """The question asks when they are next together, or which of some numbered things is the first to have both."""
    question, (unit, *others) = exercise.question, {head(one.words) for one in sizes}
    asked = exercise.asked("how many", "fewest") if exercise.found("how many", "fewest") else None
    named = [word for word in question if word.is_a("unit") and word in exercise.scene] + list(
        asked.words[-1:] if asked else ()
    )
    exercise.require(not others and nouns(named) <= {unit} and not exercise.found("some"))
    start = asked.place[0] if asked else question[0].start
    later = texts(token for token in question if token.start >= start)
    exercise.require(texts(word for word in exercise.scene if word.start >= sizes[-1].place[1]).isdisjoint(_APART))
    exercise.require(_are_together(later, _NEXT) or later & {"meet", "coincide", "share"})
    exercise.require(later.isdisjoint(("did", "were")) or later.intersection(_NEXT) - {"again"})
    exercise.require("while" not in later and (len(sizes) == 2 or not (exercise.says("both") or "and" in later)))
    numbered = not asked and not exercise.lexicon.dimension(unit) and exercise.says("first") and unit in nouns(question)
    exercise.require(numbered or ((asked or "when" in later) and _set_out_together(exercise, start)))
    return _multiple(exercise, sizes, f"the {exercise.lexicon.plural(unit)} until they next fall together", unit)


def _set_out_together(exercise: Exercise, asking: int) -> bool:
    """It is said, of one date at most, or "again" implies it. After a date, "when" would ask for another date."""
    told = [token for token in exercise.tokens if token.end <= asking]
    dates = {token.text for token in exercise.tokens if _is_a_date(exercise, token)}
    shifted = "yesterday" in dates or texts(told[:-1]) & {"before", "after", "used"}
    if shifted or len(dates) > 1 or (dates - {"today"} and not exercise.asks("how", "number")):
        return False
    return _are_together(texts(told), (*_NOW, *dates)) or (exercise.asks("again", "often") and not dates)


def _are_together(words: set[str], moments: Sequence[str]) -> bool:
    """They are "together" or "at the same time", or they "both" do something at one of the moments."""
    at_once = words & {"both", "all"} and words.intersection(moments)
    return bool(at_once or words & {"together", "simultaneously", "same", "met"})


def _is_a_date(exercise: Exercise, token: Token) -> bool:
    clock = ":" in token.text[1:] or token.text in ("noon", "midnight")
    return clock or token.is_a("day") or (exercise.lexicon.is_a(token.text, "calendar") and token.text != "may")


def _even_groups(exercise: Exercise, sizes: Sequence[Phrase]) -> Expr:
    """Whole groups of each size come to the same amount. The question is that amount, or the groups of one size."""
    asked, lexicon = exercise.asked("fewest"), exercise.lexicon
    noun, told = head(asked.words), nouns(exercise.before(asked.place))
    either = exercise.says("or") and len({exercise.sentence_of(one)[0] for one in sizes}) == 1
    exercise.require(not exercise.says("come", "sold", "buy") if either else all(one.kind in SIZES for one in sizes))
    exercise.require(not any(one.words for one in exercise.found("how many")) and not exercise.asks("total"))
    exercise.require(not any(token.value == "total" for token in exercise.rest_of_clause(asked)))
    groups = {word.noun for one in sizes for word in one.per}
    _require_matched(exercise, sizes, groups)
    packed = noun in groups or (lexicon.is_a(noun, "container") and noun not in told)
    if packed and not any(noun in nouns(one.words) for one in sizes):
        return _packs(exercise, sizes, asked)
    if units := set(filter(lexicon.dimension, (head(one.words) for one in sizes))):
        named = nouns([word for word in exercise.question if word.is_a("unit")])
        exercise.require(len(units | named) == 1 and noun in ("", "money", *units))
    elif not either:
        exercise.require(noun in ("", *told) and (exercise.asks("each") or _is_of_one_kind(exercise, sizes, asked)))
    return _multiple(exercise, sizes, "the least amount that comes out even", "".join(units) or noun)


def _require_matched(exercise: Exercise, sizes: Sequence[Phrase], groups: set[str]) -> None:
    """The things themselves are the same in number, one for one, and none come in groups that have no size."""
    exercise.require(exercise.found("equal", "equal size", "all used") and not exercise.says("pair"))
    exercise.require(all(vague.place < sizes[0].place for vague in exercise.found("some")))
    sized = {word for one in sizes for word in one.per}
    listed = [word for word in exercise.sentence_of(sizes[-1]) if sizes[0].place[1] < word.start and word not in sized]
    bare = [word for word in listed if word.plural and word in exercise.scene and word not in exercise.question]
    things = {word for one in sizes for word in nouns(_about(exercise, sizes, one)) - groups | nouns(one.words)}
    things |= nouns([word for word in exercise.before(sizes[0].place) if word.plural]) - groups
    things |= {"time", "money"} if any(map(exercise.lexicon.dimension, things)) else set[str]()
    exercise.require(groups.isdisjoint(nouns(bare)) and not lists_an_unknown(exercise, things))
    for equal in exercise.found("equal"):
        after = exercise.clause_of(equal)[1]
        vague = texts(after[1:3]) & {"each", "both", "types", "kinds"} and not nouns(after[1:2]) & groups
        exercise.require(texts(after[:1]) != {"of"} or vague or nouns(after[1:5]) & things - {"of", "the", "each"})


def _is_of_one_kind(exercise: Exercise, sizes: Sequence[Phrase], asked: Phrase) -> bool:
    """Plain "pens" may be the red pens and the blue pens together, and so may "pens and clips" or "they"."""
    told, noun, rest = exercise.before(asked.place), head(asked.words), exercise.rest_of_clause(asked)
    joined = "and" in texts(takewhile(lambda word: word.text != "to", rest))
    if joined or not noun or any(word != noun and exercise.lexicon.is_kind_of(word, noun) for word in nouns(told)):
        return False
    owners = [one for one in sizes if nouns(asked.words) - {"of"} <= nouns(_about(exercise, sizes, one))]
    sorts = {one.text for one, other in pairwise(told) if other.noun == noun and one.is_a("noun")}
    return len(owners) == 1 or (any(word.is_a("name") for word in rest) and len(sorts) < 2)


def _about(exercise: Exercise, sizes: Sequence[Phrase], size: Phrase) -> list[Token]:
    """The words that tell of one size: those of its sentence, back to the size before it and on to the clause's end."""
    start = max((one.place[1] for one in sizes if one.place < size.place), default=0)
    _, after = exercise.clause_of(size)
    return [token for token in exercise.sentence_of(size) if start <= token.start < size.place[1]] + after


def _packs(exercise: Exercise, sizes: Sequence[Phrase], asked: Phrase) -> Expr:
    """As in "the least number of packs of cups"."""
    noun = head(asked.words)
    things = nouns(asked.words) - {noun, "of"}
    owners = [one for one in sizes if things <= nouns(_about(exercise, sizes, one)) and noun in nouns(one.per)]
    exercise.require(len(owners) == 1 and "and" not in texts(exercise.after(asked.place)[:1]))
    value = _multiple(exercise, sizes, "the least amount that comes out even", "") / exercise.given(owners[0])
    return exercise.count(f"the {exercise.lexicon.plural(noun)}", noun, value, ("divide", "total over rate"), asked)


def _multiple(exercise: Exercise, sizes: Sequence[Phrase], meaning: str, unit: str) -> Expr:
    value = Expr("lcm", tuple(_given(exercise, one) for one in sizes))
    return exercise.count(meaning, unit, value, ("multiply", "least common multiple"), *sizes)


def _given(exercise: Exercise, size: Phrase) -> Expr:
    if size.number and size.number.form == "ordinal":
        words = exercise.story.text[size.number.start : size.number.end]
        return exercise.story.defined(size.number.value, f"every {words} = {size.number.value} apart")
    return exercise.given(size)


_CUES = ("every", "intervals", "starting", "smallest", "least", "minimum", "lowest", "fewest", "shortest")
TOPIC = Topic(rule, frozenset(_CUES), read)
