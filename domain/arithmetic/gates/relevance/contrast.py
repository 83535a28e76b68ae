"""Whether an amount is surely no part of one that is wanted: it has another kind, owner, setting or deed."""

from ...lexicon import Lexicon
from ...meaning.keys import GAINS, LOSSES, Fact, Key, Sort, Tag, Words
from ...meaning.story import Story
from ...meaning.sums.matching import overlaps, verb_fit

_UNNAMED = frozenset(("male", "female", "we", "you"))
_COVERING_VERBS = frozenset(("get", "give", "hand", "lose", "make", "pass", "spend", "take", "use"))
_BETWEEN_PEOPLE = ("transfer", "sell", "pay", "take", "other", "share", "add", "tender")
_ORDER = frozenset(("last", "this", "next", "previous", "following"))
_RIVAL_TIMES = (
    frozenset(("morning", "afternoon", "evening")),
    frozenset(("morning", "night")),
    frozenset(("before", "after")),
    frozenset(("breakfast", "lunch", "dinner")),
    frozenset(("yesterday", "today", "tomorrow")),
    frozenset(("spring", "summer", "fall", "winter")),
)


def is_ruled_out(story: Story, fact: Fact, wanted: Key, found: list[Fact]) -> bool:
    """`found` are the stated amounts that were taken for what is wanted."""
    if wanted.owner and wanted.owner.members:
        return all(_for_one_owner(story, fact, wanted, owner, found) for owner in wanted.owner.members)
    return _for_one_owner(story, fact, wanted, wanted.owner, found)


def _for_one_owner(story: Story, fact: Fact, wanted: Key, owner: Tag | None, found: list[Fact]) -> bool:
    return (
        is_another_kind(fact.key.sort, wanted.sort, story.lexicon)
        or _is_another_owners(story, fact, wanted, owner)
        or _has_another_setting(fact, wanted, story.lexicon)
        or _is_another_deed(story, fact, wanted, found)
    )


def is_another_kind(sort: Sort, wanted: Sort, lexicon: Lexicon) -> bool:
    """ "Bean seeds" are not "corn seeds", though "small seeds" may be either."""
    if sort.head != wanted.head and not (sort.dimension and sort.dimension == wanted.dimension):
        return False
    own, theirs = sort.words | sort.content, wanted.words | wanted.content
    own, theirs = own - theirs, theirs - own
    kin = any(lexicon.is_kind_of(one, other) or lexicon.is_kind_of(other, one) for one in own for other in theirs)
    broad = (own | theirs) & lexicon.categories and not (own | theirs) <= lexicon.categories | lexicon.kinds.keys()
    same_respect = {lexicon.is_a(word, "contrast") for word in own | theirs} != {True, False}
    return bool(own and theirs) and same_respect and not (kin or broad or (own | theirs) & {"new", *_ORDER})


def _is_another_owners(story: Story, fact: Fact, wanted: Key, owner: Tag | None) -> bool:
    """What Bo has or does is not Ann's, unless it may pass between them."""
    other = fact.key.owner
    if owner is None or other is None or owner.plural or other.plural or not _are_two(owner, other):
        return False
    if fact.is_state or (fact.key.verb == wanted.verb and wanted.role != "have"):
        return not any(owner.head in (tag.head, tag.possessor) for tag in fact.key.tags)
    if wanted.role not in ("have", "need") and not wanted.mood:
        receiving = fact.key.role in GAINS and _is_the_other_side(fact, wanted)
        return fact.key.role not in _BETWEEN_PEOPLE and not receiving and not _names(story, fact, owner)
    passed_on = any(aside.moment > fact.moment for aside in story.asides)
    apart = fact.key.role not in _BETWEEN_PEOPLE and _has_own_things(story, fact)
    return apart and not passed_on and not _names(story, fact, owner)


def _are_two(one: Tag, other: Tag) -> bool:
    if one.family != other.family or one.same(other) or not _UNNAMED.isdisjoint((one.head, other.head)):
        return False
    if one.family == "person":
        roles = ["'" in tag.head for tag in (one, other)]
        related = any(tag.head.startswith("' ") for tag in (one, other))
        return all(roles) or not related
    return not (one.words < other.words or other.words < one.words)


def _names(story: Story, fact: Fact, owner: Tag) -> bool:
    """Whether the fact's clause speaks of the owner, or of someone or something that may be the owner's."""
    words = story.words_in(fact.place)
    related = fact.key.owner is not None and fact.key.owner.head.startswith(f"{owner.head}'s ")
    return not words.isdisjoint({"him", "them", "it", *(() if related else (*owner.head.split()[-1:], "her"))})


