"""Follows rates from a stated amount to the unit that is asked for: 300 miles, 30 a gallon and $4 a gallon."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ..facts.distribution import is_people
from ..keys import CLOCK, END, NO_WORDS, Fact, Key, Sort
from ..questions.scope import is_about, question_words, said_of
from ..story import Story
from ..sums.matching import overlaps, usual
from .activities import activities, agree
from .applying import counts_for, require_every_day
from .pools import available, supplies

MAX_LINKS = 4


class Link(NamedTuple):
    """A rate to multiply by or, if `inverse`, to divide by."""

    rate: Fact
    inverse: bool

    @property
    def source(self) -> Sort:
        return self.rate.key.sort if self.inverse else self.rate.key.pers[0]

    @property
    def result(self) -> Sort:
        return self.rate.key.pers[0] if self.inverse else self.rate.key.sort


class Route(NamedTuple):
    """It starts by dividing the `pool`, since whatever starts by multiplying is a product already."""

    pool: Sequence[Fact]
    links: tuple[Link, ...]

    @property
    def basis(self) -> frozenset[Fact]:
        return _basis(self.links).union(*(fact.basis for fact in self.pool))


def _basis(links: Sequence[Link]) -> frozenset[Fact]:
    return frozenset[Fact]().union(*(link.rate.basis for link in links))


def idle_rates(story: Story) -> list[Fact]:
    """The rates whose count nobody has stated."""
    whole = (fact for fact in story.facts if fact.has("product") and not fact.key.pers)
    used = frozenset[Fact]().union(*(fact.basis for fact in whole if all(map(_is_stated, fact.basis))))
    return [fact for fact in _rates(story) if not (fact.basis <= used or (fact.bound and _is_mention(fact.bound)))]


def _rates(story: Story) -> list[Fact]:
    single = (fact for fact in story.facts if len(fact.key.pers) == 1 and not fact.key.negated)
    return [fact for fact in single if not fact.has("sample", "merged", "mirror", "unstated")]


def _is_stated(fact: Fact) -> bool:
    return bool(fact.key.pers) or not (fact.has("implied", "asked") or fact.amount.kind == "vague")


def along_rates(story: Story, key: Key, givens: Sequence[Fact]) -> Fact | None:
    """The amount of the key's sort that the rates lead to. Each of `givens`, and no other in the question, is used."""
    routes = [route for route in _routes(story, key.sort, ()) if _uses_just(route, givens)]
    routes = _named(story, _longest([route for route in routes if _suits(story, key, route)]))
    if not routes or _work_side_by_side(routes):
        return None
    names = [story.describe(route.links[0].rate.key) for route in routes]
    route = story.choose(routes, names, story.question)
    amount = available(story, route.links[0].source, _basis(route.links), key, route.links[0].rate)
    if amount is None or not _goes_at_the_rate(story, key, amount, route.links[0].rate):
        return None
    if not is_about(story, key, amount.basis | _basis(route.links)):
        return None
    for link in route.links:
        if not _is_of_the_same_goods(story, amount, link):
            return None
        amount = _follow(story, amount, link)
    return amount


def _routes(story: Story, wanted: Sort, later: tuple[Link, ...]) -> Iterator[Route]:
    """Works back from the sort that is wanted, and never comes round to a sort twice."""
    idle, used = idle_rates(story), _basis(later)
    for rate in _rates(story) if len(later) < MAX_LINKS else ():
        for link in (Link(rate, inverse=True), Link(rate, inverse=False)):
            links = (link, *later)
            if not rate.basis.isdisjoint(used) or not _meets(story, link.result, wanted):
                continue
            if any(_is_the_same(story, link.source, other.result) for other in links):
                continue
            pool = [fact for fact in supplies(story, link.source, _basis(links)) if _feeds(story, fact, link)]
            given = [fact for fact in pool if fact.has("asked")]
            if link.inverse and (given or (pool and rate in idle)):
                yield Route(given or pool, links)
            yield from _routes(story, link.source, links)


def _work_side_by_side(routes: Sequence[Route]) -> bool:
    """Two people who each eat from one supply use it up faster than either rate says."""
    pools = [tuple(route.pool) for route in routes]
    return len(set(pools)) < len(pools) and len({route.links[0].rate.key.person for route in routes}) > 1


