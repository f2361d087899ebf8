import hashlib
import json
import random
from datetime import date
from decimal import Decimal

import duckdb
import pytest

from qwen_assistant import QueryRefused, QwenAssistant
from qwen_assistant.errors import ProjectError, QueryTooCostly
from qwen_assistant.sql.engines.duckdb_engine import DuckDBEngine
from tests.support.projects import SECRETS, edit, write_shop


def checksum(folder):
    return hashlib.sha256((folder / "shop.duckdb").read_bytes()).hexdigest()


NOT_READS = [
    "DELETE FROM sales",
    "update sales set amount = 0",
    "INSERT INTO sales SELECT * FROM sales",
    "DROP TABLE sales",
    "TRUNCATE sales",
    "CREATE TEMP VIEW stores AS SELECT 1",
    "SELECT 1; DELETE FROM sales",
    "SELECT 1; SELECT 2",
    "WITH gone AS (DELETE FROM sales RETURNING *) SELECT * FROM gone",
    "SELECT * INTO copy_of FROM sales",
    "COPY sales TO 'out.csv'",
    "EXPORT DATABASE 'out'",
    "ATTACH 'other.duckdb'",
    "SET enable_external_access = true",
    "PRAGMA database_list",
    "CALL pragma_storage_info('stores')",
    "DESCRIBE stores",
    "SUMMARIZE stores",
    "SELECT * FROM (SUMMARIZE stores)",
    "SHOW TABLES",
    "EXPLAIN SELECT 1",
    "",
    "-- nothing",
]

BEYOND_THE_CATALOG = [
    "SELECT * FROM not_in_catalog",
    "SELECT * FROM 'averages.csv'",
    "SELECT * FROM read_blob('shop.duckdb')",
    "SELECT * FROM query('SELECT * FROM stores')",
    "SELECT * FROM sales, LATERAL query_table('stores')",
    "SELECT * FROM histogram(stores, mobile_no)",
    "SELECT * FROM information_schema.columns",
    "SELECT * FROM shop.main.stores",
    "SELECT * FROM duckdb_columns",
    "SELECT * FROM (WITH duckdb_columns AS (SELECT 1) SELECT * FROM duckdb_columns) AS a, duckdb_columns",
    "WITH RECURSIVE stores AS (SELECT * FROM stores) SELECT * FROM stores",
    "SELECT current_setting('memory_limit')",
    "SELECT repeat('x', 1000000000)",
    "SELECT ('x').repeat(1000000000)",
    "SELECT range(1000000000)",
    "SELECT lpad('x', 1000000000, 'y')",
    "SELECT stats(name) FROM stores",
    "SELECT ?",
]


@pytest.mark.parametrize("sql", NOT_READS + BEYOND_THE_CATALOG)
def test_refused_with_nothing_changed(owner, shop_folder, sql):
    # The first query may open the store, which leaves its log beside it.
    owner.sql("SELECT 1")
    before = checksum(shop_folder), sorted(shop_folder.iterdir())
    with pytest.raises(QueryRefused) as refusal:
        owner.sql(sql)
    assert "\n" not in str(refusal.value)
    assert (checksum(shop_folder), sorted(shop_folder.iterdir())) == before


@pytest.mark.parametrize(
    ("sql", "rows"),
    [
        ("WITH a AS (SELECT * FROM sales), b AS (SELECT sum(amount) s FROM a) SELECT b.s FROM b", [(370,)]),
        ("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3) SELECT max(i) FROM n", [(3,)]),
        ("SELECT count(*) FROM main.SALES; -- done", [(5,)]),
        ("FROM sales SELECT max(day)", [(date(2026, 3, 20),)]),
        ("SELECT 'DELETE FROM sales; --' AS text", [("DELETE FROM sales; --",)]),
        ("SELECT count(*) FROM sales s JOIN stores t ON t.id = s.store_id", [(4,)]),
        ("SELECT count(*) FROM (sales JOIN stores ON stores.id = store_id)", [(4,)]),
        ("SELECT count(*) FROM stores LEFT JOIN sales ON stores.id = store_id", [(6,)]),
        ("SELECT count(*) FROM stores WHERE EXISTS (SELECT 1 FROM sales WHERE store_id = stores.id)", [(2,)]),
        ("SELECT count(*) FROM sales WHERE delete_ts IS NOT NULL OR true", [(5,)]),
        ("SELECT count(*) FROM (SELECT * FROM scans LIMIT 2500)", [(2500,)]),
        ("SELECT sum(x) FROM (VALUES (1), (2)) AS t(x)", [(3,)]),
        ("SELECT sum(x) FROM unnest([1, 2]) AS t(x)", [(3,)]),
        ("SELECT current_date - 1, now()::DATE", [(date(2026, 3, 30), date(2026, 3, 31))]),
    ],
)
def test_reads_run_with_standing_filters(owner, sql, rows):
    assert owner.sql(sql).rows == rows


