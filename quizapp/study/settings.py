"""The settings file: a few `name = value` lines."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from quizapp.errors import UserError, did_you_mean
lazy from quizapp.files.text import read_bytes, read_text

FILE_NAME = "settings.ini"
THEMES = ("dark", "light", "terminal")
_SIZE_LIMIT = 1_000_000
_LINE = r"[ \t]*([A-Za-z][\w -]*?)[ \t]*[=:][ \t]*([^#;]*?)[ \t]*(?:[#;].*)?"


class Settings(NamedTuple):
    desired_retention: float = 0.9
    new_per_day: int = 20
    reviews_per_day: int = 200
    rollover_hour: int = 4
    theme: str = "dark"
    fsrs_parameters: tuple[float, ...] = ()


class Setting(NamedTuple):
    about: str
    allowed: str
    read: Callable[[str], Any]
    """Raises `ValueError` for what is not allowed."""


def _retention(text: str) -> float:
    share = float(text.replace(",", ".").removesuffix("%"))
    share /= 100 if share > 1 else 1
    if not 0.7 <= share <= 0.99:
        raise ValueError
    return share


def _whole(most: int) -> Callable[[str], int]:
    return lambda text: range(most + 1).index(int(text.removesuffix(":00")))


def _parameters(text: str) -> tuple[float, ...]:
    from fsrs import Scheduler

    return Scheduler([float(number) for number in text.split(",")]).parameters if text else ()


SETTINGS = {
    "desired_retention": Setting(
        "The chance of recall at which a card falls due. Higher means more reviews.",
        "from 0.70 to 0.99",
        _retention,
    ),
    "new_per_day": Setting("New cards and exercises a day.", "a whole number up to 99999", _whole(99_999)),
    "reviews_per_day": Setting("The most reviews a day.", "a whole number up to 99999", _whole(99_999)),
    "rollover_hour": Setting("The hour at which a new study day starts.", "from 0 to 23", _whole(23)),
    "theme": Setting(
        "The app's colours.", "dark, light or terminal", lambda text: THEMES[THEMES.index(text)]
    ),
    "fsrs_parameters": Setting(
        "Written by 'quizapp optimize'. Leave it empty for the defaults.",
        "21 numbers within the bounds of FSRS-6",
        _parameters,
    ),
}


def read_setting(name: str, text: str) -> Any:
    if name not in SETTINGS:
        raise UserError(f"There is no setting '{name}'.{did_you_mean(name, SETTINGS)}")
    try:
        return SETTINGS[name].read(text.strip(" \"'").lower())
    except ValueError:
        raise UserError(f"'{name}' must be {SETTINGS[name].allowed}.") from None


def as_text(value: object) -> str:
    return ", ".join(f"{number:.6g}" for number in value) if isinstance(value, tuple) else str(value)


def load_settings(home: Path) -> Settings:
    values: dict[str, Any] = {}
    for number, line in enumerate(_read_ascii_lines(home / FILE_NAME), 1):
        try:
            if found := _assignment(line):
                name = _name(found)
                if name in values:
                    raise UserError(f"'{name}' is set twice.")
                values[name] = read_setting(name, found[2])
            elif line.strip() and line.strip()[0] not in "#;[":
                raise UserError("A setting is written as 'name = value'.")
        except UserError as error:
            raise UserError(f"{home / FILE_NAME}:{number}: {error}") from None
    return Settings(**values)


def save_settings(home: Path, changes: Mapping[str, object]) -> None:
    """Changes values where they stand, so that the user's comments and layout survive."""
    from quizapp.files.atomic import write_atomic

    path = home / FILE_NAME
    lines = read_text(path, _SIZE_LIMIT).splitlines() if path.exists() else []
    pending = dict(changes) if lines else Settings()._asdict() | dict(changes)
    for index, line in enumerate(lines):
        if (found := _assignment(line)) and _name(found) in pending:
            lines[index] = line[: found.start(2)] + as_text(pending.pop(_name(found))) + line[found.end(2) :]
    for name, value in pending.items():
        lines += ["", f"# {SETTINGS[name].about}", f"{name} = {as_text(value)}"]
    write_atomic(path, "\n".join(lines).lstrip("\n") + "\n")


def _read_ascii_lines(path: Path) -> list[str]:
    """Names and values are ASCII in any encoding, so a launch need not pay for detecting it."""
    data = read_bytes(path, _SIZE_LIMIT) if path.exists() else b""
    return [re.sub("[\0\ufeff]", "", line.decode(errors="ignore")) for line in data.splitlines()]


def _assignment(line: str) -> re.Match[str] | None:
    return re.fullmatch(_LINE, line[:1000])


def _name(found: re.Match[str]) -> str:
    return re.sub("[ -]", "_", found[1].lower())
