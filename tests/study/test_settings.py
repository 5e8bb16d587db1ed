import pytest
from support import run

from quizapp.study.settings import Settings, load_settings, save_settings


def written(home, text, encoding="utf-8"):
    home.mkdir(exist_ok=True)
    (home / "settings.ini").write_bytes(text.encode(encoding))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "desired_retention = 0.85\ntheme = light\n",
        "[quizapp]\r\n\r\nDesired Retention: 85%  # exam soon\r\nTHEME=Light\r\n",
        'desired-retention = 0,85\ntheme = "light"',
    ],
)
def test_settings_as_people_type_them(home, text, encoding):
    written(home, text, encoding)
    assert load_settings(home) == Settings(desired_retention=0.85, theme="light")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            "\nnew_per_dya = 5",
            "settings.ini:2: There is no setting 'new_per_dya'. Did you mean 'new_per_day'?",
        ),
        ("rollover_hour = 24", "from 0 to 23"),
        ("desired_retention = nan", "from 0.70 to 0.99"),
        ("fsrs_parameters = 1, 2", "21 numbers"),
        ("theme = dark\ntheme = light", "set twice"),
        ("just words", "name = value"),
    ],
)
def test_a_bad_setting_is_named(home, text, cause):
    written(home, text)
    result = run("stats")
    assert (result.code, cause in result.err) == (1, True)


def test_saving_keeps_comments_and_layout(home):
    written(home, "# mine\nNew per day:   5  # gently\n")
    save_settings(home, {"new_per_day": 8, "theme": "light"})
    assert (home / "settings.ini").read_text().startswith("# mine\nNew per day:   8  # gently\n")
    assert load_settings(home) == Settings(new_per_day=8, theme="light")
