import json
import random
import re
import shutil
import zipfile

from support import rounds, run

from quizapp.classroom import download
from quizapp.classroom.quiz import read_quiz

from .school import WEEK, answers, build, hand_in, rates, read_csv, take


def mark(quiz, folder, roster=None, *more):
    if roster:
        (quiz.parent / "roster.csv").write_text(roster, encoding="utf-8")
        more += ("--roster", quiz.parent / "roster.csv")
    return run("class", "mark", quiz, folder, "-o", quiz.parent / "out", *more)


def grades(quiz):
    return read_csv(quiz.parent / "out" / "grades.csv")


def page(quiz, name):
    return (quiz.parent / "out" / name).read_text(encoding="utf-8")


def test_a_class_of_thirty_from_canvas(quiz, inbox):
    roster = "Student,ID,SIS User ID,SIS Login ID,Section,Old (1)\n    Points Possible,,,,,5\n"
    roster += "".join(f'"Last{n}x, First",{900 + n},{n:04},login{n},A,4\n' for n in range(1, 32))
    for n in range(1, 31):
        typed = [f"{n:04}", f"LOGIN{n}", f" {n}"][n % 3]
        hand_in(quiz, typed, inbox, confused=n <= 12, picks="MCC" if n > 27 else "F1")
    result = mark(quiz, shutil.make_archive(inbox, "zip", inbox), roster)
    header, possible, *rows = grades(quiz)
    assert header == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Week 3"]
    assert possible == ["Points Possible", "", "", "", "", "6"]
    assert [row[5] for row in rows] == ["5"] * 12 + ["6"] * 15 + ["4"] * 3
    assert rows[0][:5] == ["Last1x, First", "901", "0001", "login1", "A"]
    assert "Missing (1):\n  Last31x, First (0031)" in result.out
    report = page(quiz, "report.html")
    assert re.findall(r"<b>(\d+% [^<]+)</b>", report) == [
        "40% swapped the matrix&#39;s axes",
        "40% took recall for precision",
        "10% chose “MCC”",
    ]
    assert re.findall(r"<b>(\d+%)</b>", report) == ["60%", "100%", "90%"]
    assert "<svg" in report
    feedback = page(quiz, "feedback/0003.html")
    assert re.findall(r"Last\d+x", feedback) == ["Last3x"]
    assert "This matches recall" in feedback
    assert "TP / (TP + FP)" in feedback
    assert read_csv(quiz.parent / "out" / "marks.csv")[1] == ["0001", "Last1x, First", "0", "3", "2", "5"]


def test_moodles_columns_come_back(quiz, inbox):
    hand_in(quiz, "Z@x.org", inbox)
    mark(
        quiz,
        inbox,
        "First name,Last name,ID number,Institution,Email address,Course total\nZoë,Ng,,U,z@x.org,-\n",
    )
    assert grades(quiz) == [
        ["First name", "Last name", "ID number", "Email address", "Week 3"],
        ["Zoë", "Ng", "", "z@x.org", "6"],
    ]


def test_the_rosters_encoding_can_be_named(quiz, inbox, tmp_path):
    hand_in(quiz, "s1", inbox)
    (tmp_path / "greek.csv").write_bytes("id,name\ns1,Ζωή\n".encode("cp1253"))
    mark(quiz, inbox, None, "--roster", tmp_path / "greek.csv", "--encoding", "cp1253")
    assert grades(quiz)[1] == ["s1", "Ζωή", "6"]


