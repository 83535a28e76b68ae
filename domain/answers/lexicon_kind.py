"""The shape and the gates of a lexicon pack."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, AliasChoices, Field, StringConstraints, ValidationError

from ..errors import excerpt
from ..packs.events import Gate
from ..packs.kinds import Checked, InvalidPackError, PackKind
from ..packs.validation import PackId, Strict, canonical_body, problems_of
from .lexicon import PackIndex
from .resolver import Resolver
from .terms import term_of, words_of

MAX_TERM_WORDS = 12
MAX_NAMED = 5


def _one_line(text: str) -> str:
    if not (line := " ".join(text.split())):
        raise ValueError("this is blank; write something or leave the key out")
    return line


def _untagged(text: str) -> str:
    if "pack-grounded" in text:
        raise ValueError('"pack-grounded" marks the tag of an answer, so a pack may not say it; reword this')
    return text


def _findable(term: str) -> str:
    if not 1 <= len(words_of(term)) <= MAX_TERM_WORDS:
        raise ValueError(f"a term is 1 to {MAX_TERM_WORDS} words of letters or digits")
    return term


Name = Annotated[str, StringConstraints(max_length=200), AfterValidator(_one_line), AfterValidator(_untagged)]
Term = Annotated[Name, AfterValidator(_findable)]
Prose = Annotated[str, StringConstraints(max_length=5000), AfterValidator(_one_line)]


class Row(Strict):
    source: Annotated[str, StringConstraints(max_length=500, strip_whitespace=True)] = ""
    attestation: Literal["attested", "secondhand", "hearsay"] = "attested"


class EntryRow(Row):
    lemma: Term
    forms: Annotated[list[Term], Field(max_length=100)] = Field(default_factory=list[str])
    pos: Name = Field("noun", validation_alias=AliasChoices("pos", "part_of_speech"))
    semantic_domains: list[Name] = Field(
        min_length=1, max_length=50, validation_alias=AliasChoices("semantic_domains", "domains")
    )
    gloss: Prose


class ChainRow(Row):
    subject: Term
    relation: Term
    object: Term


class ProcedureRow(Row):
    topic: Term
    goal: Name
    steps: Annotated[list[Annotated[Prose, AfterValidator(_untagged)]], Field(min_length=1, max_length=50)]


class LexiconPack(Strict):
    kind: Literal["lexicon"]
    id: PackId
    language: Annotated[str, StringConstraints(pattern=r"^[a-z]{2,3}(-[A-Za-z0-9]{2,8})?$")] = "en"
    description: Annotated[str, StringConstraints(max_length=2000)] = ""
    source: Annotated[str, StringConstraints(max_length=500, strip_whitespace=True)] = ""
    lexicon: list[EntryRow] = []
    chains: list[ChainRow] = []
    procedures: list[ProcedureRow] = []


def check(raw: Mapping[str, Any]) -> Checked:
    try:
        pack = LexiconPack.model_validate(raw)
    except ValidationError as error:
        raise InvalidPackError([_counted_from_one(problem) for problem in problems_of(error)]) from None
    if problems := list(_problems(pack)):
        raise InvalidPackError(problems)
    body = canonical_body(pack)
    return Checked(pack.id, body, _report(pack, PackIndex(body)))


def _counted_from_one(problem: str) -> str:
    """`lexicon.0.gloss` becomes `lexicon, row 1, gloss`, the line that an editor shows."""
    key, _, message = problem.partition(": ")
    table, *place = key.split(".", 2)
    if not place or not place[0].isdigit():
        return problem
    return f"{', '.join([table, f'row {int(place[0]) + 1}', *place[1:]])}: {message}"


def _problems(pack: LexiconPack) -> Iterator[str]:
    if not (pack.lexicon or pack.chains or pack.procedures):
        yield "lexicon: the pack is empty; put its entries in lexicon.jsonl beside the manifest"
    rows: dict[str, int] = {}
    for number, entry in enumerate(pack.lexicon, 1):
        if (first := rows.setdefault(term_of(entry.lemma), number)) != number:
            yield f'lexicon, row {number}, lemma: "{excerpt(entry.lemma)}" repeats the term of row {first}; keep one'


def _report(pack: LexiconPack, index: PackIndex) -> tuple[Gate, ...]:
    rows = (*pack.lexicon, *pack.chains, *pack.procedures)
    weak = sum(row.attestation != "attested" or not (row.source or pack.source) for row in rows)
    named = [*(end for row in pack.chains for end in (row.subject, row.object)), *(p.topic for p in pack.procedures)]
    foreign = sorted({term for term in named if Resolver([index]).resolve(term) is None})
    links = f"{len(pack.chains):,} chains and {len(pack.procedures):,} procedures"
    if foreign:
        more = f" and {len(foreign) - MAX_NAMED:,} more" if foreign[MAX_NAMED:] else ""
        links += f", which need other packs for {', '.join(foreign[:MAX_NAMED])}{more}"
    return (
        Gate("terms", f"{len(pack.lexicon):,} distinct lemmas under {len(index.entries):,} spellings"),
        Gate("sources", f"{weak:,} of {len(rows):,} rows are unsourced, secondhand or hearsay"),
        Gate("links", links),
    )


def template(pack_id: str) -> str:
    return f"""\
# A lexicon pack. Edit it, run `onrecord pack ratify` on this file, then `onrecord pack mount {pack_id}`.
# A larger one is a folder: the first keys in manifest.toml, and the rows in lexicon.jsonl, chains.jsonl and
# procedures.jsonl.
kind = "lexicon"
id = "{pack_id}"
language = "en"
description = ""
# The source of every row that names none. A row with no source at all is hedged.
source = "Team handbook"

[[lexicon]]
lemma = "churn"
# Other spellings. Case and regular plurals need none.
forms = ["customer churn", "attrition"]
pos = "noun"
semantic_domains = ["metrics.retention", "customers.loss"]
gloss = "The share of customers who leave in a period."
# attested, secondhand or hearsay
attestation = "attested"

[[lexicon]]
lemma = "outage"
semantic_domains = ["operations.incident"]
gloss = "A period in which customers cannot use the service."

# Chains answer "why" and "does" questions. Either end may be a lemma of another mounted pack.
[[chains]]
subject = "outage"
relation = "causes"
object = "churn"

# Procedures answer "how do I" questions.
[[procedures]]
topic = "churn"
goal = "measure churn"
steps = ["Count the customers at the start of the period.", "Divide those who left by that count."]
"""


KIND = PackKind("lexicon-gates-1", check, template)
