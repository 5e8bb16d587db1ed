"""A stored question grades as it did in the release that stored it.

`course.key.gz` holds one variant of every built-in exercise and formula question, and choice and number
questions of each shape.
`course-grades.json.gz` holds that release's verdicts on these responses to each part:

- key: the correct answer.
- rounding: an accepted rounding of it.
- mistake: the value of a known mistake, with the earlier parts blank.
- wrong: a response far from the key and from every known mistake, or a wrong option.
- carried: a response that follows from a known mistake in an earlier part.

For these responses, the outcome and the carried flag never change, and an exact mistake is still named,
unless early rounding gives the same number.
A later release may name further mistakes for a wrong response, and may reword any feedback. It may regrade
what is not recorded here: near misses, early rounding, and responses that follow from an unexplained error.
"""

import json
from collections import defaultdict

import pytest

from quizapp.questions.marking import mark_all
from quizapp.questions.model import NumberPart
from quizapp.questions.typed import read_number
from quizapp.questions.upgrade import upgrade_question
from quizapp.storage.records.question import QUESTION

from .released import FIRST_RELEASE, read_fixture

_, _, *QUESTION_LINES = read_fixture(FIRST_RELEASE / "course.key.gz").splitlines()
QUESTIONS = {question.id: upgrade_question(question) for question in map(QUESTION.load_json, QUESTION_LINES)}
RECORDED_GRADES = json.loads(read_fixture(FIRST_RELEASE / "course-grades.json.gz"))


def filter_exact_mistakes(question, responses, names):
    """Those of `names` that can arise in the last part, and agree with its response in every digit."""
    part = question.parts[len(responses) - 1]
    if not isinstance(part, NumberPart) or not names:
        return set(names)
    value = read_number(responses[-1]).value
    return {each.name for each in part.mistakes if abs(each.value - value) <= part.unit / 2} & set(names)


@pytest.mark.parametrize("category", ["key", "rounding", "mistake", "wrong", "carried"])
def test_recorded_responses_keep_their_verdicts(category):
    rows = [row for row in RECORDED_GRADES if row[1] == category]
    assert rows
    for question_id, _, responses, outcome, mistakes, is_carried in rows:
        verdict = mark_all(QUESTIONS[question_id], responses)[-1]
        assert (verdict.outcome, verdict.carried) == (outcome, is_carried), (question_id, responses)
        named = filter_exact_mistakes(QUESTIONS[question_id], responses, mistakes)
        is_also_rounding = verdict.mistakes == ("rounded too early",)
        assert named <= set(verdict.mistakes) or is_also_rounding, (question_id, responses)


def test_every_part_of_every_stored_question_has_a_recorded_key():
    part_counts = defaultdict(set)
    for question_id, category, responses, *_ in RECORDED_GRADES:
        if category == "key":
            part_counts[question_id].add(len(responses))
    assert part_counts == {
        question.id: set(range(1, len(question.parts) + 1)) for question in QUESTIONS.values()
    }
