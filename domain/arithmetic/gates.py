"""The gates. Each can only refuse."""

from collections.abc import Sequence

from .algebra import Solution
from .lexer import Token, changes_stock
from .meaning.keys import Fact
from .meaning.matching import GAINS, LOSSES, overlaps
from .meaning.reading import Sentence
from .meaning.story import Aside, Story
from .refusals import Place, RefusedError


def operates(token: Token) -> bool:
    return token.number is not None or token.is_a("operator")


def require_all_read(sentences: Sequence[Sentence]) -> None:
    """Complete, first half: a rule has consumed every quantity, multiplier and operating word."""
    for tokens, parses, stuck in sentences:
        if not parses and any(operates(token) for token in tokens):
            token = next(
                (token for token in tokens[stuck:] if token.is_a("operator")), tokens[min(stuck, len(tokens) - 1)]
            )
            reason = "No rule reads this wording, and the sentence holds a quantity that the answer may depend on."
            place = (tokens[min(stuck, len(tokens) - 1)].start, tokens[-1].end)
            raise RefusedError("unread_quantity", construction_at(token), reason, place)


def construction_at(token: Token) -> str:
    if token.is_a("operator") or token.is_a("quantifier"):
        return f'"{token.text}"'
    kinds = ("number", "preposition", "link", "verb", "name", "noun")
    return next((f"unread {kind} phrase" for kind in kinds if token.is_a(kind)), "unread wording")


def used_facts(story: Story, names: set[str]) -> list[Fact]:
    return [fact for fact in story.facts if fact.value.op in names]


def require_all_used(story: Story, names: set[str], asked: Fact) -> list[Place]:
    """Complete, second half: each number is used, or is provably about something else. Returns those that are."""
    used = used_facts(story, names)
    places = {known.place for name, known in story.knowns.items() if name in names} | story.checked
    unused: list[Place] = []
    for token in story.tokens:
        place = (token.start, token.end)
        if token.number is None or place in places:
            continue
        facts = [
            fact
            for fact in story.facts
            if not fact.parents and fact.place[0] <= token.start < fact.place[1] and fact not in used
        ]
        own = [fact for fact in facts if fact.thing and fact.thing.amount and fact.thing.amount.number == token.number]
        if not own or not all(
            _counts_members(story, fact, token) or _irrelevant(story, fact, used, asked) for fact in own
        ):
            reason = "The answer would not use this number, and nothing shows that it is about something else."
            raise RefusedError("unused_quantity", "unused number", reason, place)
        unused.append(place)
    for fact in story.facts:
        amount = fact.thing.amount if fact.thing else None
        if fact in used or fact.parents or amount is None or "asked" in fact.flags and not fact.key.sort.dimension:
            continue
        if (amount.number is None or "implied" in fact.flags) and not _harmless(story, fact, used, asked):
            raise RefusedError(
                "unused_quantity", "unused amount", "The answer would leave this amount out.", fact.place
            )
    return unused


def _counts_members(story: Story, fact: Fact, token: Token) -> bool:
    """Whether the number only says how many members a sum has: "the three girls", "in the two days"."""
    if token.number is None or fact.key.pers or (fact.key.sort.dimension and not fact.flags & {"definite", "asked"}):
        return False
    head = fact.key.sort.head
    for _, members in story.sums:
        owners = {member.key.owner for member in members}
        settings = {frozenset(tag.words for tag in member.key.tags) for member in members}
        named = all(any(tag.head == head for tag in member.key.labels) for member in members)
        if (
            token.number.value in (len(owners), len(settings))
            and token.number.value > 1
            and (
                "definite" in fact.flags
                or named
                or (head == "day" and all(any(tag.family == "time" for tag in member.key.tags) for member in members))
            )
        ):
            return not any(member.key.pers for member in members)
    return False


