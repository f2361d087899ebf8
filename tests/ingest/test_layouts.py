"""Sheets as businesses lay them out. All the data is invented."""

import random
from collections import Counter

import duckdb
import pytest
import xlwt

from qwen_assistant import AssistantError
from qwen_assistant.ingest.sources import csv_file
from qwen_assistant.ingest.sources.cells.subtotals import may_close_groups
from tests.ingest.layouts import Importer, workbook

SALES = "Store,Revenue|Leeds,100|York,200"
PLAN = "Store,Revenue|Leeds,150|York,250"
MONTH = "门店,销售额|甲,1"


@pytest.fixture
def read(tmp_path):
    return Importer(tmp_path)


def each(names, cases):
    return pytest.mark.parametrize(names, cases, ids=[str(n) for n in range(len(cases))])


@each(
    ("sheet", "table"),
    [
        ("门店,1月,2月,3月,合计|甲,1,2,3,6", "门店,月份,合计|甲,1月,1|甲,2月,2|甲,3月,3"),
        (
            "某公司2026年各门店销售额统计表|制表日期：2027-01-05|门店,一月,二月,三月,月均|甲,1,3,,2|合计,1,3,,2",
            "门店,月份,销售额|甲,2026-01-01,1|甲,2026-02-01,3",
        ),
        ("Store,Dec-25,Jan-26|A,£1,£2", "Store,month,amount|A,2025-12-01,1|A,2026-01-01,2"),
        ("Store,2026-01-31,2026-02-28|A,2000,2010", "Store,month,value|A,2026-01-01,2000|A,2026-02-01,2010"),
        (
            ",Jan,Feb,Mar|Rent,2000,2000,2000|Gas,1,2,3",
            "column_1,month,value|Rent,Jan,2000|Rent,Feb,2000|Rent,Mar,2000|Gas,Jan,1|Gas,Feb,2|Gas,Mar,3",
        ),
        (
            "2026年1-4月|门店,1月,2月,3月,4月|,实际,实际,预测,预测|甲,1,2,3,4",
            "门店,月份,实际,预测|甲,2026-01-01,1,|甲,2026-02-01,2,|甲,2026-03-01,,3|甲,2026-04-01,,4",
        ),
        ("Store,202601,202602|A,1,2", "Store,month,value|A,2026-01-01,1|A,2026-02-01,2"),
        ("Store,sales_2023,sales_2024|A,1,2", "Store,year,sales|A,2023,1|A,2024,2"),
        ("Store,2011-12,2012-13|A,1,2", "Store,year,value|A,2011-12,1|A,2012-13,2"),
        ("Store,Q1 2025,Q2 2025,H1|A,1,2,3", "Store,year,quarter,value|A,2025,Q1,1|A,2025,Q2,2"),
        (
            "Revenue FY2025/26|Store,Dec,Jan,Feb|A,1,2,3",
            "Store,month,Revenue|A,2025-12-01,1|A,2026-01-01,2|A,2026-02-01,3",
        ),
        ("Revenue 2025|Store,Dec,Jan,Feb|A,1,2,3", "Store,month,Revenue|A,Dec,1|A,Jan,2|A,Feb,3"),
        ("年份,1月,2月,3月|2024,1,2,3", "年份,月份,数值|2024,2024-01-01,1|2024,2024-02-01,2|2024,2024-03-01,3"),
        (
            "2026年3月产量日报|车间,1日,2日,3日|甲,1,2,3",
            "车间,日期,产量|甲,2026-03-01,1|甲,2026-03-02,2|甲,2026-03-03,3",
        ),
        (
            "产品,2026年1月,,2026年2月,,合计,|,数量,金额,数量,金额,数量,金额|甲,1,10,2,20,3,30",
            "产品,月份,数量,金额|甲,2026-01-01,1,10|甲,2026-02-01,2,20",
        ),
        (
            "Item,2024,2025|Income,,|Sales,9,10|Other,1,2|Total income,10,12|Costs,,|Other,4,5|Profit,6,7",
            "year,Sales,Income_Other,Total income,Costs_Other,Profit|2024,9,1,10,4,6|2025,10,2,12,5,7",
        ),
        (
            "门店,指标,2024,2025|甲,销售额,10,20|甲,客流,1,2|合计,销售额,10,20|合计,客流,1,2",
            "门店,年份,销售额,客流|甲,2024,10,1|甲,2025,20,2",
        ),
        ("项目,2024,2025|房租,1,2|水电费,3,4", "项目,年份,数值|房租,2024,1|房租,2025,2|水电费,2024,3|水电费,2025,4"),
    ],
)
def test_periods_as_columns_become_rows(read, sheet, table):
    assert read.xlsx(sheet) == {"a": table}


