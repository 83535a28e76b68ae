"""What is added up is told alike. An amount of another time, owner, place or deed is no member of the sum."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..algebra import Expr
from ..lexer import Token
from ..meaning.keys import CHANGES, Fact, Tag
from ..refusals import ambiguous
from .derivation import Derivation, forms, summands

_CLOSED_SUMS = ("comparison", "difference", "age at another time")
_SHIFTS = ("last", "previous", "next")
_LONG_PERIODS = ("week", "month", "year", "season", "summer", "winter", "semester")
_LOOKING = frozenset(("see", "look", "notice", "like", "admire"))
_PAYING = frozenset(
    ("buy", "order", "rent", "pay", "spend", "get", "pick", "choose", "take", "sell", "earn", "hire", "add")
)


class Term(NamedTuple):
    """`own` are the stated facts behind this term alone, and `others` those behind the rest of the sum."""

    own: list[Fact]
    others: list[Fact]


def require_members(derivation: Derivation) -> None:
    tests = (
        _is_of_another_time,
        _is_of_another_day,
        _is_a_strangers,
        _is_elsewhere,
        _is_an_unpaid_price,
        _is_not_the_one_asked,
        _is_for_another_purpose,
        _is_told_again,
        _is_counted_twice,
        _is_the_total_of_the_others,
        _is_an_unused_example,
        _is_among_the_others,
        _is_beside_someone,
        _is_only_supposed,
        _is_only_possible,
    )
    for term in _terms(derivation):
        for fact in term.own:
            if any(test(derivation, fact, term) for test in tests):
                reason = "Nothing ties this amount to the ones that it is added to or taken from."
                raise ambiguous("stranger in a sum", reason, fact.place)


def _terms(derivation: Derivation) -> Iterator[Term]:
    for relation in derivation.relations:
        if relation.rule not in _CLOSED_SUMS and len(terms := summands(relation.right)) > 1:
            behind = [_behind(derivation, term) for term in terms]
            for at, facts in enumerate(behind):
                others = [fact for other in (*behind[:at], *behind[at + 1 :]) for fact in other]
                yield Term([fact for fact in facts if fact not in others], others)


def _behind(derivation: Derivation, term: Expr) -> list[Fact]:
    """The stated facts that a term is worked out from."""
    names = derivation.behind(term)
    return [fact for fact in derivation.stated if fact.value.op in names and not fact.has("asked")]


def _told_apart(derivation: Derivation, fact: Fact, term: Term) -> Sequence[Token]:
    """The fact's sentence, if it gives no other member and is not the first to give an amount."""
    sentence = derivation.sentence_at(fact.place[0])
    alone = all(derivation.sentence_at(other.place[0]) is not sentence for other in term.others)
    return sentence if alone and any(one.place[1] <= sentence[0].start for one in derivation.stated) else ()


def _is_of_another_time(derivation: Derivation, fact: Fact, term: Term) -> bool:
    """ "Last year", beside deeds with no date or with weekdays."""
    asked, sentence = forms(derivation.asking), _told_apart(derivation, fact, term)
    periods = {two.noun for one, two in pairwise(sentence) if one.text in _SHIFTS and two.noun in _LONG_PERIODS}
    present = all(other.key.tense == "present" for other in term.others) and not fact.is_state
    if (
        present
        and "yesterday" in forms(sentence) - derivation.words_outside(sentence or derivation.asking)
        and fact.key.role == "cost"
    ):
        return True
    deeds = [other for other in term.others if not other.is_state or fact.is_state]
    elsewhere = derivation.words_outside(sentence) if sentence else asked
    undated = bool(periods) and any(not other.key.tagged("time") for other in deeds)
    return bool(deeds) and (not periods <= elsewhere or (undated and not periods <= asked))


def _is_of_another_day(derivation: Derivation, fact: Fact, term: Term) -> bool:
    """Monday's loaves are no part of those baked "on Friday"."""
    asked = [two.text for one, two in pairwise(derivation.asking) if one.text == "on" and two.is_a("calendar")]
    days = {token.text for token in derivation.asking if token.is_a("calendar")}
    own = {token.text for token in _told_apart(derivation, fact, term) if token.is_a("calendar")}
    added = derivation.asked.has("sum") and not derivation.asked.is_state and not fact.marked("total")
    return added and bool(asked and own) and len(days) == 1 and days != own


