"""A sum over a kind, such as "fruit", takes in all that is of that kind, and nothing else."""

from ..lexicon import Lexicon
from ..meaning.keys import Fact, Sort
from ..meaning.questions.scope import said_of
from ..meaning.sums.matching import is_way_of, within
from ..refusals import RefusedError, ambiguous
from .derivation import Derivation, forms


def require_kinds(derivation: Derivation) -> None:
    _require_known_kinds(derivation)
    _require_no_kind_left_out(derivation)
    _require_nested_kinds(derivation)
    _require_all_of_the_kind(derivation)


def _require_known_kinds(derivation: Derivation) -> None:
    """A sum over a kind, such as "insects", may not pass over things that the pack does not place."""
    lexicon = derivation.story.lexicon
    for key, members in derivation.story.sums:
        deeds = {fact.key.verb for fact in members}
        if lexicon.is_a(key.sort.head, "general") and key.verb != "have" and {key.verb} < deeds:
            reason = "Not all of these may be among the things asked about."
            raise ambiguous("total of other deeds", reason, derivation.story.question)
        if key.sort.head not in lexicon.categories or all(fact.key.sort.head == key.sort.head for fact in members):
            continue
        verbs = {fact.key.verb for fact in members if not fact.parents}
        for fact in derivation.used:
            sort = fact.key.sort
            placed = sort.dimension or fact.key.pers or fact.has("asked") or within(sort, Sort(key.sort.head), lexicon)
            if fact.key.verb in verbs and not placed and "question" in key.marks:
                reason = f"Whether these are {lexicon.plural(key.sort.head)} is general knowledge. A pack can teach it."
                raise RefusedError("world_knowledge", "unlisted kind", reason, fact.place)


def _require_no_kind_left_out(derivation: Derivation) -> None:
    """Beside ham and cheese, turkey is "food" too. A sum over a kind leaves out only what is known to be another."""
    story, lexicon = derivation.story, derivation.story.lexicon
    kinds = {word for key in story.wanted for word in (key.sort.head, *key.sort.content)}
    kinds = (kinds | {token.noun for token in derivation.asking[:4] if token.plural}) & lexicon.categories
    for members in (derivation.stated, *(members for _, members in story.sums)):
        gathered = [one for one in members if not kinds <= {one.key.sort.head, *one.key.sort.content}]
        gathered = [one for one in gathered if any(_is_of(lexicon, one, kind) for kind in kinds)]
        counts = [one.parents[0] for one in story.facts if one.has("product")]
        peers = [one for one in story.facts if any(_is_a_peer(one, mate) for mate in gathered) and one not in counts]
        for fact in peers:
            if not any(_is_of(lexicon, fact, kind) or _is_outside(lexicon, fact, kind) for kind in kinds):
                raise ambiguous("kind left out", "These may be of the kind that is asked about.", fact.place)


def _is_of(lexicon: Lexicon, fact: Fact, kind: str) -> bool:
    return any(lexicon.is_kind_of(noun, kind) for noun in (fact.key.sort.head, *fact.key.sort.content))


def _is_a_peer(fact: Fact, member: Fact) -> bool:
    one, other = fact.key, member.key
    told_alike = (one.verb, one.owner, one.pers) == (other.verb, other.owner, other.pers)
    told_alike = told_alike and one.tagged("time", "place") == other.tagged("time", "place")
    measured_alike = one.sort.dimension == other.sort.dimension and bool(one.sort.content) == bool(other.sort.content)
    return told_alike and measured_alike and not (fact.parents or fact.has("implied", "asked", "merged", "part"))


def _is_outside(lexicon: Lexicon, fact: Fact, kind: str) -> bool:
    """A frog is no bird. Other kinds have no such sharp bounds: a muffin may be a dessert, and a worm a bug."""
    living = any(lexicon.is_kind_of(kind, realm) for realm in ("animal", "person")) and kind not in ("bug", "pet")
    return living and fact.key.sort.head in lexicon.kinds.keys() | lexicon.categories


def _require_nested_kinds(derivation: Derivation) -> None:
    """Whoever writes "3 birds and 4 storks" does not count storks as birds."""
    for key, members in derivation.story.sums:
        counted = [
            fact
            for fact in members
            if (fact.number or fact.has("product")) and not fact.has("part") and fact in derivation.used
        ]
        named = {fact.key.verb for fact in counted if fact.key.sort.head == key.sort.head}
        for fact in counted:
            if key.sort.head in derivation.story.lexicon.kinds.get(fact.key.sort.head, ()) and fact.key.verb in named:
                raise ambiguous("kind beside its own kind", "These may or may not be meant to count.", fact.place)


def _require_all_of_the_kind(derivation: Derivation) -> None:
    """What is spent "on food" or "exercising" takes in no ticket and no reading, unless the story says so."""
    story, lexicon, told = derivation.story, derivation.story.lexicon, forms(derivation.telling)
    members = derivation.asked.parents if derivation.asked.has("sum") else ()
    verbs = {member.key.verb for member in members}
    for token in (token for token in derivation.asking if told.isdisjoint((token.noun, token.verb))):
        of_the_kind = {any(lexicon.is_kind_of(word, token.noun) for word in said_of(one)) for one in members}
        mixed = token.noun in lexicon.categories and len(of_the_kind) > 1
        other_deeds = len(verbs) > 1 and not all(is_way_of(verb, token.verb, lexicon) for verb in verbs)
        if mixed or (token.is_a("ing") and other_deeds):
            raise ambiguous("total of other kinds", "Not all of these may be what is asked about.", story.question)
