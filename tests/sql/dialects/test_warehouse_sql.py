"""Each expected value is what the dialect's own engine documents."""

from datetime import date, datetime

import duckdb
import pytest
from sqlglot import exp

from qwen_assistant.errors import QueryRefused, UsageError, WriteRefused
from qwen_assistant.project.project import Project
from qwen_assistant.sql.dialects import dialect_named, from_engine, to_engine
from qwen_assistant.sql.generation.output_columns import with_columns

_TABLES = """
CREATE TABLE log (ds VARCHAR, dn BIGINT, day DATE, moment VARCHAR, code VARCHAR, id BIGINT, tags VARCHAR);
INSERT INTO log VALUES
    ('20240723', 20240723, '2024-07-23', '2024-07-23 23:30:00', '1287652322611036928', 7, 'a,b,c'),
    ('20240801', 20240801, '2024-08-01', '2024-08-01 00:10:00', 'none', 2, NULL);
"""


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    folder = tmp_path_factory.mktemp("warehouse")
    (folder / "assistant.toml").write_text('version = 1\nname = "W"\n[database]\npath = "w.duckdb"\n')
    (folder / "catalog.yaml").write_text("version: 1\ntables: {log: {}}\n")
    with duckdb.connect(folder / "w.duckdb") as connection:
        connection.execute(_TABLES)
    project = Project(folder, "none", "2024-08-02")
    yield project.database
    project.close()


def run(sql, dialect, database):
    return database.first_rows(to_engine(sql, dialect, database), 100)


