import random

import pytest
from openpyxl import Workbook
from support import rounds, run

from quizapp.files import columns

CLEAN = "actual,predicted\n1200.5,1100.25\n-3.5,2\n40,41.5\n"
SSE = 100.25**2 + 5.5**2 + 1.5**2


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace(",", ";").replace(".", ",").encode("utf-8-sig"),
        ("Modèle été, run 2\n\n" + CLEAN + "\n,\n").encode("cp1252"),
        ",y_test,y_pred\n7,1200.5,[1100.25]\n2,-3.5,[2.]\n9,40,[41.5]\n",
        'Price Predicted,Price Actual\n"$1,100.25","$1,200.50"\n$2,−3.5\n41.5, 40\n',
        "# y_true y_pred\n1.2005e+03 1.10025e+03\n-3.5e+00 2e+00\n4e+01 4.15e+01\n",
        '"obs"\t"pred"\n"1"\t1200.5\t1100.25\n"2"\t-3.5\t2\n"3"\t40\t41.5\n',
        "rooms,price,kNN Prediction price\n3,1200.5,1100.25\n1,-3.5,2\n2,40,41.5\n",
        "Hours,Scores,Predicted Scores\n3,1200.5,1100.25\n1,-3.5,2\n2,40,41.5\n",
    ],
)
def test_a_file_as_people_save_it_gives_the_clean_result(scored, content):
    report = scored(content)
    assert (report["task"], report["n"], report["sse"]) == ("regression", 3, pytest.approx(SSE))


def test_the_sheet_with_predictions_is_found(scored, tmp_path):
    book = Workbook()
    book.active.append(["Notes", "none"])
    sheet = book.create_sheet("Test")
    for row in [["Results"], [], ["True_Labels", "Predicted_Labels"], [1, 1.0], [0, 1], [0, 0]]:
        sheet.append(row)
    book.save(tmp_path / "book.xlsx")
    content = (tmp_path / "book.xlsx").read_bytes()
    assert scored(content)["matrix"] == scored(content, "--sheet", "test")["matrix"] == [[1, 1], [0, 1]]


def test_three_rows_of_zeros_are_three_true_negatives(scored):
    report = scored("y_true,y_pred\n0,0\n0,0\n0,0\n")
    positive = report["per_class"][report["positive"]]
    assert (positive["tn"], positive["precision"], report["mcc"], report["macro"]["f1"]) == (3, None, None, 1)


@pytest.mark.parametrize(
    ("rows", "labels", "accuracy"),
    [
        ("1,1.0 0,0.0 0,1.0 1,1.0", ["0", "1"], 0.75),
        ("Yes,yes No,no", ["No", "Yes"], 1),
        ("True,1 False,0", ["False", "True"], 1),
        ("C,c c,C k,k k,k", ["C", "c", "k"], 0.5),
        ("10,10 2,2 2,2 10,2", ["2", "10"], 0.75),
        ("é,e\u0301 a,a", ["a", "é"], 1),
        ("None,None Low,None", ["Low", "None"], 0.5),
    ],
)
def test_spellings_are_one_class_unless_a_column_tells_them_apart(scored, rows, labels, accuracy):
    report = scored("actual,predicted\n" + rows.replace(" ", "\n"))
    assert (report["labels"], report["accuracy"]) == (labels, accuracy)


def test_classes_that_look_alike_are_pointed_out(scored):
    assert "HAM, ham" in scored("actual,predicted\nham,ham\nHAM,ham\nspam,spam\n")["notes"][0]


def test_probabilities_alone_are_cut_at_a_threshold(scored):
    content = "y_true,y_pred\n1,0.5\n0,0.4\n1,0.3\n"
    assert (scored(content)["matrix"], scored(content)["auc"]) == ([[1, 0], [1, 1]], 0.5)
    assert scored(content, "--threshold", "0.3")["matrix"] == [[0, 1], [0, 2]]
    assert scored(content, "--task", "regression")["sse"] == pytest.approx(0.9)


