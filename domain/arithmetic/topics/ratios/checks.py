"""Sees that a ratio, its given and its question speak of the same things, in one place and at one time."""

from itertools import pairwise

from ...lexer import Token
from .mentions import Mention
from .statement import Statement
from .terms import LEFT, stems

_BEARING = ("operator", "vague", "quantifier", "period", "comparative", "mark", "day")
_OF_A_RATIO = ("ratio", "respectively", "left", "still", "remaining", "loss")
_OF_A_RATE = ("every", "each")
_OF_A_WHOLE = ("some", "a sum of", "a certain sum of", "sum", "total", "in total", "altogether", "together")
_STATING = ("be", "have", "call", "use", "require", "keep", "contain")
_USING = {"use", "need", "add"}


def require_one_story(statement: Statement, given: Mention, asked: Mention) -> None:
    _require_unlimited(statement)
    _require_a_fact(statement)
    for check in (
        _require_one_setting,
        _require_one_measure,
        _require_one_doing,
        _require_one_thing,
        _require_explained,
    ):
        check(statement, given, asked)
    if statement.marks and not (given.named and asked.named):
        _require_no_other_kind(statement, given, asked)


def _bears(word: Token) -> bool:
    return any(map(word.is_a, _BEARING)) or word.text in ("last", "next", "before", "after", "ago", "or")


def _require_unlimited(statement: Statement) -> None:
    """No word may limit the ratio to a time or to some of the things."""
    require = statement.exercise.require
    read = {*_OF_A_RATIO, *(_OF_A_RATE if statement.ratio.rate else _OF_A_WHOLE if statement.divides else ())}
    for word, following in pairwise((*statement.words, statement.words[-1])):
        require(not _bears(word) or word.text in read or (word.is_a("comparative") and word.text in statement.marks))
        require(word.text != "some" or following.is_a("noun"))
    require(sum(word.text in _OF_A_RATE for word in statement.words) <= 1)
    require(not any(word.is_a("operator") or word.text in ("not", "other", "also") for word in statement.scene))


def _require_a_fact(statement: Statement) -> None:
    """The ratio is not a wish, a forecast, or what comes of an event: "it sells cats so that the ratio is"."""
    require, ratio = statement.exercise.require, statement.ratio
    require(not any(word.text == "will" and not word.is_a("name") for word in statement.words))
    for before, word in pairwise((statement.words[0], *statement.words)):
        stating = word.verb in _STATING or word.is_a("reporting")
        if word.verb and not stating and not ratio.place[0] <= word.start < ratio.place[1]:
            nominal = word.is_a("noun") or word.is_a("ing") or (word.is_a("base") and before.is_a("noun"))
            require(not word.is_a("intending") and (nominal or ratio.rate or statement.divides or not ratio.terms))


def _require_one_setting(statement: Statement, given: Mention, asked: Mention) -> None:
    """The ratio holds only of the people and places that it names. If it names none, the given may."""
    require, stated = statement.exercise.require, Mention(statement, statement.words)
    told, wanted = (one.holders - one.explained for one in (given, asked))
    if (stated.holders or (statement.marks and statement.of_owners) or stated.says("'s")) and not statement.refers_back(
        given.words
    ):
        people = {word.text for word in statement.scene if word.is_a("name") and stated.says("he", "she", "his", "her")}
        require(told | wanted <= people)
    elif told:
        require(wanted <= told | Mention(statement, statement.scene).holders)
    pairs = pairwise((*statement.words, *given.words, *asked.words))
    names = {one.text for one, other in pairs if one.is_a("name") and not (other.is_a("name") or other.is_a("noun"))}
    require(len(names - statement.marks) <= 1 or names <= statement.stems)
    require("age" not in statement.stems or not any(one.says("was", "were", "will", "would") for one in (given, asked)))


