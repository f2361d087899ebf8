"""Linking a project to a server: URLs, passwords, drafts, its own types, and losing the connection."""

import socket
import stat
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import replace
from datetime import date, datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest
import yaml
from sqlglot import exp

from qwen_assistant import QueryRefused, QwenAssistant, create_project
from qwen_assistant.cli.main import run
from qwen_assistant.errors import DatabaseUnreachable, UsageError
from qwen_assistant.ingest.servers import profiler
from qwen_assistant.ingest.servers.folded_names import spelt_out
from qwen_assistant.project.project import Project
from qwen_assistant.sql.catalog.entries import Column
from qwen_assistant.sql.catalog.stored_dates import as_moment
from qwen_assistant.sql.engines import mysql, postgresql
from qwen_assistant.sql.engines.address import PASSWORD_VARIABLE, read_address
from qwen_assistant.sql.engines.stored_types import portable_type
from qwen_assistant.sql.hints import QuestionHints
from qwen_assistant.sql.review.passes import ReviewingQueryRunner
from tests.support.laundry import planned_rows
from tests.support.projects import TODAY, edit, write_shop
from tests.support.servers import Scratch, on_servers

SALES = ("CREATE TABLE sales (amount INTEGER)", "INSERT INTO sales VALUES (3), (4)")


@pytest.fixture
def scratch(request):
    with closing(Scratch(request.param)) as schema:
        yield schema


def on(*kinds):
    return pytest.mark.parametrize("scratch", on_servers(*kinds), indirect=True)


def catalog_of(project):
    return yaml.safe_load((project.folder / "catalog.yaml").read_text(encoding="utf-8"))["tables"]


def opened(project):
    return QwenAssistant.open(project, "none", TODAY)


@pytest.mark.parametrize(
    ("url", "shown", "password"),
    [
        ("postgres://ann:p@ss:w/o#r?d@db.example/shop", "postgresql://ann@db.example:5432/shop", "p@ss:w/o#r?d"),
        ("mysql+pymysql://ann:p%40ss%25@[::1]:3307/店", "mysql://ann@[::1]:3307/%E5%BA%97", "p@ss%"),
        ("starrocks://ann@corp:100%@db/shop", "starrocks://ann%40corp@db:9030/shop", "100%"),
        (
            "jdbc:postgresql://db/a?user=ann&password=a@b&sslmode=require",
            "postgresql://ann@db:5432/a?sslmode=require",
            "a@b",
        ),
        ("mariadb://db/shop", "mysql://db:3306/shop", None),
        ("trino://db/hive/sales", "trino://db:8080/hive/sales", None),
    ],
)
def test_a_url_is_read_as_people_paste_it(url, shown, password):
    address = read_address(url)
    assert (str(address), address.password) == (shown, password)
    assert read_address(shown) == replace(address, password=None)


@pytest.mark.parametrize(
    ("sources", "cause"),
    [
        (["oracle://ann:hunter2@127.0.0.1/shop"], "must begin with one of: postgresql://"),
        (["mysql://ann:hunter2@127.0.0.1"], "must have /database"),
        (["trino://ann:hunter2@127.0.0.1/hive"], "must have /catalog/schema"),
        (["mysql://ann:hunter2@127.0.0.1:99999/shop"], "cannot be read"),
        (["mysql://ann:hunter2@127.0.0.1:1/shop?init_command=x"], "no option 'init_command'"),
        (["mysql://ann:hunter2@127.0.0.1:1/shop", "sales.csv"], "must be the only --db"),
    ],
)
def test_a_wrong_url_is_refused_without_its_password(tmp_path, sources, cause):
    with pytest.raises(UsageError, match=cause) as refusal:
        create_project(tmp_path / "project", db=sources)
    assert "hunter2" not in str(refusal.value)
    assert not (tmp_path / "project").exists()


