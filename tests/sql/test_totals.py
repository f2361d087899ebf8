"""The review holds a query's totals to how the measures add up."""

import re
import shutil
from contextlib import ExitStack, closing

import pytest
import sqlglot
from sqlglot import exp

from qwen_assistant import QwenAssistant, create_project
from qwen_assistant.answer import ToolFailure
from qwen_assistant.project.project import Project
from qwen_assistant.sql.hints import QuestionHints
from qwen_assistant.sql.review.passes import ReviewingQueryRunner
from tests.support.servers import Scratch, on_servers
from tests.support.traps import TABLES, TODAY, make, reviewing

LINES = "orders o JOIN order_items i USING (order_id) JOIN products p USING (product_id)"
STORES = "orders JOIN stores USING (store_id)"
TOTALS = "SELECT {}, sum(total) AS t FROM orders GROUP BY 1"
LAST = "SELECT *, row_number() OVER (PARTITION BY product ORDER BY day DESC) AS n FROM inventory"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return make(tmp_path_factory.mktemp("traps"), TABLES).folder


@pytest.fixture(scope="module")
def review(folder):
    with reviewing(folder) as review:
        yield review


@pytest.fixture(scope="module", params=["duckdb", *on_servers("postgresql", "mysql", "trino")])
def on_any_engine(request, folder, tmp_path_factory):
    """A server's catalog is drafted from its own sample, and the query is put into its dialect."""
    with ExitStack() as stack:
        if request.param != "duckdb":
            scratch = stack.enter_context(closing(Scratch(request.param)))
            scratch.load(folder / "tables.duckdb")
            folder = create_project(tmp_path_factory.mktemp("server") / "project", db=scratch.url).folder
        database = stack.enter_context(closing(Project(folder, model="none", today=TODAY))).database

        def review(sql):
            query = sqlglot.parse_one(sql, dialect="duckdb")
            if request.param != "duckdb" and query.find(exp.ArgMax, exp.Round):
                pytest.skip("DuckDB's own")
            if request.param == "trino" and "USING" in sql and re.search(r"\b(o.order|p.product|stores.store)_id", sql):
                pytest.skip("Trino lets no table's name stand before a column of USING")
            return ReviewingQueryRunner(database, QuestionHints(), "en").of(database.text(query))

        yield review


