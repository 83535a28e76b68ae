"""Puts a question into the plain form that the reader knows, before it is read."""

from msgspec.structs import replace

from ...syntax import Amount, Clause, Part, Thing, Verb

_SUBJECTS = {"his": "he", "her": "she", "its": "it", "my": "i", "their": "they"}


def reworded(question: Clause) -> Clause:
    return _for_both_sides(_as_leftovers(_as_travel(question)))


def _as_leftovers(clause: Clause) -> Clause:
    """ "How many extra cups did she have" asks how many she had left."""
    asked = next((part for part in clause.parts if part.thing and part.thing.amount == Amount("asked")), None)
    if asked is None or asked.thing is None or clause.verb is None or clause.verb.lemma != "have":
        return clause
    thing = asked.thing
    if thing.head != "extra" and "further" not in thing.marks:
        return clause
    thing = replace(thing, head="" if thing.head == "extra" else thing.head, marks=thing.marks - {"further"})
    parts = tuple(replace(part, thing=thing) if part is asked else part for part in clause.parts)
    return replace(clause, parts=(*parts, Part("mark", "left")))


def _as_travel(clause: Clause) -> Clause:
    """ "What is its speed in miles per hour" asks how many miles it travels per hour."""
    named = clause.subject
    if named is None or named.head != "speed" or named.words or not (who := named.possessor or named.content):
        return clause
    parts = [part for part in (*named.parts, *clause.parts) if part.role != "object"]
    if [part.word or part.role for part in parts] != ["in", "per"] or parts[0].thing is None:
        return clause
    who = replace(who, head=_SUBJECTS.get(who.head, who.head)) if who.kind == "pronoun" else who
    distance = Part("object", thing=replace(parts[0].thing, amount=Amount("asked")))
    return replace(clause, subject=who, verb=Verb("travel"), parts=(distance, parts[1]))


def _for_both_sides(clause: Clause) -> Clause:
    """In "how many more than Bo in 2 hours" the hours hold for both, and "a hat than a cap" names two prices."""
    last = clause.parts[-1] if clause.parts else Part("")
    if last.role != "standard" or last.clause is None or last.clause.subject is None:
        return clause
    own = [part for part in clause.parts if part.role != "object" and _is_an_extent(part)]
    shared = () if own else tuple(filter(_is_an_extent, last.clause.parts))
    other = replace(last.clause, parts=tuple(part for part in last.clause.parts if part not in shared))
    if clause.verb and clause.verb.lemma in ("cost", "weigh", "be") and clause.subject:
        clause, other = (
            replace(clause, subject=definite(clause.subject)),
            replace(other, subject=definite(last.clause.subject)),
        )
    return replace(clause, parts=(*clause.parts[:-1], *shared, replace(last, clause=other)))


def _is_an_extent(part: Part) -> bool:
    return part.role == "per" or (part.word in ("in", "over", "after") and bool(part.thing and part.thing.amount))


def definite(thing: Thing) -> Thing:
    """ "A hat" as "the hat", also in "the price of a hat"."""
    if thing.content:
        thing = replace(thing, content=definite(thing.content))
    return replace(thing, determiner="the", amount=None) if thing.determiner == "a" else thing
