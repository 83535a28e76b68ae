"""Division of one stock into equal groups, with its remainder. The problem has two numbers, and both are used."""

from collections.abc import Sequence
from itertools import pairwise

from ..algebra import Expr
from ..lexer import Token
from .grouping_rules import rule
from .spotting import Exercise, Phrase, Topic, Words, head, is_whole, nouns

_RECEIVING = ("to", "among", "amongst", "between", "into", "in", "on", "over", "across")
_NEEDING = ("need", "require", "must", "finish")
_MANAGING = ("can", "could", "able", "fill", "full", "complete", "cover")
_EACH = ("each", "every", "per")
_OF_GROUPING = ("be", "do", "have", "get", "receive", "make", "buy", "use", "take", "go", "fit", "person", "extra")
_GROUPING = ("share", "split", "divide")
_COUNTED_TIME = ("day", "week")


def read(exercise: Exercise) -> Expr:
    exercise.spot()
    numbers = exercise.found("count", "equal count", "size")
    asked = exercise.asked("how many", "how many more")
    exercise.require(len(numbers) == 2 and all(map(is_whole, numbers)))
    exercise.confirm_count([Phrase("one", token.number) for token in exercise.tokens if token.text == "one"], 1)
    _require_one_story(exercise)
    _require_plain_question(exercise, asked)
    sizes = exercise.found("size")
    if not sizes:
        return _shared(exercise, asked, *_stock_and_groups(exercise, numbers))
    exercise.require(len(sizes) == 1 and asked.kind == "how many")
    other = next(one for one in numbers if one is not sizes[0])
    exercise.require(not exercise.says("same") and not any(token.text in _EACH for token in exercise.scene))
    exercise.require(not exercise.found("per"))
    _require_alone(exercise, other)
    return _filled(exercise, asked, other, sizes[0])


def _require_one_story(exercise: Exercise) -> None:
    """One person at most acts, nothing is lost on the way, and the question is about no earlier or later time."""
    lexicon, told = exercise.lexicon, exercise.before(exercise.story.question)
    exercise.require(len({token.text for token in exercise.tokens if _is_a_person(exercise, token)}) < 2)
    exercise.require(
        not any(lexicon.verb_class.get(token.verb) in ("lose", "depart") for token in told if _acts(token))
    )
    exercise.require(not any(token.value in ("start", "now", "already") for token in exercise.tokens))
    exercise.require(not exercise.says("still", "or", "but", "keep", "keeps", "kept", "herself", "himself"))


def _require_plain_question(exercise: Exercise, asked: Phrase) -> None:
    """It names no thing that the story does not, and asks about no other doing than the grouping."""
    rest = [token for token in exercise.rest_of_clause(asked) if token in exercise.scene]
    if exercise.found("all it can"):
        rest = [token for token in rest if token.text != "after"]
    told = [token for token in exercise.tokens if token not in rest]
    known = {word for token in told for word in (token.noun, token.verb)} - {"", "before", "after", "away"}
    known |= {*_OF_GROUPING, *_NEEDING, *_MANAGING}
    for token in rest:
        sharing = exercise.lexicon.verb_class.get(token.verb) == "share"
        open_class = any(map(token.is_a, ("noun", "verb", "day"))) or token.text in ("before", "after", "away")
        exercise.require(not open_class or sharing or token.value == "left" or {token.noun, token.verb} & known)


def _is_a_person(exercise: Exercise, token: Token) -> bool:
    return token.is_a("name") and token.text in exercise.lexicon.genders and token.text not in ("mr", "mrs", "ms")


def _acts(token: Token) -> bool:
    return token.is_a("verb") and not token.is_a("noun") and token.value != "left"


def _is_of(exercise: Exercise, words: Words, stock: Phrase) -> bool:
    """Whether the words name the stock's things, by no word that the stock lacks. They may be left out."""
    own = nouns(stock.words) | ({"money"} if head(stock.words) == "dollar" else set[str]())
    units = {word for word in nouns(words) if exercise.lexicon.dimension(word)}
    return nouns(words) - {"of"} <= own and units <= {head(stock.words)}


