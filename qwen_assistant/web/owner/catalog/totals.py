"""How each measure adds up, in plain words."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from qwen_assistant.errors import UsageError
from qwen_assistant.project.rule_lines import rule_line
from qwen_assistant.project.total_edits import MAX_CHOICES, ratio_formula, set_keys, stored_values, switch_off
from qwen_assistant.sql.catalog.aggregation_rules import rules_in
from qwen_assistant.sql.catalog.entries import Catalog, Column, Table
from qwen_assistant.sql.database import Database
from qwen_assistant.web import widgets
from qwen_assistant.web.owner.catalog.fields import called, chosen_table, save
from qwen_assistant.web.visit import VisitorSession

# The keys of which a measure has one, and the `measure` that goes with each.
_KINDS = {"ratio": "value", "level": "sum", "once_per": "sum"}


def show(visit: VisitorSession, catalog: Catalog) -> None:
    if (name := chosen_table(visit, "table_to_total")) is None:
        return
    database, table = visit.project.require_database(), catalog.tables[name]
    _show_rules(visit, Catalog(tables={name: table}))
    stored = database.catalog.tables[name].columns
    options = {"": visit.say("the_table")}
    options |= {column: called(column, entry, visit) for column, entry in stored.items() if not entry.is_date}
    column = st.selectbox(visit.say("rule_to_edit"), options, format_func=options.__getitem__, key=f"rule_of_{name}")
    # Not a form, since which fields there are depends on what is chosen.
    with st.container(border=True):
        edit = _TotalsRuleEditor(visit, database, name, table, column).draw()
        is_saved = st.button(visit.say("save"), "save_totals", type="primary")
    if is_saved:
        save(visit, edit)


def _show_rules(visit: VisitorSession, catalog: Catalog) -> None:
    rules = rules_in(catalog)
    if not rules:
        widgets.note(visit.say("no_rules"))
    for rule in rules:
        with st.container(horizontal=True, vertical_alignment="center", key=f"rule_{hash(rule)}"):
            widgets.note(rule_line(rule, visit.language), "notice" if rule.is_unsure else "reading")
            is_switched = st.button(visit.say("switch_off"), f"off_{hash(rule)}")
        if is_switched:
            save(visit, partial(switch_off, rule=rule))


@dataclass
class _TotalsRuleEditor:
    visit: VisitorSession
    database: Database
    name: str
    # As its file has it. The database has the columns that the role sees, with their types.
    table: Table
    # "" for the table itself.
    column: str

    def __post_init__(self) -> None:
        self._stored = self.database.catalog.tables[self.name].columns
        self._entry = self.table.columns.get(self.column, Column())
        self._labels = [c for c, entry in self._stored.items() if not entry.measure and c != self.column]
        self._of_column: dict[str, Any] = {"unsure": False}
        self._of_table: dict[str, Any] = {}
        self._parts: list[str | None] = []
        self._kind = ""
        # Fields start afresh once the table's entry has changed.
        self._state = hash((self.name, self.column, self.table.model_dump_json()))

    def draw(self) -> Callable[[Catalog], None]:
        """Gives the edit that the fields now stand for."""
        if self._entry.unsure:
            widgets.note(self.visit.say("unsure_help"), "notice")
        if not self.column:
            self._of_table["counted_by"] = self._one("counted_by", self._labels, self.table.counted_by)
        elif self._entry.measure:
            self._draw_measure()
        else:
            self._draw_label()
        return self._apply

    def _draw_label(self) -> None:
        values = stored_values(self.database, self.name, self.column)
        for key in ("left_out", "total_values"):
            current = getattr(self._entry, key) or []
            self._of_column[key] = self._several(key, values, current, str, takes_others=len(values) == MAX_CHOICES)
        if self._entry.once_per:
            self._of_column["once_per"] = self._one("shared_by", self._labels, self._entry.once_per)

    def _draw_measure(self) -> None:
        entry, changes = self._entry, self._of_column
        kinds = ["sum", "value", *reversed(_KINDS)]
        current = next((kind for kind in _KINDS if getattr(entry, kind)), str(entry.measure))
        kind = st.selectbox(
            self.visit.say("kind_of_total"),
            kinds,
            kinds.index(current),
            lambda kind: self.visit.say(f"kind_{kind}"),
            key=f"kind_{self._state}",
        )
        if kind != current:
            changes |= dict.fromkeys(_KINDS) | {"measure": _KINDS.get(kind, kind)}
        if kind == "once_per":
            changes["once_per"] = self._one("once_per", self._labels, entry.once_per or self.table.counted_by)
        elif kind == "level":
            changes["level"] = True
            self._of_table["levels_of"] = self._several("levels_of", self._labels, self.table.levels_of, self._called)
            self._of_table["ordered_by"] = self._several("ordered_by", self._labels, self.table.sequence, self._called)
        elif kind == "ratio":
            self._draw_ratio()
        self._kind = kind
        apart = [*(column for column in self._labels if not self._stored[column].is_date), self.column]
        changes["apart_by"] = self._several("apart_by", apart, entry.apart_by or [], self._called)

    def _draw_ratio(self) -> None:
        if self._entry.ratio:
            widgets.note(self.visit.say("ratio_now", formula=self._entry.ratio))
        amounts = [c for c, entry in self._stored.items() if entry.measure and entry.is_number and c != self.column]
        for place, part in zip(st.columns(3), ("top", "less", "bottom"), strict=True):
            with place:
                self._parts.append(self._one(f"ratio_{part}", amounts, None))

    def _apply(self, catalog: Catalog) -> None:
        table = catalog.tables[self.name]
        if self._entry.measure:
            self._complete_measure()
        set_keys(table, self._of_table)
        if self.column:
            set_keys(table.columns.setdefault(self.column, Column()), self._of_column)

    def _complete_measure(self) -> None:
        if self._kind == "once_per" and not self._of_column["once_per"]:
            raise UsageError(self.visit.say("needs_once_per"))
        if self._kind == "level" and not self._of_table["ordered_by"]:
            raise UsageError(self.visit.say("needs_order"))
        if self._of_table.get("ordered_by") == [self.table.date_column]:
            self._of_table["ordered_by"] = []
        if self._kind == "ratio" and (any(self._parts) or not self._entry.ratio):
            top, less, bottom = self._parts
            if not (top and bottom):
                raise UsageError(self.visit.say("needs_parts"))
            self._of_column["ratio"] = ratio_formula(self.database, self.name, self.column, top, less, bottom)
            if not self._of_column["ratio"]:
                raise UsageError(self.visit.say("ratio_misfit", column=self.column))

    def _one(self, key: str, columns: list[str], current: str | None) -> str | None:
        options = list(dict.fromkeys(["", *columns, current or ""]))
        title, position = self.visit.say(key), options.index(current or "")
        return st.selectbox(title, options, position, self._called, key=f"{key}_{self._state}") or None

    def _several(
        self,
        key: str,
        options: Iterable[str],
        current: list[str],
        name: Callable[[str], str],
        takes_others: bool = False,
    ) -> list[str]:
        """What is chosen now is offered even if the role does not see it, so that saving does not lose it."""
        return st.multiselect(
            self.visit.say(key),
            list(dict.fromkeys([*options, *current])),
            current,
            name,
            key=f"{key}_{self._state}",
            placeholder=self.visit.say("nothing_chosen"),
            accept_new_options=takes_others,
        )

    def _called(self, column: str) -> str:
        if not column or column == self.column:
            return self.visit.say("its_sign" if column else "nothing_chosen")
        return called(column, self._stored.get(column, Column()), self.visit)
