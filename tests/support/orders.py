"""An invented project of orders, and the commands that change it, run in this process."""

from pathlib import Path

import duckdb

from qwen_assistant.cli.main import run
from qwen_assistant.sql.catalog.entries import read_catalog_file

HEADER = "order_id,day,shop,amount"
JANUARY = ["101,2026-01-30,Leeds,10", "102,2026-01-30,York,20", "103,2026-01-31,Leeds,30", "104,2026-01-31,York,40"]
FEBRUARY = ["105,2026-02-01,Leeds,1", "106,2026-02-02,York,2"]


def write(name, rows, header=HEADER):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text("\n".join([header, *rows]) + "\n", encoding="utf-8")
    return str(name)


def command(*arguments, project="p"):
    return run([*map(str, arguments), "--project", str(project)])


def rows(query, project="p"):
    # As any command would, this completes a commit that was killed.
    catalog(project)
    with duckdb.connect(f"{project}/tables.duckdb", read_only=True) as connection:
        return connection.execute(query).fetchall()


def total(table="orders", project="p"):
    return rows(f'SELECT sum(amount) FROM "{table}"', project)[0][0]


def catalog(project="p"):
    return read_catalog_file(Path(project, "catalog.yaml"))


def append_to(file, text):
    Path(file).write_text(Path(file).read_text(encoding="utf-8") + text, encoding="utf-8")
