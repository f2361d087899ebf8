import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from qwen_agent.agents import Assistant

from qwen_assistant import ChatTool, RAGTool, SQLTool, WeatherTool
from qwen_assistant.errors import UsageError
from qwen_assistant.models.chat_model import QuestionUsageTracker
from qwen_assistant.project.project import Project
from tests.support.model_server import Refusal, Reply, call, typed
from tests.support.projects import TODAY


def tools_of(answer):
    return [item.tool for item in answer.evidence]


@pytest.mark.parametrize(
    "pick",
    ["The fee is 999 yuan.", call("no_such_tool"), Reply(calls=[("rag_tool", "{not json")]), Reply(calls=[("", "")])],
)
def test_with_no_usable_call_the_documents_are_searched(shop, server, pick):
    server.script(pick, "The restocking fee is 5 yuan [1].")
    answer = shop().ask("What is the restocking fee?")
    assert (tools_of(answer), answer.text) == (["rag_tool"], "The restocking fee is 5 yuan [1].")


def test_a_repeated_call_runs_once(shop, server):
    server.script(call(*["rag_tool"] * 9), "The restocking fee is 5 yuan [1].")
    assert tools_of(shop().ask("What is the restocking fee?")) == ["rag_tool"]


def test_each_part_gets_its_tool_and_a_failed_part_is_named(shop, server):
    parts = [("sql_tool", "What was the revenue last month?"), ("weather_tool", "Weather in Paris?")]
    server.script(call(*parts), "Revenue was 120 yuan.")
    answer = shop().ask("What was the revenue last month, and how is the weather in Paris?")
    assert (tools_of(answer), answer.status) == (["sql_tool", "weather_tool"], "partial")
    assert "120 yuan" in answer.text
    assert "no weather data for Paris" in answer.text


def test_a_verified_question_skips_the_pick_unless_llm_only(shop, server):
    assistant = shop()
    server.script("It was 120 yuan.", call("sql_tool"), "It was 120 yuan.")
    assert assistant.ask("What was the revenue last month?").usage.model_calls == 1
    assert assistant.ask("What was the revenue last month?", routing_mode="llm_only").usage.model_calls == 2


def test_chat_direct_never_offers_or_calls_the_tables(shop, server):
    server.script(call("sql_tool"))
    answer = shop().ask("What was the revenue last month?", routing_mode="chat_direct")
    assert tools_of(answer) == ["rag_tool"]
    assert "sql_tool" not in server.prompts[0]


def test_a_greeting_takes_no_sql_and_at_most_one_call(shop, server, owner):
    server.script("你好！有什么可以帮你？")
    answer = shop().ask("你好")
    assert (tools_of(answer), answer.usage.model_calls) == (["chat_tool"], 1)
    assert "上个月的收入是多少" in owner.ask("你好").text


def test_a_general_answer_is_labelled(shop, server):
    server.script(call("chat_tool"), "Paris is the capital of France.")
    assert shop().ask("What is the capital of France?").text.endswith("not from your data.)")


def test_chat_cannot_invent_a_policy(shop, server):
    server.script(typed("chat_tool", about="general"))
    answer = shop().ask("Does Maple Books buy vinyl?")
    assert (tools_of(answer), answer.status) == (["rag_tool"], "no_evidence")


def test_the_picker_sees_two_turns_and_makes_a_follow_up_stand_alone(shop, server):
    assistant, conversation = shop(), None
    for month, revenue in (("January", 100), ("February", 120), ("March", 150)):
        server.script(f"It was {revenue} yuan.")
        conversation = assistant.ask(f"What was the revenue in {month}?", conversation).conversation_id
    server.script(call(("sql_tool", "Top 3 stores by revenue")), "青岛店 earned 170 yuan.")
    answer = assistant.ask("Who brought that in, best three?", conversation)
    assert answer.evidence[0].method == "verified"
    assert server.requests[3]["messages"][1]["content"].endswith("in February?")


