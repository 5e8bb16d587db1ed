"""Every built-in question that can be marked, through every classroom command."""

from support import run

from quizapp.classroom.quiz import read_key
from quizapp.library.locations import BUILT_IN, deck_files
from quizapp.questions.marking import mark
from quizapp.questions.model import FormulaPart, NumberPart, Question
from quizapp.tui.present_lines import asked_lines, steps

from . import lms
from .school import build, read_csv, take


def test_the_keys_earn_full_marks_everywhere(tmp_path):
    entries = "".join(f"- {{ask: {path.stem}, count: all}}\n" for path in deck_files(BUILT_IN))
    quiz = build(tmp_path, f"variants: 1\nseed: 1\nquestions:\n{entries}")
    paper = read_key(quiz).paper("s1")
    assert len(paper) > 100
    take(quiz, "s1", [part.key for question in paper for part in question.parts], tmp_path / "h")
    run("class", "mark", quiz, tmp_path / "h", "-o", tmp_path / "out")
    assert read_csv(tmp_path / "out" / "grades.csv")[1] == ["s1", str(len(paper))]
    assert run("class", "print", quiz, "--roster", tmp_path / "out" / "grades.csv", "-o", tmp_path).code == 0
    assert all(asked_lines(question, 76) and steps(question, 76) for question in paper)

    held = [question for question in paper if not isinstance(question.parts[0], FormulaPart)]
    parts = [part for question in held for part in question.parts]
    run("class", "export", quiz, "--to", "moodle", "-o", tmp_path / "m.xml")
    run("class", "export", quiz, "--to", "canvas", "-o", tmp_path / "c.zip")
    gaps = [gap for (question,) in lms.read_moodle(tmp_path / "m.xml").values() for gap in question.gaps]
    for part, gap, group in zip(parts, gaps, lms.read_canvas(tmp_path / "c.zip")[1], strict=True):
        if isinstance(part, NumberPart):
            right = {part.key.replace("−", "-"): True}
            for typed, passes in (
                right | {f"{m.value:.{part.places}f}": False for m in part.mistakes}
            ).items():
                marked = lms.moodle_marks(gap, float(typed))
                assert (marked.fraction == 1, bool(marked.feedback)) == (passes, not passes)
                assert lms.canvas_accepts(group, typed) == passes
            for step in range(-15, 16):
                typed = f"{part.answer + step * 10**-part.places:.{part.places}f}"
                # An LMS sees only the value, so it cannot tell 0.860 from 0.86.
                spellings = {typed, typed.removesuffix("0")} if part.places else {typed}
                passes = any(mark(Question("", "", parts=(part,)), text).right for text in spellings)
                assert (lms.moodle_marks(gap, float(typed)).fraction == 1) == passes
                assert lms.canvas_accepts(group, typed) == passes
        else:
            assert [answer.fraction > 0 for answer in gap] == [option.right for option in part.options]
