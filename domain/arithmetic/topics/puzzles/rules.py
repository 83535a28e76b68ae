"""What a puzzle says: an equation, a step such as "then she doubles it", or a question."""

from typing import NamedTuple

from ...lexer import Token
from .values import (
    DIFFERENCE,
    NUMBER,
    RESULT,
    REVERSED,
    SUM,
    THE_ONE,
    Value,
    defined,
    of_all,
    rule,
    written,
)

__all__ = ["Said", "Sentence", "rule"]


class Said(NamedTuple):
    """An `equation` has both sides, and a `question` asks for the left. A `reversal` is a step or a step's outcome.

    A `step` applies its `sign` and the right to the left, which is the result so far unless the step is the first.
    """

    kind: str
    left: Value = RESULT
    right: Value = RESULT
    sign: str = ""


Sentence = tuple[Said, ...]

_ADD = "add|adds|added|adding"
_SUBTRACT = "subtract|subtracts|subtracted|subtracting"
_TAKE = "take|takes|took|taking"
_SIGNS = {"mul": "*", "div": "/", "inc": "+", "dec": "-", "red": "-"}
_BY = "|".join(
    (
        "multiply|multiplies|multiplied|multiplying",
        *(f"{stem}e|{stem}es|{stem}ed|{stem}ing" for stem in ("divid", "increas", "decreas")),
    )
)
_SCALE = "|".join(f"{stem}e|{stem}es|{stem}ed|{stem}ing" for stem in ("doubl", "tripl", "halv"))
_PUT = "put|puts|enter|enters|entered"
_COME = "come|comes|came"


@rule("Equals -> is|was|equals|gives|becomes|makes", "is")
@rule("Equals -> is equal to", "is equal to")
@rule("Equals -> is the same as", "is the same as")
@rule("Equals -> will|would be", "will be")
@rule("Doer -> i|you|we|he|she|it|they", "she")
@rule("Doer -> <name>+", "Al")
@rule("Doer -> Machine", "the machine")
@rule("Machine -> <name> 's number|function|math? machine", "Al's machine")
@rule("Machine -> a|the|this|my|his|her number|function|math? machine", "a number machine")
@rule("Into -> in|into Machine?", "into the machine")
@rule("Out -> out of Machine", "out of the machine")
@rule("Out -> out", "out")
@rule("Gets -> Doer? will? get|gets|got|obtain|obtains|gives|becomes", "we get")
@rule("Gets -> to get|obtain|make|give", "to get")
@rule("Gets -> Doer? end|ends|ended up? with", "she ends up with")
@rule("Gets -> Doer am|is|are|was left with", "you are left with")
@rule("Thinks -> am|is|was? think|thinks|thought|thinking of", "thinks of")
@rule("Thinks -> pick|picks|picked|choose|chooses|chose|take|takes|took|consider", "picked")
@rule("Thinks -> start|starts|started|begin|begins|began with", "starts with")
@rule("Algebra -> a|the|suitable|single|linear|simple|algebraic|variable|equation|equations", "equation")
@rule("Helper -> do|does|did|will|would|am|is|was", "did")
def wording(*_: object) -> bool:
    return True


@rule("Said -> Value Equals Value", "twice a number is 8")
def equation(left: Value, _: object, right: Value) -> Said:
    return Said("equation", left, right)


@rule("Said -> Value exceeds Value by Atom", "a number exceeds 4 by 3")
def exceeds(left: Value, right: Value, excess: Value) -> Said:
    return Said("equation", left, Value("+", (right, excess)))


@rule("Said -> Group? add up? to Atom", "two numbers add up to 9")
def adding_up(_: object, value: Value) -> Said:
    return Said("equation", SUM, value)


@rule("Said -> Group? differ by Atom", "two numbers differ by 9")
def differing(_: object, value: Value) -> Said:
    return Said("equation", DIFFERENCE, value)


@rule("Said -> Group? that|which? have|with? a [sum|total|product|difference] of Atom", "two numbers have a sum of 9")
def having(_: object, word: Token, value: Value) -> Said:
    return Said("equation", of_all(word), value)


@rule("Said -> one Equals Value", "one is twice the other", cost=-1)
def one_is(_: object, value: Value) -> Said:
    return Said("equation", THE_ONE, value)


