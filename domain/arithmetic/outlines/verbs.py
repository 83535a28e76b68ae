"""Finds the main verb among the chunks of a clause, past its helpers: "did not manage to sell"."""

from collections.abc import Sequence
from typing import NamedTuple

from ..lexer import Token
from ..lexicon import Lexicon
from .chunks import Chunk

_MOODS = {"can": "can", "could": "can", "must": "need", "should": "need", "need": "need", "have": "need"}
_FINITE = ("past", "present")


class Verb(NamedTuple):
    """`at` is the index of the main verb's chunk, and `first` that of its first helper.

    `mood` is empty for what happens, else can, need or wish. `role` is the verb's class, or empty if no pack has it.
    """

    lemma: str
    role: str
    first: int
    at: int
    particle: str = ""
    mood: str = ""
    tense: str = "present"
    passive: bool = False
    finite: bool = True
    ongoing: bool = False

    @property
    def plain(self) -> str:
        """The verb without its particle."""
        return self.lemma.partition(" ")[0]


def main_verb(chunks: Sequence[Chunk], lexicon: Lexicon) -> Verb | None:
    """The first finite verb, else the first participle or "-ing" form."""
    verbs = [at for at, chunk in enumerate(chunks) if is_verb(chunks, at) or chunk.is_a("modal")]
    finite = [at for at in verbs if _is_finite(chunks, at)]
    if chunks[0].is_a("preposition") and chunks[0].word not in ("after", "before"):
        finite = [at for at in finite if _follows_a_subject(chunks, at)] or finite
    first = next(iter(finite or [at for at in verbs if at == 0 or chunks[at - 1].word != "to"]), None)
    if first is None:
        return None
    opener = chunks[first].tokens[0]
    tense = "future" if opener.text in ("will", "would") else "past" if opener.is_a("past") else "present"
    verb = Verb("", "", first, first, tense=tense, finite=bool(finite))
    for at in (at for at in verbs if at > first):
        if (helped := _helped(verb, chunks, at)) is None:
            break
        verb = helped
    return _with_sense(verb, chunks, lexicon)


def is_verb(chunks: Sequence[Chunk], at: int) -> bool:
    """The "left" of "had 3 left" is no verb, as that of "3 people left" is."""
    chunk = chunks[at]
    if chunk.word == "left":
        return not any(one.tokens[0].verb in ("have", "be") and one.word for one in chunks[:at])
    return chunk.is_a("verb") or (chunk.is_a("guessed") and chunk.word != "able")


def _is_finite(chunks: Sequence[Chunk], at: int) -> bool:
    before = chunks[at - 1] if at else None
    governed = before is not None and before.is_a("preposition")
    return not governed and (chunks[at].is_a("modal") or any(map(chunks[at].is_a, _FINITE)))


def _follows_a_subject(chunks: Sequence[Chunk], at: int) -> bool:
    """In "For the school bake sale Al made 9", only "made" does."""
    before = [chunk for chunk in chunks[:at] if not _is_an_adverb(chunk)]
    return len(before) > 2 and before[-1].word in ("", "there") and not before[-2].is_a("preposition")


def _helped(verb: Verb, chunks: Sequence[Chunk], at: int) -> Verb | None:
    """The verb moved on to the one at `at`, if the one so far only helps it."""
    helper, token = chunks[verb.at].tokens[0], chunks[at].tokens[0]
    between = [chunk for chunk in chunks[verb.at + 1 : at] if not _is_an_adverb(chunk)]
    words = [chunk.tokens[-1].text for chunk in between]
    inverted = verb.at == verb.first and any(chunk.kind == "asked" for chunk in chunks[: verb.at])
    if words[-1:] == ["to"] and token.is_a("base"):
        linked = len(words) == 1 or (words[-2] == "able" and helper.verb == "be" and (len(words) == 2 or inverted))
        return _before_to(verb._replace(at=at), helper) if linked else None
    if between and not (inverted and between[0].kind != "word"):
        return None
    if helper.is_a("modal") or helper.verb == "do":
        return verb._replace(at=at, mood=_MOODS.get(helper.text, verb.mood))
    if token.is_a("ing") and (helper.verb == "be" or helper.verb in ("start", "begin", "keep", "continue")):
        return verb._replace(at=at)
    if helper.verb in ("be", "get") and token.is_a("participle"):
        return verb._replace(at=at, passive=True)
    if helper.verb != "have" or not token.is_a("participle"):
        return None
    unreal = (
        verb.at > verb.first and chunks[verb.first].word != "will" and not any(one.kind == "asked" for one in chunks)
    )
    return verb._replace(at=at, tense="past", mood="wish" if unreal else verb.mood)


def _is_an_adverb(chunk: Chunk) -> bool:
    return chunk.is_a("harmless") or chunk.is_a("mark") or chunk.word in ("not", "all", "both") or chunk.says("each")


def _before_to(verb: Verb, helper: Token) -> Verb | None:
    """What one "managed to" do is done. What one "wants to" or "has to" do is not."""
    if helper.text == "going":
        return verb._replace(tense="future")
    if helper.is_a("succeeding") or helper.verb == "be":
        return verb
    return verb._replace(mood=_MOODS.get(helper.verb, "wish")) if helper.is_a("intending") else None


def _with_sense(verb: Verb, chunks: Sequence[Chunk], lexicon: Lexicon) -> Verb | None:
    """A particle follows the verb, or its object: "gave away 3", "gave 3 away"."""
    token = chunks[verb.at].tokens[0]
    if not token.verb:
        return None
    lemma = lexicon.synonyms.get(token.verb, token.verb)
    after = [*chunks[verb.at + 1 : verb.at + 4], None, None, None]
    words = [chunk.word for chunk in after if chunk]
    if (lemma in ("start", "begin") and "with" in words[:2]) or (
        token.text.startswith("end") and words[:2] == ["up", "with"]
    ):
        return verb._replace(lemma="have", role="have", particle="with")
    particle = after[0].word if after[0] and (after[0].is_a("particle") or after[0].word in ("into", "onto")) else ""
    if after[0] and not after[0].word and after[1] and after[1].is_a("particle"):
        governs = after[2] is not None and not after[2].word and after[1].word != "off"
        particle = "" if governs else after[1].word
    if f"{lemma} {particle}" in lexicon.verb_class and (lemma, particle) != ("come", "in"):
        lemma = f"{lemma} {particle}"
    role = "have" if lemma in ("be", "remain") else lexicon.verb_class.get(lemma, "")
    return verb._replace(lemma=lemma, role=role, particle=particle, ongoing=token.is_a("ing"))
