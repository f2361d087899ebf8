"""Tables, forecasts and weather in one shape: rows known by their labels, and the figures that belong to them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, timedelta
from decimal import Decimal
from functools import cached_property
from typing import Any

from qwen_assistant.answer import (
    AnalysisEvidence,
    Evidence,
    EvidenceLocation,
    ForecastEvidence,
    ResultColumn,
    TableEvidence,
    WeatherEvidence,
    as_decimal,
    to_json_value,
)
from qwen_assistant.language.calendar import MONTHS, WEEKDAYS, months_from
from qwen_assistant.language.names import loose_names
from qwen_assistant.language.numbers import find_quantities
from qwen_assistant.language.periods import Period, find_dates
from qwen_assistant.language.units import Unit, unit_named
from qwen_assistant.language.words import PhraseBook, PhraseMatch, has_han
from qwen_assistant.summary.figures.analysis_table import analysis_rows, analysis_table
from qwen_assistant.summary.figures.dates import fixed
from qwen_assistant.summary.figures.days import as_table, summary_figures
from qwen_assistant.summary.figures.facts import TOTAL, NumericFact, Place

# Minutes since midnight.
CLOCK = Unit("clock", Decimal(1), ())
_MAX_NAME_LENGTH = 60
_TRANSLATED_ENDING = re.compile(rf"(?: (?!{'|'.join(MONTHS + WEEKDAYS)})[A-Z][a-z]+){{1,3}}")
_MAY_BE_A_DATE = re.compile(r"\d|[周月年季天日]|星期|day|week|month|year|^[JFMASOND]")
# A first day may stand for this many months.
_GRAINS = {"月|month": 1, "季|quarter": 3, "年|year": 12}
_NAMES_A_CHANGE = re.compile(r"[增涨降跌减差]|变[化动]|[同环]比|chang|growth|diff|delta|crease|drop|declin|yoy|mom\b")
_NAMES_A_FALL = re.compile(r"(?<![增涨升])[降跌减]|decrease|drop|decline")
# Which way round such a column was worked out, its name does not say.
_NAMES_A_GAP = re.compile(r"差|diff|gap")


class EvidenceGrid:
    """One entry of the evidence as a table, indexed for the check: its labels, its dates and its numeric facts."""

    def __init__(
        self, evidence: TableEvidence | WeatherEvidence | ForecastEvidence, position: int, first_row: int, today: date
    ) -> None:
        self.evidence, self.today = evidence, today
        # Its place among the answer's evidence, and the number by which marks know its first row.
        self.position, self.first_row = position, first_row
        self.is_table = not isinstance(evidence, WeatherEvidence)
        self.table = table = as_table(evidence)
        self.fields, self.rows, self.total_rows = table.fields, table.rows, table.total_rows
        self.measures = [column for column, field in enumerate(self.fields) if field.is_measure]
        self.all_rows = frozenset(range(len(self.rows)))
        self.periods = [fixed(start, end) for start, end in table.periods]
        # By label column: the rows that each date, name or number stands for.
        self.dates: dict[int, list[tuple[Period, int]]] = defaultdict(list)
        self.names: dict[int, dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
        self.numbers: dict[int, dict[Decimal, set[int]]] = defaultdict(lambda: defaultdict(set))
        self.facts = list(self._summaries())
        for number, row in enumerate(self.rows):
            for column, cell in enumerate(row):
                self._add_cell(cell, number, column, today)
        self.numbers_at = {f.places[0]: f for f in reversed(self.facts) if f.kind in ("cell", "total") and f.places}
        # The columns that are of one period, as jan_revenue is.
        named = ((column, _period_of(self.fields[column], today)) for column in self.measures)
        self.column_dates = [(self._in_its_year(period), column) for column, period in named if period]
        measures = {n: re.sub(r"\s?[(（].*", "", self.fields[n].name).replace("_", " ") for n in self.measures}
        own_words = {name: [w for w in words if has_han(w)] for name, words in loose_names(measures.values()).items()}
        own_words = {name: [*words, *re.findall(r"^(\w\w+)数$", name)] for name, words in own_words.items()}
        dated = {column for _, column in self.column_dates} if len(measures) > 1 else measures
        self.column_names = PhraseBook(
            (spelling, column)
            for column, name in measures.items()
            for spelling in (name, *self.fields[column].synonyms, *own_words[name] * (column not in dated))
        )
        self._row_names = PhraseBook(
            (spelling, (column, name))
            for column, names in self.names.items()
            for name, others in loose_names(names).items()
            for spelling in (name, *others * (column not in self.dates), *table.value_synonyms.get(name, ()))
        )

    @property
    def known_dates(self) -> list[Period]:
        return self.periods + [period for labels in (*self.dates.values(), self.column_dates) for period, _ in labels]

    @cached_property
    def rows_in_time(self) -> list[int]:
        """The rows from the earliest on. Empty unless dates are all that tell them apart."""
        is_a_series = len(self.dates) == 1 and all(len(names) == 1 for names in self.names.values())
        return _in_time(*self.dates.values()) if is_a_series else []

    @cached_property
    def columns_in_time(self) -> list[int]:
        return [
            column
            for _, column in sorted(self.column_dates, key=lambda own: own[0].start)
            if not self.is_a_change(column)
        ]

    def is_later(self, first: Place, second: Place) -> bool:
        orders = zip((self.rows_in_time, self.columns_in_time), first, second, strict=True)
        return any(a in order and b in order and order.index(a) > order.index(b) for order, a, b in orders)

    def is_latest(self, place: Place) -> bool:
        return place[0] in self.rows_in_time[1:][-1:] or place[1] in self.columns_in_time[1:][-1:]

    def is_a_change(self, column: int) -> bool:
        return _NAMES_A_CHANGE.search(self.fields[column].name.lower()) is not None

    def is_a_rise(self, column: int) -> bool:
        """Whether it holds a change whose sign is known: above zero for a rise."""
        name = self.fields[column].name.lower()
        return self.is_a_change(column) and not (_NAMES_A_FALL.search(name) or _NAMES_A_GAP.search(name))

    def is_a_fall(self, column: int) -> bool:
        return _NAMES_A_FALL.search(self.fields[column].name.lower()) is not None

    def may_count(self, value: Decimal) -> bool:
        """Whether it can be a number of its rows, or of the days that they cover."""
        days = {Decimal((period.end - period.start).days + 1) for period in self.known_dates}
        return (value == int(value) and value <= self.total_rows) or value in days

    def find_names(self, text: str) -> list[PhraseMatch[tuple[int, str]]]:
        """Where rows are named, with the column and the stored name. Pinyin takes the English words that follow it."""
        found = self._row_names.find(text)
        for position, name in enumerate(found):
            limit = found[position + 1].span[0] if position + 1 < len(found) else len(text)
            rest = _TRANSLATED_ENDING.match(text, name.span[1], limit)
            if rest and has_han(name.meanings[0][1]) and not has_han(text[slice(*name.span)]):
                found[position] = replace(name, span=(name.span[0], rest.end()))
        return found

    def values(self, column: int) -> dict[int, Decimal]:
        return {row: fact.value for row in self.all_rows if (fact := self.numbers_at.get((row, column)))}

    def cell(self, place: Place) -> EvidenceLocation:
        row, column = place
        if row == TOTAL:
            return self.numbers_at[place].cells[0]
        if isinstance(self.evidence, TableEvidence):
            return EvidenceLocation(self.position, row=row, column=column)
        return EvidenceLocation(self.position, day=row, field=self.fields[column].name)

    def cells_of(self, fact: NumericFact) -> tuple[EvidenceLocation, ...]:
        return fact.cells or tuple(map(self.cell, fact.places))

    def _add_cell(self, cell: Any, row: int, column: int, today: date) -> None:
        field, number, places = self.fields[column], as_decimal(cell), ((row, column),)
        if when := _as_period(cell, field, today):
            self.dates[column].append((self._in_its_year(when), row))
        elif number is not None:
            self.facts.append(NumericFact(number, unit_named(field.unit), "cell", places, field.name))
            if not field.is_measure:
                self.numbers[column][number].add(row)
        elif isinstance(cell, timedelta):
            self.facts.append(NumericFact(Decimal(str(cell.total_seconds())), unit_named("seconds"), "cell", places))
        elif cell is not None and isinstance(self.evidence, TableEvidence) | (field.name == "location"):
            text = str(to_json_value(cell))
            if len(text) <= _MAX_NAME_LENGTH:
                self.names[column][text].add(row)
            else:
                self.facts += [NumericFact(q.value, q.unit, "cell", places) for q in find_quantities(text)]
        if isinstance(cell, datetime):
            self.facts.append(NumericFact(Decimal(cell.hour * 60 + cell.minute), CLOCK, "cell", places))

    def _in_its_year(self, when: Period) -> Period:
        """A bare month is of a known year if the period queried holds it only once."""
        if when.repeats != "year" or (when.end - when.start).days not in range(27, 31):
            return when
        months = [
            months_from(year, when.start.month) for p in self.periods for year in range(p.start.year, p.end.year + 1)
        ]
        held = {days for days in months for p in self.periods if days[0] <= p.end and p.start <= days[1]}
        return fixed(*held.pop()) if len(held) == 1 else when

    def _summaries(self) -> Iterator[NumericFact]:
        rows = EvidenceLocation(
            self.position, field="total_rows" if isinstance(self.evidence, TableEvidence) else "days"
        )
        yield NumericFact(Decimal(self.total_rows), None, "count", cells=(rows,))
        for period in self.periods:
            yield NumericFact(Decimal((period.end - period.start).days + 1), unit_named("days"), "length")
        if isinstance(self.evidence, ForecastEvidence):
            yield NumericFact(Decimal(80), unit_named("%"), "length")
        for kind, column, value, cell in summary_figures(self.evidence):
            field, cells = self.fields[column], (replace(cell, evidence=self.position),)
            yield NumericFact(value, unit_named(field.unit), kind, ((TOTAL, column),), field.name, cells=cells)


class AnalysisGrid(EvidenceGrid):
    """An analysis as a grid. Its cells are the findings and derived figures, each in its own measure's unit."""

    def __init__(self, analysis: AnalysisEvidence, position: int, first_row: int, today: date) -> None:
        self.analysis, self.kinds = analysis, analysis_rows(analysis)
        super().__init__(analysis_table(analysis, self.kinds), position, first_row, today)
        spellings = loose_names({name for own in self.kinds for name in own.member_names})
        # Each gives the rows, or the measures, that a name can stand for.
        self.segment_names = PhraseBook(
            (spelling, row)
            for row, own in enumerate(self.kinds)
            for name in own.member_names
            for spelling in (name, *spellings[name])
        )
        self.measure_names = PhraseBook(
            (name, n) for n, own in enumerate(analysis.measures) for name in (own.column.name, *own.column.synonyms)
        )

    def cell(self, place: Place) -> EvidenceLocation:
        figure = self.kinds[place[0]].figures.get(self.fields[place[1]].name)
        return (
            replace(figure[1], evidence=self.position) if figure else EvidenceLocation(self.position, field="findings")
        )

    def _add_cell(self, cell: Any, row: int, column: int, today: date) -> None:
        field = self.fields[column]
        if field.is_measure and (number := as_decimal(cell)) is not None:
            unit = field.unit or self.analysis.measures[self.kinds[row].measure].column.unit
            self.facts.append(NumericFact(number, unit_named(unit), "cell", ((row, column),), field.name))
        else:
            super()._add_cell(cell, row, column, today)

    def _summaries(self) -> Iterator[NumericFact]:
        yield NumericFact(
            Decimal(len(self.analysis.findings)),
            None,
            "count",
            cells=(EvidenceLocation(self.position, field="findings"),),
        )
        yield from (fact for fact in super()._summaries() if fact.kind == "length")


