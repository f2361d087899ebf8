"""Turns a table that has a column for each period into one that has a row for each."""

import re
from collections import Counter
from dataclasses import dataclass, field

from qwen_assistant.ingest.description import literal
from qwen_assistant.ingest.sources.cells.body import CELLS, REGULAR_ROWS, TableBodyLoader
from qwen_assistant.ingest.sources.cells.column import MISSING, ColumnConversion, ColumnHeading
from qwen_assistant.ingest.sources.cells.grid import rows_named, shown
from qwen_assistant.ingest.sources.cells.header import TableHeader
from qwen_assistant.ingest.sources.cells.measure_names import are_measures, measure_in
from qwen_assistant.ingest.sources.cells.names import distinct
from qwen_assistant.ingest.sources.cells.note_words import NUMBERING, topics_among
from qwen_assistant.ingest.sources.cells.numbers import is_number
from qwen_assistant.ingest.sources.cells.period_columns import PeriodColumns
from qwen_assistant.ingest.sources.cells.periods import GRAINS, PeriodLabel
from qwen_assistant.ingest.sources.cells.side_columns import sort_columns
from qwen_assistant.ingest.sources.cells.title_units import title_unit_is_money
from qwen_assistant.ingest.sources.cells.total_labels import total_label
from qwen_assistant.ingest.sources.limits import MAX_COLUMNS, require_within
from qwen_assistant.language.words import has_han

LONG_ROWS = '"cells by period"'
_SAMPLE_ROWS = 200
_YEAR_COLUMN = re.compile(r"(?i)year|年[份度]?")


@dataclass(frozen=True)
class _LongColumn:
    name: str
    sql: str
    comment: str = ""
    is_written: bool = True


@dataclass
class LongTable:
    """The columns of the unpivoted table, whose text is in LONG_ROWS."""

    headings: list[ColumnHeading]
    # The positions of the columns that came out of the periods' cells.
    measures: set[int]
    # The sheet's columns that make a table of their own, labels first; empty if none do.
    beside: list[ColumnHeading] = field(default_factory=list)


