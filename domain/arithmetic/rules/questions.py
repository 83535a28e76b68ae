"""Questions. Each becomes an ordinary clause, one of whose amounts is asked for."""

from msgspec.structs import replace

from ..chart import Construction
from ..lexer import Token
from ..refusals import Place
from ..syntax import Amount, Clause, Part, Thing, Verb, any_amount
from .clauses import Parts, fronted, row
from .verbs import Words, verb_group

rule = Construction("questions")

ASKED = Amount("asked")
_TRAVELLING = ("walk", "ride", "drive", "bike", "run", "swim")
_MEASURED = ("cost", "pay", "spend", "earn", "charge", "weigh")


@rule("Asked -> how [many|much] More? Stuff?", "how many more apples")
def how_many(word: Token, more: Amount | None, thing: Thing | None) -> Thing:
    return replace(thing or Thing(), amount=replace(more or ASKED, kind="asked", mass=word.text == "much"))


@rule("Asked -> how [much] Dearer", "how much more expensive", cost=-1)
def how_much_dearer(word: Token, more: Amount) -> Thing:
    return how_many(word, more, None)


@rule("Dearer -> [more|less] expensive", "more expensive")
def dearer(word: Token) -> Amount:
    return Amount("asked", direction=1 if word.text == "more" else -1, attribute="price")


@rule("Asked -> how [many|much] Stuff More", "how many inches taller")
def how_many_units_more(word: Token, thing: Thing, more: Amount) -> Thing:
    return how_many(word, more, thing)


@rule("Asked -> how [many|much] More? Group", "how many cats and dogs")
def how_many_of_several(word: Token, more: Amount | None, group: Thing) -> Thing | None:
    return (
        None
        if any(member.determiner or member.kind != "noun" for member in group.members)
        else how_many(word, more, group)
    )


@rule("Asked -> how [many|much] More? of Whole", "how many of the pens")
def how_many_of(word: Token, more: Amount | None, whole: Thing) -> Thing:
    return how_many(word, more, Thing(whole=whole))


@rule("Asked -> how many <unit> <adjective>", "how many feet long", cost=-1)
def how_many_units(unit: Token, word: Token) -> Thing | None:
    return word.adjective and Thing(unit.noun, amount=Amount("asked", attribute=word.adjective.attribute))


@rule("Asked -> how many More? times", "how many more times")
def how_often(more: Amount | None) -> Thing:
    return Thing("occasion", plural=True, amount=replace(more or ASKED, kind="asked"))


@rule("Asked -> what [amount|number|quantity] Content?", "what amount of money", cost=1)
def what_amount(word: Token, thing: Thing | None) -> Thing | None:
    counted = word.text == "number"
    return None if counted and thing is None else replace(thing or Thing(), amount=replace(ASKED, mass=not counted))


@rule("Asked -> how many times as [many|much] Stuff?", "how many times as many pens")
def how_many_times_as_many(word: Token, thing: Thing | None) -> Thing:
    return replace(how_many(word, Amount("asked", direction=1), thing), marks=frozenset(("multiple",)))


@rule("Asked -> how <adjective>", "how old")
def how_adjective(word: Token) -> Thing | None:
    return word.adjective and Thing(amount=Amount("asked", attribute=word.adjective.attribute, mass=True))


@rule("Asked -> what [percent|percentage|fraction] of Whole", "what percent of the pens")
def what_share(word: Token, whole: Thing) -> Thing:
    return Thing(amount=ASKED, whole=whole, marks=frozenset(("fraction" if word.text == "fraction" else "percent",)))


@rule("Asked -> how much [profit]", "how much profit")
def how_much_profit(word: Token) -> Thing:
    return Thing(word.text, amount=Amount("asked", mass=True))


@rule("Wh -> by|for|in|after? Asked Detail*", "how many pens in total")
def wh_phrase(thing: Thing, details: Parts) -> Thing:
    return replace(thing, parts=thing.parts + details)


