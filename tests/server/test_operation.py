"""Streams, limits, a model that hangs, monitoring, and the command itself."""

import json
import signal
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
import requests

from qwen_assistant.cli.main import run
from qwen_assistant.models import chat_model
from qwen_assistant.models.model_health import ModelHealth
from qwen_assistant.server import middleware
from qwen_assistant.server.rate_limit import RateLimiter
from tests.support.clock import StoppedClock
from tests.support.commands import wait_for
from tests.support.model_server import HANG, KEY, TRICKLE, Refusal, Reply, call
from tests.support.projects import NEEDS_A_MODEL, edit
from tests.support.serving import ServedByCommand, data_of, problem_of

LAST_MONTH = "What was the revenue last month?"
TRUE = "The revenue was 120 yuan."
MODEL = "openai:scripted"
BUSY = "Too many questions are under way. Please ask again shortly."


def test_text_streams_as_it_is_checked_and_a_wrong_figure_never_does(server, serve, new_shop):
    served, release = serve(new_shop, model=MODEL), threading.Event()
    server.script(Reply([f"{TRUE} That", release, " is 999 yuan a day."]), "Nothing more.")
    seen = []
    with served.stream(LAST_MONTH, session_id="s") as events:
        for name, content in events:
            seen.append(content)
            assert content["type"] == name
            if name == "text" and not release.is_set():
                assert content["text"] == TRUE and len(server.requests) == 1
                release.set()
    assert [content["type"] for content in seen[:5]] == ["step", "step", "evidence", "step", "text"]
    done, text = seen[-1], "".join(content["text"] for content in seen if content["type"] == "text")
    assert done["type"] == "done" and text == done["answer"]["text"] == done["data"]["response"] and "999" not in text
    assert [seen[2]["evidence"]] == done["data"]["evidence"] and done["data"]["session_id"] == "s"
    assert data_of(served.get(f"conversation/{done['data']['conversation_id']}/messages"))["message_count"] == 2


@pytest.mark.parametrize("route", ["stream", "asking_and_leaving"])
@pytest.mark.parametrize("reply", [HANG, TRICKLE], ids=["before its first byte", "in mid-reply"])
def test_a_client_that_leaves_cancels_the_model_call(monkeypatch, server, serve, new_shop, route, reply):
    monkeypatch.setenv("QWEN_ASSISTANT_MAX_MODEL_CALLS", "1")
    served = serve(new_shop, model=MODEL)
    server.script(reply, TRUE)
    with getattr(served, route)(NEEDS_A_MODEL, user_id="ann"):
        wait_for(lambda: server.requests)
    wait_for(lambda: server.hang_ups == 1 and served.metric("questions_under_way") == 0, seconds=20)
    assert data_of(served.get("user/ann/conversations"))["conversations"] == []
    assert served.ask(LAST_MONTH)["written_by"] == "model" and len(server.requests) == 2
    assert served.get("/health").json()["checks"]["model"] == "ok"


def test_a_hanging_model_holds_up_only_the_questions_that_need_it(monkeypatch, server, serve, new_shop, caplog):
    monkeypatch.setenv("QWEN_ASSISTANT_MAX_MODEL_CALLS", "3")
    served = serve(new_shop, model=MODEL, patience_seconds=0.2)
    server.on(None, HANG)
    with ExitStack() as hanging:
        for n in range(3):
            hanging.enter_context(served.asking_and_leaving(f"Zebra {n}?", routing_mode="llm_only"))
        wait_for(lambda: len(server.requests) == 3 and served.get("/health").json()["checks"]["model"] == "slow")
        assert served.get("/health").json()["status"] == "degraded"
        for question in (LAST_MONTH, "How many stores are closed?", "Hello", "What is the weather tomorrow?"):
            data = served.ask(question)
            assert (data["status"], data["written_by"]) == ("answered", "plain") and "silent" in data["notices"][0]
        assert problem_of(served.post("ask_agent", question=NEEDS_A_MODEL), 503)["response"] == BUSY
        assert "max_concurrent_requests" in caplog.text
        assert len(server.requests) == 3 and served.metric("questions_under_way") == 3
    wait_for(lambda: server.hang_ups == 3)
    server.on(None, TRUE)
    assert wait_for(lambda: served.ask(LAST_MONTH)["written_by"] == "model")


def test_the_first_to_meet_a_silent_model_goes_on_without_it_and_documents_still_answer(server, serve, new_shop):
    served = serve(new_shop, model=MODEL, patience_seconds=0.2)
    server.on(None, HANG)
    assert "120" in served.ask(LAST_MONTH)["response"]
    assert "5 yuan" in served.ask("What is the restocking fee for returned books?")["response"]


