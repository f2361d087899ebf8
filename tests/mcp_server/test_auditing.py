import json
from contextlib import closing

import anyio
from mcp.shared.memory import create_connected_server_and_client_session

from qwen_assistant.cli.main import run
from qwen_assistant.mcp_server.server import build_server
from qwen_assistant.mcp_server.tools import TOOLS
from qwen_assistant.project.project import Project
from tests.support.projects import TODAY

FEBRUARY = "What was the revenue last month?"


def results_of(folder, calls):
    async def call_all(project):
        async with create_connected_server_and_client_session(build_server(project)) as session:
            return [await session.call_tool(name, arguments) for name, arguments in calls]

    with closing(Project(folder, "none", TODAY, "clerk")) as project:
        return anyio.run(call_all, project)


def test_every_call_is_in_the_audit(new_shop, capsys):
    change = {"kind": "change", "start": "2026-02-01", "end": "2026-02-28"}
    calls = [
        ("ask", {"question": FEBRUARY}, FEBRUARY, "SELECT", "ran"),
        ("ask", {"question": "Hello"}, "Hello", "", "ran"),
        ("sql", {"query": "SELECT 1"}, "sql", "SELECT 1", "ran"),
        ("sql", {"query": "DELETE FROM sales"}, "sql", "DELETE FROM sales", "failed"),
        ("sql", {"query": "SELECT 2", "max_rows": 0}, "sql", "SELECT 2", "failed"),
        ("sql", {"query": "x" * 60_000}, "sql", "x" * 50_000, "failed"),
        ("search", {"query": "停车"}, 'search {"query": "停车"}', "", "ran"),
        ("catalog", {}, "catalog", "", "ran"),
        ("drop", {}, "drop", "", "failed"),
        ("analysis", change, f"analysis {json.dumps(change)}", "SELECT", "ran"),
    ]
    assert {name for name, *_ in calls} >= set(TOOLS)
    results_of(new_shop, [call[:2] for call in calls])
    assert run(["audit", "--project", str(new_shop), "--user", "mcp", "--json"]) == 0
    records = json.loads(capsys.readouterr().out)["records"]
    found = [(record["question"], record["sql"].partition("\n")[0], record["outcome"]) for record in records]
    expected = [call[2:] for call in calls]
    # An analysis runs several queries, and each has its record.
    assert found[: len(calls)] == expected and set(found[len(calls) :]) == {expected[-1]}
    assert {record["role"] for record in records} == {"clerk"}
    assert len({record["request_id"] for record in records}) == len(calls)


def test_with_a_damaged_store_calls_are_answered_and_logged(new_shop, caplog):
    (new_shop / "store.sqlite").write_bytes(b"not a database" * 100)
    asked, queried = results_of(new_shop, [("ask", {"question": FEBRUARY}), ("sql", {"query": "SELECT 41 + 1"})])
    assert "120" in asked.structuredContent["text"] and "not kept" in asked.structuredContent["notices"][0]
    assert queried.structuredContent["rows"] == [[42]] and "store.sqlite" not in asked.content[0].text
    assert caplog.text.count("Not in the audit: mcp (clerk) ran") == 2 and "SELECT 41 + 1" in caplog.text
