"""The grounds on which a number may go unused. Each must hold positively: doubt leaves the number to refuse."""

from ...meaning.facts.cast import THEY
from ...meaning.keys import GAINS, Fact, Key
from ...meaning.sums.matching import verb_fit
from ...meaning.written import share_a_sentence
from .bearing import could_bear
from .contrast import is_another_kind, is_ruled_out
from .usage import Usage

MAX_GIVENS = 3
_DISTRIBUTIVE = frozenset(("each", "every", "everybody", "everyone", "apiece", "both"))
_SWEEPING = frozenset(("all", "everything", "other", "others", "rest", "both", *THEY))


def is_irrelevant(usage: Usage, fact: Fact) -> bool:
    """Whether a fact that was read in full is plainly about another owner, time, deed or kind of thing."""
    if _is_a_stranger(usage, fact):
        return True
    if not _is_plainly_stated(usage, fact) or not _is_simple(usage) or _is_another_ingredient(usage, fact):
        return False
    if usage.is_of_other_things(fact):
        return not could_bear(usage, fact)
    if _wears_on_an_amount(usage, fact) or _falls_under_a_total(usage, fact):
        return False
    if _echoes_a_transfer(usage, fact) or ("after" in usage.question and _is_asked_about(usage, fact)):
        return False
    if fact.has("part") and "still" in usage.question and fact.moment > max(one.moment for one in usage.stated):
        return False
    priced = {one.key.owner.head for one in usage.stated if one.key.owner and one.key.role == "cost"}
    if fact.key.role != "cost" and any(per.head in priced for per in fact.key.pers):
        return False
    if fact.key.negated or not usage.is_firm or _is_tied_to_the_answer(usage, fact):
        return False
    grounds = (_is_outside_a_comparison, _is_the_twin_passed_over, _is_an_idle_price, _is_a_bystanders, _is_set_apart)
    return any(ground(usage, fact) for ground in grounds)


def _is_a_stranger(usage: Usage, fact: Fact) -> bool:
    """Someone named only here has things named only here, and the question is about no group or kind."""
    key, lexicon = fact.key, usage.lexicon
    if key.owner_family != "person" or not fact.is_state or key.sort.dimension or key.pers or fact.siblings:
        return False
    named = any(token.is_a("name") and token.text == key.person for token in usage.story.tokens)
    links = {key.person, key.sort.head, *THEY, *lexicon.categories, *lexicon.words["general"]}
    per_thing = any(not per.dimension for other in usage.used for per in other.key.pers if other.bound is None)
    apart = usage.words_outside([fact.place]).isdisjoint(links) and not per_thing
    return named and apart and fact.number is not None and usage.asked.key.owner_family == "person"


def _is_plainly_stated(usage: Usage, fact: Fact) -> bool:
    priced_together = fact.has("shared") and any(other.key.is_money for other in usage.used)
    unclear = fact.has("asked", "restated") or priced_together or " or " in fact.key.sort.head
    unclear = unclear or not fact.key.sort.words.isdisjoint(("spare", "loose"))
    several = fact.number is not None and fact.number.value > 1 and not fact.key.sort.dimension
    unclear = unclear or (several and fact.thing is not None and bool(fact.thing.head) and not fact.thing.plural)
    worth_of_goods = fact.key.is_money and fact.thing is not None and fact.thing.content is not None
    return fact.amount.kind == "number" and not (unclear or worth_of_goods)


def _is_simple(usage: Usage) -> bool:
    """In a long chain of steps, or among fractions, a number left over is far likelier a misreading than an aside."""
    story = usage.story
    numbers = {(token.start, token.end): token.number.form for token in story.tokens if token.number}
    givens = sum(known.place in numbers for name, known in story.knowns.items() if name in usage.derivation.names)
    if givens > MAX_GIVENS or {"fraction", "percent"} & set(numbers.values()):
        return False
    counted = {fact.key.sort.head for fact in usage.used if fact.number}
    if any(
        fact.amount.kind == "scale" and not fact.standard and fact.key.sort.head not in counted for fact in usage.used
    ):
        return False
    rated = [fact.place for fact in story.facts if fact.key.pers or fact.marked("equally")]
    unread = usage.words_outside([*rated, story.question]) & _DISTRIBUTIVE
    return not unread or bool(usage.asked.key.pers)


