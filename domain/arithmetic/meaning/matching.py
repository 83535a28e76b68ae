"""Finds the facts that a key speaks of. Keys meet only by identity, a listed synonym or a listed subtype."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from ..lexicon import Lexicon
from .keys import NO_WORDS, Fact, Key, Sort, Tag, Words
from .story import Story

OUTLAY = ("pay", "buy", "cost")
GAINS = ("gain", "take", "buy", "make", "add", "arrive")
LOSSES = ("lose", "transfer", "sell", "pay", "depart")
_LIGHT_VERBS = ("have", "be", "need", "use", "do", "spend", "take", "put", "make", "get", "go", "")
_ANY_TIME = frozenset(("day", "week", "month", "year", "weekend", "season", "today", "this", "that", "time", "period"))


def within(sort: Sort, wider: Sort, lexicon: Lexicon, known: Words = NO_WORDS) -> bool:
    """Whether everything of `sort` is of `wider`. `known` are other words said of it."""
    if not _same_noun(sort, wider, lexicon):
        return False
    have = {sort.head, *sort.words, *sort.content, *sort.also, *known}
    return all(
        word in have or any(lexicon.is_kind_of(own, word) for own in have) for word in wider.words | wider.content
    )


def _same_noun(sort: Sort, wider: Sort, lexicon: Lexicon) -> bool:
    if wider.dimension:
        return sort.dimension == wider.dimension
    if not wider.head:
        return not wider.mass or bool(sort.dimension or sort.content)
    if any(lexicon.is_kind_of(noun, wider.head) for noun in (sort.head, *sort.also)):
        return True
    if wider.mass or lexicon.is_a(sort.head, "portion"):
        if any(lexicon.is_kind_of(noun, wider.head) for noun in sort.content):
            return True
    if lexicon.is_a(wider.head, "portion") and wider.content and not sort.dimension:
        return any(lexicon.is_kind_of(sort.head, noun) for noun in wider.content) and not sort.content
    return lexicon.is_a(wider.head, "general") and not sort.dimension and not lexicon.is_kind_of(sort.head, "person")


def overlaps(sort: Sort, other: Sort, lexicon: Lexicon) -> bool:
    return within(sort, other, lexicon) or within(other, sort, lexicon)


def usual(story: Story, sort: Sort) -> Sort:
    """ "Cards" are the Pokemon cards, where the story knows no others."""
    known = story.usual.get(sort.head)
    if known is None or not (sort.words <= known.words and sort.content <= known.content):
        return sort
    return replace(sort, words=known.words, content=known.content)


def words_of(key: Key) -> Words:
    return NO_WORDS.union(*(tag.words for tag in key.tags))


def of_sort(story: Story, key: Key, without: Iterable[Fact] = ()) -> list[Fact]:
    """The facts about the key's kind of thing, at the key's rate, whoever has them."""
    skipped = set(without)
    wanted = usual(story, key.sort)
    found: list[Fact] = []
    for fact in story.facts:
        other = fact.key
        if fact in skipped or "merged" in fact.flags or (skipped and not skipped.isdisjoint(fact.basis)):
            continue
        if "asked" in fact.flags and not fact.parents:
            continue
        if (other.attribute == "age") != (key.attribute == "age") or not _same_rate(other.pers, key.pers):
            continue
        if within(other.sort, wanted, story.lexicon, words_of(other) if "part" in fact.flags else NO_WORDS):
            if (
                key.attribute
                and other.attribute
                and key.attribute != other.attribute
                and "size" not in (key.attribute, other.attribute)
            ):
                story.set_aside.add(fact)
            else:
                found.append(fact)
        elif _same_noun(other.sort, wanted, story.lexicon) and _contrasts(other.sort, wanted):
            story.set_aside.add(fact)
    return found


def _contrasts(sort: Sort, other: Sort) -> bool:
    own, theirs = sort.words | sort.content, other.words | other.content
    return bool(own - theirs and theirs - own)


def _same_rate(pers: Sequence[Sort], others: Sequence[Sort]) -> bool:
    return sorted(per.head for per in pers) == sorted(per.head for per in others)


def verb_fit(key: Key, fact: Fact, lexicon: Lexicon) -> int:
    """2 for the same doing, 1 where one of the verbs is too general to disagree, 0 for another doing."""
    other = fact.key
    if key.negated != other.negated:
        return 0
    if key.verb == other.verb or other.verb in lexicon.broader.get(key.verb, ()) or "quotient" in fact.flags:
        return 2
    if key.sort.dimension == "money" or other.sort.dimension == "money":
        paying = (
            key.role in (*OUTLAY, "need")
            and other.role in OUTLAY
            and not (key.role == "need" and other.verb == "charge")
        )
        earning = (
            key.role == "gain"
            and (other.role == "gain" or other.verb == "charge")
            and "save" not in (key.verb, other.verb)
        )
        return 2 if (paying and other.verb != "charge") or earning else 1 if paying else 0
    if key.verb.split()[:1] == other.verb.split()[:1] and (
        key.role == other.role or {key.role, other.role} <= {"lose", "transfer"}
    ):
        return 2
    if key.role == other.role and key.role in ("arrive", "depart"):
        return 2
    if any(key.verb == tag.head for tag in other.tags if tag.family in ("doing", "which")):
        return 2
    if key.verb == "spend" and other.sort.dimension == "time" and other.role != "have":
        return 2
    opposed = (key.role in GAINS and other.role in LOSSES) or (key.role in LOSSES and other.role in GAINS)
    light = key.verb in _LIGHT_VERBS or other.verb in _LIGHT_VERBS or key.verb in lexicon.broader.get(other.verb, ())
    return int(light and not opposed and not (key.role == "have" and other.role in LOSSES))


def by_verb(story: Story, key: Key, facts: list[Fact]) -> list[Fact]:
    fits = [verb_fit(key, fact, story.lexicon) for fact in facts]
    best = max(fits, default=0)
    if best == 2:
        story.set_aside.update(fact for fact, fit in zip(facts, fits, strict=True) if fit == 0 or fact.is_state)
    chosen = [fact for fact, fit in zip(facts, fits, strict=True) if fit == best > 0]
    if best == 1:
        chosen = [fact for fact in chosen if "mirror" not in fact.flags or key.owner]
        if len(chosen) == 1 and not chosen[0].parents and chosen[0].thing and chosen[0].thing.amount:
            amount = chosen[0].thing.amount
            if (
                amount.kind == "number"
                and not amount.direction
                and chosen[0].place[0] < story.question[0] <= key_position(story, key)
            ):
                chosen[0].flags.add("loose")
    return chosen


def key_position(story: Story, key: Key) -> int:
    return story.question[0] if "question" in key.marks else 0


def by_labels(story: Story, key: Key, facts: list[Fact]) -> list[Fact]:
    """The facts that have the key's owner and each of its tags."""
    facts = _by_owner(story, key, facts)
    for tag in key.tags:
        facts = _by_tag(story, key, tag, facts)
    if not (key.owner and key.owner.family == "thing"):
        facts = [
            fact
            for fact in facts
            if "sample" not in fact.flags
            or any(fit(tag, fact, story.lexicon) for tag in key.tags if tag.family in ("what", "for", "place"))
            and fact.key.role == "cost"
            and not any(fact in other.basis for other in facts if other is not fact)
        ]
    return facts


