"""What a given or a question speaks of: one term of a ratio, their total, or their difference."""

from collections.abc import Iterable
from itertools import dropwhile, pairwise

from ...lexer import Token
from ...syntax import Number
from ..spotting import Words
from .statement import Statement, divide
from .terms import LEFT, are_apart, is_content, stem, stems, unit_after

Signs = dict[int, int]
"""For each term that counts in an amount, by its position: 1 if it is added, and -1 if it is taken away."""

_ASKING = ("many", "much", "find", "calculate")
_TOTALLING = ("sum", "both", "entire", "whole", "all")
_DIRECTIONS = {"more": 1, "greater": 1, "greatest": 1, "fewer": -1, "less": -1, "lesser": -1, "least": -1}
_BEFORE_A_HOLDER = ("the", "a", "his", "her", "their", "its", "my", "your", "'s", "this", "in", "at", "on", "while")
_TRIES = {
    "lose win": ("game", "match", "play"),
    **dict.fromkeys(("correct incorrect", "correct wrong", "right wrong"), ("question", "problem")),
}
"""The words for what two terms are the outcomes of."""


class Mention:
    """One clause. `named` are the terms that it has all the marks of, and `explained` the words that were read."""

    def __init__(self, statement: Statement, words: Words) -> None:
        self.statement, self.words = statement, words
        self.exercise, self.lexicon = statement.exercise, statement.exercise.lexicon
        amount = tuple(dropwhile(lambda word: not self._counts(word), words))
        units = [word.noun for one, word in pairwise(words) if one.text in ("in", "of") and word.is_a("unit")]
        self.unit = (unit_after(amount, self.lexicon) if amount else "") or next(iter(units), "")
        self.thing = self._thing(amount[1:])
        measures = [word for one, word in pairwise(words) if word.adjective and _measures(one, word)]
        self.stems = {
            *stems(words, self.lexicon),
            self.unit,
            *(one.adjective.attribute for one in measures if one.adjective),
        } - {""}
        self.named = [at for at, term in enumerate(statement.terms) if term.marks and term.marks <= self.stems]
        self.tries = _TRIES.get(" ".join(sorted(statement.marks)), ())
        self.explained = {self.unit, *_ASKING, *statement.stems, *self.tries, *stems(measures, self.lexicon)}
        self.explained |= (
            {"get", "share"} if statement.divides else {"get"} if "earn" in statement.stems else set[str]()
        )
        self._explain(word for word in words[:2] if word.text in ("out", "every"))

    def _counts(self, word: Token) -> bool:
        confirmed = (word.start, word.end) in self.exercise.story.checked
        return word.text in ("many", "much") or (word.number is not None and not confirmed)

    def _thing(self, words: Words) -> str:
        """What is counted: the last of the nouns that follow the number and its unit."""
        thing = ""
        for word in words:
            if word.is_a("noun") and word.noun != self.unit:
                thing = stem(word, self.lexicon) if is_content(word) else thing
            elif thing or not (word.noun == self.unit or word.text in ("of", "the", *_DIRECTIONS)):
                break
        return thing

    def _explain(self, words: Iterable[Token]) -> bool:
        """Whether there are any such words."""
        found = stems(words, self.lexicon)
        self.explained.update(found)
        return bool(found)

    def says(self, *texts: str) -> bool:
        return any(word.text in texts for word in self.words)

    @property
    def holders(self) -> set[str]:
        """The people, places and times that it names: "Al", "the shop", "on Monday"."""
        found = {word.text for word in self.words if word.is_a("name")}
        within = False
        for word in self.words:
            if within and (word.is_a("noun") or word.is_a("ing")) and not word.plural and is_content(word):
                found.add(stem(word, self.lexicon))
            else:
                within = word.text in _BEFORE_A_HOLDER
        return found - self.statement.marks - {self.unit, *self.lexicon.dimensions}

    def as_shared_out(self, number: Number) -> Signs:
        """The whole, in the ratio's own clause: "Al and Bo share 30 pens", "a jar has 30 red and blue pens"."""
        statement, require = self.statement, self.exercise.require
        before = [word for word in self.words if word.end <= number.start]
        require(not statement.ratio.terms and number.end <= statement.ratio.place[0] and not self.says("who", "which"))
        require(not any(word.is_a("preposition") for word in before))
        passive = [other for one, other in pairwise(self.words) if one.verb == "be"]
        held = statement.marks and before and before[-1].verb
        require(divide((*before, *passive), self.lexicon) if statement.divides else held)
        self.named = []
        return dict.fromkeys(range(len(statement.terms)), 1)

    def read(self) -> Signs:
        terms = self.statement.terms
        ours = {word for at in self.named for word in terms[at].marks | terms[at].own}
        self.exercise.require(self.stems.isdisjoint({word for one in terms for word in one.marks | one.own} - ours))
        if self.says("than", "difference") or self._leaves_out_than():
            return self._difference()
        if extremes := [word for word in self.words if self._direction(word)]:
            self.exercise.require(len(extremes) == 1 and not self.named and not self.statement.ratio.rate)
            return {self._extreme(extremes[0]): 1}
        if len(self.named) == 1:
            self._explain(word for word in self.words if word.value == "total" and "together" not in word.text)
            return {self.named[0]: 1}
        totalled = self._explain(word for word in self.words if word.value == "total" or word.text in _TOTALLING)
        joined = self._explain(word for word in self.words if word.text == "and" and self.named)
        self.exercise.require(joined if self.named else self._is_the_whole(totalled=totalled))
        self.exercise.require(are_apart(terms, self.lexicon))
        return dict.fromkeys(self.named or range(len(terms)), 1)

    def _leaves_out_than(self) -> bool:
        """ "How much more does the dog weigh?" compares it with the other term. "Does he need" does not."""
        opening = [word.text for word in self.words[:3]]
        lacking = self.stems & {"need", "add", "get"} or any(word.is_a("modal") for word in self.words)
        return opening[0] == "how" and opening[-1] in ("more", "fewer", "less") and bool(self.named) and not lacking

    def _direction(self, word: Token) -> int:
        """1 for "larger" and "longest", if the word compares what the ratio does."""
        statement = self.statement
        if word.text in statement.marks:
            return 0
        adjective = self.lexicon.comparatives.get(word.text[:-2] + "r" if word.text.endswith("est") else word.text)
        if adjective is None:
            return _DIRECTIONS.get(word.text, 0)
        implied = ("length", "weight") if statement.divides else ("length",) if "side" in statement.stems else ()
        return adjective.direction if adjective.attribute in ("size", *(statement.attributes or implied)) else 0

    def _extreme(self, word: Token) -> int:
        """ "The larger share" of two, or "the shortest piece" of any number."""
        values = [number.value * self._direction(word) for number in self.statement.ratio.numbers]
        self.exercise.require(
            word.text not in ("more", "fewer", "less") and (len(values) == 2 or word.text.endswith("est"))
        )
        self.explained |= {stem(word, self.lexicon), "share", "part", "piece", "portion", "one"}
        return values.index(max(values))

    def _difference(self) -> Signs:
        """ "More cats than dogs" says which is the greater, and "the difference" leaves that to the ratio."""
        terms, numbers = self.statement.terms, self.statement.ratio.numbers
        pair = self.named if len(self.named) > 1 else list(range(len(terms)))
        comparing = [word for word in self.words if self._direction(word)]
        self.exercise.require(len(pair) == 2 and len(comparing) == (0 if self.says("difference") else 1))
        if not comparing:
            self.exercise.require(len(self.named) != 1)
            self.explained |= {"difference", "between", "and"}
            return dict(zip(sorted(pair, key=lambda at: numbers[at].value), (-1, 1), strict=True))
        after_than = list(dropwhile(lambda word: word.text != "than", self.words))
        said = set(stems(after_than, self.lexicon))
        standards = [at for at in pair if (terms[at].marks <= said if after_than else at not in self.named)]
        self.exercise.require(len(standards) == 1)
        self._explain((*comparing, *after_than[:1]))
        return {at: self._direction(comparing[0]) * (-1 if at in standards else 1) for at in pair}

    def _is_the_whole(self, *, totalled: bool) -> bool:
        """With no term named, the words must say "in all", or name what is shared or what every term is a kind of."""
        statement = self.statement
        covering = self._explain(word for word in self.words if word.plural and self._covers(word.noun))
        if LEFT in statement.marks or statement.divides:
            totalled |= self._explain(word for word in self.words if word.value == "start")
        if "perimeter" in self.stems:
            self.stems.remove("perimeter")
            self.explained.add("perimeter")
            return len(statement.terms) == 3 and "side" in statement.stems and self.exercise.says("triangle")
        if statement.divides and self.stems & {"mixture", "mix"}:
            self.explained |= {"mixture", "mix", "make"}
            return True
        if statement.divides and (statement.refers_back(self.words) or divide(self.words, self.lexicon)):
            return True
        if statement.of_owners:
            one_person = self.says("he", "she", "his", "her", "i", "you")
            return not one_person and (totalled or (self.says("there") and bool(self.thing)))
        self.exercise.story.assume("The whole is made up of the terms of the ratio alone.")
        return totalled or covering or self.thing in stems(statement.common, self.lexicon)

    def _covers(self, noun: str) -> bool:
        """ "Animals" covers cats and dogs, "members" boys and girls, and "games" wins and losses."""
        lexicon, marks = self.lexicon, self.statement.marks
        paired = {lexicon.opposites.get(word) for word in marks} == marks
        kind = "person" if paired and lexicon.is_a(noun, "crowd") else noun
        kinds = (any(lexicon.is_kind_of(word.noun, kind) for word in term.words) for term in self.statement.terms)
        return noun in self.tries or all(kinds)


def _measures(before: Token, word: Token) -> bool:
    """ "How tall", "4 feet long"."""
    return word.is_a("adjective") and (before.text == "how" or before.is_a("unit"))