def test_the_classifier_picks_when_the_pick_is_refused(shop, server):
    server.script(Refusal(400, "InvalidParameter", "this request is not allowed"), "The fee is 5 yuan [1].")
    answer = shop().ask("What is the restocking fee?")
    assert (answer.text, len(answer.notices)) == ("The fee is 5 yuan [1].", 1)


def test_a_model_without_native_calls_picks_in_json(tmp_path, server):
    from qwen_assistant import QwenAssistant
    from tests.support.projects import write_shop

    write_shop(tmp_path, '[models]\ndefault = "openai:m"\n[models.profiles."openai:m"]\ntool_calls = "json"')
    server.script(
        '{"calls": [{"tool": "weather_tool", "arguments": {"start": "2026-04-01"}}]}', "On average it is 4°C to 14°C."
    )
    with QwenAssistant.open(tmp_path, today=TODAY) as assistant:
        assert tools_of(assistant.ask("Shall I pack mittens tomorrow?")) == ["weather_tool"]
    assert server.requests[0]["response_format"]["type"] == "json_schema"


def test_events_come_in_order_and_nothing_is_written_to_the_working_folder(owner):
    events = list(owner.stream("What was the revenue last month?"))
    assert [event.type for event in events] == ["step", "step", "evidence", "step", "text", "done"]
    assert not Path("workspace").exists()


@pytest.mark.parametrize(
    ("question", "cause"), [("", "empty"), (" \u200b\n", "empty"), ("a" * 4001, "4,000"), (None, "text")], ids=range(4)
)
def test_a_bad_question_is_refused_before_any_event(owner, question, cause):
    with pytest.raises(UsageError, match=cause):
        owner.stream(question)


def test_threads_share_an_assistant_without_mix_ups(owner):
    months = [("January", 100), ("February", 120), ("March", 150)] * 8
    with ThreadPoolExecutor(8) as pool:
        answers = pool.map(lambda month: owner.ask(f"What was the revenue in {month[0]}?"), months)
    assert [answer.evidence[0].rows for answer in answers] == [[(revenue,)] for _, revenue in months]


@pytest.mark.parametrize(
    ("tool", "question", "expected"),
    [
        (SQLTool, "What was the revenue last month?", '"120.0000"'),
        (RAGTool, "What is the restocking fee?", "returns.md"),
        (WeatherTool, "Weather tomorrow?", '"kind": "average"'),
        (ChatTool, "Hello", "greeting"),
    ],
)
def test_each_tool_works_in_a_stock_assistant(server, shop_folder, tool, question, expected):
    options = {"project": shop_folder, "model": "none", "today": TODAY}
    server.script(call((tool.name, question)), "Done.")
    project = Project(shop_folder)
    agent = Assistant(
        llm=project.models_by_job.model("picker", QuestionUsageTracker()),
        function_list=[{"name": tool.name, **options}],
    )
    *_, messages = agent.run([{"role": "user", "content": question}], knowledge="none")
    assert isinstance(agent.function_map[tool.name], tool)
    assert expected in next(message["content"] for message in messages if message["role"] == "function")
    agent.function_map[tool.name].close()


def test_a_tool_reports_bad_arguments_without_a_traceback(shop_folder):
    assert json.loads(SQLTool(project=shop_folder).call("nonsense")) == {
        "tool": "sql_tool",
        "reason": 'The arguments must be JSON such as {"question": "..."}.',
    }


@pytest.mark.parametrize("question", ["门票在哪儿能买到", "门票可以改日期吗"])
def test_a_question_about_a_rule_goes_to_the_documents_though_the_tables_know_its_words(park, question):
    assert park.ask(question).evidence[0].tool == "rag_tool"


def test_a_polite_request_for_a_figure_goes_to_the_tables(park):
    answer = park.ask("可以按票种统计上个月的收入吗")
    assert answer.evidence[0].tool == "sql_tool"
    answer = park.ask("上个月的收入")
    assert len(park.ask("可以按票种吗", answer.conversation_id).evidence[0].rows) == 4
    assert park.ask("门票可以改日期吗", answer.conversation_id).evidence[0].tool == "rag_tool"
