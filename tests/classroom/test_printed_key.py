"""A person who follows the printed key gives the grades that `class mark` gives."""

import html
import random
import re
from decimal import ROUND_HALF_UP, Decimal

from support import rounds, run

from quizapp.classroom.quiz import read_key
from quizapp.library.locations import BUILT_IN, deck_files
from quizapp.questions.carry_forward import evaluate_rule
from quizapp.questions.model import LETTERS, ChoicePart, NumberPart
from quizapp.storage.records.submission import HandIn

from .school import build, read_csv

NUMBER = r"-?[\d.]*\d"


def count_places(text):
    return len(text.partition(".")[2])


def round_to(value, places):
    return f"{Decimal(f'{value:.12f}').quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP) + 0:f}"


def is_one_place_short(response, value, places):
    has_two_digits = len(response.replace(".", "").lstrip("-0")) >= 2
    return places > 0 and has_two_digits and response == round_to(value, places - 1)


def parse_limits(text):
    limits = re.findall(rf"\((\w)\) ({NUMBER}) to ({NUMBER})", text)
    return {LETTERS.index(letter.upper()): (Decimal(low), Decimal(high)) for letter, low, high in limits}


class PrintedPart:
    """One part of the key, read from the page's text by the rules at the top of the page."""

    def __init__(self, fragment):
        fragment = html.unescape(fragment).replace("−", "-")
        self.key = re.search("\u2002(.*?)\u2002", fragment)[1]
        accepted, _, refused = "".join(re.findall("accept (.*?) ·", fragment)).partition(", but not ")
        self.ranges = re.findall(f"({NUMBER}) to ({NUMBER})", accepted)
        self.accepted, self.refused = [self.key, *accepted.split(" or ")], refused.split(", ")
        self.mistakes = re.findall(f"<li><b>({NUMBER})</b>", fragment)
        self.loose_mistakes = re.findall(f"<li><b>({NUMBER})</b>(?!<span>[^<]*every digit)", fragment)
        narrow, _, wide = "".join(re.findall("Also right (.*?)</p>", fragment)).partition("If one is")
        self.narrow_limits, self.wide_limits = parse_limits(narrow), parse_limits(wide)
        self.allowance = float("".join(re.findall(f"Allow ±({NUMBER})", fragment)) or 0)

    def accepts_response(self, response):
        if not response or response in self.refused:
            return False
        in_range = any(Decimal(low) <= Decimal(response) <= Decimal(high) for low, high in self.ranges)
        return in_range or response in self.accepted

    def matches_mistake(self, response):
        places = count_places(self.key)
        return any(
            abs(Decimal(response) - Decimal(mistake)) <= (Decimal(1).scaleb(-places) if self.ranges else 0)
            or is_one_place_short(response, float(mistake), places)
            for mistake in self.loose_mistakes
        )

    def is_listed_mistake(self, response):
        value, key = float(response), float(self.key)
        is_far = abs(value - key) > abs(key) / 4
        is_exact = round_to(value, count_places(self.key)) in self.mistakes
        return is_exact or (is_far and self.matches_mistake(response))


def repeat_working(question, index, responses):
    """The marker's calculator: a part's result from the earlier `responses`."""
    values = {
        part.quantity: float(response) if response else part.answer
        for part, response in zip(question.parts[:index], responses, strict=False)
        if isinstance(part, NumberPart)
    }
    rule = getattr(question.parts[index], "follow", None)
    return evaluate_rule(rule, values) if rule else None


