"""Words with no quantity, which are kept whole for the `accounted` gate to judge."""

from itertools import islice, takewhile

from ..chart import Construction
from ..lexer import Token
from ..refusals import Place
from ..syntax import (
    Clause,
    Part,
    Thing,
)
from .clauses import fronted, row
from .parts import Parts

rule = Construction("asides")


@rule("Idle -> <plain>|all|any|else|enough|everyone|everything|never|no|not|nothing|other|someone|too", "no")
def idle(word: Token) -> Token:
    return word


@rule("Aside -> Idle+ @", "it was a sunny day", cost=9)
def aside(words: tuple[Token, ...], place: Place) -> Clause | None:
    """Words with no quantity and nothing that operates. The `accounted` gate decides whether they matter."""
    if len(words) < 2 or not any(word.verb for word in words) or any(word.text in ("how", "what") for word in words):
        return None
    return None if _is_only_a_phrase(words) or _echoes(words) else Clause(form="aside", place=place)


def _is_only_a_phrase(words: tuple[Token, ...]) -> bool:
    """ "Of the boys who swim" has a verb, but belongs to the next clause and may narrow its amounts."""
    before_the_verb = takewhile(lambda word: not word.verb, words)
    relative = any(word.text in ("that", "who", "which", "where") for word in islice(before_the_verb, 2, None))
    return words[0].text in ("of", "out", "among") or (words[0].is_a("preposition") and relative)


def _echoes(words: tuple[Token, ...]) -> bool:
    """ "So did Bo" and "like Bo" say an amount again, of someone else."""
    first = next((word for word in words if word.text not in ("and", "so", "as", "just")), words[0])
    return first.text in ("like", "do", "does", "did", "has", "have") and not any(word.text == "not" for word in words)


@rule("Clause -> Opener* Single , <plain>+ , Predicate @", "Bo, leader of the town, gave 2", cost=8)
def with_remark(openers: Parts, who: Thing, words: tuple[Token, ...], said: Clause, place: Place) -> Clause | None:
    """Words between commas that describe one person are an aside."""
    joining = words[0].is_a("preposition") or words[0].is_a("name") or any(word.text == "and" for word in words)
    several = who.plural and words[0].text not in ("who", "which")
    if several or who.determiner == "each" or who.kind == "pronoun" or joining or _echoes(words):
        return None
    remark = Part("premise", clause=Clause(form="aside", place=(words[0].start, words[-1].end)))
    return Clause(who, said.verb, row(fronted(openers), said.parts, remark), place=place)
