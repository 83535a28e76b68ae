"""Questions about what makes up a difference: what is still needed, change, profit, and the part not named."""

from msgspec.structs import replace

from ..refusals import RefusedError, ambiguous, unsupported
from .asking import Question
from .division import left_over
from .keys import CHANGES, END, GAINS, LOSSES, NO_WORDS, Fact, Key, Sort
from .labels import fit
from .matching import of_sort, verb_fit, within
from .stocks import amount_of, held
from .story import Story
from .totals import add_up, in_unit, members, unit_of
from .wording import noun


def not_stated(story: Story, key: Key) -> RefusedError:
    counted = all(fact.key.sort.head != key.sort.head for fact in story.facts)
    held = any(
        key.sort.head in fact.key.sort.content or story.lexicon.is_a(fact.key.sort.head, "world")
        for fact in story.facts
    )
    daily = any(per.head == "day" for fact in story.facts for per in fact.key.pers)
    month = daily and any(story.lexicon.is_a(tag.head, "calendar") and not tag.head.endswith("day") for tag in key.tags)
    if month or (counted and (held or story.lexicon.is_a(key.sort.head, "world"))):
        reason = "This needs a number from general knowledge, which the solver does not use. State it in the problem."
        return RefusedError("world_knowledge", "world knowledge", reason, story.question)
    return RefusedError(
        "not_stated", "amount not stated", f"The problem does not give {story.describe(key)}.", story.question
    )


def _less(story: Story, key: Key, first: Fact, second: Fact, rule: str, meaning: str = "") -> Fact:
    key = unit_of(key, [first, second])
    value = in_unit(story, first, key) - in_unit(story, second, key)
    return story.result(key, value, ("subtract", rule), first, second, meaning=meaning)


def is_shortfall(story: Story, question: Question) -> bool:
    """Without "more" or "left", a question asks what is still to do if both a goal and progress on it are stated."""
    key = question.keys[0]
    doings = [fact for fact in of_sort(story, key) if fact.key.verb == key.verb and not fact.parents]
    fresh = not any(fit(tag, fact, story.lexicon) for tag in key.tagged("time") for fact in doings if not fact.key.mood)
    if (
        key.mood == "need"
        and fresh
        and not question.givens
        and {bool(fact.key.mood) for fact in doings} == {True, False}
    ):
        return True
    to_do = "need" in (key.mood, key.role) or any(tag.text for tag in key.tagged("doing"))
    return bool(question.amount.direction) or (
        "left" in key.marks and to_do and not (key.is_money and key.role == "have")
    )


def shortfall(story: Story, question: Question) -> Fact:
    """The question "how many more does he need" asks for the goal less what is done or held."""
    key = question.keys[0]
    wanting = key.role == "need" or key.mood in ("need", "can") or "left" in key.marks
    if question.amount.direction < 0 or len(question.keys) > 1 or key.pers or not wanting:
        raise unsupported("more without than", story.question)
    facts = [
        fact
        for fact in of_sort(story, key)
        if not fact.has("sample") and (not fact.has("mirror") or fact.key.person == key.person)
    ]
    doing = {key.verb, *(tag.head for tag in key.tagged("doing"))}
    goals = [given for given in question.givens if within(given.key.sort, key.sort, story.lexicon)]
    goals = goals or [fact for fact in facts if fact.key.role in ("need", "cost") or fact.key.mood in ("need", "wish")]
    if not goals and any(fact.key.verb in doing and not fact.is_state for fact in facts):
        goals = [fact for fact in facts if fact.is_state]
    done = [fact for fact in facts if fact not in goals]
    if not goals and question.amount.direction and key.mood != "can" and (even := left_over(story, key, to_fill=True)):
        return even
    if not goals or not done or any(fact.marked("further") for fact in goals):
        raise not_stated(story, key)
    goal = add_up(
        story, replace(key, verb="need", role="need", marks=NO_WORDS, tags=(), mood=""), goals, story.question
    )
    have = _achieved(story, key, goals, done, doing)
    return _less(story, key, goal, have, "shortfall", f"the {noun(key.sort, story.lexicon)} still to go")


def _achieved(story: Story, key: Key, goals: list[Fact], done: list[Fact], doing: set[str]) -> Fact:
    roles = {fact.key.role for fact in done}
    toward = all(fact.key.verb in {*doing, goals[0].key.verb, "finish", "put"} for fact in done)
    several = len({fact.key.person for fact in done if fact.is_state} - {""}) > 1 and key.person
    have = None
    if len(roles) == 1 and (toward or (roles <= {"have", *GAINS} and key.role not in LOSSES)):
        have = add_up(story, replace(done[0].key, sort=key.sort, tags=(), marks=NO_WORDS), done, story.question)
    elif roles <= {"have", *CHANGES} and roles & {"have", *GAINS} and key.role not in LOSSES:
        stock = Key(key.sort, owner=key.owner)
        have = held(story, stock, END, story.question, [base for goal in goals for base in goal.basis])
    if have is None or several:
        raise unsupported("shortfall", story.question)
    return have


