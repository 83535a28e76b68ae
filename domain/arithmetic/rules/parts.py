"""What follows a verb or opens a clause: objects, prepositional phrases, rates, adverbs and purposes."""

from itertools import pairwise

from msgspec.structs import replace

from ..chart import Construction
from ..lexer import Token
from ..refusals import Place
from ..syntax import MEASURE_NOUNS, RESPECTIVELY, Amount, Clause, Part, Thing, Verb, has_amount

rule = Construction("parts of a clause")

Parts = tuple[Part, ...]
PERIODS = ("hour", "day", "week", "month", "year", "morning", "afternoon", "evening", "night")


@rule("Object -> Phrase @", "the pens")
@rule("Object -> Quantity @", "3 pens")
def direct_object(thing: Thing, place: Place) -> Part | None:
    return None if thing.kind == "pronoun" and thing.head in _SUBJECT_ONLY else Part("object", thing=thing, place=place)


_SUBJECT_ONLY = ("he", "she", "they", "i", "we")


@rule("Adjunct -> <preposition> Object @", "to her brother")
@rule("Adjunct -> [inside|outside] of Object @", "inside of it")
@rule("Adjunct -> [out|away|off] of|from Object @", "out of the box")
def phrase(word: Token, inner: Part, place: Place) -> Part | None:
    amount = inner.thing.amount if inner.thing else None
    if word.text in ("up", "down", "off") and _is_adverb(inner.thing):
        return None
    if word.text == "as" and not (amount and amount.number and amount.number.form == "implied"):
        return None
    return Part("phrase", word.text, inner.thing, place=place)


@rule("Adjunct -> at a|the average|constant|steady? rate|speed|pace of Measure @", "at a rate of 3 miles", cost=-1)
def at_a_rate(thing: Thing, place: Place) -> Part:
    return Part("phrase", "at", thing, place=place)


@rule("Adjunct -> <preposition> [the|a|his|her|their] Loose+ @", "for the schools basketball team", cost=8)
def loose_phrase(word: Token, determiner: Token, words: tuple[Token, ...], place: Place) -> Part | None:
    """Words that no rule makes a noun phrase of still name a setting, if nothing among them could count or act."""
    *others, last = words
    measuring = any(one.is_a("unit") or one.is_a("operator") or one.is_a("mark") for one in words)
    if not others or measuring or not (last.is_a("noun") or last.is_a("verbal-noun")) or last.is_a("time"):
        return None
    owner = None if determiner.text in ("the", "a") else Thing(determiner.text, kind="pronoun")
    names = tuple(one.noun for one in others if one.text != "'s")
    thing = Thing(last.noun, names, plural=last.plural, determiner="the", possessor=owner)
    return Part("phrase", word.text, thing, place=place)


@rule("Loose -> <noun>|<verbal-noun>|<name>|<ordinal>|'s", "schools")
def loose_word(word: Token) -> Token:
    return word


@rule("Adjunct -> ,? named|called Names @", "named Tom and Bo", cost=-1)
@rule("Adjunct -> ,|: Names @", ", Tom and Bo", cost=5)
def naming(names: Thing, place: Place) -> Part:
    return Part("names", thing=names, place=place)


@rule("Names -> Name Listed* ,? and Name", "Tom, Ann and Bo")
def names(first: Thing, middle: tuple[Thing, ...], last: Thing) -> Thing:
    return Thing(kind="group", plural=True, members=(first, *middle, last))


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


@rule("Time -> the <time> before", "the week before", cost=1)
def time_before(word: Token) -> Thing:
    return Thing(word.noun, ("previous",))


@rule("Time -> <day>", "yesterday")
@rule("Time -> [monday|tuesday|wednesday|thursday|friday|saturday|sunday]", "Monday", cost=1)
@rule("Base -> <day>", "yesterday", cost=1)
def day(word: Token) -> Thing:
    return Thing(word.text)


@rule("Adjunct -> the [first|next|last|past] <count> <time> @", "the next 2 days", cost=3)
def duration(which: Token, number: Token, unit: Token, place: Place) -> Part:
    days = Thing(unit.noun, (which.text,), plural=True, determiner="the", amount=Amount("number", number.number))
    return Part("phrase", "for", days, place=place)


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
    if inner and (_is_adverb(inner.thing) or (word and word.text == "after" and has_amount(inner.thing))):
        return None
    action = Clause(verb=Verb(verb.verb))
    return Part("doing", word.text if word else "", inner.thing if inner else None, action, place)


