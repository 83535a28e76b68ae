"""Matches kinds of thing and verbs. They meet only by identity, a listed synonym or a listed subtype."""

from collections.abc import Iterable

from msgspec.structs import replace

from ..lexicon import Lexicon
from .keys import CHANGES, GAINS, LOSSES, NO_WORDS, Fact, Key, Sort, Words
from .story import Story

_OUTLAY = ("pay", "buy", "cost")
_LIGHT_VERBS = ("have", "be", "need", "use", "do", "spend", "take", "put", "make", "get", "go", "")


def within(sort: Sort, wider: Sort, lexicon: Lexicon, known: Words = NO_WORDS) -> bool:
    """Whether everything of `sort` is of `wider`. `known` are other words said of it."""
    if not same_noun(sort, wider, lexicon):
        return False
    have = {sort.head, *sort.words, *sort.content, *sort.also, *known}
    return all(any(lexicon.is_kind_of(own, word) for own in have) for word in wider.words | wider.content)


def same_noun(sort: Sort, wider: Sort, lexicon: Lexicon) -> bool:
    if wider.dimension:
        return sort.dimension == wider.dimension
    if not wider.head:
        return not wider.mass or bool(sort.dimension or sort.content)
    nouns = [sort.head, *sort.also, *(sort.content if wider.mass or lexicon.is_a(sort.head, "portion") else ())]
    if any(lexicon.is_kind_of(noun, wider.head) for noun in nouns):
        return True
    if lexicon.is_a(wider.head, "portion") and wider.content and not sort.dimension:
        return any(noun in lexicon.kinds.get(sort.head, ()) for noun in wider.content) and not sort.content
    return lexicon.is_a(wider.head, "general") and not sort.dimension and not lexicon.is_kind_of(sort.head, "person")


def overlaps(sort: Sort, other: Sort, lexicon: Lexicon) -> bool:
    return within(sort, other, lexicon) or within(other, sort, lexicon)


def usual(story: Story, sort: Sort) -> Sort:
    """Plain "cards" are the baseball cards, where the story knows no others."""
    known = story.usual.get(sort.head)
    if known is None or not ({*sort.words, *sort.content} <= {*known.words, *known.content, known.head}):
        return sort
    return replace(known, also=sort.also, mass=sort.mass and known.head == sort.head)


def of_sort(story: Story, key: Key, without: Iterable[Fact] = ()) -> list[Fact]:
    """The facts about the key's kind of thing, at the key's rate, whoever has them."""
    skipped, wanted, lexicon = frozenset(without), usual(story, key.sort), story.lexicon
    rate = sorted(per.head for per in key.pers)
    found: list[Fact] = []
    for fact in story.facts:
        other = fact.key
        if (
            fact.has("merged")
            or fact in skipped
            or not skipped.isdisjoint(fact.basis)
            or (fact.has("asked") and not fact.parents)
        ):
            continue
        if (other.attribute == "age") != (key.attribute == "age") or sorted(per.head for per in other.pers) != rate:
            continue
        known = NO_WORDS.union(*(tag.words for tag in other.tags)) if fact.has("part") else NO_WORDS
        if not within(other.sort, wanted, lexicon, known):
            if same_noun(other.sort, wanted, lexicon) and _contrasts(other.sort, wanted):
                story.set_aside.add(fact)
        elif len({key.attribute, other.attribute} - {"", "size"}) < 2:
            found.append(fact)
    return found


def _contrasts(sort: Sort, other: Sort) -> bool:
    own, theirs = sort.words | sort.content, other.words | other.content
    return bool(own - theirs and theirs - own)


def verb_fit(key: Key, fact: Fact, lexicon: Lexicon) -> int:
    """2 for the same doing, 1 where one of the verbs is too general to disagree, 0 for another doing."""
    other = fact.key
    if key.negated != other.negated or (key.role in CHANGES and fact.is_state and fact.marked("left", "now", "start")):
        return 0
    if key.verb == other.verb or fact.has("quotient"):
        return 2
    if key.is_money or other.is_money:
        giving = key.role == other.role == "transfer" and other.verb in lexicon.broader.get(key.verb, ())
        return 2 if giving else _money_fit(key, other)
    phrasal = key.verb.split()[:1] == other.verb.split()[:1] and {key.role, other.role} <= {
        "lose",
        "transfer",
        key.role,
    }
    moving = key.role == other.role and key.role in ("arrive", "depart")
    if fact.is_state and not key.mood and any(tag.text == f"to {key.verb}" for tag in other.tagged("doing")):
        return 0
    doing = any(key.verb == tag.head for tag in other.tagged("doing", "which"))
    timing = key.verb == "spend" and other.sort.dimension == "time" and other.role != "have"
    if phrasal or moving or doing or timing or other.verb in lexicon.broader.get(key.verb, ()):
        return 2
    opposed = (key.role in GAINS and other.role in LOSSES) or (
        key.role in (*LOSSES, "have") and other.role in (*GAINS, *LOSSES)
    )
    light = key.verb in _LIGHT_VERBS or other.verb in _LIGHT_VERBS or key.verb in lexicon.broader.get(other.verb, ())
    return int((light and not opposed) or (key.role == "have" and other.role in GAINS))


def _money_fit(key: Key, other: Key) -> int:
    paying = key.role in (*_OUTLAY, "need") and other.role in _OUTLAY
    earning = key.role == "gain" and (other.role == "gain" or other.verb == "charge")
    if (paying and other.verb != "charge") or (earning and "save" not in (key.verb.split()[0], other.verb.split()[0])):
        return 2
    return int(paying or earning or (key.role == "have" and other.role == "gain"))


def by_verb(story: Story, key: Key, facts: list[Fact]) -> list[Fact]:
    fits = {fact: verb_fit(key, fact, story.lexicon) for fact in facts}
    best = max(fits.values(), default=0)
    if best == 2 and key.role not in ("have", "need"):
        story.set_aside.update(fact for fact in facts if fits[fact] < 2 and _another_doing(key, fact))
    needed = 2 if "exactly" in key.marks and key.role not in ("have", "cost") else 1
    if key.role not in ("have", "need", "cost", "plain") and _tells_an_outcome(facts):
        fits = {fact: fit for fact, fit in fits.items() if not fact.is_state}
        best = max(fits.values(), default=0)
    chosen = [fact for fact, fit in fits.items() if fit == best >= needed]
    if best == 1:
        for fact in chosen:
            fact.flags.add("loose")
    return chosen


def _tells_an_outcome(facts: list[Fact]) -> bool:
    """Where the story says what there is afterwards, what there was before is not what was done."""
    return any(fact.is_outcome and not fact.marked("then") for fact in facts)


def _another_doing(key: Key, fact: Fact) -> bool:
    """Whether the fact's verb surely cannot be a way of doing the key's."""
    role = fact.key.role
    if role == "have":
        return key.role in LOSSES or (key.role in GAINS and fact.marked("start"))
    if any(tag.head == key.person for tag in fact.key.tagged("from", "to")) or (
        {key.role, role} == {"lose", "transfer"} and key.verb.startswith("give")
    ):
        return False
    classes = (GAINS, LOSSES)
    opposite = any(key.role in one and role in other for one, other in (classes, classes[::-1]))
    return opposite or (key.role != role and {key.role, role} <= {*LOSSES, "make", "buy"} and "total" not in key.marks)
