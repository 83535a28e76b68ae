"""A whole and some of it. The question is the others, or the one part that is not told."""

from collections.abc import Sequence

from ...algebra import Expr
from ...meaning.facts.periods import TURNS
from ..amounts import Amount
from ..outline import Outline
from ..people import ONLY_THEY, UNCLEAR
from .lists import lists_in, require_closed_lists
from .matching import common_noun, same_doing
from .members import require_members
from .remarks import gaps


def less(outline: Outline, wholes: Sequence[Amount], parts: Sequence[Amount], noun: str, meaning: str) -> Expr:
    outline.require(all(one.is_alone and not (one.per or one.lead) for one in (*outline.amounts, outline.asked)))
    require_members(outline, wholes)
    outline.require(len({outline.asked.setting & one.words for one in wholes}) == 1)
    value = outline.sum_of(wholes, noun) - outline.sum_of(parts, noun)
    return outline.derive(meaning, noun, value, "subtract", "complement")


def read_others(outline: Outline) -> Expr:
    """After "9 of them came", those that did not come are the rest, and the other way about."""
    asked, (*wholes, part) = outline.asked, outline.amounts
    outline.require(asked.is_negated != part.is_negated and not (asked.direction or asked.marks))
    outline.allow()
    noun = common_noun(outline, outline.amounts)
    outline.require(_is_taken_from(part, wholes, noun) and not gaps(outline, noun))
    outline.require(same_doing(asked.verb, part.verb, outline.lexicon) and asked.verb.passive == part.verb.passive)
    outline.require(asked.who == part.who and UNCLEAR not in asked.who)
    said = asked.setting - wholes[0].words
    outline.require(said == part.setting - wholes[0].words - part.who and (said or not asked.is_state))
    require_closed_lists(outline)
    return less(outline, wholes, [part], noun, "the others")


def _is_taken_from(part: Amount, wholes: Sequence[Amount], noun: str) -> bool:
    """It says so, or it has the very noun of the one amount that there is."""
    if part.is_further or part.marks or len({one.verb.lemma for one in wholes}) > 1:
        return False
    if any(one.is_negated or one.is_part or one.marked("left") or not part.kind <= one.kind for one in wholes):
        return False
    named_alike = not part.noun or (wholes[0].is_state and part.noun == wholes[0].noun == noun)
    return part.is_part or (len(wholes) == 1 and named_alike)


def read_part(outline: Outline) -> Expr:
    """A total is told, and all its parts but the one asked about."""
    asked, lexicon = outline.asked, outline.lexicon
    wholes = [amount for amount in outline.amounts if amount.marked("total")]
    parts = [amount for amount in outline.amounts if amount not in wholes]
    outline.require(len(wholes) == 1 and asked.is_a_fact and not (asked.direction or asked.marks))
    outline.allow("other", "else")
    whole, noun = wholes[0], common_noun(outline, outline.amounts)
    for amount in outline.amounts:
        outline.require(same_doing(amount.verb, asked.verb, lexicon) or same_doing(asked.verb, amount.verb, lexicon))
        outline.require(
            amount.is_a_fact and not (amount.is_further or amount.direction) and amount.marks <= {"total", "then"}
        )
        outline.require(amount.noun in ("", whole.noun) and UNCLEAR not in amount.who | asked.who)
    untold = [*gaps(outline, noun, stock=False), *(one.clause for one in outline.vague)]
    outline.require(all(clause.who == asked.who != whole.who or outline.is_opening(clause) for clause in untold))
    outline.require(_is_the_last_person(outline, whole, parts) or _is_the_last_purpose(outline, parts))
    return less(outline, wholes, parts, noun, "the part not told")


def _is_the_last_person(outline: Outline, whole: Amount, parts: Sequence[Amount]) -> bool:
    """ "Together they scored 13", in a story of just two people."""
    shares = [outline.asked, *parts]
    names = frozenset[str]().union(*(one.who for one in shares))
    everyone = frozenset(outline.people.genders) if whole.who == ONLY_THEY else whole.who
    crowd = any(token.plural and outline.lexicon.is_kind_of(token.noun, "person") for token in outline.story.tokens)
    alike = all(one.setting <= whole.setting | one.who and one.kind <= whole.kind for one in shares)
    return alike and not crowd and names == everyone and len(names) == len(shares)


def _is_the_last_purpose(outline: Outline, parts: Sequence[Amount]) -> bool:
    """ "On other things", or "to the last", after a first and a second."""
    asked = outline.asked
    if any(one.who != asked.who for one in outline.amounts) or any(map(lists_in, outline.remarks)):
        return False
    require_members(outline, parts)
    turns = [one.words.intersection(TURNS) for one in parts]
    in_turn = "last" in asked.setting and turns == [{turn} for turn in TURNS[: len(parts)]]
    return (in_turn or outline.question_says("other", "else")) and all(one.setting for one in parts)
