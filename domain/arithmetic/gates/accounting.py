"""The accounted gate: words without a number leave the tracked amounts alone."""

from collections.abc import Sequence
from itertools import dropwhile, pairwise

from ..lexer import Token
from ..meaning.facts.distribution import DAILY
from ..meaning.keys import CHANGES, SHARING
from ..meaning.questions.missing import NOTHING_ELSE
from ..meaning.story import Story
from ..refusals import RefusedError
from .derivation import Derivation, forms, is_someone, place_of

_MOVING = ("come", "get", "go", "arrive", "return", "reach", "walk")


def require_accounted(derivation: Derivation) -> None:
    first = min((fact.place[0] for fact in derivation.used if not fact.has("implied", "unstated")), default=0)
    for tokens in (aside.tokens for aside in derivation.story.asides if aside.tokens):
        if tokens[-1].end > first:
            _check_remark(derivation, tokens)
        else:
            _check_opening(derivation, tokens)
            _check_earlier_deed(derivation.story, tokens)
    _check_listed(derivation)
    _check_way_back(derivation)
    _check_occasion(derivation)
    _check_idle_sentences(derivation)
    _check_side_events(derivation)


def _unaccounted(reason: str, tokens: Sequence[Token], construction: str = "event without a number") -> RefusedError:
    return RefusedError("unaccounted_event", construction, reason, place_of(tokens))


def _check_way_back(derivation: Derivation) -> None:
    """ "How long does he need to get there and return" asks about a second leg that has no length of its own."""
    story = derivation.story
    asking = [token for token in story.tokens if token.start >= story.question[0]]
    joined = [index for index, token in enumerate(asking) if token.text == "and"]
    back = [token for token in asking[joined[0] :] if token.verb == "return" or token.text == "back"] if joined else []
    if back and any(fact.key.sort.dimension == "length" for fact in derivation.used):
        raise _unaccounted("This asks about a way back, and no number is read for it.", back)


def _check_occasion(derivation: Derivation) -> None:
    """What someone does each day "when she is tired" is not done every day."""
    story = derivation.story
    asked = {token.text for token in story.tokens if token.start >= story.question[0]}
    habits = [fact for fact in derivation.used if any(per.dimension == "time" for per in fact.key.pers)]
    for tokens in (aside.tokens for aside in story.asides if aside.tokens):
        opener = story.text[: tokens[0].start].split()[-1:]
        conditional = [word.lower() for word in opener] in (["when"], ["whenever"])
        governs = any(0 < fact.place[0] - tokens[-1].end < 3 and fact.key.tense == "present" for fact in habits)
        if conditional and governs and tokens[-1].text not in asked:
            raise _unaccounted("This rate holds only on some occasions, and nothing says how many.", tokens)


def _check_listed(derivation: Derivation) -> None:
    """After "he walks each morning and each evening", or "red, blue or green", each of these needs an amount."""
    asked = forms(derivation.asking)
    for sentence in (one for one in derivation.sentences[:-1] if not any(token.number for token in one)):
        times = {token.noun for token in sentence} & set(DAILY)
        colours = {token.text for token in sentence if token.is_a("colour")}
        for listed in (times, colours):
            named = listed & derivation.words_outside(sentence)
            if named and named != listed and listed.isdisjoint(asked) and "rest" not in derivation.story.text:
                raise _unaccounted("This lists several, and only some of them have an amount.", sentence)


def _check_opening(derivation: Derivation, tokens: Sequence[Token]) -> None:
    """After "Al has pens", what he buys is not all that he has."""
    held = [key.sort.head for key in derivation.story.wanted if key.role == "have" and not key.pers]
    verb = next((index for index, token in enumerate(tokens) if token.verb in ("have", "own")), len(tokens))
    had = any(token.noun in held for token in tokens[verb:] if token.noun)
    stated = [fact for fact in derivation.used if not fact.parents and not fact.key.pers and not fact.has("implied")]
    if had and stated and all(fact.key.role in CHANGES for fact in stated):
        raise _unaccounted("This says that there were some to begin with, but not how many.", tokens)


