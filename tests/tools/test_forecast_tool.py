import json
import re
from datetime import date, timedelta

import pytest

from qwen_assistant import ForecastTool, QwenAssistant, create_project
from qwen_assistant.summary.check.checker import DraftChecker
from qwen_assistant.summary.figures.facts import DraftRejected
from tests.support.cafe import write_cafe
from tests.support.model_server import call
from tests.support.projects import TODAY


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write_cafe(tmp_path_factory.mktemp("cafe"))


@pytest.fixture(scope="module")
def cafe(folder):
    with QwenAssistant.open(folder, model="none", today=TODAY) as assistant:
        yield assistant


def forecast_of(answer):
    (evidence,) = answer.to_dict()["evidence"]
    assert evidence["tool"] == "forecast_tool", answer.text
    return evidence


@pytest.mark.parametrize(
    ("question", "day", "value", "level"),
    [
        ("下周六人多吗", "2026-04-11", 400, None),
        ("Will it be crowded on 8 April?", "2026-04-08", 160, "quiet"),
        ("周四忙不忙", "2026-04-02", 200, "normal"),
        ("我们带孩子下周五去，人多不多", "2026-04-10", 240, "normal"),
        ("预计后天的收入是多少", "2026-04-02", 6000, "normal"),
        ("How many guests will the Terrace have on 10 April?", "2026-04-10", 120, "normal"),
        ("4月13日人多吗", "2026-04-13", 0, "quiet"),
    ],
)
def test_a_day_is_forecast_and_called_a_forecast(cafe, question, day, value, level):
    answer = cafe.ask(question)
    (found,) = forecast_of(answer)["days"]
    assert (found["date"], found["value"]) == (day, pytest.approx(value, rel=0.06))
    assert found["low"] <= found["value"] <= found["high"]
    assert level in (None, found["level"])
    assert re.search("预测|[Ff]orecast", answer.text)
    assert all(f"{found[key]:,}" in answer.text for key in ("value", "low", "high"))


def test_it_shows_its_query_its_error_and_what_it_cannot_know(cafe):
    answer = cafe.ask("Will it be busy on Thursday?")
    evidence = forecast_of(answer)
    assert len(cafe.sql(evidence["sql"]).rows) == 171
    assert f"off by {evidence['backtest']['error_pct']:g}%" in answer.text
    assert "nothing of the seasons" in answer.text


@pytest.mark.parametrize(
    ("question", "weekday"),
    [("下周哪天人最多", (5, 6)), ("Which weekday next week will be busiest?", (4,)), ("下周三和下周五哪天人少", (2,))],
)
def test_which_day(cafe, question, weekday):
    evidence = forecast_of(cafe.ask(question))
    (picked,) = evidence["derived"]
    values = {day["date"]: day["value"] for day in evidence["days"]}
    assert date.fromisoformat(picked["date"]).weekday() in weekday
    assert values[picked["date"]] == (min if picked["kind"] == "lowest" else max)(values.values())


def test_a_closed_day_is_not_offered_as_the_quietest(cafe):
    answer = cafe.ask("下周哪天人最少")
    assert (answer.evidence[0].picked, "不营业" in answer.text) == ([date(2026, 4, 8)], True)


def test_a_period_under_way_adds_what_is_on_record(folder):
    with QwenAssistant.open(folder, model="none", today="2026-03-26") as cafe:
        evidence = forecast_of(cafe.ask("预计本月收入多少"))
        so_far = cafe.sql("SELECT sum(amount) FROM takings WHERE day BETWEEN '2026-03-01' AND '2026-03-25'").rows[0][0]
    (total,) = evidence["derived"]
    assert total["recorded"] == so_far
    assert total["value"] == so_far + sum(day["value"] for day in evidence["days"])


@pytest.mark.parametrize(
    "question", ["上周六客流多少", "本月收入是多少", "3月哪天收入最高", "How many booked seats tomorrow?"]
)
def test_what_is_on_record_is_not_forecast(cafe, question):
    answer = cafe.ask(question)
    assert ([item.tool for item in answer.evidence], answer.status) == (["sql_tool"], "answered")


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("Will it be busy on 1 December 2026?", "too little history"),
        ("Will it be busy on 1 January 2031?", "too far ahead"),
        ("Forecast the rent paid next week", "not recorded by the day"),
        ("Forecast revenue by counter for next week", "one daily measure at a time"),
        ("那天人多吗", "没有看懂“那天”"),
        ("明天厨房忙不忙", "没有找到关于“厨房”"),
    ],
)
def test_what_cannot_be_forecast_is_said(cafe, question, words):
    answer = cafe.ask(question)
    assert words in answer.text
    assert answer.status in ("no_evidence", "clarify")


def test_too_little_history_is_said(tmp_path):
    with QwenAssistant.open(write_cafe(tmp_path, days=10), model="none", today=TODAY) as cafe:
        assert "历史太短" in cafe.ask("明天人多吗").text


def test_a_role_forecasts_only_its_own_rows_and_columns(folder, cafe):
    cafe.ask("周四人多吗")
    with QwenAssistant.open(folder, model="none", today=TODAY, role="barista") as barista:
        assert forecast_of(barista.ask("周四人多吗"))["days"][0]["value"] == pytest.approx(100, rel=0.06)
        refused = barista.ask("预测明天的收入")
    assert refused.status != "answered"
    assert "amount" not in refused.to_json()


