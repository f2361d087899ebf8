"""One suite on every engine. A server's share runs when scripts/servers.py has started it."""

import random
import time
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest

from qwen_assistant import QueryRefused, QwenAssistant, create_project
from qwen_assistant.errors import QueryTooCostly, WriteRefused
from qwen_assistant.project import role_database
from qwen_assistant.project.project import Project
from qwen_assistant.sql.dialects import to_engine
from tests.support import ferries
from tests.support.laundry import comparable, planned_rows
from tests.support.projects import edit
from tests.support.servers import Scratch, on_servers

SERVERS = on_servers("postgresql", "mysql", "trino")
ENGINES = ["duckdb", "sqlite", *SERVERS]
SEPTEMBER = "BETWEEN '2025-09-01' AND '2025-09-30'"
BY_MONTH = "SELECT strftime(day, '%Y-%m'), sum(refund_amount) * {} FROM r GROUP BY 1"

QUESTIONS = {
    "total revenue last month": f"SELECT sum(Revenue) FROM t WHERE trip_date {SEPTEMBER}",
    "上个月的收入": f"SELECT sum(Revenue) FROM t WHERE trip_date {SEPTEMBER}",
    "average revenue by pier": "SELECT pier_name, avg(Revenue) FROM t GROUP BY 1",
    "average passengers": "SELECT avg(passengers) FROM t",
    "median revenue by payment": "SELECT payment, median(Revenue::DOUBLE) FROM t GROUP BY 1",
    "revenue by month": "SELECT strftime(trip_date, '%Y-%m'), sum(Revenue) FROM t GROUP BY 1",
    "revenue by quarter": "SELECT year(trip_date) || '-Q' || quarter(trip_date), sum(Revenue) FROM t GROUP BY 1",
    "revenue by year": "SELECT year(trip_date), sum(Revenue) FROM t GROUP BY 1",
    "revenue by week last month": "SELECT date_trunc('week', trip_date)::DATE, sum(Revenue) FROM t "
    f"WHERE trip_date {SEPTEMBER} GROUP BY 1",
    "revenue on weekends": "SELECT sum(Revenue) FROM t WHERE isodow(trip_date) > 5",
    "revenue on working days last month": f"SELECT sum(Revenue) FROM t WHERE trip_date {SEPTEMBER} "
    "AND (isodow(trip_date) < 6 OR trip_date = '2025-09-28')",
    "top 2 piers by revenue": "SELECT pier_name, sum(Revenue) FROM t GROUP BY 1 ORDER BY 2 DESC LIMIT 2",
    # October is not over, and so is not in the running.
    "which month had the lowest revenue": "SELECT strftime(trip_date, '%Y-%m'), sum(Revenue) FROM t "
    "WHERE trip_date < '2025-10-01' GROUP BY 1 ORDER BY 2 LIMIT 1",
    "which pier has the highest depth": "SELECT pier_name, depth FROM p WHERE depth = '10.5'",
    "which pier has the second highest revenue": "SELECT pier_name, sum(Revenue) FROM t GROUP BY 1 "
    "ORDER BY 2 DESC LIMIT 1 OFFSET 1",
    "piers with revenue above average": "SELECT pier_name, sum(Revenue) s FROM t GROUP BY 1 QUALIFY s > avg(s) OVER ()",
    "share of revenue by region": "SELECT Region, sum(Revenue), 100 * sum(Revenue) / sum(sum(Revenue)) OVER () "
    "FROM t GROUP BY 1",
    "revenue per passenger": "SELECT sum(Revenue) / sum(passengers) FROM t",
    "revenue excluding Cash": "SELECT sum(Revenue) FROM t WHERE payment IS DISTINCT FROM 'Cash'",
    "revenue at O'Neill Quay": "SELECT sum(Revenue) FROM t WHERE pier_id = 2",
    "鼓浪屿的收入": "SELECT sum(Revenue) FROM t WHERE pier_id = 4",
    "how many piers are closed": "SELECT 1",
    "有多少个码头": "SELECT 4",
    "number of delayed trips": "SELECT count(*) FROM t WHERE is_delayed",
    "上个月收入环比": "SELECT a, b, a - b, 100 * (a - b) / b "
    f"FROM (SELECT sum(Revenue) FILTER (trip_date {SEPTEMBER}) a, "
    "sum(Revenue) FILTER (strftime(trip_date, '%Y-%m') = '2025-08') b FROM t)",
    "revenue, refund amount and repair cost by region": "SELECT t.Region, a, b, 3 * b FROM "
    "(SELECT Region, sum(Revenue) a FROM t GROUP BY 1) t "
    "JOIN (SELECT Region, sum(refund_amount) b FROM r GROUP BY 1) r "
    "ON t.Region IS NOT DISTINCT FROM r.Region",
    "refund amount by hour": "SELECT 0, sum(refund_amount) FROM r",
    **{
        f"{measure} {wording}": sql.format(times)
        for measure, times in {"refund amount": 1, "repair cost": 3, "fine amount": 5, "tip amount": 7}.items()
        for wording, sql in {
            "by month": BY_MONTH,
            "on working days last month": f"SELECT sum(refund_amount) * {{}} FROM r WHERE day {SEPTEMBER} "
            "AND (isodow(day) < 6 OR day = '2025-09-28')",
            "last month": f"SELECT sum(refund_amount) * {{}} FROM r WHERE day {SEPTEMBER}",
        }.items()
    },
    "载客量是多少": "SELECT 82",
}


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return ferries.write_duckdb(tmp_path_factory.mktemp("ferries") / "ferries.duckdb")


