"""Problems whose wording invites a wrong derivation. Each is answered rightly or refused."""

import pytest

from onrecord.domain.arithmetic import solver
from onrecord.domain.arithmetic.gates.cautions import require_safe
from onrecord.domain.arithmetic.lexer import sentences
from onrecord.domain.arithmetic.refusals import RefusedError
from onrecord.packs.loader import builtin_packs, read_pack

NO_ANSWER = [
    "Omar has y stamps. He buys 9 stamps. How many stamps does he have?",
    "Lena has 48 pets. 25% of them are dogs, a portion are cats, and the rest are mice. How many mice does she have?",
    "Omar drove 70 miles on Monday and some miles on Friday. How many miles did he drive?",
    "Lena has white, pink and blue hats. She has 6 white hats and 7 pink hats. How many hats does she have?",
    "Lena has 5 goats and 4 cows. Each goat eats 3 carrots. How many carrots do her animals eat?",
    "Omar has 30 apples. He eats 4 apples. He bakes a pie. How many apples are left?",
    "Omar buys 4 lamps for $15 each. There is a shipping fee. How much does he pay?",
    "Omar buys 4 lamps. Lamps used to cost $15 each. How much does he pay?",
    "Omar spent $9 on a kite and $4 on a drum. How much did he spend on socks?",
    "Lena earns $14 an hour. She danced for 3 hours. How much did she earn?",
    "There are 6 vases. One vase has 5 roses. How many roses are there?",
    "A ferry has 3 decks. Each deck can hold 70 people. How many people are on the ferry?",
    "Lena has 35 beads. She has 7 cousins. How many beads does each cousin have?",
    "There are 14 white candles and 9 pink candles. How many candles are left?",
    "Omar buys a desk for $90. How much did he pay for everything?",
    "Omar had 15 figs. He ate over 4 figs. How many figs does he have now?",
    "Omar pays $3 per pound for plums. He buys 4 pounds of figs. How much does he pay?",
    "Small mugs cost $4. Omar buys 5 large mugs. How much does he pay?",
    "Lena earns $45 a week. How much does she save in 3 weeks?",
]
ONE_ANSWER = [
    ("There are 9 bowls. There are 70 fish in a museum. Each bowl has 4 fish. How many fish are in the bowls?", "36"),
    ("Lena has 6 kites. Omar has 5 kites. The record is 80 kites. How many kites do they have together?", "11"),
    ("Lena buys 3 kites for $8 each. Last year the price was $5. How much does she spend?", "24"),
    ("Omar pays $3 per game. He plays 5 games. His cousin plays 2 games. How much does Omar pay?", "15"),
    ("A mug costs $4. A jug costs $9. Omar buys 3 mugs. How much does Omar spend?", "12"),
    ("Omar buys 3 mugs for $4 each. He looks at a $25 clock. How much does he pay?", "12"),
    ("Omar bought a kite for $17. He paid $17 in cash. How much did he spend?", "17"),
    ("Rolls cost $5 a dozen. Lena buys 36 rolls. How much does she pay?", "15"),
    ("A pack of 8 cups costs $4. Lena needs 20 cups. How much will she spend?", "12"),
    (
        "Lena folds 3 shirts per minute. She folds for 9 minutes and sings for 4 minutes. How many does she fold?",
        "27",
    ),
    ("Omar has 4 bags of plums and 3 bags of figs. Each bag has 6 plums. How many plums does he have?", "24"),
    ("Lena earns $9 an hour. She works 6 hours a day, 4 days a week. How much does she make in a day?", "54"),
    (
        "Lena digs a pit in 12 hours. Omar digs a pit in 4 hours. How many hours do they take to dig a pit together?",
        "3",
    ),
    ("Omar plants a bush every 4 meters along a 24 meter path. How many bushes does he plant?", "7"),
    ("Lena shares 30 figs equally among herself and 5 friends. How many figs does each person get?", "5"),
    ("Lena earns $80. She saves $30 and spends the rest. How much does Lena spend?", "50"),
    ("Omar has 40 cups. 15 are white and the rest are blue. 6 cups are small. How many cups are blue?", "25"),
]
PLAIN = [
    ("A mug costs $4. A jug costs $9. Omar buys 3 mugs and 2 jugs. How much does Omar spend?", "30"),
    ("Lena earns $14 an hour. She works 3 hours. How much does she earn?", "42"),
    ("Lena shares 35 beads equally among 7 cousins. How many beads does each cousin get?", "5"),
    ("Omar has 40 cups. 15 are white and the rest are blue. How many cups are blue?", "25"),
]


@pytest.fixture(scope="module")
def grammar():
    return solver.load_grammar([read_pack(builtin_packs()[solver.BUILTIN_GRAMMAR])])


def answered(question, grammar):
    certificate = solver.solve(question, grammar)
    try:
        if certificate.answer is not None:
            require_safe(question, sentences(question, grammar.lexicon), certificate)
    except RefusedError:
        return None
    return certificate.answer


@pytest.mark.parametrize("question", NO_ANSWER)
def test_a_problem_that_lacks_an_amount_is_refused(grammar, question):
    assert answered(question, grammar) is None


@pytest.mark.parametrize(("question", "answer"), ONE_ANSWER)
def test_misleading_wording_is_never_answered_wrongly(grammar, question, answer):
    assert answered(question, grammar) in (None, answer)


@pytest.mark.parametrize(("question", "answer"), PLAIN)
def test_plain_wording_of_the_same_kinds_is_still_answered(grammar, question, answer):
    assert answered(question, grammar) == answer