def _has_own_things(story: Story, fact: Fact) -> bool:
    """Someone who eats 3 apples eats their own only if the story gave them some."""
    for_oneself = not fact.marked("further") and not fact.key.tagged("for") and fact.key.role != "buy"
    return (for_oneself and fact.key.role in ("gain", "make")) or any(
        other.key.owner == fact.key.owner and other.moment < fact.moment and other.key.role in ("have", *GAINS)
        for other in story.facts
        if overlaps(other.key.sort, fact.key.sort, story.lexicon)
    )


def _has_another_setting(fact: Fact, wanted: Key, lexicon: Lexicon) -> bool:
    """Monday is not Tuesday, and what went to Ann did not go to Bo. A stock outlasts the day of a change."""
    if wanted.role == "have" and not fact.is_state:
        return False
    return any(
        all(_are_rivals(one, label, lexicon) for one in tag.members or (tag,))
        for tag in wanted.tags
        for label in fact.key.tags
        if not any(tag.words <= own.words for own in fact.key.tags)
    )


def _are_rivals(one: Tag, other: Tag, lexicon: Lexicon) -> bool:
    if one.family != other.family or other.members or one.words <= other.words or other.words <= one.words:
        return False
    if one.family == "time":
        return _are_rival_times(one.words - other.words, other.words - one.words, lexicon)
    if one.head == other.head:
        return True
    broad = lexicon.categories | lexicon.words["collective"] | lexicon.words["general"]
    if any(tag.head in broad or (tag.plural and lexicon.is_a(tag.head, "role")) for tag in (one, other)):
        return False
    return one.family != "place" or one.text.split()[:1] == other.text.split()[:1]


def _are_rival_times(own: Words, theirs: Words, lexicon: Lexicon) -> bool:
    days = frozenset(word for word in lexicon.words["calendar"] if word.endswith("day"))
    series = (*_RIVAL_TIMES, days, lexicon.words["calendar"] - days, _ORDER, lexicon.words["ordinal"] - _ORDER)
    return any(own & rivals and theirs & rivals for rivals in series)


def _is_another_deed(story: Story, fact: Fact, wanted: Key, found: list[Fact]) -> bool:
    """What was sold is not what was bought, nor what there was to begin with."""
    told = [other for other in found if other.key.verb == wanted.verb or verb_fit(wanted, other, story.lexicon) == 2]
    if wanted.role in ("have", "need", "cost") or not told or fact.key.verb == wanted.verb:
        return False
    if fact.is_state:
        return _is_background(fact, wanted, told)
    if verb_fit(wanted, fact, story.lexicon) == 2 or fact.key.mood or wanted.mood:
        return False
    roles = {wanted.role, fact.key.role}
    if not roles.isdisjoint(GAINS) and not roles.isdisjoint(LOSSES):
        return not _is_the_other_side(fact, wanted)
    named = any(key.verb == fact.key.verb for key in story.wanted)
    return named or _befalls_them_later(fact, wanted, told) or _are_distinct_deeds(wanted, fact.key)


def _befalls_them_later(fact: Fact, wanted: Key, told: list[Fact]) -> bool:
    """ "She folded 23 boats and floated 8 of them": what happens to the things afterwards folds no more of them."""
    done = all(one.key.verb == wanted.verb and one.key.owner and not (one.key.mood or one.has("part")) for one in told)
    of_them = fact.has("part") or (fact.key.role in LOSSES and wanted.role == "progress")
    return done and of_them and all(one.moment < fact.moment for one in told)


def _is_background(fact: Fact, wanted: Key, told: list[Fact]) -> bool:
    """ "He had 2 for lunch" may be more eating, where "he had 20" before eating 3 is not."""
    opens = fact.marked("start") or all(fact.moment < other.moment for other in told)
    dated = bool(fact.key.tagged("time", "for", "from")) and not fact.marked("start", "left", "now")
    if wanted.role in ("arrive", "depart"):
        return opens
    elsewhere = wanted.role == "progress" and all(other.key.owner != fact.key.owner for other in told)
    if fact.key.attribute or elsewhere:
        return not dated and len(told) > 1 and not fact.key.sort.dimension
    if wanted.role in GAINS:
        return opens and not dated and "total" not in wanted.marks and fact.key.tense == "past"
    return (opens or fact.marked("left", "now")) and not dated and wanted.role in (*LOSSES, "progress", "share")


def _is_the_other_side(fact: Fact, wanted: Key) -> bool:
    """What one gives or sells, another may get or buy."""
    passing = not {fact.key.role, wanted.role}.isdisjoint(("transfer", "sell", "pay")) or "give" in wanted.verb
    return passing and not (fact.key.owner and fact.key.owner.same(wanted.owner))


def _are_distinct_deeds(wanted: Key, other: Key) -> bool:
    """Eating is not selling, and buying is not baking. Using, losing or giving may cover other deeds."""
    roles = {wanted.role, other.role}
    if len(roles) == 1 or wanted.verb.split()[0] in _COVERING_VERBS:
        return False
    return roles <= {"lose", "transfer", "sell"} or roles == {"buy", "make"}
