"""Cause and verification, from ratified chains. A chain is followed one hop, and never back to where it has been."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from .conversation import Conversation
from .draft import Draft, domains, left_out, tag
from .intent import Reading
from .lexicon import Chain, Entry
from .resolver import Piece, Resolver
from .small_words import GRAMMAR_WORDS, LIGHT_WORDS
from .terms import stem, words_of

MAX_TERMS = 8
MAX_CHAINS = 200
"""The most terms of one question, and chains of one term, that are weighed."""
_SYNONYMS = {stem(word): stem(same) for word, same in (("need", "require"), ("depend", "require"), ("lead", "cause"))}
_BRINGS_ABOUT = {stem(word) for word in ("cause", "produce", "create", "build", "ground", "prompt", "yield", "enable")}


class Link(Struct, frozen=True):
    """A chain with both ends resolved."""

    subject: Entry
    chain: Chain
    object: Entry

    @property
    def verbs(self) -> set[str]:
        """Empty for a relation such as "is a kind of", which only classifies."""
        words = [word for word in words_of(self.chain.relation) if word not in GRAMMAR_WORDS]
        return {_sense(word) for word in words} if set(words) - {"kind", "type", "sort"} else set()

    def named_by(self, pieces: Sequence[Piece]) -> bool:
        asked = {_sense(word) for piece in pieces for word in piece.text.split()}
        return self.verbs <= asked if self.verbs else asked <= {_sense(word) for word in LIGHT_WORDS}

    def explains(self, entry: Entry) -> bool:
        """Whether it says where `entry` comes from: something brings it about, or it requires something."""
        if entry == self.object:
            return bool(self.verbs & _BRINGS_ABOUT)
        return stem("require") in self.verbs

    def follows_from(self, entry: Entry) -> bool:
        return entry == self.subject and bool(self.verbs & _BRINGS_ABOUT)

    def covers(self, piece: Piece) -> bool:
        return piece.entry in (self.subject, self.object) or _sense(piece.text) in self.verbs


def cause(reading: Reading, resolver: Resolver, conversation: Conversation) -> Draft | None:
    pieces = resolver.scan(reading.subject)
    wants_origin = reading.form.endswith("origin")
    candidates = [
        (topic, link)
        for piece in _terms(pieces, 1)[:MAX_TERMS]
        if (topic := piece.entry)
        for link in _links(topic, resolver)
        if link.verbs and (not reading.form.startswith("named") or _fits(link, topic, pieces, wants_origin))
    ]
    if not candidates:
        return None

    def merit(candidate: tuple[Entry, Link]) -> tuple[int, bool, bool]:
        topic, link = candidate
        right_end = topic == (link.object if wants_origin else link.subject)
        return sum(map(link.covers, pieces)), not _unmet(reading, topic, link), right_end

    topic, link = max(candidates, key=merit)
    return _draft(topic, "", _followed(link, resolver), pieces, _unmet(reading, topic, link))


def between(first: Entry, second: Entry, resolver: Resolver) -> Draft | None:
    """The chain that joins two terms, whichever way it runs."""
    for link in _links(first, resolver):
        if {link.subject, link.object} == {first, second}:
            return replace(_draft(first, "", [link], ()), covered=2)
    return None


def verification(reading: Reading, resolver: Resolver, conversation: Conversation) -> Draft | None:
    """It states the chain rather than yes or no, so a question put in the negative cannot be misread."""
    pieces = resolver.scan(reading.subject)
    terms = _terms(pieces, 2)
    if len(terms) < 2 or (subject := terms[0].entry) is None:
        return None
    others = {piece.entry for piece in terms[1:]}
    links = _links(subject, resolver)
    outward = [link for link in links if link.subject == subject]
    for link in outward:
        rest = [piece for piece in pieces if piece.entry not in (link.subject, link.object)]
        if link.object in others and link.named_by(rest):
            return _draft(subject, "a ratified chain says that ", _followed(link, resolver), pieces)
    target = terms[-1].entry
    paths = [[link] for link in links if target in (link.subject, link.object) and target != subject]
    paths += [[link, hop] for link in outward for hop in _hops(link, resolver) if hop.object == target]
    if not paths:
        return None
    draft = _draft(subject, "no ratified chain says exactly that; what is ratified is that ", paths[0], pieces)
    if draft.uncovered or len(paths[0]) > 1:
        return draft
    # "Does truth reveal light" has every word of a chain, which still grounds only its two terms.
    return replace(draft, covered=2, uncovered=("how they are related",))


def _unmet(reading: Reading, topic: Entry, link: Link) -> tuple[str, ...]:
    """The end of the chain that was asked for, if this link is not about it."""
    if reading.form == "origin" and not link.explains(topic):
        return ("its cause",)
    return ("its effect",) if reading.form == "effect" and not link.follows_from(topic) else ()


def _terms(pieces: Sequence[Piece], needed: int) -> list[Piece]:
    """A light word such as "thing" is a term only where the others are too few."""
    known = [piece for piece in pieces if piece.entry]
    weighty = [piece for piece in known if not piece.light]
    return weighty if len(weighty) >= needed else known


def _sense(word: str) -> str:
    return _SYNONYMS.get(stem(word), stem(word))


def _fits(link: Link, topic: Entry, pieces: Sequence[Piece], wants_origin: bool) -> bool:
    """For "what reveals truth" and "what does light reveal", which name the relation and leave one end open."""
    return link.named_by(pieces) and topic == (link.object if wants_origin else link.subject)


def _links(entry: Entry, resolver: Resolver) -> list[Link]:
    """A chain counts only while both of its ends are mounted."""
    links: list[Link] = []
    for chain in resolver.chains(entry)[:MAX_CHAINS]:
        start, end = resolver.resolve(chain.subject), resolver.resolve(chain.object)
        if start and end and start != end and entry in (start, end):
            links.append(Link(start, chain, end))
    return links


def _hops(link: Link, resolver: Resolver) -> list[Link]:
    return [hop for hop in _links(link.object, resolver) if hop.subject == link.object and hop.object != link.subject]


def _followed(link: Link, resolver: Resolver) -> list[Link]:
    """A weakly attested hop is left out, since it would hedge an answer that did not need it."""
    return [link, *[hop for hop in _hops(link, resolver) if hop.chain.attestation == "attested"][:1]]


def _draft(topic: Entry, lead: str, path: list[Link], pieces: Sequence[Piece], unmet: tuple[str, ...] = ()) -> Draft:
    steps = ", which ".join(f"{link.chain.relation} {link.object.lemma} ({domains(link.object, 1)})" for link in path)
    entries = tuple(dict.fromkeys((topic, path[0].subject, *(link.object for link in path))))
    chains = tuple(link.chain for link in path)
    covered = [piece for piece in pieces if any(link.covers(piece) for link in path)]
    return Draft(
        text=f"{topic.lemma} — {tag([*entries, *chains])}: {lead}{path[0].subject.lemma} {steps}.",
        entries=entries,
        asserts=chains,
        covered=len(covered),
        uncovered=left_out(piece for piece in pieces if piece not in covered) + unmet,
    )
