"""The single parts of a clause: objects, prepositional phrases, rates, times, adverbs and purposes."""

from msgspec.structs import replace

from ..chart import Construction
from ..lexer import Token
from ..refusals import Place
from ..syntax import (
    RESPECTIVELY,
    Amount,
    Clause,
    Part,
    Thing,
    Verb,
    has_amount,
)

rule = Construction("parts of a clause")

Parts = tuple[Part, ...]
PERIODS = ("hour", "day", "week", "month", "year", "morning", "afternoon", "evening", "night")
_SUBJECT_ONLY = ("he", "she", "they", "i", "we")
_NO_NOUNS = ("cost", "total", "early", "late")


@rule("Object -> Phrase @", "the pens")
@rule("Object -> Quantity @", "3 pens")
def direct_object(thing: Thing, place: Place) -> Part | None:
    return None if thing.kind == "pronoun" and thing.head in _SUBJECT_ONLY else Part("object", thing=thing, place=place)


@rule("Adjunct -> <preposition> Object @", "to her brother")
@rule("Adjunct -> [inside|outside] of Object @", "inside of it")
@rule("Adjunct -> [out|away|off] of|from Object @", "out of the box")
def phrase(word: Token, inner: Part, place: Place) -> Part | None:
    amount = inner.thing.amount if inner.thing else None
    if word.text in ("up", "down", "off") and is_adverb(inner.thing):
        return None
    if word.text == "as" and not (amount and amount.number and amount.number.form == "implied"):
        return None
    return Part("phrase", word.text, inner.thing, place=place)


@rule("Adjunct -> ,? respectively", "respectively")
def respectively() -> Part:
    return RESPECTIVELY


@rule("Adjunct -> as Noun @", "as gifts", cost=3)
def in_the_role(thing: Thing, place: Place) -> Part:
    return Part("phrase", "as", thing, place=place)


@rule("Adjunct -> of Measure @", "of 5 pens")
def holding(thing: Thing, place: Place) -> Part:
    return Part("phrase", "of", thing, place=place)


@rule("Adjunct -> per Stuff @", "per box")
@rule("Adjunct -> each|every Stuff @", "each game", cost=1)
@rule("Adjunct -> per|every Measure @", "every 2 weeks")
@rule("Adjunct -> for|in|on every Measure @", "for every 3 pens")
def per(thing: Thing, place: Place) -> Part:
    return Part("per", thing=thing, place=place)


@rule("Adjunct -> to the <unit> @", "to the gallon", cost=-1)
@rule("Adjunct -> each|every|per|a <time> @", "every week", cost=-1)
def per_unit(unit: Token, place: Place) -> Part | None:
    ordinal = unit.text == "second"
    return None if unit.plural or ordinal else Part("per", thing=Thing(unit.noun), place=place)


@rule("Adjunct -> at a time @", "at a time", cost=-1)
def at_a_time(place: Place) -> Part:
    return Part("per", thing=Thing("time", determiner="each"), place=place)


@rule("Adjunct -> a Stuff @", "a day", cost=1)
def per_a(thing: Thing, place: Place) -> Part | None:
    return None if thing.words or thing.size or thing.plural else Part("per", "a", thing, place=place)


@rule("Adjunct -> <period> @", "daily")
def per_period(word: Token, place: Place) -> Part:
    return Part("per", thing=Thing(word.value), place=place)


@rule("Adjunct -> each|apiece @", "each")
@rule("Adjunct -> a piece @", "a piece")
def each(place: Place) -> Part:
    return Part("mark", "each", place=place)


@rule("Adjunct -> <mark>|<harmless> @", "in total")
@rule("Adjunct -> [first] @", "first", cost=1)
def mark(word: Token, place: Place) -> Part:
    return Part("mark", word.value, place=place)


@rule("Adjunct -> <particle> @", "away", cost=2)
@rule("Adjunct -> [to|with|for|through|by] @", "with", cost=7)
def particle(word: Token, place: Place) -> Part:
    return Part("particle", word.text, place=place)


@rule("Adjunct -> [before] @", "before", cost=2)
@rule("Adjunct -> [after] @", "after", cost=7)
def before_or_after(word: Token, place: Place) -> Part:
    return Part("mark", "before" if word.text == "before" else "then", place=place)


@rule("Adjunct -> [early|late] @", "early", cost=1)
def early_or_late(word: Token, place: Place) -> Part:
    return at_time(Thing(word.text), place)


@rule("Adjunct -> Time @", "last week")
def at_time(thing: Thing, place: Place) -> Part:
    return Part("phrase", "on", thing, place=place)


@rule("Time -> [this|that|last|next] <time>", "this morning")
@rule("Time -> the [next|following|previous|first|second|third|fourth|last|same] <time>", "the next day")
@rule("Time -> <day> <time>", "yesterday morning")
def time_phrase(which: Token, word: Token) -> Thing:
    return Thing(word.noun, (which.text,))


@rule("Time -> <day>", "yesterday")
@rule("Time -> [monday|tuesday|wednesday|thursday|friday|saturday|sunday]", "Monday", cost=1)
@rule("Base -> <day>", "yesterday", cost=1)
def day(word: Token) -> Thing:
    return Thing(word.text)