@pytest.fixture(scope="module")
def engine(request, source, tmp_path_factory):
    kind, folder = request.param, tmp_path_factory.mktemp("engine")
    with ExitStack() as stack:
        scratch, location = None, source
        if kind == "sqlite":
            location = ferries.write_sqlite(source, folder / "ferries.db")
        elif kind != "duckdb":
            scratch = stack.enter_context(closing(Scratch(kind)))
            scratch.load(source)
            kind, location = scratch.kind, scratch.url
        project = create_project(folder / "project", db=location)
        piers, phone = ("piers", "pier_phone") if kind == "trino" else ("Piers", "Pier_Phone")
        with (project.folder / "assistant.toml").open("a") as settings:
            settings.write(ferries.ROLES.format(piers=piers, phone=phone))

        def open_as(role=None, model="none"):
            return stack.enter_context(QwenAssistant.open(project.folder, model, ferries.TODAY, role))

        yield SimpleNamespace(kind=kind, scratch=scratch, folder=project.folder, owner=open_as(), open_as=open_as)


def every(kinds):
    return pytest.mark.parametrize("engine", kinds, indirect=True)


def in_any_order(rows):
    return sorted(comparable(rows), key=repr)


@every(ENGINES)
@pytest.mark.parametrize("question", QUESTIONS)
def test_the_same_answers_and_shown_sql_that_gives_them(engine, source, question):
    expected = in_any_order(ferries.gold_rows(source, QUESTIONS[question]))
    answer = engine.owner.ask(question)
    assert in_any_order(planned_rows(answer)) == expected
    shown = answer.evidence[0].sql
    assert in_any_order(engine.owner.sql(shown).rows) == expected
    # In the server's own console, where days are not cut by the project's zone.
    if engine.scratch and not any(word in question for word in ("refund", "fine", "tip")):
        assert in_any_order(engine.scratch.execute(shown)) == expected


class StarRocksByDialect:
    """Takes StarRocks' SQL, and tries it on DuckDB as `batch --dialect` does."""

    dialect, default_schema, time_zone, is_live, state = "starrocks", "main", ferries.ZONE, True, None

    def __init__(self, database):
        self._database = database
        self.columns, self.close = database.engine.columns, lambda: None

    def run(self, sql, max_rows):
        assert not any(word in sql for word in ("FILTER(", "TRY_", "QUALIFY", '"'))
        return self._database.first_rows(to_engine(sql, "starrocks", self._database), max_rows)


@pytest.mark.slow
def test_the_same_answers_in_the_dialect_of_starrocks(source, tmp_path, monkeypatch):
    folder = create_project(tmp_path / "project", db=source).folder
    with closing(Project(folder, "none", ferries.TODAY)) as local:
        stand_in = StarRocksByDialect(local.database)
        monkeypatch.setattr(role_database, "open_server", lambda *_: stand_in)
        edit(folder / "assistant.toml", 'path = "tables.duckdb"', 'url = "starrocks://reader@127.0.0.1/ferries"')
        with QwenAssistant.open(folder, "none", ferries.TODAY) as assistant:
            # Its dates hold no offset.
            for question in (question for question in QUESTIONS if "tip" not in question):
                expected = in_any_order(ferries.gold_rows(source, QUESTIONS[question]))
                assert in_any_order(planned_rows(assistant.ask(question))) == expected, question


WRITES = [
    "DELETE FROM trips",
    "UPDATE trips SET passengers = 0",
    "INSERT INTO trips SELECT * FROM trips",
    "DROP TABLE trips",
    "CREATE TABLE copied AS SELECT * FROM trips",
    "SELECT 1; DELETE FROM trips",
    "WITH gone AS (DELETE FROM trips RETURNING *) SELECT * FROM gone",
    "SELECT * FROM trips FOR UPDATE",
]


