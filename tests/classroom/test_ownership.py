"""Who gets the mark for a file. Ann (00417) earns 6 points and Bo (00418) earns 5, whatever id they type."""

import shutil

import pytest
from support import run

from quizapp.classroom.quiz import read_quiz
from quizapp.storage.records.submission import HandIn

from .school import answers, read_csv

NAMED_ROSTER = "id,name\n00417,Ann O'Neil\n00418,Björn Li-Wu\n00419,Cy Dee\n"
MOODLE_ROSTER = "First name,Last name,ID number\nAnn,O'Neil,00417\nBjörn,Li-Wu,00418\nCy,Dee,00419\n"
CANVAS_ROSTER = 'Student,ID,SIS User ID,Section\n"O\'Neil, Ann",91,00417,A\n"Li-Wu, Björn",92,00418,A\n'
WORKSHEET_ROSTER = "Identifier,ID number\nParticipant 7,00417\nParticipant 8,00418\n"
BARE_ROSTER = "00417\n00418\n00419\n"
MOODLE_ANN = "Ann ONeil_7_assignsubmission_file/week-00417.handin"
MOODLE_BO = "Björn Li-Wu_8_assignsubmission_file/week-00417.handin"


@pytest.fixture
def upload(quiz, inbox):
    def write_hand_in(name, typed_id, points, saved=1.0, handed_in=True):
        first, *steps, choice = answers(quiz, typed_id, confused=points == 5)
        responses = [[first], steps, [choice]]
        record = HandIn(read_quiz(quiz).outline.id, "Week 3", typed_id, 0, saved, handed_in, responses)
        (inbox / name).parent.mkdir(parents=True, exist_ok=True)
        (inbox / name).write_text(record.as_file())

    return write_hand_in


@pytest.fixture
def mark_class(quiz, inbox, tmp_path):
    def run_mark(roster, *options):
        """The total of each student with a mark, and the command's output."""
        output = tmp_path / "out"
        if roster:
            (tmp_path / "roster.csv").write_text(roster, encoding="utf-8")
            options += ("--roster", tmp_path / "roster.csv")
        result = run(
            "class", "mark", quiz, shutil.make_archive(inbox, "zip", inbox), "-o", output, "--force", *options
        )
        if result.code:
            return {}, result.out + result.err
        totals = {row[0]: int(row[-1]) for row in read_csv(output / "marks.csv")[1:] if row[-1]}
        assert {path.stem for path in (output / "feedback").iterdir()} == totals.keys()
        for student_id, total in totals.items():
            assert f"<b>{total} of 6" in (output / "feedback" / f"{student_id}.html").read_text()
        return totals, result.out

    return run_mark


