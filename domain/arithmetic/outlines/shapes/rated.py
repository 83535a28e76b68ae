"""What every story of equal groups must satisfy, whichever of the whole, the size or the number of groups it asks."""

from collections.abc import Sequence
from itertools import pairwise

from ...algebra import Expr
from ...meaning.keys import GAINS, LOSSES
from ..amounts import Amount, Per, Words
from ..clauses import Clause
from ..outline import Outline
from ..people import THEY, UNCLEAR
from ..rates import says_equal
from .lists import require_closed_lists
from .matching import PICKING, is_scenery, same_doing
from .members import require_members
from .remarks import gaps

LIGHT = ("have", "be", "need", "use", "take", "put", "make", "get", "go", "do", "fill", "hold", "create", "finish")
_OCCASIONS = ("time", "trip", "load", "batch")


def require_equal_groups(outline: Outline) -> None:
    asked = outline.asked
    outline.allow("each", "same", "equal", "rest", *outline.lexicon.periods)
    outline.require(
        asked.marks
        <= {"total", "steady", "equally", "now"}
        | ({"left"} if asked.clause.says("still") and asked.verb.mood == "can" else set[str]())
    )
    outline.require(not (asked.direction or asked.is_negated or asked.chunk.says("difference")))
    for rate in (amount for amount in outline.amounts if amount.per):
        outline.require(
            not (rate.direction or rate.is_negated or rate.is_part or rate.marked("total", "left", "start"))
        )
        outline.require(not any(one.clause is rate.clause and not one.lead for one in outline.vague))
    outline.require(all(_is_harmless(outline, word) for word in asked.setting) and _is_of_one_party(outline))
    require_closed_lists(outline)


def in_the_story(outline: Outline) -> list[Amount]:
    """An amount inside the question has the question's words and verb, so it cannot vouch for them."""
    return [amount for amount in outline.amounts if amount.clause is not outline.asked.clause]


def _is_harmless(outline: Outline, word: str) -> bool:
    """A word of the question is told in the story, or only says what the things are had or needed for."""
    asked, clause = outline.asked, outline.asked.clause
    if (
        word in asked.who
        or word in LIGHT
        or any(word in amount.words for amount in in_the_story(outline))
        or is_scenery(outline, word)
    ):
        return True
    purposes = [chunk for lead, chunk in clause.phrases if lead == "for" or (not lead and clause.says("to"))]
    purposed = any(word in chunk.lemmas for chunk in purposes)
    picks = outline.people.is_someone(word) or any(outline.lexicon.is_a(word, name) for name in PICKING)
    needed = asked.verb.role in ("have", "need") or asked.verb.plain == "take"
    timed = word == "time" or (word == "after" and any(one.lead == "after" for one in outline.amounts))
    return timed or (needed and purposed and not picks)


def _is_of_one_party(outline: Outline) -> bool:
    """One person at most has or does anything, the question is about nobody else, and nobody goes uncounted."""
    asked, people, told = outline.asked, outline.people, in_the_story(outline)
    named = {party for one in (*outline.amounts, asked) if (party := _party(outline, one))}
    if len(named) > 1 or UNCLEAR in asked.who or any(_is_company(outline, one) for one in outline.amounts):
        return False
    if named and outline.question_says(THEY, "them") and not any(one.is_subject or len(one.who) > 1 for one in told):
        return False
    if asked.who <= {THEY, "it", "you"} or any(one.who == asked.who for one in told):
        return True
    anyones = all(one.verb.role in ("cost", "have", "need") or not one.who for one in told)
    known = asked.who <= outline.told or len(told) < len(outline.amounts)
    return known and (anyones or not named) and (len(people.genders) < 2 or not named)


def _party(outline: Outline, amount: Amount) -> Words:
    """The people who act in its clause, or else whose things do: "Gerald's bags have 40 each"."""
    people = (*outline.people.genders, UNCLEAR)
    owners = frozenset(map(outline.people.owner, amount.clause.subject))
    return amount.who.intersection(people) or owners.intersection(people)


def _is_company(outline: Outline, amount: Amount) -> bool:
    """Whoever goes "with 3 friends", or "takes 3 friends", may or may not be counted with them."""
    along = amount.lead == "with" or amount.verb.plain in ("take", "bring", "invite")
    return along and outline.lexicon.is_kind_of(amount.noun, "person") and not amount.per and bool(amount.who)


def is_a_count(outline: Outline, amount: Amount, rate: Amount) -> bool:
    """Whether the amount counts the things that the rate is per."""
    lexicon, per = outline.lexicon, rate.per or Per("")
    if not per.noun:
        return bool(amount.noun) and not amount.dimension and amount.noun in _meant_by_each(outline, rate)
    if per.noun == "time":
        return amount.noun in _OCCASIONS
    extra = per.kind - amount.kind
    picks = any(lexicon.is_a(word, name) for word in extra for name in PICKING) or (extra and amount.kind - per.kind)
    return lexicon.is_kind_of(amount.noun, per.noun) and not picks


