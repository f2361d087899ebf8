import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import date, datetime
from decimal import Decimal

import duckdb
import pytest

from qwen_assistant import AssistantError, QwenAssistant, create_project
from qwen_assistant.cli.main import run
from qwen_assistant.ingest.description import TableDescription
from qwen_assistant.ingest.drafting.comments import code_meanings, label_in, read_header, unit_in
from qwen_assistant.ingest.drafting.draft import draft_catalog
from qwen_assistant.sql.catalog.entries import read_catalog_file


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def write(tmp_path):
    def write_file(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    return write_file


@pytest.fixture(scope="module")
def memory():
    with duckdb.connect() as connection:
        yield connection


@pytest.fixture
def draft(memory):
    """The catalog's tables, for tables given as queries."""

    def draft_tables(comments=None, **queries):
        described = []
        for name, query in queries.items():
            memory.execute(f'CREATE OR REPLACE TABLE "{name}" AS {query}')
            types = {column[0]: str(column[1]) for column in memory.execute(f'FROM "{name}" LIMIT 0').description}
            described.append(TableDescription(name, types, column_comments=comments or {}))
        return draft_catalog(described, lambda sql: memory.execute(sql).fetchall()).catalog.tables

    return draft_tables


def sqlite_file(script, name="source.db"):
    with closing(sqlite3.connect(name)) as connection:
        connection.executescript(script)
    return name


def duckdb_file(script, name="source.db"):
    with duckdb.connect(name) as connection:
        connection.execute(script)
    return name


def rows(project, query):
    with duckdb.connect(project.folder / "tables.duckdb", read_only=True) as connection:
        return connection.execute(query).fetchall()


def tables_of(project):
    return read_catalog_file(project.folder / "catalog.yaml").tables


def links(tables):
    return {f"{n}.{c}": e.references for n, table in tables.items() for c, e in table.columns.items() if e.references}


def test_init_reports_what_it_guessed_and_the_project_is_ready(write, tmp_path, capsys):
    write("clubs.csv", "id,name\n1,Chess\n2,Rowing\n")
    write("dues.csv", "club_id,amount,is_deleted\n1,10.50,0\n2,5.25,0\n2,900.00,1\n")
    (tmp_path / "notes").mkdir()
    write("notes/rules.md", "# Rules\n\nBoats must be washed after use.")
    assert run(["init", "new/league", "--db", "clubs.csv", "--db", "dues.csv", "--docs", "notes"]) == 0
    out = capsys.readouterr().out
    assert all(line in out for line in ("dues: 3 rows", "dues.club_id -> clubs.id", "is_deleted IS DISTINCT FROM 1"))
    with QwenAssistant.open("new/league", model="none") as assistant:
        assert assistant.sql("SELECT sum(amount) FROM dues").rows == [(Decimal("15.75"),)]
        assert assistant.search("washing boats")[0].source == "rules.md"


def test_init_prints_json_and_fills_an_empty_folder(write, tmp_path, capsys):
    (tmp_path / "empty").mkdir()
    assert run(["init", "empty", "--db", write("a.csv", "n\n1\n"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["tables"] == {"a": 1}
    assert (tmp_path / "empty" / "assistant.toml").is_file()


def test_a_csv_is_typed_by_all_its_rows(write):
    lines = [f'{n},{n},1.5,"1,234.50",2025/1/2,2025年1月2日 08:30,NA,{10**18 + n}' for n in range(1, 3000)]
    last = "00123,12345678901234567.89,2.25,7,2025-03-04,2025-03-04,4,1"
    header = "\ufeffcode,big,price,cost,day,at,gaps,card"
    project = create_project("p", [write("it's [1].csv", "\r\n".join([header, *lines, last, ",,,,,,,"]))])
    assert project.tables == {"it's [1]": 3000}
    assert rows(project, "FROM \"it's [1]\" WHERE code IN ('1', '00123')") == [
        ("1", 1, 1.5, 1234.5, date(2025, 1, 2), datetime(2025, 1, 2, 8, 30), None, "1000000000000000001"),
        ("00123", Decimal("12345678901234567.89"), 2.25, 7, date(2025, 3, 4), datetime(2025, 3, 4), 4, "1"),
    ]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "", "empty"),
        ("a.xlsx", b"PK\3\4", "Excel"),
        ("a.pdf", "%PDF", "supported"),
        ("a.db", "text", "damaged"),
        ("a.db", b"SQLite format 3\0" + b"\7" * 999, "cannot be read"),
        ("a.db", b"12345678DUCK\0\0\0\0" * 99, "cannot be read"),
    ],
    ids=lambda value: ascii(value)[:16],
)
def test_a_file_that_would_be_misread_is_refused_by_name(write, tmp_path, name, content, cause):
    with pytest.raises(AssistantError, match=cause) as refusal:
        create_project("deep/p", [write(name, content)])
    assert name in str(refusal.value)
    assert "\n" not in str(refusal.value)
    assert [path.name for path in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["p"], "--db"),
        (["p", "--db", "gone.csv"], "does not exist"),
        (["p", "--db", "oracle://me:secret@db.invalid/db"], "URL"),
        (["p", "--db", "a.csv", "--db", "A.tsv"], "both give a table"),
        (["p", "--docs", "gone"], "does not exist"),
        (["p", "--docs", "."], "inside its documents"),
        ([".", "--db", "a.csv"], "not an empty folder"),
    ],
)
def test_a_wrong_call_changes_nothing(write, tmp_path, capsys, arguments, cause):
    names = {write("a.csv", "n\n1\n"), write("A.tsv", "n\n1\n")}
    assert run(["init", *arguments])
    error = capsys.readouterr().err
    assert cause in error
    assert "secret" not in error
    assert {path.name for path in tmp_path.iterdir()} == names


