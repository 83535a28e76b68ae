"""Reads the parsed sentences of a problem into a story, and finds the variable that is asked for."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ..algebra import Expr
from ..lexer import Token
from ..refusals import RefusedError, unsupported
from ..syntax import Amount, Clause, Number, Part, Thing, Verb
from .ages import age
from .cast import Cast, content_words
from .ellipsis import complete, has_amount
from .frames import Frame, frame_of
from .keys import END, NO_WORDS, START, Fact, Key, Sort, Tag
from .matching import GAINS, LOSSES, by_labels, covers, fit, of_sort, overlaps, usual, verb_fit, within
from .nominals import as_clause, is_nominal
from .rates import expand, settle_samples
from .references import Term, define, reference_keys
from .statements import is_comparison, record
from .stocks import link_states, place_states
from .story import Aside, Story
from .targets import Question, target
from .totals import add_up, alternatives, in_unit, members


class Sentence(NamedTuple):
    """`parses` is empty for a sentence that no rule reads, and `stuck` is then the token where the parser stopped."""

    tokens: tuple[Token, ...]
    parses: list[tuple[Clause, ...]]
    stuck: int = 0


class Reader:
    def __init__(self, story: Story) -> None:
        self.story = story
        self.cast = Cast(story)
        self.terms: list[tuple[Fact, Term]] = []
        self.question: Question | None = None
        self.moment = 0.0

    def read(self, sentences: Sequence[Sentence]) -> Fact:
        story = self.story
        for sentence in sentences:
            self._sentence(sentence)
        if self.question is None:
            raise RefusedError("no_question", "no question", "The text asks for no amount that the reader can find.")
        settle_nouns(story)
        self._adopt_rates()
        self._merge_restatements()
        place_states(story)
        settle_samples(story, [key.sort for key in self.question.keys])
        expand(story)
        for fact, term in self.terms:
            define(story, fact, term)
        expand(story)
        story.set_aside.clear()
        for fact in story.facts:
            if fact.key.attribute == "age":
                story.relate(age(story, fact.key, fact.place), fact.value, "state", "same amount", fact.place)
        found = target(story, self.question)
        aside = set(story.set_aside)
        link_states(story)
        link_totals(story)
        story.set_aside = aside
        return found

    def _sentence(self, sentence: Sentence) -> None:
        story, tokens = self.story, sentence.tokens
        place = (tokens[0].start, tokens[-1].end)
        if not sentence.parses:
            self._aside(tokens)
            return
        parse = story.choose(sentence.parses, [f"parse {index + 1}" for index in range(len(sentence.parses))], place)
        numbered = any(
            token.number or token.is_a("vague") or token.is_a("operator") or token.text in ("?", "how", "more")
            for token in tokens
        ) or any(clause.form == "question" for clause in parse)
        try:
            clauses = complete(parse, story.lexicon)
        except RefusedError:
            if numbered:
                raise
            self._aside(tokens)
            return
        asked = next((clause for clause in clauses if clause.form == "question"), None)
        start = len(story.facts)
        when = self._when(clauses)
        for clause in clauses:
            self.moment += 1
            if clause is not asked:
                self._clause(clause, tokens, numbered, when)
        if asked:
            self._ask(asked, clauses, story.facts[start:], when)

    def _when(self, clauses: list[Clause]) -> Expr | None:
        """ "When Tom is 20" names a time, some unknown number of years from now."""
        if not any(clause.link == "when" and clause.verb and clause.verb.lemma in ("be", "turn") for clause in clauses):
            return None
        past = any(clause.verb and clause.verb.tense == "past" for clause in clauses)
        return Expr(
            "-" if past else "+",
            (self.story.variable(Key(Sort("year", dimension="time")), "the years between then and now"),),
        )

    def _aside(self, tokens: Sequence[Token], lead: bool = True) -> None:
        self.moment += 1
        self.story.asides.append(Aside(tuple(tokens), self.moment))
        if not lead:
            return
        names = [index for index, token in enumerate(tokens) if token.is_a("name")]
        for index in names:
            if index - 1 not in names:
                words = [tokens[index].text, *(tokens[index + 1].text for _ in [0] if index + 1 in names)]
                tag = self.cast.tag(Thing(" ".join(words), kind="name"))
                if index == 0 or words[0] in self.story.lexicon.genders:
                    self.cast.lead(tag)
        self.cast.things += [Thing(token.noun, plural=token.plural) for token in tokens if token.is_a("noun")]

    def _clause(self, clause: Clause, tokens: Sequence[Token], numbered: bool, when: Expr | None) -> None:
        own = [token for token in tokens if clause.place[0] <= token.start < clause.place[1]]
        if clause.form == "aside":
            self._aside(own)
            return
        counted = (
            any(
                token.number or token.is_a("vague") or token.is_a("operator") or token.text in ("more", "fewer", "less")
                for token in own
            )
            or clause.form == "fragment"
        )
        try:
            frame = frame_of(self._plain(clause), self.cast)
            changes = frame.role in (*GAINS, *LOSSES) or frame.role == "need"
            stated = counted and any(has_amount(slot.thing) for slot in frame.slots)
            facts = (
                record(frame, self.cast, self.moment)
                if frame.slots and (stated or changes or counted or numbered)
                else []
            )
        except RefusedError:
            if counted:
                raise
            facts, frame = [], None
        if (
            frame
            and counted
            and not any(has_amount(slot.thing) for slot in frame.slots)
            and any(token.is_a("operator") for token in own)
        ):
            raise unsupported("operating word without an amount", clause.place)
        if not facts or all("implied" in fact.flags for fact in facts):
            self._aside(own, lead=False)
        for fact in facts:
            if (
                any(tag.members for tag in fact.key.tags if tag.family == "time")
                and "total" not in fact.key.marks
                and not fact.key.pers
            ):
                raise unsupported("one amount for several times", clause.place)
            if when and fact.key.attribute == "age":
                fact.key = replace(fact.key, shift=when)
            if clause.form == "fragment":
                fact.flags.add("fragment")
            self._note_term(fact)

    def _plain(self, clause: Clause) -> Clause:
        """ "The price of a hat is $5" becomes "a hat costs $5"."""
        amount = next((part for part in clause.parts if part.role == "object" and part.thing), None)
        if not (
            clause.verb
            and clause.verb.lemma == "be"
            and is_nominal(clause.subject)
            and clause.subject
            and amount
            and amount.thing
        ):
            return clause
        self.cast.place = clause.place
        thing = amount.thing
        if not thing.amount and is_nominal(thing):
            raise unsupported("two named amounts", clause.place)
        inner = as_clause(clause.subject, thing, self.cast)
        verb = inner.verb or Verb("have" if inner.subject else "be")
        subject = inner.subject or (None if inner.verb else Thing("there", kind="pronoun"))
        tense = clause.verb.tense if verb.lemma in ("be", "have", "cost") else verb.tense
        parts = (
            *inner.parts,
            *(part for part in clause.parts if part is not amount),
            *([] if inner.verb else [Part("mark", "any verb")]),
        )
        return replace(
            clause,
            subject=subject,
            verb=replace(
                verb, tense=tense, marks=verb.marks | clause.verb.marks, negated=verb.negated or clause.verb.negated
            ),
            parts=parts,
        )

    def _note_term(self, fact: Fact) -> None:
        thing, story = fact.thing, self.story
        amount = thing.amount if thing else None
        if thing is None or amount is None or amount.kind == "asked":
            return
        whole = thing.whole
        if "part" in fact.flags:
            self._note_whole(fact, whole)
        if amount.kind == "number" and amount.direction and not fact.standard and self._is_further(fact, amount):
            fact.key = replace(fact.key, marks=fact.key.marks | {"further"})
            story.relate(
                fact.value, story.number(amount.number or Number(0, 0, 0)), "state", "stated amount", fact.place
            )
        elif amount.direction or amount.kind in ("scale", "rest", "even"):
            self.terms.append((fact, Term(fact.thing or thing, fact.standard, fact.key, self.cast)))

    def _note_whole(self, fact: Fact, whole: Thing | None) -> None:
        story = self.story
        while whole and whole.whole:
            whole = whole.whole
        sort = fact.key.sort
        said = story.said_sorts.get(id(fact.thing), sort)
        fact.wholesort = said
        if whole is None:
            return
        if whole.possessor or whole.head in ("his", "hers"):
            fact.whole_owner = self.cast.tag(whole.possessor or whole)
        if has_amount(whole) and whole.amount and whole.amount.number and whole.amount.kind == "number":
            known = [
                other
                for other in story.facts
                if other.thing
                and other.thing.amount
                and other.thing.amount.number
                and other.thing.amount.number.value == whole.amount.number.value
                and other.key.sort.head == said.head
                and other is not fact
            ]
            key = Key(said, owner=fact.whole_owner)
            if known:
                story.checked.add((whole.amount.number.start, whole.amount.number.end))
            elif whole.determiner:
                value = story.derive(key, story.number(whole.amount.number), "state", "stated amount", fact.place)
                story.add(Fact(key, value, fact.moment - 0.1, fact.place, whole))
            if (known or whole.determiner) and fact.thing:
                fact.thing = replace(fact.thing, whole=replace(whole, amount=None))
        relatives = [
            part.clause for part in (fact.thing.parts if fact.thing else ()) if part.role == "relative" and part.clause
        ]
        tags = [content_words(part.thing) for clause in relatives for part in clause.parts if part.thing]
        tags += [
            content_words(part.thing)
            for part in (fact.thing.parts if fact.thing else ())
            if part.word == "with" and part.thing
        ]
        tags += [
            frozenset((clause.verb.lemma,))
            for clause in relatives
            if clause.verb and clause.verb.lemma not in ("be", "have")
        ]
        fact.whole_tags = tuple(tags)

    def _is_further(self, fact: Fact, amount: Amount) -> bool:
        """Whether "3 more" adds to what there was, and is not 3 more than some earlier amount."""
        key, story = fact.key, self.story
        if amount.direction < 0 or amount.attribute or key.role in ("have", "cost"):
            return False
        alike = [
            other
            for other in story.facts
            if other.moment < fact.moment
            and other.key.verb == key.verb
            and overlaps(other.key.sort, key.sort, story.lexicon)
            and "mirror" not in other.flags
        ]
        if not alike or (
            all(other.key.owner == key.owner for other in alike)
            and not any(tag.family == "time" for tag in key.tags)
            and fact.key.sort.dimension != "money"
        ):
            return True
        return story.choose([True, False], ["that many further", "that many more than before"], fact.place)

    def _ask(self, clause: Clause, clauses: list[Clause], stated: list[Fact], when: Expr | None) -> None:
        story, cast = self.story, self.cast
        if self.question is not None:
            raise unsupported("two questions", clause.place)
        story.question = cast.place = clause.place
        self.moment += 1
        named = clause.subject
        if named and named.head == "difference":
            self._ask_difference(clause, named)
            return
        if (
            named
            and clause.verb
            and clause.verb.lemma == "be"
            and named.possessor
            and not is_nominal(named)
            and not any(part.thing and part.thing.amount and part.thing.amount.mass for part in clause.parts)
        ):
            raise unsupported("asked noun", clause.place)
        frame = frame_of(self._plain(clause), cast)
        facts = record(frame, cast, self.moment)
        asked = facts[0] if facts else None
        if (
            asked is None
            or asked.thing is None
            or asked.thing.amount is None
            or asked.thing.amount.kind != "asked"
            or len({fact.key.owner for fact in facts if fact.thing is asked.thing}) > 1
        ):
            raise unsupported("question", clause.place)
        givens = facts[1:]
        for given in givens:
            self._note_term(given)
        key = self._asked_key(asked, frame, givens, when)
        sorts = [cast.sort(replace(member, amount=asked.thing.amount)) for member in asked.thing.members] or [key.sort]
        if asked.thing.content and asked.thing.content.members:
            sorts = [replace(key.sort, content=content_words(member)) for member in asked.thing.content.members]
        if asked.thing.whole:
            story.whole_sort = cast.sort(asked.thing.whole)
        self.question = Question(frame, asked.thing, [replace(key, sort=sort) for sort in sorts], givens)
        self.question.moment = self._moment(key, clauses)
        if asked.standard and asked.standard.clause:
            self.question.compared = reference_keys(asked.standard.clause, key, cast)
            self._share_setting()

    def _share_setting(self) -> None:
        """In "more pens than Bo on Monday" the day holds for both sides."""
        question = self.question
        if question and question.compared:
            other, key = question.compared[0][0], question.keys[0]
            if (other.owner, other.sort) != (key.owner, key.sort):
                extra = tuple(tag for tag in other.tags if not any(own.family == tag.family for own in key.tags))
                question.keys = [
                    replace(one, tags=one.tags + extra, marks=one.marks | (other.marks & {"start"}))
                    for one in question.keys
                ]
                question.moment = START if "start" in other.marks else question.moment

    def _ask_difference(self, clause: Clause, named: Thing) -> None:
        first, second = named.members
        if not is_nominal(first):
            raise unsupported("difference", clause.place)
        if not is_nominal(second):
            second = replace(first, content=second) if first.content else second
        self._ask(replace(clause, subject=first), [], [], None)
        if self.question:
            self.question.compared = reference_keys(Clause(second), self.question.keys[0], self.cast)

    def _asked_key(self, asked: Fact, frame: Frame, givens: list[Fact], when: Expr | None) -> Key:
        story, key = self.story, asked.key
        sort = key.sort
        if frame.unit:
            sort = replace(sort, head=frame.unit, dimension=story.lexicon.dimension(frame.unit), mass=False)
        elif not sort.head and not sort.dimension and sort.mass:
            sort = self._open_sort(key, frame)
        if sort.dimension == "money" and key.role in ("make", "take", "sell", "buy"):
            key = replace(key, role="gain" if key.role != "buy" else "pay")
        if (
            sort.dimension == "money"
            and frame.verb.lemma == "be"
            and key.owner
            and key.owner.family == "thing"
            and "left" not in key.marks
        ):
            key = replace(key, verb="cost", role="cost")
        if sort.dimension == "time" and key.role in ("take", "pay"):
            key = replace(key, verb="spend", role="plain")
        if key.verb == "remain" or (key.verb == "leave" and frame.verb.tense == "present" and False):
            key = replace(key, verb="have", role="have", marks=key.marks | {"left"})
        if "remaining" in key.marks:
            key = replace(key, marks=key.marks - {"remaining"} | {"left"})
        ones = [
            *key.pers,
            *(
                per
                for per in asked.maybe_per
                if frame.subject is None or frame.subject.determiner == "a" or per.head != frame.subject.head
            ),
        ]
        for per in ones:
            if not any(given.key.sort.head == per.head for given in givens):
                one = Key(per, owner=key.owner if key.owner and key.owner.family == "person" else None)
                thing = Thing(per.head, amount=Amount("number", Number(1, 0, 0, "implied")))
                value = story.derive(one, Expr("1"), "state", "one of them", asked.place)
                givens.append(story.add(Fact(one, value, self.moment, asked.place, thing, flags={"asked", "implied"})))
        return replace(
            key, sort=sort, marks=key.marks | {"question"}, shift=when if when and key.attribute == "age" else key.shift
        )

    def _open_sort(self, key: Key, frame: Frame) -> Sort:
        """What "how much" or "how long" measures, where no noun says."""
        facts = [fact for fact in self.story.facts if fact.key.attribute != "age"]
        dimensions = {sort.dimension for fact in facts for sort in (fact.key.sort, *fact.key.pers)} - {""}
        asked = (
            frame.slots[0].thing
            if frame.slots[0].thing.amount and frame.slots[0].thing.amount.kind == "asked"
            else next(slot.thing for slot in frame.slots if slot.thing.amount and slot.thing.amount.kind == "asked")
        )
        attribute = asked.amount.attribute if asked.amount else ""
        if attribute == "length":
            dimension = "time" if key.role != "have" or "length" not in dimensions else "length"
        elif (
            "money" in dimensions
            and not attribute
            and (key.role in ("pay", "cost", "gain", "make", "have", "need", "transfer") or len(dimensions) == 1)
        ):
            dimension = "money"
        else:
            dimension = min(dimensions) if len(dimensions) == 1 else ""
        return Sort(dimension=dimension, mass=True)

    def _moment(self, key: Key, clauses: list[Clause]) -> float:
        """When the question is about: the start, just before some change, or the end."""
        before = [tag.head for tag in key.tags if tag.family == "before"]
        before += [clause.verb.lemma if clause.verb else "" for clause in clauses if clause.link == "before"]
        before += ["" for tag in key.tags if "before" in tag.words] + ([""] if "before" in key.marks else [])
        changes = [
            fact
            for fact in self.story.facts
            if fact.key.role in (*GAINS, *LOSSES)
            and "mirror" not in fact.flags
            and overlaps(fact.key.sort, key.sort, self.story.lexicon)
        ]
        if before and key.role == "have" and len(changes) != 1:
            raise unsupported("before one of several changes", self.story.question)
        if before and self.question and key.role == "have":
            self.question.keys = [
                replace(
                    one,
                    marks=one.marks | {"start"},
                    tags=tuple(tag for tag in one.tags if tag.family != "before" and "before" not in tag.words),
                )
                for one in self.question.keys
            ]
        elif before:
            raise unsupported("before", self.story.question)
        after = [tag.head for tag in key.tags if tag.family == "after"] + [
            clause.verb.lemma for clause in clauses if clause.link == "after" and clause.verb
        ]
        if (
            len(changes) > 1
            and any(fact.key.verb.split()[0] in after for fact in changes[:-1])
            and changes[-1].key.verb.split()[0] not in after
        ):
            raise unsupported("after one of several changes", self.story.question)
        return START if before or "start" in key.marks else END

    def _adopt_rates(self) -> None:
        """ "Ann reads twice as many pages as Tom" is per day if Tom's amount is."""
        story = self.story
        for fact, term in self.terms:
            while term.inner:
                term = term.inner
            if fact.key.pers or "part" in fact.flags or fact.key.attribute == "age":
                continue
            others = [
                other
                for other in story.facts
                if other is not fact
                and within(other.key.sort, fact.key.sort, story.lexicon)
                and verb_fit(fact.key, other, story.lexicon) == 2
                and not other.flags & {"asked", "implied"}
            ]
            if term.keys:
                others = by_labels(story, replace(term.keys[0][0], tags=()), others)
            others = [other for other in others if not any(other is host for host, _ in self.terms) or other.key.pers]
            rates = {other.key.pers for other in others}
            if len(rates) == 1 and (pers := rates.pop()) and all(per.dimension for per in pers):
                fact.key = replace(fact.key, pers=pers)
                term.keys = [[replace(key, pers=pers) for key in keys] for keys in term.keys]
                story.unknowns[fact.value.op] = story.unknown(fact.key)

    def _merge_restatements(self) -> None:
        """ "Jen has 10 more ducks than hens. She has 150 ducks" gives one amount twice."""
        story = self.story
        compared = {fact for fact, term in self.terms if not term.implicit and "part" not in fact.flags}
        vague = {fact for fact in story.facts if fact.thing and fact.thing.amount and fact.thing.amount.kind == "vague"}
        for index, later in enumerate(story.facts):
            for first in story.facts[:index]:
                if (
                    first.flags & {"merged", "mirror", "asked"}
                    or later.flags & {"merged", "mirror", "asked"}
                    or first.key.attribute == "age"
                ):
                    continue
                shares = (
                    {first, later} & {fact for fact, _ in self.terms if "part" in fact.flags}
                    and first.key.sort == later.key.sort
                    and first.is_state
                    and later.is_state
                    and (first.key.sort != (first.wholesort or later.wholesort))
                )
                if (
                    {first, later} & compared
                    or "restated" in later.flags
                    or (first in vague and first.is_state)
                    or shares
                ) and same_amount(story, first, later):
                    kept, dropped = first, later
                    if not kept.key.sort.head or kept.key.sort.mass:
                        kept.key = replace(kept.key, sort=dropped.key.sort)
                        story.unknowns[kept.value.op] = story.unknown(kept.key)
                    if not dropped.key.sort.head or dropped.key.sort.mass:
                        dropped.key = replace(dropped.key, sort=kept.key.sort)
                    dropped.flags.add("merged")
                    dropped.twin = kept
                    story.relate(kept.value, in_unit(story, dropped, kept.key), "state", "same amount", dropped.place)