def _is_the_same(story: Story, sort: Sort, other: Sort) -> bool:
    return _meets(story, sort, other) and (bool(sort.dimension) or sort.head == other.head)


def _feeds(story: Story, fact: Fact, link: Link) -> bool:
    return not link.source.dimension or _meets(story, fact.key.sort, link.source)


def _meets(story: Story, sort: Sort, wanted: Sort) -> bool:
    """Whether an amount of `sort` is one of `wanted`, perhaps in another unit."""
    if not (sort.dimension or wanted.dimension):
        return counts_for(story, sort, wanted) or counts_for(story, usual(story, wanted), sort)
    other_stuff = sort.content and wanted.content and not overlaps(sort, wanted, story.lexicon)
    if sort.dimension != wanted.dimension or other_stuff:
        return False
    if sort.head == wanted.head or not (sort.head and wanted.head):
        return True
    heads = {sort.head, wanted.head}
    stated = any({rate.key.sort.head, rate.key.pers[0].head} == heads for rate in _rates(story))
    return (sort.head in CLOCK) == (wanted.head in CLOCK) and not stated and story.lexicon.ratio(*heads) is not None


def _uses_just(route: Route, givens: Sequence[Fact]) -> bool:
    used = {fact for fact in route.basis if fact.has("asked") and not fact.key.pers}
    return used == {given for given in givens if not given.key.pers}


def _suits(story: Story, key: Key, route: Route) -> bool:
    """Whether the route is for the person, the doing and the money asked about, and the plums of "bags of plums"."""
    first, lexicon = route.links[0].rate, story.lexicon
    rated = activities((fact.key for fact in first.basis), lexicon)
    another_doing = first.key.pers[0].dimension == "time" and not agree(activities((key,), lexicon), rated, lexicon)
    if another_doing or _is_one_of_its_sizes(story, first) or (key.is_money and not _is_the_money_asked(key, route)):
        return False
    counted = not key.sort.content.isdisjoint(fact.key.sort.head for fact in story.facts)
    contents = key.sort.content if counted else NO_WORDS
    named = contents <= NO_WORDS.union(*(fact.said() for fact in route.basis))
    return named and all(_holds_for(key, link.rate) for link in route.links)


def _holds_for(key: Key, rate: Fact) -> bool:
    """A price holds for anyone. Another person's rate, or one that rests on the mere mention of "a box", does not."""
    anothers = len({key.person, rate.key.person} - {""}) > 1 and not rate.key.is_money
    return not anothers and not (rate.has("product") and any(map(_is_mention, rate.basis)))


def _is_one_of_its_sizes(story: Story, rate: Fact) -> bool:
    """How many blocks fit depends on their width and height as well as their length."""
    sizes = [fact for fact in _rates(story) if fact.key.sort.dimension == "length" and fact.key.pers == rate.key.pers]
    return rate in sizes and len(sizes) > 1 and not rate.key.pers[0].dimension


def _is_the_money_asked(key: Key, route: Route) -> bool:
    """Money that is earned comes of a wage or a price, and money that is paid of a price."""
    rate = route.links[-1].rate.key
    earned = rate.role == "gain" or rate.verb == "charge"
    return earned if key.role == "gain" else not (earned and rate.person and rate.person == key.person)


def _is_mention(fact: Fact) -> bool:
    return fact.has("implied") and not fact.key.pers and not fact.has("asked")


def _longest(routes: list[Route]) -> list[Route]:
    """One route for each set of facts, without those that leave out a fact which another one uses."""
    by_basis = {route.basis: route for route in sorted(routes, key=lambda route: -len(route.links))}
    return [route for basis, route in by_basis.items() if not any(basis < other for other in by_basis)]


def _named(story: Story, routes: list[Route]) -> list[Route]:
    """The question "how long will the plums last" picks the route that starts from plums."""
    words = question_words(story)
    named = [route for route in routes if {route.links[0].source.head, *route.links[0].source.words} <= words]
    return named or routes


