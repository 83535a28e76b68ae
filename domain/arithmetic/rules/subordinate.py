"""Clauses that depend on another: relative, participial and reported clauses."""

from msgspec.structs import replace

from ..chart import Construction
from ..lexer import Token
from ..refusals import Place
from ..syntax import FRONTED, Amount, Clause, Part, Thing, Verb, any_amount, has_amount
from .clauses import fronted, predicate, row
from .parts import Parts

rule = Construction("subordinate clauses")

_DESCRIBING = ("weigh", "cost", "contain", "hold", "have", "measure")


@rule("Joined -> ,? each one? of which|whom Predicate @", ", each of which costs $3")
def relative_of_each(said: Clause, place: Place) -> Clause | None:
    return said.verb and relative(replace(said, verb=replace(said.verb, marks=said.verb.marks | {"each"})), place)


@rule("Joined -> ,? that|which|who Predicate @", ", which costs $3")
def relative(said: Clause, place: Place) -> Clause | None:
    counted = any(part.thing and part.thing.amount for part in said.parts)
    return replace(said, form="relative", place=place) if counted else None


@rule("Joined -> ,? with? [each]? <ing> Complement Standard? @", ", each weighing 3 pounds")
def participle(each: Token | None, verb: Token, parts: Parts, standard: Part | None, place: Place) -> Clause | None:
    if verb.verb not in _DESCRIBING or parts[0].role != "object":
        return None
    marks = frozenset(("each",) if each else ())
    return Clause(None, Verb(verb.verb, marks=marks), row(parts, standard), "relative", place=place)


@rule("Joined -> ,? each costing him|her|them Object @", ", each costing her $3", cost=-1)
def each_costing(price: Part, place: Place) -> Clause:
    return Clause(None, Verb("cost", marks=frozenset(("each",))), (price,), "relative", place=place)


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


@rule("Joined -> ,? each filled|packed|loaded with Object Adjunct* @", ", each filled with 3 pens", cost=-1)
@rule("Joined -> ,? each with|of Object Adjunct* @", ", each with 3 pens")
def each_with(thing: Part, parts: Parts, place: Place) -> Clause | None:
    if thing.thing is None or thing.thing.determiner == "the":
        return None
    return Clause(None, Verb("have", marks=frozenset(("each",))), (thing, *parts), "relative", place=place)


@rule("Joined -> ,? with? Single <ing> Complement @", "with each box holding 3 pens", cost=-1)
def absolute(who: Thing, verb: Token, parts: Parts, place: Place) -> Clause | None:
    """A bare "each weighing" is a relative clause."""
    describing = verb.verb in _DESCRIBING and not (who.head or who.marks)
    return Clause(who, Verb(verb.verb), parts, place=place) if who.determiner == "each" and not describing else None


@rule("Gerund -> <harmless>? <ing> Complement Standard? @", "eating 3 pears")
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


@rule("Joined -> ,? [having] <participle> Complement @", ", having sold 3")
@rule("Opening -> [having] <participle> Complement @", "having sold 3")
def having_done(having: Token, word: Token, parts: Parts, place: Place) -> Clause | None:
    event = gerund(having, word, parts, None, place)
    return event and replace(event, link="after")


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
    head = {"him": "he", "her": "she"}.get(word.text, "they")
    return Thing(head, kind="pronoun", plural=head == "they")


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
    """The speaker is the subject of the clause before, and is not named again."""
    return replace(inner, link="and", speaker=inner.speaker or Thing())


@rule("Clause -> Indefinite which|that Predicate Predicate @", "a cat that weighs 9 pounds eats 2 fish", cost=3)
@rule("Clause -> Single ,? who|which|that Predicate ,? Predicate @", "Bo, who has 9 pens, buys 2", cost=3)
def with_inner_relative(who: Thing, inner: Clause, said: Clause, place: Place) -> Clause | None:
    """Said of one person or thing, the relative clause only adds a fact. Of several, it would pick some out."""
    if who.plural or who.determiner == "each" or who.kind == "pronoun" or not any_amount(inner.parts):
        return None
    earlier = Part("premise", clause=replace(inner, subject=who, place=place))
    return Clause(who, said.verb, (*said.parts, earlier), place=place)


@rule("Joined -> ,? out? of which|whom ,? Clause", ", of which 5 were red")
def of_which(inner: Clause) -> Clause | None:
    """The first amount of the clause is a part of what was just counted."""
    them = Thing("them", kind="pronoun")
    first = inner.parts[0] if inner.parts else Part("")
    if inner.subject and _is_headless(inner.subject):
        return replace(inner, subject=replace(inner.subject, whole=them), link=",")
    if first.role == "object" and first.thing and _is_headless(first.thing) and not has_amount(inner.subject):
        return replace(
            inner, parts=(replace(first, thing=replace(first.thing, whole=them)), *inner.parts[1:]), link=","
        )
    return None


def _is_headless(thing: Thing) -> bool:
    return has_amount(thing) and not thing.head and (thing.whole is None or thing.whole.kind == "pronoun")


@rule("Predicate -> Verb Particle? all but Quantity Adjunct* @", "sold all but 3 pens")
def all_but(verb: Verb, particle: Part | None, left: Thing, parts: Parts, place: Place) -> Clause | None:
    """To sell all but 3 is to sell some and have 3 left."""
    if left.amount is None or left.amount.kind != "number" or verb.mood or verb.negated or any_amount(parts):
        return None
    some = Part("object", thing=replace(left, amount=Amount("vague")), place=place)
    named = left.whole if left.whole and left.whole.kind == "noun" else replace(left, whole=None)
    kept = Part("object", thing=replace(named, amount=left.amount, determiner="", possessor=None), place=place)
    outcome = Clause(None, Verb("have", verb.tense, marks=frozenset(("left",))), (kept,), link="then", place=place)
    return Clause(None, verb, row(particle, some, parts, Part("sequel", clause=outcome)))
