"""Division of one stock into equal groups, with its remainder. The larger of two numbers is the stock, and the smaller
is the size of a group or the number of groups."""

from collections.abc import Sequence
from itertools import pairwise

from ..algebra import Expr
from ..lexer import Token
from .counts import EACH, SIZES, amounts_in, is_listed_with_another, numbers_in, with_counts
from .spotting import Exercise, Phrase, Topic, Words, head, is_whole, nouns, texts

rule = with_counts("equal groups")

_RECEIVING = ("to", "among", "amongst", "between", "into", "in", "on", "onto", "over", "across", "for")
_NEEDING = ("need", "require", "must", "should", "necessary", "enough")
_MANAGING = ("can", "could", "able", "fill", "cover")
_FULL = frozenset(("full", "complete", "whole", "completely", "entire"))
_SPARE = frozenset(("extra", "extras", "spare", "leftover", "remain", "remains", "unused"))
_OF_GROUPING = ("be", "do", "have", "get", "receive", "make", "buy", "use", "take", "go", "fit", "person", "form")
_CHANGING = ("lose", "depart", "gain", "take", "buy", "sell", "arrive")
_GETTING = ("gain", "take", "buy", "make")
_PROVIDING = (*_GETTING, "sell")
_COUNTED_TIME = ("day", "week", "month")


@rule("Phrase -> Most number of Things", "greatest number of boxes")
def most(_: bool, things: Words) -> Phrase:
    return Phrase("most", words=things)


@rule("Phrase -> Least number of Things", "least number of boxes")
def fewest(_: bool, things: Words) -> Phrase:
    return Phrase("fewest", words=things)


@rule("Phrase -> Floor? how many|much more|additional Things?", "how many more pens")
@rule("Phrase -> Least number of more|additional|extra Things", "least number of extra pens", cost=-1)
def how_many_more(_: object, things: Words | None) -> Phrase:
    return Phrase("how many more", words=things or ())


@rule("Floor -> at least ,?", "at least")
@rule("Partly -> not Gap? full|filled|complete|occupied|loaded", "not completely full")
@rule("Partly -> only? partly|partially full|filled", "only partly filled")
def wording(*_: object) -> bool:
    return True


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


@rule("Phrase -> not|cannot Gap", "not be placed in a full jar")
def left_out(words: Words) -> Phrase:
    return Phrase("left out", per=words)


@rule("Phrase -> the rest|remainder", "the rest")
@rule("Phrase -> the|any remaining|leftover|extra|extras|leftovers", "the remaining")
@rule("Phrase -> what|whatever is|was left over?", "what is left")
def the_rest() -> Phrase:
    return Phrase("rest")


def read(exercise: Exercise) -> Expr:
    exercise.require(numbers_in(exercise) == 2)
    exercise.spot("enough", "everybody")
    amounts = amounts_in(exercise)
    exercise.require(len(amounts) == 2 and all(map(is_whole, amounts)))
    part, stock = sorted(amounts, key=_value)
    asked = exercise.asked("how many", "how many more", "most", "fewest")
    exercise.require(_value(part) < _value(stock) and stock.words and not exercise.found("one"))
    exercise.require(len(exercise.found("as many")) == len(exercise.found("all it can")))
    _require_one_stock(exercise, stock, part)
    _require_plain_question(exercise, asked)
    if part.kind in SIZES:
        _require_a_size(exercise, stock, part)
    else:
        _require_groups(exercise, stock, part)
    total, divisor, noun = exercise.given(stock), exercise.given(part), head(stock.words)
    if not _is_of(exercise, asked.words, stock):
        return _groups(exercise, asked, stock, part)
    if part.kind not in SIZES and _asks_for_each(exercise, asked, head(part.words)):
        return _result(exercise, total / divisor, "for each", noun, "equal shares")
    exercise.require(_value(stock) % _value(part) and (part.kind in SIZES or not exercise.lexicon.dimension(noun)))
    over = Expr("mod", (total, divisor))
    if asked.kind == "how many more":
        exercise.require(_asks_to_even_out(exercise, asked, part))
        return _result(exercise, divisor - over, "still needed", noun, "remainder")
    exercise.require(asked.kind == "how many" and _asks_for_the_rest(exercise, asked, stock, part))
    exercise.story.assume("As many as possible go into equal groups.")
    return _result(exercise, over, "left over", noun, "remainder")


