"""Which tables hold daily totals."""

from contextlib import closing
from datetime import date, timedelta

from qwen_assistant.analysis.table_grain import holds_daily_totals
from qwen_assistant.project.project import Project
from tests.support import traps


def test_rows_with_an_id_or_several_to_a_day_are_records(tmp_path):
    days = [date(2026, 3, 1) + timedelta(n) for n in range(20)]
    rows = [(day, city, 50 + day.day) for day in days for city in ("Leeds", "York")]
    head = ("day", "city", "revenue")
    tables = {
        "sales": [head, *rows],
        "payments": [head, *rows, (days[5], "York", 7)],
        "invoices": [("invoice_no", *head), *((f"A{n}", *row) for n, row in enumerate(rows))],
    }
    with closing(Project(traps.make(tmp_path, tables).folder, "none", traps.TODAY)) as project:
        assert [name for name in tables if holds_daily_totals(name, project.database)] == ["sales"]
