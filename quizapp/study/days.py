"""Study days: whole days on the local wall clock, starting at the rollover hour."""

from datetime import date, datetime

from quizapp.prose.counting import counted

CLOCK_TOLERANCE_DAYS = 1
"""Travel can set the date back by this much. More is a wrong clock."""


def study_day(seconds: float, rollover_hour: int) -> int:
    """Counted on the wall clock, so that a day of 23 or 25 hours is still one day."""
    moment = datetime.fromtimestamp(seconds)
    return moment.toordinal() - (moment.hour < rollover_hour)


def day_text(day: int) -> str:
    return date.fromordinal(day).isoformat()


def span_text(days: int) -> str:
    """`3 days`, `2.5 months`"""
    for unit, length, start in (("year", 365.25, 365), ("month", 30.44, 60)):
        if days >= start:
            count = f"{days / length:.1f}".removesuffix(".0")
            return f"{count} {unit}{'s' * (count != '1')}"
    return counted(days, "day")


def when_text(days_ahead: int) -> str:
    """`today`, `tomorrow`, `in 3 days`"""
    return "today" if days_ahead <= 0 else "tomorrow" if days_ahead == 1 else f"in {span_text(days_ahead)}"
