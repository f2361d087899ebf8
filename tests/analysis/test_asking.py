"""The tool as a model, and an MCP client, reach it."""

import pytest

from benchmarks.planted import TODAY
from qwen_assistant import QwenAssistant
from qwen_assistant.mcp_server.tools import TOOLS
from tests.analysis.conftest import LEEDS_WEB, PERIOD, analyse, segments
from tests.support.model_server import typed

CALL = {"kind": "change", "measure": "changed.amount", "start": str(PERIOD[0]), "end": str(PERIOD[1])}


@pytest.fixture
def hosted(server, planted_folder):
    with QwenAssistant.open(planted_folder, today=TODAY) as assistant:
        yield assistant


def test_a_wrong_call_is_sent_back_and_a_draft_gains_the_finding_that_it_left_out(hosted, server, tool):
    percent = analyse(tool, "change", "changed.amount")["derived"][2]["percent"]
    server.script(typed("analysis_tool", **CALL | {"measure": "takings"}), typed("analysis_tool", **CALL))
    server.script(f"Revenue fell {-percent}%{{E1}}.")
    answer = hosted.ask("Why is revenue down these four weeks?").to_dict()
    assert "no metric" in server.requests[1]["messages"][-1]["content"]
    assert (answer["status"], answer["written_by"], segments(answer["evidence"][0])) == (
        "answered",
        "model",
        [LEEDS_WEB],
    )
    assert all(words in answer["text"] for words in ("Revenue fell", "Leeds, web", "not what caused it"))
    cells = [figure["cells"][0] for figure in answer["figures"]]
    assert (cells[0]["derived"], cells[1]["finding"]) == (2, 0)


def test_an_mcp_client_gets_the_same_evidence(tool):
    offered = TOOLS["analysis"]
    assert offered.run(tool._project, offered.arguments.model_validate(CALL)) == analyse(
        tool, "change", "changed.amount"
    )


def test_a_segment_that_is_gone_states_the_gap_that_its_bar_shows(hosted, server):
    server.script(typed("analysis_tool", **CALL | {"measure": "closed.amount"}), "It fell by 1.", "It fell by 2.")
    answer = hosted.ask("Why is revenue down these four weeks?")
    (bar,) = (bar for bar in answer.evidence[0].measures[0].waterfall if bar.kind == "finding")
    assert "no records now" in answer.text and f"a gap of {bar.value:,}" in answer.text
