"""Times an update of 1% of a large table beside importing all of it: python -m benchmarks.update_speed

Each is a process of its own, timed from start to end. In one more update, questions are asked meanwhile.
"""

import argparse
import itertools
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import duckdb

from benchmarks.import_speed import PARCELS, new_project, report, timed
from qwen_assistant import QwenAssistant

_IMPORT = ("-m", "qwen_assistant", "import", "--project")


def write_files(folder: Path, rows: int, has_key: bool) -> tuple[Path, Path]:
    """All the rows, and 1% with a higher amount: under a key from all over the table, and else its last days."""
    whole, corrections = folder / "parcels.csv", folder / "corrections" / "parcels.csv"
    corrections.parent.mkdir(exist_ok=True)
    parcels = f"(SELECT * {'' if has_key else 'EXCLUDE (id)'} FROM ({PARCELS.format(rows=rows)}))"
    chosen = "id % 100 = 7" if has_key else f"day >= DATE '2022-01-01' + {rows * 99 // 100 // 8000}"
    duckdb.execute(f"COPY {parcels} TO '{whole}'")
    duckdb.execute(f"COPY (SELECT * REPLACE (amount + 1 AS amount) FROM {parcels} WHERE {chosen}) TO '{corrections}'")
    return whole, corrections


def totals_by_depot(whole: Path, corrections: Path) -> dict[str, tuple[str, str]]:
    """Before the update and after it."""
    query = f"""
        SELECT depot, total::TEXT, (total + corrected)::TEXT
        FROM (SELECT depot, sum(amount::DECIMAL(18, 2)) AS total FROM '{whole}' GROUP BY 1)
        JOIN (SELECT depot, count(*) AS corrected FROM '{corrections}' GROUP BY 1) USING (depot)"""
    return {depot: (before, after) for depot, before, after in duckdb.execute(query).fetchall()}


def ask_meanwhile(project: Path, whole: Path, corrections: Path) -> None:
    """Each question is of another depot, so that no answer comes from a cache."""
    totals = totals_by_depot(whole, corrections)
    depots = itertools.cycle(totals)
    with QwenAssistant.open(project, model="none") as assistant:

        def ask() -> tuple[bool, bool, float]:
            start, depot = time.perf_counter(), next(depots)
            evidence = assistant.ask(f"total amount of {depot}").to_dict()["evidence"][0]
            total = evidence.get("rows", [[None]])[0][-1]
            return total in totals[depot], total == totals[depot][1], time.perf_counter() - start

        ask()
        command = [sys.executable, *_IMPORT, project, corrections, "--update"]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as update:
            meanwhile = []
            while update.poll() is None:
                meanwhile.append(ask())
        _, is_new, seconds = ask()
    right, slowest = sum(answer[0] for answer in meanwhile), max(answer[2] for answer in meanwhile)
    print(f"Meanwhile: {right} of {len(meanwhile)} answers right, the slowest in {slowest:.2f} s")
    print(f"Afterwards: {'right' if is_new else 'WRONG'}, in {seconds:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=10_000_000)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    for has_key in (True, False):
        with tempfile.TemporaryDirectory() as scratch:
            whole, corrections = write_files(Path(scratch), options.rows, has_key)
            kind = "with a key" if has_key else "with no key"
            print(f"{options.rows:,} rows {kind}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
            imports, updates, spare = [], [], Path(scratch, "spare")
            for _ in range(options.runs):
                project = new_project(Path(scratch))
                imports.append(timed(*_IMPORT, project, whole))
                if not spare.exists():
                    shutil.copytree(project, spare)
                    os.sync()
                updates.append(timed(*_IMPORT, project, corrections, "--update"))
            everything, some = report("import", imports), report("update", updates)
            print(f"update / import: {some[0] / everything[0]:.2f} by the clock, {some[1] / everything[1]:.2f} by CPU")
            ask_meanwhile(spare, whole, corrections)


if __name__ == "__main__":
    main()