def same_amount(story: Story, first: Fact, later: Fact) -> bool:
    one, other, lexicon = first.key, later.key, story.lexicon
    if "restated" in later.flags:
        return later.moment - first.moment == 1 and "implied" not in first.flags
    owners = (
        one.owner == other.owner
        or (one.owner and one.owner.same(other.owner))
        or ((one.owner is None or other.owner is None) and not one.person and not other.person)
    )
    if (
        not owners
        or one.verb != other.verb
        or [per.head for per in one.pers] != [per.head for per in other.pers]
        or (one.attribute and other.attribute and one.attribute != other.attribute)
    ):
        return False
    sorts = (within(one.sort, other.sort, lexicon) and within(other.sort, one.sort, lexicon)) or (
        (not one.sort.head or not other.sort.head or one.sort.mass or other.sort.mass)
        and overlaps(one.sort, other.sort, lexicon)
    )
    if not sorts or other.marks & {"then", "left", "further"} or ("total" in one.marks) != ("total" in other.marks):
        return False
    if not (all(fit(tag, later, lexicon) for tag in one.tags) or all(fit(tag, first, lexicon) for tag in other.tags)):
        return False
    if {tag.words for tag in one.tags if tag.family == "time"} != {
        tag.words for tag in other.tags if tag.family == "time"
    }:
        return False
    between = [
        fact
        for fact in story.facts
        if first.moment < fact.moment < later.moment
        and fact.key.role in (*GAINS, *LOSSES)
        and overlaps(fact.key.sort, one.sort, lexicon)
        and fact.key.person in (one.person, "")
    ]
    return not (
        one.role == "have"
        and (between and not other.marks & {"start"} or ("now" in other.marks and one.tense == "past"))
    )


