"""The half of the accounted gate that concerns sums: each has the members that the story names, and no others."""

from collections.abc import Sequence
from itertools import takewhile

from ..lexer import Token
from ..meaning.keys import Fact, Key
from ..meaning.story import Story
from ..refusals import RefusedError
from .derivation import Derivation


def require_members(derivation: Derivation, counting_starts: int) -> None:
    story = derivation.story
    _check_vague_members(derivation)
    _check_purpose(derivation)
    for tokens in (aside.tokens for aside in story.asides if aside.tokens):
        if tokens[-1].end <= counting_starts:
            _check_member(story, tokens)
        for listed in (_listed(tokens, at) for at, token in enumerate(tokens) if token.text == "and"):
            if any(_lacks_one(story, key, members, listed) for key, members in story.sums):
                raise _open_sum("The problem lists more members than it gives amounts for.", tokens)
            if any(_has_a_stranger(members, listed) for _, members in story.sums):
                raise _open_sum("The problem lists fewer members than the sum would take in.", tokens)


def _open_sum(reason: str, tokens: Sequence[Token]) -> RefusedError:
    return RefusedError("open_sum", "sum with a missing member", reason, (tokens[0].start, tokens[-1].end))


def _check_purpose(derivation: Derivation) -> None:
    """What was all used "for the fort" says nothing of what was used "for the shed"."""
    story, stated = derivation.story, [fact for fact in derivation.used if not fact.parents]
    purposes = {frozenset(tag.words for tag in fact.key.tagged("for")) for fact in stated}
    if len(stated) < 2 or len(purposes) > 1 or not all(purposes) or any(fact.key.pers for fact in stated):
        return
    said = set[str]().union(*(fact.said() for fact in stated))
    if any(said.isdisjoint(tag.words) for key in story.wanted for tag in key.tagged("for")):
        reason = "The question asks about another purpose than the amounts are given for."
        raise RefusedError("not_stated", "amount not stated", reason, story.question)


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
            raise _open_sum("This may count toward the answer, but has no number.", member)


def _leads_to_a_member(tokens: Sequence[Token], at: int) -> bool:
    return tokens[at].text in ("and", ",") or (at > 0 and tokens[at - 1].text == "also" and bool(tokens[at].verb))


def _runs_on(story: Story, token: Token) -> bool:
    """Whether a member of a list goes on to this word."""
    return token.text not in ("and", ",") and not story.text[: token.start].rstrip().endswith((".", "?", "!"))


def _is_heap(story: Story, words: Sequence[Token]) -> bool:
    """ "Some", "a flock of", "a basketful"."""
    nouns = [token for token in words[1:3] if words[0].text == "a"]
    vessel = any(story.lexicon.is_a(token.noun, "container") for token in nouns)
    held = vessel and any(token.text == "of" for token in words)
    return words[0].is_a("vague") or held or any(token.text.endswith("ful") for token in nouns[:1])


def _would_count(derivation: Derivation, words: Sequence[Token]) -> bool:
    story = derivation.story
    if not any(len(members) > 1 for _, members in story.sums):
        return False
    asked = {key.sort.head for key in story.wanted}
    anything = derivation.asked.key.is_money or not asked.isdisjoint(story.lexicon.categories)
    return anything or any(token.noun in asked or token.text.endswith("ful") for token in words)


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
        receivers = [one for one in others if one.start > tokens[verb].start and is_someone(one)]
        if dated or (receivers and any(member.key.tagged("to") for member in members)):
            raise _open_sum("This tells of one more such amount, but gives no number.", tokens)


def is_someone(token: Token) -> bool:
    return not token.plural and any(map(token.is_a, ("name", "role", "male", "female")))


def _lacks_one(story: Story, key: Key, members: list[Fact], listed: list[set[str]]) -> bool:
    """After "Al, Bo and Cy went fishing", what they caught needs an amount for each."""
    one_of_those_named = any(wanted.owner and key.owner in wanted.owner.members for wanted in story.wanted)
    if one_of_those_named or not _is_open(key, members):
        return False
    said = [{part for fact in (one, *one.basis) for word in fact.said() for part in word.split()} for one in members]
    known = set[str]().union(*said)
    common = known.intersection(*said) if len(said) > 1 else {key.person}
    if any(token.text in ("they", "their") for token in story.tokens if token.start >= story.question[0]):
        common -= {member.key.person for member in members}
    telling = [words - common - {f"{word}s" for word in common} for words in listed]
    return any(words & known for words in telling) and any(words and not words & known for words in telling)


def _has_a_stranger(members: list[Fact], listed: list[set[str]]) -> bool:
    """After "he must mop the hall and the kitchen", the size of the bedroom is no part of the job."""
    named = [any(words & member.said() for words in listed) for member in members]
    everywhere = any(all(words & member.said() for member in members) for words in listed)
    things = all(member.is_state and member.key.owner_family == "thing" for member in members)
    return things and sum(named) == len(listed) > 1 and not all(named) and not everywhere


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
