"""The phrases of a problem that puts one stock into equal groups."""

from ..chart import Construction
from ..lexer import Token
from .spotting import Phrase, Words, with_things

rule = with_things(Construction("equal groups"))

_HOLDING = ("hold", "contain", "cost", "need", "require", "take", "seat", "carry", "transport", "fit", "use")


@rule("Count -> <count> Things?", "12 red tulips")
@rule("Count -> <count> identical Things", "12 identical pens")
def count(number: Token, things: Words | None) -> Phrase:
    return Phrase("count", number.number, things or ())


@rule("Count -> <count> equal Things", "7 equal groups")
def equal_groups(number: Token, things: Words) -> Phrase:
    return Phrase("equal count", number.number, things)


@rule("Count -> <money>", "$5")
def money(number: Token) -> Phrase:
    unit = Token(number.value, number.start, number.end, frozenset(("<noun>", "<unit>")), number.value)
    return Phrase("count", number.number, (unit,))


@rule("Phrase -> Count", "12 pens")
def unchanged(phrase: Phrase) -> Phrase:
    return phrase


@rule("Phrase -> a <count> - <noun> Things", "a 285-page book")
def sized_thing(number: Token, unit: Token, _: Words) -> Phrase:
    return count(number, (unit,))


@rule("Phrase -> Count in|on|for|to|into|inside? each|every|per Group?", "5 pens in each box")
@rule("Phrase -> Count in? a Period", "5 pens a day")
def size(amount: Phrase, group: Words | None) -> Phrase:
    return amount._replace(kind="size", per=group or ())


@rule("Group -> Things", "small box")
def group(things: Words) -> Words | None:
    return None if things[-1].plural and things[-1].text.endswith("s") else things


@rule("Group -> one", "one")
def any_group() -> Words:
    return ()


@rule("Period -> [day|week|hour|minute|month|trip]", "day")
def period(word: Token) -> Words:
    return (word,)


@rule("Phrase -> each|every Group Aside? Helper* <verb> exactly|only? Count Filled?", "each box can hold 5 pens")
def size_of_each(things: Words, _: object, __: object, verb: Token, amount: Phrase, ___: object) -> Phrase | None:
    return size(amount, things) if verb.verb in (*_HOLDING, "have", "get", "receive") else None


@rule("Phrase -> a|one Group Helper* <verb> exactly|only? Count Filled?", "a box can hold 5 pens")
def size_of_any(things: Words, _: object, verb: Token, amount: Phrase, __: object) -> Phrase | None:
    return size(amount, things) if verb.verb in _HOLDING and not verb.is_a("participle") else None


@rule("Phrase -> a|one Group can|could <base> Count Filled?", "a waiter can clear 5 plates", cost=-1)
def capacity_of_any(things: Words, _: Token, amount: Phrase, __: object) -> Phrase:
    return size(amount, things)


@rule("Phrase -> some? Things which|that Helper* <verb> Count Filled?", "jars which can hold 8 plums")
def size_of_such(things: Words, helpers: object, verb: Token, amount: Phrase, filled: object) -> Phrase | None:
    return size_of_any(things, helpers, verb, amount, filled) if things[-1].plural else None


@rule("Phrase -> Things of|with Count each", "cards with 4 stars each")
@rule("Phrase -> in|into Things of Count", "into groups of 9")
def size_of_groups(things: Words, amount: Phrase) -> Phrase | None:
    return size(amount, things) if things[-1].plural else None


@rule("Phrase -> each Group is|was Count long", "each plank is 4 feet long")
@rule("Phrase -> the capacity of a|each|one Group is|was Count", "the capacity of a tank is 9 gallons")
def measure_of_each(things: Words, amount: Phrase) -> Phrase:
    return size(amount, things)


@rule("Phrase -> takes|needs|costs|uses Count to make|fill|build|buy a|one|each Group", "takes 4 eggs to make a cake")
def size_of_one(amount: Phrase, things: Words) -> Phrase:
    return size(amount, things)


@rule("Aside -> in|on|of a|the Things", "in a lab")
@rule("Aside -> a|the|he|she Word? <present>", "a carpenter builds")
@rule("Helper -> can|could|will|would|should|must|only", "could")
@rule("Helper -> is|has|needs to", "is to")
@rule("Filled -> each", "each")
@rule("Filled -> at a time", "at a time")
@rule("Filled -> in|on it", "in it")
def padding(*_: object) -> bool:
    return True


@rule("Phrase -> how many Things?", "how many boxes")
@rule("Phrase -> how much Things?", "how much money")
def how_many(things: Words | None) -> Phrase:
    return Phrase("how many", words=things or ())


@rule("Phrase -> Least? how many more Things?", "how many more pens")
def how_many_more(_: object, things: Words | None) -> Phrase:
    return Phrase("how many more", words=things or ())


@rule("Least -> at least", "at least")
def least() -> bool:
    return True


@rule("Phrase -> equally|evenly", "evenly")
@rule("Phrase -> same|equal number|numbers|amount|amounts", "same number")
@rule("Phrase -> be equal", "be equal")
def equal() -> Phrase:
    return Phrase("equal")


@rule("Phrase -> as many Things? as he|she|they|possible could|can?", "as many pens as he could")
def as_many_as_possible(things: Words | None) -> Phrase:
    return Phrase("all it can", words=things or ())


@rule("Phrase -> the Group that|which is|was not full|filled", "the box that is not full")
@rule("Phrase -> the Group that|which is|was not fully|completely <participle>", "the bus that is not fully occupied")
def part_filled(things: Words, *_: Token) -> Phrase:
    return Phrase("last group", per=things)


@rule("Phrase -> not be? <participle>? in|on|into|to a full|complete? Group", "not be placed in a full jar")
def left_out(_: Token | None, things: Words) -> Phrase:
    return Phrase("left out", per=things)


@rule("Phrase -> not have any extra|extras|left|leftovers over?", "not have any extra")
def none_spare() -> Phrase:
    return Phrase("equal")


@rule("Phrase -> to make sure", "to make sure")
def scene() -> Phrase:
    return Phrase("scene")


@rule("Phrase -> some Things", "some baskets")
def some(things: Words) -> Phrase:
    return Phrase("some", words=things)


@rule("Phrase -> [per] Group", "per round")
def per_group(word: Token, things: Words) -> Phrase:
    return Phrase("per", words=(word, *things))
