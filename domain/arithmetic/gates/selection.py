"""The answer must take the amounts that the wording picks out, and no others."""

import re

from ..meaning.keys import Fact
from ..meaning.story import Story
from ..refusals import Place, RefusedError, ambiguous
from .derivation import Derivation, forms, lineage, untold

_SETTING_AGAINST = ("not", "than", "percent", "percentage", "fraction", "left", "remaining", "all", "both", "their")
"""With these a question may name one amount and rest on others."""


def require_selected(derivation: Derivation) -> None:
    asked = forms(derivation.asking)
    _require_those_compared(derivation)
    _require_all_money_known(derivation)
    _require_the_contents(derivation)
    _require_the_whole_list(derivation, asked)
    _require_the_company(derivation)
    _require_just_the_one(derivation)
    _require_the_whole_bill(derivation)
    _require_a_share_of_their_own(derivation)
    if not asked.isdisjoint(_SETTING_AGAINST):
        return
    for fact in lineage(derivation.asked):
        if fact.has("sum"):
            _require_all_or_none_named(fact.parents, asked)


def _require_those_compared(derivation: Derivation) -> None:
    """Whoever an amount is compared with has an amount in the derivation, and "all the chairs" are not one."""
    story = derivation.story
    for fact in derivation.stated:
        standard = story.standards.get(fact)
        if fact.standard and standard and standard.key.pers and "all" in story.words_in(fact.standard.place):
            raise ambiguous("each or all", "This may compare with one of them, or with them all.", fact.place)
        if fact.standard and standard and _is_someone_else(story, fact.standard.place, standard.key.person):
            raise untold(derivation, "The problem gives no amount for the one that this is compared with.")
    owners = [tag for fact in derivation.used for tag in fact.key.labels] + list(story.ages)
    known = {part for tag in owners for word in (*tag.words, tag.possessor) for part in re.split("[ ']", word)}
    for place in (fact.standard.place for fact in derivation.stated if fact.standard):
        for name in (token for token in story.tokens_in(place) if token.is_a("name")):
            if name.text in story.lexicon.genders and name.text not in known | derivation.words_outside([name]):
                raise untold(derivation, f"The problem gives no amount for {name.text.title()}.")


def _is_someone_else(story: Story, standard: Place, person: str) -> bool:
    """What "she had" is not Tom's."""
    pronoun = {"male": "she", "female": "he"}.get(story.lexicon.genders.get(person, ""))
    return pronoun in story.words_in(standard)


def _require_all_money_known(derivation: Derivation) -> None:
    """What is left was not paid out, and "a certain sum" that was earned as well is part of the earnings."""
    asked, story = derivation.asked, derivation.story
    if not asked.key.is_money:
        return
    counts = [fact for fact in derivation.used if fact.number and not (fact.key.is_money or fact.parents)]
    unspent = bool(counts) and all(count.marked("left") for count in counts)
    vague = [token for token in story.tokens if "certain" in token.text.split() and token.end <= story.question[0]]
    unfixed = vague and not any(fact.amount.kind == "vague" for fact in derivation.used)
    if unfixed or (unspent and any(key.role == "pay" for key in story.wanted)):
        raise untold(derivation, "The problem does not fix this money.")


def _require_the_contents(derivation: Derivation) -> None:
    """A count of "sheets of cookies" is no count of cookies."""
    story, found = derivation.story, derivation.asked.key.sort.head
    wanted = {key.sort.head for key in story.wanted}
    heads = {fact.key.sort.head for fact in derivation.stated}
    shared = heads if "equal shares" in derivation.rules and heads.isdisjoint(wanted) else set[str]()
    for holder, of, content in zip(story.tokens, story.tokens[1:], story.tokens[2:], strict=False):
        holds = of.text == "of" and content.plural and content.noun in wanted and holder.noun not in ("piece", "unit")
        if (
            holds
            and holder.noun in (found, *shared)
            and holder.noun not in wanted
            and not derivation.asked.key.sort.dimension
        ):
            reason = f"The problem does not say how many {content.text} are in each."
            raise RefusedError("not_stated", "amount not stated", reason, (holder.start, content.end))


