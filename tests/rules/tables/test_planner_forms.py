"""The examples of docs/planner.md that the laundries have no columns for, on an invented print shop."""

import pytest

from qwen_assistant import QwenAssistant, create_project
from tests.support.laundry import TODAY, planned_rows

_PROJECTS = {
    "zh": {
        "门店": "门店编号,门店名称,城市\nS1,青禾店,杭州\nS2,白鹭店,南京\n",
        "订单": """订单号,下单日期,交货日期,门店编号,客户,支付方式,金额,付款状态,订单状态,工时(分钟)
D1,2024-02-01,2024-02-04,S1,小满书店,微信,900000,已结清,已完成,30
D2,2024-05-10,2024-05-15,S2,云朵面馆,现金,300000,未结清,已完成,90
D3,2024-08-02,2024-08-03,S1,小满书店,现金,250000,未结清,已完成,60
D4,2024-11-05,,S2,云朵面馆,微信,50000,已结清,已取消,0
""",
    },
    "en": {
        "branches": "branch id,branch name,city,opened date\nB1,Elm,Leeds,2019-03-01\nB2,Oak,York,2022-06-11\n"
        "B3,Ash,Leeds,2021-01-20\n",
        "orders": "order id,order time,branch id,revenue\n1,2025-10-01 09:10,B1,10\n2,2025-10-01 09:40,B2,20\n"
        "3,2025-10-02 15:00,B3,40\n",
        "staff": "name,age\nAda Hart,29\nBen Cole,41\n",
    },
}


@pytest.fixture(scope="module")
def print_shops(tmp_path_factory):
    opened = {}
    for language, files in _PROJECTS.items():
        folder = tmp_path_factory.mktemp("print_shop")
        for name, text in files.items():
            (folder / f"{name}.csv").write_text(text, encoding="utf-8")
        project = create_project(folder / "project", db=sorted(folder.glob("*.csv")))
        opened[language] = QwenAssistant.open(project.folder, model="none", today=TODAY)
    yield opened
    for assistant in opened.values():
        assistant.close()


@pytest.mark.parametrize(
    ("turns", "last_column"),
    [
        ("去年卖了多少钱", [1450000]),
        ("有多少个不同的客户", [2]),
        ("最大的一笔", [30]),
        ("去年一到四季度分别卖了多少钱", [900000, 300000, 250000]),
        ("收入 / 杭州微信支付的", [900000]),
        ("收入 / 除了现金", [900000]),
        ("平均几天能交货", [3]),
        ("取消率", [25]),
        ("还有多少钱没结清", [550000]),
        ("各门店的收入 / 倒数第二", [1150000]),
        ("超过100万的有哪几家", [1150000]),
        ("小满书店最近一次下单是什么时候", ["2024-08-02"]),
        ("收入 / 现金占多少", [37.931]),
        ("收入 / 杭州比南京多多少", [283.3333]),
        ("去年一共多少小时", [3]),
        ("names and cities of the branches, newest first", ["2022-06-11", "2021-01-20", "2019-03-01"]),
        ("the top branch in each city", [40, 20]),
        ("How many staff are older than 30?", [1]),
        ("How many orders before 10am?", [2]),
        ("the busiest hour", [2]),
        ("branches with revenue above the average", [40]),
    ],
)
def test_it_is_answered(print_shops, turns, last_column):
    assistant, conversation = print_shops["en" if turns.isascii() else "zh"], None
    for question in turns.split(" / "):
        answer = assistant.ask(question, conversation)
        conversation = answer.conversation_id
    assert [row[-1] for row in planned_rows(answer)] == last_column


def test_each_may_mean_the_named_values_so_it_does_not_split_by_another_noun(print_shops):
    assert print_shops["zh"].ask("微信和现金的客户，去年金额分别多少").figures == []
    by_payment = print_shops["zh"].ask("微信和现金去年金额分别多少")
    assert [row[-1] for row in planned_rows(by_payment)] == [900000, 550000]


def test_the_longest_is_among_those_that_were_counted(park):
    answer = park.ask("Which is the longest?", park.ask("How many rides are indoors?").conversation_id)
    longest = park.sql("SELECT max(duration_minutes) FROM rides WHERE setting = '室内'").rows
    assert planned_rows(answer)[0][-1] == longest[0][0]
