"""Cuts a sentence into its amounts and other noun phrases. Every word outside them is a chunk by itself."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from ..chart import Chart, Construction, RuleTable
from ..lexer import Token
from ..lexing.spot import VERB_FORMS

Words = tuple[Token, ...]

rule = Construction("outline")

MEASURED = {"cost": "money", "price": "money", "weight": "weight", "length": "length", "distance": "length"}
_HELPERS = ("be", "do", "have")
_CLOSED = ("function", "operator", "quantifier", "mark", "preposition", "modal", "link", "harmless", "period", "vague")


class Chunk(NamedTuple):
    """`kind` is amount, vague, rest, asked, each, thing or word. `content` follows "of", and `owner` precedes "'s"."""

    kind: str
    nouns: Words = ()
    content: Words = ()
    owner: Words = ()
    tokens: Words = ()

    @property
    def word(self) -> str:
        return self.tokens[0].text if self.kind == "word" else ""

    def is_a(self, word_class: str) -> bool:
        return self.kind == "word" and self.tokens[0].is_a(word_class)

    def says(self, *words: str) -> bool:
        return any(token.text in words for token in self.tokens)

    @property
    def head(self) -> Token:
        return self.nouns[-1] if self.nouns else self.tokens[-1]

    @property
    def is_someone(self) -> bool:
        """Whether it is a name or a pronoun, which `People` resolves."""
        return self.kind == "thing" and (self.head.is_a("name") or self.head.is_a("function"))

    @property
    def lemmas(self) -> frozenset[str]:
        """The plain forms of the words that say what it is. "This week" differs from "last week" by its "this"."""
        words = (*(() if self.is_someone else self.nouns), *self.content)
        plain = {one.text if one.is_a("name") and not one.plural else one.noun or one.text for one in words}
        idle = {one.noun for one in words if one.is_a("colouring") and one is not self.head}
        return frozenset(plain - idle | ({"this"} if self.says("this") and self.head.is_a("time") else set[str]()))


@rule("Word -> [<noun>|<verbal-noun>|<participle>|<name>|<ordinal>|<adjective>|<ing>]", "red")
def word(token: Token) -> Token | None:
    return None if any(map(token.is_a, _CLOSED)) or token.is_a("particle") or token.text == "able" else token


@rule("Nouns -> Word+", "red toy cars")
def nouns(words: Words) -> Words | None:
    unsure = words[0].is_a("past") and not any(map(words[0].is_a, ("participial", "noun", "mostly-noun")))
    whole = all(_goes_on(before, after) for before, after in pairwise(words))
    return words if whole and not unsure and (_is_noun(words[-1]) or _describes(words[-1])) else None


@rule("Nouns -> <contrast> , Nouns", "big, red apples")
def described_twice(first: Token, words: Words) -> Words | None:
    return (first, *words) if len(words) > 1 else None


def _goes_on(before: Token, after: Token) -> bool:
    """A noun phrase stops at a plural, where a verb may begin, and between a thing and a name or a time."""
    if before.is_a("name"):
        return after.is_a("name") or not (after.verb or after.is_a("time") or after.is_a("ordinal"))
    if _describes(before):
        return not after.is_a("name") or after.plural or not before.is_a("ordinal")
    ended = before.plural and before.text != before.noun and not before.is_a("plural-modifier")
    return not (ended or _may_be_a_verb(after) or after.is_a("ordinal") or (after.is_a("name") and not after.plural))


def _is_noun(token: Token) -> bool:
    nominal = (token.is_a("noun") or token.is_a("verbal-noun")) and not token.is_a("past")
    return nominal or token.is_a("name") or token.is_a("mostly-noun")


def _may_be_a_verb(token: Token) -> bool:
    return (token.is_a("verb") and not token.is_a("noun")) or (token.is_a("guessed") and not token.is_a("ing"))


def _describes(token: Token) -> bool:
    return any(map(token.is_a, ("ordinal", "adjective", "contrast", "colouring")))


@rule("Things -> Nouns", "pens")
@rule("Things -> Nouns ones", "red ones")
def things(words: Words) -> Chunk:
    return Chunk("thing", words)


@rule("Things -> Nouns of the|his|her|their|its? Nouns", "cans of soda")
def things_of(words: Words, content: Words) -> Chunk:
    return Chunk("thing", words, content)


@rule("Owner -> [his|her|their|my|our|your|its]", "his")
def possessive(token: Token) -> Words:
    return (token,)


@rule("Owner -> the|a|his|her|their|my|our|your? Nouns 's", "the old man's")
def owner(words: Words) -> Words:
    return words


@rule("Named -> the|a|this|these|those Things", "the pens")
def determined(found: Chunk) -> Chunk:
    return found


@rule("Named -> that Things", "that day")
def pointed_at(found: Chunk) -> Chunk | None:
    """Before a name or a plural, "that" opens a clause."""
    return None if found.nouns[0].is_a("name") or found.head.plural else found


@rule("Chunk -> Named Nouns", "his sister Ann")
@rule("Chunk -> Named , Nouns ,", "his sister, Ann,")
def role_and_name(role: Chunk, name: Words) -> Chunk | None:
    is_a_role = any(map(role.head.is_a, ("role", "male", "female"))) and bool(role.owner) and not role.head.plural
    return Chunk("thing", name) if is_a_role and all(word.is_a("name") for word in name) else None


@rule("Chunk -> Nouns , Named ,", "Ann, the baker,")
def name_and_role(name: Words, role: Chunk) -> Chunk | None:
    return (
        Chunk("thing", name)
        if all(word.is_a("name") for word in name) and not role.head.plural and not role.head.is_a("name")
        else None
    )


@rule("Chunk -> the number|amount of Named", "the number of Al's pens")
@rule("Chunk -> the number|amount of Things", "the number of pens")
def number_of(found: Chunk) -> Chunk:
    return found


@rule("Named -> the [next|remaining|other|same] Things", "the next day")
def picked_out(which: Token, found: Chunk) -> Chunk:
    return found._replace(nouns=(which, *found.nouns))


@rule("Named -> Owner Things", "his pens")
def owned(whose: Words, found: Chunk) -> Chunk:
    return found._replace(owner=whose)


@rule("Chunk -> Named", "the pens")
def named(found: Chunk) -> Chunk:
    return found


@rule("Chunk -> the [back|outside|inside]", "the back")
def side(token: Token) -> Chunk:
    return Chunk("thing", (token,))


@rule("Chunk -> Things", "pens")
def bare(found: Chunk) -> Chunk | None:
    """With no word to open it, what may be a verb is left for the clause to decide."""
    return None if _may_be_a_verb(found.nouns[0]) or found.nouns[0].is_a("guessed") else found


@rule("Chunk -> [he|she|it|they|i|we|you|him|her|them|me|us]", "they")
def pronoun(token: Token) -> Chunk:
    return Chunk("thing", (token,))


@rule("Counted -> Things", "red pens")
@rule("Counted -> equal Things", "equal rows")
def counted(found: Chunk) -> Chunk | None:
    """After a number, a word that is no plural and may be a verb is one: "3 play outside"."""
    head = found.nouns[-1]
    return found if head.plural or head.is_a("mostly-noun") or not _may_be_a_verb(head) else None


@rule("Counted -> of them|these|those|it", "of them")
def of_them() -> Chunk:
    return Chunk("thing")


@rule("Counted -> of Named", "of the pens")
def of_named(found: Chunk) -> Chunk:
    return found


@rule("Chunk -> another? <count> more|fewer|less|extra|additional? Counted?", "3 more pens")
def amount(_: Token, found: Chunk | None) -> Chunk:
    return (found or Chunk(""))._replace(kind="amount")


@rule("Chunk -> Nouns 's <count> Counted", "Al's 3 friends")
def owned_amount(whose: Words, _: Token, found: Chunk) -> Chunk:
    return found._replace(kind="amount", owner=whose)


@rule("Chunk -> <count> [times]", "3 times")
def occasions(_: Token, noun: Token) -> Chunk:
    return Chunk("amount", (noun,))


@rule("Chunk -> how many [times]", "how many times")
def asked_occasions(noun: Token) -> Chunk:
    return Chunk("asked", (noun,))


@rule("Chunk -> the other|remaining <count> Counted?", "the other 3 pens")
def others(_: Token, found: Chunk | None) -> Chunk:
    return (found or Chunk(""))._replace(kind="amount")


@rule("Chunk -> the rest|others Counted?", "the rest of them")
def rest(found: Chunk | None) -> Chunk:
    return (found or Chunk(""))._replace(kind="rest")


@rule("Chunk -> another? <money> dollars? more|less?", "$3 more")
def money(_: Token) -> Chunk:
    return Chunk("amount")


@rule("Chunk -> <vague> more? Counted?", "some more pens")
def vague(_: Token, found: Chunk | None) -> Chunk:
    return (found or Chunk(""))._replace(kind="vague")


@rule("Chunk -> more Counted", "more pens")
def more(found: Chunk) -> Chunk:
    return found._replace(kind="vague")


@rule("Chunk -> how many more|fewer|less? total? Counted?", "how many more pens")
@rule("Chunk -> how much more|less? total? Counted?", "how much money")
@rule("Chunk -> what is|was the total? number|amount of Things", "what is the total number of pens")
@rule("Chunk -> find|calculate the total? number|amount of Things", "find the number of pens")
def asked(found: Chunk | None) -> Chunk:
    return (found or Chunk(""))._replace(kind="asked")


@rule("Chunk -> what is|was the total? <noun>", "what is the total weight")
@rule("Chunk -> what is|was the total? [cost]", "what is the total cost")
def asked_property(noun: Token) -> Chunk | None:
    return Chunk("asked", (noun,)) if noun.text in MEASURED else None


@rule("Chunk -> what is|was the difference between|in|of", "what is the difference between")
@rule("Chunk -> what", "what")
def asked_without_a_noun() -> Chunk:
    return Chunk("asked")


@rule("Chunk -> how much <comparative>", "how much taller")
@rule("Chunk -> how <adjective>", "how far")
def asked_measure(_: Token) -> Chunk:
    return Chunk("asked")


@rule("Chunk -> each|every|per Things", "each box")
def each(found: Chunk) -> Chunk | None:
    """In "each plants trees" and "each had 3" no noun follows."""
    head = found.nouns[-1]
    several = head.plural and head.text.endswith("s")
    return None if several or head.is_a("guessed") else found._replace(kind="each")


@rule("Chunk -> each one? of Named", "each of the boxes")
def each_of(found: Chunk) -> Chunk:
    return found._replace(kind="each")


@rule("Chunk -> each one? of them", "each of them")
@rule("Chunk -> each|apiece one?", "each one")
def each_alone() -> Chunk:
    return Chunk("each")


TABLE = RuleTable(rule.rules)


def chunks_of(tokens: Words) -> Iterator[Chunk]:
    """Takes the longest phrase at each point."""
    tokens = tuple(_with_nouns_settled(tokens))
    chart, at = Chart(TABLE, tokens), 0
    while at < len(tokens):
        cell = chart.cell("Chunk", at)
        end = max(cell, default=at + 1)
        found: Chunk = cell[end][1][0] if cell else Chunk("word")
        yield found._replace(tokens=tokens[at:end])
        at = end


def _with_nouns_settled(tokens: Words) -> Iterator[Token]:
    """ "Into groups" and "sold their comic books": no verb follows a preposition, or a noun in a verb's object."""
    has_a_verb = False
    for before, token in pairwise((tokens[-1], *tokens)):
        governed = (before.is_a("preposition") and before.text != "to") or before.text == "of"
        in_an_object = has_a_verb and before.is_a("noun") and not before.plural
        ambiguous = token.is_a("verbal-noun") and not token.is_a("ing") and token is not tokens[0]
        if ambiguous and (governed or in_an_object) and not token.is_a("function"):
            yield replace(token, labels=token.labels - VERB_FORMS | {"<noun>"})
            continue
        opens = token.is_a("link") or token.text in (",", "that", "which", "who", "how")
        has_a_verb = not opens and (
            has_a_verb or (token.is_a("verb") and token.verb not in _HELPERS and not token.is_a("noun"))
        )
        yield token