def _require_alone(exercise: Exercise, stock: Phrase) -> None:
    """The stock is no member of a list, and no count of something larger, and no more such things turn up later."""
    sentence = exercise.sentence_of(stock)
    before = [token for token in sentence if token.end <= stock.place[0]][-2:]
    after = [token for token in sentence if token.start >= stock.place[1]][:2]
    listed = any(
        len(pair) == 2 and pair[0].text in ("and", ",") and pair[1].is_a("noun") for pair in (after, before[::-1])
    )
    exercise.require(stock.words and not listed and not (before and before[-1].text in ("for", "by", "with", "at")))
    exercise.require(not (len(before) == 2 and before[1].text == "of" and before[0].plural))
    earlier = [token for token in sentence if token.end <= stock.place[0] and token in exercise.scene]
    exercise.require(not any(token.text in _EACH for token in earlier))
    later = [token for token in exercise.scene if token.start >= stock.place[1]]
    exercise.require(
        not any(
            _acts(verb) and noun.noun == head(stock.words)
            for verb, noun in pairwise(later)
            if noun.start - verb.end == 1
        )
    )


def _filled(exercise: Exercise, asked: Phrase, stock: Phrase, size: Phrase) -> Expr:
    """The size of a group is given. The question is how many groups there are, or what is left."""
    exercise.require(_is_of(exercise, size.words, stock) and (size.words or head(stock.words) != "dollar"))
    if exercise.lexicon.dimension(head(stock.words)) in ("length", "time"):
        exercise.require(_verb_of(exercise, stock) in ("be", "have", _verb_of(exercise, size)))
    group = head(size.per) or head(asked.words)
    exercise.require(group and group not in nouns(stock.words))
    exercise.require(all(head(vague.words) == group for vague in exercise.found("some")))
    total, each = exercise.given(stock), exercise.given(size)
    exercise.require(stock.number and size.number and stock.number.value > size.number.value)
    if head(asked.words) != group:
        exercise.require(_is_of(exercise, asked.words, stock) and _asks_for_the_rest(exercise, group))
        return _result(exercise, Expr("mod", (total, each)), "left over", head(stock.words), "remainder")
    told = exercise.before(asked.place)
    exercise.require(group in nouns(told) and nouns(asked.words) <= nouns(told) | {"full", "complete", "whole", "of"})
    exercise.require(not any(token.text in ("and", "together") for token in exercise.rest_of_clause(asked)))
    exercise.require(head(stock.words) != "dollar" or exercise.asks("can", "could"))
    exercise.require(not exercise.found("last group", "left out") and not _says_left(exercise.question))
    exercise.require(not any(token.is_a("unit") and token.noun not in nouns(told) for token in exercise.question))
    if rounding := _rounding(exercise, asked, group):
        return _result(exercise, Expr(rounding, (total / each,)), "", group, "whole things")
    return _result(exercise, total / each, "", group, "total over rate")


def _verb_of(exercise: Exercise, one: Phrase) -> str:
    """Miles that are driven do not go at the rate for walking."""
    verbs = [token.verb for token in exercise.sentence_of(one) if token.end <= one.place[1] and _acts(token)]
    return verbs[-1] if verbs else ""


def _says_left(tokens: Sequence[Token]) -> bool:
    return any(token.value == "left" or token.verb == "remain" or token.text == "extra" for token in tokens)


def _asks_for_the_rest(exercise: Exercise, group: str) -> bool:
    """Plain "left" needs a word that every possible group is made, since their number is not given."""
    named = exercise.found("last group", "left out")
    if named:
        return len(named) == 1 and head(named[0].per) == group and named[0].place[0] >= exercise.story.question[0]
    return _says_left(exercise.question) and bool(exercise.found("all it can"))