@pytest.mark.parametrize(
    ("rows", "options", "cause"),
    [
        ("actual,predicted 1.5,2 2.5, 3,4", "", "line 3: column 'predicted' is empty"),
        ("actual,predicted a,a  ,b", "", "line 4: column 'actual' is empty"),
        ("actual,predicted 1.5,2 2.5,3 x,4", "", "line 4: column 'actual' has 'x', which is not a number"),
        ("actual,predicted 1,1 0,NaN", "", "line 3: column 'predicted' has 'NaN'"),
        ("actual,predicted kg,kg" + " 1,1 0,1" * 4, "", "line 2: column 'actual' has 'kg'"),
        ("actual,predicted 1,1 0,1,1 0,0 1,1", "", "line 3 has 3 cells"),
        ('actual,predicted "1,250","1,300" "2,250","2,100"', "", "--decimal"),
        ("id,actual,predicted 1,1.5,2 2,2.5,3 Total,4,5", "", "summary"),
        ("y_true,pred_a,pred_b 1,1,0", "", "Its columns are: y_true, pred_a, pred_b"),
        ("House,Price_Actual" + "".join(f" {row},9{row}.5" for row in range(9)), "", "Add --predicted"),
        ("file,a,b f1,fake,fake f2,real,fake f3,real,real", "", "Its columns are: file, a, b"),
        ("actual,predicted 1,1", "--actual actaul", "Did you mean 'actual'?"),
        ("actual,predicted a,a b,b", "--positive c", "The classes are: a, b"),
        ("actual,predicted Yes,1 No,0", "", "share no class"),
        ("0,1 1,1", "", "no header"),
        ("actual,predicted", "", "no rows"),
        ("actual,predicted 1,1", "--beta nan", "Beta"),
        ("actual,predicted 1,1", "--positive 1 --task regression", "cannot go with"),
        ("actual,predicted 1," + "x" * 300, "", "too long"),
        ("actual,predicted" + "".join(f" a{row},a1" for row in range(2001)), "", "too many classes"),
    ],
    ids=lambda value: value[:30],
)
def test_a_message_names_the_cause(saved, rows, options, cause):
    result = run("score", saved(rows.replace(" ", "\n")), *options.split())
    assert (result.code, result.out) == (1, "")
    assert cause in result.err


def test_long_files_lose_no_row_and_keep_their_line_numbers(scored, saved, monkeypatch):
    monkeypatch.setattr(columns, "_BLOCK_BYTES", 500)
    rng = random.Random(1)
    spellings = ["{!r}", "{:.2f}", "{:.0f}", "{:e}", '"{:.5f}"', "{:.25f}"]
    rows = [
        [rng.choice(spellings).format(rng.gauss(0, 10 ** rng.randint(-3, 9))) for _ in "ap"]
        for _ in range(900)
    ]
    errors = [abs(float(a.strip('"')) - float(p.strip('"'))) for a, p in rows]
    lines = ["actual,predicted", *map(",".join, rows)]
    lines.insert(600, "")
    report = scored("\n".join(lines))
    assert (report["n"], report["mae"]) == (900, pytest.approx(sum(errors) / 900, rel=1e-13))
    for line in (300, 800):
        broken = [*lines[: line - 1], "1.5,oops", *lines[line:]]
        assert f"line {line}:" in run("score", saved("\n".join(broken))).err


def test_any_table_gives_a_report_or_a_message(saved):
    rng = random.Random(2)
    headers = ["actual,predicted", "y_true,y_prob", "id,label,pred,score", "y,pred", "", "actual;predicted"]
    usual = [
        ["0", "1"],
        ["0", "1", "0.25", "0.5"],
        ["a", "b", "c"],
        ["1.5", "-2", "1e-9", "7e20", "0"],
        ["1"],
    ]
    odd = [
        "",
        '"',
        "1,5",
        "NaN",
        "1e999",
        "1e-200",
        "²",
        "猫",
        "\x1b[31m",
        "[/]",
        "-",
        ".",
        "1_0",
        "9" * 30,
        "\n",
        " ",
    ]
    options = [
        [],
        [],
        ["--task", "regression"],
        ["--task", "classification"],
        ["--score", "2"],
        ["--beta", "2"],
    ]
    options += [["--predictors", "2"], ["--threshold", "1"], ["--positive", "1"]]
    reports = 0
    for _ in range(rounds(150, 10_000)):
        header, cells = rng.choice(headers), rng.choice(usual) * 9 + rng.sample(odd, 2)
        rows = [",".join(rng.choices(cells, k=header.count(",") + 1)) for _ in range(rng.randrange(9))]
        mode = rng.choice([["--explain"], ["--json"], ["--quiz", "--plain"]])
        result = run("score", saved("\n".join([header, *rows])), *rng.choice(options), *mode)
        assert "\x1b[31m" not in result.out + result.err
        assert result.out if result.code == 0 else result.err.startswith("Error: ")
        reports += result.code == 0
    assert reports > 20


CASES = [("yes", "yes", 0.9), ("no", "yes", 0.6), ("yes", "no", 0.4), ("no", "no", 0.2), ("no", "no", 0.1)]


