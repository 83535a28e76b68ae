"""Whether an amount of other things could still bear on the answer: as one more member, a factor or a cause."""

from ...meaning.keys import CHANGES, Fact, Sort
from .usage import Usage

_REPEATING = ("do", "continue", "repeat", "keep", "go")
_PAID_BY_TIME = ("work", "rent", "stay", "park", "hire", *_REPEATING)
_CONSUMING = ("make", "share", "other", "need", "progress", "add", "arrive", "plain")


def could_bear(usage: Usage, fact: Fact) -> bool:
    if any(fact.key.sort.head == other.key.verb for other in usage.stated):
        return True
    done_alike = any((fact.key.verb, fact.key.owner) == (one.key.verb, one.key.owner) for one in usage.stated)
    if done_alike and fact.key.sort.head == "cup" and not fact.key.sort.content:
        return any(
            _is_catch_all(usage, key.sort.head) or key.sort.head in usage.lexicon.categories for key in usage.wanted
        )
    if usage.is_closed:
        return _could_scale(usage, fact) or _could_add_to_a_side(usage, fact)
    if _is_the_size_of_a_pack(usage, fact) or _only_says_where(usage, fact):
        return False
    if _is_spoken_of(usage, fact) or _could_hold_them(usage, fact) or _is_the_deed_asked(usage, fact):
        return True
    if fact.key.sort.dimension:
        return _measure_could_bear(usage, fact)
    if _could_be_a_kind(usage, fact):
        return True
    return _rate_could_bear(usage, fact) if fact.key.pers else _count_could_bear(usage, fact)


def _could_scale(usage: Usage, fact: Fact) -> bool:
    """Amounts that are named outright may still be for each of "6 bottles", or be shared by more people."""
    head = fact.key.sort.head
    if fact.key.pers:
        budget = any(other.key.is_money and not other.key.pers for other in usage.story.facts if not other.parents)
        priced = fact.key.is_money and not budget
        return usage.divides and not (priced or _is_the_size_of_a_pack(usage, fact) or _is_listed(usage, fact))
    holders = {per.head for other in usage.stated for per in other.maybe_per}
    if head in holders or fact.key.sort.head == "occasion" or any(other.bound is fact for other in usage.used):
        return True
    if not usage.divides:
        return fact.has("agents") and usage.shares_a_clause(fact)
    if fact.is_state and not fact.key.sort.dimension and any(one.key.sort.dimension == "time" for one in usage.stated):
        return True  # Each of the things may be at work for the whole time.
    people = _is_a_person(usage, head) and any(_is_a_person(usage, per.head) for per in usage.asked.key.pers)
    sampled = usage.shares_a_clause(fact) and usage.words_before(fact)[1] not in ("with", "of", "in", "on")
    named = head in usage.question or any(
        head in tag.words for other in usage.stated for tag in other.key.tagged("for")
    )
    return people or named or sampled or _is_a_kind_of_one_in_use(usage, fact)


def _could_add_to_a_side(usage: Usage, fact: Fact) -> bool:
    """Beside "9 pens" may stand "2 boxes of pens", beside "$9" some quarters, and beside "9 miles" a while longer."""
    if fact.key.pers:
        return False
    if fact.key.sort.dimension == "time" and not fact.key.attribute and not usage.divides:
        return _could_be_repeated(usage, fact)
    if all(other.key.role != fact.key.role for other in usage.stated):
        return False
    coins = usage.asked.key.is_money and usage.lexicon.is_kind_of(fact.key.sort.head, "coin")
    scored = usage.is_tally and any(other.key.verb == fact.key.verb != "have" for other in usage.stated)
    people = _is_a_person(usage, fact.key.sort.head) or fact.has("agents")
    crowd = people and any(sort.head == "person" for sort in usage.sorts)
    pets = not people and not fact.key.sort.dimension and _could_be_a_kind(usage, fact)
    return coins or scored or crowd or pets or _is_a_kind_of_one_in_use(usage, fact)


