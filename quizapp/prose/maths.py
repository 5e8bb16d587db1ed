"""LaTeX as one line of Unicode that keeps its meaning.

pylatexenc supplies the symbols. The layout is ours, since it is brackets that carry the meaning
once a fraction, root or exponent is flattened.
"""

import re
from typing import NamedTuple

from quizapp.prose import symbols
from quizapp.prose.symbols import LOWERED, OPERATORS, RAISED, RELATIONS

MAX_DEPTH = 40

_SCRIPTS = "".join([*RAISED.values(), *LOWERED.values()])
_LETTER = r"[^\W\d_][\u0300-\u036f\u20d7]*"
_SCRIPT = rf"(?:[{_SCRIPTS}!]|[_^](?:\(\)|\w++))*+"
# These match text whose brackets have been emptied.
_NUMBER_OR_NAME = rf"(?:\d++(?:\.\d+)?|[A-Z][A-Za-z]++\d*|[∂Δd]?{_LETTER}\d*|∞|\(\)|\[\]|\|+[^|]+\|+|‖[^‖]+‖)"
_FACTOR = re.compile(rf"√?{_NUMBER_OR_NAME}{_SCRIPT}")
_CALL = re.compile(rf"(?:[A-Za-z]+|{_LETTER}){_SCRIPT}(?:\(\)|\[\]){_SCRIPT}")
_NOT_A_PRODUCT = re.compile(rf"[-−+/, {RELATIONS}{OPERATORS}]")
_WIDE_SPACE = "\u2003"
_SEPARATORS = f"-−+,;:&\n{_WIDE_SPACE}{RELATIONS}×·±∓"


class _Item(NamedTuple):
    text: str
    # "fraction" and "root" need brackets beside another factor; "word" needs a space.
    kind: str = ""


class _TooDeep(Exception):
    pass


def readable(latex: str, prose: bool = False) -> str:
    """The formula in Unicode. With `prose`, the LaTeX is running text that may hold `$…$`."""
    try:
        text = _Reader(latex, prose).sequence(until="")
    except _TooDeep:
        return latex
    lines = (re.sub(f"[ {_WIDE_SPACE}]*{_WIDE_SPACE} ?", "   ", line.strip()) for line in text.split("\n"))
    return "\n".join(line for line in lines if line)


class _Reader:
    def __init__(self, latex: str, prose: bool) -> None:
        self.tokens: list[str] = re.findall(r"\\[a-zA-Z]+|\\.|\s+|.", latex, re.DOTALL)[::-1]
        self.prose = prose
        self.depth = 0
        self.in_matrix = False

    def sequence(self, until: str) -> str:
        return _joined(self.items(until))

    def items(self, until: str) -> list[_Item]:
        items = []
        while self.tokens and (token := self.tokens.pop()) != until:
            items.append(self.item(token))
        return items

    def item(self, token: str) -> _Item:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise _TooDeep
        if token == "{":
            inner = [item for item in self.items("}") if item.text]
            item = inner[0] if len(inner) == 1 else _Item(_joined(inner))
        elif len(token) > 1 and token[0] == "\\":
            item = self.command(token[1:])
        else:
            item = self.character(token)
        self.depth -= 1
        return item

    def character(self, token: str) -> _Item:
        if token.isspace() or token == "~":
            return _Item("\n" if self.prose and "\n" in token else " ")
        if token == "$":
            self.accept("$")
            self.prose = not self.prose
            return _Item("")
        if token == "&":
            return _Item(", " if self.in_matrix else " ")
        if token in "^_" and not self.prose:
            return _script(token, self.argument())
        return _Item(token)

    def accept(self, token: str) -> bool:
        found = self.tokens[-1:] == [token]
        if found:
            self.tokens.pop()
        return found

    def argument(self) -> str:
        return self.operand().text.strip()

    def operand(self) -> _Item:
        if self.tokens and self.tokens[-1].isspace():
            self.tokens.pop()
        if not self.tokens or self.tokens[-1] == "}":
            return _Item("")
        return self.item(self.tokens.pop())

    def command(self, name: str) -> _Item:
        if name in symbols.FRACTIONS:
            top, bottom = self.argument(), self.argument()
            top = f"({top})" if _NOT_A_PRODUCT.search(_outline(top)) else top
            return _Item(f"{top}/{_as_factor(bottom)}", "fraction")
        if name == "sqrt":
            index = self.sequence("]") if self.accept("[") else ""
            under = self.argument()
            bare = re.fullmatch(rf"[\d.]+|{_LETTER}|\(\)", _outline(under))
            sign = script("^", index) + "√" if index else "√"
            return _Item(sign + under, "root") if bare else _Item(f"{sign}({under})")
        if name in symbols.BINOMIALS:
            return _Item(f"C({self.argument()}, {self.argument()})", "word")
        if name in symbols.ACCENTS:
            return _Item(symbols.accented(self.argument(), name))
        if name in symbols.ALPHABETS:
            return _Item(symbols.in_alphabet(self.argument(), name))
        if name in symbols.WORDS:
            return self.words()
        if name in symbols.NAMES:
            self.accept("*")
            return _Item(self.argument(), "word" if name == "operatorname" else "")
        if name in symbols.DECORATIONS:
            return self.operand()
        if name in symbols.FUNCTIONS:
            return _Item(name.replace("bmod", "mod"), "word")
        if name in ("overset", "stackrel", "underset"):
            note = _script("_" if name == "underset" else "^", self.argument())
            return _Item(f" {self.argument()}{note.text} ")
        if name in ("quad", "qquad"):
            return _Item(_WIDE_SPACE)
        if name == "begin":
            return self.environment(self.argument())
        return _Item(self.layout_or_symbol(name))

    def layout_or_symbol(self, name: str) -> str:
        if name in ("\\", "newline"):
            return "; " if self.in_matrix else "\n"
        if name in "()[]":
            self.prose = name in ")]"
        elif name in symbols.SIZES:
            self.accept(".")
        elif name in symbols.LAYOUT_WITH_ARGUMENT:
            self.argument()
        elif name not in symbols.LAYOUT:
            character = symbols.symbol(name)
            if character is None:
                return self.unknown(name)
            if (
                (character.isalpha() or character in "∂∇⟨")
                and self.tokens[-2:-1]
                and self.tokens[-2].isalpha()
            ):
                self.accept(" ")  # it only ends the command's name: `\Delta t` is Δt
            return f" {character} " if character in RELATIONS + OPERATORS else character
        return ""

    def unknown(self, name: str) -> str:
        text = f"\\{name}"
        arguments = []
        while self.tokens[-1:] == ["{"]:
            arguments.append(f"{{{self.argument()}}}")
        return text + "".join(arguments)

    def words(self) -> _Item:
        prose, self.prose = self.prose, True
        text = self.item(self.tokens.pop()).text if self.tokens[-1:] == ["{"] else self.argument()
        self.prose = prose
        return _Item(text)

    def environment(self, name: str) -> _Item:
        outer = self.in_matrix, self.prose
        brackets = symbols.MATRICES.get(name)
        if name in ("array", "tabular"):
            self.argument()  # the columns' alignment
        self.in_matrix = bool(brackets)
        self.prose = self.prose and name in ("itemize", "enumerate", "center", "tabular")
        body = self.sequence("\\end")
        self.argument()
        self.in_matrix, self.prose = outer
        if not brackets:
            return _Item(body)
        body = re.sub(r" ?([,;])[, ]*", r"\1 ", body).strip("; ")
        return _Item(brackets[0] + body + brackets[1])


