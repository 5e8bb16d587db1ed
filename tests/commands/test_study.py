"""`review`, `drill` and `stats`, line by line."""

import json
import signal
import subprocess
import sys

import pytest
from support import COMMAND, numbered_cards, run, run_process, stats, write_deck

from quizapp import __version__

KINDS = """
- {id: pick, front: Which?, options: [{right: This}, {wrong: That, why: Never that.}]}
- {id: sum, front: 'A third?', number: 1/3, places: 2}
- {id: rule, front: 'Recall?', formula: recall}
- {id: gap, cloze: 'AUC {{c1::ranks::does what}} cases'}
"""


def variants(name, count=1):
    return json.loads(run("generate", name, "--count", count, "--seed", 5, "--json").out)


def test_flashcards_then_end_of_input(home):
    write_deck(home, "mine", numbered_cards(3))
    result = run("review", "mine", "--plain", keys="\n3\nmy guess\n7\nEasy\n\n")
    assert result.code == 0
    for text in ("Answer 0", "3 Good (2 days)", "Type 1, 2, 3 or 4.", "Answer 2", "2 answered"):
        assert text in result.out
    assert stats("mine") == {"cards": 3, "new": 1, "due": 0, "reviews": 2}


def test_undo_and_quit(home):
    write_deck(home, "mine", numbered_cards(3))
    result = run("review", "mine", "--plain", keys="undo\n\n4\nundo\nquit\n\n3\n")
    assert "nothing to undo" in result.out
    assert stats("mine") == {"cards": 3, "new": 3, "due": 0, "reviews": 0}


@pytest.mark.parametrize(
    ("name", "keys", "shown"),
    [
        ("pick", "z\nThat\nThis\n", ["Try again.", "Never that.", "✓ Right."]),
        ("sum", "1,250\n33%\n", ["1.25 or 1250", "✓ Right."]),
        ("rule", "TP/(TP+FP)\n1 - FN/(TP+FN)\n", ["matches precision", "✓ Right."]),
        ("gap", "\n3\n", ["[does what]", "AUC ranks cases"]),
    ],
)
def test_each_kind_is_asked_and_scheduled(home, name, keys, shown):
    write_deck(home, "mine", KINDS)
    out = run("review", name, "--plain", keys=keys).out
    assert [text for text in shown if text not in out] == []
    assert (stats("mine")["new"], stats("mine")["due"]) == (3, 0)


def test_a_seeded_drill_asks_what_generate_prints_and_names_the_mistake():
    first, second = variants("precision", 2)
    recall = first["given"]["tp"] / (first["given"]["tp"] + first["given"]["fn"])
    keys = f"hint\n{recall:.3f}\n{second['parts'][0]['answer']}\n"
    out = run("drill", "precision", "--count", 2, "--seed", 5, "--plain", keys=keys).out
    for text in ("TP / (TP + FP)", "This matches recall", "2 answered, 1 right."):
        assert text in out
    assert stats("precision") == {"cards": 1, "new": 1, "due": 0, "reviews": 0}
    assert "took recall for precision, once" in run("stats").out
    assert "precision" in run("drill", "--weak", "--plain").out


def test_a_solution_gives_its_plot_as_a_table():
    assert "ROC curve" in run("drill", "auc", "--count", 1, "--plain", keys="skip\n").out


def test_a_mock_exam_holds_feedback_to_the_end():
    first, _ = variants("recall", 2)
    keys = f"{first['parts'][0]['answer']}\n0.001\n"
    out = run("drill", "recall", "--exam", "--count", 2, "--seed", 5, "--plain", keys=keys).out
    during, after = out.split("Handed in.")
    assert "4:00 left" in during
    assert not any(sign in during for sign in ("✓", "✗", "Solution"))
    assert "You scored 1 of 2 points." in after
    assert stats("recall")["new"] == 1


@pytest.mark.parametrize(
    ("what", "count"),
    [("MINE", 3), ("mine.yaml", 3), ("My title", 3), ("One", 1), ("mine/one", 1), ("x", 2), ("x::y", 1)],
)
def test_whats(home, what, count):
    cards = (
        "[{id: one, front: a, back: b, tags: [x]}, {front: c, back: d, tags: ['x::y']}, {front: e, back: f}]"
    )
    write_deck(home, "mine", f"title: My title\ncards: {cards}")
    assert len(json.loads(run("list", what, "--json").out)) == count


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["review", "recal"], "Did you mean 'recall'?"),
        (["drill", "gone.yaml"], "no such file"),
        (["drill", "--weak"], "missed nothing"),
        (["generate", "what-a-confusion-matrix-is"], "no exercise"),
        ([], "needs a terminal"),
    ],
)
def test_bad_input_names_its_cause(args, cause):
    result = run(*args)
    assert (result.code, result.out, cause in result.err) == (1, "", True)


def test_a_broken_deck_is_reported_every_time_and_stops_no_other(home):
    write_deck(home, "good", numbered_cards(1))
    write_deck(home, "bad", "cards:\n  - front: 'open\n")
    for _ in range(2):
        result = run("list", "good", "--json")
        assert len(json.loads(result.out)) == 1
        assert "bad.yaml:2:" in result.err
    assert run("review", "bad", "--plain").code == 1


def test_help_and_version():
    assert __version__ in run("--version").out
    listed = run("--help").out
    assert all(f"  {name} " in listed for name in ("review", "calc", "import", "class", "restore"))


@pytest.mark.parametrize(
    "args", [["list"], ["list", "--json"], ["generate", "recall", "--count", "99"], ["stats"]]
)
def test_a_closed_pipe_is_quiet(args):
    with subprocess.Popen([*COMMAND, *args], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_the_end_of_input_hands_a_mock_exam_in():
    out = run("drill", "recall", "--exam", "--count", 2, "--plain", keys="0.001\n").out
    assert "You scored 0 of 2 points." in out
    assert run("drill", "--weak", "--plain").code == 0


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C reaches the whole console")
def test_ctrl_c_keeps_answers():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    heed = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen([*COMMAND, "review", "--plain"], preexec_fn=heed, **pipes) as process:
        process.stdin.write(b"\n3\n")
        process.stdin.flush()
        while not process.stdout.readline().startswith(b"[2/"):
            pass
        process.send_signal(signal.SIGINT)
        assert b"1 answered" in process.stdout.read()
        assert b"Traceback" not in process.stderr.read()
    assert stats()["reviews"] == 1


def test_output_is_utf_8_whatever_the_locale(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert "R²" in run_process("calc", "r2", "sse=1", "sst=4").out
