"""Tables as people save them. All the data is invented."""

import os
import random
import re
import sys
import tracemalloc
import zipfile
from datetime import date, datetime, time, timedelta
from decimal import Decimal as D

import openpyxl
import pytest
import xlwt

from benchmarks.ways_to_save import DATES, EXTRAS, KINDS, NUMBERS, Way, save
from qwen_assistant import AssistantError
from qwen_assistant.ingest.description import quoted
from qwen_assistant.ingest.loading import load
from qwen_assistant.ingest.options import ReadOptions
from qwen_assistant.ingest.sources import csv_file, json_file, plain_csv, workbook_details
from qwen_assistant.ingest.sources.cells import body
from qwen_assistant.ingest.sources.copying import find_sources
from qwen_assistant.ingest.sources.destination import ImportDatabase, open_destination


@pytest.fixture(scope="module")
def connection(tmp_path_factory):
    with open_destination(tmp_path_factory.mktemp("files") / "t.duckdb", "Asia/Shanghai", ReadOptions()) as opened:
        yield opened.connection


@pytest.fixture
def read(connection, tmp_path):
    """Each table as its names and then its rows. `read.notes` and `read.tables` tell the rest."""

    def read_file(content, name="a.csv", **given):
        path = content if hasattr(content, "stat") else tmp_path / name
        if path is not content:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        for schema, table in connection.execute("SELECT schema_name, table_name FROM duckdb_tables()").fetchall():
            connection.execute(f"DROP TABLE {quoted(schema, table)}")
        options = ReadOptions(**given)
        destination = ImportDatabase(connection, tmp_path / "scratch", options, appends=False)
        read_file.tables = {e.table.name: e.table for e in load(find_sources([path], options), destination)}
        read_file.notes = " ".join(destination.notes)
        found = {
            n: [list(t.types), *map(list, destination.run(f"FROM {quoted(n)}"))] for n, t in read_file.tables.items()
        }
        return found if len(found) > 1 else found.popitem()[1]

    return read_file


def column(read, name, *cells, **options):
    table = read("".join(f'{n or "row"},"{cell}"\n' for n, cell in enumerate([name, *cells])), **options)
    return [row[1] for row in table[1:]]


@pytest.mark.parametrize("seed", range(30))
def test_a_table_saved_in_any_way_reads_back_the_same(read, tmp_path, seed):
    chance = random.Random(seed)
    table = [["日期", "仓库", "code", "收入(元)", "2024"]]
    for n in range(chance.randint(4, 12)):
        day = date(2025, 1, 20) + timedelta(chance.randint(0, 400) * n)
        place = chance.choice(["东仓", "Total Fitness", 'a "b", c; d', "NA", "两 行"])
        amount = D(chance.randint(-(10**6), 10**8) * 10 + 1).scaleb(-2)
        table.append([day, place, f"{n:05}", amount if n != 2 else None, chance.randint(1, 999)])
    way = Way(
        kind=KINDS[seed % 10] if seed < 20 else "csv",
        encoding=chance.choice(["utf-8", "utf-8-sig", "gb18030", "utf-16", "utf-16-le", "utf-16-be"]),
        delimiter=chance.choice(",;\t|"),
        newline=chance.choice(["\n", "\r\n", "\r"]),
        names_delimiter=chance.random() < 0.2,
        quotes_all=chance.random() < 0.3,
        padding=chance.choice(["", " ", "\u3000"]),
        numbers=chance.choice([None, *NUMBERS]),
        dates=chance.choice([None, *DATES]),
        extras=tuple(extra for extra in EXTRAS if chance.random() < 0.5),
    )
    if "group row" in way.extras:
        table[0][-1] = "件数"
    assert read(save(table, Way("parquet") if way.kind == "parquet" else way, tmp_path, "t")) == table, way


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("gbk", "苹果"),
        ("gb18030", "苹果香蕉凤梨𠮷"),
        ("cp1252", "Müller"),
        ("cp1252", "Conceição"),
        ("utf-16-be", "上"),
    ],
)
def test_short_files_in_other_encodings(read, encoding, text):
    assert read(f"name,n\n{text},1\n".encode(encoding)) == [["name", "n"], [text, 1]]


