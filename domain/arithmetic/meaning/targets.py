"""What the question asks for, as a variable."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from msgspec.structs import replace

from ..algebra import Expr, total
from ..refusals import RefusedError, ambiguous, unsupported
from ..syntax import Amount, Thing
from .ages import age
from .frames import Frame
from .keys import END, NO_WORDS, START, Fact, Key, Sort, Tag
from .matching import GAINS, LOSSES, by_labels, by_verb, fit, of_sort, overlaps, usual, verb_fit, within
from .rates import available, counts_for, expand, invert
from .references import look_up
from .stocks import amount_of, held, unknown_value
from .story import Story
from .totals import add_up, alternatives, in_unit, members, unit_of


@dataclass
class Question:
    """`keys` are added up, and `compared` taken from them. `givens` are the amounts that the question itself states."""

    frame: Frame
    thing: Thing
    keys: list[Key]
    givens: list[Fact]
    compared: list[list[Key]] = field(default_factory=list[list[Key]])
    moment: float = END
    rounding: str = ""
    """floor or ceil, where the answer is a quotient that the wording rounds."""

    @property
    def amount(self) -> Amount:
        return self.thing.amount or Amount("asked")


def target(story: Story, question: Question) -> Fact:
    key = question.keys[0]
    if question.thing.marks & {"percent", "fraction"}:
        return _proportion(story, question)
    if question.thing.head in ("change", "profit"):
        return _balance(story, question)
    if question.compared:
        return _difference(story, question)
    if question.amount.direction or _still_to_do(question):
        return _shortfall(story, question)
    found = _sum(story, question, question.keys)
    if "average" in key.marks and not key.pers:
        return _average(story, question, found)
    return found


def _sum(story: Story, question: Question, keys: Sequence[Key]) -> Fact:
    together = keys[0].owner and keys[0].owner.members and len(keys) == 1 and keys[0].attribute != "age"
    if (
        together
        and (whole := _lookup(story, question, keys[0])) is not None
        and not any(members(story, one) for one in alternatives(keys[0]))
    ):
        return whole
    singles = [one for key in keys for one in alternatives(key)]
    found = [_one(story, question, one) for one in singles]
    if len(found) == 1:
        return found[0]
    same = len({key.sort for key in keys}) == 1
    return add_up(
        story,
        keys[0] if same else replace(keys[0], sort=Sort("item")),
        [replace_owner(fact, key) for fact, key in zip(found, singles, strict=True)],
        story.question,
    )


def replace_owner(fact: Fact, key: Key) -> Fact:
    return fact


def _one(story: Story, question: Question, key: Key) -> Fact:
    if key.attribute == "age":
        return _ages(story, key)
    found = _lookup(story, question, key)
    found = found or _complement(story, question, key) or _divided(story, question, key) or _missing_change(story, key)
    if found is None and invert(story):
        expand(story)
        found = _lookup(story, question, key)
    if found is None:
        raise not_stated(story, key)
    return found


def not_stated(story: Story, key: Key) -> RefusedError:
    if story.lexicon.is_a(key.sort.head, "world") and not any(
        fact.key.sort.head == key.sort.head for fact in story.facts
    ):
        reason = f"How many {story.lexicon.plural(key.sort.head)} each has is general knowledge, which the solver does not use."
        return RefusedError("world_knowledge", "world knowledge", reason, story.question)
    return RefusedError(
        "not_stated", "amount not stated", f"The problem does not give {story.describe(key)}.", story.question
    )


def _ages(story: Story, key: Key) -> Fact:
    if (
        key.owner
        and key.owner.family == "person"
        or (key.owner and key.owner.family == "thing" and not key.owner.text.endswith("s"))
    ):
        return Fact(key, age(story, key, story.question), END, story.question)
    owners = dict.fromkeys(story.aged)
    facts = [_ages(story, replace(key, owner=owner)) for owner in owners]
    if len(facts) < 2:
        raise not_stated(story, key)
    return add_up(story, key, facts, story.question)


def _lookup(story: Story, question: Question, key: Key) -> Fact | None:
    """With amounts of its own, a question is about what follows from them."""
    derived = [fact for fact in of_sort(story, replace(key, pers=())) if "asked" in fact.flags]
    stock = (
        key.role == "have"
        and any(
            fact.is_state and "asked" not in fact.flags and "sample" not in fact.flags
            for fact in of_sort(story, replace(key, pers=()))
        )
        and any(not fact.is_state for fact in derived)
    )
    if derived and not stock:
        plain = replace(
            key,
            pers=(),
            tags=tuple(
                tag for tag in key.tags if not any(tag.head == given.key.sort.head for given in question.givens)
            ),
        )
        if plain.owner and any(plain.owner.head == given.key.sort.head for given in question.givens):
            plain = replace(plain, owner=None)
        derived = [
            fact
            for fact in derived
            if "quotient" in fact.flags
            or all(
                any(given in fact.basis for given in question.givens if given.key.sort.head == per.head)
                for per in key.pers
            )
        ]
        labelled = by_labels(story, plain, derived)
        facts = by_verb(story, plain, labelled) or (
            labelled
            if len({fact.key.verb for fact in labelled}) == 1
            and not key.negated
            and (key.role not in (*GAINS, *LOSSES) or labelled[0].key.role not in (*GAINS, *LOSSES))
            and key.verb in ("have", "need", "spend", "use", "buy")
            else []
        )
        return add_up(story, plain, facts, story.question) if facts else None
    if key.pers:
        facts = members(story, key)
        return add_up(story, key, facts, story.question) if facts else None
    if any(not given.flags & {"implied", "definite"} for given in question.givens) and not derived:
        return None
    return amount_of(story, key, question.moment, story.question)


def _complement(story: Story, question: Question, key: Key) -> Fact | None:
    """Those that are not something are the rest."""
    if key.pers:
        return None
    positive = replace(key, negated=not key.negated)
    opposite = story.lexicon.opposites.get(key.sort.head) or next(
        (story.lexicon.opposites[word] for word in sorted(key.sort.words) if word in story.lexicon.opposites), None
    )
    facts = members(story, positive)
    if not facts and opposite and not key.negated:
        sort = (
            Sort(opposite)
            if key.sort.head in story.lexicon.opposites
            else replace(key.sort, words=frozenset((opposite,)))
        )
        facts = members(story, replace(key, sort=sort, verb="have", role="have"))
    if not facts or not all("part" in fact.flags or opposite for fact in facts):
        return None
    part = add_up(story, positive, facts, story.question)
    sort = facts[0].wholesort or next(
        (
            fact.key.sort
            for fact in story.facts
            if fact not in facts and not fact.key.pers and within(part.key.sort, fact.key.sort, story.lexicon)
        ),
        None,
    )
    whole = (
        amount_of(story, Key(sort), facts[0].moment if "part" in facts[0].flags else END, story.question, facts)
        if sort
        else None
    )
    if whole is None:
        return None
    key = unit_of(story, key, [whole])
    value = story.derive(
        key, in_unit(story, whole, key) - in_unit(story, part, key), "subtract", "complement", story.question
    )
    return Fact(key, value, END, story.question, parents=(whole, part))


def _divided(story: Story, question: Question, key: Key) -> Fact | None:
    """A rate from a total and a count, or a count from a total and a rate."""
    singular = [given.key.sort for given in question.givens if _is_one(given)]
    pers = key.pers or tuple(singular[:1])
    if len(pers) == 1:
        return _rate(story, question, key, pers[0])
    if pers or key.marks & {"left", "start"} or key.negated:
        return None
    before = len(story.facts)
    if not invert(story, key.sort):
        return None
    found = story.facts[before:]
    if (
        len({fact.parents[0].value for fact in found}) == 1
        and len(found) > 1
        and key.owner
        and key.owner.family == "group"
        and all(
            fact.key.sort == found[0].key.sort and fact.parents[1].key.sort == found[0].parents[1].key.sort
            for fact in found
        )
    ):
        raise unsupported("work done together", story.question)
    found = [
        fact
        for fact in found
        if not (key.person and fact.parents[1].key.person and key.person != fact.parents[1].key.person)
    ]
    if not found:
        return None
    quotient = story.choose(found, [story.describe(fact.parents[1].key) for fact in found], story.question)
    if not by_labels(
        story,
        replace(
            key, owner=key.owner if key.person else None, tags=tuple(tag for tag in key.tags if tag.family == "time")
        ),
        [quotient],
    ):
        return None
    return _rounded(story, question, key, add_up(story, key, [quotient], story.question), quotient)


def _is_one(fact: Fact) -> bool:
    number = fact.thing.amount.number if fact.thing and fact.thing.amount else None
    return number is not None and number.value == 1


def _rounded(story: Story, question: Question, key: Key, found: Fact, quotient: Fact) -> Fact:
    """Things are counted whole: as many as can be made, or enough to hold everything."""
    if key.sort.dimension:
        if found.key.sort.head in ("day", "week", "month", "year"):
            story.unknowns[found.value.op] = story.unknowns[found.value.op]._replace(whole=True)
        return found
    needed = key.role == "need" or key.mood == "need"
    rounding = "ceil" if needed else "floor" if key.mood == "can" else ""
    if not rounding:
        story.unknowns[found.value.op] = story.unknowns[found.value.op]._replace(whole=True)
        return found
    story.unknowns[found.value.op] = story.unknowns[found.value.op]._replace(
        meaning=f"the exact number of {story.lexicon.plural(key.sort.head)}"
    )
    value = story.derive(key, Expr(rounding, (found.value,)), "divide", "whole things", story.question)
    return Fact(key, value, END, story.question, parents=(found,))


def _rate(story: Story, question: Question, key: Key, per: Sort) -> Fact | None:
    plain = replace(
        key,
        pers=(),
        owner=None if key.owner and key.owner.head == per.head else key.owner,
        tags=tuple(tag for tag in key.tags if tag.head != per.head),
    )
    givens = [given for given in question.givens if _is_one(given)]
    counts = [
        fact
        for fact in story.facts
        if not fact.key.pers
        and fact not in givens
        and not fact.flags & {"implied", "mirror", "merged"}
        and counts_for(story, fact.key.sort, per)
    ]
    amounts = [
        fact
        for fact in of_sort(story, plain)
        if "mirror" not in fact.flags and not (fact.thing and fact.thing.amount and fact.thing.amount.kind == "even")
    ]
    if not counts or not amounts or any(fact.key.role in LOSSES for fact in counts):
        return None
    paired = [fact for fact in amounts if any(other in counts for other in fact.siblings)]
    if len(paired) > 1 or (paired and key.sort.dimension == "money"):
        paired = by_labels(story, plain, paired)
        paired = [fact for fact in paired if any(other in counts for other in fact.siblings)]
        if len(paired) != 1:
            return None
        pool, count = paired[0], next(other for other in paired[0].siblings if other in counts)
    else:
        if any(fact.parents for fact in amounts) and len(amounts) > 1 and key.sort.dimension == "money":
            return None
        pool = available(
            story,
            usual(story, key.sort) if key.sort.head or key.sort.dimension else amounts[0].key.sort,
            None,
            key.owner,
        )
        count = add_up(story, Key(per if not per.dimension else replace(per, mass=True)), counts, story.question)
    if (
        pool is None
        or not pool.basis.isdisjoint(count.basis)
        or (pool.key.sort.dimension == "money" and pool.is_state and key.role in ("cost", "pay"))
    ):
        return None
    rate = replace(unit_of(story, plain, [pool]), pers=(per,))
    value = story.variable(rate, whole=not rate.sort.dimension and not per.dimension)
    divisor = story.convert(count.value, count.key.sort.head, per.head, count.place)
    story.relate(
        value,
        in_unit(story, pool, rate) / divisor,
        "divide",
        "equal shares",
        story.question,
        assumption=f"Each {per.head} has an equal share.",
    )
    story.checked.update(_number_place(given) for given in givens)
    return Fact(rate, value, END, story.question, parents=(pool, count))


def _number_place(fact: Fact) -> tuple[int, int]:
    number = fact.thing.amount.number if fact.thing and fact.thing.amount else None
    return (number.start, number.end) if number else fact.place


def _missing_change(story: Story, key: Key) -> Fact | None:
    """A change that is asked about and never stated lies between what there was and what there is."""
    if (
        key.role not in (*GAINS, *LOSSES)
        or key.pers
        or key.negated
        or key.mood
        or any(
            tag.family in ("time", "to")
            for tag in key.tags
            if not all(story.mentions(word, story.question[0]) for word in tag.words)
        )
    ):
        return None
    facts = of_sort(story, key)
    states = [fact for fact in facts if fact.is_state and fact.key.marks & {"left", "now", "then"}]
    if len(states) != 1 or len(facts) < 2:
        return None
    if (
        len(facts) > 2
        and not story.mentions(key.verb.split()[0], story.question[0])
        or any(fact.key.role == key.role for fact in facts)
    ):
        return None
    key = replace(key, sort=unit_of(story, key, facts).sort, marks=NO_WORDS)
    story.assumptions.append("Nothing else changed the amount.")
    return unknown_value(story, key, states[0].moment - 0.5, story.question)


def _difference(story: Story, question: Question) -> Fact:
    first = _sum(story, question, question.keys)
    if question.givens and any("asked" in fact.flags for fact in first.basis):
        known = [keys for keys in question.compared if all(_lookup(story, question, key) for key in keys)]
        if not known:
            raise not_stated(story, question.compared[0][0])
        second = _sum(story, question, known[0])
    else:
        second = look_up(story, question.compared, None, question.moment, story.question)
    if first.value == second.value:
        raise unsupported("comparison with itself", story.question)
    key = (
        unit_of(story, question.keys[0], [first, second])
        if first.key.sort.dimension
        else replace(question.keys[0], sort=first.key.sort)
    )
    if first.key.sort.dimension != second.key.sort.dimension:
        raise RefusedError(
            "unit_mismatch", "mixed units", "This compares amounts in different kinds of unit.", story.question
        )
    one, other = in_unit(story, first, key), in_unit(story, second, key)
    direction = question.amount.direction
    value = story.variable(key, "the difference")
    gap = one - other if direction > 0 else other - one if direction < 0 else Expr("abs", (one - other,))
    story.relate(value, gap, "compare_additive", "difference", story.question)
    return Fact(key, value, END, story.question, parents=(first, second))


def _still_to_do(question: Question) -> bool:
    key = question.keys[0]
    return "left" in key.marks and (
        key.mood == "need" or key.role == "need" or any(tag.family == "doing" and tag.text for tag in key.tags)
    )


def _shortfall(story: Story, question: Question) -> Fact:
    """ "How many more does he need" is the goal less what is done or held."""
    key = question.keys[0]
    if (
        question.amount.direction < 0
        or len(question.keys) > 1
        or key.pers
        or not (key.role == "need" or key.mood in ("need", "can") or _still_to_do(question))
    ):
        raise unsupported("more without than", story.question)
    facts = [
        fact
        for fact in of_sort(story, key)
        if not fact.flags & {"sample"} and ("mirror" not in fact.flags or fact.key.person == key.person)
    ]
    facts += [given for given in question.givens if within(given.key.sort, key.sort, story.lexicon)]
    goals = [fact for fact in facts if fact in question.givens]
    goals = goals or [fact for fact in facts if fact.key.role in ("need", "cost") or fact.key.mood in ("need", "wish")]
    doing = {key.verb, *(tag.head for tag in key.tags if tag.family == "doing")}
    if not goals and any(fact.key.verb in doing and not fact.is_state for fact in facts):
        goals = [fact for fact in facts if fact.is_state]
    done = [fact for fact in facts if fact not in goals]
    if (
        not goals
        or not done
        or any(
            fact.thing
            and fact.thing.amount
            and (fact.thing.amount.direction or "further" in fact.key.marks)
            and not fact.standard
            for fact in goals
        )
    ):
        raise not_stated(story, key)
    goal = add_up(story, replace(key, verb="need", role="need", marks=NO_WORDS, tags=()), goals, story.question)
    roles = {fact.key.role for fact in done}
    if len({fact.key.person for fact in done if fact.is_state} - {""}) > 1 and key.person:
        raise unsupported("shortfall with several owners", story.question)
    if len(roles) == 1 and (
        roles <= {"have", *GAINS} or all(fact.key.verb in doing | {goals[0].key.verb, "finish", "put"} for fact in done)
    ):
        have = add_up(story, replace(done[0].key, sort=key.sort, tags=(), marks=NO_WORDS), done, story.question)
    elif roles <= {"have", *GAINS, *LOSSES} and roles & {"have", *GAINS} and key.role not in LOSSES:
        have = held(
            story,
            replace(key, verb="have", role="have", tags=(), marks=NO_WORDS, mood="", tense="present"),
            END,
            story.question,
            [base for goal in goals for base in goal.basis],
        )
    else:
        have = None
    if have is None:
        raise unsupported("shortfall", story.question)
    key = unit_of(story, key, [goal, have])
    value = story.variable(key, f"{story.describe(Key(key.sort))} still to go")
    story.relate(value, in_unit(story, goal, key) - in_unit(story, have, key), "subtract", "shortfall", story.question)
    return Fact(key, value, END, story.question, parents=(goal, have))


def _balance(story: Story, question: Question) -> Fact:
    """Change is what was handed over less the cost, and profit what was earned less the cost."""
    money = Key(Sort("dollar", dimension="money"), owner=question.keys[0].owner)
    facts = [fact for fact in of_sort(story, money) if not fact.flags & {"sample", "mirror"}] + [
        given for given in question.givens if given.key.sort.dimension == "money"
    ]
    if question.thing.head == "profit":
        incoming = [fact for fact in facts if fact.key.role == "gain"]
    else:
        incoming = [
            fact
            for fact in facts
            if fact.key.role in ("tender", "transfer", "have")
            or fact in question.givens
            or (
                fact.key.verb == "pay"
                and not fact.parents
                and not fact.siblings
                and not any(tag.family in ("for", "what") for tag in fact.key.tags)
            )
        ]
    costs = [fact for fact in facts if fact not in incoming and fact.key.role in ("pay", "cost")]
    if (
        not incoming
        or not costs
        or question.keys[0].pers
        or (question.thing.head == "change" and len({fact.key.role for fact in incoming}) > 1)
    ):
        raise not_stated(story, replace(money, sort=Sort(question.thing.head, mass=True), owner=None))
    if all(fact.key.sort.head == "cent" for fact in facts):
        money = replace(money, sort=facts[0].key.sort)
    elif any(fact.key.sort.head == "cent" for fact in costs):
        raise ambiguous(
            "unit of the answer", "The amounts are in several units, and none is asked for.", story.question
        )
    paid = add_up(story, replace(money, verb="pay", role="pay"), costs, story.question)
    got = add_up(story, replace(incoming[0].key, sort=money.sort, tags=()), incoming, story.question)
    value = story.variable(money, f"the {question.thing.head}")
    story.relate(
        value, in_unit(story, got, money) - in_unit(story, paid, money), "subtract", question.thing.head, story.question
    )
    return Fact(money, value, END, story.question, parents=(got, paid))


def _proportion(story: Story, question: Question) -> Fact:
    key = question.keys[0]
    part = _sum(story, question, question.keys)
    sort = story.whole_sort
    whole = (
        amount_of(story, Key(sort), START if "left" in key.marks or key.role in LOSSES else END, story.question)
        if sort and sort.head
        else None
    )
    if whole is None or whole.value == part.value:
        raise not_stated(story, Key(sort or key.sort))
    percent = "percent" in question.thing.marks
    share = Key(Sort("percent" if percent else "", mass=True))
    ratio = in_unit(story, part, whole.key) / whole.value
    value = story.variable(share, "the percentage" if percent else "the fraction")
    story.unknowns[value.op] = story.unknowns[value.op]._replace(unit="percent" if percent else "")
    story.relate(
        value,
        ratio * story.defined(Fraction(100), "a whole = 100 percent") if percent else ratio,
        "percent",
        "share of a whole",
        story.question,
    )
    return Fact(share, value, END, story.question, parents=(part, whole))


def _average(story: Story, question: Question, found: Fact) -> Fact:
    parts = found.parents
    if len(parts) < 2 or any(fact.parents and fact.key.attribute != "age" for fact in parts) or found.flags:
        raise unsupported("average", story.question)
    value = story.variable(found.key, "the average", whole=False)
    count = story.defined(Fraction(len(parts)), f"amounts averaged = {len(parts)}")
    story.relate(value, found.value / count, "divide", "average", story.question)
    return Fact(found.key, value, END, story.question, parents=(found,))
