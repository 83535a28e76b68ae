"""How an amount that has no number of its own is worked out from others."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from ...refusals import unsupported
from ...syntax import Amount, Clause, Part, Thing, has_amount
from ..facts.cast import Cast
from ..facts.further import is_further
from ..facts.sorts import is_comparison
from ..keys import CHANGES, LOSSES, Fact, Key
from ..story import Story
from .standards import Reading, readings_of


@dataclass
class Term:
    """How an amount is worked out: from an `inner` amount, what `readings` name, the `implicit` earlier amount, or a
    whole. It is built when its clause is read, since pronouns mean what they mean there, and valued later."""

    thing: Thing
    inner: "Term | None" = None
    readings: list[Reading] = field(default_factory=list[Reading])
    implicit: bool = False

    @property
    def amount(self) -> Amount:
        return self.thing.amount or Amount("scale")

    @property
    def core(self) -> "Term":
        return self.inner.core if self.inner else self


def term_for(fact: Fact, cast: Cast) -> Term | None:
    """None for an amount that is simply stated, as a further "3 more" is."""
    story, amount = cast.story, fact.amount
    if fact.number and amount.direction and is_further(story, fact):
        fact.key = replace(fact.key, marks=fact.key.marks | {"further"})
        story.relate(fact.value, story.number(fact.number), "state", "stated amount", fact.place)
        return None
    if fact.thing is None or not (amount.direction or amount.kind in ("scale", "rest", "even")):
        return None
    growing = amount.kind == "scale" and amount.direction and not fact.standard and fact.key.role in (*CHANGES, "share")
    if growing and all(other.key.verb != fact.key.verb for other in story.facts if other is not fact):
        return _further_share(story, fact, fact.thing)
    return _term_of(fact.thing, fact.standard, fact.key, cast)


def _further_share(story: Story, fact: Fact, thing: Thing) -> Term:
    """To buy "20% more" is to buy 20% as many as one has."""
    key, amount = fact.key, fact.amount
    told = [one for one in story.facts if one is not fact and not one.has("implied")]
    own = len(told) == 1 and told[0].is_state and told[0].key.owner == key.owner and key.owner_family == "person"
    gaining = key.role in ("gain", "buy", "take") or key.verb == "add"
    if not (own and gaining and amount.direction > 0 and amount.number and amount.number.form != "multiple"):
        raise unsupported("a percentage more of a stock", fact.place)
    fact.key = replace(key, marks=key.marks | {"further"})
    return Term(replace(thing, amount=replace(amount, direction=0)), implicit=True)


def _term_of(thing: Thing, standard: Part | None, host: Key, cast: Cast) -> Term:
    amount = thing.amount or Amount("scale")
    compared = standard.clause if standard else None
    whole = thing.whole if amount.kind == "scale" else None
    if whole and whole.amount and whole.amount.kind == "number" and has_amount(whole) and not compared:
        if whole.determiner and (whole.content or whole.possessor):
            raise unsupported("amount inside a comparison", cast.place)
        return Term(thing, Term(whole))
    if compared and compared.subject and has_amount(compared.subject) and compared.subject.determiner != "the":
        return Term(thing, _nested(compared.subject, compared.parts, host, cast))
    if compared:
        return Term(thing, readings=readings_of(compared, host, cast))
    if whole is None:
        return Term(thing, implicit=bool(amount.direction) or amount.kind in ("scale", "even"))
    if "start" in whole.marks and is_comparison(whole) and host.role in LOSSES:
        raise unsupported("share of the original amount", cast.place)
    if not is_comparison(whole) and not (amount.number and amount.number.form == "multiple"):
        return Term(thing)
    pointing = whole.head in ("that", "this") or whole.determiner in ("that", "this")
    bare = not whole.parts and not whole.possessor and whole.kind == "noun"
    named = whole.content if whole.head in ("number", "amount") else whole
    repeats = named is None or (not named.members and not named.possessor and cast.sort(named) == host.sort)
    if (pointing and not whole.parts) or (bare and (repeats or (is_comparison(whole) and not whole.content))):
        return Term(thing, implicit=True)
    return Term(thing, readings=readings_of(Clause(whole), host, cast))


def _nested(thing: Thing, parts: tuple[Part, ...], host: Key, cast: Cast) -> Term:
    """The "twice as many as Bo" of "3 more than twice as many as Bo"."""
    standard = next((part for part in parts if part.role == "standard"), None)
    others = tuple(part for part in parts if part is not standard)
    if (others and not thing.whole) or (thing.amount and thing.amount.direction and not standard):
        raise unsupported("nested comparison", cast.place)
    if thing.whole:
        thing = replace(thing, whole=replace(thing.whole, parts=thing.whole.parts + others))
    if thing.whole and not is_comparison(thing.whole) and not standard:
        return _term_of(replace(thing, whole=None), Part("standard", clause=Clause(thing.whole)), host, cast)
    return _term_of(thing, standard, host, cast)
