import json
import socket
from contextlib import closing

import pytest

from qwen_assistant import QwenAssistant
from qwen_assistant.cli.main import run
from qwen_assistant.diagnosis import diagnose
from qwen_assistant.errors import UsageError
from qwen_assistant.project.project import Project
from tests.support.commands import wait_for
from tests.support.loopback_only.sitecustomize import refuse_others
from tests.support.model_server import DROP, HANG, KEY, TRICKLE, Refusal, Reply, call, kind_of, sql_call
from tests.support.projects import NEEDS_A_MODEL, TODAY, write_shop

SQL = "SELECT sum(amount) AS revenue FROM sales"
APIS = {
    "compatible": "",
    "native": '[models]\ndashscope_api = "native"',
    "openai": '[models]\ndefault = "openai:some-model"',
}


@pytest.fixture(scope="module", params=APIS)
def folder(request, tmp_path_factory):
    return write_shop(tmp_path_factory.mktemp(request.param), APIS[request.param])


def ask(folder, question=NEEDS_A_MODEL):
    with QwenAssistant.open(folder, today=TODAY) as assistant:
        return assistant.ask(question)


def test_a_question_takes_two_calls_whose_tokens_are_counted(folder, server):
    server.script(sql_call(SQL), "Revenue is 370 yuan.")
    answer = ask(folder)
    assert [kind_of(request) for request in server.requests] == ["other", "other"]
    assert answer.text.startswith("Revenue is 370 yuan.")
    assert answer.to_dict()["usage"] == {"model_calls": 2, "prompt_tokens": 200, "completion_tokens": 20}
    assert KEY not in "".join(server.prompts)


def test_doctor_says_when_a_model_calls_no_tool(folder, server, capsys):
    server.script("I would rather not.", "It is sunny.")
    run(["doctor", "--project", str(folder)])
    assert "made no usable tool call" in capsys.readouterr().out


def test_doctor_makes_a_two_step_tool_call(folder, server):
    server.script(call("weather_tool"), "It is sunny.")
    project = Project(folder, today=TODAY)
    assert [finding.state for finding in diagnose(project) if finding.part == "model"] == ["ok"]
    project.close()
    assert server.requests[1]["messages"][-1]["role"] == "tool"


def test_429_and_5xx_are_tried_again(folder, server):
    server.script(Refusal(429), call("sql_tool"), "Revenue is 370 yuan.")
    server.writes(Refusal(503), SQL)
    answer = ask(folder)
    assert (answer.status, answer.notices, len(server.requests)) == ("answered", [], 7)


def test_a_wrong_key_is_one_line_that_names_the_setting(folder, server, monkeypatch):
    for name in ("DASHSCOPE_API_KEY", "QWEN_ASSISTANT_API_KEY"):
        monkeypatch.setenv(name, "sk-wrong-secret")
    answer = ask(folder)
    assert (answer.status, len(server.requests)) == ("failed", 1)
    assert "\n" not in answer.text
    assert "sk-wrong-secret" not in json.dumps(answer.to_dict())
    named = (
        ["QWEN_ASSISTANT_API_KEY"] if "openai" in folder.name else ["DASHSCOPE_API_KEY", "beijing", "DASHSCOPE_REGION"]
    )
    assert all(words in answer.text for words in ["401", *named])


@pytest.mark.parametrize("behaviour", [HANG, TRICKLE], ids=["silent", "trickling"])
def test_a_hanging_model_costs_one_deadline_and_the_next_question_works(folder, server, monkeypatch, behaviour):
    monkeypatch.setenv("QWEN_ASSISTANT_MODEL_TIMEOUT", "0.3")
    server.script(behaviour, call("sql_tool"), SQL, "Revenue is 370 yuan.")
    with closing(Project(folder, today=TODAY)) as project:
        assistant = QwenAssistant(project)
        answer = assistant.ask(NEEDS_A_MODEL)
        assert (answer.status, len(wait_for(lambda: server.requests))) == ("failed", 1)
        assert "did not answer within 0.3 s" in answer.text
        # Only the call that hangs is meant to run out of time.
        for backend in project.models_by_job.backends:
            backend.timeout_seconds = 60
        assert assistant.ask(NEEDS_A_MODEL).status == "answered"


