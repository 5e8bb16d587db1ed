import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import rounds

from quizapp.prose import cloze
from quizapp.prose.markup import Span, html, plain, spans
from quizapp.prose.safe import clean

AS_TYPED = [
    "E[X]",
    "y[/n]",
    "2*3*4",
    "2**3**4",
    "x ** 2 ** 3",
    "(a)**2 + (b)**(2)",
    "f(*args, **kwargs) and g(**options)",
    "p<alpha and n>30",
    "costs $5 or $10",
    "$5-$10, or 5$/10$",
    "US$5 (about $7)",
    "from $1,000 to $2,000.",
    "echo $HOME/$USER ${A}${B} $$",
    r"C:\new\table",
    "snake_case_name and a lone ` mark",
    r"an open \( bracket",
]


@pytest.mark.parametrize("text", AS_TYPED)
def test_shown_as_typed(text):
    assert spans(text) == [Span(text, "")]
    assert plain(text) == text


def test_styles():
    assert spans("**Big $x^2$** or `a**b** $c$`") == [
        Span("Big ", "bold"),
        Span("x²", "maths"),
        Span(" or ", ""),
        Span("a**b** $c$", "code"),
    ]


def test_fenced_code_keeps_its_indentation_and_loses_its_language():
    assert spans("Run:\n```python\nif a:\n    b()\n```")[1] == Span("if a:\n    b()", "code")


def test_html_is_escaped():
    assert (
        html('**<i>** & "$a<b$"\n`<x>`')
        == "<b>&lt;i&gt;</b> &amp; &quot;a&lt;b&quot;<br><code>&lt;x&gt;</code>"
    )


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("a\x1b[31mb\x1b[0m", "ab"),
        ("a\x1b]0;title\x07b", "ab"),
        ("a\x1b]8;;http://example.org\x1b\\b", "ab"),
        ("a\x9b2Jb\x08\x7f", "ab"),
        ("a\u202eb\u2066", "ab"),
        ("a\r\nb\tc", "a\nb    c"),
        ("👩\u200d🔬 5\xa0kg", "👩\u200d🔬 5\xa0kg"),
    ],
)
def test_clean(text, shown):
    assert clean(text) == shown


FRAGMENTS = r"""$ $$ \( \) [$] [/$] [latex] [/latex] ** ` ``` { } {{c1:: {{c2:: :: }} ^ _ & \\ \frac \sqrt
[ ] \text \begin{cases} \end \hat \mathbb \left \unknown \overset x 1 ,"""


@settings(derandomize=True, max_examples=rounds(500, 50_000), deadline=None)
@given(
    st.lists(st.sampled_from([*FRAGMENTS.split(), " ", "\n", "\x1b", "\x9b", "\u202e", "\\"]), max_size=25)
)
def test_any_text_is_shown_safely(parts):
    text = "".join(parts)
    for shown in (plain(text), plain(cloze.hide(text, 1)), plain(cloze.reveal(text, 1))):
        assert all(unicodedata.category(letter) not in ("Cc", "Cf") for letter in shown.replace("\n", ""))


@pytest.mark.parametrize("unit", ["\\(", "$ ", "**a ", "`\n", "\x1b]", "{{c1::", "{{c1::a}}", "[$]", "$x$ "])
def test_long_runs_of_marks_keep_their_text(unit):
    assert plain(cloze.hide(unit * 5000 + "\nend", 1)).endswith("end")


def test_latex_tables_load_only_for_maths():
    script = "from quizapp.prose.markup import plain; import sys; plain('**a** $5'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert not {"pylatexenc", "rich", "textual", "quizapp.prose.maths"} & set(loaded.split())
