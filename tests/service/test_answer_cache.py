"""An answer is given again only while nothing that could change it has."""

import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import duckdb
import pytest

from qwen_assistant import create_project
from qwen_assistant.service.answer_cache import AnswerCache
from qwen_assistant.store.cache import SingleFlightCache
from tests.support.clock import StoppedClock
from tests.support.commands import wait_for
from tests.support.model_server import HANG, Refusal, Reply, call, sql_call
from tests.support.projects import edit
from tests.support.servers import Scratch, on_servers
from tests.support.serving import data_of

LAST_MONTH = "What was the revenue last month?"
TRUE = "The revenue was 120 yuan."


def total(data):
    return float(next(iter(data["records"]["rows"][0].values()))), data["from_cache"]


def test_a_hit_is_a_turn_of_its_own_askers(serve, new_shop):
    served = serve(new_shop)
    first, second = served.ask(LAST_MONTH, user_id="ann"), served.ask(f" {LAST_MONTH} ", user_id="bob")
    assert (total(first), total(second)) == ((120, False), (120, True))
    assert second["user_id"] == "bob" and second["conversation_id"] != first["conversation_id"]
    assert total(served.ask("And in January?", user_id="bob", continue_conversation=True)) == (100, False)
    assert not served.ask(LAST_MONTH, routing_mode="database_direct")["from_cache"]
    with served.stream(LAST_MONTH) as events:
        names, contents = zip(*events, strict=True)
    assert names == ("step", "evidence", "text", "done") and contents[2]["text"] == first["response"]
    assert [(record.user_id, record.outcome) for record in served.service.store.audit.latest(9)[:2]] == [
        ("ann", "ran"),
        ("bob", "cached"),
    ]


def test_the_key_holds_the_questions_that_one_follows(serve, new_shop):
    served = serve(new_shop)

    def follow(first, second):
        return served.ask(second, conversation_id=served.ask(first)["conversation_id"])

    assert total(follow(LAST_MONTH, "And this month?")) == (150, False)
    assert total(follow(LAST_MONTH, "And this month?")) == (150, True)
    assert total(follow("Hello", LAST_MONTH)) == (120, True)
    by_store = [
        follow(f"Total amount of sales in {month}", "by store?")["records"] for month in ("January", "February")
    ]
    assert [records["row_count"] for records in by_store] == [1, 2]


def test_what_a_model_wrote_with_one_users_history_is_not_given_to_another(server, serve, new_shop):
    served = serve(new_shop, model="openai:scripted")
    server.script(call("chat_tool"), "Noted.", f"Ahead of the merger: {TRUE}", TRUE)
    served.ask("I am planning a merger", user_id="ann")
    assert "merger" in served.ask(LAST_MONTH, user_id="ann", continue_conversation=True)["response"]
    assert "merger" not in served.ask(LAST_MONTH, user_id="bob")["response"]
    again = served.ask(LAST_MONTH, user_id="ann", continue_conversation=True)
    assert again["from_cache"] and again["usage"]["model_calls"] == 0


def test_a_change_of_data_catalog_documents_or_day_is_seen_at_once(serve, new_shop):
    served = serve(new_shop)
    fee = "What is the restocking fee for returned books?"

    def now(question):
        first, second = served.ask(question), served.ask(question)
        assert (first["from_cache"], second["from_cache"], first["response"]) == (False, True, second["response"])
        return first["response"]

    assert "120" in now(LAST_MONTH) and "5 yuan" in now(fee)
    with duckdb.connect(shutil.copy(new_shop / "shop.duckdb", new_shop / "next.duckdb")) as connection:
        connection.execute("INSERT INTO sales VALUES ('2026-02-02', 1, 11, NULL)")
    (new_shop / "next.duckdb").replace(new_shop / "shop.duckdb")
    assert "131" in now(LAST_MONTH)
    edit(new_shop / "catalog.yaml", "standing_filter: delete_ts IS NULL\n    date_column", "date_column")
    assert "5,131" in now(LAST_MONTH)
    edit(new_shop / "documents" / "returns.md", "5 yuan", "7 yuan")
    assert "7 yuan" in now(fee)
    (new_shop / "documents" / "returns.md").unlink()
    assert "yuan" not in now(fee)
    now(LAST_MONTH)
    served.service.project.clock.fixed_today = date(2026, 4, 1)
    assert "150" in now(LAST_MONTH)