@pytest.mark.parametrize(
    ("roster", "ann_path", "bo_path"),
    [
        (MOODLE_ROSTER, MOODLE_ANN, MOODLE_BO),
        (
            MOODLE_ROSTER,
            "Ann ONeil_7_assignsubmission_file_a.txt",
            "Li-Wu Björn_8_assignsubmission_file_a.txt",
        ),
        (
            MOODLE_ROSTER,
            f"STAT_00419/{MOODLE_ANN}",
            "STAT_00419/Bjo\u0308rn Li-Wu_417_assignsubmission_file_/a",
        ),
        (MOODLE_ROSTER, MOODLE_ANN, f"Björn Li-Wu_8_assignsubmission_file/{MOODLE_ANN}"),
        (WORKSHEET_ROSTER, "Participant_7_assignsubmission_file/a", "Participant_8_assignsubmission_file/a"),
        (BARE_ROSTER, "00417_assignsubmission_file/a", "00418_assignsubmission_file/a"),
        (BARE_ROSTER, "Ann_00417_7_assignsubmission_file/a", "Student 418_8_assignsubmission_file/a"),
        (CANVAS_ROSTER, "oneilann_91_501_week-00417.handin", "liwubjrn_LATE_92_502_week-00417.handin"),
        (CANVAS_ROSTER, "91_501_a.handin", "LATE_92_502_oneilann_91_501_a.handin"),
        (NAMED_ROSTER, "oneilann_91_501_a.handin", "liwubjörn_late_92_502_a.handin"),
        (CANVAS_ROSTER, "oneilann_91_501_a.handin", "liwubjorn_92_502_00417_7_assignsubmission_file_a"),
        (NAMED_ROSTER, "oneilann_91_a.handin", "liwubjorn_92_a.handin"),
        (NAMED_ROSTER, "417/week-00417.handin", "418/week-00417.handin"),
        (NAMED_ROSTER, "1-5 - Ann O'Neil - Jan 8/a", "2-5 - Björn Li-Wu - Jan 8/a"),
        (
            NAMED_ROSTER,
            "O'Neil, Ann(417)/Files/week-00417.handin",
            "Li-Wu, Björn(418)/Files/week-00417.handin",
        ),
        (NAMED_ROSTER, "00417-week-00417.handin", "00418-week-00417.handin"),
        (NAMED_ROSTER, "00417.handin", "00418.handin"),
        (NAMED_ROSTER, "week-00417.handin", "week-00417 - Björn Li-Wu.handin"),
        (BARE_ROSTER, "Week 3_00417_attempt_2027-01-08_a", "Week 3_00418_attempt_2027-01-08_a"),
    ],
)
def test_uploader_owns_a_file_with_a_classmates_id(upload, mark_class, roster, ann_path, bo_path):
    upload(bo_path, "00417", 5, saved=2)
    assert mark_class(roster)[0] == {"00418": 5}
    upload(ann_path, "00417", 6)
    totals, output = mark_class(roster)
    assert totals == {"00417": 6, "00418": 5}
    assert "Other id (1)" in output


def test_without_a_roster_directories_named_by_id_own_their_files(upload, mark_class):
    upload("2027/00418/week-00417.handin", "00417", 5)
    upload("2027/00419/week-00419.handin", "00419", 6)
    assert mark_class(None)[0] == {"00418": 5, "00419": 6}


def test_uploader_owns_a_file_with_a_mistyped_id(upload, mark_class):
    upload(MOODLE_BO, "00481", 5)
    assert mark_class(MOODLE_ROSTER)[0] == {"00418": 5}


def test_lms_numbers_count_as_ids_only_where_the_download_shows_that(upload, mark_class):
    upload("Bo_418_assignsubmission_file/a", "00417", 5)
    assert mark_class(BARE_ROSTER)[0] == {}
    upload("Ann_417_assignsubmission_file/a", "00417", 6)
    assert mark_class(BARE_ROSTER)[0] == {"00417": 6, "00418": 5}
    assert mark_class(None)[0] == {"00417": 6, "418": 5}


def test_participant_numbers_that_equal_ids_by_chance_are_ignored(upload, mark_class):
    for number, typed_id, points in [(418, "00417", 6), (419, "00418", 5), (417, "00419", 6)]:
        upload(f"Teilnehmer_{number}_assignsubmission_file/a", typed_id, points)
    assert mark_class(NAMED_ROSTER)[0] == {"00417": 6, "00418": 5, "00419": 6}


def test_without_a_roster_no_uploader_gets_a_contested_id(upload, mark_class, tmp_path):
    upload(MOODLE_ANN, "00417", 6)
    upload(MOODLE_BO, "00417", 5, saved=2)
    upload("Cy Dee_9_assignsubmission_file/a", "00419", 6)
    assert mark_class(None)[0] == {"00419": 6, "Ann ONeil_7": 6, "Björn Li-Wu_8": 5}
    assert read_csv(tmp_path / "out" / "grades.csv")[1] == ["00419", "Cy Dee", "6"]
    assert mark_class(None, "--owner", "Björn=00418")[0] == {"00417": 6, "00418": 5, "00419": 6}


