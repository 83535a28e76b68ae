"""Phrases that name an amount: "the number of pens that Tom has", "the price of a hat", "her age"."""

from msgspec.structs import replace

from ...refusals import unsupported
from ...syntax import MEASURE_NOUNS, Amount, Clause, Part, Thing, Verb
from ..facts.cast import Cast

_MONEY_VERBS = {
    "earning": "earn", "income": "earn", "salary": "earn", "wage": "earn", "revenue": "earn", "pay": "earn",
    "expense": "spend", "spending": "spend", "expenditure": "spend", "saving": "save", "allowance": "get",
}  # fmt: skip
_COUNTING = ("number", "amount", "quantity", "count", "total", "sum")


def is_nominal(thing: Thing | None) -> bool:
    if thing is None or thing.kind != "noun" or (thing.amount and thing.determiner != "a"):
        return False
    return bool(thing.determiner) and (
        thing.head in MEASURE_NOUNS or thing.head in _MONEY_VERBS or thing.head in ("money", "profit")
    )


def plain_clause(clause: Clause, cast: Cast) -> Clause:
    """Reads "the price of a hat is $5" as "a hat costs $5"."""
    amount = next((part for part in clause.parts if part.role == "object"), None)
    named, be = clause.subject, clause.verb
    if not (
        be and be.lemma == "be" and named and is_nominal(named) and amount and amount.thing and amount.thing.amount
    ):
        return clause
    cast.place = clause.place
    inner = as_clause(named, amount.thing, cast)
    verb = inner.verb or Verb("have" if inner.subject and not inner.subject.amount else "be")
    tense = be.tense if verb.lemma in ("be", "have", "cost") else verb.tense
    verb = replace(verb, tense=tense, marks=verb.marks | be.marks, negated=verb.negated or be.negated)
    parts = (*inner.parts, *(part for part in clause.parts if part is not amount))
    return replace(clause, subject=inner.subject, verb=verb, parts=parts)


def as_clause(named: Thing, amount: Thing, cast: Cast) -> Clause:
    """The clause that gives `amount` for what `named` names. Its verb is None where the phrase has none."""
    of = next((part for part in named.parts if part.word == "of" and part.role == "phrase"), None)
    content = named.content or (of.thing if of else None)
    named = replace(named, content=content, parts=tuple(part for part in named.parts if part is not of))
    if named.head in _COUNTING and content and is_nominal(content) and content.head != "money":
        marks = content.marks | named.marks | ({"total"} if named.head in ("total", "sum") else set[str]())
        inner = replace(
            content, marks=marks, parts=content.parts + named.parts, possessor=content.possessor or named.possessor
        )
        return as_clause(inner, amount, cast)
    if any(fact.has("revised") for fact in cast.story.facts):
        named = replace(named, words=tuple(word for word in named.words if word not in ("new", "final")))
    marks = [
        Part("mark", {"remaining": "left"}.get(mark, mark))
        for mark in sorted(named.marks - {"further", "other", "all"})
    ]
    if named.marks & {"further", "other"}:
        raise unsupported("qualified amount", cast.place)
    said = _said(named, cast)
    attribute = cast.lexicon.attribute_nouns.get(named.head, "")
    if attribute and not (attribute == "distance" and said.verb) and not (content and content.head == "time"):
        clause = _property(named, amount, attribute, cast)
    else:
        clause = _quantity(named, amount, said)
    return replace(clause, parts=(*clause.parts, *marks))


def _said(named: Thing, cast: Cast) -> Clause:
    """Who does what, in "the pens that Tom bought" or "the pens sold"."""
    for part in named.parts:
        others = tuple(other for other in named.parts if other is not part)
        clause = part.clause
        if part.role == "relative" and clause:
            return replace(clause, subject=clause.subject or named.possessor, parts=(*clause.parts, *others))
        verb = clause.verb if clause and part.role == "doing" and not part.word else None
        if verb and cast.lexicon.verb_class.get(verb.lemma) not in ("plain", None):
            objects = (Part("object", thing=part.thing),) if part.thing else ()
            return Clause(
                named.possessor, replace(verb, passive=not objects and not named.possessor), (*objects, *others)
            )
    return Clause(named.possessor, None, named.parts)


def _property(named: Thing, amount: Thing, attribute: str, cast: Cast) -> Clause:
    subject = named.content or named.possessor
    if named.words and (subject or attribute != "price"):
        raise unsupported("qualified property", cast.place)
    if named.words:
        subject = Thing(named.words[-1], named.words[:-1], determiner="the")
    measured = replace(amount, amount=replace(amount.amount or Amount("number"), attribute=attribute, mass=True))
    return Clause(
        subject, Verb("cost" if attribute == "price" else "be"), (Part("object", thing=measured), *named.parts)
    )


def _quantity(named: Thing, amount: Thing, said: Clause) -> Clause:
    counted, own = _counted(named), amount.amount or Amount("number")
    subject = named.content if named.head in ("population", "score") and named.content else said.subject
    if counted is None and named.head in ("amount", "total") and named.words:
        raise unsupported("qualified amount")
    if counted is None:
        amount = replace(amount, amount=replace(own, mass=not amount.head and named.head in ("amount", "total")))
    elif not amount.head:
        mass = named.head != "number" and not counted.plural
        marks = amount.marks | (counted.marks & {"remaining"})
        amount = replace(
            counted, amount=replace(own, mass=mass), whole=amount.whole, determiner="", possessor=None, marks=marks
        )
        subject = subject or counted.possessor
    verb = said.verb or (Verb(_MONEY_VERBS[named.head]) if named.head in _MONEY_VERBS else None)
    if verb and subject is None and counted is not None:
        return Clause(amount, verb, said.parts)
    return Clause(subject, verb, (Part("object", thing=amount), *said.parts))


def _counted(named: Thing) -> Thing | None:
    if named.head in _MONEY_VERBS or named.head == "money":
        return Thing("money")
    if named.head in ("time", "distance", "profit"):
        return Thing(named.head)
    if named.head in ("population", "score"):
        return Thing("person" if named.head == "population" else "point", plural=True)
    return named.content
