"""Clauses, and how a sentence joins them: lists, left-out subjects and verbs, relative and "if" clauses."""

from msgspec.structs import replace

from ..chart import Construction
from ..lexer import Token
from ..refusals import Place
from ..syntax import MEASURE_NOUNS, Amount, Clause, Part, Thing, Verb

rule = Construction("clauses")

Parts = tuple[Part, ...]
_PERIODS = ("hour", "day", "week", "month", "year", "morning", "afternoon", "evening", "night")


def row(*groups: Parts | Part | None) -> Parts:
    """The parts that are there, in order."""
    return tuple(part for group in groups if group for part in ((group,) if isinstance(group, Part) else group))


@rule("Subject -> Phrase Qualifier*", "the boys in the park")
@rule("Subject -> Quantity Qualifier*", "3 of the boys")
@rule("Subject -> Quantities Qualifier*", "3 boys and 4 girls")
def subject(thing: Thing, parts: Parts) -> Thing | None:
    if thing.kind == "pronoun" and thing.head in ("him", "them", "me", "us") and not thing.determiner:
        return None
    if parts and thing.kind in ("pronoun", "name") and any(part.role != "mark" for part in parts):
        return None
    return replace(thing, parts=thing.parts + parts) if parts else thing


@rule("Subject -> [there]", "there")
def existential(_: Token) -> Thing:
    return Thing("there", kind="pronoun")


@rule("Subject -> Comparison than|as Phrase @", "twice as many boys as girls", cost=2)
def compared_subject(thing: Thing, other: Thing, place: Place) -> Thing:
    return replace(thing, parts=(Part("standard", "than", clause=Clause(other), place=place),))


@rule("Qualifier -> [in|on|at|for|from|with|of|inside|per] Object @", "in the park", cost=1)
@rule("Qualifier -> [to] Object @", "to the fair", cost=3)
def qualifier(word: Token, inner: Part, place: Place) -> Part | None:
    if word.text == "of" and not (inner.thing and inner.thing.amount and not inner.thing.determiner):
        return None
    return Part("per", thing=inner.thing) if word.text == "per" else Part("phrase", word.text, inner.thing, place=place)


@rule("Qualifier -> Relative", "that he bought", cost=2)
def qualifying_relative(part: Part) -> Part:
    return part


@rule("Qualifier -> <ing>|<participle> Phrase? @", "playing chess", cost=3)
def qualifying_participle(verb: Token, thing: Thing | None, place: Place) -> Part | None:
    if verb.is_a("function") or verb.is_a("mark"):
        return None
    return Part(
        "relative",
        clause=Clause(None, Verb(verb.verb, passive=not verb.is_a("ing")), row(thing and Part("object", thing=thing))),
        place=place,
    )


@rule("Qualifier -> [combined|together|left|remaining] @", "combined", cost=1)
def qualifying_mark(word: Token, place: Place) -> Part:
    return Part("mark", word.value, place=place)


@rule("Quantities -> Measure Further* ,? and Measure", "3 boys, 2 men and 4 girls")
def quantities(first: Thing, middle: tuple[Thing, ...], last: Thing) -> Thing:
    return Thing(kind="group", plural=True, members=(first, *middle, last))


@rule("Further -> , Measure", ", 2 men")
def another(thing: Thing) -> Thing:
    return thing


@rule("Opener -> Adjunct Comma?", "on Monday,")
def opener(part: Part, comma: Token | None) -> Part | None:
    timed = part.thing is not None and part.thing.head in _PERIODS
    if part.role == "per" and not (comma or timed or (part.thing and part.thing.amount)):
        return None
    if part.role == "phrase" and part.word == "out":
        return None
    return None if part.role in ("particle", "relative") or part.word in ("a", "each", "of") else part


@rule("Opener -> out? of Whole ,? @", "of the 20 pens,")
def opening_whole(thing: Thing, place: Place) -> Part:
    return Part("phrase", "out of", thing, place=place)