FAULTS = {
    "fan_out": [
        f"SELECT sum(total) FROM {LINES}",
        f"SELECT avg(total) FROM {LINES} WHERE genre = 'Rock'",
        f"SELECT count(o.order_id) FROM {LINES} WHERE genre = 'Rock'",
        f"SELECT count(*) AS order_count FROM {LINES} WHERE genre = 'Rock'",
        f"SELECT sum(total) FILTER (genre = 'Rock') FROM {LINES}",
        f"WITH j AS (SELECT o.*, genre FROM {LINES}) SELECT sum(total) FROM j",
        "SELECT sum(total) FROM orders o, order_items i WHERE o.order_id = i.order_id",
        f"SELECT sum(t) FROM ({TOTALS.format('order_id')}) JOIN order_items USING (order_id)",
        f"SELECT count(*) FROM {LINES} WHERE genre = 'Rock'",
    ],
    "credited_whole": [
        f"SELECT genre, sum(total) FROM {LINES} WHERE o.order_id <> 2 GROUP BY 1",
        f"SELECT sum(total) FROM {LINES} WHERE genre = 'Jazz'",
        f"SELECT genre, sum(total) FROM (SELECT DISTINCT o.order_id, total, genre FROM {LINES}) GROUP BY genre",
        "SELECT sum(invoice_total) FROM export WHERE product = 'Cake'",
    ],
    "repeated_on_lines": [
        "SELECT sum(invoice_total) FROM export",
        "SELECT avg(invoice_total) FROM export",
        "SELECT product, sum(invoice_total) FROM export GROUP BY product",
        "WITH m AS (SELECT * FROM export WHERE day < '2026-04-01') SELECT round(sum(invoice_total), 2) FROM m",
        'SELECT sum(t) FROM (SELECT product, "Invoice No", max(invoice_total) AS t FROM export GROUP BY 1, 2)',
    ],
    "lines_counted": ['SELECT count("Invoice No") FROM export', "SELECT count(*) AS invoices FROM export"],
    "level_summed": [
        "SELECT sum(stock) FROM inventory",
        "SELECT product, sum(stock) FROM inventory GROUP BY 1",
        "SELECT sum(s) FROM (SELECT day, sum(stock) AS s FROM inventory GROUP BY day)",
        "SELECT name, (SELECT sum(stock) FROM inventory i WHERE length(i.product) = p.product_id) FROM products p",
    ],
    "ratio_averaged": [
        "SELECT channel, avg(conversion_rate) FROM ads GROUP BY 1",
        "SELECT sum(conversion_rate) FROM ads",
        "SELECT avg(100.0 * signups / clicks) FROM ads",
    ],
    "amounts_merged": ["SELECT sum(DISTINCT total) FROM orders"],
    "values_mixed": [
        "SELECT sum(amount) FROM payouts",
        "SELECT max(amount) FROM payouts",
        "SELECT payee, sum(amount) FROM payouts GROUP BY 1",
        "SELECT payee FROM payouts ORDER BY amount DESC LIMIT 1",
        "SELECT currency, sum(amount) FROM payouts GROUP BY ROLLUP (currency)",
        "SELECT sum(s) FROM (SELECT currency, sum(amount) AS s FROM payouts GROUP BY 1)",
    ],
    "signs_mixed": ["SELECT sum(amount) FROM bank", "SELECT sum(abs(amount)) FROM bank"],
    "total_row_added": ["SELECT sum(visitors) FROM regions WHERE region IN ('All regions', 'East')"],
    "rows_lost": [f"SELECT sum(total) FROM {STORES}"],
}


@pytest.mark.parametrize(("key", "sql"), [(key, sql) for key, queries in FAULTS.items() for sql in queries])
def test_a_wrong_total_gets_no_figure(on_any_engine, key, sql):
    reviewed = on_any_engine(sql)
    assert isinstance(reviewed.outcome, ToolFailure)
    assert key in [finding.key.split()[0] for finding in reviewed.findings if finding.is_fault]


