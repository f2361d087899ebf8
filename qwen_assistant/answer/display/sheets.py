"""Any evidence that has rows, as typed columns and rows."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from qwen_assistant.answer.cells import Row, to_text
from qwen_assistant.answer.display import decimals
from qwen_assistant.answer.forecast import ForecastEvidence
from qwen_assistant.answer.tables import PartialPeriod, ResultColumn, TableEvidence
from qwen_assistant.language.calendar import CHINESE_WEEKDAYS, WEEKDAYS, format_month
from qwen_assistant.language.messages import say
from qwen_assistant.language.units import spell_unit
from qwen_assistant.language.words import Language

# One entry of `Answer.to_dict()["evidence"]`.
Entry = dict[str, Any]

_READERS: dict[str, Callable[[str], object]] = {
    "number": Decimal,
    "date": date.fromisoformat,
    "datetime": datetime.fromisoformat,
}


@dataclass(frozen=True)
class DisplayTable:
    """The rows of a query, a forecast or the weather, typed for tables, charts and exports."""

    fields: list[ResultColumn]
    rows: list[Row]
    total_rows: int
    lists_records: bool = False
    part_periods: tuple[PartialPeriod, ...] = ()
    # Only some groups were kept, as in a ranking.
    is_excerpt: bool = False
    compares_periods: bool = False

    def cells(self, position: int) -> list[Any]:
        return [row[position] for row in self.rows]

    def shown(self, position: int, language: Language) -> list[str]:
        """A column as a page shows it. Its figures share their decimal places, so that they line up."""
        column, cells = self.fields[position], self.cells(position)
        numbers = (decimals.figures if column.is_measure else decimals.float_labels)(cells)
        is_named = column.unit in ("month", "weekday") and not column.is_measure
        return [
            _label(cell, column, language) if number is None or is_named else number
            for cell, number in zip(cells, numbers, strict=True)
        ]


def heading(column: ResultColumn, language: Language) -> str:
    unit = spell_unit(column.unit, language).strip() if column.is_measure else ""
    # "visitors (people)" says nothing more.
    is_needless = not unit or unit in column.name or unit == "people"
    return column.name if is_needless else say("with_unit", language, name=column.name, unit=unit)


def sheet_of(entry: Entry, language: Language) -> DisplayTable | None:
    if entry["tool"] == TableEvidence.tool and "rows" in entry:
        return _table(entry)
    if "days" not in entry:
        return None
    return (_forecast if entry["tool"] == ForecastEvidence.tool else _weather)(entry, language)


def _table(entry: Entry) -> DisplayTable:
    # An answer stored with no `fields` shows as plain text.
    described = entry.get("fields") or [{"name": name} for name in entry["columns"]]
    fields = [
        ResultColumn(
            field.get("label", field["name"]),
            field.get("unit"),
            field.get("is_measure", False),
            field.get("adds_up", False),
        )
        for field in described
    ]
    readers = [_READERS.get(field.get("type", ""), str) for field in described]
    rows = [
        tuple(read(cell) if isinstance(cell, str) else cell for read, cell in zip(readers, row, strict=True))
        for row in entry["rows"]
    ]
    parts = tuple(
        PartialPeriod(date.fromisoformat(part["start"]), date.fromisoformat(part["end"]), tuple(part["rows"]))
        for part in entry.get("part_periods", ())
    )
    lists_records, is_excerpt = (entry.get(key, False) for key in ("lists_records", "is_excerpt"))
    return DisplayTable(
        fields, rows, entry["total_rows"], lists_records, parts, is_excerpt, len(entry.get("periods", ())) > 1
    )


def _forecast(entry: Entry, language: Language) -> DisplayTable:
    figures = [
        ResultColumn(say(f"sheet_{key}", language, name=entry["measure"]), entry["unit"], True)
        for key in ("forecast", "low", "high")
    ]
    when, level, holiday = (ResultColumn(say(f"sheet_{key}", language)) for key in ("date", "level", "holiday"))
    rows: list[Row] = [
        (
            date.fromisoformat(day["date"]),
            *(day[key] for key in ("value", "low", "high")),
            say(f"sheet_{day['level']}", language),
            day["holiday"] or "",
        )
        for day in entry["days"]
    ]
    fields = [when, *figures, level, *[holiday] * any(row[-1] for row in rows)]
    return DisplayTable(fields, [row[: len(fields)] for row in rows], len(rows))


def _weather(entry: Entry, language: Language) -> DisplayTable:
    labels = [ResultColumn(say(f"sheet_{key}", language)) for key in ("date", "location", "kind", "condition")]
    units = {"temp_min_c": "°C", "temp_max_c": "°C", "rain_mm": "mm"}
    figures = [ResultColumn(say(f"sheet_{key}", language), unit, True) for key, unit in units.items()]
    rows: list[Row] = [
        (
            date.fromisoformat(day["date"]),
            day["location"],
            say(f"sheet_kind_{day['kind']}", language),
            day["condition"],
            *(day[key] for key in units),
        )
        for day in entry["days"]
    ]
    return DisplayTable([*labels, *figures], rows, len(rows))


def _label(cell: Any, column: ResultColumn, language: Language) -> str:
    if column.unit == "month" and cell in range(1, 13):
        return format_month(int(cell), language)
    if column.unit == "weekday" and cell in range(1, 8):
        return f"周{CHINESE_WEEKDAYS[int(cell) - 1]}" if language == "zh" else WEEKDAYS[int(cell) - 1]
    if isinstance(cell, datetime):
        return cell.replace(tzinfo=None).isoformat(" ")
    if cell is None:
        return "—" if column.is_measure else say("unknown_label", language)
    return to_text(cell)
