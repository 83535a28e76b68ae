"""Whether an amount of other things could still bear on the answer: as one more member, a factor or a cause."""

from .gates import Derivation
from .lexer import Token
from .meaning.keys import CHANGES, Fact, Sort
from .meaning.matching import overlaps

_REPEATING = ("do", "continue", "repeat", "keep", "go")
_CONSUMING = ("make", "share", "other", "need", "progress", "add")


def sorts_in_use(derivation: Derivation) -> list[Sort]:
    keys = [fact.key for fact in (derivation.asked, *derivation.used)] + derivation.story.wanted
    return [sort for key in keys for sort in (key.sort, *key.pers) if sort.head or sort.dimension]


def is_of_other_things(derivation: Derivation, fact: Fact) -> bool:
    """The answer neither counts such things, nor is at a rate per them."""
    sort, lexicon = fact.key.sort, derivation.story.lexicon
    if fact.key.attribute == "age":
        return not any(other.dimension == "time" for other in sorts_in_use(derivation))
    return bool(sort.head or sort.dimension) and not any(
        overlaps(sort, other, lexicon) or sort.head == other.head or "" != sort.dimension == other.dimension
        for other in sorts_in_use(derivation)
    )


def could_bear(derivation: Derivation, fact: Fact) -> bool:
    if fact.key.pers and _is_the_size_of_a_pack(derivation, fact):
        return False
    if _is_spoken_of(derivation, fact) or _could_hold_them(derivation, fact) or _is_the_deed_asked(derivation, fact):
        return True
    if fact.key.attribute == "age":
        return derivation.asked.key.is_money
    if fact.key.sort.dimension:
        return _measure_could_bear(derivation, fact)
    if _could_be_a_kind(derivation, fact):
        return True
    if fact.key.pers:
        if _is_another_ingredient(derivation, fact):
            return True
        if _is_tally(derivation) and _is_listed_with_one_in_use(derivation, fact):
            return False
        if _has_its_count(derivation, fact) and not _is_listed_with_one_in_use(derivation, fact):
            return not is_a_difference(derivation)
        divided = derivation.asked.has("quotient") and _is_listed_with_one_in_use(derivation, fact)
        return _is_measured(derivation) and not _names_its_things(derivation) and not divided
    if _describes_the_subject(derivation, fact) and not derivation.asked.key.is_money:
        return _could_multiply(derivation, fact)
    return _could_multiply(derivation, fact) or _may_lack_a_rate(derivation, fact) or _could_use_up(derivation, fact)


def stated(derivation: Derivation) -> list[Fact]:
    return [fact for fact in derivation.used if not fact.parents]


def _question(derivation: Derivation) -> list[Token]:
    start, end = derivation.story.question
    return [token for token in derivation.story.tokens if start <= token.start < end]


def _is_another_ingredient(derivation: Derivation, rate: Fact) -> bool:
    """With 2 crackers to each snack and 48 crackers in hand, the crackers may be what sets the number of snacks."""
    stocked = any(
        not fact.key.pers and not fact.parents and fact.key.sort == rate.key.sort for fact in derivation.story.facts
    )
    return stocked and any(other.key.pers == rate.key.pers for other in stated(derivation))


def _has_its_count(derivation: Derivation, rate: Fact) -> bool:
    """A rate and a count that go together were most likely put there to be multiplied."""
    return any(fact.has("product") and rate in fact.basis for fact in derivation.story.facts)


def _is_the_size_of_a_pack(derivation: Derivation, fact: Fact) -> bool:
    """How many pens a box holds is nothing to a question that counts or prices boxes."""
    nouns = {sort.head for sort in sorts_in_use(derivation)}
    packs = fact.key.role == "have" and all(per.head in nouns and not per.dimension for per in fact.key.pers)
    named = {key.sort.head for key in derivation.story.wanted} | {
        per.head for other in (derivation.asked, *derivation.used) if other.key.is_money for per in other.key.pers
    }
    return packs and not fact.key.sort.dimension and all(per.head in named for per in fact.key.pers)


