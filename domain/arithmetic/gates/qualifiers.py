"""A word that narrows an amount is not dropped: what holds for "the weekend" or "uphill" is not known of the whole."""

from itertools import pairwise

from ..meaning.keys import LOSSES, Fact
from ..meaning.written import words_of
from ..refusals import ambiguous
from ..syntax import MEASURE_NOUNS
from .derivation import Derivation, forms

_PARTS_OF_THE_WEEK = frozenset(("weekend", "weekday"))
_WASTING = frozenset(("steal", "spill", "waste", "spoil", "lose", "throw away", "discard"))
_TEAMS = frozenset(("team", "class", "family", "group", "crew", "club"))


def require_qualified(derivation: Derivation) -> None:
    for narrows, reason in (
        (_is_for_part_of_the_week, "This holds on some days of the week, and nothing says how many there are."),
        (_is_only_the_first_stretch, "This is said of the first part only, and the question is about the whole."),
        (_is_for_one_leg, "This holds for one part of the way, and the question does not pick it out."),
        (_is_for_one_size, "This holds for one size of several, and nothing says how many go to it."),
        (_is_for_one_member, "This holds for one member, and the question is about them all."),
        (_is_for_one_service, "This holds for one kind of work, and another kind is counted too."),
        (_is_for_both_together, "This holds for both together, and not for each."),
        (_is_for_other_occasions, "This holds for other occasions than those that are counted."),
        (_is_for_what_is_used, "This holds for what is used, and what is counted here is lost."),
        (_outnumbers_those_asked, "The question is about some of these, and nothing says how many they are."),
        (_is_a_share_of_something_untold, "This is a share of something that has no amount."),
        (_is_a_share_of_others, "This is a share of those in another place."),
        (_is_an_imitation, "These may be imitations, and not what is asked about."),
        (_is_only_some_of_the_others, "These may not be all of their kind, so the others cannot be counted."),
        (_is_a_share_of_the_contents, "This is a share of what they hold, and nothing says how much that is."),
        (_was_never_there, "These are taken away, and nothing says how many of their kind there were."),
    ):
        for fact in derivation.stated:
            if narrows(derivation, fact):
                raise ambiguous("amount of a narrower kind", reason, fact.place)


def _counts_of(derivation: Derivation, rate: Fact) -> list[Fact]:
    """What the rate is multiplied by."""
    return [one.parents[0] for one in derivation.used if one.has("product") and one.parents[1] is rate]


def _is_for_part_of_the_week(derivation: Derivation, fact: Fact) -> bool:
    own = _PARTS_OF_THE_WEEK & fact.said()
    daily = any(per.head in ("day", "night") for per in fact.key.pers)
    return bool(own) and daily and own.isdisjoint(derivation.words_outside(derivation.sentence_at(fact.place[0])))


def _is_only_the_first_stretch(derivation: Derivation, fact: Fact) -> bool:
    """ "The first 100 days of the year" are not "the year"."""
    sort, asked = fact.key.sort, forms(derivation.asking)
    if "first" not in sort.words or sort.content.isdisjoint(asked) or "first" in asked or fact.key.pers:
        return False
    return all(one is fact or one.key.pers for one in derivation.stated)


def _is_for_one_leg(derivation: Derivation, fact: Fact) -> bool:
    """A speed "uphill" is not that of a trail of which only a part is uphill."""
    if "total over rate" not in derivation.rules or [one for one in derivation.stated if one.key.pers] != [fact]:
        return False
    legs = {word for one in derivation.story.facts if one.has("part") for word in one.key.sort.content}
    own = {tag.head for tag in fact.key.tagged("what")} & legs
    return bool(own) and own.isdisjoint(forms(derivation.asking))


def _is_for_one_size(derivation: Derivation, fact: Fact) -> bool:
    """Where letters go "in envelopes", what "the large envelopes" hold does not say how many of those there are."""
    if derivation.rules != {"stated amount", "total over rate"}:
        return False
    lexicon, earlier = derivation.story.lexicon, derivation.story.tokens_in((0, fact.place[0]))
    sized = {per.head for per in fact.key.pers if any(lexicon.is_a(word, "contrast") for word in per.words)}
    return any(word.is_a("preposition") and noun.plural and noun.noun in sized for word, noun in pairwise(earlier))


def _is_for_one_member(derivation: Derivation, fact: Fact) -> bool:
    """What one player scores in a game is not what the team does."""
    owners = {count.key.owner.head for count in _counts_of(derivation, fact) if count.key.owner}
    return fact.key.person not in ("", "you") and bool(owners & _TEAMS - fact.said())


def _is_for_one_service(derivation: Derivation, fact: Fact) -> bool:
    """The charge "to walk a dog" is not that for washing one."""
    deeds = {tag.head for tag in fact.key.tagged("doing")}
    counts = [one for rate in derivation.used if rate.value == fact.value for one in _counts_of(derivation, rate)]
    return len({count.key.verb in deeds for count in counts}) > 1


def _is_for_both_together(derivation: Derivation, fact: Fact) -> bool:
    """The food "for both pets" is not that of each."""
    served = {tag.words for count in _counts_of(derivation, fact) for tag in count.key.tagged("what")}
    return len(served) > 1 and "both" in words_of(derivation.story, fact)