def _by_owner(story: Story, key: Key, facts: list[Fact]) -> list[Fact]:
    owner = key.owner
    if owner is None or not owner.words:
        own = [fact for fact in facts if "mirror" not in fact.flags]
        return own or (facts if key.role in ("gain", "transfer") else own)
    if owner.family == "thing":
        return _by_tag(story, key, owner, facts)
    if owner.family == "group":
        return [
            fact
            for fact in facts
            if fact.key.owner and fact.key.owner.family == "group" and fact.key.owner.words in (owner.words, NO_WORDS)
        ]
    own = [
        fact
        for fact in facts
        if fact.key.person == owner.head
        or (not fact.key.person and fit(owner, fact, story.lexicon) == 2 and fact.key.role in ("have", "cost"))
    ]
    others = [
        fact
        for fact in facts
        if fact not in own and (fact.key.person or (fact.key.owner and fact.key.owner.family == "group"))
    ]
    story.set_aside.update(fact for fact in others if fact.key.person)
    nobodys = [fact for fact in facts if fact not in own and fact not in others]
    if not story.mentions(owner.head.split()[-1], story.question[0]) and owner.head not in ("male", "female"):
        return own
    if others or (own and key.role != "pay"):
        agents = [fact for fact in nobodys if fact.key.owner and fact.key.role not in ("have", "cost")]
        story.set_aside.update(agents)
        nobodys = [fact for fact in nobodys if not others and fact not in agents]
    return [fact for fact in facts if fact in own or fact in nobodys]