def _harmless(story: Story, fact: Fact, used: list[Fact], asked: Fact) -> bool:
    """Whether an amount without a number ("some", "a hat") can be left out."""
    key = fact.key
    amount = fact.thing.amount if fact.thing else None
    if fact in story.set_aside:
        return True
    if "implied" in fact.flags:
        if key.sort.dimension or key.pers:
            return "asked" in fact.flags and any(other.key.pers == (key.sort,) for other in (asked, *used))
        if any(other in used for other in fact.siblings):
            return True
        priced = (
            asked.key.sort.dimension == "money"
            and key.role in ("buy", "sell")
            and not any(key.sort.head in tag.words for other in used for tag in other.key.labels)
        )
        return not priced and not (overlaps(key.sort, asked.key.sort, story.lexicon) and not asked.key.sort.dimension)
    if amount is not None and amount.kind == "even" and not fact.standard:
        return bool(asked.key.pers)
    if amount is not None and amount.kind == "rest":
        return (
            "sample" not in fact.flags
            and not any(other.moment > fact.moment for other in used if "asked" not in other.flags)
            and not asked.key.pers
        )
    if amount is not None and amount.kind == "vague":
        first = all(other.moment > fact.moment for other in used)
        related = any(
            overlaps(key.sort, sort, story.lexicon)
            for other in (asked, *used)
            for sort in (other.key.sort, *other.key.pers)
        )
        if asked.key.sort.dimension == "money" and key.role in ("buy", "sell") and not first:
            return False
        return not related or (first and not fact.is_state) or (first and "left" not in asked.key.marks)
    return False


def _irrelevant(story: Story, fact: Fact, used: list[Fact], asked: Fact) -> bool:
    key, lexicon = fact.key, story.lexicon
    amount = fact.thing.amount if fact.thing else None
    if amount is None or amount.kind != "number" or fact.flags & {"asked", "restated", "shared"} or key.negated:
        return False
    if any("loose" in other.flags for other in used) or any(
        other.thing and other.thing.amount and other.thing.amount.kind == "scale" and other.thing.whole
        for other in used
    ):
        return False
    children = [other for other in story.facts if fact in other.basis and other is not fact]
    if key.pers or any("mirror" not in child.flags for child in children):
        return False
    if fact in story.set_aside:
        return not any(other in used for other in fact.siblings)
    sorts = [sort for other in (asked, *used) for sort in (other.key.sort, *other.key.pers)]
    if any(overlaps(key.sort, sort, lexicon) or sort.head == key.sort.head for sort in sorts):
        return False
    if (
        asked.key.sort.head in lexicon.categories
        or lexicon.is_a(asked.key.sort.head, "general")
        or asked.key.sort.dimension
        or not any(
            other.key.sort.head == asked.key.sort.head
            for other in used
            if not other.parents or other is asked and False
        )
        and not asked.flags
    ):
        return False
    if key.sort.dimension == "time" or key.sort.head == "occasion" or any(other in used for other in fact.siblings):
        return False
    mentions = [
        token
        for token in story.tokens
        if token.noun == key.sort.head
        and not any(
            other.place[0] <= token.start < other.place[1]
            and other.key.sort.head == key.sort.head
            and other not in used
            for other in story.facts
        )
    ]
    return not any(token.start > fact.place[1] for token in mentions)


def require_accounted(story: Story, names: set[str], asked: Fact) -> None:
    """Accounted: words without a number leave the tracked amounts alone, and no sum lacks a member."""
    used = used_facts(story, names)
    first = min(
        (fact.place[0] for fact in used if "implied" not in fact.flags and "unstated" not in fact.flags), default=0
    )
    for aside in story.asides:
        if aside.tokens and aside.tokens[-1].end > first:
            _check_aside(story, aside, used, asked)
        _check_list(story, aside)


def _check_aside(story: Story, aside: Aside, used: list[Fact], asked: Fact) -> None:
    lexicon, tokens = story.lexicon, aside.tokens
    place = (tokens[0].start, tokens[-1].end)
    if any(fact.place[0] <= place[0] and place[1] <= fact.place[1] and "implied" in fact.flags for fact in used):
        return
    if any(
        token.is_a("quantifier") and token.text not in ("all", "each") or token.is_a("vague") or token.is_a("period")
        for token in tokens
    ):
        raise RefusedError(
            "unaccounted_event", "unread remark", "This remark may change an amount, and no rule reads it.", place
        )
    tracked = {word for fact in (asked, *used) for word in (fact.key.sort.head, *fact.key.sort.content)} | (
        {"money"} if asked.key.sort.dimension == "money" else set[str]()
    )
    touches = any(
        token.noun in tracked or token.text in ("them", "it", "those", "these", "hers", "his") and token.text != "his"
        for token in tokens
    )
    told = {verb for fact in (asked, *used) for verb in fact.key.verb.split()[:1]} | {
        token.verb for token in story.tokens if story.question[0] <= token.start < story.question[1]
    }
    verbs = [
        token for token in tokens if token.verb and not (token.is_a("verbal-noun") and _after_determiner(tokens, token))
    ]
    stock = "stock" in asked.flags or asked.key.role == "have"
    risky = [
        token
        for token in verbs
        if (changes_stock(token, lexicon) or lexicon.verb_class.get(token.verb) in ("other", None))
        and (token.verb not in told or (stock and token.verb not in _question_verbs(story)))
    ]
    unknown = any(token.text.endswith("ed") and not token.verb for token in tokens) or not verbs
    spends = (
        asked.key.sort.dimension == "money"
        and any(lexicon.verb_class.get(token.verb) in ("buy", "pay", "sell") for token in verbs)
        and not any(
            token.noun in tag.words
            for token in tokens
            for fact in used
            for tag in fact.key.labels
            if tag.family != "person"
        )
    )
    shares = (
        stock
        and not asked.key.pers
        and "quotient" not in asked.flags
        and not any("quotient" in fact.flags for fact in used)
        and any(token.verb in ("share", "split", "divide", "distribute") for token in verbs)
    )
    if (touches and (risky or unknown or shares)) or (spends and aside.tokens[0].start < story.question[0]):
        raise RefusedError(
            "unaccounted_event", "event without a number", "This may change an amount, but gives no number.", place
        )


