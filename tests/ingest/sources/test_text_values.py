"""Months, offsets, remarks, padded bills and encodings in CSV files. All the data is invented."""

import csv
import io
import random
from datetime import UTC, date, datetime, timedelta, timezone
from decimal import Decimal as D

import pytest

from qwen_assistant import AssistantError
from qwen_assistant.ingest.loading import load
from qwen_assistant.ingest.options import ReadOptions
from qwen_assistant.ingest.sources import csv_file
from qwen_assistant.ingest.sources.copying import find_sources
from qwen_assistant.ingest.sources.destination import ImportDatabase
from tests.ingest.sources.test_file_formats import column, connection, read  # noqa: F401 - fixtures

# ruff: noqa: F811
WINTER = [date(2025, 12, 1), date(2026, 1, 1), date(2026, 2, 1)]


@pytest.fixture(params=["row by row", "fast"])
def either_way(request, monkeypatch):
    if request.param == "fast":
        monkeypatch.setattr(csv_file, "_MIN_BYTES_FOR_SPEED", 0)


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("a", "2025-12|2026-01|2026/2"),
        ("a", "2025年12月|2026年1月|2026年02月份"),
        ("a", "Dec 2025|January 2026|FEB-2026"),
        ("a", "12/2025|01/2026|2/2026"),
        ("a", "202512|202601|202602"),
        ("账期", "202512|202601|202602.0"),
        ("月份", "2025.12|2026.01|2026.02"),
        ("Month", "Dec-25|Jan-26|Feb-26"),
    ],
)
def test_a_month_is_its_first_day(read, either_way, name, cells):
    assert column(read, name, *cells.split("|"), "-") == [*WINTER, None]
    assert column(read, name, *cells.split("|")) == WINTER


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        *((name, [202512, 202601, 202602]) for name in ("id", "postcode", "金额", "month_id", "本月", "3月")),
        ("a", [202601, 202602, 202603]),
        ("a", [200001, 201203, 200010]),
        ("sales this month", [200005]),
        ("a", [D("2025.12"), D("2026.01")]),
        ("a", ["2009-10", "2010-11", "2011-12"]),
        ("a", ["2026-01", "2026-47"]),
        ("week", ["2026-01", "2026-02"]),
        ("学期", ["2025-2", "2026-1"]),
        ("invoice no", ["2026/1", "2026/2"]),
        ("date", ["Mar-26", "Mar-27"]),
    ],
    ids=ascii,
)
def test_what_only_looks_like_a_month_stays_as_it_is(read, name, cells):
    assert column(read, name, *cells) == cells
    assert not read.notes


def test_a_word_among_months_is_pointed_out(read):
    assert column(read, "month", "2026-01", "2026-02", "soon") == ["2026-01", "2026-02", "soon"]
    assert "'soon'" in read.notes


@pytest.mark.parametrize(
    ("stored", "cell", "value"),
    [
        ("'2026-01'", "2026-02", "2026-02"),
        ("202601", "202602", 202602),
        ("DATE '2026-01-01'", "202602", date(2026, 2, 1)),
        ("'2026-01-20 09:15:00 -0800'", "2026-01-21 09:15:00 -0800", "2026-01-21 09:15:00 -0800"),
        ("'1.00(paid)'", "2.00(paid)", "2.00(paid)"),
    ],
)
def test_appended_rows_are_read_as_the_table_holds_its_own(connection, either_way, tmp_path, stored, cell, value):
    connection.execute(f"CREATE OR REPLACE TABLE a AS SELECT {stored} AS b, 1 AS n")
    (tmp_path / "a.csv").write_text(f"b,n\n{cell},2\n")
    destination = ImportDatabase(connection, tmp_path / "scratch", ReadOptions(), appends=True)
    load(find_sources([tmp_path / "a.csv"], ReadOptions()), destination)
    assert destination.run("FROM a WHERE n = 2") == [(value, 2)]


def test_a_time_with_an_offset_is_the_same_moment(read, either_way):
    chance, moments, cells = random.Random(0), [], []
    for _ in range(200):
        moments.append(datetime(2026, 1, 1, tzinfo=UTC) + timedelta(minutes=chance.randrange(10**6)))
        local = moments[-1].astimezone(timezone(timedelta(minutes=chance.choice([0, 0, -480, -210, 345, 480, 840]))))
        offset = f"{local:%z}"
        zones = [offset, f"{offset[:3]}:{offset[3:]}", f"GMT{offset}"] if local.utcoffset() else ["Z", "UTC", "+00"]
        clock = chance.choice(
            ["%Y-%m-%d %H:%M:%S", "%Y-%m-%dT%H:%M:%S.0000000", "%Y/%m/%d %H:%M", "%b %d, %Y %I:%M %p"]
        )
        cells.append(local.strftime(clock) + chance.choice(["", " "]) + chance.choice(zones))
    assert column(read, "at", *cells, "N/A") == [*moments, None]
    iso = ["2026-01-20 09:15:00 -0800", "2026-01-20T17:15:00Z", "2026-01-20 17:15:00 UTC", "2026-01-20 22:45:00+05:30"]
    assert column(read, "at", *iso) == [datetime(2026, 1, 20, 17, 15, tzinfo=UTC)] * 4
    assert "time zone" in read.notes