def fit(tag: Tag, fact: Fact, lexicon: Lexicon) -> int:
    """2 where the fact says all that the tag does, 1 where it names the same noun more briefly."""
    key = fact.key
    best = 0
    about = Tag("what", frozenset((key.sort.head, key.verb, *key.sort.words, *key.sort.content, *key.sort.also)))
    for label in (*key.labels, about):
        possessor = label.possessor or key.person
        if (
            tag.possessor and possessor and tag.possessor != possessor and (label.possessor or tag.family == "thing")
        ) or label.members:
            continue
        if tag.family in ("to", "from") and label.family != tag.family and label.family in ("to", "from", "person"):
            continue
        if all(word in label.words or any(lexicon.is_kind_of(own, word) for own in label.words) for word in tag.words):
            return 2
        if label is not about and label.words and label.words < tag.words and label.head in (tag.head, ""):
            best = max(best, 1 if label.head else 2)
    return best


def _rivals(tag: Tag, label: Tag) -> bool:
    kinds = {tag.family, label.family}
    return (
        len(kinds) == 1
        or kinds <= {"thing", "place", "what", "for"}
        or kinds == {"thing", "person"}
        or kinds == {"doing", "which"}
    )


def _by_tag(story: Story, key: Key, tag: Tag, facts: list[Fact]) -> list[Fact]:
    fits = {fact: fit(tag, fact, story.lexicon) for fact in facts}
    best = max(fits.values(), default=0)
    if not best:
        return facts if _is_setting(story, key, tag, facts) else []
    found = [fact for fact in facts if fits[fact] == best]
    rivals = {label.family for fact in found for label in fact.key.labels if label.words & tag.words} | {tag.family}
    chosen: list[Fact] = []
    current = False
    for fact in facts:
        labels = [label for label in fact.key.labels if label.family in rivals]
        if tag.family == "thing":
            labels = [
                label
                for label in labels
                if label.family != "place" or not fact.key.owner or fact.key.owner.family != "thing"
            ]
        current = fact in found or (current and not labels)
        if fact in found or (current and _carries_over(tag, fact, found)):
            chosen.append(fact)
        elif (
            labels or (fact.key.role == "cost" and tag.family != "time") or (tag.family == "thing" and fact.key.person)
        ):
            story.set_aside.add(fact)
    return chosen


def _carries_over(tag: Tag, fact: Fact, found: list[Fact]) -> bool:
    """A place or a time, once named, holds for the next amounts of other things or other people."""
    if (
        tag.family not in ("place", "time", "thing")
        or fact.key.marks & {"then"}
        or "part" in fact.flags
        or fact.key.sort.dimension == "money"
    ):
        return False
    if tag.family == "thing" and fact.key.owner and not any(other.key.owner == fact.key.owner for other in found):
        return False
    return all(other.key.sort != fact.key.sort or other.key.owner != fact.key.owner for other in found)


