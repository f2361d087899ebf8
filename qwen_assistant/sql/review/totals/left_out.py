"""Leaves cancelled, void, refunded and test rows out of totals, and says how many they are."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from sqlglot import exp

from qwen_assistant.errors import QueryRefused
from qwen_assistant.language.messages import join, quote, say
from qwen_assistant.sql.catalog.entries import CatalogEntry, Table
from qwen_assistant.sql.catalog.references import target_of
from qwen_assistant.sql.catalog.vocabulary.aliases import has_cue
from qwen_assistant.sql.catalog.vocabulary.terms import NO, YES
from qwen_assistant.sql.catalog.void_rows import kind_of, kinds_mentioned
from qwen_assistant.sql.review.findings import ReviewFinding
from qwen_assistant.sql.review.sources import place_of
from qwen_assistant.sql.review.totals.empty_values import excluded_by
from qwen_assistant.sql.review.totals.lineage import ADDING, ColumnLineage, FromSourcePath
from qwen_assistant.sql.review.totals.probe import stored
from qwen_assistant.sql.review.totals.scope import ADDED, SelectUnderReview, column_of, is_none_of, literal_for

_OTHER = "left_out"


@dataclass(frozen=True)
class _VoidRowFilter:
    """Builds the conditions that exclude a table's cancelled, refunded or test rows."""

    name: str
    table: Table
    # By column.
    values: dict[str, list[str]]
    # Where the status is on another row: this row's column, and that row's.
    link: tuple[str, str] | None = None

    @property
    def counted_by(self) -> str | None:
        """The column whose distinct values are counted in place of the rows, such as an order's number."""
        return self.link[0] if self.link else self.table.counted_by

    def is_kept(self, table: str, alias: str) -> exp.Expr:
        """The condition that a row counts. `table` is this table, or the one that holds its lines."""
        if self.link:
            return exp.Exists(this=self._marked(alias or table)).not_()
        return exp.and_(*(is_none_of(column_of(alias, c), self._literals(c)) for c in self.values))

    def reason(self, alias: str) -> exp.Expr:
        """The position of a row's value among all those listed. Null for a row that counts."""
        if self.link:
            return exp.case().when(exp.Exists(this=self._marked(alias)), "-1")
        tests = (stored(column)(alias).eq(value) for column in self.values for value in self._literals(column))
        return exp.Case(ifs=[exp.If(this=test, true=exp.convert(n)) for n, test in enumerate(tests)])

    def _marked(self, alias: str) -> exp.Select:
        assert self.link
        is_void = exp.or_(*(column_of(_OTHER, c).isin(*self._literals(c)) for c in self.values))
        rows = exp.select("1").from_(exp.table_(self.name, alias=_OTHER))
        return rows.where(column_of(_OTHER, self.link[1]).eq(column_of(alias, self.link[0])), is_void)

    def _literals(self, column: str) -> list[exp.Expr]:
        return [literal_for(value, self.table.columns[column]) for value in self.values[column]]


def leave_out_void_rows(scope: SelectUnderReview) -> None:
    # A branch of a UNION may be added up further out.
    is_a_branch = isinstance(scope.select.parent, exp.Union) and scope.select.root().find(*ADDING) is not None
    for origin, name, _ in list(scope.tables_under()) if scope.totals or is_a_branch else ():
        if "" in scope.database.unchecked[name]:
            scope.notes.append(say("void_rows_hidden", scope.language, table=scope.name_of(origin)))
        for void in _voids_of(scope, origin):
            counts = None
            with suppress(QueryRefused):
                counts = _counts(scope, origin, void)
            if counts != {}:
                scope.notes.append(_note(scope, origin, void, counts))
                scope.mends.append(f"rows of {void.name} left out by {', '.join(void.values)}")
                scope.restrict(origin, partial(void.is_kept, name))


def kept_void_doubts(scope: SelectUnderReview) -> Iterator[ReviewFinding]:
    """Doubts a query that excludes some void statuses, such as cancelled, but not the others."""
    for column in filter(None, (excluded_by(_first_part(test)) for test in scope.tests)):
        for found in (own for own in scope.traced(column) if own.entry and not column.meta.get(ADDED)):
            named = {literal.name for literal in scope.select.find_all(exp.Literal)}
            listed = (found.entry.left_out if found.entry else None) or []
            if named & set(listed) and (kept := [value for value in listed if value not in named]):
                advice = f"Rows whose {found.column} is in {kept} still count. Name no status, and all are left out."
                yield from scope.if_shown(
                    partial(_has_rows_of, scope, found, kept),
                    "void_rows_kept",
                    False,
                    advice,
                    values=quote(kept, scope.language),
                )


def _first_part(test: exp.Expr) -> exp.Expr:
    """Without the "OR status IS NULL" that a mend has added."""
    return test.unnest().this if isinstance(test.unnest(), exp.Or) else test


def _has_rows_of(scope: SelectUnderReview, found: ColumnLineage, values: list[str]) -> bool:
    probe, entry = scope.probe(), scope.table(found.origin).columns[found.column]
    is_one = probe.carried(found.origin, stored(found.column)).isin(*(literal_for(value, entry) for value in values))
    return bool(probe.rows([exp.convert(1)], where=is_one, limit=1))


