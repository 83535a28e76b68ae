"""Who each clause is about. A pronoun that could mean several people means `UNCLEAR`, which matches nobody."""

from ..lexer import Token
from ..lexicon import Lexicon
from .chunks import Chunk, Words

UNCLEAR, THEY = "?", "they"
ONLY_THEY = frozenset((THEY,))
_GENDERS = {"he": "male", "him": "male", "his": "male", "she": "female", "her": "female"}
_SPEAKERS = {"me": "i", "my": "i", "us": "we", "our": "we", "your": "you", "them": THEY, "their": THEY}


class People:
    """`genders` holds everyone met so far, and `actors` those whom the story has followed, the latest last.

    `question` is where the last sentence starts. A story that is told of "him" may name him only there.
    """

    def __init__(self, lexicon: Lexicon, question: int) -> None:
        self.lexicon, self.question = lexicon, question
        self.genders: dict[str, str] = {}
        self.actors: list[str] = []
        self._owners: dict[str, str] = {}
        self._aliases: dict[str, str] = {}
        self._subjects: list[Chunk] = []
        self._meant: dict[Words, str] = {}

    def meet(self, chunk: Chunk, besides: frozenset[str] = frozenset()) -> str:
        """The name of whoever or whatever the chunk means. Al's mother and Bo's get different names."""
        owner, who = self.owner(chunk), self._named(chunk.nouns, besides)
        if owner not in ("", UNCLEAR) and self._owners.setdefault(who, owner) != owner:
            who = f"{owner}'s {who}"
            self.genders |= {who: self._gender(chunk.head.noun)} if self.is_a_role(chunk.head) else {}
        return who

    def meet_as_subject(self, chunk: Chunk) -> str:
        who = self.meet(chunk)
        self._subjects.append(chunk)
        return who

    def owner(self, chunk: Chunk) -> str:
        return self._named(chunk.owner, frozenset((chunk.head.noun,))) if chunk.owner else ""

    def is_a_role(self, head: Token) -> bool:
        return not head.plural and bool(self._gender(head.noun) or self.lexicon.is_a(head.noun, "role"))

    def is_someone(self, who: str) -> bool:
        return who in self.genders or who in ("i", "we", "you", THEY, UNCLEAR)

    def _named(self, words: Words, besides: frozenset[str]) -> str:
        """Words mean what they meant when they were first met, whoever has turned up since."""
        if words not in self._meant:
            self._meant[words] = self._resolved(words, besides)
        return self._meant[words]

    def _resolved(self, words: Words, besides: frozenset[str]) -> str:
        head = words[-1]
        if head.text in _GENDERS:
            return self._meant_by(_GENDERS[head.text], besides)
        if head.is_a("function"):
            return _SPEAKERS.get(head.text, head.text)
        if head.is_a("name"):
            name = " ".join(word.text for word in words if word.is_a("name"))
            gender = next(filter(None, (self._gender(word.text) for word in words)), "")
            if self.actors and set(self.genders) == {gender} and head.start >= self.question:
                self._aliases[name] = gender
            if name in self._aliases:
                return self._aliases[name]
            if gender or len(words) == 1:
                self.genders.setdefault(name, gender)
            return name
        name = " ".join([*(word.text for word in words[:-1] if not word.is_a("colouring")), head.noun or head.text])
        if self.is_a_role(head):
            self.genders.setdefault(name, self._gender(head.noun))
        return f"{name}s" if head.plural else name

    def _may_be_someone(self, head: Token) -> bool:
        """No list has every trade, so the "potter" that a story opens with may be its "he"."""
        kinds = self.lexicon.kinds.get(head.noun, frozenset(("person",)))
        return not (head.plural or head.is_a("function") or kinds.isdisjoint(("person", "animal")))

    def _gender(self, word: str) -> str:
        listed = next((name for name in ("male", "female") if self.lexicon.is_a(word, name)), "")
        return listed or self.lexicon.genders.get(word, "")

    def _meant_by(self, gender: str, besides: frozenset[str]) -> str:
        """The only actor of that gender, or the one with whom the story began, if it has come back to them."""
        possible = [who for who, own in self.genders.items() if own in (gender, "") and who not in besides]
        if not possible and not besides and len(self.genders) == 1 and self.actors:
            return self.actors[0]
        if not self.genders and len(self._subjects) == 1 and self._may_be_someone(self._subjects[0].head):
            possible = [self.meet(self._subjects[0])]
        acting = [who for who in self.actors if who in possible]
        found = set(acting or [who for who in possible if self.genders.get(who)] or possible or [gender])
        if len(found) > 1 and not (acting and acting[0] == acting[-1] == self.actors[-1]):
            return UNCLEAR
        who = acting[0] if acting else found.pop()
        self.genders[who] = gender
        self.actors += [] if self.actors else [who]
        return who
