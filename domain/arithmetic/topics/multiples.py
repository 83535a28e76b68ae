"""The least common multiple: cycles that come round together, and packs of different sizes that come out even."""

from collections.abc import Sequence
from itertools import pairwise

from ..algebra import Expr
from ..chart import Construction
from ..lexer import Token
from ..lexicon import Lexicon
from .spotting import Exercise, Phrase, Topic, Words, head, is_whole, nouns, with_things

rule = with_things(Construction("common multiples"))

_APART = ("later", "earlier", "ago", "yesterday", "tomorrow", "opposite", "last", "third", "between", "wait", "used")


@rule("Phrase -> Once? every <count> [<noun>|<unit>|beats]", "every 6 days")
def cycle(once: Token | None, number: Token, unit: Token) -> Phrase:
    return Phrase("cycle", number.number, (unit, once) if once else (unit,))


@rule("Once -> <multiple>", "once")
def once(word: Token) -> Token | None:
    return word if word.text == "once" else None


@rule("Phrase -> takes|take|took|in Things? <count> [seconds|minutes|hours]", "takes 7 minutes")
def lap(_: Words | None, number: Token, unit: Token) -> Phrase:
    return Phrase("lap", number.number, (unit,))


@rule("Phrase -> at the start|starting|beginning point|line|place", "at the starting line")
def start_line() -> Phrase:
    return Phrase("start line")


@rule("Phrase -> same time|place|spot|point|day|night|date|direction|moment|week|year", "same day")
def together() -> Phrase:
    return Phrase("together")


@rule("Phrase -> how many [<noun>|<unit>|beats] later?", "how many days")
def how_many(unit: Token) -> Phrase:
    return Phrase("when", words=(unit,))


@rule("Phrase -> how long|soon", "how long")
@rule("Phrase -> how much time", "how much time")
def how_long() -> Phrase:
    return Phrase("when")


@rule("Phrase -> again|until|till", "again")
@rule("Phrase -> and another", "and another")
def scene() -> Phrase:
    return Phrase("scene")


@rule("Phrase -> [<noun>|<verbal-noun>] of exactly? <count> Things?", "packs of 12")
def pack(container: Token, number: Token, _: Words | None) -> Phrase | None:
    return Phrase("pack", number.number, (container,)) if container.plural else None


@rule("Phrase -> same|equal|identical total? number|numbers|amount|amounts|quantity|quantities", "same number")
def equal() -> Phrase:
    return Phrase("equal")


@rule("Phrase -> Least possible? total? number of Things", "smallest number of pens")
@rule("Phrase -> Least possible? number of each type|kind of Things", "least number of each kind of bulb")
def fewest(_: bool, things: Words) -> Phrase:
    return Phrase("fewest", words=things)


@rule("Least -> smallest|least|minimum|lowest|fewest", "least")
def least() -> bool:
    return True


@rule("Phrase -> no|none|nothing|without having? any? Things? left|leftover|leftovers", "no buns left")
def nothing_left(_: Words | None) -> Phrase:
    return Phrase("all used")


@rule("Phrase -> <count>", "two")
def members(number: Token) -> Phrase | None:
    return Phrase("members", number.number) if number.text.isalpha() else None


@rule("Phrase -> all <count>", "all three")
def all_members(number: Token) -> Phrase:
    return Phrase("all members", number.number)


def read(exercise: Exercise) -> Expr:
    exercise.spot()
    sizes = exercise.found("cycle", "lap", "pack")
    exercise.require(2 <= len(sizes) <= 3 and all(map(is_whole, sizes)) and len({one.kind for one in sizes}) == 1)
    exercise.require(not any(token.text in (*_APART, "every") for token in exercise.scene))
    _confirm_members(exercise, sizes)
    return _even_packs(exercise, sizes) if sizes[0].kind == "pack" else _next_meeting(exercise, sizes)


def _confirm_members(exercise: Exercise, sizes: Sequence[Phrase]) -> None:
    """As in "two bells ring; one rings every 4 minutes". Any number after a size could be an amount of its own."""
    members = exercise.found("members")
    exercise.require(all(one.place[0] < sizes[0].place[0] for one in members))
    exercise.confirm_count([*members, *exercise.found("all members")], len(sizes))
    for word in (word for size in sizes for word in size.words):
        exercise.story.confirm(word.number)


