"""What an amount counts, when its own words do not say."""

from msgspec.structs import replace

from ...refusals import RefusedError, unsupported
from ...syntax import MEASURE_NOUNS, Part, Thing, has_amount
from ..keys import LOSSES, NO_WORDS, Fact, Sort
from ..story import Story
from .cast import Cast
from .frames import Frame, Slot


def is_comparison(whole: Thing) -> bool:
    """Whether "half of" this is a new amount beside it, and not a part taken out of it."""
    if "remaining" in whole.marks or (whole.amount and whole.amount.kind == "rest"):
        return False
    pointing = whole.head in ("that", "this") or whole.determiner in ("that", "this")
    return whole.kind == "name" or pointing or whole.head in MEASURE_NOUNS


def innermost(thing: Thing) -> Thing:
    while thing.whole:
        thing = thing.whole
    return thing


def sort_of(frame: Frame, slot: Slot, cast: Cast) -> Sort:
    """The slot's own noun, or the one it stands for. That of a comparison may stay open until all facts are in."""
    thing, amount = slot.thing, slot.amount
    if thing.members:
        return Sort() if amount.kind == "asked" else Sort(" or ".join(member.head for member in thing.members))
    sort = _written(thing, cast) if thing.head or thing.whole else _from_standard(frame, cast.sort(thing), cast)
    several = amount.number is not None and amount.number.value > 1 and amount.kind == "number"
    if several and not thing.plural and not thing.content and cast.lexicon.is_a(sort.head, "contrast"):
        sort = Sort("", sort.words | {sort.head})
    if amount.kind != "asked" and not thing.plural and cast.lexicon.is_a(sort.head, "contrast") and frame.standard:
        sort = _like_standard(sort, frame.standard, cast)
    if frame.role == "cost" and not sort.head and amount.kind == "scale" and not sort.words:
        sort = _money(cast.story) or sort
    open_question = amount.mass and amount.kind == "asked" and not thing.whole
    if sort.head or sort.dimension or amount.attribute or open_question or frame.about_a_person:
        return sort
    compared = frame.standard or (thing.whole and is_comparison(thing.whole))
    if compared and not sort.words and amount.kind != "asked":
        return replace(sort, mass=amount.mass)
    found = _divided(frame, slot, cast.story) or _from_the_clause(frame, slot) or _earlier(frame, slot, cast.story)
    return replace(found, words=sort.words or found.words, also=NO_WORDS)


def _divided(frame: Frame, slot: Slot, story: Story) -> Sort | None:
    """ "The rest" are of the kind that was just divided, and a share that is spent is of the money."""
    facts = [fact for fact in story.facts if not fact.has("implied", "mirror") and not fact.key.pers]
    if not facts or slot.amount.kind not in ("rest", "scale"):
        return None
    if frame.role == "pay" and {fact.key.sort.dimension for fact in facts} - {""} == {"money"}:
        return next(fact.key.sort for fact in facts if fact.key.is_money)
    latest = facts[-1]
    counts = {fact.key.sort for fact in facts if not fact.key.sort.dimension}
    if slot.amount.kind == "rest" and len(counts) == 1 and any(f"doing {fact.key.verb}" == slot.word for fact in facts):
        return counts.pop()
    if slot.amount.kind == "rest" and latest.whole is not None:
        return latest.whole.sort
    if slot.amount.kind != "rest" or ". " in story.text[latest.place[0] : slot.place[0]]:
        return None
    if len(latest.key.sort.also) == 1:
        return Sort(min(latest.key.sort.also))
    holders = [
        fact.key.sort for fact in facts if fact.key.sort.head in story.lexicon.kinds.get(latest.key.sort.head, ())
    ]
    if len(holders) == 1:
        return holders[0]
    wider = {word for word in latest.key.sort.words if not story.lexicon.is_a(word, "contrast")}
    return replace(latest.key.sort, words=frozenset(wider)) if latest.is_state and slot.word == "subject" else None


def _written(thing: Thing, cast: Cast) -> Sort:
    if thing.head or not thing.whole:
        return _in_pieces(cast.sort(thing), cast.story)
    whole = innermost(thing)
    if whole.determiner == "each":
        raise unsupported("some of each", cast.place)
    if whole.head == "time":
        return cast.sort(whole)
    if is_comparison(whole) or whole.head in MEASURE_NOUNS:
        named = whole.content if whole.head in ("number", "amount") else None
        return cast.sort(named) if named and not named.members and not thing.parts else Sort()
    sort = _in_pieces(cast.sort(whole), cast.story)
    known = [fact.key.sort for fact in cast.story.facts if not fact.has("implied")]
    if sort.dimension or any(other.head == sort.head for other in known):
        return sort
    holding = [other for other in known if sort.head in other.content]
    common = [
        replace(other, content=other.content.intersection(*(one.content for one in holding))) for other in holding
    ]
    unheard = whole.head and not whole.plural and not cast.story.mentions(whole.head, cast.place[0])
    if unheard and whole.kind == "noun" and any(other.dimension == "money" for other in known):
        raise RefusedError("no_reference", "part of nothing", "Nothing says what this is a part of.", cast.place)
    return next(iter(common), None) or (sort if whole.plural or whole.kind == "pronoun" else Sort())


def _money(story: Story) -> Sort | None:
    """The one unit of money that the story names."""
    named = {token.value for token in story.tokens if token.is_a("money")}
    named |= {token.noun for token in story.tokens if story.lexicon.dimension(token.noun) == "money"}
    return Sort(named.pop(), dimension="money") if len(named) == 1 else None


