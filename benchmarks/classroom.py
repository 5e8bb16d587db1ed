"""The classroom's whole commands: an exercise into Moodle, and a large class marked."""

import random
import zipfile
from collections.abc import Iterator
from pathlib import Path

from harness import QUIZAPP, Row, command_cost

from quizapp.classroom.quiz import read_key
from quizapp.formula.numbers import fixed
from quizapp.questions.model import NumberPart, Part
from quizapp.storage.records.submission import HandIn

STUDENTS = 1200
QUESTIONS = (
    *("recall", "specificity", "precision_recall_f1", "mcc", "auc"),
    *("gini_weighted", "rmse", "adj_r2", "t_interval", "high-precision-low-recall"),
)


def run(scratch: Path) -> Iterator[Row]:
    home = scratch / "home"
    for which, label in ((scratch / "first-home", ", on first use"), (home, "")):
        runs = 1 if label else 5
        quiz, built = _build(scratch, "one", ["precision"], 120, which, runs)
        export = [*QUIZAPP, "class", "export", quiz, "--to", "moodle", "-o", scratch / "one.xml", "--force"]
        ms = built + command_cost(export, which, runs)[0]
        peer = "R/exams: 6,600 ms, measured separately"
        yield Row(
            f"Build 120 variants and export to Moodle{label}", f"{ms:.0f} ms", peer, "660 ms", ms <= 660
        )

    ids = [f"{number:07}" for number in random.sample(range(10**7), STUDENTS)]
    roster = scratch / "roster.csv"
    roster.write_text("ID,Name\n" + "".join(f"{student},Student {student}\n" for student in ids))
    for variants in (120, STUDENTS):
        quiz, built = _build(scratch, f"ten-{variants}", QUESTIONS, variants, home, 1)
        yield Row(f"Build 10 questions × {variants:,} variants", f"{built / 1000:.1f} s")
        results = scratch / f"marks-{variants}"
        mark = [*QUIZAPP, "class", "mark", quiz, _hand_ins(quiz, ids), "--roster", roster, "-o", results]
        ms, mb = command_cost(mark, home, runs=1)
        if len(list((results / "feedback").iterdir())) != STUDENTS:
            raise RuntimeError("Some hand-ins were not marked.")
        yield Row(
            f"Mark {STUDENTS:,} students × 10 questions, {variants:,} variants",
            f"{ms / 1000:.1f} s, {mb:.0f} MB",
            target="10 s, 300 MB",
            met=ms <= 10_000 and mb <= 300,
        )


def _build(scratch: Path, name: str, asks, variants: int, home: Path, runs: int) -> tuple[Path, float]:
    source = scratch / f"{name}.yaml"
    source.write_text(f"variants: {variants}\nquestions:\n" + "".join(f"- ask: {ask}\n" for ask in asks))
    ms, _ = command_cost([*QUIZAPP, "class", "build", source, "--force"], home, runs)
    return source.with_suffix(".quiz"), ms


def _hand_ins(quiz: Path, ids: list[str]) -> Path:
    key, download = read_key(quiz), quiz.with_suffix(".zip")
    with zipfile.ZipFile(download, "w", zipfile.ZIP_DEFLATED) as archive:
        for student in ids:
            answers = [[_answer(part) for part in question.parts] for question in key.paper(student)]
            hand_in = HandIn(key.outline.id, key.outline.title, student, 0, 1, True, answers)
            archive.writestr(f"{student}_assignsubmission_file/answers.handin", hand_in.as_file())
    return download


def _answer(part: Part) -> str:
    if random.random() < 0.6:
        return part.key
    if isinstance(part, NumberPart):
        wrong = [*(mistake.value for mistake in part.mistakes), random.random()]
        return fixed(random.choice(wrong), part.places)
    return random.choice("AB")
