"""The index of stored values, the facts kept with it, and dates however they are stored."""

import random
import string
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import duckdb
import pytest
from sqlglot import exp

from qwen_assistant.errors import ProjectError
from qwen_assistant.files import read_config
from qwen_assistant.language.names import sure_short_names
from qwen_assistant.project.project import Project
from qwen_assistant.sql.catalog import value_scan
from qwen_assistant.sql.catalog.entries import Catalog, Column, Table
from qwen_assistant.sql.catalog.stored_dates import as_day, within
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.engines.duckdb_engine import DuckDBEngine
from qwen_assistant.sql.engines.engine import StoredColumnType
from qwen_assistant.sql.guard.access import Role, access_for
from tests.support.projects import TODAY, edit, write_shop

ZONE = "Asia/Shanghai"
RANDOM = random.Random(7)
ALPHABETS = ["abcdefghijklmnop", "云山川海林"]
INVENTED = sorted(
    {" ".join("".join(RANDOM.choices(RANDOM.choice(ALPHABETS), k=4)) for _ in range(3)) for _ in range(200)}
)
WORDS = sorted({"".join(RANDOM.choices(string.ascii_lowercase, k=RANDOM.randint(5, 9))) for _ in range(60)})
COLUMNS = {
    "stop": ["庐山服务区", "三清山服务区", "南昌东服务区", "南昌西服务区", "湖口停车区", "龙虎山停车区", "石门停车区"],
    "place": ["杭州市", "海南省", "吉林省", "吉林市", "广西壮族自治区", "USA", "São Paulo", "New York", "York"],
    "pet": ["cat", "Cat ", "puppy", "fox", "wolf", "Guinea Pig"],
    "person": ["William", "Williams", "Don", "O'Brien", "John Smith", "Jane Smith", "John Doe"],
    "code": [
        "S01",
        "A-12",
        "男",
        "F",
        "S",
        "C",
        "C++",
        "A+",
        "A-",
        "5L",
        "1.5L",
        "15L",
        "12号线",
        "18-25",
        "拿铁(大杯)",
    ],
    "figure": ["2025", "3.50", "2025-01-31", "2025-01-31 10:00:00", "2025年1月", "-7", "***"],
    "invented": INVENTED,
    "word": WORDS,
}
# The same four moments, then cells that are no date. The third is on 1 February only in the project's zone.
MOMENTS = [
    datetime(*parts, tzinfo=ZoneInfo(ZONE))
    for parts in [(2024, 12, 31, 0, 0), (2025, 1, 31, 23, 59, 59), (2025, 2, 1, 0, 30), (2025, 3, 5, 12, 0)]
]
BAD_TEXT = ["", "n/a", None]
STORED_DATES = {
    "day": ("DATE", None, [m.date() for m in MOMENTS] + [None]),
    "moment": ("TIMESTAMP", None, [m.replace(tzinfo=None) for m in MOMENTS]),
    "zoned": ("TIMESTAMPTZ", None, [m.isoformat() for m in MOMENTS]),
    "digits": ("INTEGER", "yyyymmdd", [int(f"{m:%Y%m%d}") for m in MOMENTS] + [0, 202501, 99999999]),
    "digits_real": ("DOUBLE", "yyyymmdd", [int(f"{m:%Y%m%d}") for m in MOMENTS]),
    "digits_text": ("VARCHAR", "yyyymmdd", [f"{m:%Y%m%d}" for m in MOMENTS] + [*BAD_TEXT, "202501", "2025-01-05"]),
    "seconds": ("INTEGER", "epoch_s", [int(m.timestamp()) for m in MOMENTS]),
    "seconds_text": ("VARCHAR", "epoch_s", [str(int(m.timestamp())) for m in MOMENTS] + [*BAD_TEXT, "nan", "1e30"]),
    "millis": ("BIGINT", "epoch_ms", [int(m.timestamp() * 1000) for m in MOMENTS] + [2**63 - 1]),
    "iso": (
        "VARCHAR",
        "iso",
        ["2024/12/31", "2025-1-31 23:59:59", "2025-01-31T16:30:00Z", "2025-03-04 23:00:00-05:00"],
    ),
    "plain_text": ("VARCHAR", None, [f"{m:%F}" for m in MOMENTS] + BAD_TEXT),
}


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    path = tmp_path_factory.mktemp("values") / "all.duckdb"
    with duckdb.connect(path) as connection:
        for name, values in COLUMNS.items():
            connection.execute(f"CREATE TABLE {name} AS SELECT unnest(?) AS value", [values])
        for name, (data_type, _, cells) in STORED_DATES.items():
            texts = [None if cell is None else str(cell) for cell in cells]
            connection.execute(f"CREATE TABLE {name} AS SELECT unnest(?)::{data_type} AS stamp", [texts])
        connection.execute("""
            CREATE TABLE wide AS SELECT 'id' || range AS id, 'order' || range // 4 AS clustered,
                if(range = 419999, 'rare', 'usual') AS kind, repeat('text ', 20) || range % 5 AS note,
                ['a'] AS tags, 'low'::ENUM('low', 'high') AS level,
                least(range, 419998) AS late_repeat, nullif(range, 419999) AS late_null FROM range(420000);
            CREATE TABLE open_ended AS SELECT unnest(['2025-01-02', '2025-02-03', '9999-12-31'])::DATE AS stamp;
            CREATE TABLE no_rows (stamp DATE);
        """)
    with closing(DuckDBEngine(path, ZONE, 30, 512)) as opened:
        yield opened


