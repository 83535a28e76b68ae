"""Edits to a solved problem whose effect on the answer is known.

Each edit yields variants, and applies only where its wording makes the effect certain. A refusal is always allowed.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from onrecord.domain.arithmetic.certificate import Certificate
from onrecord.domain.arithmetic.checker import check

WORDS = (  # noqa: SIM905
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty"
).split()
NEW_NAMES = ("Tarek", "Miren", "Joss", "Odile", "Benno", "Sunniva", "Idris", "Kalinda")
NOT_NAMES = re.compile(
    r"\w+days?|Mrs?|Ms|Dr|I|How|What|January|February|March|April|May|June|July|August|September|October|November|December"
)
MEASURES = re.compile(
    r"(dollar|cent|second|minute|hour|day|week|month|year|\w*met(er|re)|mile|yard|inche|\w*gram|pound|ounce|ton|"
    r"\w*lit(er|re)|gallon|quart|pint|cup|time|dozen|pair|quarter|dime|nickel|pennie)s"
)
PRONOUN = re.compile(r"\b(he|she|it|him|her|his|its|they|them|their)\b", re.I)
IN_TIME = re.compile(r"\b(now|then|left|after|before|later|first|still|already|only|also|another|rest|other)\b", re.I)
ASKS_STOCK = re.compile(
    r"How many ([a-z]+s) (?:does|do) ([A-Z][a-z]+|he|she|they) have( now| left| together| altogether)?\?"
)
NEGATED = {"has": "does not have", "had": "did not have", "is": "is not", "are": "are not", "were": "were not"}
NEGATED |= {f"{verb}s": f"does not {verb}" for verb in ("buy", "give", "lose", "eat", "cost", "earn", "spend", "read")}
NEGATED |= {"bought": "did not buy", "gave": "did not give", "lost": "did not lose", "ate": "did not eat"}
CHANGES = re.compile(r"\b(buys|bought|loses|lost|eats|ate|finds|found|sells|sold|uses|used)\b")


@dataclass(frozen=True)
class Variant:
    """`answer` is the only answer allowed; None allows none. With `formula`, the equations must stay the same."""

    question: str
    answer: Fraction | None = None
    formula: bool = False


@dataclass
class Solved:
    question: str
    certificate: Certificate
    solve: Callable[[str], Certificate]

    @cached_property
    def answer(self):
        return Fraction(self.certificate.answer)

    @cached_property
    def sentences(self):
        return re.split(r"(?<=[.?!])(?<!Mr\.)(?<!Ms\.)(?<!Dr\.)(?<!Mrs\.)\s+(?=[A-Z0-9])", self.question.strip())

    @cached_property
    def item(self):
        """The plural that the question counts, unless it is a measure."""
        found = re.search(
            r"[Hh]ow many (?:more |fewer )?([a-z]+[^s\W]s) (?:does|do|did|are|were|will)\b", self.sentences[-1]
        )
        return found[1] if found and not MEASURES.fullmatch(found[1]) else None

    @cached_property
    def numbers(self):
        """Each whole number above one that the derivation took from the text, as (start, end, value)."""
        spans = {(given.span.start, given.span.end) for given in self.certificate.givens if given.span}
        return [
            (*found.span(), int(found[0]))
            for found in re.finditer(r"(?<![\d.,/:])\d+(?![\d/:]|[.,]\d)", self.question)
            if int(found[0]) > 1 and any(start <= found.start() < end for start, end in spans)
        ]

    @cached_property
    def needed(self):
        """The numbers that the answer is seen to depend on."""
        return [
            (start, end, value)
            for start, end, value in self.numbers
            if any(self.answer_with(start, end, new) not in (None, self.answer) for new in (value * 2, value + 1))
        ]

    def put(self, start, end, text):
        return f"{self.question[:start]}{text}{self.question[end:]}"

    def answer_with(self, start, end, value):
        answer = self.solve(self.put(start, end, value)).answer
        return None if answer is None else Fraction(answer)

    def answer_if_negated(self, start, end, value):
        """What the answer would be with minus this number, if it is seen to be a straight line in it."""
        for step in (1, -1, value):
            near, far = (self.answer_with(start, end, value + step * times) for times in (1, 2))
            if near is not None and far is not None and far - near == near - self.answer != 0:
                return self.answer - 2 * value * (near - self.answer) / step
        return None

    def sentence_at(self, offset):
        """The index of the sentence that holds `offset`, and where that sentence starts."""
        start = 0
        for index, sentence in enumerate(self.sentences):
            start = self.question.index(sentence, start)
            if offset < start + len(sentence):
                return index, start
            start += len(sentence)
        raise ValueError(offset)

    def before_question(self, sentence):
        return " ".join([*self.sentences[:-1], sentence, self.sentences[-1]])


def rename_people(solved):
    inside = re.findall(r"(?<=[a-z,] )[A-Z][a-z]+\b", solved.question)
    names = [name for name in dict.fromkeys(inside) if not NOT_NAMES.fullmatch(name)]
    question = solved.question
    for name, new in zip(names, NEW_NAMES, strict=False):
        if not re.search(rf"\b{name.lower()}", question):
            question = re.sub(rf"\b{name}\b", new, question)
    if question != solved.question:
        yield Variant(question, solved.answer)


def rename_items(solved):
    """Only an item that some number counts by that name: "homes" may stand for the "houses" that were counted."""
    counted = solved.item and re.search(rf"\d (\w+ )?{solved.item}\b", solved.question)
    if counted and not solved.item.endswith(("ies", "hes", "xes", "oes", "ves")):
        yield Variant(re.sub(rf"\b{solved.item[:-1]}(?=s?\b)", "trinket", solved.question, flags=re.I), solved.answer)


def swap_digits_and_words(solved):
    for start, end, value in solved.numbers:
        if value < len(WORDS) and solved.question[start - 1 : end + 1] == f" {value} ":
            yield Variant(solved.put(start, end, WORDS[value]), solved.answer)
    for given in solved.certificate.givens:
        if given.span and given.span.text.lower() in WORDS[2:]:
            digits = WORDS.index(given.span.text.lower())
            yield Variant(solved.put(given.span.start, given.span.end, digits), solved.answer)


def _is_static(sentence):
    stated = re.match(r"(There are|(?:A |An |The |Each )?\w+ (has|costs|weighs|is)) ", sentence)
    leans_on_another = re.search(
        r"\b(more|fewer|less|times|twice|half|double|triple)\b(?!.* (than|as) [A-Z])", sentence
    )
    return stated and not leans_on_another and not IN_TIME.search(sentence)


def reorder_static_facts(solved):
    facts = solved.sentences
    for at in range(len(facts) - 2):
        if all(map(_is_static, facts[: at + 2])) and not PRONOUN.search(" ".join(facts[at:]).replace("they", "")):
            yield Variant(" ".join([*facts[:at], facts[at + 1], facts[at], *facts[at + 2 :]]), solved.answer)


def add_an_unrelated_amount(solved):
    for sentence in ("Zebulon has 37 lanterns.", "Zebulon buys 13 lanterns.", "A lighthouse is 85 years old."):
        yield Variant(f"{sentence} {solved.question}", solved.answer)
        if len(solved.sentences) > 1:
            yield Variant(solved.before_question(sentence), solved.answer)
    asked = ASKS_STOCK.fullmatch(solved.sentences[-1])
    if asked and asked[2][0].isupper() and not re.search(r"\b(they|them|their)\b", solved.question, re.I):
        yield Variant(solved.before_question(f"Zebulon has 37 {asked[1]}."), solved.answer)


def use_new_numbers(solved):
    """Not in a pattern, where other numbers make another pattern."""
    if any(step.rule == "pattern" for step in solved.certificate.steps):
        return
    for start, end, value in solved.numbers:
        for new in (value * 2, value + 1):
            yield Variant(solved.put(start, end, new), formula=True)


def hide_a_given(solved):
    asked = ASKS_STOCK.fullmatch(solved.sentences[-1])
    opening = re.fullmatch(r"([A-Z][a-z]+) ha[sd] (\d+) ([a-z]+s)\.", solved.sentences[0])
    if not (asked and opening and solved.needed and solved.sentence_at(solved.needed[0][0])[0] == 0):
        return
    (item, holder, when), (owner, given, owned) = asked.groups(""), opening.groups()
    told = f"{holder.capitalize()} {'have' if holder == 'they' else 'has'} {solved.certificate.answer} {item}"
    if all(map(_is_static, solved.sentences[1:-1])):
        start, end = f"{owner} has some {owned}.", f"{told}{when}. How many {owned} does {owner} have?"
    else:
        told = f"Now {told if holder[0].isupper() else told.lower()}{when.removesuffix(' now')}."
        start, end = f"{owner} had some {owned}.", f"{told} How many {owned} did {owner} have at first?"
    yield Variant(" ".join([start, *solved.sentences[1:-1], end]), Fraction(given))


def drop_a_needed_fact(solved):
    """Only a fact that others lean on. Dropping a change, or one part of a sum, leaves another sound problem."""
    for index in sorted({solved.sentence_at(start)[0] for start, _, _ in solved.needed} - {len(solved.sentences) - 1}):
        others = solved.sentences[:index] + solved.sentences[index + 1 :]
        stated = re.match(r"(?:A |An |The |Each )?(\w+) (has|had|costs|weighs|holds|earns) ", solved.sentences[index])
        if not stated or PRONOUN.fullmatch(stated[1]):
            continue
        rest = " ".join(others)
        restated = re.search(rf"\b({stated[1]}|he|she|it) (also )?{stated[2]}\b", rest, re.I)
        named = [stated[1], *re.findall(r"(?<= )[A-Z][a-z]+", solved.sentences[index])]
        if all(re.search(rf"\b{name}", rest) for name in named) and not restated:
            yield Variant(rest)


def ask_about_an_unmentioned_item(solved):
    if solved.item:
        asked = re.sub(rf"(ow many (?:more |fewer )?){solved.item}", r"\1trombones", solved.sentences[-1])
        yield Variant(" ".join([*solved.sentences[:-1], asked]))


def insert_not(solved):
    for start, _, _ in solved.needed:
        verb = re.search(r"\b(\w+) \$?$", solved.question[:start])
        if verb and verb[1] in NEGATED:
            yield Variant(solved.put(*verb.span(1), NEGATED[verb[1]]))


def insert_some(solved):
    for start, end, value in solved.needed:
        if solved.question[start - 1 : end + 1] == f" {value} ":
            yield Variant(solved.put(start, end, "some"))


def drop_a_number(solved):
    """So "he buys 3 pens" becomes "he buys pens", and "for $3" becomes "for a certain price".

    A subject keeps its number, since "if bags weigh 24 pounds" is about any bag.
    """
    for start, end, value in solved.needed:
        following = re.match(r" ([a-z]+s)\b", solved.question[end:])
        generic = re.search(r"\b(if|where|and|that|when|[.,]) $", solved.question[:start], re.I)
        counted = following and not generic and not MEASURES.fullmatch(following[1])
        if solved.question[start - 1 : end] == f" {value}" and counted:
            yield Variant(solved.put(start, end + 1, ""))
        elif solved.question[start - 1 : end + 1] in (f"${value} ", f"${value}."):
            yield Variant(solved.put(start - 1, end, "a certain price"))


def insert_a_nonsense_verb(solved):
    asked = ASKS_STOCK.fullmatch(solved.sentences[-1])
    if not asked:
        return
    yield Variant(solved.before_question(f"Then {asked[2]} glimped 2 {asked[1]}."))
    for start, _, _ in solved.needed:
        verb = re.search(CHANGES.pattern + " $", solved.question[:start])
        if verb and asked[3] in (" now", " left"):
            yield Variant(solved.put(*verb.span(1), "glimped"))


def swap_more_and_fewer(solved):
    for start, end, value in solved.needed:
        word = re.match(r" (more|fewer|less) (?:[a-z]+ )?than ", solved.question[end:])
        if word and (predicted := solved.answer_if_negated(start, end, value)) is not None:
            swapped = "fewer" if word[1] == "more" else "more"
            yield Variant(solved.put(end + 1, end + word.end(1), swapped), predicted)


def swap_giver_and_receiver(solved):
    if not ASKS_STOCK.fullmatch(solved.sentences[-1]):
        return
    for gift in re.finditer(r"\b([A-Z][a-z]+) (gives|gave) (\d+) (\w+) to ([A-Z][a-z]+)\b", solved.question):
        if PRONOUN.fullmatch(gift[1]) or PRONOUN.search(solved.question[gift.end() :]):
            continue
        if (predicted := solved.answer_if_negated(*gift.span(3), int(gift[3]))) is not None:
            yield Variant(solved.put(*gift.span(), gift.expand(r"\5 \2 \3 \4 to \1")), predicted)


EDITS = (
    rename_people,
    rename_items,
    swap_digits_and_words,
    reorder_static_facts,
    add_an_unrelated_amount,
    use_new_numbers,
    hide_a_given,
    drop_a_needed_fact,
    ask_about_an_unmentioned_item,
    insert_not,
    insert_some,
    drop_a_number,
    insert_a_nonsense_verb,
    swap_more_and_fewer,
    swap_giver_and_receiver,
)


def verdict(solved, variant):
    """`refused`, `held`, or what went wrong."""
    result = solved.solve(variant.question)
    if result.answer is None:
        return "refused"
    if faults := check(result, variant.question):
        return f"gave a certificate that does not hold ({faults[0]}): {variant.question}"
    if variant.formula:
        same = (result.equations, result.target) == (solved.certificate.equations, solved.certificate.target)
        return "held" if same else f"gave {result.answer} by another formula: {variant.question}"
    if Fraction(result.answer) == variant.answer:
        return "held"
    allowed = "a refusal" if variant.answer is None else variant.answer
    return f"gave {result.answer}, not {allowed}: {variant.question}"
