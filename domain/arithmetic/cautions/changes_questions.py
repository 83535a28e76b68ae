"""Cautions about a question or comparison that concerns something other than what was worked out."""

from collections.abc import Iterator
from itertools import pairwise

from ..lexer import Token
from ..refusals import RefusedError, ambiguous
from .changes_clauses import POSSESSIVES, STATES, Outline, names_in, noun_phrase

_GENERAL_VERBS = STATES | {"cost", "do", "get", "make", "need", "pay", "spend", "take", "use"}
_STANDING = STATES | {"", "do", "keep", "live", "measure", "remain", "sit", "total", "weigh"}
_ALIKE = (
    frozenset(("buy", "charge", "cost", "order", "pay", "purchase", "spend")),
    frozenset(("catch", "collect", "earn", "find", "gather", "get", "give", "harvest", "make", "pick", "raise"))
    | {"buy", "receive", "score", "sell", "win"},
    frozenset(("bake", "build", "cook", "create", "knit", "make", "prepare", "produce", "sew")),
    frozenset(("bike", "cover", "cycle", "drive", "fly", "go", "hike", "jog", "move", "ride", "run", "swim"))
    | {"travel", "walk"},
    frozenset(("consume", "drink", "eat", "need", "put", "spend", "take", "use")),
    frozenset(("donate", "give", "hand", "lend", "send")),
)
_OBJECTS = frozenset(("her", "him", "his"))
_SOME_PEOPLE = frozenset(
    ("boy", "brother", "classmate", "cousin", "daughter", "friend", "girl", "grandparent", "man", "neighbor", "parent")
) | {"child", "sibling", "sister", "son", "student", "woman"}
_USING_UP = frozenset(("drink", "eat", "lose", "spend"))
_NEVER_IMPLIED = frozenset(("break", "donate", "drink", "eat", "lose", "read", "save", "sell", "waste", "wear", "win"))
_EXCLUDING = frozenset(("absent", "missing", "outside"))
_MEALS = frozenset(("breakfast", "dinner", "lunch", "supper"))
_GROUPS = frozenset(("class", "club", "family", "group", "school", "team"))


def _narrows(token: Token) -> bool:
    return any(map(token.is_a, ("calendar", "day", "contrast", "name", "label"))) or token.text in (
        "morning",
        "afternoon",
        "evening",
    )


def question_about_something_new(outline: Outline) -> None:
    """Nothing that the story states can fix what was spent "on shoes" if it never mentions shoes."""
    if outline.steps("pattern"):
        return
    told = [token for token in outline.tokens if token not in outline.question.tokens]
    known = {word for token in told for word in (token.text, token.noun, token.verb)} - {""}
    known |= {"new", "final"} if outline.steps("increase or decrease") else set[str]()
    assumed = " ".join(outline.certificate.assumptions).lower()
    for words in _qualifiers(outline):
        if not any({word.text, word.noun} & known or word.text in assumed for word in words):
            reason = "The question asks about this, and the problem says nothing of it."
            raise RefusedError("not_stated", "question about something new", reason, (words[0].start, words[-1].end))


def _qualifiers(outline: Outline) -> Iterator[list[Token]]:
    """The words that narrow the question down to some of the things."""
    question = outline.question
    implied = outline.steps("the rest", "complement") or outline.counts(question.tokens)
    for token in question.tokens:
        if (token.text in _EXCLUDING and not outline.steps("complement")) or (
            _narrows(token) and not (token.adjective or token.verb or implied)
        ):
            yield [token]
        following = question.after(token)
        phrase = noun_phrase(following)
        if not phrase or phrase[0] in question.verbs or (phrase[-1].is_a("time") and phrase[-1].text not in _MEALS):
            continue
        bare = following[0] is phrase[0] and not phrase[0].is_a("name")
        # A definite plural, as in "on the supplies", gathers up things that the story named one by one.
        single = not phrase[-1].plural and outline.only_adds_and_compares and not implied
        if token.text in ("on", "to", "from", "for") and (bare or single):
            yield phrase
        if token.verb == "have" and following[0].text == "a" and phrase[-1].text != "total":
            yield phrase


def overlap(outline: Outline) -> None:
    """Those who do "both" things are not the sum of those who do each, and what goes "to both" may go twice."""
    for clause in outline.clauses:
        for before, token in pairwise(clause.tokens):
            if token.text != "both" or not any(other.text == "and" for other in clause.after(token)):
                continue
            if clause is outline.question:
                unsafe = before in clause.verbs and before.verb not in ("do", "be", "have") and _asks_who(outline)
            else:
                unsafe = before.is_a("preposition") or before in clause.verbs
            if unsafe:
                reason = '"Both" may mean an overlap, a sum, or the same amount twice.'
                raise ambiguous("both", reason, (token.start, clause.place[1]))


