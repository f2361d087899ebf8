from contextlib import closing
from datetime import date

import duckdb
import pytest

from qwen_assistant.project.project import Project

_TABLES = """
CREATE TABLE sales AS
SELECT CAST(d AS DATE) AS day, d + INTERVAL (23 * s - 23) HOUR AS ts, CAST(strftime(d, '%Y%m%d') AS INTEGER) AS ymd,
    strftime(d, '%Y%m%d') AS ymd_text, strftime(d + INTERVAL (23 * s - 23) HOUR, '%Y-%m-%d %H:%M:%S') AS iso,
    CAST(s AS INTEGER) AS shop_id, CAST(hash(d, s) % 1000 AS INTEGER) AS amount,
    CAST(hash(s, d) % 5 AS INTEGER) AS size, year(d) AS year, month(d) AS month
FROM range(TIMESTAMP '2023-01-01', TIMESTAMP '2027-06-01', INTERVAL 1 DAY) days(d), range(1, 3) shops(s);
CREATE TABLE shops AS FROM (VALUES (1, 'Leeds', DATE '2026-02-01', 900), (2, 'York', DATE '2020-05-05', 700))
    t(id, name, opened, rent);
CREATE TABLE targets AS SELECT DISTINCT CAST(date_trunc('month', day) AS DATE) AS first_day, year * 100 + month AS ym,
    year || '年' || month || '月' AS label, year + month * 7 AS target FROM sales;
"""
_CATALOG = """
version: 2
tables:
  sales:
    date_column: day
    columns:
      ymd: {date_format: yyyymmdd}
      ymd_text: {date_format: yyyymmdd}
      iso: {date_format: iso}
      shop_id: {references: shops.id}
      amount: {names: [收入, revenue], measure: sum}
  shops:
    columns:
      rent: {measure: sum}
  targets:
    date_column: first_day
    columns:
      ym: {date_format: yyyymm}
      label: {date_format: yyyy-mm}
      target: {measure: sum}
"""


@pytest.fixture(scope="package")
def project(tmp_path_factory, clean_environment):
    """Its rows end the day before its today."""
    folder = tmp_path_factory.mktemp("approval")
    (folder / "assistant.toml").write_text('version = 1\nname = "Shop"\n[database]\npath = "data.duckdb"\n')
    (folder / "catalog.yaml").write_text(_CATALOG, encoding="utf-8")
    with duckdb.connect(folder / "data.duckdb") as connection:
        connection.execute(_TABLES)
    with closing(Project(folder, "none", date(2027, 6, 1))) as opened:
        yield opened
