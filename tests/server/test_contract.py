"""ask_agent and the routes beside it, field for field, over real HTTP."""

import io
import json
import re
from contextlib import closing
from datetime import datetime
from urllib.parse import quote

import jsonschema
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from hypothesis_jsonschema import from_schema

from qwen_assistant import QwenAssistant
from qwen_assistant.answer import distinct_names
from qwen_assistant.cli.main import run
from qwen_assistant.service import service
from tests.support.model_server import call, typed
from tests.support.projects import NEEDS_A_MODEL, TODAY, write_shop
from tests.support.serving import ServedInThread, data_of, problem_of

TOP_THREE = "上个月收入最高的三个服务区"
MANAGERS = "请问每个高速公路服务区的管理经理是谁？"
CHARGERS = "请问中国共有多少个充电桩"
ALWAYS = {
    *("response", "type", "classification_info", "execution_path", "conversation_id", "conversation_status"),
    *("conversation_message", "context_used", "from_cache", "is_guest_user", "routing_mode_used"),
    *("routing_mode_source", "user_id", "session_id", "timestamp", "agent_version", "status", "evidence"),
    *("written_by", "usage", "notices", "figures", "follow_ups"),
}


@pytest.fixture(scope="module")
def api(clean_environment):
    with closing(ServedInThread("highway", cache_seconds=0, requests_per_minute=0)) as served:
        yield served


def test_an_answer_from_the_tables(api, highway):
    data = api.ask(TOP_THREE, user_id="wang", session_id="s-1")
    assert set(data) == ALWAYS | {"sql", "records", "summary"}
    rows = [{"服务区": name, "收入": str(amount)} for name, amount in highway.sql(data["sql"]).rows]
    expected = {
        "type": "DATABASE",
        "summary": data["response"],
        "records": {
            "columns": ["服务区", "收入"],
            "rows": rows,
            "row_count": 3,
            "total_row_count": 3,
            "is_limited": False,
        },
        "execution_path": ["start", "classify", "agent_sql_generation", "agent_sql_execution", "format_response"],
        "conversation_status": "new",
        "conversation_message": "创建新对话",
        "context_used": False,
        "from_cache": False,
        "is_guest_user": False,
        "routing_mode_used": "hybrid",
        "routing_mode_source": "config",
        "user_id": "wang",
        "session_id": "s-1",
        "status": "answered",
        "evidence": highway.ask(TOP_THREE).to_dict()["evidence"],
    }
    assert {key: data[key] for key in expected} == expected
    assert rows[0]["服务区"] in data["response"]
    assert re.fullmatch(r"conv_\d{10}_[0-9a-f]{8}", data["conversation_id"])
    assert datetime.fromisoformat(data["timestamp"]).tzinfo and re.match(r"\d+\.\d+", data["agent_version"])
    info = data["classification_info"]
    assert (info["method"], info["confidence"]) == ("rule_based_strong_business", 1) and "sql_tool" in info["reason"]


def test_what_the_data_lacks_is_said_with_code_200(api):
    data = api.ask(MANAGERS)
    assert set(data) == ALWAYS
    assert (data["type"], data["status"]) == ("DATABASE", "no_evidence") and "管理经理" in data["response"]
    assert data["execution_path"] == ["start", "classify", "agent_sql_generation", "format_response"]
    assert (data["user_id"], data["is_guest_user"], data["session_id"]) == ("guest", True, None)


@pytest.mark.parametrize(
    ("mode", "kind", "method", "steps"),
    [
        ("database_direct", "DATABASE", "direct_database", ["init_direct_database", "agent_sql_generation"]),
        ("chat_direct", "CHAT", "direct_chat", ["init_direct_chat", "agent_chat"]),
    ],
)
def test_the_direct_modes(api, mode, kind, method, steps):
    data = api.ask(CHARGERS, routing_mode=mode)
    assert set(data) == ALWAYS and not re.search(r"\d", data["response"])
    assert (data["type"], data["classification_info"]["method"]) == (kind, method)
    assert data["execution_path"] == ["start", *steps, "format_response"]
    assert (data["routing_mode_used"], data["routing_mode_source"]) == (mode, "api")
    assert ("records" in api.ask(TOP_THREE, routing_mode=mode)) == (mode == "database_direct")


def test_the_direct_modes_with_a_model(server, serve):
    served = serve("highway", model="openai:scripted")
    server.script(typed("sql_tool", missing="没有充电桩的数据。"))
    lacking = served.ask(CHARGERS, routing_mode="database_direct")
    assert (lacking["type"], lacking["status"], "records" in lacking) == ("DATABASE", "no_evidence", False)
    server.script(call("chat_tool"), "这个数字每月都在变化。")
    general = served.ask(CHARGERS, routing_mode="chat_direct")
    assert general["type"] == "CHAT" and "不是来自你的数据" in general["response"]
    assert "sql_tool" not in server.prompts[-2]