def _wears_on_an_amount(usage: Usage, rate: Fact) -> bool:
    """ "Eats 3 cookies a day" wears down the 60 cookies that are in use."""
    timed = any(per.dimension == "time" for per in rate.key.pers)
    return timed and any(usage.is_alike(other.key.sort, rate.key.sort) and not other.key.pers for other in usage.stated)


def _is_asked_about(usage: Usage, fact: Fact) -> bool:
    """ "How much does he make after paying for the stall" speaks of the paying."""
    verbs = {token.verb for token in usage.derivation.asking} - {key.verb for key in usage.wanted}
    return fact.key.verb in verbs and not fact.is_state and all(one.key.verb != fact.key.verb for one in usage.used)


def _echoes_a_transfer(usage: Usage, fact: Fact) -> bool:
    """In "Al gets 17 from him, and Bo gets 12" the 12 are from him too."""
    deeds = [base for one in usage.used if one.has("mirror") for base in one.parents]
    beside = any(one.key.verb == fact.key.verb and share_a_sentence(usage.story, one, fact) for one in deeds)
    return beside and not fact.key.tagged("from", "to")


def _falls_under_a_total(usage: Usage, fact: Fact) -> bool:
    """What one person lost shows that the group's total was not lost in equal shares."""
    return any(one.has("sample") and one.marked("total") and one.key.verb == fact.key.verb for one in usage.stated)


def _is_another_ingredient(usage: Usage, rate: Fact) -> bool:
    """With 2 crackers to each snack and 48 crackers in hand, the crackers may be what sets the number of snacks."""
    amounts = [fact for fact in usage.story.facts if not fact.key.pers and not fact.parents]
    alongside = bool(rate.key.pers) and any(other.key.pers == rate.key.pers for other in usage.stated)
    return alongside and any(fact.key.sort == rate.key.sort and fact not in usage.used for fact in amounts)


def _is_tied_to_the_answer(usage: Usage, fact: Fact) -> bool:
    """It may come out of "the rest", or is named by a comparison in use, which may have been read only in part."""
    standards = usage.words_within(other.standard.place for other in usage.used if other.standard)
    own = fact.said().difference(*(other.said() for other in usage.used))
    rest = any(other.amount.kind == "rest" and usage.is_alike(other.key.sort, fact.key.sort) for other in usage.used)
    return rest or fact.marked("remaining") or not standards.isdisjoint(own) or _completes_an_amount(usage, fact)


def _completes_an_amount(usage: Usage, fact: Fact) -> bool:
    """The minutes of "4 hours and 30 minutes", or a price that may be that of something asked about."""
    if fact.key.is_money:
        priced = {word for other in usage.stated for word in other.said() if other.key.is_money}
        goods = {other.key.sort.head for other in usage.story.facts if other.has("implied") and other.has("asked")}
        goods |= {key.owner.head for key in usage.wanted if key.owner and key.role == "cost"}
        return fact.key.role == "cost" and not goods - {""} <= priced
    sort = fact.key.sort
    units = {other.key.sort.head for other in usage.stated if other.key.sort.dimension == sort.dimension}
    return bool(sort.dimension) and sort.head not in units


def _is_outside_a_comparison(usage: Usage, fact: Fact) -> bool:
    """ "How many more did he win than lose" names both its amounts, so the games tied are neither."""
    if not usage.is_closed or usage.divides or "complement" in usage.rules or usage.shares_a_clause(fact):
        return False
    sides = [side for side in usage.stated if usage.is_alike(side.key.sort, fact.key.sort)]
    if any(key.pers for key in usage.wanted) and any(per.head == fact.key.sort.head for per in usage.asked.key.pers):
        return not sides or all(side.has("implied") for side in sides)
    return bool(sides) and all(_is_apart_from(usage, fact, side) for side in sides)