def test_no_odd_file_stops_the_run(quiz, inbox, tmp_path, monkeypatch):
    good = hand_in(quiz, "s1", inbox, confused=True)
    stranger = hand_in(quiz, "s9", inbox)
    monkeypatch.setenv("QUIZAPP_HOME", str(tmp_path / "laptop"))
    later = hand_in(quiz, "S1", inbox)
    (inbox / "Ann_123_assignsubmission_file").mkdir()
    later.rename(inbox / "Ann_123_assignsubmission_file" / "answers (1).txt")
    hand_in(build(tmp_path, WEEK, "other"), "s2", inbox).rename(inbox / "last-week.handin")
    (inbox / "cut.json").write_bytes(good.read_bytes()[:120])
    (inbox / "empty.handin").touch()
    (inbox / "essay.pdf").write_bytes(b"%PDF" + bytes(300_000))
    (inbox / "broken.zip").write_bytes(b"PK")
    (inbox / "._cut.json").touch()
    result = mark(quiz, inbox, "id,name\ns1,Ann\ns2,Bo\n")
    assert grades(quiz)[1:] == [["s1", "Ann", "6"]]
    assert read_csv(quiz.parent / "out" / "marks.csv")[2] == ["s2", "Bo", "", "", "", ""]
    for text in (result.out, page(quiz, "report.html")):
        for name in (
            good.name,
            stranger.name,
            "last-week",
            "cut.json",
            "empty.handin",
            "essay.pdf",
            "broken.zip",
        ):
            assert name in text
    kinds = re.findall(r"(?m)^(\w[\w ]+) \((\d)\):", result.out)
    assert dict(kinds) == {"Missing": "1", "Held back": "1", "Unknown": "1", "Damaged": "3"} | {
        "Wrong assignment": "1",
        "Stray": "1",
    }
    assert "already exists" in mark(quiz, inbox).err
    mark(quiz, inbox, "id,name\ns1,Ann\ns2,Bo\n", "--alias", "s9=s2", "--force")
    assert grades(quiz)[2] == ["s2", "Bo", "6"]
    mark(quiz, inbox, "id,name\ns1,Ann\ns2,Bo\n", "--force")
    assert [path.name for path in (quiz.parent / "out" / "feedback").iterdir()] == ["s1.html"]


def test_a_claimed_score_is_ignored(quiz, inbox):
    path = hand_in(quiz, "s1", inbox, confused=True)
    forged = json.loads(path.read_text()) | {"score": 6, "right": True, "variants": [0, 0, 0]}
    path.write_bytes(json.dumps(forged, indent=2).replace("\n", "\r\n").encode("utf-16"))
    mark(quiz, inbox)
    assert grades(quiz) == [["ID", "Week 3"], ["s1", "5"]]


def test_errors_carry_forward_and_unclear_answers_are_listed(quiz, inbox):
    first, second, _ = read_quiz(quiz).paper("s1")
    precision, recall, _ = rates(second.prompt)
    wrong = round(precision * 0.8, 3)
    follows = 2 * wrong * recall / (wrong + recall)
    as_percent = f"{100 * rates(first.prompt)[0]:.1f}"
    lines = [as_percent, wrong, f"{recall:.3f}", f"{follows:.3f}", answers(quiz, "s1")[-1]]
    take(quiz, "s1", lines, inbox / "h")
    assert "lists 1 answer" in mark(quiz, inbox).out
    assert read_csv(quiz.parent / "out" / "marks.csv")[1][2:] == ["0", "2", "2", "4"]
    assert "Did you mean" in page(quiz, "report.html")


def test_names_and_answers_stay_text(quiz, inbox):
    ids = ["../../evil", "..\\..\\evil", "=1+1", "con"]
    for student in ids:
        path = hand_in(quiz, student, inbox)
        fields = json.loads(path.read_text())
        fields["answers"][0] = ["<img src=x onerror=alert(1)>\x1b[2J\ud800"]
        path.write_text(json.dumps(fields))
    (inbox / "<b>\x1b[2J.txt").touch()
    result = mark(quiz, inbox, "id,name\n" + "".join(f"{name},@<script>x</script>\n" for name in ids))
    assert "\x1b" not in result.out
    pages = list(quiz.parent.rglob("*.html"))
    assert sorted(path.parent.name for path in pages) == ["feedback"] * 4 + ["out"]
    for path in pages:
        assert not re.search("<script|<img|\x1b", path.read_text(encoding="utf-8"))
    assert grades(quiz)[3] == ["'=1+1", "'@<script>x</script>", "5"]


def test_marking_nothing_fails_and_keeps_earlier_results(quiz, inbox):
    path = hand_in(quiz, "s1", inbox)
    mark(quiz, inbox, "id\ns1\n")
    path.unlink()
    result = mark(quiz, inbox, "id\ns1\n", "--force")
    assert (result.code, "could be marked" in result.err) == (1, True)
    assert grades(quiz) == [["id", "Week 3"], ["s1", "6"]]
    assert "6 of 6 points" in page(quiz, "feedback/s1.html")


