"""Rebuild a stored question from an edited deck entry, on the data that the stored question shows."""

import random
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from quizapp.errors import UserError
from quizapp.formula.evaluate import as_value
from quizapp.formula.functions import Value
from quizapp.formula.sheet import Sheet
from quizapp.questions.asks import Decision
from quizapp.questions.build import make_question
from quizapp.questions.exercise import Exercise
from quizapp.questions.inputs import is_constant
from quizapp.questions.model import ChoicePart, Item, Question
from quizapp.questions.template import Placeholder, fill, placeholders
from quizapp.questions.typed import read_number
from quizapp.questions.variants import build_fixed_variant, fair_numbers, load_exercise
from quizapp.questions.wording import Numbers

_MAX_DRAWS = 200


class QuestionRebuilder:
    """Rebuilds the variants of one `item`. Raises `UserError` with a clause where it cannot."""

    def __init__(self, item: Item) -> None:
        self.item = item
        self._rng = random.Random(0)
        self._samples: dict[tuple[str, ...], Numbers] = {}
        """Draws, by the phrases that each would show."""
        self._draw_count = 0

    def rebuild_question(self, stored: Question) -> Question:
        if self.item.kind != "exercise":
            return _restore_option_order(make_question(self.item, self._rng), stored)
        exercise = load_exercise(self.item.source)
        shown = _read_placeholders(exercise, stored)
        cells = (cell for table in stored.tables for row in (table.header, *table.rows) for cell in row)
        stored_text = "\n".join([*_list_texts(stored), *cells]).casefold()
        sample = self._find_sample(exercise, stored_text)
        words = {
            name: word if word.casefold() in stored_text else shown.get(name, word)
            for name, word in sample.words.items()
        }
        recovered = {
            name: as_value(stored.given[name]) if name in stored.given else _parse_value(shown[name])
            for name in exercise.plan.given
            if name in stored.given or name in shown
        }
        recovered |= {name: sample.sheet[name] for name in _list_hidden_constants(exercise)}
        values = {name: sample.sheet[name] for name in exercise.plan.given} | recovered
        drawn = replace(sample.drawn, table=next(iter(stored.tables), None))
        question = build_fixed_variant(exercise, Numbers(Sheet(exercise.plan, values), words, drawn, {}, {}))
        if missing := question.given.keys() - recovered.keys():
            raise UserError(f"it needs a value for '{min(missing)}', which the papers do not show")
        unknown = exercise.plan.given - recovered.keys()
        if any(not unknown.isdisjoint(exercise.plan.sources(name)) for name in _list_back_numbers(exercise)):
            # The closing remark would quote another draw's numbers.
            has_same_keys = [part.key for part in question.parts] == [part.key for part in stored.parts]
            question = replace(question, back=stored.back if has_same_keys else "")
        return replace(question, id=self.item.id)

    def _find_sample(self, exercise: Exercise, stored_text: str) -> Numbers:
        """A key stores no story words or class labels, so find the draw with the closest ones."""
        for phrases in self._iterate_samples(exercise):
            if all(phrase in stored_text for phrase in phrases):
                return self._samples[phrases]
        closest = min(self._samples, key=lambda phrases: sum(phrase not in stored_text for phrase in phrases))
        return self._samples[closest]

    def _iterate_samples(self, exercise: Exercise) -> Iterator[tuple[str, ...]]:
        """The keys of `_samples`, which is filled only as far as it is read."""
        yield from self._samples
        while self._draw_count < _MAX_DRAWS:
            self._draw_count += 1
            sample = fair_numbers(exercise, self._rng, [])
            phrases = _list_phrases(exercise, sample)
            if self._samples.setdefault(phrases, sample) is sample:
                yield phrases


def _list_phrases(exercise: Exercise, sample: Numbers) -> tuple[str, ...]:
    """Each word of `sample`, alone and within its template's text between numbers."""

    def get_word(placeholder: Placeholder) -> str:
        return sample.words.get(exercise.book.canonical(placeholder.name), "\0")

    templates = [*_list_templates(exercise), *(cell for row in exercise.table or () for cell in row)]
    texts = [fill(template, get_word) for template in templates]
    texts += [get_word(placeholder) for template in templates for placeholder in placeholders(template)]
    return tuple("\0".join([*texts, *sample.drawn.labels]).casefold().split("\0"))


