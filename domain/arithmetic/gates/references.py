"""What a question points back to has been told. This rests on the words alone, so it holds for every reader."""

from collections.abc import Sequence
from itertools import dropwhile, pairwise

from ..lexer import Token
from ..meaning.facts.calendar import DAYS, MONTHS
from ..meaning.facts.periods import TURNS
from ..meaning.keys import SHARING
from ..refusals import ambiguous
from .derivation import forms, is_someone, place_of

WORKING_DAYS = 5
_SEASONS = frozenset(("spring", "summer", "autumn", "fall", "winter"))
_NEAR = ("under", "outside", "near", "beside", "behind")
_EXTENTS = {"wide": "width", "deep": "depth"}
Tokens = Sequence[Token]


def require_antecedents(sentences: Sequence[Tokens]) -> None:
    telling, asking = [token for sentence in sentences[:-1] for token in sentence], sentences[-1]
    for finds, reason in (
        (_week_told_in_part, "This asks about a whole week, and only some of its days are told."),
        (_stretch_between_dates, "This asks about the time before or after one of the dates that have amounts."),
        (_pair_told_in_part, "This speaks of two, and the problem tells of only one."),
        (_several_told_as_one, "This points back to several, and the problem tells of one at most."),
        (_others_not_told, "This asks about several people, and the problem tells of one."),
        (_only_near_it, "This asks what is in or on something, and the problem tells what is near it."),
        (_another_extent, "This asks for a width or a depth, and the problem gives only lengths."),
        (_shared_by_a_rule, "These are shared by some rule, and may not be shared equally."),
        (_another_season, "This asks about one season, and the problem tells of another."),
        (_event_not_told, "This takes an event for granted, and the problem gives no amount for it."),
        (_what_would_have_been, "This asks what would have been, had things gone otherwise."),
        (_moment_not_told, "This asks about a moment that the problem does not place among its days."),
        (_turn_before_the_last, "This asks about the time after one turn, and the problem tells of later ones."),
        (_turn_not_told, "This asks about a later turn than any that the problem tells of."),
    ):
        if words := finds(telling, asking):
            raise ambiguous("untold premise", reason, place_of(words))
    if words := _second_without_a_first(sentences[:-1], asking):
        raise ambiguous("untold premise", "This asks about both, and only the second has an amount.", place_of(words))


def _week_told_in_part(telling: Tokens, asking: Tokens) -> Tokens:
    days = {token.text for token in telling if token.is_a("calendar") and token.text.endswith("day")}
    others = any(token.noun == "day" or token.text in ("daily", "through", "weekdays") for token in telling)
    weeks = [pair for pair in pairwise(asking) if pair[0].text in ("whole", "entire") and pair[1].text == "week"]
    return weeks[0] if weeks and 0 < len(days) < WORKING_DAYS and not others else ()


def _stretch_between_dates(telling: Tokens, asking: Tokens) -> Tokens:
    """What was done "after April" leaves out April. After the last date that is told means at the end."""
    dates = [
        two.text
        for one, two in pairwise(telling)
        if two.text in (*DAYS, *MONTHS) and (two.text != "may" or one.text == "in")
    ]
    if any(token.verb == "have" for token in asking):
        return ()
    in_order = dates == sorted(dates, key=(*DAYS, *MONTHS).index)
    last = dates[-1] if dates and in_order else ""
    for lead, date in pairwise(asking):
        if date.text in dates and (lead.text in ("before", "since") or (lead.text == "after" and date.text != last)):
            return (lead, date) if len(set(dates)) > 1 else ()
    return ()


def _pair_told_in_part(telling: Tokens, asking: Tokens) -> Tokens:
    """ "Both officers" or "these two days", where the story names one officer, or one day."""
    for at, noun in enumerate(asking):
        before = [token.text for token in asking[max(at - 2, 0) : at]]
        paired = before[-1:] == ["both"] or (before[-1:] == ["two"] and before[0] in ("the", "these", "those"))
        if paired and noun.plural:
            named = [token for token in (*telling, *asking[:at]) if token.noun == noun.noun]
            dates = any(token.is_a("calendar") or token.is_a("day") for token in telling)
            if len(named) == 1 and not named[0].plural and not dates and not _has_a_list(telling):
                return asking[at - 1 : at + 1]
    return ()


def _several_told_as_one(telling: Tokens, asking: Tokens) -> Tokens:
    """ "All those lamps" after one lamp, or "these chores" where nothing has been counted."""
    for at in (at for at, token in enumerate(asking) if token.text in ("these", "those")):
        noun = next((token for token in asking[at + 1 : at + 3] if token.plural), None)
        named = [token for token in (*telling, *asking[:at]) if noun and token.noun == noun.noun]
        counted = sum(bool(token.number) for token in (*telling, *asking[:at]))
        if noun and counted < 2 and not any(token.plural for token in named) and len(named) < 2:
            return asking[at], noun
    return ()


