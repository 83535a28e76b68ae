"""Clauses that depend on another: relative, participial and reported clauses."""

from msgspec.structs import replace

from ..chart import Construction
from ..lexer import Token
from ..refusals import Place
from ..syntax import FRONTED, LAST_SUBJECT, Clause, Part, Thing, Verb, any_amount, has_amount
from .clauses import Parts, fronted, predicate, row

rule = Construction("subordinate clauses")

_DESCRIBING = ("weigh", "cost", "contain", "hold", "have", "measure")


@rule("Joined -> ,? each one? of which|whom Predicate @", ", each of which costs $3")
def relative_of_each(said: Clause, place: Place) -> Clause | None:
    return said.verb and relative(replace(said, verb=replace(said.verb, marks=said.verb.marks | {"each"})), place)


@rule("Joined -> ,? that|which|who Predicate @", ", which costs $3")
def relative(said: Clause, place: Place) -> Clause | None:
    has_amount = any(part.thing and part.thing.amount for part in said.parts)
    return replace(said, form="relative", place=place) if has_amount else None


@rule("Joined -> ,? with? [each]? <ing> Complement Standard? @", ", each weighing 3 pounds")
def participle(each: Token | None, verb: Token, parts: Parts, standard: Part | None, place: Place) -> Clause | None:
    if verb.verb not in _DESCRIBING or parts[0].role != "object":
        return None
    marks = frozenset(("each",) if each else ())
    return Clause(None, Verb(verb.verb, marks=marks), row(parts, standard), "relative", place=place)


@rule("Joined -> ,? worth Object Adjunct* @", "worth $6 each")
def worth(thing: Part, parts: Parts, place: Place) -> Clause:
    return Clause(None, Verb("be"), (thing, *parts), "relative", place=place)


@rule("Joined -> Measure [long|tall|high|wide|deep|thick] @", "48 inches long", cost=2)
def measuring(thing: Thing, word: Token, place: Place) -> Clause | None:
    """ "A ribbon 48 inches long" is a ribbon that is so long."""
    if not (thing.amount and word.adjective and thing.head) or thing.content:
        return None
    measure = replace(thing, amount=replace(thing.amount, attribute=word.adjective.attribute))
    return Clause(None, Verb("be"), (Part("object", thing=measure, place=place),), "relative", "measuring", place)


@rule("Joined -> ,? each with|of Object Adjunct* @", ", each with 3 pens")
def each_with(thing: Part, parts: Parts, place: Place) -> Clause:
    return Clause(None, Verb("have", marks=frozenset(("each",))), (thing, *parts), "relative", place=place)


@rule("Joined -> ,? with? Single <ing> Complement @", "with each box holding 3 pens", cost=-1)
def absolute(who: Thing, verb: Token, parts: Parts, place: Place) -> Clause | None:
    return Clause(who, Verb(verb.verb), parts, place=place) if who.determiner == "each" else None


@rule("Gerund -> <harmless>? <ing> Complement Standard? @", "eating 3 pears")
@rule("Gerund -> [having] <participle> Complement Standard? @", "having eaten 3 pears")
def gerund(_: Token | None, word: Token, parts: Parts, standard: Part | None, place: Place) -> Clause | None:
    """A clause that has the subject and the tense of the one it depends on."""
    verb = Verb(word.verb, marks=frozenset(("two objects",) if word.is_a("two-object") else ()))
    said = predicate(verb, parts, standard)
    return replace(said, form="participle", place=place) if said and any_amount(parts) else None


@rule("Joined -> ,? and|but? then? ,? [after|before] Gerund", "after eating 3", cost=2)
@rule("Joined -> ,? [and] then? Gerund", "and eating 3", cost=3)
@rule("Opening -> and|but|then|so|if? ,? [after|before] Gerund", "after eating 3", cost=2)
def linked_gerund(word: Token, event: Clause) -> Clause:
    return replace(event, link=word.text)


@rule("Joined -> , thus|thereby? Gerund", ", earning $5", cost=1)
def accompanying(event: Clause) -> Clause | None:
    lemma = event.verb.lemma if event.verb else ""
    return None if lemma in (*_DESCRIBING, "leave") else replace(event, link=",")


@rule("Joined -> ,? leaving only|just? Measure left|remaining? @", ", leaving 4 pens", cost=-1)
def leaving(thing: Thing, place: Place) -> Clause:
    return leaving_with(Thing("there", kind="pronoun"), thing, place)


@rule("Joined -> ,? leaving Simple with only|just? Measure left|remaining? @", ", leaving Bo with 4", cost=-1)
@rule("Joined -> ,? leaving Objective with only|just? Measure left|remaining? @", ", leaving him with 4", cost=-1)
@rule("Joined -> ,? which leaves|left Objective with only|just? Measure @", ", which left him with 4", cost=-1)
def leaving_with(who: Thing, thing: Thing, place: Place) -> Clause:
    verb = Verb("be" if who.head == "there" else "have", marks=frozenset(("left",)))
    return Clause(who, verb, (Part("object", thing=thing, place=place),), link="then", place=place)


@rule("Objective -> [him|her|them]", "him")
def objective(word: Token) -> Thing:
    return Thing({"him": "he", "her": "she", "them": "they"}[word.text], kind="pronoun", plural=word.text == "them")


@rule("Report -> <harmless>|<mark>|has|have|had|is|was* <reporting> out? Objective? that?", "also found out that")
def report(_: tuple[Token, ...], verb: Token, hearer: Thing | None) -> Token | None:
    return verb if hearer is None or verb.verb == "tell" else None


@rule("Clause -> Opener* Subject Report Clause", "Tom noticed that Bo has 3 pens", cost=2)
def reported(openers: Parts, who: Thing, _: Token, inner: Clause) -> Clause | None:
    """What someone sees or says is taken to be so."""
    if has_amount(who) or who.determiner == "each" or any_amount(openers) or any(one.role == "per" for one in openers):
        return None
    parts = (*openers, *inner.parts) if FRONTED in inner.parts else fronted(openers) + inner.parts
    return replace(inner, parts=parts, speaker=who)


@rule("Joined -> ,? and|but then? Report Clause", "and saw that Bo has 3 pens", cost=3)
def reported_next(_: Token, inner: Clause) -> Clause:
    return replace(inner, link="and", speaker=LAST_SUBJECT)


@rule("Clause -> Indefinite which|that Predicate Predicate @", "a cat that weighs 9 pounds eats 2 fish", cost=3)
@rule("Clause -> Single ,? who|which|that Predicate ,? Predicate @", "Bo, who has 9 pens, buys 2", cost=3)
def with_inner_relative(who: Thing, inner: Clause, said: Clause, place: Place) -> Clause | None:
    """Said of one person or thing, the relative clause only adds a fact. Of several, it would pick some out."""
    if who.plural or who.determiner == "each" or who.kind == "pronoun" or not any_amount(inner.parts):
        return None
    earlier = Part("premise", clause=replace(inner, subject=who, place=place))
    return Clause(who, said.verb, (*said.parts, earlier), place=place)
