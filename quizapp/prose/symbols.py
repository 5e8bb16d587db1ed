"""The Unicode that stands for LaTeX's symbols, alphabets, accents and raised or lowered text."""

import unicodedata
from functools import cache

RAISED = dict(
    zip(
        "0123456789+-−=()abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUW⊤∘′'†",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁᵂᵀ°′'†",
        strict=True,
    )
)
LOWERED = dict(zip("0123456789+-−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True))

ACCENTS = {
    "hat": "\u0302",
    "widehat": "\u0302",
    "bar": "\u0304",
    "overline": "\u0305",
    "underline": "\u0332",
    "tilde": "\u0303",
    "widetilde": "\u0303",
    "dot": "\u0307",
    "ddot": "\u0308",
    "check": "\u030c",
    "vec": "\u20d7",
    "overrightarrow": "\u20d7",
    "not": "\u0338",
    "'": "\u0301",
    "`": "\u0300",
    '"': "\u0308",
}
ALPHABETS = {"mathbb": "doublestruck", "mathds": "doublestruck", "mathcal": "script", "mathscr": "script"}
RELATIONS = "=<>≤≥≠≈∼≃≅≡∝∈∉⊂⊆⊃⊇→←↔⇒⇐⇔⟹⟸⟺⟶↦≪≫"
OPERATORS = "×·÷±∓∩∪⊕⊗∧∨"


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


FUNCTIONS = _names(
    "arccos arcsin arctan arg argmax argmin cos cosh cot csc deg det dim exp gcd inf ker lg lim liminf "
    "limsup ln log max min mod bmod Pr sec sin sinh sup tan tanh"
)
FRACTIONS = _names("frac dfrac tfrac cfrac nicefrac sfrac")
BINOMIALS = _names("binom dbinom tbinom")
WORDS = _names("text textrm textbf textit textsf texttt textnormal emph mbox")
NAMES = _names("mathrm mathit mathsf mathtt operatorname")
# Few terminal fonts have Unicode's bold letters, and a plain letter reads better than an empty box.
DECORATIONS = _names("mathbf boldsymbol bm pmb mathop boxed ensuremath underbrace overbrace substack")
SIZES = _names("left right middle big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl Biggr")
LAYOUT = _names(
    "displaystyle textstyle scriptstyle limits nolimits nonumber notag hline rm bf it centering noindent "
    "small large Large LARGE huge Huge !"
)
LAYOUT_WITH_ARGUMENT = _names("label color textcolor hspace vspace phantom")
MATRICES = {
    "matrix": "[]",
    "smallmatrix": "[]",
    "array": "[]",
    "bmatrix": "[]",
    "pmatrix": "()",
    "vmatrix": "||",
    "Vmatrix": "‖‖",
    "Bmatrix": "{}",
    "cases": "{}",
}

_OURS = {
    **dict.fromkeys([",", ";", ":", " ", "\n"], " "),
    **{character: character for character in "{}%$&#_"},
    **dict.fromkeys(["|", "Vert", "lVert", "rVert"], "‖"),
    **dict.fromkeys(["vert", "lvert", "rvert"], "|"),
    "mid": " | ",
    "cdot": "·",
    "sum": "∑",
    "le": "≤",
    "ge": "≥",
    "ne": "≠",
    "lt": "<",
    "gt": ">",
    "to": "→",
    "gets": "←",
    "implies": "⇒",
    "iff": "⇔",
    "land": "∧",
    "lor": "∨",
    "neg": "¬",
    "top": "⊤",
    "intercal": "⊤",
    "bot": "⊥",
    "prime": "′",
    "ast": "*",
    "colon": ":",
    "coloneqq": ":=",
    "degree": "°",
    "langle": "⟨",
    "rangle": "⟩",
    "item": "\n•",
}


@cache
def symbol(name: str) -> str | None:
    """The character for a command that takes no argument, or None for an unknown one."""
    if name in _OURS:
        return _OURS[name]
    spec = _specs().get(name)
    return spec if isinstance(spec, str) and len(spec) == 1 else None


@cache
def _specs() -> dict[str, object]:
    from pylatexenc.latex2text import get_default_latex_context_db

    specs = list(get_default_latex_context_db().iter_macro_specs())
    return {spec.macroname: spec.simplify_repl for spec in reversed(specs)}


def in_alphabet(text: str, command: str) -> str:
    from pylatexenc.latex2text import fmt_math_text_style

    return str(fmt_math_text_style(text, ALPHABETS[command]))


def accented(text: str, command: str) -> str:
    """The text under an accent. One that cannot stretch over all of it is written out."""
    mark = ACCENTS[command]
    letters = [character for character in text if not unicodedata.combining(character)]
    if letters and all(letter in LOWERED.values() for letter in letters[1:]):
        split = len(text) - len(letters) + 1
        return unicodedata.normalize("NFC", text[:split] + mark + text[split:])
    if command in ("overline", "underline") and text.isalnum():
        return "".join(letter + mark for letter in text)
    return f"{command.removeprefix('wide')}({text})"