_VALUES = {
    "starrocks": {
        "date_add(ds, 9)": datetime(2024, 8, 1),
        "date_add(dn, -23)": datetime(2024, 6, 30),
        "date_sub('20240301', interval 1 day)": datetime(2024, 2, 29),
        "date_add(ds, interval id month)": datetime(2025, 2, 23),
        "ds + interval 1 day": datetime(2024, 7, 24),
        "days_sub(20240301, '1')": datetime(2024, 2, 29),
        "datediff('20240801', ds)": 9,
        "datediff('2024-07-24 00:00:01', moment)": 1,
        "datediff(date_add(ds, 3), dn) * 2": 6,
        "datediff('no date', ds)": None,
        "date_diff('day', '2024-07-24 00:00:01', moment)": 0,
        "timestampdiff(minute, moment, '20240724')": 30,
        "timestampadd(hour, 2, moment)": datetime(2024, 7, 24, 1, 30),
        "date_format(date_add(dn, 1), '%Y%m%d')": "20240724",
        "date_format(moment, 'yyyy-MM-dd')": "2024-07-23",
        "date_format(moment, '%H:%i:%s')": "23:30:00",
        "str_to_date('2024072315', '%Y%m%d%H')": datetime(2024, 7, 23, 15),
        "str2date('x', '%Y%m%d')": None,
        "to_date(moment)": date(2024, 7, 23),
        "cast(dn as date)": date(2024, 7, 23),
        "cast(day as bigint)": 20240723,
        "cast(ds as datetime)": datetime(2024, 7, 23),
        "date_trunc('week', ds)": datetime(2024, 7, 22),
        "date_sub(curdate(), 1)": datetime(2024, 8, 1),
        "dayofweek(ds) * 10 + weekday(ds)": 31,
        "week('2021-01-03') * 100 + week('2021-01-03', 1)": 100,
        "week('2008-12-31', 1)": 53,
        "yearweek('1987-01-01')": 198652,
        "to_days('2007-10-07')": 733321,
        "extract(month from ds)": 7,
        "unix_timestamp(ds)": 1721664000,
        "from_unixtime(1721664000, '%Y%m%d %H')": "20240723 00",
        "substr(dn, 1, 6)": "202407",
        "substr(dn, 0, 6)": "",
        "substr(ds, -2)": "23",
        "substring(ds from 5 for 2)": "07",
        "substr(date_add(ds, 1), 1, 10)": "2024-07-24",
        "substr('0101', datediff('20240724', ds) + 1, 1) = 1": True,
        "instr(dn, 7)": 6,
        "locate('b', tags)": 3,
        "left(dn, 4) + 1": 2025,
        "length('中a') * 10 + char_length('中a')": 42,
        "concat(id, '-', dn)": "7-20240723",
        "concat(id, null)": None,
        "concat_ws('-', id, null, ds)": "7-20240723",
        "lpad(id, 3, 0)": "007",
        "repeat('0', 3)": "000",
        "replace(day, '-', '')": "20240723",
        "split(tags, ',')[2]": "b",
        "split_part(tags, ',', 3)": "c",
        "substring_index(tags, ',', 2)": "a,b",
        "substring_index(tags, ',', -1)": "c",
        "find_in_set('c', tags) * 10 + find_in_set('x', tags)": 30,
        "regexp_extract(tags, '(a),(b)', 2)": "b",
        "get_json_string('{\"k\": \"v\"}', '$.k')": "v",
        '"tags"': "tags",
        "dn like '202407%'": True,
        "code = 1287652322611036928": True,
        "code = 1287652322611036929": False,
        "ds between 20240701 and 20240731": True,
        "dn in ('20240723', 'x')": True,
        "ds > '3'": False,
        "ds > 3": True,
        "day = '20240723' and day = 20240723 and day < moment": True,
        "id = 7 and date_add(ds, 2)": True,
        "if(id > 1, id, 'few')": "7",
        "coalesce(dn, '合计')": "20240723",
        "case ds when 20240723 then 1 else 0 end": 1,
        "concat('第', floor(id / 2), '周')": "第3周",
        "lag(id, 1, '') over (order by id)": None,
        "now() > ds": True,
        "bitand(id, '1')": 1,
        "concat(round(id / 3), '/', round(id / 3, 2))": "2/2.33",
        "id / 2": 3.5,
        "id / 0": None,
        "id div 2": 3,
        "id div 0": None,
        "7.9 div 2": 3,
        "id % 0": None,
        "(id > 1) + (id > 2)": 2,
        "cast(id / 4 as int)": 1,
        "cast(tags as int)": None,
        "cast(code as bigint)": 1287652322611036928,
        "greatest(id, null)": None,
    },
    "mysql": {
        "date_add('2024-07-23', interval 1 day)": date(2024, 7, 24),
        "date_add(day, interval 1 hour)": datetime(2024, 7, 23, 1),
        "cast(id / 4 as signed)": 2,
    },
    "hive": {
        "date_add(moment, 1)": date(2024, 7, 24),
        "substr(dn, 0, 6)": "202407",
        "date_format(moment, 'yyyyMMdd HH:mm')": "20240723 23:30",
        "from_unixtime(unix_timestamp(ds, 'yyyyMMdd'), 'yyyy-MM-dd')": "2024-07-23",
        "add_months('2024-02-29', 1)": date(2024, 3, 31),
        "trunc(moment, 'MM')": date(2024, 7, 1),
        "split(tags, ',')[0]": "a",
        "size(split(tags, ','))": 3,
        "nvl(id, '-')": "7",
        "pmod(-id, 3)": 2,
    },
    "postgres": {"id / 2": 3, "id / 2.0": 3.5},
}


@pytest.mark.parametrize(
    ("dialect", "expression"), [(dialect, expression) for dialect, values in _VALUES.items() for expression in values]
)
def test_values(database, dialect, expression):
    result = run(f"select {expression} from log where id = 7", dialect, database)
    assert result.rows == [(_VALUES[dialect][expression],)]


