"""Turns each amount of a clause into a fact."""

from msgspec.structs import replace

from ...algebra import ONE, Expr, total
from ...lexicon import Lexicon
from ...refusals import ambiguous, unsupported
from ...syntax import has_amount
from ..comparisons.ages import YEARS, shift_of
from ..keys import CHANGES, NO_WORDS, Fact, Key, Sort, Tag
from ..story import Story
from .cast import EVERYONE, THEY, Cast, content_words
from .distribution import DAILY, DAY, Facts, distribute, is_people, stated_pers
from .frames import Frame, Slot
from .sorts import innermost, is_comparison, sort_of

_CARRIED = frozenset(
    ("discounted", "total", "left", "now", "start", "then", "already", "equally", "steady", "before", "pattern")
)
_RECEIVING = ("to", "among", "amongst", "between", "into", "in", "on", "onto", "dative", "with", "for")
_TRADES = {"buy": ("pay", "pay"), "sell": ("earn", "gain"), "make": ("earn", "gain")}


def record(frame: Frame, cast: Cast, moment: float) -> list[Fact]:
    """The facts of a clause, the one it is chiefly about first. A question's asked amount is not added to the story."""
    return [fact for owner in _owners(frame, cast) for fact in _record(frame, owner, cast, moment)]


def _owners(frame: Frame, cast: Cast) -> list[Tag | None]:
    """The clause "Tom and Ann each have 5" says it of each."""
    owner, first = frame.owner, frame.slots[0]
    each = "each" in frame.marks or (first.each and not frame.objects)
    both = "both" in frame.marks or (
        frame.subject and "all" in frame.subject.marks and frame.role not in ("cost", "have")
    )
    if both and not each and not frame.is_question:
        raise ambiguous("both or all", "This may be said of each of them or of all together.", frame.clause.place)
    if frame.subject and _is_each_of_them(frame) and (group := _named_group(cast)):
        frame.pers.remove(frame.subject)
        frame.marks.add("apart")
        return list(group.members)
    if each and owner and owner.members and first.word != "members":
        frame.marks.discard("each")
        frame.marks.add("apart")
        first.each = False
        return list(owner.members)
    return [owner]


def _is_each_of_them(frame: Frame) -> bool:
    subject, acts = frame.subject, frame.role not in ("have", "cost", "need") and not frame.is_question
    return subject is not None and subject in frame.pers and subject.head in THEY and acts


def _named_group(cast: Cast) -> Tag | None:
    """The only people of the story, if they were named together and nothing else that was counted could be meant."""
    groups = {tag for tag in cast.subjects if tag.members}
    people = {tag for tag in cast.subjects if not tag.members and tag != EVERYONE}
    rivals = any(fact.has("agents", "receiver") or is_people(fact.key.sort, cast.lexicon) for fact in cast.story.facts)
    group = groups.pop() if len(groups) == 1 else None
    named = group and people <= set(group.members) and all(one.family == "person" for one in group.members)
    return group if named and not rivals else None