def settle_nouns(story: Story) -> None:
    """Where a noun is first named with words that nothing contrasts with, it keeps them when named without."""
    by_head: dict[str, list[Fact]] = {}
    for fact in story.facts:
        by_head.setdefault(fact.key.sort.head, []).append(fact)
    for head, facts in by_head.items():
        first = facts[0].key.sort
        contents = {fact.key.sort.content for fact in facts} - {NO_WORDS}
        widest = max(contents, key=len, default=NO_WORDS)
        content = (
            widest
            if all(one <= widest for one in contents) and (len(contents) == 1 or first.content == widest)
            else NO_WORDS
        )
        plain = not any(
            story.lexicon.is_a(word, "contrast") or story.lexicon.is_a(word, "ordinal") for word in first.words
        )
        words = (
            first.words
            if plain
            and all(
                fact.key.sort.words <= first.words
                and ("total" not in fact.key.marks or fact.key.sort.words == first.words)
                for fact in facts
            )
            else NO_WORDS
        )
        if head and (words or content):
            story.usual[head] = Sort(head, words, content)
    for fact in story.facts:
        fact.key = replace(fact.key, sort=usual(story, fact.key.sort))
        if fact.wholesort:
            fact.wholesort = usual(story, fact.wholesort)


def link_totals(story: Story) -> None:
    """A stated total is the sum of its parts, where the story names them all."""
    for fact in list(story.facts):
        key = fact.key
        grouped = key.owner is not None and key.owner.family == "group"
        if (
            fact.parents
            or fact.flags & {"merged", "unstated", "asked", "sample"}
            or not ("total" in key.marks or grouped)
        ):
            continue
        plain = replace(key, marks=NO_WORDS)
        if key.attribute == "age":
            continue
        singles = [members(story, one, (fact,)) for one in alternatives(plain)]
        parts = [part for found in singles for part in found]
        changed = key.role == "have" and any(
            other.key.role in LOSSES or (other.key.role in GAINS and any(part.is_state for part in parts))
            for other in of_sort(story, replace(plain, owner=None))
        )
        if all(singles) and (len(parts) > 1 or (parts and parts[0].parents)) and not changed:
            whole = add_up(story, plain, parts, fact.place)
            story.relate(fact.value, in_unit(story, whole, key), "add", "stated total", fact.place)
