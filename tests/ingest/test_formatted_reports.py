"""Invented reports, laid out for people, from the file to the answer."""

import openpyxl
import pytest

from qwen_assistant import AssistantError, QwenAssistant, create_project
from tests.support.laundry import has_no_figure, planned_rows

OUTLINE = "depot,item,quantity\nNorth,nails,1\n,screws,2\n,bolts,4\nSouth,nails,8\n,bolts,16\n"
MEMBERS = "id,name,city,active,verified\n1,Ann,York,true,1\n2,Bo,York,false,0\n3,Cy,Bath,true,0\n4,Di,York,true,0\n"


@pytest.fixture
def project_of(tmp_path):
    opened = []

    def make(name, text=None, **options):
        if text:
            (tmp_path / name).write_text(text, encoding="utf-8")
        project = create_project(tmp_path / f"project{len(opened)}", db=tmp_path / name, **options)
        opened.append(QwenAssistant.open(project, "none", "2026-03-31"))
        return opened[-1]

    yield make
    for assistant in opened:
        assistant.close()


def test_blanks_that_may_mean_as_above_are_asked_about(project_of):
    with pytest.raises(AssistantError, match=r"'depot' is blank in 3 of 5 rows.*--blanks fill"):
        project_of("stock.csv", OUTLINE)
    totals = "SELECT depot, sum(quantity) FROM stock GROUP BY 1 ORDER BY 1"
    assert project_of("stock.csv", blanks="fill").sql(totals).rows == [("North", 7), ("South", 24)]
    assert project_of("stock.csv", blanks="keep").sql(totals).rows == [("North", 1), ("South", 8), (None, 22)]


def test_labels_that_repeat_beside_blanks_are_left_alone(project_of):
    assistant = project_of("stock.csv", OUTLINE + "North,hooks,32\n")
    assert assistant.sql("SELECT sum(quantity) FROM stock WHERE depot IS NULL").rows == [(22,)]


def test_a_titles_unit_goes_to_the_money_alone(project_of):
    assistant = project_of("开销.csv", "部门开销表,,\n单位：万元,,\n部门,工资,人数\n甲,1.5,3\n乙,2.5,4\n")
    assert "4 万元" in assistant.ask("工资合计").text
    assert "万元" not in assistant.ask("人数合计").text


def test_a_subtotal_under_any_label_is_not_counted_twice(project_of):
    report = "Plan (£000),\nline,cost\nWages,37\nVans,7\nStaff and fleet,44\nRent,3\nTotal,{}\n"
    answer = project_of("plan.csv", report.format(47), totals="drop").ask("total cost")
    assert (planned_rows(answer), "£000" in answer.text) == ([(47,)], True)
    # Here the row only happens to equal the two above it.
    assert planned_rows(project_of("plan.csv", report.format(91), totals="drop").ask("total cost")) == [(91,)]


def test_sheets_that_become_one_table_keep_their_names(project_of, tmp_path):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for branch, fee in (("Leeds", 5), ("York", 70)):
        sheet = book.create_sheet(branch)
        for row in (["job", "fee"], ["tap", fee], ["pipe", 1]):
            sheet.append(row)
    book.save(tmp_path / "jobs.xlsx")
    assert planned_rows(project_of("jobs.xlsx", table="jobs").ask("total fee in York")) == [(71,)]


def test_a_flags_name_means_the_rows_where_it_is_true(project_of):
    assistant = project_of("members.csv", MEMBERS)
    assert planned_rows(assistant.ask("How many active members?")) == [(3,)]
    assert planned_rows(assistant.ask("How many members are verified?")) == [(1,)]
    assert sorted(planned_rows(assistant.ask("number of active members by city"))) == [("Bath", 1), ("York", 2)]
    assert sorted(planned_rows(assistant.ask("number of members by active"))) == [(False, 1), (True, 3)]
    assert has_no_figure(assistant.ask("How many inactive members?"))


def test_a_table_named_as_money_means_its_amount_unless_it_is_counted(project_of):
    assistant = project_of("expenses.csv", "date,supplier,amount\n2026-01-05,Acme,10\n2026-01-06,Acme,20\n")
    assert planned_rows(assistant.ask("Expenses by supplier")) == [("Acme", 30)]
    assert planned_rows(assistant.ask("Total expenses")) == [(30,)]
    assert planned_rows(assistant.ask("How many expenses?")) == [(2,)]


def test_cents_are_money_and_a_minimum_is_no_count(project_of):
    assistant = project_of("payments.csv", "date,amount paid (cents),fee (USD)\n2026-01-05,1000,1\n2026-01-06,2000,2\n")
    assert planned_rows(assistant.ask("Total amount")) == [(3000,)]
    assistant = project_of("销售.csv", "单号,日期,品名,金额\n1,2026-01-05,龙井,10\n2,2026-01-06,普洱,20\n")
    assert has_no_figure(assistant.ask("龙井的起订量是多少"))


def test_the_time_zone_is_given_at_the_start(project_of):
    late = "time,amount\n2026-03-30T20:00:00Z,5\n2026-03-29T20:00:00Z,70\n"
    assert planned_rows(project_of("sales.csv", late, time_zone="UTC").ask("total amount yesterday")) == [(5,)]
    assert planned_rows(project_of("sales.csv").ask("total amount yesterday")) == [(70,)]
    with pytest.raises(AssistantError, match="must be a time zone"):
        project_of("sales.csv", time_zone="Mars")


def test_a_folder_stands_for_its_tables(tmp_path):
    files = {"members.csv": MEMBERS, "fees.json": '[{"fee": 1}]', "read me.txt": "Hello", "~$members.xlsx": "lock"}
    (tmp_path / "data" / "empty").mkdir(parents=True)
    for name, text in files.items():
        (tmp_path / "data" / name).write_text(text)
    assert create_project(tmp_path / "project", db=tmp_path / "data").tables == {"fees": 1, "members": 4}
    with pytest.raises(AssistantError, match="holds no table's file"):
        create_project(tmp_path / "other", db=tmp_path / "data" / "empty")