def test_a_follow_up_keeps_the_measure_and_the_week(cafe):
    first = cafe.ask("预测下周四的收入")
    evidence = forecast_of(cafe.ask("那周五呢", first.conversation_id))
    assert (evidence["measure"], evidence["days"][0]["date"]) == ("收入", "2026-04-10")


@pytest.mark.parametrize(
    ("first", "then"), [("预测周四Terrace的客流", "收入呢"), ("Terrace guests on 2 April, forecast", "And revenue?")]
)
def test_a_follow_up_with_another_measure_is_a_forecast_for_the_same_day_and_place(cafe, first, then):
    (day,) = forecast_of(cafe.ask(then, cafe.ask(first).conversation_id))["days"]
    assert (day["date"], day["value"]) == ("2026-04-02", pytest.approx(3000, rel=0.06))


@pytest.mark.parametrize(
    ("question", "days"),
    [("五一哪天人最多", 5), ("清明节哪天人最少", 3), ("Which day of Qingming will be the quietest?", 3)],
)
def test_which_day_of_a_festival_looks_at_all_its_days_off(park, question, days):
    assert len(forecast_of(park.ask(question))["days"]) == days


def test_weekends_averages_sums_and_differences(park):
    def derived(question):
        evidence = forecast_of(park.ask(question))
        return {day["date"]: day["value"] for day in evidence["days"]}, {d["kind"]: d for d in evidence["derived"]}

    days, found = derived("Which weekend in April will be the quietest?")
    values = list(days.values())
    assert found["total"]["value"] == min(map(sum, zip(values[::2], values[1::2], strict=True)))
    days, found = derived("What will the average daily attendance be in April?")
    assert found["total"]["average"] == round(sum(days.values()) / 30)
    days, found = derived("4月11日和12日一共预计多少人")
    assert found["total"]["value"] == sum(days.values())
    days, found = derived("Will next week be busier than last week?")
    assert int(found["difference"]["value"]) == sum(days.values()) - int(found["recorded"]["value"])


@pytest.mark.parametrize(
    "question", ["明天通行费预计多少", "昨天 通行费 多少", "上个月通行费收入是多少，下个月预计多少"]
)
def test_a_measure_that_the_data_lacks_is_not_swapped_for_another(highway, question):
    assert highway.ask(question).status == "no_evidence"


def test_with_no_place_a_bare_forecast_asks_for_its_measure_and_one_word_answers(highway):
    first = highway.ask("Forecast next week")
    assert first.status == "clarify"
    evidence = forecast_of(highway.ask("orders", first.conversation_id))
    assert (evidence["measure"], len(evidence["days"])) == ("orders", 7)


def test_rows_are_not_taken_for_a_crowd(tmp_path):
    rows = "".join(f"{TODAY - timedelta(n)},{300 + n}\n" for n in range(1, 60))
    (tmp_path / "pool.csv").write_text(f"date,swimmers\n{rows}")
    project = create_project(tmp_path / "pool", db=[tmp_path / "pool.csv"])
    with QwenAssistant.open(project.folder, model="none", today=TODAY) as pool:
        assert pool.ask("Will it be busy on Saturday?").text == "I can forecast: swimmers. Which do you mean?"


def test_the_tool_works_by_itself(folder):
    tool = ForecastTool(project=folder, model="none", today=TODAY)
    assert json.loads(tool.call({"question": "guests tomorrow"}))["days"][0]["date"] == "2026-04-01"
    tool.close()


def test_a_draft_may_not_misuse_true_figures(park):
    question = "Will it be busy next Tuesday?"
    (evidence,) = park.ask(question).evidence
    (day,) = evidence.days
    other_level = "busy" if day.level != "busy" else "quiet"

    def check(draft):
        return DraftChecker([evidence], question, TODAY).check(draft).states_something

    assert check(f"The forecast is about {day.value:,} visitors (80% interval {day.low:,} to {day.high:,}).")
    assert check(f"It should be a {day.level} day, with about {day.value:,} visitors.")
    for draft in (
        f"Expect about {day.high:,} visitors.",
        f"Expect about {day.value * 2:,} visitors.",
        f"There were {day.value:,} visitors.",
        f"It will be a {other_level} day.",
    ):
        with pytest.raises(DraftRejected):
            check(draft)


def test_a_models_reply_gains_the_interval_and_the_word_forecast(server, folder, cafe):
    (day,) = cafe.ask("Will it be busy on Thursday?").evidence[0].days
    server.script(call("forecast_tool"), f"Expect about {day.value} guests.")
    with QwenAssistant.open(folder, today=TODAY) as assistant:
        answer = assistant.ask("Will it be busy on Thursday?")
    assert (answer.written_by, answer.usage.model_calls) == ("model", 2)
    assert f"80% interval {day.low} to {day.high}" in answer.text
    assert "This is a forecast" in answer.text


@pytest.mark.parametrize(
    "question", ["预测下周收入，不算儿童票", "预测下周不是儿童票的收入", "预测下周收入，儿童票不算"]
)
def test_a_name_that_is_left_out_is_not_the_one_forecast(park, question):
    assert park.ask(question).text == park.ask("预测下周收入，除了儿童票").text