def _goes_at_the_rate(story: Story, key: Key, pool: Fact, rate: Fact) -> bool:
    """Whether the pool is all that goes at the rate, and is done as the rate is."""
    if _has_unknown_company(story, key, pool) or _leaves_out_the_host(story, key, pool):
        return False
    if not pool.has("to go") and (_is_done_already(key, pool) or (pool.key.is_money and _is_unspent(key, pool, rate))):
        return False
    done = activities((fact.key for fact in pool.basis if not (fact.key.pers or fact.key.is_money)), story.lexicon)
    return pool.key.is_money or agree(done, activities((fact.key for fact in rate.basis), story.lexicon), story.lexicon)


def _is_done_already(key: Key, pool: Fact) -> bool:
    """What someone has already done is no measure of how much of that they still need to do."""
    done = [fact.key for fact in pool.basis if fact.key.tense == "past" and not (fact.key.mood or fact.key.pers)]
    return key.mood == "need" and key.tense != "past" and any(one.verb == key.verb != "have" for one in done)


def _has_unknown_company(story: Story, key: Key, pool: Fact) -> bool:
    """The "some milk" beside 5 cups of juice, "a hat" beside a $60 game, and any change, alter the amount."""
    others = [fact for fact in story.facts if fact.key.sort.head not in {*said_of(pool), key.sort.head}]
    if pool.key.is_money:
        wanted = (fact for fact in others if fact.has("listed") and fact.key.role in ("buy", "need"))
        change = any(token.noun == "change" and token.start < story.question[0] for token in story.tokens)
        return change or any(not fact.siblings and not fact.key.is_money for fact in wanted)
    return pool.key.sort.dimension in ("volume", "weight") and any(fact.amount.kind == "vague" for fact in others)


def _leaves_out_the_host(story: Story, key: Key, pool: Fact) -> bool:
    """When Jo takes 10 friends along, "they" are 11."""
    guests = is_people(pool.key.sort, story.lexicon) and pool.key.owner_family == "person" and not pool.is_state
    return guests and key.owner_family == "group"


def _is_unspent(key: Key, money: Fact, rate: Fact) -> bool:
    """Money that is merely held says what someone can do, not what they did. Nor does spending tell what was earned."""
    if key.mood or not (key.tense == "past" or (key.role == "have" and not key.sort.dimension)):
        return False
    amounts = [fact for fact in money.basis if fact.key.is_money]
    if all(fact.key.role == "pay" for fact in amounts):
        return rate.key.role == "gain" and rate.key.person == money.key.person != ""
    lasts = key.owner_family == "thing" and key.sort.dimension == "time"
    return not lasts and any(fact.is_state and not fact.key.pers for fact in amounts)


def _is_of_the_same_goods(story: Story, amount: Fact, link: Link) -> bool:
    """The price of a gallon of milk is not that of the gallons that a car burns."""
    rate = link.rate.key
    if not (amount.has("quotient") and link.source.dimension in ("volume", "weight", "length", "area")):
        return True
    priced = [tag for tag in rate.labels if tag.family in ("thing", "what", "for", "place")]
    goods = link.source.content.union(*(tag.words for tag in priced))
    told = NO_WORDS.union(*(fact.said() for fact in amount.basis))
    driven = "drive" in activities((fact.key for fact in amount.basis), story.lexicon)
    return not goods or bool(goods & told) or (driven and any(story.lexicon.is_kind_of(word, "fuel") for word in goods))


def _follow(story: Story, amount: Fact, link: Link) -> Fact:
    rate, source = link.rate, link.source
    if source.head == "day" and source.head != amount.key.sort.head:
        require_every_day(story, rate)
    size = story.convert(amount.value, amount.key.sort.head, source.head, amount.place)
    key = Key(link.result, "", "quotient")
    if link.inverse:
        value = story.derive(key, size / rate.value, "divide", "total over rate", amount.place, rate.place)
    else:
        key = replace(rate.key, pers=(), marks=NO_WORDS)
        value = story.derive(key, size * rate.value, "apply_rate", "rate times count", amount.place, rate.place)
    flags = {"quotient", *amount.flags & {"asked"}}
    story.set_whole(value, whole=not (key.sort.dimension or amount.has("implied")))
    return story.add(Fact(key, value, END - 2, rate.place, parents=(amount, rate), flags=flags))