@rule("Predicate -> Verb Complement? Standard?", "has 3 more than Bo")
def predicate(verb: Verb, parts: Parts | None, standard: Part | None) -> Clause | None:
    """In "gave her 3 pens" she is the receiver, and in "sold her 3 pens" she may be either that or their owner."""
    first = parts[0] if parts else Part("")
    thing = first.thing or Thing()
    giving = "two objects" in verb.marks
    hers = first.role == "object" and thing.amount and thing.possessor and thing.possessor.head == "her"
    if (first.word == "dative" and not giving) or (
        hers and giving and verb.lemma != "sell" and not any(part.word == "to" for part in row(parts))
    ):
        return None
    if (
        first.role == "particle"
        and first.word in ("in", "on")
        and len(row(parts)) > 1
        and verb.lemma not in ("put", "take", "turn", "bring")
    ):
        return None
    amounts = [part.thing.amount for part in row(parts) if part.thing and part.thing.amount]
    if standard and standard.word == "as" and amounts and all(amount.kind == "number" for amount in amounts):
        return None
    return Clause(None, verb, row(parts, standard))


@rule("Clause -> Opener* Subject Predicate @", "on Monday Tom ate 3 apples")
def clause(openers: Parts, who: Thing, said: Clause, place: Place) -> Clause:
    return Clause(who, said.verb, fronted(openers) + said.parts, place=place)


def fronted(openers: Parts) -> Parts:
    """A mark shows where the opening parts end, since they bear on the whole clause."""
    return (*openers, Part("mark", "fronted")) if openers else ()


@rule("Clause -> Subject <verb>|<guessed> that? Clause", "Tom noticed that Bo has 3 pens", cost=2)
def reported(_: Thing, verb: Token, inner: Clause) -> Clause | None:
    known = verb.verb in ("know", "notice", "see", "find", "realize", "discover", "learn", "count", "observe")
    return inner if known else None


@rule("Clause -> Opener* the ratio of Term to Term is|was <count> :|to <count> @", "the ratio of cats to dogs is 2:3")
def ratio(openers: Parts, first: Thing, second: Thing, above: Token, below: Token, place: Place) -> Clause | None:
    """A ratio is a comparison: the number of cats is 2/3 of the number of dogs."""
    first, second = (
        one if one.head in MEASURE_NOUNS else Thing("number", determiner="the", content=one) for one in (first, second)
    )
    factor = above.number and replace(above.number, form="multiple")
    amount = Part("object", thing=Thing(amount=Amount("scale", factor, divisor=below.number), whole=second))
    return Clause(first, Verb("be"), row(fronted(openers), amount), place=place)


@rule("Shortened -> Opener* Predicate @", "then ate 3", cost=1)
def without_subject(openers: Parts, said: Clause, place: Place) -> Clause:
    return Clause(None, said.verb, fronted(openers) + said.parts, place=place)


@rule("Shortened -> Opener* Quantity Adjunct* Standard? @", "4 pears on Monday", cost=1)
def fragment(openers: Parts, thing: Thing, parts: Parts, standard: Part | None, place: Place) -> Clause:
    amount = Part("object", thing=thing, place=place)
    return Clause(None, None, row(fronted(openers), amount, parts, standard), "fragment", place=place)


@rule("Shortened -> Single ,? Quantity Adjunct* Standard? @", "Bo 4 pears", cost=4)
def gapped(who: Thing, thing: Thing, parts: Parts, standard: Part | None, place: Place) -> Clause | None:
    if who.kind == "noun" and not who.determiner:
        return None
    return replace(fragment((), thing, parts, standard, place), subject=who)


@rule("Shortened -> for Measure Adjunct* @", "for 3 hours on Monday", cost=2)
def fragment_for(thing: Thing, parts: Parts, place: Place) -> Clause:
    return Clause(None, None, (Part("phrase", "for", thing, place=place), *parts), "fragment", place=place)


@rule("Link -> ,|;? <link> <link>? ,?", ", and then")
def link(first: Token, second: Token | None) -> str | None:
    if second and first.text not in ("and", "but", "so", "then"):
        return None
    return (second or first).text


@rule("Link -> ,|;|:", ",")
def comma() -> str:
    return ","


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
    if following.subject is None and following.form != "aside" and word not in ("and", ",", "but", "then", "so"):
        return None
    return replace(following, link=word)