@each(
    "sheet",
    [
        "id,Q1,Q2,Q3,Q4,Q5|1,11,12,13,14,15",
        "name,Q1,Q2,Q3|a,1,5,3",
        "task,Jan,May,April|a,1,2,3",
        "姓名,1月,2月,3月|甲,早,晚,休",
        "客户,近1月,近3月,近6月|甲,1,2,3",
        "渠道,1日留存,7日留存,30日留存|甲,9,4,1",
        "name,sales_2023,sales_2024,cost|a,1,2,7",
        "name,Jan 12,Jan 19,Jan 26|a,1,2,7",
    ],
)
def test_what_is_no_series_of_periods_keeps_its_columns(read, sheet):
    assert read.csv(sheet) == {"a": sheet}


def test_a_figure_of_the_whole_row_is_not_repeated_for_each_period(read):
    assert read.csv("单位：万元|门店,单价,1月,2月,3月,年度目标|甲,5,1,2,3,9") == {
        "a": "门店,单价,月份,金额|甲,5,1月,1|甲,5,2月,2|甲,5,3月,3",
        "a_其他": "门店,单价,年度目标|甲,5,9",
    }
    assert read.tables["a"].units == {"金额": "万元"}


def test_a_column_of_totals_that_does_not_add_up_is_pointed_out(read):
    assert "Total" not in read.csv("Store,Jan,Feb,Mar,Total|A,1,2,3,9")["a"]
    assert "'Total' is not the sum" in read.notes


@pytest.mark.parametrize("seed", range(6))
def test_a_report_with_totals_both_ways_keeps_each_figure_once(read, seed):
    chance = random.Random(seed)
    spell = chance.choice(["2026年{}月", "2026-{:02}", "2026{:02}"]).format
    months = range(1, chance.choice([3, 6]) + 1)
    lines, expected, whole = [], set(), Counter()

    def line(region, store, amounts):
        return ",".join(map(str, [region, store, *(amounts[m] for m in months), amounts.total()]))

    for region in "EWS":
        subtotal = Counter()
        for store in range(chance.randint(2, 4)):
            amounts = Counter({month: chance.randint(1, 9999) for month in months})
            lines.append(line(region, f"{region}{store}", amounts))
            expected |= {f"{region},{region}{store},2026-{m:02}-01,{amounts[m]}" for m in months}
            subtotal += amounts
        lines.append(line(*[(region, ""), (region, "小计"), ("", "")][seed % 3], subtotal))
        whole += subtotal
    top = [line(chance.choice(["", "合计"]), "", whole)] * (seed % 2)
    table = read.csv("|".join([",".join(["区域", "门店", *map(spell, months), "合计"]), *top, *lines]))["a"]
    assert sorted(table.split("|")[1:]) == sorted(expected)


@each(
    ("sheets", "tables"),
    [
        (
            {"汇总": MONTH, "1月": MONTH, "2月": MONTH, "2月 (2)": MONTH},
            {"a": "月份,门店,销售额|1月,甲,1|2月,甲,1", "汇总": MONTH, "a_2月 (2)": MONTH},
        ),
        (
            {"1月": f"2026年工资|{MONTH}", "2026年2月": "门店,销售额,备注|甲,2,新"},
            {"a": "月份,门店,销售额,备注|2026-01-01,甲,1,|2026-02-01,甲,2,新"},
        ),
        ({"Jan": "date,n|2026-01-02,5", "Feb": "date,n|2026-02-03,7"}, {"a": "date,n|2026-01-02,5|2026-02-03,7"}),
        (
            {"2024 Actual": "a,n|x,1", "2024 Budget": "a,n|x,2", "2025 Actual": "a,n|x,3", "2025 Budget": "a,n|x,4"},
            {"Actual": "year,a,n|2024,x,1|2025,x,3", "Budget": "year,a,n|2024,x,2|2025,x,4"},
        ),
    ],
)
def test_sheets_of_periods_become_one_table(read, sheets, tables):
    assert read.xlsx(sheets) == tables