def balance(story: Story, question: Question) -> Fact:
    """Change is what was handed over less the cost, and profit what was earned less the cost."""
    name, money = question.thing.head, Key(Sort("dollar", dimension="money"), owner=question.keys[0].owner)
    given = [fact for fact in question.givens if fact.key.is_money]
    facts = [fact for fact in of_sort(story, money) if not fact.has("sample", "mirror")] + given
    if name == "profit":
        incoming = [fact for fact in facts if fact.key.role == "gain"]
    else:
        incoming = [fact for fact in facts if fact in given or _is_handed_over(fact)]
    costs = [fact for fact in facts if fact not in incoming and fact.key.role in ("pay", "cost")]
    if not incoming or not costs or question.keys[0].pers or len({fact.key.role for fact in incoming}) > 1:
        raise not_stated(story, Key(Sort(name, mass=True)))
    if all(fact.key.sort.head == "cent" for fact in facts):
        money = replace(money, sort=facts[0].key.sort)
    elif any(fact.key.sort.head == "cent" for fact in costs):
        raise ambiguous(
            "unit of the answer", "The amounts are in several units, and none is asked for.", story.question
        )
    paid = add_up(story, replace(money, verb="pay", role="pay"), costs, story.question)
    got = add_up(story, replace(incoming[0].key, sort=money.sort, tags=()), incoming, story.question)
    return _less(story, money, got, paid, name, f"the {name}")


def _is_handed_over(fact: Fact) -> bool:
    key = fact.key
    tip = any(tag.words & {"tip"} for tag in key.tags)
    bare = key.verb == "pay" and not fact.parents and not fact.siblings and not key.tagged("for", "what")
    return (key.role in ("tender", "transfer", "have") and not tip) or bare


def complement(story: Story, key: Key) -> Fact | None:
    """Those that are not something, or are its opposite, are the rest."""
    opposites = story.lexicon.opposites
    facts = [] if key.pers else members(story, replace(key, negated=not key.negated))
    named = next((word for word in (key.sort.head, *sorted(key.sort.words)) if word in opposites), None)
    if not facts and named and not key.negated and not key.pers:
        sort = (
            Sort(opposites[named])
            if named == key.sort.head
            else replace(key.sort, words=frozenset((opposites[named],)))
        )
        facts = members(story, Key(sort, tags=tuple(key.tagged("place", "time"))))
    elif not all(fact.has("part") for fact in facts):
        return None
    if not facts:
        return None
    part = add_up(story, replace(key, sort=facts[0].key.sort, negated=facts[0].key.negated), facts, story.question)
    wider = [
        fact.key.sort
        for fact in story.facts
        if not fact.key.pers and not within(fact.key.sort, part.key.sort, story.lexicon)
    ]
    sort = (
        facts[0].whole.sort
        if facts[0].whole
        else next((one for one in wider if within(part.key.sort, one, story.lexicon)), None)
    )
    whole = (
        amount_of(story, Key(sort), facts[0].moment if facts[0].whole else END, story.question, facts) if sort else None
    )
    return _less(story, key, whole, part, "complement") if whole else None


def missing_change(story: Story, key: Key) -> Fact | None:
    """A change that is asked about and never stated lies between what there was and what there is."""
    novel = any(
        not story.mentions(word, story.question[0]) for tag in key.tagged("time", "to", "from") for word in tag.words
    )
    if key.role not in CHANGES or key.pers or key.negated or key.mood or novel:
        return None
    facts = of_sort(story, key)
    states = [fact for fact in facts if fact.is_state and fact.marked("left", "now", "then")]
    told = story.mentions(key.verb.split()[0], story.question[0])
    if (
        len(states) != 1
        or len(facts) < 2
        or (len(facts) > 2 and not told)
        or any(fact.key.role == key.role for fact in facts)
    ):
        return None
    story.assume("Nothing else changed the amount.")
    return story.unstated(
        replace(key, sort=unit_of(key, facts).sort, marks=NO_WORDS), states[0].moment - 0.5, story.question
    )


def missing_part(story: Story, key: Key) -> Fact | None:
    """The one of "the first, the second and the third" that has no amount, when the total and their number do."""
    ordinals = [word for tag in key.labels for word in tag.words if story.lexicon.is_a(word, "ordinal")]
    facts = [fact for fact in of_sort(story, key) if not fact.has("mirror") and verb_fit(key, fact, story.lexicon)]
    parts = [fact for fact in facts if any(story.lexicon.is_a(word, "ordinal") for word in fact.said())]
    totals = [fact for fact in facts if fact not in parts]
    counts = [
        fact
        for fact in story.facts
        if fact.number and fact.number.value == len(parts) + 1 and fact not in facts and not fact.key.sort.dimension
    ]
    if len(ordinals) != 1 or len(totals) != 1 or not parts or key.pers or not (counts or ordinals == ["last"]):
        return None
    if any(ordinals[0] in fact.said() for fact in parts):
        return None
    for count in counts:
        story.confirm(count.number)
    return _less(
        story,
        key,
        totals[0],
        add_up(story, replace(key, owner=None, tags=()), parts, story.question),
        "the part not named",
    )
