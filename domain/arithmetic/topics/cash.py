"""What some coins and bills are worth, and how many of one kind make an amount. Every sentence is read in full."""

from fractions import Fraction
from functools import reduce
from itertools import pairwise
from math import prod
from typing import NamedTuple

from ..algebra import ONE, Expr, total
from ..chart import Construction
from ..lexer import Token
from ..meaning.money.coins import CENTS
from ..syntax import Number
from .spotting import Exercise, Topic

rule = Construction("coins and bills")

_EACH = CENTS | {"cent": 1, "dollar": 100}


class Cash(NamedTuple):
    """So `many` of a coin or a unit, or of a bill with that `face`. One that is not written is 1."""

    unit: str
    many: Token | None = None
    face: Token | None = None


Purse = tuple[Cash, ...]


class Said(NamedTuple):
    """`kind` is "held", "equal" or "asked". `piece` is what the cash is held in, is equal to, or is asked for in."""

    kind: str
    cash: Purse = ()
    piece: Cash | None = None


@rule("Piece -> [penny|pennies|nickel|nickels|dime|dimes|quarter|quarters|cent|cents|dollar|dollars]", "dimes")
@rule("Piece -> [dollar] bill|bills", "dollar bills")
def coin(word: Token) -> Cash:
    return Cash(word.noun or word.text)


@rule("Piece -> <count> -? dollar bill|bills", "five-dollar bills")
@rule("Piece -> <money> bill|bills", "$5 bills")
def bill(face: Token) -> Cash | None:
    return Cash("dollar", face=face) if face.value in ("", "dollar") else None


@rule("Cash -> [<count>|a] Piece", "3 dimes")
def counted(count: Token, piece: Cash) -> Cash:
    return piece._replace(many=count if count.number else None)


@rule("Cash -> <money>", "$2.50")
def money(amount: Token) -> Cash | None:
    return Cash("dollar", amount) if amount.value == "dollar" else None


@rule("More -> ,? and? Cash", "and 3 dimes")
def more(cash: Cash) -> Cash:
    return cash


@rule("Purse -> Cash More*", "a dime and 3 nickels")
def purse(first: Cash, others: Purse) -> Purse:
    return (first, *others)


@rule("Holder -> i|you|he|she", "she")
@rule("Holder -> <name>+", "Al")
@rule("Where -> in a|the|his|her|my|your <noun>+", "in her purse")
@rule("Where -> in all|total", "in all")
@rule("Where -> altogether", "altogether")
@rule("Have -> do|does|did Holder have", "does she have")
@rule("Have -> is|are that|this|there?", "is there")
@rule("Make -> are there? in", "are there in")
@rule("Make -> equal|equals|make|makes", "make")
@rule("Make -> is|are worth", "is worth")
@rule("Make -> is|are equal to", "are equal to")
@rule("Make -> are needed to make", "are needed to make")
@rule("Make -> does|would it take to make", "does it take to make")
def wording(*_: object) -> bool:
    return True


@rule("In -> ,? all? in Piece", "all in dimes")
@rule("In -> worth of Piece", "worth of dimes")
def held_in(piece: Cash) -> Cash:
    return piece


@rule("Said -> Holder has|have|had Purse In? Where?", "Al has 3 dimes in his purse")
@rule("Said -> [there] are|is Purse In? Where?", "there are 3 dimes in a jar")
def held(_: object, cash: Purse, piece: Cash | None, __: object) -> Said:
    return Said("held", cash, piece)


@rule("Said -> Cash Make Cash", "a dime is worth 10 cents")
def equal(one: Cash, _: object, other: Cash) -> Said:
    return Said("equal", (one,), other)


@rule("Said -> how many Piece Make Purse", "how many dimes make $2")
def how_many_make(piece: Cash, _: object, cash: Purse) -> Said:
    return Said("asked", cash, piece)


@rule("Said -> how many Piece is|are Purse worth?", "how many cents are 2 dimes worth")
def how_many_worth(piece: Cash, cash: Purse) -> Said:
    return Said("asked", cash, piece)