@pytest.mark.slow
def test_a_killed_init_leaves_no_project_and_the_next_clears_up(write, tmp_path):
    write("a.csv", "n\n1\n")
    dies = """import os, qwen_assistant.project.creation as creation
creation.draft_catalog = lambda *_: os._exit(9)
creation.create_project("p", ["a.csv"])"""
    assert subprocess.run([sys.executable, "-c", dies]).returncode == 9
    assert not (tmp_path / "p").exists()
    create_project("p", ["a.csv"])
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.csv", "p"]
    with pytest.raises(AssistantError, match="already a project"):
        create_project("p", ["a.csv"])


def test_sqlite_values_stay_as_stored(tmp_path):
    source = sqlite_file(
        """PRAGMA journal_mode = WAL;
        CREATE TABLE "a""b" (t TEXT, flag BOOL, n INT, x NUMERIC, long, day DATE, raw, none INT);
        INSERT INTO "a""b" VALUES ('007', 'T', '', 1, 9007199254740993, '2025-01-02', x'00ff', NULL),
            (CAST(x'61ff' AS TEXT), 'F', 3, 0.1, 0.5, NULL, NULL, NULL);
        CREATE VIEW counted AS SELECT count(*) AS n FROM "a""b";
        CREATE VIEW broken AS SELECT * FROM gone;""",
        name="no suffix #1",
    )
    before = (tmp_path / source).read_bytes()
    project = create_project("p", [source])
    assert rows(project, 'FROM "a""b"') == [
        ("007", "T", "", 1.0, "9007199254740993", "2025-01-02", b"\0\xff", None),
        ("a\ufffd", "F", "3", 0.1, "0.5", None, None, None),
    ]
    assert rows(project, "FROM counted") == [(2,)]
    assert len(project.notes) == 2
    assert (tmp_path / source).read_bytes() == before
    assert {path.name for path in tmp_path.iterdir()} == {source, "p"}


def test_sqlite_comments_and_keys_reach_the_catalog():
    filler = "".join(f"c{n} TEXT DEFAULT '-- no, (', " for n in range(80))
    script = f"""CREATE TABLE Teams (Tag TEXT PRIMARY KEY);
        CREATE TABLE wide ( -- 比赛记录
            -- 状态：1开放，2关闭
            [the state] INT,
            side TEXT, {filler}
            fee DECIMAL(9, 2), /* Entry fee, in dollars */
            f84 REAL -- 奖金(元)
            , FOREIGN KEY (SIDE) REFERENCES teams
        );"""
    wide = tables_of(create_project("p", [sqlite_file(script)]))["wide"]
    assert wide.names == ["比赛记录"]
    assert wide.columns["the state"].values == {"1": ["开放"], "2": ["关闭"]}
    assert wide.columns["side"].references == "Teams.Tag"
    assert [(c.names, c.unit, c.measure) for c in list(wide.columns.values())[-3:]] == [
        ([], None, None),
        (["Entry fee"], "dollars", "sum"),
        (["奖金"], "元", "sum"),
    ]


