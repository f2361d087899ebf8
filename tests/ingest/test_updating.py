"""What an update or a replacement does to a table's rows, and when it is refused. All the data is invented."""

from dataclasses import astuple

import duckdb
import pytest

from qwen_assistant.errors import UsageError
from qwen_assistant.ingest.drafting.draft import draft_catalog
from qwen_assistant.ingest.file_series import export_order, is_same_series
from qwen_assistant.ingest.loading import load
from qwen_assistant.ingest.modes import ImportPlan, TableUpdateOptions
from qwen_assistant.ingest.options import ReadOptions
from qwen_assistant.ingest.refusals import ColumnsDiffer, KeyNeeded, RowsWouldBeLost
from qwen_assistant.ingest.sources.copying import find_sources
from qwen_assistant.ingest.sources.destination import ImportDatabase, tables_in


@pytest.fixture(scope="module")
def engine():
    with duckdb.connect(config={"threads": 1}) as connection:
        yield connection


class Sales:
    """Rows are written apart by spaces, and J5 and F5 are days of 2026."""

    def __init__(self, connection, folder):
        self.connection, self.file = connection, folder / "sales.csv"

    def begin(self, header, rows):
        self.header, self.catalog = header, None
        self.catalog = draft_catalog([self.take(rows, "refresh").table], self.destination.run).catalog

    def take(self, rows, mode="update", header=None, **choices):
        self.file.write_text("\n".join([header or self.header, *map(_dated, rows.split())]) + "\n", encoding="utf-8")
        plan = ImportPlan(mode, choices=TableUpdateOptions(**choices))
        self.destination = ImportDatabase(self.connection, self.file.with_suffix(""), ReadOptions(), plan.keeps_rows)
        # An import works on a copy, so a refused one leaves nothing behind.
        for leftover in set(tables_in(self.connection)) - {"sales"}:
            self.connection.execute(f'DROP TABLE "{leftover}"')
        (loaded,) = load(find_sources([self.file], ReadOptions()), self.destination, plan, self.catalog)
        return loaded

    def holds(self, rows):
        stored = self.connection.execute("SELECT coalesce(COLUMNS(*)::TEXT, '') FROM sales").fetchall()
        assert sorted(map(",".join, stored)) == sorted(map(_dated, rows.split()))


def _dated(row):
    def cell(text):
        day, _, hour = text[1:].partition("@")
        month = {"J": 1, "F": 2, "M": 3}.get(text[:1])
        return f"2026-{month:02}-{day:0>2}" + f" {hour:0>2}:00:00" * bool(hour) if month and day.isdigit() else text

    return ",".join(map(cell, row.split(",")))


@pytest.fixture
def sales(engine, tmp_path):
    with engine.cursor() as connection:
        connection.execute("ATTACH ':memory:' AS own; USE own")
        yield Sales(connection, tmp_path)
        connection.execute("USE memory; DETACH own")