def _check_earlier_deed(story: Story, tokens: Sequence[Token]) -> None:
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
            raise _unaccounted("This tells of one more such amount, but gives no number.", tokens)


def _check_idle_sentences(derivation: Derivation) -> None:
    """Once counting has begun, a sentence that no step rests on is there for a reason."""
    if NOTHING_ELSE in (*derivation.story.assumptions, *(relation.assumption for relation in derivation.relations)):
        return
    counted = False
    for sentence in derivation.sentences[:-1]:
        if counted and sentence[-1].text != "?" and not _bears_on_the_answer(derivation, sentence):
            reason = "This may change an amount, and the answer would take no account of it."
            raise _unaccounted(reason, sentence, "remark among the facts")
        counted = counted or derivation.takes_a_number_from(sentence)


def _bears_on_the_answer(derivation: Derivation, sentence: Sequence[Token]) -> bool:
    """Whether the sentence states an amount, which the other gates judge, or a step rests on it."""
    places = (place for relation in derivation.relations for place in relation.places)
    quoted = any(start < sentence[-1].end and sentence[0].start < end for start, end in places)
    shares = derivation.divides and any(token.verb in SHARING for token in sentence)
    return quoted or shares or any(token.number or token.is_a("vague") or token.text == "more" for token in sentence)


def _check_side_events(derivation: Derivation) -> None:
    """What is left "after buying a gift" is less by that gift, so some amount must be given for it."""
    story, asked = derivation.story, forms(derivation.asking)
    for lead, verb, article, noun in zip(*(derivation.telling[at:] for at in range(4)), strict=False):
        changing = lead.text == "after" and story.lexicon.verb_class.get(verb.verb) in CHANGES and article.text == "a"
        changes = [fact for fact in derivation.used if fact.key.role in CHANGES]
        told = any(verb.verb == fact.key.verb or noun.noun in fact.said() for fact in changes)
        if changing and not told and any(fact.number for fact in changes) and noun.noun not in asked:
            raise _unaccounted("This may change an amount, but gives no number.", [lead, noun])


def _check_remark(derivation: Derivation, tokens: Sequence[Token]) -> None:
    """A remark among the facts may set the scene, but may not do anything to what is being counted."""
    singles = [fact.place for fact in (*derivation.used, *derivation.asked.basis) if fact.has("implied")]
    if any(start <= tokens[0].start < end for start, end in singles) or _is_homecoming(derivation, tokens):
        return
    operating = [token for token in tokens if any(map(token.is_a, ("quantifier", "vague", "period", "comparative")))]
    if any(token.text not in ("all", "each", "everyone") for token in operating):
        raise _unaccounted("This remark may change an amount, and no rule reads it.", tokens, "unread remark")
    if _gives_one_to_each(derivation, tokens):
        raise _unaccounted("This gives one to each of several, and nothing says how many they are.", tokens)
    if _gives_a_duration(tokens):
        raise _unaccounted("This says how long something goes on, and no step rests on it.", tokens, "unread remark")
    verbs = [token for index, token in enumerate(tokens) if token.verb and not _is_noun(tokens, index)]
    receivers = [
        token.text for token in dropwhile(lambda token: token.text not in ("among", "between", "with"), tokens)
    ]
    uncounted = "and" in receivers and "members of a group" not in derivation.rules
    if (uncounted or not derivation.divides) and any(token.verb in SHARING for token in verbs):
        raise _unaccounted("This shares something out, but gives no number.", tokens)
    if (
        _does_more(derivation, tokens, verbs)
        or _goes_on(derivation, tokens, verbs)
        or _changes_things(derivation, tokens, verbs)
        or _moves_money(derivation, tokens, verbs)
    ):
        raise _unaccounted("This may change an amount, but gives no number.", tokens)