def _value(amount: Phrase) -> int:
    return int(amount.number.value) if amount.number else 0


def _verb(exercise: Exercise, amount: Phrase) -> str:
    """The last verb before the number."""
    start = amount.number.start if amount.number else 0
    words = [token for token in exercise.sentence_of(amount) if token.end <= start and token not in amount.per[:1]]
    verbs = [token.verb for token in words if _acts(token)]
    return verbs[-1] if verbs else ""


def _acts(token: Token) -> bool:
    return bool(token.verb) and token.value != "left" and (token.is_a("guessed") or not token.is_a("noun"))


def _require_one_stock(exercise: Exercise, stock: Phrase, part: Phrase) -> None:
    """It is all there is: one person's, listed with nothing else, and neither added to nor taken from."""
    lexicon, (before, _) = exercise.lexicon, exercise.clause_of(stock)
    people = {token.text for token in exercise.tokens if token.is_a("name") and token.text in lexicon.genders}
    exercise.require(len(people - {"mr", "mrs", "ms", "miss"}) < 2 and not is_listed_with_another(exercise, [stock]))
    exercise.require(not any(token.value in ("start", "already") for token in exercise.tokens))
    exercise.require(not exercise.says("or", "herself", "himself") and not _counts_the_teller(exercise, stock))
    exercise.require(not (exercise.says("after") and _says_left(exercise.clause_of(stock)[1])))
    exercise.require(part.kind == "size" or nouns(stock.per).isdisjoint(nouns(part.per)))
    exercise.require(texts(before[-1:]).isdisjoint(("by", "at")) and texts(before).isdisjoint(EACH))
    exercise.require(stock.kind != "size" or (stock.per and nouns(stock.per) <= nouns(exercise.question)))
    groups = nouns(part.per) | nouns(part.words) - nouns(stock.words)
    exercise.require(all(head(vague.words) in groups for vague in exercise.found("some") if vague.place > stock.place))
    exercise.require(not any(_is_of(exercise, vague.words, stock) for vague in exercise.found("some")[1:]))
    explained = [*exercise.found("rest", "as many", "equal"), stock, part]
    clauses = {word for one in explained for side in exercise.clause_of(one) for word in side}
    for verb, following in pairwise(exercise.before(exercise.story.question)):
        if _acts(verb) and verb in exercise.scene and verb not in clauses and verb.start > stock.place[0]:
            changing = lexicon.verb_class.get(verb.verb) in _CHANGING or verb.verb == "keep"
            exercise.require(not changing and following.noun != head(stock.words))


def _counts_the_teller(exercise: Exercise, amount: Phrase) -> bool:
    """As in "Al and his 4 friends", and "64 students and their teacher"."""
    if not exercise.lexicon.is_kind_of(head(amount.words), "person"):
        return False
    sentence = exercise.sentence_of(amount)
    before = [token.text for token in sentence if token.end <= amount.place[0] and not token.is_a("function")]
    after = [token for token in sentence if token.start >= amount.place[1] and not token.is_a("function")][:2]
    joined = len(after) == 2 and after[0].text in ("and", "with") and not _acts(after[1])
    return before[-1:] in (["and"], ["with"]) or joined or _verb(exercise, amount) in ("take", "bring", "invite")


