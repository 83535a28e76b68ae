"""Whether the amounts found for a question are all that it covers."""

from collections.abc import Sequence

from ..lexicon import Lexicon
from ..refusals import RefusedError, ambiguous
from .keys import CHANGES, Fact, Key, Tag
from .labels import fit
from .matching import of_sort, verb_fit
from .story import Story
from .written import asked_words


def require_covered(story: Story, key: Key, facts: Sequence[Fact]) -> None:
    """Refuses a sum that may lack a member."""
    _require_both_halves(story, key, facts)
    if not _is_asked(story, key):
        return
    if key.tagged("which") and sum(bool(fact.key.tagged("which")) and not fact.parents for fact in facts) > 1:
        raise ambiguous("relative clause", "The question may mean only some of these amounts.", story.question)
    if key.role != "have":
        _require_the_time_asked(story, key, facts)
    if any(map(_is_compared, facts)):
        _require_bases_excluded(story, key, facts)


def _require_the_time_asked(story: Story, key: Key, facts: Sequence[Fact]) -> None:
    """What was eaten "later" is not all that was eaten, and what is only planned is no part of what was done."""
    stated = [fact for fact in facts if not fact.parents]
    dated = "start" in key.marks or not {"later", "earlier", "afterward", "afterwards"}.isdisjoint(asked_words(story))
    if dated and len(stated) > 1:
        reason = "The question asks about one moment, and the answer would add up several."
        raise ambiguous("question about one moment", reason, story.question)
    planned = [fact for fact in facts if _is_only_planned(fact)]
    if key.mood == "wish" and not planned and stated == list(facts):
        reason = "The question asks about a wish or a plan, and the problem tells of none."
        raise RefusedError("not_stated", "wish in the question", reason, story.question)
    factual = key.tense != "future" and not key.mood and key.role != "need"
    if factual and 0 < len(planned) < len(facts):
        reason = "This has not happened yet, and the question does not ask about the time after it."
        raise ambiguous("plan counted as done", reason, planned[0].place)


def _is_only_planned(fact: Fact) -> bool:
    """Whether it is wanted, due or yet to come. For a product, that is said of the count and not of the rate."""
    if fact.has("product"):
        return _is_only_planned(fact.parents[0])
    wanted = any(one.key.verb == "want" for one in (fact, *fact.siblings))
    return wanted or fact.key.mood in ("wish", "need") or (fact.key.tense == "future" and not fact.key.mood)


def _is_asked(story: Story, key: Key) -> bool:
    """Whether the key is one amount that the question names, and not a sum of several that it lists."""
    listing = (key.owner is not None and bool(key.owner.members)) or (key.sort.head == "item" and len(story.wanted) > 1)
    return "question" in key.marks and not listing and any(one.tags == key.tags or key.tags for one in story.wanted)


def _open_sum(reason: str, fact: Fact) -> RefusedError:
    return RefusedError("open_sum", "sum with a missing member", reason, fact.place)


def _require_both_halves(story: Story, key: Key, facts: Sequence[Fact]) -> None:
    """The boys alone are not the children."""
    heads, lexicon = {fact.key.sort.head for fact in facts}, story.lexicon
    other = lexicon.opposites.get(min(heads), "")
    if len(heads) == 1 and other and key.sort.head not in heads and lexicon.is_kind_of(other, key.sort.head):
        raise _open_sum(f"The problem does not say how many {lexicon.plural(other)} there are.", facts[0])


def _is_compared(fact: Fact) -> bool:
    further = fact.marked("further") or fact.has("part")
    return not further and (fact.amount.kind in ("scale", "even") or fact.amount.direction != 0)


def _require_bases_excluded(story: Story, key: Key, facts: Sequence[Fact]) -> None:
    """An amount that only serves a comparison is never idle, so nothing else would notice that it was left out."""
    behind = {base for fact in facts for base in (fact, *fact.basis)}
    for other in of_sort(story, key):
        whole = other.marked("total") or other.key.owner_family == "group"
        apart = whole or other in behind or other.has("mirror", "sample", "part") or other.key.attribute == "age"
        if not apart and not _is_excluded(key, other, facts, story.lexicon):
            raise _open_sum("The question may cover this amount as well as the one compared with it.", other)


def _is_excluded(key: Key, other: Fact, facts: Sequence[Fact], lexicon: Lexicon) -> bool:
    """Whether the question says something that holds of the amounts found, and not of this one."""
    if key.marks & {"start", "now", "left"} and other.is_state:
        return True
    if key.owner and key.owner.words and _is_anothers(key.owner, other, lexicon):
        return True
    tags = [one for tag in key.tags for one in tag.members or (tag,)]
    if any(not fit(tag, other, lexicon) and any(fit(tag, fact, lexicon) for fact in facts) for tag in tags):
        return True
    exact = all(verb_fit(key, fact, lexicon) == 2 for fact in facts)
    return exact and verb_fit(key, other, lexicon) < 2 and (key.role != "have" or not other.is_state)


def _is_anothers(owner: Tag, fact: Fact, lexicon: Lexicon) -> bool:
    """The Kickers may be one of "the teams", and a trip that is nobody's may be Tom's."""
    if owner.family == "person":
        acts = fact.key.owner is not None and fact.key.role in CHANGES
        return fact.key.person != owner.head and (acts or fact.key.person != "")
    if owner.plural and fact.key.owner_family == "person":
        return bool(owner.possessor) and fact.key.person == owner.possessor
    return fit(owner, fact, lexicon) < 2
