"""Times planned questions against their bare SQL, and planning against the number of tables.

python -m benchmarks.planner_speed
"""

import statistics
import tempfile
import time
from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path

import duckdb
import psutil

from qwen_assistant import QwenAssistant, create_project

TODAY = date(2026, 3, 31)
RUNS = 15
# Each is asked with a different last day, so that no cache of readings or plans can serve it.
QUESTIONS = (
    "Total revenue from 2023-01-01 to {day}",
    "Revenue by region from 2023-01-01 to {day}",
    "Top 5 depots by revenue from 2023-01-01 to {day}",
    "Monthly revenue from 2023-01-01 to {day}",
    "How many different customers from 2023-01-01 to {day}",
    "Total revenue on {day}",
)
INVENTED_ROWS = """
CREATE TABLE depots AS SELECT range::INT AS depot_id,
    'Depot ' || chr(65 + range::INT // 26) || chr(97 + range::INT % 26) AS depot_name,
    ['North', 'South', 'East', 'West'][1 + range % 4] AS region FROM range(200);
CREATE TABLE deliveries AS SELECT DATE '2023-01-01' + (range * 1185 // {rows})::INT AS delivery_date,
    (hash(range) % 200)::INT AS depot_id, (hash(range, 1) % 100000)::INT AS customer_id,
    (hash(range, 2) % 100000 / 100)::DECIMAL(12, 2) AS revenue FROM range({rows});
"""
# They share their columns' names, as a warehouse's tables do.
OTHER_TABLE = """
CREATE TABLE ledger_{n} AS SELECT range::INT AS id, 'item {n} ' || range AS name,
    DATE '2025-01-01' + range::INT AS date,
    ['open', 'shut'][1 + range % 2] AS status, range * 1.5 AS amount, range::INT AS quantity,
    ['North', 'South'][1 + range % 2] AS region, (range % 200)::INT AS depot_id FROM range(20)
"""


def make_project(folder: Path, rows: int, tables: int) -> Path:
    source = folder / f"{rows}_{tables}.duckdb"
    with duckdb.connect(source) as connection:
        connection.execute(INVENTED_ROWS.format(rows=rows))
        for n in range(tables - 2):
            connection.execute(OTHER_TABLE.format(n=n))
    return create_project(source.with_suffix(""), db=[source]).folder


def wordings(question: str) -> list[str]:
    return [question.format(day=TODAY - timedelta(n)) for n in range(1, RUNS + 2)]


def milliseconds(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return 1000 * (time.perf_counter() - started)


def time_against_sql(project: Path) -> None:
    (file,) = project.glob("*.duckdb")
    with (
        QwenAssistant.open(project, model="none", today=TODAY) as assistant,
        duckdb.connect(file, read_only=True) as bare,
    ):
        for question in QUESTIONS:
            asked, direct = [], []
            for wording in wordings(question):
                started = time.perf_counter()
                (table,) = assistant.ask(wording).evidence
                asked.append(1000 * (time.perf_counter() - started))
                assert table.method == "planned", wording
                direct.append(milliseconds(lambda sql=table.sql: bare.execute(sql).fetchall()))
            ours, theirs = statistics.median(asked[1:]), statistics.median(direct[1:])
            print(f"{ours:7.1f} ms against {theirs:6.1f} ms = {ours / theirs:.2f}  {question}")


def memory_after_questions(project: Path) -> str:
    with QwenAssistant.open(project, model="none", today=TODAY) as assistant:
        before = psutil.Process().memory_info().rss
        for question in QUESTIONS:
            assistant.ask(wordings(question)[0])
        grown = (psutil.Process().memory_info().rss - before) / 1e6
        engine = sum(child.memory_info().rss for child in psutil.Process().children()) / 1e6
    return f"the assistant grew by {grown:.0f} MB; the engine's process holds {engine:.0f} MB"


def time_planning(project: Path) -> tuple[float, float]:
    """The first question of a process, and the median of the rest. The tables are tiny, so this is all planning."""
    with QwenAssistant.open(project, model="none", today=TODAY) as assistant:
        times = [milliseconds(lambda w=w: assistant.ask(w)) for question in QUESTIONS for w in wordings(question)]
        assert assistant.ask(wordings(QUESTIONS[1])[0]).evidence[0].method == "planned"
    return times[0], statistics.median(times[1:])


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        few, many = (make_project(Path(scratch), 2_000, tables) for tables in (5, 500))
        time_planning(few)
        (first_of_few, with_few), (first_of_many, with_many) = time_planning(few), time_planning(many)
        print(f"5 tables: {with_few:.1f} ms; 500 tables: {with_many:.1f} ms; ratio {with_many / with_few:.2f}")
        print(f"The first question after opening: {first_of_few:.0f} ms and {first_of_many:.0f} ms")
        small, large = (make_project(Path(scratch), rows, 2) for rows in (1_000_000, 10_000_000))
        print(f"1 million rows: {memory_after_questions(small)}")
        print(f"10 million rows: {memory_after_questions(large)}")
        time_against_sql(large)


if __name__ == "__main__":
    main()
