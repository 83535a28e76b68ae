"""Verb groups: auxiliaries, negation and verbs that lead to another ("wants to buy")."""

from msgspec.structs import replace

from ..chart import Construction
from ..lexer import Token
from ..syntax import (
    Verb,
)

rule = Construction("verbs")

Words = tuple[Token, ...]
_FOLLOWERS = {
    "be": {"ing", "participle"},
    "get": {"participle"},
    "have": {"participle"},
    "do": {"base"},
    "help": {"base"},
}


@rule("Helper -> <modal>|<harmless>|<mark>|not|never|each|both|all", "will")
@rule("Helper -> [is|are|was|were|am|be|been|being|has|have|had|do|does|did|get|gets|got|help|helps|helped]", "has")
def helper(word: Token) -> Words | None:
    return None if word.text in ("left", "total", "remaining", "combined", "leftover") else (word,)


@rule("Helper -> [<intending>|<succeeding>|able] [to]", "wants to", cost=-1)
@rule("Helper -> [<obliged>|<permitted>|about|ready] [to]", "required to", cost=-1)
@rule("Helper -> [went|goes|go] on [to]", "went on to", cost=-1)
@rule("Helper -> [ended|ends|end] [up]", "ended up")
@rule("Helper -> [plans|plan|planned|planning] [on]", "plans on")
def leading_verb(word: Token, to: Token) -> Words:
    return (word, to)


@rule("Verb -> has|have|had|just|already* [finished|finishes] <ing>", "finished reading")
def finished(phase: Token, main: Token) -> Verb:
    return Verb(main.verb, "past" if phase.is_a("past") else "present")


@rule("Verb -> used to [be|have|own|weigh|cost]", "used to have", cost=-1)
def used_to(main: Token) -> Verb:
    return Verb(main.verb, "past", marks=frozenset(("start",)))


@rule("Verb -> [is|are|was|were] thinking of|about <ing>", "is thinking of buying", cost=-1)
def considers(word: Token, main: Token) -> Verb:
    return replace(worth(word), lemma=main.verb, mood="wish")


@rule("Verb -> [is|are|was|were] to <base>", "is to deliver", cost=-1)
def is_to(word: Token, main: Token) -> Verb | None:
    return None if main.verb == "be" or not main.is_a("verb") else replace(worth(word), lemma=main.verb, mood="need")


@rule("Chain -> Helper* <verb>", "will not buy")
@rule("Chain -> Helper* <guessed>", "florped", cost=3)
def chain(helpers: tuple[Words, ...], main: Token) -> Words:
    return (*(word for words in helpers for word in words), main)


@rule("Chain -> Helper* either? <verb> or <verb> [away]?", "either lost or given away", cost=-1)
def either_verb(helpers: tuple[Words, ...], first: Token, second: Token, particle: Token | None) -> Words:
    other = f"{second.verb} {particle.text}" if particle else second.verb
    return chain(helpers, replace(first, verb=f"{first.verb} or {other}"))


@rule("Chain -> Helper* [start|starts|started|begins|began|begin] off|out? [with]", "started with", cost=-1)
@rule("Chain -> Helper* [end|ends|ended|left] up? [with]", "ends up with", cost=-1)
def chain_with(helpers: tuple[Words, ...], main: Token, last: Token) -> Words:
    return (*chain(helpers, main), last)


@rule("Verb -> [is|are|was|were] worth", "is worth")
def worth(word: Token) -> Verb:
    return Verb("be", "past" if word.is_a("past") else "present")


@rule("Verb -> [is|are|was|were] equal to", "is equal to")
@rule("Verb -> [equal|equals|equaled]", "equals")
@rule("Verb -> only? [amount|amounts|amounted] to", "amounts to", cost=1)
def equals(word: Token) -> Verb:
    return Verb("be", "past" if word.is_a("past") or word.text.endswith("ed") else "present")