@pytest.mark.parametrize(
    ("name", "cells", "values", "unit"),
    [
        ("a", ["1,234.50", "(12)", "−3", "4-", "+5", "１２．５"], [D("1234.5"), -12, -3, -4, 5, D("12.5")], None),
        ("价格", ["¥12", "12元", "-￥3", "1.23456万元", "7", "-"], [12, 12, -3, D("12345.6"), 7, None], "元"),
        ("a", ["12%", "0", "0.5 %"], [12, 0, D("0.5")], "%"),
        ("weight", ["12kg", "3 kg"], [12, 3], "kg"),
        ("a", ["1.234", "2.500"], [D("1.234"), D("2.5")], None),
        ("a", ["1.234", "12,5"], [1234, D("12.5")], None),
        ("a", ["1.20000万", "1.23456万"], [12000, D("12345.6")], None),
        ("a", ["#DIV/0!", "NaN", "2"], [None, None, 2], None),
        ("a", ['=""007""', " Ａ１\u00a0", "e\u0301"], ["007", "A1", "é"], None),
        ("a", ["13/04/2025", "03/04/2025"], [date(2025, 4, 13), date(2025, 4, 3)], None),
        ("a", ["4/13/25 3:04 PM", "3/4/25"], [datetime(2025, 4, 13, 15, 4), datetime(2025, 3, 4)], None),
        (
            "a",
            ["2025年1月2日 星期四", "Sept 3rd, 2025", "2 March 2025"],
            [date(2025, *d) for d in ((1, 2), (9, 3), (3, 2))],
            None,
        ),
        ("a", ["2025/1/2 下午3:00", "2025/1/2 上午12:10"], [datetime(2025, 1, 2, *t) for t in ((15,), (0, 10))], None),
        ("due date", ["45658", "2025-01-03"], [date(2025, 1, 1), date(2025, 1, 3)], None),
        ("sales per day", ["45658"], [45658], None),
    ],
    ids=lambda value: ascii(value)[:14],
)
def test_notations(read, name, cells, values, unit):
    assert column(read, name, *cells) == values
    assert read.tables["a"].units.get(name) == unit


@pytest.mark.parametrize(
    ("name", "cells", "is_noted"),
    [
        ("a", ["00123", "45"], False),
        ("a", ["110101199001011234", "1"], False),
        ("a", ["+8613800138000"], False),
        ("month", ["2025.1", "2025.10"], False),
        ("phone", ["139 123 456"], False),
        ("a", ["2024年", "2025年"], False),
        ("a", ["1.2.10", "1.3.11"], False),
        ("amount", ["1", "about 3", "5"], True),
        ("amount", ["12m", "3", "4"], True),
        ("a", ["$1", "€2"], True),
        ("a", ["12%", "0.5"], True),
        ("a", ["12.5", "12,5"], True),
        ("收入(万元)", ["1.2万", "3"], True),
        ("a", ["2025-02-30", "2025-01-01"], True),
        ("a", ["13/01/2025", "01/13/2025"], True),
    ],
    ids=lambda value: ascii(value)[:14],
)
def test_what_would_lose_its_meaning_stays_text(read, name, cells, is_noted):
    assert column(read, name, *cells) == cells
    assert ("kept as text" in read.notes) == is_noted