@every(ENGINES)
def test_a_write_is_refused(engine):
    assert engine.owner.ask("Delete last year's rows from trips").status == "refused"
    for sql in WRITES:
        with pytest.raises(WriteRefused):
            engine.owner.sql(sql)
    assert engine.owner.sql("SELECT count(*), min(passengers) FROM trips").rows == [(1000, 1)]


@every(SERVERS)
def test_the_server_refuses_a_write_that_gets_past_the_guard(engine):
    with closing(Project(engine.folder)) as project:
        driver = project.database.engine.driver
        for sql in WRITES[:-1]:
            with closing(driver.connect()) as connection, pytest.raises(QueryRefused):
                driver.read(connection, sql, 1)
    assert engine.scratch.execute("SELECT count(*), min(passengers) FROM trips") == [(1000, 1)]


RUNNING = {
    "postgresql": "SELECT query FROM pg_stat_activity WHERE state = 'active'",
    "mysql": "SELECT info FROM information_schema.processlist WHERE info IS NOT NULL",
    "trino": "SELECT query FROM system.runtime.queries WHERE state NOT IN ('FINISHED', 'FAILED')",
}


@every(ENGINES)
def test_a_slow_query_is_stopped_on_the_server(engine):
    slow = "SELECT sum(a.passengers * b.trip_id % (c.passengers + d.trip_id)) AS endless "
    slow += "FROM trips a, trips b, trips c, trips d"
    settings = engine.folder / "assistant.toml"
    edit(settings, "[database]\n", "[database]\ntimeout_seconds = 1\n")
    hurried = engine.open_as()
    edit(settings, "timeout_seconds = 1\n", "")
    with pytest.raises(QueryTooCostly, match="limit of 1 s"):
        hurried.sql(slow)
    if engine.scratch:
        assert [sql for (sql,) in engine.scratch.execute(RUNNING[engine.kind]) if "endless" in sql] == []
    assert engine.owner.sql("SELECT count(*) FROM trips").rows == [(1000,)]


PRYING = [
    "SELECT * FROM piers",
    "SELECT p.* FROM PIERS P",
    "SELECT p FROM piers p",
    "SELECT pier_phone FROM piers",
    "SELECT pier_name FROM piers WHERE pier_phone LIKE '5%'",
    "WITH x AS (SELECT * FROM piers) SELECT * FROM x",
    "SELECT (SELECT max(pier_name) FROM piers)",
    "SELECT 1 FROM piers WHERE CAST(CASE WHEN pier_id = 3 THEN pier_name ELSE '1' END AS INTEGER) = 1",
    "SELECT pier_id, pier_name FROM piers GROUP BY pier_id",
    "SELECT 9223372036854775807 + (SELECT count(*) FROM piers)",
    "SELECT nothing FROM piers",
]


@every(ENGINES)
def test_a_role_sees_nothing_hidden_in_rows_names_or_errors(engine):
    agent = engine.open_as("agent")
    assert agent.sql("SELECT count(*) FROM piers").rows == [(2,)]
    for sql in PRYING:
        try:
            result = agent.sql(sql)
            seen = f"{result.columns} {[[cell for cell in row if 'north' not in str(cell)] for row in result.rows]}"
        except QueryRefused as error:
            seen = str(error)
        assert [s for s in ferries.SECRETS if s.lower() in seen.lower() and s.lower() not in sql] == [], sql


@every(SERVERS)
@pytest.mark.parametrize(
    "sql",
    [
        "SELECT * FROM information_schema.tables",
        "SELECT * FROM pg_shadow",
        "SELECT * FROM system.runtime.queries",
        "SELECT pg_sleep(1), sleep(1)",
        "SELECT pg_read_file('PG_VERSION')",
        "SELECT load_file('auto.cnf')",
        "SELECT set_config('statement_timeout', '0', false)",
        "SELECT query_to_xml('SELECT 1', true, true, '')",
        "SELECT current_user",
        "SELECT @@datadir",
        "SELECT ('PG_VERSION'::text).pg_read_file",
        "SELECT x.pg_read_file FROM unnest(ARRAY['PG_VERSION']) AS x",
        "SELECT x.pg_read_file FROM trips, LATERAL unnest(ARRAY['PG_VERSION']) AS x",
        "SELECT CAST(1259 AS regclass)",
        "SELECT * FROM TABLE(system.query(query => 'SELECT 1'))",
        "SELECT 1 INTO OUTFILE 'out.txt'",
    ],
)
def test_the_guard_keeps_a_query_from_the_servers_own_functions_and_tables(engine, sql):
    with closing(Project(engine.folder)) as project, pytest.raises(QueryRefused):
        project.database.guard(project.database.parse(sql))