TWO_SHOPS = "J1,a,1 J1,b,2 J2,a,3 J2,b,4 J3,a,5 J3,b,6"
# The header, the table, the file and the key; the table afterwards; its added, changed, unchanged and removed rows.
UPDATES = {
    "by its own key": (
        "order_id,day,amount", "7,J1,10 8,J2,20 9,J2,30", "8,J2,25 9,J2,30 10,F1,5", [],
        "7,J1,10 8,J2,25 9,J2,30 10,F1,5", (1, 1, 1, 0),
    ),
    "a row of a covered day stays under a key": (
        "id,day,amount", "1,J1,10 2,J1,20 3,J1,30", "1,J1,11 2,J1,20", [], "1,J1,11 2,J1,20 3,J1,30", (0, 1, 1, 0),
    ),
    "one corrected date": (
        "id,day,amount", "1,J1,10 2,J2,20 3,J3,30", "3,J4,30", [], "1,J1,10 2,J2,20 3,J4,30", (0, 1, 0, 0),
    ),
    "dates corrected under a named key": (
        "ref,day,amount", "x,J1,10 y,J2,20", "x,F1,10 y,F2,20", ["REF"], "x,F1,10 y,F2,20", (0, 2, 0, 0),
    ),
    "an order number beside a counter": (
        "序号,日期,订单号,金额", "1,J1,A7,10 2,J1,A8,20", "1,J1,A8,21 2,F1,A9,5", [],
        "1,J1,A7,10 1,J1,A8,21 2,F1,A9,5", (1, 1, 0, 0),
    ),
    "a key of two columns": (
        "order_no,item,day,amount", "A,x,J1,1 A,y,J1,2", "A,y,J1,3 B,x,J2,4", ["order_no, item"],
        "A,x,J1,1 A,y,J1,3 B,x,J2,4", (1, 1, 0, 0),
    ),
    "by days": (
        "day,shop,amount", TWO_SHOPS, "J3,a,5 J3,b,7 F1,a,8", [], "J1,a,1 J1,b,2 J2,a,3 J2,b,4 J3,a,5 J3,b,7 F1,a,8",
        (1, 1, 1, 0),
    ),
    "equal rows are two sales, and one may go": (
        "day,amount", "J1,5 J1,5 J2,5 J2,5", "J2,5 J3,5 J3,5", [], "J1,5 J1,5 J2,5 J3,5 J3,5", (2, 0, 1, 1),
    ),
    "days between the file's stay": ("day,amount", "J1,1 J2,2 J3,3", "J1,9 J3,3", [], "J1,9 J2,2 J3,3", (0, 1, 1, 0)),
    "序号 is no key": (
        "序号,日期,金额", "1,J1,10 2,J2,20", "1,J2,20 2,F1,30", [], "1,J1,10 1,J2,20 2,F1,30", (1, 0, 1, 0),
    ),
    "nor is an id that starts again": (
        "id,day,amount", "1,J1,10 2,J2,20", "1,F1,30 2,F2,40", [], "1,J1,10 2,J2,20 1,F1,30 2,F2,40", (2, 0, 0, 0),
    ),
    "a shop's own days": (
        "day,shop,amount", "J1,a,1 J1,a,2 J1,b,3 J1,,4 J1,,5", "J1,a,9 J1,c,8 J1,,4", ["day", "shop"],
        "J1,a,9 J1,b,3 J1,c,8 J1,,4", (1, 1, 1, 2),
    ),
    "a day is replaced whatever its hours": (
        "time,amount", "J1@9,1 J2@9,2 J2@15,3", "J2@10,2 J2@15,3", [], "J1@9,1 J2@10,2 J2@15,3", (0, 1, 1, 0),
    ),
    "but not the morning before an export began": (
        "time,amount", "J1@8,1 J1@9,2 J1@10,3 J1@13,4", "J1@13,5 J2@9,6", [],
        "J1@8,1 J1@9,2 J1@10,3 J1@13,5 J2@9,6", (1, 1, 0, 0),
    ),
    "a status is no group": (
        "day,status,amount", "J1,open,1 J1,open,2 J2,open,3", "J1,paid,1 J1,paid,2 J2,paid,3", [],
        "J1,paid,1 J1,paid,2 J2,paid,3", (0, 3, 0, 0),
    ),
    "nor is a misspelt shop": (
        "day,shop,amount", "J1,Leeds,1 J1,Leds,2", "J1,Leeds,1 J1,Leeds,2", [], "J1,Leeds,1 J1,Leeds,2", (0, 1, 1, 0),
    ),
    "rows with no date are added once": (
        "amount,day", "9,J1 9,J2 2, 3,", "9,J2 3, 3, 4,F1", [], "9,J1 9,J2 2, 3, 3, 4,F1", (2, 0, 2, 0),
    ),
    "dates as digits": (
        "sale_date,amount", "20260101,1 20260102,2", "20260102,3", [], "20260101,1 20260102,3", (0, 1, 0, 0),
    ),
    "years": ("year,amount", "2024,1 2025,2", "2025,3 2026,4", [], "2024,1 2025,3 2026,4", (1, 1, 0, 0)),
    "a list of prices": ("item,price", "tea,3 bun,2", "tea,4 pie,5", [], "tea,4 bun,2 pie,5", (1, 1, 0, 0)),
    "neither key nor dates": ("kind,amount", "x,1 x,2", "x,1 x,2 x,2", [], "x,1 x,2 x,2", (1, 0, 2, 0)),
    "an id that starts again in the afternoon": (
        "id,time,amount", "1,J1@8,1 2,J1@9,2", "1,J1@13,3 2,J1@14,4", [],
        "1,J1@8,1 2,J1@9,2 1,J1@13,3 2,J1@14,4", (2, 0, 0, 0),
    ),
    "a key that lost its zeros": (
        "invoice_no,day,amount", "007,J1,1 008,J2,2 009,J2,3", "8,J2,5 9,J3,3 10,F1,4", [],
        "007,J1,1 008,J2,5 009,J3,3 10,F1,4", (1, 2, 0, 0),
    ),
    "keys that differ in case on other days": (
        "order_id,day,amount", "aB,J1,1 aC,J1,2", "Ab,F1,3", [], "aB,J1,1 aC,J1,2 Ab,F1,3", (1, 0, 0, 0),
    ),
    "a shop in capitals, in the key": (
        "day,shop,amount", TWO_SHOPS, "J3,A,9 F1,A,7", ["day", "shop"],
        "J1,a,1 J1,b,2 J2,a,3 J2,b,4 J3,a,9 J3,b,6 F1,a,7", (1, 1, 0, 0),
    ),
    "and with no key": ("day,shop,amount", "J1,a,1 J2,a,2", "J1,A,1 J2,A,2", [], "J1,A,1 J2,A,2", (0, 2, 0, 0)),
    "one row after midnight": (
        "time,amount", "J1@22,5 J2@1,5", "J2@19,5 J2@22,5", [], "J1@22,5 J2@1,5 J2@19,5 J2@22,5", (2, 0, 0, 0),
    ),
    "a file that ends at midnight": (
        "time,amount", "J1@9,1 J2@9,2", "J1@9,1 J2@0,3", [], "J1@9,1 J2@0,3 J2@9,2", (1, 0, 1, 0),
    ),
    "a day's first sale is deleted": (
        "time,amount", "J1@8,1 J1@9,2 J1@10,3", "J1@9,2 J1@10,3", [], "J1@9,2 J1@10,3", (0, 0, 2, 1),
    ),
    "a small day amid the export": (
        "day,amount", "J1,1 J2,2 J2,3 J2,4 J3,5", "J1,1 J2,9 J3,5", [], "J1,1 J2,9 J3,5", (0, 1, 2, 2),
    ),
    "every status and amount changes": (
        "order_id,day,status,amount", "7,J1,open,1 8,J2,open,2", "7,J1,paid,3 8,J2,paid,4", [],
        "7,J1,paid,3 8,J2,paid,4", (0, 2, 0, 0),
    ),
    "a renamed label": (
        "order_id,day,cafe,amount", "7,J1,a,1 8,J2,a,2", "7,J1,b,1 8,J2,b,2", [], "7,J1,b,1 8,J2,b,2", (0, 2, 0, 0),
    ),
    "a new date and amount under a named key": (
        "order_id,day,amount", "7,J1,1 8,J2,2", "8,F1,-2", ["order_id"], "7,J1,1 8,F1,-2", (0, 1, 0, 0),
    ),
    "only a header": ("day,amount", "J1,1", "", [], "J1,1", (0, 0, 0, 0)),
}  # fmt: skip