@rule("Wh -> about|approximately Asked Detail*", "about how many pens")
def rough_wh_phrase(thing: Thing, details: Parts) -> Thing:
    return wh_phrase(replace(thing, marks=thing.marks | {"roughly"}), details)


@rule("Detail -> Qualifier", "in the box")
def detail(part: Part) -> Part:
    return part


@rule("Detail -> [about] Object @", "about sports", cost=1)
def detail_topic(word: Token, topic: Part, place: Place) -> Part:
    return Part("phrase", word.text, topic.thing, place=place)


@rule("Detail -> <mark> @", "in total")
def detail_mark(word: Token, place: Place) -> Part:
    return Part("mark", word.value, place=place)


@rule("Detail -> , in Noun , @", ", in feet,")
@rule("Detail -> ( in Noun ) @", "(in feet)")
@rule("Adjunct -> ( in Noun ) @", "(in feet)")
def detail_unit(unit: Thing, place: Place) -> Part:
    return Part("phrase", "in", unit, place=place)


@rule("Detail -> , <mark>|<harmless> , @", ", in total,")
def detail_between_commas(word: Token, place: Place) -> Part:
    return Part("mark", word.value, place=place)


@rule("Detail -> a|each|every <time> @", "a day")
def detail_per(word: Token, place: Place) -> Part:
    return Part("per", thing=Thing(word.noun), place=place)


@rule("Detail -> than Phrase @", "than pears")
def detail_standard(other: Thing, place: Place) -> Part:
    return Part("standard", "than", clause=Clause(other), place=place)


@rule("Fronted -> <modal>|do|does|did|is|are|was|were|has|have|had", "does")
def fronted_helper(word: Token) -> Token:
    return word


@rule("Query -> Wh Fronted Subject Chain Complement? Standard?", "how many pens does Tom have")
def object_question(
    asked: Thing, helper: Token, who: Thing, words: Words, parts: Parts | None, standard: Part | None
) -> Clause | None:
    verb = verb_group((helper, *words))
    if verb is None:
        return None
    before = (helper, *words)[-2]
    if words[-1].text == "left" and before.verb == "have" and not (before is helper and parts):
        tense = "present" if before is helper else verb.tense
        verb = replace(verb, lemma="have", tense=tense, marks=verb.marks | {"left"})
    if words[-1].verb == "do" and helper.verb != "do" and not helper.is_a("modal") and not words[-1].is_a("participle"):
        return None
    return Clause(who, verb, row(Part("object", thing=asked), _as_receiver(parts, verb), standard))


def _as_receiver(parts: Parts | None, verb: Verb) -> Parts:
    """The amount asked for is the object, so a person after the verb is whom it goes to or concerns."""
    first, *others = parts or (None,)
    if first and first.role == "object" and first.thing and "two objects" in verb.marks:
        return (replace(first, role="phrase", word="dative"), *row(*others))
    return parts or ()


@rule("Query -> Wh [is|are|was|were|am] Subject Adjunct* Standard?", "how old is Tom")
def copular_question(asked: Thing, be: Token, who: Thing, parts: Parts, standard: Part | None) -> Clause | None:
    verb = verb_group((be,))
    measured = asked.amount and (asked.amount.mass or asked.amount.attribute or who.possessor)
    if who.head != "there" and not measured and who.head not in ("that", "this"):
        return None
    return Clause(who, verb, row(Part("object", thing=asked), parts, standard))


@rule("Query -> Wh [is|are|was|were] left with Name", "how many pens are left with Tom", cost=-1)
def left_with(asked: Thing, be: Token, who: Thing) -> Clause:
    verb = Verb("have", "past" if be.is_a("past") else "present", marks=frozenset(("left",)))
    return Clause(who, verb, (Part("object", thing=asked),))


@rule("Query -> Wh [is|are] Subject able to <base> Complement?", "how many pens is Tom able to buy", cost=-1)
def able_to(asked: Thing, _: Token, who: Thing, verb: Token, parts: Parts | None) -> Clause:
    return Clause(who, Verb(verb.verb, "future", "can"), row(Part("object", thing=asked), parts))