def _rounding(exercise: Exercise, asked: Phrase, group: str) -> str:
    """Up for what is needed, down for what can be managed. With neither, the division must come out even."""
    words = {word for token in (*asked.words, *exercise.rest_of_clause(asked)) for word in (token.text, token.verb)}
    up, down = not words.isdisjoint(_NEEDING), not words.isdisjoint(_MANAGING)
    measured = exercise.lexicon.dimension(group) and not (up and group in _COUNTED_TIME)
    if up == down or measured or (down and words & {"all", "hold"}):
        return ""
    return "ceil" if up else "floor"


def _stock_and_groups(exercise: Exercise, numbers: Sequence[Phrase]) -> tuple[Phrase, Phrase]:
    groups = [one for one in numbers if _is_groups(exercise, one)]
    exercise.require(not exercise.found("some"))
    exercise.require(len(groups) == 1 and exercise.found("equal", "equal count"))
    stock = next(one for one in numbers if one is not groups[0])
    exercise.require(head(groups[0].words) and nouns(groups[0].words).isdisjoint(nouns(stock.words) - {"of"}))
    _require_alone(exercise, stock)
    return stock, groups[0]


def _is_groups(exercise: Exercise, one: Phrase) -> bool:
    """As in "among 4 friends", "4 friends share", or "4 friends... each friend". Never "Al and 4 friends"."""
    sentence = exercise.sentence_of(one)
    before = [token.text for token in sentence if token.end <= one.place[0] and not token.is_a("function")][-1:]
    after = [token.verb for token in sentence if token.start >= one.place[1]][:1]
    people = exercise.lexicon.is_kind_of(head(one.words), "person")
    exercise.require(not (people and before in (["and"], ["with"])))
    each = any(word.text == "each" and noun.noun == head(one.words) for word, noun in pairwise(exercise.tokens))
    each_of_them = people and ("each", "of") in pairwise(token.text for token in exercise.question)
    return each or each_of_them or bool(set(before) & set(_RECEIVING) or set(after) & set(_GROUPING))


def _shared(exercise: Exercise, asked: Phrase, stock: Phrase, groups: Phrase) -> Expr:
    """The number of groups is given. The question is each one's share, what is left, or what would even them out."""
    exercise.require(_is_of(exercise, asked.words, stock) and not exercise.found("last group", "left out"))
    exercise.require(stock.number and groups.number and stock.number.value > groups.number.value)
    total, count, noun = exercise.given(stock), exercise.given(groups), head(stock.words)
    even = bool(stock.number and groups.number and stock.number.value % groups.number.value == 0)
    exercise.require(even or not exercise.lexicon.dimension(noun))
    rest = exercise.rest_of_clause(asked)
    if asked.kind == "how many more":
        exercise.require(not even and any(token.verb in ("need", "buy") for token in rest))
        return _result(exercise, count - Expr("mod", (total, count)), "still needed", noun, "remainder")
    if _says_left(rest):
        exercise.require(not even and not any(token.text == "each" for token in rest))
        return _result(exercise, Expr("mod", (total, count)), "left over", noun, "remainder")
    exercise.require(_asks_for_each(exercise, rest, head(groups.words)))
    return _result(exercise, total / count, "for each", noun, "equal shares")


def _asks_for_each(exercise: Exercise, rest: Sequence[Token], group: str) -> bool:
    """The "each" has the groups' noun after it, or none."""
    after = [token for word, token in pairwise([*rest, *rest[:1]]) if word.text in ("each", "per")]
    people = exercise.lexicon.is_kind_of(group, "person")
    names_another = any(
        token.is_a("noun") and token.noun != group and not (people and token.noun == "person") for token in after
    )
    return len(after) == 1 and not names_another


def _result(exercise: Exercise, value: Expr, which: str, noun: str, how: str) -> Expr:
    result = exercise.variable(f"the {exercise.lexicon.plural(noun)} {which}".strip(), noun, whole=True)
    places = [one.place for one in exercise.found("count", "equal count", "size")]
    exercise.story.relate(result, value, "divide", how, *places)
    return result


TOPIC = Topic(
    rule,
    frozenset(
        (*_EACH, "capacity", "equal", "same", "equally", "evenly", "hold", "costs", "takes", "into", "can", "day")
    ),
    read,
)
