import os
import re
from contextlib import closing
from datetime import date
from pathlib import Path

import duckdb
import pytest

import qwen_assistant
from qwen_assistant import QueryRefused, QwenAssistant
from qwen_assistant.project.project import Project
from qwen_assistant.project.samples import source_folder
from qwen_assistant.sql.catalog.entries import VerifiedQuery
from tests.support.projects import TODAY


def test_quiet_months(park):
    answer = park.ask("我什么时候去XX乐园玩能尽量避开旅游旺季？")
    daily = "SELECT visit_date, count(*) AS n FROM visit_flow GROUP BY 1"
    months = park.sql(f"SELECT month(visit_date) FROM ({daily}) GROUP BY 1 ORDER BY avg(n) LIMIT 3").rows
    assert re.findall(r"(\d+)月（", answer.text) == [str(month) for (month,) in months]


def test_visitors_last_month(park):
    ((count,),) = park.sql("SELECT count(*) FROM visit_flow WHERE strftime(visit_date, '%Y-%m') = '2026-02'").rows
    text = park.ask("How many visitors came last month?").text
    assert text == f"From 1 to 28 February 2026, the number of visitors was {count:,}."


@pytest.mark.parametrize(
    ("question", "tool", "words"),
    [
        ("我计划下周日去XX乐园。那天天气怎么样？", "weather_tool", "2026年4月12日（周日）"),
        ("可以带宠物吗？", "rag_tool", "不可以带宠物入园"),
        ("下雨能退票吗", "rag_tool", "普通下雨不能退票"),
        ("儿童票多少钱", "rag_tool", "249 元"),
        ("现在过山车排多久", "rag_tool", "没有实时排队数据"),
        ("帮我订票", "chat_tool", "不能代为预订"),
    ],
)
def test_the_right_tool_without_a_model(park, question, tool, words):
    answer = park.ask(question)
    assert [item.tool for item in answer.evidence] == [tool]
    assert words in answer.text


@pytest.mark.parametrize(
    ("questions", "days"),
    [
        (["上个月有多少游客", "去年同期呢"], "2025-02-01 2025-02-28"),
        (["2025年2月有多少游客", "去年同期呢"], "2024-02-01 2024-02-29"),
        (["How many visitors came in March 2024?", "And in April?"], "2024-04-01 2024-04-30"),
        (["去年12月25日有多少游客", "26号呢"], "2025-12-26 2025-12-26"),
        (["How many visitors came yesterday?", "Thanks!", "and the day before?"], "2026-03-29 2026-03-29"),
        (["上个月有多少游客", "按月呢", "去年今天呢"], "2025-03-31 2025-03-31"),
        (["明天有多少游客", "昨天呢"], "2026-03-30 2026-03-30"),
    ],
)
def test_a_follow_ups_date_counts_from_the_question_before(park, questions, days):
    conversation = None
    for question in questions:
        answer = park.ask(question, conversation)
        conversation = answer.conversation_id
    assert [f"{start} {end}" for start, end in answer.evidence[0].periods] == [days]


@pytest.mark.parametrize(
    ("question", "tools"),
    [
        ("上个月退票多少张", ["sql_tool"]),
        ("去年同期有多少游客", ["sql_tool"]),
        ("昨天买的票可以退吗", ["rag_tool"]),
        ("明天下雨能退票吗", ["rag_tool"]),
        ("明天带娃去玩会下雨吗", ["weather_tool"]),
        ("下周六人多吗，会下雨吗，能带吃的吗", ["forecast_tool", "weather_tool", "rag_tool"]),
    ],
)
def test_one_keyword_does_not_pick_the_tool(park, question, tools):
    answer = park.ask(question)
    assert [item.tool for item in answer.evidence][: len(tools)] == tools
    assert "rows" not in str(answer.to_dict())


def test_the_top_three_leave_out_deleted_rows_that_would_change_them(highway):
    answer = highway.ask("请按照收入给每个高速服务区进行排名？返回收入最多的前三名服务区？")
    assert [name for name, _ in answer.evidence[0].rows] == ["庐山服务区", "三清山服务区", "南城服务区"]
    with duckdb.connect(_database("highway"), read_only=True) as direct:
        unfiltered = "SELECT service_name FROM bss_business_day_data GROUP BY 1 ORDER BY sum(pay_sum) DESC LIMIT 1"
        assert direct.execute(unfiltered).fetchone() != ("庐山服务区",)
        assert direct.execute(answer.evidence[0].sql).fetchall() == answer.evidence[0].rows


def _database(sample):
    (file,) = Path(os.environ["QWEN_ASSISTANT_HOME"], sample).glob(f"{TODAY}.*/*.duckdb")
    return file


def test_highway_says_that_it_has_no_managers(highway):
    answer = highway.ask("请问每个高速公路服务区的管理经理是谁？")
    assert (answer.status, [item.tool for item in answer.evidence]) == ("no_evidence", ["sql_tool"])
    assert "没有找到关于“管理经理”的信息" in answer.text


