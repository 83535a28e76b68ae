"""The things that a question names are the story's own. This rests on the words alone, so it holds for every reader."""

from collections.abc import Sequence
from itertools import dropwhile, pairwise, takewhile

from ..lexer import Token
from ..lexicon import Lexicon
from ..refusals import ambiguous
from .derivation import forms, is_someone, place_of

Tokens = Sequence[Token]
_POINTING = ("the", "his", "her", "their", "its")
_PROVIDING = frozenset(("need", "require", "fill", "use", "make", "buy", "take"))
_NO_GOODS = ("time", "function", "collective", "general", "portion", "funds")


def require_the_same_things(sentences: Sequence[Tokens], lexicon: Lexicon) -> None:
    question = dropwhile(lambda token: token.text not in ("how", "find", "calculate", "what"), sentences[-1])
    asking = list(takewhile(lambda token: token.text not in ("if", "?"), question))
    if not asking or any(token.number for token in asking):
        return
    told = [[one for one in tokens if not asking[0].start <= one.start < asking[-1].end] for tokens in sentences]
    telling = [token for sentence in told for token in sentence]
    if words := _goods_not_told(telling, asking, lexicon):
        raise ambiguous("untold premise", "This asks about things that the problem does not tell of.", place_of(words))
    for sentence in (one for one in told if any(token.number for token in one)):
        if words := _one_of_a_kind(sentence, telling, asking) or _a_relatives(sentence, telling, asking):
            reason = "This may be about another one than is asked about."
            raise ambiguous("amount of a narrower kind", reason, place_of(words))


def _goods_not_told(telling: Tokens, asking: Tokens, lexicon: Lexicon) -> Tokens:
    """The boxes needed "for the pears", or the money "to buy the drum", where there were only apples or a kite."""
    asked = forms(asking)
    if _PROVIDING.isdisjoint(asked):
        return ()
    told = forms(telling)
    told |= {kind for word in told for kind in lexicon.kinds.get(word, ())}
    priced = "cost" in told and "much" in asked
    for at, noun in enumerate(asking[4:], 4):
        if not noun.is_a("noun") or noun.is_a("unit") or any(lexicon.is_a(noun.noun, one) for one in _NO_GOODS):
            continue
        lead, phrase = _phrase_of(asking[: at + 1])
        colours = {token.text for token in phrase[:-1] if lexicon.is_a(token.text, "colour")}
        if {noun.noun, *colours} <= told or any(token.noun in told for token in asking[at + 1 : at + 2]):
            continue
        goods = noun.plural or lexicon.is_a(noun.noun, "substance")
        bought = lead in ("afford", "buy") or (lead == "for" and priced)
        if (goods and lead) or (bought and phrase[0].text in (*_POINTING, "a", "an")):
            return phrase
    return ()


def _phrase_of(tokens: Tokens) -> tuple[str, Tokens]:
    """The link or the verb of purpose that leads to the last word, and the words after it: "for", "the ripe pears"."""
    for at in range(len(tokens) - 2, 1, -1):
        token = tokens[at]
        if tokens[at - 1].text == "to" and token.verb:
            return token.verb, tokens[at + 1 :]
        if token.text in ("for", "of", "will", "would", "do", "can"):
            return token.text, tokens[at + 1 :]
        if token.is_a("preposition") or token.verb in _PROVIDING:
            break
    return "", tokens[-1:]


def _one_of_a_kind(sentence: Tokens, telling: Tokens, asking: Tokens) -> Tokens:
    """What "the smallest table" or "the head table" seats does not say how many tables it takes."""
    counted = {noun.noun for many, noun in pairwise(asking) if many.text == "many" and noun.plural}
    for at in range(len(sentence) - 3):
        the, which, noun, verb = sentence[at : at + 4]
        opens = the.text in _POINTING and (at == 0 or sentence[at - 1].text in ("if", "and", "but", ","))
        one = noun.noun in counted and not noun.plural and not which.number and which.text not in ("average", "same")
        acts = not verb.is_a("name") and (verb.verb or verb.is_a("modal"))
        if opens and one and acts and sum(token.text == which.text for token in (*telling, *asking)) == 1:
            return the, noun
    return ()


def _a_relatives(sentence: Tokens, telling: Tokens, asking: Tokens) -> Tokens:
    """The price of "his sister's trip" is not that of "his trip", nor of one that was told of before."""
    for his, who, mark, noun in zip(sentence, sentence[1:], sentence[2:], sentence[3:], strict=False):
        if his.text in ("his", "her") and is_someone(who) and mark.text == "'s" and who.noun not in forms(asking):
            earlier = forms(token for token in telling if token.start < sentence[0].start)
            leads = {one.text for one, two in pairwise(asking) if two.text == noun.text}
            if (his.text in leads or ("the" in leads and noun.noun in earlier)) and who.noun not in earlier:
                return his, noun
    return ()
