"""Months in a database, whose columns keep their types. All the data is invented."""

import random
from contextlib import ExitStack, closing
from datetime import date, timedelta

import duckdb
import pytest
from sqlglot import exp

from qwen_assistant import QwenAssistant, create_project
from qwen_assistant.project.project import Project
from qwen_assistant.sql.catalog.stored_dates import as_day, within
from tests.support.servers import Scratch, on_servers

MONTHS = [date(2025 + n // 12, n % 12 + 1, 1) for n in range(7, 15)]
# Each table's date_format, and how it writes a month.
WAYS = {
    "digits": ("yyyymm", "CAST(strftime(m, '%Y%m') AS INTEGER)"),
    "digits_text": ("yyyymm", "strftime(m, '%Y%m')"),
    "dashed": ("yyyy-mm", "strftime(m, '%Y-%m')"),
    "slashed": ("yyyy-mm", "strftime(m, '%Y/%-m')"),
    "chinese": ("yyyy-mm", "strftime(m, '%Y年%-m月')"),
    "named": ("mon yyyy", "strftime(m, '%b %Y')"),
}


@pytest.fixture(scope="module", params=["duckdb", *on_servers("postgresql", "mysql", "trino")])
def folder(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("months")
    source = folder / "months.duckdb"
    with duckdb.connect(source) as tables:
        months = f"(SELECT unnest({[str(month) for month in MONTHS]})::DATE AS m)"
        for name, (_, written) in WAYS.items():
            tables.execute(f"CREATE TABLE {name} AS SELECT {written} AS month FROM {months}")
        digits = WAYS["digits"][1]
        tables.execute(
            f"CREATE TABLE rents AS SELECT {digits} AS month, {digits} AS postcode, month(m) AS rent FROM {months};"
            f"CREATE TABLE wages AS SELECT {digits} AS month, m + 9 AS pay_date FROM {months}"
        )
    with ExitStack() as stack:
        if request.param != "duckdb":
            server = stack.enter_context(closing(Scratch(request.param)))
            server.load(source)
            source = server.url
        yield create_project(folder / "project", db=[source]).folder


@pytest.fixture(scope="module")
def database(folder):
    with closing(Project(folder)) as project:
        yield project.database


@pytest.mark.parametrize("name", WAYS)
def test_a_period_holds_the_months_that_begin_in_it(database, name):
    column, entry = exp.column("month"), database.catalog.tables[name].columns["month"]
    assert entry.date_format == WAYS[name][0]
    assert database.extent(name) == (MONTHS[0], MONTHS[-1])
    chance = random.Random(name)
    edges = [month + timedelta(shift) for month in MONTHS for shift in (-1, 0, 1)]
    for start, end in (sorted(chance.choices(edges, k=2)) for _ in range(6)):
        query = exp.select(as_day(column, entry)).from_(name).where(within(column, entry, start, end))
        found = sorted(day for (day,) in database.first_rows(query, 99).rows)
        assert found == [month for month in MONTHS if start <= month <= end]


def test_a_code_is_no_month_and_days_date_a_row_before_months_do(database):
    tables = database.catalog.tables
    assert tables["rents"].columns["postcode"].date_format is None
    assert (tables["rents"].date_column, tables["wages"].date_column) == ("month", "pay_date")


def test_last_month_is_answered(folder):
    with QwenAssistant.open(folder, model="none", today="2026-04-10") as assistant:
        assert assistant.ask("total rent last month").to_dict()["evidence"][0]["rows"] == [[3]]
