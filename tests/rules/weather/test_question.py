"""Which questions are about the weather, and the days and places that they name."""

from datetime import date

import duckdb
import pytest

from qwen_assistant.project.project import Project
from qwen_assistant.rules.fit import ToolFit
from qwen_assistant.rules.weather.question import read_weather_question
from qwen_assistant.rules.weather.request import weather_fit
from qwen_assistant.tools.context import QuestionContext
from tests.support.projects import TODAY


@pytest.fixture(scope="module")
def fit(tmp_path_factory, clean_environment):
    """In a project whose table has a column named temperature."""
    folder = tmp_path_factory.mktemp("cellar")
    with duckdb.connect(folder / "cellar.duckdb") as connection:
        connection.execute("CREATE TABLE readings AS SELECT DATE '2026-03-30' AS day, 12 AS temperature, 3 AS footfall")
    (folder / "assistant.toml").write_text('version = 1\nname = "Cellar"\n[database]\npath = "cellar.duckdb"\n')
    columns = "{day: {}, temperature: {names: [温度, temperature]}, footfall: {names: [footfall]}}"
    (folder / "catalog.yaml").write_text(f"version: 1\ntables: {{readings: {{columns: {columns}}}}}\n", "utf-8")
    project = Project(folder, "none", TODAY, None)
    yield lambda question: weather_fit(question, QuestionContext(project, question, "en"))
    project.close()


def read(question):
    return read_weather_question(question, date.fromisoformat(str(TODAY)), ("上海", "Shanghai"))


@pytest.mark.parametrize(
    "question",
    [
        "下周六 会下雨吗",
        "2027-01-12天气怎么样",
        "2026-11-14下雨了吗",
        "2026-11-14、2026-11-21下雨了吗",
        "did it rain on 2026-11-14",
        "what will the weather be on 2027-01-12",
        "will it rain 2027-01-02~2027-01-03",
        "What's the forecast for the weekend?",
        "Tell me if it will be cold",
        "What will the temperature be tomorrow?",
        "Should I take an umbrella?",
        "明天穿什么",
        "明天能下雨吗",
        "明天天氣怎麼樣",
    ],
)
def test_a_plain_question_is_certain(fit, question):
    assert fit(question) == ToolFit.CERTAIN


@pytest.mark.parametrize(
    "question",
    [
        "visitor forecast for next week",
        "forecast revenue for April",
        "forecast for sales",
        "footfall forecast",
        "预测客流",
        "明天客流预报",
        "下雨能退票吗",
        "明天下雨能退票吗",
        "下雨天可以玩什么",
        "is the park open when it rains",
        "Can I bring an umbrella?",
        "Do you have raincoats?",
        "今天有冷饮吗",
        "What's the rain policy?",
        "What was the average temperature last week?",
        "昨天温度多少",
    ],
)
def test_a_weather_word_alone_claims_nothing(fit, question):
    assert fit(question) == ToolFit.NONE


@pytest.mark.parametrize(
    ("question", "days"),
    [
        ("Will it rain this week?", "03-31 04-05"),
        ("Did it rain this week?", "03-30 03-30"),
        ("这周天气", "03-30 04-05"),
        ("周六下雨了吗", "03-28 03-28"),
        ("I was wondering if it will rain on Saturday", "04-04 04-04"),
        ("five day forecast", "03-31 04-04"),
        ("一周天气", "03-31 04-06"),
        ("明后天天气", "04-01 04-02"),
        ("这几天冷吗", "03-31 04-02"),
        ("When will it rain?", "03-31 04-06"),
        ("Will it be over 30 degrees tomorrow at 3pm?", "04-01 04-01"),
    ],
)
def test_days(question, days):
    asked = read(question)
    assert ([f"{start:%m-%d} {end:%m-%d}" for start, end in asked.days.periods], asked.unread_dates) == ([days], [])


@pytest.mark.parametrize(
    ("question", "places"),
    [
        ("is it cold in salt lake city", ["salt lake city"]),
        ("Weather in Nice", ["Nice"]),
        ("forecast for phoenix", ["phoenix"]),
        ("is dubai hot right now", ["dubai"]),
        ("I'm going to Beijing tomorrow, will it rain?", ["Beijing"]),
        ("weather in rome, oslo and lima", ["rome", "oslo", "lima"]),
        ("weather in portland, oregon", ["portland, oregon"]),
        ("江苏南京和杭州市下雨吗", ["江苏南京", "杭州市"]),
        ("婺源明天下雨吗", ["婺源"]),
        ("稻城亚丁的天气", ["稻城亚丁"]),
        ("福清明天下雨吗", ["福清"]),
        ("明天上山冷吗", []),
        ("台风会来上海吗", []),
        ("海边的天气怎么样", []),
        ("is tomorrow good weather for hiking", []),
        ("will it rain during the parade in the evening", []),
        ("temperature in Celsius in shanghai", []),
    ],
)
def test_places(question, places):
    assert [str(place) for place in read(question).places] == places


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        *((town + "明天天气怎么样", ToolFit.NONE) for town in ("太和", "高要", "大名", "内比都")),
        ("weather in nice", ToolFit.NONE),
        ("is it raining in reading", ToolFit.NONE),
        ("weather for Reading", ToolFit.NONE),
        ("Providence weather tomorrow", ToolFit.NONE),
        ("明天最高要多少度", ToolFit.CERTAIN),
        ("中午和晚上冷吗", ToolFit.CERTAIN),
        ("weather in this area, in celsius", ToolFit.CERTAIN),
        ("will it be nice weather in town", ToolFit.CERTAIN),
    ],
)
def test_a_town_made_of_ordinary_words_never_gets_the_home_weather(fit, question, expected):
    assert fit(question) == expected