def script(mark: str, text: str) -> str:
    """Text raised (`^`) or lowered (`_`): in small characters where Unicode has them all."""
    return _script(mark, text).text


def _script(mark: str, text: str) -> _Item:
    small = RAISED if mark == "^" else LOWERED
    tight = re.sub(r" ?([-−+=]) ?", r"\1", text)
    # Words in tiny letters are hard to read, and many fonts lack some of those letters.
    if all(character in small for character in tight) and not re.search("[a-zA-Z]{3}", tight):
        return _Item("".join(small[character] for character in tight), "script")
    if text == "*":
        return _Item(text, "script")
    bare = len(text) == 1 or (mark == "_" and text.isalnum()) or _outline(text) in ("()", "[]")
    return _Item(mark + text, "open script") if bare else _Item(f"{mark}({text})", "script")


def _outline(text: str) -> str:
    """The text with everything inside its outermost brackets removed."""
    kept = []
    depth = 0
    for character in text:
        depth -= character in ")]" and depth > 0
        if not depth:
            kept.append(character)
        depth += character in "(["
    return "".join(kept)


def _as_factor(text: str) -> str:
    """The text in brackets, unless it reads as one thing. `P(B)` does; `n(n-1)` does not."""
    outline = _outline(text)
    is_call = _CALL.fullmatch(outline) and not re.search("[-−+]", text)
    return text if is_call or _FACTOR.fullmatch(outline) else f"({text})"


def _joined(items: list[_Item]) -> str:
    """Put items side by side, adding the brackets and spaces that keep them apart."""
    solid = [index for index, item in enumerate(items) if item.text.strip(" ")]
    texts = [item.text for item in items]
    for place, index in enumerate(solid):
        text, kind = items[index]
        if not kind:
            continue
        before = items[solid[place - 1]].text.rstrip(" ")[-1] if place else "("
        following = items[solid[place + 1]] if place + 1 < len(solid) else _Item(")")
        after = following.text.lstrip(" ")[0]
        if kind in ("fraction", "root"):
            ends = after in _SEPARATORS + ")]}."
            starts = kind == "root" or before in _SEPARATORS + "([{"
            texts[index] = text if starts and ends else f"({text})"
            continue
        if kind == "word":
            texts[index] = " " * before.isalnum() + text
        elif place:
            texts[solid[place - 1] + 1 : index] = [""] * (index - solid[place - 1] - 1)
        if kind != "script" and after.isalnum() and "script" not in following.kind:
            texts[index] += " "
    return re.sub(r"(?<=[(\[]) | (?=[)\]⟩])", "", re.sub(" +", " ", "".join(texts)))
