"""The forms for settings, exam dates and new cards."""

from collections.abc import Sequence

from quizapp.library.adding import add_card, own_deck_named
from quizapp.study.collection import Collection
from quizapp.study.days import day_text
from quizapp.study.exams import read_exam_day, set_exam
from quizapp.study.settings import FILE_NAME, SETTINGS, as_text, read_setting, save_settings
from quizapp.tui.app import QuizApp
from quizapp.tui.form import FormScreen

_EDITABLE = ("desired_retention", "new_per_day", "reviews_per_day", "rollover_hour", "theme")


def settings_form(collection: Collection, app: QuizApp) -> FormScreen:
    def accept(texts: list[str]) -> None:
        values = {name: read_setting(name, text) for name, text in zip(_EDITABLE, texts, strict=True)}
        save_settings(collection.home, values)
        collection.reload_settings()
        app.use_theme(collection.settings.theme)

    collection.reload_settings()
    fields = {
        f"{name.replace('_', ' ').capitalize()} ({SETTINGS[name].allowed})": as_text(
            getattr(collection.settings, name)
        )
        for name in _EDITABLE
    }
    about = f"A higher retention means more reviews. These are kept in `{collection.home / FILE_NAME}`"
    return FormScreen("Settings", about, fields, accept)


def exam_form(collection: Collection, decks: Sequence[int]) -> FormScreen:
    def accept(texts: list[str]) -> None:
        set_exam(collection, decks, read_exam_day(texts[0], collection.today) if texts[0] else None)

    days = {collection.decks[key].exam for key in decks}
    day = days.pop() if len(days) == 1 else None
    subject = collection.decks[decks[0]].title if len(decks) == 1 else "all decks"
    about = "New cards are spread over the days left, and what you would forget gets a last review in time."
    fields = {"A date, or the number of days from now (empty for none)": day_text(day) if day else ""}
    return FormScreen(f"Exam date: {subject}", about, fields, accept)


def card_form(collection: Collection, deck_name: str) -> FormScreen:
    def accept(texts: list[str]) -> None:
        front, back, tags, deck = texts
        add_card(own_deck_named(collection.home, deck), front, back, tags)

    about = "For a cloze, write gaps in the front as `{{c1::answer}}` and leave the back empty."
    return FormScreen("Add a card", about, {"Front": "", "Back": "", "Tags": "", "Deck": deck_name}, accept)
