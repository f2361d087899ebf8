"""Times a change over many rows and eight dimensions against one grouped scan: python -m benchmarks.analysis_speed

Under `python3 scripts/servers.py postgresql mysql --`, each server gets the same rows, and must give the same findings.
"""

import argparse
import resource
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from datetime import date
from pathlib import Path
from typing import Any

import duckdb
import yaml

from benchmarks.planted import SALES
from qwen_assistant.analysis.request import AnalysisRequest
from qwen_assistant.project.project import Project
from qwen_assistant.tools.analysis_tool import analysis_for
from tests.support.servers import SERVERS, Scratch

# The number of values of each dimension.
SHAPES = {"narrow": (3, 3, 4, 4, 5, 5, 6, 8), "wide": (3, 4, 5, 8, 12, 20, 30, 50)}
REQUEST = AnalysisRequest(kind="change", measure="sales.amount", period=(date(2026, 8, 3), date(2026, 8, 30)))
_PRIME = 2_147_483_647
_DIGITS = " UNION ALL ".join(f"SELECT {digit} AS d" for digit in range(10))


def table_sql(kind: str, rows: int, sizes: tuple[int, ...]) -> str:
    """The same rows on every engine, all in the two periods. One pair of values is halved in the second."""

    def drawn(salt: int, size: int) -> str:
        return f"((i * (i + {7_919 * salt}) % {_PRIME}) * {pow(48_271, salt, _PRIME)} % {_PRIME} % {size})"

    places = range(len(str(rows - 1)))
    numbers = {
        "duckdb": f"range({rows}) AS numbers(i)",
        "postgresql": f"generate_series(CAST(0 AS BIGINT), {rows - 1}) AS numbers(i)",
        "mysql": f"(SELECT {' + '.join(f'{10**n} * t{n}.d' for n in places)} AS i "
        f"FROM {', '.join(f'({_DIGITS}) AS t{n}' for n in places)}) AS numbers",
    }[kind]
    offset = "INTERVAL i % 56 DAY" if kind == "mysql" else "CAST(i % 56 AS INTEGER)"
    labels = ", ".join(f"CONCAT('v', {drawn(n + 2, size)}) AS d{n}" for n, size in enumerate(sizes))
    is_planted = f"i % 56 >= 28 AND {drawn(5, sizes[3])} = 1 AND {drawn(9, sizes[7])} = 2"
    amount = f"CAST((65 + {drawn(11, 71)}) * CASE WHEN {is_planted} THEN 0.5 ELSE 1 END AS DECIMAL(10, 2))"
    columns = f"DATE '2026-07-06' + {offset} AS day, {labels}, {amount} AS amount"
    return f"CREATE TABLE sales AS SELECT {columns} FROM {numbers} WHERE i < {rows}"


def sources(rows: int, sizes: tuple[int, ...], folder: Path) -> Iterator[tuple[str, str]]:
    """Each engine, with the line of assistant.toml that leads to its rows."""
    with duckdb.connect(folder / "data.duckdb") as connection:
        connection.execute(table_sql("duckdb", rows, sizes))
    yield "duckdb", 'path = "data.duckdb"'
    for kind in (own for own in ("postgresql", "mysql") if own in SERVERS):
        with closing(Scratch(kind)) as server:
            server.execute(table_sql(kind, rows, sizes), "ANALYZE TABLE sales" if kind == "mysql" else "VACUUM ANALYZE")
            yield kind, f'url = "{server.url}"\nrefresh_seconds = 86400'


def timed(job: Callable[[], Any]) -> tuple[float, Any]:
    started = time.perf_counter()
    result = job()
    return time.perf_counter() - started, result


def compare(project: Project, repeats: int) -> tuple[float, float, list[Any]]:
    """By turns, so that a busy host slows both alike. The scan's groups stay in the engine."""
    database = project.require_database()
    database.build_index()
    keys = ", ".join(f"d{n}" for n in range(8))
    scan = f"SELECT count(*), max(total) FROM (SELECT sum(amount) AS total FROM sales GROUP BY {keys}) AS cells"
    scans, changes = [], []
    for _ in range(repeats):
        scans.append(timed(lambda: database.all_rows(scan))[0])
        seconds, evidence = timed(lambda: analysis_for(REQUEST, project, "en").to_dict())
        changes.append(seconds)
    findings = [(own["segment"], own["value"], own["expected"]) for own in evidence["findings"]]
    return statistics.median(scans), statistics.median(changes), findings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=10_000_000)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--shapes", nargs="+", choices=list(SHAPES), default=list(SHAPES))
    options = parser.parse_args()
    for shape in options.shapes:
        with tempfile.TemporaryDirectory() as scratch:
            folder, first = Path(scratch), None
            (folder / "catalog.yaml").write_text(yaml.safe_dump({"version": 2, "tables": {"sales": SALES}}))
            for kind, source in sources(options.rows, SHAPES[shape], folder):
                settings = f'version = 1\nname = "Speed"\n[database]\ntimeout_seconds = 3600\n{source}\n'
                (folder / "assistant.toml").write_text(settings)
                with closing(Project(folder, "none", "2026-08-31")) as project:
                    scan, change, findings = compare(project, options.repeats)
                first = findings if first is None else first
                print(f"{shape}, {kind}: scan {scan:.2f} s, change {change:.2f} s, ratio {change / scan:.1f}")
                print(f"  {'the same' if findings == first else 'OTHER'} findings: {findings}", flush=True)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // (2**20 if sys.platform == "darwin" else 2**10)
    print(f"This process's peak memory, making the rows included: {peak} MB")


if __name__ == "__main__":
    main()
