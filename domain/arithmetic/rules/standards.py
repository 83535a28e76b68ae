"""What an amount is compared with: whatever follows "than" or "as"."""

from msgspec.structs import replace

from ..chart import Construction
from ..lexer import Token
from ..refusals import Place
from ..syntax import Amount, Clause, Part, Thing, Verb

rule = Construction("standards")


@rule("Standard -> [than|as] Compared @", "than Bo has")
@rule("Standard -> [compared] to|with Compared @", "compared to Bo")
def standard(word: Token, clause: Clause, place: Place) -> Part:
    return Part("standard", word.text, clause=clause, place=place)


@rule("Compared -> Phrase Adjunct* Standard?", "Bo on Monday")
@rule("Compared -> Quantity Adjunct* Standard?", "twice as many as Bo")
@rule("Compared -> Nominal Adjunct* Standard?", "the number of pens that Bo has")
def compared_thing(thing: Thing, parts: tuple[Part, ...], inner: Part | None) -> Clause | None:
    if len(set(thing.members)) < len(thing.members):
        return None
    return Clause(thing, None, (*parts, inner) if inner else parts)


@rule("Compared -> Subject Verb Object? Adjunct*", "he did on Monday")
def compared_clause(subject: Thing, verb: Verb, thing: Part | None, parts: tuple[Part, ...]) -> Clause | None:
    if thing and thing.thing and thing.thing.amount:
        return None
    return Clause(subject, verb, (thing, *parts) if thing else parts)


@rule("Compared -> [does|did|do|has|is] Phrase", "does Bo")
def compared_inverted(_: Token, subject: Thing) -> Clause:
    return Clause(subject)


@rule("Compared -> those that|who Verb Adjunct*", "those that left")
def compared_relative(verb: Verb, parts: tuple[Part, ...]) -> Clause:
    return Clause(None, verb, parts)


@rule("Compared -> Adjunct+", "on Monday")
def compared_setting(parts: tuple[Part, ...]) -> Clause:
    return Clause(None, None, parts)


@rule("Compared -> <base> <particle>? Adjunct* @", "give away", cost=3)
def compared_doing(verb: Token, particle: Token | None, parts: tuple[Part, ...], place: Place) -> Clause | None:
    """In "how many more did she pick than sell" the subject does both."""
    if verb.is_a("guessed") or verb.verb in ("be", "do", "have"):
        return None
    before = (Part("particle", particle.text, place=place),) if particle else ()
    return Clause(None, Verb(verb.verb), (*before, *parts))


@rule("Compared -> that|those of Phrase", "that of Bo", cost=-1)
@rule("Compared -> that of Indefinite", "that of a cap", cost=-1)
@rule("Compared -> there is|are|was|were of Phrase", "there are of hens", cost=-1)
def compared_of(thing: Thing) -> Clause:
    return Clause(thing)


@rule("Compared -> Agent? on|in|during? Earlier Together? @", "on the first two days combined", cost=-1)
def compared_earlier(agent: Clause | None, earlier: Thing, together: Token | None, place: Place) -> Clause | None:
    if earlier.amount and not together:
        return None
    return replace(agent or Clause(), parts=(Part("earlier", thing=earlier, place=place),))


@rule("Agent -> [he|she|they|it] Verb", "he did")
def agent(word: Token, verb: Verb) -> Clause:
    return Clause(Thing(word.text, kind="pronoun", plural=word.text == "they"), verb)


@rule("Earlier -> the previous|preceding|prior <time>", "the previous day")
@rule("Earlier -> the <time> before|prior", "the day before")
def period_before(period: Token) -> Thing | None:
    return None if period.plural else Thing(period.noun)


@rule("Earlier -> the first|previous|other <count> <time>", "the first two days")
def periods_before(number: Token, period: Token) -> Thing:
    return Thing(period.noun, plural=True, amount=Amount("number", number.number))


@rule("Together -> [combined|together|put_together|altogether]", "combined")
def together(word: Token) -> Token:
    return word
