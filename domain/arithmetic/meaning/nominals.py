"""Phrases that name an amount: "the number of pens that Tom has", "the price of a hat", "her age"."""

from msgspec.structs import replace

from ..refusals import unsupported
from ..syntax import Amount, Clause, Part, Thing, Verb
from .cast import Cast
from .statements import MEASURE_NOUNS

_MONEY_VERBS = {
    "earning": "earn", "income": "earn", "salary": "earn", "wage": "earn", "revenue": "earn", "pay": "earn",
    "expense": "spend", "spending": "spend", "expenditure": "spend", "saving": "save", "allowance": "get",
}  # fmt: skip


def is_nominal(thing: Thing | None) -> bool:
    if thing is None or thing.kind != "noun" or (thing.amount and thing.determiner != "a"):
        return False
    return bool(thing.determiner) and (
        thing.head in MEASURE_NOUNS or thing.head in _MONEY_VERBS or thing.head in ("money", "profit")
    )


def as_clause(named: Thing, amount: Thing, cast: Cast) -> Clause:
    """The clause that says the same: "the price of a hat is $5" is "a hat costs $5". Its verb may be left open."""
    head, content = named.head, named.content
    attribute = cast.lexicon.attribute_nouns.get(head, "")
    parts = [part for part in named.parts if not (part.word == "of" and part.role == "phrase")]
    content = content or next((part.thing for part in named.parts if part.word == "of" and part.role == "phrase"), None)
    relative = next((part.clause for part in parts if part.role == "relative"), None)
    participle = next((part.clause for part in parts if part.role == "doing" and not part.word and part.clause), None)
    subject, verb = named.possessor, None
    if relative and relative.verb:
        parts = [piece for part in parts for piece in (relative.parts if part.clause is relative else (part,))]
        subject, verb = relative.subject or subject, relative.verb
    elif participle and participle.verb and cast.lexicon.verb_class.get(participle.verb.lemma) not in ("plain", None):
        parts = [
            Part("object", thing=part.thing) if part.clause is participle else part
            for part in parts
            if part.clause is not participle or part.thing
        ]
        verb = replace(participle.verb, passive=not any(part.role == "object" for part in parts))
    parts += [Part("mark", mark) for mark in sorted(named.marks & {"total", "start", "now"})]
    parts += [Part("mark", "left")] if "remaining" in named.marks else []
    own = amount.amount or Amount("number")
    amount = replace(amount, marks=amount.marks | (named.marks & {"average"}))
    if (
        head in ("number", "amount", "quantity", "count", "total", "sum")
        and is_nominal(content)
        and content
        and content.head != "money"
    ):
        marks = content.marks | named.marks | ({"total"} if head in ("total", "sum") else set[str]())
        return as_clause(
            replace(
                content, marks=marks, parts=content.parts + named.parts, possessor=content.possessor or named.possessor
            ),
            amount,
            cast,
        )
    if attribute and not (attribute == "distance" and verb) and not (content and content.head == "time"):
        if named.words and (content or subject or attribute != "price"):
            raise unsupported("qualified property", cast.place)
        subject = (
            content or subject or (Thing(named.words[-1], named.words[:-1], determiner="the") if named.words else None)
        )
        if content and (relative or named.possessor):
            parts = [part for part in named.parts if part.word != "of"]
        measured = replace(amount, amount=replace(own, attribute=attribute, mass=True))
        return Clause(subject, Verb("cost" if attribute == "price" else "be"), (Part("object", thing=measured), *parts))
    counted = _counted(named, content)
    if counted is not None and not amount.head and (own.kind == "asked" or not amount.whole):
        marks = amount.marks | (counted.marks & {"remaining"})
        amount = replace(
            counted,
            amount=replace(own, mass=head != "number" and not counted.plural),
            determiner="",
            possessor=None,
            marks=marks,
            parts=counted.parts,
        )
        subject = subject or counted.possessor
    elif counted is not None and amount.whole:
        amount = replace(amount, head=counted.head, words=counted.words, plural=True, content=counted.content)
    elif counted is None and not amount.head:
        amount = replace(amount, amount=replace(own, mass=head in ("amount", "total")))
    if head in _MONEY_VERBS:
        verb = verb or Verb(_MONEY_VERBS[head])
    if head == "population" and content:
        subject = content
    if (
        verb
        and (subject is None or verb.passive)
        and counted is not None
        and head in ("number", "amount")
        and (verb.passive or (relative and not relative.subject) or not relative)
    ):
        return Clause(amount, verb, tuple(parts))
    return Clause(subject, verb, (Part("object", thing=amount), *parts))


def _counted(named: Thing, content: Thing | None) -> Thing | None:
    if named.head in _MONEY_VERBS or named.head == "money":
        return Thing("money")
    if named.head in ("time", "distance", "profit"):
        return Thing(named.head)
    if content and content.head == "time":
        return Thing("time", plural=content.plural)
    if named.head in ("population", "score"):
        return Thing("person" if named.head == "population" else "point", plural=True)
    return content