def _list_hidden_constants(exercise: Exercise) -> set[str]:
    """The fixed inputs that no paper shows, such as a confidence level. They belong to the key."""
    templates = [exercise.prompt, *(ask.prompt for ask in exercise.asks)]
    templates += [cell for row in exercise.table or () for cell in row]
    canonical = exercise.book.canonical
    shown = {canonical(found.name) for template in templates for found in placeholders(template)}
    constants = {
        canonical(name) for name, text in exercise.fields.get("given", {}).items() if is_constant(text)
    }
    return (constants & exercise.plan.given).difference(shown, *exercise.scenarios)


def _list_back_numbers(exercise: Exercise) -> set[str]:
    return {exercise.book.canonical(found.name) for found in placeholders(exercise.back)} - exercise.words


def _list_templates(exercise: Exercise) -> Iterator[str]:
    yield from (exercise.prompt, exercise.back)
    for ask in exercise.asks:
        yield ask.prompt
        if isinstance(ask, Decision):
            yield from (text for option in ask.options for text in (option.text, option.why))


def _list_texts(question: Question) -> Iterator[str]:
    """The filled form of each of `_list_templates`."""
    yield from (question.prompt, question.back)
    for part in question.parts:
        yield part.prompt
        if isinstance(part, ChoicePart):
            yield from (text for option in part.options for text in (option.text, option.why))


def _read_placeholders(exercise: Exercise, stored: Question) -> dict[str, str]:
    """The text that `stored` shows for each name. A key lacks the inputs that its formulas did not read."""
    shown: dict[str, str] = {}
    for template, text in zip(_list_templates(exercise), _list_texts(stored), strict=False):
        pattern, names = _compile_template(template)
        if names and (match := pattern.fullmatch(text)):
            shown = dict(zip(map(exercise.book.canonical, names), match.groups(), strict=True)) | shown
    for table in stored.tables:
        cells: dict[str, list[str]] = {}
        for name, row, column in table.cells:
            cells.setdefault(name, []).append(table.rows[row][column])
        shown |= {name: ", ".join(texts) for name, texts in cells.items()}
    return shown


@lru_cache(maxsize=256)
def _compile_template(template: str) -> tuple[re.Pattern[str], list[str]]:
    """A pattern with a group for each placeholder, and their names."""
    first, *literals = map(re.escape, fill(template, lambda _: "\0").split("\0"))
    # Atomic groups keep a mismatch from backtracking through every placeholder.
    groups = [f"(?>(.+?){literal})" for literal in literals[:-1]] + [f"(.+){end}" for end in literals[-1:]]
    return re.compile(first + "".join(groups), re.DOTALL), [found.name for found in placeholders(template)]


def _parse_value(text: str) -> Value:
    """The inverse of `Placeholder.format`."""
    rows = [[read_number(item).value for item in row.split(", ")] for row in text.split("; ")]
    if len(rows) > 1:
        return as_value(rows)
    return as_value(rows[0] if len(rows[0]) > 1 else rows[0][0])


def _restore_option_order(question: Question, stored: Question) -> Question:
    """Options are matched by their text. One reworded option is matched by elimination."""
    part, stored_part = question.parts[0], stored.parts[0]
    if not isinstance(part, ChoicePart) or not isinstance(stored_part, ChoicePart):
        return question
    by_text = {option.text: option for option in part.options}
    reworded = by_text.keys() - {option.text for option in stored_part.options}
    if len(reworded) > 1 or len(part.options) != len(stored_part.options):
        raise UserError("its options differ from those on the papers")
    options = tuple(by_text.get(option.text) or by_text[min(reworded)] for option in stored_part.options)
    reasons = tuple(option.why for option in options if option.right and option.why)
    return replace(question, parts=(replace(part, options=options, solution=reasons),))