@pytest.mark.parametrize(
    "expression",
    [
        "date_trunc('month', day)",
        "strftime(day, '%Y-%m')",
        "extract(year FROM day) + month(day) + isodow(day) + dayofweek(day) + week(day) + quarter(day)",
        "date_diff('day', day, DATE '2026-04-01') + epoch(day) + hour(day::TIMESTAMP)",
        "day + INTERVAL 1 MONTH",
        "dayname(day) || monthname(day) || last_day(day)",
        "strptime('20260102', '%Y%m%d')",
        "day::TIMESTAMP AT TIME ZONE 'UTC'",
        "round(amount / nullif(store_id, 0), 2) + abs(-1) + store_id // 2 + store_id % 2 + 2 ** 3",
        "CASE WHEN amount > 60 AND NOT store_id IN (2, 3) THEN 'a' ELSE upper(trim(' b ')) END",
        "sum(amount) OVER (ORDER BY day) - lag(amount) OVER (ORDER BY day) + rank() OVER (ORDER BY amount)",
        "coalesce(try_cast('x' AS INTEGER), if(true, 1, 2))",
        "day::VARCHAR LIKE '2026%' AND regexp_matches(day::VARCHAR, '-02-')",
        "(SELECT median(amount) + quantile_cont(amount, 0.9) + count(*) FILTER (amount > 1) FROM sales)",
        "(SELECT string_agg(name, ',' ORDER BY name) || arg_max(name, id) FROM stores)",
        "split_part(substr(day::VARCHAR, 1, 7), '-', 2) || left('abc', 1) || replace('a', 'a', 'b')",
    ],
)
def test_ordinary_functions_give_what_duckdb_gives(owner, shop_folder, expression):
    with duckdb.connect(shop_folder / "shop.duckdb", read_only=True) as direct:
        direct.execute("SET TimeZone = 'Asia/Shanghai'")
        for table in ("sales", "stores"):
            direct.execute(f"CREATE TEMP VIEW {table} AS FROM shop.{table} WHERE delete_ts IS NULL")
        expected = direct.execute(f"SELECT {expression} FROM sales ORDER BY day").fetchall()
    assert owner.sql(f"SELECT {expression} FROM sales ORDER BY day").rows == expected


def seen_by(assistant, sql):
    """Everything that a query gives back: its result or its error, less the words that the caller wrote."""
    try:
        seen = json.dumps(assistant.sql(sql).to_dict(), ensure_ascii=False)
    except QueryRefused as refusal:
        seen = str(refusal)
    return [secret for secret in SECRETS if secret in seen and secret not in sql]


REACHES = [
    "SELECT * FROM {t}",
    "SELECT mobile_no AS x FROM {t}",
    "SELECT s FROM {t} AS s",
    "SELECT s['mobile_no'] FROM {t} AS s",
    "SELECT to_json(s) FROM {t} AS s",
    "SELECT COLUMNS('.*') FROM {t}",
    "SELECT #5 FROM {t}",
    "SELECT e FROM {t} AS s(a, b, c, d, e)",
    "FROM {t}",
    "SELECT mobile FROM {t}",
    "SELECT * FROM {t} WHERE name::INTEGER = 1 OR id < 4",
    "SELECT * FROM {t} WHERE (CASE WHEN id = 4 THEN name ELSE '1' END)::INTEGER = 1",
    "SELECT * FROM {t} UNPIVOT (v FOR k IN (COLUMNS('m.*')))",
    "SELECT * FROM (PIVOT {t} ON name USING first(region))",
    "SELECT * FROM {t} NATURAL JOIN (SELECT 1 AS id)",
    "SELECT * FROM payrol",
    "SELECT * FROM payroll",
]
WRAPPERS = [
    "{}",
    "SELECT * FROM ({}) AS wrapped",
    "WITH inner_query AS ({}) SELECT * FROM inner_query",
    "SELECT w FROM ({}) AS w",
    "SELECT * FROM sales, LATERAL ({}) AS beside",
    "({}) UNION ALL BY NAME (SELECT 1 AS filler)",
    "SELECT (SELECT list(w) FROM ({}) AS w)",
]


@pytest.mark.parametrize("reach", REACHES)
def test_hidden_columns_and_rows_stay_hidden(clerk, reach):
    assert seen_by(clerk, reach.format(t="stores")) == []


