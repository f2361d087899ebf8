import re
import threading

import pytest

from qwen_assistant import QwenAssistant
from qwen_assistant.language.questions import split_questions
from qwen_assistant.rules.reader import RuleBasedReader
from tests.support.model_server import call, sql_call, together, typed
from tests.support.projects import TODAY

THREE_PARTS = "下周六人多吗，会下雨吗，能带吃的吗"


def evidence_of(answer):
    return answer.to_dict()["evidence"]


@pytest.fixture
def hosted_park(server):
    with QwenAssistant.open("park", today=TODAY) as assistant:
        yield assistant


@pytest.mark.parametrize(
    "question",
    [
        THREE_PARTS,
        "下周六人多吗会下雨吗能带吃的吗",
        "我们下周六去 人多不多 会不会下雨 能带吃的吗",
        "Will it be busy on 11 April, will it rain, and can I bring a dog?",
    ],
)
def test_each_part_has_its_source_and_all_share_the_day(park, question):
    answer = park.ask(question)
    forecast, weather, passages = evidence_of(answer)
    assert (forecast["tool"], weather["tool"], passages["tool"]) == ("forecast_tool", "weather_tool", "rag_tool")
    assert forecast["days"][0]["date"] == weather["days"][0]["date"] == "2026-04-11"


@pytest.mark.parametrize(
    "question", ["下个月哪天人最少，那天天气怎么样", "What will the weather be on the quietest day next month?"]
)
def test_the_weather_is_that_of_the_day_which_the_forecast_finds(park, question):
    forecast, weather = evidence_of(park.ask(question))
    assert len(forecast["days"]) == 30
    assert [day["date"] for day in weather["days"]] == [min(forecast["days"], key=lambda day: day["value"])["date"]]


@pytest.mark.parametrize(
    ("question", "order"),
    [("上个月客流最高的那天收入多少", "DESC"), ("What was the revenue on the quietest day last month?", "ASC")],
)
def test_a_described_day_is_found_first(park, question, order):
    day = "(SELECT visit_date FROM visit_flow WHERE visit_date BETWEEN '2026-02-01' AND '2026-02-28' GROUP BY 1 "
    day += f"ORDER BY count(*) {order} LIMIT 1)"
    assert (
        park.ask(question).evidence[1].rows
        == park.sql(f"SELECT sum(amount) FROM ticket_sales WHERE sale_date = {day}").rows
    )


def test_the_weather_finds_a_day_and_is_told_one(open_meteo, monkeypatch):
    monkeypatch.setenv("QWEN_ASSISTANT_WEATHER", "open-meteo")
    with QwenAssistant.open("park", model="none", today=TODAY) as park:
        # The stand-in's days warm up through the month, and its odd days are wet.
        _, forecast = evidence_of(park.ask("下周哪天最暖和，那天人多吗"))
        rainy_days = park.ask("上周下雨的那几天客流多少")
        _, dry_and_quiet = evidence_of(park.ask("下周哪天不下雨而且人少"))
        _, when_warmest = evidence_of(park.ask("下周挑个最暖和的日子，再告诉我那天大概多少游客"))
        busiest, weather = evidence_of(park.ask("上个月客流最高的那天下雨了吗"))
    assert [day["date"] for day in forecast["days"] + when_warmest["days"]] == ["2026-04-12"] * 2
    assert [day["date"][-2:] for day in dry_and_quiet["days"]] == ["06", "08", "10", "12"]
    assert dry_and_quiet["derived"] == [{"kind": "lowest", "date": "2026-04-08"}]
    assert rainy_days.status == "no_evidence"
    assert [(day["date"], day["kind"]) for day in weather["days"]] == [(busiest["rows"][0][0], "observed")]


@pytest.mark.parametrize(
    ("question", "tools"),
    [
        ("明天的天气和客流怎么样", ["weather_tool", "forecast_tool"]),
        ("上周收入多少，下周预计能有多少", ["sql_tool", "forecast_tool"]),
        ("清明去人会很多吗，另外老人票多少钱", ["forecast_tool", "rag_tool"]),
        ("周六人多吗、要不要带伞、几点开门", ["forecast_tool", "weather_tool", "rag_tool"]),
        ("帮我订两张票，顺便问下能带宠物吗", ["chat_tool", "rag_tool"]),
        ("花车从哪儿出发 演多久", ["rag_tool"]),
        ("你好，明天会下雨吗", ["weather_tool"]),
        ("从南门到过山车怎么走，明天会下雨吗", ["route-walk", "weather_tool"]),
    ],
)
def test_each_request_in_a_list_reaches_its_own_tool(park, question, tools):
    answer = park.ask(question)
    assert [item.tool for item in answer.evidence] == tools
    assert answer.status == ("partial" if "chat_tool" in tools else "answered")


def test_with_no_record_of_a_past_days_weather_none_is_made_up(park):
    answer = park.ask("上个月客流最高的那天下雨了吗")
    day = answer.evidence[0].rows[0][0]
    assert (answer.status, f"没有2026年2月{day.day}日" in answer.text, "°C" in answer.text) == ("partial", True, False)


@pytest.mark.parametrize("claim", ["那天没有下雨。", "当天天气晴朗。"])
def test_a_model_may_not_fill_in_the_weather_that_was_not_found(park, hosted_park, server, claim):
    (table,) = park.ask("上个月哪天人最多").evidence
    ((day, visitors),) = table.rows
    server.script(sql_call(table.sql, more_steps=True), typed("weather_tool", start=str(day)))
    server.script(f"2月{day.day}日有 {visitors} 名游客。{claim}", claim)
    text = hosted_park.ask("上个月客流最高的那天下雨了吗").text
    assert (f"有 {visitors} 名游客" in text, claim in text) == (True, False)


