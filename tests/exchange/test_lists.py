import io

import openpyxl
import pytest
from support import run

from quizapp.prose.markup import plain

TWO = [("Recall?", "TP / P"), ("Naïve baseline?", "No")]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("Recall?,TP / P\nNaïve baseline?,No\n", ()),
        ("Recall?\tTP / P\r\n\r\nNaïve baseline?\tNo", ()),
        ("Question;Answer\nRecall?;TP / P\nNaïve baseline?;No\n", ()),
        ("My cards,\n,\nBACK,FRONT\nTP / P,Recall?\nNo,Naïve baseline?\n", ()),
        (",term,definition\n0,Recall?,TP / P\n1,Naïve baseline?,No\n", ()),
        ("1,Recall?,TP / P\n2,Naïve baseline?,No\n", ()),
        ("Topic,Question,Answer\nRates,Recall?,TP / P\nRates,Naïve baseline?,No\n", ()),
        ("\ufeff#separator:Comma,,\n#html:false,,\nRecall?,TP / P,\nNaïve baseline?,No,\n", ()),
        ("Q: Recall?\nA: TP / P\n\nQ: Naïve baseline?\nA: No\n", ()),
        ("| Term | Meaning |\n|---|:--|\n| Recall? | TP / P |\n| Naïve baseline? | No |\n", ()),
        ("Recall? - TP / P\nNaïve baseline? - No\n", ()),
        ("Recall?=>TP / P;Naïve baseline?=>No;", ("--separator", "=>", "--card-separator", ";")),
        ("Recall?\tTP / P\n\nNaïve baseline?\tNo", ("--separator", "tab", "--card-separator", r"\n\n")),
        ("Sol,Cue\nTP / P,Recall?\nNo,Naïve baseline?\n", ("--front", "cue", "--back", "Sol")),
        ("TP / P,Recall?\nNo,Naïve baseline?\n", ("--front", "2")),
        ("Cue,Sol\nRecall?,TP / P\nNaïve baseline?,No\n", ("--header",)),
        ("Recall?\nTP / P\n\nNaïve baseline?\nNo\n", ()),
        ("Card Number,Your Question,Your Answer\n1,Recall?,TP / P\n2,Naïve baseline?,No\n", ()),
        ("Level,Spanish,English\n1,Recall?,TP / P\n1,Naïve baseline?,No\n", ()),
    ],
)
def test_lists_as_people_save_them(user, text, options):
    user.imports(user.save("cards.txt", text), *options)
    assert user.sides == TWO


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(user, encoding):
    user.imports(user.save("cards.csv", "Recall?,TP / P\nNaïve baseline?,No\n".encode(encoding)))
    assert user.sides == TWO


def test_a_pasted_list(user):
    assert run("import", "-", "--name", "pasted", keys="Recall?\tTP / P\nNaïve baseline?\tNo\n").code == 0
    assert (user.decks, user.sides) == (["pasted"], TWO)


def test_each_sheet_of_a_workbook_becomes_a_tag(user):
    book = openpyxl.Workbook()
    book.active.title = "Week 1"
    book.active.append(["Question", "Answer"])
    book.active.append(["Two and two?", 4])
    book.create_sheet("Week 2").append(["A half?", 0.5])
    book.save(out := io.BytesIO())
    user.imports(user.save("cards.xlsx", out.getvalue()))
    assert [(item.back, item.tags) for item in user.items] == [("4", ("Week-1",)), ("0.5", ("Week-2",))]


def test_a_colon_is_not_the_separator(user):
    user.imports(user.save("cards.csv", "Ratio 1:9?,imbalanced\n"))
    assert user.sides == [("Ratio 1:9?", "imbalanced")]


@pytest.mark.parametrize("header", ["", "front,back\n"])
def test_a_wider_row_is_never_cut(user, header):
    user.imports(user.save("cards.csv", f"{header}Recall?,TP / P\nF1?,a mean,of two rates\n"))
    assert user.sides[1][1].startswith("a mean")
    assert user.sides[1][1].endswith("of two rates")


def test_other_columns_go_on_the_back_with_their_names(user):
    user.imports(user.save("cards.csv", "Word,Example,Meaning,Tags\nbajar,Baja ya,to descend,verb a1\n"))
    assert user.sides == [("bajar", "to descend\nExample: Baja ya")]
    assert user.items[0].tags == ("verb", "a1")


def test_rows_that_are_not_cards_are_reported(user):
    said = user.imports(user.save("cards.csv", "x,1\nlonely,\ny,2\nx,1\nx,3\n" + "long," + "z" * 60_000))
    assert user.sides == [("x", "1"), ("y", "2"), ("x", "3")]
    assert "line 2 has no answer: 'lonely'" in said
    assert "'x' repeats an earlier card" in said
    assert "at most 50,000 characters" in said


@pytest.mark.parametrize(
    "text",
    ["No", "0.50", "1:10", "E[X]", "y[/n]", "2*3*4", "p<alpha and n>30", "costs $5 or $10", "# of errors"],
)
def test_text_is_shown_as_typed(user, text):
    user.imports(user.save("cards.tsv", f"What?\t{text}\n"))
    assert plain(user.sides[0][1]) == text


