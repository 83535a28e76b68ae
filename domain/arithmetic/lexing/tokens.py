"""A token, and every role that a word can play according to the pack."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from ..lexicon import Adjective, Lexicon
from ..numerals import NUMBER_WORDS
from ..syntax import Number

CLOSED = frozenset(
    ("preposition", "particle", "link", "modal", "day", "vague", "function", "quantifier", "operator", "harmless")
)
_OF_EVERY_FORM = frozenset(("intending", "succeeding", "reporting", "two-object"))
_PUNCTUATION = frozenset((*",;:?-()'$%*_[]#", "'d"))
"""Any other sign, and any numeral that cannot be read, may stand for an amount."""


class Token(Struct, frozen=True, cache_hash=True):
    """`labels` are what a rule can match: the word itself and its classes, as `<noun>`. `value` is the
    meaning of a mark, period or currency. `assumption` is stated in any answer that reads the token."""

    text: str
    start: int
    end: int
    labels: frozenset[str]
    noun: str = ""
    plural: bool = False
    verb: str = ""
    value: str = ""
    number: Number | None = None
    adjective: Adjective | None = None
    assumption: str = ""

    def is_a(self, word_class: str) -> bool:
        return f"<{word_class}>" in self.labels


def word_token(text: str, start: int, end: int, lexicon: Lexicon) -> Token:
    """The token of a word or sign, before its neighbours are looked at."""
    return replace(_entry(text, lexicon), start=start, end=end)


@lru_cache(maxsize=8192)
def _entry(text: str, lexicon: Lexicon) -> Token:
    if text not in lexicon.verb_forms and text not in lexicon.classes and not text[0].isalpha() and text != "'s":
        understood = text in _PUNCTUATION or (text[0].isdigit() and ":" in text)
        return Token(text, 0, 0, frozenset((text,) if understood else (text, "<operator>")))
    singular = lexicon.singular(text)
    noun = lexicon.synonyms.get(singular, singular)
    classes = set(lexicon.classes.get(text, ()))
    verb, forms = lexicon.verb_forms.get(text, ("", frozenset[str]()))
    adjective = lexicon.adjectives.get(text) or lexicon.comparatives.get(text)
    tables = {"mark": lexicon.marks, "period": lexicon.periods, "comparative": lexicon.comparatives}
    classes |= {name for name, table in tables.items() if text in table}
    closed = bool(classes & {*CLOSED, *tables}) or text == "'s" or text in NUMBER_WORDS
    if text in lexicon.adjectives:
        classes.add("adjective")
    if verb and "operator" not in classes:
        classes |= {"verb", *forms, *_OF_EVERY_FORM.intersection(lexicon.classes.get(verb, ()))}
    if text in ("home", "back", "outside", "inside") or not (closed or "ordinal" in classes) or text == "second":
        classes |= _noun_classes(noun, verb, forms, lexicon)
    if not classes & {"operator", "quantifier", "vague", "period", "comparative"} and text not in NUMBER_WORDS:
        classes.add("plain")
    labels = frozenset((text, *(f"<{name}>" for name in classes)))
    plural = singular != text or lexicon.plurals.get(text) == text
    value = lexicon.marks.get(text) or lexicon.periods.get(text, "")
    return Token(text, 0, 0, labels, noun, plural, verb, value, adjective=adjective)


def _noun_classes(noun: str, verb: str, forms: frozenset[str], lexicon: Lexicon) -> set[str]:
    """A word that is also a verb is a noun only where no reading takes it for the verb."""
    classes = {name for name, holds in (("unit", noun in lexicon.units), ("time", lexicon.is_a(noun, "time"))) if holds}
    if not verb:
        return classes | {"noun"}
    if (forms & {"present", "ing"} and not lexicon.is_a(verb, "only-verb")) or lexicon.is_a(noun, "mostly-noun"):
        classes.add("verbal-noun")
    return classes
