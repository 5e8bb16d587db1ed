"""Self-contained HTML pages: feedback, the class report, worksheets and their key."""

import statistics
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Any, get_args

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from quizapp.classroom.diagnosis import Diagnosis
from quizapp.classroom.fragments import blocks_html, question_html
from quizapp.classroom.inbox import Inbox, Kind
from quizapp.classroom.marking_guide import MarkingGuide, build_marking_guide
from quizapp.classroom.marks import Script
from quizapp.classroom.quiz import Quiz
from quizapp.classroom.roster import Student
from quizapp.formula.numbers import short
from quizapp.plots.charts import histogram
from quizapp.plots.solution import plot_for
from quizapp.plots.svg import as_svg
from quizapp.prose.markup import html
from quizapp.questions import paper
from quizapp.questions.attempt import headline
from quizapp.questions.model import LETTERS, ChoicePart, Question
from quizapp.storage.records.outline import Outline

_KEPT_VARIANTS = 2000


@dataclass(frozen=True)
class Shown:
    """A variant with its HTML, which is made once however many students share it."""

    question: Question

    @cached_property
    def stem(self) -> Markup:
        return Markup(question_html(self.question))

    @cached_property
    def solution(self) -> Markup:
        return Markup(blocks_html(self.question.solution))

    @cached_property
    def marking_guides(self) -> list[MarkingGuide]:
        return [build_marking_guide(self.question, index) for index in range(len(self.question.parts))]

    @cached_property
    def figure(self) -> Markup:
        """It shows the answer, so it belongs with the solution."""
        plot = plot_for(self.question)
        return Markup(as_svg(plot) if plot else "")


Show = Callable[[int, int], Shown]


def variants_of(key: Quiz) -> Show:
    return lru_cache(_KEPT_VARIANTS)(lambda slot, variant: Shown(key.question(slot, variant)))


def feedback_page(outline: Outline, script: Script, show: Show) -> str:
    shown = [show(index, marked.variant) for index, marked in enumerate(script.questions)]
    return "".join(_page("feedback.html", outline=outline, script=script, shown=shown))


def report_page(diagnosis: Diagnosis, inbox: Inbox) -> str:
    outline, totals = diagnosis.outline, diagnosis.totals
    # A hair is added so that float noise cannot drop 70% into the band below.
    shares = [min(100, 100 * total / outline.points + 1e-9) for total in totals]
    chart = histogram(shares, "Scores", "% of the points", bins=10, limits=(0, 100))
    return "".join(
        _page(
            "report.html",
            outline=outline,
            diagnosis=diagnosis,
            inbox=inbox,
            totals=totals,
            statistics=statistics,
            chart=Markup(as_svg(chart, width=640, height=240)),
            findings=sorted(inbox.findings, key=lambda finding: get_args(Kind).index(finding.kind)),
        )
    )


def printed_pages(template: str, key: Quiz, students: Sequence[Student], show: Show) -> Iterator[str]:
    """Worksheets or their key, a piece at a time."""
    papers = (
        (student, [show(slot, variant) for slot, variant in enumerate(key.picks(student.id))])
        for student in students
    )
    return _page(template, outline=key.outline, papers=papers)


def _page(template: str, **values: Any) -> Iterator[str]:
    return _templates().get_template(template).generate(values)


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("quizapp.classroom"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters |= {
        "prose": lru_cache(10_000)(lambda text: Markup(html(text))),
        "number": lambda value: short(value, 2),
        "points": paper.points_text,
        "share": "{:.0%}".format,
        "stem": lambda question: Shown(question).stem,
        "blocks": lambda blocks: Markup(blocks_html(blocks)),
    }
    templates.tests["choice"] = lambda part: isinstance(part, ChoicePart)
    templates.globals |= {"LETTERS": LETTERS, "headline": headline, "part_letter": paper.part_letter}
    return templates
