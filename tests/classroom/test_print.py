import re

from support import run

from quizapp.classroom.quiz import read_quiz

from .school import asking, build, rates


def printed(quiz):
    (quiz.parent / "r.csv").write_text("id,name\n007,Zoë <i>\ns2,陈伟\n", encoding="utf-8")
    result = run("class", "print", quiz, "--roster", quiz.parent / "r.csv", "-o", quiz.parent / "out")
    pages = [
        (quiz.parent / "out" / name).read_text(encoding="utf-8") for name in ("worksheets.html", "key.html")
    ]
    return result, *pages


def test_each_student_gets_their_paper_and_the_key_its_mistakes(quiz):
    _, worksheets, key = printed(quiz)
    sheets, keys = (page.split('class="sheet"')[1:] for page in (worksheets, key))
    for student, name, sheet, answers in zip(
        ["007", "s2"], ["Zoë &lt;i&gt;", "陈伟"], sheets, keys, strict=True
    ):
        prompt = read_quiz(quiz).paper(student)[0].prompt
        precision, recall, _ = (f"{rate + 1e-9:.3f}" for rate in rates(prompt))
        assert prompt in sheet
        assert name in sheet
        assert precision not in sheet
        assert f"1.&ensp;{precision}" in answers
        assert re.search(rf"{recall}</b><span>[^<]*took recall for precision", answers)
    assert "SECRET" not in worksheets
    assert "already exists" in printed(quiz)[0].err


def test_figures_give_answers_away_so_only_the_key_has_them(tmp_path):
    _, worksheets, key = printed(build(tmp_path, asking("auc")))
    assert (worksheets.count("<svg"), key.count("<svg")) == (0, 2)
    assert not re.search(r"(src|href)=|url\(", worksheets + key)