def _is_new(derivation: Derivation, tag: Tag, sentence: Sequence[Token]) -> bool:
    return bool(tag.head) and tag.head.split()[-1] not in {"male", "female", *derivation.words_outside(sentence)}


def _is_a_strangers(derivation: Derivation, fact: Fact, term: Term) -> bool:
    """Someone or something that is named just once counts only beside others of its kind, in a question about all."""
    owner, sentence = fact.key.owner, _told_apart(derivation, fact, term)
    if not sentence or owner is None or owner.family == "group" or not _is_new(derivation, owner, sentence):
        return False
    owners = [one.key.owner for one in term.others if one.key.owner]
    linked = owner in owners or _is_tied(fact) or _refers_back(sentence, owner, {one.head for one in owners})
    on_sale = fact.key.is_money and bool(fact.key.pers) and any(one.key.role == "buy" for one in term.own)
    if linked or on_sale or fact.key.role == "cost":
        return False
    peers = [one.key.owner for one in term.others if one.key.owner and one.key.role == fact.key.role]
    if any(_manner(derivation, peer) == _manner(derivation, owner) for peer in peers):
        return False
    unowned = all(one.family != "person" for one in owners) and (owner.family == "person" or owner.plural)
    raids = fact.key.role in ("lose", "take", "add") and sentence[0].text != "a"
    return not (unowned or raids) or (_manner(derivation, owner) == "outsider" and bool(peers))


def _is_tied(fact: Fact) -> bool:
    """Whether it is given in terms of another amount, or as a part of one."""
    return fact.standard is not None or fact.has("part") or fact.amount.kind == "scale"


def _refers_back(sentence: Sequence[Token], owner: Tag, names: set[str]) -> bool:
    """ "A friend gave him 3", "Bo took 2 of them"."""
    others = [token for token in sentence[1:] if token.text in names and token.text not in owner.head]
    return bool(others or forms(sentence[1:]) & {"him", "her", "his", "them", "it", "more", "from", "to", "into"})


def _manner(derivation: Derivation, owner: Tag) -> str:
    """How an owner is introduced: by name, as an outsider ("a neighbor", "her friend Bo"), or as a thing."""
    introduced = any(
        one.text == "'s" and two.is_a("role") and three.text == owner.head
        for one, two, three in zip(*(derivation.story.tokens[at:] for at in range(3)), strict=False)
    )
    sentences = (one for one in derivation.sentences[1:] if owner.head in forms(one[:3]))
    newcomer = any(sentence[0].text in ("a", "another") for sentence in sentences)
    if owner.head.startswith("' ") or introduced or newcomer:
        return "outsider"
    return "person" if owner.possessor else owner.family


def _is_elsewhere(derivation: Derivation, fact: Fact, term: Term) -> bool:
    """The same deed or stock is told twice, once plainly and once in a place that is never heard of again."""
    sentence = _told_apart(derivation, fact, term)
    if not sentence or fact.marked("further", "then") or fact.has("part") or forms(sentence) & {"also", "another"}:
        return False
    places = [tag for tag in fact.key.tagged("place") if tag.text.startswith(("in ", "at "))]
    if not any(_is_new(derivation, tag, sentence) for tag in places):
        return False
    same = [one for one in term.others if one.key.role == fact.key.role and one.key.pers == fact.key.pers]
    return bool(same) and not any(one.key.tagged("place", "time") for one in same)


def _is_an_unpaid_price(derivation: Derivation, fact: Fact, term: Term) -> bool:
    """Beside what was bought, a price counts only if its thing is bought too, or asked about."""
    if not fact.key.is_money or fact.key.role != "cost" or _is_tied(fact) or not _told_apart(derivation, fact, term):
        return False
    paid = any(one.key.role in ("buy", "pay") and not one.key.mood for one in term.others)
    wanted = derivation.story.wanted
    paid = paid or all("left" in key.marks or (key.role == "pay" and not key.mood) for key in wanted)
    sentences = [derivation.sentence_at(one.place[0]) for one in term.own]
    verbs = {token.verb for sentence in sentences for token in sentence}
    if not (paid or verbs & _LOOKING) or verbs & _PAYING:
        return False
    goods = fact.said() - {fact.key.person, "dollar", "cent"}
    buying = [sentence for sentence in derivation.sentences if forms(sentence) & {*_PAYING, "?", "need"}]
    return not any(goods & forms(sentence) for sentence in buying)