@rule("Query -> how much [is|are|was|were] Subject worth Adjunct*", "how much is the ring worth")
@rule("Query -> what [is|are|was|were] Subject worth Adjunct*", "what is the ring worth")
def worth_question(be: Token, who: Thing, parts: Parts) -> Clause | None:
    asked = Thing("money", amount=replace(ASKED, mass=True))
    verb = Verb("cost", "past" if be.is_a("past") else "present")
    return None if who.kind == "name" else Clause(who, verb, (Part("object", thing=asked), *parts))


@rule("Query -> how many <unit> [is|was] Single Adjunct*", "how many minutes was the break", cost=2)
def measure_question(unit: Token, be: Token, who: Thing, parts: Parts) -> Clause | None:
    verb = verb_group((be,))
    asked = Part("object", thing=Thing(unit.noun, plural=True, amount=ASKED))
    return Clause(who, verb, (asked, *parts)) if who.determiner == "the" and not parts and not who.plural else None


@rule("Object -> [it|them] all @", "them all")
def all_of_it(word: Token, place: Place) -> Part:
    return Part("object", thing=Thing(word.text, kind="pronoun", plural=word.text == "them"), place=place)


@rule("Query -> Wh Predicate", "how many birds flew away")
def subject_question(asked: Thing, said: Clause) -> Clause | None:
    """ "How many are there" has a rule of its own."""
    existential = said.verb and said.verb.lemma == "be" and said.parts and said.parts[0].word == "there"
    if existential or (asked.amount and asked.amount.attribute):
        return None
    if said.verb and "each" in said.verb.marks:
        return None
    first = said.parts[0] if said.parts else None
    if said.verb and said.verb.lemma in ("do", "be") and first and first.role == "object" and first.thing:
        thing = first.thing
        if said.verb.lemma == "do" or thing.kind != "noun" or thing.determiner not in ("", "a"):
            return None
    if (
        said.verb
        and said.verb.lemma == "have"
        and first
        and first.thing
        and (first.thing.kind != "noun" or first.thing.head.endswith("ed"))
    ):
        return None
    return replace(said, subject=asked)


@rule("Query -> Wh Fronted Subject Chain More Standard", "how many pens does Tom have more than Bo", cost=1)
def trailing_comparative(
    asked: Thing, helper: Token, who: Thing, words: Words, more: Amount, other: Part
) -> Clause | None:
    if asked.amount is None or asked.amount.direction == -more.direction or more.attribute:
        return None
    asked = replace(asked, amount=replace(asked.amount, direction=more.direction))
    return object_question(asked, helper, who, words, None, other)


@rule("Query -> Wh Predicate than Predicate @", "how many more came than stayed home", cost=-3)
def compared_deeds(asked: Thing, said: Clause, other: Clause, place: Place) -> Clause | None:
    query = subject_question(asked, said)
    if query is None or not (asked.amount and asked.amount.direction) or any_amount(other.parts):
        return None
    if not other.verb or not said.verb or "do" in (other.verb.lemma, said.verb.lemma):
        return None
    if other.verb.tense != "past" and (said.verb.tense == "past" or other.verb.lemma not in _TRAVELLING):
        return None
    return replace(query, parts=(*query.parts, Part("standard", "than", clause=other, place=place)))


@rule("Compared -> Those that|which? Agent Adjunct*", "those he bought", cost=-1)
@rule("Compared -> Those that|which? Named Adjunct*", "those that Bo bought", cost=-1)
def compared_those(_: Token, said: Clause, parts: Parts) -> Clause:
    return replace(said, parts=parts)


@rule("Those -> [those|what]", "those")
@rule("Those -> the [ones]", "the ones")
def those(word: Token) -> Token:
    return word


@rule("Named -> Name Verb", "Bo bought")
def named_agent(who: Thing, verb: Verb) -> Clause:
    return Clause(who, verb)


@rule("Query -> by? how many|much Stuff? [is|are|was|were] Subject More Standard", "by how much is Tom taller than Bo")
def compared_by(unit: Thing | None, be: Token, who: Thing, more: Amount, standard: Part) -> Clause | None:
    asked = replace(unit or Thing(), amount=replace(more, kind="asked", mass=unit is None))
    return copular_question(asked, be, who, (), standard) if more.attribute else None


