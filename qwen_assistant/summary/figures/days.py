"""Days of weather or of a forecast as a table, so that the summarizer and the check read all evidence alike."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from typing import Literal

from qwen_assistant.answer import (
    EvidenceLocation,
    ForecastEvidence,
    ResultColumn,
    TableEvidence,
    WeatherEvidence,
    as_decimal,
)

Tabular = TableEvidence | WeatherEvidence | ForecastEvidence

# Each is named as its field of a day.
_WEATHER = [
    ResultColumn("date"),
    ResultColumn("temp_min_c", "°C", True, synonyms=("最低", "最低气温", "最低温", "low", "lowest", "minimum")),
    ResultColumn("temp_max_c", "°C", True, synonyms=("最高", "最高气温", "最高温", "high", "highest", "maximum")),
    ResultColumn("rain_mm", "mm", True, True),
    ResultColumn("temp_now_c", "°C", True),
    ResultColumn("rain_chance_pct", "%", True),
    ResultColumn("humidity_pct", "%", True, synonyms=("湿度", "humidity")),
    ResultColumn("wind_kmh", "km", True),
    ResultColumn("uv_index", None, True),
    ResultColumn("condition"),
]
_FORECAST = {"value": 1, "recorded": 1, "average": 1, "low": 2, "high": 3}


def as_table(evidence: Tabular) -> TableEvidence:
    if isinstance(evidence, TableEvidence):
        return evidence
    if isinstance(evidence, WeatherEvidence):
        differing = [name for name in ("location", "kind") if len({getattr(day, name) for day in evidence.days}) > 1]
        fields = [*_WEATHER, *map(ResultColumn, differing)]
    else:
        measure = evidence.measure
        value = replace(measure, name="value", additive=True, synonyms=(measure.name, *measure.synonyms))
        bounds = (ResultColumn(name, measure.unit, True, synonyms=value.synonyms) for name in ("low", "high"))
        fields = [ResultColumn("date"), value, *bounds, ResultColumn("level"), ResultColumn("holiday")]
    fields = [field for field in fields if any(getattr(day, field.name) is not None for day in evidence.days)]
    periods = []
    if isinstance(evidence, ForecastEvidence):
        periods = [(own.start, own.end) for totals in (evidence.totals, evidence.recorded) for own in totals]
    dates = [day.date for day in evidence.days]
    return TableEvidence(
        sql="",
        method="planned",
        fields=fields,
        rows=[tuple(getattr(day, field.name) for field in fields) for day in evidence.days],
        total_rows=len(dates),
        periods=[(min(dates), max(dates)), *periods],
        notes=evidence.notes,
    )


def summary_figures(evidence: Tabular) -> Iterator[tuple[Literal["total", "average"], int, Decimal, EvidenceLocation]]:
    """The totals and averages under `derived`, each with its column in `as_table`."""
    if isinstance(evidence, TableEvidence):
        for number, figure in enumerate(evidence.derived):
            if (figure.kind == "total" or figure.kind == "average") and figure.value is not None:
                yield figure.kind, figure.column, figure.value, EvidenceLocation(derived=number)
        return
    columns = _FORECAST if isinstance(evidence, ForecastEvidence) else {"rain_mm": 3}
    entries = list(enumerate(evidence.to_dict().get("derived", ())))
    for number, entry in sorted(entries, key=lambda item: item[1].get("kind") != "total"):
        for name, column in columns.items():
            if entry.get(name) is not None and (value := as_decimal(Decimal(str(entry[name])))) is not None:
                yield (
                    "average" if name == "average" else "total",
                    column,
                    value,
                    EvidenceLocation(derived=number, field=name),
                )