@rule("Said -> what is the total? value of Purse In?", "what is the value of 2 dimes in cents")
@rule("Said -> how much money? is|are Purse worth? In?", "how much are 2 dimes worth")
def worth(cash: Purse, piece: Cash | None) -> Said:
    return Said("asked", cash, piece)


@rule("Said -> how many Piece Have Where*", "how many dimes does he have")
def how_many_held(piece: Cash, *_: object) -> Said:
    return Said("asked", piece=piece)


@rule("Said -> how much money? Have Where*", "how much money does he have in all")
def how_much_held(*_: object) -> Said:
    return Said("asked")


@rule("Next -> ,? if? Said", ", how much money is there")
def following(said: Said) -> Said:
    return said


@rule("Sentence -> Next+ ??", "if I have 3 dimes, how much money do I have")
def sentence(said: tuple[Said, ...]) -> tuple[Said, ...]:
    return said


def read(exercise: Exercise) -> Expr:
    told, asked = _told_and_asked(exercise)
    piece = asked.piece or Cash("dollar")
    if told.kind == "held" and told.piece:
        _confirm(exercise, told.piece, piece)
    elif told.kind == "held":
        # "$2 and 3 dimes" says how many cents someone has, but not how many nickels.
        exercise.require(asked.piece is None or (piece.unit == "cent" and not _has_cents(told.cash)))
    exercise.require(asked.piece or not _has_cents(told.cash))
    counted = piece.face is not None or piece.unit in CENTS
    unit = "bill" if piece.face else piece.unit
    result = exercise.variable("the number of them" if counted else "the value", unit, whole=counted)
    value = total([_worth(exercise, one) for one in told.cash])
    value = value if _cents(piece) == 1 else value / _worth(exercise, piece)
    exercise.story.relate(result, value, "divide", "unit conversion", (0, exercise.story.question[1]))
    return result


def _told_and_asked(exercise: Exercise) -> tuple[Said, Said]:
    """What gives the cash, which may be the question itself, and the question."""
    parses: list[list[tuple[Said, ...]]] = [chart.readings("Sentence") for chart in exercise.charts]
    exercise.require(all(len(found) == 1 for found in parses) and _has_one_holder(exercise))
    said = [one for found in parses for one in found[0]]
    for one in said:
        if one.kind == "equal" and one.piece:
            _confirm(exercise, one.cash[0], one.piece)
    asked = [one for one in said if one.kind == "asked"]
    told = [one for one in said if one.cash and one.kind != "equal"]
    exercise.require(len(asked) == len(told) == 1)
    return told[0], asked[0]


def _has_one_holder(exercise: Exercise) -> bool:
    """At most one person and one place."""
    tokens = exercise.tokens
    names = {token.text for token in tokens if token.is_a("name") or token.text in ("i", "you")}
    places = {other.text for one, other in pairwise(tokens) if one.text in ("a", "the", "his", "her", "my", "your")}
    return len(names - {"mr", "mrs", "ms"}) < 2 and len(places - TOPIC.rules.words) < 2


def _has_cents(purse: Purse) -> bool:
    return any(cash.unit == "cent" for cash in purse)


def _numbers(cash: Cash) -> list[Number]:
    return [token.number for token in (cash.many, cash.face) if token and token.number]


def _cents(cash: Cash) -> Fraction:
    return prod((number.value for number in _numbers(cash)), start=Fraction(_EACH[cash.unit]))


def _worth(exercise: Exercise, cash: Cash) -> Expr:
    """In cents."""
    story, each = exercise.story, _EACH[cash.unit]
    factors = [story.number(number) for number in _numbers(cash)]
    factors += [story.defined(Fraction(each), f"1 {cash.unit} = {each} cents")] if each > 1 else []
    return reduce(Expr.__mul__, factors or [ONE])


def _confirm(exercise: Exercise, one: Cash, other: Cash) -> None:
    """ "A dime is worth 10 cents" only repeats a definition, and the dimes of "$2 in dimes" are those asked for."""
    exercise.require(_cents(one) == _cents(other))
    for number in (*_numbers(one), *_numbers(other)):
        exercise.story.confirm(number)


TOPIC = Topic(rule, frozenset((*CENTS, "pennies", "nickels", "dimes", "quarters", "bill", "bills")), read)
