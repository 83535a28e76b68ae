"""Subjects: a noun phrase or a list of amounts, with whatever qualifies it ahead of the verb."""

from msgspec.structs import replace

from ..chart import Construction
from ..lexer import Token
from ..refusals import Place
from ..syntax import (
    Amount,
    Clause,
    Part,
    Thing,
    Verb,
)
from .clauses import row
from .parts import Parts

rule = Construction("subjects")


@rule("Subject -> Phrase Qualifier*", "the boys in the park")
@rule("Subject -> Quantity Qualifier*", "3 of the boys")
@rule("Subject -> Quantities Qualifier*", "3 boys and 4 girls")
def subject(thing: Thing, parts: Parts) -> Thing | None:
    if thing.kind == "pronoun" and thing.head in ("him", "them", "me", "us") and not thing.determiner:
        return None
    if parts and thing.kind in ("pronoun", "name") and any(part.role != "mark" for part in parts):
        return None
    return replace(thing, parts=thing.parts + parts) if parts else thing


@rule("Subject -> [there]", "there")
def existential(_: Token) -> Thing:
    return Thing("there", kind="pronoun")


@rule("Subject -> Comparison than|as Phrase @", "twice as many boys as girls", cost=2)
def compared_subject(thing: Thing, other: Thing, place: Place) -> Thing:
    return replace(thing, parts=(Part("standard", "than", clause=Clause(other), place=place),))


@rule("Qualifier -> [in|on|at|for|from|with|of|inside|per] Object @", "in the park", cost=1)
@rule("Qualifier -> [to] Object @", "to the fair", cost=3)
def qualifier(word: Token, inner: Part, place: Place) -> Part | None:
    if word.text == "of" and not (inner.thing and inner.thing.amount and not inner.thing.determiner):
        return None
    return Part("per", thing=inner.thing) if word.text == "per" else Part("phrase", word.text, inner.thing, place=place)


@rule("Qualifier -> [across|near|next_to|beside|behind|under] Simple @", "across the street", cost=2)
def nearby(word: Token, thing: Thing, place: Place) -> Part:
    return Part("phrase", word.text, thing, place=place)


@rule("Qualifier -> Relative", "that he bought", cost=2)
def qualifying_relative(part: Part) -> Part:
    return part


@rule("Qualifier -> <ing>|<participle> Phrase? @", "playing chess", cost=3)
def qualifying_participle(verb: Token, thing: Thing | None, place: Place) -> Part | None:
    if verb.is_a("function") or verb.is_a("mark"):
        return None
    return Part(
        "relative",
        clause=Clause(None, Verb(verb.verb, passive=not verb.is_a("ing")), row(thing and Part("object", thing=thing))),
        place=place,
    )


@rule("Qualifier -> [combined|together|left|remaining] @", "combined", cost=1)
def qualifying_mark(word: Token, place: Place) -> Part:
    return Part("mark", word.value, place=place)


@rule("Quantities -> Member Further* ,? and Member", "3 boys, 2 men and 4 girls")
def quantities(first: Thing, middle: tuple[Thing, ...], last: Thing) -> Thing:
    return Thing(kind="group", plural=True, members=(first, *middle, last))


@rule("Member -> Measure", "2 men")
@rule("Member -> Comparison", "2 more men", cost=2)
@rule("Member -> Share", "2 of the men", cost=2)
@rule("Further -> , Member", ", 2 men")
def another(thing: Thing) -> Thing:
    return thing


@rule("Member -> <vague> Stuff", "some boys", cost=1)
def vague_member(_: Token, thing: Thing) -> Thing:
    return replace(thing, amount=Amount("vague"))


@rule("Quantity -> more Stuff", "more figs", cost=3)
def vaguely_more(thing: Thing) -> Thing | None:
    return replace(thing, amount=Amount("vague"), marks=thing.marks | {"further"}) if not thing.words else None


@rule("Quantity -> as many Stuff? as Single can|could", "as many pens as he could")
@rule("Quantity -> as many Stuff as possible", "as many pens as possible")
def all_that_can_be(thing: Thing | None, *_: Thing) -> Thing:
    return replace(thing or Thing(), amount=Amount("vague"))
