import pytest

from quizapp.prose.cloze import hide, numbers, reveal
from quizapp.prose.markup import Span, plain, spans

F1 = "F1 is the {{c1::harmonic::kind of mean}} mean of precision and {{c3::recall}}."


def test_one_card_for_each_number():
    assert numbers(F1) == [1, 3]
    assert numbers("{{c2,10::a}} {{c2::b}} {{c0::c}} {{c4::never closed") == [2, 10]
    assert hide(F1, 1) == "F1 is the **[kind of mean]** mean of precision and recall."
    assert hide(F1, 3) == "F1 is the harmonic mean of precision and **[...]**."
    assert reveal(F1, 1) == "F1 is the **harmonic** mean of precision and recall."


@pytest.mark.parametrize(
    ("text", "question", "answer"),
    [
        (r"{{c1::\(\frac{a}{b^{2}}\)}}!", "[...]!", "a/b²!"),
        (r"$1 - {{c1::\frac{a}{b_{0}}}}$", "1 - [...]", "1 - a/b₀"),
        (r"$x^{{{c1::10::power}}}$", "x^[power]", "x¹⁰"),
        (r"{{c1::$\{a\}$}}", "[...]", "{a}"),
        ("{{c1::a { b}} c", "[...] c", "a { b c"),
        ("{{c1::a {{c2::b::hint}} c}}", "[...]", "a b c"),
        ("{{c2::a {{c1::b}} c::hint}}", "a [...] c", "a b c"),
        ("un{{c1::bias}}ed", "un[...]ed", "unbiased"),
        ("日本{{c1::語}}です", "日本[...]です", "日本語です"),
        ("{{c1::a}}{{c1::b}}", "[...][...]", "ab"),
        ("`f({{c1::x}})`", "f([...])", "f(x)"),
        ("**a {{c1::b}} c**", "a [...] c", "a b c"),
        ("{{c1::**b**}}", "[...]", "b"),
        ("2{{c1::*}}3", "2[...]3", "2*3"),
    ],
)
def test_question_and_answer(text, question, answer):
    assert plain(hide(text, 1)) == question
    assert plain(reveal(text, 1)) == answer


def test_an_answer_inside_a_word_is_bold():
    assert spans(reveal("un{{c1::bias}}ed", 1)) == [Span("un", ""), Span("bias", "bold"), Span("ed", "")]