@pytest.mark.parametrize(
    ("dialect", "native", "expected"),
    [
        ("postgres", "numeric", "DECIMAL(38,10)"),
        ("postgres", "timestamp(3) with time zone", "TIMESTAMP WITH TIME ZONE"),
        ("postgres", "integer[]", "BLOB"),
        ("postgres", "tsvector", "BLOB"),
        ("mysql", "int(10) unsigned zerofill", "BIGINT"),
        ("mysql", "enum('a','b')", "VARCHAR"),
        ("starrocks", "decimal64(12,2)", "DECIMAL(12,2)"),
        ("starrocks", "largeint", "HUGEINT"),
        ("trino", "real", "FLOAT"),
    ],
)
def test_types_go_by_duckdbs_names(dialect, native, expected):
    assert portable_type(native, dialect) == expected


@pytest.mark.parametrize(
    ("name", "words"),
    [
        *(
            ("unitprice", "unit price"),
            ("dateofbirth", "date of birth"),
            ("custid", "cust id"),
            ("userid", "user id"),
            ("isactive", "is active"),
        ),
        *(("percentage", ""), ("passengers", ""), ("valid", ""), ("unit_price", ""), ("xqzvw", "")),
    ],
)
def test_a_name_folded_to_lower_case_gets_its_words_back(name, words):
    assert spelt_out(name) == words


@pytest.fixture
def closed_port():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        yield unused.getsockname()[1]


@pytest.mark.parametrize("url", ["postgresql://{}/a", "mysql://{}/a", "starrocks://{}/a", "trino://{}/a/b"])
def test_documents_answer_while_the_server_is_down(tmp_path, closed_port, url, caplog):
    folder = write_shop(tmp_path)
    edit(
        folder / "assistant.toml", 'path = "shop.duckdb"', f'url = "{url.format(f"a:hunter2@127.0.0.1:{closed_port}")}"'
    )
    with opened(folder) as assistant:
        assert "30 days" in assistant.ask("Can books be returned?").text
        answer = assistant.ask("What was the revenue last month?")
        with pytest.raises(DatabaseUnreachable, match=f"{closed_port}/a.* cannot be reached: .*refused") as error:
            assistant.sql("SELECT 1")
    assert (answer.status, "cannot be reached" in answer.text) == ("failed", True)
    assert "hunter2" not in f"{error.value} {answer.to_dict()} {caplog.text}"


@on("postgresql", "mysql")
def test_the_password_is_kept_apart_and_never_printed(scratch, tmp_path, capsys, monkeypatch):
    user, password = f"{scratch.name}_user", " a@b:c/d#${HOME}'\\ "
    account = {
        "postgresql": f"CREATE USER {user} PASSWORD {scratch.literal(password)}",
        "mysql": f"CREATE USER {user} IDENTIFIED BY {scratch.literal(password)}",
    }
    scratch.execute(
        *SALES, "CREATE TABLE pay (wage INTEGER)", account[scratch.kind], f"GRANT SELECT ON sales TO {user}"
    )
    url = str(replace(scratch.address, user=user)).replace("@", f":{password}@")
    folder = tmp_path / "project"
    assert run(["init", str(folder), "--db", url]) == 0
    assert run(["sql", "SELECT sum(amount) AS total FROM sales", "--json", "--project", str(folder)]) == 0
    assert run(["sql", "SELECT * FROM pay", "--project", str(folder)]) == 1
    monkeypatch.setenv(PASSWORD_VARIABLE, "a@b:wrong")
    assert run(["sql", "SELECT 1", "--project", str(folder)]) == 1
    out, err = capsys.readouterr()
    assert "sales: 2 rows" in out and "[[7]]" in "".join(out.split())
    assert "Unknown table pay" in err and f"Check {PASSWORD_VARIABLE}" in err
    assert "a@b" not in out + err
    assert [file.name for file in folder.rglob("*") if file.is_file() and b"a@b" in file.read_bytes()] == [".env"]
    assert stat.S_IMODE((folder / ".env").stat().st_mode) == 0o600


