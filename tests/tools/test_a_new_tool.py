"""A whole built-in tool, as CONTRIBUTING.md describes one, under each kind of reader."""

from datetime import date

import pytest
from pydantic import Field

from qwen_assistant.agent import readers
from qwen_assistant.answer import ToolOutputEvidence
from qwen_assistant.errors import UsageError
from qwen_assistant.tools.base import Arguments, Tool, arguments_of
from qwen_assistant.tools.calls import ToolResult
from tests.support.model_server import typed

QUESTION = "How long until 10 April?"


class CountdownArguments(Arguments):
    day: date = Field(description="The day to count to, as YYYY-MM-DD.")


class CountdownTool(Tool):
    name = "countdown_tool"
    description = "Counts the days from today to a later one."
    arguments = CountdownArguments

    def run(self, call, context):
        days = (arguments_of(call, CountdownArguments).day - context.project.today).days
        if days < 0:
            raise UsageError("That day has passed.")
        return ToolResult(call, ToolOutputEvidence(tool=self.name, data={"days": days}, text=f"Days left: {days}."))


@pytest.fixture(autouse=True)
def countdown(monkeypatch):
    monkeypatch.setattr(readers, "_TOOLS", [*readers._TOOLS, CountdownTool()])


def test_a_strong_model_calls_it_and_words_its_result(server, shop):
    server.on(None, typed("countdown_tool", QUESTION, day="2026-04-10"), "There are 10 days left.")
    answer = shop(model="openai:scripted").ask(QUESTION)
    assert answer.text.startswith("There are 10 days left.") and answer.written_by == "model"
    assert answer.to_dict()["evidence"] == [{"tool": "countdown_tool", "data": {"days": 10}}]


def test_a_small_model_is_not_offered_it(server, shop):
    server.on(None, '{"tool": "chat_tool"}')
    shop(model="openai:smollm3").ask(QUESTION)
    assert "chat_tool" in server.prompts[0] and "countdown_tool" not in "".join(server.prompts)


def test_the_rules_answer_as_before(shop):
    assert shop(model="none").ask("What was the revenue last month?").evidence[0].rows == [(120,)]