@pytest.mark.parametrize(
    ("content", "cause", "options", "first_row"),
    [
        ("day,n\n03/04/2025,1\n", "'day'.*03/04/2025.*--date-order", {"date_order": "mdy"}, [date(2025, 3, 4), 1]),
        ("a;fee\nx;1.234\n", "1.234.*'fee'.*--decimal", {"decimal": ","}, ["x", 1234]),
        ("a;fee\nx;1,234\n", "1,234.*'fee'.*--decimal", {"decimal": ","}, ["x", D("1.234")]),
        ("x,1\ny,2\n", "--header-row", {"header_row": 0}, ["x", 1]),
        ("size,10,20\nx,1,2\n", "--header-row", {"header_row": 1}, ["x", 1, 2]),
        ("имя,число\nяблоко,1\n".encode("cp1251"), "--encoding", {"encoding": "cp1251"}, ["яблоко", 1]),
        ("a,n\nx,1\ny,2\nTotal,4\n", "row 4.*--totals", {"totals": "drop"}, ["x", 1]),
        ("a,n\nx,1.25\ny,20\nEveryone,21.25\n", "row 4.*--totals", {"totals": "drop"}, ["x", D("1.25")]),
        ("a,n\nx,1\ny,2\nTotal Fitness,3\n", "row 4.*--totals", {"totals": "keep"}, ["x", 1]),
    ],
    ids=lambda value: ascii(value)[:14],
)
def test_an_ambiguous_file_stops_until_an_option_settles_it(read, content, cause, options, first_row):
    with pytest.raises(AssistantError, match=cause):
        read(content)
    assert read(content, **options)[1] == first_row


@pytest.mark.skipif(sys.platform != "linux", reason="others allow no such name")
def test_a_file_may_be_named_in_gbk(read):
    read("a\n1\n", os.fsdecode("会费.csv".encode("gbk")))
    assert list(read.tables) == ["会费"]


def test_a_word_can_be_said_to_mean_no_value(read):
    assert column(read, "amount", "1", "待定", missing=["待定"]) == [1, None]
    assert "待定" in read.notes


@pytest.mark.parametrize(
    ("rows", "kept"),
    [
        ("东,a,1\n东,b,2\n东小计,,3\n西,c,4\n西,小计,4\n合 计,,7\n\n注：含税\n制表人：甲,,审核：乙", [1, 2, 4]),
        ("总计,,3\nx,a,1\ny,b,2", [1, 2]),
        ("x,a,1\ny,b,3\n,,4", [1, 3]),
        ("E,a,1\nE,b,2\nE Total,,3\nW,c,5\nW Total,,5\nGrand Total,,8\nAverage,,2.67", [1, 2, 5]),
        ("x,Men,1\nx,Women,2\nx,Total,3\ny,Men,4\ny,Women,5\ny,Total,9", [1, 2, 4, 5]),
        ("x,Shell,1\ny,BP,1\nz,Total,2\nw,Total,9", [1, 1, 2, 9]),
        ("Total Fitness,a,7\nx,b,1\nPaste Total,c,3\nAverage,d,4\nTotal Fitness,,5", [7, 1, 3, 4, 5]),
        ("x,a,5\nTotal Fitness,,5\ny,运费合计,1\n共3条记录,,11", [5, 5, 1]),
        ("*Offer*,a,1\nx,b,2\ny,,\n(2 rows)", [1, 2, None]),
    ],
    ids=lambda value: ascii(value)[:14],
)
def test_only_real_totals_and_notes_are_left_out(read, rows, kept):
    assert [row[2] for row in read(f"region,name,amount\n{rows}\n")[1:]] == kept
    assert ("Skipped" in read.notes) == (len(kept) < len(rows.splitlines()))


@pytest.mark.parametrize(
    "content",
    [
        "Yearly report, 2025 edition\nname,amount\nx,1\n",
        "Report,,\nFrom,2025-01-01,\nTo,2025-01-31,\nname,amount,type\nx,1,a\n",
        "Author,Bob,\nname,type,status\nx,a,b\n",
        "name,score\nx,absent\ny,2\n",
    ],
)
def test_details_above_a_header_are_told_from_it(read, content):
    assert [row[0] for row in read(content)[:2]] == ["name", "x"]


