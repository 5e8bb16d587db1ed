"""Deck text as styled spans, plain text or HTML. The only markup is bold, code and maths."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from quizapp.prose.regions import JOINER, Region, bold_ranges, has_markup, regions
from quizapp.prose.safe import clean


class Span(NamedTuple):
    text: str
    style: str  # "", "bold", "code" or "maths"


def spans(text: str) -> list[Span]:
    """The text, safe to show, with its markup turned into styles and its maths into Unicode."""
    return [
        piece if isinstance(piece, Span) else Span(_shown(piece), "code" if piece.is_code else "maths")
        for piece in pieces(text)
    ]


def plain(text: str) -> str:
    """What `spans` shows, without styles."""
    if not has_markup(text):
        return clean(text)
    return "".join(span.text for span in spans(text))


def html(text: str) -> str:
    """What `spans` shows, as an HTML fragment."""
    return "".join(map(span_html, spans(text)))


def span_html(span: Span) -> str:
    text = span.text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    text = text.replace('"', "&quot;").replace("'", "&#39;")
    if "\n " in text and span.style != "code":
        text = re.sub(r"(?<=\n) +", lambda indent: "&nbsp;" * len(indent[0]), text)
    text = text.replace("\n", "<br>")
    if span.style == "bold":
        return f"<b>{text}</b>"
    if span.style == "code":
        return (
            f'<code style="white-space: pre-wrap">{text}</code>' if "  " in text else f"<code>{text}</code>"
        )
    return text


def pieces(text: str) -> Iterator[Span | Region]:
    """Cleaned text as plain and bold spans, with code and maths left for the caller to show."""
    text = clean(text)
    if not has_markup(text):
        if text:
            yield Span(text, "")
        return
    found = list(regions(text))
    marks = [
        Region(at, at + 2, "**", "") for start, end in bold_ranges(text, found) for at in (start, end - 2)
    ]
    at, bold = 0, False
    for region in [*sorted(found + marks), Region(len(text), len(text), "**", "")]:
        if words := text[at : region.start].replace(JOINER, "").replace("\\$", "$"):
            yield Span(words, "bold" if bold else "")
        if region.opener == "**":
            bold = not bold
        else:
            yield region._replace(body=region.body.replace(JOINER, ""))
        at = region.end


def code_in(region: Region) -> str:
    """The code alone, without a fence's language name and outer line breaks."""
    language, newline, code = region.body.partition("\n")
    if newline and (not language.strip() or language.strip().replace("+", "").isalnum()):
        return code.rstrip()
    return region.body


def _shown(region: Region) -> str:
    if region.is_code:
        return code_in(region)
    from quizapp.prose.maths import readable

    return readable(region.body, prose=region.opener == "[latex]")


def excerpt(text: str) -> str:
    """The start of a card's text, in quotation marks, to point it out."""
    words = " ".join(plain(text[:1000]).split())
    return f"'{words[:49]}…'" if len(words) > 50 else f"'{words}'"
