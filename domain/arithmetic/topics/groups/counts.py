"""The phrases of every topic about equal groups: a count, the size of each group, and signs that they come out even.

A "size" is said of every group. A "lone size" is said of one, as in "a box holds 6", and so may be a whole stock.
"""

from collections.abc import Sequence
from itertools import dropwhile, pairwise, takewhile

from ...chart import Construction
from ...lexer import Token
from ..spotting import Exercise, Phrase, Words, is_inside, nouns, texts, with_things

SIZES = ("size", "lone size")
AMOUNTS = ("count", *SIZES)
EACH = ("each", "every", "per")

_DETERMINERS = ("of", "the", "his", "her", "their", "its")
_HOLDING = ("hold", "contain", "cost", "need", "require", "take", "seat", "carry", "fit", "use", "accommodate")

rule = with_things(Construction("counts"))


def with_counts(name: str) -> Construction:
    """A topic's own grammar, which begins with these rules."""
    own = Construction(name)
    own.rules += rule.rules
    return own


@rule("Count -> <count> Sorting? Things?", "12 red tulips")
@rule("Count -> <count> Among Things?", "5 of his friends")
def counted(number: Token, _: object, things: Words | None) -> Phrase | None:
    """A "one" that measures nothing is as good as "a"."""
    article = number.text == "one" and not (things and things[0].is_a("unit"))
    return None if article else count(number, things or ())


def count(number: Token, things: Words) -> Phrase:
    return Phrase("count", number.number, things)


@rule("Count -> <money>", "$5")
def money(number: Token) -> Phrase:
    return count(number, (Token(number.value, number.start, number.end, frozenset(("<unit>",)), number.value),))


@rule("Count -> <count> - [<noun>|<verbal-noun>] long|tall? Things?", "285-page book")
@rule("Count -> <count> [inch|foot|yard|meter|centimeter|ounce|pound|liter|page] Things", "9 inch pieces", cost=-1)
def sized_thing(number: Token, unit: Token, things: Words | None) -> Phrase:
    several = things and things[-1].plural
    return Phrase("size", number.number, (unit,), things) if things and several else count(number, (unit,))


@rule("Count -> <count> <unit> long|wide|tall|high|thick", "4 feet long", cost=-1)
@rule("Count -> <count> <unit> in length|width|height", "4 feet in length")
def measure(number: Token, unit: Token) -> Phrase:
    return count(number, (unit,))


@rule("Filler -> [<plain>|only|exactly]", "puts")
def filler(word: Token) -> Token | None:
    return word if is_inside(word) and not word.is_a("mark") and word.text not in ("one", "between") else None


@rule("Gap -> Filler+", "can be put in")
@rule("Group -> Things", "small box")
def gap(words: Words) -> Words:
    return words


@rule("Phrase -> Amount", "12 pens")
@rule("Amount -> Count", "12 pens")
def unchanged(phrase: Phrase) -> Phrase:
    return phrase


@rule("Amount -> Count Gap? each|every|per Group", "5 pens go in each box")
def size(amount: Phrase, between: Words | None, group: Words) -> Phrase | None:
    """The "each" of "5 pens that each child has" begins a clause of its own."""
    if between:
        complete = any(word.plural or word.is_a("unit") for word in amount.words[-1:])
        first, last = between[0], between[-1]
        joined = last.is_a("preposition") or (last.is_a("base") and last is not first)
        cut_short = first.text == "of" or (not complete and (_subject(between) or first.is_a("ordinal")))
        if not joined or len(between) > 5 or cut_short:
            return None
    return amount._replace(kind="size", per=group)


@rule("Amount -> Count in|on? each|apiece one?", "5 pens each")
@rule("Amount -> Count at a time", "5 pens at a time", cost=-1)
@rule("Amount -> Count at once", "5 pens at once")
def size_of_any(amount: Phrase) -> Phrase:
    return amount._replace(kind="size")


@rule("Amount -> Count Gap? a|an|one Group", "4 eggs to make a cake")
def lone_size(amount: Phrase, between: Words | None, group: Words) -> Phrase | None:
    found = size(amount, between, group)
    packed = texts(between or ()) == {"to"} and (not amount.words or any(word.is_a("container") for word in group))
    timed = not between and any(word.is_a("time") for word in group[:1])
    return found and (found if packed or timed else found._replace(kind="lone size"))


@rule("Phrase -> each|every one? Gap Bound? Amount", "each box can hold 5 pens")
def size_of_each(between: Words, _: object, amount: Phrase) -> Phrase | None:
    """The "each" of "each box holds 5 pens per layer" is not what the pens are counted by."""
    twofold = amount.kind == "size" and amount.per and not nouns(amount.per) & nouns(between)
    return None if twofold or between[-1].text in _DETERMINERS else amount._replace(kind="size", per=_subject(between))


