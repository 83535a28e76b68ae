"""Nothing that counts toward the answer turns up without a number: "he sold 3 to Al, and pens to Bo"."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, takewhile

from ..lexer import Token
from ..meaning.keys import CHANGES, Fact
from ..refusals import RefusedError
from .derivation import Derivation, forms, is_someone, place_of

_JOINTS = (",", "and", "while", "but", "then", "if")
_FURTHER = ("other", "additional", "extra")
_UNSTATED_PARTS = ("portion", "part", "majority", "minority", "proportion")


def require_numbered(derivation: Derivation) -> None:
    for sentence in derivation.sentences:
        bare = [
            [token]
            for at, token in enumerate(sentence)
            if token not in derivation.asking
            and (_is_a_bare_plural(derivation, sentence, at) or _is_a_bare_measure(derivation, sentence, at))
        ]
        for tokens in (*bare, *_uncounted_twins(derivation, sentence)):
            reason = "These seem to count too, but the problem does not say how many there are."
            raise RefusedError("open_sum", "amount without a number", reason, place_of(tokens))
    for tokens in (aside.tokens for aside in derivation.story.asides if aside.tokens):
        if any(_lacks_a_member(derivation, listed) for listed in _lists(tokens)):
            reason = "The problem lists more members than it gives amounts for."
            raise RefusedError("open_sum", "sum with a missing member", reason, place_of(tokens))


def _is_a_bare_plural(derivation: Derivation, sentence: Sequence[Token], at: int) -> bool:
    token = sentence[at]
    if not token.plural or token.end > derivation.story.question[0]:
        return False
    keys = [fact.key for fact in derivation.stated if fact.amount.number and not fact.has("implied")]
    counted = {sort.head for key in keys for sort in (key.sort, *key.pers) if not sort.dimension}
    return token.noun in counted and _lacks_a_number(derivation, _up_to_the_verb(sentence[:at]), sentence[at + 1 :])


def _is_a_bare_measure(derivation: Derivation, sentence: Sequence[Token], at: int) -> bool:
    """ "Ran for hours", "many days a week", "for every boys", "a portion are cats", "6 fewer than more"."""
    if at < 2:
        return False
    lead, before, token = sentence[at - 2 : at + 1]
    if token.text in _UNSTATED_PARTS and before.text in ("a", "the", "while", "and", ",") and lead.verb != "be":
        return any(after.text == "of" or after.verb for after in sentence[at + 1 : at + 2])
    if (before.text, token.text) == ("than", "more"):
        return True
    if not token.plural or token.text == token.noun:
        return False
    solved = any(fact.amount.kind == "vague" and fact.key.sort.head == token.noun for fact in derivation.used)
    vague = (before.is_a("vague") and not solved) or (before.text == "many" and lead.text not in ("as", "how", "that"))
    within = before.text == "in" and lead.is_a("noun") and sentence[-1].text != "?"
    bare = vague or within or before.text in ("and", "for") or before.is_a("verb")
    dimension = derivation.story.lexicon.dimension(token.noun)
    measured = any(fact.key.sort.dimension == dimension for fact in derivation.used)
    return before.text in ("every", "per") or (bare and token.is_a("unit") and measured)


def _uncounted_twins(derivation: Derivation, sentence: Sequence[Token]) -> Iterator[Sequence[Token]]:
    """Each stretch that is worded like an amount beside it, and has none: "20 to Al and a sackful to Bo"."""
    told = [token for token in sentence if token not in derivation.asking and not token.is_a("harmless")]
    stretches = [list(run) for joint, run in groupby(told, lambda token: token.text in _JOINTS) if not joint]
    counted = [one for one in stretches if derivation.takes_a_number_from(token for token in one if token.number)]
    for before, stretch in pairwise([[], *stretches] if counted else []):
        if _has_its_amount(derivation, stretch):
            continue
        if deed := _deed_of(stretch):
            again = _is_the_same_deed(derivation, deed, counted) and stretch[-1] is not deed
            some_other = ("some", "other") in pairwise(token.text for token in stretch)
            twin = some_other or (again and not _shares_its_verb(before, stretch))
        else:
            twin = before in counted and _is_one_more_member(derivation, before, stretch)
        if twin:
            yield stretch


def _has_its_amount(derivation: Derivation, stretch: Sequence[Token]) -> bool:
    """Whether it gives an amount in some words, or only goes on with what another is compared to."""
    facts, (start, end) = derivation.story.facts, place_of(stretch)
    unknown = [fact.place for fact in derivation.used if fact.amount.kind in ("vague", "rest", "even")]
    solved = any(first < end and start < last for first, last in unknown)
    compared = any(fact.standard.place[0] <= start < fact.standard.place[1] for fact in facts if fact.standard)
    worded = any(token.number or token.is_a("operator") or token.text in ("all", "many") for token in stretch)
    return worded or solved or compared or derivation.takes_a_number_from(stretch)


def _shares_its_verb(before: Sequence[Token], stretch: Sequence[Token]) -> bool:
    """The "Bo have" of "the number that Al and Bo have"."""
    return "that" in forms(before) and before[-1].is_a("name") and stretch[0].is_a("name")


def _deed_of(stretch: Sequence[Token]) -> Token | None:
    phrase = takewhile(lambda token: not token.is_a("preposition"), stretch)
    verbs = (token for token in phrase if token.is_a("verb") and not token.is_a("verbal-noun"))
    return None if stretch[0].text == "there" else next(verbs, None)


def _is_the_same_deed(derivation: Derivation, deed: Token, counted: list[list[Token]]) -> bool:
    """ "Walked 2 miles, then walked home". A single thing, as in "and bought a hat", is judged as an amount."""
    single = any(fact.has("implied") and fact.place[0] <= deed.start < fact.place[1] for fact in derivation.story.facts)
    beside = {token.verb for stretch in counted for token in stretch}
    return deed.verb in beside and not single and any(fact.key.verb == deed.verb for fact in derivation.used)


def _is_one_more_member(derivation: Derivation, before: Sequence[Token], stretch: Sequence[Token]) -> bool:
    """Not so in "9 pens and clips", under one number, nor in "twice as many as pens and clips"."""
    words = stretch[2:] if stretch[0].text == "there" else stretch
    phrase = list(takewhile(lambda token: not token.is_a("preposition"), words))
    compares = forms(before) & {"than", "as", "twice", "times"} and words is stretch
    if not phrase or compares or before[-1].is_a("contrast") or (before[-1].plural and stretch[0].plural):
        return False
    priced = [*derivation.story.wanted, *(fact.key for fact in derivation.used)]
    if any(tag.head == phrase[-1].noun for key in priced for tag in key.labels if key.role == "cost"):
        return False
    counted = {fact.key.sort.head for fact in derivation.stated}
    several = phrase[-1].plural and not phrase[-1].is_a("name")
    more = several and (len(phrase) == 1 or phrase[-1].noun in counted or phrase[0].text in _FURTHER)
    people = derivation.asked.has("sum") and derivation.asked.key.sort.head == "person"
    return phrase[0].text in ("a", "another") or more or (people and is_someone(phrase[-1]))


def _up_to_the_verb(before: Sequence[Token]) -> Sequence[Token]:
    """Leaves off the noun's modifiers, and a receiver: the "his best friend" of "gave his best friend books"."""
    giving = [at for at, token in enumerate(before) if token.is_a("two-object") and len(before) - at <= 4]
    if giving and is_someone(before[-1]) and not before[-1].is_a("name"):
        return before[: giving[-1] + 1]
    while before and not before[-1].plural and (before[-1].is_a("noun") or before[-1].is_a("adjective")):
        before = before[:-1]
    return before


