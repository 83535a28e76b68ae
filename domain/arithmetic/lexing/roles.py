"""Tells nouns, verbs and modifiers apart by their neighbours, and guesses at verbs that no pack lists."""

import re
from itertools import pairwise

from msgspec.structs import replace

from ..numerals import NUMBER_WORDS, starts_amount
from .spot import DETERMINERS, VERB_FORMS, Spot
from .tokens import Token

_OPEN = frozenset(("<noun>", "<verbal-noun>", "<participial>"))
_BEFORE_A_VERB = ("to", "can", "will", "could", "would", "he", "she", "they", "not", "must")


def in_its_role(token: Token, spot: Spot) -> Token:
    """The token without the roles that its neighbours rule out, and with any that they suggest."""
    if token.is_a("past") and spot.word(-1) == "of" and not token.is_a("function") and not token.is_a("mark"):
        return replace(token, labels=token.labels | {"<noun>"})
    if token.labels.isdisjoint(_OPEN):
        return token
    if token.is_a("verbal-noun") and (_is_counted(token, spot) or _ends_a_compound(token, spot)):
        return replace(token, labels=token.labels - VERB_FORMS | {"<noun>"})
    if token.is_a("verbal-noun") and token.is_a("ing") and _names_a_doing(spot):
        return replace(token, labels=token.labels - {"<verbal-noun>"})
    if token.is_a("colouring") and not token.is_a("neutral") and _sets_a_kind_apart(spot):
        return replace(token, labels=token.labels - {"<colouring>"})
    if token.text == "new" and _is_merely_new(spot):
        return replace(token, labels=token.labels | {"<colouring>"})
    if (token.is_a("participial") or token.is_a("mostly-noun")) and _describes_an_object(spot):
        return replace(token, labels=token.labels - VERB_FORMS | {"<noun>"}, verb="")
    return _with_verb_guessed(token, spot) if token.is_a("noun") and not token.verb else token


def _is_counted(token: Token, spot: Spot) -> bool:
    """Whether a word that is also a verb must be a noun: "3 drinks", "the drive"."""
    before = spot.word(-1)
    several = (before[:1].isdigit() or before in NUMBER_WORDS or before == "many") and before not in ("1", "one")
    several = several and not (spot.word(-2) == "of" and starts_amount(spot.word(1)))
    if token.is_a("ing"):
        return spot.is_a("contrast", -1) and spot.word(-2) in DETERMINERS
    finite = not token.is_a("participle") and not token.is_a("past")
    owned = before in ("a", "his", "their", "its", "my", "our", "your") and not token.plural
    return finite and (before == "the" or owned or (several and token.plural))


def _names_a_doing(spot: Spot) -> bool:
    """ "Spend reading", "20 minutes reading" and "for raking leaves" do not name a thing."""
    before, lexicon = spot.word(-1), spot.lexicon
    timed = before == "time" or lexicon.dimension(lexicon.singular(before)) == "time"
    occupied = lexicon.verb_forms.get(before, ("",))[0] in ("spend", "finish", "start", "stop", "keep")
    sizing = spot.word(-3) == "a" or spot.word(-2) == "-"
    return occupied or (timed and not sizing) or (before in ("for", "by") and _earns(spot))


def _earns(spot: Spot) -> bool:
    verbs = {spot.lexicon.verb_forms.get(word, ("",))[0] for word in spot.words[: spot.at]}
    return not verbs.isdisjoint(("earn", "get", "make", "receive", "charge"))


def _ends_a_compound(token: Token, spot: Spot) -> bool:
    """ "5 dinner rolls" and "a paint set": as a verb, the word would not agree with the noun before it."""
    start = -1
    while _is_singular_noun(spot.word(start), spot):
        start -= 1
    opener, following = spot.word(start), spot.word(1)
    if start == -1 or not token.is_a("present") or starts_amount(following) or following in DETERMINERS:
        return False
    if token.plural:
        return (opener[:1].isdigit() or opener in NUMBER_WORDS or opener == "many") and opener not in ("1", "one")
    return opener in DETERMINERS and spot.is_a("mostly-noun") and not _awaits_a_verb(spot, start)


def _is_singular_noun(word: str, spot: Spot) -> bool:
    token = spot.as_word(word or ".")
    nominal = token.is_a("noun") or (token.is_a("verbal-noun") and token.is_a("base"))
    return nominal and not token.plural and not token.is_a("unit") and word not in spot.names