def _question_verbs(story: Story) -> set[str]:
    return {token.verb for token in story.tokens if story.question[0] <= token.start}


def _after_determiner(tokens: Sequence[Token], token: Token) -> bool:
    index = tokens.index(token)
    return index > 0 and tokens[index - 1].text in ("the", "a", "his", "her", "their", "'s", "of")


def _check_list(story: Story, aside: Aside) -> None:
    """A list in the scene names the members of a sum, so the sum must have them all."""
    tokens = aside.tokens
    for index, token in enumerate(tokens):
        if token.text != "and" or index == 0:
            continue
        listed = _listed(tokens, index)
        for key, members in story.sums:
            if (
                key.owner
                and key.owner.members
                or len(members) < 2
                and "total" not in key.marks
                and not (key.owner and key.owner.family == "group")
            ):
                continue
            said = [
                {
                    word
                    for fact in (member, *member.basis)
                    for word in (
                        fact.key.sort.head,
                        *fact.key.sort.words,
                        *fact.key.sort.content,
                        *(w for tag in fact.key.labels for one in tag.words for w in one.split()),
                    )
                }
                for member in members
            ]
            common = set.intersection(*said) if len(said) > 1 else set[str]()
            known = set[str]().union(*said)
            if key.person:
                common.add(key.person)
            hits = [words for words in listed if words & (known - common)]
            missing = [words for words in listed if not words & known]
            if hits and missing and "question" in key.marks:
                reason = "The problem lists more members than it gives amounts for, so the total is not known."
                raise RefusedError("open_sum", "sum with a missing member", reason, (tokens[0].start, tokens[-1].end))


def _listed(tokens: Sequence[Token], at: int) -> list[set[str]]:
    """The nouns of each member of the list whose "and" is at `at`."""

    def nominal(token: Token) -> bool:
        return (
            token.is_a("noun")
            or token.is_a("name")
            or token.is_a("verbal-noun")
            or token.text in ("a", "the", "some", "his", "her")
        )

    end = at + 1
    while end < len(tokens) and nominal(tokens[end]):
        end += 1
    start = at
    while start > 0 and (nominal(tokens[start - 1]) or tokens[start - 1].text == ","):
        start -= 1
    groups: list[set[str]] = [set()]
    for token in tokens[start:end]:
        if token.text in (",", "and"):
            groups.append(set())
        elif not token.is_a("function") and not token.is_a("vague"):
            groups[-1] |= {token.noun, token.text}
    return [group for group in groups if group]


def require_determined(story: Story, solution: Solution, asked: Fact) -> None:
    """Determined: the target has one value, and no amount is negative or a fraction of a thing."""
    if asked.value.op not in solution.values:
        reason = f"The facts given do not fix {story.unknowns[asked.value.op].meaning}."
        raise RefusedError("underdetermined", "missing fact", reason, story.question)
    needed = {name for index in solution.support(asked.value.op) for name in story.relations[index].left.names()}
    for name, unknown in story.unknowns.items():
        value = solution.values.get(name)
        if value is not None and (
            value < 0 or (unknown.whole and value.denominator > 1 and (name in needed or name == asked.value.op))
        ):
            what = "negative" if value < 0 else "a fraction"
            place = next(
                (relation.places[0] for relation in story.relations if relation.left.op == name and relation.places),
                story.question,
            )
            raise RefusedError(
                "impossible_amount",
                f"{what} amount".removeprefix("a "),
                f"Read this way, {unknown.meaning} would be {what}.",
                place,
            )
