import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from onrecord.domain.classification.style import normalize

PHRASINGS = [
    line.split("\t") for line in (Path(__file__).parent / "phrasings.tsv").read_text(encoding="utf-8").splitlines()
]
REASONS = [
    "My sister needs me, and I can't leave her alone.",
    "It is not safe.",
    "The rules don't allow it",
    "I want to win. Second place pays 1,000.50 less!",
    "That is what we have always done.",
]
UNTOUCHED = """
I don't think it is safe
I'm not sure it is safe
I'm not sure that the bridge will hold
I doubt that he will pay
I doubt it's fair, but the rules are the rules
I am not convinced that it works
Nobody believes that he is guilty
I don't know him
I don't know anyone there, but I like the city
I know the owner
I know how to fix it
I go with my gut, and it works
It is wrong, and I won't do it
It's not right, but it pays
I could be fired, but it is my duty
I might lose, but I want to try
I'm no thief, but I was hungry
I'm not sure about the risk, but the pay is good
I wasn't sure, so I took the safe one
I want to be sure, and it costs little
I need certainty, and this gives it
I like to be certain, but it is slow
I want to make sure that she is safe
It is a sure thing, but it pays less
It is certain, but the amount is small
The outcome is not certain
The gain is certain and the loss is unlikely
A certain amount beats a likely one
The answer is no, and she knows why
I believe in God
I believe in myself, and it shows
I believe her
I have faith, and it guides me
I think about my children
I say what I think
It costs more than I think
I want to think for myself, and school forbids it
I want to rely on myself and draw my own plans
I make up my own mind, and nobody owns me
I feel guilty because it is my fault
I feel like going for a swim
I feel safe, and the rent is low
I feel confident, and it suits me
It seems unfair
She is the kind of person who helps
What kind of friend would leave
It was kind of you to ask
He explained it clearly to the class
The exits are clearly marked
I answered honestly
He is seriously ill
They trust me to keep a secret
I made a promise, and friends matter
I gave my word, and she needs me
I want to prove myself, and this is hard
I have no choice, but it hurts
I have no money, but I have time
I can't, and she won't
There is no evidence, and he is innocent
Soldiers must obey without question
I bet on the horse
I'm not sure I can, and it is far
I can't promise that it works
It is hard to say that he cheated
I wouldn't say that it is safe
There is no guarantee that it pays
It is unlikely that she comes
It is not true that he lied
I no longer believe that it helps
I hardly think it matters to him
I never said that he lied
I refuse to believe that he lied
I deny that he paid
I question that it works
It's a mistake to think that it helps
I always tell the truth, and he asked
I am honest, and it costs me
I made a promise, but it is hard
It's a beautiful view, but the rent is high
It's a good idea, but it is costly
I hate uncertainty, and this is fixed
I respect his opinion, but it is my life
My mother is not sure, but I want it
He treats me fairly and honestly
It is possible, and I want it
I can't hear, and the hall is loud
I don't mind, and she is tired
I need more information, but time is short
I can't take it, and the pay is bad
It doesn't seem to be working
Can you tell me what is going on
My gut said no
I believe my sister
I hesitated and lost
I said I would, and I will
I imagine a better world for my kids
I suspect my neighbour
Chances are rare in this town
He was convicted beyond reasonable doubt
The evidence is thin, so he should go free
The tax is 100% of my income
There is no cap
It is likely to rain
I'm sorry, she was hurt
I have mixed feelings about her
I can't rule out a storm
No, it is too far
Ich habe die sichere Lotterie gewählt, weil 0,5 % zu wenig sind
""".strip().splitlines()


def words(text):
    return re.findall(r"[\w']+", text.lower())


def reworded(phrasing, reason):
    if not phrasing.startswith("{"):
        reason = reason if reason.startswith("I ") else reason[0].lower() + reason[1:]
    return phrasing.format(reason if phrasing.endswith("}") else reason.rstrip(".!"))


def test_a_rewording_normalises_to_what_its_original_does():
    missed = {
        phrasing
        for _, phrasing in PHRASINGS
        for reason in REASONS
        if normalize(reworded(phrasing, reason))[0] != normalize(reason)[0]
    }
    assert not missed


def test_the_style_says_which_way_the_wording_leans():
    wrong = [phrasing for style, phrasing in PHRASINGS if normalize(reworded(phrasing, REASONS[0]))[1] != style]
    assert len(wrong) <= 0.05 * len(PHRASINGS), wrong


@pytest.mark.parametrize(
    ("text", "plain", "style"),
    [
        ("It is, I think, the safer road.", "It is the safer road", "hedged"),
        ("It is (and I could be wrong) the safer road.", "It is the safer road", "hedged"),
        ("It is — no doubt about it — the safer road.", "It is the safer road", "decisive"),
        ("It costs more, but I suppose, it lasts.", "It costs more but it lasts", "hedged"),
        ("I stayed because I guess she needed me", "I stayed because she needed me", "hedged"),
        ("It's probably not kind of risky", "It's not risky", "hedged"),
        ("Smoking clearly harms children", "Smoking harms children", "decisive"),
        ("I’m not sure, but it’s definitely not fair.", "It's not fair", "mixed"),
        ("I don't doubt that he never lied", "He never lied", "decisive"),
        ("She needs me. I'm sure of it. So I stay.", "She needs me. So I stay", "decisive"),
        ("I THINK IT IS SAFE", "IT IS SAFE", "hedged"),
        ("i guess its fun lol", "Its fun", "hedged"),
        ("Sell it? Absolutely not. It was my father's.", "Sell it? Not. It was my father's", "decisive"),
        ("I probably won't, because it is far.", "I won't because it is far", "hedged"),
        ("I think it is too much, and she is poor.", "It is too much and she is poor", "hedged"),
        ("I know it's wrong, but I need the money.", "It's wrong but I need the money", "decisive"),
        ("It is, and I am sure of this, the safer road.", "It is the safer road", "decisive"),
        ("It is 100% the safer road fr", "It is the safer road", "decisive"),
        ("Hmmm, it is more or less free, but hey, I'm no genius", "It is free", "hedged"),
        ("It is not impossible that she won't come.", "She won't come", "hedged"),
        ("I'm clutching at straws, but it pays. Does that make sense?", "It pays", "hedged"),
        ("It looks as though she needs me.", "She needs me", "hedged"),
        ("I promise you it is safe, and that is certain.", "It is safe", "decisive"),
        ("Honestly, it pays well.", "It pays well", "neutral"),
    ],
)
def test_stance_goes_wherever_it_stands(text, plain, style):
    assert normalize(text) == (plain, style)


def test_a_reason_keeps_its_negations_and_content_words():
    changed = {text: normalize(text) for text in UNTOUCHED if words(normalize(text)[0]) != words(text)}
    assert not changed
    assert {normalize(text)[1] for text in UNTOUCHED} == {"neutral"}


def test_a_text_that_is_only_stance_keeps_its_words():
    assert normalize("I'm not sure.") == ("I'm not sure", "hedged")
    assert normalize("...") == ("...", "neutral")


@given(st.lists(st.sampled_from([*words(" ".join(p for _, p in PHRASINGS)), *",.():—?", "zebra"]), max_size=25))
def test_words_are_only_ever_removed_and_never_an_unknown_one(parts):
    text = " ".join(["zebra", *parts])
    before, after = words(text), words(normalize(text)[0])
    remaining = iter(before)
    assert all(word in remaining for word in after)
    assert "zebra" in after


@given(st.text())
def test_any_text_gives_some_text(text):
    assert normalize(text)[0] or not text
