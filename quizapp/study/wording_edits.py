"""Tell a reworded question from a different question with the same answer.

"Is 7 prime?" and "Is 11 prime?" differ by fewer characters than most rewordings do, so this compares words.
The less the answer says about its question, the less the question may change.
"""

import re
from collections import Counter
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

lazy from rapidfuzz.distance import OSA, Prefix

_GENERIC_ANSWER = re.compile(
    r"\W*(?:(?:yes|no|true|false|ja|nein|oui|non|s[ií]|vrai|faux|wahr|falsch)(?:\W*$|\s*[,.:;!–—])"
    r"|(?:[a-z]|always|never|both|neither|higher|lower|да|нет|是|否)?\W*$)",
    re.IGNORECASE,
)
# Chinese and Japanese have no spaces, so each of their characters is a token.
_TOKEN = re.compile(
    r"\d+(?:\.\d+)?|[\u3040-\u9fff]|[^\W\d_\u3040-\u9fff]+|[+×÷/^<>≤≥√]|(?<=[\d ])[-−*](?=[\d ])"
)
_FUNCTION_WORD = re.compile(
    r"an?|the|is|are|was|were|be|do|does|did|has|have|s|of|for|to|in|on|at|by|with|from|as|that|this|it|its"
    r"|what|which|whats|how|many|much|we|you|your|also|another|called"
    r"|name|give|state|define|explain|describe|mean|means"
)
_INNER_WORD = re.compile(r"(?<=[\w,] )\W{0,2}(\w+)")  # One that does not start a sentence.
_TRUNCATED_WORD = re.compile(r"^…\w+|\b\w+…$")  # At an end of a long cloze's excerpt.
_NEGATIONS = {"not", "no", "never", "cannot", "t", "without", "except"}
_MAX_TYPO_WORDS = 30


class AnswerKind(IntEnum):
    GENERIC = 0
    """Such as `Yes`: many questions have it."""
    SHORT = 1
    """Such as `Paris`: a few questions have it."""
    SPECIFIC = 2
    """A sentence or a formula."""


def classify_answer(answer: str, is_shared: bool = False) -> AnswerKind:
    """`is_shared` means that another card is known to have the same `answer`."""
    if not answer:
        return AnswerKind.SHORT
    if _GENERIC_ANSWER.match(answer):
        return AnswerKind.GENERIC
    is_specific = len(answer.split(None, 3)) > 3 or re.search(r"[^\W\d].*[/=+^√]", answer[:100])
    if is_specific:
        return AnswerKind.SHORT if is_shared else AnswerKind.SPECIFIC
    return AnswerKind.GENERIC if is_shared else AnswerKind.SHORT


class WordingEdit(NamedTuple):
    """The content words that an edit removed and added, not counting corrected spellings."""

    removed: list[str]
    added: list[str]
    kept_count: int
    keeps_template: bool
    """Whether the function words are unchanged, as when only the subject was swapped."""
    replaces_name: bool

    @property
    def is_cosmetic(self) -> bool:
        return not self.removed and not self.added

    @property
    def changes_number(self) -> bool:
        """Whether a number or operator was replaced by another."""
        return all(any(not word.isalpha() for word in words) for words in (self.removed, self.added))

    def keeps_question(self, answer_kind: AnswerKind) -> bool:
        if self.is_cosmetic:
            return True
        changed_counts = sorted((len(self.removed), len(self.added)))
        if answer_kind is AnswerKind.SPECIFIC:
            return 2 * self.kept_count >= changed_counts[0] or self.keeps_template
        if self.changes_number or self.replaces_name or _NEGATIONS.intersection(self.removed + self.added):
            return False
        if answer_kind is AnswerKind.GENERIC:
            return changed_counts[0] == 0 and changed_counts[1] <= self.kept_count
        if self.keeps_template and changed_counts[0]:
            return self.kept_count > 2 * changed_counts[0]
        return self.kept_count >= max(1, changed_counts[0])


def compare_wording(old: str, new: str, answer_kind: AnswerKind) -> WordingEdit:
    old_split, new_split = old.casefold().split(), new.casefold().split()
    if len(old_split) == len(new_split):  # Most edits only correct spelling, which needs no tokenizing.
        word_pairs = zip(old_split, new_split, strict=True)
        if all(left == right or _is_typo(left, right, answer_kind) for left, right in word_pairs):
            return WordingEdit([], [], len(new_split), keeps_template=True, replaces_name=False)
    old_words, new_words = _tokenize_text(old), _tokenize_text(new)
    removed = list((old_words.content - new_words.content).elements())
    added = list((new_words.content - old_words.content).elements())
    if old_words.joined == new_words.joined:
        removed, added = [], []
    elif max(len(removed), len(added)) <= _MAX_TYPO_WORDS:
        # The right spelling may be a function word.
        _remove_typos(removed, added, answer_kind)
        _remove_typos(removed, [*(new_words.functional - old_words.functional)], answer_kind)
        _remove_typos(added, [*(old_words.functional - new_words.functional)], answer_kind)
    return WordingEdit(
        removed,
        added,
        kept_count=old_words.content.total() - len(removed),
        keeps_template=_drop_articles(old_words.functional) == _drop_articles(new_words.functional),
        replaces_name=not old_words.names.isdisjoint(removed) and not new_words.names.isdisjoint(added),
    )


class _Words(NamedTuple):
    content: Counter[str]
    functional: Counter[str]
    names: set[str]
    joined: str


@lru_cache(maxsize=128)
def _tokenize_text(text: str) -> _Words:
    tokens = _TOKEN.findall(_TRUNCATED_WORD.sub("", text) if "…" in text else text)
    content = Counter(map(str.casefold, tokens))
    functional = Counter(
        {word: content.pop(word) for word in list(content) if _FUNCTION_WORD.fullmatch(word)}
    )
    names = {word.casefold() for word in _INNER_WORD.findall(text) if word.istitle()}
    return _Words(content, functional, names, "".join(tokens).casefold())


def _drop_articles(words: Counter[str]) -> set[str]:
    return words.keys() - {"a", "an", "the"}


def _remove_typos(first: list[str], second: list[str], answer_kind: AnswerKind) -> None:
    """Remove from both lists each pair of words that are spellings of one word."""
    for word in list(first):
        if spelling := next((other for other in second if _is_typo(word, other, answer_kind)), None):
            first.remove(word)
            second.remove(spelling)


def _is_typo(first: str, second: str, answer_kind: AnswerKind) -> bool:
    length = max(len(first), len(second))
    if length < 3 or not (first + second).isalpha():
        return False
    distance = OSA.distance(first, second, score_cutoff=2)
    if distance == 1:
        # `cat` and `bat`, or `macro` and `micro`, are two words unless the answer says otherwise.
        is_substitution = len(first) == len(second) and sorted(first) != sorted(second)
        return not is_substitution or length > 5 or answer_kind is not AnswerKind.GENERIC
    # A prefix can reverse the meaning, as in `increase` and `decrease`.
    return distance == 2 and length > 5 and Prefix.similarity(first, second) >= 2