def test_a_connection_that_closes_without_a_reply_is_opened_again(shop, server):
    server.script(DROP, call("sql_tool"), SQL, "Revenue is 370 yuan.")
    assert shop().ask(NEEDS_A_MODEL).status == "answered"


@pytest.mark.parametrize(
    ("replies", "words"),
    [
        ([Refusal(500, message=f"bad {KEY}")] * 4, "answered 500"),
        ([Refusal(429, headers={"Retry-After": 3600})], "answered 429"),
        ([Refusal(404, "ModelNotFound", "no such model")], "ModelNotFound"),
        ([b"<html>a login page</html>"], "not a chat completion"),
    ],
)
def test_other_failures_are_named(shop, server, replies, words):
    server.script(*replies)
    answer = shop().ask(NEEDS_A_MODEL)
    assert (answer.status, len(server.requests)) == ("failed", len(replies))
    assert words in answer.text
    assert KEY not in answer.text


def test_a_query_whose_stream_broke_off_is_not_run(shop, server):
    server.script(call("sql_tool"))
    server.writes(Reply(["SELECT count(*) FROM sales"], finish_reason=None))
    answer = shop().ask(NEEDS_A_MODEL)
    assert answer.status == "failed"
    assert "broke off" in answer.text


def test_a_model_that_refuses_to_be_forced_is_asked_freely(shop, server):
    server.script(Refusal(400, "InvalidParameter", "tool_choice is not supported"), call("sql_tool"), SQL, "370 yuan.")
    assert shop().ask(NEEDS_A_MODEL).notices == []
    assert "tool_choice" not in server.requests[1]


def test_with_a_dead_model_what_needs_none_still_answers(shop, monkeypatch):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        monkeypatch.setenv("QWEN_ASSISTANT_BASE_URL", f"http://user:p%40ss@127.0.0.1:{unused.getsockname()[1]}/v1")
        assistant = shop(model="openai:gone")
        answers = [
            assistant.ask(q) for q in ("上个月的收入是多少", "What is the restocking fee?", "明天天气", NEEDS_A_MODEL)
        ]
    assert [answer.status for answer in answers] == ["answered"] * 3 + ["failed"]
    assert all(words in answers[0].notices[0] for words in ("无法连接模型服务", "QWEN_ASSISTANT_BASE_URL"))
    assert "40ss" not in answers[3].text


def test_what_nothing_else_can_answer_fails_with_the_model(shop, monkeypatch):
    monkeypatch.setenv("DASHSCOPE_API_KEY", "sk-wrong")
    answer = shop().ask("Which city is the capital of France?")
    assert (answer.status, answer.notices) == ("failed", [])
    assert "401" in answer.text


def test_each_job_can_have_its_own_model(tmp_path, server):
    write_shop(tmp_path, '[models]\nsql_writer = "dashscope:coder"\nsummarizer = "none"')
    server.script(call("sql_tool"), SQL)
    assert ask(tmp_path).written_by == "plain"
    assert [request["model"] for request in server.requests] == ["qwen-plus", "coder", "coder"]


@pytest.mark.parametrize(
    ("region", "host"),
    [("beijing", "https://dashscope.aliyuncs.com"), ("singapore", "https://dashscope-intl.aliyuncs.com")],
)
def test_each_region_has_its_host(shop_folder, monkeypatch, region, host):
    monkeypatch.setenv("DASHSCOPE_REGION", region)
    assert Project(shop_folder).settings.models.dashscope_host == host


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        ("gpt", "Unknown model"),
        ("dashscope:", "Unknown model"),
        ("dashscope:qwen-plus", "DASHSCOPE_API_KEY"),
        ("openai:m", "QWEN_ASSISTANT_BASE_URL"),
        ("local:/no/such.gguf", "neither a model file"),
    ],
)
def test_a_model_that_cannot_be_used_is_a_wrong_call(shop_folder, model, cause):
    with QwenAssistant.open(shop_folder, model=model) as assistant, pytest.raises(UsageError, match=cause):
        assistant.ask("Hello")


def test_the_tests_own_guard_refuses_other_hosts():
    with pytest.raises(PermissionError):
        refuse_others("socket.getaddrinfo", ("example.invalid", 443))
