import shutil
from contextlib import closing
from types import SimpleNamespace

import pytest
from qwen_agent.tools.base import BaseTool

from qwen_assistant.add_ons.host import find_tool
from tests.support.added_tools import ROOT, Bench, documented

OWN = '''
import sys
from datetime import date
from decimal import Decimal

print("Loading.")


async def price(day: date) -> dict:
    """The price on a day."""
    print("Looking.")
    return {"weekday": day.isoweekday(), "yuan": Decimal("19.90")}


def nothing():
    return None


def zero():
    return 0


def leave():
    sys.exit("Goodbye")
'''
SETTINGS = """
[add_ons.own]
file = "own.py"
start_seconds = 60
tools = ["price", "nothing", "zero", "leave"]

[add_ons.broken]
file = "broken.py"
start_seconds = 60
tools = ["anything"]
"""


@pytest.fixture(scope="module")
def it(tmp_path_factory):
    folder = tmp_path_factory.mktemp("add_ons")
    shutil.copy(ROOT / "tools" / "example_add_on.py", folder)
    (folder / "own.py").write_text(OWN)
    (folder / "broken.py").write_text("import no_such_library\n")
    with closing(Bench(folder, documented("toml")[0] + SETTINGS)) as bench:
        # Starts all three together.
        bench.tools()["own-price"].function_for(bench.project)
        yield bench


def test_the_documented_add_on_answers_in_both_languages(it):
    assert "5 英尺 4 英寸是 162.6 厘米。" in it.ask("5英尺4英寸是多少厘米").text
    answer = it.ask("What is six feet in cm?")
    assert "6 ft 0 in is 182.9 cm." in answer.text
    assert answer.to_dict()["evidence"] == [{"tool": "heights-to_centimetres", "data": {"centimetres": 182.9}}]


def test_a_model_is_told_the_docstring_and_the_hints(it):
    function = it.tools()["heights-to_centimetres"].function_for(it.project)
    assert function["description"] == "Converts a height in feet and inches to centimetres."
    assert function["parameters"]["properties"] == {
        "feet": {"type": "number"},
        "inches": {"type": "number", "default": 0},
    }


def test_what_a_function_returns_is_evidence(it):
    found = it.call("own-price", day="2026-04-04")
    assert (found.data, found.text) == ({"weekday": 6, "yuan": "19.90"}, "weekday: 6\nyuan: 19.90")
    assert it.call("own-zero").text == "0"
    assert it.call("own-nothing").status == "no_evidence"


class Shout(BaseTool):
    name = "shout"
    description = "Says it louder."
    parameters = [  # noqa: RUF012
        {"name": "words", "type": "string", "description": "What to say.", "required": True}
    ]

    def call(self, params, **kwargs):
        return self._verify_json_format_args(params)["words"].upper()


@pytest.mark.parametrize("defined", [Shout, Shout()])
def test_a_stock_qwen_agent_tool_is_an_add_on(defined):
    tool = find_tool(SimpleNamespace(BaseTool=BaseTool, anything=defined), "shout")
    assert (tool.description, tool.schema["required"]) == ("Says it louder.", ["words"])
    assert tool.run({"words": "hello"}) == "HELLO"


def test_an_exception_is_a_named_failure_with_its_traceback_in_the_log(it):
    answer = it.ask("what is -1 feet in cm")
    assert answer.status == "failed"
    assert "The tool “heights” gave no result: it reported an error (ValueError: a height cannot" in answer.text
    assert "SystemExit: Goodbye" in it.call("own-leave").reason
    assert "No module named 'no_such_library'" in it.call("broken-anything").reason
    it.close()
    assert "Traceback" in (it.folder / "indexes" / "tools" / "heights.log").read_text()
