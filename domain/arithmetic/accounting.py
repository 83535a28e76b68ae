"""The accounted gate: words without a number leave the tracked amounts alone, and no sum lacks a member."""

from collections.abc import Sequence
from itertools import takewhile

from .gates import Derivation
from .lexer import Token
from .meaning.keys import CHANGES, Fact, Key
from .meaning.story import Story
from .refusals import RefusedError

_SHARING = ("share", "split", "divide", "distribute")
_MOVING = ("come", "get", "go", "arrive", "return", "reach", "walk")


def require_accounted(derivation: Derivation) -> None:
    story = derivation.story
    _check_vague_members(derivation)
    first = min((fact.place[0] for fact in derivation.used if not fact.has("implied", "unstated")), default=0)
    for aside in story.asides:
        if aside.tokens and aside.tokens[-1].end > first:
            _check_remark(derivation, aside.tokens)
        elif aside.tokens:
            _check_opening(derivation, aside.tokens)
            _check_member(story, aside.tokens)
        for index, token in enumerate(aside.tokens):
            if token.text == "and":
                _check_list(story, aside.tokens, _listed(aside.tokens, index))


def _check_vague_members(derivation: Derivation) -> None:
    """In "3 hats and some caps" or "80 from one tree and a basketful from another", one member has no number."""
    story, tokens = derivation.story, derivation.story.tokens
    unknown = [fact.place for fact in derivation.used if fact.amount.kind == "vague" or fact.has("implied")]
    for start in (at + 1 for at in range(len(tokens)) if _leads_to_a_member(tokens, at)):
        member = list(takewhile(lambda token: _runs_on(story, token), tokens[start:]))
        if not member or member[0].start >= story.question[0] or any(token.number for token in member):
            continue
        read = any(first <= member[0].start < last for first, last in unknown)
        if not read and _is_heap(story, member) and _would_count(derivation, member):
            reason = "This may count toward the answer, but has no number."
            raise RefusedError("open_sum", "sum with a missing member", reason, (member[0].start, member[-1].end))


def _leads_to_a_member(tokens: Sequence[Token], at: int) -> bool:
    return tokens[at].text in ("and", ",") or (at > 0 and tokens[at - 1].text == "also" and bool(tokens[at].verb))


def _runs_on(story: Story, token: Token) -> bool:
    """Whether a member of a list goes on to this word."""
    return token.text not in ("and", ",") and not story.text[: token.start].rstrip().endswith((".", "?", "!"))


def _is_heap(story: Story, words: Sequence[Token]) -> bool:
    """ "Some", "a flock of", "a basketful"."""
    nouns = [token for token in words[1:3] if words[0].text == "a"]
    held = any(story.lexicon.is_a(token.noun, "container") for token in nouns) and any(
        one.text == "of" for one in words
    )
    return words[0].is_a("vague") or held or any(token.text.endswith("ful") for token in nouns[:1])


def _would_count(derivation: Derivation, words: Sequence[Token]) -> bool:
    story = derivation.story
    if not any(len(members) > 1 for _, members in story.sums):
        return False
    asked = {key.sort.head for key in story.wanted}
    anything = derivation.asked.key.is_money or not asked.isdisjoint(story.lexicon.categories)
    return anything or any(token.noun in asked or token.text.endswith("ful") for token in words)


def _check_opening(derivation: Derivation, tokens: Sequence[Token]) -> None:
    """After "Al has pens", what he buys is not all that he has."""
    held = [key.sort.head for key in derivation.story.wanted if key.role == "have" and not key.pers]
    verb = next((index for index, token in enumerate(tokens) if token.verb in ("have", "own")), len(tokens))
    had = any(token.noun in held for token in tokens[verb:] if token.noun)
    stated = [fact for fact in derivation.used if not fact.parents and not fact.key.pers and not fact.has("implied")]
    if had and stated and all(fact.key.role in CHANGES for fact in stated):
        reason = "This says that there were some to begin with, but not how many."
        raise RefusedError("unaccounted_event", "event without a number", reason, (tokens[0].start, tokens[-1].end))