@on("postgresql", "mysql")
def test_opening_a_project_does_not_prolong_what_is_known_of_its_server(scratch, tmp_path):
    scratch.execute(*SALES)
    project = create_project(tmp_path / "project", db=scratch.url)
    edit(project.folder / "assistant.toml", "[database]\n", "[database]\nrefresh_seconds = 600\n")
    (lease,) = project.folder.rglob("lease")
    before = lease.read_text()
    with opened(project) as assistant:
        assert assistant.sql("SELECT sum(amount) FROM sales").rows == [(7,)]
    assert lease.read_text() == before


@on("postgresql", "mysql")
def test_declared_keys_are_drafted(scratch, tmp_path):
    scratch.execute(
        "CREATE TABLE people (ref INTEGER PRIMARY KEY)",
        "CREATE TABLE loans (a INTEGER, b INTEGER, borrower INTEGER, PRIMARY KEY (b, a), "
        "FOREIGN KEY (borrower) REFERENCES people (ref))",
        "CREATE VIEW open_loans AS SELECT a FROM loans",
    )
    tables = catalog_of(create_project(tmp_path / "project", db=scratch.url))
    assert (tables["loans"]["primary_key"], tables["loans"]["columns"]["borrower"]) == (
        ["b", "a"],
        {"references": "people.ref"},
    )
    assert "description" not in tables["open_loans"]
    scratch.execute("ALTER TABLE people ADD age INTEGER", "INSERT INTO people VALUES (1, 30)")
    with opened(tmp_path / "project") as assistant:
        assert assistant.sql("SELECT p.age, count(*) FROM people p GROUP BY p.ref").rows == [(30, 1)]


@on("postgresql", "mysql", "trino")
def test_what_a_sample_cannot_show_is_asked_of_the_server(scratch, tmp_path, monkeypatch):
    monkeypatch.setattr(profiler, "SAMPLE_ROWS", 5)
    scratch.execute(
        "CREATE TABLE customers (customer_id INTEGER, is_deleted BOOLEAN)",
        f"INSERT INTO customers VALUES {', '.join(f'({n}, {n < 8})' for n in range(1, 21))}",
        "CREATE TABLE orders (order_id INTEGER, customer_id INTEGER)",
        f"INSERT INTO orders VALUES {', '.join(f'({min(n, 7)}, {20 - n % 3})' for n in range(1, 9))}",
    )
    project = create_project(tmp_path / "project", db=scratch.url)
    tables = catalog_of(project)
    assert project.tables == {"customers": 20, "orders": 8}
    assert (tables["customers"]["primary_key"], "primary_key" in tables["orders"]) == (["customer_id"], False)
    assert tables["orders"]["columns"]["customer_id"]["references"] == "customers.customer_id"
    with opened(project) as assistant:
        assert planned_rows(assistant.ask("how many customers")) == [(13,)]