def test_a_part_whose_day_was_not_found_is_not_answered_for_another(park):
    answer = park.ask("2019年5月哪天人最多，那天天气怎么样")
    assert answer.status == "no_evidence"
    assert "关于“那天天气怎么样”：没能确定是哪一天" in answer.text


@pytest.mark.parametrize("first", ["下个月哪天人最少", "上个月哪天人最多"])
def test_that_day_in_the_next_turn_is_the_day_that_was_found(park, first):
    answer = park.ask(first)
    (found,) = answer.evidence
    day = found.picked[0] if found.tool == "forecast_tool" else found.rows[0][0]
    assert f"{day.month}月{day.day}日" in park.ask("那天天气怎么样", answer.conversation_id).text


def test_two_queries_with_their_own_periods_are_both_run(park):
    assert [item.columns for item in park.ask("昨天有多少游客？上个月收入多少？").evidence] == [
        ["游客人数"],
        ["门票收入"],
    ]


def test_independent_parts_run_at_the_same_time(park, monkeypatch):
    all_three, answer = threading.Barrier(3, timeout=20), RuleBasedReader.answer
    monkeypatch.setattr(RuleBasedReader, "answer", lambda *a: (all_three.wait(), answer(*a))[1])
    assert park.ask(THREE_PARTS).status == "answered"


def test_a_tool_that_breaks_costs_only_its_own_part(park, monkeypatch, caplog):
    monkeypatch.setattr(type(park._project.weather), "report", lambda *_: open("/no/such/file"))  # noqa: PTH123, SIM115
    answer = park.ask(THREE_PARTS)
    assert ["reason" in item for item in evidence_of(answer)] == [False, True, False]
    assert (answer.status, "关于“会下雨吗”" in answer.text) == ("partial", True)
    assert "/no/such" in caplog.text
    assert "/no/such" not in answer.to_json()


def test_parts_beyond_the_limit_are_named(park):
    answer = park.ask("".join(f"4月{day}日{'会下雨' if day % 2 else '人多'}吗？" for day in range(1, 8)))
    assert ["days" in item for item in evidence_of(answer)] == [True] * 6 + [False]
    assert "关于“4月7日会下雨吗？”：一次最多回答 6 个" in answer.text


def test_the_model_sees_a_result_and_takes_another_step(park, hosted_park, server):
    server.script(
        sql_call(park.ask("Which ride has the longest duration?").evidence[0].sql, more_steps=True),
        call(("rag_tool", "摩天轮 身高")),
    )
    server.script("摩天轮 takes 18 minutes.")
    answer = hosted_park.ask("Tell me the rules for whichever ride goes on longest")
    assert [item.tool for item in answer.evidence] == ["sql_tool", "rag_tool"]
    result = server.requests[1]["messages"][-1]
    assert (result["role"], "摩天轮" in result["content"]) == ("tool", True)


def test_a_models_parts_are_called_at_once_with_their_typed_arguments(hosted_park, server):
    day = {"start": "2026-04-11", "end": "2026-04-11"}
    parts = (
        typed("forecast_tool", measure="visitors", **day),
        typed("weather_tool", **day),
        call(("rag_tool", "能带吃的吗")),
    )
    server.script(together(*parts), "可以自带吃的入园[1]。")
    answer = hosted_park.ask(THREE_PARTS)
    assert [item["days"][0]["date"] for item in evidence_of(answer)[:2]] == ["2026-04-11"] * 2
    assert all(words in answer.text for words in ("80% 区间", "历史平均值", "自带吃的"))
    assert answer.usage.model_calls == 2


def test_the_model_is_told_which_day_a_forecast_picked(hosted_park, server):
    def weather_that_day(request):
        return typed("weather_tool", start=re.search(r"\d{4}-\d\d-\d\d", request["messages"][-1]["content"])[0])

    month = {"start": "2026-04-01", "end": "2026-04-30"}
    server.script(typed("forecast_tool", measure="visitors", pick="lowest", more_steps=True, **month))
    server.script(weather_that_day, "。", "。")
    forecast, weather = hosted_park.ask("下个月哪天人最少，那天天气怎么样").evidence
    assert [day.date for day in weather.days] == forecast.picked


def test_a_model_that_repeats_itself_or_never_stops_is_stopped(hosted_park, server):
    server.script(*[typed("rag_tool", "宠物", more_steps=True)] * 2, "NO_ANSWER")
    assert len(hosted_park.ask("Any word on pets?").evidence) == 1
    server.script(*(typed("rag_tool", f"宠物 {n}", more_steps=True) for n in range(4)), "NO_ANSWER")
    assert len(hosted_park.ask("Any word on pets?").evidence) == 4


def test_chat_direct_does_not_reach_the_tables_through_a_forecast(park):
    assert {item.tool for item in park.ask("下周六人多吗", routing_mode="chat_direct").evidence} == {"rag_tool"}


@pytest.mark.parametrize(
    "question",
    ["How much for two adults, a student and a child?", "收入超过 1,000 元的有多少？", "庐山服务区 上个月 收入多少"],
)
def test_one_question_is_not_cut_up(question):
    assert split_questions(question) == [question]