@each(
    ("sheets", "cause"),
    [
        ({"Actual": SALES, "Budget": PLAN}, ""),
        ({"2025": f"Actual|{SALES}", "2026": f"Budget|{PLAN}"}, ""),
        ({"Jan": "date,n|2026-01-02,5", "Feb": "date,n|2026-01-02,5|2026-02-03,7"}, "same rows"),
        ({"Jan": "a,b,sales|x,y,1", "Feb": "a,b,revenue|x,y,1"}, "Only some have 'sales, revenue'"),
        ({"Jan": "a,sales|x,$1", "Feb": "a,sales|x,€1"}, "is written with"),
    ],
)
def test_sheets_that_would_add_up_wrongly_stay_apart(read, sheets, cause):
    assert len(read.xlsx(sheets)) == 2
    assert cause in read.notes


@each(
    "sheet",
    [
        f"Actual|{SALES}||Budget|{PLAN}",
        f"Yearly report|Actual|{SALES}|Total,300|Budget|{PLAN}|Total,400|Note: unaudited",
        f"Actual||{SALES}||Budget||{PLAN}",
        "Actual,,,Budget|Store,Revenue,,Store,Revenue|Leeds,100,,Leeds,150|York,200,,York,250",
        "Actual,,Budget|Store,Revenue,Store,Revenue|Leeds,100,Leeds,150|York,200,York,250",
    ],
)
def test_tables_on_one_sheet_are_separate(read, sheet):
    assert read.xlsx(sheet) == {"Actual": SALES, "Budget": PLAN}


@each(
    ("sheet", "tables"),
    [
        (
            f"Actual|Store,Revenue|Leeds,1||York,2000||Hull,-||Budget|{PLAN}",
            {"Actual": "Store,Revenue|Leeds,1|York,2000|Hull,", "Budget": PLAN},
        ),
        (
            "Actual,2026|a,b,n|x,y,1|z,y,2||Budget,2026|a,b,n|x,y,3",
            {"Actual": "a,b,n|x,y,1|z,y,2", "Budget": "a,b,n|x,y,3"},
        ),
        (f"{SALES}||Product,Qty|p,1", {"a": SALES, "a_2": "Product,Qty|p,1"}),
        (f"Sales page 1|{SALES}||Sales page 2|Store,Revenue|Hull,5", {"a": f"{SALES}|Hull,5"}),
        ("id,name,,status,amount|1,x,,ok,2|2,y,,ok,4", {"a": "id,name,status,amount|1,x,ok,2|2,y,ok,4"}),
        ("Store,Revenue,,,|Leeds,100,,Total,300|York,200,,,", {"a": SALES}),
        ("户名,甲,币种,CNY|起始,2025-01-01,截止,2025-02-01||a,b,金额,余额|x,y,1,2", {"a": "a,b,金额,余额|x,y,1,2"}),
        ("部门：东|姓名,工资|甲,1|乙,2||部门：西|姓名,工资|丙,3", {"a": "部门,姓名,工资|东,甲,1|东,乙,2|西,丙,3"}),
        (f"2026年1月|{MONTH}||2026年2月|{MONTH}", {"a": "月份,门店,销售额|2026-01-01,甲,1|2026-02-01,甲,1"}),
    ],
)
def test_what_parts_tables_and_what_does_not(read, sheet, tables):
    assert read.csv(sheet) == tables