@pytest.mark.parametrize(
    ("question", "mode", "method"),
    [
        ("你好", "hybrid", "rule_based_chat"),
        (MANAGERS, "hybrid", "rule_based_medium_business"),
        ("Why is the sky blue?", "hybrid", "rule_based_uncertain"),
        # No model picked, whatever was asked for.
        (TOP_THREE, "llm_only", "rule_based_strong_business"),
    ],
)
def test_the_method_says_who_picked(api, question, mode, method):
    info = api.ask(question, routing_mode=mode)["classification_info"]
    assert info["method"] == method and 0 < info["confidence"] <= 1


def test_a_models_pick_is_called_so_and_an_overruled_one_is_less_sure(server, serve, new_shop):
    served = serve(new_shop, model="openai:scripted")
    server.script(call("sql_tool"), "The revenue was 120 yuan.", "I would rather not.")
    picked = served.ask("What was the revenue last month?", routing_mode="llm_only")["classification_info"]
    overruled = served.ask("Zebras?")["classification_info"]
    assert picked["method"] == overruled["method"] == "enhanced_llm"
    assert overruled["confidence"] < picked["confidence"] and "no usable call" in overruled["reason"]


def test_the_mode_comes_from_the_variable(monkeypatch, serve, new_shop):
    monkeypatch.setenv("QUESTION_ROUTING_MODE", "chat_direct")
    data = serve(new_shop).ask("What was the revenue last month?")
    assert (data["type"], data["routing_mode_used"], data["routing_mode_source"]) == ("CHAT", "chat_direct", "config")


def test_records_are_capped_and_lose_no_column_or_digit(server, serve, new_shop):
    served = serve(new_shop, model="openai:scripted")
    server.on("other", "Nothing.")
    server.writes(
        "SELECT id, (id + 1) * 9007199254740993::HUGEINT AS id, id / 0.0 AS odd FROM scans WHERE id < 1234 ORDER BY 1"
    )
    records = served.ask(NEEDS_A_MODEL, routing_mode="database_direct")["records"]
    assert (records["row_count"], records["total_row_count"], records["is_limited"]) == (1000, 1234, True)
    assert records["columns"] == ["id", "id_2", "odd"]
    assert records["rows"][0] == {"id": 0, "id_2": "9007199254740993", "odd": None}


@given(st.lists(st.sampled_from(["a", "a_2", "a_3", "a_2_2", "b"])))
@settings(derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow])
def test_distinct_names_keep_each_first_name(columns):
    names = distinct_names(columns)
    assert len(set(names)) == len(columns) and all(names[columns.index(column)] == column for column in columns)


# Conversations


def test_a_follow_up_by_id_and_by_continuing(api):
    first = api.ask(TOP_THREE, user_id="li")
    second = api.ask("那前五呢", user_id="li", conversation_id=first["conversation_id"])
    third = api.ask("那1月呢", user_id="li", continue_conversation=True)
    for data in (second, third):
        assert (data["conversation_status"], data["conversation_message"]) == ("existing", "继续已有对话")
        assert data["conversation_id"] == first["conversation_id"] and data["context_used"]
        assert data["records"]["row_count"] == 5 and "requested_conversation_id" not in data
    assert "2026-02-01" in second["sql"] and "2026-01-01" in third["sql"]
    assert api.ask("你好", user_id="li")["conversation_status"] == "new"


def test_an_unknown_id_and_anothers_are_alike(api):
    theirs = api.ask(TOP_THREE, user_id="zhao")["conversation_id"]
    replies = []
    for user, wanted in [("qian", theirs), ("qian", "conv_1_00000000"), ("qian", "' OR 1=1 --\0"), (None, theirs)]:
        data = api.ask("那前五呢", user_id=user, conversation_id=wanted)
        assert (data["conversation_status"], data["requested_conversation_id"]) == ("invalid_id_new", wanted)
        assert data["conversation_id"] != wanted and not data["context_used"] and "records" not in data
        replies.append((data["response"], data["conversation_message"]))
        for method, path in [("GET", "/messages"), ("DELETE", "")]:
            problem_of(api.send(method, f"conversation/{quote(wanted)}{path}", params={"user_id": user}), 404)
    assert len(set(replies)) == 1
    assert data_of(api.get(f"conversation/{theirs}/messages", user_id="zhao"))["message_count"] == 2


