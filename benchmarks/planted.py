"""Seeded rows with weekly seasons and noise, into which a change or an odd day is planted."""

import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import product
from pathlib import Path
from typing import Any, Literal

import duckdb
import numpy as np
import pandas as pd
import yaml

from qwen_assistant.language.calendar import Days, each_day
from qwen_assistant.project.project import Project

TODAY = date(2026, 9, 14)
MEMBERS = {
    "city": ["Leeds", "York", "Hull", "Bath", "Derby", "Exeter", "Luton", "Truro"],
    "channel": ["web", "phone", "counter"],
    "product": ["tea", "cocoa", "coffee", "juice", "water"],
    "payment": ["card", "cash"],
}
SALES: dict[str, Any] = {
    "date_column": "day",
    "columns": {"amount": {"names": ["revenue", "收入"], "measure": "sum", "unit": "元"}},
}
# A row for every day and combination; or rows that come by chance, two for each on average.
Shape = Literal["grid", "events"]


@dataclass
class Sales:
    rows: pd.DataFrame
    random: np.random.Generator

    def any_segment(self, size: int) -> dict[str, str]:
        columns = self.random.choice([name for name in MEMBERS if name in self.rows], size, replace=False)
        return {str(column): str(self.random.choice(MEMBERS[column])) for column in columns}

    def planted(self, segment: dict[str, str], days: Days, factor: float) -> pd.DataFrame:
        amounts = self.rows["amount"]
        return self.rows.assign(amount=amounts.mask(self.of(segment, days), (amounts * factor).round(2)))

    def of(self, segment: dict[str, str], days: Days) -> "pd.Series[bool]":
        kept = self.rows["day"].between(*map(pd.Timestamp, days))
        for column, value in segment.items():
            kept &= self.rows[column] == value
        return kept


def last_days(count: int, before: int = 0) -> Days:
    return TODAY - timedelta(count + before), TODAY - timedelta(1 + before)


def seeded_sales(seed: int, shape: Shape = "grid", dimensions: int = 4, days: int = 120) -> Sales:
    """Members differ in size, weekdays by up to 60%, and each row by 20% at random."""
    random = np.random.default_rng(seed)
    members = dict(list(MEMBERS.items())[:dimensions])
    rows = pd.DataFrame(
        product(pd.to_datetime(each_day(*last_days(days))), *members.values()), columns=["day", *members]
    )
    size = 100 * random.uniform(1, 1.6, 7)[rows["day"].dt.day_of_week]
    for column, values in members.items():
        size *= rows[column].map(dict(zip(values, random.lognormal(0, 0.4, len(values)), strict=True))).to_numpy()
    if shape == "events":
        rows = rows.loc[rows.index.repeat(random.poisson(2 * size / size.mean()))].reset_index(drop=True)
        size = np.full(len(rows), 100.0)
    rows["amount"] = (size * np.maximum(random.normal(1, 0.2, len(rows)), 0.05)).round(2)
    return Sales(rows, random)


def write_project(folder: Path, tables: dict[str, pd.DataFrame], catalog: dict[str, Any], settings: str = "") -> Path:
    """A column called `day` becomes a DATE."""
    with duckdb.connect(folder / "data.duckdb") as connection:
        for name, rows in tables.items():
            connection.register("given", rows)
            as_dates = " REPLACE (CAST(day AS DATE) AS day)" * ("day" in rows)
            connection.execute(f'CREATE TABLE "{name}" AS SELECT *{as_dates} FROM given')
    (folder / "catalog.yaml").write_text(yaml.safe_dump(catalog, allow_unicode=True), encoding="utf-8")
    header = 'version = 1\nname = "Drinks"\ncountry = "CN"\ntime_zone = "Asia/Shanghai"\n'
    (folder / "assistant.toml").write_text(f'{header}{settings}\n[database]\npath = "data.duckdb"\n', encoding="utf-8")
    return folder


@contextmanager
def project_of(tables: dict[str, pd.DataFrame], today: date = TODAY) -> Iterator[Project]:
    """Each table has a `day` and an `amount`."""
    catalog = {"version": 2, "tables": dict.fromkeys(tables, SALES)}
    with (
        tempfile.TemporaryDirectory() as scratch,
        closing(Project(write_project(Path(scratch), tables, catalog), "none", today)) as project,
    ):
        yield project
