"""Reads the parsed sentences of a problem into a story, and finds the variable that is asked for."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from msgspec.structs import replace

from ..algebra import Expr
from ..lexer import Token
from ..refusals import RefusedError, ambiguous, unsupported
from ..rules.ages import YEARS_ASKED
from ..rules.likeness import ALIKE
from ..rules.revisions import REVISED
from ..syntax import Clause, Thing, has_amount, states_amount
from .clauses.ellipsis import complete
from .clauses.nominals import plain_clause
from .clauses.paraphrase import paraphrased
from .comparisons.adoption import adopt
from .comparisons.ages import YEARS, settle_ages, shift_before, when_of
from .comparisons.contrasts import require_contrast, require_division, require_full_totals, require_widest_whole
from .comparisons.definitions import define
from .comparisons.revisions import revise
from .comparisons.terms import Term, term_for
from .comparisons.wholes import note_whole
from .facts.cast import Cast
from .facts.frames import frame_of
from .facts.one_period import settle_period
from .facts.rewording import reword
from .facts.settling import link_totals, merge_restatements, name_group_members, settle_nouns
from .facts.statements import record
from .keys import CHANGES, Fact, Key
from .money.coins import value_coins
from .money.discounts import note_discount
from .questions.asking import Question, ask
from .questions.targets import target
from .rates.applying import expand
from .rates.samples import price_purchases, settle_samples
from .story import Aside, Story
from .sums.partitions import link_halves, link_listed_kinds, mark_parts, place_wholes
from .sums.stocks import link_states
from .sums.timing import place_states


class Sentence(NamedTuple):
    """`parses` is empty for a sentence that no rule reads, and `stuck` is then the token where the parser stopped."""

    tokens: tuple[Token, ...]
    parses: list[tuple[Clause, ...]]
    stuck: int = 0


class Reader:
    """One reading of a problem. `terms` are the amounts given in terms of others, to define when all facts are in.

    `said` are the clauses of the latest sentence. `years` is what "in how many years" asks for.
    """

    def __init__(self, story: Story) -> None:
        self.story = story
        self.cast = Cast(story)
        self.terms: list[tuple[Fact, Term]] = []
        self.question: Question | None = None
        self.years: Fact | None = None
        self.said: list[Clause] = []
        self.moment = 0.0

    def read(self, sentences: Sequence[Sentence]) -> Fact:
        story = self.story
        for sentence in sentences:
            self._sentence(sentence)
        if self.question is None:
            raise RefusedError("no_question", "no question", "The text asks for no amount that the reader can find.")
        for assumption in dict.fromkeys(token.assumption for token in story.tokens if token.assumption):
            story.assume(assumption)
        self._settle(self.question)
        found = self.years or target(story, self.question)
        require_contrast(story, found)
        require_division(story, found)
        require_widest_whole(story)
        aside = set(story.set_aside)
        link_states(story)
        link_totals(story)
        story.set_aside = aside
        require_full_totals(story)
        return found

    def _settle(self, question: Question) -> None:
        story = self.story
        settle_nouns(story, question.keys)
        settle_period(story, question)
        question.keys = reword(story, question.keys)
        story.wanted = list(question.keys)
        adopt(story, self.terms)
        merge_restatements(story, self.terms)
        settle_samples(story, [key.sort for key in question.keys])
        expand(story)
        if question.keys[0].is_money or question.thing.head in ("change", "profit"):
            price_purchases(story)
            expand(story)
        mark_parts(story)
        place_states(story)
        place_wholes(story)
        for fact, term in self.terms:
            define(story, fact, term)
        link_halves(story)
        link_listed_kinds(story)
        name_group_members(story)
        expand(story)
        value_coins(story, question.keys[0])
        settle_ages(story, list(self.cast.people.values()))

    def _sentence(self, sentence: Sentence) -> None:
        story, tokens = self.story, sentence.tokens
        clauses = self.said = self._clauses_of(sentence)
        if not clauses:
            self._aside(tokens)
        when = when_of(clauses, story)
        story.alike += [clause.place for clause in clauses if ALIKE in clause.parts]
        questions = [clause for clause in clauses if clause.form == "question"]
        for at, clause in enumerate(clauses):
            self.moment += 1
            if clause.form != "question":
                self._introduce(clause, [*questions, *clauses[at + 1 :]])
                self._clause(clause, tokens, when)
        for clause in questions:
            self._ask(clause, clauses, when)

    def _clauses_of(self, sentence: Sentence) -> list[Clause]:
        """The clauses of one parse. A sentence without amounts that cannot be understood has none."""
        story, (tokens, parses, _) = self.story, sentence
        if parses and not (story.facts or _bears_amounts(tokens) or parses[0][-1].form == "question"):
            parses = [min(parses, key=_length_of_subject)]
        names = [f"parse {index + 1}" for index in range(len(parses))]
        parse = story.choose(parses, names, (tokens[0].start, tokens[-1].end)) if names else ()
        try:
            return paraphrased(complete(parse, story.lexicon), self.said, story)
        except RefusedError:
            if _bears_amounts(tokens) or any(clause.form == "question" for clause in parse):
                raise
            return []

    def _introduce(self, clause: Clause, waiting: list[Clause]) -> None:
        """In "Tom had 3 left after he ate 2" a pronoun may mean Tom, though his clause is read last."""
        for other in waiting:
            if other.place[1] <= clause.place[0] and other.subject and other.subject.kind == "name":
                self.cast.lead(self.cast.tag(other.subject))

    def _aside(self, tokens: Sequence[Token]) -> None:
        """Words that are not read still introduce people and things."""
        self.story.asides.append(Aside(tuple(tokens), self.moment))
        for is_name, run in groupby(tokens, lambda token: token.is_a("name")):
            words = list(run)
            if is_name and (words[0] is tokens[0] or words[0].text in self.story.lexicon.genders):
                self.cast.lead(self.cast.tag(Thing(" ".join(word.text for word in words), kind="name")))
        for token in tokens:
            if token.is_a("noun"):
                self.cast.note(Thing(token.noun, plural=token.plural))

    def _clause(self, clause: Clause, tokens: Sequence[Token], when: Expr | None) -> None:
        own = [token for token in tokens if clause.place[0] <= token.start < clause.place[1]]
        if clause.form == "aside":
            self._aside(own)
            return
        if ALIKE in clause.parts and not states_amount(clause):
            return
        if clause.verb and clause.verb.lemma == REVISED.lemma:
            revise(clause, self.cast, self.moment)
            return
        try:
            facts = self._facts(clause, own, numbered=_bears_amounts(tokens))
        except RefusedError:
            only_some = not self.story.facts and own[-1].is_a("vague") and not _bears_amounts(own[:-1])
            if (_bears_amounts(own) and not only_some) or clause.form == "fragment":
                raise
            facts = []
        adjusts = any(one.place == clause.place for one in self.story.discounts)
        operates = adjusts or any(token.is_a("operator") for token in own)
        if all(fact.has("implied") for fact in facts) and not operates:
            self.story.asides.append(Aside(tuple(own), self.moment))
        for fact in facts:
            _require_clear_amount(self.story, fact)
            if fact.key.attribute == "age":
                fact.key = replace(fact.key, shift=when or fact.key.shift or shift_before(self.story, fact))
            self._note_term(fact)

    def _facts(self, clause: Clause, tokens: Sequence[Token], *, numbered: bool) -> list[Fact]:
        frame = frame_of(plain_clause(clause, self.cast), self.cast)
        if note_discount(frame, self.story):
            return []
        if not any(has_amount(slot.thing) for slot in frame.slots) and any(
            token.is_a("operator") and token.text != "equal" for token in tokens
        ):
            raise unsupported("operating word without an amount", clause.place)
        stated = numbered or frame.role in (*CHANGES, "need")
        return record(frame, self.cast, self.moment) if frame.slots and stated else []

    def _ask(self, clause: Clause, clauses: list[Clause], when: Expr | None) -> None:
        if self.question is not None:
            raise unsupported("two questions", clause.place)
        self.moment += 1
        if when and YEARS_ASKED in clause.parts:
            self._ask_years(clause, when)
            return
        self.question = ask(clause, clauses, when, self.cast, self.moment)
        for given in self.question.givens:
            self._note_term(given)

    def _ask_years(self, clause: Clause, when: Expr) -> None:
        """The rest of the question says what holds by then."""
        story, known = self.story, len(self.story.facts)
        story.question = clause.place
        self._clause(replace(clause, form="full"), story.tokens, when)
        if [fact.key.attribute for fact in story.facts[known:]] != ["age"]:
            raise unsupported("years until", clause.place)
        self.question = Question(Thing(), [Key(YEARS)], [])
        self.years = Fact(Key(YEARS), when.args[0], self.moment, clause.place)

    def _note_term(self, fact: Fact) -> None:
        note_whole(fact, self.cast)
        if term := term_for(fact, self.cast):
            self.terms.append((fact, term))


def _require_clear_amount(story: Story, fact: Fact) -> None:
    """Refuses "a shorter distance", "5 on Monday and Tuesday", and "3 boxes of 4 pens and 2 pens"."""
    if fact.has("implied") and not fact.key.sort.head:
        raise RefusedError("not_stated", "amount not stated", "No number is given for this amount.", fact.place)
    if any(tag.members for tag in fact.key.tagged("time")) and not fact.marked("total"):
        raise unsupported("one amount for several times", fact.place)
    priced_alone = fact.siblings and any(one.number and one.number.value == 1 for one in (fact, *fact.siblings))
    rates = [one.key.sort for one in story.facts if one.key.pers and one.bound and one.moment == fact.moment - 1]
    if fact.has("listed") and not (priced_alone or fact.key.pers) and fact.key.sort in rates:
        raise ambiguous("list after a rate", "This may be one more amount, or go with the count before it.", fact.place)


def _length_of_subject(parse: tuple[Clause, ...]) -> int:
    return len(parse[0].subject.words) if parse[0].subject else 0


def _bears_amounts(tokens: Sequence[Token]) -> bool:
    words = [token.text for token in tokens]
    comparing = not {"more", "fewer", "less"}.isdisjoint(words)
    equating = any(pair in (("as", "many"), ("as", "much")) for pair in pairwise(words))
    rest = words[:2] in (["the", "remaining"], ["the", "others"])
    counting = any(token.number or token.is_a("vague") or token.is_a("operator") for token in tokens)
    return comparing or equating or rest or counting
