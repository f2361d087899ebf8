"""An invented ferry line, whose tables store dates and numbers in every way that the planner knows."""

import sqlite3
from contextlib import closing
from datetime import date, datetime
from decimal import Decimal

import duckdb

TODAY = date(2025, 10, 15)
ZONE = "Asia/Shanghai"
# Each is in a column or a row that the role `agent` may not see.
SECRETS = ("555-0101", "Pier_Phone", "Smugglers", "north")

_TABLES = f"""
SET TimeZone = '{ZONE}';
CREATE TABLE Piers (
    pier_id INTEGER, pier_name VARCHAR, Region VARCHAR, status INTEGER, depth VARCHAR, Pier_Phone VARCHAR,
    deleted_at TIMESTAMP
);
COMMENT ON TABLE Piers IS '码头';
COMMENT ON COLUMN Piers.status IS 'Status: 1=open, 2=closed';
INSERT INTO Piers VALUES
    (1, 'Gull Point', 'north', 1, '9.5', '555-0101', NULL), (2, 'O''Neill Quay', 'north', 1, '10.5', NULL, NULL),
    (3, 'Smugglers Cove', 'south', 2, '10.5', NULL, NULL), (4, '鼓浪屿', NULL, 1, '2', NULL, NULL),
    (5, 'Old Wharf', 'north', 1, '99', NULL, '2024-01-01');
CREATE TABLE trips AS SELECT
    n::INTEGER AS trip_id, DATE '2024-06-01' + (n // 2)::INTEGER AS trip_date, (1 + n % 7 % 4)::INTEGER AS pier_id,
    ['Cash', 'Card', 'Pass', NULL][1 + n % 4] AS payment, (20 + n * 37 % 900 / 7)::DECIMAL(10, 2) AS Revenue,
    (1 + n * 13 % 40)::INTEGER AS passengers, n % 5 = 0 AS is_delayed, (n % 3)::INTEGER AS "order"
FROM range(1000) AS t(n);
-- Half past midnight, which in UTC is still the day before.
CREATE TABLE refunds AS SELECT
    n::INTEGER AS refund_id, TIMESTAMPTZ '2025-08-01 00:30' + n * INTERVAL 24 HOUR AS refund_time,
    (1 + n % 4)::INTEGER AS pier_id, (5 + n)::INTEGER AS refund_amount
FROM range(70) AS t(n);
CREATE TABLE repairs AS SELECT
    refund_id AS repair_id, strftime(refund_time, '%Y%m%d') AS repair_date, pier_id, refund_amount * 3 AS repair_cost
FROM refunds;
CREATE TABLE fines AS SELECT
    refund_id AS fine_id, epoch_ms(refund_time) AS fine_time, refund_amount * 5 AS fine_amount FROM refunds;
CREATE TABLE tips AS SELECT
    refund_id AS tip_id, refund_amount * 7 AS tip_amount,
    CASE WHEN refund_id % 2 = 0 THEN strftime(refund_time, '%Y-%m-%d %H:%M:%S')
    ELSE strftime(refund_time AT TIME ZONE 'UTC', '%Y-%m-%dT%H:%M:%SZ') END AS tip_time
FROM refunds;
CREATE TABLE vessels AS SELECT 1 AS vessel_id, {", ".join(f"{n} AS f{n}" for n in range(83))};
COMMENT ON COLUMN vessels.f82 IS '载客量(人)';
"""
_GOLD_VIEWS = f"""
SET TimeZone = '{ZONE}';
CREATE TEMP VIEW p AS FROM Piers WHERE deleted_at IS NULL;
CREATE TEMP VIEW t AS FROM trips JOIN p USING (pier_id);
CREATE TEMP VIEW r AS SELECT *, refund_time::DATE AS day FROM refunds JOIN p USING (pier_id);
"""
ROLES = """
[roles.user]

[roles.agent]
tables = ["{piers}", "trips"]
hidden_columns = ["{piers}.{phone}"]
row_filters = {{ {piers} = "region = 'north'" }}
"""


def write_duckdb(path):
    with duckdb.connect(path) as connection:
        connection.execute(_TABLES)
    return path


def write_sqlite(source, path):
    def stored(cell):
        if isinstance(cell, datetime):
            return f"{cell:%F %T}"
        return float(cell) if isinstance(cell, Decimal) else str(cell) if isinstance(cell, date) else cell

    with duckdb.connect(source, read_only=True) as tables, closing(sqlite3.connect(path)) as copy:
        tables.execute(f"SET TimeZone = '{ZONE}'")
        for name, comment in tables.execute("SELECT table_name, comment FROM duckdb_tables()").fetchall():
            listing = "SELECT column_name, data_type, comment FROM duckdb_columns() WHERE table_name = ?"
            columns = tables.execute(f"{listing} ORDER BY column_index", [name]).fetchall()
            lines = [
                f'"{column}" {kind}{"," * (n < len(columns))}{f" -- {text}" if text else ""}\n'
                for n, (column, kind, text) in enumerate(columns, 1)
            ]
            copy.execute(f"CREATE TABLE {name} ({f' -- {comment}' if comment else ''}\n{''.join(lines)})")
            rows = [list(map(stored, row)) for row in tables.execute(f"FROM {name}").fetchall()]
            copy.executemany(f"INSERT INTO {name} VALUES ({', '.join('?' * len(columns))})", rows)
        copy.commit()
    return path


def gold_rows(source, sql):
    """`p` is the piers that are not deleted; `t` and `r` are trips and refunds with theirs."""
    with duckdb.connect(source, read_only=True) as connection:
        connection.execute(_GOLD_VIEWS)
        return connection.execute(sql).fetchall()