@on("postgresql")
def test_postgresql_schemas_and_types(scratch, tmp_path):
    scratch.execute(
        *SALES,
        "CREATE SCHEMA archive; CREATE TABLE archive.sales AS SELECT 50 AS amount",
        "CREATE TYPE tier AS ENUM ('Gold', 'Silver'); CREATE DOMAIN weight AS REAL",
        'CREATE TABLE archive."Gifts" (tier tier, price MONEY, weight weight, town CHAR(9), sent DATE, tags TEXT[]) '
        "PARTITION BY LIST (tier)",
        'CREATE TABLE all_gifts PARTITION OF archive."Gifts" DEFAULT',
        "INSERT INTO archive.\"Gifts\" VALUES ('Gold', 1200.50, 16777216, 'York', 'infinity', '{a}'), "
        "('Silver', 1, 1, 'York', '2026-03-30', NULL)",
        "CREATE VIEW broken AS SELECT 1 / (amount - 3) AS ratio FROM sales",
    )
    project = create_project(tmp_path / "project", db=scratch.url)
    assert project.tables == {"sales": 2, "archive_sales": 1, "Gifts": 2}
    assert "Skipped broken: division by zero" in project.notes
    with opened(project) as assistant:
        for sql in ("SELECT archive.sales.amount FROM archive.sales", "SELECT amount FROM archive_sales"):
            assert assistant.sql(sql).rows == [(50,)]
        assert assistant.sql("SELECT * FROM gifts WHERE price > 5").rows == [
            ("Gold", Decimal("1200.50"), 16777216, "York", date.max, ["a"])
        ]
        assert planned_rows(assistant.ask("average price of gifts")) == [(600.75,)]
        assert planned_rows(assistant.ask("how many gifts are Gold")) == [(1,)]
        answer = assistant.ask("total weight of gifts in York")
        assert planned_rows(answer) == scratch.execute(answer.evidence[0].sql) == [(16777217,)]
    narrowed = create_project(tmp_path / "narrowed", db=f"{scratch.url}?schema=archive")
    assert narrowed.tables == {"sales": 1, "Gifts": 2}


@on("mysql")
def test_mysql_types_modes_and_hints(scratch, tmp_path):
    scratch.execute(
        "SET sql_mode = ''",
        "CREATE TABLE gifts (note TEXT, tier ENUM('Gold', 'Silver'), cost INT UNSIGNED, day DATE, deleted BIT(1))",
        "INSERT INTO gifts VALUES ('Mug', 'Gold', 5, '0000-00-00', 0), ('Pen', 'Gold', 7, '2026-03-30', 0), "
        "('Cap', 'Silver', 90, '2026-03-30', 1)",
    )
    with opened(create_project(tmp_path / "project", db=scratch.url)) as assistant:
        assert planned_rows(assistant.ask("total cost for Gold")) == [(12,)]
        assert planned_rows(assistant.ask("total cost yesterday")) == [(7,)]
        assert assistant.sql("SELECT cost - 6, day FROM gifts").rows == [(-1, None), (1, date(2026, 3, 30))]
        for loose in ("SELECT note, max(cost) FROM gifts", "SELECT note, max(cost) FROM gifts GROUP BY day"):
            with pytest.raises(QueryRefused, match="GROUP BY"):
                assistant.sql(loose)
        assert assistant.sql("SELECT cost FROM gifts WHERE note REGEXP '^M'").rows == [(5,)]
        rolled_up = assistant.sql("SELECT note, sum(cost) FROM gifts GROUP BY ROLLUP (note)")
        assert rolled_up.rows == [("Mug", 5), ("Pen", 7), (None, 12)]
        with pytest.raises(QueryRefused, match="not allowed"):
            assistant.sql("SELECT /*+ MAX_EXECUTION_TIME(0) */ cost FROM gifts")


@on("mysql")
def test_an_offset_in_text_moves_the_time_into_the_projects_zone(scratch, tmp_path):
    stamps = {
        "2026-03-29T20:00:00Z": "2026-03-30 04:00:00",
        "2026-03-29 20:00:00.250-05:30": "2026-03-30 09:30:00",
        "2026-03-29T20:00+0900": "2026-03-29 19:00:00",
        "2026-03-29 20:00:00 -01": "2026-03-30 05:00:00",
        "2026-03-29 20:00:00": "2026-03-29 20:00:00",
        "2045-03-29T20:00:00Z": "2045-03-30 04:00:00",
        "1965-03-29T20:00:00-05:00": "1965-03-30 09:00:00",
        "2026-02-30T20:00:00Z": "None",
    }
    scratch.execute("CREATE TABLE calls (n INT, at TEXT)")
    scratch.execute(*(f"INSERT INTO calls VALUES ({n}, '{stamp}')" for n, stamp in enumerate(stamps)))
    folder = create_project(tmp_path / "project", db=scratch.url, time_zone="Asia/Shanghai").folder
    with closing(Project(folder)) as project:
        moment = as_moment(exp.column("at"), Column(type="VARCHAR"))
        rows = project.database.all_rows(project.database.text(exp.select(moment).from_("calls").order_by("n"))).rows
    assert [str(moment) for (moment,) in rows] == list(stamps.values())