def _is_only_possible(derivation: Derivation, fact: Fact, term: Term) -> bool:
    """What a shelf "can hold" is not added to what there is."""
    possible = fact.key.mood == "can" and not (fact.key.pers or fact.has("sample"))
    moods = {one.key.mood for one in term.others if one.key.role == fact.key.role}
    return possible and bool(moods) and "can" not in moods and bool(_told_apart(derivation, fact, term))


def _is_told_again(derivation: Derivation, fact: Fact, term: Term) -> bool:
    """ "The 5 classes" are the 5 classes told of before, and not 5 more."""
    same = [one for one in term.others if one.key.sort == fact.key.sort and one.number not in (None, fact.number)]
    values = derivation.solution.values
    return fact.has("definite") and any(values[one.value.op] == values[fact.value.op] for one in same)


def _is_counted_twice(_: Derivation, fact: Fact, term: Term) -> bool:
    """In "a bag of 54 has 19 red and 24 blue", the 54 goes with both members of the list, and is still one amount."""
    alone = term.own == [fact] and fact.number is not None
    return alone and any(one.number == fact.number and one.key == fact.key for one in term.others)


def _is_the_total_of_the_others(derivation: Derivation, fact: Fact, term: Term) -> bool:
    """The 54 points "in three rounds" take in those of "the first round"."""
    counted = {one.key.sort.head for one in fact.siblings if one.number and one.number.value > 1}
    inside = any(tag.head in counted and "first" in tag.words for one in term.others for tag in one.key.tags)
    return inside and derivation.asked.has("sum")


def _is_an_unused_example(derivation: Derivation, fact: Fact, term: Term) -> bool:
    """What it takes "to brush a rabbit", beside the same for cats and dogs, counts only if a rabbit is brushed."""
    alike = any(one.has("sample") and one.key.verb == fact.key.verb for one in term.others)
    elsewhere = derivation.words_outside(derivation.story.tokens_in(fact.place) or derivation.asking)
    return (
        alike
        and not (fact.has("sample") or fact.key.pers)
        and any(per.head not in elsewhere for per in fact.maybe_per[-1:])
    )


def _is_among_the_others(derivation: Derivation, fact: Fact, _: Term) -> bool:
    """ "16 markers of those" are not 16 more."""
    words = [token.text for token in derivation.story.tokens_in(fact.place)]
    taken = any(one == "of" and two in ("those", "these", "them") for one, two in pairwise(words))
    return taken and not (_is_tied(fact) or fact.siblings or fact.key.pers or fact.has("listed"))


def _is_beside_someone(_: Derivation, fact: Fact, term: Term) -> bool:
    """Those in front of Gus and those behind him leave out Gus."""
    return all(one.key.tagged("in front of", "ahead of", "behind", "ahead") for one in (fact, *term.others))


def _is_only_supposed(derivation: Derivation, fact: Fact, _: Term) -> bool:
    """ "If he bought 7 more, he could..." changes nothing that he does have."""
    sentence = derivation.sentence_at(fact.place[0])
    supposed = sentence[0].text == "if" and sentence[-1].text != "?" and fact.key.role in CHANGES
    unreal = any(token.text in ("would", "could") and token.start >= fact.place[1] for token in sentence)
    return supposed and unreal and derivation.asked.has("stock") and not forms(derivation.asking) & {"would", "could"}


def _is_for_another_purpose(derivation: Derivation, fact: Fact, term: Term) -> bool:
    """What was all used "for the fort" says nothing of what was used "for the shed"."""
    members = (fact, *term.others)
    purposes = {frozenset(tag.words for tag in one.key.tagged("for")) for one in members}
    if len(purposes) > 1 or not all(purposes) or fact.key.pers:
        return False
    said = set[str]().union(*(one.said() for one in members))
    return any(said.isdisjoint(tag.words) for key in derivation.story.wanted for tag in key.tagged("for"))


def _is_not_the_one_asked(derivation: Derivation, fact: Fact, term: Term) -> bool:
    """The cars that "his sister" washes earn him nothing."""
    wanted, key = derivation.story.wanted, fact.key
    people = {one.person for one in wanted if one.owner_family == "person"}
    did_too = any(one.key.person in people and one.key.verb == key.verb for one in term.others)
    anothers = key.owner_family == "person" and key.person not in people and key.role not in ("lose", "transfer")
    factor = derivation.asked.has("sum") and key.sort.head != derivation.asked.key.sort.head
    return anothers and did_too and factor and not (_is_tied(fact) or fact in derivation.story.standards.values())
