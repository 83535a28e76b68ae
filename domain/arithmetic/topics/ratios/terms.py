"""The terms of a ratio, told apart by the words that differ between them."""

from collections.abc import Iterable, Sequence
from itertools import dropwhile, pairwise, takewhile
from typing import NamedTuple

from ...lexer import Token
from ...lexicon import Lexicon
from ..spotting import Exercise, Words
from .rules import Ratio

LEFT = "left"
_ALIKE = {"loss": "lose", "weigh": "weight", "saving": "save", "earning": "earn", "keep": LEFT, "remain": LEFT}
_EMPTY = ("amount", "quantity", "'s", ",", "?", "-", ":", "ratio", "respectively", "exactly", "if", "then")
_PLACING = ("in", "at", "on", "for", "from", "during", "inside", "while")
_OUTCOMES = ({"win", "lose"}, {"make", "miss"}, {"hit", "miss"}, {"pass", "fail"}, {"spend", "save"})
_SPENDING = ("lose", "transfer", "sell", "pay", "progress")


class Term(NamedTuple):
    """A mention of it has all of its `marks`, and none of another term's `marks` or `own` words."""

    marks: frozenset[str]
    words: Words = ()
    own: frozenset[str] = frozenset()
    unit: str = ""


def stem(token: Token, lexicon: Lexicon) -> str:
    """What the forms of a word have in common: "wins" and "won", "kept" and "left", "weighs" and "weight"."""
    if token.is_a("name"):
        return token.text
    if token.value == LEFT:
        return LEFT
    verb = "" if token.is_a("guessed") and not token.text.endswith(("ed", "ing")) else token.verb
    word = lexicon.synonyms.get(verb, verb) or token.noun or token.text
    return _ALIKE.get(word) or lexicon.attribute_nouns.get(word, word)


def is_content(token: Token) -> bool:
    """Whether the word says what is counted, as "the", "of" and "has" do not."""
    idle = any(map(token.is_a, ("function", "modal", "colouring"))) or token.text in (*_EMPTY, *_PLACING, "by", "to")
    return not (
        idle or token.number or token.noun == "number" or token.verb in ("be", "have", "own", "contain", "hold")
    )


def stems(words: Iterable[Token], lexicon: Lexicon) -> list[str]:
    return list(dict.fromkeys(stem(word, lexicon) for word in words if is_content(word)))


def unit_after(words: Sequence[Token], lexicon: Lexicon) -> str:
    """What the first word, a number or "many", counts by: the cups of "3 cups of rice", or the dollars of "$3"."""
    if words[0].is_a("money"):
        return words[0].value
    after = [word for word in words[1:] if word.text not in ("more", "fewer", "less", "-")]
    holding = len(after) > 2 and after[0].is_a("noun") and after[1].text == "of" and not after[2].is_a("function")
    return after[0].noun if after and (holding or lexicon.dimension(after[0].noun)) else ""


def terms_of(exercise: Exercise, ratio: Ratio, listed: Sequence[Words]) -> list[Term]:
    if not listed:
        return [Term(frozenset())] * len(ratio.numbers)
    exercise.require(len(listed) == len(ratio.numbers))
    terms = _of_a_rate(listed, exercise.lexicon) if ratio.rate else _of_sides(exercise, listed)
    exercise.require(all(term.marks for term in terms))
    return terms


def _unique(groups: Sequence[Iterable[Token]], lexicon: Lexicon) -> list[list[str]]:
    """For each group, the stems that the others do not all have."""
    found = [stems(group, lexicon) for group in groups]
    return [[word for word in words if not all(word in others for others in found)] for words in found]


def _of_sides(exercise: Exercise, sides: Sequence[Words]) -> list[Term]:
    """A closing "in the shop" is no part of the last term, unless the first has the like."""
    lexicon = exercise.lexicon
    if not any(word.text in _PLACING for word in sides[0]):
        sides = [tuple(takewhile(lambda word: word.text not in _PLACING, side)) for side in sides]
    marks = _unique(sides, lexicon)
    exercise.require(all(marks))
    if any(word.text in ("he", "she", "his", "her", "its") for word in sides[-1]):
        marks[0] = [word for word in marks[0] if word not in _owner(sides[0], lexicon)] or marks[0]
    marks[-1] = [word for word in marks[-1] if word not in _shared_ending(exercise, sides, len(marks[0]))]
    return [Term(frozenset(words), side) for words, side in zip(marks, sides, strict=True)]