def _is_apart_from(usage: Usage, fact: Fact, side: Fact) -> bool:
    """Whether the fact neither adds to one side of a comparison nor changes it."""
    key, other = fact.key, side.key
    if bool(key.pers) != bool(other.pers) or ("cost" in (key.role, other.role) and key.role != other.role):
        return not any(one.has("product") and fact in one.basis for one in usage.story.facts)
    if fact.marked("total") and key.owner is not None and key.owner.plural and not side.marked("total"):
        return True
    if side.is_state and not fact.is_state:
        return is_ruled_out(usage.story, fact, other, [side])
    if verb_fit(other, fact, usage.lexicon) == 2:
        places = [{tag.words for tag in one.tagged("place")} for one in (key, other)]
        return is_ruled_out(usage.story, fact, other, [side]) or (all(places) and places[0].isdisjoint(places[1]))
    narrower = {tag.words for tag in other.tagged("time")} - {tag.words for one in usage.wanted for tag in one.tags}
    return not (narrower and key.tagged("time") and fact.moment > side.moment)


def _is_the_twin_passed_over(usage: Usage, fact: Fact) -> bool:
    """Of "a large one costs $14 and a small one $7", the question names the small and not the large."""
    if usage.shares_a_clause(fact) or not usage.question.isdisjoint(_SWEEPING) or fact.marked("further"):
        return False
    if usage.is_stock and (not fact.is_state or _is_named_by_a_change(usage, fact)):
        return False
    twins = [other for other in usage.story.facts if _is_told_alike(usage, fact, other) and _is_behind(usage, other)]
    own = fact.said().difference(*(twin.said() for twin in twins))
    picked = all(twin.said() - fact.said() and twin.said() - fact.said() <= usage.question for twin in twins)
    broad = any(usage.lexicon.is_kind_of(word, noun) for word in own for noun in usage.question)
    return bool(twins and own) and picked and not broad and own.isdisjoint({"new", "male", "female"})


def _is_told_alike(usage: Usage, one: Fact, other: Fact) -> bool:
    same_deed = one.key.verb == other.key.verb or (one.key.role == other.key.role and one.key.is_money)
    same_kind = usage.is_alike(one.key.sort, other.key.sort) and len(one.key.pers) == len(other.key.pers)
    return one is not other and same_deed and same_kind and other.number is not None


def _is_behind(usage: Usage, fact: Fact) -> bool:
    return fact.value.op in usage.derivation.names


def _is_named_by_a_change(usage: Usage, fact: Fact) -> bool:
    own = fact.said().difference(*(other.said() for other in usage.stated if other.is_state))
    return not usage.words_within(other.place for other in usage.stated if not other.is_state).isdisjoint(own)


def _is_an_idle_price(usage: Usage, fact: Fact) -> bool:
    """The price of something that is named nowhere else, beside that of something that is bought."""
    goods = _goods(fact.key)
    if (
        not fact.key.is_money
        or fact.key.role not in ("cost", "gain")
        or not any(other.key.role == "buy" for other in usage.stated)
    ):
        return False
    prices = [other for other in usage.stated if other.key.role in ("cost", "gain") and other.key.pers]
    own = goods.difference(*(_goods(other.key) for other in prices))
    idle = [other.place for other in usage.story.facts if other not in usage.used and other.key.is_money]
    by_the_piece = bool(prices and fact.key.pers) and not any(per.dimension for per in fact.key.pers)
    return by_the_piece and bool(own) and usage.words_outside(idle).isdisjoint(own)


def _goods(key: Key) -> set[str]:
    return {word for per in key.pers for word in (per.head, *per.words, *per.content)}


