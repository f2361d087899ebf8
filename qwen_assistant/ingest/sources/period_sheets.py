"""Combines a file's tables that have the same columns, and are each for one day, month or year, into one table."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations, pairwise

from qwen_assistant.ingest.appending import append_rows, count_repeats
from qwen_assistant.ingest.description import SourceError, TableDescription, literal, quoted
from qwen_assistant.ingest.sources.cells.grid import shown
from qwen_assistant.ingest.sources.cells.measure_names import are_measures, is_planned
from qwen_assistant.ingest.sources.cells.periods import GRAINS, PeriodLabel, split_period, year_in
from qwen_assistant.ingest.sources.cells.table import CopiedTable
from qwen_assistant.ingest.sources.cells.total_labels import WHOLE, total_label
from qwen_assistant.ingest.sources.destination import ImportDatabase
from qwen_assistant.language.words import has_han

SHEET_COLUMNS = ("sheet", "工作表")
# The name of a sheet that nobody has named.
NUMBERED = re.compile(r"(?i)(?:sheet|table|tabelle|feuil|hoja|工作表|表格?) ?\d*|")
# Of a sheet's dates, the share that lies in its period if they are the dates of what it records.
_MOST = 0.8
_SECTION = re.compile(r"(?P<key>[^:：]{1,20}?) *[:：] *(?P<value>.+)")
# So many tables of the same columns on one sheet are the sections of a report, whatever their titles.
_MIN_SECTIONS = 10


@dataclass(frozen=True)
class SheetTable:
    """A table of a file, before it has its name."""

    copied: CopiedTable
    sheet: str
    # Its place on its sheet from 1, and its title; 0 and "" where it is alone there.
    place: int = 0
    title: str = ""

    @property
    def table(self) -> TableDescription:
        return self.copied.table

    @property
    def label(self) -> str:
        return self.title or self.sheet.strip()


@dataclass(frozen=True)
class SheetTableGroup:
    parts: list[SheetTable]
    # Each part's; empty for sections.
    periods: list[PeriodLabel]
    # What their names say besides.
    topic: str


def groups_among(parts: list[SheetTable], least: int) -> Iterator[SheetTableGroup]:
    """Groups tables that differ only in period: not Actual and Budget, a summary, or a copy like "Jan (2)"."""
    alike: dict[tuple[object, ...], list[tuple[SheetTable, PeriodLabel]]] = defaultdict(list)
    sections = defaultdict(list)
    for part in parts:
        period, topic = _period_of(part)
        if period:
            is_plan = any(map(is_planned, part.copied.topics))
            alike[topic.lower(), period.grain, is_plan, 0 if part.title else part.place].append((part, period))
        elif part.title and not _is_of_all(part.title):
            sections[part.sheet, *part.table.types].append(part)
    for members in alike.values():
        periods = [period for _, period in members]
        if least <= len(members) == len({(p.year, p.number, p.day) if p.year or p.number else p for p in periods}):
            yield SheetTableGroup([part for part, _ in members], periods, _period_of(members[0][0])[1])
    yield from (SheetTableGroup(found, [], found[0].sheet) for found in sections.values() if _are_sections(found))


def _are_sections(parts: list[SheetTable]) -> bool:
    """Such as "Store: Leeds" and "Store: York", but not "Scenario: Budget"."""
    titles = [part.title for part in parts]
    if any(map(is_planned, titles)):
        return False
    key = _section_key(parts)
    return len(parts) >= _MIN_SECTIONS or (len(parts) > 1 and key is not None and not are_measures(key, titles))


def _is_of_all(title: str) -> bool:
    name = found["value"] if (found := _SECTION.fullmatch(title)) else title
    return bool(total_label([name], name) or WHOLE.fullmatch(name))


def _section_key(parts: list[SheetTable]) -> str | None:
    keys = {found and found["key"] for found in (_SECTION.fullmatch(part.title) for part in parts)}
    return keys.pop() if len(keys) == 1 else None


def _columns(part: SheetTable) -> set[str]:
    return {name.lower() for name in part.table.types}


def _period_of(part: SheetTable) -> tuple[PeriodLabel | None, str]:
    """From its title or else its sheet's name, with the year of either, and the other words of both."""
    is_unnamed = NUMBERED.fullmatch(part.sheet.strip()) is not None
    heading = part.title or ("".join(part.copied.topics[-1:]) if is_unnamed and not part.place else "")
    (own, title), (of_sheet, sheet) = split_period(heading), split_period(part.sheet.strip())
    period = own or of_sheet
    if period and not period.year and period.number:
        period = replace(period, year=year_in([*part.copied.topics, part.sheet]))
    return period, " ".join(filter(None, ("" if is_unnamed else sheet, title)))


