"""Tables, forecasts and weather in one shape: rows known by their labels, and the figures that belong to them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from decimal import Decimal
from functools import cached_property
from typing import Any

from qwen_assistant.answer import (
    Derived,
    ForecastEvidence,
    ResultColumn,
    Row,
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
from qwen_assistant.language.words import Found, PhraseBook, has_han
from qwen_assistant.summary.check.dates import fixed

# Minutes since midnight.
CLOCK = Unit("clock", Decimal(1), ())
_MAX_NAME_LENGTH = 60
_TRANSLATED_ENDING = re.compile(rf"(?: (?!{'|'.join(MONTHS + WEEKDAYS)})[A-Z][a-z]+){{1,3}}")
_MAY_BE_A_DATE = re.compile(r"\d|[周月年季天]|星期|day|week|month|year|^[JFMASOND]")
_WEATHER_COLUMNS = {
    "date": ResultColumn("date"),
    "temp_min_c": ResultColumn("temp_min_c", "°C", True, synonyms=("最低", "最低气温", "最低温", "low", "minimum")),
    "temp_max_c": ResultColumn("temp_max_c", "°C", True, synonyms=("最高", "最高气温", "最高温", "high", "maximum")),
    "rain_mm": ResultColumn("rain_mm", "mm", True),
    "temp_now_c": ResultColumn("temp_now_c", "°C", True),
    "rain_chance_pct": ResultColumn("rain_chance_pct", "%", True),
    "humidity_pct": ResultColumn("humidity_pct", "%", True, synonyms=("湿度", "humidity")),
    "wind_kmh": ResultColumn("wind_kmh", "km", True),
    "uv_index": ResultColumn("uv_index", None, True),
}


@dataclass(frozen=True)
class Fact:
    value: Decimal
    unit: Unit | None
    # A cell, a count, or a kind of derived figure.
    kind: str = "cell"
    column: int | None = None
    rows: tuple[int, ...] = ()
    # Words that may say what unit a bare number has.
    hint: str = ""
    is_off: bool = False


class Grid:
    def __init__(self, evidence: TableEvidence | WeatherEvidence | ForecastEvidence, today: date) -> None:
        self.evidence = evidence
        self.is_table = not isinstance(evidence, WeatherEvidence)
        self.table = table = _as_table(evidence)
        self.fields, self.rows, self.total_rows = table.fields, table.rows, table.total_rows
        self.measures = [column for column, field in enumerate(self.fields) if field.is_measure]
        self.all_rows = frozenset(range(len(self.rows)))
        self.periods = [fixed(start, end) for start, end in table.periods]
        # By label column: the rows that each date, name or number stands for.
        self.dates: dict[int, list[tuple[Period, int]]] = defaultdict(list)
        self.names: dict[int, dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
        self.numbers: dict[int, dict[Decimal, set[int]]] = defaultdict(lambda: defaultdict(set))
        self.facts = [*self._counts(), *self._derived(table)]
        for position, row in enumerate(self.rows):
            for column, cell in enumerate(row):
                self._add_cell(cell, position, column, today)
        measures = {n: re.sub(r"\s?[(（].*", "", self.fields[n].name) for n in self.measures}
        own_words = {name: [w for w in words if has_han(w)] for name, words in loose_names(measures.values()).items()}
        self.column_names = PhraseBook(
            (spelling, column)
            for column, name in measures.items()
            for spelling in (name, *self.fields[column].synonyms, *(own_words[name] if len(measures) > 1 else ()))
        )
        self._row_names = PhraseBook(
            (spelling, (column, name))
            for column, names in self.names.items()
            for name, others in loose_names(names).items()
            for spelling in (name, *others, *table.value_synonyms.get(name, ()))
        )

    @property
    def has_labels(self) -> bool:
        return bool(self.names or self.dates or self.numbers)

    @property
    def known_dates(self) -> list[Period]:
        return self.periods + [period for labels in self.dates.values() for period, _ in labels]

    @cached_property
    def rows_in_time(self) -> list[int]:
        """Earliest first, if dates are all that tell the rows apart."""
        if len(self.dates) != 1 or any(len(names) > 1 for names in self.names.values()):
            return []
        (labels,) = self.dates.values()
        # Months of no stated year may run from December into January, so the query's order stands.
        in_order = labels if any(period.repeats for period, _ in labels) else sorted(labels, key=lambda x: x[0].start)
        return [row for _, row in in_order]

    @cached_property
    def has_only_large_figures(self) -> bool:
        figures = [value for column in self.measures for value in self.values(column).values()]
        return bool(figures) and not any(value in range(1, 11) for value in figures)

    def find_names(self, text: str) -> list[Found[tuple[int, str]]]:
        """Where rows are named, with the column and the stored name. Pinyin takes the English words that follow it."""
        found = self._row_names.find(text)
        for position, name in enumerate(found):
            limit = found[position + 1].span[0] if position + 1 < len(found) else len(text)
            rest = _TRANSLATED_ENDING.match(text, name.span[1], limit)
            if rest and has_han(name.meanings[0][1]) and not has_han(text[slice(*name.span)]):
                found[position] = replace(name, span=(name.span[0], rest.end()))
        return found

    def figures_of(self, row: int) -> list[int | None]:
        return [column for column in self.measures if to_json_value(self.rows[row][column]) is not None]

    def values(self, column: int) -> dict[int, Decimal]:
        cells = {position: as_decimal(row[column]) for position, row in enumerate(self.rows)}
        return {position: value for position, value in cells.items() if value is not None}

    def _add_cell(self, cell: Any, row: int, column: int, today: date) -> None:
        field, number = self.fields[column], as_decimal(cell)
        if when := _as_period(cell, field, today):
            when = self._in_its_year(when)
            self.dates[column].append((when, row))
        elif number is not None:
            self.facts.append(Fact(number, unit_named(field.unit), "cell", column, (row,), field.name))
            if not field.is_measure:
                self.numbers[column][number].add(row)
        elif isinstance(cell, timedelta):
            self.facts.append(Fact(Decimal(str(cell.total_seconds())), unit_named("seconds"), "cell", column, (row,)))
        elif cell is not None:
            text = str(to_json_value(cell))
            if len(text) <= _MAX_NAME_LENGTH:
                self.names[column][text].add(row)
            else:
                self.facts += [Fact(q.value, q.unit, "cell", column, (row,)) for q in find_quantities(text)]
        if isinstance(cell, datetime):
            self.facts.append(Fact(Decimal(cell.hour * 60 + cell.minute), CLOCK, "cell", column, (row,)))

    def _in_its_year(self, when: Period) -> Period:
        """A bare month is of a known year if the period queried holds it only once."""
        if when.repeats != "year" or (when.end - when.start).days not in range(27, 31):
            return when
        months = [
            months_from(year, when.start.month) for p in self.periods for year in range(p.start.year, p.end.year + 1)
        ]
        held = {days for days in months for p in self.periods if days[0] <= p.end and p.start <= days[1]}
        return fixed(*held.pop()) if len(held) == 1 else when

    def _counts(self) -> Iterator[Fact]:
        counts = {self.total_rows, len(self.rows)}
        if isinstance(self.evidence, WeatherEvidence):
            wet = sum(day.rain_mm > 0 for day in self.evidence.days)
            counts |= {wet, len(self.rows) - wet}
        yield from (Fact(Decimal(count), None, "count") for count in counts)
        if isinstance(self.evidence, ForecastEvidence):
            yield Fact(Decimal(80), unit_named("%"), "length")
        for period in self.periods:
            yield Fact(Decimal((period.end - period.start).days + 1), unit_named("days"), "length")

    def _derived(self, table: TableEvidence) -> Iterator[Fact]:
        for figure in table.derived:
            if figure.value is None:
                continue
            field = self.fields[figure.column]
            unit = unit_named("%" if figure.kind in ("share", "change") else field.unit)
            fact = Fact(figure.value, unit, figure.kind, figure.column, figure.rows, field.name)
            yield fact
            if figure.kind == "difference":
                yield replace(fact, value=-fact.value, rows=fact.rows[::-1])
            if figure.kind == "change":
                yield replace(fact, value=1 + fact.value / 100, unit=unit_named("倍"), kind="multiple")


def _as_table(evidence: TableEvidence | WeatherEvidence | ForecastEvidence) -> TableEvidence:
    if isinstance(evidence, WeatherEvidence):
        return _weather_table(evidence)
    return _forecast_table(evidence) if isinstance(evidence, ForecastEvidence) else evidence


def _forecast_table(forecast: ForecastEvidence) -> TableEvidence:
    measure = forecast.measure
    bounds = [replace(measure, name=name, synonyms=()) for name in ("lower bound", "upper bound")]
    return TableEvidence(
        sql=" ".join(filter(None, (day.holiday for day in forecast.days))),
        method="planned",
        fields=[ResultColumn("date"), measure, *bounds],
        rows=[(day.date, day.value, day.low, day.high) for day in forecast.days],
        total_rows=len(forecast.days),
        periods=[(forecast.days[0].date, forecast.days[-1].date)],
        derived=[
            Derived("total", column, (), Decimal(str(figure)))
            for total in forecast.totals
            for column, figure in enumerate((total.value, total.low, total.high), 1)
        ],
    )


def _weather_table(weather: WeatherEvidence) -> TableEvidence:
    has_places = len({day.location for day in weather.days}) > 1
    columns = _WEATHER_COLUMNS | ({"location": ResultColumn("location")} if has_places else {})
    rows: list[Row] = [tuple(getattr(day, key) for key in columns) for day in weather.days]
    periods = [(weather.days[0].date, weather.days[-1].date)]
    fields = list(columns.values())
    rain = list(columns).index("rain_mm")
    spells = [spell for spell in weather.spells if spell.kind == "observed" and len(spell.days) > 1]
    totals = [Derived("total", rain, (), as_decimal(spell.rain_mm)) for spell in spells]
    return TableEvidence(
        sql="", method="verified", fields=fields, rows=rows, total_rows=len(rows), periods=periods, derived=totals
    )


def _as_period(cell: Any, field: ResultColumn, today: date) -> Period | None:
    if isinstance(cell, date):
        day = cell.date() if isinstance(cell, datetime) else cell
        return fixed(day, day)
    if isinstance(cell, int) and (field.unit == "month" or not field.is_measure):
        if field.unit == "month" and 1 <= cell <= 12:
            return replace(fixed(*months_from(today.year, cell)), repeats="year")
        if 1900 <= cell <= 2100 and re.search("年|year", field.name, re.IGNORECASE):
            return fixed(*months_from(cell, 1, 12))
    if isinstance(cell, str) and len(cell) <= 20 and _MAY_BE_A_DATE.search(cell):
        found = find_dates(f"in {cell}", today)
        return found[0] if len(found) == 1 and found[0].text == cell else None
    return None