def _next_meeting(exercise: Exercise, sizes: Sequence[Phrase]) -> Expr:
    """They must be said to set out together, and the question must ask when they are next together."""
    asked = exercise.asked("when")
    units = {one.words[0].noun for one in sizes}
    exercise.require(len(units) == 1 and nouns(asked.words) <= units and not exercise.found("fewest"))
    exercise.require(not any(exercise.lexicon.is_a(token.text, "calendar") for token in exercise.tokens))
    exercise.require(not any(token.is_a("unit") and token.noun not in units for token in exercise.question))
    told = exercise.before(asked.place)
    exercise.require(not any(token.text in ("before", "after") for token in told[:-1]))
    later = [token for token in exercise.question if token.start >= asked.place[1]]
    exercise.require(_are_together(told) and (_are_together(later) or _meet(later)))
    exercise.require(len(sizes) == 2 or not (exercise.says("both") or any(token.text == "and" for token in later)))
    exercise.require(sizes[0].kind == "cycle" or exercise.found("start line"))
    return _multiple(exercise, sizes, "the time until they next fall together", *units)


def _are_together(tokens: Sequence[Token]) -> bool:
    words = {token.text for token in tokens}
    at_once = words & {"both", "all"} and words & {
        "today",
        "this",
        "just",
        "now",
        "again",
        "began",
        "start",
        "started",
        "next",
    }
    return bool(
        at_once
        or words & {"together", "simultaneously"}
        or ("same" in words and words & {"time", "day", "moment", "night"})
    )


def _meet(tokens: Sequence[Token]) -> bool:
    return any(token.text in ("meet", "coincide", "share", "both") for token in tokens)


def _even_packs(exercise: Exercise, sizes: Sequence[Phrase]) -> Expr:
    """The things of each kind, not the packs, nor the things of all kinds together."""
    asked = exercise.asked("fewest")
    noun, lexicon = head(asked.words), exercise.lexicon
    exercise.require(exercise.found("equal") and not exercise.found("when"))
    exercise.require(not any(token.text in ("left", "leftover", "extra", "spare") for token in exercise.scene))
    exercise.require(not any(token.value == "total" or token.text == "and" for token in exercise.rest_of_clause(asked)))
    exercise.require(not any(token.text == "total" for token in exercise.question if token.start > asked.place[0]))
    exercise.require(noun not in {one.words[0].noun for one in sizes} and not lexicon.is_a(noun, "general"))
    exercise.require(nouns(exercise.scene).isdisjoint(one.words[0].noun for one in sizes))
    told = exercise.before(asked.place)
    sized = {token.noun for one in sizes for token in exercise.sentence_of(one)}
    of_one_kind = noun in sized and not _names_both(told, noun) and not _is_a_kind(told, noun, lexicon)
    exercise.require(of_one_kind or (exercise.asks("each") and noun in nouns(told)))
    return _multiple(exercise, sizes, f"the fewest {lexicon.plural(noun)} that come out even", noun)


def _names_both(told: Sequence[Token], noun: str) -> bool:
    """Plain "pens" may be the red pens and the blue pens together."""
    kinds = {one.text for one, other in pairwise(told) if other.noun == noun and one.is_a("noun")}
    return len(kinds) > 1


def _is_a_kind(told: Sequence[Token], noun: str, lexicon: Lexicon) -> bool:
    return any(word != noun and lexicon.is_kind_of(word, noun) for word in nouns(told))


def _multiple(exercise: Exercise, sizes: Sequence[Phrase], meaning: str, unit: str) -> Expr:
    multiple = exercise.variable(meaning, unit, whole=True)
    value = Expr("lcm", tuple(map(exercise.given, sizes)))
    exercise.story.relate(multiple, value, "multiply", "least common multiple", *(one.place for one in sizes))
    return multiple


TOPIC = Topic(rule, frozenset(("every", "starting", "smallest", "least", "minimum", "lowest", "fewest")), read)