@rule("Adjunct -> [to]? <two-object> Simple Gift @", "to buy her friends snacks", cost=4)
def doing_for(word: Token | None, verb: Token, receiver: Thing, gift: Thing, place: Place) -> Part | None:
    if not verb.is_a("base" if word else "ing") or (receiver.kind == "noun" and not receiver.determiner):
        return None
    gift = replace(gift, parts=(Part("phrase", "for", receiver, place=place),))
    return doing(word, verb, Part("object", thing=gift), place)


@rule("Gift -> Indefinite", "a bath")
@rule("Gift -> Noun", "snacks")
def gift(thing: Thing) -> Thing:
    return thing


@rule("Adjunct -> <noun> <ing> @", "scuba diving", cost=6)
def pastime(kind: Token, verb: Token, place: Place) -> Part | None:
    return None if kind.plural else Part("doing", "", Thing(kind.noun), Clause(verb=Verb(verb.verb)), place)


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


@rule("Particle -> <particle> @", "away")
@rule("Particle -> [rid] of @", "rid of")
def verb_particle(word: Token, place: Place) -> Part:
    return Part("particle", word.text, place=place)


_NO_NOUNS = ("cost", "total", "early", "late")
_PLACING = ("in", "on", "over", "around", "outside", "inside", "along")


@rule("Complement -> Particle? <harmless>|<mark>? only|just|exactly? Object Adjunct*", "away 3 pens to Bo")
def one_object(before: Part | None, word: Token | None, first: Part, parts: Parts) -> Parts | None:
    thing = first.thing or Thing()
    if word and word.value:
        if word.text in ("remaining", "total", "left", "next", "combined", "leftover") or not thing.amount:
            return None
        parts = (*parts, Part("mark", word.value))
    placed = before and before.word in _PLACING and (not thing.amount or thing.head in PERIODS)
    if _is_adverb(thing) or placed or is_miscompared(thing, parts) or not _follow_well((first, *parts)):
        return None
    if thing.whole and _is_cut_wrongly(thing.whole, parts):
        return None
    return (before, first, *parts) if before else (first, *parts)


def _is_adverb(thing: Thing | None) -> bool:
    """The last word of "went home", "thrown back" or "picked up total" names no thing."""
    if thing is None or thing.determiner or thing.amount or thing.plural or thing.content:
        return False
    return thing.head == "back" or (not thing.words and thing.head in ("home", "inside", "outside", *_NO_NOUNS))


def is_miscompared(thing: Thing, following: Parts) -> bool:
    """After "twice as many", "as" begins the standard and is no preposition."""
    return thing.amount is not None and thing.amount.kind == "scale" and any(part.word == "as" for part in following)


def _follow_well(parts: Parts) -> bool:
    """ "A bath" is a rate only after an amount, and "he has to pay $5" is no relative clause."""
    for earlier, part in pairwise(parts):
        if (part.role, part.word) == ("per", "a") and earlier.role == "doing" and not _has_amount(earlier):
            return False
        having = earlier.role == "relative" and earlier.clause and (earlier.clause.verb or Verb("")).lemma == "have"
        if having and (part.role, part.word) == ("doing", "to") and has_amount(part.thing):
            return False
    return True


def _is_cut_wrongly(whole: Thing, following: Parts) -> bool:
    """In "half of the money he earned on a hat", "he earned" belongs to the money and the hat to the clause."""
    if whole.head not in MEASURE_NOUNS and whole.parts and whole.parts[0].role in ("phrase", "doing"):
        return bool(whole.parts[0].word) or whole.parts[-1].role == "phrase"
    relative = any(part.role == "relative" for part in (*whole.parts, *following))
    return whole.head in (*MEASURE_NOUNS, "money") and relative and bool(following)


@rule("Complement -> Object Particle? <harmless>? Quantity Adjunct* @", "Bo 3 pens", cost=1)
def two_objects(
    receiver: Part, between: Part | None, _: Token | None, thing: Thing, parts: Parts, place: Place
) -> Parts | None:
    if receiver.thing is None:
        return None
    bare = receiver.thing.kind == "noun" and not receiver.thing.determiner and not _has_amount(receiver)
    if bare and not (receiver.thing.plural and thing.head == "dollar"):
        return None
    if receiver.thing.head == "dollar" or (_has_amount(receiver) and not receiver.thing.head):
        return None
    given = Part("object", thing=thing, place=(receiver.place[1] + 1, parts[0].place[0] if parts else place[1]))
    return (replace(receiver, role="phrase", word="dative"), *([between] if between else []), given, *parts)


@rule("Complement -> Adjunct+", "for 3 hours")
def no_object(parts: Parts) -> Parts | None:
    return None if parts[0].word in ("up", "off", "down") and _has_amount(parts[0]) else parts


def _has_amount(part: Part) -> bool:
    return part.thing is not None and part.thing.amount is not None