@pytest.mark.parametrize(
    ("dialect", "sql", "rows"),
    [
        ("starrocks", "select id from log where code = 1287652322611036928", [(7,)]),
        ("starrocks", "select count(distinct id, tags), sum(ds), avg(id > 2) from log", [(1, 40481524, 0.5)]),
        ("starrocks", "select id from log where ds in (select dn from log where id = 2)", [(2,)]),
        ("starrocks", "select min(ds) d from log having d < date_add('20240723', 1)", [("20240723",)]),
        ("starrocks", "select id from log a where exists (select 1 from log b where b.dn = date_add(a.ds, 9))", [(7,)]),
        (
            "starrocks",
            "with a as (select * from log), b (n) as (select date_add(max(ds), -9) from a) "
            "select id from (select a.* from a union all select * from log) t join b on t.DN = b.n",
            [(7,), (7,)],
        ),
        (
            "starrocks",
            "select substr(dn, 1, 6), count(*) from log group by substr(dn, 1, 6) order by 1",
            [("202407", 1), ("202408", 1)],
        ),
        ("starrocks", "select dn from log where id = 7 union all select '合计' order by 1", [("20240723",), ("合计",)]),
        (
            "mysql",
            "select id + 1, count(*) from log group by id + 1 with rollup order by 1",
            [(None, 2), (3, 1), (8, 1)],
        ),
        ("starrocks", "select a from (values (1, '20240723')) t (a, b) where b = date_add('20240722', 1)", [(1,)]),
        ("starrocks", "select tags from log order by tags", [(None,), ("a,b,c",)]),
        ("starrocks", "select group_concat(id order by id separator '|') from log", [("2|7",)]),
        ("starrocks", "select t from log, unnest(split(tags, ',')) as u(t) where t > 'b'", [("c",)]),
        ("starrocks", "select percentile_approx(id, 0.5) over () from log limit 1", [(4.5,)]),
        ("hive", "select tag from log lateral view explode(split(tags, ',')) t as tag order by 1", [*zip("abc")]),
        ("hive", "select count(*) from log lateral view outer explode(split(tags, ',')) t as tag", [(4,)]),
        ("hive", "select concat_ws('|', sort_array(collect_set(ds))) from log", [("20240723|20240801",)]),
    ],
)
def test_queries(database, dialect, sql, rows):
    assert run(sql, dialect, database).rows == rows


def test_a_column_is_named_as_written(database):
    assert run("select datediff(ds, dn), id from log", "starrocks", database).columns == ["datediff(ds, dn)", "id"]


@pytest.mark.parametrize(
    "sql",
    [
        "select load_file('notes.txt')",
        "select * from files('path' = 'notes.txt')",
        "select * from other",
        "select 1; select 2",
        "select repeat('x', 1000000000)",
        "select lpad('x', id, 'y') from log",
        "select date_add(ds) from log",
        "select to_char(day, 'yyyymmdd') from log",
        "select 'unclosed",
        "select " + "find_in_set(" * 20 + "tags" + ", tags)" * 20 + " from log",
    ],
)
def test_the_guard_holds(database, sql):
    with pytest.raises(QueryRefused):
        run(sql, "starrocks", database)


def test_a_write_is_refused(database):
    with pytest.raises(WriteRefused):
        to_engine("insert overwrite log select * from log", "starrocks", database)


def test_the_way_back(database):
    sql = "select \"id\" / 2 from log where day >= DATE '2024-07-01' + INTERVAL 1 MONTH"
    assert run(from_engine(database.parse(sql), "starrocks"), "starrocks", database).rows == [(1,)]


@pytest.mark.parametrize("width", [2, 3])
def test_a_renamed_query_goes_back_in_its_own_words(database, width):
    parts = ("datediff(ds, dn)", "count(distinct id, code)", "substr(dn, 1, 6)", "ds <= date_add('20240723', 2)")
    sql = "select {0} a, {1} b, {2} c from log where id > 0 and {3} group by {0}, {2} order by a".format(*parts)
    renamed = with_columns(to_engine(sql, "starrocks", database), [*"abc"], [1, 0, 2][:width], [*"xyz"][:width])
    back = from_engine(renamed, "starrocks")
    assert all(part in back.lower() for part in parts)
    assert "cast" not in back.lower()
    assert run(back, "starrocks", database).rows == [(1, 0, "202407")[:width]]


def test_a_mended_query_goes_back_with_no_function_of_duckdb(database):
    query = to_engine("select datediff(date_add(dss, 3), '20240701') n from log where id = 7", "starrocks", database)
    for column in query.find_all(exp.Column):
        column.this.set("this", column.name.replace("dss", "ds"))
    back = from_engine(query, "starrocks")
    assert "strptime" not in back.lower()
    assert run(back, "starrocks", database).rows == [(25,)]


def test_names():
    assert dialect_named("PostgreSQL") == "postgres"
    with pytest.raises(UsageError, match="starrocks"):
        dialect_named("starrox")