def _is_a_bystanders(usage: Usage, fact: Fact) -> bool:
    """What is held or done by someone or something that the problem names only once, and does not ask about."""
    key, owner = fact.key, fact.key.owner
    if owner is None or not owner.head or owner.plural or key.pers or fact.siblings or fact.has("part"):
        return False
    if owner.head.split()[-1] in {"male", "female", *usage.words_outside([fact.place])}:
        return False
    keys = [*usage.wanted, *(other.key for other in usage.used)]
    if any(owner.same(one.owner) for one in keys) or any(one.role == "need" or one.mood for one in usage.wanted):
        return False
    later = usage.words_within([(fact.place[1], len(usage.story.text))])
    if owner.family == "thing":
        return key.verb == "hold" and "it" not in later and all(one.role != "have" for one in usage.wanted)
    owners = [member for one in usage.wanted for member in (one.owner and one.owner.members) or (one.owner,)]
    own_affair = fact.is_state or key.role == "progress" or key.verb in ("spend", *(one.verb for one in usage.wanted))
    unrelated = not key.tagged("to", "for", "from", "with") and later.isdisjoint(THEY)
    return all(one and one.family == "person" for one in owners) and own_affair and unrelated


def _is_set_apart(usage: Usage, fact: Fact) -> bool:
    """An amount of the very things in use must be ruled out by the question, and be apart from each one in use."""
    sort = fact.key.sort
    used = [one for one in usage.used if usage.is_alike(one.key.sort, sort) and one.key.pers == fact.key.pers]
    if not used or usage.shares_a_clause(fact):
        return False
    wanted = [key for key in usage.wanted if usage.is_alike(key.sort, sort) or not key.sort.head]
    if wanted and all(is_another_kind(sort, key.sort, usage.lexicon) for key in (*wanted, *(one.key for one in used))):
        return True
    if usage.asked.has("stock") and not fact.is_state and any(one.key.owner == fact.key.owner for one in used):
        return False
    if any(per.head == sort.head for other in usage.steps for per in other.key.pers):
        return _is_not_the_count(usage, fact, used)
    if usage.divides and not fact.key.pers:
        return _is_not_divided(usage, fact, used)
    keys = [*wanted, *(other.key for other in used if _was_looked_up(usage, other))]
    return bool(wanted) and all(is_ruled_out(usage.story, fact, key, used) for key in keys)


def _was_looked_up(usage: Usage, fact: Fact) -> bool:
    """Whether the answer came to this amount by a comparison, and not by the question's own words."""
    if fact.parents or fact.key.role == "need" or (usage.asked.has("stock") and not fact.is_state):
        return False
    return fact.standard is not None or not any(not key.owner or key.owner.same(fact.key.owner) for key in usage.wanted)


def _is_not_the_count(usage: Usage, fact: Fact, used: list[Fact]) -> bool:
    """ "Sold 15 for $7 each" says which ones the price is for, and so not those caught before or eaten after."""
    counts = [other for other in used if not other.parents and not other.has("implied")]
    if len(counts) != 1 or any(other.has("product") and other.parents[0] is fact for other in usage.story.facts):
        return False
    count = counts[0]
    priced = count.key.role in ("buy", "sell") and any(other.key.is_money for other in count.siblings)
    source = count.key.role == "sell" and fact.key.role in GAINS and fact.moment < count.moment
    return priced and (source or fact.key.role in ("have", "lose")) and not usage.is_stock


def _is_not_divided(usage: Usage, fact: Fact, used: list[Fact]) -> bool:
    """ "She used 18 tokens on rides; how many rides did she go on" is not about the 50 she had, nor about Bo's."""
    pool = used[0]
    if len(used) > 1 or pool.parents or pool.is_state or pool.key.tense != "past":
        return False
    own = all(
        key.tense == "past" and not key.mood and key.owner and key.owner.same(pool.key.owner) for key in usage.wanted
    )
    return own and is_ruled_out(usage.story, fact, pool.key, used)