def _does_more(derivation: Derivation, tokens: Sequence[Token], verbs: list[Token]) -> bool:
    """ "She practices piano for 30 minutes and then practices flute"."""
    sentence = derivation.sentence_at(tokens[0].start)
    beside = [fact for fact in derivation.stated if sentence[0].start <= fact.place[0] < tokens[0].start]
    joined = "and" in [token.text for token in sentence if token.end <= tokens[0].end][-3:]
    return joined and any(token.verb == fact.key.verb and not fact.is_state for fact in beside for token in verbs)


def _goes_on(derivation: Derivation, tokens: Sequence[Token], verbs: list[Token]) -> bool:
    """Among distances, "and then goes on to a town" is one more."""
    legs = [fact for fact in derivation.stated if fact.key.sort.dimension == "length" and not fact.is_state]
    moving = {*_MOVING, "continue", "drive", "travel", *(fact.key.verb for fact in legs)}
    told = tokens[0].start < derivation.story.question[0] and any(token.text == "to" for token in tokens)
    return any(not leg.key.pers for leg in legs) and told and any(token.verb in moving for token in verbs)


def _gives_one_to_each(derivation: Derivation, tokens: Sequence[Token]) -> bool:
    """ "She wants all of her guests to have a hat", where hats are counted and guests are not."""
    counted = {fact.key.sort.head for fact in derivation.stated if not fact.key.sort.dimension}
    one = any(article.text == "a" and noun.noun in counted for article, noun in pairwise(tokens))
    crowd = any(token.text in ("all", "each", "everyone") for token in tokens)
    return one and crowd and all(token.noun not in counted for token in tokens if token.plural)


def _gives_a_duration(tokens: Sequence[Token]) -> bool:
    """ "If she reads at this rate for a week"."""
    triples = zip(tokens, tokens[1:], tokens[2:], strict=False)
    return any((one.text, two.text) == ("for", "a") and three.is_a("unit") for one, two, three in triples)


def _is_homecoming(derivation: Derivation, tokens: Sequence[Token]) -> bool:
    """ "Her aunt came over" and "when she got home" change no count, unless people or distances are counted."""
    lexicon = derivation.story.lexicon
    sorts = [fact.key.sort for fact in (derivation.asked, *derivation.used)]
    people = any(lexicon.is_kind_of(sort.head, "person") or lexicon.is_a(sort.head, "role") for sort in sorts)
    if people or any(sort.dimension not in ("", "money") for sort in sorts) or len(tokens) not in (3, 4):
        return False
    who, verb, where = tokens[-3:]
    return (
        (who.text in ("he", "she", "i") or is_someone(who)) and verb.verb in _MOVING and where.text in ("home", "over")
    )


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
    stock = not derivation.rules.isdisjoint(("change of state", "state after changes"))
    stock = stock or (asked.is_state and not asked.key.pers and not any(fact.has("quotient") for fact in facts))
    in_question = tokens[0].start >= story.question[0] or "?" in story.text[tokens[-1].end :].partition(". ")[0]
    told = {token.verb for token in story.tokens if token.start >= story.question[0]}
    told |= set[str]() if stock and not in_question else {fact.key.verb.partition(" ")[0] for fact in facts}
    if named and stock and not in_question and any(token.verb == "have" for token in verbs[-1:]):
        return True
    retold = in_question and bool(verbs) and all(token.verb in told for token in verbs)
    if stock and not retold and tokens[-1].text in ("in", "out", "off", "away", "on", "back"):
        return True
    if stock and verbs and any(token.is_a("crowd") or token.is_a("heap") for token in tokens[:2]):
        return True
    risky = [
        token for token in verbs if classes.get(token.verb, "other") in (*CHANGES, "other") and token.verb not in told
    ]
    risky = [token for token in risky if not (derivation.divides and classes.get(token.verb) == "transfer")]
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
    billed = billed and not any(token.verb in SHARING for token in verbs)
    return derivation.asked.key.is_money and (billed or (paying and not named)) and tokens[0].start < story.question[0]