def test_a_total_that_does_not_add_up_is_pointed_out(read):
    assert read("a,b,n\nx,y,1\n合计,,5\n")[1:] == [["x", "y", 1]]
    assert "not the sum" in read.notes


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("a,A,,a_2", ["a", "A_3", "column_3", "a_2"]),
        ("表,,,\n单位：万元,,,\n地区,收入,,成本\n,2024,2025,", ["地区", "收入_2024", "收入_2025", "成本"]),
        (",Online,,\nplace,sales,cost,other\n,(kg),元,-", ["place", "sales", "cost", "other"]),
        ('姓 名,"金额\n(元)",2025-01-02,2024', ["姓名", "金额(元)", "2025-01-02", "2024"]),
    ],
    ids=lambda value: ascii(value)[:14],
)
def test_headers(read, header, names):
    assert read(f"{header}\nx,1,2,3\ny,5,5,5\n") == [names, ["x", 1, 2, 3], ["y", 5, 5, 5]]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "a,b,c\nx,2,3\ny,4", "line 3 .* cut short"),
        ("a.csv", "a,b\nx,1,234\ny,2\n", "line 2 has more"),
        ("a.csv", 'a,b\n"x,1\ny,2\n', "line 2 .* quotation"),
        ("a.csv", "a,b\n1,2\nb,a\n3,4\n", "another order"),
        ("a.csv", "名,数\n".encode() * 9 + "果,1\n".encode("gbk"), "two encodings"),
        ("a.csv", "," * 2000 + "a\n", "limit of 2,000"),
        ("a.xlsx", bytes(range(256)) * 9, "damaged"),
        ("a.xls", b"\xd0\xcf\x11\xe0" + bytes(600), "damaged"),
        ("a.xlsx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
        ("a.xls", "<table><tr><td>a<tr><td>1", "cut short"),
        ("a.json", '[{"a": 1},\n{"a": 2},]', "line 2"),
        ("a.json", '{"a": 1}\n\n{"a": 2', "line 3"),
        ("a.json", '[{"a": 1, "a": 2}]', "'a' twice"),
        ("a.json", '{"code": 0, "data": []}', "no rows"),
        ("a.json", "[" * 5000, "nested deeper"),
        ("a.json", '{"a":' * 30 + "1" + "}" * 30, "nested deeper"),
    ],
    ids=lambda value: ascii(value)[:14],
)
def test_a_damaged_file_is_refused_by_name(read, name, content, cause):
    with pytest.raises(AssistantError, match=f"{name}.*{cause}"):
        read(content, name)


def test_json(read):
    records = '[{"id": 12345678901234567890, "b": {"c": 1.234, "d": [1]}}, {"id": 2, "b": null, "e": "1,5"}]'
    assert read(records, "a.json") == [
        ["id", "b_c", "b_d", "e"],
        ["12345678901234567890", D("1.234"), "[1]", None],
        ["2", None, None, D("1.5")],
    ]
    for same in ('[["a", "b"], [1, 2]]', '{"a": [1], "b": [2]}', '{"columns": ["a", "b"], "data": [[1, 2]]}'):
        assert read(same, "a.json") == [["a", "b"], [1, 2]]
    assert read('{"x": [{"a": 1}], "y": [{"b": 2}]}', "a.json") == {"x": [["a"], [1]], "y": [["b"], [2]]}


