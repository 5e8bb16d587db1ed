"""The HTML of other tools' cards as deck text."""

import re
from html import unescape

from quizapp.prose.maths import script
from quizapp.prose.regions import regions
from quizapp.prose.safe import clean

# Attributes must look like attributes, so that `a<b and c>d` stays text.
_TAG = re.compile(
    r"""<(/?)([a-zA-Z][\w:-]*+)
    ((?:\s++(?:[\w:-]++\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s<>]*+)|hidden|controls|open|nowrap|autoplay))*+)
    \s*+/?>""",
    re.VERBOSE,
)
_UNSEEN = re.compile(r"<!--.*?(?:-->|\Z)|<(script|style|title)\b[^<>]*+>.*?(?:</\1\s*>|\Z)", re.I | re.S)
_CERTAINLY_HTML = re.compile(r"</[a-z]\w*>|<br ?/?>|<img\s[^<>]*src|&(?:[a-z]{2,8}|#\d+|#x[\da-f]+);", re.I)
_ENTITY = re.compile(r"&#?\w{1,10};")
_BREAKS_LINES = re.compile(r"<(?:br|div|p|li|tr)\b", re.I)
_HIDDEN = re.compile(r"display\s*:\s*none|\shidden(?:\s|$)", re.I)
_SOUND = re.compile(r"\[sound:(?! )([^\[\]]+)\]")
PLACEHOLDER = re.compile(r"\[(image|sound|video)(?:: [^\[\]\n]*)?\]")


def _tags(names: str) -> frozenset[str]:
    return frozenset(names.split())


_BLOCKS = _tags(
    "div section article header footer details summary dl dt dd center tr table figure figcaption"
)
_PARAGRAPHS = _tags("p blockquote hr h1 h2 h3 h4 h5 h6")
_MEDIA = {"img": "image", "audio": "sound", "video": "video", "source": "sound"}
_WRAPPERS = _tags("a b strong code kbd tt pre sub sup rt s del strike anki-mathjax button svg")
_UNSTYLED = _tags(
    "span font i em u ins mark small big abbr cite q var samp ruby rb rp tbody thead tfoot col colgroup "
    "caption html head body meta link label input main nav aside picture wbr nobr time bdi iframe canvas"
)
_KNOWN = _BLOCKS | _PARAGRAPHS | _WRAPPERS | _UNSTYLED | {*_MEDIA, "br", "ul", "ol", "li", "td", "th"}
_MAX_NESTING = 50

# Marks that stand in the text until its layout is settled. `clean` has removed any in the input.
_BOLD, _UNBOLD, _NEW_LINE, _KEPT_SPACE = "\x01", "\x02", "\x03", "\x04"


def deck_text(text: str, is_html: bool | None) -> str:
    """A side of a card. If nobody says whether it is HTML, tags or entities outside `code` decide."""
    if is_html is None and ("<" in text or "&" in text):
        is_html = bool(_CERTAINLY_HTML.search(re.sub("`[^`]*`", "", text)))
    return to_text(text) if is_html or ("[sound:" in text and "<" not in text) else clean(text).strip()


def without_scripts(html: str) -> str:
    return _UNSEEN.sub("", html)


def to_text(html: str, keep_hidden: bool = True) -> str:
    """Bold, code, lists and line breaks are kept; an image or a sound leaves a placeholder."""
    html = clean(html)
    if "[sound:" in html:
        html = _SOUND.sub(r"[sound: \1]", html)
    if "<" not in html and "&" not in html:
        return html.strip()
    html = without_scripts(html)
    return _settled(_Converter(keep_hidden, keep_newlines=not _BREAKS_LINES.search(html)).convert(html))


