import json
import os
import sys

import psutil
import pytest
from anyio.from_thread import start_blocking_portal
from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client

from qwen_assistant.cli.main import build_parser, run
from tests.support.added_tools import documented
from tests.support.commands import has_ended, wait_for
from tests.support.projects import SECRETS, TODAY, write_shop


class Client:
    """The official client, for tests that are not async."""

    def __init__(self, portal, session):
        self._portal = portal
        self._session = session

    def tools(self):
        return {tool.name: tool for tool in self._portal.call(self._session.list_tools).tools}

    def call(self, name, **arguments):
        return self._portal.call(self._session.call_tool, name, arguments)

    def data(self, name, **arguments):
        result = self.call(name, **arguments)
        assert not result.isError
        assert json.loads(result.content[0].text) == result.structuredContent
        return result.structuredContent


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write_shop(tmp_path_factory.mktemp("served"))


@pytest.fixture(scope="module")
def client(folder):
    arguments = ["-m", "qwen_assistant", "mcp", "--project", str(folder), "--model", "none", "--today", str(TODAY)]
    parameters = StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))
    strays = []

    async def keep(message):
        strays.append(message)

    with (
        (folder / "stderr").open("w") as log,
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(stdio_client(parameters, log)) as streams,
        portal.wrap_async_context_manager(ClientSession(*streams, message_handler=keep)) as session,
    ):
        portal.call(session.initialize)
        yield Client(portal, session)
        (server,) = [
            child for child in psutil.Process().children() if not has_ended(child) and str(folder) in child.cmdline()
        ]
        family = [server, *server.children()]
        # With its input still open, a signal must end it and its children.
        server.terminate()
        wait_for(lambda: all(map(has_ended, family)), 15)
    # Lines of its standard output that were not the protocol.
    assert strays == []
    assert (folder / "stderr").read_text().endswith("Interrupted.\n")


def test_the_official_client_lists_our_tools(client):
    tools = client.tools()
    assert list(tools) == ["ask", "sql", "search", "analysis", "catalog"]
    assert tools["sql"].inputSchema["required"] == ["query"]
    (example,) = json.loads(documented("json")[0])["mcpServers"].values()
    assert build_parser().parse_args(example["args"]).module == "mcp"


def test_a_conversation_goes_on_by_its_id(client):
    first = client.data("ask", question="上个月的收入是多少")
    assert first["evidence"][0]["rows"] == [["120.0000"]]
    second = client.data("ask", question="那上上个月呢", conversation_id=first["conversation_id"])
    assert (second["conversation_id"], second["evidence"][0]["rows"]) == (first["conversation_id"], [["100.0000"]])
    assert client.data("ask", question="你好", conversation_id="test")["conversation_id"] != "test"


def test_rows_are_capped_and_aggregates_are_not(client):
    some = client.data("sql", query="SELECT id FROM scans ORDER BY id", max_rows=2)
    assert (some["rows"], some["is_limited"]) == ([[0], [1]], True)
    whole = client.data("sql", query="SELECT count(*) FROM scans", max_rows=1)
    assert (whole["rows"], whole["is_limited"]) == ([[200_000]], False)
    wide = client.data("sql", query=f"SELECT '{'x' * 30_000}' FROM scans")
    assert (wide["row_count"], wide["is_limited"]) == (6, True)


@pytest.mark.parametrize(
    ("tool", "arguments", "words"),
    [
        ("sql", {"query": "DELETE FROM sales"}, "read"),
        ("sql", {"query": "SELECT * FROM payroll"}, "payroll"),
        ("sql", {"query": "SELECT mobile_no FROM stores"}, "mobile_no"),
        ("sql", {"query": "SELECT 1", "max_rows": 1001}, "max_rows"),
        ("sql", {"query": "SELECT 1", "role": "owner"}, "unknown key 'role'"),
        ("ask", {"question": " "}, "empty"),
        ("catalog", {"table": "payroll"}, "stores, sales, scans"),
        ("erase", {}, "no such tool"),
    ],
)
def test_a_refusal_is_a_tool_error(client, tool, arguments, words):
    result = client.call(tool, **arguments)
    assert result.isError
    assert words in result.content[0].text


def test_the_default_role_sees_nothing_hidden(client):
    catalog = client.data("catalog")
    assert (catalog["role"], list(catalog["tables"])) == ("clerk", ["stores", "sales", "scans"])
    assert catalog["tables"]["sales"]["columns"]["amount"]["unit"] == "元"
    found = client.data("search", query="restocking fee", k=1)
    assert [passage["source"] for passage in found["passages"]] == ["returns.md"]
    seen = json.dumps(
        [catalog, client.data("sql", query="SELECT * FROM stores"), client.data("ask", question="列出书店")]
    )
    assert [secret for secret in SECRETS if secret in seen] == []


def test_a_named_role_and_mode_are_taken(folder, monkeypatch):
    served = []
    monkeypatch.setattr("qwen_assistant.cli.mcp.build_server", served.append)
    monkeypatch.setattr("qwen_assistant.cli.mcp.claim_standard_streams", tuple)
    monkeypatch.setattr("qwen_assistant.cli.mcp.serve", lambda server: None)
    assert run(["mcp", "--project", str(folder), "--role", "owner", "--routing-mode", "chat_direct"]) == 0
    assert run(["mcp", "--project", str(folder), "--role", "nobody"]) == 2
    assert [(project.role, project.settings.routing_mode) for project in served] == [("owner", "chat_direct")]
