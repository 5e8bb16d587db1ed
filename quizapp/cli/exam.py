"""`quizapp exam`"""

import re
from itertools import takewhile

import click

from quizapp.cli.opening import open_collection
from quizapp.cli.output import say

_DATE_WORD = (
    r"(\d{1,2}|20\d\d|jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?"
    r"|sep(tember)?|oct(ober)?|nov(ember)?|dec(ember)?),?"
)


@click.command()
@click.argument("when", required=False, metavar="[DATE]")
@click.argument("whats", nargs=-1, metavar="[WHAT]...")
def command(when: str | None, whats: tuple[str, ...]) -> None:
    """Set an exam date, so that reviews lead up to it.

    DATE is a date, a number of days from today, or 'none' to clear it. It applies to
    the decks that hold WHAT, or to all decks. With no DATE, shows the dates that are set.
    """
    from quizapp.study.agenda import new_today
    from quizapp.study.exams import outlooks, read_exam_day, set_exam
    from quizapp.study.selection import Selection

    words = [when or "", *takewhile(re.compile(_DATE_WORD, re.IGNORECASE).fullmatch, whats[:2])]
    if any(word.isalpha() and re.fullmatch(_DATE_WORD, word, re.IGNORECASE) for word in words):
        when, whats = " ".join(words), whats[len(words) - 1 :]  # a date without its quotes
    collection = open_collection(whats)
    if when:
        day = None if when.lower() == "none" else read_exam_day(when, collection.today)
        set_exam(collection, collection.select(whats).decks, day)
    exams = outlooks(collection)
    for exam in exams:
        say("\n  ".join([f"{exam}.", *(collection.decks[key].title for key in exam.decks)]))
        say(f"Today's share of the new material: {len(new_today(collection, Selection(exam.decks))):,}.")
    if not exams:
        say("No exam is set.")
