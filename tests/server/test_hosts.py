import json
import re
import socket
from contextlib import closing

import pytest

from qwen_assistant.errors import UsageError
from qwen_assistant.project.settings import load_settings
from tests.support.projects import write_shop
from tests.support.serving import ServedInThread, problem_of

_SETTINGS = """
[server]
allowed_hosts = ["Books.Example:8084", "*.corp.example", "书店.example."]
cors_origins = ["*"]
"""


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    with closing(ServedInThread(write_shop(tmp_path_factory.mktemp("shop"), _SETTINGS))) as served:
        yield served


def raw(api, *hosts, version="1.1"):
    """The status and body of a request with just these Host headers."""
    headers = "".join(f"Host: {host}\r\n" for host in hosts)
    with socket.create_connection(("127.0.0.1", int(api.url.rpartition(":")[2])), timeout=30) as line:
        line.sendall(f"GET /metrics HTTP/{version}\r\n{headers}Connection: close\r\n\r\n".encode())
        head, _, body = line.makefile("rb").read().partition(b"\r\n\r\n")
    return int(head.split()[1]), body


def test_every_route_refuses_another_name(api):
    paths = api.get("/openapi.json").json()["paths"]
    routes = [(method, re.sub(r"{.*?}", "1", path)) for path, methods in paths.items() for method in methods]
    assert {"/health", "/api/v0/ask_agent_stream"} <= {path for _, path in routes}
    routes += [("GET", path) for path in ("/metrics", "/docs", "/openapi.json", "/nowhere", "/health/")]
    headers = {"Host": "evil.example", "Origin": "http://evil.example", "Access-Control-Request-Method": "POST"}
    for method, path in [*routes, ("OPTIONS", "/api/v0/ask_agent")]:
        response = api.send(method, path, headers | {"X-Forwarded-Host": "localhost"}, json={"question": "Hello"})
        problem = problem_of(response, 403)
        assert problem["error_type"] == "host_not_allowed" and "server.allowed_hosts" in problem["response"]
        assert "X-Request-ID" in response.headers and "Access-Control-Allow-Origin" not in response.headers


def test_localhost_addresses_and_listed_names_are_answered(api):
    hosts = ["localhost", "LocalHost:8084", "localhost.:1", "127.0.0.1", "192.0.2.7:80", "[::1]", "[2001:DB8::1]:8084"]
    hosts += ["books.example", "BOOKS.example.:9", "a.b.corp.example", "书店.example".encode("idna").decode()]
    assert [host for host in hosts if raw(api, host)[0] != 200] == []


def test_names_that_only_look_like_those_are_refused(api):
    hosts = ["localhost.evil.example", "127.0.0.1.evil.example", "evil.localhost", "notlocalhost", "localhost..", ""]
    hosts += ["localhost:80@evil.example", "evil.example@localhost", "localhost, evil.example", "localhost:x", "::1"]
    hosts += [
        "[localhost]",
        "[::1].evil.example",
        "a.books.example",
        "corp.example",
        "evilcorp.example",
        "书店.example",
    ]
    assert [host for host in hosts if raw(api, host)[0] != 403] == []


@pytest.mark.parametrize(
    ("hosts", "version", "status"),
    [([], "1.1", 400), ([], "1.0", 403), (["localhost", "evil.example"], "1.1", 400), (["localhost"] * 2, "1.0", 400)],
)
def test_a_missing_or_doubled_host_gets_the_error_body(api, hosts, version, status):
    found, body = raw(api, *hosts, version=version)
    assert (found, json.loads(body)["code"], json.loads(body)["success"]) == (status, status, False)


@pytest.mark.parametrize("settings", [{"authentication": True}, {"allowed_hosts": ["*"]}])
def test_authentication_or_a_star_lets_any_name_in(serve, api, settings):
    assert raw(serve(api.service.project.own_folder, **settings), "evil.example")[0] == 200


def test_the_variable_lists_names(shop_folder):
    def listed(text):
        return load_settings(shop_folder, {"QWEN_ASSISTANT_ALLOWED_HOSTS": text}).server.allowed_hosts

    assert listed("a.example, My_Service:8084,[::1]") == ["a.example", "my_service", "[::1]"]
    for wrong in ("https://a.example", "a.example/api", "*a.example", "a..example"):
        with pytest.raises(UsageError, match="QWEN_ASSISTANT_ALLOWED_HOSTS is not valid"):
            listed(wrong)