@rule("Verb -> [are|were] all|both", "are all", cost=2)
@rule("Verb -> [are|were|weigh|weighed|cost|hold|held] each", "are each", cost=1)
def verb_of_each(word: Token) -> Verb | None:
    verb = verb_group((word,))
    return verb and replace(verb, marks=verb.marks | {"each"})


@rule("Verb -> [is|are|was|were] not", "is not", cost=1)
def is_not(word: Token) -> Verb:
    return replace(worth(word), negated=True)


@rule("Verb -> Chain", "has been reading")
def verb_group(words: Words) -> Verb | None:
    """Each word must have the form that the one before it calls for. Marks say what else the main word can do."""
    if words[-1].text == "with":
        return _holding(words)
    verb, expected, last = Verb(""), {"present", "past"}, ""
    for index, word in enumerate(words):
        if word.text == "to" and verb.passive and not _is_imposed(words[index - 1]):
            return None
        if word.text == "to" and _is_imposed(words[index - 1]) and not any(one.verb == "be" for one in words[:index]):
            return None
        if word.text in ("to", "up", "on"):
            verb = replace(verb, mood=_mood(words[index - 1]) or verb.mood, passive=False)
            verb = replace(verb, marks=verb.marks | {f"{words[index - 1].text} {word.text}"})
            expected, last = {"base" if word.text == "to" else "ing"}, ""
        elif word.is_a("modal"):
            mood = {"can": "can", "could": "can", "must": "need", "should": "need"}.get(word.text, "")
            verb, expected, last = replace(verb, tense="future", mood=mood), {"base"}, "modal"
        elif word.verb and (index == len(words) - 1 or not word.is_a("mark")):
            forms = {form for form in expected if word.is_a(form)}
            if not forms and not (last == "do" and (word.is_a("past") or word.text == "has") and word.verb != "leave"):
                return None
            verb = verb if forms else replace(verb, marks=verb.marks | {"repaired"})
            past = ("past" in forms and "present" not in forms) or (last == "have" and verb.tense != "future")
            tense = "future" if word.text == "going" and index < len(words) - 1 else "past" if past else verb.tense
            verb = replace(verb, lemma=word.verb, tense=tense, passive=last == "be" and "participle" in forms)
            expected, last = _FOLLOWERS.get(word.verb, set()), "be" if word.verb == "get" else word.verb
        else:
            verb = _with_adverb(verb, word)
    giving = {"two objects"} if words[-1].is_a("two-object") else set[str]()
    if len(words) == 1 and words[0].is_a("verbal-noun"):
        giving.add("plural noun" if words[0].plural else "noun")
    return replace(verb, marks=verb.marks | giving) if verb.lemma else None


def _mood(word: Token) -> str:
    if word.verb in ("need", "have") or word.is_a("obliged"):
        return "need"
    if word.is_a("permitted"):
        return "can"
    return "wish" if word.is_a("intending") or word.text in ("about", "ready") else ""


def _is_imposed(word: Token) -> bool:
    """Only one who "is asked to buy" has to: one who "asked to buy" does not, nor do eggs that are required."""
    return (word.is_a("obliged") or word.is_a("permitted")) and word.verb != "require"


def _with_adverb(verb: Verb, word: Token) -> Verb:
    if word.text in ("not", "never"):
        return replace(verb, negated=True)
    mark = word.text if word.text in ("each", "both", "all", "also") else word.value
    return replace(verb, marks=verb.marks | {mark}) if mark else verb


def _holding(words: Words) -> Verb | None:
    """ "Starts with" and "is left with" say what is held, and when."""
    if any(word.text in ("not", "never") for word in words):
        return None
    main = words[-2]
    tense = "past" if main.text.endswith(("ed", "an")) else "present"
    tense = "future" if any(word.is_a("modal") for word in words) else tense
    return Verb("have", tense, marks=frozenset(("start" if main.verb in ("start", "begin") else "left",)))
