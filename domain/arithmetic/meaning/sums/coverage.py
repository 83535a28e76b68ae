"""Whether the amounts found for a question are all that it covers."""

from collections.abc import Sequence
from itertools import pairwise

from ...lexicon import Lexicon
from ...refusals import RefusedError, ambiguous
from ..facts.periods import TURNS, turn_of
from ..keys import CHANGES, NO_WORDS, Fact, Key, Tag
from ..story import Story
from ..written import asked_words, share_a_sentence, words_after
from .labels import fit
from .matching import of_sort, verb_fit


def require_covered(story: Story, key: Key, facts: Sequence[Fact]) -> None:
    """Refuses a sum that may lack a member."""
    _require_both_halves(story, key, facts)
    _require_the_last_member(story, facts)
    if not _is_asked(story, key):
        return
    _require_the_whole_list(story, key, facts)
    if key.tagged("which") and sum(bool(fact.key.tagged("which")) and not fact.parents for fact in facts) > 1:
        raise ambiguous("relative clause", "The question may mean only some of these amounts.", story.question)
    _require_every_turn(story, key, facts)
    if key.role != "have":
        _require_the_time_asked(story, key, facts)
    if any(map(_is_compared, facts)):
        _require_bases_excluded(story, key, facts)


def _require_the_last_member(story: Story, facts: Sequence[Fact]) -> None:
    """A list of amounts may end in a member that has none: "80, 60 and a basketful"."""
    listed = [fact for fact in facts if fact.has("listed") and fact.amount.number]
    open_ended = any(fact.amount.kind == "vague" for fact in facts)
    after = words_after(story, listed[-1]) if listed and len(facts) > 1 and not open_ended else []
    for at, (word, article) in enumerate(pairwise(after)):
        clause = any(token.is_a("past") for token in after[at + 3 :])
        bare = not clause and not any(token.number or token.is_a("operator") for token in after[at:])
        if word.text == "and" and article.text in ("a", "some") and bare:
            raise _open_sum("The list goes on with a member that has no amount.", listed[-1])


def _require_the_whole_list(story: Story, key: Key, facts: Sequence[Fact]) -> None:
    """What is listed beside the members, and left out, must plainly count other things."""
    counted = {base for fact in facts for base in (fact, *fact.basis)}
    beside = [
        one for one in story.facts if one not in counted and not one.parents and _is_listed_with(story, one, facts)
    ]
    for fact in beside:
        sort, lexicon = fact.key.sort, story.lexicon
        grouped = fact.has("implied") and any(lexicon.is_kind_of(word, key.sort.head) for word in sort.content)
        singular = fact.thing is not None and not fact.thing.plural and not fact.has("implied")
        misread = singular and any(word.endswith("ing") for word in sort.words)
        if grouped or misread:
            raise _open_sum("This is listed with the things that are added up, and may be more of them.", fact)
    if len(beside) > 1 and len(facts) == 1 and _names_the_kind_last(story, key, facts[0], beside):
        raise _open_sum("The things listed before these may be of the same kind.", beside[0])


def _is_listed_with(story: Story, fact: Fact, facts: Sequence[Fact]) -> bool:
    mates = [one for one in facts if one.key.verb == fact.key.verb and (one.has("listed") or fact.has("listed"))]
    return any(share_a_sentence(story, fact, mate) for mate in mates)


def _names_the_kind_last(story: Story, key: Key, last: Fact, before: Sequence[Fact]) -> bool:
    """In "3 ferns, 5 palms and 7 cactus plants" the last noun may cover them all."""
    words = last.key.sort.words - key.sort.words
    kinds = [word for word in words if not story.lexicon.classes.get(word, NO_WORDS) & {"contrast", "colour"}]
    return bool(kinds) and all(fact.moment < last.moment and not fact.key.sort.words for fact in before)


def _require_every_turn(story: Story, key: Key, facts: Sequence[Fact]) -> None:
    """The first and the third are not all of them, nor are the first and the second all of "three boxes"."""
    turns = [turn_of(fact.key) for fact in facts]
    if len(facts) < 2 or turn_of(key) or not all(turns) or any(tag.members for tag in key.tags):
        return
    nouns = {tag.head for fact in facts for tag in fact.key.labels if turn_of(Key(key.sort, owner=tag))}
    counts = [one for one in story.facts if one.number and one.moment < facts[0].moment and one not in facts]
    counted = [
        one.number.value for one in counts if one.number and (one.key.sort.head in nouns or nouns <= {"", *TURNS})
    ]
    if max(*turns, *counted) > len(set(turns)):
        raise _open_sum("The problem tells of more turns than it gives amounts for.", facts[-1])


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
    others = {label.head for fact in facts for label in fact.key.tags if label.is_other}
    tags = [one for tag in key.tags for one in tag.members or (tag,) if one.is_other or one.head not in others]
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


def require_no_misread_amount(story: Story, asked: list[Key]) -> None:
    """ "Some change", "threw 3 back" and "some fruiting plants" may be read as amounts of quite other things."""
    wanted = {key.sort.head for key in asked}
    for fact in story.facts:
        head, vague = fact.key.sort.head, fact.amount.kind == "vague"
        misread = (head == "back" and not fact.has("implied")) or (
            vague and (head == "change" or (fact.has("agents") and fact.key.verb in wanted))
        )
        if misread and head not in wanted:
            raise RefusedError("unread_wording", "left-out noun", "It is not clear what this counts.", fact.place)