def _require_plain_question(exercise: Exercise, asked: Phrase) -> None:
    """It names no thing that the story does not, and asks about no other doing than the grouping."""
    rest = [token for token in exercise.rest_of_clause(asked) if token in exercise.scene]
    told = [token for token in exercise.tokens if token not in rest]
    known = {word for token in told for word in (token.noun, token.verb)} - {""}
    known |= {
        *_OF_GROUPING,
        *_NEEDING,
        *_MANAGING,
        *_FULL,
        *_SPARE,
        "sure",
        "order",
        "end",
        "finish",
        "money",
        "original",
        "remove",
    }
    modal = any(token.verb in _NEEDING or token.text in (*_NEEDING, *_MANAGING) for token in rest)
    for token, following in pairwise([*rest, *exercise.question[:1]]):
        kind = exercise.lexicon.verb_class.get(token.verb)
        purpose = following.text in ("all", "them", "it", "the", "his", "her", "their", "everyone", "everything")
        doing = _acts(token) and (kind == "share" or (modal and (purpose or kind in _PROVIDING)))
        open_class = any(map(token.is_a, ("noun", "verb", "day"))) or token.text == "before"
        spare = _says_left([token]) or (token.text.startswith("un") and _says_left(rest))
        exercise.require(not open_class or doing or spare or {token.noun, token.verb} & known)


def _is_of(exercise: Exercise, words: Words, stock: Phrase) -> bool:
    """Whether the words name the stock's things, by no word that the stock lacks. They may be left out."""
    lexicon, noun = exercise.lexicon, head(stock.words)
    own = nouns(stock.words) | {"of", "money" if noun == "dollar" else ""} | lexicon.kinds.get(noun, frozenset())
    own |= {"student", "child", "passenger"} if "person" in own else set[str]()
    if lexicon.dimension(noun) and all(word.is_a("unit") for word in words if word.plural):
        own |= nouns(exercise.clause_of(stock)[0])
    units = {word for word in nouns(words) if lexicon.dimension(word)}
    return nouns(words) - _SPARE <= own and units <= {noun}


def _require_a_size(exercise: Exercise, stock: Phrase, size: Phrase) -> None:
    """It is the size of every group, in the stock's own things. Miles that are driven do not go at the walking rate."""
    dimension = exercise.lexicon.dimension(head(stock.words))
    exercise.require(_is_of(exercise, size.words, stock) and (size.words or not dimension))
    inside = head(size.words) not in ("", head(stock.words)) and head(size.words) in nouns(stock.words)
    exercise.require(not inside or exercise.lexicon.is_a(head(stock.words), "portion"))
    had, verb = _verb(exercise, stock), _verb(exercise, size)
    classes = exercise.lexicon.verb_class
    if any(word.is_a("unit") for word in size.per):
        wanted = had in ("be", "cost", verb) or classes.get(had) == "need"
        exercise.require(wanted or (classes.get(verb) not in _GETTING and (had == "have" or not dimension)))
        before, _ = exercise.clause_of(stock)
        done = had == verb and before and before[-1].is_a("past") and "to" not in texts(before)
        exercise.require(not (done and exercise.asks("will", "need", "needs")))
    exercise.require(dimension != "money" or classes.get(had) != "other")
    exercise.require(texts(exercise.before(size.place)[-1:]) != {"and"} or verb != had or size.place < stock.place)
    others = [word for each, word in pairwise(exercise.scene) if each.text in EACH and word.is_a("noun")]
    exercise.require(not exercise.says("same") and nouns(others) <= nouns((*size.per, *stock.per)))


def _require_groups(exercise: Exercise, stock: Phrase, groups: Phrase) -> None:
    """As in "among 4 friends", "4 friends share", or "4 friends... each friend". Never "Al and 4 friends"."""
    noun, (before, _) = head(groups.words), exercise.clause_of(groups)
    exercise.require(noun and noun not in nouns(stock.words) and not _counts_the_teller(exercise, groups))
    exercise.require(
        (exercise.found("equal") or exercise.says("equal")) and not is_listed_with_another(exercise, [groups])
    )
    words = [token for token in exercise.tokens if not token.is_a("function")]
    receiving = any(
        one.text in (*EACH, *_RECEIVING) and (other.noun == noun or other.number == groups.number)
        for one, other in pairwise(words)
    )
    subject = not before and (
        exercise.says("each") or any(word.verb in ("share", "split", "divide") for word in exercise.tokens)
    )
    made = "equal" in exercise.story.words_in(groups.place)
    exercise.require(receiving or made or (subject and exercise.lexicon.is_kind_of(noun, "person")))


