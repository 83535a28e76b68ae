"""Matches kinds of thing and verbs. They meet only by identity, a listed synonym or a listed subtype."""

from collections.abc import Iterable

from msgspec.structs import replace

from ...lexicon import Lexicon
from ..keys import CHANGES, GAINS, LOSSES, NO_WORDS, Fact, Key, Sort, Words
from ..story import Story

_OUTLAY = ("pay", "buy", "cost")
_LIGHT_VERBS = ("have", "be", "need", "use", "do", "spend", "take", "put", "make", "get", "go", "")
_USING = frozenset(("need", "use", "put", "take", "spend"))
_BEING = frozenset(("live", "measure", "remain", "sit", "stand", "weigh"))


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
    nouns = [sort.head, *sort.also, *(sort.content if wider.mass or _is_one_portion(sort, lexicon) else ())]
    if any(lexicon.is_kind_of(noun, wider.head) for noun in nouns):
        return True
    if lexicon.is_a(wider.head, "portion") and wider.content and not sort.dimension:
        return any(noun in lexicon.kinds.get(sort.head, ()) for noun in wider.content) and not sort.content
    return lexicon.is_a(wider.head, "general") and not sort.dimension and not lexicon.is_kind_of(sort.head, "person")


def _is_one_portion(sort: Sort, lexicon: Lexicon) -> bool:
    """A "sheet of paper" is a paper, but a "sheet of stickers" holds several."""
    several = lexicon.singular(sort.text) != sort.text and sort.head not in ("piece", "unit")
    return lexicon.is_a(sort.head, "portion") and not several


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
    if (key.verb, key.role) == ("have", "plain") and fact.is_state and not key.tags:
        return 0
    if key.verb == other.verb or fact.has("quotient"):
        return 2
    if " or " in key.verb:
        return max(verb_fit(replace(key, verb=verb), fact, lexicon) for verb in key.verb.split(" or "))
    if " or " in other.verb:
        return 0
    if key.is_money or other.is_money:
        return _money_fit(key, other, lexicon)
    if fact.is_state and not key.mood and any(tag.text == f"to {key.verb}" for tag in other.tagged("doing")):
        return 0
    if _is_the_same_doing(key, other, lexicon):
        return 2
    if key.role == "have" and other.role in GAINS:
        return 1
    opposed = (key.role in GAINS and other.role in LOSSES) or (key.role in (*LOSSES, "have") and other.role in CHANGES)
    light = key.verb in _LIGHT_VERBS or other.verb in _LIGHT_VERBS or is_way_of(key.verb, other.verb, lexicon)
    return int(light and not opposed)


def is_way_of(verb: str, general: str, lexicon: Lexicon) -> bool:
    """Whether the verb is the general one, or is listed as a way of doing it: to pour is to put."""
    return verb == general or verb in lexicon.broader.get(general, ())


def _is_the_same_doing(key: Key, other: Key, lexicon: Lexicon) -> bool:
    """To "give" is to "give away", to "get on" is to "board", and an hour's reading is an hour spent."""
    phrasal = key.verb.split()[:1] == other.verb.split()[:1] and other.role in ("lose", "transfer", key.role)
    moving = key.role == other.role and key.role in ("arrive", "depart")
    doing = any(key.verb == tag.head for tag in other.tagged("doing", "which"))
    timing = key.verb == "spend" and other.sort.dimension == "time" and other.role != "have"
    return phrasal or moving or doing or timing or is_way_of(other.verb, key.verb, lexicon)


def _money_fit(key: Key, other: Key, lexicon: Lexicon) -> int:
    """Any outlay is money spent. Money that is saved, found or won is got, but is not earned."""
    if key.role in (*_OUTLAY, "need") and other.role in _OUTLAY:
        return 1 if other.verb == "charge" else 2
    if key.role == other.role == "transfer":
        return 2 if is_way_of(other.verb, key.verb, lexicon) else 0
    if key.verb == "take":
        return 0
    if key.role != "gain" or not (other.role == "gain" or other.verb == "charge"):
        return int(key.role == "have" and other.role == "gain")
    verbs = {key.verb.split()[0], other.verb.split()[0]}
    return 1 if "save" in verbs or (key.verb == "earn" and other.verb in ("find", "inherit")) else 2


def _may_stand_for(story: Story, key: Key, fact: Fact) -> bool:
    """Whether an amount told with another verb can be the one asked for. What Tom has is not what he ate."""
    other, lexicon = fact.key, story.lexicon
    if key.role == "have":
        return (
            not key.person
            or key.mood != ""
            or bool(fact.parents or key.attribute)
            or other.role not in ("need", "plain")
        )
    if story.mentions(key.verb.partition(" ")[0], story.question[0]) or key.verb in ("", "be", "do", "go"):
        return True
    if fact.parents or key.pers or fact.has("unstated") or (fact.has("part") and key.role in GAINS):
        return key.verb == "use" or (key.role not in ("lose", "sell", "transfer") and key.verb not in ("save", "win"))
    if key.is_money:
        return key.role in (*_OUTLAY, "need") or (key.role == "gain" and key.verb != "save")
    if key.role == "plain" and other.role == "have":
        return key.verb in _BEING
    using = {key.verb, other.verb} <= _USING or (key.verb in _USING and other.role == "lose")
    return using or is_way_of(key.verb, other.verb, lexicon) or (key.role in GAINS and other.role in GAINS)


def by_verb(story: Story, key: Key, facts: list[Fact]) -> list[Fact]:
    fits = {fact: verb_fit(key, fact, story.lexicon) for fact in facts}
    fits = {fact: 0 if fit == 1 and not _may_stand_for(story, key, fact) else fit for fact, fit in fits.items()}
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