@on("mysql")
def test_times_follow_daylight_saving_without_time_zone_tables(scratch, tmp_path):
    zone = ZoneInfo("America/New_York")
    # Either side of midnight in each season, and of each change of the clocks.
    stamps = ("2025-01-15 04:30", "2025-07-15 04:30", "2025-03-09 06:59:59", "2025-03-09 07:00", "2025-11-02 05:59:59")
    moments = [datetime.fromisoformat(f"{stamp}Z") for stamp in (*stamps, "2025-11-02 07:00")]
    far = [datetime.fromisoformat(f"{stamp}Z") for stamp in ("1965-07-01 12:00", "2045-07-01 12:00")]
    scratch.execute(
        "CREATE TABLE calls (n INT, called_at TIMESTAMP NULL, amount INT)",
        "CREATE TABLE plans (n INT, due BIGINT)",
        *(f"INSERT INTO calls VALUES ({n}, {scratch.literal(at)}, {10**n})" for n, at in enumerate(moments)),
        *(f"INSERT INTO plans VALUES ({n}, {at.timestamp()})" for n, at in enumerate(moments + far)),
    )
    local = [at.astimezone(zone).replace(tzinfo=None) for at in moments + far]
    with opened(create_project(tmp_path / "project", db=scratch.url, time_zone=zone.key)) as assistant:
        calls = assistant.sql("SELECT called_at, UNIX_TIMESTAMP(called_at) FROM calls ORDER BY n")
        assert calls.rows == [(own, at.timestamp()) for own, at in zip(local, moments, strict=False)]
        assert len(calls.columns[1]) < 40
        assert [at for (at,) in assistant.sql("SELECT FROM_UNIXTIME(due) FROM plans ORDER BY n").rows] == local
        by_year = "SELECT FROM_UNIXTIME(due, '%Y'), count(*) FROM plans GROUP BY FROM_UNIXTIME(due, '%Y') ORDER BY 1"
        assert assistant.sql(by_year).rows == [("1965", 1), ("2025", 6), ("2045", 1)]
        assert planned_rows(assistant.ask("total amount on 2025-01-14")) == [(1,)]
        assert planned_rows(assistant.ask("total amount on 2025-07-15")) == [(10,)]
        assert len(planned_rows(assistant.ask("total amount by month"))) >= 4


@on("postgresql", "mysql")
@pytest.mark.parametrize(
    ("first", "later", "rule", "expected"),
    [
        ("('cancelled', 50)", "('void', 700)", {}, 7),
        ("('shipped', 50)", "('Cancelled', 700), ('failed', 9000)", {}, 57),
        ("('shipped', 50)", "('refunded', -3)", {}, 54),
        ("('cancelled', 50)", "('void', 700)", {"kept": ["void"]}, 707),
        ("('cancelled', 50)", "('void', 700)", {"left_out": []}, 757),
    ],
)
def test_a_status_that_appears_later_is_left_out_as_in_a_draft(scratch, tmp_path, first, later, rule, expected):
    scratch.execute("CREATE TABLE orders (status TEXT, amount INTEGER)")
    scratch.execute(f"INSERT INTO orders VALUES ('paid', 3), ('paid', 4), {first}")
    project = create_project(tmp_path / "project", db=scratch.url)
    tables = catalog_of(project)
    if rule:
        tables["orders"]["columns"]["status"] |= rule
        (project.folder / "catalog.yaml").write_text(yaml.safe_dump({"version": 2, "tables": tables}), encoding="utf-8")
    scratch.execute(f"INSERT INTO orders VALUES {later}")
    with opened(project) as assistant:
        assert planned_rows(assistant.ask("total amount")) == [(expected,)]
    assert catalog_of(project) == tables