def test_the_park_has_the_promised_shape(park):
    ((rows, first, last, without_exit, misdated),) = park.sql(
        "SELECT count(*), min(visit_date), max(visit_date), count(*) - count(exit_time), "
        "count(*) FILTER (entry_time::DATE != visit_date OR exit_time <= entry_time) FROM visit_flow"
    ).rows
    assert (first, last, misdated) == (date(2023, 1, 1), date(2026, 3, 30), 0)
    assert rows > 1_000_000
    assert 0 < without_exit < rows / 10
    assert park.sql("SELECT sum(quantity) FROM ticket_sales").rows == [(rows,)]


def test_a_days_rows_do_not_change_when_today_moves(highway):
    sql = "SELECT * FROM bss_business_day_data WHERE oper_date = '2025-10-01' ORDER BY id"
    with QwenAssistant.open("highway", today="2027-06-01") as later:
        assert later.sql(sql).rows == highway.sql(sql).rows != []
        assert later.sql("SELECT max(oper_date) FROM bss_business_day_data").rows == [(date(2027, 5, 31),)]


def test_a_visitor_sees_crowds_but_no_money(park):
    with QwenAssistant.open("park", model="none", today=TODAY, role="visitor") as visitor:
        assert visitor.ask("上个月有多少游客").status == "answered"
        assert "rows" not in str(visitor.ask("上个月的门票收入是多少").to_dict())
        with pytest.raises(QueryRefused):
            visitor.sql("SELECT * FROM ticket_sales")


@pytest.mark.parametrize("sample", ["park", "highway"])
def test_every_verified_wording_finds_its_own_query(sample):
    project = Project(sample, model="none", today=TODAY)
    tables = project.tables
    tables.verified.try_all(tables.database.first_rows)
    assert len(tables.database.catalog.verified) <= 5
    for entry in tables.database.catalog.verified:
        for wording in entry.questions:
            question = wording.format(period=" 2025-03 ", n=2, service_name="南城")
            assert tables.verified.match(tables.read(question), "zh").entry is entry, wording
    project.close()


_TRAFFIC = "SELECT sum(customer_count) FROM bss_car_day_count WHERE count_date = '2026-03-30' AND car_type LIKE "
_TAKINGS = "FROM bss_business_day_data WHERE oper_date = '2026-03-30'"
_LUSHAN = "service_name = '庐山服务区'"
_OWN_SHARE = f"SELECT 100 * sum(wx) / sum(pay_sum) {_TAKINGS} AND {_LUSHAN}"
_SHARE_OF_ALL = f"SELECT 100 * sum(wx) FILTER ({_LUSHAN}) / sum(wx) {_TAKINGS}"


@pytest.mark.parametrize(
    ("question", "sql"),
    [
        ("昨天货车流量是多少", _TRAFFIC + "'货车'"),
        ("庐山昨天微信支付占比", _OWN_SHARE),
        ("WeChat share of revenue at Lushan yesterday", _OWN_SHARE),
        ("昨天微信收入中庐山的占比", _SHARE_OF_ALL),
        ("昨天庐山微信收入占全部微信收入的比例", _SHARE_OF_ALL),
        ("Lushan's share of WeChat revenue yesterday", _SHARE_OF_ALL),
    ],
)
def test_names_that_overlap_and_shares_of_an_amount(highway, question, sql):
    (row,) = highway.ask(question).evidence[0].rows
    assert float(row[-1]) == pytest.approx(float(highway.sql(sql).rows[0][0]), abs=0.01)


def test_a_query_approved_for_one_name_answers_for_no_other():
    with closing(Project("highway", model="none", today=TODAY)) as project:
        tables, asked = project.tables, ["货车流量", "货车的车流量", "车流量", "客车流量", "轿车流量"]
        verified = tables.verifying([VerifiedQuery(questions=asked[:1], sql=_TRAFFIC + "'货车'")])
        assert [question for question in asked if verified.match(tables.read(question), "zh")] == asked[:2]


def test_a_word_that_is_not_stored_is_named_whole(highway):
    assert "“轿车”" in highway.ask("昨天轿车流量").text
    with QwenAssistant.open("park", model="none", today=TODAY, role="visitor") as visitor:
        assert "“收入”" in visitor.ask("上个月门票收入是多少").text


@pytest.mark.parametrize(
    "question",
    [
        "Which weekday had the highest median number of visitors in 2025?",
        "Which weekday had the highest average number of visitors in 2025?",
        "2025年平均游客人数最多的月份",
        "months with average visitors above 1000",
    ],
)
def test_a_metrics_total_is_not_given_for_its_average(park, question):
    assert park.ask(question).status == "no_evidence"


def test_the_price_list_agrees_with_the_sales(park):
    prices = (source_folder("park") / "documents" / "tickets.md").read_text(encoding="utf-8")
    for kind, price in park.sql("SELECT DISTINCT ticket_type, (amount / quantity)::INTEGER FROM ticket_sales").rows:
        assert f"{kind}每张 {price} 元" in prices


def test_no_word_of_a_sample_is_in_the_package():
    files = [f for f in Path(qwen_assistant.__file__).parent.rglob("*") if f.suffix in (".py", ".yaml", ".jinja")]
    words = re.compile("服务区|档口|bss_|visit_flow|乐园|门票|游客|过山车")
    assert [file.name for file in files if words.search(file.read_text(encoding="utf-8"))] == []
