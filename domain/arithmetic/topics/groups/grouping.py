"""Whole groups and remainders: how many groups are needed or full, what is left over, and what would even them out."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from ...algebra import Expr
from ...lexer import Token
from ..spotting import Exercise, Phrase, Topic, Words, head, nouns, texts, value_of
from .counts import EACH, numbers_in, with_counts
from .dividing import GETTING, SPARE, Division, acts, division_in, says_left

rule = with_counts("equal groups")

_NEEDING = ("need", "require", "must", "should", "necessary", "enough")
_MANAGING = ("can", "could", "able", "fill", "cover")
_FULL = frozenset(("full", "complete", "whole", "completely", "entire"))
_DOING = ("be", "do", "have", "get", "receive", "make", "buy", "use", "take", "go", "fit", "form", "finish", "remove")
_IDLE = frozenset((*_NEEDING, *_MANAGING, *_FULL, *SPARE, *_DOING, "sure", "order", "end", "money", "original"))
_OBJECTS = ("all", "them", "it", "the", "his", "her", "their", "everyone", "everything")
_COUNTED_TIME = ("day", "week", "month")
_NAMED = ("last group", "next group", "left out", "rest")


@rule("Phrase -> Floor? how many|much more|additional Things?", "how many more pens")
@rule("Phrase -> Least number of more|additional|extra Things", "least number of extra pens", cost=-1)
def how_many_more(_: object, things: Words | None) -> Phrase:
    return Phrase("how many more", words=things or ())


@rule("Floor -> at least ,?", "at least")
@rule("Partly -> not Gap? full|filled|complete|occupied|loaded", "not completely full")
@rule("Partly -> only? partly|partially full|filled", "only partly filled")
def wording(*_: object) -> bool:
    return True


@rule("Phrase -> one|a|an Things for every Count", "one cloth for every 9 desks")
def one_for_every(group: Words, amount: Phrase) -> Phrase:
    return amount._replace(kind="size", per=group)


@rule("Phrase -> as many|much", "as many")
def as_many() -> Phrase:
    return Phrase("as many")


@rule("Phrase -> as Possible", "as he could")
def as_possible(_: bool) -> Phrase:
    return Phrase("all it can")


@rule("Phrase -> the Things that|which is|was|will|would Partly", "the box that is not full")
@rule("Phrase -> the|his|her|their last|final|incomplete|unfilled|partial Things", "the last box")
@rule("Phrase -> the partly|partially full|filled Things", "the partly filled box", cost=-1)
def last_group(things: Words, *_: bool) -> Phrase:
    return Phrase("last group", per=things)


@rule("Phrase -> another Things", "another box")
@rule("Phrase -> one more Things", "one more box")
def next_group(things: Words) -> Phrase:
    return Phrase("next group", per=things)


@rule("Phrase -> not|cannot|without Gap", "not be placed in a full jar")
def left_out(words: Words) -> Phrase:
    return Phrase("left out", per=words)


@rule("Phrase -> the rest|remainder", "the rest")
@rule("Phrase -> the|any remaining|leftover|extra|extras|leftovers", "the remaining")
@rule("Phrase -> what|whatever is|was left over?", "what is left")
def the_rest() -> Phrase:
    return Phrase("rest")


def read(exercise: Exercise) -> Expr:
    exercise.require(numbers_in(exercise) == 2)
    exercise.require(len({token.text for token in exercise.tokens if token.is_a("calendar")}) < 2)
    exercise.spot("enough", "everybody")
    asked = exercise.asked("how many", "how many more", "most", "fewest")
    exercise.require(len(exercise.found("as many")) == len(exercise.found("all it can")))
    exercise.require(len(exercise.found(*_NAMED)) < 2)
    division = division_in(exercise)
    _require_plain_question(division, asked)
    total, part = exercise.given(division.stock), exercise.given(division.part)
    if not division.is_of_the_stock(asked.words):
        _require_about_the_groups(division, asked)
        return _result(division, Expr(_rounding(exercise, asked), (total / part,)), head(asked.words), "")
    exercise.require(value_of(division.stock) % value_of(division.part))
    exercise.require(division.by_size or not exercise.lexicon.dimension(division.noun))
    over = Expr("mod", (total, part))
    if asked.kind == "how many more":
        exercise.require(_asks_to_even_out(division, asked))
        return _result(division, part - over, division.noun, "still needed")
    exercise.require(asked.kind == "how many" and _asks_for_the_rest(division, asked))
    exercise.story.assume("As many as possible go into equal groups.")
    return _result(division, over, division.noun, "left over")


def _require_plain_question(division: Division, asked: Phrase) -> None:
    """It names no thing that the story does not. A new verb must tell what the groups are for, or how they are got."""
    exercise = division.exercise
    free = [*exercise.scene, *(word for one in exercise.found("left out") for word in one.per)]
    rest = [token for token in exercise.rest_of_clause(asked) if token in free]
    known = {
        word for token in exercise.tokens if token not in rest for word in (token.noun, token.verb) if word
    } | _IDLE
    modal = _says_needed(rest) or not texts(rest).isdisjoint(_MANAGING)
    priced = division.verb(division.part) in ("cost", "take", "need", "require") and exercise.asks("can", "could")
    for token, following in pairwise([*rest, *exercise.question[:1]]):
        effect = division.effect(token.verb)
        purposeful = modal and (priced or following.text in _OBJECTS or effect in (*GETTING, "sell"))
        doing = acts(token) and (effect == "share" or purposeful)
        spare = says_left(rest) and (token.value == "left" or token.text.startswith("un"))
        is_open = any(map(token.is_a, ("noun", "verb", "day"))) or token.text == "before"
        exercise.require(not is_open or doing or spare or {token.noun, token.verb} & known)


def _says_needed(words: Sequence[Token]) -> bool:
    obliged = any(one.verb == "have" and other.text == "to" for one, other in pairwise(words))
    return obliged or any(word.verb in _NEEDING or word.text in _NEEDING for word in words)


def _asks_to_even_out(division: Division, asked: Phrase) -> bool:
    """More are needed so that the last group is full, or so that all have the same."""
    exercise, rest = division.exercise, division.exercise.after(asked.place)
    if not _says_needed(rest):
        return False
    for named in exercise.found(*_NAMED):
        return named.kind in ("last group", "next group") and division.by_size and division.names_the_group(named.per)
    filled = division.part.kind == "size" and bool(exercise.found("all used") or texts(rest) & _FULL)
    return filled or not division.by_size


def _asks_for_the_rest(division: Division, asked: Phrase) -> bool:
    """It is in the last group, in no group, what "the rest" is said to be, or left when every group is made."""
    exercise = division.exercise
    rest = [*asked.words, *exercise.rest_of_clause(asked)]
    if exercise.asks("remove", "away", "out") and exercise.asks("so", "equal") and not exercise.found(*_NAMED):
        return not division.by_size
    if _says_needed(rest) or any(one.place > asked.place for one in exercise.found("all used")):
        return False
    for named in exercise.found(*_NAMED):
        if named.kind == "rest":
            return named.place > max(division.stock.place, division.part.place) and _is_about(exercise, rest, named)
        grouped = named.place > asked.place and division.names_the_group(named.per)
        if named.kind == "last group":
            return grouped and division.by_size and not says_left(rest)
        unable = any(word.verb in ("fit", "use") or division.effect(word.verb) == "share" for word in named.per)
        unable &= named.place > asked.place and division.part.kind != "lone size"
        return named.kind == "left out" and (grouped or unable) and not exercise.asks("last", "first", "final")
    theirs = not division.by_size and division.names_the_group(
        tuple(takewhile(lambda word: word.text != "after", rest))
    )
    each = any(one.text in EACH and other.noun not in nouns(division.stock.per) for one, other in pairwise(rest * 2))
    return says_left(rest) and not each and not theirs and _makes_every_group(division)


def _makes_every_group(division: Division) -> bool:
    """Boxes are filled until the stock runs out, but "8 to each friend" ends when the friends do."""
    exercise, size, lexicon = division.exercise, division.part, division.exercise.lexicon
    verbs = (division.verb(division.stock), *(word.verb for word in exercise.clause_of(division.stock)[1][:1]))
    if {"lose", "sell", "pay"} & set(map(division.effect, verbs)) or verbs[-1] in ("fly", "run", "go", "leave"):
        return False
    if exercise.found("all it can"):
        return True
    if not division.by_size:  # To give "the same number" to each is not yet to give as many as one can.
        given = division.effect(division.verb(size)) == "transfer"
        return not given or exercise.says("equally", "evenly", "equal") or exercise.asks("over", "leftover")
    verb = division.verb(size)
    in_packs = any(word.plural for word in size.per[:1]) and verb not in ("come", "sell", "buy")
    packing = in_packs or division.effect(verb) in ("share", "have") or verb in ("form", "be", "make")
    if exercise.asks("over", "leftover", *SPARE):
        packing = division.effect(verb) not in ("lose", "transfer", "sell", "pay", "buy", "cost", "gain", "take")
        packing |= verb in ("get", "take", "use")
    bounded = any(
        {word, *lexicon.kinds.get(word, ())} & {"person", "animal"} or lexicon.dimension(word)
        for word in nouns(size.per)
    )
    return size.kind == "size" and bool(size.per) and packing and not bounded and not exercise.found("some")


def _is_about(exercise: Exercise, question: Sequence[Token], rest: Phrase) -> bool:
    """Whether the question has a word that only the clause about the rest has: "keeps the rest... does she keep"."""
    clause = [word for side in exercise.clause_of(rest) for word in side]
    elsewhere = [word for word in exercise.before(exercise.story.question) if word not in clause]
    own = _meanings(clause) - _meanings(elsewhere)
    divided = texts((*clause, *question)) & {*EACH, "equally", "evenly"}
    return rest.place[1] <= exercise.story.question[0] and not divided and bool(own & _meanings(question))


def _meanings(words: Sequence[Token]) -> set[str]:
    return {word.verb or word.noun for word in words if word.is_a("noun") or word.is_a("verb")} - {"be", "do", "have"}


def _require_about_the_groups(division: Division, asked: Phrase) -> None:
    """The question is how many groups there are. With "4 dollars each", they are the things last named."""
    exercise, size, group = division.exercise, division.part, head(asked.words)
    told = [*exercise.before(asked.place), *size.per, *size.words]
    things = size.per or [word for word in exercise.sentence_of(size) if word.plural and word.end <= size.place[0]][-1:]
    carried = group in ("trip", "load") and division.verb(size) in ("carry", "take", "hold", "transport", "move")
    exercise.require(division.by_size and asked.kind != "how many more" and group not in nouns(division.stock.words))
    exercise.require(carried or group in nouns(things))
    seating = any(word.verb == group and exercise.lexicon.verb_class.get(group) == "have" for word in size.per[1:])
    exercise.require(not seating)  # "Each table seats 5" puts no 5 on a seat.
    exercise.require(nouns(asked.words) <= {*nouns(told), *_FULL, "of", group})
    exercise.require(nouns([token for token in exercise.question if token.is_a("unit")]) <= nouns(told))
    exercise.require(texts(exercise.rest_of_clause(asked)).isdisjoint(("and", "after", "away", "every")))
    exercise.require(not says_left(exercise.question) and not exercise.found(*_NAMED))
    exercise.require(division.noun != "dollar" or exercise.asks("can", "could") or group in _COUNTED_TIME)


def _rounding(exercise: Exercise, asked: Phrase) -> str:
    """Up for what is needed, and down for what can be managed. Hours and litres need not be whole."""
    group, rest = head(asked.words), (*asked.words, *exercise.rest_of_clause(asked))
    words = {word for token in rest for word in (token.text, token.verb)}
    lasting = "take" in words and (group in _COUNTED_TIME or "it" in words)
    up = asked.kind == "fewest" or lasting or _says_needed(rest)
    down = asked.kind == "most" or bool(words & _FULL) or (not up and not words.isdisjoint(_MANAGING))
    exercise.require(not any((one.text, two.text) == ("enough", "for") for one, two in pairwise(rest)))
    exercise.require(up != down and not (down and words & {"all", "hold"}))
    exercise.require(not exercise.lexicon.dimension(group) or (up and group in _COUNTED_TIME))
    return "ceil" if up else "floor"


def _result(division: Division, value: Expr, noun: str, which: str) -> Expr:
    exercise = division.exercise
    meaning = f"the {exercise.lexicon.plural(noun)} {which}".strip()
    how = ("divide", "remainder" if which else "whole things")
    return exercise.count(meaning, noun, value, how, division.stock, division.part)


TOPIC = Topic(rule, frozenset(("many", "much", "number")), read)