def grids_of(evidence: list[Evidence], today: date) -> list[EvidenceGrid]:
    grids: list[EvidenceGrid] = []
    for position, item in enumerate(evidence):
        if isinstance(item, WeatherEvidence | ForecastEvidence) or (isinstance(item, TableEvidence) and item.rows):
            grids.append(EvidenceGrid(item, position, 1 + sum(grid.total_rows for grid in grids), today))
        elif isinstance(item, AnalysisEvidence) and item.derived:
            grids.append(AnalysisGrid(item, position, 1 + sum(grid.total_rows for grid in grids), today))
    return grids


def _in_time(labels: list[tuple[Period, int]]) -> list[int]:
    # Months of no stated year may run from December into January, so the query's order stands.
    in_order = labels if any(period.repeats for period, _ in labels) else sorted(labels, key=lambda x: x[0].start)
    return [position for _, position in in_order]


def _period_of(field: ResultColumn, today: date) -> Period | None:
    if field.period:
        return fixed(*field.period)
    name = field.name
    words = re.sub(r"(20\d\d)_?(0[1-9]|1[0-2])(?!\d)", r"\1-\2", name).replace("_", " ")
    words = re.sub(r"(?<![\d-])(20\d\d)(?![\d年-])", r"in \1", re.sub(r"(?i)\b(?:prev\w*|prior)\b", "last", words))
    months = "|".join(f"{month[:3]}(?:{month[3:]})?" for month in MONTHS)
    found = find_dates(re.sub(rf"(?i)\b({months})\b(?: in)?", lambda month: f"in {month[1].title()}", words), today)
    return found[0] if len(found) == 1 else None


def _as_period(cell: Any, field: ResultColumn, today: date) -> Period | None:
    if isinstance(cell, date):
        day = cell.date() if isinstance(cell, datetime) else cell
        for pattern, months in _GRAINS.items():
            if day.day == 1 and (day.month - 1) % months == 0 and re.search(pattern, field.name, re.IGNORECASE):
                return fixed(*months_from(day.year, day.month, months))
        is_a_week = day.weekday() == 0 and re.search(r"周(?!几)|week(?!day)", field.name, re.IGNORECASE)
        return fixed(day, day + timedelta(6 * bool(is_a_week)))
    if isinstance(cell, int) and (field.unit == "month" or not field.is_measure):
        if field.unit == "month" and 1 <= cell <= 12:
            return replace(fixed(*months_from(today.year, cell)), repeats="year")
        if 1900 <= cell <= 2100 and re.search("年|year", field.name, re.IGNORECASE):
            return fixed(*months_from(cell, 1, 12))
    if isinstance(cell, str) and len(cell) <= 20 and _MAY_BE_A_DATE.search(cell):
        found = find_dates(f"in {cell}", today)
        return found[0] if len(found) == 1 and found[0].text == cell else None
    return None
