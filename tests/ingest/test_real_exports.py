"""Kinds of file that shops, banks and statistics offices export."""

import pytest

from qwen_assistant import QwenAssistant
from tests.support.traps import TODAY, make


def ask(project, question):
    with QwenAssistant.open(project, model="none", today=TODAY) as assistant:
        return assistant.ask(question).to_dict()["evidence"][0].get("rows")


def test_a_statement_keeps_the_name_of_its_file_under_a_summary(tmp_path):
    summary = "Description,,Summary Amt.,\nOpening,,10.00,\nTotal credits,,9.00,\nTotal debits,,-3.00,\n,,,\n"
    rows = "".join(f"2026-03-1{n},Sale,{n},{10 + n * (n + 1) // 2}\n" for n in range(1, 6))
    project = make(tmp_path, {"stmt": f"{summary}Date,Description,Amount,Balance\n{rows}"})
    assert project.tables["stmt"] == 5


@pytest.mark.parametrize("step", [1, -1])
def test_the_balance_is_that_of_the_last_row_of_the_last_day(tmp_path, step):
    rows = [
        ("2026-03-01", 100, "", 100),
        ("2026-03-02", "", 30, 70),
        ("2026-03-02", 5, "", 75),
        ("2026-03-02", "", 2, 73),
    ]
    assert ask(make(tmp_path, {"bank": [("day", "credit", "debit", "balance"), *rows[::step]]}), "balance") == [[73]]


def test_what_stands_on_an_orders_first_line_holds_for_all_its_lines(tmp_path):
    text = """Name,Financial Status,Source,Total,Created at,Lineitem quantity
#1001,paid,web,50,2026-03-01 09:00:00,1
#1001,,,,2026-03-01 09:00:00,2
#1002,paid,shop,30,2026-03-02 09:00:00,4
#1003,voided,web,9,2026-03-03 09:00:00,8
#1003,,,,2026-03-03 09:00:00,16"""
    project = make(tmp_path, {"orders_export": text})
    assert ask(project, "Lineitem quantity by source") == [["shop", 4], ["web", 3]]
    assert ask(project, "total by source") in (None, [["web", 50], ["shop", 30]])
    assert sorted(ask(project, "How many orders by source")) == [["shop", 1], ["web", 1]]


@pytest.mark.parametrize("amounts", [(100, 200, 300, 400), (100, 50, 250, 100)])
def test_a_dated_row_that_lacks_a_label_is_no_subtotal_whatever_it_equals(tmp_path, amounts):
    rows = [(f"2026-03-1{n}", name, amounts[n]) for n, name in enumerate(["Gala", "Run", "", "Mail"])]
    assert make(tmp_path, {"gifts": [("date", "campaign", "amount"), *rows]}).tables == {"gifts": 4}


def test_payments_with_times_of_their_own_may_have_no_id(tmp_path):
    rows = [(f"p{n}" * (n % 3 == 0), f"2026-03-01 10:0{n}:00", 5) for n in range(6)]
    project = make(tmp_path, {"payments_export_1": [("id", "created", "amount"), *rows]})
    assert ask(project, "How many payments?") == [[6]]


def test_a_stated_indicator_names_the_figures_under_years(tmp_path):
    text = "数据库：年度数据\n指标：粮食产值(亿元)\n地区,2025年,2024年,2023年\n青川,3,2,1\n南岭,6,5,4\n"
    assert ask(make(tmp_path, {"年度": text}), "南岭的粮食产值合计") == [[15]]


def test_the_rules_pass_on_a_total_that_they_would_list_and_a_count_of_a_guessed_name(tmp_path):
    tables = {"Actual": "Store,Revenue\nLeeds,1\nYork,2", "库存": "书名,作者\n甲,本书编写组\n乙,某人\n丙,某人"}
    project = make(tmp_path, tables)
    assert ask(project, "total actual revenue") in (None, [[3]])
    assert ask(project, "库存一共有多少本书") in (None, [[3]])
