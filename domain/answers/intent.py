"""Reads what a question asks for. It sees only lower-case words, with no punctuation or apostrophes."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

Intent = Literal[
    "definition",
    "recall",
    "comparison",
    "correction",
    "withdrawal",
    "procedure",
    "cause",
    "verification",
    "statement",
    "word_problem",
    "unknown",
]


class Reading(Struct, frozen=True):
    """`form` tells apart the ways of asking that one intent treats differently."""

    intent: Intent
    subject: str = ""
    other: str = ""
    form: str = ""


_WH = r"(?:what|whats|who|whos|why|whys|how|hows|where|wheres|when|which)"
_AUXILIARY = r"(?:is|are|was|were|do|does|did|can|could|will|would|has|have|isnt|arent|doesnt|dont|didnt|cant|must)"
_WHAT_IS = r"(?:what (?:exactly |really |then )?(?:is|are|was|were|s|r)|whats|whatre|who is|who are|whos)"
_WHAT_DOES = r"(?:what (?:exactly )?(?:does|do|did)|whats)"
_OPENING = re.compile(
    r"(?:(?:(?:hey|hi|hello)(?: there)?|good (?:morning|afternoon|evening)|yo|ok|okay|so|well|um|hmm|oh|please|pls|plz"
    r"|sorry|thanks|thank you|btw|quick question|(?:can|could|would|will) (?:you|u|someone)"
    r"|(?:i (?:want|need|would like)|id like) to (?:know|understand(?= what | why | how ))"
    r"|i wonder|(?:im|i am|i was) wondering) "
    r"|(?:tell me|explain(?: to me)?|do you know|any idea|i (?:dont|do not) (?:know|understand|get)|(?:im )?not sure"
    r"|remind me|and|but|also|no|actually|wait|now) "
    rf"(?={_WH} |if |whether |define |compare |explain |tell me |(?:can|could) (?:you|u) ))*"
)
_CLOSING = re.compile(
    r"(?: (?:please|pls|plz|thanks|thx|thank you|for me|to me|exactly|anyway|lol|in plain english|"
    r"like (?:im|i am) (?:five|5)))+$"
)
_MISTYPED_WHAT = re.compile(r"^(?:wat|wht|waht|whta|wut)(?=s? )")
_NO_OBJECTION = re.compile(
    r"(?:(?:no|nope|nah|actually|wait) )+(?:idea|clue|problem|worries|need|thanks|thx|thank you|never ?mind|"
    r"more questions|a (?:second|sec|minute|moment)|yes|im (?:good|fine|done)|"
    r"(?:thats|that is|its|youre|you are|you were) (?:all|fine|ok|okay|good|right|correct|true))(?: thanks| thank you)?"
)
_FAULT = (
    r"(?:wrong|incorrect|false|untrue|mistaken|a mistake|an error|not (?:quite |really )?(?:right|true|correct|it))"
)
_OBJECTION = (
    r"(?:no(?! (?:idea|thanks|thank|one|problem|worries)\b)|nope|nah|actually|wait|correction|not quite|not really|"
    rf"i meant?|i disagree|(?:i think )?(?:thats|that is|that was|this is|its|it is|youre|you are|you were) {_FAULT}|"
    rf"{_FAULT}|(?:that|this|it) isnt (?:right|true|correct)|(?:thats|that is) not (?:what|how)|"
    r"(?:that|this|it) (?:doesnt|does not) (?:sound|seem|look) right|i (?:dont|do not) (?:agree|think so)|"
    r"you got (?:that|it) wrong|you made a mistake|let me correct (?:that|you)|(?:i want to )?correct that)"
)
_NUMBER = (
    r"\b(?:\d+|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen|"
    r"(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|dozen|twice|half)\b"
)
_HOW_MUCH = r"\b(?:how (?:many|much|long|far|old|fast|tall)|calculate|solve)\b"
_SAID = r"(?:say|said|ask|asked|tell you|told you|tell me|mention|mentioned)"
_DISCUSSED = r"(?:talk(?:ed|ing)? about|discuss(?:ed|ing)?|cover(?:ed)?)"
_EARLIER = r"(?: (?:earlier|before|so far|just now|already))?"
_COMPARE = r"(?:compare and contrast|compare|contrast|distinguish between|distinguish)"
_DIFFER = r"(?:differ|different|compare|the same(?: thing)?)"
_REQUEST = rf"(?:{_WHAT_IS} |give me |tell me |explain |list |id like |i (?:want|need) )?(?:the |a )?"
_HOW_DO = r"how (?:do|does|can|could|should|would|might) (?:i|we|you|people|one|someone)"
_STATES = r"(?:is|are|was|were|has|have|had|will|means|likes|loves|hates|prefers|wants|owns|lives|works|went)"
_A, _B = r"(?P<subject>.+?)", r"(?P<other>.+)"

_FRAMES: tuple[tuple[Intent, str, str], ...] = (
    ("withdrawal", "", r"(?:i )?take (?:that|it) back"),
    ("withdrawal", "", r"(?:i )?(?:withdraw|retract|undo) (?:my|the|that)(?: last)? correction"),
    ("word_problem", "", rf"(?!{_HOW_DO} |how to )(?=.*{_NUMBER})(?=.*{_HOW_MUCH}).*"),
    ("word_problem", "", rf"(?=.*{_NUMBER}.*{_NUMBER}).+ (?:what|whats|find) .*"),
    ("word_problem", "", rf"(?!{_WH} )(?=.*{_NUMBER})(?:\S+ ){{8,}}(?:what|whats|find|determine|how) .*"),
    ("word_problem", "", rf"{_WHAT_IS} \d.* \d+"),
    ("recall", "first", rf"{_WHAT_IS} (?:my|the) first (?:question|message|thing i {_SAID})"),
    ("recall", "first", rf"what did i {_SAID} first"),
    ("recall", "last", rf"{_WHAT_IS} (?:my|the) (?:last|previous) (?:question|message|thing i {_SAID})"),
    ("recall", "last", rf"what did i (?:just {_SAID}(?: you)?|{_SAID} last)"),
    ("recall", "answer", rf"(?:what did you (?:just )?say|repeat that|say that again|{_WHAT_IS} your last answer)"),
    ("recall", "answer", r"what was (?:the|your)(?: last)? answer(?: again)?"),
    ("recall", "turns", r"(?:summari[sz]e|recap) (?:our|this|the) (?:conversation|chat)"),
    ("recall", "turns", rf"what (?:did|have) (?:i|we) {_SAID}(?: you)?(?: about)?{_EARLIER}"),
    ("recall", "turns", rf"(?:what (?:did|have|were) (?:i|we) (?:been )?{_DISCUSSED}|recap){_EARLIER}"),
    ("recall", "turns", rf"what (?:did|have) (?:i|we|you) (?:just )?{_SAID}(?: you)?{_EARLIER} about {_A}{_EARLIER}"),
    ("recall", "turns", rf"(?:did|have) (?:i|we) (?:{_DISCUSSED}|{_SAID}(?: about)?) {_A}{_EARLIER}"),
    ("statement", "", rf"(?:remember that|note that|fyi|for the record) {_A}"),
    ("recall", "", rf"(?:(?:what )?do you )?(?:remember|recall|remind me)(?: about| of)? {_A}"),
    ("comparison", "", rf"{_REQUEST}(?:differences?|diff|distinction) between {_A} and {_B}"),
    ("comparison", "related", rf"{_REQUEST}(?:relation|relationship|link|connection) between {_A} and {_B}"),
    ("comparison", "related", rf"(?:how )?are {_A} and {_B} (?:related|connected|linked)"),
    ("comparison", "related", rf"how (?:is|are|does|do) {_A} (?:related?|connected|linked) to {_B}"),
    ("comparison", "", rf"what do {_A} and {_B} have in common"),
    ("comparison", "", rf"{_COMPARE} {_A} (?:and|with|to|from|vs|versus|against) {_B}"),
    ("comparison", "", r"(?:compare|contrast) (?P<subject>\S+) (?P<other>\S+)"),
    ("comparison", "", rf"(?:how )?(?:{_AUXILIARY}|hows) {_A} {_DIFFER} (?:from|to|with|than|as) {_B}"),
    ("comparison", "", rf"(?:how )?(?:do|are) {_A} and {_B} {_DIFFER}"),
    ("comparison", "", rf"(?:{_WHAT_IS} )?{_A} (?:vs|versus|compared (?:to|with)) {_B}"),
    ("correction", "", rf"{_OBJECTION}(?: {_OBJECTION}){{0,3}}(?: {_A})?"),
    ("definition", "", r"how (?:do|would) you (?:define|describe) (?P<subject>(?:an? |the )?\S+)"),
    ("definition", "", rf"what does it mean to(?: be)? {_A}"),
    ("procedure", "", rf"(?:{_HOW_DO}|how to) {_A}"),
    ("procedure", "", rf"(?:(?:show|teach) me how to|walk me through|{_WHAT_IS} the best way to) {_A}"),
    ("procedure", "", rf"help me(?: to)? (?!understand ){_A}"),
    ("procedure", "", rf"what (?:should|do|can) (?:i|we) do to {_A}"),
    ("procedure", "", rf"{_REQUEST}(?:steps|procedure|process|instructions) (?:to|for) {_A}"),
    ("cause", "origin", rf"what (?:causes|caused|leads to|gives rise to|produces|explains) {_A}"),
    ("cause", "origin", rf"{_REQUEST}(?:causes?|reasons?|origin) (?:of|for) {_A}"),
    ("cause", "origin", rf"where (?:does|do|did) {_A} come from"),
    ("cause", "effect", rf"{_WHAT_DOES} {_A} (?:cause|lead to|result in)"),
    ("cause", "effect", rf"{_REQUEST}(?:effects?|consequences?|results?) of {_A}"),
    ("cause", "", rf"{_REQUEST}(?:point|purpose|importance) of {_A}"),
    ("cause", "", rf"(?:why|whys|how come|how (?:does|do|is|are)) {_A}"),
    ("definition", "", rf"(?:{_WHAT_IS} meant by|what do (?:you|we|people) (?:mean by|know about)) {_A}"),
    ("definition", "", rf"{_WHAT_DOES} {_A} (?:mean|stand for|refer to)(?: (?P<other>in .+))?"),
    ("definition", "", rf"{_REQUEST}(?:meaning|definition) of {_A}"),
    ("definition", "", rf"(?:{_WHAT_IS}|define|describe|explain|look up|help me understand|what counts as) {_A}"),
    ("definition", "", rf"(?:(?:tell me(?: more)?|do you know|(?:and )?(?:what|how)) about|and) {_A}"),
    ("definition", "", rf"what {_A} (?:is|are|means)"),
    ("definition", "", rf"{_A} (?:is|are|means) what"),
    ("definition", "", rf"(?:מה ז(?:ה|ו|את)|מה(?:י|ו)?|τ[ίι] [ἐε]στ[ιί]ν?(?: [ὁἡοη]| τ[ὸόο])?) {_A}"),
    ("cause", "named effect", rf"{_WHAT_DOES} {_A}"),
    ("cause", "named origin", rf"what (?!(?:does|do|did) ){_A}"),
    ("verification", "", rf"(?:is it (?:true|the case|correct)(?: that)?|if|whether) {_A}"),
    ("verification", "", rf"(?:verify|confirm|check)(?: that| whether| if)? {_A}"),
    ("verification", "", rf"{_AUXILIARY} {_A}"),
    ("verification", "", rf"{_A} (?:right|true or false|doesnt it|isnt it)"),
    ("definition", "", r"(?P<subject>\S+) (?:meaning|definition)"),
    ("statement", "", r"(?:i|im|ive|my|our|we) .+"),
    ("statement", "", rf"(?!{_WH} ).+ {_STATES} .+"),
)
"""Each intent, a form, and a pattern for the whole question. The first that matches decides the intent."""


def without_courtesies(question: str) -> str:
    """Nothing is left of "no thanks" and the like, which open as a correction does and dispute nothing."""
    opening = _OPENING.match(question)
    rest = question[opening.end() if opening else 0 :]
    return "" if _NO_OBJECTION.fullmatch(rest) else _CLOSING.sub("", _MISTYPED_WHAT.sub("what", rest))


def readings(question: str) -> Iterator[Reading]:
    """Every way the question can be read, the likeliest first."""
    for intent, form, pattern in _FRAMES:
        if found := re.fullmatch(pattern, question):
            parts = found.groupdict()
            yield Reading(intent, parts.get("subject") or "", parts.get("other") or "", form)
