"""Whether what a question says holds of some amounts: their noun, their verb, their people and their other words."""

from collections.abc import Sequence

from ...lexicon import Lexicon
from ..amounts import Amount, Words
from ..outline import Outline
from ..people import ONLY_THEY, THEY, UNCLEAR
from ..verbs import Verb

PICKING = ("ordinal", "calendar", "day", "time", "contrast", "colour", "position")
_SPANS = frozenset(("day", "week", "month", "year", "weekend", "season"))


def common_noun(outline: Outline, amounts: Sequence[Amount]) -> str:
    """The noun that the amounts and the question have in common. Measures must all be in the unit asked for."""
    asked, first = outline.asked, amounts[0]
    nouns = {amount.noun for amount in amounts} - {""}
    named = bool(asked.noun) and not _is_mass(asked)
    outline.require(all(counts(outline, amount, asked) for amount in amounts) and (named or len(nouns) == 1))
    outline.require(len(nouns) < 2 or all(amount.noun or amount.is_part or amount.is_state for amount in amounts))
    outline.require(all(asked.kind & one.kind <= first.kind for one in amounts if one.noun == first.noun))
    for noun in sorted(nouns - {asked.noun}) if named else ():
        outline.story.assume(
            f"{outline.lexicon.plural(noun).capitalize()} count as {outline.lexicon.plural(asked.noun)}."
        )
    return asked.noun if named else nouns.pop()


def _is_mass(asked: Amount) -> bool:
    counting = asked.chunk.says("many", "number") and (not asked.chunk.nouns or asked.chunk.head.plural)
    return asked.chunk.kind == "asked" and not counting and not asked.dimension


def counts(outline: Outline, amount: Amount, asked: Amount) -> bool:
    """Whether the amount is of the things asked about, and of no rival kind of them."""
    own = amount.kind | {amount.noun}
    missing = {word for word in asked.kind if not _falls_under(own, word, outline.lexicon)}
    unrivalled = not missing or (not amount.kind - asked.kind and missing <= _usual(outline))
    return unrivalled and _has_the_noun(outline, amount, asked)


def _usual(outline: Outline) -> Words:
    """What an amount may leave unsaid: the first one's kind, and the story's words that pick nothing out."""
    picking = {word for word in outline.told if any(outline.lexicon.is_a(word, name) for name in PICKING)}
    return outline.amounts[0].kind | (outline.told - picking)


def _falls_under(words: Words, wider: str, lexicon: Lexicon) -> bool:
    return any(lexicon.is_kind_of(word, wider) for word in words)


def _has_the_noun(outline: Outline, amount: Amount, asked: Amount) -> bool:
    lexicon, noun = outline.lexicon, asked.noun
    if not amount.noun:
        whole = amount.number is None or amount.number.value.denominator == 1
        return whole and (not noun or noun in outline.told or any(one.noun for one in outline.amounts))
    if _is_mass(asked):
        return _measures(outline, amount, asked)
    if not noun or lexicon.is_kind_of(amount.noun, noun):
        return True
    if amount.dimension or asked.dimension:
        return False
    if _is_one_each(amount, lexicon) and _falls_under(amount.kind, noun, lexicon):
        return True
    if lexicon.is_a(noun, "portion") and asked.chunk.content:
        return lexicon.is_kind_of(amount.noun, asked.chunk.content[-1].noun) and not amount.chunk.content
    return lexicon.is_a(noun, "general") and not lexicon.is_kind_of(amount.noun, "person") and not amount.chunk.content


def _is_one_each(amount: Amount, lexicon: Lexicon) -> bool:
    """A piece of candy is a candy, but a sheet of stickers holds several."""
    several = any(token.plural for token in amount.chunk.content)
    return amount.noun == "piece" or (lexicon.is_a(amount.noun, "portion") and not several)


