"""The stored form of a question: one line of a quiz or key file."""

from typing import Any

from quizapp.formula.table import Table
from quizapp.questions.model import (
    ChoicePart,
    Follow,
    FormulaPart,
    NumberPart,
    Option,
    Question,
    WrongAnswer,
    WrongFormula,
)
from quizapp.storage.records.schema import (
    ANY,
    BOOLEAN,
    INTEGER,
    NUMBER,
    TEXT,
    Field,
    RecordType,
    build_array_schema,
    build_mapping_schema,
    build_tuple_schema,
    build_union_schema,
)

_NUMBERS = build_array_schema(NUMBER)
_TEXTS = build_array_schema(TEXT)

TABLE = RecordType(
    Table,
    header=Field("header", _TEXTS),
    rows=Field("rows", build_array_schema(_TEXTS)),
    caption=Field("caption", TEXT, default=""),
    cells=Field("cells", build_array_schema(build_tuple_schema(TEXT, INTEGER, INTEGER)), default=()),
)
_BLOCKS = build_array_schema(build_union_schema(TEXT, TABLE.schema))

NUMBER_MISTAKE = RecordType(
    WrongAnswer,
    name=Field("name", TEXT),
    value=Field("value", NUMBER),
    message=Field("message", TEXT),
    step=Field("step", TEXT, default=""),
)
CARRY_FORWARD_RULE = RecordType(
    Follow,
    steps=Field("steps", build_array_schema(build_tuple_schema(TEXT, TEXT))),
    values=Field("values", build_mapping_schema(ANY)),
)
NUMBER_PART = RecordType(
    NumberPart,
    prompt=Field("prompt", TEXT),
    quantity=Field("quantity", TEXT),
    answer=Field("answer", NUMBER),
    places=Field("places", INTEGER),
    tolerance=Field("tolerance", NUMBER),
    also=Field("also", _NUMBERS, default=()),
    mistakes=Field("mistakes", build_array_schema(NUMBER_MISTAKE.schema), default=()),
    rounded_early=Field("rounded_early", _NUMBERS, default=()),
    follow=Field("follow", CARRY_FORWARD_RULE.schema, default=None),
    hint=Field("hint", TEXT, default=""),
    cells=Field("cells", _TEXTS, default=()),
    solution=Field("solution", _BLOCKS, default=()),
    derivation=Field("derivation", CARRY_FORWARD_RULE.schema, default=None),
    rounding_bounds=Field("rounding_bounds", _NUMBERS, default=(), version=2),
    unnamed_mistakes=Field("unnamed_mistakes", _NUMBERS, default=(), version=2),
)

OPTION = RecordType(
    Option,
    text=Field("text", TEXT),
    right=Field("right", BOOLEAN),
    why=Field("why", TEXT, default=""),
)
CHOICE_PART = RecordType(
    ChoicePart,
    prompt=Field("prompt", TEXT),
    options=Field("options", build_array_schema(OPTION.schema)),
    several=Field("several", BOOLEAN, default=False),
    follow=Field("follow", CARRY_FORWARD_RULE.schema, default=None),
    hint=Field("hint", TEXT, default=""),
    solution=Field("solution", _BLOCKS, default=()),
)

FORMULA_MISTAKE = RecordType(
    WrongFormula,
    name=Field("name", TEXT),
    values=Field("values", _NUMBERS),
    message=Field("message", TEXT),
)
FORMULA_PART = RecordType(
    FormulaPart,
    prompt=Field("prompt", TEXT),
    key=Field("key", TEXT),
    symbols=Field("symbols", TEXT),
    points=Field("points", build_array_schema(build_mapping_schema(NUMBER))),
    values=Field("values", _NUMBERS),
    mistakes=Field("mistakes", build_array_schema(FORMULA_MISTAKE.schema), default=()),
    hint=Field("hint", TEXT, default=""),
    solution=Field("solution", _BLOCKS, default=()),
)
_PART = build_union_schema(NUMBER_PART.schema, CHOICE_PART.schema, FORMULA_PART.schema)

QUESTION = RecordType(
    Question,
    id=Field("id", TEXT),
    prompt=Field("prompt", TEXT),
    back=Field("back", TEXT, default=""),
    parts=Field("parts", build_array_schema(_PART), default=()),
    tables=Field("tables", build_array_schema(TABLE.schema), default=()),
    given=Field("given", build_mapping_schema(ANY)),
)

QUESTION_RECORD_TYPES: tuple[RecordType[Any], ...] = (
    QUESTION,
    TABLE,
    NUMBER_PART,
    NUMBER_MISTAKE,
    CARRY_FORWARD_RULE,
    CHOICE_PART,
    OPTION,
    FORMULA_PART,
    FORMULA_MISTAKE,
)
