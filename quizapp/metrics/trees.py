"""Impurity of a tree's nodes and splits."""

from quizapp.formula.quantity import Mistake, Quantity
from quizapp.metrics.domains import COUNT_TABLE, COUNTS, LIST, NOT_NEGATIVE, SHARE

GINI = Quantity(
    "gini",
    "1 - sum(class_shares^2)",
    symbol="Gini",
    title="the Gini impurity",
    aliases=("gini_impurity",),
    domain=SHARE,
    mistakes=(
        Mistake(
            "forgot the 1 − in Gini impurity",
            "1 - gini",
            "the sum of the squared shares: subtract it from 1.",
        ),
        Mistake(
            "subtracted only one class in Gini impurity",
            "1 - max(class_shares)^2",
            "1 minus one squared share: subtract every class's.",
        ),
        Mistake(
            "put the 1 − inside the Gini sum",
            "sum(1 - class_shares^2)",
            "the sum of 1 − p² over the classes: subtract from 1 only once.",
        ),
        Mistake(
            "lost the 2 in Gini impurity",
            "gini / 2",
            "half the impurity: with two classes it is 2 × p × (1 − p).",
        ),
        Mistake(
            "took the error rate for Gini impurity",
            "1 - max(class_shares)",
            "the misclassification rate: Gini impurity squares every class's share.",
        ),
        Mistake(
            "took entropy for Gini impurity",
            "entropy",
            "the entropy: Gini impurity uses squares, not logarithms.",
        ),
    ),
)

ENTROPY = Quantity(
    "entropy",
    "-sum(plog2p(class_shares))",
    title="the entropy",
    domain=NOT_NEGATIVE,
    mistakes=(
        Mistake(
            "lost the minus in entropy",
            "-entropy",
            "the sum without its minus sign: entropy is never negative.",
        ),
        Mistake("used ln in entropy", "entropy * ln(2)", "the entropy in nats: bits need log₂, not ln."),
        Mistake("used base 10 in entropy", "entropy * log10(2)", "base-10 logarithms: bits need log₂."),
        Mistake(
            "did not weight the logarithms in entropy",
            "-sum(log2(class_shares))",
            "the plain sum of the logarithms: multiply each by its share.",
        ),
        Mistake(
            "took Gini impurity for entropy",
            "gini",
            "the Gini impurity: entropy uses logarithms, not squares.",
        ),
    ),
)


def _split(
    impurity: Quantity, gain: str, gain_title: str, aliases: tuple[str, ...] = (), *gain_mistakes: Mistake
) -> tuple[Quantity, ...]:
    """The weighted impurity of a split and its gain, for one measure of impurity."""
    name, symbol = impurity.name, impurity.symbol
    child, parent, weighted = f"child_{name}", f"parent_{name}", f"{name}_weighted"
    return (
        Quantity(child, f"{name}(counts=children)", symbol, domain=LIST),
        Quantity(parent, f"{name}(counts=parent_counts)", f"parent {symbol}"),
        Quantity(
            weighted,
            f"sum(sizes * {child}) / sum(sizes)",
            f"weighted {symbol}",
            aliases=(f"weighted_{name}",),
            domain=NOT_NEGATIVE,
            mistakes=(
                Mistake(
                    f"did not weight the children's {symbol}",
                    f"mean({child})",
                    "the plain mean of the children: weight each by its share of the rows.",
                ),
                Mistake(
                    f"added up the children's {symbol}",
                    f"sum({child})",
                    "the plain sum of the children: weight each by its share of the rows.",
                ),
                Mistake(
                    f"swapped the weights of the children's {symbol}",
                    f"sum(reverse(sizes) * {child}) / sum(sizes)",
                    "the weights swapped: each child takes its own share of the rows.",
                ),
                Mistake(
                    f"took the gain for the weighted {symbol}",
                    gain,
                    "the gain, or fall in impurity: the question asks for the impurity that remains.",
                ),
                Mistake(
                    f"took the parent's {symbol} for the split's",
                    parent,
                    "the parent's impurity: work out each child, then weight them.",
                ),
            ),
        ),
        Quantity(
            gain,
            f"{parent} - {weighted}",
            gain_title,
            aliases=aliases,
            domain=NOT_NEGATIVE,
            inherits=False,
            mistakes=(
                Mistake(
                    f"took the weighted {symbol} for the gain",
                    weighted,
                    "the impurity that remains: subtract it from the parent's.",
                ),
                Mistake(
                    f"did not weight the children in the {gain_title}",
                    f"{parent} - mean({child})",
                    "the fall to the children's plain mean: weight each by its share of the rows.",
                ),
                Mistake(
                    f"added up the children in the {gain_title}",
                    f"{parent} - sum({child})",
                    "the fall to the children's plain sum: weight each by its share of the rows.",
                ),
                *gain_mistakes,
                Mistake(
                    f"reversed the {gain_title}",
                    f"-{gain}",
                    "the subtraction reversed: the gain is parent minus children.",
                ),
            ),
        ),
    )


QUANTITIES = (
    Quantity("counts", domain=COUNTS),
    Quantity("children", domain=COUNT_TABLE),
    Quantity(
        "class_shares",
        "shares(counts)",
        "p",
        domain=LIST,
        words="each class's share of the node",
        undefined="a node is empty",
    ),
    Quantity("sizes", "sum(children)", "m", domain=COUNTS, words="rows in each child"),
    Quantity(
        "parent_counts",
        "sum(transpose(children))",
        "parent",
        domain=COUNTS,
        words="class counts before the split",
    ),
    GINI,
    ENTROPY,
    *_split(GINI, "gini_gain", "Gini gain"),
    *_split(
        ENTROPY,
        "information_gain",
        "information gain",
        ("info_gain",),
        Mistake(
            "used ln in the information gain",
            "information_gain * ln(2)",
            "the gain in nats: bits need log₂, not ln.",
        ),
        Mistake(
            "took the Gini gain for the information gain",
            "gini_gain",
            "the fall in Gini impurity: information gain uses entropy.",
        ),
    ),
)