class _Converter:
    def __init__(self, keep_hidden: bool, keep_newlines: bool) -> None:
        self.keep_hidden = keep_hidden
        self.keep_newlines = keep_newlines
        self.out: list[str] = []
        self.wrappers: list[tuple[str, str, int]] = []  # tag, attributes, where its text starts in `out`
        self.lists: list[int | None] = []  # the last number given, or None for bullets
        self.hiding: list[str] = []
        self.cells = 0

    def convert(self, html: str) -> str:
        at = 0
        for tag in _TAG.finditer(html):
            name = tag[2].lower()
            if name in _KNOWN or "-" in name or ":" in name or tag[3] or f"</{name}>" == tag[0]:
                self.text(html[at : tag.start()])
                at = tag.end()
                self.tag(name, bool(tag[1]), tag[3])
        self.text(html[at:])
        return "".join(self.out)

    def inside(self, *names: str) -> bool:
        return any(name in names for name, _, _ in self.wrappers)

    def text(self, text: str) -> None:
        if not text or self.hiding:
            return
        if "&" in text:
            text = clean(_ENTITY.sub(lambda entity: unescape(entity[0]), text))
        if self.wrappers and self.inside("pre"):
            text = text.replace(" ", _KEPT_SPACE)
        elif not self.keep_newlines:
            text = text.replace("\n", " ")
        self.out.append(text)

    def tag(self, name: str, closing: bool, attributes: str) -> None:
        if self.hiding:
            if name == self.hiding[0]:
                self.hiding.pop() if closing else self.hiding.append(name)
        elif not self.keep_hidden and name in ("div", "span", "p") and _HIDDEN.search(attributes):
            self.hiding.append(name)
        elif name == "br":
            self.out.append("\n")
        elif name in _BLOCKS:
            self.cells *= name != "tr"
            self.out.append(" " if self.cells and name == "div" else _NEW_LINE)
            self.cells *= name != "table"
        elif name in _PARAGRAPHS:
            self.out.append(" " if self.lists or self.cells else "\n\n")
        elif name in _WRAPPERS:
            self.wrapper(name, closing, attributes)
        elif name in ("ul", "ol"):
            self.lists = self.lists[:-1] if closing else [*self.lists[-9:], 0 if name == "ol" else None]
            self.out.append(_NEW_LINE)
        elif closing:
            return
        elif name == "li":
            self.out.append(_NEW_LINE + self.bullet())
        elif name in ("td", "th"):
            self.out.append(" | " if self.cells else "")
            self.cells += 1
        elif name in _MEDIA and (source := _attribute(attributes, "src")):
            label = re.sub(r"[\[\]\s]+", " ", source)
            self.out.append(f"[{_MEDIA[name]}{'' if source.startswith('data:') else ': ' + label}]")

    def bullet(self) -> str:
        margin = _KEPT_SPACE * 2 * (len(self.lists) - 1)
        if not self.lists or (number := self.lists[-1]) is None:
            return f"{margin}• "
        self.lists[-1] = number + 1
        return f"{margin}{number + 1}. "

    def wrapper(self, name: str, closing: bool, attributes: str) -> None:
        if not closing:
            if len(self.wrappers) < _MAX_NESTING:
                self.wrappers.append((name, attributes, len(self.out)))
            return
        while self.inside(name):
            opened, attributes, start = self.wrappers.pop()
            if opened == name:
                text = "".join(self.out[start:])
                core = text.strip(f" \xa0\n{_NEW_LINE}")
                if core and not self.inside("pre", "code"):
                    text = text.replace(core, _wrapped(name, attributes, core), 1)
                self.out[start:] = [text]
                return


def _wrapped(name: str, attributes: str, text: str) -> str:
    if name in ("b", "strong"):
        return _BOLD + _unbolded(text) + _UNBOLD
    if name == "a":
        address = _attribute(attributes, "href")
        if address.startswith("#"):  # a button that shows a hint
            return "" if "onclick" in attributes else text
        return f"{text} ({address})" if address.startswith("http") and address not in text else text
    if name in ("sub", "sup"):
        return text if "{{c" in text else script("^" if name == "sup" else "_", _unbolded(text))
    if name == "anki-mathjax":
        return rf"\[{text}\]" if "true" in attributes else rf"\({text}\)"
    if name in ("s", "del", "strike"):
        return f"[struck out: {text}]"
    if name in ("rt", "button", "svg"):
        return {"rt": f"({text})", "button": "", "svg": "[image]"}[name]
    if name == "pre" or "\n" in text or _NEW_LINE in text:
        code = text.replace("\xa0", _KEPT_SPACE)
        return f"{_NEW_LINE}```\n{code}{_NEW_LINE}```{_NEW_LINE}"
    return text if "`" in text else f"`{text}`"


def _attribute(attributes: str, name: str) -> str:
    found = re.search(rf"""\s{name}\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S*))""", attributes, re.IGNORECASE)
    return clean(unescape(found[1] or found[2] or found[3] or "")) if found else ""


def _unbolded(text: str) -> str:
    return text.replace(_BOLD, "").replace(_UNBOLD, "")


def _settled(text: str) -> str:
    """Collapse white space as a browser would, and turn the marks into deck text."""
    text = re.sub("  +", " ", text.replace("\xa0", " "))
    if _NEW_LINE in text:
        text = re.sub(f"{_NEW_LINE}[ {_NEW_LINE}]*", _NEW_LINE, text).replace(f" {_NEW_LINE}", _NEW_LINE)
        text = re.sub(f"(?<=•){_NEW_LINE}", " ", text)
        text = re.sub(f"\n?{_NEW_LINE}", "\n", text)
    text = re.sub("\n\n\n+", "\n\n", re.sub(" ?\n ?", "\n", text))
    if _BOLD in text:
        parts, at = [], 0
        for region in regions(text):
            parts += [text[at : region.start], _unbolded(text[region.start : region.end])]
            at = region.end
        text = ("".join(parts) + text[at:]).replace(_UNBOLD + _BOLD, "")
        text = _unbolded(re.sub(f"{_BOLD}([^{_BOLD}{_UNBOLD}]+){_UNBOLD}", _bold, text))
    return text.replace(_KEPT_SPACE, " ").strip()


def _bold(found: re.Match[str]) -> str:
    """Bold where deck text can say it: around whole words, and not across the edge of a deletion."""
    words = found[1]
    before, after = (
        found.string[found.start() - 1 : found.start()],
        found.string[found.end() : found.end() + 1],
    )
    awkward = before.isalnum() or after.isalnum() or before in (")", "]", "_", "/", ":", "*") or after == "*"
    return words if awkward or re.search(r"\*|\{\{c|\}\}", words) else f"**{words}**"