def workbook(path, formats=(), merges=(), hidden=(), **sheets):
    """`formats` and `merges` are of the first sheet."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    for place, code in dict(formats).items():
        book.worksheets[0][place].number_format = code
    for cells in merges:
        book.worksheets[0].merge_cells(cells)
    book.save(path)
    return path


def rewrite(path, pattern, replacement):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, re.sub(pattern, replacement, text))
    return path


def test_a_workbook_is_read_by_what_it_stores(read, tmp_path):
    names = ["shown", "share", "code", "价格", "noise", "at", "clock", "error", "long", "日"]
    cells = [12.6, 0.07, 123, 1.234, 0.1 + 0.2, datetime(2025, 1, 2, 8, 30, 1), time(8, 5), "#REF!", 777, 1]
    formats = {"A2": "0", "B2": "0%", "C2": "00000", "D2": '"¥"#,##0.00', "J2": "0.00E+00"}
    path = workbook(tmp_path / "b.xlsx", formats, s=[names, cells, [None] * 7 + [4]])
    rewrite(path, "<v>777<", "<v>1234567890123456789<")
    # The built-in format 2025年1月2日.
    rewrite(rewrite(path, 'numFmtId="11"', 'numFmtId="31"'), "<v>1</v></c></row>", "<v>45659</v></c></row>")
    assert read(path, decimal=",")[1] == [
        *(D("12.6"), 7, "00123", D("1.234"), D("0.3"), cells[5], "08:05:00", None, "1234567890123456789"),
        date(2025, 1, 2),
    ]
    assert read.tables["b"].units == {"share": "%", "价格": "元"}
    assert "#REF!" in read.notes


def test_an_old_workbook_has_its_formats_errors_and_merges_read(read, tmp_path):
    book = xlwt.Workbook()
    book.dates_1904 = True
    sheet = book.add_sheet("s")
    for position, name in enumerate(["place", "share", "n", "date"], 1):
        sheet.write(1, position, name)
    sheet.write_merge(2, 3, 1, 1, "x")
    sheet.write(2, 2, 0.125, xlwt.easyxf(num_format_str="0%"))
    sheet.row(2).set_cell_error(3, "#DIV/0!")
    sheet.write(3, 3, 2)
    sheet.write(3, 4, 44196)
    book.save(tmp_path / "b.xls")
    assert read(tmp_path / "b.xls")[1:] == [["x", D("12.5"), None, None], ["x", None, 2, date(2025, 1, 1)]]
    assert "#DIV/0!" in read.notes


def test_merged_cells_repeat_labels_but_not_amounts(read, tmp_path):
    rows = [
        ["月报"],
        ["地区", "收入", None, "运费"],
        [None, "线上", "线下"],
        ["东", 1, 2, 9],
        [None, 3, 4],
        ["西", 5, 6, 1],
    ]
    merges = ["A1:D1", "A2:A3", "B2:C2", "D2:D3", "A4:A5", "D4:D5"]
    assert read(workbook(tmp_path / "b.xlsx", merges=merges, s=rows)) == [
        ["地区", "收入_线上", "收入_线下", "运费"],
        ["东", 1, 2, 9],
        ["东", 3, 4, None],
        ["西", 5, 6, 1],
    ]


def test_sheets(read, tmp_path):
    table = [["a", "n"], ["x", 1]]
    sheets = {"Notes": [["Read me"], ["Soon"]], "dues": table, "Sheet2": table, "old": table, "none": []}
    path = workbook(tmp_path / "b.xlsx", hidden=["old"], **sheets)
    assert read(path) == {"dues": table, "b_Sheet2": table}
    assert re.search(r"\[Notes\].*notes.*\[old\].*hidden.*\[none\].*empty", read.notes)
    assert (read(path, sheet="OLD"), list(read.tables)) == (table, ["old"])
    with pytest.raises(AssistantError, match=r"no sheet.*dues"):
        read(path, sheet="gone")


def test_a_formula_with_no_saved_result_matters_only_outside_totals(read, tmp_path):
    rows = [["a", "b", "n"], ["x", "y", 1], ["Total", None, "=SUM(C2:C2)"]]
    assert read(workbook(tmp_path / "b.xlsx", s=rows)) == rows[:2]
    path = workbook(tmp_path / "b.xlsx", s=[*rows[:2], ["z", "w", "=C2*2"]])
    with pytest.raises(AssistantError, match="'n' has a formula with no saved result, in row 3"):
        read(path)
    with pytest.raises(AssistantError, match="no saved result"):
        read(rewrite(path, r"</f><v ?/>|</f><v></v>", "</f><v>0</v>"))
    assert read(rewrite(path, "</f><v>0", "</f><v>2"))[2] == ["z", "w", 2]


def test_files_past_a_limit_are_refused(read, tmp_path, monkeypatch):
    path = workbook(tmp_path / "b.xlsx", s=[["a"], [1]])
    with pytest.raises(AssistantError, match="cells, past the limit"):
        read(rewrite(path, '<row r="2"><c r="A2"', '<row r="1000000"><c r="ZZ1000000"'))
    monkeypatch.setattr(workbook_details, "MAX_UNZIPPED_BYTES", 99)
    monkeypatch.setattr(json_file, "MAX_JSON_BYTES", 5)
    with pytest.raises(AssistantError, match="unzipped"):
        read(path)
    with pytest.raises(AssistantError, match="JSON Lines"):
        read('[{"a": 1}]', "a.json")


@pytest.mark.parametrize(
    ("late_row", "is_fast"),
    [
        ("7,2025-01-03,1.5,名1,￥4,", True),
        ("7,2025-01-03,1.255,x,￥4,8", True),
        ("007,2025-01-03,NA,Total Fitness,￥4,", True),
        ("7,2025-02-30,1.5,x,￥4,", False),
        ("7,2025-01-03,1.5, x,￥4,", False),
        ("7,2025-01-03,soon,x,￥4,", True),
        ('7,2025-01-03,1.5,"Ｘ",￥4,', False),
        ("7,2025-01-03,62.5,东区小计,￥150,", False),
        (",,62.5,合计,￥150,", False),
        (",,,,,", False),
        ("id,day,fee,name,price,spare", False),
        ("Source: invented", False),
    ],
)
def test_the_fast_way_reads_what_the_slow_way_does(read, monkeypatch, caplog, late_row, is_fast):
    rows = "".join(f"{n},2025/1/2,1.25,名{n % 2},￥3,\n" for n in range(50))
    content = f"报表\nid,day,fee,name,price,spare\n{rows}{late_row}\n9,2025-01-04,2,名0,￥1,\n".encode("gbk")
    slow = read(content), read.tables
    monkeypatch.setattr(csv_file, "_MIN_BYTES_FOR_SPEED", 0)
    monkeypatch.setattr(plain_csv, "_SAMPLE_CHARACTERS", 200)
    with caplog.at_level("INFO", "qwen_assistant"):
        assert (read(content), read.tables) == slow
    assert ("row by row" not in caplog.text) == is_fast


def test_the_fast_way_leaves_out_a_total_with_no_label(read, monkeypatch):
    monkeypatch.setattr(csv_file, "_MIN_BYTES_FOR_SPEED", 0)
    assert read('a,n,m\n"x\n""y""",1,2\nz,3,4\n,4,6\n')[1:] == [['x\n"y"', 1, 2], ["z", 3, 4]]