def _voids_of(scope: SelectUnderReview, origin: FromSourcePath) -> Iterator[_VoidRowFilter]:
    catalog, table, name = scope.database.catalog, scope.table(origin), str(origin.table)
    others = {other: entry for _, other, entry in scope.tables_under()}
    # What was paid for a cancelled order was still paid.
    is_a_label = any(
        not _are_lines(other, entry) and target_of(column, catalog)[0] == name != other
        for other, entry in others.items()
        for column in entry.columns.values()
    ) and not any(found.origin == origin for total in scope.totals for found in scope.traced(total.argument))
    if not is_a_label and (values := _unnamed_values(scope, name)):
        keys = {table.columns[column].once_per for column in values}
        key = keys.pop() if len(keys) == 1 else None
        is_on_one_line = key and any(scope.database.may_have_nulls(name, column) for column in values)
        yield _VoidRowFilter(name, table, values, (key, key) if key and is_on_one_line else None)
    for column, entry in table.columns.items() if _are_lines(name, table) else ():
        target, key = target_of(entry, catalog)
        is_an_order = target and target not in others and has_cue([target, *catalog.tables[target].names], "records")
        if is_an_order and (values := _unnamed_values(scope, target)):
            yield _VoidRowFilter(target, catalog.tables[target], values, (column, key))


def _are_lines(name: str, table: Table) -> bool:
    return not table.date_column or has_cue([name, *table.names], "lines")


def _unnamed_values(scope: SelectUnderReview, name: str) -> dict[str, list[str]]:
    """The values to leave out, by column, except each kind that the query asks about."""
    table, root = scope.database.catalog.tables[name], scope.select.root()
    listed = scope.database.left_out(name)
    if not listed:
        return {}
    kinds = {(c, value): kind_of(c, table.columns[c], value) for c, values in listed.items() for value in values}
    wanted = kinds_mentioned(*scope.database.tables_in(root))
    ids = {key.lower() for key in (*table.primary_key, table.counted_by or "")}
    for node in (node for node in root.find_all(exp.Column) if not node.meta.get(ADDED)):
        place = place_of(node, scope.database)
        entry = scope.database.catalog.tables[place[0]].columns[place[1]] if place else CatalogEntry()
        wanted |= kinds_mentioned(node.name, *entry.names)
        if place is None or place[0] == name:
            wanted |= {kind for (column, _), kind in kinds.items() if column.lower() == node.name.lower()}
            test = node.parent
            # Whoever asks about one order wants it, cancelled or not.
            if node.name.lower() in ids and isinstance(test, exp.EQ) and isinstance(test.right, exp.Literal):
                return {}
    # A test order that was cancelled is a test order still.
    wanted |= set(kinds.values()) if "test" in wanted and len(set(kinds.values()) & wanted) == 1 else set()
    left = {c: [value for value in values if kinds[c, value] not in wanted] for c, values in listed.items()}
    return {column: values for column, values in left.items() if values}


def _counts(scope: SelectUnderReview, origin: FromSourcePath, void: _VoidRowFilter) -> dict[int, int] | None:
    """How many void rows the query would have included, by reason."""
    probe, key = scope.probe(), void.counted_by
    is_joined = any(select.args.get("joins") for select, _ in scope.steps_to(origin))
    counted: exp.Expr = exp.Star()
    if key or is_joined:
        counted = exp.Distinct(expressions=[probe.carried(origin, stored(key)) if key else probe.row_id(origin)])
    reason = probe.carried(origin, void.reason)
    where: exp.Expr = exp.paren(reason).is_(exp.null()).not_()
    conditions = [total.condition for total in scope.totals]
    if conditions and all(condition is not None for condition in conditions):
        where = where.and_(exp.or_(*conditions))
    if void.link:
        rows = probe.rows([exp.convert(-1), exp.Count(this=counted)], where=where)
    else:
        rows = probe.rows([reason, exp.Count(this=counted)], [reason], where)
    return None if rows is None else {position: count for position, count in sorted(rows) if count}


def _note(scope: SelectUnderReview, origin: FromSourcePath, void: _VoidRowFilter, counts: dict[int, int] | None) -> str:
    language, labels = scope.language, []
    for column, values in void.values.items():
        entry = void.table.columns[column]
        for value in values:
            is_a_flag = value.lower() in YES and entry.values.get(value) == entry.value_synonyms.get(value)
            meaning = value if entry.is_text else entry.value_name_in(language, value)
            name = entry.name_in(language, column)
            labels.append(name if is_a_flag else f"{name}: {meaning}" if meaning.lower() in NO else meaning)
    table = void.table.name_in(language, void.name)
    if counts is None:
        return say("void_rows_uncounted", language, table=table, reasons=join(labels, language))
    reasons = labels if -1 in counts else [labels[position] for position in counts]
    if len(counts) > 1:
        reasons = [f"{label} {count:,}" for label, count in zip(reasons, counts.values(), strict=True)]
    total = sum(counts.values())
    parts = {"count": f"{total:,}", "table": table, "reasons": join(reasons, language)}
    if void.counted_by and void.name == origin.table:
        key = void.table.columns[void.counted_by].name_in(language, void.counted_by)
        return say("void_rows_by_key", language, key=key, **parts)
    return say(f"void_row{'s' * (total > 1)}", language, **parts)
