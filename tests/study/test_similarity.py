"""An edited card is matched to its previous version, and a different card is not."""

import random

import pytest

from quizapp.study.identity import Sighting, match


def build_cards(sides, deck=0):
    return [Sighting(deck, "", "", front, back) for front, back in sides]


def is_matched(old_front, old_back, new_front, new_back):
    old, new = build_cards([(old_front, old_back)]), build_cards([(new_front, new_back or old_back)])
    return bool(match(new, old).cards)


@pytest.mark.parametrize(
    "edit",
    [
        ("Is 7 a prime numbr?", "Yes", "Is 7 a prime number?", ""),
        ("Is 7 a pirme number?", "Yes", "Is 7 a prime number?", ""),
        ("Is 7 prime?", "Yes", "Is 7 a prime number?", ""),
        ("Is 7 a primenumber", "Yes", "Is **7** a prime number?", ""),
        ("Is 9 a prime number?", "Yes", "Is 9 a prime number?", "No"),
        ("Is teh AUC a probability?", "yes", "Is the AUC a probability?", "Yes."),
        ("Is recall a percentege?", "No", "Is recall a percentage?", ""),
        ("Capital of Frnace?", "Paris", "Capital of France?", ""),
        ("Capital of France?", "Paris", "What is the capital city of France?", ""),
        ("What is the capital of France?", "Paris", "Which city is France's capital?", ""),
        ("Who wrote Hamlet?", "Shakespeare", "Who is the author of Hamlet?", ""),
        ("What is another name for recall?", "Sensitivity", "Recall is also called what?", ""),
        ("Which metric is hurt by false alarms?", "Precision", "Which metric suffers from false alarms?", ""),
        ("What is 7 × 8?", "56", "Calculate 7 × 8.", ""),
        ("What is recall?", "TP / (TP + FN)", "What is sensitivity?", ""),
        ("What is recal?", "TP / (TP + FP)", "What is recall?", "TP / (TP + FN)"),
        ("Year of the t-tset?", "It was 1980", "Year of the t-test?", "It was 1908"),
        ("hause", "la maison", "house", ""),
        ("run", "courir", "to run", ""),
        ("召回律的另一个名称是什么？", "灵敏度", "召回率的另一个名称是什么？", ""),
    ],
)
def test_an_edit_is_matched(edit):
    assert is_matched(*edit)


@pytest.mark.parametrize(
    "replacement",
    [
        ("Is 7 a prime number?", "Yes", "Is 12 an even number?", ""),
        ("Is 7 a prime number?", "Yes", "Is 11 a prime number?", ""),
        ("Is 7 a prime number?", "Yes", "Is 7 an odd number?", ""),
        ("Is 7 a prime number?", "Yes, it is one.", "Is 7 an odd number?", ""),
        ("Is a cat a mammal?", "True", "Is a bat a mammal?", ""),
        ("Can pruning increase the test error?", "Yes", "Can pruning decrease the test error?", ""),
        ("Can a model overfit?", "Yes", "Can a model not overfit?", ""),
        ("Does recall depend on the threshold?", "Yes", "Does precision depend on the threshold?", ""),
        ("What is 2 + 2?", "4", "What is 1 + 3?", ""),
        ("What is 2 + 2?", "4", "What is 2 × 2?", ""),
        ("What kind of number is 7?", "Prime", "What kind of number is 11?", ""),
        ("What colour is grass?", "Green", "What colour is a frog?", ""),
        ("How many legs does a dog have?", "4", "How many legs does a horse have?", ""),
        ("Who wrote Hamlet?", "William Shakespeare", "Who wrote Macbeth?", ""),
        ("The main official language of Brazil?", "Portuguese", "The main official language of Angola?", ""),
        ("Gender of Hund?", "der", "Gender of Mann?", ""),
        ("Give the formula for recall", "TP / (TP + FN)", "Give the formula for precision", "TP / (TP + FP)"),
        ("7是质数吗？", "是", "12是偶数吗？", ""),
    ],
)
def test_a_different_question_is_not_matched(replacement):
    assert not is_matched(*replacement)


@pytest.mark.parametrize(("card_count", "word_count"), [(50, 170), (10, 8000), (1000, 12)])
@pytest.mark.parametrize("vocabulary_size", [30, 5000])
def test_only_the_edits_are_matched_among_many_cards(card_count, word_count, vocabulary_size):
    rng = random.Random(1)
    vocabulary = ["".join(rng.choices("abcdefghilmnoprstu", k=6)) for _ in range(vocabulary_size)]
    old, unrelated = (
        [(" ".join(rng.choices(vocabulary, k=word_count)), "Yes") for _ in range(card_count)]
        for _ in range(2)
    )
    edited = [(front.replace(" ", "x ", 1), back) for front, back in old[::2]]
    pairs = match(build_cards(edited + unrelated), build_cards(old)).cards
    assert pairs == {index: 2 * index for index in range(len(edited))}