def test_weather_failures_and_the_time_of_day_are_not_kept(server, weather_server, serve, new_shop):
    served = serve(new_shop, model="openai:scripted")
    server.on("other", "Nothing.")
    so_far = sql_call("SELECT count(*) AS n FROM sales WHERE day < now()")
    for question, pick in [("What is the weather today?", call("weather_tool")), ("Sales so far, roughly?", so_far)]:
        server.on("other", pick, tool_choice="required")
        replies = [served.ask(question) for _ in range(2)]
        assert [(data["status"], data["from_cache"]) for data in replies] == [("answered", False)] * 2
    server.on("other", Refusal(401), TRUE)
    replies = [served.ask(LAST_MONTH) for _ in range(3)]
    assert [(data["written_by"], data["from_cache"]) for data in replies] == [
        ("plain", False),
        ("model", False),
        ("model", True),
    ]


@pytest.fixture
def clock(monkeypatch):
    return StoppedClock(monkeypatch, AnswerCache, SingleFlightCache)


def test_an_entry_expires_and_the_cache_can_be_off(serve, new_shop, clock):
    brief, off = serve(new_shop, cache_seconds=20), serve(new_shop, cache_seconds=0)
    brief.ask(LAST_MONTH)
    clock.sleep(19)
    assert brief.ask(LAST_MONTH)["from_cache"]
    clock.sleep(1)
    assert [served.ask(LAST_MONTH)["from_cache"] for served in (brief, off, off)] == [False] * 3


@pytest.mark.parametrize("kind", on_servers("postgresql"))
def test_a_servers_rows_are_trusted_only_briefly(kind, serve, tmp_path, clock):
    scratch = Scratch(kind)
    try:
        scratch.execute("CREATE TABLE orders (id INT)", "INSERT INTO orders VALUES (1)")
        served = serve(create_project(tmp_path / "live", db=[scratch.url]), cache_live_seconds=1)
        assert wait_for(lambda: total(served.ask("How many orders are there?")) == (1, True))
        scratch.execute("INSERT INTO orders VALUES (2)")
        clock.sleep(1)
        assert total(served.ask("How many orders are there?")) == (2, False)
    finally:
        scratch.close()


def test_identical_questions_in_flight_are_computed_once(server, serve, new_shop):
    served, release = serve(new_shop, model="openai:scripted"), threading.Event()
    server.script(Reply([release, TRUE]))
    with ThreadPoolExecutor(8) as pool:
        asked = [pool.submit(served.ask, LAST_MONTH, user_id=f"user{n}") for n in range(8)]
        wait_for(lambda: served.metric("questions_under_way") == 8 and server.requests)
        release.set()
    replies = [future.result() for future in asked]
    assert len(server.requests) == 1 and sum(data["from_cache"] for data in replies) == 7
    assert all(data["response"].startswith(TRUE) for data in replies)
    assert len({data["conversation_id"] for data in replies}) == 8


def test_one_who_waits_takes_over_when_the_first_leaves(server, serve, new_shop):
    served = serve(new_shop, model="openai:scripted")
    server.script(HANG, TRUE)
    with ThreadPoolExecutor(1) as pool, served.asking_and_leaving(LAST_MONTH):
        wait_for(lambda: server.requests)
        waiting = pool.submit(served.post, "ask_agent", question=LAST_MONTH)
        wait_for(lambda: served.metric("questions_under_way") == 2)
    assert data_of(waiting.result())["written_by"] == "model"
