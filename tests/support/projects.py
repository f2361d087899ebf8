"""A small invented bookshop, with secrets for one role and deleted rows for all."""

import tempfile
from datetime import date
from functools import cache
from pathlib import Path

import duckdb

TODAY = date(2026, 3, 31)
# Nothing that a clerk is shown or that a model is sent for a clerk may hold these.
SECRETS = ("13900001111", "13900002222", "mobile_no", "payroll", "Hidden Harbour", "987654")
# The planner passes on a question with a word that it does not know.
NEEDS_A_MODEL = "Revenue, in a nutshell?"

_TABLES = """
CREATE TABLE stores (id INTEGER, name VARCHAR, region VARCHAR, state INTEGER, mobile_no VARCHAR, delete_ts TIMESTAMP);
INSERT INTO stores VALUES
    (1, '青岛店', 'north', 1, '13900001111', NULL), (2, '青州店', 'north', 1, '13900002222', NULL),
    (3, '大连店', 'north', 2, NULL, NULL), (4, 'Hidden Harbour', 'south', 1, NULL, NULL),
    (5, '烟台店', 'north', 1, NULL, '2025-01-01');
CREATE TABLE sales (day DATE, store_id INTEGER, amount DECIMAL(19, 4), delete_ts TIMESTAMP);
INSERT INTO sales VALUES
    ('2026-01-10', 1, 100, NULL), ('2026-02-01', 1, 70, NULL), ('2026-02-28', 2, 50, NULL),
    ('2026-02-14', 3, 5000, '2026-02-15'), ('2026-03-01', 2, 120, NULL), ('2026-03-20', 5, 30, NULL);
CREATE TABLE payroll (person VARCHAR, pay INTEGER);
INSERT INTO payroll VALUES ('Ann', 987654);
CREATE TABLE scans AS SELECT range AS id, 2 AS pages FROM range(200000);
CREATE TABLE not_in_catalog AS SELECT 1 AS one;
"""

_SETTINGS = """
version = 1
name = "Maple Books"
default_role = "clerk"
local_role = "owner"

[roles.owner]

[roles.clerk]
tables = ["stores", "sales", "scans"]
hidden_columns = ["stores.mobile_no"]
row_filters = { stores = "region = 'north'" }

[database]
path = "shop.duckdb"
timeout_seconds = 2
memory_mb = 256
max_rows = 150000

[documents]
folder = "documents"

[weather]
averages = "averages.csv"

[weather.place]
names = ["上海", "Shanghai"]
latitude = 31.2
longitude = 121.5
"""

_CATALOG = """
version: 2
tables:
  stores:
    names: [书店, stores]
    description: Call a store on its mobile_no.
    standing_filter: delete_ts IS NULL
    columns:
      name: {names: [店名, store name]}
      state: {values: {1: [营业, open], 2: [关闭, closed]}}
      mobile_no: {names: [手机号]}
  sales:
    names: [销售记录, sales records]
    standing_filter: delete_ts IS NULL
    date_column: day
    columns:
      store_id: {references: stores.id}
      amount: {names: [收入, revenue], measure: sum, unit: 元}
  payroll: {names: [工资]}
  scans:
    columns:
      pages: {measure: sum}
knowledge: [The payroll is paid monthly., Revenue includes tax.]
verified:
  - questions: ["{period}的收入是多少", "What was the revenue {period}?"]
    sql: SELECT sum(amount) AS revenue FROM sales WHERE day BETWEEN $start AND $end
    labels: {revenue: {zh: 收入}}
  - questions: ["Top {n} stores by revenue", "收入最高的{n}家书店"]
    sql: >-
      SELECT name, sum(amount) AS revenue FROM sales JOIN stores ON stores.id = store_id
      GROUP BY name ORDER BY revenue DESC LIMIT $n
  - questions: ["Revenue of {name}", "{name}的收入"]
    sql: SELECT sum(amount) AS revenue FROM sales JOIN stores ON stores.id = store_id WHERE name = $name
  - questions: ["What is the total pay?"]
    sql: SELECT sum(pay) AS pay FROM payroll
"""

DOCUMENTS = {
    "returns.md": "# Returns\n\n## Refunds\n\nBooks can be returned within 30 days. The restocking fee is 5 yuan.\n",
    "policies/delivery.md": "# 配送\n\n## 运费\n\n普通快递每单 8 元，加急快递每单 20 元。\n\n"
    "## 时效\n\n普通快递 3 天送达。\n",
    "parking.txt": "Parking is free for 2 hours with a receipt.\n",
}


@cache
def _database():
    """The file's bytes. Hundreds of tests take a shop of their own, and copying is far quicker than building."""
    with tempfile.TemporaryDirectory() as folder:
        with duckdb.connect(Path(folder, "shop.duckdb")) as connection:
            connection.execute(_TABLES)
        return Path(folder, "shop.duckdb").read_bytes()


def write_shop(folder, more_settings=""):
    for name, text in DOCUMENTS.items():
        file = folder / "documents" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")
    (folder / "assistant.toml").write_text(_SETTINGS + more_settings, encoding="utf-8")
    (folder / "catalog.yaml").write_text(_CATALOG, encoding="utf-8")
    normals = "".join(f"{month},1,{month},{month + 10},2.5,30\n" for month in range(1, 13))
    (folder / "averages.csv").write_text(f"month,from_day,temp_min_c,temp_max_c,rain_mm,rain_chance_pct\n{normals}")
    (folder / "shop.duckdb").write_bytes(_database())
    return folder


def edit(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new), encoding="utf-8")
