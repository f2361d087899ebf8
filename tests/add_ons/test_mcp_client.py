import json
import logging
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager, closing, contextmanager

import pytest
import uvicorn
from mcp.server.fastmcp import Context, FastMCP

from qwen_assistant.add_ons import connection
from qwen_assistant.add_ons.child import THREAD_NAME
from qwen_assistant.add_ons.results import MAX_TEXT
from qwen_assistant.errors import ProjectError
from qwen_assistant.request_scope import RequestCancelled, RequestScope
from qwen_assistant.rules.fit import ToolFit
from tests.support.added_tools import UNRULY, Bench, documented
from tests.support.commands import wait_for, without_hanging
from tests.support.model_server import KEY, Reply

SECRET = "s3cret/value+0123"
TOOLS = """
[mcp.odd.tools.add]
wordings = ["add {a:number} and {b:number}", "{a:number}加{b:number}是多少"]
[mcp.odd.tools.act]
wordings = ["can you {how}"]
[mcp.odd.tools."maps.echo"]
arguments = { city = "Qingdao" }
language_argument = "lang"
[mcp.odd.tools.absent]
"""


@pytest.fixture
def bench(tmp_path):
    with ExitStack() as stack:
        yield lambda settings, **options: stack.enter_context(closing(Bench(tmp_path, settings, **options)))


@pytest.fixture
def odd(bench):
    return lambda keys="", **options: bench(f"[mcp.odd]\n{UNRULY}{keys}\n{TOOLS}", **options)


def test_a_wording_reaches_a_server_that_starts_only_then_and_once(odd):
    it = odd()
    assert "30 days" in it.ask("Can I return books?").text
    assert [tool.function["name"] for tool in it.tools().values()][:2] == ["odd-add", "odd-act"]
    assert it.events("start") == []
    assert it.ask("Add 40 and two, please").to_dict()["evidence"] == [{"tool": "odd-add", "data": "The sum is 42."}]
    owner = it.tools(it.project.for_role("owner"))["odd-add"]
    assert json.loads(owner.call('{"a": 1}'))["data"] == "The sum is 1."
    assert len(it.events("start")) == 1
    it.close()
    assert it.living() == []
    assert "The sum is 15." in it.ask("7加八是多少").text


def test_only_allowed_tools_and_roles_are_offered(odd):
    it = odd("roles = ['owner']")
    assert it.tools() == {}
    assert it.ask("add 1 and 2").status == "no_evidence"
    names = list(it.tools(it.project.for_role("owner")))
    assert len(names) == 4
    assert not any("erase" in name or "." in name for name in names)


def test_a_model_calls_a_tool_by_its_listed_schema_which_is_saved(odd, server):
    server.script(*[Reply(calls=[("odd-add", '{"a": 20, "b": 3}')])] * 2)
    server.on("other", "The sum is 23.", tool_choice=None)
    it = odd(model="openai:scripted")
    assert it.ask("What do twenty and three make together?").evidence[0].data == "The sum is 23."
    offered = {tool["function"]["name"]: tool["function"] for tool in server.requests[0]["tools"]}
    numbers = {"a": {"type": "integer"}, "b": {"type": "integer"}}
    del offered["odd-add"]["parameters"]["properties"]["more_steps"]
    assert offered["odd-add"]["parameters"] == {"type": "object", "properties": numbers, "required": ["a"]}
    again = odd()
    assert again.tools()["odd-add"].function_for(again.project) == offered["odd-add"]
    assert len(again.events("start")) == 1


def test_arguments_are_checked_and_fixed_ones_win(odd):
    it = odd()
    assert "a: 'x' is not of type 'integer'" in it.call("odd-add", a="x").reason
    assert "'c' is not one of a, b" in it.call("odd-add", a=1, c=2).reason
    assert "'a' is a required property" in it.call("odd-add").reason
    assert "does not offer absent" in it.call("odd-absent").reason
    assert it.events("tools/call") == []
    echo = next(name for name in it.tools() if "echo" in name)
    assert it.call(echo, city="Dalian", lang="fr", n=1).data == {"city": "Qingdao", "lang": "en", "n": 1}


