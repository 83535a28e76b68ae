"""How a sentence joins clauses: links, lists, and clauses that leave out their subject or verb."""

from itertools import islice, takewhile

from msgspec.structs import replace

from ..chart import Construction
from ..lexer import Token
from ..refusals import Place
from ..syntax import LAST_SUBJECT, Clause, Part, Thing, Verb, after_opening, any_amount, has_amount, states_amount
from .clauses import Parts, echoes, fronted, row
from .parts import PERIODS, is_miscompared

rule = Construction("sentences")

Clauses = tuple[Clause, ...]


@rule("Shortened -> Opener* Predicate @", "then ate 3", cost=1)
def without_subject(openers: Parts, said: Clause, place: Place) -> Clause:
    return Clause(None, said.verb, fronted(openers) + said.parts, place=place)


@rule("Shortened -> Opener* Quantity Adjunct* Standard? @", "4 pears on Monday", cost=1)
def fragment(openers: Parts, thing: Thing, parts: Parts, standard: Part | None, place: Place) -> Clause | None:
    if is_miscompared(thing, parts):
        return None
    amount = Part("object", thing=thing, place=place)
    return Clause(None, None, row(fronted(openers), amount, parts, standard), "fragment", place=place)


@rule("Shortened -> One Price Adjunct* Standard? @", "a hat $5", cost=4)
@rule("Shortened -> Single ,? Quantity Adjunct* Standard? @", "Bo 4 pears", cost=4)
def gapped(who: Thing, thing: Thing, parts: Parts, standard: Part | None, place: Place) -> Clause | None:
    if who.kind == "noun" and not (who.determiner or who.amount):
        return None
    found = fragment((), thing, parts, standard, place)
    return found and replace(found, subject=who)


@rule("One -> Indefinite", "a hat")
@rule("One -> Measure", "one hat")
def one(thing: Thing) -> Thing | None:
    number = thing.amount.number if thing.amount else None
    return thing if number and number.value == 1 and thing.head else None


@rule("Price -> Measure", "$5")
def price(thing: Thing) -> Thing | None:
    return thing if thing.head in ("dollar", "cent") else None


@rule("Shortened -> Opener* [for] Comparison Adjunct* @", "for 2 hours less", cost=3)
@rule("Shortened -> Opener* [for|at|in|by] Measure Adjunct* @", "for 3 hours on Monday", cost=2)
def fragment_phrase(openers: Parts, word: Token, thing: Thing, parts: Parts, place: Place) -> Clause | None:
    if any_amount(openers):
        return None
    amount = Part("phrase", word.text, thing, place=place)
    return Clause(None, None, row(fronted(openers), amount, parts), "fragment", place=place)


@rule("Shortened -> Object? Occasions Adjunct* @", "the slide 5 times", cost=1)
def fragment_how_often(thing: Part | None, often: Part, parts: Parts, place: Place) -> Clause | None:
    named = thing is None or (thing.thing is not None and thing.thing.determiner == "the" and not thing.thing.amount)
    rated = any(part.role == "per" for part in parts)
    return Clause(None, None, row(thing, often, parts), "fragment", place=place) if named and not rated else None


@rule("Shortened -> Share Noun @", "the rest cats", cost=3)
def without_copula(some: Thing, kind: Thing, place: Place) -> Clause | None:
    pointing = some.whole is None or some.whole.kind == "pronoun"
    parts = (Part("object", thing=some, place=place), Part("object", thing=kind, place=place))
    return Clause(None, None, parts, "fragment", place=place) if pointing else None


@rule("Shortened -> Single [for|at] Measure Adjunct* @", "shoes for $9", cost=4)
def fragment_with_object(goods: Thing, word: Token, thing: Thing, parts: Parts, place: Place) -> Clause | None:
    """A name stands for another subject, and a noun for another object."""
    own = (Part("phrase", word.text, thing, place=place), *parts)
    if goods.kind == "name":
        return Clause(goods, None, own, "fragment", place=place)
    bought = Part("object", thing=goods, place=place)
    return Clause(None, None, (bought, *own), "fragment", place=place) if goods.kind == "noun" else None


@rule("Link -> ,|;? <link> <link>? ,?", ", and then")
def link(first: Token, second: Token | None) -> str | None:
    if second and first.text not in ("and", "but", "so", "then"):
        return None
    return (second or first).text


@rule("Link -> ,|;? and|but? then ,?", ", and then", cost=-1)
@rule("Link -> ,? after which", "after which", cost=-1)
def then() -> str:
    return "then"


@rule("Link -> ,|;", ",")
def comma() -> str:
    return ","


@rule("Link -> :", ":")
def colon() -> str:
    return ":"


@rule("Link -> ,? so|such that", "so that")
@rule("Link -> ,? making sure that?", "making sure that", cost=-2)
def so_that() -> str:
    return "so that"