@rule("Query -> Wh Fronted Subject Chain Aim", "how many more does Tom need to have as many as Bo", cost=-2)
def question_with_aim(asked: Thing, helper: Token, who: Thing, words: Words, aim: Part) -> Clause | None:
    query = object_question(asked, helper, who, words, None, None)
    wanting = query and query.verb and "need" in (query.verb.lemma, query.verb.mood)
    return replace(query, parts=(*query.parts, aim)) if query and wanting else None


@rule("Aim -> to have as many|much as Single @", "to have as many as Bo")
@rule("Aim -> to have the same number|amount as Single @", "to have the same number as Bo")
def aim(other: Thing, place: Place) -> Part:
    return Part("aim", clause=Clause(other), place=place)


@rule("Query -> how many Stuff? there? <mark>", "how many pens altogether", cost=3)
@rule("Query -> how many Stuff? is that <mark>", "how many is that in all", cost=-1)
def verbless_question(thing: Thing | None, word: Token) -> Clause | None:
    parts = (Part("object", thing=replace(thing or Thing(), amount=ASKED)), Part("mark", word.value))
    return Clause(Thing("there", kind="pronoun"), Verb("be"), parts) if word.value in ("total", "left") else None


@rule("Query -> what Fronted Subject Chain Complement?", "what does the pen cost", cost=1)
def money_question(helper: Token, who: Thing, words: Words, parts: Parts | None) -> Clause | None:
    asked = Thing(amount=replace(ASKED, mass=True))
    return object_question(asked, helper, who, words, parts, None) if words[-1].verb in _MEASURED else None


@rule("Query -> Wh Subject Predicate", "how many pens Tom has", cost=3)
def indirect_question(asked: Thing, who: Thing, said: Clause) -> Clause | None:
    if who.kind == "noun" and not who.determiner:
        return None
    return replace(said, subject=who, parts=(Part("object", thing=asked), *said.parts))


@rule("Query -> what is|was|'s|are|were Nominal", "what is the number of pens")
@rule("Query -> how much will|would be Nominal", "how much will be the total cost")
@rule("Query -> what will|would be Nominal", "what will be the total cost")
@rule("Query -> calculate|find|determine|compute out? Nominal", "calculate the number of pens")
@rule("Query -> what will|would Nominal be", "what will the total cost be")
@rule("Query -> how much is|was Nominal", "how much is the total cost", cost=-1)
def nominal_question(named: Thing) -> Clause:
    return Clause(named, Verb("be"), (Part("object", thing=Thing(amount=ASKED)),))


@rule("Query -> what will|would Nominal be Adjunct+", "what will his age be in 3 years")
def later_nominal_question(named: Thing, parts: Parts) -> Clause:
    return nominal_question(replace(named, parts=named.parts + parts))


@rule("Question -> Opener* Query @", "in total, how many pens are there")
def question(openers: Parts, query: Clause, place: Place) -> Clause:
    return replace(query, parts=fronted(openers) + query.parts, form="question", place=place)


@rule("Question -> Opener* Query ,? Rounding @", "what percent of the pens are red, rounded to the nearest percent")
@rule("Question -> Opener* Query ( Rounding ) @", "what percent of the pens are red (to the nearest percent)")
def rounded_question(openers: Parts, query: Clause, rounding: Part, place: Place) -> Clause:
    return question(openers, replace(query, parts=(*query.parts, rounding)), place)


@rule("Rounding -> rounded? to the nearest whole? percent|integer|number", "rounded to the nearest percent")
def rounding() -> Part:
    return Part("mark", "rounded")


@rule("Question -> calculate|find|determine|compute|work|figure out? Query @", "find how many pens Tom has")
@rule("Question -> can|could you calculate|find|tell|say|work|figure out|me? Query @", "can you tell how many are left")
def requested_question(query: Clause, place: Place) -> Clause:
    return question((), query, place)
