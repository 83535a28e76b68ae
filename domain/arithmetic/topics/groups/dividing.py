"""Finds the one stock that a problem divides, and what divides it: the size of a group, or the number of groups."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile

from ...lexer import Token
from ..spotting import Exercise, Phrase, Words, head, is_whole, nouns, texts, value_of
from .counts import EACH, SIZES, amounts_in, is_listed_with_another

GETTING = ("gain", "take", "buy", "make")
SPARE = frozenset(("extra", "extras", "spare", "leftover", "remain", "remains", "unused"))

_RECEIVING = ("to", "among", "amongst", "between", "into", "in", "on", "onto", "over", "across", "for", "all")
_CHANGING = ("lose", "depart", "gain", "take", "buy", "sell", "arrive")
_TITLES = ("mr", "mrs", "ms", "miss")


@dataclass(frozen=True)
class Division:
    """The `stock` is the larger of the two numbers, and the `part` the smaller."""

    exercise: Exercise
    stock: Phrase
    part: Phrase

    @property
    def noun(self) -> str:
        return head(self.stock.words)

    @property
    def by_size(self) -> bool:
        return self.part.kind in SIZES

    def verb(self, amount: Phrase) -> str:
        """The last verb before the number."""
        start = amount.number.start if amount.number else 0
        words = [word for word in self.exercise.sentence_of(amount) if word.end <= start and word not in amount.per[:1]]
        return next((word.verb for word in reversed(words) if acts(word)), "")

    def effect(self, verb: str) -> str:
        return self.exercise.lexicon.verb_class.get(verb, "")

    def is_of_the_stock(self, words: Words) -> bool:
        """Whether the words name the stock's things, by no word that the stock lacks. They may be left out."""
        lexicon = self.exercise.lexicon
        own = {
            "of",
            "money" if self.noun == "dollar" else "",
            *nouns(self.stock.words),
            *lexicon.kinds.get(self.noun, ()),
        }
        if "person" in own:
            own |= {"student", "child", "passenger"}
        if lexicon.dimension(self.noun) and all(word.is_a("unit") for word in words if word.plural):
            own |= nouns(self.exercise.clause_of(self.stock)[0])
        return nouns(words) - SPARE <= own and set(filter(lexicon.dimension, nouns(words))) <= {self.noun}

    def names_the_group(self, words: Words) -> bool:
        return bool(nouns(words) & nouns(self.part.per or self.part.words))


def division_in(exercise: Exercise) -> Division:
    amounts = amounts_in(exercise)
    exercise.require(len(amounts) == 2 and all(map(is_whole, amounts)) and not exercise.found("one"))
    part, stock = sorted(amounts, key=value_of)
    exercise.require(value_of(part) < value_of(stock) and stock.words)
    division = Division(exercise, stock, part)
    _require_a_stock(division)
    _require_no_other(division)
    _require_unchanged(division)
    (_require_a_size if division.by_size else _require_groups)(division)
    return division


def acts(token: Token) -> bool:
    return bool(token.verb) and token.value != "left" and (token.is_a("guessed") or not token.is_a("noun"))


def says_left(tokens: Sequence[Token]) -> bool:
    return any(token.value == "left" or token.text in SPARE for token in tokens)


def _require_a_stock(division: Division) -> None:
    """It is no price and no group's size. It may be a day's worth, if the question is about a day too."""
    exercise, stock, part = division.exercise, division.stock, division.part
    before, after = exercise.clause_of(stock)
    exercise.require(texts(before[-1:]).isdisjoint(("by", "at", "other")) and texts(before).isdisjoint(EACH))
    exercise.require(stock.kind != "size" or (stock.per and texts(stock.per) <= texts(exercise.question)))
    exercise.require(part.kind == "size" or nouns(stock.per).isdisjoint(nouns(part.per)))
    exercise.require(not (says_left(after) and exercise.says("after")))
    exercise.require(division.noun != "dollar" or division.effect(division.verb(stock)) != "other")


def _require_no_other(division: Division) -> None:
    """It is all there is: nobody else has such things, and none turn up without a number."""
    exercise, stock = division.exercise, division.stock
    people = {
        name.text
        for name, verb in pairwise([*exercise.tokens, exercise.tokens[0]])
        if name.is_a("name")
        and name.text not in _TITLES
        and (name.text in exercise.lexicon.genders or verb.is_a("past"))
    }
    exercise.require(len(people) < 2 and not exercise.says("or", "together"))
    exercise.require(all(word.text == "for" for word, own in pairwise(exercise.tokens) if own.text.endswith("self")))
    exercise.require(not is_listed_with_another(exercise, [stock]) and not _leaves_someone_out(division, stock))
    for vague in exercise.found("some"):
        opening = vague.place < stock.place and any(word.is_a("ing") for word in exercise.clause_of(vague)[0][-1:])
        unrelated = vague.place < stock.place and not division.is_of_the_stock(vague.words[-1:])
        exercise.require(opening or unrelated or division.names_the_group(vague.words))
    for verb, noun in pairwise(_premises(division)):
        had = acts(verb) and not verb.is_a("base") and not verb.is_a("ing") and division.effect(verb.verb) != "share"
        exercise.require(not (had and noun.noun == division.noun and noun in exercise.scene))