def _is_a_person(usage: Usage, noun: str) -> bool:
    return usage.lexicon.is_kind_of(noun, "person") or usage.lexicon.is_a(noun, "role")


def _is_a_kind_of_one_in_use(usage: Usage, fact: Fact) -> bool:
    """Whether what the fact counts, or holds, is among what the answer counts."""
    lexicon, sort = usage.lexicon, fact.key.sort
    nouns = {word for other in usage.sorts for word in (other.head, *other.content)} - {""}
    inside = sort.content | sort.words
    return any(lexicon.is_kind_of(word, noun) or lexicon.is_kind_of(noun, word) for word in inside for noun in nouns)


def _is_the_size_of_a_pack(usage: Usage, fact: Fact) -> bool:
    """How many pens a box holds is nothing to a question that counts or prices boxes."""
    named = {key.sort.head for key in usage.wanted}
    named |= {per.head for other in usage.steps if other.key.is_money for per in other.key.pers}
    holds = fact.key.role == "have" and bool(fact.key.pers) and not fact.key.sort.dimension
    return holds and all(per.head in named and not per.dimension for per in fact.key.pers)


def _only_says_where(usage: Usage, fact: Fact) -> bool:
    """ "Had 60 caps in 6 boxes" and "got 94 jars from 12 hives" are so many in all, in a story without rates."""
    rated = usage.asked.key.pers or any(other.key.pers for other in usage.story.facts)
    before = [word for word in usage.words_before(fact) if not usage.lexicon.is_a(word, "ordinal")]
    placed = before[-1:] in (["in"], ["from"], ["during"]) and not fact.key.sort.dimension
    settled = all(other.is_state or other.key.tense == "past" for other in fact.siblings)
    return placed and settled and usage.shares_a_clause(fact) and not rated and not usage.asked.key.is_money


def _is_spoken_of(usage: Usage, fact: Fact) -> bool:
    """Whether the question, or what is said of an amount in use, names these things."""
    head = fact.key.sort.head
    held = {word for other in usage.sorts for word in (*other.content, *other.words, *other.also)}
    held |= {per.head for other in usage.stated for per in other.maybe_per}
    akin = any(head.startswith(other.head[:5]) for other in usage.sorts if len(other.head) > 3)
    if head in held or akin or any(head in choice.readings for choice in usage.story.choices):
        return True
    labels = [tag for other in usage.used for tag in other.key.labels]
    named = [tag for tag in labels if head in tag.words or tag.head.endswith(f" {head}")]
    if named and all(tag.plural for tag in named) and usage.only_adds and not usage.is_measured:
        return any(other.key.tense != "past" for other in usage.stated)
    return bool(named) or any(usage.lexicon.is_kind_of(head, noun) for noun in usage.question)


def _could_hold_them(usage: Usage, fact: Fact) -> bool:
    """ "3 boxes" or "2 pounds of apples" may be more of the apples, in a number that is not given."""
    sort, lexicon = fact.key.sort, usage.lexicon
    if _is_a_kind_of_one_in_use(usage, fact):
        return True
    if sort.content or not (lexicon.is_a(sort.head, "container") or lexicon.is_a(sort.head, "portion")):
        return False
    filled = any(per.head == sort.head for other in usage.story.facts for per in other.key.pers)
    compound = any(not lexicon.is_a(word, "contrast") for word in sort.words)
    single = sort.head in ("bottle", "can") and "ounce" not in usage.question
    return not filled and not ((compound or single) and _is_listed(usage, fact))


def _is_the_deed_asked(usage: Usage, fact: Fact) -> bool:
    """ "How many points did he score" is about the "6 singles" he scored, if he is said to score nothing else."""
    asked = fact.key.role != "have" and any(key.verb == fact.key.verb for key in usage.wanted)
    return asked and all(other.key.verb != fact.key.verb for other in usage.used)