def test_results_become_bounded_readable_evidence(odd):
    it = odd()

    def result(text, **more):
        return it.call("odd-act", how="well", result={"content": [{"type": "text", "text": text}], **more})

    found = result('{"route": {"metres": 120, "steps": ["left", "right"], "toll": null}, "id": 9007199254740993}')
    assert found.text == "route:\n  metres: 120\n  steps:\n    - left\n    - right\nid: 9007199254740993"
    assert found.data["id"] == "9007199254740993"
    long = result("1234567 " * MAX_TEXT + "\x1b[2J")
    assert long.data["is_limited"]
    assert "only the beginning" in long.text
    assert set(long.data["text"].rstrip("…").split()) == {"1234567"}
    assert result("red \x1b[31malert\x07").text == "red alert"
    assert result("").status == "no_evidence"
    failure = result("Traceback (most recent call last):\n  File x.py\nKeyError: 7", isError=True)
    assert failure.reason == "The tool “odd” gave no result: it reported an error (KeyError: 7)."
    assert "over the limit" in it.call("odd-act", how="flood").reason
    assert it.call("odd-add", a=1).text == "The sum is 1."


@pytest.mark.parametrize(
    ("how", "seconds", "cause"), [("hang", 0.2, "did not reply within 0.2 s"), ("die", 600, "stopped unexpectedly")]
)
def test_a_server_that_fails_in_a_call_costs_one_named_failure(odd, monkeypatch, how, seconds, cause):
    it = odd("timeout_seconds = 600")
    it.ask("Add 1 and 1? Can I return books?")
    timeouts, wait = [], connection.McpConnection._wait
    monkeypatch.setattr(
        connection.McpConnection, "_wait", lambda *arguments: timeouts.append(arguments[-1]) or wait(*arguments)
    )
    it.set_timeout(seconds)
    answer = without_hanging(lambda: it.ask(f"Can you {how}? Can I return books?"))
    it.set_timeout(600)
    assert [timeout for timeout in timeouts if timeout] == [seconds] and len(it.events("start")) == 1
    assert answer.status == "partial"
    assert all(words in answer.text for words in ("“odd”", cause, "30 days"))
    wait_for(lambda: not it.living(), 20)
    assert "The sum is 3." in it.ask("add 1 and 2").text


@pytest.mark.parametrize(
    ("mood", "seconds", "cause"), [("hang", 0.2, "did not start within 0.2 s"), ("die", 30, "stopped unexpectedly")]
)
def test_a_failed_start_is_waited_for_once(odd, monkeypatch, mood, seconds, cause):
    it, running = odd(f"timeout_seconds = {seconds}"), connection.running

    @asynccontextmanager
    async def once_python_is_up(*arguments):
        """The timeout starts after this, so the server is never ended before it has noted its start."""
        async with running(*arguments) as process:
            wait_for(lambda: it.events("start"))
            yield process

    monkeypatch.setattr(connection, "running", once_python_is_up)
    (it.folder / "mood").write_text(mood)
    tools = it.tools()
    offered = [tool.function_for(it.project) for tool in tools.values()]
    assert offered[0]["parameters"]["required"] == ["a", "b"]
    assert cause in tools["odd-add"].evidence({"a": 1}, "en").reason
    for tool in it.tools().values():
        tool.function_for(it.project)
    assert len(it.events("start")) == 1
    wait_for(lambda: not it.living(), 20)
    (it.folder / "mood").unlink()
    it.set_timeout(30)
    assert "The sum is 3." in it.ask("add 1 and 2").text


def test_calls_overlap_and_one_that_hangs_spares_the_others(odd):
    it = odd("timeout_seconds = 30")
    with ThreadPoolExecutor(3) as threads:
        others = [threads.submit(it.call, "odd-act", how="held") for _ in range(3)]
        wait_for(lambda: len(it.events("tools/call")) == 3)
        it.set_timeout(0.2)
        assert it.call("odd-act", how="hang").status == "failed"
        (it.folder / "release").touch()
    assert [other.result().text for other in others] == ["done"] * 3
    assert len(it.events("start")) == 1