def test_the_key_must_match(quiz, inbox, tmp_path):
    build(tmp_path, WEEK, "other").with_suffix(".key").replace(quiz.with_suffix(".key"))
    assert "different builds" in mark(quiz, inbox).err
    quiz.with_suffix(".key").unlink()
    assert "week.key is missing" in mark(quiz, inbox).err


def test_zips_within_zips_and_their_limits(quiz, inbox, tmp_path, monkeypatch):
    with zipfile.ZipFile(tmp_path / "own.zip", "w") as own:
        own.write(hand_in(quiz, "s1", inbox), "h.handin")
    with zipfile.ZipFile(tmp_path / "bomb.zip", "w", zipfile.ZIP_DEFLATED) as bomb:
        for number in range(20):
            bomb.writestr(str(number), bytes(200_000))
    with zipfile.ZipFile(tmp_path / "all.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(tmp_path / "own.zip", "../ann/own.zip")
        archive.write(tmp_path / "bomb.zip", "bomb.zip")
        archive.writestr("huge.handin", bytes(5_000_000))
        archive.writestr("odd.handin", bytes(100), zipfile.ZIP_BZIP2)
    result = mark(quiz, tmp_path / "all.zip")
    assert grades(quiz)[1] == ["s1", "6"]
    for text in (
        "bomb.zip: it unpacks to more than 2 MB",
        "huge.handin: it is over 250 kB",
        "unusual compression",
    ):
        assert text in result.out
    monkeypatch.setattr(download, "_DOWNLOAD", download._Limits(files=5, size=10**6))
    assert "more than 5 files" in mark(quiz, tmp_path / "all.zip", None, "--force").err


JUNK = [
    None,
    True,
    -1,
    1e308,
    float("nan"),
    10**400,
    "",
    "\0",
    "9^9^9",
    "x" * 600,
    [],
    [[]],
    [[1]],
    {},
    [["A"]] * 3,
]


def garble(data, rng):
    at = rng.randrange(len(data))
    return (
        data[:at]
        + rng.choice([b"", rng.randbytes(2), b"[" * 5000])
        + data[at + rng.choice([0, 1, 9, 9999]) :]
    )


def test_fuzzed_hand_ins_are_marked_or_listed(quiz, inbox):
    rng, good = random.Random(1), hand_in(quiz, "s1", inbox).read_bytes()
    count = rounds(600, 20_000)
    for number in range(count):
        fields = json.loads(good) | {"student": f"s{number + 2}"}
        if number % 3 == 0:
            fields[rng.choice([*fields, "at"])] = rng.choice(JUNK)
        elif number % 3 == 1:
            typed = "".join(rng.choices("0123456789.,%()+-*/^eAB −²√!", k=rng.randrange(8)))
            rng.choice(fields["answers"])[0] = rng.choice([typed] * 40 + JUNK)
        data = json.dumps(fields).encode()
        (inbox / f"f{number}.handin").write_bytes(garble(data, rng) if number % 3 == 2 else data)
    result = mark(quiz, inbox)
    assert result.code == 0
    listed = re.findall(r"(?m)^  \w+\.handin: (?!.*a draft)", result.out)
    assert len(listed) + len(grades(quiz)) - 1 == count + 1


def test_fuzzed_zips_give_a_result_or_a_message(quiz, inbox, tmp_path):
    hand_in(quiz, "s1", inbox)
    rng, good = random.Random(2), (tmp_path / shutil.make_archive(inbox, "zip", inbox)).read_bytes()
    outcomes = set()
    for _ in range(rounds(300, 20_000)):
        data = bytearray(good)
        for _ in range(rng.randint(1, 3)):
            data[rng.randrange(len(data))] = rng.choice([0, 255, rng.randrange(256)])
        (inbox / "z.zip").write_bytes(data)
        outcomes |= {bool(upload.fault) for upload in download.uploads(inbox, tmp_path / "out")}
    assert outcomes == {True, False}


def test_marking_again_drops_our_stale_pages_and_no_others(quiz, inbox):
    for student in ("a", "b"):
        hand_in(quiz, student, inbox)
    mark(quiz, inbox)
    feedback = quiz.parent / "out" / "feedback"
    (feedback / "notes.html").write_text("The teacher's own")
    shutil.rmtree(inbox)
    inbox.mkdir()
    hand_in(quiz, "a", inbox)
    assert mark(quiz, inbox, None, "--force").code == 0
    assert sorted(path.name for path in feedback.iterdir()) == ["a.html", "notes.html"]
