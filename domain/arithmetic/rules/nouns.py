"""Noun phrases without an amount: nouns, names, pronouns, possessives and lists."""

from itertools import pairwise

from msgspec.structs import replace

from ..chart import Construction
from ..lexer import Token
from ..refusals import Place
from ..syntax import Amount, Part, Thing

rule = Construction("nouns")

_OPERATING = {
    "total": "total",
    "combined": "total",
    "overall": "total",
    "remaining": "remaining",
    "leftover": "remaining",
    "other": "other",
    "additional": "further",
    "extra": "further",
    "original": "start",
    "initial": "start",
    "current": "now",
    "present": "now",
    "average": "average",
    "equal": "equally",
}


@rule("Head -> <noun>", "apples")
@rule("Head -> <verbal-noun>", "drinks", cost=1)
def head(word: Token) -> Token:
    return word


@rule("Modifier -> <noun>|<name>|<ordinal>|<period>", "red")
@rule("Modifier -> [total|combined|overall|remaining|leftover|other|average|equal]", "remaining")
@rule("Modifier -> <verbal-noun>|<participle>|<comparative>", "stuffed", cost=1)
def modifier(word: Token) -> Token | None:
    plural = word.plural and not word.is_a("name") and word.text != word.noun
    auxiliary = word.is_a("function") or word.is_a("operator") or word.text == "left"
    if word.text not in _OPERATING and (auxiliary or (plural and not word.is_a("plural-modifier"))):
        return None
    return word


@rule("Noun -> Modifier* Head", "red apples")
def noun(modifiers: tuple[Token, ...], last: Token) -> Thing | None:
    after_unit = any(word.is_a("time") or word.is_a("unit") for word in modifiers[-1:])
    if after_unit and (last.is_a("ing") or last.is_a("adjective")):
        return None
    if any(one.is_a("time") and one.is_a("unit") and two.is_a("ing") for one, two in pairwise(modifiers)):
        return None
    if last.is_a("time") and any(word.is_a("name") or word.text in ("last", "next") for word in modifiers[1:]):
        return None
    return _modified(Thing(last.noun, plural=last.plural), modifiers)


@rule("Noun -> <contrast>|<colouring> , Modifier+ Head", "big, red apples")
def noun_after_comma(first: Token, modifiers: tuple[Token, ...], last: Token) -> Thing | None:
    """Two colours, as in "red, blue and green pens", would be a list of kinds."""
    sizes = {word.noun for word in (first, modifiers[0])} & {"large", "small", "little", "tiny", "huge", "long"}
    return noun((first, *modifiers), last) if first.is_a("colouring") or len(sizes) == 1 else None


@rule("Noun -> Modifier* Head <postposed>", "seats available", cost=1)
def noun_then_quality(modifiers: tuple[Token, ...], last: Token, quality: Token) -> Thing | None:
    thing = noun(modifiers, last) if last.plural else None
    return thing and replace(thing, words=(*thing.words, quality.text))


@rule("Noun -> Modifier+ [one|ones]", "blue ones")
def noun_as_one(modifiers: tuple[Token, ...], one: Token) -> Thing:
    return _modified(Thing(plural=one.text == "ones"), modifiers)


@rule("Noun -> Modifier* <name>", "pet Rottweilers", cost=2)
def capitalised_noun(modifiers: tuple[Token, ...], last: Token) -> Thing:
    return _modified(Thing(last.noun, plural=last.plural), modifiers)


@rule("Noun -> <ordinal>", "second", cost=2)
def ordinal_alone(word: Token) -> Thing:
    return Thing(words=(word.text,))


def _modified(thing: Thing, modifiers: tuple[Token, ...]) -> Thing:
    marks = {_OPERATING[word.text] for word in modifiers if word.text in _OPERATING}
    plain = [word for word in modifiers if word.text not in _OPERATING and not word.is_a("colouring")]
    pers = tuple(Part("per", thing=Thing(word.value)) for word in plain if word.is_a("period"))
    words = tuple(word.noun for word in plain if not word.is_a("period"))
    return replace(thing, words=words, marks=frozenset(marks), parts=pers)