@each(
    ("rows", "kept"),
    [
        (",,300|E,x,100|E,y,200|,,300", "100 200"),
        ("E,x,100|E,y,200|E,,300|W,z,5|W,w,6|W,,11|S,q,4|S,,4", "100 200 5 6 4"),
        (",x,100|,y,200|,East,300|,z,50|,w,60|,West,110", "100 200 50 60"),
        (",East,300|,x,100|,y,200|,West,110|,z,50|,w,60", "100 200 50 60"),
        (",x,100|,y,200|,Total East,300|,z,50|,w,60|,Total West,110", "100 200 50 60"),
        (",x,1000|,y,2345|,全国,3345", "1000 2345 3345"),
        (",a,1|,b,2|,c,3|,d,1|,e,1|,f,2", "1 2 3 1 1 2"),
        ("E,x,1|E,y,2|E,,3|E,z,9|E,,4", "1 2 3 9 4"),
    ],
)
def test_totals_that_no_word_marks(read, rows, kept):
    table = read.csv(f"region,name,amount|{rows}")["a"]
    assert [line.rpartition(",")[2] for line in table.split("|")[1:]] == kept.split()
    assert ("Skipped" in read.notes) == (len(kept.split()) < len(rows.split("|")))


@each("is_large_file", [False, True])
@each(("extra", "kept"), [(0, 20_000), (1, 20_004)])
def test_a_long_table_loses_its_unlabelled_subtotals_and_nothing_else(read, monkeypatch, is_large_file, extra, kept):
    if is_large_file:
        monkeypatch.setattr(csv_file, "_MIN_BYTES_FOR_SPEED", 0)
    lines = ["region,name,amount"]
    for size, region in zip((4000, 6000, 3000, 7000), "EWNS", strict=True):
        lines += [f"{region},item{n},3" for n in range(size)] + [f"{region},,{3 * size + extra}"]
    assert read.csv("|".join(lines))["a"].count("|") == kept


def groups_with_subtotals(sizes, label="item {group}-{n}", is_above=False):
    """Lines of a report, and the amounts of those that are no subtotals. Small amounts often add up by chance."""
    chance, lines, kept = random.Random(1), [], []
    for group, size in enumerate(sizes):
        amounts = [chance.randint(1, 9) for _ in range(size)]
        parts = [f"{label.format(group=group, n=n)},{amount}" for n, amount in enumerate(amounts)]
        lines += [f"team {group},{sum(amounts)}", *parts] if is_above else [*parts, f"team {group},{sum(amounts)}"]
        kept += amounts
    return lines, kept


def amounts_in(table):
    return [int(line.rpartition(",")[2]) for line in table.split("|")[1:]]


@each("is_large_file", [False, True])
@each(("sizes", "is_above"), [([4, 7, 1, 5, 3, 6] * 30, False), ([5, 3] * 80, True), ([700, 900], False)])
def test_subtotals_with_ordinary_labels_are_found_at_any_length(read, monkeypatch, is_large_file, sizes, is_above):
    if is_large_file:
        monkeypatch.setattr(csv_file, "_MIN_BYTES_FOR_SPEED", 0)
    lines, kept = groups_with_subtotals(sizes, is_above=is_above)
    assert amounts_in(read.csv("|".join(["name,amount", *lines]))["a"]) == kept


def test_where_labels_repeat_a_grand_total_or_the_owner_tells_the_subtotals(read, tmp_path):
    lines, kept = groups_with_subtotals([5, 3] * 80, "item {n}")
    report = "|".join(["name,amount", *lines])
    assert amounts_in(read.csv(f"{report}|Grand total,{sum(kept)}")["a"]) == kept
    with pytest.raises(AssistantError, match="--totals keep or --totals drop"):
        Importer(tmp_path).csv(report)
    assert amounts_in(Importer(tmp_path).csv(report, totals="drop")["a"]) == kept


def test_a_long_report_with_one_subtotal_adds_up_to_its_total(read):
    lines = [f"item {n},{10_000 + n}" for n in range(600)]
    whole = sum(range(10_000, 10_600))
    report = "|".join(["name,amount", *lines[:3], "first three,30003", *lines[3:], f"Grand total,{whole}"])
    assert sum(amounts_in(read.csv(report)["a"])) == whole


