"""The columns chosen from a table, and the notes made while reading them."""

from typing import NamedTuple

from quizapp.files.columns import Column, read_columns
from quizapp.scoring.column_names import ACTUAL, PREDICTED, SCORE
from quizapp.scoring.column_profile import ColumnProfile
from quizapp.scoring.layout import Layout


class Source(NamedTuple):
    """Where the values came from. `columns` maps each role to a column's name."""

    name: str
    columns: dict[str, str]
    notes: list[str]


class Selection:
    """`profiles` and `columns` map each role to its column's sample and to all of its cells."""

    def __init__(self, layout: Layout, profiles: dict[str, ColumnProfile]) -> None:
        self.layout = layout
        self.profiles = profiles
        self.columns = dict(zip(profiles, self.read_columns(*profiles.values()), strict=True))
        self.mark: str | None = None
        self.notes: list[str] = []

    def read_columns(self, *profiles: ColumnProfile) -> list[Column]:
        return read_columns(self.layout.table, self.layout.header, [profile.index for profile in profiles])

    def add_column(self, role: str, profile: ColumnProfile) -> None:
        self.profiles[role], self.columns[role] = profile, self.read_columns(profile)[0]

    def change_role(self, old_role: str, new_role: str) -> None:
        self.profiles[new_role] = self.profiles.pop(old_role)
        self.columns[new_role] = self.columns.pop(old_role)

    def get_source(self) -> Source:
        names = {role: self.columns[role].name for role in (ACTUAL, PREDICTED, SCORE) if role in self.columns}
        return Source(self.layout.table.name, names, self.notes)