@pytest.mark.parametrize(("header", "table", "file", "key", "after", "counts"), UPDATES.values(), ids=UPDATES)
def test_an_update_adds_and_corrects_and_changes_nothing_the_second_time(
    sales, header, table, file, key, after, counts
):
    sales.begin(header, table)
    assert astuple(sales.take(file, key=key).counts) == counts
    sales.holds(after)
    # As an import would, on seeing that it repeats.
    if header.startswith("id,") and ("1,F1" in file or "1,J1@13" in file):
        sales.catalog.tables["sales"].primary_key = []
    assert not sales.take(file).counts.differs
    sales.holds(after)


REFUSALS = {
    "numbers that start again": ("order_no,day,amount", "R1,J1,1 R2,J2,2", "R1,F1,3 R2,F2,4", [], "2 would change"),
    "a counter that is named": ("id,day,amount", "1,J1,1 2,J2,2", "1,F1,1 2,F2,2", ["id"], "change their date"),
    "the same rows under other dates": ("id,day,amount", "1,J1,1 2,J2,2", "1,F1,1 2,F2,2", [], "change their date"),
    "later visits": ("id,name,day,visits", "1,Ann,J1,1 2,Bo,J2,2", "1,Ann,F1,2 2,Bo,F2,3", [], "their date"),
    "another shop's numbers": ("id,day,shop,amount", "1,J1,a,1 2,J2,a,2", "1,J1,b,3 2,J2,b,4", [], "change their shop"),
    "rows that moved up": ("id,day,amount", "1,J1,1 2,J1,2 3,J1,3", "1,J1,2 2,J1,3", [], "would double"),
    "a key twice": ("id,day,amount", "5,J1,1 6,J2,2", "6,J2,2 6,J2,3", [], "the id '6' more than once"),
    "a key twice in the table": ("ref,day,amount", "x,J1,1 x,J1,2", "x,J1,3", ["ref"], "sales has the ref 'x'"),
    "an empty key": ("id,day,amount", "5,J1,1 6,J2,2", "6,J2,2 ,J3,3", [], "rows with no id"),
    "neither key nor dates": ("kind,amount", "x,1 x,2", "x,3", [], "neither a key nor dates"),
    "a shop": ("day,shop,amount", TWO_SHOPS, "J3,a,5 F1,a,6", [], "shop is 'b'"),
    "one shop for another": ("日期,门店,金额", "J1,东,1 J2,东,2", "J1,西,1 J2,西,2", [], "门店 is '东'"),
    "a group under any name": ("day,crew,amount", TWO_SHOPS, "J2,a,3 J3,a,5", [], "crew is 'b'"),
    "a shop that the file has only later": ("day,shop,amount", TWO_SHOPS, "J1,a,1 J2,a,3 J3,a,5 F1,b,1", [], "is 'b'"),
    "receipts that start again at noon": (
        "order_no,time,amount", "R1,J1@8,1 R2,J1@9,2", "R1,J1@13,3 R2,J1@14,4", [], "or time",
    ),
    "a late row": ("day,amount", "J1,1 J1,2 J1,3", "J1,9 F1,1", [], "3 rows for 2026-01-01 .* only 1"),
    "late rows": ("day,item,amount", "J1,tea,1 J1,bun,2", "J1,pie,8 J1,jam,9 F1,tea,1", [], "nothing in common"),
    "one order of a day": (
        "order_id,day,amount", "7,J1,1 7,J1,2 8,J1,3 8,J1,4 9,J2,1 9,J3,1", "7,J1,1 7,J1,5", [], "only 2",
    ),
    "a rounded key": (
        "invoice_no,day,amount", "202601010000000101,J1,1 202601010000000102,J2,2",
        "2.02601E+17,J1,1 2.02601E+17,J2,2", [], r"rounded .* 2.02601E\+17",
    ),
    "a stray row": ("day,amount", "J1,1 J1,2 J1,3 J1,4", "J1,9 F1,1", [], "4 rows for 2026-01-01 .* only 1"),
}  # fmt: skip