def database_of(engine, tables, folder=None, role=None):
    return Database(engine, Catalog(tables=tables), role or Role(), 1000, datetime.now, folder)


def names_in(engine, folder=None):
    return database_of(engine, {name: Table() for name in COLUMNS}, folder)


@pytest.fixture(scope="module")
def values(engine):
    return names_in(engine).values


@pytest.fixture
def queries(monkeypatch):
    """Every query that reads a table."""
    seen, run = [], DuckDBEngine.run

    def recording(self, sql, max_rows):
        seen.extend([] if "duckdb_columns" in sql else [sql])
        return run(self, sql, max_rows)

    monkeypatch.setattr(DuckDBEngine, "run", recording)
    return seen


def found(values, text):
    return {(text[slice(*hit.span)], hit.value, hit.how) for hit in values.find(text)}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("庐山服务区的收入", {("庐山服务区", "庐山服务区", "exact"), ("庐山", "庐山服务区", "short")}),
        ("湖口和杭州", {("湖口", "湖口停车区", "short"), ("杭州", "杭州市", "short")}),
        ("吉林、广西", {("吉林", "吉林省", "short"), ("吉林", "吉林市", "short"), ("广西", "广西壮族自治区", "short")}),
        ("Lu Shan or Hangzhou", {("Lu Shan", "庐山服务区", "pinyin"), ("Hangzhou", "杭州市", "pinyin")}),
        ("in new-york", {("new-york", "New York", "exact"), ("york", "York", "exact")}),
        ("sao paulo, ＵＳＡ", {("sao paulo", "São Paulo", "exact"), ("ＵＳＡ", "USA", "exact")}),
        ("CATS", {("CATS", "cat", "exact"), ("CATS", "Cat ", "exact")}),
        ("puppies foxes", {("puppies", "puppy", "exact"), ("foxes", "fox", "exact")}),
        ("wolves, guinea pigs", {("wolves", "wolf", "exact"), ("guinea pigs", "Guinea Pig", "exact")}),
        ("Williams", {("Williams", "Williams", "exact")}),
        ("O’Brien's", {("O’Brien", "O'Brien", "exact")}),
        ("s01的男生和a12", {("s01", "S01", "exact"), ("男", "男", "exact"), ("a12", "A-12", "exact")}),
        ("f, c++ or a-", {("f", "F", "exact"), ("c++", "C++", "exact"), ("a-", "A-", "exact")}),
        ("1.5 l, 18~25", {("1.5 l", "1.5L", "exact"), ("18~25", "18-25", "exact")}),
        ("拿铁（大杯）", {("拿铁（大杯）", "拿铁(大杯)", "exact")}),
    ],
)
def test_values_are_found_however_they_are_written(values, text, expected):
    assert found(values, text) == expected