@pytest.mark.parametrize(
    ("sql", "rows"),
    [
        # Rows that are left out.
        ("SELECT sum(total), count(*) FROM orders", [(159, 5)]),
        ("WITH o AS (SELECT * FROM orders) SELECT max(total) FROM o", [(100,)]),
        ("SELECT order_id FROM orders ORDER BY total DESC LIMIT 1", [(1,)]),
        ("SELECT sum(unit_price * quantity) FROM order_items", [(159,)]),
        (
            f"SELECT genre, sum(unit_price * quantity) FROM {LINES} GROUP BY 1",
            [("Folk", 24), ("Jazz", 90), ("Rock", 45)],
        ),
        ("SELECT count(*) FROM orders WHERE status = 'cancelled'", [(1,)]),
        ("SELECT sum(total) FROM orders WHERE status = 'paid'", [(154,)]),
        ("SELECT count(*) FROM orders WHERE is_test = 1", [(1,)]),
        ("SELECT sum(total) FROM orders WHERE order_id = 5", [(900,)]),
        ("SELECT count(o.order_id) FROM stores s LEFT JOIN orders o USING (store_id) WHERE s.name = 'Alpha'", [(1,)]),
        (
            "SELECT (SELECT sum(total) FROM orders o WHERE o.store_id = s.store_id) FROM stores s",
            [(100,), (30,), (12,)],
        ),
        ("SELECT sum(x) FROM (SELECT total AS x FROM orders UNION ALL SELECT line_amount FROM export)", [(199,)]),
        # Keys that are empty or match nothing.
        (f"SELECT city, sum(total) FROM {STORES} GROUP BY city", [("Leeds", 100), ("York", 30), (None, 29)]),
        (f"SELECT sum(total) FROM {STORES} WHERE city <> 'York'", [(129,)]),
        (f"SELECT sum(total) FROM {STORES} WHERE city = 'York'", [(30,)]),
        (f"SELECT sum(total) FROM {STORES} WHERE stores.store_id IS NOT NULL", [(142,)]),
        ("SELECT sum(total) FROM orders LEFT JOIN stores USING (store_id) WHERE city NOT IN ('York')", [(129,)]),
        ("SELECT count(*) FROM orders WHERE store_id NOT IN (SELECT store_id FROM stores WHERE city = 'York')", [(4,)]),
        (f"SELECT round(100 * sum(if(city = 'York', total, 0)) / sum(total), 2) FROM {STORES}", [(18.87,)]),
        (
            "SELECT city, count(*) FROM stores JOIN orders USING (store_id) GROUP BY 1",
            [("Leeds", 1), ("York", 1), (None, 3)],
        ),
        (
            "SELECT name, sum(total) FROM stores s, orders o WHERE s.store_id = o.store_id AND total < 50 GROUP BY 1",
            [("Beta", 30), ("Gamma", 12), (None, 17)],
        ),
        (
            f"SELECT name, t FROM ({TOTALS.format('store_id')}) JOIN stores USING (store_id)",
            [("Alpha", 100), ("Beta", 30), ("Gamma", 12), (None, 12), (None, 5)],
        ),
        (f"SELECT name FROM {STORES} GROUP BY 1 ORDER BY count(*) DESC, sum(total) DESC LIMIT 1", [("Alpha",)]),
        (
            f"SELECT avg(t) FROM (SELECT name, sum(total) AS t FROM {STORES} WHERE total < 50 GROUP BY name) s",
            [(21,)],
        ),
        (
            "SELECT city, sum(total) FROM stores s, orders o WHERE s.store_id = o.store_id AND o.order_id = o.store_id "
            "GROUP BY 1",
            [("Leeds", 100), ("York", 30)],
        ),
        ("SELECT count(*) FROM stores s LEFT JOIN orders o ON o.total > 999 WHERE o.status <> 'x'", [(0,)]),
        ("SELECT count(*) FROM stores WHERE city <> 'unknown'", [(2,)]),
        # Sound ways with repeated amounts, levels, ratios and currencies.
        (
            "SELECT sum(total) FROM orders WHERE order_id IN (SELECT order_id FROM order_items WHERE product_id = 2)",
            [(135,)],
        ),
        (f"SELECT count(DISTINCT o.order_id), sum(quantity * price) FROM {LINES} WHERE genre = 'Rock'", [(3, 45)]),
        (f"SELECT count(p.product_id) FROM {LINES} WHERE p.name = 'Noon'", [(4,)]),
        ('SELECT sum(invoice_total) FROM (SELECT DISTINCT "Invoice No", invoice_total FROM export)', [(40,)]),
        ('SELECT avg(t) FROM (SELECT max(invoice_total) AS t FROM export GROUP BY "Invoice No")', [(20,)]),
        ("SELECT sum(invoice_total) FROM export WHERE branch = 'South'", [(10,)]),
        ('SELECT count(product), count(DISTINCT "Invoice No"), sum(line_amount) FROM export', [(3, 2, 40)]),
        (f"SELECT sum(stock) FROM ({LAST}) WHERE n = 1", [(130,)]),
        ("SELECT sum(s) FROM (SELECT arg_max(stock, day) AS s FROM inventory GROUP BY product)", [(130,)]),
        ("SELECT sum(stock) FROM inventory WHERE day = '2026-03-02'", [(150,)]),
        ("SELECT sum(CASE WHEN day = '2026-03-01' THEN stock ELSE 0 END) FROM inventory", [(150,)]),
        ("SELECT sum(stock) / count(DISTINCT day) FROM inventory", [(120,)]),
        ("SELECT avg(conversion_rate) FROM ads WHERE channel = 'Social'", [(10,)]),
        ('SELECT round(sum(signups) / sum(clicks), 1) AS "rate %" FROM ads', [(1.9,)]),
        ("SELECT currency, sum(amount) FROM payouts GROUP BY 1", [("JPY", 100000), ("USD", 150)]),
        ("SELECT sum(amount) FROM payouts WHERE payee = 'Ann'", [(150,)]),
        ("SELECT sum(amount * CASE currency WHEN 'JPY' THEN 0.01 ELSE 1 END) FROM payouts", [(1150,)]),
        ("SELECT sum(-amount) FROM bank WHERE amount < 0", [(820,)]),
        (
            "SELECT sum(amount) FILTER (amount > 0), sum(amount) FILTER (amount < 0), sum(amount) FROM bank",
            [(1000, -820, 180)],
        ),
        # A row that is the total of others.
        ("SELECT sum(visitors) FROM regions", [(69,)]),
        ("SELECT max(visitors) FROM regions", [(60,)]),
        ("SELECT region FROM regions WHERE visitors = (SELECT max(visitors) FROM regions)", [("West",)]),
        (
            "SELECT region, (SELECT sum(visitors) FROM regions) - sum(visitors) FROM regions GROUP BY 1",
            [("East", 55), ("West", 14)],
        ),
        ("SELECT region FROM regions GROUP BY 1 ORDER BY sum(visitors) DESC LIMIT 1", [("West",)]),
        ("SELECT sum(visitors) FROM regions WHERE region = 'All regions'", [(69,)]),
        ("SELECT sum(visitors) FROM regions WHERE region <> 'East'", [(55,)]),
    ],
)
def test_a_total_is_right_with_no_finding(on_any_engine, sql, rows):
    reviewed = on_any_engine(sql)
    assert [finding.advice for finding in reviewed.findings] == []
    found = [
        tuple(cell if cell is None or isinstance(cell, str) else float(cell) for cell in row)
        for row in reviewed.outcome.rows
    ]
    assert sorted(found, key=str) == sorted(
        (tuple(c if c is None or isinstance(c, str) else float(c) for c in row) for row in rows), key=str
    )