@rule("Name -> <name>+", "Mary Anne")
def name(words: tuple[Token, ...]) -> Thing:
    return Thing(" ".join(word.text for word in words), kind="name")


@rule("Name -> Head <name>", "team B", cost=1)
def labelled(kind: Token, label: Token) -> Thing | None:
    return Thing(f"{kind.noun} {label.text}", kind="name") if len(label.text) == 1 else None


@rule("Base -> [the|this|that|these|those|each|every|both|another]? Noun", "the red box")
def determined(determiner: Token | None, thing: Thing) -> Thing | None:
    word = determiner.text if determiner else ""
    if not word and not thing.head:
        return None
    if word == "this" and thing.head in ("week", "month", "year", "morning", "afternoon", "evening", "season"):
        return replace(thing, words=(word, *thing.words))
    return replace(thing, determiner={"every": "each", "these": "the", "those": "the"}.get(word, word))


@rule("Base -> [his|her|their|its|my|your|our] Noun", "her brother")
def possessed(pronoun: Token, thing: Thing) -> Thing:
    return replace(thing, determiner="the", possessor=Thing(pronoun.text, kind="pronoun"))


@rule("Base -> the Noun itself", "the box itself")
def itself(thing: Thing) -> Thing:
    return replace(thing, determiner="the")


@rule("Base -> Name itself?", "Tom")
@rule("Base -> the city|town|village|state|country|island of Name", "the city of Leeds", cost=-1)
@rule("Base -> the Name", "the Smiths", cost=1)
@rule("Phrase -> Single", "the box")
@rule("Phrase -> Group", "Tom and Ann")
def unchanged(thing: Thing) -> Thing:
    return thing


@rule("Owned -> 's Noun", "'s brother")
def owned(thing: Thing) -> Thing:
    return thing


@rule("Simple -> Base Owned*", "Tom's brother's dog")
def possessive(thing: Thing, chain: tuple[Thing, ...]) -> Thing:
    for link in chain:
        thing = replace(link, determiner="the", possessor=thing)
    return thing


@rule("Simple -> a Noun 's Noun", "a farmer's cows", cost=1)
def indefinite_possessor(owner: Thing, thing: Thing) -> Thing | None:
    """One thing of a kind, as in "a child's ticket", is read with the amounts."""
    if owner.plural or not thing.plural:
        return None
    return replace(thing, determiner="the", possessor=replace(owner, determiner="the"))


@rule("Simple -> Name and Name Owned", "Tom and Ann's ages")
def joint_possessive(first: Thing, second: Thing, thing: Thing) -> Thing:
    return replace(thing, determiner="the", possessor=Thing(kind="group", plural=True, members=(first, second)))


@rule("Simple -> Base 's", "Tom's", cost=2)
def possessor_alone(owner: Thing) -> Thing:
    return Thing(determiner="the", possessor=owner)


@rule("Simple -> Name 's Another+ Noun", "Tom's and Ann's ages")
def several_possessors(first: Thing, others: tuple[Thing, ...], thing: Thing) -> Thing:
    return replace(thing, determiner="the", possessor=Thing(kind="group", plural=True, members=(first, *others)))


@rule("Another -> ,? and? Name 's", "and Ann's")
def another_possessor(owner: Thing) -> Thing:
    return owner


@rule("Single -> Simple Content?", "the box of pens")
def with_content(thing: Thing, content: Thing | None) -> Thing:
    return replace(thing, content=content) if content else thing


@rule("Content -> of Single", "of pens")
@rule("Content -> of Indefinite", "of a book")
@rule("Content -> of Group", "of cats and dogs")
def content(thing: Thing) -> Thing:
    return thing


@rule("Single -> Simple ,? Name", "his brother Tom", cost=1)
@rule("Single -> Simple , Name Comma", "his brother, Tom,")
def named(role: Thing, called: Thing, *_: object) -> Thing | None:
    return replace(called, alias=role) if role.kind == "noun" and role.possessor and not role.plural else None


@rule("Single -> Name , Simple Comma", "Tom, her brother,", cost=1)
@rule("Single -> Name , Indefinite Comma", "Tom, a baker,", cost=1)
def described(called: Thing, role: Thing, _: Token) -> Thing | None:
    return replace(called, alias=role) if role.kind == "noun" and role.determiner and not role.plural else None