def _premises(division: Division) -> list[Token]:
    """From the stock's sentence on, up to the "how" of the question."""
    exercise = division.exercise
    start = exercise.sentence_of(division.stock)[0].start
    asking = next((word for word in exercise.question if word.text in ("how", "what")), exercise.question[0])
    return [word for word in exercise.tokens if start <= word.start < asking.start]


def _leaves_someone_out(division: Division, amount: Phrase) -> bool:
    """As in "Al and his 4 friends", "64 students and their teacher", and "Al takes 10 friends"."""
    if not division.exercise.lexicon.is_kind_of(head(amount.words), "person"):
        return False
    words = [word for word in division.exercise.sentence_of(amount) if not word.is_a("function")]
    before = [word for word in words if word.end <= amount.place[0]][-1:]
    after = [word for word in words if word.start >= amount.place[1]][:2]
    joined = texts(before) | texts(after[:1] if len(after) == 2 and not acts(after[1]) else ())
    return bool(joined & {"and", "with"}) or division.verb(amount) in ("take", "bring", "invite")


def _require_unchanged(division: Division) -> None:
    """No clause without a number adds to it or takes from it, unless it tells of the grouping."""
    exercise, stock = division.exercise, division.stock
    exercise.require(not any(token.value in ("start", "already") for token in exercise.tokens))
    telling = (stock, division.part, *exercise.found("rest", "as many", "equal"))
    explained = {word for one in telling for side in exercise.clause_of(one) for word in side}
    for word in _premises(division):
        if word.start > stock.place[0] and acts(word) and word in exercise.scene and word not in explained:
            exercise.require(division.effect(word.verb) not in _CHANGING and word.verb != "keep")


def _require_a_size(division: Division) -> None:
    """It is the size of every group, in the stock's own things and not in what they hold."""
    exercise, stock, size = division.exercise, division.stock, division.part
    seated = head(size.words) == "seat" and exercise.lexicon.is_kind_of(division.noun, "person")
    things = size.words if "of" in texts(stock.words) else tuple(takewhile(lambda word: word.text != "of", size.words))
    exercise.require(
        (seated or division.is_of_the_stock(things)) and (size.words or not exercise.lexicon.dimension(division.noun))
    )
    exercise.require(size.words or division.noun not in ("pair", "dozen"))
    held = head(size.words) in nouns(stock.words) - {division.noun}
    exercise.require(not held or exercise.lexicon.is_a(division.noun, "portion"))
    listed = texts(exercise.before(size.place)[-1:]) == {"and"} and not any(
        map(acts, exercise.story.tokens_in(size.place))
    )
    others = [word for each, word in pairwise(exercise.scene) if each.text in EACH and word.is_a("noun")]
    exercise.require(not listed and not exercise.says("same") and nouns(others) <= nouns((*size.per, *stock.per)))
    exercise.require(not _tells_of_one_group(division))
    if any(word.is_a("unit") for word in size.per):
        exercise.require(_goes_at_the_rate(division))


def _tells_of_one_group(division: Division) -> bool:
    """After "she fills a box", the others are not known to be filled."""
    words = [*_premises(division), division.exercise.question[-1]]
    return any(
        (one.text in ("a", "an") or one.is_a("ordinal")) and division.names_the_group((word,))
        for (one, word), (_, following) in pairwise(pairwise(words))
        if word in division.exercise.scene and not word.is_a("unit") and not following.is_a("noun")
    )


def _goes_at_the_rate(division: Division) -> bool:
    """Miles that are driven do not go at the walking rate, money in hand is not yet to earn, nor pages read to read."""
    exercise, had, verb = division.exercise, division.verb(division.stock), division.verb(division.part)
    sentence = exercise.sentence_of(division.part)
    if any(own.text in ("his", "her") and who.is_a("role") for own, who in pairwise(sentence[:2])):
        return False
    if had == verb:
        before, _ = exercise.clause_of(division.stock)
        done = any(word.is_a("past") for word in before[-1:]) and "to" not in texts(before)
        return not (done and exercise.asks("will", "need", "needs"))
    used_up = division.effect(verb) not in GETTING and (had == "have" or not exercise.lexicon.dimension(division.noun))
    return used_up or had in ("be", "cost") or division.effect(had) == "need"


def _require_groups(division: Division) -> None:
    """As in "among 4 friends", "4 equal teams", "4 friends share", or "4 friends... each friend"."""
    exercise, groups = division.exercise, division.part
    noun = head(groups.words)
    exercise.require(
        noun and noun not in nouns(division.stock.words) and exercise.says("equal", "equally", "evenly", "same")
    )
    exercise.require(not is_listed_with_another(exercise, [groups]) and not _leaves_someone_out(division, groups))
    words = [word for word in exercise.tokens if not word.is_a("function")]
    receiving = any(
        one.text in (*EACH, *_RECEIVING) and (other.noun == noun or other.number == groups.number)
        for one, other in pairwise(words)
    )
    sharing = exercise.says("each") or any(word.verb in ("share", "split", "divide") for word in words)
    before, after = exercise.clause_of(groups)
    subject = exercise.lexicon.is_kind_of(noun, "person") and (not before or "share" in texts(after[:2]))
    made = "equal" in exercise.story.words_in(groups.place)
    exercise.require(made or (exercise.found("equal") and (receiving or (subject and sharing))))