def _require_one_measure(statement: Statement, given: Mention, asked: Mention) -> None:
    """Only what the ratio compares has a unit: not the boys' money, where it compares the boys."""
    require, lexicon = statement.exercise.require, statement.exercise.lexicon
    dimension = lexicon.dimension(given.unit)
    for name in (given.stems | asked.stems) & lexicon.dimensions.keys() - statement.attributes:
        require(not statement.attributes and not lexicon.is_a(name, "operator"))
        require(dimension == (lexicon.dimensions[name] or "length"))
        given.explained.add(name)
        asked.explained.add(name)
    if dimension == "money" and statement.divides:
        asked.explained.add("money")
    for mention in (given, asked):
        if mention.unit and not mention.thing and not statement.ratio.rate:
            shared_out = statement.divides and not statement.attributes
            require(shared_out or lexicon.dimension(mention.unit) in _dimensions(statement))


def _dimensions(statement: Statement) -> set[str]:
    """What the terms may be measured in: that of an attribute or a noun such as "time", or the bulk of "sugar"."""
    lexicon = statement.exercise.lexicon
    if statement.attributes:
        return {lexicon.dimensions[name] or "length" for name in statement.attributes}
    nouns = {"length" if word.noun == "side" else word.noun for word in statement.words}
    named = {"money" if lexicon.is_a(noun, "funds") else lexicon.dimension(noun) or noun for noun in nouns} - {""}
    counted = any(word.plural for term in statement.terms for word in term.words)
    return named if counted or statement.of_owners or statement.common else {*named, "weight", "volume"}


def _require_one_doing(statement: Statement, given: Mention, asked: Mention) -> None:
    """Where the ratio is of cats sold, the cats that a shop has are others, and so are those it needs."""
    require, lexicon = statement.exercise.require, statement.exercise.lexicon
    if statement.divides:
        require(not statement.of_owners or _USING.isdisjoint((given.stems | asked.stems) - statement.stems))
        return
    verbs = [word for word in statement.words if word.verb not in ("", *_STATING) and not word.is_a("noun")]
    doings = set(stems(verbs, lexicon)) - {LEFT, *_USING, *statement.marks}
    for mention in (given, asked):
        require(
            not (doings and mention.named and mention.says("has", "have", "had")) or mention.stems & {LEFT, *doings}
        )
    done = stems((word for word in verbs if word in statement.common and word.is_a("participle")), lexicon)
    require(
        not given.named or doings.intersection(done) <= given.stems | {"spend" if "time" in statement.stems else ""}
    )


def _require_one_thing(statement: Statement, given: Mention, asked: Mention) -> None:
    """Both clauses count the things of the ratio, and the question asks for nothing else, such as their name."""
    require, lexicon = statement.exercise.require, statement.exercise.lexicon
    sought = asked.words[1:4] if not asked.says("how") else ()
    require(not asked.says("ratio") and asked.holders.intersection(stems(sought, lexicon)) <= asked.explained)
    things = {"", *stems(statement.common, lexicon), *statement.marks}
    if statement.refers_back(given.words) or given.words == statement.words:
        things |= given.stems
    require(all(one.thing in things | (one.explained - statement.stems) for one in (given, asked)))
    require(not statement.of_owners or len({given.thing, asked.thing} - {""}) < 2)


def _require_explained(statement: Statement, given: Mention, asked: Mention) -> None:
    """Any other word that the ratio lacks must be in both clauses, and have been said before the ratio was."""
    exercise, lexicon = statement.exercise, statement.exercise.lexicon
    earlier = [word for word in exercise.story.tokens if word.end <= statement.ratio.place[1] and not _bears(word)]
    told, wanted = (set(stems(one.words, lexicon)) - one.explained - one.holders for one in (given, asked))
    exercise.require(told - _USING == wanted - _USING <= set(stems(earlier, lexicon)))
    exercise.require("add" not in told | wanted or given.unit or statement.divides)
    if told.isdisjoint(_USING) != wanted.isdisjoint(_USING) and not statement.ratio.rate:
        exercise.require(not given.says("has", "have", "had") and not asked.says("have"))


def _require_no_other_kind(statement: Statement, given: Mention, asked: Mention) -> None:
    """The terms make up the whole only if the opening names no kind beside them."""
    scene, known = statement.scene, statement.stems | given.stems | asked.stems
    listing = any(word.text in (",", "and", "or") for word in scene)
    kinds = [word for word in scene if word.plural or word.is_a("contrast") or (listing and word.is_a("noun"))]
    others = set(stems(kinds, statement.exercise.lexicon)) - known
    statement.exercise.require(not others or (not listing and others <= Mention(statement, scene).holders))
