"""Times `import` on a large invented CSV file, beside DuckDB's own read: python -m benchmarks.import_speed

Each is a process of its own, timed from start to end. The files are written to a temporary folder.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import duckdb

_BYTES_PER_ROW = 54
PARCELS = """
    SELECT i AS id, DATE '2022-01-01' + (i // 8000)::INT AS day, 'D' || lpad((hash(i) % 200)::TEXT, 3, '0') AS depot,
        ['书籍', '衣物', '电子产品', '食品'][1 + (hash(i, 1) % 4)::INT] AS kind,
        ['air', 'road', 'rail'][1 + (hash(i, 2) % 3)::INT] AS way,
        (hash(i, 3) % 900000 / 100)::DECIMAL(9, 2) AS amount, hash(i, 4) % 200 AS pieces,
        (hash(i, 5) % 9000 / 100)::DECIMAL(9, 2) AS fee
    FROM range({rows}) r(i)"""
_DUCKDB = """import duckdb, sys
with duckdb.connect(sys.argv[1]) as connection:
    connection.execute(f"CREATE TABLE parcels AS FROM read_csv('{sys.argv[2]}')")"""
# Python's own allocations, which leave out DuckDB's.
_TRACED = """import sys, tracemalloc
from pathlib import Path
from qwen_assistant.ingest.modes import ImportPlan
from qwen_assistant.project.importing import ImportRequest, import_into, sources_in
tracemalloc.start()
import_into(Path(sys.argv[1]), ImportRequest(sources_in(sys.argv[2], {}), ImportPlan()))
print(f"  Python's heap grew by at most {tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB")"""


def timed(*arguments: object, quiet: bool = True) -> tuple[float, float, float]:
    """Seconds on the clock and of CPU, and peak memory in MB."""
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL if quiet else None)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    if process.returncode:
        sys.exit(f"Failed: {arguments}")
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def new_project(folder: Path) -> Path:
    shutil.rmtree(folder / "project", ignore_errors=True)
    (folder / "depots.csv").write_text("depot,city\n" + "".join(f"D{n:03},City {n}\n" for n in range(200)))
    timed("-m", "qwen_assistant", "init", folder / "project", "--db", folder / "depots.csv")
    return folder / "project"


def time_import(file: Path) -> tuple[float, float, float]:
    return timed("-m", "qwen_assistant", "import", "--project", new_project(file.parent), file)


def time_duckdb(file: Path) -> tuple[float, float, float]:
    file.with_name("own.duckdb").unlink(missing_ok=True)
    return timed("-c", _DUCKDB, file.with_name("own.duckdb"), file)


def report(name: str, runs: list[tuple[float, float, float]]) -> tuple[float, float]:
    clock, cpu, memory = map(statistics.median, zip(*runs, strict=True))
    print(f"{name}: {clock:.1f} s, {cpu:.1f} s of CPU, {memory:.0f} MB; each run: {[round(r[0], 1) for r in runs]}")
    return clock, cpu


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=int, default=500)
    parser.add_argument("--runs", type=int, default=3, help="of the clean file, in turns")
    parser.add_argument("--untidy", action="store_true", help="time it in GBK too, and then with a row of totals")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        clean, gbk = Path(scratch, "parcels.csv"), Path(scratch, "gbk.csv")
        duckdb.execute(f"COPY ({PARCELS.format(rows=options.megabytes * 10**6 // _BYTES_PER_ROW)}) TO '{clean}'")
        print(f"{clean.stat().st_size / 1e6:.0f} MB, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
        pairs = [(time_duckdb(clean), time_import(clean)) for _ in range(options.runs)]
        own, ours = report("DuckDB", [pair[0] for pair in pairs]), report("import", [pair[1] for pair in pairs])
        print(f"import / DuckDB: {ours[0] / own[0]:.2f} by the clock, {ours[1] / own[1]:.2f} by CPU")
        if options.untidy:
            with clean.open(encoding="utf-8") as source, gbk.open("w", encoding="gbk") as copy:
                shutil.copyfileobj(source, copy)
            report("GBK", [time_import(gbk)])
            timed("-c", _TRACED, new_project(Path(scratch)), gbk, quiet=False)
            with gbk.open("a", encoding="gbk") as file:
                file.write("合计,,,,,1.00,1,1.00\n")
            report("GBK with a row of totals", [time_import(gbk)])


if __name__ == "__main__":
    main()