@each("span", [(1, 3), (0, 1), (1, 500), (-50, 50)])
def test_ordinary_rows_are_not_read_one_by_one_for_subtotals(span):
    with duckdb.connect() as connection:
        for seed in range(10):
            chance = random.Random(seed)
            # Half of them begin with an opening balance.
            amounts = [10**6 * (seed % 2), *(chance.randint(*span) for _ in range(699))]
            rows = f"(SELECT unnest({amounts}) AS amount, unnest(range(700)) AS n)"
            assert not may_close_groups(connection, rows, "n", ["amount"])


@each("sheet", ["a,Jan,Feb,Mar|x,1,2,3", f"Actual|{SALES}||Budget|{PLAN}", "a,n|,300|x,100|y,200"])
def test_a_large_file_has_the_shape_of_a_small_one(read, tmp_path, monkeypatch, sheet):
    small = read.csv(sheet)
    monkeypatch.setattr(csv_file, "_MIN_BYTES_FOR_SPEED", 0)
    assert Importer(tmp_path).csv(sheet) == small


def test_a_title_joined_from_the_second_column_is_no_header(read):
    assert read.xlsx(",二月出勤|序号,部门,姓名,天数|1,东,甲,20", ["B1:D1"]) == {"a": "序号,部门,姓名,天数|1,东,甲,20"}
    assert "Skipped row 1 above the header" in read.notes


@pytest.mark.parametrize("kind", ["xlsx", "xls", "html"])
def test_hidden_rows_and_columns_are_imported_and_reported(read, tmp_path, kind):
    path = tmp_path / f"a.{kind}"
    if kind == "xlsx":
        book = workbook({"s": SALES})
        book.active.row_dimensions[3].hidden = True
        book.active.column_dimensions.group("B", "F", hidden=True)
        book.save(path)
    elif kind == "xls":
        sheet = (book := xlwt.Workbook()).add_sheet("s")
        for index, line in enumerate(SALES.split("|")):
            for position, cell in enumerate(line.split(",")):
                sheet.write(index, position, cell)
        sheet.row(2).hidden = sheet.col(1).hidden = True
        book.save(path)
    else:
        rows = "<tr><td>Store<td hidden>Revenue<tr><td>Leeds<td>100<tr style='display:none'><td>York<td>200"
        path.write_text(f"<table>{rows}</table>")
    assert read.file(path.name) == {"a": SALES}
    assert "Hidden in the file, but imported: row 3 and column 'B'." in read.notes


def test_a_table_that_has_the_sheets_columns_keeps_them_until_it_is_reshaped(read):
    wide = "Store,Jan,Feb,Mar|A,1,2,3"
    assert read.csv(wide, layout="keep") == read.csv(wide) == {"a": wide}
    with pytest.raises(AssistantError, match=r"a column for each period.*--layout keep"):
        read.csv("Store,Jan,Feb,Mar|B,4,5,6", layout="reshape", append=True)


def test_tables_of_an_earlier_import_are_refreshed_beside_the_combined_one(read):
    read.xlsx({"1月": MONTH, "2月": MONTH}, layout="keep")
    assert read.xlsx({"1月": "门店,销售额|甲,5", "2月": MONTH, "3月": MONTH}, layout="reshape") == {
        "a": "月份,门店,销售额|1月,甲,5|2月,甲,1|3月,甲,1",
        "a_1月": "门店,销售额|甲,5",
        "a_2月": MONTH,
    }
    assert read.xlsx({"4月": MONTH}, append=True)["a"].endswith("|3月,甲,1|4月,甲,1")
    read.xlsx({"1月": MONTH, "2月": MONTH}, layout="keep")
    assert "no longer gives 'a'" in read.notes


def test_a_sheet_that_was_one_table_leaves_no_sum_of_two_behind(read):
    sheet = f"Actual|{SALES}||Budget|{PLAN}"
    read.xlsx(sheet, layout="keep")
    assert read.xlsx(sheet, layout="reshape") == read.xlsx(sheet) == {"a": SALES, "Budget": PLAN}


def test_a_title_does_not_replace_another_files_table(read):
    read.xlsx({"Budget": "a,n|x,1", "Staff": "a,n|x,1"})
    assert list(read.csv(f"Actual|{SALES}||Budget|{PLAN}")) == ["Actual", "a_Budget"]
