"""Names an amount in plain English, for steps and refusals."""

import re

from ..lexicon import Lexicon, with_s
from .keys import Key, Sort

_OBJECTIVE = {"they": "them", "he": "him", "she": "her", "I": "me", "we": "us"}
_UNLED = re.compile(r"^on (?=(?:today|tonight|tomorrow|yesterday)\b|(?:last|this|next) )")
"""Times that take no preposition."""
_INTRANSITIVE = ("arrive", "depart", "plain", "progress", "other")


def describe(key: Key, lexicon: Lexicon) -> str:
    """For example "the red apples that Tom bought on Monday"."""
    owner, nouns = key.owner.text if key.owner else "", {per.head for per in key.pers}
    shown = [tag for tag in key.tags if tag.text not in ("", f"to {key.verb}") and tag.words.isdisjoint(nouns)]
    tags = list({tag.words: _UNLED.sub("", tag.text) for tag in shown}.values())
    pers = [f"per {noun(per, lexicon, plural=False)}" for per in key.pers]
    if key.shift:
        tags.append("then" if key.shift.op == "-" else "by then")
    if key.attribute or key.role == "cost":
        lead = "to" if key.role == "cost" and key.owner_family == "person" else "of"
        whose = [f"{lead} {_OBJECTIVE.get(owner, owner)}"] if owner else []
        return " ".join([f"the {key.attribute or 'cost'}", *whose, *pers, *tags])
    when = ["at first"] if "start" in key.marks else ["left"] if "left" in key.marks and key.role == "have" else []
    when = [] if key.verb == "keep" else when
    words = [f"the {noun(key.sort, lexicon)}", *pers, _doing(key, lexicon), *when, *tags]
    return " ".join(word for word in words if word)


def noun(sort: Sort, lexicon: Lexicon, *, plural: bool = True) -> str:
    if sort.dimension == "money":
        return "money"
    head = sort.head.replace("occasion", "time") or sort.dimension or "amount"
    head = lexicon.plural(head) if plural and sort.head and not sort.mass else head
    return " ".join([*sorted(sort.words), head, *(["of", sort.text] if sort.content and sort.text else [])])


def _doing(key: Key, lexicon: Lexicon) -> str:
    lemma, *particle = key.verb.split() or [""]
    owner = key.owner
    if not lemma or (owner is None and key.role == "have"):
        return ""
    if owner is None and key.role not in _INTRANSITIVE and not key.negated:
        return " ".join([lexicon.written.get((lemma, "participle"), lemma), *particle])
    plural = owner is None or owner.plural or owner.text in ("I", "you", "we")
    if key.negated:
        verb = f"did not {lemma}"
    elif key.mood:
        verb = f"{'can' if key.mood == 'can' else 'must' if key.mood == 'need' else 'would'} {lemma}"
    elif key.tense == "past":
        verb = lexicon.written.get((lemma, "past"), lemma)
    else:
        verb = {"be": "are"}.get(lemma, lemma) if plural else {"have": "has", "be": "is"}.get(lemma, with_s(lemma))
    return " ".join(["that", *([owner.text] if owner else []), verb, *particle])