@rule("Said -> i am Value", "I am 3 less than 9")
@rule("Said -> i have Places", "I have 4 tens and 2 ones")
def i_am(value: Value) -> Said:
    return Said("equation", NUMBER, value) if value != NUMBER else Said("nothing")


@rule("Said -> Atom has Places", "a number has 4 tens and 2 ones")
@rule("Said -> Atom is made up? of Places", "a number is made of 4 tens and 2 ones")
def made_of(left: Value, right: Value) -> Said:
    return Said("equation", left, right)


@rule("Said -> Term is? divided by Atom ,? Gives quotient is|of? Atom and|with Gives? remainder is|of? Atom",
      "a number divided by 5 gives a quotient of 9 and a remainder of 2")  # fmt: skip
def with_remainder(whole: Value, divisor: Value, _: object, quotient: Value, __: object, rest: Value) -> Said | None:
    sound = divisor.number and rest.number and rest.number.value < divisor.number.value
    return Said("equation", whole, Value("+", (Value("*", (divisor, quotient)), rest))) if sound else None


@rule("Gives -> gives|leaves? a|the", "gives a")
def gives() -> bool:
    return True


@rule("Length -> a|the <count> -? <unit> -? long? Noun+ Stuff?", "a 40-foot rope")
@rule("Length -> a|the Noun+ Stuff? that|which? is|measuring? <count> <unit> long?", "a board 34 inches long")
@rule("Length -> a|the Noun+ of length <count> <unit>", "a wire of length 9 feet")
def length(*found: object) -> Value:
    return next(written(one) for one in found if isinstance(one, Token) and one.number)


@rule("Noun -> <noun>|<verbal-noun>", "rope")
@rule("Stuff -> of Noun", "of rope")
@rule("InTwo -> into|in <count> pieces|parts", "into two pieces")
def stuff(*_: object) -> bool:
    return True


@rule("Said -> Length is|was cut|divided|split|broken InTwo", "a 40-foot rope is cut into two pieces")
@rule("Said -> Doer? cut|cuts|divide|divides|divided Length InTwo", "he cut a 40-foot rope into two pieces")
@rule("Said -> Doer? divide|divides|divided|split Atom InTwo", "divide 40 into two parts")
def cut_in_two(*found: object) -> Said:
    return Said("equation", SUM, next(one for one in found if isinstance(one, Value)))


@rule("Operand -> it|this|that", "it", cost=-2)
@rule("Operand -> the|this|that sum|product|difference|quotient|total", "the sum", cost=-2)
def so_far() -> Value:
    return RESULT


@rule("Operand -> Value", "twice a number")
@rule("To -> to Operand", "to it")
@rule("From -> away? from Operand", "from it")
def operand(value: Value) -> Value:
    return value


@rule(f"Step -> {_ADD} up? Term more? To?", "add 3 to it")
@rule("Said -> Term is|was then? added To?", "3 is added to a number")
def add(amount: Value, base: Value | None) -> Said:
    return Said("step", base or RESULT, amount, "+")


@rule(f"Step -> {_SUBTRACT} Term From?", "subtract 3 from it")
@rule(f"Step -> {_TAKE} away Term From?", "take away 3")
@rule(f"Step -> {_TAKE} Term From", "take 3 from it")
@rule("Said -> Term is|was then? subtracted|taken away? From?", "3 is taken from a number")
def subtract(amount: Value, base: Value | None) -> Said:
    return Said("step", base or RESULT, amount, "-")


@rule(f"Step -> [{_BY}] Operand? by Atom", "multiply it by 3")
def by(verb: Token, base: Value | None, amount: Value) -> Said:
    return Said("step", base or RESULT, amount, _SIGNS[verb.text[:3]])


@rule("Said -> Operand is|was then? Sign Term", "a number is divided by 3")
def passive(base: Value, sign: str, amount: Value) -> Said:
    return Said("step", base, amount, sign)


@rule("Next -> ,? and? then Sign Term", "and then divided by 3")
def passive_again(sign: str, amount: Value) -> Said:
    return passive(RESULT, sign, amount)


