"""Simulated students. They use an exercise's formulas, and nothing that the marking code computes."""

import math
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

import numpy as np

from quizapp.formula.evaluate import as_value
from quizapp.formula.functions import FUNCTIONS
from quizapp.formula.parse import parse
from quizapp.formula.sheet import Sheet
from quizapp.formula.tree import Call, FormulaError, Name, Number
from quizapp.questions.model import LETTERS, NumberPart
from quizapp.questions.variants import load_exercise

CRITICAL_VALUES = ("z_critical", "t_critical")
TEXTBOOK_FORMS = {
    "f1": ("2 * (precision * recall) / (precision + recall)", "2 / (1 / precision + 1 / recall)"),
    "fbeta": ("(1 + beta^2) * (precision * recall) / (beta^2 * precision + recall)",),
    "balanced_accuracy": ("recall / 2 + specificity / 2",),
    "youden_j": ("recall - (1 - specificity)",),
    "chance_agreement": ("((tp + fn) / n) * ((tp + fp) / n) + ((tn + fp) / n) * ((tn + fn) / n)",),
    "gini": ("2 * (class_shares[1] * class_shares[2])",),
    "weighted_f1": ("sum((support / n) * f1)",),
    "r2": ("(sst - sse) / sst",),
    "r2_corr": ("(co_spread / sqrt(sst * predicted_spread))^2",),
    "adj_r2": ("1 - (1 - r2) * ((n - 1) / (n - k - 1))",),
    "proportion_se": ("sqrt(proportion * (1 - proportion)) / sqrt(n)",),
    "t_margin": ("t_critical * sd / sqrt(n)",),
    "z_margin": ("z_critical * sd / sqrt(n)",),
    "sample_size_mean": ("ceil((z_critical * sd / margin)^2)",),
    "wilson_low": (
        "(proportion + z_critical^2 / (2 * n) - z_critical * sqrt(proportion * (1 - proportion) / n"
        " + z_critical^2 / (4 * n^2))) / (1 + z_critical^2 / n)",
    ),
}
"""Equivalent arrangements, whose intermediate values differ from those of the course's formulas."""


def round_half_up(value, decimal_places):
    return float(Decimal(f"{value:.12g}").quantize(Decimal(10) ** -decimal_places, ROUND_HALF_UP))


def round_significant(value, digit_count):
    return round_half_up(value, digit_count - 1 - math.floor(math.log10(abs(value)))) if value else value


def format_response(value, decimal_places):
    return f"{round_half_up(value, decimal_places):.{decimal_places}f}"


class Variant:
    """A question, with the formulas and inputs of its exercise."""

    def __init__(self, item, question):
        self.question = question
        self.exercise = load_exercise(item.source)
        inputs = {name: as_value(value) for name, value in question.given.items()}
        self.sheet = Sheet(self.exercise.plan, inputs)
        self.keys = [part.key for part in question.parts]
        self.number_parts = [
            (index, part) for index, part in enumerate(question.parts) if isinstance(part, NumberPart)
        ]

    def choose_option(self, part_index, own_values):
        """The letter that follows from `own_values`, or the key if they satisfy no single option."""
        sheet = self.sheet.swapped(own_values)
        options = self.exercise.asks[part_index].options
        indices = [index for index, option in enumerate(options) if sheet.evaluate(option.when)]
        return LETTERS[indices[0]] if len(indices) == 1 else self.keys[part_index]

    def complete_responses(self, own_values):
        """Responses that state `own_values` and derive every other part from them correctly."""
        responses, own_values = [], dict(own_values)
        for index, part in enumerate(self.question.parts):
            if isinstance(part, NumberPart):
                value = self.sheet.swapped(own_values).number(part.quantity)
                responses.append(format_response(value, part.places))
                own_values[part.quantity] = float(responses[-1])
            else:
                responses.append(self.choose_option(index, own_values))
        return responses

    def list_mistakes(self, part):
        """Each known mistake that changes `part`, and its result."""
        for slip, _ in self.exercise.slips[part.quantity]:
            try:
                value = self.sheet.mistaken(part.quantity, slip)
            except KeyError:  # it reads an input that the question does not store
                continue
            if value is not None and abs(value - part.answer) > max(2.001 * part.tolerance, 1e-9):
                yield slip, value


