"""Progress as titled blocks of text, for the screen and for `stats`."""

from collections.abc import Iterator
from datetime import date

from quizapp.prose.counting import counted
from quizapp.prose.markup import plain
from quizapp.study.progress import CALENDAR_DAYS, MISTAKE_DAYS, RETENTION_DAYS, Progress, mistake_text

_SHADES = "·░▒▓█"
_MISTAKES_SHOWN = 6


def sections(progress: Progress, width: int) -> list[tuple[str, list[str]]]:
    return [
        ("Overall", list(_overall(progress))),
        ("Your recurring mistakes", list(_mistakes(progress))),
        ("Mastery: predicted recall today, with unseen cards as 0", list(_mastery(progress, width))),
        ("Activity: answers a day", list(_calendar(progress, width))),
        ("Coming reviews", list(_workload(progress, width))),
    ]


def bar(share: float, width: int) -> str:
    filled = round(share * width) or int(share > 0)
    return "━" * filled + "·" * (width - filled)


def _overall(progress: Progress) -> Iterator[str]:
    cards, new, due, learned = (sum(topic.counts[at] for topic in progress.topics) for at in range(4))
    suspended = cards - new - due - learned
    yield (
        f"{cards:,} cards: {new:,} new, {due:,} due, {learned:,} learned"
        + f", {suspended:,} suspended" * bool(suspended)
    )
    if progress.tested:
        share = f"{progress.recalled / progress.tested:.0%}"
        recalled = f"{progress.recalled:,} of {progress.tested:,} recalled"
        yield f"True retention {share}: {recalled} in the last {RETENTION_DAYS} days"
    else:
        yield "True retention shows once a card comes back on a later day"
    yield f"Streak: {counted(progress.streak, 'day')}"


def _mistakes(progress: Progress) -> Iterator[str]:
    for mistake in progress.mistakes[:_MISTAKES_SHOWN]:
        yield plain(mistake_text(mistake.name, mistake.times))
    if not progress.mistakes:
        yield f"None in the last {MISTAKE_DAYS} days"


def _mastery(progress: Progress, width: int) -> Iterator[str]:
    titles = [plain(topic.title) for topic in progress.topics]
    seen = [f"{t.counts.due + t.counts.learned:,}/{t.counts.cards:,} seen" for t in progress.topics]
    right = max(map(len, seen), default=0)
    left = min(max(map(len, titles), default=0), max(10, width - right - 20))
    for topic, title, count in zip(progress.topics, titles, seen, strict=True):
        title = title if len(title) <= left else title[: left - 1] + "…"
        meter = bar(topic.mastery, max(3, min(30, width - left - right - 9)))
        yield f"{title:<{left}}  {meter} {topic.mastery:>4.0%}  {count:>{right}}"


def _calendar(progress: Progress, width: int) -> Iterator[str]:
    """A column for each week, the latest on the right."""
    weeks = max(1, min(CALENDAR_DAYS // 7, (width - 6) // 2))
    first = progress.today - date.fromordinal(progress.today).weekday() - 7 * (weeks - 1)
    most = max((count for day, count in progress.activity.items() if day >= first), default=1)
    months = ""
    for week in range(weeks):
        if (monday := date.fromordinal(first + 7 * week)).day <= 7:
            months = f"{months:<{2 * week}}{monday:%b}"
    yield f"    {months}"
    for weekday in range(7):
        counts = (progress.activity.get(day, 0) for day in range(first + weekday, progress.today + 1, 7))
        shades = (_SHADES[-(-4 * count // most)] for count in counts)
        yield f"{date.fromordinal(first + weekday):%a} {' '.join(shades)}"
    yield f"    {_SHADES[0]} none  {' '.join(_SHADES[1:])} up to {most:,}"


def _workload(progress: Progress, width: int) -> Iterator[str]:
    most = max(progress.workload)
    if not most:
        yield f"None in the next {len(progress.workload)} days"
    for ahead, count in enumerate(progress.workload if most else ()):
        day = f"{date.fromordinal(progress.today + ahead):%a %d %b}" if ahead else "Today"
        meter = bar(count / most, max(3, min(50, width - 20))).rstrip("·")
        yield f"{day:<10}  {count:>{len(f'{most:,}')},} {meter}"