@rule(f"Step -> [{_SCALE}|<multiple>] Operand?", "doubles it")
def scale(verb: Token, base: Value | None) -> Said | None:
    name = next((word for word in ("double", "triple", "halve") if word[:4] == verb.text[:4]), None)
    amount = written(verb) if verb.number else defined(name or "")
    return Said("step", base or RESULT, amount, "/" if name == "halve" else "*") if name else None


@rule("Said -> Operand is|was then? [doubled|tripled|halved]", "a number is doubled")
def scaled(base: Value, verb: Token) -> Said | None:
    return scale(verb, base)


@rule("Said -> TheDigits are|get reversed|interchanged|swapped", "the digits are reversed")
def reversing(_: object) -> Said:
    return Said("reversal", RESULT, REVERSED)


@rule("Said -> Doer? will|then|first? Step", "she then adds 3")
def step(_: object, said: Said) -> Said:
    return said


@rule("Said -> Doer? Thinks Value", "I think of a number")
def start(_: object, __: object, value: Value) -> Said:
    return Said("step", value)


@rule(f"Said -> Doer {_PUT} in? a new|secret? number Into?", "she put a number into the machine")
@rule("Said -> Doer has|have|had <count> pieces Stuff?", "Al has two pieces of rope")
@rule("Said -> there are Group", "there are three consecutive numbers")
@rule("Said -> in a Digits number", "in a two-digit number")
@rule("Said -> write|form|create|frame|make Algebra+", "write an algebraic equation")
@rule("Said -> choose|use|define Algebra+", "choose a suitable variable")
@rule("Said -> solve it? to?", "solve it")
def nothing(*_: object) -> Said:
    return Said("nothing")


@rule("Named -> the? number? <count>", "the number 5")
def named(token: Token) -> Value:
    return written(token)


@rule(f"Said -> Doer {_PUT} in? Named Into?", "I put in the number 5")
@rule("Said -> Named is|was|goes|went put? Into", "5 is put into the machine")
def put_in(*found: object) -> Said:
    return Said("equation", NUMBER, next(one for one in found if isinstance(one, Value)))


@rule("Said -> Gets Value", "we get 9")
@rule(f"Said -> Named {_COME} Out", "the number 9 came out")
def outcome(*found: object) -> Said:
    return Said("equation", RESULT, next(one for one in found if isinstance(one, Value)))


@rule("Said -> find|determine|calculate out? Value", "find the number")
@rule("Said -> solve for Value", "solve for the number")
@rule("Said -> what is|was Value", "what is the number", cost=-1)
@rule("Said -> how long is|was Atom", "how long is the shorter piece")
def question(value: Value) -> Said:
    return Said("question", value)


@rule("Said -> what|which number am|is i|it|this", "what number am I", cost=-1)
@rule("Said -> what|which number Helper Doer Thinks", "what number did she think of")
@rule(f"Said -> what|which number Helper? Doer? {_PUT} Into", "what number was put in")
@rule(f"Said -> what|which number do you think Doer {_PUT} Into", "what number do you think Al put in")
def asks_the_number(*_: object) -> Said:
    return Said("question", NUMBER)


@rule(f"Said -> what|which number? will|would? {_COME} Out", "what number comes out")
@rule("Said -> what|which number? Helper Doer Gets", "what do you get")
def asks_the_result(*_: object) -> Said:
    return Said("question", RESULT)


@rule("Said -> what number? must|should|can be [added|subtracted|taken] to|from Term", "what must be added to 4")
@rule("Said -> by what number must|should Term be [multiplied|divided]", "by what number must 4 be divided")
def by_what(one: Token | Value, other: Token | Value) -> Said | None:
    verb, base = (one, other) if isinstance(one, Token) else (other, one)
    if not isinstance(verb, Token) or not isinstance(base, Value):
        return None
    return Said("step", base, NUMBER, {"added": "+", "multiplied": "*", "divided": "/"}.get(verb.text, "-"))


@rule("Next -> ,? and|so|such? that? then|next|finally? ,? if|when? Said", "and then she adds 3")
def following(said: Said) -> Said:
    return said


@rule("Sentence -> Next+ ??", "twice a number is 8, find the number")
def sentence(said: Sentence) -> Sentence:
    return said