class Unpivoter:
    def __init__(
        self, body: TableBodyLoader, header: TableHeader, series: PeriodColumns, readings: list[ColumnConversion]
    ) -> None:
        self._connection = body.connection
        self._grid = body.grid
        self._finds_totals = body.finds_totals
        self._header = header
        self._series = series
        self._is_chinese = any(has_han(text) for text in (*header.topics, *(h.name for h in header.headings)))
        self._side = side = sort_columns(header.headings, readings, series, self._sample())
        self.left_out = [*side.totals, *side.unmatched, *side.averages]
        # The column whose labels name different measures, as in a statement of profit and loss.
        texts = (heading for heading in side.labels if readings[heading.position].is_text)
        self.measure_column = next(filter(self._names_measures, texts), None)

    def is_called_for(self) -> bool:
        """Whether to unpivot: not a rota or a survey's answers, nor two years among other figures."""
        series = self._series
        cells = [row[n] for row in self._sample() for n in series.positions if row[n] and row[n] not in MISSING]
        if sum(map(is_number, cells)) * 2 <= len(cells):
            return False
        if all(re.fullmatch(r"[Qq]\d", period.text) and not period.year for period in series.periods):
            return bool(self._side.totals) or not all(re.fullmatch(r"\d|10", cell) for cell in cells)
        return len(series.periods) > 2 or not self._side.figures or self.measure_column is not None

    def apply(self, notes: list[str]) -> LongTable:
        """Fills LONG_ROWS, and adds to `notes`."""
        side = self._side
        labels = [heading for heading in side.labels if heading.is_written or self._values_of(heading, 1)]
        if self.measure_column:
            labels, measures, rows = self._measures_as_columns(self.measure_column, labels, notes)
        else:
            measures = [_LongColumn(self._name_of(m), f"v{n}", self._comment_on(m)) for n, m in self._numbered()]
            rows = f"{self._by_period()} ORDER BY number, place"
        periods = self._period_columns(labels)
        columns = [*(_LongColumn(h.name, h.cell, h.comment, h.is_written) for h in labels), *periods, *measures]
        require_within(len(columns), MAX_COLUMNS, "columns", self._grid.label, "Give --layout keep.")
        names = list(distinct([column.name for column in columns]))
        headings = [ColumnHeading(n, names[n], c.comment, c.is_written) for n, c in enumerate(columns)]
        selected = ", ".join(f"{c.sql} AS {h.cell}" for c, h in zip(columns, headings, strict=True))
        self._connection.execute(f"CREATE TEMP TABLE {LONG_ROWS} AS SELECT {selected} FROM {rows}")
        first = len(columns) - len(measures)
        notes += self._notes(names[first - 1], names[first:])
        beside = [*side.labels, *side.figures] if side.figures else []
        return LongTable(headings, set(range(first, len(columns))), beside)

    def _sample(self) -> list[list[str]]:
        cells = ", ".join(f"coalesce({heading.cell}, '')" for heading in self._header.headings)
        return list(map(list, self._connection.execute(f"SELECT {cells} FROM {CELLS} LIMIT {_SAMPLE_ROWS}").fetchall()))

    def _values_of(self, heading: ColumnHeading, limit: int) -> list[str]:
        query = f"SELECT DISTINCT {heading.cell} FROM {CELLS} WHERE {heading.cell} IS NOT NULL LIMIT {limit}"
        return [value for (value,) in self._connection.execute(query).fetchall()]

    def _has_figures(self) -> str:
        cells = ", ".join(self._header.headings[n].cell for n in sorted(self._series.positions))
        return f"coalesce({cells}) IS NOT NULL"

    def _names_measures(self, heading: ColumnHeading) -> bool:
        query = f"SELECT DISTINCT {heading.cell} FROM {CELLS} WHERE {heading.cell} NOT NULL AND {self._has_figures()}"
        labels = [label for (label,) in self._connection.execute(f"{query} LIMIT {MAX_COLUMNS}").fetchall()]
        labels = [label for label in labels if not _is_total([label], ("sure", "word"))]
        return 0 < len(labels) < MAX_COLUMNS // 2 and are_measures(heading.name, labels)

    def _numbered(self) -> list[tuple[int, str]]:
        return list(enumerate(self._series.columns))

    def _by_period(self) -> str:
        """The rows, once for each period that has any figure: `place` is the period's, and v0, v1... its cells."""
        series, headings = self._series, self._header.headings
        counts = ", ".join(f"count({heading.cell})" for heading in headings)
        filled = self._connection.execute(f"SELECT {counts} FROM {REGULAR_ROWS}").fetchall()[0]
        used = {period for columns in series.columns.values() for period, n in columns.items() if filled[n]}
        places = [place for place, period in enumerate(series.periods, 1) if period in used]
        lists = [f"unnest({places}) AS place"]
        for n, measure in self._numbered():
            positions = (series.columns[measure].get(series.periods[place - 1]) for place in places)
            cells = ", ".join("NULL" if position is None else headings[position].cell for position in positions)
            lists.append(f"unnest([{cells}]::VARCHAR[]) AS v{n}")
        return f"(SELECT *, {', '.join(lists)} FROM {REGULAR_ROWS})"

    def _measures_as_columns(
        self, named: ColumnHeading, labels: list[ColumnHeading], notes: list[str]
    ) -> tuple[list[ColumnHeading], list[_LongColumn], str]:
        """The labels that still tell rows apart, a column for each measure, and the rows to select them from."""
        others = [heading for heading in labels if heading != named]
        cells = ", ".join(f"coalesce({heading.cell}, '')" for heading in (named, *others))
        rows = self._connection.execute(
            f"SELECT number, {self._has_figures()}, [{cells}] FROM {REGULAR_ROWS} ORDER BY number"
        ).fetchall()
        lines = [texts for _, has_figures, texts in rows if has_figures]
        uses = Counter(texts[0] for texts in lines)
        # A line's code or unit says no more than its name does.
        keys = [n for n in range(1, len(others) + 1) if len({(texts[0], texts[n]) for texts in lines}) > len(uses)]
        keys = keys if len(uses) < 0.8 * len(lines) else []
        measures: dict[tuple[str, int], tuple[int, str]] = {}
        seen: Counter[tuple[str, ...]] = Counter()
        places, totals, section = [], [], ""
        for number, has_figures, texts in rows:
            label, key = texts[0] or next(filter(None, texts), ""), [texts[n] for n in keys]
            if not has_figures:
                section = label
            elif (
                self._finds_totals
                and texts[0]
                and _is_total(key, ("sure", "word", "sure ending", "ending", "beginning"))
            ):
                totals.append(number)
            else:
                name = NUMBERING.sub("", label).rstrip(":：") or f"row {number}"
                if section and not keys and uses[texts[0]] > 1:
                    name = f"{section.rstrip(':：')}_{name}"
                seen[name, *key] += 1
                remarks = (text for n, text in enumerate(texts) if n and n not in keys and text)
                # With no labels to tell them apart, two lines of one name are two measures.
                copy, repeat = (0, seen[name, *key]) if keys else (seen[name,], 0)
                line, _ = measures.setdefault((name, copy), (len(measures), " ".join(f"({r})" for r in remarks)))
                places.append((number, line, repeat))
        if totals:
            notes.append(f"Skipped {rows_named(totals)} as totals.")
        numbers, indexes, repeats = map(list, zip(*places, strict=True))
        kept = [others[n - 1] for n in keys]
        columns = [
            _LongColumn(self._joined(name, measure), f"any_value(v{n}) FILTER (line = {line})", comment)
            for (name, _), (line, comment) in measures.items()
            for n, measure in self._numbered()
        ]
        grouped = ", ".join([*(heading.cell for heading in kept), "repeat", "place"])
        notes.append(f"The rows of '{named.name}' are different measures, which do not add up. Each is now a column.")
        return (
            kept,
            columns,
            f"{self._by_period()} JOIN (SELECT unnest({numbers}) AS number, unnest({indexes}) AS line, "
            f"unnest({repeats}) AS repeat) USING (number) GROUP BY {grouped} ORDER BY min(number), place",
        )

    @staticmethod
    def _joined(name: str, measure: str) -> str:
        return f"{name}{'' if measure[:1] in ('', '(', '（') else '_'}{measure}"

    def _period_columns(self, labels: list[ColumnHeading]) -> list[_LongColumn]:
        """A year or a quarter is no date: stored as its first day, it would all be taken for January's."""
        series = self._series
        name, year_name = (GRAINS[grain][self._is_chinese] for grain in (series.grain, "year"))

        def listed(texts: list[str]) -> str:
            return f"[{', '.join(map(literal, texts))}][place]"

        periods = series.periods
        year = listed([str(period.year) for period in periods]) if all(period.year for period in periods) else None
        if series.grain == "year":
            return [_LongColumn(name, year or listed([period.text for period in periods]))]
        if series.grain == "quarter" and year:
            return [
                _LongColumn(year_name, year),
                _LongColumn(name, listed([f"Q{period.number}" for period in periods])),
            ]
        year = year or self._year_column(labels)
        if year and series.grain != "quarter" and all(period.number for period in periods):
            return [_LongColumn(name, f"{year} || {listed(list(map(_month_and_day, periods)))}")]
        return [_LongColumn(name, listed([period.text for period in periods]))]

    def _year_column(self, labels: list[ColumnHeading]) -> str | None:
        """Where each row is a year's, from January on."""
        numbers = [period.number or 0 for period in self._series.periods]
        for heading in labels if numbers == sorted(numbers) else ():
            values = self._values_of(heading, _SAMPLE_ROWS)
            is_named_so = _YEAR_COLUMN.fullmatch(heading.name) or not heading.is_written
            if is_named_so and values and all(re.fullmatch(r"(?:19|20)\d\d年?", value) for value in values):
                return f"left({heading.cell}, 4)"
        return None

    def _name_of(self, measure: str) -> str:
        if measure and measure[0] not in "(（":
            return (measure_in([measure]) if len(self._series.columns) == 1 else None) or measure
        corner = [text for stack in self._header.stacks[:1] for text in stack[:-1]]
        own_titles = topics_among(self._header.titles[len(self._grid.titles) :])
        named = measure_in([*reversed(own_titles), *corner, self._grid.name])
        totals = [h.name for h in self._side.totals[:1] if not re.search(r"(?i)\d|[半全]年|季|ytd|year", h.name)]
        sample = self._sample()
        is_money = title_unit_is_money(self._header) or any(
            re.search("[¥￥$€£元]", text) for n in self._series.positions for text in (measure, *(r[n] for r in sample))
        )
        plain = (("value", "数值"), ("amount", "金额"))[is_money][self._is_chinese]
        name = named or next(iter(totals), plain)
        return re.sub(r"[(（].*[)）]", "", name) + measure if measure else name

    def _comment_on(self, measure: str) -> str:
        """The unit that a row of the header gives them all."""
        units = {self._header.units[n] for n in self._series.columns[measure].values()} if self._header.units else ()
        return "".join(f"({unit})" for unit in units if unit and len(units) == 1)

    def _notes(self, period_name: str, measure_names: list[str]) -> list[str]:
        side, periods = self._side, self._series.periods
        notes = [
            f"The columns {shown(periods[0].text)} to {shown(periods[-1].text)} became rows, with the period in "
            f"'{period_name}' and the figures in {shown(*measure_names)}. --layout keep leaves them as they are."
        ]
        if self._series.grain == "month" and not periods[0].year and not self._year_column(side.labels):
            notes.append(f"The file gives the months no year, so '{period_name}' holds their names, not dates.")
        if derived := [heading.name for heading in self.left_out]:
            notes.append(f"Left out {shown(*derived)}, as worked out from the periods.")
        sample = self._sample()
        if unmatched := [h.name for h in side.unmatched if any(is_number(row[h.position]) for row in sample)]:
            notes.append(f"{shown(*unmatched)} is not the sum of the periods. Look for a missing column.")
        return notes


def _month_and_day(period: PeriodLabel) -> str:
    return f"-{period.number:02}-{period.day or 1:02}"


def _is_total(cells: list[str], strengths: tuple[str, ...]) -> bool:
    label = total_label(cells, "\n".join(cells))
    return label is not None and label.strength in strengths