@pytest.mark.parametrize("other", ["2026-01-20 09:15:00", "2026-02-30 09:15:00 -0800", "2026-01-20 09:15:00 -9900"])
def test_a_time_is_not_given_an_offset_that_it_lacks(read, either_way, other):
    cells = ["2026-01-20 09:15:00 -0800", other]
    assert column(read, "at", *cells) == cells
    assert "kept as text" in read.notes


def test_an_amount_keeps_its_remark_beside_it(read, either_way):
    assert read('金额(元),fee,fee_remark\n30.00(已退款5.00),1,a\n20,"1,200 [waived]",b\n¥7.5（已全额退款）,-,c\n') == [
        ["金额(元)", "fee", "fee_remark", "金额_备注", "fee_remark_remark"],
        [30, 1, "a", "已退款5.00", None],
        [20, 1200, "b", None, "waived"],
        [D("7.5"), None, "c", "已全额退款", None],
    ]
    assert "30.00(已退款5.00)" in read.notes


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *(("amount", f"3 ({word})") for word in ("万元", "万", "k", "USD", "CR", "kg", "thousands", "per day", "5")),
        ("room", "101 (east wing)"),
        ("year", "2024 (draft)"),
    ],
    ids=ascii,
)
def test_brackets_that_change_a_number_are_no_remark(read, name, cell):
    assert column(read, name, "1", "2", cell) == ["1", "2", cell]


@pytest.mark.parametrize("seed", range(20))
def test_a_padded_bill_reads_as_the_clean_one(read, seed):
    chance = random.Random(seed)
    goods = ["茶", "面\t大碗", 'a, "b" , c', "两\n行", '12" 披萨', "x;y"]
    table = [["交易时间", "商品", "金额", "交易单号", "备注"]]
    table += [
        [datetime(2026, 2, n + 1, 10), chance.choice(goods), D(3**n) + D("0.5"), f"0{n}", chance.choice([None, "无误"])]
        for n in range(chance.randint(2, 6))
    ]
    mark, before, after = chance.choice(",,,;"), chance.choice(["", "", "\t"]), chance.choice(["\t", " \t", "  "])

    def line(row):
        cells = []
        for value in row:
            text = io.StringIO()
            quoting = csv.QUOTE_ALL if value is None or chance.random() < 0.3 else csv.QUOTE_MINIMAL
            csv.writer(text, delimiter=mark, quoting=quoting).writerow([value])
            cells.append(before + text.getvalue().removesuffix("\r\n") + after)
        return mark.join(cells) + chance.choice(["", mark])

    above = ["导出信息：", "起始时间：2026-02-01\t终止时间：2026-02-28", "", *(f"{n}.说明；" for n in range(seed * 2))]
    below = ["-" * 30, "共2笔记录", "已收入:1笔,0.01元", "待支出:0笔,0.00元"] * (seed % 2)
    content = "\r\n".join([*above, *map(line, table), *below])
    assert read(content.encode(chance.choice(["gbk", "utf-8-sig"]))) == table


def test_tabs_still_part_a_file_whose_cells_end_in_commas(read):
    assert read("a\tb\tc\nx,\t1\tz\ny,\t2\tz\n") == [["a", "b", "c"], ["x,", 1, "z"], ["y,", 2, "z"]]


@pytest.mark.parametrize(
    ("encoding", "name", "cells"),
    [
        ("gbk", "门店", ["东仓", "西仓"]),
        ("gbk", "sex", ["男", "女"] * 200),
        ("gbk", "标价", [f"起￥{n}" for n in range(300)]),
        ("gbk", "name", ["x"] * 40_000 + ["苹果"]),
        ("big5", "名稱", ["蘋果", "鳳梨"]),
        ("cp1252", "name", ["Zürich", "£5 off", "doesn’t"]),
        ("utf-16-le", "name", ["x", "上海"]),
    ],
    ids=lambda value: ascii(value)[:14],
)
def test_an_encoding_is_detected_from_few_words(read, encoding, name, cells):
    table = [["id", name], *([n, cell] for n, cell in enumerate(cells))]
    assert read("".join(f"{n},{cell}\n" for n, cell in table).encode(encoding)) == table


def test_the_encoding_option_yields_only_to_a_byte_order_mark(read):
    assert read("a,n\n5元x,1\n".encode("gbk"), encoding="gbk")[1] == ["5元x", 1]
    assert read("a,n\n茶,1\n".encode("utf-16"), encoding="gbk")[1] == ["茶", 1]
    with pytest.raises(AssistantError, match="not utf-8 text"):
        read("a,n\n苹果,1\n".encode("gbk"), encoding="utf-8")
