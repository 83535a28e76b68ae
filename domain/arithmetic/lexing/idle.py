"""Takes out words that operate elsewhere, in the places where they add nothing to what is said."""

from ..numerals import starts_amount
from .draft import Draft

_COMPARING = frozenset(("than", "as", "times", "twice", "half", "double", "triple", "%", "of", "that", "number"))


def _capacity(text: Draft) -> None:
    """What "can hold up to 80" can hold 80, where the question is what can be done or is needed."""
    if {"can", "could", "need", "needed"}.isdisjoint(text.sentence_before(len(text.words) - 1)):
        return
    for at in text.places("up", "maximum"):
        start, end = (at, at + 2) if text.word(at) == "up" else (at - 1, at + 2)
        worded = text.words[start:end] in (["up", "to"], ["a", "maximum", "of"])
        able = text.word(start - 2) in ("can", "could")
        if worded and able and starts_amount(text.word(end)) and text.word(start - 1) not in ("add", "go", "be"):
            text.edits |= dict.fromkeys(range(start, end), ())


def _plus(text: Draft) -> None:
    """ "35 students plus 4 adults" is a list. After a comparison or a share, "plus" may be a part of it."""
    for at in text.places("plus"):
        before = text.sentence_before(at)
        counted = starts_amount(text.word(at + 1)) and text.word(at + 1) not in ("twice", "half", "some")
        plain = not any(word in _COMPARING or "/" in word for word in before) and any(map(starts_amount, before))
        if counted and plain and text.lexicon.singular(noun := text.word(at + 2)) != noun and noun != "times":
            text.edits[at] = ("and",)


def _again(text: Draft) -> None:
    """ "Took out 35 books again" has its own number. "Half as many again" is another matter."""
    for at in text.places("again"):
        before = text.sentence_before(at)
        joints = [index for index, word in enumerate(before) if word in (",", "and", "then", "but")]
        clause = before[max(joints, default=0) :]
        if any(word[0].isdigit() for word in clause) and _COMPARING.isdisjoint(before) and text.word(at + 1) != "and":
            text.edits[at] = ()


def _enough(text: Draft) -> None:
    """To buy "enough boxes for 3 trays" is to buy the boxes for them."""
    for at in text.places("enough"):
        start = at - (text.word(at - 1) == "just")
        verb = text.lexicon.verb_forms.get(text.word(start - 1), ("",))[0]
        noun = text.noun_at(at + 1)
        asking = {"how", "what"} & set(text.sentence_before(at))
        wanted = text.word(start - 2) == "to" and text.lexicon.verb_class.get(verb) in ("buy", "make")
        if asking and wanted and noun and text.word(at + 1 + len(noun)) in ("for", "to"):
            text.edits |= dict.fromkeys(range(start, at + 1), ())


IDLE_WORDS = (_capacity, _plus, _again, _enough)
