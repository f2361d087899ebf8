"""What an upload leaves for its owner to say: which table a file is for, which column is which, and the key."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import streamlit as st

from qwen_assistant.ingest.modes import TableUpdateOptions
from qwen_assistant.ingest.refusals import ColumnsDiffer, ImportRefused, RowsWouldBeLost
from qwen_assistant.project.importing import ImportedTable
from qwen_assistant.web import widgets
from qwen_assistant.web.visit import VisitorSession


@dataclass
class ImportChoices:
    """The questions that one upload raises. Each stays on the page, so that its answer can be changed."""

    # Tells these widgets from those of another upload.
    upload: str
    # By file: the tables that it may be meant for.
    targets: dict[str, list[str]] = field(default_factory=dict)
    # By table: the file's new columns, and the table's that it lacks.
    renamed: dict[str, tuple[list[str], list[str]]] = field(default_factory=dict)
    # By table: the columns that a key may be made of.
    keys: dict[str, list[str]] = field(default_factory=dict)
    losing_rows: set[str] = field(default_factory=set)

    def learn_from_refusal(self, refusal: ImportRefused) -> None:
        if isinstance(refusal, ColumnsDiffer):
            self.renamed.setdefault(refusal.table, (refusal.new, refusal.columns))
        else:
            self.keys.setdefault(refusal.table, refusal.columns)
        if isinstance(refusal, RowsWouldBeLost):
            self.losing_rows.add(refusal.table)

    def learn_from_preview(self, tables: Sequence[ImportedTable]) -> None:
        for table in tables:
            is_its_files_only = len(table.files) == 1 and sum(table.files[0] in other.files for other in tables) == 1
            if table.alike and is_its_files_only:
                self.targets.setdefault(table.files[0], table.alike)
            if table.new_columns and table.lost_columns:
                self.renamed.setdefault(table.name, (table.new_columns, table.lost_columns))
            if table.action == "updated":
                self.keys.setdefault(table.name, table.columns)

    @property
    def are_answered(self) -> bool:
        """Whether every file has a target table. It is never guessed.

        A second table of the same things would split every total, and a budget added to sales would swell it.
        """
        return all(self._answer("target", file) is not None for file in self.targets)

    def table_for(self, file: str) -> str:
        return str(self._answer("target", file) or "")

    def by_table(self, is_update: bool) -> dict[str, TableUpdateOptions]:
        choices = {}
        for table in (*self.renamed, *self.keys):
            new, _ = self.renamed.get(table, ([], []))
            matches = {c: str(match) for c in new if (match := self._answer("match", table, c)) is not None}
            key = st.session_state.get(self._key("key", table), []) if is_update else []
            choices[table] = TableUpdateOptions(key, matches, bool(self._answer("drop", table)))
        return choices

    def show(self, visit: VisitorSession, is_update: bool) -> None:
        for file, tables in self.targets.items():
            names = {table: visit.say("target_table", name=table) for table in tables} | {"": visit.say("target_new")}
            labels = {table: widgets.label(name) for table, name in names.items()}
            title = widgets.label(visit.say("target_question", file=file), limit=300)
            st.radio(title, labels, None, labels.__getitem__, key=self._key("target", file))
        for table, (new, lost) in self.renamed.items():
            names = {column: column for column in lost} | {"": visit.say("match_new")}
            for column in new:
                title = widgets.label(visit.say("match_question", column=column, table=table), limit=300)
                key = self._key("match", table, column)
                st.selectbox(title, names, None, names.__getitem__, key=key, placeholder=visit.say("choose"))
        for table, columns in self.keys.items() if is_update else ():
            st.multiselect(
                widgets.label(visit.say("key_question", table=table), limit=300),
                columns,
                key=self._key("key", table),
                placeholder=visit.say("automatic"),
                help=visit.say("key_help"),
            )
            if table in self.losing_rows:
                st.checkbox(widgets.label(visit.say("drop_missing", table=table)), key=self._key("drop", table))

    def _key(self, *parts: str) -> str:
        return f"choice_{hash((self.upload, *parts))}"

    def _answer(self, *parts: str) -> object:
        return st.session_state.get(self._key(*parts))


def choices_for(upload: str) -> ImportChoices:
    choices: ImportChoices | None = st.session_state.get("import_choices")
    if choices is None or choices.upload != upload:
        choices = st.session_state.import_choices = ImportChoices(upload)
    return choices