def _awaits_a_verb(spot: Spot, start: int) -> bool:
    """In "did the farmer plant" and "helps the farmer plant", the bare form is a verb after all."""
    before = spot.words[: max(spot.at + start, 0)]
    verbs = [word for word in before if word in spot.lexicon.verb_forms or spot.lexicon.is_a(word, "modal")]
    inverting = any(spot.lexicon.is_a(word, "modal") or word in ("do", "does", "did") for word in verbs[-1:])
    return inverting or spot.word(start - 1) in ("help", "helps", "helped", "let", "lets")


def _sets_a_kind_apart(spot: Spot) -> bool:
    """ "Fresh" does so beside "rotten apples", and in a question that is the first to say it."""
    if spot.is_asked and spot.word() not in spot.earlier:
        return True
    noun = spot.lexicon.singular(spot.word(1))
    words = spot.story
    others = {before for before, word in pairwise(words) if spot.lexicon.singular(word) == noun} - {spot.word()}
    return any(_can_describe(word, spot) for word in others)


def _can_describe(word: str, spot: Spot) -> bool:
    token = spot.as_word(word)
    participle = token.is_a("participial") or (token.is_a("participle") and not token.is_a("past"))
    return (token.is_a("noun") or participle) and not token.is_a("colouring") and word not in spot.names


def _is_merely_new(spot: Spot) -> bool:
    """The one "new" of "got 5 new pens" tells them from no others, if nothing else is old."""
    words = spot.story
    alone = words.count("new") == 1 and {"old", "used", "original", "older"}.isdisjoint(words)
    counted = {"there", "has", "have", "had", "are", "were"}.isdisjoint(spot.words[: spot.at])
    definite = spot.word(-1) in DETERMINERS and spot.word(-1) != "a"
    return alone and counted and not definite and not _sets_a_kind_apart(spot)


def _describes_an_object(spot: Spot) -> bool:
    """In "had 2 new pens and 4 used pens" the same noun is counted twice, so nobody uses anything."""
    listed = spot.word(-2) in (",", "and") and starts_amount(spot.word(-1))
    earlier = spot.words[: spot.at]
    return listed and spot.word(1) in earlier and spot.word() not in earlier


def _with_verb_guessed(token: Token, spot: Spot) -> Token:
    """A word that the pack does not list may be a verb, by its ending or its neighbours. Its effect stays unknown."""
    text, before = token.text, spot.word(-1)
    after_a_subject = before in ("he", "she", "who") or before in spot.lexicon.genders
    governing = (
        token.plural and spot.word(1) in ("a", "the", "his", "her", "their", "its") and _is_singular_noun(before, spot)
    )
    if token.is_a("time"):
        return token
    if text.endswith("ed") and len(text) > 3 and not text.endswith("eed"):
        stem, forms = text.removesuffix("ed"), ("<past>", "<participle>")
    elif text.endswith("ing") and len(text) > 5:
        stem, forms = text.removesuffix("ing"), ("<ing>",)
    elif text.endswith("s") and (starts_amount(spot.word(1)) or (token.plural and (after_a_subject or governing))):
        stem, forms = spot.lexicon.singular(text), ("<present>",)
    elif not token.plural and (before in _BEFORE_A_VERB or after_a_subject or _lacks_a_verb(spot)):
        stem, forms = text, ("<base>", "<present>")
    else:
        return token
    return replace(token, labels=token.labels | {"<guessed>", *forms}, verb=_root(stem) or text)


def _lacks_a_verb(spot: Spot) -> bool:
    """Whether no known verb follows the "did" of "how much did each man bid", or the plural of "32 men present"."""
    forms = spot.lexicon.verb_forms
    helpers = [at for at, word in enumerate(spot.words[: spot.at]) if word in ("do", "does", "did", "will", "can")]
    if helpers and spot.is_asked:
        return not any(word in forms and "base" in forms[word][1] for word in spot.words[helpers[-1] + 1 :])
    before = spot.word(-1)
    return (before == "many" or spot.lexicon.singular(before) != before) and not any(map(forms.get, spot.words))


def _root(stem: str) -> str:
    """What the forms of an unlisted verb have in common: "pav" for "pave" and "paved"."""
    stem = re.sub(r"i$", "y", stem.removesuffix("e"))
    return stem[:-1] if stem[-2:-1] == stem[-1:] else stem