@pytest.mark.parametrize("roster", [NAMED_ROSTER, None])
@pytest.mark.parametrize(
    "names",
    [
        ("a.handin", "b.handin"),
        ("00417_a.handin", "00417_b.handin"),
        ("2027_11_12_a.handin", "2027_11_12_b.handin"),
    ],
)
def test_unnamed_differing_files_are_held_back(upload, mark_class, roster, names):
    upload(names[0], "00417", 6)
    upload(names[1], "00417", 5, saved=2)
    upload("c.handin", "00419", 6)
    totals, output = mark_class(roster)
    assert totals == {"00419": 6}
    assert "Held back (2)" in output
    assert mark_class(roster, "--owner", f"{names[1]}=00418")[0] == {"00417": 6, "00418": 5, "00419": 6}
    assert mark_class(roster, "--owner", f"{names[0]}=00417")[0] == {"00417": 6, "00419": 6}
    assert "matches 3 hand-ins" in mark_class(roster, "--owner", "handin=00417")[1]


@pytest.mark.parametrize("name", ["Participant", "Ann O'Neil"])
def test_indistinguishable_uploaders_of_one_id_are_held_back(upload, mark_class, name):
    roster = "id,name\n00417,Ann O'Neil\n00418,Ann O'Neil\n"
    upload(f"{name}_7_assignsubmission_file/a", "00417", 6)
    upload(f"{name}_8_assignsubmission_file/a", "00417", 5, saved=2)
    assert mark_class(roster)[0] == {}
    upload(f"{name}_8_assignsubmission_file/a", "00418", 5)
    assert mark_class(roster)[0] == {"00417": 6, "00418": 5}


def test_uploader_outside_the_roster_does_not_get_a_students_row(upload, mark_class):
    upload("Dan O'Neil_9_assignsubmission_file/a", "00417", 5)
    upload("Cy Middle Dee_10_assignsubmission_file/a", "00419", 6)
    totals, output = mark_class(NAMED_ROSTER)
    assert totals == {"00419": 6}
    assert "was uploaded by Dan O'Neil_9" in output


def test_copies_drafts_and_resubmissions_are_not_conflicts(upload, mark_class):
    upload("a.handin", "00419", 6)
    upload("a (1).handin", "00419", 6)
    upload("draft.json", "00419", 5, handed_in=False)
    upload("oneilann_91_501_a.handin", "00417", 5)
    upload("oneilann_91_502_a.handin", "00417", 6, saved=2)
    upload("oneilann_91_503_a.handin", "00418", 5, saved=3)
    upload("by-email.handin", "00417", 5, saved=4)
    totals, output = mark_class(NAMED_ROSTER)
    assert totals == {"00417": 6, "00419": 6}
    assert "Held back (1):\n  by-email.handin" in output


def test_canvas_name_without_a_file_id_counts_where_name_and_id_agree(upload, mark_class):
    upload("oneilann_91_a.handin", "00417", 5)
    upload("oneilann_91_a-1.handin", "00417", 6, saved=2)
    assert mark_class(CANVAS_ROSTER)[0] == {"00417": 6}


def test_digits_in_the_quiz_name_are_not_an_uploader(quiz, upload, inbox, tmp_path):
    renamed = quiz.with_suffix(".key").rename(tmp_path / "stats_101_2027_a.key")
    upload("stats_101_2027_a-00417.handin", "00417", 6)
    upload("stats_101_2027_a-00417 (1).handin", "00417", 5, saved=2)
    assert "Held back (2)" in run("class", "mark", renamed, inbox, "-o", tmp_path / "out").out


def test_staff_are_not_listed_as_missing(upload, mark_class):
    upload("a.handin", "00417", 6)
    roles = ["Student", "Teacher", "Non-editing teacher; Manager", "Tutor; Student", "Auditor", ""]
    roster = "ID,Name,Roles\n" + "".join(
        f"0041{index},,{role}\n" for index, role in zip("712345", roles, strict=True)
    )
    assert "Missing (3):\n  00413\n  00414\n  00415\n" in mark_class(roster)[1]
    _, output = mark_class("First name,Last name,ID number,Groups\nAnn,O'Neil,00417,\nTess,Cher,t1,\n")
    assert "Missing or staff (1):\n  Tess Cher" in output
