"""A short story reduced to its stated amounts, the amount asked for, and the clauses that have neither."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from ..algebra import Expr, total
from ..lexer import Token
from ..lexicon import Lexicon
from ..meaning.keys import Key, Sort
from ..meaning.story import Story, Unknown
from ..refusals import RefusedError, unsupported
from .amounts import Amount, Words, amount_of
from .chunks import Chunk, chunks_of
from .clauses import Clause
from .doubts import is_doubtful
from .people import People
from .plainness import is_plainly_told
from .rates import mark_rates
from .settings import settle
from .splitting import clauses_of

_BEARING = ("operator", "quantifier", "vague", "comparative", "period", "number", "label")
_HARMLESS = ("all", "not", "too", "other", "another", "any", "ones", "such", "everyone")


@dataclass
class Outline:
    """`amounts` have numbers, and `vague` ones have none. `idle` ones have numbers that the answer does not need."""

    story: Story
    people: People
    clauses: list[Clause]
    amounts: list[Amount]
    vague: list[Amount]
    asked: Amount
    idle: list[Amount] = field(default_factory=list[Amount])

    @property
    def lexicon(self) -> Lexicon:
        return self.story.lexicon

    @cached_property
    def remarks(self) -> list[Clause]:
        """The clauses with no number that ask nothing."""
        numbered = {one.clause for amount in (*self.amounts, self.asked) for one in (amount, amount.factor) if one}
        return [clause for clause in self.clauses if clause not in numbered]

    @cached_property
    def told(self) -> Words:
        """Every word outside the question's own clause, as written and in its plain forms."""
        clauses = [clause for clause in self.clauses if clause is not self.asked.clause]
        tokens = [token for clause in clauses for token in clause.tokens]
        words = {word for token in tokens for word in (token.text, token.noun, token.verb)}
        return frozenset(words.union(*(clause.setting | clause.who for clause in clauses)))

    def is_opening(self, clause: Clause) -> bool:
        return clause.place[1] <= self.amounts[0].clause.place[0]

    def question_says(self, *words: str) -> bool:
        """Whether the last sentence has one of these words outside any clause with a number."""
        clauses = [one for one in (*self.remarks, self.asked.clause) if one.sentence == self.asked.clause.sentence]
        return any(token.text in words for clause in clauses for token in clause.tokens)

    def allow(self, *words: str) -> None:
        """Refuses if any other word that bears on amounts stands outside them. An opening may use the milder ones."""
        for clause in self.clauses:
            opening = clause.sentence < self.amounts[0].clause.sentence
            harmless = set(_HARMLESS) - ({"other", "another"} if clause is self.asked.clause else set[str]())
            multiplied = any(amount.factor and amount.factor.clause is clause for amount in self.amounts)
            harmless |= {"each"} if multiplied else set[str]()
            for chunk in clause.chunks:
                mild = opening and not any(map(chunk.is_a, ("operator", "number")))
                self.require(mild or _bearing_word(chunk) in ("", *words, *harmless))

    def require(self, condition: object) -> None:
        if not condition:
            raise self.refusal()

    def refusal(self) -> RefusedError:
        return unsupported("outline", self.story.question)

    def stated(self, amount: Amount, noun: str = "") -> Expr:
        """The variable for an amount, named by quoting its clause. `noun` stands in for one that is left out."""
        if amount.number is None:
            raise self.refusal()
        place, factor = amount.clause.place, amount.factor
        counted = amount.chunk.head.noun if factor else amount.noun or noun
        if not amount.is_alone or factor:
            place = (amount.chunk.tokens[0].start, amount.chunk.tokens[-1].end)
        variable = self.variable(
            f'"{self.story.text[place[0] : place[1]]}"', counted, amount.per.noun if amount.per else ""
        )
        self.story.relate(variable, self.story.number(amount.number), "state", "stated amount", place)
        if factor is None:
            return variable
        meaning = f"the {self.lexicon.plural(amount.noun)} for the {self.lexicon.plural(counted)}"
        return self.derive(meaning, amount.noun, variable * self.stated(factor), "multiply", "rate times count")

    def sum_of(self, amounts: Sequence[Amount], noun: str) -> Expr:
        return total([self.stated(amount, noun) for amount in amounts])

    def variable(self, meaning: str, noun: str, per: str = "") -> Expr:
        variable = self.story.variable(Key(Sort()), meaning)
        unit = (noun and self.lexicon.plural(noun)) + (f" per {per}" if per and noun else "")
        self.story.unknowns[variable.op] = Unknown(meaning, unit, not self.lexicon.dimension(noun))
        return variable

    def derive(self, meaning: str, noun: str, value: Expr, operation: str, rule: str) -> Expr:
        variable = self.variable(meaning, noun)
        self.story.relate(variable, value, operation, rule, self.story.question)
        return variable


def _bearing_word(chunk: Chunk) -> str:
    if chunk.kind in ("each", "rest"):
        return chunk.kind
    return "same" if chunk.says("same") else chunk.word if any(map(chunk.is_a, _BEARING)) else ""