def is_carried(question, printed_parts, responses, grades):
    index = len(grades)
    printed, response = printed_parts[index], responses[index]
    answered = [earlier for earlier in printed.narrow_limits if responses[earlier]]
    if not response or not answered or any(not grades[at] and not float(responses[at]) for at in answered):
        return False
    credible = [
        at
        for at, earlier in enumerate(responses[:index])
        if grades[at]
        or (
            re.fullmatch(NUMBER, earlier)
            and printed_parts[at].mistakes
            and printed_parts[at].is_listed_mistake(earlier)
        )
    ]
    if len(credible) == 1 and not (index == 1 and isinstance(question.parts[index], NumberPart)):
        credible = [
            at for at in credible if grades[at] or len(re.sub("[-.]", "", responses[at]).strip("0")) > 1
        ]
    unexplained = [at for at in answered if at not in credible]
    has_explained = len(unexplained) < len(answered)
    if not has_explained and len(answered) < len(printed.narrow_limits):
        return False
    limits = printed.wide_limits if has_explained else printed.narrow_limits
    for at in unexplained:
        is_near = limits[at][0] <= Decimal(responses[at]) <= limits[at][1]
        if not is_near and not (has_explained and printed_parts[at].matches_mistake(responses[at])):
            return False
    result = repeat_working(question, index, responses)
    if result is None or isinstance(question.parts[index], ChoicePart):
        return result == LETTERS.find(response)
    if all(printed_parts[at].accepts_response(responses[at]) for at in answered) and printed.matches_mistake(
        response
    ):
        return abs(float(response) - result) <= 10 ** -count_places(printed.key) / 2
    is_near = abs(float(response) - result) <= printed.allowance + 1e-12
    return is_near or is_one_place_short(response, result, count_places(printed.key))


def simulate_responses(question, rng):
    responses = []
    for index, part in enumerate(question.parts):
        own_result = repeat_working(question, index, responses)
        if isinstance(part, ChoicePart):
            responses.append(rng.choice([part.key, *LETTERS[: len(part.options)]]))
        elif not isinstance(part, NumberPart):
            responses.append(rng.choice([part.key, ""]))
        else:
            values = [part.answer, part.answer + rng.uniform(-4, 4) * 10**-part.places]
            values += [
                part.answer * rng.uniform(0.7, 1.3),
                rng.choice([*part.mistake_values, 1 - part.answer]),
            ]
            value = own_result if own_result is not None and rng.random() < 0.6 else rng.choice(values)
            places = max(0, part.places + rng.choice([0, 0, 0, 0, -1, 1])) if part.tolerance else 0
            responses.append(round_to(value, places) if rng.random() < 0.97 else "")
    return responses


def test_the_printed_key_and_the_app_give_one_grade(tmp_path):
    entries = "".join(f"- {{ask: {path.stem}, count: all}}\n" for path in deck_files(BUILT_IN))
    quiz = build(tmp_path, f"variants: {rounds(2, 30)}\nseed: 1\nquestions:\n{entries}")
    key, rng = read_key(quiz), random.Random(1)
    student_ids = [f"s{number}" for number in range(rounds(12, 300))]
    (tmp_path / "roster.csv").write_text("id\n" + "\n".join(student_ids))
    run("class", "print", quiz, "--roster", tmp_path / "roster.csv", "-o", tmp_path)
    sheets = (tmp_path / "key.html").read_text(encoding="utf-8").split('class="sheet"')[1:]
    (tmp_path / "in").mkdir()
    expected, carried_count = {}, 0
    for student_id, sheet in zip(student_ids, sheets, strict=True):
        fragments, answers = iter(sheet.split("<h2>")[1:]), []
        for number, question in enumerate(key.paper(student_id)):
            printed_parts = [PrintedPart(next(fragments)) for _ in question.parts]
            responses, grades = simulate_responses(question, rng), []
            for printed, response in zip(printed_parts, responses, strict=True):
                is_right = printed.accepts_response(response) or response == question.parts[len(grades)].key
                grades.append(is_right or is_carried(question, printed_parts, responses, grades))
                carried_count += grades[-1] and not is_right
            expected[student_id, number] = (sum(grades) / len(grades), question.id, responses, grades)
            answers.append(responses)
        record = HandIn(key.outline.id, "", student_id, 0, 1, True, answers)
        (tmp_path / "in" / f"{student_id}.handin").write_text(record.as_file())
    run("class", "mark", quiz, tmp_path / "in", "-o", tmp_path / "out")
    differences = [
        (row[0], number, points, expected[row[0], number])
        for row in read_csv(tmp_path / "out" / "marks.csv")[1:]
        for number, points in enumerate(row[2:-1])
        if abs(float(points) - expected[row[0], number][0]) > 0.006
    ]
    # The key prints a mistake rounded, so an earlier answer 1 away from it can fall on the other side.
    assert len(differences) <= len(expected) // 4000, differences
    assert carried_count > 2 * len(student_ids)