def _is_spoken_of(derivation: Derivation, fact: Fact) -> bool:
    """Whether the question, or what is said of an amount in use, names these things."""
    story, sort = derivation.story, fact.key.sort
    if any(sort.head in choice.readings for choice in story.choices):
        return True
    asked = {token.noun for token in _question(derivation)}
    held = {word for other in sorts_in_use(derivation) for word in (*other.content, *other.words, *other.also)}
    stems = {other.head[:5] for other in sorts_in_use(derivation)}
    if sort.head in held or any(sort.head.startswith(stem) for stem in stems if len(stem) > 3):
        return True
    if is_a_difference(derivation) and fact.is_state and sort.head not in {key.sort.head for key in story.wanted}:
        return any(other.key.owner and other.key.owner.words == {sort.head} for other in derivation.used)
    labels = [tag for other in derivation.used for tag in other.key.labels]
    named = [tag for tag in labels if sort.head in tag.words or tag.head.endswith(f" {sort.head}")]
    if named and all(tag.plural for tag in named) and _only_adds(derivation) and not _is_measured(derivation):
        return any(other.key.tense != "past" for other in stated(derivation))
    pers = {per.head for other in stated(derivation) for per in other.maybe_per}
    return bool(named) or sort.head in pers or any(story.lexicon.is_kind_of(sort.head, noun) for noun in asked)


def _is_the_deed_asked(derivation: Derivation, fact: Fact) -> bool:
    """ "How many points did he score" is about the "6 singles" he scored, if he is said to score nothing else."""
    asked = fact.key.role != "have" and any(key.verb == fact.key.verb for key in derivation.story.wanted)
    return asked and all(other.key.verb != fact.key.verb for other in derivation.used)


def _only_adds(derivation: Derivation) -> bool:
    return not any(fact.key.pers or fact.has("quotient") for fact in (derivation.asked, *derivation.used))


def _could_hold_them(derivation: Derivation, fact: Fact) -> bool:
    """ "3 boxes" or "2 pounds of apples" may be more of the apples, in a number that is not given."""
    sort, lexicon = fact.key.sort, derivation.story.lexicon
    nouns = {word for other in sorts_in_use(derivation) for word in (other.head, *other.content)} - {""}
    inside = sort.content | sort.words
    if any(lexicon.is_kind_of(word, noun) or lexicon.is_kind_of(noun, word) for word in inside for noun in nouns):
        return True
    vessel = lexicon.is_a(sort.head, "container") or lexicon.is_a(sort.head, "portion")
    filled = [other for other in derivation.story.facts if any(per.head == sort.head for per in other.key.pers)]
    like_for_like = all(lexicon.is_a(key.sort.head, "container") for key in derivation.story.wanted)
    apart = like_for_like and sort.head in ("bottle", "can", "jar", "glass", "bowl", "plate", "pot")
    named = any(not lexicon.is_a(word, "contrast") for word in sort.words)
    apart = apart or (named and _is_listed_with_one_in_use(derivation, fact))
    return vessel and not sort.content and not filled and not apart


def _could_be_a_kind(derivation: Derivation, fact: Fact) -> bool:
    """A hamster may be one of the "pets", and a nurse one of the "women", though no pack says so."""
    if _is_listed_with_one_in_use(derivation, fact):
        return False
    lexicon = derivation.story.lexicon
    told = {sort.head for other in derivation.used for sort in (other.key.sort, *other.key.pers)}
    if not {key.sort.head for key in derivation.story.wanted if not key.sort.dimension} <= {
        "",
        *told,
        *lexicon.categories,
    }:
        return True
    if lexicon.is_a(fact.key.sort.head, "general") or lexicon.is_a(fact.key.sort.head, "collective"):
        return True
    return any(_could_fall_under(derivation, fact, sort) for sort in sorts_in_use(derivation) if not sort.dimension)


def _could_fall_under(derivation: Derivation, fact: Fact, sort: Sort) -> bool:
    lexicon, head = derivation.story.lexicon, fact.key.sort.head
    if all(lexicon.is_kind_of(one, "person") or lexicon.is_a(one, "role") for one in (head, sort.head)):
        return True
    if head in lexicon.categories and sort.head not in lexicon.kinds and sort.head not in lexicon.categories:
        return _is_parallel(derivation, fact)
    if lexicon.is_a(sort.head, "general") or lexicon.is_a(sort.head, "collective"):
        return True
    if sort.head not in lexicon.categories or head in lexicon.kinds:
        return False
    literal = any(other.key.sort.head == sort.head for other in stated(derivation))
    return not literal or _is_parallel(derivation, fact)