@rule("Link -> ,? Subordinator", "as soon as", cost=3)
def subordinating(word: str) -> str:
    return word


@rule("Subordinator -> as soon as", "as soon as")
def as_soon_as() -> str:
    return "once"


@rule("Subordinator -> even though|if", "even though")
def even_though() -> str:
    return "although"


@rule("Link -> ,? in|from|on which", "in which", cost=1)
def in_which() -> str:
    return "where"


@rule("Link -> ,? as_well as", "as well as")
@rule("Link -> ,? along with", "along with")
def as_well_as() -> str:
    return "and"


@rule("Joined -> Link Clause", "and Bo has 4")
@rule("Joined -> Link Shortened", "and 4 pears")
@rule("Joined -> Link Question", ", how many are left")
@rule("Joined -> Link Aside", "because he was hungry")
def joined(word: str, following: Clause) -> Clause | None:
    if following.form == "full" and following.subject is None and not following.parts:
        return None
    if following.subject is None and following.form != "aside" and word not in ("and", ",", ":", "but", "then", "so"):
        return None
    if word == "and" and following.parts and following.parts[0].role == "doing" and not following.parts[0].word:
        return None
    if word == "so" and following.subject is None and following.verb and following.verb.lemma in ("do", "have", "be"):
        return None
    return None if _is_a_noun_phrase(following) else replace(following, link=word)


def _may_be_a_goal(clause: Clause) -> bool:
    """ "So that she has $90" may never come about, where "so that each has 3" says how things are shared."""
    words = {*(part.word for part in clause.parts), *(clause.verb.marks if clause.verb else ())}
    things = (clause.subject, *(part.thing for part in clause.parts))
    roles = {part.role for part in clause.parts}
    shared = any(thing and thing.determiner == "each" for thing in things) or "per" in roles
    return states_amount(clause) and not shared and words.isdisjoint(("each", "now", "left"))


def _is_a_noun_phrase(clause: Clause) -> bool:
    """ "3 spring rolls", "paint sets for $9" and "5 pears in each bag" have no verb."""
    who, marks = clause.subject, clause.verb.marks if clause.verb else frozenset[str]()
    if who is not None and who.head == "his":
        return "noun" in marks or "plural noun" in marks
    if who is None or who.kind != "noun" or clause.form != "full" or any(one.role == "object" for one in clause.parts):
        return False
    several = who.amount is not None and who.amount.number is not None and who.amount.number.value > 1
    bare = not (who.determiner or who.amount) and clause.verb is not None and clause.verb.lemma != "sell"
    return ("plural noun" in marks and (several or bare)) or ("noun" in marks and bool(who.parts) and not clause.parts)


@rule("Joined -> ,? until Clause", "until he has 3 left")
def until(outcome: Clause) -> Clause | None:
    """What is done until some are left ends with that many left."""
    left = any(part.word == "left" for part in outcome.parts) or (outcome.verb and outcome.verb.lemma == "leave")
    return replace(outcome, link="then") if left and states_amount(outcome) else None


@rule("Joined -> Query @", "how many are left", cost=1)
def run_on_question(query: Clause, place: Place) -> Clause:
    return replace(query, form="question", link="run-on", place=place)


@rule("Unlinked -> Clause", "he has 3 left", cost=4)
def run_on(following: Clause) -> Clause | None:
    """With no comma to show otherwise, a phrase between two clauses belongs to the first."""
    opening = following.parts[: after_opening(following)]
    return None if any(part.role != "mark" for part in opening) else replace(following, link="run-on")


@rule("Joined -> , [with|at|for] Quantity Adjunct* @", ", with 3 pens in each")
def afterthought(word: Token, thing: Thing, parts: Parts, place: Place) -> Clause:
    return Clause(parts=(Part("phrase", word.text, thing, place=place), *parts), form="continued", place=place)


@rule("Joined -> , Adjunct+ @", ", in total", cost=2)
def trailing(parts: Parts, place: Place) -> Clause:
    return Clause(parts=parts, form="continued", place=place)


@rule("Idle -> <plain>|all|any|else|enough|everyone|everything|never|no|not|nothing|other|someone|too", "no")
def idle(word: Token) -> Token:
    return word


@rule("Aside -> Idle+ @", "it was a sunny day", cost=9)
def aside(words: tuple[Token, ...], place: Place) -> Clause | None:
    """Words with no quantity and nothing that operates. The `accounted` gate decides whether they matter."""
    if len(words) < 2 or not any(word.verb for word in words) or any(word.text in ("how", "what") for word in words):
        return None
    return None if _is_only_a_phrase(words) or echoes(words) else Clause(form="aside", place=place)


def _is_only_a_phrase(words: tuple[Token, ...]) -> bool:
    """ "Of the boys who swim" has a verb, but belongs to the next clause and may narrow its amounts."""
    before_the_verb = takewhile(lambda word: not word.verb, words)
    relative = any(word.text in ("that", "who", "which", "where") for word in islice(before_the_verb, 2, None))
    return words[0].text in ("of", "out", "among") or (words[0].is_a("preposition") and relative)