def _is_for_other_occasions(derivation: Derivation, fact: Fact) -> bool:
    """The times that a dog barks are not the times that it is hushed, and what lasts 4 washes is not used in each."""
    deeds = {tag.head for tag in fact.key.tagged("which")} if fact.key.sort.head == "occasion" else set[str]()
    lasts = fact.key.mood == "can" and fact.has("receiver")
    return any(
        (deeds and deeds.isdisjoint(count.key.sort.also)) or (lasts and count.moment == fact.moment)
        for count in _counts_of(derivation, fact)
        if count.key.sort.head == "occasion"
    )


def _is_for_what_is_used(derivation: Derivation, fact: Fact) -> bool:
    """What a cup of seed "can feed" is not fed by the cups that are spilled."""
    verbs = {one.key.verb for count in _counts_of(derivation, fact) for one in count.basis}
    return fact.key.mood == "can" and bool(verbs & _WASTING) and _WASTING.isdisjoint(forms(derivation.asking))


def _outnumbers_those_asked(derivation: Derivation, fact: Fact) -> bool:
    """The hours of 4 guards are not shared among "each middle guard"."""
    pers = [per for key in derivation.story.wanted for per in key.pers if per.head == fact.key.sort.head and per.words]
    return "equal shares" in derivation.rules and any(per.words - forms(derivation.telling) for per in pers)


def _is_a_share_of_something_untold(derivation: Derivation, fact: Fact) -> bool:
    """ "A quarter of the fruit section" is not a quarter of the garden, if the section is never spoken of again."""
    whole = fact.thing.whole if fact.thing and fact.amount.kind == "scale" else None
    if whole is None or whole.determiner != "the" or not whole.words or whole.head in MEASURE_NOUNS or whole.plural:
        return False
    return derivation.words_outside(derivation.story.tokens_in(fact.place)).isdisjoint((whole.head, *whole.words))


def _is_a_share_of_others(derivation: Derivation, fact: Fact) -> bool:
    """Half of the apples "in the store" is not half of the apples that Tom has."""
    whole, thing = fact.taken_of, fact.thing
    if (
        whole is None
        or thing is None
        or not (fact.has("agents") and fact.is_state and whole.key.owner_family == "person")
    ):
        return False
    elsewhere = derivation.words_outside(derivation.story.tokens_in(fact.place))
    words = words_of(derivation.story, fact)
    verb = next((at for at, word in enumerate(words) if word in ("is", "are", "was", "were")), 0)
    return whole.is_state and any(
        tag.head in words[:verb] and tag.head not in elsewhere and not tag.possessor for tag in fact.key.tagged("place")
    )


def _is_an_imitation(derivation: Derivation, fact: Fact) -> bool:
    """Rubber ducks are no pets."""
    lexicon, sort = derivation.story.lexicon, fact.key.sort
    wanted = {head for key in derivation.story.wanted for head in (key.sort.head, *key.sort.content)} - {sort.head}
    living = any(
        head in ("animal", "pet", "fruit", "vegetable") or lexicon.is_kind_of(head, "animal") for head in wanted
    )
    return living and any(lexicon.is_a(word, "imitation") for word in sort.words - forms(derivation.asking))


def _is_only_some_of_the_others(derivation: Derivation, fact: Fact) -> bool:
    """The girls are not all who remain after the tall boys, the boys outside or those of another class."""
    found = derivation.asked
    if "complement" not in derivation.rules or fact not in found.parents[1:] or not fact.is_state:
        return False
    key, whole = fact.key, found.parents[0]
    if key.sort.head in (whole.key.sort.head, *(one.sort.head for one in derivation.story.wanted)):
        return False
    words = words_of(derivation.story, fact)
    narrowed = key.sort.words - whole.key.sort.words - forms(derivation.asking)
    apart = any(tag.is_other or tag.head == "room" for tag in key.labels) or not {"outside", "inside"}.isdisjoint(words)
    return bool(narrowed) or apart or (fact.marked("start") and not whole.marked("start"))


def _is_a_share_of_the_contents(_: Derivation, fact: Fact) -> bool:
    """A quarter of the trees in 80 rows of trees is not 20 trees."""
    whole = fact.taken_of.key.sort if fact.taken_of and fact.amount.kind == "scale" else None
    held = whole is not None and fact.key.sort.head in whole.content and not whole.dimension
    return held and whole is not None and whole.head not in ("piece", "unit", fact.key.sort.head)


def _was_never_there(derivation: Derivation, fact: Fact) -> bool:
    """Green sweets are not eaten out of 50 red ones."""
    stock = derivation.asked.parents if derivation.asked.has("stock") else ()
    if fact not in stock or fact.key.role not in LOSSES:
        return False
    ours, theirs = _kinds(derivation, fact), [_kinds(derivation, one) for one in stock if one.key.role not in LOSSES]
    return bool(ours and theirs) and all(kinds and kinds.isdisjoint(ours) for kinds in theirs)


def _kinds(derivation: Derivation, fact: Fact) -> set[str]:
    lexicon = derivation.story.lexicon
    return {word for word in fact.key.sort.words if lexicon.is_a(word, "contrast") or lexicon.is_a(word, "colour")}