def _asks_for_each(exercise: Exercise, asked: Phrase, group: str) -> bool:
    """The "each" has the groups' noun after it, or none."""
    rest = exercise.rest_of_clause(asked)
    after = [token for word, token in pairwise([*rest, *rest[:1]]) if word.text in ("each", "per")]
    people = exercise.lexicon.is_kind_of(group, "person")
    another = any(word.is_a("noun") and word.noun not in (group, "person" if people else "") for word in after)
    plain = asked.kind == "how many" and not exercise.found("rest", "left out", "last group") and not _says_left(rest)
    return plain and len(after) == 1 and not another and texts(rest).isdisjoint(("away", "after", "out"))


def _says_left(tokens: Sequence[Token]) -> bool:
    return any(token.value == "left" or token.text in _SPARE for token in tokens)


def _names_the_group(phrase: Phrase, part: Phrase) -> bool:
    return bool(nouns(phrase.per) & nouns(part.per or part.words))


def _asks_to_even_out(exercise: Exercise, asked: Phrase, part: Phrase) -> bool:
    """More are needed so that the last group is full, or so that all have the same."""
    rest = exercise.after(asked.place)
    needed = any(token.verb in ("need", "buy") or token.text in _NEEDING for token in rest)
    named = exercise.found("last group", "next group")
    if named:
        return needed and part.kind in SIZES and all(_names_the_group(one, part) for one in named)
    even = exercise.found("all used") or texts(rest) & _FULL or part.kind not in SIZES
    return (
        needed
        and bool(even)
        and part.kind != "lone size"
        and not exercise.found("rest", "left out")
        and "than" not in texts(rest)
    )


def _asks_for_the_rest(exercise: Exercise, asked: Phrase, stock: Phrase, part: Phrase) -> bool:
    """It is in the last group, in no group, what "the rest" is said to be, or left when every group is made."""
    rest, lexicon = [*asked.words, *exercise.rest_of_clause(asked)], exercise.lexicon
    named = exercise.found("last group", "left out", "rest", "next group")
    if len(named) > 1 or (lexicon.verb_class.get(_verb(exercise, stock)) in ("lose", "sell", "pay") and not named):
        return False
    if named and named[0].kind == "rest":
        return _is_about(exercise, rest, named[0])
    if named and named[0].place > asked.place:
        unable = any(
            word.verb in ("fit", "use") or lexicon.verb_class.get(word.verb) == "share" for word in named[0].per
        )
        if named[0].kind == "left out":
            return (unable and part.kind != "lone size") or _names_the_group(named[0], part)
        return (
            named[0].kind == "last group"
            and part.kind in SIZES
            and _names_the_group(named[0], part)
            and not _says_left(rest)
        )
    removed = any(word.verb == "remove" or word.text in ("away", "out") for word in rest) and exercise.asks(
        "so", "equal"
    )
    each = any(one.text in EACH and other.noun not in nouns(stock.per) for one, other in pairwise([*rest, *rest[:1]]))
    return not named and (removed or (_says_left(rest) and not each)) and _makes_every_group(exercise, part)


