"""Terse Chinese, with people's own words for things, on an invented brickworks."""

import duckdb
import pytest

from qwen_assistant import QwenAssistant, create_project
from tests.support.laundry import has_no_figure, planned_rows

_TABLES = """
CREATE TABLE 窑炉信息 AS FROM
    (VALUES ('K1', '东区一窑', 3, 2018), ('K2', '东区二窑', 4, 2021), ('K3', '西区一窑', 5, 2015))
    t(窑炉编码, 窑炉名称, 星级, 投产年份);
CREATE TABLE 烧制日报 AS SELECT DATE '2025-01-01' + (n // 6)::INT AS 烧制日期, 'K' || (1 + n % 3) AS 窑炉编码,
    ['白班', '夜班'][1 + n % 2] AS 班次, 100 AS "计划产量(件)", 90 + n % 3 AS "实际产量(件)", 2 AS "不良数(件)",
    7 AS "用电量(度)", 3 AS 售出托盘 FROM range(6 * 365) t(n);
CREATE TABLE 停窑记录 AS SELECT 'S' || n AS 停窑单号, DATE '2025-01-01' + (n * 3)::INT AS 停窑日期,
    ['K1', 'K1', 'K2', 'K3'][1 + n % 4] AS 窑炉编码, ['缺料', '检修'][1 + n % 2] AS 停窑原因, 30 AS "停窑时长(分钟)",
    500 AS "维修费用(元)" FROM range(120) t(n);
"""


@pytest.fixture(scope="module")
def works(tmp_path_factory):
    folder = tmp_path_factory.mktemp("works")
    with duckdb.connect(folder / "source.duckdb") as source:
        source.execute(_TABLES)
    project = create_project(folder / "project", db=folder / "source.duckdb")
    with QwenAssistant.open(project.folder, model="none", today="2026-01-01") as assistant:
        yield assistant


def ask(works, turns):
    conversation = None
    for question in turns.split(" / "):
        answer = works.ask(question, conversation)
        conversation = answer.conversation_id
    return answer


@pytest.mark.parametrize(
    ("question", "figures"),
    [
        ("昨天产量多少", [546]),
        ("昨天售出托盘", [18]),
        ("去年停窑多少小时", [60]),
        ("去年维修费用多少万元", [6]),
        ("去年1月一共停窑几次 / 都是啥原因，各几次", [6, 5]),
        ("去年哪个窑炉停窑次数最多", [60]),
        ("去年一到四季度用电量分别多少", [3780, 3822, 3864, 3864]),
    ],
)
def test_it_is_answered(works, question, figures):
    assert [row[-1] for row in planned_rows(ask(works, question))] == figures


@pytest.mark.parametrize(
    "question",
    [
        "去年加班费发了多少",
        "昨天干了多少件",
        "昨天计划多少实际多少",
        "昨天电用了多少度",
        "最老的窑炉是哪个",
        "东区二窑去年的产量 / 停窑停了多少分钟",
        "去年实际产量加维修费用",
        "去年平均一个班干多少件",
        "去年单班最高干到过多少件",
        "哪个窑炉的实际产量加不良数超过100",
    ],
)
def test_a_doubtful_reading_gets_no_figure(works, question):
    answer = ask(works, question)
    assert has_no_figure(answer), answer.text


@pytest.mark.parametrize(
    ("formula", "is_an_average"),
    [("sum(售出托盘) / 10", False), ("sum(售出托盘) / count(*)", True), ("avg(售出托盘)", True)],
)
def test_only_a_metric_that_is_an_average_answers_for_one(tmp_path, formula, is_an_average):
    with duckdb.connect(tmp_path / "source.duckdb") as source:
        source.execute(_TABLES)
    folder = create_project(tmp_path / "project", db=tmp_path / "source.duckdb").folder
    with (folder / "catalog.yaml").open("a", encoding="utf-8") as catalog:
        catalog.write(f"\nmetrics: {{pace: {{names: [出货指数], table: 烧制日报, sql: '{formula}'}}}}\n")
    with QwenAssistant.open(folder, model="none", today="2026-01-01") as works:
        assert planned_rows(works.ask("去年出货指数最高的班次"))
        assert has_no_figure(works.ask("去年平均出货指数最高的班次")) != is_an_average
