import json
import random
import threading
from contextlib import closing

import pytest

from qwen_assistant.diagnosis import try_model
from qwen_assistant.errors import ModelError
from qwen_assistant.models.adaptations import RequestAdaptations, first_guess
from qwen_assistant.models.chat_model import conversation
from qwen_assistant.models.usage_tracker import QuestionUsageTracker
from qwen_assistant.project.project import Project
from tests.support import providers
from tests.support.model_server import Reply
from tests.support.projects import NEEDS_A_MODEL
from tests.support.providers import (
    COUNT,
    REPLY,
    DashScope,
    DeepSeek,
    Gemini,
    Gpt5,
    Kimi,
    NativeDashScope,
    Ollama,
    Provider,
    Refused,
    Vllm,
)

THINKS = "Its thinking cannot be turned off"
# Each stand-in, its settings, what doctor says of it, and whether its model still thinks once that is learned.
CASES = {
    "ollama": (Ollama, {}, "thinking is turned off", False),
    "ollama, another name": (Ollama, {"model": "mine:latest"}, "thinking is turned off", False),
    "ollama, no tools": (Ollama, {"has_tools": False}, "choose an Ollama model that has tools", False),
    "vllm": (Vllm, {}, "--tool-call-parser", False),
    "vllm, another name": (Vllm, {"model": "mine"}, "--tool-call-parser", False),
    "vllm, forced calls": (Vllm, {"takes_a_forced_call": True}, "--tool-call-parser", False),
    "deepseek": (DeepSeek, {}, "thinking is turned off", False),
    "deepseek, another name": (DeepSeek, {"model": "mine"}, "refuses reasoning_effort", False),
    "deepseek, switch lost": (DeepSeek, {"obeys": False}, THINKS, True),
    "kimi": (Kimi, {}, "refuses temperature", False),
    "kimi, always thinking": (Kimi, {"always_thinks": True}, THINKS, True),
    "gemini": (Gemini, {}, THINKS, True),
    "gemini, another name": (Gemini, {"model": "mine"}, THINKS, True),
    "gpt-5": (Gpt5, {}, "refuses max_tokens, reasoning_effort=none, temperature", False),
    "gpt-5.6, another name": (Gpt5, {"model": "mine", "efforts": ("none", "medium")}, "max_tokens", False),
    "dashscope": (DashScope, {}, THINKS, True),
    "dashscope, native": (NativeDashScope, {}, THINKS, True),
}


def doctor(project):
    return try_model(project, project.models_by_job, "picker")


def model_of(project):
    return project.models_by_job.model("summarizer", QuestionUsageTracker())


@pytest.mark.parametrize("case", CASES)
def test_two_steps_and_a_reply_pass_and_nothing_is_refused_twice(shop_on, case):
    kind, settings, _, keeps_thinking = CASES[case]
    _, ask = shop_on(provider := kind(**settings))
    first = ask(NEEDS_A_MODEL)
    refusals, thoughts = list(provider.refusals), len(provider.thoughts)
    second = ask(NEEDS_A_MODEL)
    for answer in (first, second):
        assert (answer.status, answer.written_by, answer.notices) == ("answered", "model", [])
        assert [item["columns"] for item in answer.to_dict()["evidence"]] == [["sales"], ["revenue"]]
        assert answer.text.startswith(REPLY)
    assert (second.usage.model_calls, provider.refusals) == (3, refusals)
    assert (len(provider.thoughts) > thoughts) == keeps_thinking


@pytest.mark.parametrize("case", CASES)
def test_doctor_passes_and_says_what_it_found(shop_on, case):
    kind, settings, words, keeps_thinking = CASES[case]
    outcome = doctor(shop_on(kind(**settings))[0])
    assert "called a tool and read its result" in outcome.detail
    assert words in outcome.detail
    assert outcome.state == ("limited" if keeps_thinking or "tool" in words else "ok")
    assert "能调用工具" in outcome.in_plain_words("zh")


@pytest.mark.parametrize("kind", [Ollama, Vllm, DeepSeek, Kimi])
def test_a_model_that_is_known_to_think_is_told_not_to_from_the_start(shop_on, kind):
    shop_on(provider := kind())[1](NEEDS_A_MODEL)
    assert provider.thoughts == []


