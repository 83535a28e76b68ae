"""How a sentence joins its clauses: links, commas, and what may stand first."""

from msgspec.structs import replace

from ..chart import Construction
from ..lexer import Token
from ..refusals import Place
from ..syntax import Clause, Part, Thing, Verb, after_opening, has_amount, states_amount
from .parts import PERIODS, Parts

rule = Construction("sentences")

Clauses = tuple[Clause, ...]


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


@rule("Opening -> [divide|split|share|arrange] Complement @", "divide 9 pens into 3 groups", cost=4)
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