def _record(frame: Frame, owner: Tag | None, cast: Cast, moment: float) -> list[Fact]:
    story, shift = cast.story, shift_of(frame, cast.story)
    chief = _chief(frame)
    facts: Facts = {}
    for slot in frame.slots:
        sort = (
            Sort("person", also=frozenset(one.head for one in slot.thing.members if has_amount(one)))
            if slot.word == "members"
            else sort_of(frame, slot, cast)
        )
        sort = _as_timed(sort, frame, story)
        key = _key(frame, slot, Key(sort, owner=owner, shift=shift), facts, cast, chief=slot is chief)
        facts[slot] = Fact(key, Expr(""), moment, frame.clause.place, slot.thing, flags=_flags(frame, slot, cast))
        if facts[slot].has("part"):
            facts[slot].whole = Key(sort)
    distribute(frame, facts, chief, cast)
    comparing = [fact for fact in facts.values() if fact.amount.direction or fact.amount.kind in ("scale", "even")]
    if frame.standard and not comparing:
        raise unsupported("comparison without an amount", frame.standard.place)
    if frame.standard:
        comparing[-1].standard = frame.standard
        amount = comparing[-1].amount
        if (
            amount.direction > 0
            and amount.number
            and amount.number.form == "multiple"
            and not (amount.mass or amount.attribute)
        ):
            reason = 'Some mean N times as many by "N times more than", and some N + 1 times. Write "times as many as".'
            raise ambiguous("times more than", reason, frame.clause.place)
    kept = {
        slot: fact
        for slot, fact in facts.items()
        if fact.amount.kind != "even"
        or fact.standard
        or not (fact.key.pers or len(facts) > 1 or frame.role in ("share", "transfer"))
    }
    if not kept and frame.clause.form == "fragment":
        raise unsupported("same amount in a list", frame.clause.place)
    for slot, fact in kept.items():
        fact.siblings = [other for other in kept.values() if other is not fact]
        if fact.amount.kind != "asked":
            _give_value(fact, frame, slot, story, chief=slot is chief)
            _mirror(story.add(fact), cast)
    return [kept[slot] for slot in sorted(kept, key=lambda slot: slot is not chief)]


def _as_timed(sort: Sort, frame: Frame, story: Story) -> Sort:
    """Each time that one walks is a walk, and nights are days where no days are counted beside them."""
    if sort.head == "occasion":
        return replace(sort, also=frozenset((frame.sense,)))
    nightly = sort.head in DAILY and not (sort.words or sort.content)
    others = {token.noun for token in story.tokens if token.plural or token.noun in DAILY} & {"day", *DAILY}
    others -= {sort.head}
    return DAY if nightly and not others else sort


def _chief(frame: Frame) -> Slot | None:
    """The amount that the verb is about: its object, else its subject or a measure. A receiver never is."""
    asked = [slot for slot in frame.slots if slot.amount.kind == "asked"]
    stated = [slot for slot in frame.slots if slot.word not in ("members", "size") and slot.thing.determiner != "each"]
    objects = [slot for slot in stated if slot.word == "object"]
    if frame.objects and frame.role in ("share", "transfer"):
        stated = [slot for slot in stated if slot.word not in _RECEIVING]
    lone = [
        slot
        for slot in stated
        if slot.thing.head != "occasion" and not (slot.thing.head == "day" and (slot.pers or slot.thing.parts))
    ]
    return next(iter(asked or objects or lone or stated), None)


def _flags(frame: Frame, slot: Slot, cast: Cast) -> set[str]:
    thing = slot.thing
    elided = not thing.head and slot.word == "subject" and not slot.amount.direction and not frame.standard
    among = any(other.word == "out of" for other in frame.slots) and slot.word != "out of"
    taken = thing.whole is not None and not is_comparison(thing.whole) and not _multiplies(slot)
    people = cast.is_role(thing.head) or cast.lexicon.is_kind_of(thing.head, "person")
    holds = {
        "implied": not has_amount(thing) and slot.word != "members",
        "asked": frame.is_question,
        "restated": frame.clause.form == "restated",
        "listed": frame.clause.form == "fragment",
        "shared": "shared" in frame.marks,
        "part": taken or elided or among or slot.amount.kind == "rest",
        "definite": thing.determiner in ("the", "each"),
        "agents": slot.word == "subject",
        "receiver": slot.word in _RECEIVING and bool(thing.head) and not cast.lexicon.dimension(thing.head),
        "company": people and (slot.word == "with" or "other" in thing.marks),
    }
    return {flag for flag, held in holds.items() if held}


def _multiplies(slot: Slot) -> bool:
    return slot.amount.number is not None and slot.amount.number.form == "multiple"