def combined(group: SheetTableGroup, label: str, destination: ImportDatabase) -> TableDescription | None:
    """A new table of all their rows; None, with a note, where its sums would be wrong."""
    parts = group.parts
    listed = shown(*(part.label if len({p.label for p in parts}) > 1 else part.sheet for part in parts))
    share = min(_dated_shares(group, destination))
    if unlike := _unlike_columns(parts):
        cause = f"Only some have {shown(*unlike)}."
    elif share and _repeat_each_other(parts, destination):
        cause = "They hold many of the same rows."
    else:
        copies = [destination.copy_of(part.table, _columns_to_add(group, n, share)) for n, part in enumerate(parts)]
        whole = destination.copy_of(copies[0], {}, "false")
        try:
            for part, copy in zip(parts, copies, strict=True):
                _append(copy, whole, f"{label} [{part.label}]", destination)
        except SourceError as error:
            cause = str(error)
            destination.run("; ".join(f"DROP TABLE IF EXISTS {quoted(table.name)}" for table in (whole, *copies)))
        else:
            whole.date_orders = {order for part in parts for order in part.table.date_orders}
            if len(parts) > 1:
                destination.notes.append(f"{label}: {listed} are now one table. --layout keep leaves them separate.")
            return whole
    destination.notes.append(f"{label}: {listed} stay separate tables. {cause}")
    return None


def _append(part: TableDescription, whole: TableDescription, label: str, destination: ImportDatabase) -> None:
    destination.spell_as(part, whole)
    for column in (column for column in whole.types if column not in part.types):
        destination.run(f"ALTER TABLE {quoted(part.name)} ADD {quoted(column)} {whole.types[column]}")
    part.types = destination.types_of(part.name)
    append_rows(part, whole, label, destination, allow_repeats=True, called="the combined table")


def _unlike_columns(parts: list[SheetTable]) -> list[str]:
    """A column may be added later in the year. One that is renamed would leave half its figures out of a sum."""
    names = {name.lower(): name for part in parts for name in part.table.types}
    shared = set.intersection(*map(_columns, parts))
    figures = [{c.lower() for c, kind in part.table.types.items() if kind != "VARCHAR"} - shared for part in parts]
    is_renamed = any(one - other and other - one for one, other in combinations(figures, 2))
    return [names[name] for name in names if name not in shared] if is_renamed or len(shared) * 2 < len(names) else []


def _dated_shares(group: SheetTableGroup, destination: ImportDatabase) -> list[float]:
    """For the column of dates that best agrees with the periods, each part's share of rows that do."""
    filled = [
        pair for pair in zip(group.parts, group.periods, strict=False) if destination.holds(pair[0].table.name, "true")
    ]
    best = [0.0]
    for column in filled[0][0].table.types if filled else ():
        if all(part.table.types.get(column, "").startswith(("DATE", "TIMESTAMP")) for part, _ in filled):
            queries = (f"SELECT avg(({_within(p, column)})::INT) FROM {quoted(x.table.name)}" for x, p in filled)
            best = max(best, [destination.run(query)[0][0] or 0.0 for query in queries], key=min)
        elif column.lower() in GRAINS[filled[0][1].grain] and all(_names_only(*x, column, destination) for x in filled):
            return [1.0]
    return best


def _names_only(part: SheetTable, period: PeriodLabel, column: str, destination: ImportDatabase) -> bool:
    """Whether a column such as 月份 says in each row what the sheet's name does."""
    if column not in part.table.types:
        return False
    values = destination.run(f"SELECT DISTINCT {quoted(column)}::VARCHAR FROM {quoted(part.table.name)} LIMIT 2")
    return values in ([(period.text,)], [(str(period.number or period.year),)])


def _within(period: PeriodLabel, column: str) -> str:
    unit = "quarter" if period.grain == "quarter" else "month"
    known = {"year": period.year, unit: period.number, "day": period.day}
    return " AND ".join(f"{part}({quoted(column)}) = {n}" for part, n in known.items() if n) or "false"


def _repeat_each_other(parts: list[SheetTable], destination: ImportDatabase) -> bool:
    """Whether the tables share many rows, as year-to-date sheets do."""
    for earlier, later in pairwise(parts):
        shared = [name for name, kind in earlier.table.types.items() if later.table.types.get(name) == kind]
        rows = min(destination.count_rows(part.table.name) for part in (earlier, later))
        if rows and count_repeats(earlier.table, later.table, shared, destination) * 2 >= rows:
            return True
    return False


def _columns_to_add(group: SheetTableGroup, place: int, dated_share: float) -> dict[str, str]:
    """The SQL of the columns that say which part a row is from, by name."""
    names = {name for part in group.parts for name in _columns(part)}
    is_chinese = any(map(has_han, names))
    as_written = literal(group.parts[place].label)
    if not group.periods:
        key, title = _section_key(group.parts), _SECTION.fullmatch(group.parts[place].title)
        if key and title and key.lower() not in names:
            return {key: literal(title["value"])}
        return {("section", "分组")[is_chinese]: as_written}
    period = group.periods[place]
    name, year_name = (GRAINS[grain][is_chinese] for grain in (period.grain, "year"))
    if dated_share == 1:
        return {}
    if dated_share >= _MOST or name in names:
        return {} if SHEET_COLUMNS[is_chinese] in names else {SHEET_COLUMNS[is_chinese]: as_written}
    if not all(period.year for period in group.periods) or (period.grain == "quarter" and year_name in names):
        return {name: literal(period.text)}
    if period.grain == "year":
        return {name: f"{period.year}::BIGINT"}
    if period.grain == "quarter":
        return {year_name: f"{period.year}::BIGINT", name: f"'Q{period.number}'"}
    return {name: f"make_date({period.year}, {period.number}, {period.day or 1})"}