def test_listing_reading_and_deleting(api):
    user = "部门/孙 <b>"
    first = api.ask(TOP_THREE, user_id=user)
    api.ask("那前五呢", user_id=user, continue_conversation=True)
    second = api.ask("你好", user_id=user)

    def listed():
        found = data_of(api.get(f"user/{quote(user)}/conversations"))["conversations"]
        return [(item["conversation_id"], item["title"], item["message_count"]) for item in found]

    assert listed() == [(second["conversation_id"], "你好", 2), (first["conversation_id"], TOP_THREE, 4)]
    path = f"conversation/{first['conversation_id']}"
    messages = data_of(api.get(f"{path}/messages", user_id=user))["messages"]
    assert [message["role"] for message in messages] == ["user", "assistant"] * 2
    assert [message["content"] for message in messages[:3]] == [TOP_THREE, first["response"], "那前五呢"]
    assert all(messages[1]["metadata"][key] == first[key] for key in ("sql", "records", "evidence", "type"))
    assert data_of(api.send("DELETE", path, params={"user_id": user}))["deleted"]
    problem_of(api.get(f"{path}/messages", user_id=user), 404)
    assert len(listed()) == 1


def test_the_limits_on_turns_and_conversations(monkeypatch, server, serve, new_shop):
    limits = {"USER_MAX_CONVERSATIONS": 2, "CONVERSATION_MAX_LENGTH": 3, "CONVERSATION_CONTEXT_COUNT": 1}
    for name, limit in limits.items():
        monkeypatch.setenv(name, str(limit))
    served = serve(new_shop, model="openai:scripted", cache_seconds=0)
    server.on("other", "Hello.")
    oldest, idle = (served.ask("Hello", user_id="ann")["conversation_id"] for _ in range(2))
    greetings = ["Hi", "Thanks", "Thank you", "Goodbye"]
    for greeting in greetings:
        served.ask(greeting, user_id="ann", conversation_id=oldest)
    assert [
        message["content"] for message in server.requests[-1]["messages"] if message["role"] == "user"
    ] == greetings[2:]
    messages = data_of(served.get(f"conversation/{oldest}/messages", user_id="ann"))["messages"]
    assert [message["content"] for message in messages[::2]] == greetings[1:]
    newest = served.ask("Hello", user_id="ann")["conversation_id"]
    kept = data_of(served.get("user/ann/conversations"))["conversations"]
    assert [item["conversation_id"] for item in kept] == [newest, oldest] != [newest, idle]


def test_guests_share_nothing_but_their_name(api):
    first = api.ask(TOP_THREE)["conversation_id"]
    for user in [None, "guest", "", " "] * 2:
        data = api.ask("那前五呢", user_id=user, continue_conversation=True)
        assert (data["conversation_status"], data["user_id"], data["context_used"]) == ("new", "guest", False)
    problem_of(api.get("user/guest/conversations"), 403)
    assert api.ask("那前五呢", conversation_id=first)["records"]["row_count"] == 5


def test_a_conversation_outlives_the_server_and_is_shared_with_chat(serve, tmp_path, capsys, monkeypatch):
    shop = write_shop(tmp_path)
    with closing(ServedInThread(shop)) as before:
        conversation = before.ask("Top 1 stores by revenue")["conversation_id"]
    options = ["--project", str(shop), "--model", "none", "--today", str(TODAY), "--role", "clerk", "--json"]
    monkeypatch.setattr("sys.stdin", io.StringIO("Top 2\n"))
    assert run(["chat", *options, "--conversation", conversation]) == 0
    out, err = capsys.readouterr()
    assert len(json.loads(out)["evidence"][0]["rows"]) == 2 and conversation in err
    messages = data_of(serve(shop).get(f"conversation/{conversation}/messages"))["messages"]
    assert [message["content"] for message in messages[::2]] == ["Top 1 stores by revenue", "Top 2"]


def test_local_conversations_are_out_of_reach_in_another_role_or_under_a_chosen_id(serve, new_shop):
    served = serve(new_shop)
    named = served.ask("Hello", user_id="ann")["conversation_id"]
    with (
        QwenAssistant.open(new_shop, "none", TODAY) as owner,
        QwenAssistant.open(new_shop, "none", TODAY, "clerk") as clerk,
    ):
        ids = [owner.ask("What is the total pay?").conversation_id, clerk.ask("Hello", "test").conversation_id]
        assert ids[1] == "test" and clerk.ask("Hello", named).conversation_id != named
    for wanted in ids:
        problem_of(served.get(f"conversation/{wanted}/messages"), 404)
        problem_of(served.send("DELETE", f"conversation/{wanted}"), 404)
        assert served.ask("Hello", conversation_id=wanted)["conversation_status"] == "invalid_id_new"


# Errors