def _key(frame: Frame, slot: Slot, key: Key, earlier: Facts, cast: Cast, *, chief: bool) -> Key:
    attribute = slot.amount.attribute or (frame.attribute if chief else "")
    whole = innermost(slot.thing)
    attribute = attribute or (cast.lexicon.attribute_nouns.get(whole.head, "") if whole is not slot.thing else "")
    sort = key.sort
    if attribute and not sort.head:
        sort = replace(sort, dimension=cast.lexicon.dimensions.get(attribute, ""), mass=True)
    marks = (frame.marks & _CARRIED if chief else frame.marks & {"equally"}) | (
        slot.thing.marks & {"further", "remaining", "average"}
    )
    if frame.is_question and chief:
        marks |= frame.marks & {"average"}
    verb = frame.verb
    key = replace(
        key,
        sort=sort,
        verb=frame.sense,
        role=frame.role,
        tags=tuple(frame.tags),
        marks=frozenset(marks),
        attribute=attribute,
    )
    key = replace(key, tense=verb.tense, mood=verb.mood, negated=verb.negated and (chief or slot.word != "subject"))
    denied_of_some = frame.counted_subject is not None and not has_amount(slot.thing)
    if key.negated and slot.word != "subject" and not (frame.is_question or _is_some_of(frame, slot) or denied_of_some):
        raise unsupported("negated amount", frame.clause.place)
    key = _placed(frame, slot, key, cast, chief=chief)
    if key.is_money:
        return _about_money(frame, slot, key, list(earlier.values()), cast.lexicon)
    bare = not slot.thing.head and slot.amount.kind == "number" and not slot.amount.direction
    if attribute == "age" or (frame.about_a_person and not attribute and (bare or sort.head == "year")):
        return replace(key, sort=sort if sort.head else YEARS, verb="have", role="have", attribute="age")
    if sort.dimension == "time" and key.role in ("take", "pay"):
        key = replace(key, verb="spend", role="plain")
    if key.verb == "take" and _is_a_recipe(frame, cast):
        key = replace(key, verb="need", role="need")
    return replace(key, attribute="") if attribute in ("length", "distance", "size") and key.role != "have" else key


def _is_some_of(frame: Frame, slot: Slot) -> bool:
    """In "did not sell 4 of them" there are 4 that were not sold, where "did not sell 4" may deny the number."""
    return (
        slot.word == "object"
        and slot.amount.kind == "number"
        and (slot.thing.whole is not None or frame.clause.subject is None)
    )


def _is_a_recipe(frame: Frame, cast: Cast) -> bool:
    """In "each cake takes 3 eggs" and "it takes 3 eggs" nobody gets any eggs."""
    subject = frame.subject
    if subject is None:
        return frame.clause.subject is not None and frame.clause.subject.head == "it"
    any_one = subject.kind == "noun" and subject.determiner in ("each", "a") and bool(subject.head)
    return any_one and not is_people(Sort(subject.head), cast.lexicon) and not frame.tags


def _placed(frame: Frame, slot: Slot, key: Key, cast: Cast, *, chief: bool) -> Key:
    """Only the chief amount, and measures beside it, undergo the verb. Other counts just say how many there are."""
    existing = replace(key, verb="have", role="have", tags=(), mood="")
    if slot.word == "subject" and chief:
        return _said_of_subject(frame, key)
    if slot.word in ("subject", "members", "out of") or (slot.thing.determiner == "each" and not chief):
        return replace(existing, owner=None)
    if slot.word == "size":
        return existing
    if key.owner is None and (subject := frame.counted_subject) and not frame.is_question:
        named = innermost(subject.thing)
        if named.head and named.kind == "noun":
            key = replace(key, owner=cast.tag(replace(named, possessor=None, amount=None, determiner="", plural=True)))
    if key.role in CHANGES and not frame.is_question and _is_beside_the_verb(frame, slot, key):
        return replace(key, verb=f"{key.verb} {slot.word}", role="other")
    if chief or key.sort.dimension or slot.word in ("of", "with"):
        return key
    purpose = slot.word.removeprefix("doing ")
    if purpose != slot.word and not frame.is_question:
        return replace(key, verb=purpose, role=cast.lexicon.verb_class.get(purpose, "other"))
    return replace(existing, tags=tuple(key.tagged("time")))