@rule("Adjunct -> Measure [ago|later] @", "3 years ago")
@rule("Adjunct -> in? Measure from [now|today] @", "3 years from now")
@rule("Adjunct -> Indefinite [ago|later] @", "a year ago")
def time_shift(thing: Thing, word: Token, place: Place) -> Part:
    return Part("phrase", "ago" if word.text == "ago" else "hence", thing, place=place)


@rule("Adjunct -> Occasions", "3 times")
@rule("Adjunct -> Relative", "that he bought", cost=2)
def as_adjunct(part: Part) -> Part:
    return part


@rule("Occasions -> <count> times @", "3 times", cost=3)
@rule("Occasions -> <multiple> @", "twice", cost=3)
def occasions(number: Token, place: Place) -> Part | None:
    if number.text in ("double", "triple", "quadruple"):
        return None
    return Part("phrase", "", Thing("occasion", plural=True, amount=Amount("number", number.number)), place=place)


@rule("Adjunct -> <count> to a Noun @", "4 to a box", cost=2)
def so_many_to(number: Token, holder: Thing, place: Place) -> Part:
    each = Part("phrase", "in", replace(holder, determiner="each"), place=place)
    return Part("phrase", "with", Thing(amount=Amount("number", number.number), parts=(each,)), place=place)


@rule("Adjunct -> Measure per|a|each|every <time> @", "5 days a week", cost=1)
def schedule(thing: Thing, period: Token, place: Place) -> Part | None:
    if thing.head not in ("day", "hour", "minute", "week", "night", "month"):
        return None
    return Part("phrase", "for", replace(thing, parts=(Part("per", thing=Thing(period.noun)),)), place=place)


@rule("Infinitive -> [to] <harmless>?", "to")
@rule("Infinitive -> in order [to]", "in order to", cost=-1)
@rule("Infinitive -> so as [to]", "so as to")
def infinitive(to: Token, _: Token | None = None) -> Token:
    return to


@rule("Adjunct -> Infinitive <base> up|out|off|down? Object? @", "to bake a cake")
@rule("Adjunct -> Infinitive be|get <participle> up|out|off|down? Object? @", "to be washed", cost=3)
@rule("Adjunct -> [by|from|after|before|while|when] <ing> up|out? Object? @", "by washing cars")
@rule("Adjunct -> [after|before] being <participle> up|out? Object? @", "after being washed", cost=-1)
@rule("Adjunct -> [for] <ing> up|out? Object @", "for raking leaves")
@rule("Adjunct -> [for|on|in]? <ing> up|out? Object? @", "playing chess", cost=1)
def doing(word: Token | None, verb: Token, inner: Part | None, place: Place) -> Part | None:
    """With an amount, "after eating 3" is a clause of its own."""
    if inner is None and (verb.text == "be" or (verb.is_a("guessed") and verb.is_a("base"))):
        return None
    if inner and (is_adverb(inner.thing) or (word and word.text == "after" and has_amount(inner.thing))):
        return None
    action = Clause(verb=Verb(verb.verb))
    return Part("doing", word.text if word else "", inner.thing if inner else None, action, place)


@rule("Adjunct -> <participle> @", "stored", cost=3)
def done(verb: Token, place: Place) -> Part | None:
    return None if verb.is_a("present") or verb.is_a("function") else doing(None, verb, None, place)


@rule("Relative -> that|which? Phrase Verb @", "that he bought")
@rule("Relative -> that|which? Indefinite Verb @", "that a boy bought", cost=3)
@rule("Relative -> that|which? Phrase Verb out|up|into|at|from @", "that he is checking out", cost=6)
@rule("Relative -> that|which? Counted Verb @", "that the 3 boys bought", cost=1)
def object_relative(subject: Thing, verb: Verb, place: Place) -> Part | None:
    if not all(map(_can_lead, subject.members or (subject,))) or verb.lemma == "decide":
        return None
    return Part("relative", clause=Clause(subject, verb), place=place)


def _can_lead(subject: Thing) -> bool:
    if subject.kind == "pronoun":
        return subject.head not in ("us", "him", "her", "them", "me", "his")
    return subject.kind != "noun" or bool(subject.determiner)


@rule("Relative -> that|which|who Verb Phrase? @", "who like tea")
@rule("Relative -> who Verb up Phrase? @", "who showed up", cost=1)
def subject_relative(verb: Verb, thing: Thing | None, place: Place) -> Part:
    parts = (Part("object", thing=thing),) if thing else ()
    return Part("relative", clause=Clause(None, verb, parts), place=place)


def is_adverb(thing: Thing | None) -> bool:
    """The last word of "went home", "thrown back" or "picked up total" names no thing."""
    if thing is None or thing.determiner or thing.plural or thing.content:
        return False
    if thing.amount:
        return thing.head in ("back", "inside", "outside") and not thing.words
    return thing.head == "back" or (not thing.words and thing.head in ("home", "inside", "outside", *_NO_NOUNS))
