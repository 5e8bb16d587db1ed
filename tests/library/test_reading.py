"""Decks as people type and save them."""

import json
import random
import sys
from pathlib import Path

import pytest
from support import rounds, run, run_process, write_deck

from quizapp.library.deck import parse_deck
from quizapp.library.locations import BUILT_IN, deck_files


def listed(home, text):
    write_deck(home, "mine", text)
    return [(card["front"], card["back"]) for card in json.loads(run("list", "mine", "--json").out)]


@pytest.mark.parametrize(
    "text",
    [
        "No",
        "0.50",
        "1:10",
        "E[X]",
        "y[/n]",
        "2*3*4",
        "p<alpha and n>30",
        "costs $5 or $10",
        "null",
        "2027-01-04",
    ],
)
def test_text_is_shown_as_typed(home, text):
    assert listed(home, [("Q", text)]) == [("Q", text)]
    assert f"\n{text}\n" in run("drill", "mine", "--plain", keys="\n").out


@pytest.mark.parametrize(
    "text",
    [
        "cards:\n- Front: a\n  BACK: b",
        "Title: T\nCards:\n- question: a\n  answer: b",
        "- term: a\n  definition: b",
        "---\n\n# remark\n- front: a  # remark\n\n  back: b\n...\n",
    ],
)
def test_other_spellings(home, text):
    assert listed(home, text) == [("a", "b")]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings_line_ends_and_odd_names(home, encoding):
    path = write_deck(home, "Semester [2] & más/mine", "")
    path.with_suffix(".YML").write_bytes("- front: R² für\r\n  back: “so”\r\n".encode(encoding))
    path.unlink()
    assert json.loads(run("list", "mine", "--json").out)[0]["front"] == "R² für"


@pytest.mark.parametrize(
    ("card", "line", "cause"),
    [
        ('- front: a\n  back: "\\frac{a}{b}"', 4, "single quotes"),
        ("- front: # of errors\n  back: b", 3, "became a comment"),
        ("- front: a\n  back: b\n  back: c", 5, "repeated from line 4"),
        ("- id: first\n  front: a\n  back: b", 3, "repeated from line 1"),
        ("- front: a\n  bakc: b", 4, "Did you mean 'back'?"),
        ("- front: a", 3, "'back' is missing"),
        ("- front: [a]\n  back: b", 3, "must be text"),
    ],
)
def test_a_flawed_card_is_reported_and_the_others_load(home, card, line, cause):
    path = write_deck(home, "mine", f"- {{id: first, front: x,\n   back: y}}\n{card}")
    result = run("check", path, "--json")
    report = json.loads(result.out)
    (problem,) = report["problems"]
    assert (result.code, report["cards"], problem["file"], problem["line"]) == (1, 1, str(path), line)
    assert cause in problem["message"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no cards"),
        ("format: 2\ncards: []", "Upgrade"),
        ("- front: a\n\tback: b", "not tabs"),
        ("a: b", "import"),
        ("- ask: recall\n  prompt: {story} What is it?", ":2: This is not valid YAML"),
        ("- ask: recall\n  prompt: {story} What is it?", "starts with { needs single quotes"),
        ("- front: a\n  back: **Bold** text", "starts with * "),
        ("- front: `code` here\n  back: b", "starts with ` needs"),
        ("- front: 'Youden's J'\n  back: b", "apostrophe twice"),
    ],
)
def test_an_unreadable_deck(home, text, cause):
    result = run("check", write_deck(home, "mine", text))
    assert (result.code, cause in result.out) == (1, True), result.out


def test_escape_sequences_never_reach_the_terminal(home):
    text = 'title: "\\e[2JT"\ncards:\n- {front: "a\\e]0;x\\a b\\x9b1m", back: "\\e[31mc", tags: ["\\e[1m"]}\n'
    write_deck(
        home, "mine", text + "- {front: '\x1b[2J', back: b, '\x1b[5m': c}\n- {front: '\x1b[2J', back: b}"
    )
    for command in (
        ["list"],
        ["list", "--json"],
        ["check", home / "decks"],
        ["stats"],
        ["drill", "mine", "--plain"],
    ):
        result = run(*command, keys="\n3\n\n3\n")
        assert not {"\x1b", "\x9b", "\a"} & set(result.out + result.err)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a memory cap")
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("cards: " + "[" * 200_000, "nest at most"),
        ("a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60)), "Aliases"),
        (f"- front: {'x' * 60_000}\n  back: b", "at most 50,000"),
        (f"- front: q\n  number: {'1+' * 400}1", "at most 500"),
        (None, "too large"),
    ],
    ids=["nesting", "aliases", "card", "formula", "file"],
)
def test_limits_refuse_under_a_memory_cap(home, text, cause):
    import resource

    path = write_deck(home, "mine", text or "")
    if text is None:
        with path.open("wb") as file:
            file.truncate(2 * 10**9)
    result = run_process(
        "check", path, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
    )
    assert (result.code, cause in result.out, result.err) == (1, True, "")


def test_mutated_decks_give_cards_or_problems():
    rng = random.Random(0)
    lines = [line for path in deck_files(BUILT_IN) for line in path.read_text("utf-8").splitlines()]
    starts = [at for at, line in enumerate(lines) if line.startswith("  - ")]
    junk = [
        "",
        ": ",
        "[",
        "{",
        "}}",
        "'",
        '"',
        "&a ",
        "*a",
        "!x ",
        "\n",
        "- ",
        "#",
        "\x00",
        "{{c1::",
        "1e999",
        "<<: ",
    ]
    for _ in range(rounds(400, 20_000)):
        start = rng.choice(starts)
        text = "\n".join(lines[start : start + 25])
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice(junk) + text[at + rng.choice([0, 1, 9]) :]
        deck = parse_deck(text, Path("mutant.yaml"))
        assert deck.items or deck.problems, text
        assert all(problem.line >= 1 and problem.message for problem in deck.problems)