def _is_parallel(derivation: Derivation, fact: Fact) -> bool:
    """Whether the fact would have been added or taken away, had it named the same things."""
    if any(other.has("stock") for other in (derivation.asked, *derivation.used)):
        return True
    return any(other.key.verb == fact.key.verb for other in stated(derivation)) and not is_a_difference(derivation)


def is_a_difference(derivation: Derivation) -> bool:
    """Whether the answer is the gap between two amounts that are stated outright."""
    rules = {relation.rule for relation in derivation.relations}
    return rules == {"difference", "stated amount"} and not any(fact.has("loose") for fact in derivation.used)


def _is_listed_with_one_in_use(derivation: Derivation, fact: Fact) -> bool:
    """In "64 passengers and 6 sailors" the list itself says that the two are apart."""
    story = derivation.story
    wanted = {key.sort.head for key in story.wanted}
    wanted |= {per.head for other in derivation.used for per in other.key.pers}
    wanted |= {other.key.sort.head for other in derivation.used if other.key.pers}
    return any(
        abs(other.moment - one.moment) <= 2
        and (other.key.verb, other.key.tagged("time")) == (one.key.verb, one.key.tagged("time"))
        and max(one, other, key=lambda member: member.moment).has("listed")
        for one in story.facts
        if one.key.sort == fact.key.sort
        for other in story.facts
        if other.key.sort.head in wanted and not other.parents
    )


def _could_multiply(derivation: Derivation, fact: Fact) -> bool:
    """A count may be the number of those who each do something, or of the "a jar" that an amount is given for."""
    if is_a_difference(derivation) and not fact.has("agents"):
        return False
    if _describes_the_subject(derivation, fact):
        return any(token.text == "each" for token in _question(derivation)) and not derivation.asked.key.pers
    if _says_where(derivation, fact):
        return False
    if fact.key.sort.head == "occasion" or fact.has("company", "definite"):
        return True
    if any(other in derivation.used for other in fact.siblings):
        return True
    if _is_listed_with_one_in_use(derivation, fact):
        return False
    counted = any(other.has("product") for other in derivation.used)
    for other in stated(derivation):
        subject = other.key.owner.head.split()[-1:] if other.key.owner and not other.key.owner.plural else []
        one_of_many = any([per.head] != subject for per in other.maybe_per) and other.key.tense != "past"
        if (one_of_many and not counted) or (other.has("implied") and not other.has("asked") and counted):
            return True
    return False


def _says_where(derivation: Derivation, fact: Fact) -> bool:
    """ "Got 94 jars from his 12 hives" is 94 in all, in a story that knows no rates."""
    story, number = derivation.story, fact.amount.number
    before = [token.text for token in story.tokens if number and token.end <= number.start]
    word = next((word for word in reversed(before) if word not in ("his", "her", "their", "its", "the")), "")
    happened = all(other.key.tense == "past" and not other.is_state for other in fact.siblings)
    rated = derivation.asked.key.pers or any(other.key.pers for other in story.facts)
    return word == "from" and happened and bool(fact.siblings) and not rated and not _is_measured(derivation)


def _describes_the_subject(derivation: Derivation, fact: Fact) -> bool:
    """ "A team of 14 players ate 56 slices" is about the team."""
    number, owner = fact.amount.number, fact.key.owner
    before = [token for token in derivation.story.tokens if number and token.end <= number.start][-2:]
    if len(before) < 2 or owner is None or owner.family != "thing":
        return False
    return before[0].noun == owner.head and before[1].text in ("of", "with")


def _is_measured(derivation: Derivation) -> bool:
    """Whether anything at all may add to what is asked for, as it may to money, time, points or legs."""
    key = derivation.asked.key
    return (bool(key.sort.dimension) and not key.attribute) or _is_tally(derivation)


def _is_tally(derivation: Derivation) -> bool:
    head = derivation.asked.key.sort.head
    counted_out = _only_adds(derivation) and any(fact.has("stock") for fact in (derivation.asked, *derivation.used))
    return head in ("point", "calorie") or (derivation.story.lexicon.is_a(head, "world") and not counted_out)