def _is_beside_the_verb(frame: Frame, slot: Slot, key: Key) -> bool:
    """Whether the verb's effect is not on this amount: "buys a toy with 6 tickets", "grew to 30 feet"."""
    if slot.word == "object":
        altered = frame.role == "make" and any(tag.text.startswith("into") for tag in key.tags)
        return altered or (key.verb == "get" and not key.is_money and any(not tag.text for tag in key.tagged("doing")))
    contents = slot.word == "with" and slot.after is not None and slot.after.determiner == "a" and not key.is_money
    if slot.pers or slot.each or (contents and frame.role not in ("make", "buy")):
        return False
    if key.sort.dimension:
        spent = slot.word == "with" and key.is_money and key.role == "buy"
        return spent or (slot.word == "to" and key.sort.dimension != "time")
    others = [other for other in frame.slots if other is not slot]
    alone = not any(
        other.thing.head == "dollar" or (other.word == "object" and has_amount(other.thing)) for other in others
    )
    receiver = frame.role == "transfer" and slot.word == "to"
    return alone and not receiver and slot.word in ("with", "from", "to", "for")


def _said_of_subject(frame: Frame, key: Key) -> Key:
    """In "3 of them are red" the rest of the clause says which ones."""
    if frame.sense not in ("be", "have") or frame.verb.lemma == "have":
        arriving = frame.role in ("arrive", "depart")
        plain = frame.role in ("have", "need", "cost") or (frame.objects and not arriving)
        return replace(key, role="plain" if plain else frame.role)
    sort = key.sort
    for quality in frame.objects[:1]:
        if quality.members or quality.kind == "pronoun" or len(frame.objects) > 1:
            raise unsupported("list of qualities", frame.clause.place)
        if sort.dimension:
            sort = replace(sort, content=sort.content | content_words(quality))
        elif quality.plural or quality.determiner == "a":
            sort = replace(
                sort, head=quality.head, words=sort.words | set(quality.words), also=sort.also | {sort.head} - {""}
            )
        else:
            sort = replace(sort, words=sort.words | content_words(quality))
    return replace(
        key, sort=sort, verb="have", role="have", tags=tuple(tag for tag in key.tags if tag.family != "what")
    )


def _about_money(frame: Frame, slot: Slot, key: Key, earlier: list[Fact], lexicon: Lexicon) -> Key:
    """Money beside a thing bought is paid for it, and beside a thing sold is earned for it."""
    goods = [fact.key.sort for fact in earlier if not fact.key.is_money and fact.amount.kind != "asked"]
    about = key.sort.content | key.sort.words
    if goods and slot.word != "object":
        about |= {goods[-1].head, *goods[-1].words, *goods[-1].content}
    note = slot.word == "size" and slot.after is not None and slot.after.head in ("bill", "note")
    tags = (*key.tags, Tag("what", about, f"for the {' '.join(sorted(about))}")) if about and not note else key.tags
    verb, role = (
        ("have", "have") if note else _money_verb(frame, slot, key, lexicon, priced=bool(goods or frame.objects))
    )
    return replace(
        key, sort=replace(key.sort, words=NO_WORDS, content=NO_WORDS), verb=verb, role=role, tags=tags, attribute=""
    )