def test_cancelled_orders_of_several_lines_are_not_called_records(tmp_path):
    lines = [(f"A-{n}", "2026-03-01", item, len(item) + n, "paid") for n in range(8) for item in ("Tea", "Cake")]
    lines += [("A-9", "2026-03-02", item, 7, "cancelled") for item in ("Tea", "Cake", "Pie")]
    folder = make(tmp_path, {"sales": [("order_no", "day", "item", "amount", "status"), *lines]}).folder
    with QwenAssistant.open(folder, model="none", today=TODAY) as assistant:
        assert "Left out: 1 in sales, counted by order no (cancelled)." in assistant.ask("Total amount").text


def test_the_reply_says_how_many_rows_were_left_out_and_all_rows_keeps_them(review):
    assert (
        "Left out: 2 records of orders (cancelled 1, is_test 1)."
        in review("SELECT sum(total) FROM orders").outcome.notes
    )
    notes = review("SELECT sum(quantity) FROM order_items WHERE product_id = 1").outcome.notes
    assert any(note.startswith("Left out: 1 record of orders") for note in notes)
    february = review("SELECT sum(total) FROM orders WHERE order_date < '2026-03-01'").outcome
    assert "status" not in february.sql
    assert not any("Left out" in note for note in february.notes)
    assert review("SELECT sum(total) FROM orders", all_rows=True).outcome.rows == [(1066,)]
    assert len(review("SELECT * FROM orders").outcome.rows) == 7