def test_a_cancelled_call_ends_at_once_and_the_server_is_told(odd):
    it, scope = odd("timeout_seconds = 60"), RequestScope()
    threading.Thread(target=lambda: wait_for(lambda: it.events("tools/call")) and scope.cancel()).start()
    with pytest.raises(RequestCancelled), scope.as_current():
        it.call("odd-act", how="well", seconds=30)
    wait_for(lambda: it.events("notifications/cancelled"), 20)
    assert it.call("odd-add", a=1).text == "The sum is 1."
    assert len(it.events("start")) == 1
    # Spares the moment that closing would wait for the sleeper.
    it.call("odd-act", how="die")


def test_a_hanging_server_does_not_outlive_a_killed_parent(odd):
    it = odd()
    (it.folder / "mood").write_text("hang")
    script = (
        "import sys; from qwen_assistant.project.project import Project; project = Project(sys.argv[1]);"
        "project.servers.of_role('clerk')[0].call('add', {'a': 1}, 'en')"
    )
    with subprocess.Popen([sys.executable, "-c", script, it.folder]) as parent:
        wait_for(lambda: it.events("helper"))
        assert len(it.living()) == 2
        parent.kill()
    wait_for(lambda: not it.living(), 20)


def test_a_child_gets_only_named_variables_and_their_values_are_never_shown(odd, monkeypatch, capfd):
    monkeypatch.setenv("DASHSCOPE_API_KEY", KEY)
    assert "the variable ODD_TOKEN is not set" in odd("env.TOKEN = '${ODD_TOKEN}'").call("odd-add", a=1).reason
    monkeypatch.setenv("ODD_TOKEN", SECRET)
    it = odd("env.TOKEN = '${ODD_TOKEN}'")
    found = it.call("odd-act", how="environment")
    assert found.data["TOKEN"] == "***"
    assert not {"DASHSCOPE_API_KEY", "ODD_TOKEN"} & set(found.data)
    assert SECRET not in found.text
    it.call("odd-act", how="die")
    it.close()
    assert (it.folder / "indexes" / "tools" / "odd.log").read_text() == "last words ***\n"
    assert capfd.readouterr() == ("", "")


def test_a_missing_command_is_a_named_failure(bench):
    failure = bench("[mcp.gone]\ncommand = 'no-such-program'\ntools = ['x']").call("gone-x")
    assert failure.reason == "The tool “gone” gave no result: the command no-such-program cannot be run."


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ("command = 'x'\ntools = ['t']\ntimeout = 3", "unknown key 'mcp.s.timeout'"),
        ("command = 'x'\ntools.t.wording = []", "unknown key 'mcp.s.tools.t.wording'"),
        ("command = 'x'", "'mcp.s.tools': Field required"),
        ("tools = ['t']", "either a command or a url"),
        ("command = 'x'\ntools = ['t']\nroles = ['boss']", "the role 'boss'"),
        ("url = 'http://localhost/mcp?key=abcdef'\ntools = ['t']", "key seems to hold a secret"),
        ("command = 'x'\ntools = ['t']\nenv.MY_TOKEN = 'abcdef'", "MY_TOKEN seems to hold a secret"),
        ("command = 'x'\ntools.t.wordings = ['go [to {a}']", "wording 1 of the tool t cannot be used: it lacks a ']'"),
        ("command = 'x'\ntools.t.wordings = ['{a:place}']", "'place' is not text"),
        ("command = 'x'\ntools = ['t']\nnames.place = 'map.yaml#places'", "map.yaml is missing"),
    ],
)
def test_wrong_settings_are_refused_by_name(bench, keys, complaint):
    with pytest.raises(ProjectError) as refusal:
        bench(f"[mcp.s]\n{keys}")
    assert complaint in str(refusal.value)
    assert "abcdef" not in str(refusal.value)