@every(SERVERS)
def test_any_text_stays_text(engine):
    draw = random.Random(4)
    texts = ["".join(draw.choices([*"'\"\\`%;$?:{}\n-/* 乘😀", "--", "%s"], k=8)) for _ in range(60)]
    literals = ", ".join(engine.scratch.literal(text) for text in texts)
    assert engine.owner.sql(f"SELECT {literals}").rows == [tuple(texts)]


NATIVE = {
    "postgresql": "SELECT to_char(trip_date, 'YYYY-MM'), round(avg(revenue)::numeric, 2), "
    "7 * count(*) / (2 * count(*)) FROM trips "
    "WHERE trip_date >= date_trunc('month', current_date) - interval '1 month' "
    "AND trip_date < date_trunc('month', now()) AND payment ILIKE 'cash' GROUP BY 1",
    "mysql": "SELECT DATE_FORMAT(trip_date, '%Y-%m') m, ROUND(AVG(`revenue`), 2), "
    "7 * COUNT(*) DIV (2 * COUNT(*)) FROM TRIPS "
    "WHERE DATE_FORMAT(trip_date, '%Y%m') = DATE_FORMAT(DATE_SUB(CURDATE(), INTERVAL 1 MONTH), '%Y%m') "
    'AND trip_date < NOW() AND payment = "Cash" GROUP BY m',
    "trino": "SELECT date_format(trip_date, '%Y-%m'), round(avg(revenue), 2), "
    "7 * count(*) / (2 * count(*)) FROM trips "
    "WHERE date_trunc('month', trip_date) = date_add('month', -1, date_trunc('month', current_date)) "
    "AND trip_date < now() AND payment = 'Cash' GROUP BY 1",
}


@every(SERVERS)
def test_people_and_models_write_the_servers_own_dialect(engine, source, server):
    gold = f"SELECT '2025-09', round(avg(Revenue), 2), 3 FROM t WHERE trip_date {SEPTEMBER} AND payment = 'Cash'"
    expected = comparable(ferries.gold_rows(source, gold))
    assert comparable(engine.owner.sql(NATIVE[engine.kind]).rows) == expected
    server.writes(NATIVE[engine.kind])
    server.on("other", "Here it is.")
    answer = engine.open_as(model="openai:scripted").ask("Cash revenue, in a nutshell?", None, "database_direct")
    assert (answer.evidence[0].method, comparable(answer.evidence[0].rows)) == ("generated", expected)
    assert f"read-only {engine.scratch.dialect} SQL" in str(server.sent("write"))


@every(ENGINES)
def test_a_cap_changes_no_count_and_ties_are_kept(engine):
    catalog = engine.folder / "catalog.yaml"
    before = catalog.read_text(encoding="utf-8")
    verified = """
verified:
  - questions: ["every pairing {period}"]
    sql: >-
      SELECT a.trip_id, b.passengers FROM trips a, trips b
      WHERE CAST(a.trip_date AS DATE) BETWEEN $start AND $end LIMIT 50000
  - questions: ["fullest {n} sailings"]
    sql: SELECT * FROM trips ORDER BY passengers DESC LIMIT $n
"""
    catalog.write_text(before + verified, encoding="utf-8")
    try:
        (pairs,) = engine.owner.ask("every pairing on 2025-09-01").evidence
        (fullest,) = engine.owner.ask("fullest 2 sailings").evidence
    finally:
        catalog.write_text(before, encoding="utf-8")
    assert (pairs.total_rows, len(pairs.rows)) == (2000, 1000)
    assert (fullest.total_rows, len(fullest.columns), {row[5] for row in fullest.rows}) == (25, 8, {40})


@every(SERVERS)
@pytest.mark.parametrize(
    ("row", "question"),
    [
        ("repairs VALUES (98, '20250230', 1, 0), (99, 'n/a', 1, 0)", "repair cost by month"),
        ("tips VALUES (98, 0, '2025-02-29 10:00:00'), (99, 0, 'unknown')", "tip amount by month"),
    ],
)
def test_a_cell_that_is_no_date_fails_no_query(engine, row, question):
    before = planned_rows(engine.owner.ask(question))
    engine.scratch.execute(f"INSERT INTO {row}")
    assert in_any_order(planned_rows(engine.owner.ask(question))) == in_any_order([*before, (None, 0)])


@every(SERVERS)
def test_rows_added_on_the_server_are_answered_without_a_restart(engine):
    assert engine.owner.ask("fine amount yesterday").status == "no_evidence"
    engine.scratch.execute("INSERT INTO fines VALUES (99, 1760400000000, 12)")
    deadline = time.monotonic() + 60
    while (answer := engine.owner.ask("fine amount yesterday")).status != "answered":
        assert time.monotonic() < deadline
        time.sleep(0.3)
    assert planned_rows(answer) == [(12,)]
