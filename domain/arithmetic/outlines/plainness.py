"""Whether the words around an amount can be kept as a mere set: none of them may take the amount for its own."""

from ..lexicon import Lexicon
from .amounts import Amount
from .chunks import Chunk
from .verbs import is_verb

_FOLLOWING = ("preposition", "particle", "mark", "harmless", "day", "period", "link", "comparative")
_MEASURING = ("cost", "pay", "spend", "earn", "weigh")
_CLOSING = ("than", "worth", "all")
_UNSETTLED = (
    "usually",
    "normally",
    "always",
    "typically",
    "regularly",
    "generally",
    "or",
    "as well",
    "like",
    "as",
    "'d",
)


def is_plainly_told(amount: Amount, lexicon: Lexicon) -> bool:
    """Not so in "he was sent 2 bikes", "gives 6 cows water", "Al and his 4 friends" or "2 pens on Mondays"."""
    clause = amount.clause
    at = clause.chunks.index(amount.chunk)
    weekly = any(token.plural and lexicon.is_a(token.noun, "calendar") for token in clause.tokens)
    rough = amount.number is not None and any(chunk.is_a("rough") for chunk in clause.chunks)
    company = any(chunk.word in ("and", "all") for chunk in clause.chunks[max(at - 2, 0) : at]) and not amount.lead
    listing = any(chunk.word == "and" for chunk in clause.chunks[:at])
    excluding = amount.chunk.kind == "asked" and (listing or clause.says("outside", "without"))
    turned = amount.verb.passive and not (amount.is_subject or amount.lead)
    return not (weekly or rough or company or turned or excluding or _is_unsettled(amount)) and _ends_plainly(amount)


def _is_unsettled(amount: Amount) -> bool:
    """A habit, a choice, a lack or a likeness. The verb "like" and the "as" of "as prizes" are none of these."""
    clause = amount.clause
    roles = {
        one.word
        for one in clause.chunks
        if one.word == "as" and clause.after(one)[:1] and clause.after(one)[0].head.plural
    }
    words = {chunk.word for chunk in clause.chunks} - roles - {amount.verb.plain}
    lacking = amount.number is not None and clause.tokens[-1].text in ("short", "missing")
    return lacking or not words.isdisjoint(_UNSETTLED) or any(chunk.word in ("'d", "'s") for chunk in clause.chunks)


def _ends_plainly(amount: Amount) -> bool:
    after = amount.clause.after(amount.chunk)
    if not after:
        return True
    if amount.chunk.kind == "asked":
        bare = amount.chunk.says("what") and len(amount.chunk.tokens) == 1
        return amount.verb.plain in _MEASURING if bare else after[0].word not in ("and", ",")
    if amount.dimension == "money" and (after[0].word == "off" or any(one.says("change") for one in after[:2])):
        return False
    if after[0].word == "of":
        return any(chunk.kind == "amount" for chunk in after[1:3])
    each_of = (
        amount.lead == "of"
        and amount.clause.subject[-1:] == [one for one in amount.clause.chunks if one.kind == "each"] != []
    )
    return each_of or (amount.is_subject and amount.clause.head is None) or _may_follow(after[0], amount)


def _may_follow(chunk: Chunk, amount: Amount) -> bool:
    if chunk.kind == "thing":
        return chunk.head.is_a("time") or chunk.head.adjective is not None or chunk.says("he", "she", "they")
    if is_verb([chunk], 0) and not chunk.is_a("mark"):
        return bool(amount.noun) and (chunk.is_a("ing") or (amount.is_state and chunk.is_a("participle")))
    return chunk.kind == "each" or chunk.word in _CLOSING or any(map(chunk.is_a, _FOLLOWING))