def test_a_model_that_is_merely_slow_comes_to_be_waited_for(monkeypatch, server, serve, new_shop):
    clock, release = StoppedClock(monkeypatch, ModelHealth), threading.Event()
    # How long each call is given to begin.
    allowed, deliver = [], chat_model.deliver
    monkeypatch.setattr(chat_model, "deliver", lambda *arguments: allowed.append(arguments[-1]) or deliver(*arguments))
    served = serve(new_shop, model=MODEL, patience_seconds=0.1, cache_seconds=0)
    server.on(None, lambda _: release.wait(60) and (clock.sleep(0.25) or TRUE))
    assert served.ask(LAST_MONTH)["written_by"] == "plain" and allowed == [0.1]
    release.set()
    assert wait_for(lambda: served.ask(LAST_MONTH)["written_by"] == "model" and allowed[-1] >= 3 * 0.25)


def test_patience_is_bounded_however_slow_the_model_has_been(monkeypatch):
    model_health, clock = ModelHealth(), StoppedClock(monkeypatch, ModelHealth)
    with model_health.call() as heard:
        clock.sleep(1000)
        heard()
    assert model_health.patience(2) == 20


def test_a_question_waits_for_its_turn_but_not_for_ever(monkeypatch, server, serve, new_shop, queue_waits):
    monkeypatch.setenv("QWEN_ASSISTANT_MAX_MODEL_CALLS", "1")
    served = serve(new_shop, model=MODEL, queue_seconds=0.1)
    server.on("other", "Nothing.")
    server.writes(lambda _: wait_for(lambda: len(queue_waits) > 1, 20) and "SELECT sum(amount) AS total FROM sales")
    # Its second writer waits longer than the queue allows, but behind its own first.
    assert served.ask(NEEDS_A_MODEL, routing_mode="database_direct")["status"] == "answered"
    server.on(None, TRICKLE)
    with served.asking_and_leaving("Zebras?"):
        wait_for(lambda: "Zebras" in server.prompts[-1])
        problem_of(served.post("ask_agent", question="Giraffes?"), 503)


def test_too_many_questions_at_once_are_turned_away(server, serve, new_shop, caplog):
    served = serve(new_shop, model=MODEL, max_questions=1)
    server.script(HANG)
    with served.asking_and_leaving("Zebras?"):
        wait_for(lambda: server.requests)
        for route in ("ask_agent", "ask_agent_stream"):
            assert problem_of(served.post(route, question="Hello"), 503)["response"] == BUSY
        assert "max_questions" in caplog.text
        assert served.get("/health").status_code == 200


def test_the_rate_is_limited_for_each_user(monkeypatch, serve, new_shop):
    StoppedClock(monkeypatch, RateLimiter)
    served = serve(new_shop, requests_per_minute=3)
    replies = [served.post("ask_agent", question="Hello", user_id="ann") for _ in range(4)]
    assert [reply.status_code for reply in replies] == [200, 200, 200, 429]
    assert problem_of(replies[-1], 429) and replies[-1].headers["Retry-After"] == "20"
    problem_of(served.get("user/ann/conversations"), 429)
    assert served.ask("Hello", user_id="bob") and served.ask("Hello")


def test_a_body_that_never_comes_is_not_waited_for(monkeypatch, serve, new_shop):
    monkeypatch.setattr(middleware, "BODY_SECONDS", 0.1)
    with socket.create_connection(("127.0.0.1", int(serve(new_shop).url.rpartition(":")[2])), timeout=10) as line:
        line.sendall(b"POST /api/v0/ask_agent HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{")
        assert line.recv(12) == b"HTTP/1.1 408"


def test_cors_is_off_unless_set_and_covers_refusals(monkeypatch, serve, new_shop):
    def allowed(served, origin, method="POST"):
        headers = {"Origin": origin, "Access-Control-Request-Method": "POST"}
        return served.send(method, "ask_agent", headers, json={}).headers.get("Access-Control-Allow-Origin")

    assert allowed(serve(new_shop), "https://a.example") is None
    monkeypatch.setenv("QWEN_ASSISTANT_CORS_ORIGINS", "https://a.example/, https://b.example")
    served = serve(new_shop, authentication=True)
    assert (
        allowed(served, "https://a.example") == allowed(served, "https://a.example", "OPTIONS") == "https://a.example"
    )
    assert allowed(served, "https://c.example") is None


def test_health_tries_each_part(server, serve, new_shop):
    served = serve(new_shop, model=MODEL)

    def checks():
        return served.get("/health").json()["checks"]

    wait_for(lambda: checks() == {"store": "ok", "database": "ok", "documents": "ok", "model": "unknown"})
    server.script("Yes", Refusal(401))
    reports = [data_of(served.get("agent_health")) for _ in range(2)]
    assert wait_for(lambda: checks()["model"] == "ok") and len(server.requests) == 1 and reports[1]["agent_version"]
    served.ask(LAST_MONTH)
    (new_shop / "documents").rename(new_shop / "away")
    report = served.get("/health")
    assert (report.status_code, report.json()["status"]) == (200, "degraded")
    assert checks() == {"store": "ok", "database": "ok", "documents": "failed", "model": "failed"}
    (new_shop / "shop.duckdb").unlink()
    server.on(None, "Yes")
    report = served.get("/health")
    assert (report.status_code, report.json()["checks"]["database"]) == (503, "failed")
    assert "database" in problem_of(served.get("agent_health"), 503)["response"]
    assert str(new_shop) not in report.text + served.post("ask_agent", question=LAST_MONTH).text