@dataclass(frozen=True)
class RoundingStudent:
    """Uses a right method, and rounds intermediate values."""

    decimal_places: int | None = None
    significant_digits: int | None = None
    """Given with `decimal_places`, it applies to values below 1."""
    step_probability: float = 1
    """Of rounding a named step, such as the standard error."""
    operation_probability: float = 0
    """Of rounding a product, quotient or root inside a formula, such as p(1 - p) / n."""
    critical_value: str = "3 places"
    """Also "2 places", "z = 2" or "z² = 3.84"."""

    def answer_question(self, variant, rng):
        """None if the rounding leaves a step undefined."""
        calculation = _Calculation(self, variant, rng)
        reuses_responses = rng.random() < 0.7
        responses, own_values = [], {}
        try:
            for index, part in enumerate(variant.question.parts):
                if not isinstance(part, NumberPart):
                    responses.append(variant.choose_option(index, own_values))
                    continue
                responses.append(format_response(calculation.evaluate_formula(part.quantity), part.places))
                own_values[part.quantity] = float(responses[-1])
                if reuses_responses:
                    calculation.values[part.quantity] = own_values[part.quantity]
        except ArithmeticError, FormulaError:
            return None
        return responses


class _Calculation:
    def __init__(self, student, variant, rng):
        self.student, self.sheet, self.rng = student, variant.sheet, rng
        self.values = {}

    def evaluate_formula(self, name):
        self.sheet[name]
        formula = self.sheet.rule(name).formula
        return float(self._evaluate_node(self._choose_form(name, formula)))

    def _choose_form(self, name, formula):
        forms = [form for form in TEXTBOOK_FORMS.get(name, ()) if self.sheet.plan.reaches(form)]
        return parse(self.rng.choice([formula, *forms]))

    def _get_value(self, name):
        if name not in self.values:
            exact, rule = self.sheet[name], self.sheet.rule(name)
            if name in CRITICAL_VALUES:
                self.values[name] = self._read_table(exact)
            elif rule is None or isinstance(rule.tree, Number):
                self.values[name] = exact
            else:
                value = self._evaluate_node(self._choose_form(name, rule.formula))
                self.values[name] = self._round_value(value, self.student.step_probability)
        return self.values[name]

    def _read_table(self, exact):
        if self.student.critical_value == "z = 2" and abs(exact - 1.96) < 0.001:
            return 2.0
        return round_half_up(round_half_up(exact, 3), 2 if self.student.critical_value == "2 places" else 3)

    def _evaluate_node(self, node):
        if isinstance(node, Number):
            return node.value
        if isinstance(node, Name):
            return self._get_value(node.text)
        arguments = [self._evaluate_node(argument) for argument in node.arguments]
        for index, argument in enumerate(node.arguments):
            if isinstance(argument, Call):
                is_divisor = node.function == "/" and index == 1
                arguments[index] = self._round_value(
                    arguments[index], self.student.operation_probability, is_divisor
                )
        with np.errstate(all="raise"):
            value = as_value(FUNCTIONS[node.function].apply(*arguments))
        if self.student.critical_value == "z² = 3.84" and node == parse("z_critical^2"):
            return round_half_up(value, 2)
        return value

    def _round_value(self, value, probability, is_divisor=False):
        if self.rng.random() >= probability:
            return value
        if np.ndim(value):
            return np.vectorize(self._round_number, otypes=[float])(value, is_divisor)
        return self._round_number(value, is_divisor)

    def _round_number(self, value, is_divisor):
        if self.student.significant_digits and (abs(value) < 1 or not self.student.decimal_places):
            return value if abs(value) >= 1000 else round_significant(value, self.student.significant_digits)
        result = round_half_up(value, self.student.decimal_places)
        # Nobody multiplies by 0.000, or divides by 0.002 where the display shows 0.0016.
        if result == 0 or (is_divisor and abs(value) < 0.01):
            return round_significant(value, 2)
        return result


THREE_PLACE_STUDENTS = (
    RoundingStudent(3),
    RoundingStudent(3, step_probability=0.5),
    RoundingStudent(3, operation_probability=1),
    RoundingStudent(3, step_probability=0.5, operation_probability=0.5),
    RoundingStudent(4, operation_probability=1),
    RoundingStudent(3, significant_digits=3, operation_probability=1),
)
COARSE_STUDENTS = {
    "2 places": RoundingStudent(2),
    "2 places, some steps": RoundingStudent(2, step_probability=0.5),
    "2 places, some operations": RoundingStudent(2, operation_probability=0.5),
    "2 places, all operations": RoundingStudent(2, operation_probability=1),
    "3 significant figures": RoundingStudent(significant_digits=3, operation_probability=0.5),
    "z = 2.58": RoundingStudent(4, critical_value="2 places"),
    "z = 2": RoundingStudent(4, critical_value="z = 2"),
    "z² = 3.84": RoundingStudent(4, critical_value="z² = 3.84"),
}