@pytest.mark.parametrize(
    "text",
    [
        *[
            "category",
            "S011",
            "show us a list",
            "what's that",
            "don't",
            "John",
            "2.5L",
            "112号线",
            "1、2号线",
            "grade A",
        ],
        *["上海、南京", "南昌", "庐█山", "2025 3.50 2025-01-31 2025年1月 -7 ***", "", "\ud800\x00"],
    ],
)
def test_what_only_looks_like_a_value_is_not_found(values, text):
    assert found(values, text) == set()


def test_a_short_name_is_never_a_part_of_a_persons_name_or_of_a_family_of_names():
    people = ["张伟强", "李国强", *(f"王小{last}" for last in "明红刚丽华军芳")]
    assert sure_short_names(people) == {}
    assert sure_short_names(["临江服务区", "青石服务区", "临江停车场"]) == {"青石服务区": "青石"}
    family = [place + kind for place in ("临江", "青石") for kind in ("面馆", "超市", "书店")]
    assert sure_short_names(family) == {}


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("南昌", [("南昌东服务区", "prefix"), ("南昌西服务区", "prefix")]),
        ("清山", [("三清山服务区", "part")]),
        ("smith", [("Jane Smith", "part"), ("John Smith", "part")]),
        ("guin", [("Guinea Pig", "prefix")]),
        ("芦山", [("庐山服务区", "misspelt")]),
        ("hangzhuo", [("杭州市", "misspelt")]),
        ("ginea pig", [("Guinea Pig", "misspelt")]),
        ("c++", [("C++", "prefix")]),
        *[(word, []) for word in ("wulf", "guinea fig", "S02", "mith", "", '"*', "北\ud800京")],
    ],
)
def test_near_values(values, word, expected):
    assert [(hit.value, hit.how) for hit in values.near(word) if hit.table not in ("invented", "word")] == expected


def test_near_keeps_to_eight(values):
    assert len(values.near("山")) == 8


def test_any_value_is_found_in_any_dress_and_in_its_place(values):
    chance = random.Random(1)
    for value in INVENTED:
        dressed = "".join(
            chance.choice([c, c.upper(), chr(ord(c) + 0xFEE0)]) if c.isascii() and c != " " else c for c in value
        ).replace(" ", chance.choice([" ", "  ", "-", "_", "　"]))
        before = chance.choice(["", "how about ", "请问“", "İ "])
        hits = values.find(before + dressed + chance.choice(["", "?", "的收入", " today"]))
        assert ((len(before), len(before + dressed)), value, "exact") in [(h.span, h.value, h.how) for h in hits]


def test_any_one_slip_in_a_long_word_is_near(values):
    chance = random.Random(2)
    for word in WORDS:
        cut = chance.randrange(len(word) - 1)
        head, a, b, tail = word[:cut], word[cut], word[cut + 1], word[cut + 2 :]
        for slip in (head + b + a + tail, head + b + tail, head + "q" + b + tail, head + a + a + b + tail):
            assert word in [hit.value for hit in values.near(slip)], slip


def test_any_text_can_be_looked_up(values):
    chance = random.Random(3)
    for _ in range(300):
        text = "".join(chance.choices("acsF15.,-+#'\"^*() 山男█İß①\n\x00😀", k=chance.randrange(12)))
        assert all(0 <= hit.span[0] < hit.span[1] <= len(text) for hit in values.find(text))
        assert len(values.near(text)) <= 8


def stored_values(database):
    return {place: database.values.of(*place) for place in database.values.columns()}