class Relay:
    """Stands between a project and its server, to cut or freeze their connections."""

    def __init__(self, address):
        self._target = (address.host, address.port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.lines = []
        self.is_frozen = False
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        for line in self.lines:
            with suppress(OSError), line:
                line.shutdown(socket.SHUT_RDWR)

    def close(self):
        self._listener.close()
        self.cut()

    def _accept(self):
        with suppress(OSError):
            while True:
                ends = (self._listener.accept()[0], socket.create_connection(self._target))
                self.lines += ends
                for pair in (ends, ends[::-1]):
                    threading.Thread(target=self._carry, args=pair, daemon=True).start()

    def _carry(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                if not self.is_frozen:
                    sink.sendall(data)


@on("postgresql", "mysql", "trino")
def test_connections_are_pooled_and_recover(scratch, tmp_path):
    scratch.execute(*SALES)
    with closing(Relay(scratch.address)) as relay:
        project = create_project(tmp_path / "project", db=scratch.url)
        edit(project.folder / "assistant.toml", f":{scratch.address.port}/", f":{relay.port}/")
        edit(project.folder / "assistant.toml", "[database]\n", "[database]\nrefresh_seconds = 600\n")
        with opened(project) as assistant, ThreadPoolExecutor(8) as threads:

            def total_plus(n):
                return assistant.sql(f"SELECT sum(amount) + {n} FROM sales").rows[0][0]

            assert list(threads.map(total_plus, range(24))) == list(range(7, 31))
            # Two sockets a connection: four for questions, and one that listed the tables.
            assert len(relay.lines) <= 10
            relay.cut()
            assert list(threads.map(total_plus, range(8))) == list(range(7, 15))


@on("postgresql", "mysql")
def test_a_frozen_server_is_given_up_on(scratch, tmp_path, monkeypatch):
    scratch.execute(*SALES)
    project = create_project(tmp_path / "project", db=scratch.url)
    for driver in (postgresql, mysql):
        monkeypatch.setattr(driver, "GRACE_SECONDS", 0.2)
    with closing(Relay(scratch.address)) as relay:
        edit(project.folder / "assistant.toml", f":{scratch.address.port}/", f":{relay.port}/")
        edit(
            project.folder / "assistant.toml",
            "[database]\n",
            "[database]\ntimeout_seconds = 1\nrefresh_seconds = 600\n",
        )
        with opened(project) as assistant:
            assistant.sql("SELECT 1")
            relay.is_frozen = True
            with pytest.raises(DatabaseUnreachable, match="does not answer"):
                assistant.sql("SELECT 1")
            relay.is_frozen = False
            assert assistant.sql("SELECT sum(amount) FROM sales").rows == [(7,)]


@on("postgresql")
def test_a_name_that_comes_to_repeat_is_found_to_inflate_a_sum(scratch, tmp_path):
    scratch.execute(
        "CREATE TABLE sales (shop TEXT, amount INTEGER); INSERT INTO sales VALUES ('Quay', 3), ('Quay', 4)",
        "CREATE TABLE shops (shop TEXT, town TEXT); INSERT INTO shops VALUES ('Quay', 'York')",
    )
    sql = "SELECT sum(amount) FROM sales JOIN shops ON shops.shop = sales.shop"
    with closing(Project(create_project(tmp_path / "project", db=scratch.url).folder, "none", TODAY)) as project:
        review = ReviewingQueryRunner(project.database, QuestionHints(), "en")
        assert review.of(sql).outcome.rows == [(7,)]
        scratch.execute("INSERT INTO shops VALUES ('Quay', 'Leeds')")
        assert [finding.key for finding in review.of(sql).findings] == ["fan_out sales"]