def _is_listed(usage: Usage, fact: Fact) -> bool:
    """In "64 passengers and 6 sailors" the list itself says that the two are apart."""
    nouns = {key.sort.head for key in usage.wanted}
    nouns |= {sort.head for other in usage.used if other.key.pers for sort in (other.key.sort, *other.key.pers)}
    stated = [other for other in usage.story.facts if not other.parents]
    return any(
        abs(other.moment - one.moment) <= 2
        and (other.key.verb, other.key.tagged("time")) == (one.key.verb, one.key.tagged("time"))
        and max(one, other, key=lambda member: member.moment).has("listed")
        for one in stated
        if one.key.sort == fact.key.sort
        for other in stated
        if other.key.sort.head in nouns and not _is_narrower(usage, other, fact)
    )


def _is_narrower(usage: Usage, member: Fact, fact: Fact) -> bool:
    """ "Ferns and cactus plants" does not set ferns apart from plants."""
    sort = member.key.sort
    kind = not fact.key.sort.words and any(not usage.lexicon.is_a(word, "contrast") for word in sort.words)
    return kind and any(key.sort.head == sort.head and not key.sort.words for key in usage.wanted)


def _could_be_a_kind(usage: Usage, fact: Fact) -> bool:
    """A hamster may be one of the "pets", and a nurse one of the "women", though no pack says so."""
    if _is_listed(usage, fact):
        return False
    told = {sort.head for other in usage.used for sort in (other.key.sort, *other.key.pers)}
    asked = {key.sort.head for key in usage.wanted if not key.sort.dimension}
    if asked - told - usage.lexicon.categories - {""} or _is_catch_all(usage, fact.key.sort.head):
        return True
    return any(_could_fall_under(usage, fact, sort) for sort in usage.sorts if not sort.dimension)


def _is_catch_all(usage: Usage, noun: str) -> bool:
    return noun == "pet" or usage.lexicon.is_a(noun, "general") or usage.lexicon.is_a(noun, "collective")


def _could_fall_under(usage: Usage, fact: Fact, sort: Sort) -> bool:
    lexicon, head = usage.lexicon, fact.key.sort.head
    if (_is_a_person(usage, head) and _is_a_person(usage, sort.head)) or _is_catch_all(usage, sort.head):
        return True
    parallel = usage.is_stock or any(other.key.verb == fact.key.verb for other in usage.stated)
    if any(other.key.sort.head == sort.head and _is_narrower(usage, other, fact) for other in usage.stated):
        return any(other.key.verb == fact.key.verb for other in usage.stated)
    if sort.head not in lexicon.categories:
        return head in lexicon.categories and sort.head not in lexicon.kinds and parallel
    literal = any(other.key.sort.head == sort.head for other in usage.stated)
    return head not in lexicon.kinds and (parallel or not literal)


def _rate_could_bear(usage: Usage, rate: Fact) -> bool:
    """A rate was most likely put there to be used, if the story gives its count."""
    facts = usage.story.facts
    listed = _is_listed(usage, rate)
    if not listed and any(fact.has("product") and rate in fact.basis for fact in facts):
        return True
    return usage.is_measured and not _names_its_things(usage) and not (listed and usage.is_tally)


def _count_could_bear(usage: Usage, fact: Fact) -> bool:
    owner, (noun, preposition) = fact.key.owner, usage.words_before(fact)
    describes_the_subject = owner is not None and noun == owner.head and preposition in ("of", "with")
    if describes_the_subject and not usage.asked.key.is_money:
        return "each" in usage.question and not usage.asked.key.pers
    return _could_multiply(usage, fact) or _may_lack_a_rate(usage, fact) or _could_use_up(usage, fact)


def _could_multiply(usage: Usage, fact: Fact) -> bool:
    """A count may be the number of those who each do something, or of the "a jar" that an amount is given for."""
    if fact.key.sort.head == "occasion" or fact.has("company", "definite") or usage.shares_a_clause(fact):
        return True
    if _is_listed(usage, fact):
        return False
    if any(other.has("product") for other in usage.used):
        return any(other.has("implied") and not other.has("asked") for other in usage.stated)
    return any(map(_is_said_of_any_one, usage.stated))