def _check_member(story: Story, tokens: Sequence[Token]) -> None:
    """ "She painted pictures in June" is one more member of what she painted in July and in August."""
    for key, members in story.sums:
        deed = key.verb.partition(" ")[0]
        verb = next((index for index, token in enumerate(tokens) if deed and token.verb == deed), None)
        if verb is None or key.role == "have" or all(token.noun != key.sort.head for token in tokens):
            continue
        said = set[str]().union(*(member.said() for member in members))
        others = [token for token in tokens if not any(token.noun in word for word in said)]
        dated = any(member.key.tagged("time") for member in members) and any(one.is_a("calendar") for one in others)
        receivers = [one for one in others if one.start > tokens[verb].start and _is_someone(one)]
        if dated or (receivers and any(member.key.tagged("to") for member in members)):
            reason = "This tells of one more such amount, but gives no number."
            raise RefusedError("open_sum", "sum with a missing member", reason, (tokens[0].start, tokens[-1].end))


def _is_someone(token: Token) -> bool:
    return not token.plural and any(map(token.is_a, ("name", "role", "male", "female")))


def _check_remark(derivation: Derivation, tokens: Sequence[Token]) -> None:
    """A remark among the facts may set the scene, but may not do anything to what is being counted."""
    place = (tokens[0].start, tokens[-1].end)
    behind = (*derivation.used, *derivation.asked.basis)
    if any(fact.has("implied") and fact.place[0] <= place[0] < fact.place[1] for fact in behind):
        return
    if _is_someones_movement(derivation, tokens):
        return
    operating = [
        token
        for token in tokens
        if token.is_a("quantifier") or token.is_a("vague") or token.is_a("period") or token.is_a("comparative")
    ]
    if any(token.text not in ("all", "each", "everyone") for token in operating):
        raise RefusedError(
            "unaccounted_event", "unread remark", "This remark may change an amount, and no rule reads it.", place
        )
    verbs = [token for index, token in enumerate(tokens) if token.verb and not _is_noun(tokens, index)]
    divided = any(relation.operation == "divide" for relation in derivation.relations)
    if not divided and any(token.verb in _SHARING for token in verbs):
        raise RefusedError(
            "unaccounted_event", "event without a number", "This shares something out, but gives no number.", place
        )
    if (
        _changes_things(derivation, tokens, verbs)
        or _moves_money(derivation, tokens, verbs)
        or _goes_on(derivation, tokens, verbs)
    ):
        raise RefusedError(
            "unaccounted_event", "event without a number", "This may change an amount, but gives no number.", place
        )


def _is_someones_movement(derivation: Derivation, tokens: Sequence[Token]) -> bool:
    """ "Her aunt came over" and "when she got home" change no count, unless people or distances are counted."""
    lexicon = derivation.story.lexicon
    sorts = [fact.key.sort for fact in (derivation.asked, *derivation.used)]
    if any(lexicon.is_kind_of(sort.head, "person") or lexicon.is_a(sort.head, "role") for sort in sorts):
        return False
    words = [token.text for token in tokens]
    verb = next((index for index, token in enumerate(tokens) if token.verb in _MOVING), None)
    if verb is None or not verb or any(sort.dimension not in ("", "money") for sort in sorts):
        return False
    who = tokens[verb - 1]
    person = who.text in ("he", "she", "i") or _is_someone(who)
    return person and words[verb + 1 :] in (["home"], ["over"], ["back", "home"]) and verb <= 2


def _is_noun(tokens: Sequence[Token], index: int) -> bool:
    after = tokens[index - 1].text if index else ""
    return tokens[index].is_a("verbal-noun") and after in ("the", "a", "his", "her", "their", "'s", "of")


def _changes_things(derivation: Derivation, tokens: Sequence[Token], verbs: list[Token]) -> bool:
    """Of a stock, only verbs known to be harmless are let through. Of another amount, those about other things too."""
    story, asked, classes = derivation.story, derivation.asked, derivation.story.lexicon.verb_class
    facts = (asked, *derivation.used)
    tracked = {word for fact in facts for word in (fact.key.sort.head, *fact.key.sort.content)} - {""}
    named = any(token.noun in tracked or token.noun == "money" for token in tokens)
    touches = named or any(token.text in ("them", "it", "they", "those", "these", "hers", "all") for token in tokens)
    stock = any(relation.rule in ("change of state", "state after changes") for relation in derivation.relations)
    stock = stock or (asked.is_state and not asked.key.pers and not any(fact.has("quotient") for fact in facts))
    in_question = tokens[0].start >= story.question[0] or "?" in story.text[tokens[-1].end :].partition(". ")[0]
    told = {token.verb for token in story.tokens if token.start >= story.question[0]}
    told |= set[str]() if stock and not in_question else {fact.key.verb.partition(" ")[0] for fact in facts}
    if named and stock and not in_question and any(token.verb == "have" for token in verbs[-1:]):
        return True
    retold = in_question and bool(verbs) and all(token.verb in told for token in verbs)
    if stock and not retold and tokens[-1].text in ("in", "out", "off", "away", "on"):
        return True
    divided = any(relation.operation == "divide" for relation in derivation.relations)
    risky = [
        token for token in verbs if classes.get(token.verb, "other") in (*CHANGES, "other") and token.verb not in told
    ]
    risky = [token for token in risky if not (divided and classes.get(token.verb) == "transfer")]
    return (touches or stock) and bool(risky or not verbs)


