"""Rewrites the many ways of wording a share of a whole into one."""

from itertools import pairwise

from msgspec.structs import replace

from ...refusals import unsupported
from ...syntax import Amount, Clause, Part, Thing
from ..story import Story
from .plain_comparisons import each_thing, is_multiple, standard_of


def plain_share(clause: Clause, story: Story) -> Clause:
    clause = each_thing(_plain_whole(clause), lambda thing: _as_money(thing, story))
    return _time_for_the_rest(_qualify_whole(clause))


def _plain_whole(clause: Clause) -> Clause:
    """Half of "the money he had left on a hat" is half of the remaining money, and it goes on a hat."""
    at = next((at for at, part in enumerate(clause.parts) if _is_fraction_of_noun(part.thing)), None)
    if at is None:
        return clause
    thing = clause.parts[at].thing or Thing()
    whole = thing.whole or Thing()
    after = (*whole.parts, *clause.parts[at + 1 :])
    said = _says_left(after)
    if not said and "remaining" not in whole.marks:
        return clause
    whole = replace(whole, parts=(), marks=whole.marks | {"remaining"})
    whole = Thing(amount=Amount("rest"), whole=whole.content) if whole.head == "amount" else whole
    share = replace(clause.parts[at], thing=replace(thing, whole=whole))
    return replace(clause, parts=(*clause.parts[:at], share, *after[said:]))


def _says_left(parts: tuple[Part, ...]) -> int:
    """How many of the opening parts say "that he has left" or "that were left"."""
    relative = parts[0].clause if parts and parts[0].role == "relative" else None
    if relative is None or relative.verb is None or (relative.subject and relative.subject.kind != "pronoun"):
        return 0
    if (relative.verb.lemma in ("leave", "remain") or "left" in relative.verb.marks) and not relative.parts:
        return 1
    return 2 if relative.verb.lemma in ("have", "be") and [part.word for part in parts[1:2]] == ["left"] else 0


def _as_money(thing: Thing, story: Story) -> Thing:
    """A share of "his salary" is a share of his money, if the salary is all the money that he was said to have."""
    whole = thing.whole
    if whole is None or not story.lexicon.is_a(whole.head, "funds") or not _is_fraction_of_noun(thing):
        return thing
    money = [fact for fact in story.facts if fact.key.is_money and not fact.has("mirror") and fact.key.role != "pay"]
    money = [fact for fact in money if not fact.has("part")]
    if len(money) > 1 or any(fact.key.role == "cost" for fact in money):
        raise unsupported("part of one of several sums")
    return replace(thing, whole=replace(whole, head="money", words=(), plural=False, parts=()))


def _qualify_whole(clause: Clause) -> Clause:
    """In "ate half of the buns that he baked" the baking says which buns."""
    for at, (part, following) in enumerate(pairwise(clause.parts)):
        thing = part.thing
        if following.role == "relative" and thing and thing.whole and _is_fraction_of_noun(thing):
            share = replace(thing, whole=replace(thing.whole, parts=(*thing.whole.parts, following)))
            return replace(clause, parts=(*clause.parts[:at], replace(part, thing=share), *clause.parts[at + 2 :]))
    return clause


def _time_for_the_rest(clause: Clause) -> Clause:
    """ "How much longer will it take to paint the rest" asks how long the rest takes."""
    if not any(part.role == "doing" and part.thing == Thing(amount=Amount("rest")) for part in clause.parts):
        return clause

    def plain(thing: Thing) -> Thing:
        further = thing.amount and thing.amount.kind == "asked" and thing.amount.direction > 0
        return replace(thing, amount=replace(thing.amount, direction=0)) if thing.amount and further else thing

    return clause if standard_of(clause) else each_thing(clause, plain)


def _is_fraction_of_noun(thing: Thing | None) -> bool:
    if thing is None or thing.whole is None or thing.amount is None or thing.amount.kind != "scale":
        return False
    return thing.whole.kind == "noun" and bool(thing.whole.head) and not is_multiple(thing)