@pytest.mark.parametrize(("header", "table", "file", "key", "cause"), REFUSALS.values(), ids=REFUSALS)
def test_an_update_that_would_lose_or_double_rows_is_refused(sales, header, table, file, key, cause):
    sales.begin(header, table)
    with pytest.raises((KeyNeeded, RowsWouldBeLost), match=f"{cause}.*--key.*--replace") as refusal:
        sales.take(file, key=key)
    assert "--" not in refusal.value.cause("zh") + refusal.value.cause("en")
    sales.holds(table)


@pytest.mark.parametrize(
    ("header", "table", "file", "cause", "key"),
    [
        ("order_id,day,cafe,amount", "7,J1,a,1 8,J2,a,2", "7,J1,b,3 8,J2,b,4", "change their cafe", "order_id cafe"),
        ("order_id,day,shop,amount", "7,J1,a,1 8,J2,a,2", "7,J2,b,3 8,J3,b,4", "their date", "order_id shop"),
        ("order_id,day,amount", "7,J1,1 8,J2,2", "8,F1,-2 9,F1,3", "'8' .* a refund", "order_id day"),
        ("order_id,day,amount", "6,J1,1 7,J1,1 8,J2,2", "6,J1,1 7,J1,1 8,F1,-2", "a refund", "order_id day"),
        ("sku,day,amount", "Sa,J31,1 Sb,J31,2", "Sa,F28,3 Sb,F28,4", "a snapshot", "day sku"),
        ("order_id,day,item,amount", "7,J1,x,1 8,J2,y,2", "9,F1,x,3 9,F1,y,4", "more than once", "order_id item"),
    ],
)
def test_a_refusal_names_its_cause_and_a_key_that_keeps_every_row(sales, header, table, file, cause, key):
    sales.begin(header, table)
    with pytest.raises(KeyNeeded, match=f"{cause}.*may be: --key {' --key '.join(key.split())}$"):
        sales.take(file)
    sales.take(file, key=key.split())
    sales.holds(" ".join({*table.split(), *file.split()}))


@pytest.mark.parametrize(
    ("column", "file"), [("shop", "7,J1,,1 8,J1,,2 9,J2,,3"), ("amount", "7,J1,a, 8,J1,a, 9,J2,b,")]
)
def test_a_blank_column_erases_values_only_when_that_is_said(sales, column, file):
    sales.begin("order_id,day,shop,amount", "7,J1,a,1 8,J1,a,2 9,J2,b,3")
    with pytest.raises(RowsWouldBeLost, match=f"{column} is empty in every matched row.*--drop-missing"):
        sales.take(file)
    sales.take(file, drop_missing=True)
    sales.holds(file)