@pytest.mark.parametrize(
    ("question", "fit", "arguments"),
    [
        ("下周六借三本大书", ToolFit.CERTAIN, {"day": "2026-04-11", "count": 3, "size": "large"}),
        ("下周借三本大书", ToolFit.NONE, None),
        ("明天借一些本大书", ToolFit.NONE, None),
        ("Weigh -2.5 kg", ToolFit.CERTAIN, {"kg": -2.5}),
        ("weigh 50% kg", ToolFit.NONE, None),
        ("Hi, find Moby Dick!", ToolFit.STRONG, {"title": "Moby Dick"}),
        ("Find Moby Dick, and is it raining?", ToolFit.NONE, None),
        ("Pack the big, then black and white", ToolFit.CERTAIN, {"sizes": ["large", "mono"]}),
        ("pack big and huge", ToolFit.LIKELY, {"sizes": ["large", "huge"]}),
        ("pack vast and huge", ToolFit.NONE, None),
        ("pack big", ToolFit.NONE, None),
    ],
)
def test_wordings_fill_their_slots(bench, question, fit, arguments):
    wordings = ["{day:date}借{count:number}本{size:size}书", "weigh {kg:number} kg", "find {title}"]
    it = bench(
        "[mcp.s]\ncommand = 'x'\nnames.size = { large = ['大', 'big'], mono = ['black and white'] }\n"
        f"tools.t.wordings = {[*wordings, 'pack {sizes:size...}']}"
    )
    assert it.fit("s-t", question) == fit
    if arguments:
        assert it.project.servers.of_role("clerk")[0].match("t", question, it.project.today).arguments == arguments


@contextmanager
def maps_stand_in(transport, port=0):
    """The official SDK's server, with the walking tool's name and arguments as Amap has them."""
    maps = FastMCP("maps", log_level="ERROR")

    @maps.tool()
    def maps_direction_walking(origin: str, destination: str, context: Context) -> str:
        request = context.request_context.request
        keys = [request.query_params.get("key"), request.headers.get("authorization")]
        seen = {"origin": origin, "destination": destination, "keys": keys}
        return json.dumps({"route": seen | {"distance": 1900, "is_right": SECRET in keys}})

    app = maps.sse_app() if transport == "sse" else maps.streamable_http_app()
    with socket.create_server(("127.0.0.1", port)) as listener:
        served = uvicorn.Server(uvicorn.Config(app, log_config=None, access_log=False, timeout_graceful_shutdown=0))
        thread = threading.Thread(target=served.run, args=([listener],))
        thread.start()
        wait_for(lambda: served.started)
        try:
            yield listener.getsockname()[1]
        finally:
            served.should_exit = True
            thread.join()


def test_the_amap_examples_work_on_a_stand_in_that_is_restarted(bench, monkeypatch, caplog):
    monkeypatch.setenv("AMAP_MAPS_API_KEY", SECRET)
    caplog.set_level(logging.DEBUG)
    *others, with_names = [example for example in documented("toml") if "mcp.amap" in example]
    assert [len(bench(example).tools()) for example in others] == [3, 3]
    with maps_stand_in("streamable-http") as port:
        it = bench(with_names.replace("https://mcp.amap.com", f"http://127.0.0.1:{port}"))
        route = it.ask("从人民广场到外滩怎么走").evidence[0].data
        assert route["route"] == {
            "origin": "121.475,31.229",
            "destination": "121.490,31.240",
            "keys": ["***", None],
            "distance": 1900,
            "is_right": True,
        }
    with maps_stand_in("streamable-http", port):
        assert "distance: 1900" in it.ask("从外滩到人民广场怎么走").text
    assert "“amap”" in it.ask("从外滩到人民广场怎么走").text
    assert "无法连接" in it.ask("从外滩到人民广场怎么走").text
    ours = [logging.Formatter().format(record) for record in caplog.records if record.threadName == THREAD_NAME]
    assert ours
    assert "s3cret" not in "".join(ours)


def test_a_server_over_sse_gets_its_header(bench, monkeypatch):
    monkeypatch.setenv("MAPS_KEY", SECRET)
    keys = "transport = 'sse'\nheaders.Authorization = '${MAPS_KEY}'\ntools = ['maps_direction_walking']"
    with maps_stand_in("sse") as port:
        with closing(bench(f"[mcp.maps]\nurl = 'http://127.0.0.1:{port}/sse'\n{keys}")) as it:
            assert "is_right: true" in it.call("maps-maps_direction_walking", origin="a", destination="b").text
        wrong = bench(f"[mcp.maps]\nurl = 'http://127.0.0.1:{port}/other'\n{keys}")
        assert "HTTP 404" in wrong.call("maps-maps_direction_walking").reason