def _measures(outline: Outline, amount: Amount, asked: Amount) -> bool:
    """ "How much flour" is answered by cups of it, "how much money" by dollars and "how far" by miles."""
    lexicon = outline.lexicon
    adjective = next((token.adjective for token in asked.chunk.tokens if token.adjective), None)
    if adjective:
        dimension = lexicon.dimensions[adjective.attribute]
        return (
            adjective.attribute != "age"
            and bool(amount.dimension)
            and amount.dimension in ((dimension,) if dimension else ("length" if asked.is_state else "", "time"))
        )
    if asked.noun in ("", "money", "time", "weight", "length"):
        return amount.dimension == asked.noun or (not asked.noun and bool(amount.dimension))
    measured = amount.dimension not in ("", "money", "time") or lexicon.is_a(amount.noun, "portion")
    return measured and (
        _falls_under(amount.kind, asked.noun, lexicon) or (not amount.kind and asked.noun in outline.told)
    )


def same_doing(asked: Verb, told: Verb, lexicon: Lexicon) -> bool:
    """Whether what is told is what is asked about, or a listed way of doing it."""
    if asked.role == told.role == "have":
        return True
    phrasal = asked.plain == told.plain and asked.role in (told.role, "") and asked.particle in ("", told.particle)
    return asked.lemma == told.lemma or phrasal or told.lemma in lexicon.broader.get(asked.lemma, ())


def is_about_them(outline: Outline, told: Sequence[Words]) -> bool:
    """Whether the question's subject is these people or things, and nobody else."""
    asked, doers, people = outline.asked.who, frozenset[str]().union(*told), outline.people
    if UNCLEAR in asked | doers:
        return False
    if not asked or asked == doers:
        return True
    if asked <= {THEY, "we"}:
        return THEY in doers or _everyone(outline) <= doers | {one.clause.receiver for one in outline.amounts}
    if doers == ONLY_THEY:
        return len(asked) > 1 or (not any(map(people.is_someone, asked)) and asked <= outline.told)
    if len(doers) == 1:
        return all(min(doers).endswith(f" {name}") and not people.is_someone(name) for name in asked)
    return not doers and len(people.genders) < 2 and asked <= outline.told


def _everyone(outline: Outline) -> Words:
    """Those whom "they" may take in: anyone listed with another, or named in a sentence with a number."""
    numbered = {amount.clause.sentence for amount in outline.amounts}
    groups = [clause.who for clause in outline.clauses if len(clause.who) > 1]
    named = [
        one.who | one.setting for one in outline.clauses if one.sentence in numbered and one is not outline.asked.clause
    ]
    return frozenset[str]().union(*groups, *(words.intersection(outline.people.genders) for words in named))


def takes_in_all(outline: Outline, amounts: Sequence[Amount]) -> bool:
    """Whether the question's other words hold of every amount, or else name each of them in turn."""
    asked = outline.asked.setting - outline.asked.who - ({"day"} if _is_one_day(outline) else set[str]())
    picked = [asked & amount.words for amount in amounts]
    shared = asked.intersection(*picked)
    listed = outline.asked.clause.says("and") and all(own - shared for own in picked)
    if not listed and any(own - shared for own in picked):
        return False
    return all(
        is_scenery(outline, word) and not _has_a_rival(outline, word, amounts) for word in asked.difference(*picked)
    )


def _is_one_day(outline: Outline) -> bool:
    """Whether "that day" can only be the day of the whole story."""
    tokens = outline.story.tokens
    days = {token.text for token in tokens if token.is_a("calendar") or token.is_a("day")}
    others = any(token.text in ("next", "following", "previous", "last", "days", "first", "second") for token in tokens)
    return outline.question_says("that") and len(days) < 2 and not others


def _has_a_rival(outline: Outline, word: str, amounts: Sequence[Amount]) -> bool:
    """Planks "for the fort" are not those "for the shed"."""
    asked = {lead for lead, chunk in outline.asked.clause.phrases if word in chunk.lemmas and not chunk.head.plural}
    told = {lead for amount in amounts for lead, chunk in amount.clause.phrases if not chunk.head.is_a("time")}
    unparsed = not asked and any(amount.setting for amount in amounts) and outline.asked.clause.says(word)
    return word not in _SPANS and (unparsed or not asked.isdisjoint(told))


def is_scenery(outline: Outline, word: str) -> bool:
    """Whether a word of the question, which is said with no amount, can only be the setting of them all."""
    if word in _SPANS:
        return word in outline.told
    picks = outline.people.is_someone(word) or any(outline.lexicon.is_a(word, name) for name in PICKING)
    return word in outline.told and not picks