def _lacks_a_number(derivation: Derivation, before: Sequence[Token], after: Sequence[Token]) -> bool:
    """`before` and `after` are the rest of the sentence, around a plural with no determiner."""
    if not before or before[-1].text == "if":
        numbered = any(token.number for token in after)
        return numbered and len(after) > 1 and after[0].verb == "be" and after[1].is_a("contrast")
    if before[-1].text in (",", "and", "another"):
        starts_a_clause = bool(after) and after[0].is_a("verb") and not after[0].is_a("ing")
        return not starts_a_clause and _last_member_has_a_number(before[:-1])
    if before[-1].text in ("out", "up", "away"):
        before = before[:-1]
    priced = bool(after) and after[0].text in ("for", "at") and any(token.is_a("money") for token in after[:3])
    return len(before) > 1 and before[-1].is_a("verb") and not priced and _is_a_deed(derivation, before, after)


def _is_a_deed(derivation: Derivation, before: Sequence[Token], after: Sequence[Token]) -> bool:
    """Whether "he baked pies" tells of one more amount, and does not just introduce those that follow."""
    story, verb, subject = derivation.story, before[-1], before[-2]
    role = story.lexicon.verb_class.get(verb.verb)
    alike = [fact for fact in derivation.used if fact.key.verb.partition(" ")[0] in (verb.verb, role)]
    if any(token.value == "already" for token in after):
        return role in (*CHANGES, "have")
    if alike and _only_retells(derivation, before, alike):
        return False
    if alike:
        doers = {fact.key.person for fact in alike}
        stranger = is_someone(subject) and any(doers) and not any(subject.text in doer for doer in doers)
        listed = any(one.text in (",", ";") and other.number for one, other in _near_pairs(after))
        follows = any(fact.place[1] <= verb.start and fact.number for fact in alike)
        placed = before[0].text in ("in", "on") or any(one.text == "each" for one in before[-3:])
        received = not after and role == "transfer" and verb.is_a("past")
        return stranger or listed or follows or placed or received
    holds = all(key.role == "have" for key in story.wanted)
    asks_start = any("start" in key.marks for key in story.wanted)
    done = verb.is_a("past") or subject.text == "after"
    return done and (role in (*CHANGES, "share") if asks_start or subject.text == "after" else role == "have" and holds)