def test_a_long_thought_is_not_waited_for(shop_folder, server):
    never = threading.Event()
    server.script(Reply(["<think>", "Hm. " * 100, never, "</think>Too late."]), REPLY)
    with closing(Project(shop_folder)) as project:
        assert model_of(project).complete(conversation("Be brief.", "Revenue?"), max_tokens=50) == REPLY
    assert [request["max_tokens"] for request in server.requests] == [50, 8_050]
    never.set()


def test_white_space_up_to_the_limit_is_not_taken_for_thinking(shop_folder, server):
    server.script(Reply([" \n" * 200], finish_reason="length"))
    with closing(Project(shop_folder)) as project:
        assert model_of(project).completion(conversation("Be brief.", "Revenue?"), max_tokens=50).was_cut_off
    assert len(server.requests) == 1


def test_parallel_calls_under_one_number_stay_apart_and_the_first_is_signed(shop_on):
    _, ask = shop_on(gemini := Gemini())
    gemini.first_queries = [COUNT, "SELECT max(amount) AS largest FROM sales"]
    evidence = ask(NEEDS_A_MODEL).to_dict()["evidence"]
    assert [item["columns"] for item in evidence] == [["sales"], ["largest"], ["revenue"]]


def test_a_server_gets_its_own_ids_back(shop_on):
    shop_on(kimi := Kimi())[1](NEEDS_A_MODEL)
    assert kimi.requests[-2]["messages"][-1]["tool_call_id"].startswith("functions.sql_tool:")


def test_a_model_that_only_thinks_fails_and_is_not_taken_to_have_picked_the_documents(shop_on, monkeypatch):
    monkeypatch.setattr(providers, "THINKING_TOKENS", 100_000)
    project, ask = shop_on(DeepSeek(obeys=False))
    answer = ask(NEEDS_A_MODEL)
    assert answer.status == "failed"
    assert "spent its whole reply on thinking" in answer.text
    with pytest.raises(ModelError, match="choose a model that does not think"):
        doctor(project)


def test_the_room_for_thinking_shrinks_to_what_the_server_allows(shop_on, monkeypatch):
    monkeypatch.setattr(providers, "THINKING_TOKENS", 1_000)
    project, _ = shop_on(vllm := Vllm(context=4_096, thinks=lambda _: True))
    assert model_of(project).complete(conversation("Be brief.", "Revenue?"), max_tokens=50) == REPLY
    assert vllm.requests[-1]["max_tokens"] == 2_050


def test_a_schema_that_is_refused_becomes_plain_json(shop_on):
    project, ask = shop_on(deepseek := DeepSeek())
    project.models_by_job.backends[0].learn_to_do_without_tools()
    assert ask(NEEDS_A_MODEL).status == "answered"
    assert deepseek.requests[1]["response_format"] == {"type": "json_object"}


@pytest.mark.parametrize("parameter", ["stream_options", "chat_template_kwargs"])
def test_other_refusals_are_adapted_to(shop_on, parameter):
    def check(body):
        if parameter in body:
            raise Refused("Extra inputs: stream_options" if parameter == "stream_options" else "Bad request.")

    project, _ = shop_on(provider := Provider(model="qwen3-32b", check=check))
    for _ in range(2):
        assert model_of(project).complete(conversation("Be brief.", "Revenue?"), max_tokens=50) == REPLY
    assert len(provider.refusals) == 1


def test_a_refusal_that_no_change_cures_teaches_nothing(shop_on):
    def check(body):
        if "forbidden" in str(body["messages"]):
            raise Refused("The temperature of this topic is too high.")

    project, _ = shop_on(provider := Provider(model="mine", check=check))
    with pytest.raises(ModelError, match="answered 400"):
        model_of(project).complete(conversation("Be brief.", "forbidden"), temperature=0)
    model_of(project).complete(conversation("Be brief.", "Revenue?"), temperature=0)
    assert ["temperature" in request for request in provider.requests] == [True, False, True]


def test_geminis_error_is_read_out_of_its_list(shop_on):
    def check(_):
        raise Refused("API key not valid.", status=403)

    assert "answered 403: 403: API key not valid." in shop_on(Gemini(check=check))[1](NEEDS_A_MODEL).text


