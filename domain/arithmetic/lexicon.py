"""The words of one or more grammar packs, indexed for the reader."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

VOWELS = "aeiou"


class Unit(NamedTuple):
    """`size` of the `base` unit make one of this. Only units with the same base convert."""

    dimension: str
    base: str
    size: Fraction


class Adjective(NamedTuple):
    """`direction` is 1 for "older" and -1 for "younger"."""

    attribute: str
    direction: int


class Lexicon:
    """Later packs add to earlier ones, and their class for a verb or definition of a unit wins."""

    def __init__(self, bodies: Sequence[Mapping[str, Any]]) -> None:
        self.verb_class = {word: name for name, word in _listed(bodies, "verbs")}
        self.synonyms = {word: name for name, word in _listed(bodies, "synonyms")}
        self.marks = {word: name for name, word in _listed(bodies, "marks")}
        self.genders = {word: name for name, word in _listed(bodies, "names")}
        self.periods: dict[str, str] = _merged(bodies, "periods")
        self.opposites: dict[str, str] = _merged(bodies, "opposites")
        self.opposites |= {other: word for word, other in self.opposites.items()}
        self.plurals: dict[str, str] = _merged(bodies, "plurals")
        self.singulars = {plural: word for word, plural in self.plurals.items()}
        self.words = _grouped(_listed(bodies, "words"))
        self.classes = _grouped((word, name) for name, word in _listed(bodies, "words"))
        self.broader = _grouped(_listed(bodies, "broader"))
        self.kinds = _ancestors(_grouped((word, name) for name, word in _listed(bodies, "subtypes")))
        self.categories = frozenset(name for name, _ in _listed(bodies, "subtypes"))
        self.units = resolve_units(_merged(bodies, "units"))
        self.unit_openers = frozenset(unit.split()[0] for unit in self.units if " " in unit)
        self.irregular: dict[str, str] = _merged(bodies, "forms")
        self.verb_forms = self._conjugate()
        self.written = {
            (verb, form): word for word, (verb, forms) in reversed(self.verb_forms.items()) for form in forms
        }
        self.dimensions: dict[str, str] = {}
        self.attribute_nouns: dict[str, str] = {}
        self.adjectives: dict[str, Adjective] = {}
        self.comparatives: dict[str, Adjective] = {}
        for name, attribute in _merged(bodies, "attributes").items():
            self._add_attribute(name, attribute)
        self.phrases = self._phrases()

    def is_a(self, word: str, word_class: str) -> bool:
        return word_class in self.classes.get(word, ())

    def is_kind_of(self, noun: str, kind: str) -> bool:
        return noun == kind or kind in self.kinds.get(noun, ())

    def dimension(self, noun: str) -> str:
        """What a unit measures, or nothing for a noun that is counted."""
        return self.units[noun].dimension if noun in self.units else ""

    def ratio(self, unit: str, other: str) -> Fraction | None:
        """How many of `other` make one `unit`, where a definition says so."""
        one, two = self.units.get(unit), self.units.get(other)
        return one.size / two.size if one and two and one.base == two.base else None

    def singular(self, word: str) -> str:
        if word in self.singulars:
            return self.singulars[word]
        if word in self.plurals or len(word) < 3 or not word.endswith("s") or word.endswith(("ss", "us", "is")):
            return word
        if word.endswith("ies") and len(word) > 4:
            return word[:-3] + "y"
        return word[:-2] if word.endswith(("sses", "shes", "ches", "xes", "zzes")) else word[:-1]

    def plural(self, noun: str) -> str:
        return self.plurals.get(noun) or with_s(noun)

    def _add_attribute(self, name: str, attribute: Mapping[str, Any]) -> None:
        self.dimensions[name] = attribute.get("dimension", "")
        self.attribute_nouns |= dict.fromkeys(attribute.get("nouns", ()), name)
        for side, direction in (("more", 1), ("less", -1)):
            for plain, comparative in attribute.get(side, {}).items():
                self.adjectives[plain] = self.comparatives[comparative] = Adjective(name, direction)

    def _conjugate(self) -> dict[str, tuple[str, frozenset[str]]]:
        """Each written form of a verb, with its plain form and the forms it can be."""
        table: dict[str, tuple[str, frozenset[str]]] = {}
        for verb in sorted({phrase.split()[0] for phrase in self.verb_class}):
            for word, form in _forms(verb, self.irregular.get(verb)):
                known, forms = table.get(word, (verb, frozenset[str]()))
                if known == verb:
                    table[word] = (verb, forms | {form})
        return table

    def _phrases(self) -> dict[str, list[tuple[str, ...]]]:
        """Entries of several words, by their first word, longest first."""
        entries = [tuple(entry.split()) for entry in (*self.classes, *self.marks) if " " in entry]
        table: dict[str, list[tuple[str, ...]]] = {}
        for entry in sorted(entries, key=lambda words: (-len(words), words)):
            table.setdefault(entry[0], []).append(entry)
        return table


def with_s(word: str) -> str:
    if word.endswith("y") and word[-2:-1] not in VOWELS:
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "sh", "ch", "x", "z")) or word in ("go", "do") else "s")


def resolve_units(definitions: Mapping[str, str]) -> dict[str, Unit]:
    """Follows each definition down to a base unit. One that never reaches a base is left out."""
    units = {name: Unit(text, name, Fraction(1)) for name, text in definitions.items() if not text[:1].isdigit()}
    for _ in definitions:
        known = len(units)
        for name, text in definitions.items():
            size, _, other = text.partition(" ")
            other = (
                other
                if other in definitions
                else {"feet": "foot", "inches": "inch"}.get(other, other.removesuffix("s"))
            )
            if name not in units and other in units:
                units[name] = units[other]._replace(size=Fraction(size) * units[other].size)
        if len(units) == known:
            break
    return units


def _forms(verb: str, irregular: str | None) -> Iterator[tuple[str, str]]:
    if verb == "be":
        yield from (("be", "base"), ("been", "participle"), ("being", "ing"), ("was", "past"), ("were", "past"))
        yield from (("is", "present"), ("are", "present"), ("am", "present"))
        return
    yield from ((verb, "base"), (verb, "present"), ("has" if verb == "have" else with_s(verb), "present"))
    stems = [verb[:-1] if verb.endswith("e") and not verb.endswith("ee") else verb]
    if len(verb) > 2 and verb[-1] not in VOWELS + "wxy" and verb[-2] in VOWELS and verb[-3] not in VOWELS:
        one_syllable = sum(letter in VOWELS for letter in verb) == 1
        stems = [verb + verb[-1]] if one_syllable else [verb, verb + verb[-1]]
    yield from ((stem + "ing", "ing") for stem in stems)
    if irregular:
        yield from ((irregular.split()[0], "past"), (irregular.split()[-1], "participle"))
        return
    for stem in stems:
        past = stem[:-1] + "ied" if with_s(stem).endswith("ies") else stem.removesuffix("e") + "ed"
        yield from ((past, "past"), (past, "participle"))


def _listed(bodies: Sequence[Mapping[str, Any]], key: str) -> Iterator[tuple[str, str]]:
    for body in bodies:
        for name, words in sorted(body.get(key, {}).items()):
            yield from ((name, word) for word in words)


def _merged(bodies: Sequence[Mapping[str, Any]], key: str) -> dict[str, Any]:
    return {name: value for body in bodies for name, value in sorted(body.get(key, {}).items())}


def _grouped(pairs: Iterator[tuple[str, str]]) -> dict[str, frozenset[str]]:
    groups: dict[str, set[str]] = {}
    for name, member in pairs:
        groups.setdefault(name, set()).add(member)
    return {name: frozenset(members) for name, members in groups.items()}


def _ancestors(parents: Mapping[str, frozenset[str]]) -> dict[str, frozenset[str]]:
    table: dict[str, frozenset[str]] = {}
    for word, found in parents.items():
        while (wider := found.union(*(parents.get(kind, ()) for kind in found))) != found:
            found = wider
        table[word] = found
    return table
