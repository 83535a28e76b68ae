"""The shape and the gates of a grammar pack. A pack holds words only; the rules that combine them are code."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal

from pydantic import AfterValidator

from ..errors import suggest
from ..packs.events import Gate
from ..packs.kinds import Checked, InvalidPackError, PackKind
from ..packs.validation import PackId, Strict, canonical_body, parse
from .numerals import MULTIPLES, NUMBER_WORDS

MAX_WORDS = 20_000
DIMENSIONS = ("money", "time", "length", "weight", "volume", "area", "temperature")
CLASSES = {
    "verbs": "have gain take buy make add lose transfer sell pay cost need share arrive depart progress plain other",
    "marks": "total left discounted now start then already average pattern equally steady",
    "names": "male female",
    "words": "preposition particle link modal intending succeeding ordinal day vague function quantifier operator "
    "harmless colouring contrast calendar shape two-object time collective expense windfall compound general "
    "container portion world idle superlative scenic postposed plural-modifier reporting obliged permitted "
    "mostly-noun colour funds numbered substance charge participial neutral monetary position indefinite-amount heap "
    "crowd dividing only-verb notional counted-off imitation journey pause spoiled male female role",
}
_DEFINITION = re.compile(r"(?=[\d.]*[1-9])\d{1,12}(\.\d{1,12}|/[1-9]\d{0,11})? (?P<unit>[a-z]+( [a-z]+)?)")


def _word(text: str) -> str:
    if len(text) > 60 or not re.fullmatch(r"[a-z]+([ -][a-z]+)*", text):
        raise ValueError("write a word, or a few, in lower-case letters")
    if text in NUMBER_WORDS:
        raise ValueError("a number cannot be given another meaning")
    return text


Word = Annotated[str, AfterValidator(_word)]
Lists = dict[Word, list[Word]]


class Attribute(Strict):
    dimension: str = ""
    nouns: list[Word] = []
    more: dict[Word, Word] = {}
    less: dict[Word, Word] = {}


class GrammarPack(Strict):
    kind: Literal["grammar"]
    id: PackId
    description: str = ""
    verbs: Lists = {}
    forms: dict[Word, Word] = {}
    plurals: dict[Word, Word] = {}
    units: dict[Word, str] = {}
    synonyms: Lists = {}
    subtypes: Lists = {}
    broader: Lists = {}
    opposites: dict[Word, Word] = {}
    attributes: dict[Word, Attribute] = {}
    words: Lists = {}
    marks: Lists = {}
    periods: dict[Word, Word] = {}
    names: Lists = {}


def check(raw: Mapping[str, Any]) -> Checked:
    pack = parse(GrammarPack, raw)
    tables = (pack.verbs, pack.synonyms, pack.subtypes, pack.broader, pack.words, pack.marks, pack.names)
    count = sum(len(words) for table in tables for words in table.values()) + len(pack.units)
    problems = [*_class_problems(pack), *_unit_problems(pack.units), *_subtype_problems(pack.subtypes)]
    if count > MAX_WORDS:
        problems.append(f"(top level): a grammar pack may list at most {MAX_WORDS:,} words; split it")
    if problems:
        raise InvalidPackError(problems)
    gates = (
        Gate("verbs", f"{sum(map(len, pack.verbs.values()))} verbs, each in one class"),
        Gate("units", f"{len(pack.units)} units, none defined by itself"),
        Gate("subtypes", f"{len(pack.subtypes)} kinds, none a kind of itself"),
        Gate("words", f"{count} entries in all"),
    )
    return Checked(pack.id, canonical_body(pack), gates)


def _class_problems(pack: GrammarPack) -> Iterator[str]:
    for key, table in (("verbs", pack.verbs), ("marks", pack.marks), ("names", pack.names), ("words", pack.words)):
        known = CLASSES[key].split()
        for name in sorted(table.keys() - set(known)):
            yield f"{key}.{name}: this is not a class. Use one of {', '.join(known)}.{suggest(name, known)}"
    for key, table in (("verbs", pack.verbs), ("marks", pack.marks), ("synonyms", pack.synonyms)):
        seen: dict[str, str] = {}
        for name, words in sorted(table.items()):
            for word in words:
                if seen.setdefault(word, name) != name:
                    yield f'{key}.{name}: "{word}" is also under {seen[word]}; keep one of the two'
    for word in sorted(MULTIPLES.keys() & set(pack.words.get("harmless", ()))):
        yield f'words.harmless: "{word}" changes an amount; remove it'


def _unit_problems(units: Mapping[str, str]) -> Iterator[str]:
    for name, text in sorted(units.items()):
        if text not in DIMENSIONS and not _DEFINITION.fullmatch(text):
            yield f'units.{name}: write a size and another unit, as "220 yard", or one of {", ".join(DIMENSIONS)}'
        seen, unit = {name}, name
        while (match := _DEFINITION.fullmatch(units.get(unit, ""))) and (unit := match["unit"]) not in seen:
            seen.add(unit)
        if match and unit == name:
            yield f"units.{name}: its definition leads back to itself; define it by another unit"


def _subtype_problems(subtypes: Mapping[str, list[str]]) -> Iterator[str]:
    for name in sorted(subtypes):
        below = set(subtypes[name])
        while (wider := below.union(*(subtypes.get(word, ()) for word in below))) != below:
            below = wider
        if name in below:
            yield f"subtypes.{name}: this would be a kind of itself; remove one entry of the circle"


def template(pack_id: str) -> str:
    return f"""kind = "grammar"
id = "{pack_id}"
description = "Words added to the built-in grammar."

# Plain forms, by what they do to a stock: have, gain, take, buy, make, add, lose, transfer, sell, pay, plain...
[verbs]
lose = ["squander"]

# The past tense, then the participle, of a verb that does not just add -ed.
[forms]

# Each unit as a number of another.
[units]
furlong = "220 yard"

# Each word on the right names a kind of the word on the left.
[subtypes]
fruit = ["quince"]
"""


KIND = PackKind("grammar-gates-1", check, template)
