"""Declare the stored form of a dataclass, then read and write it as JSON.

Validation uses pydantic's engine directly: importing its model layer would add about 100 ms to `class take`.
"""

import json
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

lazy from pydantic_core import SchemaValidator, ValidationError

from quizapp.errors import UserError

type Schema = dict[str, Any]
"""A pydantic core schema."""

ANY: Schema = {"type": "any"}
BOOLEAN: Schema = {"type": "bool", "strict": True}
INTEGER: Schema = {"type": "int", "strict": True}
NUMBER: Schema = {"type": "float", "strict": True, "allow_inf_nan": False}
TEXT: Schema = {"type": "str", "strict": True}

_REQUIRED = sentinel("_REQUIRED")
_RECORD_TYPES: dict[type, RecordType[Any]] = {}


class CorruptFileError(UserError):
    """The data is not what quizapp wrote. The message is a clause, such as "it has no version"."""


@dataclass(frozen=True)
class Field:
    key: str
    schema: Schema
    default: object = _REQUIRED
    """The value of an absent key, which is not written. Without a default, the key is required."""
    version: int = 1
    """The lowest format version of a file that holds this key."""


class RecordType[Model]:
    """The stored form of `model`. Each keyword is one of its attributes, in the order of writing."""

    def __init__(self, model: type[Model], /, **stored_fields: Field) -> None:
        dataclass_type: Any = model
        if unmatched := {field.name for field in fields(dataclass_type)} ^ stored_fields.keys():
            raise TypeError(f"{model.__name__} and its record type differ in the fields {sorted(unmatched)}.")
        self.model, self.fields = model, stored_fields
        field_schemas = {name: _build_field_schema(field) for name, field in stored_fields.items()}
        self.schema: Schema = {
            "type": "function-after",
            "function": {"type": "no-info", "function": lambda arguments: model(**arguments)},
            "schema": {"type": "typed-dict", "fields": field_schemas},
        }
        _RECORD_TYPES[model] = self

    def load_data(self, data: object) -> Model:
        """Validate parsed JSON. Unknown keys are ignored: the file's version says whether that is safe."""
        try:
            instance: Model = self._validator.validate_python(data)
        except ValidationError:
            raise CorruptFileError("its content is not laid out as quizapp writes it") from None
        return instance

    def load_json(self, text: str | bytes) -> Model:
        return self.load_data(parse_json(text))

    def dump_fields(self, instance: Model) -> dict[str, Any]:
        """The stored keys and their values. Nested records are left for `dump_json` to convert."""
        return {
            field.key: value
            for name, field in self.fields.items()
            if (value := getattr(instance, name)) != field.default
        }

    @cached_property
    def _validator(self) -> SchemaValidator:
        return SchemaValidator(self.schema)


def dump_json(value: object, separators: tuple[str, str] = (",", ":")) -> bytes:
    """One line of ASCII, which no editor or upload can re-encode."""
    return json.dumps(value, default=_dump_record, separators=separators).encode()


def parse_json(text: str | bytes) -> Any:
    try:
        return json.loads(text)
    except ValueError, RecursionError:
        raise CorruptFileError("it is cut short or garbled") from None


def build_list_schema(item: Schema) -> Schema:
    return {"type": "list", "items_schema": item}


def build_array_schema(item: Schema) -> Schema:
    """A tuple of any length."""
    return {"type": "tuple", "items_schema": [item], "variadic_item_index": 0}


def build_tuple_schema(*items: Schema) -> Schema:
    return {"type": "tuple", "items_schema": list(items)}


def build_mapping_schema(value: Schema) -> Schema:
    return {"type": "dict", "values_schema": value}


def build_union_schema(*choices: Schema) -> Schema:
    """The first of `choices` that validates, so records are distinguished by their required keys."""
    return {"type": "union", "choices": list(choices), "mode": "left_to_right"}


def _build_field_schema(field: Field) -> Schema:
    schema = field.schema
    if field.default is not _REQUIRED:
        schema = {"type": "default", "schema": schema, "default": field.default}
    return {"type": "typed-dict-field", "schema": schema, "validation_alias": field.key}


def _dump_record(instance: object) -> dict[str, Any]:
    return _RECORD_TYPES[type(instance)].dump_fields(instance)