def test_columns_are_listed_whole(engine):
    database = names_in(engine)
    assert stored_values(database) == {(name, "value"): sorted(values) for name, values in COLUMNS.items()}
    assert database.values.columns_holding({"cat", "2025", "york"}) == [("pet", "value"), ("figure", "value")]
    assert database.values.of("pet", "other") == []


def test_ids_and_free_text_are_left_out_without_being_fetched(engine, queries):
    database = database_of(engine, {"wide": Table()})
    assert stored_values(database) == {("wide", "kind"): ["rare", "usual"], ("wide", "level"): ["low"]}
    assert sum(sql.startswith("SELECT DISTINCT") for sql in queries) == 2


def test_the_largest_columns_give_way_to_the_total(engine, monkeypatch):
    monkeypatch.setattr(value_scan, "MAX_VALUES", 150)
    assert {table for table, _ in stored_values(names_in(engine))} == set(COLUMNS) - {"invented"}


def test_repeats_and_nulls_are_found_however_late(engine):
    database = database_of(engine, {"wide": Table(), "no_rows": Table()})
    columns = ("id", "kind", "late_repeat", "late_null")
    assert [database.is_unique("wide", column) for column in columns] == [True, False, False, True]
    assert [database.has_nulls("wide", column) for column in columns] == [False, False, False, True]
    assert database.is_unique("no_rows", "stamp")


def test_only_a_key_of_one_column_is_taken_on_trust(engine):
    assert database_of(engine, {"wide": Table(primary_key=["kind"])}).is_unique("wide", "kind")
    table, role = Table(primary_key=["kind", "id"], name_column="id"), Role(hidden_columns=["wide.id"])
    database = database_of(engine, {"wide": table}, role=role)
    assert not database.is_unique("wide", "kind")
    assert (database.catalog.tables["wide"].primary_key, database.catalog.tables["wide"].name_column) == ([], None)


@pytest.mark.parametrize("table", [Table(primary_key=["nope"]), Table(name_column="nope")])
def test_a_key_or_name_column_must_exist(table):
    with pytest.raises(ProjectError, match="nope"):
        access_for(
            Catalog(tables={"t": table}), Role(), {("main", "t"): {"a": StoredColumnType("INTEGER")}}, "main", "duckdb"
        )


def test_a_role_finds_only_what_it_may_see(tmp_path):
    write_shop(tmp_path)
    with closing(Project(tmp_path, today=TODAY)) as owner, closing(Project(tmp_path, role="clerk")) as clerk:
        question = "Hidden Harbour, Ann, 烟台店, 青岛"
        assert {hit.value for hit in owner.database.values.find(question)} == {"Hidden Harbour", "Ann", "青岛店"}
        assert {hit.value for hit in clerk.database.values.find(question)} == {"青岛店"}
        assert clerk.database.values.near("harbour") == clerk.database.values.columns_holding({"13900001111"}) == []
    kept = b"".join(file.read_bytes() for file in (tmp_path / "indexes" / "values.clerk").iterdir())
    assert "青岛店".encode() in kept
    assert not any(secret in kept.lower() for secret in (b"harbour", b"1390000", b"mobile_no", b"payroll"))


def test_the_index_is_kept_until_the_data_or_a_filter_changes(tmp_path, queries):
    def learnt():
        with closing(Project(tmp_path, today=TODAY)) as project:
            database = project.database
            database.build_index()
            return database.values.of("stores", "name"), database.extent("sales"), database.is_unique("sales", "day")

    write_shop(tmp_path)
    first = learnt()
    queries.clear()
    edit(tmp_path / "catalog.yaml", "names: [工资]", "names: [薪水]")
    assert (learnt(), queries) == (first, [])

    with duckdb.connect(tmp_path / "shop.duckdb") as connection:
        connection.execute("INSERT INTO sales VALUES ('2026-03-30', 1, 1, NULL), ('2026-03-30', 1, 1, NULL)")
    assert learnt()[1:] == ((date(2026, 1, 10), date(2026, 3, 30)), False)
    edit(tmp_path / "catalog.yaml", "delete_ts IS NULL", "delete_ts IS NOT NULL")
    assert learnt()[0] == ["烟台店"]
    assert sorted(file.suffix for file in (tmp_path / "indexes").glob("*/[!.]*")) == [".facts", ".sqlite"]