def _only_retells(derivation: Derivation, before: Sequence[Token], alike: list[Fact]) -> bool:
    """ "She tears cards 3 times a week" and "they fold towels for an hour" say when a rate holds."""
    clause = [fact for fact in derivation.stated if fact.place[0] <= before[-1].start < fact.place[1]]
    timed = any(fact.key.sort.dimension == "time" or fact.key.sort.head == "occasion" for fact in clause)
    return timed and any(fact.key.pers for fact in alike)


def _near_pairs(tokens: Sequence[Token]) -> list[tuple[Token, Token]]:
    return [(one, other) for at, one in enumerate(tokens) for other in tokens[at + 1 : at + 6]]


def _last_member_has_a_number(before: Sequence[Token]) -> bool:
    """Not so in "9 pens and clips", where one number covers both, nor in "as many as pens and clips"."""
    numbers = [index for index, token in enumerate(before) if token.number]
    bare = bool(before) and before[-1].plural and not any(token.number for token in before[-3:])
    return bool(numbers) and not bare and any(not token.is_a("noun") for token in before[numbers[-1] + 1 :])


def _lacks_a_member(derivation: Derivation, listed: list[set[str]]) -> bool:
    """After "Al, Bo and Cy went fishing", what they caught needs an amount for each, unless the question picks."""
    asked = forms(token for token in derivation.asking if not token.is_a("ing"))
    shared = set[str].intersection(*listed) if listed else set[str]()
    said = [{part for word in fact.said() for part in re.split("[ ']", word)} for fact in derivation.story.facts]
    everywhere = set[str].intersection(*said)
    members = [words - shared - everywhere or words - shared for words in listed if words - shared - {"family"}]
    given = [words for words in members if any(words & known for known in said)]
    missing = [words for words in members if words not in given]
    picks = any(words & asked for words in given) and not any(words & asked for words in missing)
    solved_for = any(words & asked for words in missing) and not derivation.asked.has("sum")
    return bool(given and missing) and not (picks or solved_for)


def _lists(tokens: Sequence[Token]) -> Iterator[list[set[str]]]:
    """The nouns of each member, for each list that is joined by "and"."""
    for at in (at for at, token in enumerate(tokens) if token.text == "and"):
        before = list(takewhile(lambda token: _is_nominal(token) or token.text == ",", reversed(tokens[:at])))
        groups: list[set[str]] = [set()]
        for token in (*reversed(before), tokens[at], *takewhile(_is_nominal, tokens[at + 1 :])):
            if token.text in (",", "and"):
                groups.append(set())
            elif not token.is_a("function") and not token.is_a("vague"):
                groups[-1].add(token.text if token.is_a("name") else token.noun)
        yield [group for group in groups if group]


def _is_nominal(token: Token) -> bool:
    return token.text in ("a", "the", "some", "his", "her") or any(map(token.is_a, ("noun", "name", "verbal-noun")))
