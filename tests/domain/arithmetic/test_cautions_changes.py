import pytest

from onrecord.domain.arithmetic import solver
from onrecord.domain.arithmetic.cautions.answered import Answered
from onrecord.domain.arithmetic.cautions.changes import who_has_what_and_when
from onrecord.domain.arithmetic.lexer import sentences
from onrecord.domain.arithmetic.refusals import RefusedError
from onrecord.packs.loader import builtin_packs, read_pack

# Each problem comes with its true answer, or None where the story does not give one.
MISLEADING = [
    ("Ona has 30 figs. She eats 4 figs. A crow visits. How many figs are left?", None),
    ("Ona has 30 eggs. She sells 4 eggs and bakes bread. How many eggs are left?", None),
    ("Ona has 3 hens, 4 goats and ducks. How many animals does she have?", None),
    ("Ona has 30 tokens. She buys a kite with 4 tokens. How many tokens does she have now?", "26"),
    ("Ona had 30 points. She dropped to 4 points. How many points does she have now?", "4"),
    ("A school has 30 maps. Ona donates 4 maps. How many maps does the school have now?", "34"),
    ("Ona has 30 pens. She borrows 4 pens from Raj. How many pens does Ona own?", "30"),
    ("There are 30 kids in a camp. 4 kids join the choir. How many kids are in the camp?", "30"),
    ("Ona has 30 yams. She bakes 4 yams. How many yams are left?", "26"),
    ("Ona has $30. She saves $4. How much money does she have left?", "26"),
    ("Ona has 30 figs. She gives 4 figs to Raj. How many more figs does Ona have than Raj?", None),
    ("Ona has 30 figs. Tomorrow she will buy 4 figs. How many figs does she have now?", "30"),
    ("Ona has 30 figs. She ate 4 figs last week. How many figs does she have now?", "30"),
    ("Ona has 30 figs because she bought 4 figs. How many figs does she have now?", "30"),
    ("Ona had 30 hens last year. How many hens does Ona have now?", None),
    ("Ona had 30 figs yesterday. She bought 4 figs today. How many figs did she have yesterday?", "30"),
    ("Ona ate 3 figs. Later she ate 4 more figs. How many figs did she eat later?", "4"),
    ("Ona ran 9 laps on Friday. She ran 4 laps on Friday evening. How many laps did she run on Friday?", "9"),
    ("Ona scored 4 goals in May. By the end of the year she had scored 9 goals. How many goals did she score?", "9"),
    ("Ona sold 3 figs on Friday and 4 figs on Sunday. How many figs did she hope to sell?", None),
    ("A farm has 30 hens and 4 goats. How many animals were sold?", None),
    ("Ona earns $30 a day. How much does she save in 4 days?", None),
    ("Ona spends $30 a week on rent. How much does she spend on books in 4 weeks?", None),
    ("Ona has 3 figs. Her aunt has 4 figs. Her uncle has 5 figs. How many figs do her cousins have?", None),
    ("Ona collected 4 cans. Her team collected 30 cans. How many cans were collected in all?", "30"),
    ("9 pupils play chess and 4 pupils play golf. How many pupils play both chess and golf?", None),
    ("Ona has 4 kites. Raj sold twice as many kites as Ona. How many kites did Raj sell?", None),
    ("There are 30 geese in a pen. 4 geese leave the pond. How many geese are in the pen?", "30"),
    ("Ona has 30 figs. She eats 4 of Raj's figs. How many figs does Ona have?", "30"),
    ("Ona had 30 figs. She sold over 4 figs. How many figs does she have now?", None),
    ("Ona has 30 kites. She has bought 4 kites this month. How many kites does she have?", "30"),
]

PLAIN = [
    ("Ona has 30 figs. She eats 4 figs. How many figs are left?", "26"),
    ("Ona has 30 figs. Raj gives her 4 figs. How many figs does she have now?", "34"),
    ("Ona has 30 figs. Raj has 9 figs. Ona gives 4 figs to Raj. How many figs does Raj have now?", "13"),
    ("Ona has 30 figs. If she buys 4 more figs, how many figs will she have?", "34"),
    ("Ona sold 3 figs on Friday and 4 figs on Sunday. How many figs did she sell in all?", "7"),
    ("Ona has 4 kites. Raj has twice as many kites as Ona. How many kites do they have together?", "12"),
]


@pytest.fixture(scope="module")
def grammar():
    return solver.load_grammar([read_pack(builtin_packs()[solver.BUILTIN_GRAMMAR])])


def objection(question, certificate, grammar):
    try:
        who_has_what_and_when(Answered(question, sentences(question, grammar.lexicon), certificate))
    except RefusedError as refused:
        return refused
    return None


def answer(question, grammar):
    certificate = solver.solve(question, grammar)
    return None if certificate.answer is None or objection(question, certificate, grammar) else certificate.answer


@pytest.mark.parametrize(("question", "truth"), MISLEADING)
def test_a_misleading_problem_is_not_answered_wrongly(question, truth, grammar):
    assert answer(question, grammar) in (None, truth)


@pytest.mark.parametrize(("question", "truth"), PLAIN)
def test_a_plain_problem_is_still_answered(question, truth, grammar):
    assert answer(question, grammar) == truth


@pytest.mark.parametrize(
    ("second", "construction", "marked"),
    [
        ("Ona later finds 4 figs. A crow visits.", "remark among the facts", "A crow visits"),
        ("She got jam for 4 figs.", "number after a preposition", "for 4"),
        ("Ona will gather 4 figs.", "plan counted as done", "Ona will gather 4 figs"),
        ("Earlier she got 4 figs.", "change before the stock", "Earlier she got 4 figs"),
        ("Raj now donates 4 figs.", "direction of a change", "Raj now donates 4 figs"),
    ],
)
def test_a_derivation_that_takes_other_words_for_a_plain_gain_is_vetoed(second, construction, marked, grammar):
    """Every second sentence has its number at the same place, so one certificate fits them all."""
    story = "Ona has 30 figs. {:40} How many figs does Ona have now?"
    certificate = solver.solve(story.format("Ona buys".ljust(16) + "4 figs."), grammar)
    assert certificate.answer == "34"
    question = story.format(second)
    refused = objection(question, certificate, grammar)
    assert (refused.construction, question[slice(*refused.place)]) == (construction, marked)