@pytest.mark.parametrize(
    "damage",
    [lambda kept: b"", lambda kept: kept[: len(kept) // 2], lambda kept: kept[:4096] + b"\xff" * len(kept[4096:])],
)
def test_a_damaged_index_is_rebuilt(engine, tmp_path, queries, damage):
    def learnt():
        database = names_in(engine, tmp_path)
        with closing(database.values):
            return found(database.values, "fox"), database.has_nulls("pet", "value")

    first = learnt()
    for file in tmp_path.glob("[!.]*"):
        file.write_bytes(damage(file.read_bytes()))
    assert learnt() == first
    queries.clear()
    assert (learnt(), queries) == (first, [])


def test_a_folder_that_cannot_be_written_is_done_without(engine, tmp_path):
    (tmp_path / "file").touch()
    database = names_in(engine, tmp_path / "file" / "indexes")
    assert found(database.values, "fox") == {("fox", "fox", "exact")}
    assert database.is_unique("pet", "value")


def test_threads_build_once_between_them(engine, tmp_path, queries):
    indexes = [names_in(engine, tmp_path).values for _ in range(2)] * 4
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda index: found(index, "fox"), indexes)) == [{("fox", "fox", "exact")}] * 8
    assert len(queries) == len(COLUMNS)


@pytest.mark.slow
def test_two_processes_build_at_once(tmp_path):
    write_shop(tmp_path)
    script = (
        "import sys; from qwen_assistant.project.project import Project;"
        "print(Project(sys.argv[1]).database.values.find('qingdao')[0].how)"
    )
    children = [subprocess.Popen([sys.executable, "-c", script, tmp_path], stdout=subprocess.PIPE) for _ in range(2)]
    assert [child.communicate()[0].strip() for child in children] == [b"pinyin"] * 2
    assert len(list((tmp_path / "indexes").glob("*/*.sqlite"))) == 1


@pytest.mark.parametrize("name", STORED_DATES)
def test_a_date_is_the_same_day_however_it_is_stored(engine, name):
    table = Table(date_column="stamp", columns={"stamp": Column(date_format=STORED_DATES[name][1])})
    database = database_of(engine, {name: table})
    column, entry = exp.column("stamp"), database.catalog.tables[name].columns["stamp"]
    days = [moment.date() for moment in MOMENTS]
    assert database.extent(name) == (days[0], days[-1])

    def days_where(*conditions):
        query = exp.select(as_day(column, entry)).from_(exp.table_(name, quoted=True)).where(*conditions)
        return [day for (day,) in database.all_rows(query.sql("duckdb")).rows]

    assert list(filter(None, days_where())) == days
    chance = random.Random(name)
    edges = [day + timedelta(shift) for day in days for shift in (-1, 0, 1)]
    periods = [sorted(chance.choices(edges, k=2)) for _ in range(4)]
    for start, end in [*periods, (days[2], days[2]), (None, days[1]), (days[2], None)]:
        expected = [day for day in days if (start or date.min) <= day <= (end or date.max)]
        assert days_where(within(column, entry, start, end)) == expected, (start, end)


def test_an_extent_leaves_out_for_ever(engine):
    database = database_of(engine, {name: Table(date_column="stamp") for name in ("open_ended", "no_rows")})
    assert database.extent("open_ended") == (date(2025, 1, 2), date(2025, 2, 3))
    assert database.extent("no_rows") is None


@pytest.mark.parametrize("nested", ["[" * 100_000, "- " * 100_000 + "1"], ids=["flow", "block"])
def test_a_deeply_nested_catalog_is_refused(tmp_path, nested):
    (tmp_path / "catalog.yaml").write_text(f"version: 1\nknowledge:\n {nested}")
    with pytest.raises(ProjectError, match="nested"):
        read_config(tmp_path / "catalog.yaml", Catalog, 1)