def _moves_money(derivation: Derivation, tokens: Sequence[Token], verbs: list[Token]) -> bool:
    story = derivation.story
    paying = any(story.lexicon.verb_class.get(token.verb) in ("buy", "pay", "sell") for token in verbs)
    priced = {
        word for fact in derivation.used for tag in fact.key.labels if tag.family != "person" for word in tag.words
    }
    priced |= {fact.key.sort.head for fact in derivation.used}
    named = any(token.noun in priced or token.text in ("them", "it") for token in tokens)
    billed = any(story.lexicon.is_a(token.noun, "expense") or token.verb in ("deliver", "ship") for token in tokens)
    billed = billed and not any(token.verb in _SHARING for token in verbs)
    return derivation.asked.key.is_money and (billed or (paying and not named)) and tokens[0].start < story.question[0]


def _goes_on(derivation: Derivation, tokens: Sequence[Token], verbs: list[Token]) -> bool:
    """Whether what was measured is done some more: "then she walked back"."""
    measured = {
        fact.key.verb for fact in derivation.used if fact.key.sort.dimension in ("length", "time") and not fact.is_state
    }
    onward = any(
        token.text in ("then", "back", "later", "also") or token.verb in ("return", "continue") for token in tokens
    )
    return onward and bool(measured) and any(token.verb in {*measured, "return", "go", "come"} for token in verbs)


def _check_list(story: Story, tokens: Sequence[Token], listed: list[set[str]]) -> None:
    """A list in the scene names the members of a sum, so the sum must have them all."""
    for key, members in story.sums:
        named = [any(words & member.said() for words in listed) for member in members]
        everywhere = any(all(words & member.said() for member in members) for words in listed)
        if sum(named) == len(listed) > 1 and not all(named) and not everywhere and all(one.is_state for one in members):
            reason = "The problem lists fewer members than the sum would take in."
            raise RefusedError("open_sum", "sum with a missing member", reason, (tokens[0].start, tokens[-1].end))
        if _is_open(key, members):
            said = [
                {part for fact in (member, *member.basis) for word in fact.said() for part in word.split()}
                for member in members
            ]
            known = set[str]().union(*said)
            common = known.intersection(*said) if len(said) > 1 else {key.person}
            if any(token.text in ("they", "their") for token in story.tokens if token.start >= story.question[0]):
                common -= {member.key.person for member in members}
            telling = [words - common - {f"{word}s" for word in common} for words in listed]
            if any(words & known for words in telling) and any(words and not words & known for words in telling):
                reason = "The problem lists more members than it gives amounts for, so the total is not known."
                raise RefusedError("open_sum", "sum with a missing member", reason, (tokens[0].start, tokens[-1].end))


def _is_open(key: Key, members: list[Fact]) -> bool:
    """Whether the question asks for a sum without naming its members."""
    named = key.owner is not None and bool(key.owner.members)
    return (
        "question" in key.marks
        and not named
        and (len(members) > 1 or "total" in key.marks or key.owner_family == "group")
    )


def _listed(tokens: Sequence[Token], at: int) -> list[set[str]]:
    """The nouns of each member of the list whose "and" is at `at`."""

    def nominal(token: Token) -> bool:
        return token.text in ("a", "the", "some", "his", "her") or any(map(token.is_a, ("noun", "name", "verbal-noun")))

    start, end = at, at + 1
    while end < len(tokens) and nominal(tokens[end]):
        end += 1
    while start > 0 and (nominal(tokens[start - 1]) or tokens[start - 1].text == ","):
        start -= 1
    groups: list[set[str]] = [set()]
    for token in tokens[start:end]:
        if token.text in (",", "and"):
            groups.append(set())
        elif not token.is_a("function") and not token.is_a("vague"):
            groups[-1] |= {token.noun, token.text}
    return [group for group in groups if group]