def _require_the_whole_list(derivation: Derivation, asked: set[str]) -> None:
    """ "28 stamps from France and Spain" does not say how many are from Spain."""
    for fact in (fact for fact in derivation.stated if not (fact.key.pers or fact.standard)):
        for tag in (tag for tag in fact.key.tags if tag.members):
            named = [not member.words.isdisjoint(asked) for member in tag.members]
            told = any(member.same(own) for member in tag.members for one in derivation.stated for own in one.key.tags)
            if any(named) and not (all(named) or told or derivation.divides):
                raise _unselected(fact)


def _require_the_whole_bill(derivation: Derivation) -> None:
    """The bill "for the pizza and the drinks" is not known from the price of the pizza."""
    prices = [fact for fact in derivation.stated if fact.key.is_money]
    priced = forms(token for fact in prices for token in derivation.story.tokens_in(fact.place))
    for fact in derivation.stated:
        for tag in fact.key.tagged("for"):
            if len({member.head in priced for member in tag.members}) > 1:
                raise untold(derivation, "No price is given for a part of this bill.")


def _require_a_share_of_their_own(derivation: Derivation) -> None:
    """What two do "between them" is not what one of them does."""
    joint = [fact for fact in derivation.stated if fact.marked("total") and not fact.key.person]
    alone = all(key.owner_family == "person" for key in derivation.story.wanted)
    if alone and joint and len(derivation.stated) == 1 and "them" in forms(derivation.sentence_at(joint[0].place[0])):
        raise untold(derivation, "This asks about one person, and the amount is for several together.")


def _require_just_the_one(derivation: Derivation) -> None:
    """What is got "from one sheet" is not got from all 5."""
    singles = [fact for fact in derivation.story.facts if fact.has("asked") and fact.number and fact.number.value == 1]
    heads = {fact.key.sort.head for fact in singles if not fact.has("implied") and fact not in derivation.used}
    heads -= {per.head for per in derivation.asked.key.pers}
    for fact in derivation.used:
        if fact.has("product") and not fact.has("asked") and fact.parents[0].key.sort.head in heads:
            raise _unselected(fact.parents[0])


def _require_the_company(derivation: Derivation) -> None:
    """Isak is not one of "his classmates"."""
    wanted = {key.sort.head for key in derivation.story.wanted if not key.pers}
    for fact in derivation.used:
        if "members of a group" in derivation.rules and fact.key.sort.head == "person" and fact.key.sort.also & wanted:
            raise _unselected(fact)


def telling_words(fact: Fact, *, dated: bool) -> set[str]:
    """What tells it, and the amounts that it was worked out from, from others: kind, owner, time and goods."""
    keys = [one.key for one in (fact, *fact.basis) if not (one.key.pers or one.has("sample"))]
    tags = [tag for key in keys for tag in (key.owner, *key.tagged("time" if dated else "")) if tag]
    words = {part for tag in tags for word in tag.words for part in word.split()}
    goods = {fact.parents[0].key.sort.head} if fact.has("product") and fact.key.is_money else set[str]()
    return words.union(
        goods, *(key.sort.words for key in keys), *(one.key.sort.content for one in fact.basis if not one.key.pers)
    )


def _require_all_or_none_named(members: tuple[Fact, ...], asked: set[str]) -> None:
    """A question about "the yellow balls" is not about the sum of the red and the yellow."""
    dated = all(member.key.tagged("time") for member in members)
    words = [telling_words(member, dated=dated) for member in members]
    shared = words[0].intersection(*words)
    named = [bool((own - shared) & asked) for own in words if own - shared]
    if any(named) and not all(named):
        raise _unselected(members[-1])


def _unselected(fact: Fact) -> RefusedError:
    reason = "The question names some of these amounts, and the answer would take others too."
    return ambiguous("amount that the question does not name", reason, fact.place)