def _is_said_of_any_one(fact: Fact) -> bool:
    """ "It takes 12 beads to make a necklace" is, and "a farmer has 12 hens" is not."""
    owner = fact.key.owner
    subject = owner.head.split()[-1:] if owner and not owner.plural else []
    return fact.key.tense != "past" and any([per.head] != subject for per in fact.maybe_per)


def _names_its_things(usage: Usage) -> bool:
    """Whether the question says which things it means: "for the tests", "slices of pizza"."""
    things = {per.head for fact in usage.stated for per in fact.key.pers if not per.dimension}
    things = things or {tag.head for fact in usage.stated for tag in fact.key.tagged("what", "for", "doing")}
    things = things or {word for fact in usage.stated for word in fact.key.sort.content}
    return bool(things) and things <= usage.question


def _may_lack_a_rate(usage: Usage, fact: Fact) -> bool:
    """Beside cars with 4 wheels each, "5 bikes" have wheels too; and whatever is bought or done takes money or time."""
    if _names_its_things(usage):
        return False
    counts = [other.parents[0] for other in usage.used if other.has("product")]
    counts = [count for count in counts if not count.key.sort.dimension]
    if usage.is_measured:
        coins = usage.lexicon.is_kind_of(fact.key.sort.head, "coin")
        return bool(counts) or not fact.is_state or coins or usage.is_tally
    head = usage.asked.key.sort.head
    packed = all(head in one.key.sort.content or usage.lexicon.is_a(one.key.sort.head, "container") for one in counts)
    alike = [one for one in counts if _is_a_person(usage, one.key.sort.head) == _is_a_person(usage, fact.key.sort.head)]
    return not packed and any(one.key.role == fact.key.role for one in alike)


def _could_use_up(usage: Usage, fact: Fact) -> bool:
    """Baking 2 cakes takes eggs, and 12 passengers take seats, in numbers that the story leaves out."""
    if fact.key.role not in _CONSUMING or not any(other.key.role in CHANGES for other in usage.stated):
        return False
    stocked = any(other.is_state and other.key.sort.head == fact.key.sort.head for other in usage.story.facts)
    same_deed = any(other.key.verb == fact.key.verb for other in usage.stated)
    using = usage.is_stock or any(key.verb in ("use", "need") for key in usage.wanted)
    return using and not (stocked or same_deed or _is_listed(usage, fact))


def _measure_could_bear(usage: Usage, fact: Fact) -> bool:
    """A time may be how long something went on, a sum of money may buy things, and a distance may be paid for."""
    dimension, asked = fact.key.sort.dimension, usage.asked.key
    if fact.key.attribute == "age":
        return asked.is_money
    if dimension == "time":
        return _could_be_repeated(usage, fact)
    if dimension == "money":
        return _could_buy_them(usage, fact)
    if not usage.is_measured:
        return usage.shares_a_clause(fact) and not usage.only_adds
    on_foot = asked.is_money and fact.key.verb in ("walk", "run", "bike")
    return not _names_its_things(usage) and not (usage.only_adds and (on_foot or asked.sort.dimension == "length"))


def _could_buy_them(usage: Usage, money: Fact) -> bool:
    if money.key.pers:
        return money.bound is None and money.key.role == "pay"
    if usage.shares_a_clause(money) or money.key.role == "cost":
        return False
    trading = any(key.role in ("buy", "sell") or key.mood for key in usage.wanted)
    return trading or (not money.is_state and usage.asked.has("stock"))


def _could_be_repeated(usage: Usage, time: Fact) -> bool:
    """ "He eats 3 eggs for 5 days" may mean each day, where "he ate 15 eggs in 5 days" does not."""
    before = usage.words_before(time)[1]
    deeds = [other for other in usage.stated if not other.is_state]
    if usage.asked.key.is_money and time.key.verb in _PAID_BY_TIME:
        return True
    if any(other.key.verb == time.key.verb or other in time.siblings for other in deeds):
        return before != "in" or time.key.tense != "past"
    habitual = any(other.key.tense != "past" for other in deeds)
    return time.key.verb in _REPEATING or (not time.key.pers and (habitual or before in ("after", "next")))