def _asks_who(outline: Outline) -> bool:
    return "many" in outline.question.words and not outline.question.words & {"do", "does", "did", "will"}


def comparison_across_deeds(outline: Outline) -> None:
    """Selling "twice as many as Mia" is about what Mia sold, and not about what she has."""
    for clause in outline.statements:
        if len(clause.tokens) < 2 or clause.tokens[-2].text not in ("as", "than") or not clause.tokens[-1].is_a("name"):
            continue
        standard = clause.tokens[-1].text
        told = [
            other
            for other in outline.statements
            if outline.counts(other.tokens) and any(token.text == standard for token in outline.subject_of(other))
        ]
        held = {other.verb in STATES for other in told}
        if held == {True} and clause.verb not in STATES and all(other.verb == "have" for other in told):
            reason = "This compares two deeds, and the problem says only what the other person has."
            raise RefusedError("not_stated", "comparison across deeds", reason, clause.place)


def question_about_some_of_them(outline: Outline) -> None:
    """Neither "her parents" nor "the girls" need be everyone in the story."""
    told = {token.noun for clause in outline.statements for token in clause.tokens}
    owners = {outline.subject_of(clause) for clause in outline.counted}
    for before, token in pairwise(outline.question.tokens):
        people = token.plural and token.noun in _SOME_PEOPLE
        roles = any(owner and owner[-1].is_a("role") and owner[-1].noun != token.noun for owner in owners)
        mixed = token.noun not in ("child", "friend", "student") or roles
        picked = before.text in POSSESSIVES or (
            before.text == "the" and token.noun not in told and len(owners) > 2 and mixed
        )
        named = any(names_in(owner) and not any(word.text in POSSESSIVES for word in owner) for owner in owners)
        if people and picked and named and outline.totals and "and" not in outline.question.words:
            reason = "The problem does not show which of its people these are."
            raise ambiguous("question about some of them", reason, (before.start, token.end))


def total_of_other_people(outline: Outline) -> None:
    """What is asked of one person does not include what another has or does."""
    asked = outline.question.names
    if not asked or outline.question.words & {"and", "they"}:
        return
    sums = [total.terms for total in outline.totals if total.is_answer and outline.only_adds_and_compares]
    sums += [[term for term in stock.changes if term.clause.verb == outline.question.verb] for stock in outline.stocks]
    subjects = {name for clause in outline.statements for name in names_in(clause.subject)}
    for term in (term for terms in sums for term in terms):
        doers = names_in(outline.subject_of(term.clause))
        if doers and asked <= subjects and not (doers | term.clause.names) & asked and not term.clause.words & _OBJECTS:
            reason = "The question asks about one person, and this amount is another's."
            raise ambiguous("total of other people", reason, term.clause.place)


def member_and_group(outline: Outline) -> None:
    """What Ed's class collected may include what Ed collected."""
    for total in outline.totals:
        subjects = [outline.subject_of(term.clause) for term in total.terms]
        groups = [subject for subject in subjects if subject and subject[-1].noun in _GROUPS]
        if groups and any(subject and subject[-1].is_a("name") for subject in subjects):
            reason = "The group's amount may already include the amount of one of its members."
            raise ambiguous("member and group", reason, (groups[0][0].start, groups[0][-1].end))


def total_without_a_sum(outline: Outline) -> None:
    """A question that says "altogether" expects something to be put together."""
    together = outline.asks("total")
    gathers = outline.totals or outline.stocks or outline.steps("sum of parts", "rate times count", "stated total")
    if together and not gathers and outline.steps("comparison") and outline.only_adds_and_compares:
        reason = "The question asks for a total, and the answer would be a single amount."
        raise RefusedError("open_sum", "total without a sum", reason, outline.question.place)


def remainder_without_a_loss(outline: Outline) -> None:
    """A question about what is left expects something to have gone."""
    remains = outline.asks("left") or outline.question.verb in ("remain", "stay")
    lessens = any(set(equation.right) & set("-/") for equation in outline.certificate.equations)
    if remains and outline.stocks and not lessens and not outline.steps("remainder", "the rest", "part of a whole"):
        reason = "The question asks what is left, and as the problem was read nothing is taken away."
        raise ambiguous("remainder without a loss", reason, outline.question.place)


CHECKS = (
    question_about_something_new,
    overlap,
    comparison_across_deeds,
    question_about_some_of_them,
    total_of_other_people,
    member_and_group,
    total_without_a_sum,
    remainder_without_a_loss,
)
