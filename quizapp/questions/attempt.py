"""A learner's way through one question."""

from dataclasses import dataclass, field

from quizapp.questions.model import ChoicePart, Part, Question
from quizapp.questions.verdict import Verdict

GIVEN_UP = Verdict("wrong")


@dataclass
class Attempt:
    question: Question
    answers: list[str] = field(default_factory=list)
    verdicts: list[Verdict] = field(default_factory=list)
    hinted_parts: set[int] = field(default_factory=set)

    @property
    def hinted(self) -> bool:
        return bool(self.hinted_parts)

    @property
    def part(self) -> Part:
        return self.question.parts[len(self.verdicts)]

    @property
    def done(self) -> bool:
        return len(self.verdicts) == len(self.question.parts)

    @property
    def right(self) -> bool:
        return all(verdict.right for verdict in self.verdicts)

    @property
    def mistakes(self) -> list[str]:
        return list(dict.fromkeys(name for verdict in self.verdicts for name in verdict.mistakes))

    def submit(self, text: str) -> Verdict:
        """Marks the current part, and moves on unless the verdict is to try again."""
        from quizapp.questions.marking import mark  # NumPy, which flashcards never need

        verdict = mark(self.question, text, self.verdicts)
        if verdict.outcome != "retry":
            self.answers.append(text.strip())
            self.verdicts.append(verdict)
        return verdict

    def give_up(self) -> Verdict:
        self.answers.append("")
        self.verdicts.append(GIVEN_UP)
        return self.verdicts[-1]

    def hint(self) -> str:
        if self.part.hint:
            self.hinted_parts.add(len(self.verdicts))
        return self.part.hint


def headline(part: Part, verdict: Verdict) -> str:
    """The verdict in a line that needs no colour."""
    key = part.key
    if isinstance(part, ChoicePart) and not part.several:
        key += ": " + next(option.text for option in part.options if option.right).rstrip(".")
    if verdict.carried:
        return f"✓ Right, with your error carried forward. The true answer is {key}."
    if verdict is GIVEN_UP:
        return f"✗ Skipped. The answer is {key}."
    return f"{'✓ Right.' if verdict.right else '✗ Wrong.'} The answer is {key}."