def test_duckdb_schemas_views_comments_and_parquet_are_copied():
    script = """CREATE TABLE a (k INT PRIMARY KEY, "no" DECIMAL(19, 4), tags TEXT[]); INSERT INTO a VALUES (1, 2.5, []);
        CREATE TABLE b (owner INT REFERENCES a (k));
        CREATE SCHEMA old; CREATE TABLE old.a AS SELECT 7 AS n; CREATE VIEW v AS SELECT k FROM source.a;
        CREATE VIEW broken AS FROM old.a, (SELECT error('no'));
        COMMENT ON TABLE a IS 'Accounts'; COMMENT ON COLUMN a."no" IS '余额(元)';
        COPY a TO 'c.parquet'"""
    project = create_project("p", [duckdb_file(script, "source.sqlite"), "c.parquet"])
    assert project.tables == {"a": 1, "b": 0, "old_a": 1, "v": 1, "c": 1}
    assert "broken" in project.notes[0]
    tables = tables_of(project)
    assert (tables["a"].names, tables["a"].primary_key) == (["Accounts"], ["k"])
    assert (tables["a"].columns["no"].unit, tables["a"].columns["no"].measure) == ("元", "value")
    assert tables["b"].columns["owner"].references == "a.k"


@pytest.mark.parametrize(
    ("comment", "label", "unit", "codes"),
    [
        ("运费(元)", "运费", "元", {}),
        ("金额，单位：分", "金额", "分", {}),
        ("Weight in kg", "Weight", "kg", {}),
        ("性别（1男2女）", "性别", None, {"1": ["男"], "2": ["女"]}),
        ("0=ios, 1=android", None, None, {"0": ["ios"], "1": ["android"]}),
        ("Status: A=active, C=closed down", "Status", None, {"A": ["active"], "C": ["closed down"]}),
        ("A rating between 1 and 5 stars", None, None, {}),
        ("等级，从 1 开始，0 表示隐藏", "等级", None, {}),
        ("red, green, blue", None, None, {}),
    ],
)
def test_a_comment_gives_a_label_a_unit_and_codes(comment, label, unit, codes):
    assert (label_in(comment), unit_in(comment), code_meanings(comment)) == (label, unit, codes)


def test_a_header_gives_a_name_only_with_a_unit():
    headers = ["收入(元)", "weight_kg", "unit_price", "收入(含税)", "temp_min"]
    assert list(map(read_header, headers)) == [("收入", "元"), ("weight", "kg"), *[(None, None)] * 3]


def test_a_unit_may_close_a_chinese_header_with_no_break():
    headers = [
        "重量吨",
        "行驶里程公里",
        "金额万元",
        "面积平方米",
        "所在单元",
        "库存玉米",
        "销量提升",
        "倾斜度角",
        "接待人次",
    ]
    split = [("重量", "吨"), ("行驶里程", "公里"), ("金额", "万元"), ("面积", "平方米")]
    assert list(map(read_header, headers)) == [*split, *[(None, None)] * 5]


def test_measures(draft):
    expected = {
        "sum": "wobble amount_due Number_of_Beds orderCount total_price sales_2024 wins 销量 运费(元) 人数 总价",
        "value": "age unitprice avg_sales cost_per_day balance lap_time 单价 毛利率 人均消费 库存数量",
        None: "user_id paperid zip_code start_year is_open phone_num status sales_region 编号 年份 手机号 是否会员",
    }
    wanted = {name: measure for measure, names in expected.items() for name in names.split()}
    columns = ", ".join(f'5 AS "{name}"' for name in wanted)
    table = draft(t=f"SELECT {columns} FROM range(2)")["t"]
    assert {name: column.measure for name, column in table.columns.items()} == wanted


def test_text_is_a_measure_only_if_every_row_is_a_number(draft):
    table = draft(t="SELECT if(i = 999, '', '2.5') AS fee, if(i = 999, 'n/a', '2') AS cost FROM range(1000) r(i)")["t"]
    assert [column.measure for column in table.columns.values()] == ["sum", None]


