"""Times what keeps totals right: python -m benchmarks.totals_speed

The draft's share of `init` on ten million rows; the review of totals against the query itself; and `init` by width.
"""

import csv
import random
import resource
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from unittest.mock import patch

import duckdb

from qwen_assistant import create_project
from qwen_assistant.ingest.drafting import draft
from qwen_assistant.ingest.drafting.profiler import TableProfiler
from qwen_assistant.project.project import Project
from qwen_assistant.sql.review.totals import checked_totals

_ORDERS = """
SELECT i // 3 AS order_id, DATE '2024-01-01' + (i // 15000)::INT AS day, 'p' || hash(i) % 500 AS product,
    ['USD', 'EUR'][1 + (hash(i // 3) % 50 = 0)::INT] AS currency, (hash(i) % 9000 / 100)::DECIMAL(9, 2) AS line_amount,
    (hash(i // 3) % 30000 / 100)::DECIMAL(9, 2) AS order_total, if(hash(i // 3) % 20 = 0, 'cancelled', 'paid') AS status
FROM range(10_000_000) AS t(i)
"""
_STOCK = """
SELECT DATE '2024-01-01' + (i // 2000)::INT AS day, 'p' || i % 2000 AS product, hash(i) % 500 AS stock
FROM range(1_000_000) AS t(i)
"""
_QUERIES = {
    "no probe": "SELECT product, avg(stock) FROM inventory GROUP BY 1",
    "cancelled rows, all time": "SELECT currency, sum(line_amount) FROM sales GROUP BY 1",
    "cancelled rows and currency, a month": "SELECT product, sum(line_amount) FROM sales "
    "WHERE currency = 'USD' AND day BETWEEN '2025-03-01' AND '2025-03-31' GROUP BY 1",
    "cancelled rows and currency, all time": "SELECT sum(line_amount) FROM sales WHERE currency = 'USD'",
    "an order's total": "SELECT currency, sum(order_total) "
    "FROM (SELECT DISTINCT order_id, currency, order_total FROM sales WHERE day >= '2025-01-01') GROUP BY 1",
    "last stock": "SELECT sum(s) FROM (SELECT arg_max(stock, day) AS s FROM inventory GROUP BY product)",
}


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def init_and_review(folder: Path) -> None:
    files = [folder / "sales.csv", folder / "inventory.csv"]
    for file, rows in zip(files, (_ORDERS, _STOCK), strict=True):
        duckdb.sql(rows).write_csv(str(file))
    spent: list[float] = []

    def timed(function: Callable) -> Callable:
        def run(*arguments: object) -> object:
            started, result = time.perf_counter(), function(*arguments)
            spent.append(time.perf_counter() - started)
            return result

        return run

    with (
        patch.object(draft, "draft_totals", timed(draft.draft_totals)),
        patch.object(TableProfiler, "sample", timed(TableProfiler.sample)),
    ):
        whole = seconds(partial(create_project, folder / "project", files))
    print(f"init {whole:.1f} s; inference {sum(spent):.2f} s adds {sum(spent) / (whole - sum(spent)):.0%}")
    with closing(Project(folder / "project", model="none")) as project:
        database = project.require_database()
        for name, sql in _QUERIES.items():
            check = partial(checked_totals, database.parse(sql), database, "en")
            run = partial(database.first_rows, check().query, 1000)
            review, query = (median(seconds(work) for _ in range(7)) for work in (check, run))
            print(f"{name}: review {review * 1000:.1f} ms, query {query * 1000:.1f} ms, {1 + review / query:.2f} times")


def wide_init(folder: Path, width: int) -> str:
    chance, file = random.Random(1), folder / f"{width}.csv"
    kinds: list[Callable[[], object]] = [
        lambda: chance.randint(0, 999),
        lambda: f"kind {chance.randint(0, 30)}",
        lambda: round(chance.random() * 1000, 2),
    ]
    with file.open("w", newline="") as opened:
        rows = ([kinds[n % 3]() for n in range(width)] for _ in range(1000))
        csv.writer(opened).writerows([[f"field_{n}" for n in range(width)], *rows])
    took = seconds(partial(create_project, folder / str(width), file))
    return f"{width} columns: {took:.1f} s, {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB"


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for width in (125, 250, 500):
            with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
                print(fresh.submit(wide_init, Path(scratch), width).result())
        init_and_review(Path(scratch))


if __name__ == "__main__":
    main()