def outline_of(story: Story, sentences: Sequence[tuple[Token, ...]]) -> Outline:
    lexicon = story.lexicon
    chunked = _with_things_for_amounts([list(chunks_of(tokens)) for tokens in sentences], story)
    clauses = [clause for at, chunks in enumerate(chunked) for clause in clauses_of(chunks, at, lexicon)]
    people = People(lexicon, sentences[-1][0].start)
    settle(clauses, people)
    found = [amount_of(chunk, clause, lexicon) for clause in clauses for chunk in clause.amounts]
    amounts = [amount for amount in found if amount.number]
    asked = [amount for amount in found if amount.chunk.kind == "asked"]
    plain = all(is_plainly_told(amount, lexicon) for amount in (*amounts, *asked))
    if len(asked) != 1 or asked[0].clause.sentence < len(sentences) - 1 or len(amounts) < 2 or not plain:
        raise unsupported("outline")
    sequel = clauses[clauses.index(asked[0].clause) + 1 :][:1]
    two_questions = any("and" in clause.links for clause in sequel) and not asked[0].chunk.says("difference")
    holes = any(_is_a_hole(one, amounts, asked[0], lexicon) for one in found if one.chunk.kind == "vague")
    unread = any(_is_an_unread_amount(*pair) for tokens in sentences for pair in pairwise([*tokens, tokens[-1]]))
    if two_questions or holes or unread or _asks_of_several(asked[0], story):
        raise unsupported("outline")
    story.question = (asked[0].clause.place[0], sentences[-1][-1].end)
    mark_rates([amount for amount in found if amount in amounts or amount in asked])
    if any(is_doubtful(amount, asked[0], lexicon) for amount in amounts):
        raise unsupported("outline")
    return Outline(story, people, clauses, amounts, [one for one in found if one not in amounts + asked], asked[0])


def _is_an_unread_amount(one: Token, two: Token) -> bool:
    """ "All but 9", "a handful of them", or "and another in his hand"."""
    lone = one.text == "another" and not (two.number or two.adjective or two.is_a("noun") or two.is_a("verbal-noun"))
    part = one.is_a("vague") and one.text.endswith(" of") and two.text == "them"
    return lone or part or (one.text, two.text) == ("all", "but")


def _is_a_hole(vague: Amount, amounts: Sequence[Amount], asked: Amount, lexicon: Lexicon) -> bool:
    """ "Some red pens and 4 blue pens", or "shares some of them among 6", but not "some pens and 4 cups"."""
    mates = [one for one in amounts if one.clause.main is vague.clause.main and one.clause is not vague.clause]
    apart = vague.noun == asked.noun and all(one.noun and not lexicon.is_kind_of(one.noun, asked.noun) for one in mates)
    return (bool(mates) and not apart) or (vague.is_part and not vague.is_alone)


def _asks_of_several(asked: Amount, story: Story) -> bool:
    """What "a tree" gives is not what is got "from trees"."""
    bare = [chunk.head for lead, chunk in asked.clause.phrases if lead and chunk.head.plural and not chunk.says("the")]
    told = [token for token in story.tokens if token.end <= asked.clause.place[0]]
    rated = {two.noun for one, two in pairwise(told) if one.text == "each"}
    return any(
        {one.plural for one in told if one.noun == head.noun} == {False} for head in bare if head.noun not in rated
    )


def _with_things_for_amounts(sentences: list[list[Chunk]], story: Story) -> list[list[Chunk]]:
    """ "Some pies" is just a thing, in a story that counts apples. So is "one box", where it means any box."""
    lexicon = story.lexicon
    counted = [chunk for chunks in sentences for chunk in chunks if chunk.kind in ("amount", "asked")]
    nouns = {word for chunk in counted for word in chunk.lemmas} | {"money"}

    def is_a_thing(chunk: Chunk, following: Sequence[Chunk], *, asking: bool) -> bool:
        if chunk.kind == "vague":
            related = any(lexicon.is_kind_of(a, b) or lexicon.is_kind_of(b, a) for a in chunk.lemmas for b in nouns)
            listed = len(following) > 1 and following[0].word in (",", "and") and following[1].kind == "amount"
            return bool(chunk.nouns) and not (related or listed) and not chunk.head.is_a("general")
        several = any(one.head.plural and one.head.noun == chunk.head.noun for one in counted)
        earlier = any(
            one.kind == "amount"
            and one.head.plural
            and one.head.noun == chunk.head.noun
            and one.tokens[0].start < chunk.tokens[0].start
            for one in counted
        )
        verbs = ("cost", "take", "need") if earlier else ("cost", "hold", "take", "need")
        ruling = any(one.tokens[0].verb in verbs for one in following[:2])
        lone = chunk.kind == "amount" and chunk.tokens[0].text == "one"
        if any_one := lone and several and (asking or (ruling and not chunk.says("the"))):
            story.confirm(chunk.tokens[0].number)
        return any_one

    return [
        [
            chunk._replace(kind="thing")
            if is_a_thing(chunk, chunks[at + 1 :], asking=any(one.kind == "asked" for one in chunks[:at]))
            else chunk
            for at, chunk in enumerate(chunks)
        ]
        for chunks in sentences
    ]
