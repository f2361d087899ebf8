"""A project of tables whose rows fall on chosen days, with a catalog written by hand."""

from datetime import date

import duckdb

from qwen_assistant import QwenAssistant
from qwen_assistant.language.words import language_of
from qwen_assistant.project.project import Project
from qwen_assistant.sql.hints import hints_in
from qwen_assistant.sql.review.passes import ReviewingQueryRunner

TODAY = date(2026, 4, 10)

_CATALOG = """
version: 2
tables:
  sales:
    date_column: day
    columns:
      amount: {names: [收入, revenue], measure: sum}
      price: {measure: value}
"""


def amount_on(day):
    """Each day's is its own, so a total tells which days it is of."""
    return day.toordinal() % 1009 * 7 + 1


def write_project(folder, days, settings="", catalog="", more_sql=""):
    """`sales` has a row of the store Leeds for each of `days`."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "assistant.toml").write_text(
        f'version = 1\nname = "Shop"\n{settings}\n[database]\npath = "data.duckdb"\n', encoding="utf-8"
    )
    (folder / "catalog.yaml").write_text(_CATALOG + catalog, encoding="utf-8")
    rows = ", ".join(f"(DATE '{day}', 'Leeds', {amount_on(day)}, 5)" for day in days)
    with duckdb.connect(folder / "data.duckdb") as connection:
        connection.execute(f"CREATE TABLE sales AS FROM (VALUES {rows}) t(day, store, amount, price); {more_sql}")
    return folder


class Shop:
    def __init__(self, folder, today=TODAY):
        self.folder = folder
        self.project = Project(folder, model="none", today=today)
        self.assistant = QwenAssistant(self.project)
        self.ask, self.close = self.assistant.ask, self.assistant.close

    def hints(self, question, earlier=()):
        return hints_in(self.project.tables.read(question), self.project.database, earlier)

    def review(self, question, sql, earlier=()):
        """As if a model had written `sql`."""
        return ReviewingQueryRunner(self.project.database, self.hints(question, earlier), language_of(question)).of(sql)