@rule("Single -> Name , Noun Content Comma", "Tom, leader of the club,", cost=2)
def titled(called: Thing, role: Thing, _: Thing, __: Token) -> Thing | None:
    return None if role.plural else called


@rule("Single -> Simple , who is|was Indefinite Comma", "Tom, who is a baker,")
def said_to_be(thing: Thing, *_: object) -> Thing:
    return thing


@rule("Comma -> [,]", ",")
def comma(token: Token) -> Token:
    return token


@rule("Single -> [he|she|it|they|him|her|them|i|you|we|me|us|himself|herself|themselves]", "she")
@rule("Single -> [that|this|these|those|his|hers|everything]", "that", cost=1)
def pronoun(word: Token) -> Thing:
    return Thing(word.text, kind="pronoun", plural=word.text in ("they", "them", "these", "those", "themselves"))


@rule("Single -> [each|all|both] of Single", "each of the boys")
@rule("Single -> [each|all|both] of Counted", "each of her 3 sons")
@rule("Single -> [all|both] Single", "all the boys")
def quantified(word: Token, thing: Thing) -> Thing | None:
    if word.text == "each":
        return replace(thing, determiner="each", marks=thing.marks | {"each of"})
    return replace(thing, determiner=thing.determiner or "the", marks=thing.marks | {"all"})


@rule("Single -> each of <count> Stuff", "each of 3 days")
def each_of_several(number: Token, thing: Thing) -> Thing:
    return replace(thing, determiner="each", amount=Amount("number", number.number), marks=frozenset(("each of",)))


@rule("Single -> each", "each", cost=1)
@rule("Single -> each [one]", "each one")
def each_alone(*_: Token) -> Thing:
    return Thing(determiner="each", marks=frozenset(("each one",) if _ else ()))


@rule("Single -> another", "another", cost=2)
def another_alone() -> Thing:
    return Thing(determiner="another")


@rule("Single -> someone|somebody", "someone")
def someone() -> Thing:
    return Thing("person", determiner="another")


@rule("Adjunct -> himself|herself|themselves|myself @", "herself", cost=3)
def emphatic_pronoun(place: Place) -> Part:
    return Part("mark", place=place)


@rule("Single -> everyone|everybody", "everyone")
def everyone() -> Thing:
    return Thing("everyone")


@rule("Listed -> , Single", ", Ann")
def listed(thing: Thing) -> Thing:
    return thing


@rule("Group -> [both]? Single Listed* ,? and Single", "Tom, Ann and Bo")
def group(both: Token | None, first: Thing, middle: tuple[Thing, ...], last: Thing) -> Thing | None:
    members = (first, *middle, last)
    if any(member.content and member.content.members for member in members):
        return None
    inner = (first.content.content or first.content) if first.content else None
    if inner and inner.kind == "name" and last.kind == "name":
        return None
    return Thing(kind="group", plural=True, members=members, marks=frozenset(("all",) if both else ()))


@rule("Group -> Single and Counted", "Zoe and her 3 friends")
def group_with_count(first: Thing, others: Thing) -> Thing | None:
    return Thing(kind="group", plural=True, members=(first, others)) if first.kind != "noun" else None


@rule("Group -> [herself_and|himself_and] Counted", "herself and her 3 friends")
@rule("Group -> [herself_and|himself_and] Measure", "himself and 3 friends")
def oneself_and_others(word: Token, others: Thing) -> Thing:
    return Thing(kind="group", plural=True, members=(Thing(word.text.split()[0], kind="pronoun"), others))


@rule("Group -> a Noun and Noun", "a shirt and shoes", cost=2)
def one_and_uncounted(first: Thing, last: Thing) -> Thing | None:
    return None if first.plural else Thing(kind="group", plural=True, members=(first, last))


@rule("Group -> the? Modifier and Noun", "red and blue pens")
def shared_head(word: Token, last: Thing) -> Thing | None:
    if not last.words or not (word.is_a("contrast") or word.is_a("ordinal")):
        return None
    return Thing(kind="group", plural=True, members=(replace(last, words=(word.noun, *last.words[1:])), last))