@pytest.mark.parametrize(
    ("sql", "key"),
    [
        ("SELECT count(*) FROM export", "lines_counted"),
        ("SELECT arg_max(balance, day) FROM till", "last_row_by_chance"),
        ("SELECT sum(fare) FROM trips WHERE status <> 'cancelled'", "void_rows_kept"),
        ("SELECT avg(line_amount) FROM export", "lines_averaged"),
        ("SELECT payee, currency, sum(amount) FROM payouts GROUP BY 1, 2 ORDER BY 3 DESC LIMIT 1", "values_mixed"),
    ],
)
def test_what_may_be_meant_is_a_doubt(review, sql, key):
    (finding,) = (reviewed := review(sql)).findings
    assert (finding.key.split()[0], finding.is_fault) == (key, False)
    assert finding.remark in reviewed.outcome.notes


@pytest.mark.parametrize(
    ("sql", "has_a_total"),
    [
        ("SELECT product, sum(line_amount) FROM export GROUP BY 1", True),
        (f"SELECT product, sum(stock) FROM ({LAST}) WHERE n = 1 GROUP BY 1", True),
        ("SELECT product, sum(stock) FROM inventory WHERE day = '2026-03-01' GROUP BY 1", True),
        ("SELECT product, sum(line_amount) FROM export GROUP BY ROLLUP (product)", False),
        ("SELECT product, line_amount FROM export UNION ALL SELECT 'Total', sum(line_amount) FROM export", False),
        ("SELECT region, visitors FROM regions", False),
        ("SELECT day, sum(stock) FROM inventory GROUP BY 1", False),
        ("SELECT product, invoice_total FROM export", False),
        (f"SELECT genre, total FROM {LINES}", False),
    ],
)
def test_rows_are_added_up_in_derived_only_where_they_may_be(review, sql, has_a_total):
    assert any(figure.kind in ("total", "share") for figure in review(sql).outcome.derived) == has_a_total


def test_rows_with_no_key_stay_and_those_of_a_deleted_row_do_not(tmp_path):
    shops = "shop_id,city,is_deleted\n1,Leeds,0\n2,York,1"
    sales = "day,shop_id,amount\n2026-03-01,1,5\n2026-03-01,1,1\n2026-03-02,2,70\n2026-03-03,,900"
    with reviewing(make(tmp_path, {"shops": shops, "sales": sales}).folder) as review:
        found = review("SELECT city, sum(amount) FROM sales JOIN shops USING (shop_id) GROUP BY 1 ORDER BY 2").outcome
    assert found.rows == [("Leeds", 6), (None, 900)]


def test_a_list_of_every_store_keeps_the_sales_of_none(review):
    found = review(
        "SELECT name, sum(total) FROM stores LEFT JOIN orders USING (store_id) GROUP BY 1 ORDER BY 1"
    ).outcome
    assert found.rows == [("Alpha", 100), ("Beta", 30), ("Gamma", 12), (None, 17)]


def test_currencies_are_not_compared_in_derived(review):
    assert review("SELECT currency, sum(amount) FROM payouts GROUP BY 1").outcome.derived == []


def test_an_unsure_meaning_is_a_doubt_and_a_role_is_probed_in_its_own_rows(folder, tmp_path):
    copy = shutil.copytree(folder, tmp_path / "copy")
    catalog, settings = copy / "catalog.yaml", copy / "assistant.toml"
    catalog.write_text(catalog.read_text().replace("level: true", "level: true, unsure: true"))
    roles = """
[roles.owner]
[roles.clerk]
hidden_columns = ["orders.status", "orders.is_test", "ads.clicks"]
row_filters = {payouts = "currency = 'USD'"}
"""
    settings.write_text('default_role = "owner"\n' + settings.read_text() + roles)
    with reviewing(copy, "clerk") as review:
        assert [finding.is_fault for finding in review("SELECT sum(stock) FROM inventory").findings] == [False]
        assert review("SELECT sum(amount) FROM payouts").outcome.rows == [(150,)]
        for sql, said in [
            ("SELECT sum(total) FROM orders", "may be included"),
            ("SELECT avg(conversion_rate) FROM ads", "cannot see"),
        ]:
            told = str(review(sql))
            assert said in told
            assert not any(hidden in told for hidden in ("status", "is_test", "clicks"))