def require_nothing_untold(outline: Outline, noun: str) -> None:
    """A remark may tell of the grouping, and in the question of what is asked. Anything more may change a bill."""
    billed = outline.asked.verb.role in ("pay", "cost") and not outline.asked.per
    for clause in gaps(outline, noun, stock=billed):
        outline.require(not billed and not clause.says("not", "also", "too") and _tells_of_grouping(outline, clause))


def _tells_of_grouping(outline: Outline, clause: Clause) -> bool:
    verb, asked = clause.verb, outline.asked
    if verb is None:
        return False
    planned = bool(verb.mood) or verb.role == "need" or clause.sentence == asked.clause.sentence
    handing = verb.role == "transfer" and asked.per is not None
    shopping = verb.plain in ("find", "see") and asked.verb.role == "buy"
    retold = planned and not says_equal(clause) and verb.plain in (asked.verb.plain, "want") and not clause.amounts
    return verb.role == "share" or (says_equal(clause) and asked.per is not None) or handing or shopping or retold


def is_the_doing_asked(outline: Outline) -> bool:
    """Whether the question's verb is one that the story tells of the amounts, or too general to name another doing."""
    asked = outline.asked.verb
    deeds = [one.verb for one in in_the_story(outline) if not one.is_state]
    if any(same_doing(asked, verb, outline.lexicon) for verb in deeds):
        return True
    if asked.role in ("have", *GAINS) and any(verb.role in LOSSES for verb in deeds):
        return False
    if asked.role == "have" or (asked.plain in outline.told and (deeds or asked.mood or asked.role not in LOSSES)):
        return True
    given = len(in_the_story(outline)) < len(outline.amounts)
    return asked.plain in LIGHT and bool(deeds or given or asked.mood or not outline.asked.who)


def goes_at_the_rate(outline: Outline, amount: Amount, rate: Amount) -> bool:
    """Hours of sleep, or miles by bus, do not go at the rate for walking."""
    lexicon = outline.lexicon
    if amount.clause is outline.asked.clause:
        return all(word in outline.told or word in LIGHT for word in amount.setting if word in lexicon.verb_class)
    if amount.dimension and _rival_words(amount, rate) and _rival_words(rate, amount):
        return False
    if amount.dimension == "time" and any(token.text == "spare" for token in amount.clause.tokens):
        return False
    if amount.is_state or {amount.dimension, lexicon.dimension(rate.per.noun if rate.per else "")}.isdisjoint(
        ("time", "length")
    ):
        return True
    alike = same_doing(rate.verb, amount.verb, lexicon) or same_doing(amount.verb, rate.verb, lexicon)
    together = amount.clause.sentence == rate.clause.sentence and "but" not in amount.clause.links
    if amount.dimension == "time" and rate.dimension != "money":
        words = [token.verb or token.noun or token.text for token in amount.clause.tokens]
        if any(lexicon.is_a(word, "pause") for word in words) or ("to", "a") in pairwise(words):
            return False
        lasting = ("take", "last") if rate.dimension == "length" else ("take", "last", "spend", "work", "be", "do")
        together = together and amount.verb.plain in lasting and "to" not in words
    one_doer = not (amount.who and rate.who) or amount.who == rate.who or not amount.who.isdisjoint(("it", THEY))
    return (alike or together) and one_doer


def _rival_words(amount: Amount, other: Amount) -> bool:
    """Whether it is said to be of, for or on something that the other is not: "for plums", "in the city"."""
    phrases = [chunk for lead, chunk in amount.clause.phrases if lead and not chunk.head.is_a("time")]
    return not amount.kind.union(*(chunk.lemmas for chunk in phrases)) <= other.words


def sum_of_like(outline: Outline, amounts: Sequence[Amount], noun: str, others: Words) -> Expr:
    """The sum of a list, provided that none of the `others` words picks some of its members out."""
    outline.require(len({amount.verb.lemma for amount in amounts}) == 1)
    others |= outline.asked.who
    said = [{part for word in one.words - {noun} for part in (word, *word.split())} for one in amounts]
    outline.require(len({others & words for words in said}) == 1)
    if amounts[0].per:
        outline.require(len({(one.noun, one.kind) for one in amounts}) == len(amounts))
    else:
        require_members(outline, amounts)
    return outline.sum_of(amounts, noun)


def _meant_by_each(outline: Outline, rate: Amount) -> list[str]:
    """A bare "each" means the last things named before it. Those after a preposition count only if they are counted."""
    named = [
        chunk.head.noun
        for clause in outline.clauses
        for chunk in clause.chunks
        if chunk.tokens[0].end <= rate.chunk.tokens[0].start
        and chunk.nouns
        and chunk.head.plural
        and not chunk.is_someone
        if chunk.kind == "amount" or not clause.lead(chunk)
    ]
    return named[-1:]