@rule("Phrase -> a|an|one|the|his|her|their Gap Bound? Amount", "a box can hold 5 pens")
def size_of_one(between: Words, _: object, amount: Phrase) -> Phrase | None:
    able = between[-1].is_a("base") and any(word.text in ("can", "could") for word in between)
    verbs = [word.verb for word in between[1:] if word.verb and not word.is_a("harmless")]
    group = _subject(between)
    holds = verbs and verbs[-1] in _HOLDING and between[-1].text != "of"
    if not group or texts(between) & {"that", "which"} or not (able or holds):
        return None
    timed = any(word.is_a("time") for word in amount.per)
    kind = "lone size" if amount.kind == "count" else amount.kind
    return amount._replace(kind=kind, per=amount.per if timed else (*amount.per, *group))


@rule("Phrase -> some? Things Holding Bound? Amount", "jars which can hold 8 plums")
def size_of_such(groups: Words, _: bool, __: object, amount: Phrase) -> Phrase | None:
    return size_of_parts(groups, amount)


@rule("Phrase -> in|into equal? Things of|with Amount", "into equal lengths of 2 feet", cost=-1)
def size_of_parts(groups: Words, amount: Phrase) -> Phrase | None:
    return amount._replace(kind="size", per=(*groups, *amount.per)) if any(word.plural for word in groups) else None


@rule("Phrase -> the capacity of a|each|one Group is|was Count", "the capacity of a tank is 9 gallons")
def capacity(group: Words, amount: Phrase) -> Phrase:
    return amount._replace(kind="size", per=group)


@rule("Holding -> that|which can|could|will? each|only? [<verb>]", "that hold")
@rule("Holding -> [holding|containing|costing|measuring]", "holding")
def holding(verb: Token) -> bool | None:
    return verb.verb in (*_HOLDING, "be", "have", "measure", "last") or None


def _subject(words: Words) -> Words:
    """The box of "of the small boxes can hold", with any verb that cannot be told from a noun."""
    opened = dropwhile(lambda word: word.text in _DETERMINERS, words)
    return tuple(takewhile(lambda word: word.is_a("noun") or word.is_a("verbal-noun") or word.is_a("name"), opened))


@rule("Phrase -> equal|equally|evenly", "evenly")
@rule("Phrase -> same|equal|identical total? number|numbers|amount|amounts|quantity|quantities|score", "same number")
def equal() -> Phrase:
    return Phrase("equal")


@rule("Phrase -> same size|length|height|width|weight|distance", "same length")
@rule("Phrase -> be|is|are all? exactly? the same size|length|width", "are the same size")
@rule("Phrase -> equal-sized|same-sized|equal-length|equal-size|same-size", "equal-sized")
def equal_size() -> Phrase:
    return Phrase("equal size")


@rule("Phrase -> Lacking Gap? any|anything|anyone? Gap? Spare", "no pens left")
@rule("Phrase -> Lacking Gap? any? Things and|or Things Gap? Spare", "no jam or tea left")
@rule("Phrase -> use|uses|using|spend up? all", "use all")
@rule("Phrase -> no one Gap? Spare", "no one is left")
def nothing_left(*_: object) -> Phrase:
    return Phrase("all used")


@rule("Lacking -> no|none|nothing|nobody|without|not", "without")
@rule("Spare -> left|leftover|leftovers|remainder|remaining|remains|remain|waste|wasted|wasting over?", "left over")
@rule("Spare -> extra|extras|spare", "extra")
@rule("Most -> greatest|largest|biggest|maximum|highest|most possible?", "greatest possible")
@rule("Least -> smallest|least|minimum|lowest|fewest possible? total?", "least")
@rule("Bound -> up|at to|most", "up to")
@rule("Bound -> a maximum of", "a maximum of")
@rule("Sorting -> identical|equal|<ordinal>", "identical")
@rule("Among -> of the|his|her|their|its|these|them", "of his")
@rule("Possible -> possible", "possible")
@rule("Possible -> he|she|they|it|we|you|i can|could possibly?", "she can")
def wording(*_: Token) -> bool:
    return True


@rule("Phrase -> how many|much Things?", "how many boxes")
def how_many(things: Words | None) -> Phrase:
    return Phrase("how many", words=things or ())