def _owner(side: Words, lexicon: Lexicon) -> list[str]:
    """Whom the "he" of "games Al won to games he lost" stands for. In "Al's age to her son's age" it is a term."""
    owners = [word for word in side if word.is_a("name")] or list(dropwhile(lambda word: word.text != "of", side))[1:]
    return stems(owners, lexicon)


def _shared_ending(exercise: Exercise, sides: Sequence[Words], length: int) -> list[str]:
    """What is said once for all the terms: the ends of "red to blue pens" and "teas to coffees sold"."""
    lexicon, first = exercise.lexicon, sides[0][-1]
    unique = _unique(sides, lexicon)[-1]
    ending = [word for word in sides[-1] if is_content(word) and stem(word, lexicon) in unique[length:]]
    describes = any(map(first.is_a, ("contrast", "colour", "adjective")))
    described = {other.noun for one, other in pairwise(exercise.story.tokens) if one.text == first.text}
    for at, word in enumerate(ending):
        if not word.is_a("noun") or word.is_a("past") or describes or word.noun in described:
            return stems(ending[at:], lexicon)
    return []


def _of_a_rate(sides: Sequence[Words], lexicon: Lexicon) -> list[Term]:
    """Told apart by what is counted and by whom, or else by the unit or the verb."""
    units = [unit_after(side, lexicon) for side in sides]
    things = [_counted(side, unit) for side, unit in zip(sides, units, strict=True)]
    rests = [[word for word in side if word not in thing] for side, thing in zip(sides, things, strict=True)]
    names = _unique([[word for word in rest if word.is_a("name")] for rest in rests], lexicon)
    verbs = _unique([[word for word in rest if word.verb] for rest in rests], lexicon)
    terms: list[Term] = []
    for at, nouns in enumerate(_unique(things, lexicon)):
        marks = [*nouns, *(names[at] if all(names) else ())] or ([units[at]] if len(set(units)) > 1 else verbs[at])
        words = (*things[at], *(word for word in rests[at] if word.is_a("name") and word.text in marks))
        terms.append(Term(frozenset(marks), words, frozenset(verbs[at] if all(verbs) else ()), units[at]))
    return terms


def _counted(side: Words, unit: str) -> Words:
    """The noun phrase that follows a number and its unit."""
    words = side[1:] if not unit or side[0].is_a("money") else side[2:]
    if unit and (not words or words[0].text != "of"):
        return ()
    found: list[Token] = []
    for word in words[bool(unit) :]:
        nominal = word.is_a("noun") or word.is_a("mostly-noun") or not found
        if not nominal or not is_content(word) or word.start < side[0].start or (found and found[-1].plural):
            break
        found.append(word)
    return tuple(found)


def are_apart(terms: Sequence[Term], lexicon: Lexicon) -> bool:
    """Whether no term takes in another, as "games played" does "games won" and "students" does "girls"."""
    marks = [word for term in terms for word in term.marks]
    if any(lexicon.is_kind_of(one, other) for one in marks for other in marks if one != other):
        return False
    if any(lexicon.is_a(word, "crowd") for word in marks) and not all(
        _is_a_rank(word, marks, lexicon) for word in marks
    ):
        return False
    if all(term.marks <= set(stems(set(term.words) - set(_predicates(term.words)), lexicon)) for term in terms):
        return True
    if LEFT in marks:
        return all(lexicon.verb_class.get(word) in _SPENDING for word in set(marks) - {LEFT})
    moving = all("move about" in lexicon.broader.get(word, ()) for word in marks)
    return moving or any(pair <= set(marks) for pair in _OUTCOMES)


def _is_a_rank(word: str, marks: Sequence[str], lexicon: Lexicon) -> bool:
    """Teachers are not among the students, nor adults among the children. Girls may be among the members."""
    return lexicon.is_a(word, "role") or lexicon.opposites.get(word) in marks


def _predicates(words: Words) -> list[Token]:
    """The verbs that follow the noun: that of "pens used", and not that of "used pens"."""
    verbs = [word for word in words if word.value == LEFT or (word.verb and not word.is_a("noun"))]
    return [word for word in verbs if word != words[0] or (len(words) == 1 and not word.plural)]