def test_a_header_may_part_its_words_otherwise(sales):
    sales.begin("order_id,day,amount", "7,J1,1")
    sales.take("7,J1,2", header="Order Id,day,amount")
    sales.holds("7,J1,2")


def test_an_older_export_does_not_undo_later_corrections(sales):
    sales.begin("day,amount", "J1,1 J2,2")
    sales.take("J2,5 F1,3")
    assert not sales.take("J1,1 J2,2").counts.differs
    assert "was taken in before" in sales.destination.notes[0]
    sales.holds("J1,1 J2,5 F1,3")
    sales.take("J1,1 J2,2", drop_missing=True)
    sales.holds("J1,1 J2,2 F1,3")


def test_rows_that_the_file_lacks_go_when_that_is_said(sales):
    sales.begin("day,shop,amount", TWO_SHOPS)
    assert sales.take("J3,a,5", drop_missing=True).counts.removed == 1
    sales.holds(TWO_SHOPS.removesuffix("J3,b,6"))


def test_a_column_that_the_file_lacks_keeps_its_values(sales):
    sales.begin("id,day,amount,memo", "5,J1,1,x 6,J2,2,y")
    sales.take("6,J2,3 7,J3,4", header="id,day,amount")
    sales.holds("5,J1,1,x 6,J2,3,y 7,J3,4,")
    with pytest.raises(RowsWouldBeLost, match="no column 'id'"):
        sales.take("J2,3", header="day,amount")


def test_a_renamed_column_is_matched_once(sales):
    sales.begin("day,amount", "J1,1")
    with pytest.raises(ColumnsDiffer, match=r"has 'net' and lacks 'amount'.*--match"):
        sales.take("J2,2", header="day,net")
    with pytest.raises(UsageError, match="'net' can be matched only"):
        sales.take("J2,2", header="day,net", matches={"net": "day"})
    sales.take("J2,2", header="day,net", matches={"Net": "AMOUNT"})
    sales.take("J3,3", header="day,net")
    sales.take("J4,x", header="day,memo", matches={"memo": ""})
    sales.holds("J1,1, J2,2, J3,3, J4,,x")


def test_following_takes_in_every_day_but_those_that_would_lose_rows(sales):
    sales.begin("day,amount", "J1,1 J1,2 J2,3")
    assert astuple(sales.take("J1,7 J2,4 J3,5", "follow").counts) == (1, 1, 0, 0)
    sales.holds("J1,1 J1,2 J2,4 J3,5")
    assert "fewer rows than the table for '2026-01-01'" in sales.destination.notes[0]


@pytest.mark.parametrize(
    ("header", "table", "file", "loss"),
    [
        ("day,amount", "J1,1 J2,2", "F1,3", "lose 2 rows from 2026-01-01 to 2026-01-02"),
        ("day,amount", "J1,1 J2,2", "", "no rows"),
        ("item,price", "tea,3", "", "no rows"),
        ("day,amount", "J1,1 J2,2", "J2,2 J3,3", "its rows for 2026-01-01"),
        ("day,amount", "J1,1 J2,2", "J1,1", "its rows for 2026-01-02"),
        ("day,amount", "J1,1 F1,2 M1,3", "J1,1 M1,3", "1 rows for 2026-02 and the file only 0"),
        ("day,amount", "J1,1 J1,2 J1,3", "J1,1 F1,3", "3 rows for 2026-01 and the file only 1"),
        ("day,shop,amount", TWO_SHOPS, "J1,a,1 J2,a,3 J3,a,5", "shop is 'b'"),
        ("月份,金额", "1月,1 2月,2", "2月,2 3月,3", "its rows for 1月"),
        ("day,amount", "J1,1 J2,2 J3,3", "J1,9 J3,3 F1,4", None),
        ("item,price", "tea,3 bun,2", "pie,5", None),
    ],
)
def test_what_a_replacement_would_lose(sales, header, table, file, loss):
    sales.begin(header, table)
    refusal = sales.take(file, "replace").refusal
    assert loss in str(refusal) if loss else refusal is None


def test_files_of_one_series_are_known_by_their_names():
    series = ["sales", "sales (1)", "Sales_2026-02", "sales Feb 2026", "sales_20260131_083000", "2026年3月 sales"]
    assert all(is_same_series("sales_2026-01", name) for name in series)
    assert is_same_series("1月销售明细", "二月销售明细")
    assert not any(is_same_series("store_1", name) for name in ("store_2", "store"))
    assert sorted(["a Mar", "a Jan", "a Feb"], key=export_order) == ["a Jan", "a Feb", "a Mar"]
