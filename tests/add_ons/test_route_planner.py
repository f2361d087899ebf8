import random
import runpy
import shutil
from contextlib import closing
from itertools import pairwise, permutations

import pytest
import yaml

from qwen_assistant.project.project import Project
from qwen_assistant.rules.fit import ToolFit
from qwen_assistant.tools.mcp_tool import add_on_tools
from tests.support.added_tools import ROOT, Bench, documented
from tests.support.projects import TODAY

PARK = ROOT / "sample_db" / "park"
MAP = yaml.safe_load((PARK / "map.yaml").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def site():
    return runpy.run_path(str(ROOT / "tools" / "route_planner" / "site_map.py"))["SiteMap"](PARK / "map.yaml")


@pytest.fixture(scope="module")
def metres():
    """By Floyd and Warshall's method, which the planner does not use."""
    places = list(MAP["places"])
    between = {(a, b): 0 if a == b else 10**9 for a in places for b in places}
    for a, b, length in MAP["paths"]:
        between[a, b] = between[b, a] = length
    for via in places:
        for a, b in between:
            between[a, b] = min(between[a, b], between[a, via] + between[via, b])
    return between


def test_walks_and_orders_are_the_shortest(site, metres):
    assert {pair: site.walk(*pair).metres for pair in metres} == metres
    chance = random.Random(6)
    for _ in range(30):
        start, end, *stops = chance.sample(site.places, chance.randint(3, 8))
        ending = chance.choice([[], [end], [start]])
        least = min(sum(map(metres.get, pairwise([start, *order, *ending]))) for order in permutations(stops))
        legs = site.tour(start, stops, *ending)
        assert sum(leg.metres for leg in legs) == least
        assert sorted(leg.places[-1] for leg in legs) == sorted([*stops, *ending])


def test_the_map_knows_the_catalogs_names(site, park):
    tables = yaml.safe_load((PARK / "catalog.yaml").read_text(encoding="utf-8"))["tables"]
    names = tables["rides"]["columns"]["ride_name"]["values"] | tables["visit_flow"]["columns"]["gate"]["values"]
    names |= {zone: [] for (zone,) in park.sql("SELECT DISTINCT zone FROM rides").rows}
    assert len(names) == 17
    assert [name for value, others in names.items() for name in (value, *others) if site.find(name) != value] == []


@pytest.mark.parametrize(
    ("question", "start", "end"),
    [
        ("从南门到过山车怎么走", "南门", "飞龙过山车"),
        ("How do I get from the carousel to the Ferris wheel?", "旋转木马", "摩天轮"),
        ("怎么去摩天轮", "南门", "摩天轮"),
        ("请问，我在东门，想去碰碰车，怎么走呀？", "东门", "碰碰车"),
        ("我在海盗船这边，怎么去急救站", "海盗船", "急救站"),
        ("漂流离北门有多远", "北门", "峡谷漂流"),
        ("I'm at the east gate. Which way to lost and found?", "东门", "游客中心"),
    ],
)
def test_the_assistant_gets_a_route_from_the_planner(park, site, metres, question, start, end):
    answer = park.ask(question)
    (found,) = answer.to_dict()["evidence"]
    assert (answer.status, found["tool"], found["data"]["metres"]) == ("answered", "route-walk", metres[start, end])
    assert [site.find(found["data"]["route"][n]) for n in (0, -1)] == [start, end]
    assert all(
        words in answer.text for words in (f" {metres[start, end]} ", "invented" if question.isascii() else "虚构")
    )
    assert answer.text.replace("→", "").isascii() == question.isascii()


def test_rides_are_put_in_order(park):
    answer = park.ask("我想玩海盗船、过山车和旋转木马，什么顺序最省路")
    assert all(words in answer.text for words in ("旋转木马 → 飞龙过山车 → 海盗船", "1040 米", "没有说起点"))
    question = "Best order for the carousel, drop tower and log flume, starting at the East Gate?"
    assert park.ask(question).evidence[0].data["order"] == ["Log Flume", "Drop Tower", "Carousel"]
    assert "最多安排 12 个" in park.ask("、".join(list(MAP["places"])[:13]) + "按什么顺序玩").text


@pytest.mark.parametrize(
    ("question", "words"),
    [("怎么去摩天论", "您是想找摩天轮吗"), ("从南门到鬼屋怎么走", "没有“鬼屋”"), ("怎么去南门", "从哪里出发")],
)
def test_an_unknown_place_is_asked_about(park, question, words):
    answer = park.ask(question)
    assert answer.status == "clarify"
    assert words in answer.text


@pytest.mark.parametrize(
    "question",
    [
        "怎么去乐园",
        "How do I get to the park from the airport?",
        "怎么去火车站",
        "过山车怎么玩",
    ],
)
def test_other_questions_are_not_for_the_map(park, question):
    assert [item.tool for item in park.ask(question).evidence if item.tool.startswith("route")] == []


def test_the_sample_describes_its_tools_without_starting_the_planner(monkeypatch):
    monkeypatch.setattr("qwen_assistant.add_ons.connection.McpConnection", None)
    with closing(Project("park", "none", TODAY)) as project:
        functions = [tool.function_for(project) for tool in add_on_tools(project)]
    assert {f["name"]: f["parameters"]["required"] for f in functions} == {
        "route-walk": ["end"],
        "route-order": ["stops"],
    }


def test_the_documented_settings_take_a_route_question(tmp_path):
    shutil.copy(PARK / "map.yaml", tmp_path)
    with closing(Bench(tmp_path, documented("toml")[1])) as it:
        assert it.fit("route-walk", "How do I get to the carousel?") == ToolFit.CERTAIN