def _names_its_things(derivation: Derivation) -> bool:
    """Whether the question says which things it means: "for the tests", "slices of pizza"."""
    asked = {token.noun for token in _question(derivation)}
    things = {per.head for fact in stated(derivation) for per in fact.key.pers if not per.dimension}
    things = things or {tag.head for fact in stated(derivation) for tag in fact.key.tagged("what", "for", "doing")}
    things = things or {word for fact in stated(derivation) for word in fact.key.sort.content}
    return bool(things) and things <= asked


def _may_lack_a_rate(derivation: Derivation, fact: Fact) -> bool:
    """Beside cars with 4 wheels each, "5 bikes" have wheels too; and whatever is bought or done takes money or time."""
    if _names_its_things(derivation) or (is_a_difference(derivation) and fact.is_state):
        return False
    counts = [other.parents[0] for other in derivation.used if other.has("product")]
    counts = [count for count in counts if not count.key.sort.dimension]
    if _is_measured(derivation):
        coins = derivation.story.lexicon.is_kind_of(fact.key.sort.head, "coin")
        return bool(counts) or not fact.is_state or coins or _is_tally(derivation)
    head, lexicon = derivation.asked.key.sort.head, derivation.story.lexicon
    packed = all(head in count.key.sort.content or lexicon.is_a(count.key.sort.head, "container") for count in counts)
    alongside = any(count.key.verb == fact.key.verb or count.key.role == fact.key.role for count in counts)
    return alongside and not packed


def _could_use_up(derivation: Derivation, fact: Fact) -> bool:
    """Baking 2 cakes takes eggs, and 12 passengers take seats, in numbers that the story leaves out."""
    if fact.is_state or not any(other.key.role in CHANGES for other in stated(derivation)):
        return False
    stocked = any(other.is_state and other.key.sort.head == fact.key.sort.head for other in derivation.story.facts)
    same_deed = any(other.key.verb == fact.key.verb for other in stated(derivation))
    using = any(fact.has("stock") for fact in (derivation.asked, *derivation.used)) or any(
        key.verb in ("use", "need") for key in derivation.story.wanted
    )
    return (
        using
        and not _is_listed_with_one_in_use(derivation, fact)
        and fact.key.role in (*_CONSUMING, "arrive", "plain")
        and not (stocked or same_deed)
    )


def _measure_could_bear(derivation: Derivation, fact: Fact) -> bool:
    """A time may be how long something went on, a sum of money may buy things, and a distance may be paid for."""
    dimension, used = fact.key.sort.dimension, stated(derivation)
    if any(token.noun == fact.key.sort.head for token in _question(derivation)):
        return True
    if dimension == "time":
        return _could_be_repeated(derivation, fact)
    if dimension == "money":
        trading = any(key.role in ("buy", "sell") or key.mood for key in derivation.story.wanted)
        if fact.key.pers and fact.bound is None and fact.key.role == "pay":
            return True
        paid_for = bool(fact.key.pers) or any(other in used for other in fact.siblings) or fact.key.role == "cost"
        return not paid_for and (trading or (not fact.is_state and derivation.asked.has("stock")))
    if _is_measured(derivation):
        if dimension != "length" and derivation.asked.key.sort.dimension == "length" and _only_adds(derivation):
            return False
        unrelated = derivation.asked.key.is_money and dimension == "length" and _only_adds(derivation)
        return not _names_its_things(derivation) and not (unrelated and fact.key.verb in ("walk", "run", "bike"))
    return any(other in used for other in fact.siblings) and not _only_adds(derivation)


def _could_be_repeated(derivation: Derivation, fact: Fact) -> bool:
    """ "He eats 3 eggs for 5 days" may mean each day, where "he ate 15 eggs in 5 days" does not."""
    number, used = fact.amount.number, stated(derivation)
    before = [token.text for token in derivation.story.tokens if number and token.end <= number.start][-1:]
    if derivation.asked.key.is_money and fact.key.verb in ("work", "rent", "stay", "park", "hire", *_REPEATING):
        return True
    if any(other.key.verb == fact.key.verb or other in fact.siblings for other in used if not other.is_state):
        return before != ["in"] or fact.key.tense != "past"
    habitual = any(other.key.tense != "past" and not other.is_state for other in used)
    return fact.key.verb in _REPEATING or (not fact.key.pers and (habitual or before in (["after"], ["next"])))