def table(header, row):
    """CASES, with `a` and `p` as words, `i` and `j` as numbers, and the scores `s` for yes and `t` for no."""
    rows = [row.format(a=a, p=p, i=int(a == "yes"), j=int(p == "yes"), s=s, t=1 - s) for a, p, s in CASES]
    return "\n".join([header, *rows])


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("inst#,actual,predicted,error,prediction", "1,{i}:{a},{j}:{p},,{s}"),  # Weka
        (".pred_class,.pred_no,.pred_yes,Churn", "{p},{t},{s},{a}"),  # tidymodels
        ("target,prediction_label,prediction_score", "{i},{j},{s}"),  # PyCaret
        ("label,rawPrediction,prediction", '{i}.0,"[-{s},{s}]",{j}.0'),  # Spark
        ("income,Scored Labels,Scored Probabilities", "{i},{j},{s}"),  # Azure
        ("true_idx,true_label,pred_idx,pred_label", "{i},{a},{j},{p}"),
        ("y_true,prob_0,prob_1", "{i},{t},{s}"),
        ("y_true,prob_class_0", "{i},{t}"),
        ("y_true,no_probability", "{a},{t}"),
        ("Tatsächlich;Vorhergesagt", "{i};{j}"),
        ("Date;Réel;Prédit", "lundi;{a};{p}"),
    ],
)
def test_the_columns_that_usual_tools_write(scored, header, row):
    report = scored(table(header, row))
    assert report["matrix"] == [[2, 1], [1, 1]]
    assert report.get("auc", 5 / 6) == pytest.approx(5 / 6)


@pytest.mark.parametrize(
    ("rows", "options", "cause"),
    [
        ("actual,predicted,Freq a,a,40 a,b,10 b,a,5 b,b,45", "", "with a count in 'Freq'"),
        ("actual,predicted a,a b,a actual,predicted b,b", "", "line 4 repeats the header"),
        ("actual,predicted discrete,discrete class,meta a,a b,a", "", "line 2 gives the columns' types"),
        ("actual,predicted a,a b,a b,b Accuracy,0.67", "", "'Accuracy', is a summary"),
        ("actual,predicted" + " 1.5,2" * 6 + "  9,12", "", "line 9 holds the totals"),
        ("actual,predicted a,a b,? b,b", "", "line 3: column 'predicted' has '?'"),
        ("0,1 1.5,2.5 3.5,3.0", "--actual 1 --predicted 2", "Its columns are: 0, 1"),
    ],
)
def test_a_row_that_is_no_prediction_is_never_scored(saved, rows, options, cause):
    assert cause in run("score", saved(rows.replace(" ", "\n")), *options.split()).err


@pytest.mark.parametrize(
    ("rows", "note"),
    [
        ("y,pred,prob 1,1,0.9 0,0,0.8 1,0,0.6", "confidence in whichever class"),
        ("x,prediction 1.5,2 2.5,3", "'x' was taken for the actual values"),
        ("actual\tpredicted 1.250\t1.300 2.250\t2.100", "was read with a decimal point"),
    ],
)
def test_a_doubtful_reading_is_pointed_out(scored, rows, note):
    options = ["--score", "prob"] * ("prob" in rows)
    assert note in " ".join(scored(rows.replace(" ", "\n"), *options)["notes"])


def test_a_second_sheet_of_predictions_is_pointed_out(scored, tmp_path):
    book = Workbook()
    for sheet in (book.active, book.create_sheet("Test")):
        sheet.append(["actual", "predicted"])
        sheet.append(["a", "a"])
    book.save(tmp_path / "book.xlsx")
    assert "For Test, add --sheet" in scored((tmp_path / "book.xlsx").read_bytes())["notes"][0]


def test_a_spreadsheets_own_spellings(scored):
    assert scored('actual,predicted\n"$1,250","$1,300"\n"$2,250","$2,100"')["mae"] == 100
    assert scored("actual;predicted\nWAHR;1\nFALSCH;0\nFALSCH;1")["matrix"] == [[1, 1], [0, 1]]


@pytest.mark.parametrize("symbol", "£¥€")
def test_currency_symbols_in_windows_1252(scored, symbol):
    content = "actual,predicted\n$1200.5,$1100\n$900,$950\n".replace("$", symbol)
    assert scored(content.encode("cp1252"))["mae"] == 75.25


def test_encoding_option_overrides_detection(scored):
    content = "actual,predicted\nναι,ναι\nόχι,ναι\n".encode("cp1253")
    assert scored(content, "--encoding", "cp1253")["labels"] == ["ναι", "όχι"]