def test_a_total_that_is_off_does_not_bring_every_row_into_memory(connection, tmp_path, monkeypatch):
    monkeypatch.setattr(body, "_BATCH_CHARACTERS", 10_000)
    destination = ImportDatabase(connection, tmp_path / "scratch", ReadOptions(), appends=False)

    def read(count):
        path, rows = tmp_path / f"rows{count}.csv", (f"D{n % 7},{n * n % 9973 + 1000}\n" for n in range(count))
        path.write_text("depot,fee\n" + "".join(rows) + "Grand total,9\n")
        return load(find_sources([path], ReadOptions()), destination)

    # The first file also loads the word lists.
    read(100)
    tracemalloc.start()
    try:
        (loaded,) = read(20_000)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert loaded.rows_read == 20_000 and "is not the sum of the rows" in destination.notes[-1]
    assert peak < 250 * 20_000


def test_a_gbk_file_never_sits_whole_in_memory(connection, tmp_path):
    path = tmp_path / "large.csv"
    path.write_bytes("名称,数量\n".encode("gbk") + f"{'苹果' * 1000},1\n".encode("gbk") * 10_000)
    destination = ImportDatabase(connection, tmp_path / "scratch", ReadOptions(), appends=False)
    tracemalloc.start()
    try:
        (loaded,) = load(find_sources([path], ReadOptions()), destination)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert loaded.rows_read == 10_000
    assert peak < path.stat().st_size / 2