def test_metrics_count_requests_answers_and_tokens_and_name_nobody(server, serve, new_shop):
    served = serve(new_shop, model=MODEL)
    server.script(TRUE)
    served.ask(LAST_MONTH)
    conversation = served.ask(LAST_MONTH, user_id="annabel")["conversation_id"]
    for path in ("user/annabel/conversations", f"conversation/{conversation}/messages", "annabel"):
        served.get(path)
    expected = {
        'requests_total{route="/api/v0/ask_agent",status="200"}': 2,
        'request_seconds_count{route="/api/v0/ask_agent"}': 2,
        'answers_total{from_cache="true"': 1,
        'queries_total{method="verified"}': 1,
        "model_calls_total": 1,
        'model_tokens_total{kind="prompt"}': 100,
    }
    assert {name: served.metric(name) for name in expected} == expected
    assert not any(word in served.get("/metrics").text for word in ("annabel", conversation))


def test_the_audit_holds_every_query_that_ran_and_outlives_the_conversation(server, serve, new_shop, capsys):
    served = serve(new_shop, model=MODEL)
    server.on("other", "Nothing.")
    server.writes("SELECT sum(amount) AS total FROM sales")
    server.writes("SELECT max(amount) AS total FROM sales", temperature=0.588)
    body = {"question": NEEDS_A_MODEL, "user_id": "ann", "routing_mode": "database_direct"}
    data = data_of(served.send("POST", "ask_agent", {"X-Request-ID": "trace-1"}, json=body))
    data_of(served.send("DELETE", f"conversation/{data['conversation_id']}", params={"user_id": "ann"}))
    served.ask(LAST_MONTH, user_id="bob")
    assert run(["audit", "--project", str(new_shop), "--user", "ann", "--json"]) == 0
    records = json.loads(capsys.readouterr().out)["records"]
    assert {(r["request_id"], r["user_id"], r["role"], r["question"], r["outcome"]) for r in records} == {
        ("trace-1", "ann", "clerk", NEEDS_A_MODEL, "ran")
    }
    assert len(records) == 2 and data["sql"] in [record["sql"] for record in records]


def refuses_connections(served):
    try:
        served.get("/health")
    except requests.ConnectionError:
        return True
    return False


@pytest.mark.slow
def test_the_command_logs_no_secret_and_finishes_its_questions_before_it_stops(server, new_shop, capsys):
    edit(new_shop / "assistant.toml", "[documents]", "[server]\nshutdown_seconds = 2\n\n[documents]")
    assert run(["keys", "add", "ann", "--project", str(new_shop)]) == 0
    key, release = capsys.readouterr().out.strip(), threading.Event()
    with closing(ServedByCommand("--project", new_shop, "--model", MODEL, "--auth")) as served:
        client = served.ready().with_token(key)
        assert served.url.startswith("http://127.0.0.1:")
        problem_of(served.send("POST", "ask_agent", params={"key": key}, json={"question": "Hello"}), 401)
        server.script(Refusal(400, message=f"Bad key {KEY}"), call("chat_tool"), Reply([release, "Stripes."]), HANG)
        first = client.send("POST", "ask_agent", {"X-Request-ID": key}, json={"question": "What is the total pay?"})
        assert "records" not in data_of(first) and KEY not in first.text
        with ThreadPoolExecutor(2) as pool:
            finishing = pool.submit(client.post, "ask_agent", question="Zebras?")
            wait_for(lambda: len(server.requests) == 3)
            hanging = pool.submit(client.post, "ask_agent", question="Giraffes?")
            wait_for(lambda: len(server.requests) == 4)
            served.process.send_signal(signal.SIGTERM)
            wait_for(lambda: "Stopping" in served.log)
            wait_for(lambda: refuses_connections(served))
            release.set()
        assert "Stripes" in data_of(finishing.result())["response"] and problem_of(hanging.result(), 503)
        assert served.process.wait(20) == 0
        entries = {entry.get("request_id"): entry for entry in map(json.loads, served.log.splitlines())}
        logged = entries[finishing.result().headers["X-Request-ID"]]
        assert (logged["route"], logged["status"], logged["user_id"]) == ("/api/v0/ask_agent", 200, "ann")
        assert not any(secret in served.log for secret in (key, KEY, "Zebras", "Traceback"))


def test_the_command_refuses_a_bad_start_in_one_line(new_shop, capsys, monkeypatch):
    # It would take over this process's logging for good.
    monkeypatch.setattr("qwen_assistant.cli.serve.log_as_json", lambda secrets: None)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        code = run(["serve", "--project", str(new_shop), "--model", "none", "--port", str(port)])
    error = capsys.readouterr().err
    assert code == 1 and error.count("\n") == 1 and f":{port}" in error