@rule("Joined -> Query @", "how many are left", cost=1)
def run_on_question(query: Clause, place: Place) -> Clause:
    return replace(query, form="question", link="run-on", place=place)


@rule("Joined -> Clause", "he has 3 left", cost=4)
def run_on(following: Clause) -> Clause:
    return replace(following, link="run-on")


@rule("Joined -> ,? each of which|whom Predicate @", ", each of which costs $3")
def relative_of_each(said: Clause, place: Place) -> Clause | None:
    return said.verb and relative(replace(said, verb=replace(said.verb, marks=said.verb.marks | {"each"})), place)


@rule("Joined -> ,? that|which|who Predicate @", ", which costs $3")
def relative(said: Clause, place: Place) -> Clause | None:
    has_amount = any(part.thing and part.thing.amount for part in said.parts)
    return replace(said, form="relative", place=place) if has_amount else None


@rule("Joined -> ,? with? [each]? <ing> Complement Standard? @", ", each weighing 3 pounds")
def participle(each: Token | None, verb: Token, parts: Parts, standard: Part | None, place: Place) -> Clause | None:
    if verb.verb not in ("weigh", "cost", "contain", "hold", "have", "measure") or parts[0].role != "object":
        return None
    marks = frozenset(("each",) if each else ())
    return Clause(None, Verb(verb.verb, marks=marks), row(parts, standard), "relative", place=place)


@rule("Joined -> ,? worth Object Adjunct* @", "worth $6 each")
def worth(thing: Part, parts: Parts, place: Place) -> Clause:
    return Clause(None, Verb("be"), (thing, *parts), "relative", place=place)


@rule("Joined -> ,? each with|of Object Adjunct* @", ", each with 3 pens")
def each_with(thing: Part, parts: Parts, place: Place) -> Clause:
    return Clause(None, Verb("have", marks=frozenset(("each",))), (thing, *parts), "relative", place=place)


@rule("Joined -> , [with|at|for] Quantity Adjunct* @", ", with 3 pens in each")
def afterthought(word: Token, thing: Thing, parts: Parts, place: Place) -> Clause:
    return Clause(parts=(Part("phrase", word.text, thing, place=place), *parts), form="continued", place=place)


@rule("Joined -> , Adjunct+ @", ", in total", cost=2)
def trailing(parts: Parts, place: Place) -> Clause:
    return Clause(parts=parts, form="continued", place=place)


@rule("Joined -> ,? with? Single <ing> Complement @", "with each box holding 3 pens", cost=-1)
def absolute(who: Thing, verb: Token, parts: Parts, place: Place) -> Clause | None:
    return Clause(who, Verb(verb.verb), parts, place=place) if who.determiner == "each" else None


@rule("Aside -> <plain>+ @", "it was a sunny day", cost=9)
def aside(words: tuple[Token, ...], place: Place) -> Clause | None:
    """Words with no quantity and nothing that operates. The `accounted` gate decides whether they matter."""
    if len(words) < 2 or not any(word.verb for word in words) or any(word.text in ("how", "what") for word in words):
        return None
    return Clause(form="aside", place=place)


@rule("Opening -> <link>? ,? Clause", "if Tom has 3 pens")
@rule("Opening -> <link>? ,? Question", "how many are left")
@rule("Opening -> <link>? ,? Aside", "when the sun came out")
def opening(word: Token | None, first: Clause) -> Clause | None:
    if word and word.is_a("preposition") and first.parts and first.parts[0].role == "doing" and not first.parts[0].word:
        return None
    return replace(first, link=word.text) if word else first


@rule("Sentence -> Opening Joined* ??", "Tom has 3 pens and Bo has 4")
def sentence(first: Clause, others: tuple[Clause, ...]) -> tuple[Clause, ...] | None:
    clauses = (first, *others)
    run_on = any(other.link == "run-on" and other.form != "question" for other in others)
    asked = next((index for index, clause in enumerate(clauses) if clause.form == "question"), len(clauses))
    trailing = any(other.link in ("and", ",") and other.form != "continued" for other in clauses[asked + 1 : asked + 2])
    return None if trailing or (run_on and not first.link) else clauses