@rule("Phrase -> Most number|amount|quantity|combination of identical|equal? Things", "greatest number of teams")
@rule("Phrase -> at Most ,? how many Things", "at most how many teams")
def most(_: bool, things: Words) -> Phrase:
    return Phrase("most", words=things)


@rule("Phrase -> Least number|amount|quantity of Things", "smallest number of pens")
@rule("Phrase -> Least number|amount of each type|kind|color|flavor of Things", "least number of each kind of pen")
@rule("Phrase -> at Least ,? how many Things", "at least how many boxes", cost=1)
@rule("Phrase -> Least Things", "fewest pens", cost=1)
def fewest(_: bool, things: Words) -> Phrase:
    return Phrase("fewest", words=things)


@rule("Phrase -> some|several Things", "some baskets")
def some(things: Words) -> Phrase | None:
    return None if "identical" in texts(things) else Phrase("some", words=things)


@rule("Phrase -> [one]", "one", cost=1)
def one_of_them(word: Token) -> Phrase | None:
    return word.number and Phrase("one", word.number)


def numbers_in(exercise: Exercise) -> int:
    """Counted before anything is parsed, so that most problems cost next to nothing."""
    return sum(token.number is not None and token.text != "one" for token in exercise.story.tokens)


def amounts_in(exercise: Exercise, *kinds: str) -> list[Phrase]:
    """All but the "one" of "one bell" and the "two" of "two bells", which must agree with how many the others are."""
    found = exercise.found(*AMOUNTS, *kinds)
    spelled = [one for one in found if one.kind == "count" and exercise.story.text[one.place[0]].isalpha()]
    members = spelled if len(found) - len(spelled) > 1 else []
    for one in exercise.found("one"):
        before, after = exercise.clause_of(one)
        placed = before and (before[-1].is_a("preposition") or before[-1].text in (*EACH, "the", "other"))
        exercise.require(placed or (not before and any(word.number for word in after)))
    for one, other in pairwise(found):
        listed = texts(exercise.between(one, other)) <= {",", "and"} and not any(
            word.is_a("unit") for word in other.words
        )
        exercise.require(not (listed and (one in members) != (other in members)))
    exercise.confirm_count(members, len(found) - len(members))
    for word in (word for word in exercise.tokens if word.text == "one"):
        exercise.story.confirm(word.number)
    return [_in_packs(exercise, one, members) for one in found if one not in members]


def _in_packs(exercise: Exercise, amount: Phrase, members: Sequence[Phrase]) -> Phrase:
    """As in "packs of 12", but not "lengths of 12 cm and 18 cm", nor "two ropes of 12 cm and 18 cm"."""
    before = [word for word in exercise.clause_of(amount)[0] if word.text != "exactly"][-2:]
    packed = len(before) == 2 and before[0].plural and before[1].text in ("of", "with") and amount.kind in AMOUNTS
    if not packed or before[0].noun in ("length", "height", "width") or any(before[0] in one.words for one in members):
        return amount
    return amount._replace(kind="size", per=(before[0], *amount.per))


def is_listed_with_another(exercise: Exercise, amounts: Sequence[Phrase]) -> bool:
    """Whether a list joins one of the amounts to something that has no number: "6 roses, 9 lilies and red tulips"."""
    counted = {word for one in exercise.phrases if one.number for word in one.words}
    for one in amounts:
        sentence = exercise.sentence_of(one)
        before = [word for word in sentence if one.number and word.end <= one.number.start][-2:]
        link, *after = [word for word in sentence if word.start >= one.place[1]] or sentence[:1]
        things = _subject(tuple(dropwhile(lambda word: word.text == "and", after)))
        is_next = link.text in ("and", ",") and (any(map(_is_several, things)) or texts(after[:1]) == {"some"})
        is_after = len(before) == 2 and before[1].text == "and" and _is_several(before[0]) and before[0] not in counted
        if is_next or is_after:
            return True
    return False


def lists_an_unknown(exercise: Exercise, known: set[str]) -> bool:
    """Whether things that have a number are later listed with others that have none: "the roses, lilies and ferns"."""
    words = [word for word in exercise.tokens if word.start >= exercise.opening]
    trios = zip(exercise.tokens, exercise.tokens[1:], exercise.tokens[2:], strict=False)
    if any(one.is_a("vague") and two.noun not in known and three.noun in known for one, two, three in trios):
        return True
    return any(
        link.text in ("and", "as")
        and _is_several(one)
        and _is_several(other)
        and len({one.noun, other.noun} & known) == 1
        for (one, link), (_, other) in pairwise(pairwise(words))
    )


def _is_several(word: Token) -> bool:
    return word.plural and word.is_a("noun") and not word.is_a("guessed")