@rule("Opening -> Idle+ , Clause @", "last but not least, he has 3 pens", cost=10)
def introduced(words: tuple[Token, ...], main: Clause, place: Place) -> Clause | None:
    """Opening words that no rule reads are an aside, unless they could say when or of what the clause holds."""
    timed = any(word.is_a("time") or word.is_a("day") for word in words)
    if timed or _is_only_a_phrase(words) or echoes(words) or words[0].is_a("preposition") or not states_amount(main):
        return None
    remark = Part("premise", clause=Clause(form="aside", place=(place[0], words[-1].end)))
    return replace(main, parts=(*main.parts, remark))


@rule("Aside -> Subject Verb Idle+ @", "Tom went to see if it was open", cost=8)
def aside_with_subject(who: Thing, verb: Verb, words: tuple[Token, ...], place: Place) -> Clause | None:
    """The next clause can take over its subject, if no other could have come in between."""
    others = any(word.is_a("link") or word.text in _OTHER_SUBJECTS for word in words)
    if others or has_amount(who) or who.parts or who.determiner == "each" or who.kind == "group":
        return None
    return Clause(who, verb, form="aside", place=place)


_OTHER_SUBJECTS = ("he", "she", "they", "i", "we", "who", "which", "that", "how", "what")


@rule("Opening -> [and|but|then] ,? Predicate @", "but made 3 more", cost=4)
def opening_without_subject(word: Token, said: Clause, place: Place) -> Clause | None:
    past = said.verb is not None and said.verb.tense == "past" and any_amount(said.parts)
    return replace(said, subject=LAST_SUBJECT, link=word.text, place=place) if past else None


@rule("Opening -> [divide|split|share|put|cut|arrange] Complement @", "divide 9 pens into 3 groups", cost=4)
def imperative(verb: Token, parts: Parts, place: Place) -> Clause | None:
    doer = Thing("you", kind="pronoun")
    return Clause(doer, Verb(verb.verb), parts, place=place) if has_amount(parts[0].thing) else None


@rule("Opening -> <link>? ,? Clause", "if Tom has 3 pens")
@rule("Opening -> [suppose|supposing] that Clause", "suppose that Tom has 3 pens")
@rule("Opening -> <link>? ,? Question", "how many are left")
@rule("Opening -> <link>? ,? Aside", "when the sun came out")
def opening(word: Token | None, first: Clause) -> Clause | None:
    if word and (word.is_a("preposition") or word.text in ("while", "when")) and _opens_with_doing_or_time(first):
        return None
    if word and word.text == "then" and first.form == "full":
        return None
    return replace(first, link=word.text) if word else first


def _opens_with_doing_or_time(clause: Clause) -> bool:
    """ "After the first day he ate" and "while walking he ate" are one clause each."""
    first = clause.parts[0] if clause.parts else Part("")
    timed = first.word == "on" and first.thing is not None and first.thing.head in PERIODS and bool(first.thing.words)
    return (first.role == "doing" and not first.word) or (timed and after_opening(clause) > 0)


@rule("Opening -> Subordinator Clause", "even though he has 3 pens", cost=1)
def subordinate_opening(word: str, first: Clause) -> Clause:
    return replace(first, link=word)


@rule("Sentence -> Opening Joined* ??", "Tom has 3 pens and Bo has 4")
def sentence(first: Clause, others: Clauses) -> Clauses | None:
    clauses = (first, *others)
    asked = next((index for index, clause in enumerate(clauses) if clause.form == "question"), len(clauses))
    after = [other for other in clauses[asked + 1 :] if other.form not in ("continued", "fragment")]
    trailing = any(other.link in ("and", ",", ":") for other in after[:1])
    if trailing or any(clause.link == "so that" and _may_be_a_goal(clause) for clause in clauses[:asked]):
        return None
    return tuple(replace(clause, link="so") if clause.link == "so that" else clause for clause in clauses)


@rule("Sentence -> Opening Joined* Unlinked Joined* ??", "if Tom eats 3 he has 4 left")
def without_comma(first: Clause, before: Clauses, main: Clause, after: Clauses) -> Clauses | None:
    """A comma may be missing after a clause that cannot stand alone, or between two that each give an amount."""
    last = (first, *before)[-1]
    depends = first.link or last.link in ("if", "when", "after", "since", "because")
    parallel = states_amount(last) and states_amount(main) and last.form != "question"
    parallel = parallel and not (last.form == "fragment" and _is_bare_count(main.subject))
    return sentence(first, (*before, main, *after)) if depends or parallel else None


def _is_bare_count(who: Thing | None) -> bool:
    """A bare number, as in "the remaining 5 left", more likely goes with the words before it."""
    return who is not None and who.amount is not None and who.amount.kind == "number" and not (who.head or who.whole)
