"""What the question says is done with an amount is what the story says is done with it."""

from itertools import pairwise

from ..meaning.keys import LOSSES, SHARING, Fact, Key
from ..meaning.written import words_of
from ..refusals import RefusedError, ambiguous
from .derivation import Derivation, forms

_CONSUMING = ("eat", "drink", "use", "spend", "feed")
_GENERAL = frozenset(("do", "finish", "complete", "make", "go", "get", "take", "use", "have", "be", "work", "need"))


def require_told_deeds(derivation: Derivation) -> None:
    told = forms(derivation.telling)
    for key in derivation.story.wanted:
        if _is_a_new_use_of_shares(derivation, key, told):
            raise _other_deed(derivation, "The problem says what each one gets, and not what is done with it.")
        if _asks_of_a_wish_or_a_limit(derivation, key, told):
            raise _other_deed(derivation, "This asks what is wanted or possible, and the problem says only what is so.")
        if _is_done_by_another(derivation, key) or _is_done_to_other_things(derivation, key):
            raise _other_deed(derivation, "The problem says this of someone or something else.")
        if _is_a_deed_with_what_is_held(derivation, key, told):
            raise _other_deed(derivation, "The problem says what there is or is wanted, and not what is done with it.")
        if _was_only_meant(derivation, key):
            raise _other_deed(derivation, "This asks what was done, and the problem says what was meant to be.")
    if _passes_over_a_sharing(derivation):
        raise _other_deed(derivation, "These are shared out, and the answer would take no account of it.")
    if "total over rate" in derivation.rules:
        for rate in (fact for fact in derivation.stated if fact.key.pers and not fact.has("receiver")):
            if (
                _is_another_pace(derivation, rate)
                or _is_anothers_speed(derivation, rate)
                or _is_no_filling(derivation, rate)
            ):
                raise _other_deed(derivation, "The rate that is given is for something else than the question asks.")
        if _groups_only_some(derivation) or _uses_spoiled_ones(derivation):
            raise _other_deed(derivation, "Only some of these are said to be put in groups.")


def _other_deed(derivation: Derivation, reason: str) -> RefusedError:
    return ambiguous("deed that is not told", reason, derivation.story.question)


def _passes_over_a_sharing(derivation: Derivation) -> bool:
    """One who shares out 30 cookies does not keep 30."""
    found = derivation.asked
    later = [token for token in derivation.telling if token.start >= found.place[1]]
    return found.is_state and derivation.rules == {"stated amount"} and any(token.verb in SHARING for token in later)


def _is_a_new_use_of_shares(derivation: Derivation, key: Key, told: set[str]) -> bool:
    """What each friend gets is not what each bakes, sells, wants, gives back or had already."""
    pers = {per.head for per in key.pers}
    handed = any(fact.has("receiver") and fact.key.sort.head in pers for fact in derivation.stated)
    if "equal shares" not in derivation.rules or not handed:
        return False
    verb = key.verb.partition(" ")[0]
    fate = key.role in ("make", "sell", "lose") and all(fact.key.role != key.role for fact in derivation.stated)
    new = verb not in (*told, *_CONSUMING) and (fate or verb in ("want", "bring"))
    return new or bool(forms(derivation.asking) & {"back", "already"} - told)


def _asks_of_a_wish_or_a_limit(derivation: Derivation, key: Key, told: set[str]) -> bool:
    """What he has is not what he "can carry", nor what he runs what he "wants to run"."""
    if any(fact.key.mood or fact.key.role == "need" or fact.key.tense == "future" for fact in derivation.stated):
        return False
    if key.mood != "can" or derivation.divides:
        return key.mood == "wish" and told.isdisjoint(("want", "wish", "plan", "hope", "like"))
    spent = key.role == "pay" and all(fact.key.role in ("pay", "buy", "cost") for fact in derivation.stated)
    room = key.role == "have" and key.verb not in (*told, "have") and derivation.asked.has("stock")
    return spent or room


def _is_another_pace(derivation: Derivation, rate: Fact) -> bool:
    """The days it takes to read a book do not follow from the pages skipped, or once read, or read of another."""
    key, story = rate.key, derivation.story
    if not any(per.dimension == "time" for per in key.pers) or key.is_money:
        return False
    words = words_of(story, rate)
    if ("used", "to") in pairwise(words) or "another" in words or "extra" in words:
        return True
    tasks = {two.verb for one, two in pairwise(story.tokens) if one.text == "to" and two.verb} - _GENERAL
    chore = any(story.lexicon.verb_class.get(verb) == "progress" for verb in tasks)
    counted = key.role != "sell" and not key.sort.dimension
    return chore and counted and forms(story.tokens_in(rate.place)).isdisjoint(tasks | _GENERAL)


def _is_anothers_speed(derivation: Derivation, rate: Fact) -> bool:
    """A truck's speed does not time a barge's trip."""
    ways = [one for one in derivation.stated if one.key.role == "progress" and one.key.sort.dimension == "length"]
    movers = {one.key.owner.head for one in (rate, *ways) if one.key.owner and one.has("any one")}
    return rate.key.sort.dimension == "length" and len(movers) > 1