def _second_without_a_first(sentences: Sequence[Tokens], asking: Tokens) -> Tokens:
    """ "In the two months", where every number comes with "the second month" or after it."""
    firsts = [one for one in (*sentences, asking) if any("first" in token.text.split("-") for token in one)]
    for count, noun in pairwise(asking):
        for at, sentence in enumerate(sentences if count.text in ("two", "both") and noun.plural else ()):
            second = any((turn.text, told.noun) == ("second", noun.noun) for turn, told in pairwise(sentence))
            if second and not any(token.number for one in (*sentences[:at], *firsts) for token in one):
                return count, noun
    return ()


def _others_not_told(telling: Tokens, asking: Tokens) -> Tokens:
    """How long it takes "them" is not known from how fast one person is."""
    people = {token.text for token in telling if is_someone(token)}
    crowd = any(token.text in ("and", "they", "their") or (token.plural and token.is_a("role")) for token in telling)
    taking = [pair for pair in pairwise(asking) if (pair[0].verb, pair[1].text) == ("take", "them")]
    return taking[0] if taking and len(people) == 1 and not crowd else ()


def _has_a_list(telling: Tokens) -> bool:
    """Whether a second one may be told without its noun: "a red box and a blue one", "the other"."""
    words = {word for token in telling for word in token.text.split("-")}
    return {"first", "second"} <= words or not words.isdisjoint(("other", "another", "one", "next", "than", "as"))


def _turn_before_the_last(telling: Tokens, asking: Tokens) -> Tokens:
    """What was scored, or still needed, "after the first round" does not take in both rounds."""
    told = [turn for turn in TURNS if any(token.text == turn for token in telling)]
    held = any(token.verb == "have" or token.text in ("there", "left") for token in asking)
    for lead, _, turn in zip(asking, asking[1:], asking[2:], strict=False):
        if lead.text == "after" and turn.text in told[:-1] and not held:
            return lead, turn
    return ()


def _turn_not_told(telling: Tokens, asking: Tokens) -> Tokens:
    """What there is "after the second stop" is not known from the first stop alone."""
    told = {token.text for token in telling}
    for lead, _, turn in zip(asking, asking[1:], asking[2:], strict=False):
        if lead.text == "after" and turn.text in TURNS[1:] and turn.text not in told and "first" in told:
            return (lead, turn) if told.isdisjoint(("next", "then", "following", "last")) else ()
    return ()


def _only_near_it(telling: Tokens, asking: Tokens) -> Tokens:
    """What is "under a tree" or "outside each cabin" is not "on the tree" or "in the cabins"."""
    leads = [at for at, token in enumerate(telling[:-2]) if token.text in _NEAR]
    near = {telling[at + 2].noun for at in leads if any(one.number for one in telling[max(at - 5, 0) : at])} - {""}
    for lead, _, noun in zip(asking, asking[1:], asking[2:], strict=False):
        if lead.text in ("in", "on") and noun.noun in near and forms(asking).isdisjoint(_NEAR):
            return lead, noun
    return ()


def _another_extent(telling: Tokens, asking: Tokens) -> Tokens:
    """How "wide" a ribbon is does not follow from how long it is, unless it has an area."""
    for token in (token for token in asking if token.text in _EXTENTS):
        others = forms(one for one in (*telling, *asking) if one is not token)
        if "long" in others and others.isdisjoint((token.text, _EXTENTS[token.text], "area", "perimeter", "square")):
            return (token,)
    return ()


def _shared_by_a_rule(telling: Tokens, _: Tokens) -> Tokens:
    """ "Shares them according to age"."""
    rule = _clause_from("according to", telling)[:2]
    before = [token for token in telling if rule and token.start < rule[0].start][-5:]
    return rule if any(token.verb in SHARING for token in before) else ()


def _another_season(telling: Tokens, asking: Tokens) -> Tokens:
    told = _SEASONS.intersection(token.text for token in telling)
    asked = [token for token in asking if token.text in _SEASONS]
    numbered = sum(bool(token.number) for token in asking) > 1
    return asked if told and len(asked) == 1 and asked[0].text not in told and not numbered else ()


def _event_not_told(_: Tokens, asking: Tokens) -> Tokens:
    """ "Now that they have made a pie"."""
    event = _clause_from("now that", asking)
    return () if any(token.number for token in event) else event


def _what_would_have_been(_: Tokens, asking: Tokens) -> Tokens:
    """ "How much would she have earned if she had sold them all"."""
    supposed = _clause_from("if", asking)
    unreal = {"would", "have"} <= {token.text for token in asking} and any(token.text == "had" for token in supposed)
    return supposed if unreal and not any(token.number for token in supposed) else ()


def _moment_not_told(telling: Tokens, asking: Tokens) -> Tokens:
    """ "When she woke up today" falls somewhere among what was done yesterday and today."""
    moment, told = _clause_from("when", asking), {token.text for token in telling if token.is_a("day")}
    dated = len(told) > 1 and any(token.text in told for token in moment)
    return moment if dated and not any(token.number for token in moment) else ()


def _clause_from(link: str, tokens: Tokens) -> Tokens:
    return list(dropwhile(lambda token: token.text != link, tokens))