def test_adapting_ends_whatever_a_server_says_and_keeps_the_prompt():
    request = {"messages": [], "tools": [], "temperature": 0, "max_tokens": 9, "tool_choice": "required"}
    request |= {"logprobs": True, "response_format": {"type": "json_schema"}}
    words = [
        *request,
        "thinking",
        "reasoning_effort",
        "max_completion_tokens",
        "context length",
        "stream_options",
        "no",
    ]
    chance = random.Random(1)
    for _ in range(500):
        state, seen = first_guess(chance.choice(["gpt-5", "qwen3:4b", "kimi-k2", "mine"])), set[RequestAdaptations]()
        while state:
            assert state not in seen
            seen.add(state)
            body = state.applied_to(request)
            assert body.keys() >= {"messages", "tools"}
            assert body.get("max_tokens", body.get("max_completion_tokens")) >= 9
            refusal = " ".join(chance.sample(words, 3))
            state = state.after_thinking() if chance.random() < 0.2 else state.after_refusal(body, refusal)


def event(**body):
    return f"data: {json.dumps(body)}\n\n"


@pytest.mark.parametrize(
    ("kind", "ending"),
    [
        (NativeDashScope, ""),
        (Ollama, event(choices=[], usage={"prompt_tokens": 9, "completion_tokens": 9}) + "data: [DONE]\n\n"),
        (Ollama, event(choices=[{"delta": {}, "finish_reason": "abort"}])),
    ],
)
def test_a_stream_that_is_cut_after_its_usage_is_not_complete(shop_on, kind, ending):
    project, ask = shop_on(provider := kind())
    provider.interruptions = [(5 if kind is NativeDashScope else 3, ending)] * 2
    answer = ask(NEEDS_A_MODEL)
    assert (answer.status, [item.get("rows") for item in answer.to_dict()["evidence"]]) == ("failed", [None])
    with pytest.raises(ModelError, match=r"broke off before its end.*proxy or gateway"):
        doctor(project)


@pytest.mark.parametrize(
    ("kind", "ending"),
    [
        (NativeDashScope, "event:error\n:HTTP_STATUS/429\n" + event(code="Throttling.RateQuota", message="Slow down.")),
        (DashScope, event(error={"code": "limit_requests", "message": "Slow down."})),
        (Gemini, 'data: [{"error": {"code": 503, "message": "Busy."}}]\n\n'),
        (DeepSeek, event(choices=[{"delta": {}, "finish_reason": "insufficient_system_resource"}])),
        (Vllm, event(object="error", message="Too many.", code=429)),
    ],
)
def test_throttling_in_mid_stream_starts_the_reply_again(shop_on, kind, ending):
    _, ask = shop_on(provider := kind())
    whole = ask(NEEDS_A_MODEL)
    provider.interruptions = [(-3, ending), None] * 3
    again = ask(NEEDS_A_MODEL)
    assert provider.interruptions == []
    assert (again.text, again.written_by, again.notices) == (whole.text, "model", [])


def test_a_reader_never_sees_the_text_shrink_when_a_reply_starts_again(shop_on):
    project, _ = shop_on(provider := Provider(model="mine"))
    provider.interruptions = [(3, event(error={"code": 429, "message": "Slow down."}))]
    texts = list(model_of(project).write(conversation("Be brief.", "Revenue?")))
    assert (texts, texts[-1]) == (sorted(texts, key=len), REPLY)


def test_throttling_that_lasts_is_named_and_a_refusal_in_mid_stream_is_not_tried_again(shop_on):
    project, _ = shop_on(provider := Provider(model="mine"))
    provider.interruptions = [(2, event(error={"code": "Throttling", "message": "Slow down."}))] * 4
    with pytest.raises(ModelError, match=r"answered 429.*QWEN_ASSISTANT_MAX_MODEL_CALLS"):
        doctor(project)
    provider.interruptions = [(2, event(error={"code": "data_inspection_failed", "message": "Not allowed."}))]
    with pytest.raises(ModelError, match="data_inspection_failed"):
        doctor(project)
    assert len(provider.requests) == 5