def test_escape_sequences_reach_neither_the_deck_nor_the_terminal(user):
    said = user.imports(user.save("cards.tsv", "\x1b[2JWhat?\t\x1b]0;title\x07this\n"))
    assert user.sides == [("What?", "this")]
    assert "\x1b" not in said


def test_a_cloze_hides_a_whole_formula(user):
    user.imports(user.save("cards.tsv", "It is {{c1::\\(\\frac{a}{b^{2}}\\)}}.\t\n"))
    assert [tuple(map(plain, sides)) for sides in user.sides] == [("It is [...].", "It is a/b².")]


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("a&nbsp;&lt; <b>b</b><br>c<div>d</div>", "a < **b**\nc\nd"),
        ("<ol><li>one</li><li>two</li></ol>", "1. one\n2. two"),
        ("x<sup>2</sup> and <code>a*b</code>", "x² and `a*b`"),
        ("<table><tr><td>1</td><td>2</td></tr><tr><td>3</td><td>4</td></tr></table>", "1 | 2\n3 | 4"),
        ("<style>b {}</style><script>go()</script>seen", "seen"),
        ("<img src='roc.png'> [sound:say.mp3]", "[image: roc.png] [sound: say.mp3]"),
        ("if a<b and c>d<br>then", "if a<b and c>d\nthen"),
    ],
)
def test_html_becomes_clean_text(user, html, text):
    user.imports(user.save("cards.txt", f"#separator:tab\n#html:true\nWhat?\t{html}\n"))
    assert user.sides == [("What?", text)]


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("", (), "is empty"),
        ("just some words\nand some more\n", (), "does not read as a list of cards"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\0\x81\x8d", (), "not a text file"),
        ("Cue,Sol\nx,y\n", ("--front", "Ask"), "1 'Cue', 2 'Sol'"),
        ('a,"never closed\nb,c\nd,e\n', (), "line 1"),
    ],
)
def test_what_is_not_a_list_is_refused_with_its_cause(user, content, options, cause):
    assert cause in user.is_refused(user.save("cards.csv", content), *options)


def test_a_list_past_the_limit(user):
    assert "limit of 200,000" in user.is_refused(user.save("cards.csv", "x,y\n" * 200_001))


def test_a_missing_file_or_a_folder(user, tmp_path):
    assert "no such file" in user.is_refused(tmp_path / "absent.apkg")
    assert "is a folder" in user.is_refused(tmp_path)


@pytest.mark.parametrize(("inside", "between"), [("\t", "\n"), ("\t", ";"), (",", ";")])
def test_quizlet_quotes_nothing_and_may_put_every_card_on_one_line(user, inside, between):
    sides = [("recall", '"the hit rate'), ("precision", "PPV, in medicine"), ("height", '5 ft 3"')]
    user.imports(user.save("quizlet.txt", "".join(inside.join(card) + between for card in sides)))
    assert user.sides == sides


@pytest.mark.parametrize("header", ["Question,A,B,Answer", "question,option_a,option_b,correct"])
def test_a_multiple_choice_list_shows_its_options_with_the_question(user, header):
    user.imports(user.save("quiz.csv", f"{header}\nWhich ignores TN?,MCC,F1,B\n"))
    assert user.sides == [("Which ignores TN?\nA. MCC\nB. F1", "B")]


def test_options_in_one_cell(user):
    user.imports(user.save("quiz.csv", "question,options,answer\nWhich ignores TN?,MCC|F1,F1\n"))
    assert user.sides == [("Which ignores TN?\nMCC\nF1", "F1")]


@pytest.mark.parametrize(
    ("encoding", "fronts"),
    [
        ("cp1251", ["кошка", "собака", "дом"]),
        ("gbk", ["猫", "你好", "房子"]),
        ("cp1250", ["kočka", "štěně", "dům"]),
        ("cp1254", ["yavru kedi", "köpeğim", "çatı katı"]),
        ("cp932", ["ねこ", "いぬ", "学校の家"]),
        ("cp949", ["고양이", "강아지", "우리 집"]),
    ],
)
@pytest.mark.parametrize(("suffix", "row_format"), [("csv", "{},{}\n"), ("yaml", "{}: {}\n")])
def test_legacy_encodings_are_detected(user, encoding, fronts, suffix, row_format):
    expected = list(zip(fronts, ["cat", "dog", "house"], strict=True))
    text = "".join(row_format.format(*card) for card in expected)
    user.imports(user.save(f"words.{suffix}", text.encode(encoding)))
    assert user.sides == expected


def test_encoding_option_overrides_detection(user):
    path = user.save("greek.csv", "γάτα,cat\nσπίτι,house\n".encode("cp1253"))
    assert "not valid utf-8 text" in user.is_refused(path, "--encoding", "utf-8")
    assert "not a text encoding" in run("import", path, "--encoding", "zip").err
    user.imports(path, "--encoding", "cp1253")
    assert user.sides == [("γάτα", "cat"), ("σπίτι", "house")]