def test_stored_dates_and_the_date_of_the_event(draft):
    tables = draft(
        orders="""SELECT '2025-01-02 10:00' AS updated_at, 1735689600 AS ship_time, '1735689600000' AS created,
            20250101 AS order_date, 20250101 AS amount, 1735689600 AS order_no, 20251345 AS due_date""",
        people="SELECT DATE '1990-01-01' AS birthday",
        场馆="SELECT DATE '2020-01-01' AS 开放日期",
    )
    formats = [column.date_format for column in tables["orders"].columns.values()]
    assert formats == ["iso", "epoch_s", "epoch_ms", "yyyymmdd", None, None, None]
    assert [table.date_column for table in tables.values()] == ["order_date", None, "开放日期"]


def test_keys_and_name_columns(draft):
    tables = draft(
        books="SELECT i AS shelf_id, i AS book_id, 'a' || i AS author_name, 't' || i AS title FROM range(3) r(i)",
        loans="SELECT i % 999 AS id, 'x' AS clerk_name FROM range(1000) r(i)",
        学生表="SELECT 'S' || i AS 学号, '甲' AS 姓名 FROM range(3) r(i)",
    )
    found = [(table.primary_key, table.name_column) for table in tables.values()]
    assert found == [(["book_id"], "title"), ([], None), (["学号"], "姓名")]


def test_joins_need_names_that_agree_and_values_that_bear_them_out(draft):
    tables = draft(
        teams="SELECT i AS id, i // 2 AS parent_id FROM range(300) r(i)",
        team_profile="SELECT i AS team_id FROM range(300) r(i)",
        grades="SELECT i AS id FROM range(9) r(i)",
        xxCustomer="SELECT 'C' || i AS xxCustId FROM range(9) r(i)",
        仓库="SELECT i AS 编号, '仓' || i AS 仓库名称 FROM range(9) r(i)",
        games="""SELECT i AS id, (i % 9)::TEXT AS home_team_id, i % 9 + 295 AS away_team_id, i % 9 AS teams,
            i % 9 AS grade, i % 9 AS round_id, 'C1' AS xxGmCustId, '仓1' AS 仓库, 2 AS 仓库编号 FROM range(250) r(i)""",
    )
    assert links(tables) == {
        "teams.parent_id": "teams.id",
        "team_profile.team_id": "teams.id",
        "games.home_team_id": "teams.id",
        "games.xxGmCustId": "xxCustomer.xxCustId",
        "games.仓库": "仓库.仓库名称",
        "games.仓库编号": "仓库.编号",
    }


def test_no_join_to_a_repeated_value_or_between_row_numbers(draft):
    tables = draft(
        kinds="SELECT i % 2 AS kind_id FROM range(3) r(i)",
        a="SELECT i AS row_id, 1 AS kind_id FROM range(3) r(i)",
        b="SELECT i AS row_id FROM range(3) r(i)",
    )
    assert links(tables) == {}


@pytest.mark.parametrize(
    ("column", "values", "comment", "condition"),
    [
        ("deleted_at", "NULL, DATE '2025-01-01'", "", "deleted_at IS NULL"),
        ("deleted_at", "'', '2025-01-01'", "", "coalesce(deleted_at, '') = ''"),
        ("delete_time", "0, 1735689600", "", "coalesce(delete_time, 0) = 0"),
        ("isDeleted", "true, false, NULL", "", "isDeleted IS NOT TRUE"),
        ("del_flag", "'0', '2'", "0代表存在 2代表删除", "del_flag IS DISTINCT FROM '2'"),
        ("del_flag", "0, 1", "0已删除，1未删除", None),
        ("deleted", "0, 1, 17", "", None),
        ("deleted_at", "DATE '2025-01-01'", "", None),
        ("deleted_at", "DATE '1970-01-01', DATE '2025-01-01', NULL", "", None),
    ],
)
def test_only_an_unmistakable_soft_delete_becomes_a_filter(draft, column, values, comment, condition):
    table = draft({column: comment}, t=f"SELECT unnest([{values}]) AS {column}")["t"]
    assert table.standing_filter == condition
