"""An invented café whose days follow a known rule: closed on Mondays, twice as busy at weekends."""

from datetime import timedelta

import duckdb

from tests.support.projects import TODAY

_CATALOG = """
version: 2
tables:
  takings:
    date_column: day
    columns:
      counter: {names: [柜台, counter]}
      guests: {names: [客流, guests], measure: sum, unit: 人}
      amount: {names: [收入, revenue], measure: sum, unit: 元}
  bookings:
    date_column: party_day
    columns:
      seats: {names: [预订座位, booked seats], measure: sum}
  rent:
    date_column: paid_on
    columns:
      paid: {names: [房租, rent paid], measure: sum, unit: 元}
"""
_SETTINGS = """
version = 1
name = "Corner Café"
default_role = "owner"
[roles.owner]
[roles.barista]
hidden_columns = ["takings.amount"]
row_filters = { takings = "counter = 'Terrace'" }
[database]
path = "cafe.duckdb"
"""
# Guests at each counter, from Monday.
WEEK = (0, 100, 80, 100, 120, 200, 200)


def write_cafe(folder, days=200):
    (folder / "catalog.yaml").write_text(_CATALOG, encoding="utf-8")
    (folder / "assistant.toml").write_text(_SETTINGS, encoding="utf-8")
    with duckdb.connect(folder / "cafe.duckdb") as connection:
        connection.execute(f"""
            CREATE TABLE takings AS
            SELECT day, counter, guests, (guests * 30)::DECIMAL(12, 2) AS amount FROM (
                SELECT range::DATE AS day, {list(WEEK)}[isodow(range)] + day(range) % 3 - 1 AS guests
                FROM range(DATE '{TODAY - timedelta(days)}', DATE '{TODAY}', INTERVAL 1 DAY) WHERE isodow(range) > 1
            ), (VALUES ('Terrace'), ('Salon')) AS counters (counter);
            CREATE TABLE bookings AS
            SELECT DATE '{TODAY}' + range::INTEGER AS party_day, 12 AS seats FROM range(-60, 9);
            CREATE TABLE rent AS SELECT range::DATE AS paid_on, 9000 AS paid
            FROM range(DATE '2022-01-01', DATE '{TODAY}', INTERVAL 1 MONTH);
        """)
    return folder
