"""Writes the evidence for the summarizer's prompt: what was counted, and a bounded preview with addressable cells."""

import re
from collections.abc import Iterator
from datetime import date, datetime, time
from typing import Any

from qwen_agent.utils.tokenization_qwen import count_tokens

from qwen_assistant.answer import (
    Evidence,
    ForecastEvidence,
    PassageEvidence,
    ResultColumn,
    TableEvidence,
    ToolOutputEvidence,
    WeatherEvidence,
    as_decimal,
    passages_of,
)
from qwen_assistant.errors import one_line
from qwen_assistant.language.calendar import WEEKDAYS
from qwen_assistant.language.numbers import format_number
from qwen_assistant.language.units import spell_unit
from qwen_assistant.language.words import Language
from qwen_assistant.summary.figure_links import unlinked
from qwen_assistant.summary.figures.facts import TOTAL
from qwen_assistant.summary.figures.grids import AnalysisGrid, EvidenceGrid
from qwen_assistant.summary.lines import format_cell
from qwen_assistant.summary.plain import total_sentence
from qwen_assistant.summary.plain_analysis import analysis_preface
from qwen_assistant.summary.plain_forecast import forecast_lines
from qwen_assistant.summary.plain_weather import weather_lines

_MAX_ROWS = 12
_FIRST_ROWS = 5
_MAX_COLUMNS = 20
_MAX_SQL = 500
_SQL_NOISE = re.compile(r"""CAST\('([^']*)' AS \w+\)|"(\w+)"|(?<=\()\s+|\s+(?=\))| AS(?= [^(])""")


def evidence_for_prompt(evidence: list[Evidence], grids: list[EvidenceGrid], language: Language, tokens: int) -> str:
    """The evidence as text of at most about `tokens` tokens, shared equally among its entries."""
    of_position = {grid.position: _grid(grid, language, len(grids) == 1) for grid in grids}
    blocks = [list(of_position.get(n) or _texts(item, evidence, language)) for n, item in enumerate(evidence)]
    parts = []
    for lines in blocks:
        left = tokens // sum(map(bool, blocks))
        # No text has more tokens than bytes, and counting those is much quicker.
        may_not_fit = sum(len(line.encode(errors="replace")) for line in lines) > left
        for line in (unlinked(line)[0] for line in lines):
            if may_not_fit and (left := left - count_tokens(line)) < 0:
                parts.append("(the rest is left out)")
                break
            # A cell or a document must not be able to close the block that it is quoted in.
            parts.append(line.replace("</evidence", "< /evidence"))
    return "\n".join(parts)


def _texts(item: Evidence, evidence: list[Evidence], language: Language) -> Iterator[str]:
    if isinstance(item, PassageEvidence):
        passages = passages_of(evidence)
        yield from (f"[{passages.index(p) + 1}] {p.heading or p.source}\n{p.text}" for p in item.passages)
        if item.total:
            yield total_sentence(item.total, language, passages)
    elif isinstance(item, ToolOutputEvidence):
        yield f"From {item.tool}:"
        yield from item.text.splitlines()


def _grid(grid: EvidenceGrid, language: Language, is_alone: bool) -> Iterator[str]:
    yield from _what_it_is(grid, language)
    fields = grid.fields[:_MAX_COLUMNS]
    yield "#|" + "|".join(f"{_letter(n)} {_heading(field, language)}" for n, field in enumerate(fields))
    rows = _rows_shown(grid)
    for row in rows:
        cells = (_cell(value, field, grid, language) for value, field in zip(grid.rows[row], fields, strict=False))
        yield f"{grid.first_row + row}|" + "|".join(cells)
    if len(rows) < grid.total_rows:
        extremes = ", highest and lowest" * (not grid.table.is_limited and bool(grid.measures))
        yield f"{grid.total_rows} rows; these are the first{extremes}."
    for column, field in enumerate(fields) if isinstance(grid.evidence, TableEvidence) else ():
        if total := grid.numbers_at.get((TOTAL, column)):
            letter = _letter(column)
            cells_of = (
                letter if is_alone else f"{letter}{grid.first_row}:{letter}{grid.first_row + grid.total_rows - 1}"
            )
            yield f"sum({cells_of})={_cell(total.value, field, grid, language)}"


def _what_it_is(grid: EvidenceGrid, language: Language) -> Iterator[str]:
    item = grid.evidence
    if isinstance(grid, AnalysisGrid):
        yield from analysis_preface(grid.analysis, language)
    elif isinstance(item, TableEvidence):
        reading = item.reading or item.title
        yield from [reading] * bool(reading)
        yield one_line(_SQL_NOISE.sub(lambda match: match[1] or match[2] or "", item.sql), limit=_MAX_SQL)
        yield from (f"Already told: {note}" for note in item.notes if not (reading and reading in note))
    elif isinstance(item, ForecastEvidence):
        yield f"Forecast of {item.measure.name}; low to high is its 80% interval."
        if item.totals or item.recorded or item.picked:
            yield from (
                line.text
                for line in forecast_lines(item, language)
                if line.row is None and not line.text.endswith((":", "："))
            )
        yield from (f"The {item.pick}: {day}" for day in item.picked[:1])
    elif isinstance(item, WeatherEvidence):
        places, kinds = (
            ", ".join(dict.fromkeys(getattr(day, key) for day in item.days)) for key in ("location", "kind")
        )
        yield f"Weather in {places}: {kinds.replace('average', 'average for the time of year, not a forecast')}."
        yield from (line.text for line in weather_lines(item, language) if line.row is None)


def _rows_shown(grid: EvidenceGrid) -> list[int]:
    """The rows to preview: all of a short result, and of a long one those that a reply is likely to name."""
    is_summed_up = isinstance(grid.evidence, ForecastEvidence) and grid.evidence.totals
    if isinstance(grid, AnalysisGrid) or len(grid.rows) <= (7 if is_summed_up else _MAX_ROWS):
        return sorted(grid.all_rows)
    rows = set(range(1 if is_summed_up else _FIRST_ROWS if grid.measures else _MAX_ROWS))
    for values in map(grid.values, grid.measures[: 1 if is_summed_up else 3] * (not grid.table.is_limited)):
        by_size = sorted(values, key=values.__getitem__)
        rows.update(by_size[:1], by_size[-2:], [len(grid.rows) - 1])
    return sorted(rows)


def _letter(column: int) -> str:
    return chr(ord("A") + column)


def _heading(field: ResultColumn, language: Language) -> str:
    unit = field.unit if field.is_measure and not field.name.endswith(("_c", "_mm", "_pct", "_kmh")) else None
    return (
        one_line(field.name, limit=80)
        + f"({spell_unit(unit, language).strip() or unit})" * bool(unit)
        + " (units differ)" * field.in_several_units
    )


def _cell(value: Any, field: ResultColumn, grid: EvidenceGrid, language: Language) -> str:
    if (number := as_decimal(value)) is not None and field.is_measure:
        return format_number(number).replace(",", "")
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    if isinstance(value, date) and not isinstance(value, datetime):
        is_daily = value.day != 1 or not re.search("月|month|year|年|quarter|季", field.name, re.IGNORECASE)
        day = (
            f"{value:%m-%d}"
            if value.year == grid.today.year and str(value.year) in (grid.table.sql or str(value))
            else str(value)
        )
        return f"{day} {WEEKDAYS[value.weekday()][:3]}" if is_daily else f"{value:%Y-%m}"
    return "" if value is None else format_cell(value, field, language)