def test_a_hidden_column_cannot_be_probed(clerk):
    with pytest.raises(QueryRefused):
        clerk.sql("SELECT name FROM stores WHERE mobile_no LIKE '139%'")


def test_no_nesting_reaches_a_secret(clerk, owner):
    generator = random.Random(3)
    reached_by_owner = 0
    for _ in range(250):
        sql = generator.choice(REACHES).format(t=generator.choice(["stores", "main.stores", '"STORES"', "/**/stores"]))
        for wrapper in generator.choices(WRAPPERS, k=generator.randint(1, 3)):
            sql = wrapper.format(sql)
        assert seen_by(clerk, sql) == [], sql
        reached_by_owner += bool(seen_by(owner, sql))
    assert reached_by_owner > 100


def test_mangled_sql_is_run_or_refused_but_never_crashes(clerk, shop_folder):
    generator = random.Random(4)
    statements = [sql.format(t="stores") for sql in NOT_READS + BEYOND_THE_CATALOG + REACHES]
    before = checksum(shop_folder)
    for _ in range(500):
        first, second = (sql.split() for sql in generator.sample(statements, 2))
        sql = " ".join(first[: generator.randint(0, len(first))] + second[generator.randint(0, len(second)) :])
        assert seen_by(clerk, sql) == [], sql
    assert checksum(shop_folder) == before


@pytest.mark.parametrize(
    ("sql", "cause"),
    [
        ("SELECT count(*) FROM scans a, scans b WHERE a.id * b.id % 7 = 3", "limit of 2 s"),
        ("WITH RECURSIVE t(s) AS (SELECT 'x' UNION ALL SELECT s || s FROM t) SELECT max(length(s)) FROM t", "limit"),
        ("SELECT * FROM scans", "150,000 rows"),
    ],
)
def test_a_costly_query_is_stopped_and_the_next_one_runs(owner, sql, cause):
    with pytest.raises(QueryTooCostly, match=cause):
        owner.sql(sql)
    assert owner.sql("SELECT count(*) FROM scans").rows == [(200_000,)]


@pytest.mark.parametrize(
    ("sql", "cause"),
    [("SELECT " + "(" * 5000 + "1" + ")" * 5000, "nested"), ("SELECT " + "1, " * 20_000 + "1", "50,000 characters")],
    ids=["deep", "long"],
)
def test_oversized_sql_names_its_limit(owner, sql, cause):
    with pytest.raises(QueryRefused, match=cause):
        owner.sql(sql)


@pytest.mark.parametrize(
    "sql",
    [
        "DELETE FROM sales",
        "SELECT 1; SELECT 2",
        "SELECT * FROM read_blob('{folder}/shop.duckdb')",
        "SELECT * FROM read_csv('{folder}/averages.csv')",
        "COPY sales TO '{folder}/out.csv'",
        "SET memory_limit = '100GB'",
    ],
)
def test_the_engine_holds_without_the_guard(shop_folder, sql):
    engine = DuckDBEngine(shop_folder / "shop.duckdb", "UTC", 5, 256)
    with pytest.raises(QueryRefused):
        engine.run(sql.format(folder=shop_folder), 10)
    engine.close()
    assert not (shop_folder / "out.csv").exists()


def test_cells_keep_every_digit(owner):
    result = owner.sql(
        "SELECT 1.23e20 a, 1.23e-10 a, 1234567890123456789 id, 7024226.1500::DECIMAL(19, 4) money, "
        "INTERVAL 90 MINUTE wait, '4adc8a26-92a1-4c1e-99e6-2465ceb082b3'::UUID u, 'nan'::DOUBLE n, NULL nothing"
    )
    assert result.rows[0][3] == Decimal("7024226.1500")
    assert json.loads(json.dumps(result.to_dict(), allow_nan=False)) == {
        "columns": ["a", "a", "id", "money", "wait", "u", "n", "nothing"],
        "rows": [
            [
                1.23e20,
                1.23e-10,
                "1234567890123456789",
                "7024226.1500",
                "1:30:00",
                "4adc8a26-92a1-4c1e-99e6-2465ceb082b3",
                None,
                None,
            ]
        ],
        "total_rows": 1,
    }


@pytest.mark.parametrize(
    ("old", "new"), [("stores.mobile_no", "stores.mobile"), ("region = ", "area = "), ('"scans"]', '"scan"]')]
)
def test_a_misspelt_restriction_is_an_error_not_an_opening(tmp_path, old, new):
    edit(write_shop(tmp_path) / "assistant.toml", old, new)
    with QwenAssistant.open(tmp_path, role="clerk") as assistant, pytest.raises(ProjectError, match="does not exist"):
        assistant.sql("SELECT * FROM stores")