def _is_setting(story: Story, key: Key, tag: Tag, facts: list[Fact]) -> bool:
    """Whether a tag that no fact has can be the setting of them all."""
    rivals = [
        label
        for fact in facts
        for label in fact.key.labels
        if _rivals(tag, label)
        and not (
            tag.family == "thing" and label.family == "person" and not key.attribute and key.role == "have" and False
        )
    ]
    if "inherited" in tag.text:
        return True
    spanning = len({label.words for label in rivals}) > 1 or "total" in key.marks
    if tag.family == "time":
        general = tag.words <= _ANY_TIME and not any(
            label.head == tag.head and not tag.text.endswith("s") for label in rivals
        )
        if general and (spanning or not rivals) and not (tag.head in ("weekend", "today") and rivals):
            return not any(
                fact.key.pers for fact in story.facts if any(per.dimension == "time" for per in fact.key.pers)
            ) or any(fact.parents for fact in facts)
        if rivals:
            return False
    if any(label.head == tag.head and label.head and not tag.text.endswith("s") for label in rivals) or any(
        story.lexicon.is_a(word, "ordinal") for word in tag.words
    ):
        return False
    seen = all(story.mentions(word, story.question[0]) for word in tag.words)
    if tag.family in ("doing", "which", "what", "for", "with", "as", "by") and (not rivals or spanning or seen):
        return seen or not rivals or spanning
    if tag.family in ("before", "after"):
        return tag.family == "after"
    plural = tag.text.endswith("s")
    if tag.family == "thing" and plural and len({fact.key.owner for fact in facts}) > 1:
        return story.lexicon.is_kind_of(tag.head, "person") or story.lexicon.is_a(tag.head, "role") or seen
    if tag.family == "thing":
        rivals = [label for label in rivals if label.family in ("thing", "person")]
        return (seen or plural) and (
            not rivals
            or len({label.words for label in rivals}) > 1
            or (key.role == "have" and not key.attribute and all(label.family == "person" for label in rivals))
        )
    return (seen and (not rivals or spanning or any(fact.parents for fact in facts))) or (
        spanning and len(facts) > 1 and (plural or "all" in tag.words)
    )


def covers(whole: Fact, part: Fact, lexicon: Lexicon) -> bool:
    """Whether `part` is counted within `whole` already."""
    one, other = whole.key, part.key
    if not within(other.sort, one.sort, lexicon) or "part" in whole.flags and "part" not in part.flags:
        return False
    grouped = one.owner is not None and one.owner.family == "group" and other.owner != one.owner
    if "part" in part.flags and (one.role == other.role or one.role == "have"):
        return whole.moment <= part.moment and ("part" not in whole.flags or one.sort != other.sort)
    if one.owner and other.owner and not grouped and not one.owner.same(other.owner) and other.role != "cost":
        return False
    if "total" in one.marks and "total" not in other.marks and not whole.parents:
        return all(
            fit(tag, part, lexicon) or tag.family == "doing"
            for tag in one.tags
            if any(_rivals(tag, label) for label in other.tags) and tag.family == "time" and not tag.words <= _ANY_TIME
        )
    if "further" in other.marks or "further" in one.marks:
        return False
    if not all(
        fit(tag, part, lexicon)
        for tag in one.tags
        if one.sort.dimension != "money" or tag.family != "place" or "at " not in tag.text
    ):
        return False
    narrower = not within(one.sort, other.sort, lexicon) or grouped
    return narrower or (
        not whole.parents
        and one.role != "cost"
        and (bool(part.parents) or one.role in ("have", "pay"))
        and len(other.tags) > len(one.tags)
    )


def distinct(one: Fact, other: Fact, lexicon: Lexicon) -> bool:
    """Whether two facts are surely about different things, so that they can be added."""
    first, second = one.key, other.key
    if (
        first.owner
        and second.owner
        and not first.owner.same(second.owner)
        and "group" not in (first.owner.family, second.owner.family)
    ):
        return True
    if not overlaps(first.sort, second.sort, lexicon):
        return True
    if any(not fit(tag, other, lexicon) for tag in first.labels) and any(
        not fit(tag, one, lexicon) for tag in second.labels
    ):
        return True
    if (
        one.parents
        and other.parents
        and not one.flags & other.flags & {"mirror"}
        and "mirror" not in one.flags | other.flags
    ):
        counts = one.parents[0], other.parents[0]
        return counts[0] is not counts[1] and (
            counts[0].key.sort.head != counts[1].key.sort.head or counts[0].moment != counts[1].moment
        )
    if (
        "further" in first.marks | second.marks
        or one.key.verb != other.key.verb
        and not (one.is_state or other.is_state)
    ):
        return True
    return (
        one.moment != other.moment
        and not (one.is_state and other.is_state and one.place[0] // 1000 == 0 and not _listed(one, other))
        and bool(one.parents) == bool(other.parents)
        or _listed(one, other)
    )


def _listed(one: Fact, other: Fact) -> bool:
    """Whether the second follows the first in one list."""
    return (
        0 <= other.place[0] - one.place[1] <= len(", and then ")
        and other.moment > one.moment
        and "fragment" in other.flags
    )