def _makes_every_group(exercise: Exercise, part: Phrase) -> bool:
    """Boxes are filled until the stock runs out, but "8 to each friend" ends when the friends do."""
    if part.kind not in SIZES or exercise.found("all it can"):
        return True
    verb = _verb(exercise, part)
    packing = exercise.lexicon.verb_class.get(verb) in ("share", "have") or verb in ("form", "be", "make")
    packing |= bool(part.per) and part.per[0].plural and verb not in ("come", "sell", "buy")
    bounded = any(
        exercise.lexicon.is_kind_of(word, "person") or exercise.lexicon.dimension(word) for word in nouns(part.per)
    )
    return part.kind == "size" and bool(part.per) and packing and not bounded and not exercise.found("some")


def _is_about(exercise: Exercise, question: Sequence[Token], rest: Phrase) -> bool:
    """Whether the question has a word that only the clause about the rest has: "keeps the rest... does she keep"."""
    clause = [word for side in exercise.clause_of(rest) for word in side]
    elsewhere = [word for word in exercise.before(exercise.story.question) if word not in clause]
    own = _meanings(clause) - _meanings(elsewhere)
    divided = any(word.text in (*EACH, "equally", "evenly") for word in (*clause, *question))
    return rest.place[1] <= exercise.story.question[0] and not divided and bool(own & _meanings(question))


def _meanings(words: Sequence[Token]) -> set[str]:
    return {word.verb or word.noun for word in words if word.is_a("noun") or word.is_a("verb")} - {"be", "do", "have"}


def _groups(exercise: Exercise, asked: Phrase, stock: Phrase, size: Phrase) -> Expr:
    """The question is how many groups there are."""
    group, told = head(asked.words), exercise.before(asked.place)
    rest = exercise.rest_of_clause(asked)
    carried = group in ("trip", "load") and _verb(exercise, size) in ("carry", "take", "hold", "transport", "move")
    named = group in nouns(size.per) if size.per else group in nouns(exercise.sentence_of(size))
    exercise.require(size.kind in SIZES and asked.kind != "how many more" and group not in nouns(stock.words))
    exercise.require(
        (carried or named) and nouns(asked.words) <= nouns((*told, *size.per, *size.words)) | {*_FULL, "of", group}
    )
    exercise.require(texts(rest).isdisjoint(("and", "together", "after", "away")) and not _says_left(exercise.question))
    exercise.require(not exercise.found("last group", "left out", "next group", "rest"))
    exercise.require(head(stock.words) != "dollar" or exercise.asks("can", "could") or group in _COUNTED_TIME)
    exercise.require(nouns([token for token in exercise.question if token.is_a("unit")]) <= nouns((*told, *size.words)))
    quotient = exercise.given(stock) / exercise.given(size)
    if rounding := _rounding(exercise, asked, group):
        return _result(exercise, Expr(rounding, (quotient,)), "", group, "whole things")
    return _result(exercise, quotient, "", group, "total over rate")


def _rounding(exercise: Exercise, asked: Phrase, group: str) -> str:
    """Up for what is needed, down for what can be managed. With neither, the division must come out even."""
    rest = (*asked.words, *exercise.rest_of_clause(asked))
    words = {word for token in rest for word in (token.text, token.verb)}
    obliged = any(one.verb == "have" and other.text == "to" for one, other in pairwise(rest))
    lasting = "take" in words and (group in _COUNTED_TIME or "it" in words)
    up = asked.kind == "fewest" or obliged or lasting or not words.isdisjoint(_NEEDING)
    down = asked.kind == "most" or bool(words & _FULL) or (not up and not words.isdisjoint(_MANAGING))
    measured = exercise.lexicon.dimension(group) and not (up and group in _COUNTED_TIME)
    if up == down or measured or (down and words & {"all", "hold"}):
        return ""
    return "ceil" if up else "floor"


def _result(exercise: Exercise, value: Expr, which: str, noun: str, how: str) -> Expr:
    result = exercise.variable(f"the {exercise.lexicon.plural(noun)} {which}".strip(), noun, whole=True)
    exercise.story.relate(result, value, "divide", how, *(one.place for one in amounts_in(exercise)))
    return result


TOPIC = Topic(rule, frozenset(("many", "much", "number")), read)
