"""Anki's cloze deletions: `{{c1::answer}}` and `{{c1::answer::hint}}`, which may nest."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from quizapp.prose.regions import JOINER, bold_ranges, regions

EXCERPT_LENGTH = 400
_TOKEN = r"\{\{c(\d{1,4}(?:,\d{1,4}){0,50})::|::|\\[{}\\]|[{}]"


class Deletion(NamedTuple):
    """A deletion at `text[start:end]` whose answer is `text[answer_start:answer_end]`."""

    start: int
    answer_start: int
    answer_end: int
    end: int
    numbers: tuple[int, ...]


def numbers(text: str) -> list[int]:
    """The cloze numbers in the text, ascending: one card for each."""
    return sorted({number for deletion in deletions(text) for number in deletion.numbers})


def hide(text: str, number: int) -> str:
    """The question: this number's answers become `[...]` or their hints."""
    return _filled(text, number, hidden=True)


def reveal(text: str, number: int) -> str:
    """The answer: the whole text, with this number's answers in bold."""
    return _filled(text, number, hidden=False)


def render_sides(text: str, remark: str, number: int) -> tuple[str, str]:
    """Return the front and back of one cloze number's card."""
    return hide(text, number), f"{reveal(text, number)}\n\n{remark}".strip()


def extract_excerpts(text: str) -> dict[int, str]:
    """Map each cloze number to about EXCERPT_LENGTH characters around its first gap, with whole deletions."""
    outermost: list[Deletion] = []
    first: dict[int, Deletion] = {}
    for deletion in deletions(text):
        if not outermost or deletion.start >= outermost[-1].end:
            outermost.append(deletion)
        for number in deletion.numbers:
            first.setdefault(number, outermost[-1])
    starts = [deletion.start for deletion in outermost]
    excerpts = {}
    for number, deletion in sorted(first.items()):
        start = max(0, min(deletion.start - EXCERPT_LENGTH // 2, len(text) - EXCERPT_LENGTH))
        end = max(start + EXCERPT_LENGTH, deletion.end)
        if start > starts[0]:
            start = max(start, outermost[bisect_left(starts, start) - 1].end)
        if (last := outermost[bisect_left(starts, end) - 1]).end > end:
            end = last.start
        excerpts[number] = f"{'…' if start else ''}{text[start:end]}{'…' if end < len(text) else ''}"
    return excerpts


def deletions(text: str) -> list[Deletion]:
    """Every complete deletion, in order of where it starts."""
    if "{{c" not in text:
        return []
    # Pairing braces keeps `{{c1::\frac{a}{b^{2}}}}` whole, but an answer may also hold a lone brace.
    found = list(_scan(text, pair_braces=True))
    if len(found) < text.count("{{c") and len(loose := list(_scan(text, pair_braces=False))) > len(found):
        found = loose
    return sorted(found)


def _scan(text: str, pair_braces: bool) -> Iterator[Deletion]:
    search = re.compile(_TOKEN if pair_braces else _TOKEN.replace(r"\\[{}\\]|", "")).search
    openers: list[re.Match[str]] = []
    braces: list[int] = []
    hints: list[int] = []
    at = 0
    while token := search(text, at):
        at = token.end()
        if token[1]:
            if hints:
                hints[-1] = 0  # a hint holds no deletion
            openers.append(token)
            braces.append(0)
            hints.append(0)
        elif not openers:
            continue
        elif token[0] == "::":
            hints[-1] = hints[-1] or token.start()
        elif token[0] == "{":
            braces[-1] += pair_braces
        elif token[0] == "}" and braces[-1]:
            braces[-1] -= 1
        elif token[0] == "}" and text.startswith("}", at):
            at += 1
            opener, _, hint = openers.pop(), braces.pop(), hints.pop()
            if wanted := tuple(filter(None, map(int, opener[1].split(",")))):
                yield Deletion(opener.start(), opener.end(), hint or token.start(), at, wanted)


def _filled(text: str, number: int, hidden: bool) -> str:
    cuts: list[tuple[int, int, str]] = []
    asked: list[Deletion] = []
    for deletion in deletions(text):
        nested = bool(asked) and deletion.start < asked[-1].end
        if nested and hidden:
            continue
        if number in deletion.numbers and not nested:
            asked.append(deletion)
            if hidden:
                hint = text[deletion.answer_end + 2 : deletion.end - 2].strip()
                cuts.append((deletion.start, deletion.end, f"[{hint or '...'}]"))
                continue
        cuts += [(deletion.start, deletion.answer_start, ""), (deletion.answer_end, deletion.end, "")]
    parts: list[str] = []
    moved: dict[int, int] = {}  # the outer edges of each cut: old offset to new
    at = length = 0
    for start, end, filling in sorted(cuts):
        parts += [text[at:start], filling]
        moved[start] = length + start - at
        moved[end] = length = moved[start] + len(filling)
        at = end
    gaps = [(moved[deletion.start], moved[deletion.end]) for deletion in asked]
    return _marked("".join(parts) + text[at:], gaps, hidden)


def _marked(text: str, gaps: list[tuple[int, int]], hidden: bool) -> str:
    """Put each gap in bold, where bold can be written: outside maths, code and other bold."""
    found = list(regions(text))
    starts = [region.start for region in found]
    bold = [edge for edges in bold_ranges(text, found) for edge in edges]
    parts: list[str] = []
    at = 0
    for start, end in gaps:
        gap = text[start:end]
        around = [
            found[index]
            for edge in (start, end)
            if (index := bisect_right(starts, edge - 1) - 1) >= 0 and edge < found[index].end
        ]
        if around:
            if hidden and not around[0].is_code:
                gap = rf"{{\text{{{gap}}}}}"
        elif (core := gap.strip()) and "**" not in gap and bisect_right(bold, start) % 2 == 0:
            before, after = text[start - 1 : start], text[end : end + 1]
            left = JOINER * (before.isalnum() or before in (")", "]", "_", "/", "*") or start == at > 0)
            right = JOINER * (after.isalnum() or after == "*")
            padded = f"{JOINER}{core}{JOINER}" if "*" in (core[0], core[-1]) else core
            gap = gap.replace(core, f"{left}**{padded}**{right}", 1)
        parts += [text[at:start], gap]
        at = end
    return "".join(parts) + text[at:]