def _is_no_filling(derivation: Derivation, rate: Fact) -> bool:
    """What each box lacks, has already, loses or is worth is not what it takes."""
    key, asked = rate.key, derivation.asked.key.sort.head
    boxed = [per.head for per in key.pers] == [asked] and derivation.story.lexicon.is_a(asked, "container")
    if not boxed or key.is_money or key.sort.head == "point":
        return False
    words = words_of(derivation.story, rate)
    emptied = (key.role in (*LOSSES, "take") and not {"from", "out"}.isdisjoint(words)) or key.verb in ("miss", "break")
    return emptied or rate.marked("already", "further") or "worth" in words


def _groups_only_some(derivation: Derivation) -> bool:
    """Where "the runners form teams of 4", the judges are in none."""
    rates = [fact for fact in derivation.stated if fact.key.pers]
    pool = [fact for fact in derivation.stated if fact not in rates and not fact.key.sort.dimension]
    if len(rates) != 1 or "sum of parts" not in derivation.rules:
        return False
    opening = derivation.sentence_at(rates[0].place[0])[:2]
    subjects = {token.noun for token in opening[1:] if opening[0].text == "the" and token.plural}
    named = {fact.key.sort.head in subjects for fact in pool}
    kinds = {kind for fact in pool for kind in derivation.story.lexicon.kinds.get(fact.key.sort.head, ())}
    return len(named) > 1 and subjects.isdisjoint(kinds)


def _alike(derivation: Derivation, key: Key) -> list[Fact]:
    """The stated facts that have the question's own verb."""
    return [one for one in derivation.stated if one.key.verb == key.verb != "have" and not one.has("asked")]


def _is_done_by_another(derivation: Derivation, key: Key) -> bool:
    """What the pony eats is not what the goat or Hugo eats, nor are the points of Ada's team Ada's."""
    lexicon, asked = derivation.story.lexicon, key.owner
    doers = [one.key.owner for one in _alike(derivation, key) if one.key.owner and one.key.owner.family == "thing"]
    if asked is None or asked.plural or not asked.head or key.is_money or key.role in ("cost", "need"):
        return False
    words = forms(derivation.asking)
    team = any(doer.head == "team" and doer.possessor in words and words.isdisjoint(("team", "they")) for doer in doers)
    animals = [doer for doer in doers if lexicon.is_kind_of(doer.head, "animal") and doer.head != asked.head]
    named = asked.family == "person" and asked.head in lexicon.genders
    other = named or (lexicon.is_kind_of(asked.head, "animal") and asked.head not in lexicon.categories)
    return team or (other and key.verb in ("eat", "drink") and len(animals) == len(_alike(derivation, key)) > 0)


def _is_done_to_other_things(derivation: Derivation, key: Key) -> bool:
    """Those who wear hats are not those who wear glasses."""
    asked, lexicon = {tag.head for tag in key.tagged("what")} - {""}, derivation.story.lexicon
    told = [{tag.head for tag in one.key.tagged("what")} for one in _alike(derivation, key) if one.has("agents")]
    unheard = asked.isdisjoint(forms(derivation.telling)) and not asked & lexicon.categories
    general = any(lexicon.is_a(head, "general") or lexicon.is_a(head, "collective") for head in asked)
    return bool(asked and told) and all(told) and unheard and not general


def _is_a_deed_with_what_is_held(derivation: Derivation, key: Key, told: set[str]) -> bool:
    """The candles that she has are not those that she lights, nor those that she wants those that she has."""
    found = derivation.asked
    if not {"loose", "product"} <= found.flags or key.mood or key.tense == "future" or key.is_money:
        return False
    count = found.parents[0]
    if key.role == "have":
        return count.key.role == "need" and not count.has("asked")
    held = all(one.is_state and not one.has("asked") for one in derivation.stated)
    return held and bool(count.key.person) and key.role in ("other", "lose", "sell") and key.verb.split()[0] not in told


def _was_only_meant(derivation: Derivation, key: Key) -> bool:
    """What he hoped to score is not what he scored."""
    wishes = [one for one in _alike(derivation, key) if one.key.mood == "wish" and one.key.sort.head == key.sort.head]
    needs = [one for one in derivation.stated if one.has("loose") and one.key.role == "need" != key.role]
    if "difference" in derivation.rules and not key.mood and key.role != "have" and key.tense != "future":
        return bool(needs or wishes)
    sums = derivation.rules <= {"stated amount", "difference", "sum of parts", "rate times count"}
    return bool(wishes) and sums and key.tense == "past" and not key.mood


def _uses_spoiled_ones(derivation: Derivation) -> bool:
    """Dead batteries power no toy, whether they are besides the good ones or "the rest" of them."""
    lexicon, asked = derivation.story.lexicon, forms(derivation.asking)
    pool = [one for one in derivation.stated if one.is_state and (one.amount.kind == "rest" or not one.has("part"))]
    return len(derivation.stated) > 2 and any(
        lexicon.is_a(word, "spoiled") for one in pool for word in one.said() - asked
    )
