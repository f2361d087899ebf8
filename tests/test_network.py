"""Every client, against the same certificates and proxies."""

import base64
import re
import socket
import sys
import time
from contextlib import closing
from importlib.util import find_spec

import pytest

from qwen_assistant.delivery.outgoing_message import OutgoingMessage
from qwen_assistant.delivery.webhook import ChatWebhook
from qwen_assistant.diagnosis import diagnose
from qwen_assistant.errors import AssistantError
from qwen_assistant.models.chat_model import conversation
from qwen_assistant.models.embeddings import embedder_named
from qwen_assistant.models.models_by_job import ModelsByJob
from qwen_assistant.models.server_models import models_at
from qwen_assistant.models.settings import ModelSettings
from qwen_assistant.models.usage_tracker import QuestionUsageTracker
from qwen_assistant.network import proxy_for
from qwen_assistant.weather.services.transport import DeadlineHttpClient
from tests.support.added_tools import Bench
from tests.support.http import LoopbackServer
from tests.support.network import HOST, http_proxy, socks_proxy, with_tls, write_certificate

# Any reply shows that a client got through, and every client quotes this one.
THROUGH = re.compile(r"\b418\b")


class Teapot(LoopbackServer):
    def handle(self, request):
        request.rfile.read(int(request.headers["Content-Length"] or 0))
        request.send(418, {"code": "Teapot", "message": "No."})


def chat(url, _, api="compatible"):
    settings = ModelSettings(dashscope_url=url, dashscope_api=api)
    with closing(ModelsByJob(settings, "sk-test", None)) as models_by_job:
        models_by_job.model("picker", QuestionUsageTracker()).complete(conversation("Be brief.", "Ready?"))


def mcp(url, folder):
    with closing(Bench(folder, f"[mcp.far]\nurl = '{url}/mcp'\ntools = ['look']\n")) as bench:
        (finding,) = (finding for finding in diagnose(bench.project) if finding.part == "added_tools")
        assert bench.call("far-look").reason == finding.detail
        return finding.detail


CLIENTS = {
    "chat": chat,
    "native chat": lambda url, folder: chat(url, folder, "native"),
    "embeddings": lambda url, _: embedder_named("dashscope:e", ModelSettings(dashscope_url=url), "sk-test").embed(
        ["a"]
    ),
    "list of models": lambda url, _: models_at(url, None),
    "weather": lambda url, _: DeadlineHttpClient("Weather", time.monotonic() + 30).get(url, {}),
    "mcp": mcp,
    "webhook": lambda url, _: ChatWebhook("a", "slack", {"QWEN_ASSISTANT_WEBHOOK_URL_A": url}).send(
        OutgoingMessage("s", [], "en")
    ),
}


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    return write_certificate(tmp_path_factory.mktemp("tls") / "root.pem")


@pytest.fixture(scope="module")
def port(certificate):
    with Teapot() as server, with_tls(server.url, certificate) as port:
        yield port


@pytest.fixture(params=CLIENTS)
def reach(request, tmp_path, monkeypatch):
    """What the client says of its attempt."""
    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"):
        monkeypatch.delenv(name, raising=False)

    def attempt(url):
        try:
            return CLIENTS[request.param](url, tmp_path)
        except AssistantError as error:
            return str(error)

    attempt.client = request.param
    return attempt


def test_a_certificate_is_named_until_it_is_trusted(reach, port, certificate, monkeypatch):
    said = reach(f"https://127.0.0.1:{port}")
    assert "certificate is not trusted (self-signed certificate)" in said
    assert "SSL_CERT_FILE" in said
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(certificate))
    assert THROUGH.search(reach(f"https://127.0.0.1:{port}"))


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, a test would have to change the real store")
def test_the_systems_own_store_is_trusted(reach, port, certificate, monkeypatch):
    # On Linux this variable moves the system's store. The client's own reading of it is turned off.
    monkeypatch.setattr("qwen_assistant.network._CERTIFICATE_VARIABLES", ())
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    assert THROUGH.search(reach(f"https://127.0.0.1:{port}"))


def test_a_proxy_is_used_and_its_faults_are_named(reach, port, certificate, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    with http_proxy(port, base64.b64encode(b"me:right-secret")) as proxy:
        monkeypatch.setenv("HTTPS_PROXY", f"http://me:right-secret@127.0.0.1:{proxy}")
        assert THROUGH.search(reach(f"https://{HOST}"))
        assert "Hostname mismatch" in reach("https://other.test")
        monkeypatch.setenv("HTTPS_PROXY", f"http://me:wrong-secret@127.0.0.1:{proxy}")
        said = reach(f"https://{HOST}")
    assert f"proxy at 127.0.0.1:{proxy} wants a valid user name and password" in said
    assert "wrong-secret" not in said


def test_a_socks_proxy_is_used_as_desktops_spell_it(reach, port, certificate, monkeypatch):
    if reach.client == "mcp" and not find_spec("socksio"):
        pytest.skip("socksio is not installed")
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    with socks_proxy(port) as proxy:
        monkeypatch.setenv("ALL_PROXY", f"socks://127.0.0.1:{proxy}")
        assert THROUGH.search(reach(f"https://{HOST}"))


def test_a_proxy_that_is_down_or_misspelt_is_named(reach, monkeypatch):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        monkeypatch.setenv("HTTPS_PROXY", address)
        assert f"proxy at {address} is down" in reach(f"https://{HOST}")
        monkeypatch.setenv("HTTPS_PROXY", f"htp://{address}")
        assert "proxy's address is not valid" in reach(f"https://{HOST}")


def test_a_server_without_tls_is_named(reach):
    with Teapot() as server:
        assert "does not speak TLS" in reach(server.url.replace("http", "https"))


def test_this_machine_and_the_exceptions_get_no_proxy(monkeypatch):
    monkeypatch.setenv("ALL_PROXY", "socks5://127.0.0.1:1")
    monkeypatch.setenv("NO_PROXY", ".corp.test,10.0.0.0/8")
    hosts = ["localhost:11434", "[::1]", "127.0.0.2", "model.corp.test", "10.1.2.3:8000", HOST]
    assert [proxy_for(f"http://{host}/v1") for host in hosts] == [None] * 5 + ["socks5h://127.0.0.1:1"]
