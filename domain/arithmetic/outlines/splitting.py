"""Splits a sentence's chunks into clauses, and gives each its verb and its subject."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from ..lexer import Token
from ..lexicon import Lexicon
from ..refusals import unsupported
from .chunks import Chunk
from .clauses import AMOUNTS, RELATIVE, Clause
from .verbs import Verb, is_verb, main_verb

_LISTING = frozenset((",", "and", "but", "then", "while", ";"))
_HELPERS = ("do", "does", "did")
_SUBJECTS = ("he", "she", "they", "we", "i", "there")


def clauses_of(chunks: Sequence[Chunk], sentence: int, lexicon: Lexicon) -> list[Clause]:
    clauses = _joined([Clause(links, run, sentence) for links, run in _pieces(chunks, lexicon)], lexicon)
    for clause in clauses:
        clause.subject = _own_subject(clause, clause.verb) if clause.verb else []
    for at, clause in enumerate(clauses):
        previous = clauses[at - 1] if at else None
        if clause.verb is None and any(chunk.kind != "asked" for chunk in clause.amounts):
            _take_the_verb(clause, previous, clauses[at + 1 :])
        elif clause.verb and not clause.subject and not clause.says("there"):
            _take_the_subject(clause, clause.verb, previous, clauses[at + 1 :])
    return clauses


def _pieces(chunks: Sequence[Chunk], lexicon: Lexicon) -> Iterator[tuple[frozenset[str], list[Chunk]]]:
    """The runs between commas and linking words, each with those before it. A new subject needs no comma."""
    links: set[str] = set()
    run: list[Chunk] = []
    for at, chunk in enumerate(chunks):
        linking = _is_a_link(chunks, at)
        if run and (linking or (_opens_a_clause(chunks, at) and _is_a_clause(run, lexicon))):
            yield frozenset(links), run
            unmarked_relative = not linking and links <= _LISTING - {"while"} and chunk.kind != "asked"
            links, run = {"that"} if unmarked_relative else set[str](), []
        if linking:
            links.add(chunk.word)
        if not linking or chunk.word in ("then", "after", "before", "since"):
            run.append(chunk)
    if run:
        yield frozenset(links), run


def _is_a_link(chunks: Sequence[Chunk], at: int) -> bool:
    """The "that" of "how many is that" is none, nor is the "and" of "how many did Al and Bo sell"."""
    chunk, before = chunks[at], chunks[max(at - 2, 0) : at]
    helped = len(before) == 2 and before[1].kind == "thing" and (before[0].is_a("modal") or before[0].word in _HELPERS)
    if (chunk.word == "and" and helped and any(one.kind == "asked" for one in chunks[:at])) or (
        chunk.word == "that" and before[-1:] and before[-1].word == "is"
    ):
        return False
    return chunk.word in (",", ";", ":", "?", *RELATIVE) or chunk.is_a("link")


def _opens_a_clause(chunks: Sequence[Chunk], at: int) -> bool:
    chunk = chunks[at]
    following = next((one for one in chunks[at + 1 :] if not (one.is_a("mark") or one.is_a("harmless"))), None)
    subject = (chunk.says(*_SUBJECTS) and len(chunk.tokens) == 1) or (chunk.is_someone and chunk.head.is_a("name"))
    finite = following is not None and any(map(following.is_a, ("past", "present", "modal")))
    return chunk.kind == "asked" or (subject and finite)


def _is_a_clause(run: list[Chunk], lexicon: Lexicon) -> bool:
    """ "After selling some" is one. "How many did" and "to free up space" are not."""
    verb = main_verb(run, lexicon) if any(is_verb(run, at) for at in range(len(run))) else None
    fronted = run[0].is_a("preposition") and run[0].word not in ("after", "before")
    return verb is not None and not fronted and not (verb.at == len(run) - 1 and verb.plain in ("do", "have", "be"))


def _joined(pieces: list[Clause], lexicon: Lexicon) -> list[Clause]:
    """A piece with no verb and no amount of its own belongs to a neighbour: "On Monday,", "Al and", "and Bo"."""
    clauses: list[Clause] = []
    waiting: Clause | None = None
    for own, following in zip_longest(pieces, pieces[1:]):
        piece = own
        if waiting:
            links = waiting.links | (own.links - _LISTING)
            piece, waiting = Clause(links, [*waiting.chunks, _joint(own), *own.chunks], own.sentence), None
        piece.verb = _verb_of(piece, lexicon)
        fronted = following and all(map(piece.lead, piece.amounts)) and not clauses
        timed = clauses and piece.links <= {"after", "before"} and piece.links
        if piece.verb or (piece.amounts and not (fronted or timed)):
            clauses.append(piece)
        elif following and (not clauses or _looks_ahead(piece, following)):
            waiting = piece
        elif clauses:
            clauses[-1].chunks += [_joint(piece), *piece.chunks]
        else:
            clauses.append(piece)
    return clauses


def _joint(piece: Clause) -> Chunk:
    """Stands for the comma or the "and" between two pieces of one clause."""
    start = piece.chunks[0].tokens[0].start
    text = "and" if "and" in piece.links else "then" if piece.chunks[0].is_a("link") else ","
    return Chunk("word", tokens=(Token(text, start, start, frozenset((text, "<link>"))),))


def _verb_of(piece: Clause, lexicon: Lexicon) -> Verb | None:
    """The "playing" of "and 4 girls playing" only describes a member of a list."""
    verb = main_verb(piece.chunks, lexicon)
    counted = verb and any(chunk.kind in AMOUNTS for chunk in piece.chunks[: verb.at])
    return None if verb and not verb.finite and counted else verb


def _looks_ahead(piece: Clause, following: Clause) -> bool:
    adverbial = bool(piece.chunks[0].word) and following.links <= {",", "then"}
    return adverbial or len(piece.links) > 1 or not piece.links <= _LISTING | {"after", "before"}


def _own_subject(clause: Clause, verb: Verb) -> list[Chunk]:
    """The last noun phrases before the verb that no preposition governs. In a question they follow the helper."""
    chunks = clause.chunks[: verb.at]
    start = verb.first if any(chunk.kind in ("thing", "each") for chunk in chunks[verb.first :]) else 0
    subject: list[Chunk] = []
    for at, chunk in enumerate(chunks):
        timed = chunk.kind in ("thing", "each") and chunk.head.is_a("time")
        if at < start or chunk.word or timed or (chunk.kind == "each" and subject) or clause.lead(chunk):
            continue
        listed = subject[-1:] == chunks[at - 2 : at - 1] and chunks[at - 1].word in ("and", ",")
        subject = [*subject, chunk] if listed else [chunk]
    if any(chunk.word == "and" for chunk in chunks):
        return subject
    # In "Ann, the baker of the town, made 9" the rest only describes Ann.
    return (
        subject[:1]
        if len(subject) == 2 and subject[0].head.is_a("name") and not subject[1].is_someone
        else subject[-1:]
    )


def _take_the_verb(member: Clause, previous: Clause | None, later: list[Clause]) -> None:
    """From the list that it continues, as in "has 3 pens and 4 cups", or opens, as in "3 pens and 4 cups fell"."""
    listed = previous is not None and previous.verb is not None and member.links <= _LISTING
    head = previous.main if previous and listed else next((one for one in later if one.verb), None)
    if head is None and previous is None and not later:
        return
    if head is None or not head.amounts:
        raise unsupported("outline", member.place)
    member.head, member.verb, first = head, head.verb, member.chunks[0]
    if any(chunk.kind in AMOUNTS for chunk in head.subject):
        member.subject = member.amounts[:1]
    else:
        member.subject = [first] if _is_another_subject(first, head) else head.subject


def _is_another_subject(first: Chunk, head: Clause) -> bool:
    """The Bo of "Al has 3 and Bo 4", but not the hat of "Al bought a cap for $3 and a hat for $4"."""
    has_an_object = any(not lead and not chunk.is_someone for lead, chunk in head.phrases) or any(
        one.kind == "amount" and first.head.plural for one in head.chunks
    )
    return first.kind == "thing" and not first.head.is_a("time") and (first.is_someone or not has_an_object)


def _take_the_subject(clause: Clause, verb: Verb, previous: Clause | None, later: list[Clause]) -> None:
    """A relative clause is about the phrase before it. A second verb shares the first one's subject and helpers."""
    if previous is None:
        clause.subject = later[0].subject if later and not verb.finite else []
    elif clause.is_relative:
        clause.subject = [chunk for chunk in previous.chunks if not chunk.word][-1:]
    else:
        clause.subject = previous.subject
        if previous.verb and verb.at == verb.first and clause.chunks[verb.at].is_a("base"):
            clause.verb = verb._replace(mood=previous.verb.mood, tense=previous.verb.tense)