def _money_verb(frame: Frame, slot: Slot, key: Key, lexicon: Lexicon, *, priced: bool) -> tuple[str, str]:
    thing_is = (
        frame.verb.lemma == "be"
        and key.owner_family != "person"
        and frame.subject is not None
        and slot.word != "subject"
    )
    if slot.word == "with" and frame.sense in ("go", "come", "arrive", "walk in", "enter"):
        return "have", "have"
    if key.role in ("arrive", "depart"):
        raise unsupported("money off", slot.place)
    if key.role == "make" and slot.word == "of" and slot.after and slot.after.head not in ("salary", "income", "wage"):
        raise unsupported("money that is made into something", slot.place)
    if slot.word == "size" and frame.role in ("gain", "transfer", "pay") and slot.after:
        if frame.role != "pay" and not lexicon.is_a(slot.after.head, "windfall"):
            raise unsupported("a priced thing that is given", slot.place)
        return (frame.sense, frame.role) if frame.role == "pay" else ("have", "have")
    unit_price = slot.pers or slot.each or not key.tagged("place") or any(one.word == "for" for one in frame.slots)
    if slot.word == "size" or key.attribute == "price" or (thing_is and "left" not in key.marks and unit_price):
        return "cost", "cost"
    if key.verb == "use" and slot.word == "object" and (slot.pers or frame.pers):
        return "spend", "pay"
    if frame.verb.lemma in ("come", "amount") and slot.word == "to" and key.owner_family == "thing":
        return "cost", "cost"
    if key.verb == "charge":
        return "charge", "cost"
    if slot.word == "with" and key.role in ("pay", "buy"):
        return ("tender", "tender") if key.role == "pay" else ("have", "have")
    if key.verb in ("bring", "take", "carry") and frame.role != "gain":
        return ("have", "have") if not key.tagged("from") and not frame.is_question else (key.verb, key.role)
    if slot.word in ("for", "at") and key.role not in ("buy", "sell", "pay") and priced:
        return "cost", "cost"
    if key.role == "sell" and slot.word != "object" and not (priced or frame.pers or key.person):
        return "cost", "cost"
    return _TRADES.get(key.role, (key.verb, key.role))


def _give_value(fact: Fact, frame: Frame, slot: Slot, story: Story, *, chief: bool) -> None:
    """A plain number is the fact's value at once. Any other amount is defined when all facts are in."""
    number = fact.number if not fact.amount.direction else None
    fact.value = story.variable(fact.key, whole=False if number and number.value.denominator > 1 else None)
    pers = [per for per in stated_pers(frame, slot, chief=chief) if has_amount(per) and per.determiner != "each"]
    if slot.word == "members" and slot.thing.members:
        numbers = [member.amount.number if member.amount else None for member in slot.thing.members]
        value = total([story.number(one) if one else ONE for one in numbers])
        story.relate(fact.value, value, "add", "members of a group", fact.place)
    elif number is not None:
        value = story.number(number)
        for divisor in (per.amount.number for per in pers if per.amount and per.amount.number):
            value /= story.number(divisor)
        story.relate(fact.value, value, "divide" if pers else "state", "stated amount", fact.place)
    elif pers:
        raise unsupported("comparison of rates", fact.place)


def _mirror(fact: Fact, cast: Cast) -> None:
    """What one gives, another gets; what one takes from another, that one loses."""
    key = fact.key
    giving = key.role in ("transfer", "sell", "pay") or key.verb == "give away"
    for tag in key.tagged("to" if giving else "from" if key.role in ("take", "gain", "buy") else ""):
        other = cast.people.get(tag.head) or replace(tag, family="thing", text=tag.text.partition(" ")[2])
        if tag.members or not tag.head or (other.family == "thing" and not giving):
            continue
        family = "from" if giving else "to"
        source = (
            [replace(key.owner, family=family, text=f"{family} {key.owner.text}")]
            if key.owner and key.owner != EVERYONE
            else []
        )
        verb, role = ("get", "gain") if giving else ("give", "transfer")
        mirrored = replace(
            key, verb=verb, role=role, owner=other, tags=(*(one for one in key.tags if one is not tag), *source)
        )
        flags = {"mirror", *fact.flags} - {"part"}
        cast.story.add(Fact(mirrored, fact.value, fact.moment, fact.place, parents=(fact,), flags=flags))
