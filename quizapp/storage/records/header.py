"""The format name and version at the start of a file."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from quizapp.errors import UserError
from quizapp.storage.records.schema import CorruptFileError, Field, RecordType


@dataclass(frozen=True)
class FileFormat:
    name: str
    record_types: Sequence[RecordType[Any]]
    """Every record type that a file can hold, nested ones included."""

    def build_header(self, body: bytes) -> dict[str, Any]:
        """The header for the JSON in `body`, with the lowest version that covers its keys."""
        # Quotes inside a JSON string are escaped, so the search matches only keys.
        versions = [
            field.version
            for field in self._list_fields()
            if field.version > 1 and f'"{field.key}":'.encode() in body
        ]
        return {"format": self.name, "version": max(versions, default=1)}

    def matches_header(self, header: Any) -> bool:
        """Whether `header` names this format. Raises `UserError` if its version cannot be read."""
        if not isinstance(header, dict) or header.get("format") != self.name:
            return False
        version = header.get("version")
        if type(version) is not int or version < 1:
            raise CorruptFileError("it has no version")
        if version > self.latest_version:
            raise UserError("it was written by a newer quizapp, so upgrade this one")
        return True

    @property
    def latest_version(self) -> int:
        return max(field.version for field in self._list_fields())

    def _list_fields(self) -> list[Field]:
        return [field for record_type in self.record_types for field in record_type.fields.values()]