@pytest.mark.parametrize("route", ["ask_agent", "ask_agent_stream"])
@pytest.mark.parametrize(
    ("body", "status", "error_type", "named"),
    [
        ("", 400, "missing_required_params", "body"),
        ("{}", 400, "missing_required_params", "question"),
        ('{"question": null}', 400, "missing_required_params", "question"),
        ('{"question": " \\n\\u3000\\u200b"}', 400, "missing_required_params", "question"),
        ('{"question": 5}', 400, "invalid_params", "question"),
        ('{"question": "\\ud800"}', 400, "invalid_params", "question"),
        ('{"question": "a", "routing_mode": "fast"}', 400, "invalid_params", "database_direct"),
        ('{"question": "a", "user_id": 7}', 400, "invalid_params", "user_id"),
        ('{"question": "a", "user_id": "a\\u0000"}', 400, "invalid_params", "user_id"),
        ('{"question": "a", "conversation_id": []}', 400, "invalid_params", "conversation_id"),
        ('{"question": "a", "continue_conversation": "yes"}', 400, "invalid_params", "continue_conversation"),
        ('["a"]', 400, "invalid_params", "JSON object"),
        ('{"question": ', 400, "invalid_params", "JSON object"),
        pytest.param('{"question": "你好"}'.encode("gbk"), 400, "invalid_params", "UTF-8", id="gbk"),
        pytest.param("[" * 100_000, 400, "invalid_params", "JSON object", id="deep"),
        pytest.param(json.dumps({"question": "a" * 4001}), 413, "request_too_large", "4000", id="long"),
        pytest.param(json.dumps({"question": "a", "x": "a" * 300_000}), 413, "request_too_large", "256,000", id="big"),
    ],
)
def test_a_bad_request_is_told_why(api, route, body, status, error_type, named):
    response = api.send("POST", route, {"Content-Type": "application/json"}, data=body)
    problem = problem_of(response, status)
    assert problem["error_type"] == error_type and named in problem["response"]
    assert (response.json()["message"] == "请求参数错误") == (status == 400)


def test_other_refusals_have_the_same_body(api):
    problem_of(api.get("nothing"), 404)
    problem_of(api.get("ask_agent"), 405)
    assert "Content-Type" in problem_of(api.send("POST", "ask_agent", data={"question": "你好"}), 400)["response"]
    unannounced = (b" " * 100_000 for _ in range(3))
    problem_of(api.send("POST", "ask_agent", {"Content-Type": "application/json"}, data=unannounced), 413)


def test_a_fault_is_500_with_its_cause_only_in_the_log(api, monkeypatch, caplog):
    def fail(*_):
        raise RuntimeError("/srv/private")

    monkeypatch.setattr(service, "context_for", fail)
    response = api.post("ask_agent", question="你好")
    assert problem_of(response, 500)["error_type"] == "agent_processing_failed"
    with api.stream("你好") as events:
        *_, (name, done) = events
    assert (name, done["code"], done["success"]) == ("done", 500, False)
    assert "private" not in response.text + str(done) and "private" in caplog.text


# The schema


def _requests_from(schema):
    """For each route, valid values and values of any shape."""
    anything = from_schema({}) | st.sampled_from(["\0", "\ud800", 2**64, -1, TOP_THREE, "SELECT 1", "{n}"])

    def value_of(part):
        return from_schema(part | {"components": schema["components"]})

    def one(path, method, operation):
        content = operation.get("requestBody", {}).get("content")
        valid = value_of(content["application/json"]["schema"]) if content else st.none()

        def spoilt(body):
            if not isinstance(body, dict) or not body:
                return anything
            return st.builds(lambda key, value: body | {key: value}, st.sampled_from(sorted(body)), anything)

        names = {parameter["name"]: value_of(parameter["schema"]) for parameter in operation.get("parameters", [])}
        return st.tuples(st.just((path, method)), st.fixed_dictionaries(names), valid | valid.flatmap(spoilt))

    return st.one_of([one(path, *item) for path, operations in schema["paths"].items() for item in operations.items()])


@pytest.mark.slow
def test_requests_made_from_the_schema_get_documented_replies_and_never_500(serve, new_shop):
    served = serve(new_shop, authentication=True, requests_per_minute=0)
    admin, schema, seen = served.signed_in("root", "owner", is_admin=True), served.get("/openapi.json").json(), set()
    assert "swagger" in served.get("/docs").text

    @settings(max_examples=500, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))
    @given(_requests_from(schema))
    def send(request):
        (path, method), values, body = request
        filled = path.format(
            **{name: quote(str(value) or "x", safe="").replace(".", "x") for name, value in values.items()}
        )
        response = admin.send(method, filled, json=body, params=values)
        assert response.status_code < 500, response.text
        content = schema["paths"][path][method]["responses"][str(response.status_code)]["content"]
        if "application/json" in response.headers["Content-Type"]:
            jsonschema.validate(
                response.json(), content["application/json"]["schema"] | {"components": schema["components"]}
            )
        seen.add((path, response.status_code))

    send()
    assert {path for path, _ in seen} == set(schema["paths"])
    assert {("/api/v0/ask_agent", 200), ("/api/v0/ask_agent", 400)} <= seen