def _like_standard(sort: Sort, standard: Part, cast: Cast) -> Sort:
    """In "more red than blue pens" the red ones are pens."""
    other = standard.clause.subject if standard.clause else None
    if other is None or len(other.words) != 1 or not cast.lexicon.is_a(other.words[0], "contrast"):
        return sort
    return Sort(other.head, sort.words | {sort.head})


def _in_pieces(sort: Sort, story: Story) -> Sort:
    """After "60 pieces of candy", "10 red candies" are red pieces, and after "female cows" "the females" are cows."""
    kinds = {fact.key.sort for fact in story.facts if sort.head in fact.key.sort.words}
    if len(kinds) == 1 and sort.head in ("male", "female"):
        return replace(kind := kinds.pop(), words=kind.words | sort.words)
    for known in (fact.key.sort for fact in story.facts):
        if sort.words and known.content == frozenset((sort.head,)) and story.lexicon.is_a(known.head, "portion"):
            return replace(known, words=sort.words)
    return sort


def _from_standard(frame: Frame, sort: Sort, cast: Cast) -> Sort:
    """In "5 less than half as many pens as cups" it is pens that are counted."""
    inner = frame.standard.clause.subject if frame.standard and frame.standard.clause else None
    if inner and inner.head and has_amount(inner) and not inner.determiner and not inner.members:
        return cast.sort(inner)
    return sort


def _from_the_clause(frame: Frame, slot: Slot) -> Sort | None:
    """The "eight" of "sheets of stamps with eight on each", or of "puts the chairs in rows of eight"."""
    if slot.word not in ("of", "with"):
        return None
    first, content = frame.slots[0], slot.after.content if slot.after else None
    if slot.word == "with" and content and content.plural:
        return Sort(content.head, frozenset(content.words))
    if slot.word == "of" and first.thing.plural and first.word == "object" and first.thing is not slot.after:
        return Sort(first.thing.head, frozenset(first.thing.words))
    grouped = frame.objects[0] if frame.objects else frame.subject
    several = grouped and grouped is not slot.after and grouped.kind == "noun" and grouped.plural
    return Sort(grouped.head) if grouped and several else None


def _earlier(frame: Frame, slot: Slot, story: Story) -> Sort:
    """A noun that was left out is one that the story has counted before. Each such is tried."""
    facts = [fact for fact in story.facts if not fact.has("implied", "mirror")]
    facts = [fact for fact in facts if fact.key.sort.head or fact.key.sort.dimension]
    if frame.clause.form == "fragment" and facts:
        latest = [fact for fact in facts if fact.moment == facts[-1].moment]
        return next((fact.key.sort for fact in latest if fact.key.verb == frame.sense), latest[0].key.sort)
    priced = [per for fact in facts if fact.key.is_money for per in fact.key.pers if not per.dimension]
    if slot.amount.kind == "asked" and not slot.amount.mass and frame.sense in ("buy", "afford") and len(priced) == 1:
        return priced[0]
    among = next((other for other in frame.slots if other.word == "out of"), slot)
    if among is not slot:
        return Sort(among.thing.head, frozenset(among.thing.words))
    facts = _likeliest(frame, slot, facts)
    people = all(story.lexicon.is_kind_of(fact.key.sort.head, "person") for fact in facts)
    if slot.word == "of" and len(facts) > 1 and people:
        return Sort("person")
    options = _kinds([fact for fact in facts if not fact.has("part")] or facts) or _mentioned(slot, story)
    if not options:
        raise RefusedError("no_reference", "left-out noun", "Nothing earlier says what is counted here.", slot.place)
    return story.choose(options, [sort.head or sort.dimension for sort in options], slot.place)


def _likeliest(frame: Frame, slot: Slot, facts: list[Fact]) -> list[Fact]:
    """Not what the amount is per, nor who receives it. Rather counts than measures, and those of the same verb."""
    pers = {per.head for per in (*frame.pers, *slot.pers)}
    pers.add(slot.after.head if slot.after and slot.word in ("of", "with") else "")
    facts = [fact for fact in facts if not fact.key.sort.head or fact.key.sort.head not in pers]
    facts = [fact for fact in facts if not fact.has("receiver")] or facts
    if slot.amount.kind in ("number", "asked") and not slot.amount.mass:
        facts = [fact for fact in facts if not fact.key.sort.dimension or fact.key.sort.head == "cup"] or facts
    facts = [fact for fact in facts if fact.key.verb == frame.sense and frame.role != "have"] or facts
    if slot.amount.kind == "asked" and "left" in frame.marks:
        facts = [fact for fact in facts if fact.key.role in LOSSES] or facts
    return facts


def _kinds(facts: list[Fact]) -> list[Sort]:
    """One sort for each noun, latest first, with the words that all its mentions share."""
    kinds: dict[str, Sort] = {}
    for sort in ((fact.whole or fact.key).sort for fact in reversed(facts)):
        known = kinds.setdefault(sort.dimension or sort.head, sort)
        kinds[sort.dimension or sort.head] = replace(
            known, words=known.words & sort.words, content=known.content & sort.content
        )
    return list(kinds.values())


def _mentioned(slot: Slot, story: Story) -> list[Sort]:
    """With no amount yet, the noun is a plural that the story names both before and after, or the only one before."""
    plurals = [token for token in story.tokens if token.plural and token.is_a("noun")]
    later = {token.noun for token in plurals if token.start > slot.place[1]}
    nouns = dict.fromkeys(token.noun for token in plurals if token.end < slot.place[0] and token.noun in later)
    before = dict.fromkeys(token.noun for token in plurals if token.end < slot.place[0])
    nouns = nouns or (before if len(before) == 1 and slot.word == "object" else ())
    return [Sort(noun) for noun in nouns if not story.lexicon.dimension(noun)]
