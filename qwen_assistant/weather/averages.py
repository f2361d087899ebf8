"""Typical weather for each part of the year, from a CSV file."""

import csv
from datetime import date
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from qwen_assistant.answer import WeatherDay
from qwen_assistant.errors import ProjectError, one_line
from qwen_assistant.files import first_problem
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language

_OFTEN_WET_PERCENT = 35


class _ClimateNormal(BaseModel):
    month: int = Field(ge=1, le=12)
    # A row holds from this day until the month's next row.
    from_day: int = Field(ge=1, le=31)
    temp_min_c: float = Field(allow_inf_nan=False)
    temp_max_c: float = Field(allow_inf_nan=False)
    rain_mm: float = Field(ge=0, allow_inf_nan=False)
    rain_chance_pct: int = Field(ge=0, le=100)


class ClimateAverages:
    def __init__(self, file: Path) -> None:
        try:
            lines = file.read_text(encoding="utf-8-sig").splitlines() or [""]
            rows = csv.DictReader(lines, delimiter=max(",;\t", key=lines[0].count))
            cells = ({key.strip().lower(): (cell or "").strip() for key, cell in row.items() if key} for row in rows)
            self._normals = [_ClimateNormal.model_validate(row) for row in cells if any(row.values())]
        except ValidationError as error:
            raise ProjectError(f"{file}, line {rows.line_num}: {first_problem(error)}") from None
        except (OSError, ValueError, csv.Error) as error:
            raise ProjectError(f"{file} cannot be read: {one_line(error)}") from None
        if not self._normals:
            raise ProjectError(f"{file} has no rows.")

    def on(self, day: date, location: str, language: Language) -> WeatherDay | None:
        begun = [normal for normal in self._normals if normal.month == day.month and normal.from_day <= day.day]
        if not begun:
            return None
        normal = max(begun, key=lambda normal: normal.from_day)
        return WeatherDay(
            date=day,
            kind="average",
            location=location,
            condition=say("often_wet" if normal.rain_chance_pct >= _OFTEN_WET_PERCENT else "usually_dry", language),
            **normal.model_dump(exclude={"month", "from_day"}),
        )
